"""The built site's pages."""

import functools
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

from tests.course import LESSONS, PROJECT, SYLLABUS

PREFIXES = ("", "en/")
PAGES = [
    f"{p}{s}/".replace("index/", "") for p in PREFIXES for s in PROJECT.page_slugs()
]
SCRIPTED = [f"{prefix}{slug}/" for prefix in PREFIXES for slug in LESSONS]
NUMBERED = [f"{prefix}{slug}/" for prefix in PREFIXES for slug in SYLLABUS.lessons]


@functools.cache
def read(site, page):
    html = (site / page / "index.html").read_text(encoding="utf-8")
    return BeautifulSoup(html, "html.parser")


def linked_file(site, page, url):
    return (site / page / unquote(urlsplit(url).path)).resolve()


def downloads(site, page):
    """The files under a lesson's title, by the name that they are saved as."""
    links = read(site, page).select(".lesson-bar a[download]")
    return {a["download"]: linked_file(site, page, a["href"]) for a in links}


def printed(site, page):
    return "".join(block.text for block in read(site, page).select(".lesson-output"))
