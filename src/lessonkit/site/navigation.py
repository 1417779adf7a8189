"""Each language's menu, and the Previous and Next links."""

from typing import Any

from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from lessonkit.course import Course
from lessonkit.pages.render import notebook_source, page_source
from lessonkit.project import LANGUAGES


def menu(course: Course, language: str) -> list[Any]:
    """As `nav` in mkdocs.yml would list it."""
    items: list[Any] = []
    for section in course.syllabus.sections:
        pages = [page_source(language, slug) for slug in section.slugs]
        title = course.section_title(section, language)
        items += [{title: pages}] if title else pages
    home = course.interface[language].translate("Home", "mkdocs.yml", 1)
    return [{home: items[0]}, *items[1:]]


def link_notebooks(pages: list[Page], files: Files) -> None:
    """Previous and Next lead on from a notebook view, and stay in that view."""

    def view(page: Page | None) -> Page | None:
        source = page.file.src_uri.removesuffix(".md") if page else "/"
        file = files.get_file_from_path(notebook_source(*source.split("/")))
        return file.page if file else page

    for page in pages:
        if (notebook := view(page)) and notebook is not page:
            notebook.previous_page = view(page.previous_page)
            notebook.next_page = view(page.next_page)


def by_language(nav: Navigation, files: Files) -> dict[str, Navigation]:
    """Split the navigation that MkDocs makes, which has a section for each language."""
    navs = {}
    for language, section in zip(LANGUAGES, nav.items, strict=True):
        pages = [
            page for page in nav.pages if page.file.src_uri.startswith(f"{language}/")
        ]
        for item in section.children:
            item.parent = None
        pages[0].previous_page = pages[-1].next_page = None
        link_notebooks(pages, files)
        navs[language] = Navigation(section.children, pages)
        navs[language].homepage = pages[0]
    return navs
