"""`python -m lessonkit SLUG...`: run those lessons, and check their pages."""

import argparse
import sys
from pathlib import Path

from lessonkit.course import Course
from lessonkit.loading import load_course
from lessonkit.pages.effort import effort
from lessonkit.pages.render import PageRenderer
from lessonkit.project import Project


def show_results(course: Course, slug: str, language: str) -> None:
    run = course.runs[slug]
    for cell in run.cells.values():
        print(f"--- {cell.name}\n{cell.output[language]}{cell.warnings}", end="")
    for name, value in (run.values | run.timings).items():
        print(f"{name} = {value!r:.200}")
    print(effort(course.pages["en"][slug], course.cells(slug)))


def main() -> int:
    project = Project(Path.cwd())
    parser = argparse.ArgumentParser("python -m lessonkit", description=__doc__)
    parser.add_argument(
        "slugs", nargs="+", metavar="SLUG", choices=project.page_slugs()
    )
    parser.add_argument("--lang", default="en", help="of the output that is shown")
    options = parser.parse_args()
    course = load_course(project, options.slugs)
    for slug in options.slugs:
        if slug in course.runs:
            show_results(course, slug, options.lang)
        for pages in course.pages.values():
            PageRenderer(course, pages[slug], str).markdown()
    problems = course.all_problems()
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
