"""Word lists as people save them, through the API and the command."""

import io

import pytest

from gramarium.cli import main
from gramarium.errors import InputError
from gramarium.fst import bundled_machine, check_words, parse_machine, read_word_list


@pytest.mark.parametrize(
    "text",
    [
        "walk ==> walking\ntie ==> tying\n### 1.0 ( 2 out of 2 ) parsed\n",
        "\ufeff  Walk==>WALKING \r\n\r\n\u00a0tie ==> tying",
        "walk\twalking\rtie\ttying\t\r",
        '"walk","walking"\n,\ntie, tying,,\n',
        "sep=;\n# my list\nVerb;Expected\nwalk;walking\ntie;tying",
        "Week 1,,\n,,\nnote,expected,verb\neasy,walking,walk\n,tying,tie",
        '"walk ==> walking",\n"tie ==> tying",',
    ],
)
def test_every_spelling_of_a_list_reads_alike(text):
    checked = check_words(bundled_machine("course-ing"), text)
    assert [str(row.result) for row in checked.rows] == ["walk ==> walking", "tie ==> tying"]
    assert checked.correct == 2


def test_a_users_machine_keeps_case():
    machine = parse_machine("start s\nfinal t\ns -> t A : x\ns -> t A : y")
    checked = check_words(machine, "A ==> y | x\na ==> FAIL\nA ==> x\nA")
    assert [row.correct for row in checked.rows] == [True, True, False, None]
    assert (checked.accepted, checked.answered, checked.correct) == (3, 3, 2)


@pytest.mark.parametrize(
    ("row", "message"), [("sing, dance, run", "Found 3 items"), (",singing", "The first column")]
)
def test_an_unclear_row_is_refused(row, message):
    with pytest.raises(InputError, match=f"Line 2: {message}"):
        read_word_list(f"walk\n{row}")


@pytest.fixture
def transduce(monkeypatch, capsys):
    def run(given, *options):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(given)))
        return main(["transduce", *map(str, options)]), *capsys.readouterr()

    return run


def test_the_default_is_real_english(transduce):
    assert transduce(b"Visit\n42\n") == (0, "visit ==> visiting\n42 ==> FAIL\n", "")


def test_answers_are_counted_on_standard_error(transduce):
    _, out, err = transduce(b"visit ==> visiting", "--machine", "course-ing")
    assert out == "visit ==> visitting\n"
    assert err == "Line 1: visit ==> visitting, expected visiting\n0 of 1 as expected.\n"


@pytest.mark.parametrize(
    ("name", "text"), [("m.att", "0\t1\ta\tb\n1\n"), ("m.fst", "start s\nfinal t\ns -> t a : b")]
)
def test_a_machine_from_a_file_backwards(transduce, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    (tmp_path / "words").write_text("b")
    _, out, _ = transduce(b"", tmp_path / "words", "--machine", tmp_path / name, "--inverse")
    assert out == "b ==> a\n"


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        (b"\n", [], "holds no words"),
        (b"caf\xe9", [], "not UTF-8"),
        (b"walk", ["--machine", "english"], "no machine or file called english"),
    ],
)
def test_bad_input_gives_one_message(transduce, given, options, message):
    status, out, err = transduce(given, *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_headers_and_comments_are_not_verbs(transduce):
    listed = b"Verb,Expected output\nwalk ==> walking  # easy\nrun # doubles\nstem,stemming"
    out = "walk ==> walking\nrun ==> running\nstem ==> stemming\n"
    assert transduce(listed) == (0, out, "2 of 2 as expected.\n")
