"""Follow a page's references into the lessons' runs."""

import re
from dataclasses import dataclass

from lessonkit.course import Course
from lessonkit.pages import values
from lessonkit.pages.page import Page, Part
from lessonkit.project import Problem, line_at
from lessonkit.running.results import CellResult, Run

MISSING = "??"
# In LaTeX, double braces with no space inside are ordinary grouping.
ANY_REFERENCE = re.compile(
    r"\{\{ [^{}]*\}\}|\{\{[^{}]* \}\}|(?<![\w}^_])\{\{\w[^{}]*\}\}"
)


class LessonFailedError(ValueError):
    """Its failure is reported once, and not again at each reference."""


@dataclass(frozen=True)
class Resolver:
    course: Course
    page: Page

    def report(self, line: int, error: ValueError) -> str:
        if not isinstance(error, LessonFailedError):
            self.course.report((Problem(self.page.path, line, str(error)),))
        return MISSING

    def run(self, slug: str | None) -> Run:
        run = self.course.run(slug or self.page.slug)
        if run is None:
            raise ValueError(f"there is no lesson script for {slug or self.page.slug}")
        if run.failure:
            raise LessonFailedError
        return run

    def split(self, target: str) -> tuple[str, str]:
        """A target is `name` in the page's own lesson, or `slug/name` in another."""
        slug, _, name = target.rpartition("/")
        return slug or self.page.slug, name

    def cell(self, target: str) -> CellResult:
        slug, name = self.split(target)
        if name not in self.run(slug).cells:
            raise ValueError(f"the lesson has no cell {name}")
        return self.run(slug).cells[name]

    def exercise(self, part: Part) -> str:
        """The code of a `{{ starter name }}` or a `{{ solution name }}`."""
        return getattr(self.course.exercise(part.text, self.page.language), part.kind)

    def fill(self, text: str, line: int, style: values.Style) -> str:
        """The text, with each value reference replaced by its value."""

        def value(found: re.Match[str]) -> str:
            try:
                reference = values.REFERENCE.fullmatch(found[0])
                if not reference:
                    raise ValueError(f"unknown reference {found[0]}")
                result = values.look_up(reference, self.run(reference["slug"]))
                return style(result, reference["format"] or "")
            except ValueError as error:
                return self.report(line + line_at(text, found.start()) - 1, error)

        return ANY_REFERENCE.sub(value, text)
