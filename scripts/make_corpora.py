"""Makes the bundled corpora from the `corpora` folder of conda-forge's nltk_data package.

micromamba create -p /tmp/nltk -c conda-forge --no-deps nltk_data
python3 scripts/make_corpora.py /tmp/nltk/lib/nltk_data/corpora
"""

import argparse
import gzip
import re
from pathlib import Path

DATA = Path(__file__).resolve().parents[1] / "py_src/gramarium/corpora/data"
BOOKS = {"alice": "carroll-alice.txt", "persuasion": "austen-persuasion.txt"}
LANGUAGES = {
    "English": "eng",
    "Dutch": "nld",
    "French": "fra",
    "German": "deu",
    "Italian": "ita",
    "Portuguese": "por_PT",
    "Spanish": "spa",
    "Swedish": "swe",
}


def save(name: str, text: str) -> None:
    (DATA / f"{name}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def review_lines(folder: Path) -> list[str]:
    return [
        line.decode()
        for file in sorted(folder.iterdir())
        for line in file.read_bytes().splitlines(keepends=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    source = parser.parse_args().corpora

    positive, negative = (review_lines(source / "movie_reviews" / each) for each in ("pos", "neg"))
    save("reviews-train", "".join(positive[:30_000]))
    save("reviews-pos-test", "".join(positive[31_000:32_000]))
    save("reviews-neg-test", "".join(negative[:1_000]))
    # The gap keeps the review that the test lines end in out of training.
    save("reviews-neg-train", "".join(negative[1_500:31_500]))

    for name, file in BOOKS.items():
        text = (source / "gutenberg" / file).read_text("ascii")
        # Drop the catalogue's title line, the rows of asterisks and the underscores for italics.
        save(name, re.sub(r"\A\[.*\]\s*|^[ *]+$|[_\x1a]", "", text, flags=re.MULTILINE))

    rows = [
        f"{language}\t{line}\n"
        for language, code in LANGUAGES.items()
        for line in map(str.strip, (source / f"udhr2/{code}.txt").read_text("utf-8").splitlines())
        if len(line.split()) > 6  # Headings such as "Article 1" belong to no one language.
    ]
    save("languages", "".join(rows))


if __name__ == "__main__":
    main()
