"""Take a page through MkDocs, skipping each stage whose result the last build has."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from lessonkit.course import Course
from lessonkit.export.still import without_live_parts
from lessonkit.pages.render import PageRenderer
from lessonkit.pages.search import Section, sections_of
from lessonkit.reuse import Answers, still_hold, witnessed
from lessonkit.site import styles
from lessonkit.site.static import Sheet

INDENT = re.compile(r"\n\s+")
CONVERSION = ("content", "toc", "_title_from_render", "present_anchor_ids")


@dataclass
class Draft:
    """One page at each stage, from its Markdown to its file."""

    frame: Any = None  # all that it depends on, beside the answers
    answers: Answers = field(default_factory=dict)  # of the course, to its renderer
    renderer: PageRenderer | None = None  # until the content is made
    meta: dict[str, Any] = field(default_factory=dict)
    markdown: str = ""
    conversion: dict[str, Any] = field(default_factory=dict)  # of its Markdown
    content: str = ""
    sections: list[Section] = field(default_factory=list)
    output: str = ""
    names: frozenset[str] = frozenset()  # of its tags and classes

    def convert(self, page: Page, config: MkDocsConfig, files: Files) -> None:
        """Stands in for `Page.render`."""
        if self.conversion:
            vars(page).update(self.conversion)
        else:
            Page.render(page, config, files)
            self.conversion = {name: getattr(page, name) for name in CONVERSION}

    def fill_in(self, html: str) -> None:
        if renderer := self.renderer:
            html = without_live_parts(html) if renderer.course.is_offline else html
            self.content, self.renderer = renderer.finish(html), None
            if not renderer.in_notebook:
                self.sections = sections_of(renderer.searchable(html))

    def finish(self, output: str, sheet: Sheet, url: str) -> None:
        """Drop the theme's indentation. The content's own white space matters."""
        if not self.output:
            before, content, after = output.partition(self.content)
            output = INDENT.sub("\n", before) + content + INDENT.sub("\n", after)
            self.names = styles.names_in_html(output)
            self.output = styles.restyled(output, sheet.css, sheet.url_from(url))


def next_draft(
    last: Draft, frame: Any, course: Course, start: Callable[[Course], PageRenderer]
) -> Draft:
    """The last one, if nothing that it depends on has changed."""
    if last.frame == frame and still_hold(last.answers, course):
        return last
    draft = Draft(frame)
    renderer = draft.renderer = start(witnessed(course, draft.answers))
    draft.meta = renderer.page.meta | {"title": renderer.title}
    if "description" in draft.meta:  # the theme does not escape it
        draft.meta["description"] = escape(draft.meta["description"])
    draft.markdown = renderer.markdown()
    if (last.frame, last.markdown) == (frame, draft.markdown):
        draft.conversion = last.conversion
    return draft
