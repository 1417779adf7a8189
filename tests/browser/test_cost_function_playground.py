import pytest

from mlsteps.loops import compute_cost, compute_gradient
from tests.browser.hands import call, drag, drag_by_touch, tasks_done
from tests.oracles import best_line, food_trucks

x, y = food_trucks()
EXAMPLES = {"x": x.tolist(), "y": y.tolist()}
PAGE = "en/cost-function/"


def test_the_maths_equals_the_packages(visit):
    page = visit(PAGE)

    def maths(*arguments):
        return call(page, "kit/line-maths.js", *arguments)

    for line in [[2, -1], [0.3, 7.1]]:
        cost, gradient = compute_cost(x, y, *line), compute_gradient(x, y, *line)
        assert maths("cost", EXAMPLES, line) == pytest.approx(cost, rel=1e-9)
        assert maths("gradient", EXAMPLES, line) == pytest.approx(gradient, rel=1e-9)
    bowl = maths("bowl", EXAMPLES)
    assert bowl["best"] == pytest.approx(best_line(x, y), rel=1e-9)
    for w, b in maths("contour", bowl, 12):
        assert compute_cost(x, y, w, b) == pytest.approx(12, rel=1e-9)


def test_both_tasks_can_be_met(play):
    box = play(PAGE)
    assert "J = 32.07" in box.inner_text()
    assert tasks_done(box) == [False, False]
    for w, b, done in [("1.2", "-4", [True, False]), ("1.6", "-7.2", [True, True])]:
        box.get_by_role("slider", name="Slope w").fill(w)
        box.get_by_role("slider", name="Intercept b").fill(b)
        assert tasks_done(box) == done


def by_keys(point, dw, db):
    for moves, keys in [(dw / 0.04, ("Left", "Right")), (db / 0.32, ("Down", "Up"))]:
        for _ in range(abs(round(moves))):
            point.press(f"Arrow{keys[moves > 0]}")


def by_pointer(move):
    def shift(point, dw, db):
        scale = point.evaluate("node => node.getScreenCTM().a")
        move(point, dw / 4 * 258 * scale, -db / 32 * 192 * scale)

    return shift


@pytest.mark.parametrize("move", [by_keys, by_pointer(drag), by_pointer(drag_by_touch)])
def test_both_tasks_can_be_met_on_the_map(play, move):
    box = play(PAGE, has_touch=True, viewport={"width": 360, "height": 740})
    point = box.get_by_role("slider", name="slope and intercept")
    move(point, 1.2, -3.9)
    move(point, 0.44, -3.6)
    assert tasks_done(box) == [True, True]


@pytest.mark.parametrize(
    "move", [drag, drag_by_touch, lambda handle, *_: handle.press("Shift+ArrowDown")]
)
def test_the_line_and_its_point_move_together(play, move):
    box = play(PAGE, has_touch=True, viewport={"width": 360, "height": 740})
    end = box.get_by_role("slider", name="Right end")
    point = box.get_by_role("slider", name="slope and intercept")
    for moved, follower in [(point, end), (end, point)]:
        before = follower.get_attribute("aria-valuetext")
        move(moved, 0, 40)
        assert follower.get_attribute("aria-valuetext") != before
