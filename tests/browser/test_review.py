"""The review page: its rounds of questions, and progress saved to a file."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.hands import (
    FORMAT_1,
    assert_accessible,
    choose,
    code_in,
    holding,
    stored,
)
from tests.site.pages import read

PAGE = "en/review/"
DRAFT = "draft.slice_costs"
MARKUP = "</textarea><img src=x onerror=alert(1)> 草稿"


def as_file(entries, **changes):
    content = {"course": "mlsteps", "format": 1, "entries": entries} | changes
    return json.dumps(content).encode()


def load(page, content, name="saved.json"):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load from a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})
    expect(page.locator(".backup .status")).to_contain_text(name)
    return page.locator(".backup .status").text_content()


def test_a_missed_question_comes_back_until_it_is_right_at_the_first_try(visit, base):
    page = visit(PAGE, before=holding({"finished.what-is-ml": "yes"}))
    page.goto(base + "cost-function/")
    quiz = page.locator(".quiz").first
    missed = page.locator(f".quiz[data-id='{quiz.get_attribute('data-id')}']")
    for verdict in ("wrong", "right"):
        choose(quiz, verdict)
    page.goto(base + PAGE)
    line = page.locator(".review > .status")
    for choices, count in [(("wrong", "right"), 1), (("right", "wrong"), 1), ((), 0)]:
        expect(line).to_contain_text(f"got wrong: {count}.")
        expect(missed).to_contain_text("You copy every city")
        expect(page.locator(".review details[open]")).to_have_count(0)
        sources = page.locator(".quiz-source").all_text_contents()
        assert sources.count("5. The cost function") == 1  # the others are not met yet
        assert len(sources) >= 4
        for verdict in choices:
            choose(missed, verdict)
        if choices == ("wrong", "right"):
            assert_accessible(page)
        page.get_by_role("button", name="Another round").click()


def test_an_answer_to_a_question_that_has_changed_is_not_shown(visit, base):
    old = {"answer.what-is-ml/0ld": "0,1,2", "tried.what-is-ml/0ld": "wrong"}
    page = visit(PAGE, before=holding(old))
    expect(page.locator(".review")).to_contain_text("Nothing to review yet")
    page.goto(base + "what-is-ml/")
    expect(page.locator(".finish button")).to_be_visible()
    expect(page.locator(".quiz > [open]")).to_have_count(0)


def test_all_of_format_1_travels_to_another_device_as_text(visit, base):
    entries = FORMAT_1 | {DRAFT: MARKUP}
    first, second = visit(PAGE, before=holding(entries)), visit(PAGE)
    with first.expect_download() as download:
        first.get_by_role("button", name="Save to a file").click()
    content = download.value.path().read_bytes()
    from_notepad = b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n")
    for copy in (from_notepad, content):
        assert load(second, copy, "<b>.json") == "Loaded <b>.json."
        assert stored(second) == entries
    expect(second.locator(".md-nav--primary .tick")).to_have_count(1)
    second.goto(base + "en/cost-function/")
    expect(second.locator(".editor textarea")).to_have_value(MARKUP)


@pytest.mark.parametrize(
    ("own_time", "their_time", "winner"),
    [
        ("2", "1", "own"),
        ("9", "10", "theirs"),
        ("1", None, "own"),
        (None, "1", "theirs"),
        (None, None, "own"),
    ],
)
def test_the_newer_work_wins_and_no_text_is_lost(visit, own_time, their_time, winner):
    def work(text, time):
        entries = {DRAFT: text, "last": text}
        times = {f"time.{key}": time for key in entries if time}
        return entries | times | {"undo.slice_costs": f"older {text}"}

    page = visit(PAGE, before=holding(work("own", own_time)))
    assert "differed: 1" in load(page, as_file(work("theirs", their_time)))
    after = stored(page)
    assert after[DRAFT] == after["last"] == winner
    texts = [text for key, text in after.items() if key.startswith(("draft", "undo"))]
    assert sorted(texts) == ["older own", "older theirs", "own", "theirs"]


def test_an_edit_is_newer_than_its_source_whatever_the_clocks_say(visit, base):
    in_2100 = "4102444800000"
    theirs = as_file({DRAFT: "theirs", f"time.{DRAFT}": in_2100})
    page = visit(PAGE)
    load(page, theirs)
    page.goto(base + "en/cost-function/")
    page.locator(".editor textarea").fill("theirs, improved")
    page.goto(base + PAGE)
    load(page, theirs)
    assert stored(page)[DRAFT] == "theirs, improved"


def test_a_lesson_in_another_tab_shows_loaded_answers(visit, base):
    lesson = visit("en/cost-function/")
    expect(lesson.locator(".finish button")).to_be_visible()
    name = lesson.locator(".quiz").first.get_attribute("data-id")
    page = lesson.context.new_page()
    page.goto(base + PAGE)
    load(page, as_file({f"answer.cost-function/{name}": "0"}))
    expect(lesson.locator(".quiz > [open] > summary")).to_have_text("It doubles")


def test_a_round_says_how_many_mistakes_it_leaves(visit, site):
    missed = {
        f"tried.{slug}/{quiz['data-id']}": "wrong"
        for slug in ("what-is-ml", "cost-function", "k-means")
        for quiz in read(site, f"en/{slug}/").select(".quiz")
    }
    page = visit(PAGE, before=holding(missed))
    expect(page.locator(".review .quiz")).to_have_count(6)
    left = f"later rounds: {len(missed) - 6}."
    expect(page.locator(".review > .status")).to_contain_text(left)


def test_an_old_file_undoes_nothing_that_was_done_since(visit, base):
    page = visit("en/cost-function/", before=holding(FORMAT_1))
    page.locator(".finish button").click()
    page.locator(".editor textarea").fill("newer")
    page.goto(base + PAGE)
    load(page, as_file(FORMAT_1))
    page.goto(base + "en/cost-function/")
    expect(page.locator(".finish button")).to_have_attribute("aria-pressed", "false")
    editor = page.locator(".editor.started")
    assert code_in(editor) == "newer"
    editor.get_by_role("button", name="Undo reset").click()
    assert code_in(editor) == FORMAT_1[DRAFT]


def test_a_bad_file_gets_a_reason_and_changes_nothing(visit):
    page, good = visit(PAGE, before=holding(FORMAT_1)), {"finished.pca": "yes"}
    damaged = [
        *(b"", b"null", b"[1]", b"\xff\xd8\xff", as_file(good)[:-3]),
        as_file(good, course="another"),
        as_file(good | {DRAFT: "?"}).replace(b"?", "草稿".encode("gbk")),
        *(as_file(entries) for entries in (None, "text", ["yes"])),
        *(as_file(good | bad) for bad in ({DRAFT: 1}, {"time.last": "x"}, {"a": "b"})),
    ]
    cases = [(content, "is damaged") for content in damaged]
    cases += [(as_file(good, format=2), "newer version"), (b" " * 20_000_001, "20 MB")]
    for number, (content, reason) in enumerate(cases):
        message = load(page, content, f"{number}.json")
        assert reason in message and message.endswith("Nothing was changed.")
    assert "is full" in load(page, as_file(good | {DRAFT: "x" * 6_000_000}))
    assert stored(page) == FORMAT_1
