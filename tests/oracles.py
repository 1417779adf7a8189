"""Independent ways to get the course's numbers. Nothing here imports mlsteps."""

import csv
from pathlib import Path

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

ROOT = Path(__file__).parent.parent
MEASUREMENTS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


def food_trucks():
    return np.loadtxt(ROOT / "data/food_trucks.csv", delimiter=",", skiprows=1).T


def penguins():
    """Columns by name, for the birds that were measured."""
    with (ROOT / "data/penguins.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["body_mass_g"] != "NA"]
    return {
        name: np.array(
            [row[name] for row in rows], float if name in MEASUREMENTS else str
        )
        for name in rows[0]
    }


def line_cost(x, y, w, b):
    return mean_squared_error(y, w * np.asarray(x) + b) / 2


def best_line(x, y):
    """(w, b), by scikit-learn."""
    model = LinearRegression().fit(np.reshape(x, (-1, 1)), y)
    return model.coef_[0], model.intercept_


def theta_after(X, y, start, rate, steps):
    """Where descent stands, in closed form: each step multiplies the distance from
    the minimum by the matrix I - rate * X'X / m."""
    best = np.linalg.lstsq(X, y)[0]
    shrink = np.eye(X.shape[1]) - rate * X.T @ X / len(X)
    return best + np.linalg.matrix_power(shrink, steps) @ (np.asarray(start) - best)


def line_after(x, y, w, b, rate, steps):
    """The same for one feature, as (w, b)."""
    return theta_after(np.column_stack([x, np.ones(len(x))]), y, [w, b], rate, steps)


def numerical_gradient(function, point, nudge=1e-6):
    steps = nudge * np.eye(len(point))
    return np.array([function(point + s) - function(point - s) for s in steps]) / (
        2 * nudge
    )


def dealt_folds(m, k=5, seed=0):
    """Shuffled rows, dealt out in turn: for each fold, the other rows and its own."""
    order = np.random.default_rng(seed).permutation(m)
    return [(np.delete(order, np.s_[f::k]), order[f::k]) for f in range(k)]
