import numpy as np
import pytest

from mlsteps.exercises.fit_trip_time import fit_trip_time
from tests.oracles import (
    best_line,
    food_trucks,
    line_after,
    line_cost,
)

x, y = food_trucks()
SMALL = [1, 2, 3], [2, 2, 5]
# Published with Andrew Ng's exercise.
AT_ZERO = np.array([-65.32884975, -5.83913505])
BEST_COST = 4.476971376


def cost(point):
    return line_cost(x, y, *point)


def state_after(steps, start=(0, 0), rate=0.01):
    point = line_after(x, y, *start, rate, steps)
    return [*point, cost(point)]


def replaced(steps):
    """p := -rate * (H p + g) is linear, so it closes in on its fixed point."""
    H = np.array([[np.mean(x**2), x.mean()], [x.mean(), 1]])
    fixed = np.linalg.solve(np.eye(2) + 0.01 * H, -0.01 * AT_ZERO)
    return cost(fixed - np.linalg.matrix_power(-0.01 * H, steps) @ fixed)


def without_x(steps):
    """w and b stay equal, and close in on the line whose mean residual is zero."""
    size = x.mean() + 1
    w = y.mean() / size * (1 - (1 - 0.01 * size) ** steps)
    return cost((w, w))


SLIPS = {
    "no mistake": lambda steps: state_after(steps)[2],
    "wrong sign": lambda steps: state_after(steps, rate=-0.01)[2],
    "stale gradient": lambda steps: cost(-0.01 * steps * AT_ZERO),
    "replaced parameter": replaced,
    "missing x": without_x,
}


BY_HAND = [
    [3, -2, 9 / 6],
    [2.7, -2.1, (1.4**2 + 1.3**2 + 1) / 6],
    [2.56, -2.13, (1.57**2 + 0.99**2 + 0.55**2) / 6],
]


def expected():
    return {
        "by_hand": BY_HAND,
        "second_errors": [-1.4, 1.3, 1],
        "second_gradient": [1.4, 0.3],
        # Published.
        "start_cost": 32.072733877,
        "w": 1.16636235,
        "b": -3.63029144,
        "cost": 4.48338826,
        "best_w": best_line(x, y)[0],
        "best_b": best_line(x, y)[1],
        "best_cost": BEST_COST,
        "far_start": state_after(1500, start=(3, 5)),
    } | {
        name: [slip(steps) for slip in SLIPS.values()]
        for name, steps in [("first", 1), ("second", 2), ("tenth", 10)]
    }


def printed():
    return {
        "one-parameter": [(step, 3 / 2**step) for step in (1, 2, 3)],
        "descend": BY_HAND,
        "slips": [SLIPS["wrong sign"](steps) for steps in (1, 2)],
        "train": [(steps, state_after(steps)) for steps in (0, 1, 2, 100, 500, 1500)],
    }


def test_figure_tangents(figure):
    (plot,) = figure("tangents")
    assert np.array(plot.arrows) == pytest.approx(
        np.array([[(-2, 4), (-1, 4)], [(3, 9), (1.5, 9)]])
    )
    for tangent, w in zip(plot.lines[1:5:2], (-2, 3), strict=True):
        assert np.polyfit(*tangent.T, 1) == pytest.approx([2 * w, -(w**2)])


def test_figure_lines(figure):
    (plot,) = figure("lines")
    assert plot.dots[0] == pytest.approx(np.column_stack([x, y]))
    drawn = zip((0, 1, 100, 1500), plot.lines, plot.texts, strict=True)
    for steps, line, (label, _, height) in drawn:
        assert np.polyfit(*line.T, 1) == pytest.approx(state_after(steps)[:2], abs=1e-9)
        assert (label, height) == (f"step {steps}", line[1, 1])


def test_figure_path(figure):
    close, whole = figure("path")
    steps = [0, 1, 2, *range(100, 1501, 100)]
    walk = np.array([state_after(step)[:2] for step in steps])
    assert whole.lines[0] == pytest.approx(walk, abs=1e-9)
    assert whole.lines[1][0] == pytest.approx(best_line(x, y))
    assert close.lines[0] == pytest.approx(walk[:3], abs=1e-9)
    for step, (_, curve) in enumerate(sorted(close.contours[0].items(), reverse=True)):
        near = curve[np.hypot(*(curve - walk[step]).T) < 0.06]
        along, move = near[-1] - near[0], walk[step + 1] - walk[step]
        assert abs(along @ move) < 0.02 * np.hypot(*along) * np.hypot(*move)


def test_figure_convex(figure):
    clearances = []
    for plot in figure("convex"):
        curve, chord, star = plot.lines
        assert np.interp(chord[:, 0], *curve.T) == pytest.approx(chord[:, 1])
        assert star[0, 1] == curve[:, 1].min()
        inside = np.linspace(*chord[:, 0])[1:-1]
        clearances.append(np.interp(inside, *chord.T) - np.interp(inside, *curve.T))
    assert clearances[0].min() > 0 > clearances[1].min()


def test_the_best_line_of_the_three_points_stays_put():
    assert line_after(*SMALL, 1.5, 0, 0.1, 10) == pytest.approx([1.5, 0])


def test_two_slips_get_the_first_step_right_and_none_the_second():
    def agreeing(steps):
        right = pytest.approx(SLIPS["no mistake"](steps))
        return [name for name, slip in SLIPS.items() if slip(steps) == right][1:]

    assert agreeing(1) == ["stale gradient", "replaced parameter"]
    assert agreeing(2) == []


@pytest.mark.parametrize("rate", [1e-2, 1e-4, 1e-6])
def test_the_wrong_sign_climbs_at_any_rate(rate):
    assert state_after(1, rate=-rate)[2] > cost((0, 0))


@pytest.mark.parametrize("slip", [replaced, without_x])
def test_two_slips_settle_on_the_wrong_line(slip):
    assert slip(500) == pytest.approx(slip(1000))
    assert 1.5 * BEST_COST < slip(1000) < cost((0, 0))


def test_no_segment_passes_below_the_cost():
    rng = np.random.default_rng(0)
    for p, q in rng.normal(scale=10, size=(50, 2, 2)):
        t = rng.random()
        assert cost(t * p + (1 - t) * q) <= t * cost(p) + (1 - t) * cost(q)


def test_both_walks_are_unfinished_and_end_at_the_same_line(lesson):
    assert BEST_COST < lesson.values["cost"] < lesson.values["far_start"][2]
    for start in [(0, 0), (3, 5)]:
        assert state_after(20_000, start)[:2] == pytest.approx(best_line(x, y))


def test_the_exercise_fits_a_line_to_one_over_x():
    speeds, times = np.array([1.0, 2.0]), np.array([6.0, 4.0])
    by_hand = (1 + 0.4 * (4 + 1.25) / 2, 1 + 0.4 * (4 + 2.5) / 2)
    assert fit_trip_time(speeds, times, 1, 1, 0.4, 1) == pytest.approx(by_hand)
    end = fit_trip_time(speeds, times, 1, 1, 0.4, 2000)
    assert end == pytest.approx(best_line(1 / speeds, times))
