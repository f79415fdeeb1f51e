"""Rewrites the Python locks. They name versions and hashes only, so any package index can serve."""

from environment import PYTHON, install_python, run

# The browser gets these without their dependencies.
BROWSER_PACKAGES = ("micropip", "pyfoma")


def compile_lock(name: str, *options: str) -> None:
    plain = ("--quiet", "--generate-hashes", "--no-header", "--no-annotate")
    run(PYTHON, "-m", "uv", "pip", "compile", *plain, *options, "-o", f"requirements/{name}.txt")


if __name__ == "__main__":
    install_python("site")
    everywhere = ("--universal", "--python-version", "3.11", "--group", "site")
    compile_lock("check", *everywhere, "--group", "check")
    compile_lock("site", *everywhere, "--constraint", "requirements/check.txt")
    for package in BROWSER_PACKAGES:
        compile_lock(package, "--no-deps", "--python-version", "3.14", "--group", package)
