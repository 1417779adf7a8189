import pytest
from playwright.sync_api import expect

from tests.browser.hands import FORMAT_1, choose, holding, stored
from tests.course import SYLLABUS

BLOCKED = (
    "Object.defineProperty(window, 'localStorage', {get() { throw Error('no'); }})"
)
FULL = "Storage.prototype.setItem = () => { throw Error('full'); }"
DAMAGED = "Storage.prototype.getItem = () => '{\"<b>'"


def ticked(page):
    return page.locator(".md-nav--primary a:has(.tick)")


def test_stored_progress_and_drafts_open(visit, base):
    page = visit("en/", before=holding(FORMAT_1))
    expect(page.locator(".continue")).to_have_attribute(
        "href", base + "en/derivatives/"
    )
    page.goto(base + "cost-function/")
    expect(ticked(page)).to_contain_text(["代价函数"])
    expect(page.locator(".editor textarea")).to_have_value("草稿")
    assert stored(page) == FORMAT_1
    page.get_by_role("button", name="撤销重置").click()
    expect(page.locator(".editor textarea")).to_have_value("before Reset")


def test_two_tabs_in_two_languages_keep_each_others_progress(visit, base):
    first = visit("en/what-is-ml/")
    second = first.context.new_page()
    second.goto(base + "supervised-learning/")
    for page in (first, second):
        page.locator(".finish button").click()
    expect(ticked(first)).to_have_count(2)
    second.reload()
    expect(ticked(second)).to_have_count(2)
    second.locator(".finish button").click()
    expect(ticked(first)).to_have_count(1)


def test_answers_are_kept_across_visits_and_languages_and_finish_a_lesson(visit, base):
    page = visit("en/cost-function/")
    expect(page.locator(".finish button")).to_have_attribute("aria-pressed", "false")
    *others, last = page.locator(".quiz").all()
    page.get_by_text("It halves").click()
    for quiz in others:
        choose(quiz, "right")
    page.goto(base + "cost-function/")
    expect(page.locator(".quiz > .right[open]")).to_have_count(len(others))
    expect(page.locator(".quiz > .wrong[open] > summary")).to_contain_text("半")
    expect(ticked(page)).to_have_count(0)
    choose(last, "right")
    expect(ticked(page)).to_have_count(1)


def test_continue_follows_work_and_not_a_glance(visit, base):
    page = visit("en/what-is-ml/")
    expect(page.locator(".finish button")).to_be_visible()
    choose(page.locator(".quiz").first, "wrong")
    page.goto(base + "en/cost-function/#recap")
    expect(page.locator(".finish button")).to_be_visible()
    page.goto(base + "en/")
    expect(page.locator(".continue")).to_have_attribute("href", base + "en/what-is-ml/")


def test_after_the_main_path_the_home_page_offers_the_review(visit, base):
    main_path = set(SYLLABUS.lessons) - SYLLABUS.optional
    page = visit("en/", before=holding({f"finished.{s}": "yes" for s in main_path}))
    page.get_by_role("link", name="All finished").click()
    assert page.url == base + "en/review/"


@pytest.mark.parametrize("storage", [BLOCKED, FULL, DAMAGED])
def test_bad_storage_breaks_nothing(visit, base, storage):
    page = visit("en/cost-function/", before=storage)
    page.locator(".finish button").click()
    expect(ticked(page)).to_have_count(0)
    expect(page.get_by_text("cannot save your progress")).to_have_count(
        int(storage != DAMAGED)
    )
    page.locator("label[for=__palette_1]").click()
    page.locator(".editor textarea").fill("draft")
    expect(page.locator(".playground .live")).to_be_visible()
    expect(page.get_by_text("cannot save your draft")).to_have_count(
        int(storage != DAMAGED)
    )
    page.goto(base + "en/")
    expect(page.get_by_role("link", name="Start lesson 1")).to_be_visible()
