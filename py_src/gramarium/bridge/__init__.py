"""The one entry point that the browser calls: a JSON request in, a JSON reply out."""

import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from gramarium.bridge import workspace
from gramarium.bridge.operations import find_operation
from gramarium.bridge.wire import from_attributes, to_json
from gramarium.corpora import NotFetchedError
from gramarium.errors import InputError
from gramarium.progress import Listener, listening


@dataclass(frozen=True)
class Failure:
    kind: Literal["input", "memory", "needs"]
    message: str  # for "needs", the file to fetch before asking again
    line: int | None = None


@lru_cache(maxsize=4)
def _stored_text(path: str) -> str:
    return Path(path).read_bytes().decode("utf-8")


def _with_stored_texts(value: dict[str, Any]) -> object:
    """The worker writes a long text to a file once, and names the file in each request."""
    return _stored_text(value["$file"]) if "$file" in value else value


def handle(request: str, on_progress: Listener | None = None) -> str:
    """`{operation, settings}` gives `{result, notes}` or `{failure}`."""
    asked = json.loads(request, object_hook=_with_stored_texts)
    workspace.notes.clear()
    try:
        operation = find_operation(asked["operation"])
        with listening(on_progress):
            result = operation.run(from_attributes(operation.settings, asked["settings"]))
        return to_json({"result": result, "notes": list(dict.fromkeys(workspace.notes))})
    except InputError as error:
        failure = Failure("input", str(error), error.line)
    except NotFetchedError as error:
        failure = Failure("needs", error.resource)
    except ModuleNotFoundError:
        # The browser starts with only those standard modules that the build saw in use.
        failure = Failure("needs", "library.zip")
    except MemoryError:
        workspace.clear()
        failure = Failure(
            "memory", "The browser ran out of memory. Try less text or a lower order."
        )
    return to_json({"failure": failure})
