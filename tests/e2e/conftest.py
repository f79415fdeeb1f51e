import pytest
from driving import WWW, element
from playwright.sync_api import expect, sync_playwright

from browsers import find_firefox, launch_chromium, launch_firefox
from static_host import StaticHost

expect.set_options(timeout=30_000)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("also_in_firefox"):
        metafunc.parametrize("browser_name", ["chromium", "firefox"])


@pytest.fixture
def browser_name():
    return "chromium"


@pytest.fixture(scope="session")
def browsers():
    if not (WWW / "index.html").exists():
        pytest.skip("The site is not built; run scripts/serve.py --build-only")
    with sync_playwright() as playwright:
        started = {}

        def browser(name):
            if name == "firefox" and not find_firefox():
                pytest.skip("Firefox is not installed")
            if name not in started:
                started[name] = (launch_firefox if name == "firefox" else launch_chromium)(
                    playwright
                )
            return started[name]

        yield browser


@pytest.fixture
def site():
    with StaticHost(WWW, "/some/sub-path/") as server:
        yield server


@pytest.fixture
def host():
    """An instructor's own site, on a second origin."""
    with StaticHost() as server:
        server.pages["/favicon.ico"] = b"", {}
        yield server


@pytest.fixture
def errors():
    """The page's console errors. A test that expects some clears them."""
    return []


@pytest.fixture
def page(browsers, browser_name, site, host, errors):
    context = browsers(browser_name).new_context(viewport={"width": 1280, "height": 900})
    requests, ours = [], (f"{site.origin}/", f"{host.origin}/", "data:", "blob:", "about:")
    context.on("request", lambda request: requests.append(request.url))
    context.on("weberror", lambda error: errors.append(str(error.error)))
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
    yield context.new_page()
    seen = list(errors)
    context.close()
    assert [address for address in requests if not address.startswith(ours)] == []
    assert seen == []


@pytest.fixture
def embed(page, site, host):
    """Opens a host page with this HTML, with our script unless the HTML brings its own."""

    def open_page(body, headers=None, script=True):
        tag = f'<script type="module" src="{site.url}gramarium/gramarium.js"></script>' * script
        head = f'<meta name="viewport" content="width=device-width"><title>Course</title>{tag}'
        html = f'<!doctype html><html lang="en"><head>{head}</head><body>{body}</body></html>'
        host.pages["/course.html"] = html.encode(), headers or {}
        page.goto(f"{host.origin}/course.html")
        return page

    return open_page


@pytest.fixture
def widget(embed):
    """Opens one widget alone on a host page, and waits for its first result."""

    def open_widget(name, **attributes):
        found = embed(element(name, **attributes)).locator(f"gram-{name}")
        expect(found).to_have_attribute("state", "ready")
        return found

    return open_widget
