"""Settings arrive as strings, just as an element's attributes hold them; results leave as JSON."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from functools import lru_cache
from math import isfinite, isinf
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from gramarium.errors import InputError

Settings = TypeVar("Settings")
_SWITCHES = {"": True, "true": True, "false": False}


@dataclass(frozen=True)
class Document:
    name: str
    text: str


def attribute_name(field: str) -> str:
    return field.replace("_", "-")


def default_attributes(settings: type[Any]) -> dict[str, str]:
    def spelt(kind: object, value: object) -> str:
        if value is None:
            return "auto" if bool in get_args(kind) else ""
        if isinstance(value, tuple):
            return json.dumps(value) if value else ""
        return value if isinstance(value, str) else json.dumps(value)

    return {attribute_name(f.name): spelt(f.type, f.default) for f in fields(settings)}


def from_attributes(settings: type[Settings], attributes: Mapping[str, str]) -> Settings:
    values = {}
    for field in fields(settings):  # type: ignore[arg-type]
        name = attribute_name(field.name)
        if name in attributes:
            values[field.name] = _parse(field.type, attributes[name], name)
    return settings(**values)


def _parse(kind: Any, text: str, name: str) -> object:
    if kind is str:
        return text
    if get_origin(kind) is tuple:
        return _parse_list(get_args(kind)[0], text, name)
    typed = text.strip().lower()
    if get_origin(kind) in (Union, UnionType):
        [kind] = [each for each in get_args(kind) if each is not NoneType]
        if typed == "auto" or (not typed and kind is not bool):
            return None
    if kind is bool or get_origin(kind) is Literal:
        choices = _SWITCHES if kind is bool else {each: each for each in get_args(kind)}
        if typed not in choices:
            allowed = ", ".join(filter(None, choices))
            raise InputError(f"“{name}” must be one of {allowed}; not “{text[:40]}”.")
        return choices[typed]
    with suppress(ValueError):
        if kind is int or isfinite(float(typed)):
            return kind(typed)
    wanted = "a whole number" if kind is int else "a number"
    raise InputError(f"“{name}” must be {wanted}" + (f", not “{text[:40]}”." if typed else "."))


@lru_cache(maxsize=2)
def _parse_list(kind: type, text: str, name: str) -> tuple[object, ...]:
    def is_item(item: object) -> bool:
        if kind is str or not isinstance(item, dict):
            return kind is str and isinstance(item, str)
        return item.keys() == {"name", "text"} and all(isinstance(v, str) for v in item.values())

    items = None
    with suppress(ValueError, RecursionError):
        items = json.loads(text) if text.strip() else []
    if not (isinstance(items, list) and all(map(is_item, items))):
        example = '["one", "two"]' if kind is str else '[{"name": "…", "text": "…"}]'
        raise InputError(f"“{name}” must be a list in JSON, such as {example}.")
    return tuple(item if kind is str else Document(**item) for item in items)


def to_json(value: object) -> str:
    """Infinity is written 1e999, which is valid JSON and which every parser reads as infinity."""
    if isinstance(value, float) and isinf(value):
        return "1e999" if value > 0 else "-1e999"
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, dict):
        return "{" + ",".join([f"{_scalar(key)}:{to_json(v)}" for key, v in value.items()]) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join([to_json(item) for item in value]) + "]"
    return _scalar(value)


_scalar = json.JSONEncoder(allow_nan=False).encode
