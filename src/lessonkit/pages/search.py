"""The index that docs/assets/js/search.js looks through: one for each language.

`names` are what a page teaches, in both languages: its title and number, its glossary
terms and their other names, its functions and its `keywords`. They rank first.
`sections` hold the page's prose.
"""

import json
import re
from collections.abc import Iterator
from html.parser import HTMLParser

from lessonkit.course import Course
from lessonkit.pages import glossary
from lessonkit.pages.page import Page
from lessonkit.pages.reading_order import functions_in, open_cells
from lessonkit.project import LANGUAGES
from lessonkit.reuse import remembered

Section = list[str]  # its anchor, its heading and its text
# A snippet from one of these could give an answer away, or show only a symbol.
HIDDEN = {"quiz", "success", "tip", "headerlink", "learning-line"}
# How a glossary entry gives a term's other names: in italics, quoted, or as initials.
OTHER_NAME = re.compile(r"(?<=\*)\w[\w -]+(?=\*)|(?<=“)\w[\w -]+(?=”)|\bk?[A-Z]{2,}\b")
VOID = {"br", "hr", "img", "input"}


def index_path(language: str) -> str:
    return f"assets/search.{language}.js"


class SectionReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.sections: list[Section] = []
        self.in_heading = False
        self.hidden_depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if self.hidden_depth or HIDDEN & set(attributes.get("class", "").split()):
            self.hidden_depth += tag not in VOID
        elif tag in ("h1", "h2", "h3"):
            self.sections.append([attributes["id"] if tag != "h1" else "", "", ""])
            self.in_heading = True

    def handle_endtag(self, tag: str) -> None:
        if self.hidden_depth:
            self.hidden_depth -= tag not in VOID
        elif tag in ("h1", "h2", "h3"):
            self.in_heading = False

    def handle_data(self, data: str) -> None:
        if self.sections and not self.hidden_depth:
            self.sections[-1][1 if self.in_heading else 2] += data


@remembered
def sections_of(html: str) -> list[Section]:
    reader = SectionReader()
    reader.feed(html)
    return [[" ".join(text.split()) for text in each] for each in reader.sections]


def first_use(page: Page, term: glossary.Term) -> str:
    """The section that links to the term's entry, which is where it is defined."""
    for part in page.parts:
        before, link, _ = part.text.partition(f"(glossary.md#{term.anchor})")
        if link:
            return page.anchor_above(part.line + before.count("\n"))
    return ""


def functions(course: Course, language: str) -> Iterator[tuple[str, str, str]]:
    """Where each is shown openly, or set as an exercise; then where it is folded."""
    pages = [course.pages[language][slug] for slug in course.syllabus.slugs]
    for page in pages:
        for part, cell in open_cells(page, course.cells(page.slug)):
            for name in sorted(functions_in([cell])):
                yield name, page.slug, page.anchor_above(part.line)
        for part in page.parts:
            if part.kind == "starter":
                yield part.text, page.slug, page.anchor_above(part.line)
    for page in pages:
        for name in sorted(functions_in(list(course.cells(page.slug)))):
            yield name, page.slug, ""


def other_names(course: Course, language: str) -> dict[str, list[str]]:
    """By the term's anchor."""
    paths = glossary.term_files(course.project, course.syllabus, language).values()
    entries = glossary.ENTRY.finditer("\n".join(map(course.project.read, paths)))
    return {entry["anchor"]: OTHER_NAME.findall(entry[0]) for entry in entries}


def number_names(number: int) -> list[str]:
    tens, ones = divmod(number, 10)
    digits = ["", *"一二三四五六七八九"]
    in_chinese = digits[tens] * (tens > 1) + "十" * (tens > 0) + digits[ones]
    return [str(number), f"lesson {number}", f"第 {number} 课", f"第{in_chinese}课"]


def names(course: Course, language: str) -> Iterator[tuple[str, str, str]]:
    """Each name, with the slug and anchor that it leads to. The first claim wins."""
    twins = [page for pages in course.pages.values() for page in pages.values()]
    for page in twins:
        numbers = number_names(page.number) if page.number else []
        for name in (page.headings[0].text, page.slug, *numbers):
            yield name, page.slug, ""
    synonyms = []
    for other in LANGUAGES:
        others = other_names(course, other)
        for term in glossary.read_terms(course.project, course.syllabus, other):
            anchor = first_use(course.pages[language][term.slug], term)
            for name in (*term.names, term.anchor):
                yield name, term.slug, anchor
            synonyms += [(name, term.slug, anchor) for name in others[term.anchor]]
    yield from functions(course, language)
    for page in twins:
        for anchor, keywords in page.meta.get("keywords", {}).items():
            for name in keywords:
                yield str(name), page.slug, anchor
    yield from synonyms


def search_index(course: Course, language: str, pages: dict[str, list]) -> bytes:
    """A script and not JSON, because a page opened from disk may fetch nothing.

    `pages` has each slug's address from the site's root, and its sections.
    """
    order = [slug for slug in course.syllabus.slugs if slug in pages]
    claimed: dict[str, list] = {}
    for name, slug, anchor in names(course, language):
        if slug in order:
            key = re.sub(r"[\W_]", "", name.lower())
            claimed.setdefault(key, [name, order.index(slug), anchor])
    index = {
        "pages": [[course.pages[language][slug].title, *pages[slug]] for slug in order],
        "names": list(claimed.values()),
    }
    text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    return f"var searchIndex = {text}".encode()
