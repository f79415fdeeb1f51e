"""Builds KenLM, the peer of our tests and benchmark, from its source package.

It needs CMake, a C++ compiler and Boost; `.ci/run` lists Debian's packages.
"""

import hashlib
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from shutil import copy, which

PROGRAMS = Path(__file__).resolve().parents[1] / "build/kenlm"
_RELEASE = "kenlm-0.3.0"
_SHA256 = "c4628bb9fb63c8a6f9240035b8b037385cfc404cb72e933cf48878291edac1e8"


def kenlm_program(name: str) -> str | None:
    """`lmplz` or `query`, if it has been built."""
    return which(name, path=PROGRAMS)


def build_kenlm() -> None:
    if kenlm_program("lmplz") and kenlm_program("query"):
        return
    with tempfile.TemporaryDirectory() as scratch:

        def run(*command: str) -> None:
            subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)

        print("Building KenLM", flush=True)
        download = ("download", "--no-deps", "--no-binary=kenlm", _RELEASE.replace("-", "=="))
        run(sys.executable, "-m", "pip", *download)
        archive = Path(scratch, f"{_RELEASE}.tar.gz")
        if hashlib.sha256(archive.read_bytes()).hexdigest() != _SHA256:
            raise SystemExit(f"{archive.name} is not the release that we pinned.")
        with tarfile.open(archive) as tar:
            tar.extractall(scratch)
        run(
            "cmake",
            "-S",
            _RELEASE,
            "-B",
            "out",
            "-DCMAKE_BUILD_TYPE=Release",
            "-Wno-dev",
            "-DCMAKE_CXX_FLAGS=-w",
        )
        run("cmake", "--build", "out", "--parallel", "2", "--target", "lmplz", "query")
        PROGRAMS.mkdir(parents=True, exist_ok=True)
        for name in ("lmplz", "query"):
            copy(Path(scratch, "out/bin", name), PROGRAMS)


if __name__ == "__main__":
    build_kenlm()
