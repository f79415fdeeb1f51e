"""Asking the built site's worker directly, in Chromium, and timing its answers."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import Any

from playwright.sync_api import Page, sync_playwright

from browsers import launch_chromium
from gramarium.publish.files import BUNDLE
from static_host import StaticHost

Row = tuple[str, float, str]  # what was measured, the figure, and the target
ROUNDS = 5


@dataclass(frozen=True)
class Timing:
    seconds: float
    heap_mb: float
    result: Any


class Lab:
    """A page whose runtime has started and has seen no text."""

    def __init__(self, page: Page, texts: dict[str, str]) -> None:
        self._page = page
        app = json.loads((BUNDLE / "manifest.json").read_text())["scripts"]["app"]
        page.evaluate(
            """async ([app, names]) => {
                await customElements.whenDefined("gram-embed");
                self.runtime = (await import(app)).runtime;
                const read = async (name) => [name, await (await fetch(`/${name}.txt`)).text()];
                self.texts = Object.fromEntries(await Promise.all(names.map(read)));
            }""",
            [f"/{app}", list(texts)],
        )
        for operation in ("perplexity", "generate"):
            self.ask(operation)

    def ask(self, operation: str, **attributes: object) -> Timing:
        """A value that names one of the texts stands for that text."""
        settings = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
        seconds, heap, reply = self._page.evaluate(
            """async ([operation, settings]) => {
                for (const key in settings) settings[key] = texts[settings[key]] ?? settings[key];
                const start = performance.now();
                const reply = await runtime.ask(operation, settings).reply;
                return [(performance.now() - start) / 1000, runtime.heapBytes / 1e6, reply];
            }""",
            [operation, settings],
        )
        if "failure" in reply:
            raise RuntimeError(reply["failure"]["message"])
        return Timing(seconds, heap, reply["result"])


@contextmanager
def labs(texts: dict[str, str]) -> Iterator[Callable[[], Lab]]:
    """Gives a function that closes the last lab and opens a fresh one."""
    with sync_playwright() as playwright, StaticHost(BUNDLE) as host:
        host.pages = {f"/{name}.txt": (text.encode(), {}) for name, text in texts.items()}
        context = launch_chromium(playwright).new_context()

        def fresh() -> Lab:
            for page in context.pages:
                page.close()
            page = context.new_page()
            page.goto(f"{host.url}widget.html")
            return Lab(page, texts)

        yield fresh


def seconds(action: Callable[[], object]) -> float:
    start = perf_counter()
    action()
    return perf_counter() - start


def medians(rounds: list[dict[str, float]]) -> dict[str, float]:
    return {name: median(each[name] for each in rounds) for name in rounds[0]}
