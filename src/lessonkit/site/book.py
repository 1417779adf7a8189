"""A PDF book, printed by Chromium from the pages of the offline site."""

import io
import os
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup
from playwright.sync_api import Page
from pypdf import PdfReader

from lessonkit.loading import interface_catalogue
from lessonkit.pages.templating import ENVIRONMENT, interface_text
from lessonkit.project import Project, url_prefix

SCREEN_ONLY = (
    ".headerlink, .only-dark, .lesson-bar p + p, .lesson-bar a, .editor-offline a, "
    "audio, script, link, .md-button"
)


@dataclass(frozen=True)
class Chapter:
    slug: str
    title: str
    part: str  # the title of the part that it opens, if it opens one
    html: Markup
    folded: Markup  # its folded code, which is printed after it


def read_html(path: Path) -> BeautifulSoup:
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def answers_after_options(soup: BeautifulSoup, quiz: Tag) -> None:
    """On paper nothing folds, so the explanations move below all the options."""
    options = soup.new_tag("ol", attrs={"class": "options"})
    answers = soup.new_tag("ol", attrs={"class": "answers"})
    for option in quiz.select(":scope > details"):
        summary = option.select("summary")[0].extract()
        summary.name = option.name = "li"
        options.append(summary)
        answers.append(option.extract())
    quiz.extend([options, answers])


def tabs_in_a_row(tabs: Tag) -> None:
    for label, block in zip(
        tabs.select("label"), tabs.select(".tabbed-block"), strict=True
    ):
        label.name = "h4"
        tabs.insert_before(label.extract(), *block.contents)
    tabs.decompose()


def take_folded_code(soup: BeautifulSoup, article: Tag, slug: str) -> Markup:
    """Pages of helper code would interrupt a lesson, so only links to it stay."""
    folds = article.select("details.lesson-fold")
    for number, fold in enumerate(folds, start=1):
        summary = fold.select("summary")[0]
        summary.insert(0, f"[{number}] ")
        fold["id"] = f"{slug}--folded-{number}"
        attributes = {"class": "moved", "href": f"#{fold['id']}"}
        fold.replace_with(soup.new_tag("a", attrs=attributes, string=summary.text))
    return Markup("".join(map(str, folds)))


def chapter_html(folder: Path, slug: str, slugs: list[str]) -> tuple[Markup, Markup]:
    """The lesson, and its folded code."""
    soup = read_html(folder / f"{slug}.html")
    article = soup.select("article")[0]
    for element in article.select(SCREEN_ONLY):
        element.decompose()
    for quiz in article.select(".quiz"):
        answers_after_options(soup, quiz)
    for tabs in article.select(".tabbed-set"):
        tabs_in_a_row(tabs)
    for element in article.select("details"):
        element["open"] = ""
    for element in article.select("img"):
        del element["loading"]
    for element in article.select("[id]"):
        element["id"] = f"{slug}--{element['id']}"
    for link in article.select("a[href]:not([href^=http])"):
        file, _, anchor = str(link["href"]).partition("#")
        target = file.removesuffix(".html") or slug
        if target in slugs:
            link["href"] = f"#{target}--{anchor}" if anchor else f"#{target}"
        else:
            link.unwrap()
    folded = take_folded_code(soup, article, slug)
    return Markup(article.decode_contents()), folded


def chapters(folder: Path, home: BeautifulSoup) -> list[Chapter]:
    """In the order of the site's navigation, without the home page."""
    links = home.select(".md-nav--primary a.md-nav__link[href$='.html']")[1:]
    slugs = [str(link["href"]).removesuffix(".html") for link in links]
    found = []
    for link, slug in zip(links, slugs, strict=True):
        item = link.find_parent("li")
        section = (
            item and not item.find_previous_sibling("li") and item.find_parent("li")
        )
        part = section.select("label")[0].get_text(strip=True) if section else ""
        html = chapter_html(folder, slug, slugs)
        found.append(Chapter(slug, link.get_text(strip=True), part, *html))
    return found


def print_book(project: Project, site: Path, language: str, page: Page) -> bytes:
    """It is printed twice: the first time tells where each chapter starts."""
    folder = site / url_prefix(language)
    home = read_html(folder / "index.html")
    context = {
        "_": interface_text(interface_catalogue(project, language)).get,
        "language": language,
        "title": home.select(".md-header__topic")[0].get_text(strip=True),
        "subtitle": home.select("meta[name=description]")[0]["content"],
        "licence": home.select(".md-copyright")[0].get_text(strip=True),
        "address": os.environ.get("SITE_URL", ""),
        "picture": home.select("article img")[0]["src"],
        "styles": [link["href"] for link in home.select("link[rel=stylesheet]")],
        "chapters": chapters(folder, home),
    }
    numbers: dict[str, int] = {}
    source = folder / "book.html"
    for _ in range(2):
        html = ENVIRONMENT.get_template("book.html").render(context, numbers=numbers)
        source.write_text(html, encoding="utf-8")
        page.goto(source.as_uri(), timeout=0)
        page.evaluate("document.fonts.ready")
        pdf = page.pdf(
            prefer_css_page_size=True, print_background=True, outline=True, tagged=True
        )
        reader = PdfReader(io.BytesIO(pdf))
        numbers = {
            name.lstrip("/"): (reader.get_destination_page_number(place) or 0) + 1
            for name, place in reader.named_destinations.items()
        }
    source.unlink()
    return pdf
