"""Small machines to read and edit, each with words that it gets right."""

from dataclasses import dataclass
from pathlib import Path

from gramarium.errors import InputError

DATA = Path(__file__).parent / "data"

ING_STAGES = ("ing-append", "ing-drop-e", "ing-ie-to-y", "course-ing")
TITLES = {
    "course-ing": "The course’s -ing rules",
    "plural": "Plural spelling",
    "soundex": "Soundex",
    "binary-increment": "Binary increment",
    "ing-append": "Add -ing",
    "ing-drop-e": "Add -ing and drop e",
    "ing-ie-to-y": "Add -ing, drop e and change ie to y",
}


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    text: str
    words: str
    """A word list with expected outputs."""


def read_data(name: str) -> str:
    return (DATA / name).read_text(encoding="utf-8")


def example(name: str) -> Example:
    if name not in TITLES:
        raise InputError(f"There is no example called {name}. Choose from: {', '.join(TITLES)}.")
    text, words = read_data(f"gallery/{name}.fst"), read_data(f"gallery/{name}.txt")
    return Example(name, TITLES[name], text, words)


def gallery() -> list[Example]:
    return [example(name) for name in TITLES]


def sample_verbs() -> str:
    """Verbs with their real -ing forms, some of which the course's rules misspell."""
    return read_data("verbs.txt")


def sample_rules() -> Example:
    """A cascade whose order matters."""
    text, words = read_data("gallery/plural.rules"), read_data("gallery/plural.txt")
    return Example("plural-rules", "Plural spelling, as rules", text, words)
