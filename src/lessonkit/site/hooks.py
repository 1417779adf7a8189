"""MkDocs calls these as it builds. Both languages are built in one pass."""

import functools
import logging
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from lessonkit.browser.bundling import fetch_editor
from lessonkit.browser.runtime import fetch_runtime, runtime_assets
from lessonkit.course import Course
from lessonkit.export.downloads import add_downloads
from lessonkit.loading import load_course
from lessonkit.pages.assets import EDITOR
from lessonkit.pages.blocks import block_assets
from lessonkit.pages.notebook_view import NotebookRenderer
from lessonkit.pages.render import PageRenderer, notebook_source, page_source
from lessonkit.pages.search import index_path, search_index
from lessonkit.project import LANGUAGES, ProblemError, Project, url_prefix
from lessonkit.site import navigation, static, styles, wording
from lessonkit.site.assets import Asset, spare_in_cleaning
from lessonkit.site.drafts import Draft, next_draft

log = logging.getLogger("mkdocs.lessonkit")
logging.getLogger("lessonkit").parent = log  # so that MkDocs shows the progress


@dataclass
class Build:
    """Its pages are listed by their source."""

    course: Course
    words: dict[str, dict[str, str]]  # the theme's, by language
    sheet: static.Sheet = field(default_factory=static.Sheet)
    frame: Any = None  # all that a page depends on, beside what its renderer asks
    navs: dict[str, Navigation] = field(default_factory=dict)  # by language
    urls: dict[str, str] = field(default_factory=dict)
    renderers: dict[str, Callable[[Course], PageRenderer]] = field(default_factory=dict)
    drafts: dict[str, Draft] = field(default_factory=dict)


build: Build
last_drafts: dict[str, Draft] = {}  # of the last build that finished
compiled_templates = tempfile.TemporaryDirectory()


def add_runtime(course: Course, project: Project, required: bool) -> None:
    level = logging.WARNING if required else logging.INFO
    fetched = fetch_runtime(project)
    if isinstance(fetched, str):
        log.log(level, f"No code will run in the pages: {fetched}")
        return
    course.assets |= runtime_assets(course.project, fetched)
    course.assets |= block_assets(course.runs)
    if script := fetch_editor(project):
        course.assets[EDITOR] = script
    else:
        message = "Editors will be plain text boxes: npm could not bundle CodeMirror"
        log.log(level, message)


def on_config(config: MkDocsConfig) -> None:
    global build
    project = Project(Path(config.config_file_path).parent)
    try:
        course = load_course(project, config.extra["only"].split() or None)
    except ProblemError as error:
        raise PluginError(str(error)) from None
    course.is_offline = bool(config.extra.get("offline"))
    published = config.extra.get("published")
    add_downloads(course, Path(published) if published else None)
    if course.is_offline:
        config.use_directory_urls = False
    elif project.find("src/*/exercises"):
        add_runtime(course, project, required=config.extra["require_runtime"])
    spare_in_cleaning(course.assets)
    config.nav = [{lang: navigation.menu(course, lang)} for lang in LANGUAGES]
    words = {lang: wording.theme_words(course, config, lang) for lang in LANGUAGES}
    build = Build(course, words)


def add_pages(files: Files, config: MkDocsConfig) -> None:
    def add(
        kind: type[PageRenderer], source: str, language: str, slug: str, url: str
    ) -> None:
        if on_disk := files.get_file_from_path(source):
            files.remove(on_disk)
        listed = (
            InclusionLevel.NOT_IN_NAV if kind.in_notebook else InclusionLevel.INCLUDED
        )
        file = File.generated(config, source, content="", inclusion=listed)
        page_file = (
            f"{url}/index" if config.use_directory_urls and url != "index" else url
        )
        file.dest_uri = f"{url_prefix(language)}{page_file}.html"
        files.append(file)
        build.urls[source] = file.url

        def link(path: str) -> str:
            return files.src_uris[path].url_relative_to(file)

        build.renderers[source] = lambda course: kind(
            course, course.page(language, slug), link
        )

    for language, pages in build.course.pages.items():
        for slug in pages:
            add(PageRenderer, page_source(language, slug), language, slug, slug)
            if slug in build.course.runs:
                source = notebook_source(language, slug)
                add(NotebookRenderer, source, language, slug, f"{slug}/notebook")


def on_files(files: Files, config: MkDocsConfig) -> None:
    course, project = build.course, build.course.project
    add_pages(files, config)
    static.replace_scripts(project, files, config)
    build.sheet = static.take_styles(files, config)
    build.frame = (
        [project.read(path) for path in ["mkdocs.yml", *project.find("theme/**/*.*")]],
        [page.title for pages in course.pages.values() for page in pages.values()],
        (config.nav, build.words, build.sheet.css, set(files.src_uris)),
    )
    for path, content in course.assets.items():
        files.append(Asset.generated(config, path, content=content))


def on_nav(nav: Navigation, files: Files, **_: Any) -> None:
    build.navs = navigation.by_language(nav, files)


def on_env(env: jinja2.Environment, **_: Any) -> None:
    env.bytecode_cache = jinja2.FileSystemBytecodeCache(compiled_templates.name)
    env.globals["theme_words"] = build.words


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    source = page.file.src_uri
    last, start = last_drafts.get(source, Draft()), build.renderers[source]
    draft = build.drafts[source] = next_draft(last, build.frame, build.course, start)
    page.meta = draft.meta | ({"template": "unchanged.html"} if draft.output else {})
    page.render = functools.partial(draft.convert, page)  # type: ignore[method-assign]
    return draft.markdown


def on_page_content(html: str, page: Page, **_: Any) -> str:
    draft = build.drafts[page.file.src_uri]
    draft.fill_in(html)
    return draft.content


def speak(context: Any, config: MkDocsConfig, language: str, source: str) -> None:
    """Make the theme draw the next page in this language."""
    config.theme["language"] = language
    config.update({key: build.words[language][key] for key in wording.SETTINGS})
    context["nav"] = build.navs[language]
    context["twins"] = {other: build.urls[f"{other}/{source}"] for other in LANGUAGES}


def on_page_context(context: Any, page: Page, config: MkDocsConfig, **_: Any) -> None:
    speak(context, config, *page.file.src_uri.split("/", 1))


def on_post_page(output: str, page: Page, **_: Any) -> str:
    draft = build.drafts[page.file.src_uri]
    draft.finish(output, build.sheet, page.url)
    return draft.output


def on_template_context(context: Any, config: MkDocsConfig, **_: Any) -> None:
    speak(context, config, LANGUAGES[0], "index.md")


def on_post_template(output: str, config: MkDocsConfig, **_: Any) -> str:
    """The 404 page can be shown at any depth, so its links start at the root."""
    root = urlsplit(config.site_url or "").path or "/"
    return styles.restyled(output, build.sheet.css, root + build.sheet.url_from("."))


def on_post_build(config: MkDocsConfig) -> None:
    for language, pages in build.course.pages.items():
        sources = {slug: page_source(language, slug) for slug in pages}
        indexed = {
            slug: [build.urls[source], build.drafts[source].sections]
            for slug, source in sources.items()
        }
        index = search_index(build.course, language, indexed)
        Path(config.site_dir, index_path(language)).write_bytes(index)
    names = build.sheet.script_names.union(*(d.names for d in build.drafts.values()))
    sheet = styles.whole_sheet(build.sheet.css, names)
    Path(config.site_dir, styles.SHEET).write_text(sheet, encoding="utf-8")
    last_drafts.update(build.drafts)
    for problem in build.course.all_problems():
        log.warning(problem)
