import numpy as np
from pytest import approx

from tests.oracles import best_line, line_after, line_cost, penguins

x, y = penguins()["flipper_length_mm"], penguins()["body_mass_g"]
z = (x - x.mean()) / x.std()
costs = [line_cost(x, y, *line_after(x, y, 0, 0, 0.01, k)) for k in range(4)]


def limit(x):
    """2 over the larger root of the 2 x 2 characteristic polynomial."""
    c = np.mean(x**2)
    return 4 / (c + 1 + np.hypot(c - 1, 2 * x.mean()))


def expected():
    w, _ = line_after(z, y, 0, 0, 0.01, 1500)
    return {"m": 342, "excess": 0.01 / limit(x), "slope": w / x.std()}


def printed():
    w, b = best_line(x, y)
    return {"explode": list(enumerate(costs)), "cure": [w, -b]}


def test_figure_curves(figure):
    raw, scaled = (plot.lines[0][:, 1] for plot in figure("curves"))
    assert raw == approx(costs) and raw[-1] > 1e10 * raw[0]
    assert (np.diff(scaled) <= 1e-6).all()
    assert scaled[-1] == approx(line_cost(x, y, *best_line(x, y)))


def test_one_standardized_feature_has_a_limit_of_two():
    assert limit(z) == approx(2)


def test_years_are_a_hundred_times_worse():
    assert limit(x) / limit(np.arange(1990, 2025)) == approx(100, rel=0.05)


def test_below_the_limit_the_intercept_barely_moves():
    b = line_after(x, y, 0, 0, limit(x) / 2, 5000)[1]
    assert abs(b / best_line(x, y)[1]) < 0.01
