# The spelling of regular English plurals.
ignore case
class letter = [a-z]
class vowel = [aeiou]
class consonant = letter - vowel

start start
final done

start -> stem  _
start -> done  [hy] : *s  (add -s)

stem -> stem  letter
stem -> done  letter - [hsxyz] : *s  (add -s)
stem -> done  [sxz] : *es  (add -es after a hiss)

stem   -> hiss    [cs]
hiss   -> done    h : hes  (add -es after a hiss)
stem   -> soft    letter - [cs]
soft   -> done    h : hs  (add -s)

stem   -> change  consonant
change -> done    y : ies  (change -y to -ies)
stem   -> keep    vowel
keep   -> done    y : ys  (add -s)
