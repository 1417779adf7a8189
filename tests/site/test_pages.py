import gzip
import re
from urllib.parse import urlsplit

import pytest

from tests.course import SYLLABUS
from tests.site.pages import NUMBERED, PAGES, SCRIPTED, linked_file, read

VIEWS = [f"{page}notebook/" for page in SCRIPTED]
PLAYGROUNDS = {
    *("linear-model", "cost-function", "gradient-descent", "learning-rate"),
    *("simultaneous-update", "multiple-features", "overfitting", "k-means"),
    *("cocktail-party", "own-data"),
}


@pytest.mark.parametrize("page", PAGES + VIEWS)
def test_every_link_leads_somewhere_and_nothing_is_left_raw(site, page):
    soup = read(site, page)
    for element in soup.select("[href], [src]"):
        url = urlsplit(element.get("href") or element["src"])
        if url.scheme or url.netloc:
            assert element.name == "a", element
            continue
        target = linked_file(site, page, url.path)
        assert target.is_file() or (target / "index.html").is_file(), element
        if url.fragment and target.is_dir():
            other = read(site, target.relative_to(site.resolve()))
            assert other.find(id=url.fragment), element
    prose = "".join(
        text for text in soup.article.strings if not text.find_parent(["pre", "code"])
    )
    for raw in ("{{", "??", "!!!", "**", "\\frac", "\ue000", "\ue002", "](", "{#"):
        assert raw not in prose
    assert all(image["alt"] for image in soup.article.select("img"))


@pytest.mark.parametrize("page", PAGES)
def test_a_page_describes_itself_and_names_its_twin(site, page):
    soup = read(site, page)
    assert soup.html["lang"] == ("en" if page.startswith("en/") else "zh")
    assert len(soup.select_one("meta[name=description]")["content"]) > 15
    assert [link["hreflang"] for link in soup.select("link[rel=alternate]")] == [
        "zh",
        "en",
    ]


@pytest.mark.parametrize("page", SCRIPTED)
def test_lesson_html_is_under_25_kb(site, page):
    assert len(gzip.compress((site / page / "index.html").read_bytes())) < 25_000


@pytest.mark.parametrize("page", SCRIPTED)
def test_the_notebook_view_has_every_cell_figure_and_formula(site, page):
    lesson, view = read(site, page), read(site, f"{page}notebook/")
    cells = [cell.text.strip() for cell in view.select(".jp-InputArea pre")]
    assert cells == [block.text.strip() for block in lesson.select(".lesson-code")]
    printed = lesson.select(".lesson-output, .lesson-warning")
    assert [o.text for o in view.select(".jp-Cell samp")] == [o.text for o in printed]
    prompts = [prompt.text for prompt in view.select(".jp-InputPrompt")]
    assert prompts == [f"In [{n + 1}]:" for n in range(len(cells))]
    for selector in ("article math", "article img"):
        assert len(view.select(selector)) == len(lesson.select(selector))


def verdicts(site, page):
    quizzes = read(site, page).select(".quiz")
    return [[o["class"][0] for o in q.select(":scope > details")] for q in quizzes]


@pytest.mark.parametrize("page", NUMBERED)
def test_quizzes_have_one_right_answer_and_explain_every_option(site, page):
    assert len(verdicts(site, page)) in (3, 4)
    assert verdicts(site, page) == verdicts(site, page.removeprefix("en/"))
    for options in verdicts(site, page):
        assert options.count("right") == 1 and options.count("wrong") >= 1
    assert all(option.p for option in read(site, page).select(".quiz > details"))


@pytest.mark.parametrize("page", SCRIPTED)
def test_playgrounds_and_exercises_are_where_they_belong(site, page):
    soup, slug = read(site, page), page.split("/")[-2]
    assert soup.select(".playground .stage img") or slug not in PLAYGROUNDS
    is_past_part_1 = (SYLLABUS.number(slug) or 0) >= SYLLABUS.number("linear-model")
    assert soup.select(".exercise .editor a[download]") or not is_past_part_1
    for exercise in soup.select(".exercise"):
        kinds = [fold["class"][0] for fold in exercise.select(":scope > details")]
        assert kinds == ["tip", "tip", "success"]


@pytest.mark.parametrize("page", NUMBERED)
def test_every_question_has_an_id_that_both_languages_share(site, page):
    ours, theirs = (
        [quiz["data-id"] for quiz in read(site, each).select(".quiz")]
        for each in (page, page.removeprefix("en/"))
    )
    assert ours == theirs and len(set(ours)) == len(ours)


def test_the_notebook_view_leads_to_its_neighbours(site):
    view = "en/cost-function/notebook/"
    links = read(site, view).select(".md-footer__link")
    reached = [linked_file(site, view, link["href"]) for link in links]
    slugs = [
        path.parent.name if path.name == "notebook" else path.name for path in reached
    ]
    assert slugs == ["linear-model", "derivatives"]


def test_the_timetable_adds_up_the_minutes_that_the_lessons_state(site):
    *rows, total = read(site, "en/teaching/").select("article tbody tr")
    listed, sums = [], []
    for row in rows:
        slugs = [link["href"].strip("./") for link in row.select("a")]
        bars = [read(site, f"en/{slug}/").select_one(".lesson-bar") for slug in slugs]
        stated = [map(int, re.findall(r"about (\d+)", bar.text)) for bar in bars]
        sums.append([sum(column) for column in zip(*stated, strict=True)])
        assert [int(cell.text) for cell in row.select("td")[2:]] == sums[-1]
        assert sum(sums[-1]) <= 3 * 45
        listed += slugs
    assert listed == [s for s in SYLLABUS.lessons if s not in SYLLABUS.optional]
    assert [int(cell.text) for cell in total.select("td")] == [
        sum(column) for column in zip(*sums, strict=True)
    ]
