"""A lesson as an .ipynb file: its prose, formulas, code and outputs."""

import contextlib
import json
import re
from typing import Any

from lessonkit.course import Course
from lessonkit.export.boxes import CELL_BREAK, plain_boxes
from lessonkit.export.program import standalone_cells
from lessonkit.pages import values
from lessonkit.pages.checks import shows_code
from lessonkit.pages.page import Page, Part
from lessonkit.pages.resolve import Resolver
from lessonkit.running.results import CellResult, Run

Json = dict[str, Any]

SITE_ONLY = re.compile(r" \{#[\w-]+\}$|\{ \.[^{}]*\}|^</?div[^>]*>$", re.MULTILINE)
PLAYGROUND = re.compile(r"^!!! playground.*\n(?:\n* {4}.*\n)*", re.MULTILINE)
LIVE_ONLY = re.compile(r"^.+\n\{ \.live-only \}$", re.MULTILINE)
PAGE_LINK = re.compile(r"\[([^\[\]]*)\]\((?!https?:)[^)\s]*\)")
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def code_cell(name: str, source: str, number: int, outputs: list[Json]) -> Json:
    return {
        "cell_type": "code",
        "id": name,
        "metadata": {},
        "source": source.rstrip(),
        "execution_count": number,
        "outputs": outputs,
    }


def cell_outputs(cell: CellResult, language: str) -> list[Json]:
    """What a cell printed, then its figure, if it drew one."""
    streams = {"stdout": cell.output[language], "stderr": cell.warnings}
    outputs: list[Json] = [
        {"output_type": "stream", "name": name, "text": text}
        for name, text in streams.items()
        if text
    ]
    if cell.figure:
        figure = {"image/svg+xml": cell.figure.svg[language]}
        metadata = {"needs_background": "light"}
        outputs.append(
            {"output_type": "display_data", "data": figure, "metadata": metadata}
        )
    return outputs


def plain_part(resolver: Resolver, part: Part) -> str:
    def filled(style: values.Style) -> str:
        return resolver.fill(part.text, part.line, style)

    match part.kind:
        case "prose":
            return filled(values.as_prose)
        case "literal":
            return filled(values.as_code)
        case "formula":
            return f"${filled(values.as_latex)}$"
        case "display":
            return f"$${filled(values.as_latex)}$$"
        case "dollar":
            return '<span class="tex2jax_ignore">$</span>'
        case "audio":
            label = resolver.fill(part.label, part.line, values.as_prose)
            return f"♪ {label} (`{part.text}`)"
        case "starter" | "solution":
            with contextlib.suppress(ValueError):  # the page reports it
                return f"```python\n{resolver.exercise(part)}```"
    return CELL_BREAK if shows_code(part, resolver.page) else ""


def prose_between_cells(course: Course, page: Page) -> list[str]:
    """One piece more than there are cells."""
    resolver = Resolver(course, page)
    markdown = ""
    for part in page.parts:
        text = plain_part(resolver, part)
        if part.kind in ("starter", "solution"):  # keep its lines inside their box
            text = text.replace("\n", "\n" + markdown.rpartition("\n")[2])
        markdown += text
    markdown = plain_boxes(PLAYGROUND.sub("", LIVE_ONLY.sub("", markdown) + "\n"))
    markdown = PAGE_LINK.sub(r"\1", SITE_ONLY.sub("", markdown))
    return [piece.strip() for piece in markdown.split(CELL_BREAK)]


def lesson_notebook(course: Course, run: Run, page: Page) -> str:
    tables, sources = standalone_cells(run, page.language)
    blocks: list[list[Json]] = [[]]  # the code cells after each piece of prose
    if tables:
        blocks[0].append(code_cell("tables", f"import io\n\n{tables}", 1, []))
        blocks[0][0]["metadata"] = {"jupyter": {"source_hidden": True}}
    for number, cell in enumerate(run.cells.values(), start=2 if tables else 1):
        outputs = cell_outputs(cell, page.language)
        blocks[-1].append(code_cell(cell.name, sources[cell.name], number, outputs))
        blocks.append([])
    cells = []
    pieces = prose_between_cells(course, page)
    for number, (prose, code) in enumerate(zip(pieces, blocks, strict=False)):
        if prose:
            text = {"cell_type": "markdown", "metadata": {}, "source": prose}
            cells.append(text | {"id": f"prose-{number}"})
        cells += code
    book = {"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(book, ensure_ascii=False)
