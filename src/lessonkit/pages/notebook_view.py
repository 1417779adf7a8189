"""A lesson as a notebook: numbered cells and their outputs, between its prose."""

from markupsafe import Markup

from lessonkit.pages.checks import shows_code
from lessonkit.pages.page import Part
from lessonkit.pages.render import Block, PageRenderer

FIGURE_SLOT = Markup("<figure></figure>")  # until its caption has been converted


class NotebookRenderer(PageRenderer):
    in_notebook = True

    @property
    def title(self) -> str:
        return self.html.notebook_title(self.page.title).unescape()

    def code(self, part: Part, title: str) -> str:
        cell = self.resolver.cell(part.text)
        slug, name = self.resolver.split(part.text)
        number = list(self.resolver.run(slug).cells).index(name) + 1
        return self.html.notebook_cell(cell, self.page.language, number, FIGURE_SLOT)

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
        return f'<div class="jp-Notebook">{html}</div>'
