"""The rules that a page keeps, beside having references that resolve."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest

from lessonkit.pages.page import Page, Part
from lessonkit.pages.values import REFERENCE
from lessonkit.project import Problem, line_at
from lessonkit.reuse import remembered
from lessonkit.running.results import Run

LINK = re.compile(r"\]\((?P<file>[^)#\s]*)(?:#(?P<anchor>[^)\s]*))?\)")
DECIMAL = re.compile(r"(?<![\d.])\d+(?:(?:,|\{,\})\d{3})*\.\d+(?!\d|\.\d)")


def find(
    page: Page, pattern: re.Pattern[str], *kinds: str
) -> Iterator[tuple[re.Match, int]]:
    """Matches in the text and labels of a page, each with its line."""
    for part in page.parts:
        if not kinds or part.kind in kinds:
            for text in (part.text, part.label):
                for match in pattern.finditer(text):
                    yield match, part.line + line_at(text, match.start()) - 1


def typed_results(page: Page) -> Iterator[Problem]:
    for decimal, line in find(page, DECIMAL):
        if len(re.sub(r"\D", "", decimal[0]).lstrip("0")) >= 4:
            message = f"{decimal[0]} is typed in: record it, and write {{{{ name }}}}"
            yield Problem(page.path, line, message)


def broken_links(
    page: Page, neighbour: Callable[[str], Page | None]
) -> Iterator[Problem]:
    for link, line in find(page, LINK, "prose"):
        if re.match(r"https?:|mailto:|\.\./assets/", link["file"]):
            continue  # MkDocs checks the assets
        target = neighbour(link["file"].removesuffix(".md")) if link["file"] else page
        if target is None or link["file"] not in ("", f"{target.slug}.md"):
            yield Problem(page.path, line, f"broken link: no page {link['file']}")
        elif target.targets("include"):
            continue  # its anchors are generated: MkDocs checks them
        elif link["anchor"] and link["anchor"] not in [
            h.anchor for h in target.headings
        ]:
            message = f"broken link: {target.path} has no {{#{link['anchor']}}}"
            yield Problem(page.path, line, message)


def bad_headings(page: Page) -> Iterator[Problem]:
    for heading in page.headings:
        if "$" in heading.text:
            yield Problem(page.path, heading.line, "a heading cannot hold a formula")
        if heading.level > 1 and not heading.anchor:
            message = "end the heading with an {#anchor}, the same in each language"
            yield Problem(page.path, heading.line, message)


def repeated_names(page: Page) -> Iterator[Problem]:
    """Links lead to anchors, and readers' drafts are kept under their block's name."""
    named = [(f"#{h.anchor}", h.line) for h in page.headings if h.anchor]
    named += [(p.text, p.line) for p in page.parts if p.kind in ("scratch", "code")]
    for index, (name, line) in enumerate(named):
        if name in dict(named[:index]):
            yield Problem(page.path, line, f"{name} is used twice on this page")


def shows_code(part: Part, page: Page) -> bool:
    """A figure brings its own code, unless the page shows that code elsewhere."""
    own_figure = part.kind == "figure" and "/" not in part.text
    return part.kind == "code" or (own_figure and part.text not in page.targets("code"))


def broken_program(page: Page, run: Run) -> Iterator[Problem]:
    """Pasted in order, the page's code must be the whole lesson."""
    shown = [p for p in page.parts if shows_code(p, page) and p.text in run.cells]
    for part, name in zip_longest(shown, run.cells):
        if part is None or part.text != name:
            message = (
                f"cell {name} must come next" if name else "this cell is shown twice"
            )
            yield Problem(page.path, (part or page.parts[-1]).line, message)
            break
    for cell in run.cells.values():
        if cell.figure and cell.name not in page.targets("figure"):
            yield Problem(page.path, 1, f"the figure of cell {cell.name} is not shown")


@remembered
def outline(page: Page) -> list[tuple[str, int]]:
    """What the languages have in common: (feature, line), section by section.

    Order inside a section is free, as sentences run differently in each language.
    """
    features = [(f"heading {{#{h.anchor or ''}}}", h.line) for h in page.headings]
    features += [  # Chinese seldom groups digits with commas
        (f"reference {m[0].replace(',', '').replace(': ', ' ')}", line)
        for m, line in find(page, REFERENCE)
    ]
    features += [(f"link {m[0][1:]}", line) for m, line in find(page, LINK, "prose")]
    for part in page.parts:
        if part.kind in ("formula", "display"):
            latex = re.sub(r"\\text\{[^{}]*\}", r"\\text{}", part.text)
            features.append((f"formula ${''.join(latex.split())}$", part.line))
        elif part.kind not in ("prose", "literal", "dollar"):
            features.append((f"{{{{ {part.kind} {part.text} }}}}", part.line))
    return [
        (f"{feature} under {{#{page.anchor_above(line)}}}", line)
        for feature, line in features
    ]


def unlike(page: Page, twin: Page) -> Iterator[Problem]:
    theirs = {feature for feature, _ in outline(twin)}
    for feature, line in outline(page):
        if feature not in theirs:
            yield Problem(page.path, line, f"{twin.path} lacks this: {feature}")
    shapes = ([(h.level, h.anchor) for h in p.headings] for p in (page, twin))
    for heading, ours, other in zip(page.headings, *shapes, strict=False):
        if ours != other:
            yield Problem(
                page.path, heading.line, f"{twin.path} has another heading here"
            )
            break
