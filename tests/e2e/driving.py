"""Ways to work the widgets that many browser tests share."""

import base64
import json
import re
import zlib
from html import escape
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[2]
WWW = ROOT / "build/www"
PAGES = sorted(
    page.relative_to(ROOT / "docs").as_posix().removesuffix(".md").removesuffix("index") + "/"
    for page in (ROOT / "docs").rglob("*.md")
)
PAGES = [page.lstrip("/") for page in PAGES]


def element(name, **attributes):
    written = (
        f' {key.strip("_").replace("_", "-")}="{escape(str(v))}"' for key, v in attributes.items()
    )
    return f"<gram-{name}{''.join(written)}></gram-{name}>"


def ready(*widgets):
    for widget in widgets:
        expect(widget).to_have_attribute("state", "ready")


def all_ready(page):
    page.evaluate("customElements.whenDefined('gram-embed').then(() => {})")
    expect(page.locator("[state]:not([state=ready])")).to_have_count(0, timeout=90_000)


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def field(widget, label):
    return widget.get_by_label(label, exact=True).and_(widget.page.locator(":not(.frame)"))


def unfold(widget, summary):
    widget.locator("summary", has_text=summary).first.click()


def downloaded(control):
    with control.page.expect_download() as download:
        control.click()
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def file(name, content):
    buffer = content if isinstance(content, bytes) else content.encode()
    return {"name": name, "mimeType": "text/plain", "buffer": buffer}


def type_code(widget, text):
    widget.locator(".cm-content").click()
    widget.page.keyboard.press("ControlOrMeta+a")
    widget.page.keyboard.insert_text(text)


def fragment(widget, version=1, name=None, presentation=None, **settings):
    """A link's fragment, made from the documented format and not by the code under test."""
    state = {"format": "gramarium-widget", "version": version, "widget": widget}
    state |= {"settings": settings, "presentation": presentation or {}} | (
        {"name": name} if name else {}
    )
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(state).encode()))
    return f"v{version}.{packed.decode().rstrip('=')}"


def guide_snippet(title, site=None, page="embedding"):
    """A snippet exactly as the instructors' guide prints it, pointed at our host."""
    guide = (ROOT / f"docs/teach/{page}.md").read_text("utf-8")
    text = re.search(rf'^(`{{3,}})\w+ title="{title}"\n(.*?)^\1$', guide, re.MULTILINE | re.DOTALL)[
        2
    ]
    if site:
        text = text.replace("https://example.edu/", site.url).replace(
            "https://example.edu", site.origin
        )
    return text
