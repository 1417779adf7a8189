"""Turn a page into plain Markdown, and the HTML to put back in after conversion.

Markdown would mangle MathML and highlighted code, so it sees only numbered marks.
"""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from lessonkit.course import Course
from lessonkit.pages import assets, blocks, formulas, values
from lessonkit.pages.checks import shows_code
from lessonkit.pages.effort import Effort, effort
from lessonkit.pages.page import Page, Part
from lessonkit.pages.quizzes import with_question_ids
from lessonkit.pages.resolve import Resolver
from lessonkit.pages.templating import macros
from lessonkit.pages.timetable import weeks

# Private-use characters, which Markdown leaves alone. A line must not break
# between a formula and the punctuation around it.
INLINE_MARK = re.compile("([(（“]?)\ue000(\\d+)\ue001([,.:;?)，。：；？！、）”]*)")
BLOCK_MARK = re.compile("<p>\ue002(\\d+)\ue003(.*?)</p>", re.DOTALL)

Block = Callable[[Markup], str]  # from the rest of its paragraph, to HTML


def page_source(language: str, slug: str) -> str:
    return f"{language}/{slug}.md"


def notebook_source(language: str, slug: str) -> str:
    return f"{language}/{slug}.notebook.md"


class PageRenderer:
    """`link` gives the address, from this page, of a page's source or an asset."""

    in_notebook = False

    def __init__(self, course: Course, page: Page, link: Callable[[str], str]) -> None:
        self.course, self.page, self.link = course, page, link
        self.resolver = Resolver(course, page)
        self.html: Any = macros(course.words_in(page.language))
        self.glyphs = course.glyphs()
        self.formulas: list[str] = []
        self.blocks: list[tuple[Part, Block]] = []

    @property
    def title(self) -> str:
        return self.page.title

    def markdown(self) -> str:
        return "".join(map(self.convert, self.page.parts))

    def searchable(self, html: str) -> str:
        """The prose alone, with formulas as plain text: far less to index."""

        def formula(mark: re.Match[str]) -> str:
            return (
                mark[1] + re.sub("<[^>]*>", "", self.formulas[int(mark[2])]) + mark[3]
            )

        return BLOCK_MARK.sub(r"<p>\2</p>", INLINE_MARK.sub(formula, html))

    def finish(self, html: str) -> str:
        """Replace the marks in the converted Markdown."""

        def formula(mark: re.Match[str]) -> str:
            mathml = self.formulas[int(mark[2])]
            return f'<span class="formula">{mark[1]}{mathml}{mark[3]}</span>'

        def block(mark: re.Match[str]) -> str:
            return self.blocks[int(mark[1])][1](Markup(mark[2].strip()))

        html = BLOCK_MARK.sub(block, INLINE_MARK.sub(formula, html))
        for number in re.findall("\ue002(\\d+)", html):
            error = ValueError("leave a blank line before this")
            self.resolver.report(self.blocks[int(number)][0].line, error)
        html = with_question_ids(html, self.resolver)
        return html.replace("</h1>", "</h1>" + self.bar(), 1)

    def convert(self, part: Part) -> str:
        try:
            match part.kind:
                case "prose":
                    return self.resolver.fill(part.text, part.line, values.as_prose)
                case "literal":
                    return self.resolver.fill(part.text, part.line, values.as_code)
                case "include":
                    return self.course.generated(part.text, self.page.language)
                case "dollar":
                    return "$"
                case "stray":
                    raise ValueError(
                        r"bad formula: close this $, or write \$ for money"
                    )
                case "formula":
                    self.formulas.append(self.mathml(part))
                    return f"\ue000{len(self.formulas) - 1}\ue001"
            self.blocks.append((part, self.block(part)))
            return f"\ue002{len(self.blocks) - 1}\ue003"
        except ValueError as error:
            return self.resolver.report(part.line, error)

    def block(self, part: Part) -> Block:
        label = self.resolver.fill(part.label, part.line, values.as_prose)
        match part.kind:
            case "figure":
                return self.figure(part, label)
            case "display":
                html = f'<div class="formula" tabindex="0">{self.mathml(part)}</div>'
            case "code":
                html = self.runnable(part, self.code(part, label))
            case "audio":
                html = self.audio(part, label)
            case "playground":
                html = self.playground(part, label)
            case "starter":
                html = self.editor(part)
            case "checker":
                html = self.html.checker(self.python())
            case "solution":
                html = self.html.listing(self.resolver.exercise(part))
            case "scratch":
                html = self.scratch(part)
            case "path":
                html = self.course_path()
            case "timetable":
                html = self.timetable(int(part.text))
            case "progress":
                html = self.html.progress(part.text)
            case "downloads":
                html = self.course_downloads()
            case _:
                raise ValueError(f"unknown reference {{{{ {part.kind} ... }}}}")
        return lambda rest: f"{html}<p>{rest}</p>" if rest else str(html)

    def mathml(self, part: Part) -> str:
        latex = self.resolver.fill(part.text, part.line, values.as_latex)
        return formulas.to_mathml(latex, part.kind == "display", self.glyphs)

    def code(self, part: Part, title: str) -> str:
        return self.html.cell(self.resolver.cell(part.text), self.page.language, title)

    def python(self) -> dict[str, str]:
        """The attributes by which the page's scripts find Python and the editor."""
        has_editor = self.course.has_asset(assets.EDITOR)
        editor = self.asset_url(assets.EDITOR) if has_editor else ""
        return {"data-runtime": self.runtime(), "data-editor": editor}

    def block_attributes(self, key: str) -> dict[str, str]:
        """None without the runtime. The reader's edits are stored under the key."""
        path = assets.blocks_path(self.page.slug, self.page.language)
        if not self.course.has_asset(path):
            return {}
        key = f"{self.page.slug}/{key}"
        return self.python() | {"data-blocks": self.asset_url(path), "data-key": key}

    def runnable(self, part: Part, html: str) -> str:
        """A cell of the page's own lesson, marked for blocks.js."""
        attributes = self.block_attributes(part.text)
        if not attributes or "/" in part.text:
            return html
        cell = self.resolver.cell(part.text)
        own = {
            "class": "built-cell" if cell.needs else "cell",
            "data-name": cell.name,
            "data-version": blocks.code_version(cell),
            "data-needs": cell.needs or None,
            "data-draws": "" if cell.figure else None,
        }
        return self.html.block(Markup(html), own | attributes)

    def scratch(self, part: Part) -> str:
        self.resolver.run(None)  # a page needs a script to have names at hand
        attributes = self.block_attributes(f"scratch.{part.text}")
        return self.html.scratch(part.text, part.label, attributes)

    def asset_url(self, path: str) -> str:
        """The address changes with the content, so no browser keeps a stale copy."""
        return f"{self.link(path)}?v={self.course.asset_version(path)}"

    def image(self, part: Part, alt: str) -> Markup:
        drawing = self.resolver.cell(part.text).figure
        if drawing is None or not alt:
            raise ValueError('name a cell that draws, and give it "alt text"')
        slug, name = self.resolver.split(part.text)
        urls = {
            theme: self.asset_url(
                assets.figure_path(slug, name, self.page.language, theme)
            )
            for theme in assets.THEMES
        }
        return self.html.image(drawing, urls, alt)

    def figure(self, part: Part, alt: str) -> Block:
        image, code = self.image(part, alt), ""
        if shows_code(part, self.page):
            code = self.html.figure_code(
                self.resolver.cell(part.text), self.page.language
            )

        def with_caption(caption: Markup) -> str:
            html = f"{self.html.figure(image, caption, part.text)}{code}"
            return self.runnable(part, html) if code else html

        return with_caption

    def audio(self, part: Part, label: str) -> str:
        slug, name = self.resolver.split(part.text)
        run = self.resolver.run(slug)
        if name not in run.data | run.files:
            raise ValueError(f"the lesson neither reads nor writes {name}")
        path = (
            assets.file_path(slug, name)
            if name in run.files
            else assets.data_path(name)
        )
        cells = run.cells.values() if slug == self.page.slug else []
        maker = next((cell.name for cell in cells if name in cell.files), None)
        return self.html.audio(self.asset_url(path), label, maker, name)

    def playground(self, part: Part, alt: str) -> str:
        """The script named after the page, over a cell's figure as its still."""
        slug = self.page.slug
        script = f"assets/js/playgrounds/{slug}.js"
        if not self.course.has_file(f"docs/{script}"):
            raise ValueError(f"there is no docs/{script}")
        if not self.resolver.run(slug).shared:
            raise ValueError("the lesson must share(...) the playground's data")
        data = self.asset_url(assets.file_path(slug, assets.PLAYGROUND_DATA))
        return self.html.playground(slug, data, self.image(part, alt), self.runtime())

    def editor(self, part: Part) -> str:
        starter = self.resolver.exercise(part)
        path = assets.starter_path(part.text, self.page.language)
        if self.course.is_offline:  # from disk, a link to a file would only show it
            url = "data:text/x-python;charset=utf-8," + quote(starter)
        else:
            url = self.link(path)
        return self.html.editor(part.text, starter, url, self.python())

    def runtime(self) -> str:
        is_built = self.course.has_asset(assets.RUNTIME_MANIFEST)
        return self.asset_url(assets.RUNTIME_MANIFEST) if is_built else ""

    def offered(self, paths: list[str]) -> dict[str, str]:
        """Addresses by file name, for those of the files that this build made."""
        made = filter(self.course.has_asset, paths)
        return {path.rpartition("/")[2]: self.link(path) for path in made}

    def course_path(self) -> str:
        """A card for each part, with its picture and its lessons."""
        language, cards = self.page.language, []
        for section in self.course.syllabus.sections:
            if section.lessons:
                pages = [self.course.page(language, slug) for slug in section.slugs]
                links = {p: self.link(page_source(language, p.slug)) for p in pages}
                title = self.course.section_title(section, language)
                picture = Part("figure", section.picture, 1)
                image = self.image(picture, title) if section.picture else ""
                cards.append((section.name, title, image, links))
        return self.html.path(cards)

    def effort(self, slug: str) -> Effort:
        return effort(self.course.page("en", slug), self.course.cells(slug))

    def timetable(self, minutes_a_week: int) -> str:
        syllabus, language = self.course.syllabus, self.page.language
        slugs = [slug for slug in syllabus.lessons if slug not in syllabus.optional]
        efforts = {slug: self.effort(slug) for slug in slugs}
        urls = {slug: self.link(page_source(language, slug)) for slug in slugs}
        dealt = weeks(efforts, minutes_a_week)
        pages = {slug: self.course.page(language, slug) for slug in slugs}
        return self.html.timetable(dealt, efforts, pages, urls)

    def course_downloads(self) -> str:
        book = assets.book_name(self.page.language)
        names = [assets.COURSE_ZIP, book, assets.OFFLINE_ZIP]
        urls = self.offered([assets.download_path(name) for name in names])
        return self.html.course_downloads(*map(urls.get, names))

    def bar(self) -> str:
        """Under the title: the other view and the downloads; or why there are none."""
        page, run = self.page, self.course.run(self.page.slug)
        if run is None:
            return ""
        if run.failure:
            return str(self.html.failure(run.failure))
        stem = assets.download_path(assets.download_stem(page), page.language)
        code = self.offered([f"{stem}.{kind}" for kind in ("py", "ipynb", "zip")])
        loose = [] if self.course.is_offline else run.data  # there, the zip holds them
        data = self.offered([assets.data_path(name) for name in loose])
        copier = f"{stem}.copy.js"
        program = self.asset_url(copier) if self.course.has_asset(copier) else ""
        other = page_source if self.in_notebook else notebook_source
        view = self.link(other(page.language, page.slug))
        time = self.effort(page.slug)
        bar = self.html.bar(page, time, view, self.in_notebook, program, code, data)
        return str(bar)
