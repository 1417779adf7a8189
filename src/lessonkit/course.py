"""Gather the whole course: its runs, pages and files, and what is wrong with them."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from lessonkit.catalogue import (
    Catalogue,
    load_catalogue,
    unused_entries,
)
from lessonkit.pages import checks, glossary, reading_order
from lessonkit.pages.assets import run_assets
from lessonkit.pages.includes import generate
from lessonkit.pages.lesson_references import typed_lesson_numbers, write_out
from lessonkit.pages.page import Heading, Page, Part, read_page
from lessonkit.pages.script_words import script_words
from lessonkit.pages.templating import interface_text
from lessonkit.project import (
    LANGUAGES,
    Problem,
    ProblemError,
    Project,
    page_path,
)
from lessonkit.running.exercises import ExerciseCode, exercise_catalogue, read_exercise
from lessonkit.running.lessons import run_lessons
from lessonkit.running.results import Run
from lessonkit.running.script import Cell, read_script
from lessonkit.syllabus import PATH, Section, Syllabus, read_syllabus

READ_BY_READERS = (
    *(f"docs/{language}/**/*.md" for language in LANGUAGES),
    "docs/assets/js/**/*.js",
    "lessons/*.py",
    "locales/**/*.toml",
    "src/*/exercises/*.py",
    "src/*/tools/locales/**/*.toml",
)


@dataclass
class Course:
    project: Project
    syllabus: Syllabus
    runs: dict[str, Run]  # by slug
    pages: dict[str, dict[str, Page]]  # by language, then slug
    interface: dict[str, Catalogue]  # by language
    words: dict[str, dict[str, str]]  # the templates' text, by language
    only: list[str] | None = None  # the pages to build, if not all
    is_offline: bool = False  # to be opened from disk, where no code runs
    assets: dict[str, bytes] = field(default_factory=dict)  # by path in the site
    problems: set[Problem] = field(default_factory=set)
    catalogues: list[Catalogue] = field(default_factory=list)  # all that were opened
    notebook_cells: dict[tuple[str, str], dict[str, str]] = field(default_factory=dict)
    exercises: dict[tuple[str, str], ExerciseCode] = field(default_factory=dict)
    scripts: dict[str, tuple[Cell, ...]] = field(default_factory=dict)

    def exercise(self, name: str, language: str) -> ExerciseCode:
        if (name, language) in self.exercises:
            return self.exercises[name, language]
        paths = self.project.find(f"src/*/exercises/{name}.py")
        if not paths:
            raise ValueError(f"there is no exercises/{name}.py in the package")
        self.catalogues.append(exercise_catalogue(self.project, language, paths[0]))
        with self.noting_problems():
            code = read_exercise(self.project, paths[0], self.catalogues[-1])
        return self.exercises.setdefault((name, language), code)

    def generated(self, name: str, language: str) -> str:
        with self.noting_problems():
            text, path = generate(self.project, name)[language], f"includes/{name}.py"
            self.problems.update(typed_lesson_numbers(path, text))
            return write_out(self.project, self.syllabus, language, path, text)

    def section_title(self, section: Section, language: str) -> str:
        return self.interface[language].translate(section.title, PATH, 1)

    def cells(self, slug: str) -> tuple[Cell, ...]:
        """A lesson's code, which can be read without running it."""
        if slug not in self.scripts:
            self.scripts[slug] = ()
            with contextlib.suppress(ProblemError, FileNotFoundError):
                self.scripts[slug] = read_script(self.project, slug).cells
        return self.scripts[slug]

    @contextlib.contextmanager
    def noting_problems(self) -> Iterator[None]:
        """Note the fault in the other file, and fail the reference to it."""
        try:
            yield
        except ProblemError as error:
            self.problems.add(error.problem)
            raise ValueError(f"{error.problem.path} has a fault") from None

    def all_problems(self) -> list[Problem]:
        """Call this last: rendering and navigation use entries and find problems."""
        problems = self.problems.union(*(c.problems for c in self.catalogues))
        if not any(run.failure for run in self.runs.values()):
            used = [c.used for c in self.catalogues]
            used += [set(run.used_entries) for run in self.runs.values()]
            problems |= set(unused_entries(self.project, set().union(*used)))
        for page in (p for pages in self.pages.values() for p in pages.values()):
            if page.gathered:
                problems = set(map(page.at_its_source, problems))
        if self.only is not None:
            problems = {p for p in problems if self.is_about_its_pages(p)}
        return sorted(problems)

    def is_about_its_pages(self, problem: Problem) -> bool:
        name = problem.path.rpartition("/")[2].partition(".")[0].replace("_", "-")
        is_shared = not problem.path.endswith(".md") and name not in self.pages["en"]
        is_unused = problem.message.startswith("unused")  # other pages may use it
        return name in (self.only or []) or (is_shared and not is_unused)


def page_or_notice(
    project: Project,
    syllabus: Syllabus,
    language: str,
    slug: str,
    problems: set[Problem],
) -> Page:
    """A page that cannot be read is replaced by one that says why."""
    path = page_path(language, slug)
    try:
        if not project.has(path):
            raise ProblemError(path, 1, "this translation is missing")
        return read_page(project, syllabus, language, slug)
    except ProblemError as error:
        problems.add(error.problem)
        notice = Part("literal", f"```text\n{error}\n```", 1)
        title = Heading(1, slug, None, 1)
        return Page(language, slug, {}, (notice,), (title,), syllabus)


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
    """Run the lessons, and read and check the pages: all, or only those named."""
    problems: set[Problem] = set()
    syllabus = read_syllabus(project)
    slugs = sorted({*project.page_slugs(), *syllabus.slugs})
    pages = {
        language: {
            slug: page_or_notice(project, syllabus, language, slug, problems)
            for slug in slugs
        }
        for language in LANGUAGES
    }
    interface = {lang: interface_catalogue(project, lang) for lang in LANGUAGES}
    words = {language: interface_text(interface[language]) for language in LANGUAGES}
    course = Course(
        project, syllabus, {}, pages, interface, words, only, problems=problems
    )
    course.runs = run_lessons(project, lessons_needed(course))
    for language, catalogue in interface.items():
        course.catalogues.append(catalogue)
        path = f"assets/js/words.{language}.json"
        course.assets[path] = script_words(project, catalogue)
    for slug, run in course.runs.items():
        course.assets |= run_assets(slug, run)
        problems |= {run.failure} if run.failure else run.problems
    problems.update(check_files(course))
    built = [s for s in slugs if only is None or s in only]
    for language in LANGUAGES:
        problems.update(check_reading_order(course, language, built))
        for slug in {*built, *(s for s in slugs if pages[language][s].gathered)}:
            problems.update(check_page(course, pages[language][slug]))
    for language in LANGUAGES:
        for slug in set(slugs) - set(built):
            pages[language][slug] = as_stub(pages[language][slug])
    return course


def check_files(course: Course) -> Iterator[Problem]:
    project = course.project
    for slug in {*project.page_slugs(), *course.runs} - set(course.syllabus.slugs):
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


def check_page(course: Course, page: Page) -> list[Problem]:
    twins = [pages[page.slug] for pages in course.pages.values()]
    problems = [
        *checks.typed_results(page),
        *checks.bad_headings(page),
        *checks.repeated_names(page),
        *checks.broken_links(page, course.pages[page.language]),
    ]
    if all(course.project.has(twin.path) for twin in twins):
        for twin in twins:
            problems += checks.unlike(page, twin) if twin is not page else []
        if page.slug in course.runs:
            problems += checks.broken_program(page, course.runs[page.slug])
    return problems
