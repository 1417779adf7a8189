"""What a reader can take away: each lesson's files, and one zip of them all."""

import contextlib
import json
from pathlib import Path

from lessonkit.course import Course
from lessonkit.export.big_zip import big_zip
from lessonkit.export.notebook import lesson_notebook
from lessonkit.export.program import is_self_contained, whole_program
from lessonkit.pages import assets
from lessonkit.pages.resolve import Resolver
from lessonkit.reuse import reused

CREDITS = "data/README.md"


@reused
def lesson_files(course: Course, language: str, slug: str) -> dict[str, bytes]:
    """The program and the notebook, by file name."""
    page = course.page(language, slug)
    run = Resolver(course, page).run(slug)
    stem = assets.download_stem(page)
    return {
        f"{stem}.py": whole_program(run, page).encode(),
        f"{stem}.ipynb": lesson_notebook(course, run, page).encode(),
    }


def copier(program: bytes) -> bytes:
    """A script that gives the page's copy button its text, and keeps the page light."""
    text = json.dumps(program.decode(), ensure_ascii=False)
    script = f'document.querySelector(".copy-lesson").dataset.clipboardText = {text}'
    return script.encode()


def add_starters(course: Course) -> None:
    for language, pages in course.pages.items():
        for name in (n for page in pages.values() for n in page.targets("starter")):
            with contextlib.suppress(ValueError):  # its page reports the fault
                starter = course.exercise(name, language).starter
                course.assets[assets.starter_path(name, language)] = starter.encode()


def add_downloads(course: Course, published: Path | None = None) -> None:
    """`published` is a folder of files that were made ahead, such as the books."""
    credits = {"README.md": course.project.read(CREDITS).encode()}
    course.assets[assets.data_path("README.txt")] = credits["README.md"]
    add_starters(course)
    everything = dict(credits)
    for language, pages in course.pages.items():
        for slug, run in course.runs.items():
            if run.failure or slug not in pages:
                continue
            files = lesson_files(course, language, slug)
            everything |= {f"{language}/{n}": c for n, c in (files | run.data).items()}
            stem = assets.download_stem(pages[slug])
            # From disk, a browser shows any file but a zip in place of the page.
            needs_zip = course.is_offline or not is_self_contained(run)
            program = files[f"{stem}.py"]
            if needs_zip:
                files = {f"{stem}.zip": big_zip(files | run.data | credits)}
            if is_self_contained(run):
                files = files | {f"{stem}.copy.js": copier(program)}
            for name, file in files.items():
                course.assets[assets.download_path(name, language)] = file
    course.assets[assets.download_path(assets.COURSE_ZIP)] = big_zip(everything)
    for extra in sorted(published.iterdir()) if published else []:
        course.assets[assets.download_path(extra.name)] = extra.read_bytes()
