# The machine cannot see ahead, so it guesses where the ending begins.
# Wrong guesses die, and exactly one path is left.
ignore case
class letter = [a-z]
class vowel = [aeiou]
class consonant = letter - vowel

start start
final done

start -> stem  _
start -> end   e
stem  -> stem  letter
stem  -> end   letter - e
end   -> done  _ : ing  (add -ing)

# Drop a final e after a consonant or u.
stem -> drop  consonant u
drop -> end   e : _  (drop the final e)
stem -> keep  [aeio]
keep -> end   e
