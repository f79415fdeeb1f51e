import json
from pathlib import Path

import pytest

from gramarium import fst

FORMATS = Path(__file__).parents[1] / "formats"


def test_export_upgrades_its_own_files_and_keeps_the_instructors(cli, write, tmp_path):
    folder = tmp_path / "out"
    assert cli("export", folder, "--corpus", f"week1={write('w.txt', 'a b')}")[0] == 0
    (folder / "notes.txt").write_text("mine")
    status, out, _ = cli("export", folder)
    manifest = json.loads((folder / "manifest.json").read_text())
    assert (status, manifest["corpora"], (folder / "notes.txt").read_text()) == (
        0,
        ["week1"],
        "mine",
    )
    assert "week1" in out
    assert all((folder / path).is_file() for path in manifest["resources"].values())


@pytest.mark.parametrize("exported_before", [False, True])
def test_export_never_overwrites_what_is_not_its_own(cli, tmp_path, exported_before):
    if exported_before:
        cli("export", tmp_path)
    (tmp_path / "index.html").write_text("mine")
    before = sorted(tmp_path.rglob("*"))
    status, _, err = cli("export", tmp_path)
    assert status == 2 and "index.html exists" in err
    assert (sorted(tmp_path.rglob("*")), (tmp_path / "index.html").read_text()) == (before, "mine")


def test_a_version_1_export_is_upgraded(cli, tmp_path):
    (tmp_path / "assets").mkdir()
    for name in ("gramarium.js", "assets/app-OLD.js"):
        (tmp_path / name).write_text("old")
    (tmp_path / "gramarium-export.json").write_bytes(
        (FORMATS / "export-record-v1.json").read_bytes()
    )
    assert cli("export", tmp_path)[0] == 0
    assert "manifest.json" in (tmp_path / "gramarium.js").read_text()
    assert not (tmp_path / "assets/app-OLD.js").exists()


def test_version_1_machine_text_opens():
    assert fst.apply(fst.load_machine(FORMATS / "machine-v1.fst"), "aab").outputs == ("bba",)


@pytest.mark.parametrize(
    ("name", "cause"), [("alice=", "is taken"), ("../x=", "cannot name"), ("", "NAME=FILE")]
)
def test_bad_corpus_names(cli, write, tmp_path, name, cause):
    status, _, err = cli("export", tmp_path / "out", "--corpus", f"{name}{write('w', 'a')}")
    assert status == 2 and cause in err and not (tmp_path / "out").exists()
