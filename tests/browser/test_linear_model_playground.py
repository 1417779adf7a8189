import pytest

from tests.browser.hands import tasks_done

PAGE = "en/linear-model/"


def set_line(box, w, b):
    box.get_by_role("slider", name="Slope w").fill(str(w))
    box.get_by_role("slider", name="Intercept b").fill(str(b))


@pytest.mark.parametrize(
    ("w", "b", "words"), [(-1, -20, "falls"), (0, 12, "level"), (3, 12, "rises")]
)
def test_the_numbers_and_words_describe_the_line(play, w, b, words):
    box = play(PAGE)
    set_line(box, w, b)
    text = box.inner_text().replace("\N{MINUS SIGN}", "-")
    assert f"f(x) = {w:.2f}x {'-' if b < 0 else '+'} {abs(b):.2f}" in text
    assert f"f(7) = {7 * w + b:.2f}" in text
    assert words in box.locator(".status").inner_text()


def test_the_tasks_need_both_parameters(play):
    box = play(PAGE)
    for w, b in [(2, -1), (0, 0), (1.5, 5), (1, -2.5)]:
        set_line(box, w, b)
    assert tasks_done(box) == [False, False]
    set_line(box, 0, 5)
    assert tasks_done(box) == [True, False]
    set_line(box, 1.5, -6)
    assert tasks_done(box) == [True, True]


def test_reset_brings_back_the_first_line(play):
    box = play(PAGE)
    set_line(box, 2, -1)
    box.get_by_role("button", name="Reset").click()
    assert "f(7) = 15.00" in box.inner_text()
