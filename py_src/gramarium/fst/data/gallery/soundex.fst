# Soundex: the first letter, then a digit for each run of like consonants.
# A state remembers the last digit. This is the code before it is cut or padded to four places.
ignore case
class vowel = [aeiouy]
class labial = [bfpv]
class guttural = [cgjkqsxz]
class dental = [dt]
class nasal = [mn]

start first
final 0 1 2 3 4 5 6

first -> 0  vowel h w
first -> 1  labial
first -> 2  guttural
first -> 3  dental
first -> 4  l
first -> 5  nasal
first -> 6  r

0 -> 0  vowel h w : _
0 -> 1  labial : 1
0 -> 2  guttural : 2
0 -> 3  dental : 3
0 -> 4  l : 4
0 -> 5  nasal : 5
0 -> 6  r : 6

1 -> 0  vowel : _
1 -> 1  labial h w : _
1 -> 2  guttural : 2
1 -> 3  dental : 3
1 -> 4  l : 4
1 -> 5  nasal : 5
1 -> 6  r : 6

2 -> 0  vowel : _
2 -> 1  labial : 1
2 -> 2  guttural h w : _
2 -> 3  dental : 3
2 -> 4  l : 4
2 -> 5  nasal : 5
2 -> 6  r : 6

3 -> 0  vowel : _
3 -> 1  labial : 1
3 -> 2  guttural : 2
3 -> 3  dental h w : _
3 -> 4  l : 4
3 -> 5  nasal : 5
3 -> 6  r : 6

4 -> 0  vowel : _
4 -> 1  labial : 1
4 -> 2  guttural : 2
4 -> 3  dental : 3
4 -> 4  l h w : _
4 -> 5  nasal : 5
4 -> 6  r : 6

5 -> 0  vowel : _
5 -> 1  labial : 1
5 -> 2  guttural : 2
5 -> 3  dental : 3
5 -> 4  l : 4
5 -> 5  nasal h w : _
5 -> 6  r : 6

6 -> 0  vowel : _
6 -> 1  labial : 1
6 -> 2  guttural : 2
6 -> 3  dental : 3
6 -> 4  l : 4
6 -> 5  nasal : 5
6 -> 6  r h w : _
