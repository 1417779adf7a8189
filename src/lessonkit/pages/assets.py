"""The files that runs add to the site, and where each one goes."""

import json

from lessonkit.pages.page import Page
from lessonkit.running.dark import dark_svg
from lessonkit.running.results import Run

THEMES = ("light", "dark")
COURSE_ZIP = "mlsteps-code.zip"
OFFLINE_ZIP = "mlsteps-offline.zip"
RUNTIME_MANIFEST = "assets/runtime/files.json"
EDITOR = "assets/runtime/editor.js"
PLAYGROUND_DATA = "playground.json"


def figure_path(slug: str, cell: str, language: str, theme: str) -> str:
    return f"assets/lessons/{slug}/{cell}.{language}.{theme}.svg"


def data_path(name: str) -> str:
    return f"data/{name}"


def file_path(slug: str, name: str) -> str:
    return f"assets/lessons/{slug}/{name}"


def blocks_path(slug: str, language: str) -> str:
    return file_path(slug, f"blocks.{language}.json")


def download_path(name: str, language: str = "") -> str:
    return f"downloads/{language}/{name}" if language else f"downloads/{name}"


def starter_path(exercise: str, language: str) -> str:
    return download_path(f"exercises/{exercise}.py", language)


def download_stem(page: Page) -> str:
    """A name that sorts in the course's order, and can hide no module."""
    return f"lesson_{page.number or 0:0>2}_{page.slug.replace('-', '_')}"


def book_name(language: str) -> str:
    return f"mlsteps-{language}.pdf"


def run_assets(slug: str, run: Run) -> dict[str, bytes]:
    assets = {data_path(name): content for name, content in run.data.items()}
    assets |= {file_path(slug, name): content for name, content in run.files.items()}
    if run.shared:
        shared = json.dumps(run.shared, separators=(",", ":"))
        assets[file_path(slug, PLAYGROUND_DATA)] = shared.encode()
    for cell in run.cells.values():
        for language, svg in cell.figure.svg.items() if cell.figure else []:
            for theme, painted in zip(THEMES, (svg, dark_svg(svg)), strict=True):
                assets[figure_path(slug, cell.name, language, theme)] = painted.encode()
    return assets
