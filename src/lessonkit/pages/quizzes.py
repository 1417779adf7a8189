"""Give each question the name under which readers' answers are stored."""

import contextlib
import re

from lessonkit.pages import blocks, values
from lessonkit.pages.page import Page
from lessonkit.pages.resolve import Resolver
from lessonkit.project import LANGUAGES

OPENING = re.compile(r'<div class="admonition quiz"')


def questions(page: Page) -> list[str]:
    return [box.text for box in page.boxes if box.kind == "quiz"]


def question_id(resolver: Resolver, source: str) -> str:
    """It changes with the words, and with any computed value that they quote."""
    quoted = []
    for reference in values.REFERENCE.finditer(source):
        with contextlib.suppress(ValueError):  # reported where the page is rendered
            value = values.look_up(reference, resolver.run(reference["slug"]))
            quoted.append(values.as_prose(value, reference["format"] or ""))
    return blocks.version(" ".join([*source.split(), *quoted]).encode())


def with_question_ids(html: str, resolver: Resolver) -> str:
    """An id covers a question in every language, so that it is the same in each."""
    twins = [resolver.course.page(each, resolver.page.slug) for each in LANGUAGES]
    sources = list(map("\n".join, zip(*map(questions, twins), strict=False)))
    if len(sources) != len(OPENING.findall(html)):
        return html  # the languages differ, and no answer could be matched up safely
    ids = (question_id(resolver, source) for source in sources)
    return OPENING.sub(lambda tag: f'{tag[0]} data-id="{next(ids)}"', html)
