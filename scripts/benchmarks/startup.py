"""Start-up of the built site, beside a bare page with stock Pyodide."""

import json
import re
from statistics import median
from tempfile import TemporaryDirectory
from time import sleep

from playwright.sync_api import BrowserContext, Playwright, sync_playwright

from benchmarks.lab import ROUNDS, Row, medians
from browsers import launch_chromium, launch_with_profile
from environment import ROOT, SITE
from static_host import StaticHost

WWW = ROOT / "build/www"
SETTLING_SECONDS = 1.5  # A window that has just opened is busy with itself.
READING_SECONDS = 4  # It stores a page's compiled code only after a pause.
BARE_PAGE = b"""<script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1");
self.finished = performance.now();
</script>"""
UNTIL_RESULT = "addEventListener('gram-result', () => { self.finished = performance.now() })"
# The first result is the build's. Asking again gets one from Python in the browser.
UNTIL_LIVE = """addEventListener("gram-result", ({ target }) => queueMicrotask(() => {
    target.addEventListener("gram-result", () => { self.finished = performance.now() });
    target.refresh();
}), { once: true })"""
UNTIL_SHOWN = """{
    const parts = "gram-math, gramarium-chart, gramarium-diagram, gramarium-editor";
    const drawn = (part) =>
        !part.checkVisibility() ||
        part.getBoundingClientRect().top > innerHeight ||
        (part.shadowRoot ?? part).querySelector(".canvas > *");
    const timer = setInterval(() => {
        const widgets = [...document.querySelectorAll("[data-opening]")];
        const roots = widgets.map((each) => each.shadowRoot);
        if (roots.length < COUNT || !roots.every((root) => root?.querySelector(".result"))) return;
        self.shown ??= performance.now();
        if (!roots.every((root) => [...root.querySelectorAll(parts)].every(drawn))) return;
        self.finished = performance.now();
        clearInterval(timer);
    }, 10);
}"""


def _visit(context: BrowserContext, address: str, script: str, stay: float = 0) -> dict[str, float]:
    with context.new_page() as page:
        page.add_init_script(script or ";")
        sleep(SETTLING_SECONDS)
        page.goto(address, wait_until="commit")
        page.wait_for_function("self.finished", polling=50)
        shown, finished = page.evaluate("[self.shown ?? 0, self.finished]")
        sleep(stay)
        return {"shown": shown / 1000, "finished": finished / 1000}


def _cold_and_warm(playwright: Playwright, address: str, script: str = "") -> dict[str, float]:
    # A profile on disk, as a visitor has: a private window keeps no compiled code.
    with TemporaryDirectory() as profile, launch_with_profile(playwright, profile) as context:
        cold = _visit(context, address, script, READING_SECONDS)
        return {"Cold": cold["finished"], "Warm": _visit(context, address, script)["finished"]}


def run() -> list[Row]:
    link = json.loads((ROOT / "tests/formats/links-v1.json").read_text())["score"]["fragment"]
    with (
        sync_playwright() as playwright,
        StaticHost(WWW, compress=True) as ours,
        StaticHost(SITE / "node_modules/pyodide", compress=True) as bare,
    ):
        bare.pages["/index.html"] = BARE_PAGE, {}
        visits = {
            "bare": (bare.url, ""),
            "an embedded widget": (f"{ours.url}gramarium/widget.html#{link}", UNTIL_RESULT),
            "a lesson of five widgets": (f"{ours.url}lessons/counting/", UNTIL_LIVE),
        }
        rounds = [
            {name: _cold_and_warm(playwright, *visit) for name, visit in visits.items()}
            for _ in range(ROUNDS + 1)
        ]
        # The first round is dropped: the hosts compress each file as it is first asked for.
        found = {name: medians([each[name] for each in rounds[1:]]) for name in visits}
        rows: list[Row] = []
        for visit, theirs in found.pop("bare").items():
            rows.append((f"{visit}: seconds to the bare page's first Python line", theirs, ""))
            rows += [
                (
                    f"{visit}: time until {name} is live, over that",
                    taken[visit] / theirs,
                    "at most 0.6",
                )
                for name, taken in found.items()
            ]
        runtime = [
            size
            for path, size in dict(ours.sent).items()
            if re.search(r"pyodide|stdlib|\.whl|/worker-", path)
        ]
        rows.append(("Runtime and wheels transferred: MB", sum(runtime) / 1e6, "at most 7.5"))

        return rows + _on_a_slow_line(playwright, ours)


def _on_a_slow_line(playwright: Playwright, host: StaticHost) -> list[Row]:
    browser, pages = launch_chromium(playwright), {}
    for file in sorted(WWW.rglob("index.html")):
        if widgets := file.read_text("utf-8").count("data-opening="):
            path, timings = file.relative_to(WWW).as_posix(), []
            script = UNTIL_SHOWN.replace("COUNT", str(widgets))
            for speed in (0, 10e6, 10e6, 10e6):
                host.bits_per_second, host.latency = speed, 0.02
                with browser.new_context() as context:
                    timings.append(_visit(context, host.url + path, script))
            pages[path] = medians(timings[1:])
    slowest = sorted(pages, key=lambda path: -pages[path]["shown"])[:3]
    drawn = [each["finished"] for each in pages.values()]
    return [
        *(
            (
                f"At 10 Mbit/s, seconds to all opening results: {path}",
                pages[path]["shown"],
                "at most 1",
            )
            for path in slowest
        ),
        ("The same with the first screen's formulas and diagrams: median page", median(drawn), ""),
        ("The same: slowest page", max(drawn), ""),
    ]
