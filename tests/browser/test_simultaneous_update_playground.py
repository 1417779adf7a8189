import numpy as np
import pytest

from mlsteps.loops import compute_gradient, descend
from tests.browser.hands import call, drag, drag_by_touch, tasks_done

PAGE = "en/simultaneous-update/"
x, y = np.array([0.0, 1.0, 2.0]), np.array([2.0, 2.0, 5.0])


def set_walk(box, rate, steps):
    box.get_by_role("slider", name="Learning rate").fill(str(rate))
    box.get_by_role("slider", name="Steps").fill(str(steps))
    return box.locator(".status").inner_text()


@pytest.mark.parametrize("rate", [0.3, 1.1])
def test_the_maths_equals_the_packages(visit, rate):
    module = "playgrounds/simultaneous-update-maths.js"
    examples = {"x": x.tolist(), "y": y.tolist()}
    walks = call(visit(PAGE), module, "walks", examples, [3, -1], rate, 12)
    history = descend(x, y, 3, -1, rate, 12)[2]
    np.testing.assert_allclose(walks["simultaneous"], history[:, :2], rtol=1e-9)
    w, b = 3, -1
    for point in walks["sequential"]:
        assert point == pytest.approx([w, b], rel=1e-9)
        w -= rate * compute_gradient(x, y, w, b)[0]
        b -= rate * compute_gradient(x, y, w, b)[1]


def by_keys(start, dw, db):
    for key, distance in [("ArrowLeft", -dw), ("ArrowUp", db)]:
        tens, ones = divmod(round(distance / 0.06), 10)
        for keys in [f"Shift+{key}"] * tens + [key] * ones:
            start.press(keys)


def by_pointer(move):
    def shift(start, dw, db):
        unit = start.evaluate("node => node.getScreenCTM().a") * 258 / 6
        move(start, dw * unit, -db * unit)

    return shift


@pytest.mark.parametrize("move", [by_keys, by_pointer(drag), by_pointer(drag_by_touch)])
def test_the_first_steps_agree_where_the_derivative_for_w_is_zero(play, move):
    box = play(PAGE, has_touch=True, viewport={"width": 360, "height": 740})
    assert tasks_done(box) == [False, False]
    assert compute_gradient(x, y, 0.3, 3.5)[0] == pytest.approx(0)
    move(box.get_by_role("slider", name="Start"), 0.3 - 1.1, 3.5 + 0.4)
    assert "agree" in box.locator(".status").inner_text()
    assert tasks_done(box) == [True, False]


def test_a_high_rate_parts_the_rules(play):
    box = play(PAGE)
    assert "against the gradient" in set_walk(box, 0.7, 1)
    for _ in range(5):
        box.get_by_role("slider", name="Start").press("Shift+ArrowRight")
    assert "opposite ways" in set_walk(box, 0.7, 1)
    assert "Both rules reach" in set_walk(box, 0.7, 30)
    assert tasks_done(box) == [False, False]
    box.get_by_role("slider", name="Learning rate").press("End")
    assert "diverges" in box.locator(".status").inner_text()
    assert tasks_done(box) == [False, True]


def test_the_corners_and_the_star_can_be_drawn(play):
    box = play(PAGE)
    set_walk(box, 1.1, 30)
    start = box.get_by_role("slider", name="Start")
    for key, times in [("Up", 10), ("Right", 10), ("Down", 10), ("Left", 10)]:
        for _ in range(times):
            start.press(f"Shift+Arrow{key}")
        assert "NaN" not in box.inner_html()
    for key in ["Up", "Right"] * 5:
        start.press(f"Shift+Arrow{key}")
    assert start.get_attribute("aria-valuetext") == "1.50, 1.50"
    assert "almost zero" in box.locator(".status").inner_text()
    assert "NaN" not in box.inner_html()
