"""Programs that tempt the checker to blame right code, or to pass over wrong code."""

import pytest

from mlsteps.tools.check.report import details
from mlsteps.tools.check.runner import check
from mlsteps.tools.check.source import Source

DATA = """\
import numpy as np
x, y = np.array([1.0, 2, 4, 7]), np.array([9.0, 12, 19, 27])
X, theta, w, b = np.c_[np.ones(4), x], np.array([1.0, 2]), 2.0, 1.0
m = float(len(y))
"""
COST = "def cost(X, y, theta):\n    return np.mean((X @ theta - y) ** 2) / 2\n"
CALL = "cost(X, y, theta)\n"
LOOP = """\
for _ in range(50):
    off = w * x + b - y
    loss = np.mean(off**2) / 2
    dw, db = np.mean(off * x), np.mean(off)
    w = w - 0.01 * dw
    b = b - 0.01 * db
"""
STEPS = """\
def descent_w(x, y, w, b, rate):
    return rate * np.mean((w * x + b - y) * x)
def descent_b(x, y, w, b, rate):
    return rate * np.mean(w * x + b - y)
rate = 0.01
for _ in range(50):
    w, b = w - descent_w(x, y, w, b, rate), b - descent_b(x, y, w, b, rate)
"""
MODEL = """\
class Model:
    def __init__(self, rate, epochs):
        self.rate, self.epochs = rate, epochs
    def fit(self, X, y):
        self.X, self.y, self.w, self.b = X, y, np.zeros(X.shape[1]), 0
        for _ in range(self.epochs):
            self.move()
    def move(self):
        off = self.X @ self.w + self.b - self.y
        self.w = self.w - self.rate * self.X.T @ off / len(off)
        self.b = self.b - self.rate * off.mean()
"""
STOCHASTIC = """\
def descend(X, y, theta, alpha, iters):
    for _ in range(iters):
        for row, answer in zip(X, y):
            theta = theta - alpha * (row @ theta - answer) * row
    return theta
"""
SOLVER = "def normal_eqn(X, y):\n    return np.linalg.inv(X.T @ X) @ X.T @ y\n"
RIDGE = """\
def cost(X, y, theta, lamb):
    return (np.sum((X @ theta - y) ** 2) + lamb * np.sum(theta)) / (2 * len(y))
"""
LINE = "J = np.sum((X @ theta - y) ** 2) / (2 * m)\n"
IN_STEPS = "off = w * x + b - y\nJ = np.sum(off**2)\nJ /= 2 * m\n"
PRINTED = "y_hat = X @ theta\nprint(f'MSE: {np.mean((y_hat - y) ** 2):.2f}')\n"
SOLVED = "best = np.linalg.inv(X.T @ X)\ntheta = best @ X.T @ y\n"
SHARES = STOCHASTIC.replace("* row\n", "* row / len(y)\n")
LAST_ONLY = """\
def descend(X, y, theta, alpha, iters):
    for _ in range(iters):
        for row, answer in zip(X, y):
            slope = (row @ theta - answer) * row
        theta = theta - alpha * slope / len(y)
    return theta
"""
ONE_EXAMPLE = """\
def loss(x, y):
    return (w * x + b - y) ** 2
loss(3.0, 5.0)
"""
CASES = {
    "each example's share": (SHARES, 0, "descend (descent"),
    "the last example's share": (LAST_ONLY, 1, "descend (descent"),
    "one example": (ONE_EXAMPLE, 0, "loss (cost, line 5): right"),
    "one example's error": (ONE_EXAMPLE.replace(" ** 2", ""), 2, "cannot be judged"),
    "a sum, tried on one example": (
        "def cost(x, y, w, b):\n    return np.sum((w * x + b - y) ** 2)\n"
        "cost(3.0, 5.0, w, b)",
        2,
        "cannot be judged",
    ),
    "an unwritten cost": (
        STOCHASTIC + "def cost(X, y, theta):\n    J = 0\n    return J",
        1,
        "Yours:  J = 0\n",
    ),
    "shows only its turn": (STOCHASTIC.replace("return theta", "print(_)"), 1, "None"),
    "shows theta": (STOCHASTIC.replace("return theta", "print(theta)"), 0, "right"),
    "a plus for a times": (
        "lr = 0.01\n" + LOOP.replace("0.01 *", "lr +"),
        1,
        "for (descent",
    ),
    "an unwritten step": (
        "def descend(X, y, theta, alpha, iters):\n    m = len(y)\n"
        "    for _ in range(iters):\n        pass\n    return theta",
        1,
        "Yours:  w = 0.5, b = 1.5\n",
    ),
    "line": (LINE, 0, "J (cost, line 5): right"),
    "wrong line": (COST + LINE.replace("(2 * m)", "2 * m"), 1, "[wrong-factor]"),
    "line in main": (f"def main():\n    {LINE}main()", 0, "J (cost, line 6)"),
    "line in steps": (IN_STEPS, 0, "J (cost, line 7): right"),
    "wrong steps": (IN_STEPS.replace("off**2)", "off)**2"), 1, "[sum-then-square]"),
    "printed": (PRINTED, 0, "MSE (cost, line 6): right"),
    "other score": (COST + "loss = np.mean(abs(X @ theta - y))", 2, "no method"),
    "lambda": ("cost = lambda theta: np.sum((X @ theta - y) ** 2)", 1, "[missing-av"),
    "loop": (LOOP, 0, "for (descent"),
    "half the slope of its cost": (LOOP.replace(" / 2", ""), 1, "factor of 2"),
    "written-in rate": (COST + LOOP.replace("off * x", "off * y"), 1, "for (descent"),
    "cost in a loop": (LOOP.replace("off**2", "off*2"), 1, "loss (cost"),
    "returns a step": (STEPS, 0, "for (descent"),
    "fit calls a step": (MODEL, 0, "Model.fit (descent"),
    "wrong step": (MODEL.replace("off.mean", "off.sum"), 1, "[missing-average]"),
    "count as a float": (
        COST.replace("mean", "sum").replace("/ 2", "/ 2 / m") + CALL,
        0,
        "right",
    ),
    "global": (COST.replace("(X, y", "(x, y") + CALL, 1, "[reads-global]"),
    "global, unnamed": (COST.replace("(X, y", "(A, y") + CALL, 1, "[reads-global]"),
    "global, uncalled": (COST.replace("(X, y", "(data, y"), 1, "[reads-global]"),
    "global, a table": (COST.replace("(X, y", "(table, y"), 1, "[reads-global]"),
    "global, copied": (
        "def descend(x, y, theta, alpha):\n    X_t = X.T\n    for _ in range(9):\n"
        "        theta = theta - alpha * X_t @ (X @ theta - y) / m\n    return theta\n"
        "descend(x, y, theta, 0.01)",
        1,
        "[reads-global]",
    ),
    "two examples": (
        COST.replace("mean", "sum") + "cost(X[:2], y[:2], theta)",
        1,
        "[missing-average]",
    ),
    "a total, then its mean": (
        "total_loss = np.sum((X @ theta - y) ** 2)\nprint(total_loss / m)",
        0,
        "total_loss (cost, line 6): right",
    ),
    "penalty on a line": (LINE.replace("m)", "m) + theta @ theta"), 2, "no method"),
    "parabola": (
        "def cost(x, y, a, b, c):\n    return np.mean((a*x**2 + b*x + c - y) ** 2)\n"
        "cost(x, y, 1.0, 2.0, 3.0)",
        2,
        "no method",
    ),
    "mini-batches": (
        "for rows in np.array([[0, 1], [2, 3], [1, 2]]):\n"
        "    theta = theta - 0.01 * X[rows].T @ (X[rows] @ theta - y[rows]) / 2",
        0,
        "for (descent",
    ),
    "a penalty that is not squared": (RIDGE, 1, "λ = 0.5"),
    "an unusual weight": (RIDGE.replace("(theta)", "(theta**2) / 7"), 2, "no method"),
    "normal equation": (SOLVER, 0, "normal_eqn (normal equation, line 5): right"),
    "no inverse": (
        COST + SOLVER.replace("np.linalg.inv", ""),
        1,
        "Right:  w = 1.5, b = 0.5",
    ),
    "one over each": (
        SOLVER.replace("np.linalg.inv", "1 / "),
        1,
        "Right:  w = 1.5, b = 0.5",
    ),
    "solved in lines": (SOLVED, 0, "theta (normal equation, line 6): right"),
    "solved otherwise": (COST + SOLVED.replace("@ X)", "@ X + 1)"), 2, "least-squares"),
    "caret": (COST.replace("** 2", "^ 2"), 1, "`^` is not a power"),
    "misspelt": (COST.replace("@ theta", "@ tehta"), 1, "Did you mean `theta`?"),
    "np.mat": (COST.replace("(X @", "(np.array(np.mat(X)) @"), 0, "np.asmatrix"),
    "absent module": (
        "from mine import h\n" + COST.replace("X @ theta", "h(X, theta)"),
        2,
        "needs `mine`",
    ),
    "stochastic": (STOCHASTIC, 0, "descend (descent"),
    "an exercise's name": (
        COST + "def steps_needed(X, y, rate):\n    return len(X.T @ y) / rate\n",
        0,
        "cost (cost",
    ),
}


@pytest.mark.parametrize(("code", "status", "words"), CASES.values(), ids=CASES)
def test_the_verdict_is_true(code, status, words):
    report = check(Source([DATA + code]))
    assert report.status == status and words in details(report), details(report)


def test_each_file_needs_its_own_import(tmp_path):
    (tmp_path / "parts.py").write_text(COST)
    report = check(Source([f"{DATA}from parts import cost\n{CALL}"], folder=tmp_path))
    assert report.status == 1 and "Put `import numpy as np`" in details(report)


def test_an_import_from_the_future_changes_nothing():
    report = check(Source([f"from __future__ import division\n{DATA}{COST}{LINE}"]))
    assert report.status == 0 and len(report.functions) == 2, details(report)


def test_a_wrong_cost_for_matrices_is_not_also_called_right():
    code = "def cost(X, y, theta):\n    return np.power(X * theta.T - y, 2).sum()"
    said = details(check(Source([f"import numpy as np\n{code}"])))
    assert "[missing-average]" in said and "It is right" not in said
