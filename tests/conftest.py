import os
from pathlib import Path

import pytest
from hypothesis import settings

from gramarium import corpora
from gramarium.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The course material, which is not ours to commit."""
    folder = os.environ.get("GRAMARIUM_SHARED")
    if not folder:
        pytest.skip("GRAMARIUM_SHARED is not set")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def reviews():
    """The bundled reviews: training, positive test and negative test text."""
    return [corpora.load(f"reviews-{part}") for part in ("train", "pos-test", "neg-test")]


@pytest.fixture
def cli(capsys):
    """Runs the command line; gives its exit status, standard output and standard error."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"No skip is allowed: {report.longrepr}"
    return report
