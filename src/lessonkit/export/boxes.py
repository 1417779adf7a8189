"""Rewrite the site's boxes, folds and tabs in the Markdown that Jupyter knows."""

import html
import re
import textwrap

from lessonkit.reuse import remembered

BOX = re.compile(
    r"""^(?P<opener>!!!|\?\?\?\+?|===) (?:[ ](?P<kind>\w+))? (?:[ ]"(?P<title>.*)")? \n
    (?P<body> (?: \n* [ ]{4}.*\n )* )""",
    re.VERBOSE | re.MULTILINE,
)
CELL_BREAK = "\ue000"  # stands where a code cell interrupts the prose
VERDICTS = {"right": "✓", "wrong": "✗"}


def fold(summary: str, body: str) -> str:
    title = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(summary, quote=False))
    return f"<details><summary>{title}</summary>\n\n{body}\n\n</details>\n"


def plain_box(box: re.Match[str]) -> str:
    title, kind = box["title"] or "", box["kind"]
    body = plain_boxes(textwrap.dedent(box["body"])).strip()
    if kind in VERDICTS:
        return fold(title, f"{VERDICTS[kind]} {body}")
    if box["opener"].startswith("?") and CELL_BREAK not in body:
        return fold(title, body)
    return f"**{title}**\n\n{body}\n" if title else f"{body}\n"


@remembered
def plain_boxes(markdown: str) -> str:
    return BOX.sub(plain_box, markdown)
