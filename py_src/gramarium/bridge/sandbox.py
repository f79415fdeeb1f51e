"""The sandbox's entry point. It is no operation, so the page's shared worker cannot reach it."""

import json

from gramarium.bridge.exercise_views import CodeSettings, target_machine
from gramarium.bridge.wire import from_attributes, to_json
from gramarium.errors import InputError
from gramarium.exercises.code.runner import RunReport, run


def run_code(attributes: str) -> str:
    try:
        settings = from_attributes(CodeSettings, json.loads(attributes))
        target = target_machine(settings.target)
        return to_json(run(settings.part, settings.code, settings.text, target))
    except InputError as error:
        return to_json(RunReport(False, str(error)))
