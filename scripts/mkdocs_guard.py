"""A MkDocs hook. MkDocs empties its output folder, and its default one, site/, is our source."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError


def on_config(config: MkDocsConfig) -> None:
    source, output = Path(__file__).resolve().parents[1] / "site", Path(config.site_dir).resolve()
    if output.is_relative_to(source) or source.is_relative_to(output):
        raise ConfigurationError(f"Refusing to build into {output}: that would erase source code.")
