# A new ending needs a new branch, and the old branch must give that ending up:
# i has left the arc into keep.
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
stem -> keep  [aeo]
keep -> end   e

# Change a final ie to y.
stem -> ie   i : y  (change -ie to -y)
ie   -> end  e : _
