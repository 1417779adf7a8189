"""What `python -m lessonkit.publish` makes: the hosted site, the zip and the books."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.course import PROJECT
from tests.course import page as source_page
from tests.oracles import ROOT
from tests.site.pages import PAGES, linked_file, read

ADDRESS = "https://example.org/course/"
LIVE_ONLY = (
    *("Press Run", "press Run", "Press Step", "Drag either end"),
    *("Bring the cost below", "Save them to a file", "Only your first choice counts"),
)
STILL = (
    *("Move the line, and watch its cost", "print(compute_cost(x, y, w=0, b=3))"),
    *("mlsteps check slice_costs.py", "mlsteps check my_code.py"),
)


@pytest.fixture(scope="module")
def published(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    command = [sys.executable, "-m", "lessonkit.publish", "--site-dir", folder]
    subprocess.run(
        command, cwd=ROOT, env=os.environ | {"SITE_URL": ADDRESS}, check=True
    )
    return folder


def test_the_address_reaches_the_sitemap_the_twins_and_the_404_page(published):
    sitemap = (published / "sitemap.xml").read_text(encoding="utf-8")
    assert all(f"<loc>{ADDRESS}{page}</loc>" in sitemap for page in PAGES)
    for page in ("", "k-means/"):
        links = read(published, page).select("link[rel=alternate]")
        assert [link["href"] for link in links] == [
            ADDRESS + page,
            f"{ADDRESS}en/{page}",
        ]
    assert 'href="/course/en/"' in (published / "404.html").read_text(encoding="utf-8")


def test_the_home_page_links_only_what_its_build_made(published, site):
    for built, count in [(site, 1), (published, 3)]:
        links = read(built, "en/").select(".downloads a")
        assert [linked_file(built, "en/", a["href"]).is_file() for a in links] == [
            True
        ] * count


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_book_has_contents_bookmarks_and_page_numbers(published, language):
    book = PdfReader(published / f"downloads/mlsteps-{language}.pdf")
    marks = {
        "".join(m.title.split()): m for m in book.outline if not isinstance(m, list)
    }
    contents, starts = book.pages[1].extract_text(), []
    for slug in set(PROJECT.page_slugs()) - {"index"}:
        title = "".join(source_page(language, slug).headings[0].text.split())
        index = book.get_destination_page_number(marks[title])
        starts.append(index + 1)
        assert str(index + 1) in book.pages[index].extract_text()
    listed = re.findall(r"\D(\d+)$", contents, re.MULTILINE)
    assert list(map(int, listed)) == sorted(starts)


def test_the_book_names_the_website_and_keeps_folded_code_out_of_the_way(published):
    book = PdfReader(published / "downloads/mlsteps-en.pdf")
    assert ADDRESS in book.pages[0].extract_text()
    start, end = (
        book.get_destination_page_number(book.named_destinations[f"/{slug}"])
        for slug in ("cost-function", "derivatives")
    )
    text = "".join("".join(s.extract_text() for s in book.pages[start:end]).split())
    lesson, folded = text.split("Foldedcode")
    assert "[1]Setup" in lesson and "[1]Setup" in folded
    assert "importnumpy" in folded and "plt.show()" not in lesson


def test_the_book_and_the_offline_site_ask_for_nothing_that_they_lack(published):
    book = PdfReader(published / "downloads/mlsteps-en.pdf")
    with zipfile.ZipFile(published / "downloads/mlsteps-offline.zip") as offline:
        names = [f"mlsteps/en/{slug}.html" for slug in PROJECT.page_slugs()]
        pages = [BeautifulSoup(offline.read(name), "html.parser") for name in names]
    texts = [sheet.extract_text() for sheet in book.pages], [p.text for p in pages]
    for text in ("".join("".join(each).split()) for each in texts):
        for phrase in (*LIVE_ONLY, *STILL):
            assert (phrase.replace(" ", "") in text) == (phrase in STILL), phrase
    # From disk, a browser shows any other file in place of the page.
    for link in (link for page in pages for link in page.select("a[download]")):
        assert re.search(r"^data:|\.zip$", link["href"])


@pytest.mark.parametrize(
    ("folder", "query", "title"),
    [("", "正规方程", "正规方程"), ("en", "overfitting", "Overfitting")],
)
def test_the_offline_site_works_from_disk(
    published, visit, tmp_path, folder, query, title
):
    shutil.unpack_archive(published / "downloads/mlsteps-offline.zip", tmp_path)
    page = visit((tmp_path / "mlsteps" / folder / "index.html").as_uri())
    page.on("console", lambda m: m.type == "error" and visit.faults.append(m.text))
    page.on("requestfailed", lambda request: visit.faults.append(request.url))
    page.locator(".cards a[href='cost-function.html']").click()
    still = page.locator(".playground img").first
    still.scroll_into_view_if_needed()
    still.evaluate("image => image.decode()")
    assert (
        page.evaluate(
            "document.fonts.load('1em \"Course Math\"').then((f) => f.length)"
        )
        == 1
    )
    expect(
        page.locator(
            ":is(.playground, .exercise) :is(input, textarea, .control-button)"
        )
    ).to_have_count(0)
    page.locator(".search-open").click()
    page.get_by_role("searchbox").fill(query)
    page.locator(".search a").first.click()
    expect(page.locator("article > h1").last).to_contain_text(title)
