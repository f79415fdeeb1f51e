"""The bundled classifiers' accuracy, as their widget measures it."""

from benchmarks.lab import Row
from gramarium.bridge.classifier_views import ClassifySettings, classify


def run() -> list[Row]:
    views = {task: classify(ClassifySettings(task)) for task in ("languages", "reviews")}
    return [
        (
            f"{task}: % right on {view.measured:,} {view.measured_on}",
            100 * view.right / view.measured,
            "",
        )
        for task, view in views.items()
    ]
