"""Every operation by name. Each is a function from a settings dataclass to a result."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, get_type_hints

from gramarium.errors import InputError

# `<gram-NAME>` shows the result of the operation NAME. Modules load on first use.
WIDGETS = {
    "text": "text_views.text",
    "model": "model_views.model",
    "score": "token_views.score",
    "next": "token_views.next_word",
    "counts": "token_views.counts",
    "generate": "generation_views.generate",
    "perplexity": "comparison_views.perplexity",
    "sweep": "comparison_views.sweep",
    "curves": "comparison_views.curves",
    "classify": "classifier_views.classify",
    "verbs": "machine_views.verbs",
    "machine": "machine_views.machine",
    "rules": "machine_views.rules",
    "check-number": "exercise_views.check_number",
    "by-hand": "exercise_views.by_hand",
    "guess": "exercise_views.guess",
    "build": "exercise_views.build",
    "code": "exercise_views.code",
}
DETAILS = {
    "explain": "token_views.explain",
    "occurrences": "token_views.occurrences",
    "arpa-file": "model_views.arpa_file",
    "course-files": "generation_views.course_files",
    "explain-label": "classifier_views.explain_label",
    "verbs-file": "machine_views.verbs_file",
    "machine-files": "machine_views.machine_files",
    "machine-import": "machine_views.machine_import",
    "text-files": "exercise_views.text_files",
}
OPERATIONS = WIDGETS | DETAILS
# The attributes that any widget takes besides its settings: ours, then HTML's own.
PAGE_ATTRIBUTES = (
    *("from", "src", "test-src", "heading", "hide", "fix", "theme", "state"),
    *("id", "class", "style", "title", "lang", "dir", "hidden", "slot", "role", "tabindex"),
    "contenteditable",
)
# What `hide` may name besides settings.
PARTS = ("setup", "reading", "share", "embed", "export", "sampling", "chart", "diagram")


@dataclass(frozen=True)
class Operation:
    run: Callable[[Any], object]
    settings: type[Any]
    result: Any


@cache
def find_operation(name: str) -> Operation:
    if name not in OPERATIONS:
        raise InputError(f"There is no widget called gram-{name}.")
    module, function = OPERATIONS[name].split(".")
    run = getattr(import_module(f"gramarium.bridge.{module}"), function)
    hints = get_type_hints(run)
    return Operation(run, hints["settings"], hints["return"])
