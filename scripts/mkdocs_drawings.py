"""An MkDocs hook that lays out each page's opening diagrams, so that they need not wait for
Graphviz to download. It takes Node, which the plugin cannot ask of other sites."""

import json
import subprocess

from mkdocs.plugins import event_priority

from environment import SITE, node_program
from gramarium.publish.openings import opening_results


@event_priority(-1)  # After the plugin has written the openings.
def on_post_page(output: str, **_: object) -> str:
    graphs = [each["diagram"]["dot"] for each in opening_results(output) if "diagram" in each]
    if not graphs:
        return output
    command = [node_program("node"), str(SITE / "build/lay-out.mjs")]
    drawn = subprocess.check_output(command, input=json.dumps(graphs), encoding="utf-8")
    inert = drawn.replace("<", "\\u003c")
    tag = f'<script type="application/json" id="gramarium-drawings">{inert}</script>'
    return output.replace("</head>", f"{tag}</head>", 1)
