"""Installs the locked dependencies. It runs before any of them exist, so it imports none."""

import hashlib
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import which

ROOT = Path(__file__).resolve().parents[1]
SITE = ROOT / "site"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    status = subprocess.run([str(part) for part in command], cwd=cwd).returncode
    if status:
        raise SystemExit(f"Failed with status {status}: {' '.join(map(str, command))}")


def node_program(name: str) -> str:
    if not (path := which(name)):
        raise SystemExit(f"Building Gramarium needs Node 20 or later, and {name} was not found.")
    return path


@contextmanager
def when_changed(stamp: Path, *sources: Path) -> Iterator[bool]:
    """Gives whether the sources differ from the last time that this block succeeded."""
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    yield not stamp.exists() or stamp.read_text() != digest
    stamp.write_text(digest)


def install_python(group: str) -> None:
    """`group` is "site" to build the site, or "check" for that and every check."""
    lock = ROOT / f"requirements/{group}.txt"
    with when_changed(VENV / f"{group}.stamp", lock, ROOT / "pyproject.toml") as changed:
        if changed:
            print("Installing Python packages into .venv", flush=True)
            if not PYTHON.exists():
                run(sys.executable, "-m", "venv", VENV)
            [uv] = re.findall(r"^uv==\S+", lock.read_text(), re.MULTILINE)
            run(PYTHON, "-m", "pip", "install", "--quiet", uv)
            install = (PYTHON, "-m", "uv", "pip", "install", "--quiet", "--python", PYTHON)
            run(*install, "--require-hashes", "--requirement", lock)
            run(*install, "--no-deps", "--no-build-isolation", "--editable", ROOT)


def install_node() -> None:
    with when_changed(SITE / "node_modules/.stamp", SITE / "package-lock.json") as changed:
        if changed:
            print("Installing Node packages into site/node_modules", flush=True)
            run(node_program("npm"), "ci", "--ignore-scripts", "--include=dev", cwd=SITE)


def build_site() -> None:
    run(PYTHON, ROOT / "scripts/bundle.py")
    os.environ["NO_MKDOCS_2_WARNING"] = "1"  # The theme's notice of its end of life.
    run(PYTHON, "-m", "mkdocs", "build", "--strict")


def install_chromium() -> None:
    """Uses one that is there; else the system's package if we may install it, or Playwright's."""
    if subprocess.run([PYTHON, ROOT / "scripts/browsers.py"]).returncode == 0:
        return
    if Path("/etc/debian_version").exists() and os.geteuid() == 0 and not which("snap"):
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", "chromium")
    else:
        run(PYTHON, "-m", "playwright", "install", "chromium")
