"""Builds the browser bundle into the package: runtime, wheels, elements, corpora and pages."""

import gzip
import hashlib
import json
import re
import shutil
import sys

from environment import ROOT, SITE, install_node, node_program, run, when_changed

# A wheel is built before the package is installed.
sys.path.insert(0, str(ROOT / "py_src"))

from gramarium import corpora
from gramarium.publish.files import BUNDLE
from gramarium.publish.openings import with_openings
from typescript import generated_module

WORK = ROOT / "build/runtime"
PYODIDE = SITE / "node_modules/pyodide"


def _pack_runtime() -> None:
    """Makes the core wheel, and compiles what start-up imports with Pyodide's own Python."""
    WORK.mkdir(parents=True, exist_ok=True)
    for name, options in ("micropip", ("--python-version", "3.14")), ("pyfoma", ()):
        lock = ROOT / f"requirements/{name}.txt"
        with when_changed(WORK / f"{name}.stamp", lock) as changed:
            if changed:
                shutil.rmtree(WORK / name, ignore_errors=True)
                uv = (sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable)
                exact = ("--quiet", "--no-deps", "--require-hashes", "--requirement", lock)
                run(*uv, *exact, "--target", WORK / name, *options)
    run(node_program("node"), SITE / "build/in-pyodide.mjs", ROOT, "scripts/pack_runtime.py")


def _asset(content: bytes, name: str) -> str:
    """Adds a file under a name that changes whenever its content does."""
    stem, _, suffix = name.rpartition(".")
    path = f"assets/{stem}-{hashlib.sha256(content).hexdigest()[:10]}.{suffix}"
    (BUNDLE / path).write_bytes(content)
    return path


def _packed(name: str) -> str:
    return _asset(gzip.compress((WORK / name).read_bytes(), mtime=0), f"{name}.bin")


def _notices(packages: list[str]) -> str:
    """Our notice, then the licence of each npm package that is in the scripts."""
    sections = [(ROOT / name).read_text("utf-8") for name in ("NOTICE.md", "LICENSE")]
    for package in packages:
        folder = SITE / "node_modules" / package
        about = json.loads((folder / "package.json").read_text("utf-8"))
        texts = [file.read_text("utf-8") for file in sorted(folder.glob("[Ll][Ii][Cc][Ee][Nn]*"))]
        sections.append("\n\n".join([f"{package} {about['version']} ({about['license']})", *texts]))
    return f"\n\n{'=' * 72}\n\n".join(sections)


def build() -> None:
    install_node()
    shutil.rmtree(BUNDLE, ignore_errors=True)
    (BUNDLE / "assets").mkdir(parents=True)
    _pack_runtime()
    (SITE / "src/generated").mkdir(exist_ok=True)
    (SITE / "src/generated/bridge.ts").write_text(generated_module(), "utf-8")
    run(node_program("node"), SITE / "build/scripts.mjs", BUNDLE, WORK / "scripts.json", cwd=SITE)
    scripts = json.loads((WORK / "scripts.json").read_text())

    # Gzipped files are named .bin, since some hosts would unpack a .gz on the way.
    runtime = {
        "engine": _asset((PYODIDE / "pyodide.asm.mjs").read_bytes(), "pyodide.js"),
        "wasm": _asset((PYODIDE / "pyodide.asm.wasm").read_bytes(), "pyodide.wasm"),
        "stdlib": _packed("stdlib.zip"),
        "micropip": _packed("micropip.whl"),
        "wheel": _packed("gramarium.whl"),
    }
    resources = {
        file.name: _asset(file.read_bytes(), file.name.replace(".txt.gz", ".bin"))
        for file in sorted(corpora.DATA.iterdir())
    }
    resources |= {name: _packed(name) for name in ("pyfoma.whl", "library.zip")}
    manifest = {
        "scripts": scripts["entries"],
        "preload": scripts["preload"],
        "runtime": runtime,
        "runtimeBytes": sum((BUNDLE / path).stat().st_size for path in runtime.values()),
        "resources": resources,
        "corpora": [],
    }
    early = f"{{const MANIFEST={json.dumps(manifest)};{(WORK / 'early.js').read_text()}}}"
    early = scripts["entries"]["early"] = _asset(early.encode(), "early.js")
    (BUNDLE / "manifest.json").write_text(json.dumps(manifest, indent=1))
    (BUNDLE / "NOTICE.txt").write_text(_notices(scripts["packages"]), "utf-8")

    # Only its headings are Markdown, so that the site can list them.
    playground = (SITE / "pages/playground.md").read_text("utf-8")
    widgets = re.sub(r"^## (.*)", r"<h2>\1</h2>", playground, flags=re.MULTILINE)
    hints = "".join(f'<link rel="modulepreload" href="./{path}">' for path in scripts["preload"])
    for name in ("index.html", "widget.html"):
        page = (SITE / "pages" / name).read_text("utf-8").replace("<!-- widgets -->", widgets)
        page = page.replace("</head>", f"{hints}</head>").replace("./early.js", early)
        page, problems = with_openings(page.replace("./page.css", scripts["entries"]["page"]))
        if problems:
            raise SystemExit("\n".join(problems))
        (BUNDLE / name).write_text(page, "utf-8")


if __name__ == "__main__":
    build()
