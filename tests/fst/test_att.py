import shutil
import subprocess

import pytest

from gramarium.errors import InputError
from gramarium.fst import (
    apply,
    bundled_machine,
    compare,
    load_machine,
    parse_att,
    parse_machine,
    write_att,
)

# Empty arcs, copied and dropped open classes, a space, a digit 0 and letters beyond ASCII.
AWKWARD = parse_machine(r"""
final end
start go
go -> go  [^éq0\ ]
go -> go  \  : 語
go -> end é : <*>
go -> end 0 : _
end -> end [^xq] : _
end -> more _ : !
final more
""")
MACHINES = {
    "awkward": AWKWARD,
    **{name: bundled_machine(name) for name in ("course-ing", "soundex")},
}


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def run(folder, *command, given=None):
    done = subprocess.run(command, cwd=folder, input=given, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def export(machine, folder):
    files = write_att(machine)
    (folder / "ours.att").write_text(files.att, encoding="utf-8")
    (folder / "ours.syms").write_text(files.symbols, encoding="utf-8")


def assert_alike(machine, original):
    if original is AWKWARD:
        for word in "ж é", "a0zж", "0x", "q", "éq", "":
            assert apply(machine, word).outputs == apply(original, word).outputs
    else:
        assert compare(machine, original).verdict == "proved"


@needs("foma")
@pytest.mark.parametrize("name", MACHINES)
def test_round_trip_through_foma(name, tmp_path):
    export(MACHINES[name], tmp_path)
    run(tmp_path, "foma", "-q", "-e", "read att ours.att", "-e", "write att back.att", "-s")
    assert_alike(load_machine(tmp_path / "back.att"), MACHINES[name])


@needs("flookup")
def test_foma_runs_our_export(tmp_path):
    export(bundled_machine("english-past"), tmp_path)
    run(tmp_path, "foma", "-q", "-e", "read att ours.att", "-e", "save stack past.bin", "-s")
    printed = run(tmp_path, "flookup", "-i", "-x", "past.bin", given="overrun\nhop\ntry\n")
    assert printed.split() == ["overran", "hopped", "tried"]


@needs("foma")
def test_a_rule_compiled_by_foma(tmp_path):
    run(tmp_path, "foma", "-q", "-e", "regex a -> b || _ c;", "-e", "write att rule.att", "-s")
    assert apply(load_machine(tmp_path / "rule.att"), "жaaca").outputs == ("жabca",)


@needs("fstcompile")
@pytest.mark.parametrize("name", MACHINES)
@pytest.mark.parametrize("keep", [[], ["--keep_isymbols", "--keep_osymbols"]], ids=["ids", "names"])
def test_round_trip_through_openfst(name, keep, tmp_path):
    export(MACHINES[name], tmp_path)
    options = ["--fst_field_separator=\t", "--isymbols=ours.syms", "--osymbols=ours.syms", *keep]
    run(tmp_path, "fstcompile", *options, "ours.att", "ours.fst")
    run(tmp_path, "fstprint", "ours.fst", "ours.att")
    assert_alike(load_machine(tmp_path / "ours.att"), MACHINES[name])


def test_separate_tables_and_long_symbols():
    machine = parse_att("3 1 1 2\n1 2 2 0 0.0\n2 0\n", "- 0\na 1\n+PL 2", "- 0\nzz 2")
    assert apply(machine, "a+PL").outputs == ("zz",)


def test_an_acceptor_copies():
    assert apply(parse_att("0 1 a\r\n1\r\n"), "a").outputs == ("a",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0 1 a b 0.5\n1", "Line 1: Weights are not supported"),
        ("0 1 a b\n1 2", "Line 2: Weights are not supported"),
        ("0 1 a 0.5\n1", "Line 1: 0.5 stands where an acceptor has its weight"),
        ("0 1 a\n1 2 b 3\n2", "Line 2: 3 stands where an acceptor has its weight"),
        ("0 1 97 98\n1", "need a symbol table"),
        ("0 1 @U.CASE.UP@ @U.CASE.UP@\n1", "flag diacritic"),
        ("0 1 a @_UNKNOWN_SYMBOL_@\n1", "writes any letter"),
        ("0\n--\n0", "second machine"),
        ("my machine\n0", "Line 1: An AT&T line"),
        ("\n", "empty"),
    ],
)
def test_what_cannot_be_honoured_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_att(text)


def test_a_symbol_missing_from_the_table():
    with pytest.raises(InputError, match="Line 1: The symbol b is not in"):
        parse_att("0 1 a b\n1", "<eps> 0\na 1")
