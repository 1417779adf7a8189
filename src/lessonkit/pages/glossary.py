"""Each lesson keeps the terms that it introduces in docs/LANGUAGE/terms/SLUG.md.

An entry is a `### Term · its twin {#anchor}` heading and one paragraph. The glossary
page gathers them at its `{{ terms all }}` line. `{#anchor .everyday}` marks a term that
is also an ordinary word, which earlier lessons are free to use.
"""

import re
from dataclasses import dataclass

from lessonkit.project import Project
from lessonkit.syllabus import Syllabus

MARK = "{{ terms all }}\n"
ENTRY = re.compile(
    r"^### (?P<names>.+?) · .+ \{#(?P<anchor>[\w-]+)(?P<everyday> \.everyday)?\}\n\n.+",
    re.MULTILINE,
)
SEE = {"en": " See {}.", "zh": "见{}。"}


@dataclass(frozen=True)
class Term:
    anchor: str
    names: tuple[str, ...]  # in one language: "Slope, or weight" has two
    slug: str  # of the page that introduces it
    is_everyday: bool


def term_files(project: Project, syllabus: Syllabus, language: str) -> dict[str, str]:
    """Paths by slug, in the course's order."""
    paths = {slug: f"docs/{language}/terms/{slug}.md" for slug in syllabus.slugs}
    return {slug: path for slug, path in paths.items() if project.has(path)}


def read_terms(project: Project, syllabus: Syllabus, language: str) -> list[Term]:
    return [
        Term(
            entry["anchor"],
            tuple(filter(None, re.split(r", or |[（），]| \(|\)", entry["names"]))),
            slug,
            bool(entry["everyday"]),
        )
        for slug, path in term_files(project, syllabus, language).items()
        for entry in ENTRY.finditer(project.read(path))
    ]


def with_pointers(text: str, language: str, pointer: str) -> str:
    """End each entry with a link to its lesson, on the same line."""
    pointed = ENTRY.sub(lambda entry: entry[0] + SEE[language].format(pointer), text)
    return pointed.replace(" .everyday}", "}")
