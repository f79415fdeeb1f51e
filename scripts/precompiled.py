"""Spares the browser's Python from compiling what the build's copy of it has already compiled.

Importing a module can compile regular expressions and the methods of dataclasses, which bytecode
files do not hold. The build records both. In the browser this module is `sitecustomize`, so
Python runs it first. Anything that is not on record is compiled as usual.
"""

import marshal
import re
from functools import lru_cache
from importlib import import_module
from typing import Any

RECORD = "precompiled.bin"

# These are private, which is safe because one pinned Python both records and restores.
_sre: Any = import_module("_sre")
_compiler, _cache = vars(re)["_compiler"], vars(re)["_cache"]
_methods: dict[str, bytes] = {}


def _execute(source: str, *namespaces: Any) -> None:
    if source not in _methods:
        _methods[source] = marshal.dumps(compile(source, "<string>", "exec", dont_inherit=True))
    exec(marshal.loads(_methods[source]), *namespaces)


def remember_methods() -> None:
    vars(import_module("dataclasses"))["exec"] = _execute


def _arguments(pattern: object, flags: int, code: list[int], *groups: object) -> tuple[object, ...]:
    return int(flags), list(map(int, code)), *groups


def record() -> bytes:
    """All that has been compiled so far."""
    keys = [(pattern, int(flags)) for _, pattern, flags in _cache]
    engine, _sre.compile = _sre.compile, _arguments
    patterns = {key: _compiler.compile(*key) for key in keys}
    _sre.compile = engine
    return marshal.dumps((patterns, _methods))


def restore(recorded: bytes) -> None:
    patterns, methods = marshal.loads(recorded)
    for (pattern, flags), arguments in patterns.items():
        _cache[type(pattern), pattern, flags] = _sre.compile(pattern, *arguments)
    _methods.update(methods)
    remember_methods()
    # zipimport reads and unpacks each module twice: for its name, and then for its code.
    zipimport = vars(import_module("zipimport"))
    zipimport["_get_module_code"] = lru_cache(1)(zipimport["_get_module_code"])


if __name__ == "sitecustomize":
    restore(vars()["__loader__"].get_data(RECORD))
