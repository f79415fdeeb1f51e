"""Start-up of the built site, beside a bare page with stock Pyodide."""

import re
from statistics import median

from playwright.sync_api import Browser, BrowserContext, sync_playwright

from benchmarks.lab import ROUNDS, Row, medians
from browsers import launch_chromium
from environment import ROOT, SITE
from static_host import StaticHost

WWW = ROOT / "build/www"
LIVE_PAGE = "lessons/counting/"
BARE_PAGE = b"""<script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1");
self.finished = performance.now();
</script>"""
# The first result is the build's. Asking again gets one from Python in the browser.
UNTIL_LIVE = """addEventListener("gram-result", ({ target }) => queueMicrotask(() => {
    target.addEventListener("gram-result", () => { self.finished = performance.now() });
    target.refresh();
}), { once: true })"""
UNTIL_SHOWN = """{
    const parts = "gram-math, gramarium-chart, gramarium-diagram, gramarium-editor";
    const drawn = (part) =>
        !part.checkVisibility() || (part.shadowRoot ?? part).querySelector(".canvas > *");
    const timer = setInterval(() => {
        const widgets = [...document.querySelectorAll("[data-opening]")];
        const roots = widgets.map((each) => each.shadowRoot);
        if (!roots.length || !roots.every((root) => root?.querySelector(".result"))) return;
        self.shown ??= performance.now();
        if (!roots.every((root) => [...root.querySelectorAll(parts)].every(drawn))) return;
        self.finished = performance.now();
        clearInterval(timer);
    }, 10);
}"""


def _visit(context: BrowserContext, address: str, script: str = "") -> dict[str, float]:
    with context.new_page() as page:
        page.add_init_script(script or ";")
        page.goto(address, wait_until="commit")
        page.wait_for_function("self.finished", polling=50)
        shown, finished = page.evaluate("[self.shown ?? 0, self.finished]")
        return {"shown": shown / 1000, "finished": finished / 1000}


def _cold_and_warm(browser: Browser, address: str, script: str = "") -> dict[str, float]:
    with browser, browser.new_context() as context:
        return {visit: _visit(context, address, script)["finished"] for visit in ("Cold", "Warm")}


def run() -> list[Row]:
    with (
        sync_playwright() as playwright,
        StaticHost(WWW, compress=True) as ours,
        StaticHost(SITE / "node_modules/pyodide", compress=True) as bare,
    ):
        bare.pages["/index.html"] = BARE_PAGE, {}
        live, stock = [], []
        # The first round is dropped: the hosts compress each file as it is first asked for.
        for _ in range(ROUNDS + 1):
            ours.sent.clear()
            live.append(
                _cold_and_warm(launch_chromium(playwright), ours.url + LIVE_PAGE, UNTIL_LIVE)
            )
            stock.append(_cold_and_warm(launch_chromium(playwright), bare.url))
        rows: list[Row] = []
        for visit, taken in medians(live[1:]).items():
            theirs = medians(stock[1:])[visit]
            rows += [
                (f"{visit}: seconds to a live widget", taken, ""),
                (f"{visit}: seconds to the bare page's first Python line", theirs, ""),
                (f"{visit}: our time over the bare page's", taken / theirs, "at most 0.6"),
            ]
        runtime = [
            size
            for path, size in dict(ours.sent).items()
            if re.search(r"pyodide|stdlib|\.whl|/worker-", path)
        ]
        rows.append(("Runtime and wheels transferred: MB", sum(runtime) / 1e6, "at most 7.5"))

        pages = [
            f for f in sorted(WWW.rglob("index.html")) if "data-opening" in f.read_text("utf-8")
        ]
        browser, slow = launch_chromium(playwright), []
        for page in pages:
            address, visits = ours.url + page.relative_to(WWW).as_posix(), []
            for speed in (0, 10e6, 10e6, 10e6):
                ours.bits_per_second, ours.latency = speed, 0.02
                with browser.new_context() as context:
                    visits.append(_visit(context, address, UNTIL_SHOWN))
            slow.append(medians(visits[1:]))
        drawn = [each["finished"] for each in slow]
        return [
            *rows,
            (
                "At 10 Mbit/s, slowest page: seconds to its opening results",
                max(e["shown"] for e in slow),
                "at most 1",
            ),
            ("The same with every formula, chart and diagram: median page", median(drawn), ""),
            ("The same with every formula, chart and diagram: slowest page", max(drawn), ""),
        ]
