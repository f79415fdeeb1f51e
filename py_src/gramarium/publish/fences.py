"""Fenced blocks such as ```gram-score, whose YAML becomes the element's attributes."""

import json
import re
from collections.abc import Callable
from html import escape
from textwrap import dedent

import yaml
from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from gramarium.errors import InputError

# Matches every fenced block, so that an example inside a longer fence is left alone.
_FENCE = re.compile(
    r"^(?P<indent> *)(?P<fence>`{3,}|~{3,}) *(?P<info>[^`\n]*)\n(?P<body>.*?)^ *(?P=fence)[`~]* *$",
    re.MULTILINE | re.DOTALL,
)


def element(tag: str, body: str) -> str:
    if tag == "gram-math":
        attributes: object = {"tex": body.strip(), "display": ""}
    else:
        try:
            # The base loader keeps every value as it was typed: no, 1.0 and 010 stay strings.
            attributes = yaml.load(body, yaml.BaseLoader) or {}
        except yaml.YAMLError as error:
            raise InputError(
                f"Its settings are not valid YAML: {' '.join(str(error).split())}"
            ) from None
    if not isinstance(attributes, dict) or not all(re.fullmatch(r"[a-z-]+", n) for n in attributes):
        raise InputError("Its settings must be lines of the form “name: value”.")
    texts = {n: v if isinstance(v, str) else json.dumps(v) for n, v in attributes.items()}
    written = "".join(f' {name}="{escape(text)}"' for name, text in texts.items())
    return f"<div><{tag}{written}></{tag}></div>".replace("\n", "&#10;")


class _Fences(Preprocessor):
    def __init__(self, md: Markdown, warn: Callable[[str], None]) -> None:
        super().__init__(md)
        self._warn = warn

    def run(self, lines: list[str]) -> list[str]:
        return _FENCE.sub(self._replace, "\n".join(lines)).split("\n")

    def _replace(self, block: re.Match[str]) -> str:
        tag = block["info"].strip()
        if not re.fullmatch(r"gram-[a-z-]+", tag):
            return block[0]
        try:
            html = element(tag, dedent(block["body"]))
        except InputError as error:
            self._warn(f"```{tag}: {error}")
            return block[0]
        return f"\n{block['indent']}{self.md.htmlStash.store(html)}\n"


class FencesExtension(Extension):
    def __init__(self, warn: Callable[[str], None]) -> None:
        super().__init__()
        self._warn = warn

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # After white space is normalised (30), before ordinary fenced code (25).
        md.preprocessors.register(_Fences(md, self._warn), "gramarium", 27)
