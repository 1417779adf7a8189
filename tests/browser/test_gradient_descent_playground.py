import itertools

import numpy as np
import pytest

from mlsteps.descent import max_learning_rate
from mlsteps.linear import add_intercept
from mlsteps.loops import descend
from tests.browser.hands import call, drag, drag_by_touch, tasks_done
from tests.oracles import food_trucks

x, y = food_trucks()
PAGE = "en/gradient-descent/"


def press(box, name):
    box.get_by_role("button", name=name, exact=True).press("Enter")


@pytest.mark.parametrize("x", [x, 3 - x / 10])
def test_the_maths_equals_the_packages(visit, x):
    page, examples = visit(PAGE), {"x": x.tolist(), "y": y.tolist()}
    walk = call(page, "kit/descent-maths.js", "descend", examples, [2, -1], 0.02, 50)
    rows = np.array([[*stop["line"], stop["cost"]] for stop in walk])
    assert rows == pytest.approx(descend(x, y, 2, -1, 0.02, 50)[2], rel=1e-9)
    limit = call(page, "kit/descent-maths.js", "maxLearningRate", examples)
    assert limit == pytest.approx(max_learning_rate(add_intercept(x)), rel=1e-9)


def test_a_step_does_the_arithmetic_that_it_showed(play):
    box = play(PAGE)
    first = box.locator(".live").inner_text()
    assert "w := 0 − 0.01 × (−65.33) = 0.6533" in first
    assert "b := 0 − 0.01 × (−5.839) = 0.05839" in first
    press(box, "Step")
    assert "w := 0.6533 −" in box.inner_text()
    assert "J = 6.737" in box.inner_text()
    press(box, "Reset")
    assert box.locator(".live").inner_text() == first


def test_both_tasks_can_be_met_by_keyboard(play):
    box = play(PAGE, reduced_motion="reduce")
    start = box.get_by_role("slider", name="Where the walk starts")
    press(box, "Play")
    assert "Converged" in box.inner_text()
    assert tasks_done(box) == [False, False]
    for key, button, done in [("Right", "Step", False), ("Down", "Play", True)]:
        for _ in range(6):
            start.press(f"Shift+Arrow{key}")
        press(box, button)
        assert tasks_done(box) == [True, done]


@pytest.mark.parametrize("move", [drag, drag_by_touch])
def test_a_new_start_stops_the_walk_and_meets_the_tasks(play, move):
    box = play(PAGE, has_touch=True, viewport={"width": 360, "height": 740})
    press(box, "Play")
    box.get_by_text("Creeping").wait_for()
    move(box.get_by_role("slider", name="Where the walk starts"), 150, 75)
    assert "After step 0" in box.inner_text()
    box.get_by_role("button", name="Play").tap()
    box.get_by_text("Converged").wait_for()
    assert tasks_done(box) == [True, True]


@pytest.mark.parametrize(
    ("x", "y", "rate", "ending"),
    [
        ([-1, 0, 2], [-3, -1, 3], None, "Converged"),
        ([1, 2, 3], [5, 5, 5], None, "Converged"),
        ([1990, 2005, 2020], [2e5, 5e5, 6e5], None, "Stopped after"),
        ([1e-4, 2e-4, 4e-4], [3e-6, 2e-6, -1e-6], None, "Stopped after"),
        ([1, 2, 3], [2, 2, 5], 50, "Diverged"),
    ],
)
def test_it_runs_on_any_two_columns(play, x, y, rate, ending):
    box = play(PAGE, reduced_motion="reduce")
    axes = {
        name: {"span": [min(values) - 1, max(values) + 1], "label": name}
        for name, values in [("x", x), ("y", y)]
    }
    live = box.locator(".live")
    live.evaluate("node => node.replaceChildren()")
    options = {"axes": axes} | ({"rate": rate} if rate else {})
    arguments = live.element_handle(), {"x": x, "y": y}, options
    call(box.page, "kit/descent-by-steps.js", "descentBySteps", *arguments)
    press(box, "Play")
    assert ending in live.inner_text()
    assert "NaN" not in live.inner_html() and "∞" not in live.inner_html()


def test_at_the_limit_it_says_that_the_walk_bounces(play):
    box = play(PAGE)
    live = box.locator(".live")
    live.evaluate("node => node.replaceChildren()")
    axes = {name: {"span": [-3, 3], "label": name} for name in "xy"}
    # The mean of x is 0 and that of its square is 4, so the limit is 2 / 4.
    examples, options = {"x": [-2, 2], "y": [-1, 2]}, {"axes": axes, "rate": 0.5}
    arguments = live.element_handle(), examples, options
    call(box.page, "kit/descent-by-steps.js", "descentBySteps", *arguments)
    for _ in range(5):
        press(box, "Step")
    assert "Bouncing" in live.inner_text()


def test_long_labels_and_ticks_stay_apart_and_inside_a_narrow_plot(play):
    box = play(PAGE, viewport={"width": 320, "height": 640})
    frame, *texts = box.locator(".live").evaluate(
        """async (live, axes) => {
          const base = document.querySelector("link[rel=icon]").href;
          const { Plot } = await import(new URL("js/kit/plot.js", base));
          const { svg } = new Plot(live, { label: "", height: 200, ...axes });
          return [svg, ...svg.querySelectorAll("text")].map((node) => {
            const { left, top, right, bottom } = node.getBoundingClientRect();
            return [left, top, right, bottom];
          });
        }""",
        {
            "x": {"span": [-900000, -100000], "label": "每平方米的平均成交价格" * 3},
            "y": {"span": [1e-4, 1e5], "log": True, "label": "a long name " * 5},
        },
    )
    texts = np.array(texts) + np.array([1, 1, -1, -1])  # a box is a little loose
    assert np.all(texts[:, :2] >= frame[:2]) and np.all(texts[:, 2:] <= frame[2:])
    for one, other in itertools.combinations(texts, 2):
        assert np.any(one[2:] <= other[:2]) or np.any(other[2:] <= one[:2])
