"""What the teaching page promises."""

import contextlib
import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from lessonkit.export.chromium import QUIET, find_chromium
from tests.browser.hands import assert_accessible, choose, printed, run, stored

LESSON = "en/cost-function/"
QUESTION, OPTION = "You copy every city", "It stays the same"
ANSWERS = [
    "The cost is an average",  # the right option's explanation
    "but so does",  # a wrong option's
    "This is the baseline",  # of a task
    "Start with an empty list",  # a hint
    "Each slope gets residuals of its own",  # the solution
    "✓",
]


def on_paper(page):
    sheets = PdfReader(io.BytesIO(page.pdf())).pages
    return "".join("".join(sheet.extract_text() for sheet in sheets).split())


def test_a_lesson_prints_without_answers_or_with_them_and_stores_nothing(visit):
    stand_in = "window.print = () => document.body.dataset.printed = ''"
    page = visit(LESSON, before=stand_in, color_scheme="dark")
    page.locator(".editor textarea").fill("my_own_attempt")
    choose(page.locator(".quiz").first, "right")
    before = stored(page)
    worksheet = on_paper(page)
    page.get_by_role("button", name="Print with answers").click()
    page.wait_for_selector("[data-printed]")
    key = on_paper(page)
    for text in (QUESTION, OPTION, "def slice_costs", *ANSWERS):
        assert text.replace(" ", "") in key, text
        assert (text.replace(" ", "") in worksheet) == (text not in ANSWERS), text
    assert "my_own_attempt" not in worksheet + key
    expect(page.locator(".quiz > [open], .with-answers")).to_have_count(1)
    assert stored(page) == before

    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("article")).to_have_css("color", re.compile(r"\(0, 0, 0"))
    expect(page.locator("img.only-dark:visible")).to_have_count(0)
    expect(page.locator(".stage img.only-light")).to_be_visible()


def test_a_playground_fills_a_projector_and_comes_back(play):
    box = play(LESSON, viewport={"width": 1920, "height": 1080})
    plot = box.locator("svg.plot").first
    small = plot.bounding_box()["width"]
    box.get_by_role("button", name="Full screen").click()
    leave = box.get_by_role("button", name="Leave full screen")
    expect(leave).to_be_visible()
    assert plot.bounding_box()["width"] > 1.5 * small
    expect(box.get_by_role("button", name="Reset")).to_be_in_viewport()
    assert_accessible(box.page, resize=False)
    leave.click()
    expect(box.page.locator(":fullscreen")).to_have_count(0)


@pytest.mark.parametrize("slug", ["k-means", "simultaneous-update", "own-data"])
def test_a_tall_playground_keeps_its_controls_on_a_small_projector(play, slug):
    box = play(f"en/{slug}/", viewport={"width": 1024, "height": 768})
    box.get_by_role("button", name="Full screen").click()
    expect(box.page.locator(":fullscreen")).to_have_count(1)
    for part in (".dock", "svg.plot"):
        expect(box.locator(part).first).to_be_in_viewport(ratio=0.99)


def test_a_worksheet_does_not_wrap_its_code(visit):
    """The parameters of `descend` fill nearly all of the 88 columns that code may."""
    sheets = PdfReader(io.BytesIO(visit("en/gradient-descent/").pdf(format="A4"))).pages
    text = "\n".join(sheet.extract_text() for sheet in sheets)
    assert re.search(r"x: Vector, y: Vector, w: .* learning_rate: .* steps: int", text)


@pytest.mark.usefixtures("runtime")
def test_code_runs_and_is_copied_where_the_page_is_not_secure(browser, base):
    """Browsers trust 127.0.0.1, so this one knows the test's server by another name."""
    alias = ["--host-resolver-rules=MAP classroom.test 127.0.0.1", "--no-proxy-server"]
    launched = browser.browser_type.launch(
        executable_path=find_chromium(), args=[*QUIET, *alias]
    )
    with contextlib.closing(launched):
        page = launched.new_page()
        page.goto(base.replace("127.0.0.1", "classroom.test") + "en/setup/")
        assert page.evaluate("isSecureContext") is False
        block = page.locator(".cell.started").first
        assert run(block) == "It ran to the end."
        assert printed(block) == "area: 6.25\n"  # 2.5 squared
        block.locator(".md-code__button").click()
        page.locator(".search-open").click()
        page.keyboard.press("Control+v")
        pasted = page.get_by_role("searchbox").input_value()
        assert pasted.split() == block.locator("pre code").text_content().split()
