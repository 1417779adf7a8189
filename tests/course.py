"""The real course, as the tests see it."""

import functools

from lessonkit.pages.page import read_page
from lessonkit.project import Project
from lessonkit.running.lessons import run_lesson
from lessonkit.syllabus import read_syllabus
from tests.oracles import ROOT

PROJECT = Project(ROOT)
SYLLABUS = read_syllabus(PROJECT)
LESSONS = PROJECT.lesson_slugs()


@functools.cache
def page(language, slug):
    return read_page(PROJECT, SYLLABUS, language, slug)


@functools.cache
def finished_run(slug):
    run = run_lesson(PROJECT, slug, with_pictures=False)
    assert run.failure is None, run.failure
    return run
