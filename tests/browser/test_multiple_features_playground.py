import re

import numpy as np
import pytest
from playwright.sync_api import expect

from mlsteps.descent import gradient_descent, max_learning_rate
from mlsteps.linear import add_intercept, normal_equation
from tests.browser.hands import call, tasks_done
from tests.course import finished_run

PAGE = "en/multiple-features/"


def steps_shown(box):
    return int(re.search(r"star: ([\d,]+)", box.inner_text())[1].replace(",", ""))


def set_ruler(box, shift, divisor):
    box.get_by_role("slider", name="Subtract").fill(str(shift))
    box.get_by_role("slider", name="divide by").fill(str(divisor))


def test_the_maths_equals_the_packages(visit):
    page = visit(PAGE)

    def maths(*arguments):
        return call(page, "playgrounds/multiple-features-maths.js", *arguments)

    examples = finished_run("multiple-features").shared
    x, y = np.array(examples["x"]), np.array(examples["y"])
    for shift, divisor in [
        (0, 1),
        (2980, 1),
        (2000, 500),
        (4000, 1500),
        (x.mean(), x.std()),
    ]:
        X = add_intercept((x - shift) / divisor)
        rate, best = max_learning_rate(X) / 2, normal_equation(X, y)
        walk = maths("descent", maths("rescale", examples, shift, divisor))
        assert walk["condition"] == pytest.approx(np.linalg.cond(X) ** 2, rel=1e-9)
        last = min(walk["steps"], 2000)
        for steps in {0, 1, 20, last - 1, last}:
            theta, _ = gradient_descent(X, y, np.zeros(2), rate, steps)
            left = 100 * np.linalg.norm(theta - best) / np.linalg.norm(best)
            line = maths("lineAfter", walk, steps)
            assert line == pytest.approx(theta[::-1], abs=1e-9)
            assert maths("percentLeft", walk, steps) == pytest.approx(left, abs=1e-9)
            assert (left <= 0.1) == (steps >= walk["steps"])


def test_scaling_on_and_off_by_touch(play):
    box = play(PAGE, has_touch=True, viewport={"width": 360, "height": 740})
    unscaled = steps_shown(box)
    assert unscaled > 1e7
    assert tasks_done(box) == [False, False]
    for words, steps in [("round bowl", 1), ("thin as a line", unscaled)]:
        box.get_by_role("checkbox").tap()
        expect(box.locator(".status")).to_contain_text(words)
        assert steps_shown(box) == steps
        assert tasks_done(box) == [True, False]


def test_only_dividing_meets_the_second_task(play):
    box = play(PAGE)
    for ruler in [(2980, 1), (4000, 1), (2980, 850)]:
        set_ruler(box, *ruler)
        assert tasks_done(box) == [False, False]
    set_ruler(box, 0, 1000)
    assert tasks_done(box) == [False, True]


def test_both_tasks_by_keyboard(play):
    box = play(PAGE, reduced_motion="reduce")
    box.get_by_role("checkbox").press("Space")
    box.get_by_role("slider", name="Subtract").press("Home")
    assert tasks_done(box) == [True, True]
    assert not box.get_by_role("checkbox").is_checked()


def test_the_extremes_keep_the_star_on_the_map(play):
    box = play(PAGE)
    for ruler in [(0, 1500), (4000, 1500), (4000, 1), (0, 1)]:
        set_ruler(box, *ruler)
        assert not re.search("NaN|Infinity|∞", box.locator(".live").inner_html())
        place = box.locator(".star").get_attribute("transform")
        across, down = map(float, re.findall(r"-?[\d.]+", place))
        assert 0 < across < 258 and 0 < down < 216


def test_a_slider_moved_during_the_glide_lets_the_other_arrive(play):
    box = play(PAGE)
    subtract, divide = box.get_by_role("slider").all()
    box.get_by_role("checkbox").check()
    subtract.fill("1000")
    spread = np.std(finished_run("multiple-features").shared["x"])
    assert divide.input_value() == f"{spread:.0f}"
