"""The bundled texts. NOTICE.md credits their sources."""

import gzip
import re
from dataclasses import dataclass, replace
from pathlib import Path

from gramarium.errors import InputError
from gramarium.text.reading import decode
from gramarium.text.tokenizer import Tokenizer

DATA = Path(__file__).parent / "data"

_WRITTEN_HERE = {
    "tiny-train": """\
the cat sat on the mat
the dog sat on the rug
the cat saw the dog
the dog saw a bird
a bird sat on the fence
the cat chased a bird
the dog chased the cat
the bird flew to new york
the cat likes new york
a dog slept on the mat
the cat slept in the sun
the bird sang in new york
""",
    "tiny-test": """\
the dog sat on the fence
a cat saw the bird
the bird slept in the sun
""",
}


@dataclass(frozen=True)
class Bundled:
    title: str
    train: str
    tests: tuple[tuple[str, str], ...] = ()  # (name, file); with none, text is held out
    tokenizer: Tokenizer = Tokenizer()  # noqa: RUF009 (it is frozen)
    min_count: int = 1
    held_out: float = 0.1


_BOOK = Tokenizer("prose", lowercase=True, split_punctuation=True)

BUNDLED = {
    "tiny": Bundled("Twelve short sentences", "tiny-train", (("test", "tiny-test"),)),
    "alice": Bundled("Alice’s Adventures in Wonderland", "alice", (), _BOOK, 2),
    "persuasion": Bundled("Persuasion", "persuasion", (), _BOOK, 2),
    "reviews": Bundled(
        "Movie reviews (30,000 sentences)",
        "reviews-train",
        (("pos_test", "reviews-pos-test"), ("neg_test", "reviews-neg-test")),
        min_count=2,
    ),
}
OWN = Bundled("Your own text", "", held_out=0)
OWN_NAME = "own"
REGISTERED = Bundled("", "")
# The texts that a site being built adds, by file name. The browser fetches them as files.
registered: dict[str, str] = {}


def named(name: str) -> Bundled:
    """A bundled corpus, or else one that the site has registered."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", name):
        raise InputError(
            f"“{name[:60]}” cannot name a corpus: use up to 40 of a to z, 0 to 9 and dashes."
        )
    return BUNDLED.get(name) or replace(REGISTERED, title=name, train=f"registered-{name}")


class NotFetchedError(Exception):
    """A file that the browser downloads only when it is needed, and has not yet."""

    def __init__(self, resource: str) -> None:
        super().__init__(resource)
        self.resource = resource


def load(name: str) -> str:
    if name in _WRITTEN_HERE:
        return _WRITTEN_HERE[name]
    file = DATA / f"{name}.txt.gz"
    if not file.exists():
        raise NotFetchedError(file.name)
    return decode(gzip.decompress(file.read_bytes()), name)
