version 1
start s
final s
s -> s a : b
s -> s b : a
