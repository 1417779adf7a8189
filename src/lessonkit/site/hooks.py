"""MkDocs calls these as it builds. Both languages are built in one pass."""

import functools
import hashlib
import logging
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from lessonkit.browser.bundling import fetch_editor
from lessonkit.browser.runtime import fetch_runtime, runtime_assets
from lessonkit.course import Course, load_course
from lessonkit.export.downloads import add_downloads
from lessonkit.export.still import without_live_parts
from lessonkit.pages.assets import EDITOR
from lessonkit.pages.blocks import block_assets
from lessonkit.pages.render import PageRenderer, notebook_source, page_source
from lessonkit.pages.search import Section, index_path, search_index, sections_of
from lessonkit.project import LANGUAGES, ProblemError, Project, line_at, url_prefix
from lessonkit.site import styles
from lessonkit.site.notebook_view import NotebookRenderer, draw_notebooks
from lessonkit.site.scripts import without_comments

log = logging.getLogger("mkdocs.lessonkit")
logging.getLogger("lessonkit").parent = log  # so that MkDocs shows the progress
logging.getLogger("mkdocs.mkdocs-jupyter").setLevel(logging.WARNING)


INDENT = re.compile(r"\n\s+")
CONVERSION = ("content", "toc", "_title_from_render", "present_anchor_ids")
THEME_WORDS = {  # for theme/partials
    "old_browser": "This browser is too old to show the formulas or run the code "
    "reliably. Use Chrome or Edge 112, Firefox 121, Safari (iOS) 16.4, or later.",
    "search": "Search",
    "hint": "A topic, a term or a function",
    "close": "Close",
    "count": "Pages found: {}",
    "none": "Nothing found. Try fewer words.",
    "failed": "The search could not be loaded. Check your connection, and try again.",
}
# The theme's own search, the maps of its minified files, and the parts of frame.js.
UNUSED = re.compile(r"assets/javascripts/(lunr|workers)/|\.map$|^scripts/")


@dataclass
class Made:
    """A page at each stage. Under `mkdocs serve`, most are the same as last time."""

    inputs: Any = None
    conversion: dict[str, Any] = field(default_factory=dict)  # of its Markdown
    content: str = ""
    output: str = ""
    names: frozenset[str] = frozenset()  # of its tags and classes
    sections: list[Section] = field(default_factory=list)


@dataclass
class Build:
    course: Course
    names: dict[str, dict[str, str]]  # the site's name and so on, by language
    frame: Any  # all that a page depends on, beside its own content
    made: dict[str, Made] = field(default_factory=dict)  # by address
    renderers: dict[str, PageRenderer] = field(default_factory=dict)  # by source
    urls: dict[str, str] = field(default_factory=dict)  # by source
    navs: dict[str, Navigation] = field(default_factory=dict)  # by language
    css: str = ""  # the theme's sheets and ours, in order
    script_names: set[str] = field(default_factory=set)


build: Build
last_made: dict[str, Made] = {}  # by the last build that finished
compiled_templates = tempfile.TemporaryDirectory()


def build_site(project: Project, folder: Path, **variables: str) -> None:
    """A strict build, with these environment variables for mkdocs.yml to read."""
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", str(folder)]
    if subprocess.run(command, cwd=project.root, env=os.environ | variables).returncode:
        raise SystemExit("The build failed.")


def add_runtime(course: Course, required: bool) -> None:
    fetched = fetch_runtime(course.project)
    if isinstance(fetched, str):
        message = f"No code will run in the pages: {fetched}"
        log.log(logging.WARNING if required else logging.INFO, message)
    else:
        course.assets |= runtime_assets(course.project, fetched)
        course.assets |= block_assets(course.runs)
        add_editor(course, required)


def add_editor(course: Course, required: bool) -> None:
    if script := fetch_editor(course.project):
        course.assets[EDITOR] = script
    else:
        message = "Editors will be plain text boxes: npm could not bundle CodeMirror"
        log.log(logging.WARNING if required else logging.INFO, message)


def navigation(course: Course, language: str) -> list[Any]:
    items: list[Any] = []
    for section in course.syllabus.sections:
        slugs = (*section.lessons, *section.pages)
        pages = [page_source(language, slug) for slug in slugs]
        title = course.section_title(section, language)
        items += [{title: pages}] if title else pages
    home = course.interface[language].translate("Home", "mkdocs.yml", 1)
    return [{home: items[0]}, *items[1:]]


def on_config(config: MkDocsConfig) -> None:
    """mkdocs.yml is written once, in English. Make its copy for each language."""
    global build
    project = Project(Path(config.config_file_path).parent)
    try:
        course = load_course(project, config.extra["only"].split() or None)
    except ProblemError as error:
        raise PluginError(str(error)) from None
    course.is_offline = bool(config.extra.get("offline"))
    draw_notebooks(course)
    published = config.extra.get("published")
    add_downloads(course, Path(published) if published else None)
    if course.is_offline:
        config.use_directory_urls = False
    elif project.find("src/*/exercises"):
        add_runtime(course, required=config.extra["require_runtime"])
    settings = project.read("mkdocs.yml")

    def translate(text: str, language: str) -> str:
        line = line_at(settings, max(settings.find(text), 0))
        return course.interface[language].translate(text, "mkdocs.yml", line)

    texts = [config[key] for key in ("site_name", "site_description", "copyright")]
    names = {
        lang: {text: translate(text, lang) for text in texts} for lang in LANGUAGES
    }
    config.extra["english"] = texts
    config.nav = [{lang: navigation(course, lang)} for lang in LANGUAGES]
    titles = [page.title for pages in course.pages.values() for page in pages.values()]
    theme = [project.read(path) for path in project.find("theme/**/*.*")]
    build = Build(course, names, (settings, names, config.nav, titles, theme))


def take_styles(files: Files, config: MkDocsConfig) -> None:
    """The sheets leave the site. `on_post_build` writes one in their place."""
    themes = sorted(uri for uri in files.src_uris if "/stylesheets/" in uri)
    for uri in [*themes, *config.extra_css]:
        build.css += files.src_uris[uri].content_string
        files.remove(files.src_uris[uri])
    for file in files.javascript_files():
        build.script_names |= styles.names_in_script(file.content_string)
    build.frame = (build.frame, build.css, build.script_names)


def add_scripts(files: Files, config: MkDocsConfig) -> None:
    project = build.course.project
    # One plain script, which browsers also run from disk, unlike a module.
    frame = "".join(map(project.read, project.find("theme/scripts/*.js")))
    scripts = {"assets/frame.js": frame}
    for file in files.javascript_files():
        if file.src_uri.startswith("assets/js/"):
            scripts[file.src_uri] = file.content_string
            files.remove(file)
    for path, source in scripts.items():
        files.append(File.generated(config, path, content=without_comments(source)))


def sheet_url(page_url: str) -> str:
    version = hashlib.sha256(build.css.encode()).hexdigest()[:8]
    return f"{get_relative_url(styles.SHEET, page_url)}?v={version}"


def on_files(files: Files, config: MkDocsConfig) -> None:
    course = build.course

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

        build.renderers[source] = kind(course, course.pages[language][slug], link)

    for language, pages in course.pages.items():
        for slug in pages:
            add(PageRenderer, page_source(language, slug), language, slug, slug)
            if slug in course.runs:
                source = notebook_source(language, slug)
                add(NotebookRenderer, source, language, slug, f"{slug}/notebook")
    add_scripts(files, config)
    for file in [file for file in files if UNUSED.search(file.src_uri)]:
        files.remove(file)
    take_styles(files, config)
    for path, content in course.assets.items():
        files.append(File.generated(config, path, content=content))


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


def on_nav(nav: Navigation, files: Files, **_: Any) -> None:
    for language, section in zip(LANGUAGES, nav.items, strict=True):
        pages = [
            page for page in nav.pages if page.file.src_uri.startswith(f"{language}/")
        ]
        for item in section.children:
            item.parent = None
        pages[0].previous_page = pages[-1].next_page = None
        link_notebooks(pages, files)
        build.navs[language] = Navigation(section.children, pages)
        build.navs[language].homepage = pages[0]


def on_env(env: jinja2.Environment, **_: Any) -> None:
    env.bytecode_cache = jinja2.FileSystemBytecodeCache(compiled_templates.name)
    env.globals["theme_words"] = {
        language: {"index": index_path(language)}
        | {
            key: escape(catalogue.translate(text, "src/lessonkit/site/hooks.py", 1))
            for key, text in THEME_WORDS.items()
        }
        for language, catalogue in build.course.interface.items()
    }


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    renderer = build.renderers[page.file.src_uri]
    page.meta = renderer.page.meta | {"title": renderer.title}
    if "description" in page.meta:  # the theme does not escape it
        page.meta["description"] = escape(page.meta["description"])
    page.render = functools.partial(convert_once, page)  # type: ignore[method-assign]
    return renderer.markdown()


def convert_once(page: Page, config: MkDocsConfig, files: Files) -> None:
    made = build.made[page.url] = Made(
        (page.markdown, page.meta, build.frame, build.urls)
    )
    if made.inputs == last_made.get(page.url, Made()).inputs:
        made.conversion = last_made[page.url].conversion
        vars(page).update(made.conversion)
    else:
        Page.render(page, config, files)
        made.conversion = {name: getattr(page, name) for name in CONVERSION}


def on_page_content(html: str, page: Page, **_: Any) -> str:
    renderer, made = build.renderers[page.file.src_uri], build.made[page.url]
    if build.course.is_offline:
        html = without_live_parts(html)
    made.content, last = renderer.finish(html), last_made.get(page.url, Made())
    if not renderer.in_notebook:
        made.sections = sections_of(renderer.searchable(html))
    if (made.inputs, made.content) == (last.inputs, last.content):
        made.output, made.names = last.output, last.names
        page.meta = dict(page.meta) | {"template": "unchanged.html"}
    return made.content


def speak(context: Any, config: MkDocsConfig, language: str, source: str) -> None:
    """Make the theme draw the next page in this language."""
    names = build.names[language]
    config.theme["language"] = language
    config.site_name, config.site_description, config.copyright = (
        escape(names[text]) for text in config.extra["english"]
    )
    context["nav"] = build.navs[language]
    context["twins"] = {other: build.urls[f"{other}/{source}"] for other in LANGUAGES}


def on_page_context(context: Any, page: Page, config: MkDocsConfig, **_: Any) -> None:
    speak(context, config, *page.file.src_uri.split("/", 1))


def on_post_page(output: str, page: Page, **_: Any) -> str:
    """Drop the theme's indentation. The content's own white space matters."""
    made = build.made[page.url]
    if not made.output:
        before, content, after = output.partition(made.content)
        output = INDENT.sub("\n", before) + content + INDENT.sub("\n", after)
        made.names = styles.names_in_html(output)
        made.output = styles.restyled(output, build.css, sheet_url(page.url))
    return made.output


def on_post_template(output: str, config: MkDocsConfig, **_: Any) -> str:
    """The 404 page can be shown at any depth, so its links start at the root."""
    root = urlsplit(config.site_url or "").path or "/"
    return styles.restyled(output, build.css, root + sheet_url("."))


def on_template_context(context: Any, config: MkDocsConfig, **_: Any) -> None:
    speak(context, config, LANGUAGES[0], "index.md")


def on_post_build(config: MkDocsConfig) -> None:
    for language, pages in build.course.pages.items():
        urls = {slug: build.urls[page_source(language, slug)] for slug in pages}
        indexed = {
            slug: [url, build.made[url.removeprefix("./")].sections]
            for slug, url in urls.items()
        }
        index = search_index(build.course, language, indexed)
        Path(config.site_dir, index_path(language)).write_bytes(index)
    names = build.script_names.union(*(made.names for made in build.made.values()))
    sheet = styles.whole_sheet(build.css, names)
    Path(config.site_dir, styles.SHEET).write_text(sheet, encoding="utf-8")
    last_made.update(build.made)
    for problem in build.course.all_problems():
        log.warning(problem)
