import json
import re

import numpy as np
import pytest

from tests.browser.hands import call, centre, tasks_done
from tests.browser.handwriting import MORE_STYLES, STYLES, written
from tests.network_oracles import DIGITS, PIXELS, TEST, digit_network, trained

PAGE = "en/backpropagation/"
MATHS = "playgrounds/backpropagation-maths.js"
ALL_TO_PIXELS = f"""async (drawings) => {{
  const {{ toPixels }} = await import(new URL("../../assets/js/{MATHS}", location));
  return JSON.parse(drawings).map(toPixels);
}}"""


def answer(box):
    return int(re.search(r"reads (\d)", box.locator(".status").inner_text())[1])


def draw(box, strokes, by_finger):
    box.get_by_role("button", name="Clear").click()
    pad = box.locator(".pad")
    middle, side = centre(pad), pad.bounding_box()["width"]
    mouse, session = box.page.mouse, box.page.context.new_cdp_session(box.page)
    for stroke in strokes:
        first, *rest = (middle + side * (np.array(stroke) - 0.5)).tolist()
        if by_finger:
            moves = [("touchMove", [point]) for point in rest]
            for kind, points in [("touchStart", [first]), *moves, ("touchEnd", [])]:
                touches = [{"x": x, "y": y} for x, y in points]
                session.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches}
                )
        else:
            mouse.move(*first)
            mouse.down()
            for point in rest:
                mouse.move(*point)
            mouse.up()


def test_it_reads_digits_drawn_by_mouse_and_by_finger(play):
    box = play(PAGE, has_touch=True, viewport={"width": 360, "height": 740})
    rng, right = np.random.default_rng(0), []
    for i, (digit, style) in enumerate(MORE_STYLES):
        draw(box, written(style, rng), by_finger=i % 2)
        if answer(box) == digit:
            right.append(digit)
    print(f"Read {len(right)} of {len(MORE_STYLES)}")
    assert set(right) == set(range(10))
    assert len(right) >= 0.8 * len(MORE_STYLES)


@pytest.mark.parametrize("styles", [STYLES, MORE_STYLES], ids=["first", "more"])
def test_drawings_of_any_size_place_and_slant_look_like_the_data(play, styles):
    page, rng = play(PAGE).page, np.random.default_rng(1)
    labels = np.repeat([digit for digit, _ in styles], 10)
    drawings = [written(style, rng) for _, style in styles for _ in range(10)]
    pixels = np.array(page.evaluate(ALL_TO_PIXELS, json.dumps(drawings)))
    is_right = trained(digit_network).predict(pixels) == labels
    print(
        f"Read {is_right.mean():.1%}; by style: {is_right.reshape(-1, 10).sum(axis=1)}"
    )
    assert is_right.mean() >= 0.85
    assert min(is_right[labels == digit].mean() for digit in range(10)) >= 0.6
    assert pixels.sum(axis=1) == pytest.approx(PIXELS.sum(axis=1).mean(), rel=0.05)
    for scribble in [[[5, 5]], [[5, 5], [5, 5]], [[0, 7], [90, 7]]]:
        assert 0 < sum(call(page, MATHS, "toPixels", [scribble])) < 64


def test_the_page_names_the_style_that_the_data_lacks(play):
    box, rng = play(PAGE), np.random.default_rng(2)
    assert "an upright 1 with a base for a 2" in box.inner_text()
    style = "0,25 25,0 | 25,0 25,100 | 0,100 50,100"
    drawings = json.dumps([written(style, rng) for _ in range(10)])
    pixels = box.page.evaluate(ALL_TO_PIXELS, drawings)
    assert np.mean(trained(digit_network).predict(pixels) == 2) > 0.5
    # In the data, a 1's base juts out to the right of its stem, as an L's does.
    ones = PIXELS[DIGITS == 1].reshape(-1, 8, 8)
    based = ones[ones[:, 7].sum(axis=1) > ones[:, 4].sum(axis=1) + 1.5]
    stem, base = (
        np.mean(based[:, r] @ np.arange(8) / based[:, r].sum(1)) for r in (2, 7)
    )
    assert len(based) > 10 and base > stem + 1


def test_the_gallery_gives_the_keyboard_the_lessons_own_answers(play):
    box = play(PAGE)
    assert tasks_done(box) == [False] * 3
    P = trained(digit_network).predict_proba(PIXELS[TEST])
    rows = [*map(list(DIGITS[TEST]).index, range(10)), *P.max(axis=1).argsort()[:2]]
    for choice, row in zip(box.locator(".gallery button").all(), rows, strict=True):
        choice.press("Enter")
        assert (
            choice.get_attribute("aria-label") == f"A handwritten {DIGITS[TEST][row]}"
        )
        heights = box.locator(".bars i").evaluate_all(
            "bars => bars.map((bar) => parseFloat(bar.style.height) / 100)"
        )
        assert heights == pytest.approx(P[row], abs=0.03)
        assert answer(box) == np.argmax(heights)
    assert tasks_done(box) == [True] * 3
