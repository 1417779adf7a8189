"""A lesson as a notebook: its cells drawn by mkdocs-jupyter, between its prose.

mkdocs-jupyter gets the code cells alone. It would leave the prose's formulas,
boxes and links raw, and a change of prose need not wait for it.
"""

import itertools
import tempfile
from pathlib import Path

from markupsafe import Markup

from lessonkit.cache import Slot
from lessonkit.course import Course
from lessonkit.export.notebook import Json, cell_outputs, code_cell, notebook_json
from lessonkit.pages.checks import shows_code
from lessonkit.pages.page import Part
from lessonkit.pages.render import Block, PageRenderer
from lessonkit.project import LANGUAGES
from lessonkit.running.results import Run

FIGURE_SLOT = "<figure></figure>"
# Its styles (575 KB a page), scripts and copy button give way to the site's own.
REPLACED = ".zeroclipboard-container, .clipboard-copy-txt, .jp-Collapser"


def draw_cells(cells: list[Json]) -> list[str]:
    import bs4  # these take a second to import, which a cached build is spared
    from mkdocs_jupyter.convert import nb2html

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "lesson.ipynb"
        path.write_text(notebook_json(cells), encoding="utf-8")
        html = nb2html(str(path), execute=False)
    soup = bs4.BeautifulSoup(html, "html.parser")
    for element in soup.select(REPLACED):
        element.decompose()
    for element in soup.select("[id]"):
        del element["id"]
    for block in soup.select(".highlight-ipynb"):
        block["class"] = "highlight"
        code = block.select("pre")[0]
        code.name = "code"
        code.wrap(soup.new_tag("pre"))
    return [str(cell) for cell in soup.select(".jp-Notebook > .jp-Cell")]


def notebook_cells(run: Run, language: str) -> list[Json]:
    slot = {"text/html": FIGURE_SLOT}
    return [
        code_cell(
            cell.name, cell.code[language], number, cell_outputs(cell, language, slot)
        )
        for number, cell in enumerate(run.cells.values(), start=1)
    ]


def draw_notebooks(course: Course) -> None:
    """All that the cache lacks go through mkdocs-jupyter at once: each call is slow."""
    missing = []
    for (slug, run), language in itertools.product(course.runs.items(), LANGUAGES):
        cells = notebook_cells(run, language)
        slot = Slot(course.project, f"{slug}.{language}.notebook", cells)
        drawn = course.notebook_cells[slug, language] = slot.load() or {}
        if cells and not drawn:
            missing.append((slot, cells, drawn))
    batch = [cell for _, cells, _ in missing for cell in cells]
    numbered = [cell | {"id": str(number)} for number, cell in enumerate(batch)]
    results = iter(draw_cells(numbered) if batch else [])
    for slot, cells, drawn in missing:
        drawn |= {cell["id"]: next(results) for cell in cells}
        slot.store(drawn)


class NotebookRenderer(PageRenderer):
    in_notebook = True

    @property
    def title(self) -> str:
        return self.html.notebook_title(self.page.title).unescape()

    def code(self, part: Part, title: str) -> str:
        name = self.resolver.cell(part.text).name
        return self.course.notebook_cells[self.page.slug, self.page.language][name]

    def figure(self, part: Part, alt: str) -> Block:
        """The figure is its cell's output, wherever the page describes it."""
        if "/" in part.text:
            return super().figure(part, alt)
        image = self.image(part, alt)
        is_shown = shows_code(part, self.page)
        code = self.runnable(part, self.code(part, "")) if is_shown else ""

        def fill_slot(caption: Markup) -> str:
            self.figures.append(self.html.figure(image, caption, part.text))
            return code

        return fill_slot

    def finish(self, html: str) -> str:
        self.figures: list[str] = []
        html = super().finish(html)
        for figure in self.figures:
            html = html.replace(FIGURE_SLOT, figure, 1)
        return (
            f'<div class="jupyter-wrapper"><div class="jp-Notebook">{html}</div></div>'
        )
