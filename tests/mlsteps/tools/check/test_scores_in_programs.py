"""A score must be what it says, wherever it is written, or else be listed."""

import pytest

from mlsteps.tools.check.report import details
from mlsteps.tools.check.runner import check
from mlsteps.tools.check.source import Source
from tests.mlsteps.tools.check.slips import assert_right_until_the_slip

FITTED = """\
import numpy as np
x, y = np.array([1.0, 2, 4, 7, 8, 3]), np.array([9.0, 12, 19, 27, 28, 17])
X, m = np.c_[np.ones(6), x], 6
theta = np.linalg.inv(X.T @ X) @ X.T @ y
y_pred = X @ theta
"""
TOTAL = """\
total = 0
for i in range(m):
    total = total + (y_pred[i] - y[i]) ** 2
mse = total / m
"""
R2 = """\
left, spread = ((y - y_pred) ** 2).sum(), ((y - y.mean()) ** 2).sum()
r2 = 1 - left / spread
"""
IN_A_DICTIONARY = """\
def report(y, y_pred):
    errors = y - y_pred
    return {"count": len(y), "MAE": np.mean(np.abs(errors))}
report(y, y_pred)
"""
METHOD = """\
class Model:
    def fit(self, X, y):
        self.theta = np.linalg.pinv(X) @ y
    def score(self, X, y):
        return 1 - np.sum((y - X @ self.theta) ** 2) / np.sum((y - np.mean(y)) ** 2)
"""
ANY_NAME = """\
def goodness(y, prediction):
    return 1 - np.sum((y - prediction) ** 2) / np.sum((y - y.mean()) ** 2)
"""
ROOTED = """\
def compute_loss(X, y, theta):
    return np.sqrt(np.mean((X @ theta - y) ** 2))
compute_loss(X, y, theta)
"""
AVERAGED = """\
def compute_error(X, y, theta):
    e = X @ theta - y
    return np.dot(e, e) / len(y)
"""
NOW_AND_THEN = """\
theta = np.zeros(2)
for i in range(1, 5000):
    theta = theta - 0.01 * 2 * X.T @ (X @ theta - y) / m
    if i % 1000 == 0:
        print("cost", np.mean((X @ theta - y) ** 2))
"""
AFTER_A_CALL = """\
def normal_equation(X, y):
    return np.linalg.pinv(X) @ y
found = normal_equation(X, y)
mse = np.mean((X @ found - y) ** 2)
"""
ABSOLUTE = 'print("Mean absolute error:", np.mean(np.abs(y - y_pred)))'
PRINTED = 'print(f"RMSE = {np.sqrt(np.mean((y - y_pred) ** 2)):.2f}")'
SQUARED = 'print("Mean squared error", np.mean((y - y_pred) ** 2))'
CALLED = ANY_NAME + "goodness(y, y_pred)"
UNJUDGED = 2, "cannot be judged"
PROGRAMS = {
    "a running total": (TOTAL, "total / m", "total * m", 1, "[wrong-factor]"),
    "R² on a line": (R2, "1 - left", "left", *UNJUDGED),
    "a printed RMSE": (PRINTED, "np.mean", "np.sum", *UNJUDGED),
    "a label of three words": (ABSOLUTE, "np.abs", "", *UNJUDGED),
    "a label for the MSE": (SQUARED, "np.mean", "np.sum", 1, "[missing-average]"),
    "a doubled error": ("mse = np.mean((y - y_pred) ** 2)", "**", "*", *UNJUDGED),
    "in a dictionary": (IN_A_DICTIONARY, "np.mean", "np.sum", *UNJUDGED),
    "a method": (METHOD, "(y - np.mean(y))", "y", *UNJUDGED),
    "under any name": (ANY_NAME, "y - prediction", "y + prediction", *UNJUDGED),
    "handed the wrong way": (CALLED, "y, y_pred", "y_pred, y", 1, "the other order"),
    "over another count": (TOTAL, "total / m", "total / 24", 1, "Right:  J = 1.0286"),
    "now and then": (NOW_AND_THEN, "np.mean", "np.sum", 1, "[missing-average]"),
    "in Python 2": (
        'print "mse", np.mean((y - y_pred) ** 2)',
        "mean",
        "sum",
        1,
        "mse (",
    ),
    "after a call": (AFTER_A_CALL, "found - y", "found + y", 2, "mse (cost"),
    "a loss that is an RMSE": (ROOTED, "np.mean", "np.sum", *UNJUDGED),
    "a root in an MSE": (ROOTED, "compute_loss", "mse", *UNJUDGED),
    "a total gone wrong": (AVERAGED, "X @ theta - y", "X * theta - 1", *UNJUDGED),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_is_right_until_the_slip(name):
    assert_right_until_the_slip(FITTED, *PROGRAMS[name])


def test_a_score_that_is_only_shown_again_is_no_piece_of_its_own():
    report = check(Source([f"{FITTED}{R2}print('R2 in percent:', 100 * r2)"]))
    assert [each.name for each in report.functions] == ["theta", "r2"], details(report)
