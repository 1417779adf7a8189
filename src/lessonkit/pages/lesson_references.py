"""Pages name a lesson by its slug. This writes out its number and title.

{{ lesson slug }}, {{ Lesson slug#anchor }}   a link that reads "lesson 5"
{{ title slug }}                              a link that reads "5. The cost function"
{{ number slug }}                             5
"""

import re

from lessonkit.project import Problem, ProblemError, Project, line_at, page_path
from lessonkit.reuse import remembered
from lessonkit.syllabus import Syllabus

REFERENCE = re.compile(
    r"\{\{ (?P<kind>[Ll]esson|title|number) (?P<slug>[\w-]+)(?P<anchor>#[\w-]+)? \}\}"
)
WORDING = {"en": "lesson {}", "zh": "第 {} 课"}
TYPED = re.compile(
    r"(?i)\blessons?\s\d+|第\s?(?:[\d\s、和至到–~-]+|[一二三四五六七八九十]+)\s?课(?!程)"
    r"|\[\d+(?:\. [^\]]*)?\]\([\w-]+\.md"
)


@remembered
def typed_lesson_numbers(path: str, text: str) -> list[Problem]:
    problems = []
    for typed in TYPED.finditer(text):
        message = f"{typed[0]!r} has a typed number: write {{{{ lesson slug }}}}"
        problems.append(Problem(path, line_at(text, typed.start()), message))
    return problems


def page_title(project: Project, language: str, slug: str) -> str:
    path = page_path(language, slug)
    title = project.has(path) and re.search(r"^# (.+)", project.read(path), re.M)
    return title[1] if title else slug


def write_out(
    project: Project, syllabus: Syllabus, language: str, path: str, text: str
) -> str:
    def written(reference: re.Match[str]) -> str:
        kind, slug, anchor = reference.groups("")
        number = syllabus.number(slug)
        if number is None:
            line = line_at(text, reference.start())
            raise ProblemError(path, line, f"course.toml has no lesson {slug}")
        if kind == "number":
            return str(number)
        words = WORDING[language].format(number)
        if kind == "title":
            words = syllabus.numbered_title(slug, page_title(project, language, slug))
        elif kind == "Lesson":
            words = words.capitalize()
        return f"[{words}]({slug}.md{anchor})"

    return REFERENCE.sub(written, text)
