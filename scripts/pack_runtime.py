"""Runs inside Pyodide, with the checkout at /project, and packs what the browser downloads.

Compiling Python source is most of Pyodide's start-up time, so the wheels and those standard
modules that they import are shipped as bytecode. The other standard modules stay as source,
in an archive that is fetched only for pyfoma and for students' code.
"""

import importlib
import json
import marshal
import pkgutil
import sys
import tomllib
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import precompiled

PROJECT = Path("/project")
WORK = PROJECT / "build/runtime"
NOT_IN_THE_BROWSER = ("bundle/", "cli/", "publish/", "corpora/data/", "__main__.py")
# Legacy encodings would double the size of the encodings package.
LEGACY = tuple(
    f"encodings/{name}" for name in ("cp", "iso", "mac", "euc", "koi", "shift", "big", "gb")
)

Files = Iterable[tuple[str, bytes]]


def compiled(name: str, source: bytes) -> tuple[str, bytes]:
    # Pyodide's own modules read their docstrings, and our assertions should hold.
    lean = not name.startswith(("pyodide/", "_pyodide/", "gramarium/", "pyfoma/"))
    code = compile(source, name, "exec", dont_inherit=True, optimize=2 * lean)
    return name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def write_zip(name: str, files: Files) -> None:
    with ZipFile(WORK / name, "w") as archive:
        for path, content in files:
            # A fixed date keeps the file's hash, and so visitors' caches, from build to build.
            # The archive is compressed whole later, which is smaller and quicker to unpack.
            archive.writestr(ZipInfo(path), content)


def package_files(folder: Path, leave_out: tuple[str, ...] = ()) -> Iterator[tuple[str, bytes]]:
    for file in sorted(folder.rglob("*")):
        inside = file.relative_to(folder).as_posix()
        unwanted = "__pycache__" in inside or file.suffix in (".so", ".pyd", ".c", ".pyx", ".bak")
        if file.is_file() and not unwanted and not inside.startswith(leave_out):
            entry = f"{folder.name}/{inside}", file.read_bytes()
            yield compiled(*entry) if file.suffix == ".py" else entry


def write_wheel(name: str, version: str, files: Files, licences: Iterable[Path]) -> None:
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode(),
        "WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": b"",
    } | {file.name: file.read_bytes() for file in licences}
    info = [(f"{name}-{version}.dist-info/{file}", content) for file, content in about.items()]
    write_zip(f"{name}.whl", [*files, *info])


def pack_wheels() -> None:
    version = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["version"]
    core = package_files(PROJECT / "py_src/gramarium", NOT_IN_THE_BROWSER)
    write_wheel("gramarium", version, core, [PROJECT / "LICENSE"])
    for name in ("micropip", "pyfoma"):
        [info] = (WORK / name).glob("*.dist-info")
        version = info.stem.partition("-")[2]
        write_wheel(name, version, package_files(WORK / name / name), sorted(info.rglob("LICEN*")))


async def import_what_visitors_will() -> None:
    sys.path.append(str(WORK / "micropip.whl"))
    wheel = Path("/tmp/gramarium-0-py3-none-any.whl")
    wheel.write_bytes((WORK / "gramarium.whl").read_bytes())
    await importlib.import_module("micropip").install(f"emfs:{wheel}", deps=False)
    package = importlib.import_module("gramarium")
    for module in pkgutil.walk_packages(package.__path__, "gramarium."):
        importlib.import_module(module.name)
    for widget in importlib.import_module("gramarium.bridge.operations").WIDGETS:
        package.bridge.handle(json.dumps({"operation": widget, "settings": {}}))
    for codec in ("utf-32-be", "latin-1", "cp437"):
        "".encode(codec)


def pack_standard_library(additions: Files) -> None:
    [source] = Path("/lib").glob("python*.zip")
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with ZipFile(source) as archive:
        files = {name: archive.read(name) for name in sorted(archive.namelist())}
    used = {name for name in files if f"{source}/{name}" in imported}
    # A package cannot be split between two archives.
    packages = {name.partition("/")[0] for name in used}
    first, rest = list(additions), []
    for name, content in files.items():
        if name in used:
            first.append(compiled(name, content))
        elif name.partition("/")[0] not in packages:
            rest.append((name, content))
        elif not name.startswith(LEGACY):
            first.append((name, content))
    write_zip("stdlib.zip", first)
    write_zip("library.zip", rest)


async def main() -> None:
    pack_wheels()
    precompiled.remember_methods()
    await import_what_visitors_will()
    customiser = compiled("sitecustomize.py", Path(precompiled.__file__).read_bytes())
    pack_standard_library([customiser, (precompiled.RECORD, precompiled.record())])
