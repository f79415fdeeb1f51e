# The course's three rules. They are simpler than English: visit gives visitting.
ignore case
class letter = [a-z]
class vowel = [aeiou]
class consonant = letter - vowel

start start
final done

start -> stem  _
start -> end   [enprt]
stem  -> stem  letter
stem  -> end   letter - [enprt]
end   -> done  _ : ing  (add -ing)

# Drop a final e after a consonant or u.
stem -> drop  consonant u
drop -> end   e : _  (drop the final e)
stem -> keep  [aeo]
keep -> end   e

# Change a final ie to y.
stem -> ie   i : y  (change -ie to -y)
ie   -> end  e : _

# Double a final n, p, r or t after a single vowel, but not in -en and -er.
start  -> onset   _
stem   -> onset   consonant
onset  -> single  [aiou]
single -> end     [nprt] : **  (double the final consonant)
onset  -> one_e   e
one_e  -> end     [pt] : **  (double the final consonant)
one_e  -> end     [nr]  (-en and -er do not double)

# After a consonant or two vowels, they stay single.
stem  -> plain  consonant
stem  -> pair   vowel
pair  -> plain  vowel
plain -> end    [nprt]
