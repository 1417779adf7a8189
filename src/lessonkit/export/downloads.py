"""What a reader can take away: each lesson's files, and one zip of them all."""

import contextlib
import hashlib
import json
from pathlib import Path

from lessonkit.cache import cached
from lessonkit.course import Course
from lessonkit.export.archive import zipped
from lessonkit.export.notebook import lesson_notebook
from lessonkit.export.program import is_self_contained, whole_program
from lessonkit.pages import assets
from lessonkit.pages.page import Page

CREDITS = "data/README.md"


def lesson_files(course: Course, page: Page) -> dict[str, bytes]:
    """The program and the notebook, by file name."""
    program = whole_program(course.runs[page.slug], page)
    stem = assets.download_stem(page)
    return {
        f"{stem}.py": program.encode(),
        f"{stem}.ipynb": lesson_notebook(course, page).encode(),
    }


def copier(program: bytes) -> bytes:
    """A script that gives the page's copy button its text, and keeps the page light."""
    text = json.dumps(program.decode(), ensure_ascii=False)
    script = f'document.querySelector(".copy-lesson").dataset.clipboardText = {text}'
    return script.encode()


def cached_zip(course: Course, path: str, files: dict[str, bytes]) -> bytes:
    hashes = {name: hashlib.sha256(content).digest() for name, content in files.items()}
    name = path.replace("/", ".")
    return cached(course.project, name, hashes, lambda: zipped(files, level=1))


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
            files = lesson_files(course, pages[slug])
            everything |= {f"{language}/{n}": c for n, c in (files | run.data).items()}
            stem = assets.download_stem(pages[slug])
            # From disk, a browser shows any file but a zip in place of the page.
            needs_zip = course.is_offline or not is_self_contained(run)
            program = files[f"{stem}.py"]
            if needs_zip:
                name = f"{stem}.zip"
                content = files | run.data | credits
                files = {name: cached_zip(course, f"{language}/{name}", content)}
            if is_self_contained(run):
                files[f"{stem}.copy.js"] = copier(program)
            for name, file in files.items():
                course.assets[assets.download_path(name, language)] = file
    path = assets.download_path(assets.COURSE_ZIP)
    course.assets[path] = cached_zip(course, path, everything)
    for extra in sorted(published.iterdir()) if published else []:
        course.assets[assets.download_path(extra.name)] = extra.read_bytes()
