import numpy as np
import pytest

from mlsteps.exercises.pick_rate import pick_rate
from tests.oracles import ROOT, food_trucks, line_after, line_cost

x, y = food_trucks()
RATES = [0.001, 0.01, 0.022, 0.026]
SEARCHED = [0.0003, 0.001, 0.003, 0.01, 0.03]
C = 14.821606782061854 + 8.1598**2  # the variance of x, plus its squared mean
BOTTOM = 65.32884975 / C  # the best w when b is 0, from the published gradient
STEEP = 82.22368
BEST_COST = 4.476971376


def cost_after(rate, steps, x=x):
    return line_cost(x, y, *line_after(x, y, 0, 0, rate, steps))


def expected():
    return {
        "plateau": cost_after(0.01, 30),
        "best_cost": BEST_COST,
        "mean_square": C,
        "one_limit": 2 / C,
        "one_step": BOTTOM,
        "factors": [1 - rate * C for rate in RATES],
        "limit": 2 / STEEP,
        "race": [4.48338826, cost_after(0.022, 1500)],
        "unscaled_cost": cost_after(0.0002, 1500, 10 * x),
    }


def printed():
    derivatives = -65.32884975 * (1 - 0.01 * C) ** np.arange(4)
    return {
        "shrinking": [(each, -0.01 * each) for each in derivatives],
        "search": [(rate, cost_after(rate, 100)) for rate in SEARCHED],
        "unscaled": [
            [(steps, cost_after(0.01, steps, 10 * x)) for steps in (0, 1, 2)],
            [100, np.inf, 200, np.nan],
        ],
    }


def test_figure_four_rates(figure):
    names = ["too small", "good", "oscillating", "divergent"]
    for plot, rate, name in zip(figure("four-rates"), RATES, names, strict=True):
        walk = BOTTOM * (1 - (1 - rate * C) ** np.arange(6))
        wanted = np.array([(w, line_cost(x, y, w, 0)) for w in walk])
        assert plot.title == name
        assert plot.lines[1] == pytest.approx(wanted)


def test_figure_cost_curves(figure):
    (plot,) = figure("cost-curves")
    assert plot.scales == ("linear", "log")
    for rate, line, text in zip(RATES, plot.lines, plot.texts, strict=True):
        assert text[0] == f"${rate}$"
        assert line[::10, 1] == pytest.approx(
            [cost_after(rate, steps) for steps in (0, 10, 20, 30)]
        )


@pytest.mark.parametrize(
    ("rate", "walk"),
    [(0.05, [0.9, 0.81]), (0.4, [0.2, 0.04]), (0.9, [-0.8, 0.64]), (1.1, [-1.2, 1.44])],
)
def test_the_table_for_the_simplest_bowl(rate, walk):
    first = 1 - rate * 2 * 1
    assert [first, first - rate * 2 * first] == pytest.approx(walk)
    for language in ("en", "zh"):
        row = f"| {rate} | ${walk[0]}$ | ${walk[0]},\\ {walk[1]}$ |"
        assert row in (ROOT / f"docs/{language}/learning-rate.md").read_text("utf-8")


def test_the_four_rates_crawl_converge_oscillate_and_diverge(lesson):
    small, good, oscillating, divergent = lesson.values["factors"]
    assert divergent < -1 < oscillating < 0 < good < 0.2 < 0.9 < small < 1


@pytest.mark.parametrize("rate", RATES)
def test_the_cost_falls_at_every_step_or_rises_at_every_step(rate):
    changes = np.diff([cost_after(rate, steps) for steps in range(31)])
    assert np.all(changes > 0 if rate > 2 / STEEP else changes < 0)


def test_the_walk_zigzags_while_its_cost_falls():
    moves = np.diff([line_after(x, y, 0, 0, 0.022, steps)[0] for steps in range(12)])
    assert np.all(moves[1:] * moves[:-1] < 0)


def test_the_limit_separates_convergence_from_divergence(lesson):
    assert 0.0243 < lesson.values["limit"] < 0.0244 < lesson.values["one_limit"]
    assert cost_after(0.0243, 10_000) == pytest.approx(BEST_COST)
    assert cost_after(0.0244, 1500) > 1e6


def test_a_rate_of_three_hundredths_overflows():
    assert abs(line_after(x, y, 0, 0, 0.03, 1500)[0]) > np.sqrt(np.finfo(float).max)


def test_the_search_picks_a_hundredth(lesson):
    assert min(SEARCHED, key=lambda rate: cost_after(rate, 100)) == 0.01
    assert "e+34" in lesson.cells["search"].output["en"]
    best = pick_rate(x, y, SEARCHED, 100)
    assert best == pytest.approx((0.01, cost_after(0.01, 100)))


def test_the_oscillating_rate_wins_the_long_run(lesson):
    good, oscillating = lesson.values["race"]
    assert oscillating < good


def test_unscaled_data_overflows_or_crawls(lesson):
    limit = 2 * len(x) / np.linalg.norm([10 * x, np.ones(len(x))], 2) ** 2
    assert lesson.values["limit"] / limit == pytest.approx(100, rel=0.02)
    assert limit > 0.0002
    assert lesson.values["unscaled_cost"] > 1.25 * BEST_COST
