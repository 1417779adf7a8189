import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import settle
from tests.site.pages import PAGES

PHONE = {"viewport": {"width": 360, "height": 740}}


@pytest.mark.parametrize("path", [*PAGES, "en/vectorization/notebook/"])
def test_on_a_phone_a_page_fits_and_a_first_visit_is_light(visit, site, path):
    page = visit(path, **PHONE)
    settle(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    urls = page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
    files = {site / url.split("/course/")[1].split("?")[0] for url in urls}
    sizes = {
        file: len(gzip.compress(file.read_bytes()))
        for file in [*files, site / path / "index.html"]
        if file.suffix != ".wav"
    }
    assert sum(sizes.values()) < 300_000
    playground = ("kit", "playgrounds", "playground.json")
    assert (
        sum(n for file, n in sizes.items() if set(playground) & set(file.parts))
        < 30_000
    )
    has_playground = page.locator(".playground").count() > 0
    assert any("kit" in file.parts for file in files) == has_playground


def test_the_language_switch_keeps_the_place(visit):
    page = visit("en/cost-function/#mistakes", **PHONE)
    settle(page)
    page.locator("#mistakes").evaluate(
        "(h) => scrollBy(0, h.getBoundingClientRect().y + 220)"
    )
    page.get_by_role("link", name="中文").dispatch_event("click")
    page.wait_for_url("**/course/cost-function/#mistakes")
    assert -400 < page.locator("#mistakes").bounding_box()["y"] < -100


def test_the_language_switch_keeps_the_page_and_the_theme(visit, base):
    page = visit("cost-function/", color_scheme="light")
    page.locator("label[for=__palette_1]").click()
    page.get_by_role("link", name="English").click()
    assert page.url == base + "en/cost-function/"
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    expect(page.locator("article img:visible").first).to_have_attribute(
        "src", re.compile(r"\.en\.dark\.")
    )
    page.locator(".md-footer__link--next").click()
    assert page.url == base + "en/derivatives/"


def test_copy_buttons_copy_a_block_and_the_whole_program(visit, site):
    page = visit("cost-function/", permissions=["clipboard-read", "clipboard-write"])
    block = page.locator("article .lesson-code:visible").first
    block.get_by_role("button").click()
    clipboard = "navigator.clipboard.readText()"
    assert (
        page.evaluate(clipboard).strip() == block.locator("code").text_content().strip()
    )
    page.locator(".copy-lesson").click()
    program = site / "downloads/zh/lesson_05_cost_function.py"
    assert page.evaluate(clipboard) == program.read_text(encoding="utf-8")


def test_a_quiz_shuffles_its_options(visit):
    page, places = visit("en/what-is-ml/"), set()
    for _ in range(12):  # the answer stays put by chance once in 3 ** 11 runs
        page.reload()
        options = page.locator(".quiz").first.locator("> details")
        places.add(options.evaluate_all("o => o.findIndex((e) => e.matches('.right'))"))
    assert len(places) > 1


@pytest.mark.parametrize(("motion", "moving"), [("no-preference", 2), ("reduce", 0)])
def test_the_line_on_the_home_page_moves_unless_asked_not_to(visit, motion, moving):
    page = visit("en/", reduced_motion=motion)
    running = """(box) => box.getAnimations({ subtree: true })
        .filter((each) => each.playState === "running").length"""
    assert page.locator(".learning-line").evaluate(running) == moving
    if moving:
        page.get_by_label("Pause").check()
        assert page.locator(".learning-line").evaluate(running) == 0


def test_without_javascript_there_are_stills_and_quizzes_and_no_dead_controls(visit):
    page = visit("en/cost-function/", java_script_enabled=False)
    expect(page.locator(".playground img").first).to_be_visible()
    expect(page.locator("article :is(button, input, textarea):visible")).to_have_count(
        0
    )
    option = page.locator(".quiz > .wrong").first
    option.locator("summary").press("Enter")
    expect(option.locator("p")).to_be_visible()


@pytest.mark.parametrize(
    ("path", "lack", "notice"),
    [
        ("setup/", "", []),
        ("setup/", "delete window.MathMLElement", ["浏览器太旧"]),
        ("en/setup/", "delete window.DecompressionStream", ["too old"]),
        ("en/setup/", "CSS.supports = () => false", ["too old"]),
    ],
)
def test_an_old_browser_is_told_the_versions_that_setup_states(
    visit, path, lack, notice
):
    page = visit(path, before=lack)
    expect(page.locator(".old-browser")).to_contain_text(notice)
    for text in page.locator(".old-browser").all_text_contents():
        stated = page.locator("#browsers + p strong").text_content()
        assert re.findall(r"\d+", text) == re.findall(r"\d+", stated)
