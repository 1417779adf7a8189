"""Split a page's Markdown into prose, formulas and references."""

import re
from dataclasses import dataclass
from typing import Any

import yaml

from lessonkit.pages import glossary
from lessonkit.pages.lesson_references import page_title, write_out
from lessonkit.project import Problem, ProblemError, Project, line_at, page_path
from lessonkit.reuse import remembered
from lessonkit.syllabus import Syllabus

FRONT_MATTER = re.compile(r"---\n(.*?)\n---\n", re.DOTALL)
HEADING = re.compile(r"^(#{1,6}) (.+?)(?: \{#([\w-]+)\})?$", re.MULTILINE)
BOX = re.compile(
    r"^( *)(?P<opener>!!!|\?\?\?) (?P<kind>\w+).*(?:\n+\1 {4}.*)*", re.MULTILINE
)
SYNTAX = re.compile(
    r"""
      (?P<literal> ^[ ]*(?P<fence>```+)(?s:.*?)^[ ]*(?P=fence)$ | `[^`\n]+` )
    | (?P<dollar> \\\$ )
    | \$\$ (?P<display> (?:[^$\n]|\n(?![ ]*\n))+ ) \$\$
    | \$ (?P<formula> [^$\n]+ ) \$
    | \{\{[ ] (?P<kind>[a-z]+) [ ] (?P<target>[\w./-]+)
        (?:[ ]"(?P<label>.*)")? [ ]\}\} [ ]*$
    | (?P<stray> \$ )
    """,
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True)
class Part:
    """A stretch of a page.

    `kind` is prose, literal (code that is only quoted), formula, display (a formula
    on its own line), or the first word of a `{{ kind target "label" }}` line.
    """

    kind: str
    text: str
    line: int
    label: str = ""


@dataclass(frozen=True)
class Heading:
    level: int
    text: str
    anchor: str | None
    line: int


@dataclass(frozen=True)
class Box:
    """A `!!! kind` box or a `??? kind` fold that is inside no other."""

    kind: str
    is_fold: bool
    lines: range
    text: str


@dataclass(frozen=True)
class Gathered:
    """The terms of another page, and their lines in the glossary."""

    slug: str
    path: str
    lines: range


@dataclass(frozen=True, eq=False)
class Page:
    language: str
    slug: str
    meta: dict[str, Any]
    parts: tuple[Part, ...]
    headings: tuple[Heading, ...]
    syllabus: Syllabus
    boxes: tuple[Box, ...] = ()
    gathered: tuple[Gathered, ...] = ()

    @property
    def path(self) -> str:
        return page_path(self.language, self.slug)

    @property
    def title(self) -> str:
        return self.syllabus.numbered_title(self.slug, self.headings[0].text)

    @property
    def number(self) -> int | None:
        return self.syllabus.number(self.slug)

    def anchor_above(self, line: int) -> str:
        """That of the section which holds the line."""
        above = (h.anchor for h in reversed(self.headings) if h.line <= line)
        return next(above, None) or ""

    def is_open(self, line: int) -> bool:
        """False inside a fold that a reader may pass by."""
        return not any(box.is_fold and line in box.lines for box in self.boxes)

    def is_inside(self, line: int, *kinds: str) -> bool:
        return any(box.kind in kinds and line in box.lines for box in self.boxes)

    def at_its_source(self, problem: Problem) -> Problem:
        """A problem in gathered text belongs to the file that the text came from."""
        for terms in self.gathered:
            if problem.path == self.path and problem.line in terms.lines:
                line = problem.line - terms.lines.start + 1
                pages = (self.slug, terms.slug)
                return Problem(terms.path, line, problem.message, pages)
        return problem

    def targets(self, kind: str) -> list[str]:
        return [part.text for part in self.parts if part.kind == kind]


def read_page(project: Project, syllabus: Syllabus, language: str, slug: str) -> Page:
    def read(path: str) -> str:
        return write_out(project, syllabus, language, path, project.read(path))

    source, mark, rest = read(page_path(language, slug)).partition(glossary.MARK)
    gathered = []
    files = glossary.term_files(project, syllabus, language) if mark else {}
    for lesson, path in files.items():
        title = syllabus.numbered_title(lesson, page_title(project, language, lesson))
        source += f"## {title} {{#in-{lesson}}}\n\n"
        pointer = f"[{title}]({lesson}.md)"
        if syllabus.number(lesson):
            pointer = f"{{{{ lesson {lesson} }}}}"
            pointer = write_out(project, syllabus, language, path, pointer)
        first = line_at(source, len(source))
        source += glossary.with_pointers(read(path), language, pointer) + "\n"
        lines = range(first, line_at(source, len(source)))
        gathered.append(Gathered(lesson, path, lines))
    return parse_page(syllabus, language, slug, source + rest, tuple(gathered))


@remembered
def parse_page(
    syllabus: Syllabus,
    language: str,
    slug: str,
    source: str,
    gathered: tuple[Gathered, ...],
) -> Page:
    path = page_path(language, slug)
    front = FRONT_MATTER.match(source)
    try:
        meta = dict(yaml.safe_load(front[1])) if front else {}
    except (yaml.YAMLError, TypeError, ValueError):
        message = "front matter must be `key: value` lines; quote a value with a colon"
        raise ProblemError(path, 2, message) from None
    start = front.end() if front else 0
    quoted = [m.span() for m in SYNTAX.finditer(source, start) if m["literal"]]
    headings = tuple(
        Heading(len(m[1]), m[2], m[3], line_at(source, m.start()))
        for m in HEADING.finditer(source, start)
        if not any(first < m.start() < last for first, last in quoted)
    )
    if not headings or headings[0].level != 1:
        raise ProblemError(path, line_at(source, start), "start with a `# Title` line")
    boxes = tuple(
        Box(
            box["kind"],
            box["opener"] == "???",
            range(line_at(source, box.start()), line_at(source, box.end()) + 1),
            box[0],
        )
        for box in BOX.finditer(source, start)
    )
    parts = split_parts(source, start)
    return Page(language, slug, meta, parts, headings, syllabus, boxes, gathered)


def split_parts(source: str, start: int) -> tuple[Part, ...]:
    parts = []
    for match in SYNTAX.finditer(source, start):
        parts.append(
            Part("prose", source[start : match.start()], line_at(source, start))
        )
        start, line = match.end(), line_at(source, match.start())
        if match["kind"]:
            parts.append(
                Part(match["kind"], match["target"], line, match["label"] or "")
            )
        else:
            kind = match.lastgroup or ""
            parts.append(Part(kind, match[kind], line))
    parts.append(Part("prose", source[start:], line_at(source, start)))
    return tuple(parts)
