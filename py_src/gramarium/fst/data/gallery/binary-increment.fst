# Add one to a binary number: guess its last 0, and flip every digit from there on.
class digit = [01]

start start
final carry

start -> copy   _
copy  -> copy   digit
copy  -> carry  0 : 1  (the last 0 takes the carry)
carry -> carry  1 : 0
start -> carry  1 : 10  (all ones: the number grows)
