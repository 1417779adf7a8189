"""The whole course: its runs, pages and files, and what is wrong with them."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from lessonkit.catalogue import Catalogue, unused_entries
from lessonkit.pages import blocks, formulas
from lessonkit.pages.includes import generate
from lessonkit.pages.lesson_references import typed_lesson_numbers, write_out
from lessonkit.pages.page import Page
from lessonkit.project import Problem, ProblemError, Project
from lessonkit.running.exercises import ExerciseCode, translated_exercise
from lessonkit.running.results import Run
from lessonkit.running.script import Cell, read_script
from lessonkit.syllabus import PATH, Section, Syllabus


@dataclass
class Course:
    """Renderers reach its tables through the methods, which `reuse` can follow."""

    project: Project
    syllabus: Syllabus
    pages: dict[str, dict[str, Page]]  # by language, then slug
    interface: dict[str, Catalogue]  # by language
    words: dict[str, dict[str, str]]  # the templates' text, by language
    only: list[str] | None = None  # the pages to build, if not all
    is_offline: bool = False  # to be opened from disk, where no code runs
    runs: dict[str, Run] = field(default_factory=dict)  # by slug
    assets: dict[str, bytes] = field(default_factory=dict)  # by path in the site
    problems: set[Problem] = field(default_factory=set)
    catalogues: list[Catalogue] = field(default_factory=list)  # all that were opened
    exercises: dict[tuple[str, str], ExerciseCode] = field(default_factory=dict)

    def page(self, language: str, slug: str) -> Page:
        return self.pages[language][slug]

    def has_page(self, language: str, slug: str) -> bool:
        return slug in self.pages[language]

    def run(self, slug: str) -> Run | None:
        return self.runs.get(slug)

    def words_in(self, language: str) -> dict[str, str]:
        return self.words[language]

    def has_file(self, path: str) -> bool:
        return self.project.has(path)

    def has_asset(self, path: str) -> bool:
        return path in self.assets

    def asset_version(self, path: str) -> str:
        return blocks.version(self.assets[path])

    def glyphs(self) -> frozenset[str]:
        return formulas.font_characters(self.project.read_bytes(formulas.FONT))

    def exercise(self, name: str, language: str) -> ExerciseCode:
        if (name, language) in self.exercises:
            return self.exercises[name, language]
        paths = self.project.find(f"src/*/exercises/{name}.py")
        if not paths:
            raise ValueError(f"there is no exercises/{name}.py in the package")
        with self.noting_problems():
            code, catalogue = translated_exercise(self.project, paths[0], language)
        self.catalogues.append(catalogue)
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
        try:
            return read_script(self.project, slug).cells
        except (ProblemError, FileNotFoundError):
            return ()

    def report(self, problems: Iterable[Problem], *slugs: str) -> None:
        """Note problems that concern these pages, or with none, the whole course."""
        self.problems.update(replace(problem, pages=slugs) for problem in problems)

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
            problems |= set(unused_entries(self.project, set().union(*used), self.only))
        for page in (p for pages in self.pages.values() for p in pages.values()):
            if page.gathered:
                problems = set(map(page.at_its_source, problems))
        chosen = set(self.only or ())
        return sorted(
            {
                replace(problem, pages=())  # one fault may concern several pages
                for problem in problems
                if not (chosen and problem.pages) or chosen.intersection(problem.pages)
            }
        )
