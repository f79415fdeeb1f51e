"""`plugins: [gramarium]` adds the widgets to a MkDocs site."""

import hashlib
import json
import re
from pathlib import Path

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

from gramarium import corpora
from gramarium.errors import InputError
from gramarium.publish.fences import FencesExtension
from gramarium.publish.files import MANIFEST, site_files
from gramarium.publish.openings import has_widgets, with_openings
from gramarium.text.reading import read_text

FOLDER = "gramarium"
# A script that follows a style sheet waits for it.
_BEFORE_STYLES = re.compile(r'(?=<link rel="stylesheet"|</head>)')
log = get_plugin_logger(__name__)


class Options(Config):  # type: ignore[no-untyped-call]
    # A corpus's name, to its file's path from mkdocs.yml.
    corpora = config_options.DictOfItems(config_options.Type(str), default={})


def _starter_script(manifest: str) -> tuple[str, bytes]:
    """gramarium.js with the manifest written in. A built page can name it, and saves a request."""
    app = json.loads(manifest)["scripts"]["app"]
    script = f"""import {{ start }} from "../{app}";
start(new URL("../", import.meta.url).href, {manifest});""".encode()
    return f"assets/start-{hashlib.sha256(script).hexdigest()[:10]}.js", script


class GramariumPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    _page = ""

    def _warn(self, problem: str) -> None:
        log.warning("%s: %s", self._page, problem)

    def on_config(self, config: MkDocsConfig) -> None:
        project = Path(config.config_file_path).parent
        try:
            texts = {name: read_text(project / path) for name, path in self.config.corpora.items()}
            self._files = site_files(texts)
        except InputError as error:
            raise PluginError(f"gramarium: {error}") from None
        corpora.registered.clear()
        corpora.registered.update({corpora.named(name).train: text for name, text in texts.items()})
        config.markdown_extensions.append(FencesExtension(self._warn))  # type: ignore[arg-type]
        self._starter, script = _starter_script(self._files[MANIFEST].decode())
        self._files[self._starter] = script

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        ours = {f"{FOLDER}/{name}" for name in self._files}
        for file in files:
            if file.dest_uri in ours:
                raise PluginError(f"gramarium: {file.src_uri} clashes with a file of the widgets.")

    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        self._page = page.file.src_uri

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        self._page = page.file.src_uri
        output, problems = with_openings(output)
        for problem in problems:
            self._warn(problem)
        manifest = json.loads(self._files[MANIFEST])
        early, starter, *imports = (
            get_relative_url(f"{FOLDER}/{script}", page.url)
            for script in (manifest["scripts"]["early"], self._starter, *manifest["preload"])
        )
        tags = f'<script src="{early}"></script>' if has_widgets(output) else ""
        # On every page, since some themes change pages without loading their scripts.
        tags += f'<script async type="module" src="{starter}"></script>'
        tags += "".join(f'<link rel="modulepreload" href="{address}">' for address in imports)
        return _BEFORE_STYLES.sub(lambda _: tags, output, 1)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        for name, content in self._files.items():
            write_file(content, str(Path(config.site_dir, FOLDER, name)))
