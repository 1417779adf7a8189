"""Gather the course: run its lessons, and read and check its pages."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from lessonkit.catalogue import Catalogue, load_catalogue
from lessonkit.course import Course
from lessonkit.pages import checks, glossary, reading_order
from lessonkit.pages.assets import run_assets
from lessonkit.pages.lesson_references import typed_lesson_numbers
from lessonkit.pages.page import Heading, Page, Part, read_page
from lessonkit.pages.script_words import script_words
from lessonkit.pages.templating import highlight, interface_text
from lessonkit.project import (
    LANGUAGES,
    Problem,
    ProblemError,
    Project,
    Snapshot,
    page_path,
)
from lessonkit.reuse import reused
from lessonkit.running.lessons import running
from lessonkit.running.results import Run
from lessonkit.syllabus import PATH, read_syllabus

READ_BY_READERS = (
    *(f"docs/{language}/**/*.md" for language in LANGUAGES),
    "docs/assets/js/**/*.js",
    "lessons/*.py",
    "locales/**/*.toml",
    "src/*/exercises/*.py",
    "src/*/tools/locales/**/*.toml",
)


def page_or_notice(course: Course, language: str, slug: str) -> Page:
    """A page that cannot be read is replaced by one that says why."""
    path = page_path(language, slug)
    try:
        if not course.has_file(path):
            raise ProblemError(path, 1, "this translation is missing")
        return read_page(course.project, course.syllabus, language, slug)
    except ProblemError as error:
        course.report([error.problem], slug)
        notice = Part("literal", f"```text\n{error}\n```", 1)
        title = Heading(1, slug, None, 1)
        return Page(language, slug, {}, (notice,), (title,), course.syllabus)


def interface_catalogue(project: Project, language: str) -> Catalogue:
    scripts = project.find(f"locales/{language}/scripts/*.toml")
    paths = [*scripts, f"locales/{language}/interface.toml"]
    return load_catalogue(project, language, paths)


def lessons_needed(course: Course) -> list[str]:
    """All of them; or those of the chosen pages, and those that these quote."""
    scripted = course.project.lesson_slugs()
    if course.only is None:
        return scripted
    chosen = [p for pages in course.pages.values() for p in pages.values()]
    parts = [part for p in chosen if p.slug in course.only for part in p.parts]
    text = " ".join(part.text + part.label for part in parts)
    if any(part.kind == "path" for part in parts):
        text += " ".join(section.picture for section in course.syllabus.sections)
    needed = {*course.only, *re.findall(r"([\w-]+)/", text)}
    return [slug for slug in scripted if slug in needed]


def as_stub(page: Page) -> Page:
    """Only its headings, for links to lead to."""
    text = "".join(
        f"{'#' * h.level} {h.text}{f' {{#{h.anchor}}}' if h.anchor else ''}\n\n"
        for h in page.headings
    )
    return replace(page, parts=(Part("prose", text, 1),))


def load_course(project: Project, only: list[str] | None = None) -> Course:
    """All of its pages, or only those named: the others are cut to their headings."""
    course = read_course(Snapshot(project.root), only)
    slugs = list(course.pages[LANGUAGES[0]])
    built = [slug for slug in slugs if only is None or slug in only]
    with running(course.project, lessons_needed(course)) as runs:
        check_texts(course, built)
        prepare_includes(course, built)
        for slug, run in runs.items():
            add_run(course, slug, run.result())
    for language, pages in course.pages.items():
        for slug, page in pages.items():
            if slug in built or page.gathered:
                course.report(check_page(course, language, slug), slug)
    for pages in course.pages.values():
        pages |= {slug: as_stub(pages[slug]) for slug in slugs if slug not in built}
    return course


def read_course(project: Project, only: list[str] | None) -> Course:
    syllabus = read_syllabus(project)
    interface = {lang: interface_catalogue(project, lang) for lang in LANGUAGES}
    words = {language: interface_text(interface[language]) for language in LANGUAGES}
    course = Course(project, syllabus, {}, interface, words, only)
    slugs = sorted({*project.page_slugs(), *syllabus.slugs})
    for language, catalogue in interface.items():
        course.pages[language] = {s: page_or_notice(course, language, s) for s in slugs}
        course.catalogues.append(catalogue)
        path = f"assets/js/words.{language}.json"
        course.assets[path] = script_words(project, catalogue)
    return course


def add_run(course: Course, slug: str, run: Run) -> None:
    course.runs[slug] = run
    course.assets |= run_assets(slug, run)
    course.report(run.problems, slug)
    course.report([run.failure] if run.failure else [])  # other pages may quote it
    for code in (code for cell in run.cells.values() for code in cell.code.values()):
        highlight(code)  # slow, but remembered: do it while the other lessons run


def prepare_includes(course: Course, slugs: list[str]) -> None:
    """Run their scripts now, beside the lessons, and the pages will find them done."""
    for language, slug in itertools.product(LANGUAGES, slugs):
        for name in course.page(language, slug).targets("include"):
            with contextlib.suppress(ValueError):  # its page reports the fault
                course.generated(name, language)


def check_texts(course: Course, slugs: list[str]) -> None:
    """The checks that need no lesson to have run."""
    course.report(check_files(course))
    for language in LANGUAGES:
        course.report(check_reading_order(course, language, slugs))


def check_files(course: Course) -> Iterator[Problem]:
    project = course.project
    for slug in {*project.page_slugs(), *project.lesson_slugs()} - set(
        course.syllabus.slugs
    ):
        yield Problem(PATH, 1, f"{slug} is not listed")
    for pattern in READ_BY_READERS:
        for path in project.find(pattern):
            yield from typed_lesson_numbers(path, project.read(path))


def check_reading_order(
    course: Course, language: str, slugs: list[str]
) -> Iterator[Problem]:
    pages = course.pages[language]
    terms = glossary.read_terms(course.project, course.syllabus, language)
    teaching = {*course.syllabus.lessons, *(term.slug for term in terms)}
    taught = {
        slug: reading_order.taught_names(pages[slug], course.cells(slug))
        for slug in teaching
    }
    for slug in teaching.intersection(slugs):
        before = course.syllabus.before(slug)
        names = set().union(*(taught.get(other, ()) for other in before))
        yield from reading_order.early_terms(pages[slug], (*before,), (*terms,))
        yield from reading_order.early_names(pages[slug], course.cells(slug), names)


@reused
def check_page(course: Course, language: str, slug: str) -> list[Problem]:
    def neighbour(other: str) -> Page | None:
        return (
            course.page(language, other) if course.has_page(language, other) else None
        )

    page = course.page(language, slug)
    twins = [course.page(other, slug) for other in LANGUAGES]
    problems = [
        *checks.typed_results(page),
        *checks.bad_headings(page),
        *checks.repeated_names(page),
        *checks.broken_links(page, neighbour),
    ]
    if all(course.has_file(twin.path) for twin in twins):
        for twin in twins:
            problems += checks.unlike(page, twin) if twin is not page else []
        if run := course.run(slug):
            problems += checks.broken_program(page, run)
    return problems
