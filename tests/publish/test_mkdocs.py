import json
import re
import subprocess
import sys
from html import unescape
from shutil import which

import pytest
from driving import ROOT, guide_snippet


def mkdocs(folder, *options):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture
def course(tmp_path):
    def build(markdown):
        (tmp_path / "docs").mkdir()
        (tmp_path / "docs/index.md").write_text(markdown)
        (tmp_path / "mkdocs.yml").write_text(guide_snippet("mkdocs.yml"))
        (tmp_path / "week1.txt").write_text("hello there\n" * 10)
        return mkdocs(tmp_path)

    return build


def openings(page):
    return [json.loads(unescape(found)) for found in re.findall(r"data-opening='([^']*)'", page)]


def test_the_guides_site_builds_with_opening_results(course, tmp_path):
    built = course(guide_snippet("docs/index.md"))
    assert built.returncode == 0, built.stderr
    page = (tmp_path / "site/index.html").read_text()
    score, generate = (each["reply"]["result"] for each in openings(page))
    assert score["probability"] == "0.5" and len(generate["sentences"]) == 3
    assert (tmp_path / "site" / re.search(r'type="module" src="(.*?)"', page)[1]).is_file()
    assert json.loads((tmp_path / "site/gramarium/manifest.json").read_text())["corpora"] == [
        "week1"
    ]


def test_a_fences_text_is_kept_as_typed_and_examples_stay_examples(course, tmp_path):
    text = "no *stars* <b>\"&'\n\n  010"
    course(
        "```gram-score\nsentence: no\ntext: |-\n  no *stars* <b>\"&'\n\n    010\n```\n\n"
        "````\n```gram-nothing\n```\n````\n"
    )
    [opening] = openings((tmp_path / "site/index.html").read_text())
    assert opening["settings"] == {"text": text, "sentence": "no"}


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        ("```gram-score\nmodle: x\n```", "no attribute “modle”"),
        ("```gram-score\norder: many\n```", "“order” must be a whole number"),
        ("```gram-score\na: b: c\n```", "not valid YAML"),
        ("<gram-scores></gram-scores>", "no such widget"),
        ('<gram-text id="a" from="a"></gram-text>', "another widget"),
    ],
)
def test_an_authors_mistake_fails_a_strict_build(course, markdown, cause):
    built = course(markdown)
    assert built.returncode and re.search(f"index.md: .*{cause}", built.stderr)


def test_our_build_refuses_to_erase_the_source(tmp_path):
    # In a copy, so that a broken guard could not erase the real one.
    for name in ("scripts", "docs", "site"):
        (tmp_path / name).mkdir()
    (tmp_path / "site/source.ts").touch()
    (tmp_path / "scripts/mkdocs_guard.py").write_bytes(
        (ROOT / "scripts/mkdocs_guard.py").read_bytes()
    )
    [hook] = re.findall(r"^hooks: \[([^,\]]*)", (ROOT / "mkdocs.yml").read_text(), re.MULTILINE)
    (tmp_path / "mkdocs.yml").write_text(f"site_name: x\nhooks: [{hook}]")
    assert "Refusing" in mkdocs(tmp_path).stderr and (tmp_path / "site/source.ts").exists()


def test_the_pages_workflow_passes_actionlint():
    actionlint = which("actionlint") or pytest.skip("actionlint is not installed")
    checked = subprocess.run(
        [actionlint, ROOT / ".github/workflows/pages.yml"], capture_output=True
    )
    assert (checked.returncode, checked.stdout) == (0, b"")
