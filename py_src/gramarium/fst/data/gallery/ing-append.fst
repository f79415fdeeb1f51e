# Copy the verb, then add ing.
ignore case
class letter = [a-z]

start stem
final done

stem -> stem  letter
stem -> end   letter
end  -> done  _ : ing  (add -ing)
