"""Computes each widget's opening result as a page is built, to show before Python loads."""

import json
import re
from dataclasses import dataclass
from html import escape
from html.parser import HTMLParser
from typing import Any

from gramarium import bridge
from gramarium.bridge.operations import PAGE_ATTRIBUTES, PARTS, WIDGETS, find_operation
from gramarium.bridge.settings import ModelSettings, TextSettings
from gramarium.bridge.wire import default_attributes, to_json
from gramarium.errors import InputError

_NOT_WIDGETS = ("gram-math", "gram-embed")


@dataclass(frozen=True)
class _Element:
    name: str
    attributes: dict[str, str]
    offset: int  # just past the tag's name


class _Finder(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.found: list[_Element] = []
        self._line_starts = [0]
        for line in page.split("\n"):
            self._line_starts.append(self._line_starts[-1] + len(line) + 1)
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag.startswith("gram-") and tag not in _NOT_WIDGETS:
            line, column = self.getpos()
            attributes = {name: value or "" for name, value in attrs}
            offset = self._line_starts[line - 1] + column + len(f"<{tag}")
            self.found.append(_Element(tag.removeprefix("gram-"), attributes, offset))


def _defaults(name: str) -> dict[str, str]:
    if name not in WIDGETS:
        raise InputError(f"There is no such widget. The widgets are: {', '.join(WIDGETS)}.")
    return default_attributes(find_operation(name).settings)


def _settings(element: _Element, by_id: dict[str, _Element]) -> dict[str, str] | None:
    """As the element will work them out; None if they depend on a file that only it can fetch."""
    defaults, attributes = _defaults(element.name), element.attributes
    for name in attributes.keys() - defaults.keys() - set(PAGE_ATTRIBUTES):
        if not name.startswith(("data-", "aria-")):
            raise InputError(f"It has no attribute “{name}”. Its settings: {', '.join(defaults)}.")
    for listing in ("hide", "fix"):
        for name in re.findall(r"[^\s,]+", attributes.get(listing, "")):
            if name not in defaults and name not in PARTS:
                raise InputError(f"“{listing}” lists “{name}”, which is no setting or part of it.")
    inherited: dict[str, str] | None = {}
    if "from" in attributes:
        others = {key: other for key, other in by_id.items() if other is not element}
        if (source := others.get(attributes["from"])) is None:
            raise InputError(f'from="{attributes["from"]}" must be the id of another widget.')
        if inherited := _settings(source, others):
            shared = default_attributes(ModelSettings if inherited.get("model") else TextSettings)
            inherited = {name: value for name, value in inherited.items() if name in shared}
    if inherited is None or "src" in attributes or "test-src" in attributes:
        return None
    return {name: (inherited | attributes).get(name, value) for name, value in defaults.items()}


def _opening(element: _Element, by_id: dict[str, _Element]) -> str:
    if (settings := _settings(element, by_id)) is None:
        return ""
    reply = json.loads(bridge.handle(json.dumps({"operation": element.name, "settings": settings})))
    if failure := reply.get("failure"):
        if failure["kind"] == "needs" and failure["message"].endswith(".whl"):
            return ""  # An optional package that only the browser has.
        missing = f"No corpus “{settings.get('corpus')}” is bundled or registered."
        raise InputError(missing if failure["kind"] == "needs" else failure["message"])
    defaults = _defaults(element.name)
    unusual = {name: value for name, value in settings.items() if value != defaults[name]}
    opening = escape(to_json({"settings": unusual, "reply": reply}), quote=False)
    return " data-opening='" + opening.replace("'", "&#39;") + "'"


def opening_results(page: str) -> list[Any]:
    """What `with_openings` wrote into the page."""
    written = (each.attributes.get("data-opening") for each in _Finder(page).found)
    return [json.loads(opening)["reply"]["result"] for opening in written if opening]


def has_widgets(page: str) -> bool:
    return bool(_Finder(page).found)


def with_openings(page: str) -> tuple[str, list[str]]:
    """The page with its openings, and a message to the author for each widget that has a fault."""
    elements = _Finder(page).found
    by_id = {each.attributes["id"]: each for each in elements if "id" in each.attributes}
    pieces, problems, copied = [], [], 0
    for number, element in enumerate(elements, 1):
        try:
            pieces += [page[copied : element.offset], _opening(element, by_id)]
            copied = element.offset
        except InputError as error:
            problems.append(f"<gram-{element.name}> (widget {number} on the page): {error}")
    return "".join([*pieces, page[copied:]]), problems
