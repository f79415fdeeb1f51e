import pytest

from gramarium import InputError, Tokenizer, corpora, read_text
from gramarium.text.corpus import Corpus
from gramarium.text.reading import decode
from gramarium.text.vocabulary import Vocabulary


def sentences(text, **options):
    return list(Tokenizer(**options).sentences(text))


@pytest.mark.parametrize(
    "saved",
    [
        b"caf\xc3\xa9 au lait\nb\n",
        b"\xef\xbb\xbfcaf\xc3\xa9 au lait\r\nb",
        b"cafe\xcc\x81\tau  lait \r\r \rb\r",
        b"<s> caf\xc3\xa9 au\xc2\xa0lait </s>\n\n<S> b </S>\n",
        b"<s> caf\xc3\xa9 au lait </s> <s> b </s>",
    ],
)
def test_files_as_people_save_them_read_alike(saved):
    assert sentences(decode(saved, "f")) == [["café", "au", "lait"], ["b"]]


def test_a_wrapped_empty_line_is_an_empty_sentence():
    assert sentences("<s> </s>\n\na") == [[], ["a"]]


def test_a_marker_inside_a_sentence_is_refused_with_its_line():
    with pytest.raises(InputError, match="Line 2"):
        sentences("a\nb </s> c")


def test_markup_is_just_text():
    assert sentences("<b>x</b> <s>y</s>") == [["<b>x</b>", "<s>y</s>"]]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"a\ncaf\xe9", "not UTF-8 text .see line 2"),
        ("a b".encode("utf-16"), "not UTF-8"),
        ("a b".encode("utf-16-le"), "UTF-16"),
    ],
)
def test_other_encodings_are_refused(saved, cause):
    with pytest.raises(InputError, match=cause):
        decode(saved, "f")


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(InputError, match="limit of 50 MB"):
        read_text(tmp_path / "big")


def test_prose_splits_at_sentence_ends_only():
    text = "Mr. J. Smith ran\nhome. 'Stop!' said she. Why?\n\nA title\n\n你好。再见。"
    assert [" ".join(each) for each in sentences(text, layout="prose")] == [
        "Mr. J. Smith ran home.",
        "'Stop!' said she.",
        "Why?",
        "A title",
        "你好。",
        "再见。",
    ]


def test_splitting_punctuation_keeps_words_whole():
    [tokens] = sentences(
        "Don't, well-read (3.5)--नमस्ते <unk>!", split_punctuation=True, lowercase=True
    )
    assert tokens == ["don't", ",", "well-read", "(", "3.5", ")", "--", "नमस्ते", "<unk>", "!"]


def test_characters_include_spaces():
    assert sentences("a b\n\n<s> c </s>", unit="char") == [["a", " ", "b"], ["c"]]


def test_rare_words_become_unknown():
    corpus = Corpus.read("a b a\nc a c <unk>", Tokenizer())
    vocabulary = Vocabulary.of(corpus, min_count=2)
    assert vocabulary.size == 4
    assert " ".join(vocabulary.decode(vocabulary.recode(corpus))) == (
        "<s> a <unk> a </s> <s> c a c <unk> </s>"
    )


def test_held_out_words_do_not_leak_into_the_vocabulary():
    train, test = Corpus.read("a b\nb c\nd e", Tokenizer()).hold_out(1)
    assert Vocabulary.of(train).words[3:] == ["a", "b", "c"]
    assert test.spell(test.stream) == ["<s>", "d", "e", "</s>"]


def test_the_bundled_reviews_are_the_courses_files(shared, reviews):
    for text, name in zip(reviews, ("train", "pos_test", "neg_test"), strict=True):
        assert text == (shared / f"course/{name}.txt").read_text()


@pytest.mark.parametrize("name", ["alice", "persuasion"])
def test_the_books_split_into_sentences_of_ordinary_length(name):
    corpus = Corpus.read(corpora.load(name), corpora.BUNDLED[name].tokenizer)
    assert 15 < corpus.token_count / corpus.sentence_count < 35


@pytest.mark.parametrize("line", ["<s> <s> a b </s> </s>", "<s>a b</s>", "<S>a b </s>"])
def test_padded_or_touching_markers_wrap_a_sentence_once(line):
    assert list(Tokenizer().sentences(line)) == [["a", "b"]]


def test_two_marked_sentences_are_not_taken_for_one():
    with pytest.raises(InputError, match="one sentence"):
        Tokenizer().tokens("<s> a b </s> <s> c </s>")
