"""Finding and starting browsers, for the tests and the benchmark."""

import os
from pathlib import Path
from shutil import which

from playwright.sync_api import Browser, BrowserContext, Playwright, ProxySettings, sync_playwright

# Browsers call their makers even when told not to. This proxy leads nowhere.
_NO_INTERNET: ProxySettings = {"server": "http://127.0.0.1:9", "bypass": "127.0.0.1,localhost"}


def find_chromium(playwright: Playwright) -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
    return os.environ.get("GRAMARIUM_CHROMIUM") or next(filter(None, map(which, names)), None)


def find_firefox() -> str | None:
    return which("firefox-esr") or which("firefox")


def launch_chromium(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=find_chromium(playwright), proxy=_NO_INTERNET)


def launch_with_profile(playwright: Playwright, folder: str) -> BrowserContext:
    path = find_chromium(playwright)
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=path, proxy=_NO_INTERNET
    )


def launch_firefox(playwright: Playwright) -> Browser:
    preferences: dict[str, str | float | bool] = {"network.proxy.type": 1}
    for scheme in ("http", "ssl"):
        preferences |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": 9}
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=find_firefox(), firefox_user_prefs=preferences
    )


if __name__ == "__main__":
    with sync_playwright() as started:
        found = find_chromium(started)
    raise SystemExit(0 if found and Path(found).exists() else 1)
