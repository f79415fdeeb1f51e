"""The package as an instructor gets it: installed outside the checkout."""

import re
import subprocess
import sys
from shutil import copy

import pytest
from driving import ROOT, all_ready, field
from playwright.sync_api import expect


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree, without anything built, as a repository of its own."""
    folder = tmp_path / "repository"
    for name in run(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT
    ).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            copy(ROOT / name, folder / name)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    for command in ("init",), ("add", "."), (*identity, "commit", "-m", "test"):
        run("git", *command, cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_runs_the_main_job(source, repository, tmp_path, browsers):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    programs = tmp_path / "venv/bin"
    without_node = {"PATH": str(programs)}
    if source == "wheel":
        # By way of the source distribution, so that it is known to hold all that a build needs.
        run(sys.executable, "-m", "uv", "build", "--python", sys.executable, cwd=repository)
        [wheel] = (repository / "dist").glob("*.whl")
        run(programs / "pip", "install", "--no-index", wheel, env=without_node)
    else:
        run(programs / "pip", "install", f"git+{repository.as_uri()}")

    gramarium, outside = programs / "gramarium", {"cwd": tmp_path, "env": without_node}
    assert run(gramarium, "transduce", input="visit", **outside) == "visit ==> visiting\n"
    run(gramarium, "export", "out", **outside)
    assert (tmp_path / "out/widget.html").exists()
    serve = [gramarium, "serve", "--port=0", "--no-browser"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **outside) as server:
        try:
            with browsers("chromium").new_page() as page:
                page.goto(re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0])
                field(page.locator("gram-text"), "Text").select_option("alice")
                all_ready(page)
                expect(page.locator("gram-counts")).to_contain_text("Alice")
        finally:
            server.terminate()
