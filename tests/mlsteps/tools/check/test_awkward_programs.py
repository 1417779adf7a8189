"""Programs whose data, names or layout get in the way of judging their maths."""

import sys

import pytest

from mlsteps.tools.check.report import details
from mlsteps.tools.check.runner import check
from mlsteps.tools.check.source import Source
from tests.mlsteps.tools.check.slips import assert_right_until_the_slip

HEAD = "import csv\nimport numpy as np\nimport pandas as pd\n"
DATA = """\
x, y = np.array([1.0, 2, 4, 7, 8, 3]), np.array([9.0, 12, 19, 27, 28, 17])
X, m = np.c_[np.ones(6), x], 6
"""
UNLOADED = """\
import warehouse
x, y = warehouse.fetch("rents")
X = np.c_[np.ones(len(x)), x]
theta, m = np.zeros(X.shape[1]), len(y)
for _ in range(99):
    theta = theta - 0.01 * X.T @ (X @ theta - y) / m
"""
UNREACHED = """\
def forecast(player):
    X, y = player.games()
    def descend(X, y, theta, alpha):
        for _ in range(99):
            theta = theta - alpha * X.T @ (X @ theta - y) / len(y)
        return theta
    return descend(X, y, np.zeros(2), 0.01)
"""
RECORDS = """\
rows = list(csv.DictReader(open("flats.csv")))
w = b = 0.0
for _ in range(99):
    offs = [w * float(row["area"]) + b - float(row["rent"]) for row in rows]
    w -= 0.01 * sum(off * float(r["area"]) for off, r in zip(offs, rows)) / len(rows)
    b -= 0.01 * sum(offs) / len(rows)
"""
TUPLES = """\
flats = list(pd.read_csv("flats.csv").itertuples())
def cost(w, b):
    return sum((w * flat.x + b - flat.y) ** 2 for flat in flats) / len(flats)
cost(1.0, 2.0)
"""
ATTRIBUTES = """\
def cost(w, b, points):
    return np.mean((w * points.time + b - points.distance) ** 2)
"""
CLASS_SETTINGS = """\
class Model:
    alpha = 0.003
    def step(self, x, y, w, b):
        off = w * x + b - y
        return w - self.alpha * np.mean(off * x), b - self.alpha * np.mean(off)
"""
GIVEN_TWICE = """\
class Model:
    def __init__(self, x, y, w_0, b_0):
        self.x, self.y, self.w_0, self.b_0 = x, y, w_0, b_0
    def cost(self, x, y, w, b):
        return np.mean((w * x + b - y) ** 2)
"""
TWO_MODELS = """\
class Line:
    def predict(self, x):
        return self.w * x + self.b
    def loss(self, x, y):
        return np.mean((self.predict(x) - y) ** 2)
    def reset(self):
        self.w = self.b = None
class Curve:
    def predict(self, x):
        return np.exp(x)
"""
SCHEDULE = """\
theta = np.zeros(2)
for k in range(99):
    rate = 0.01 * np.exp(-k / 50)
    theta = theta - rate * X.T @ (X @ theta - y) / m
"""
LASSO = """\
def cost(X, y, w, b, lam):
    return np.mean((X @ w + b - y) ** 2) / 2 + lam * np.sum(np.abs(w))
def gradient(X, y, w, b, lam):
    off = X @ w + b - y
    return X.T @ off / len(y) + lam * np.sign(w), off.mean()
"""
RIDGE = """\
def descend(X, y, theta, alpha, lam):
    for _ in range(99):
        theta = theta - alpha * (X.T @ (X @ theta - y) + lam * theta) / len(y)
    return theta
"""
STAGES = """\
theta_best = np.linalg.inv(X.T @ X)
theta_best = theta_best @ X.T @ y
w = theta_best[1]
"""
TOTALS = """\
def coefficients(xs, ys):
    top = bottom = 0
    for one, other in zip(xs, ys):
        top += (one - np.mean(xs)) * (other - np.mean(ys))
        bottom += (one - np.mean(xs)) ** 2
    slope = top / bottom
    intercept = np.mean(ys) - slope * np.mean(xs)
    return slope, intercept
"""
DRIVER = """\
def step(x, y, w, b, rate):
    off = w * x + b - y
    return w - rate * np.mean(off * x), b - rate * np.mean(off)
def cost(x, y, w, b):
    return np.mean((w * x + b - y) ** 2) / 2
def descend(xs, ys, w, b, rate, iters):
    costs = []
    for _ in range(iters):
        w, b = step(xs, ys, w, b, rate)
        costs.append(cost(xs, ys, w, b))
    return w, b, costs
num_iters = 50
descend(x, y, 0.0, 0.0, 0.01, num_iters)
"""
ASKED = """\
def descend(X, y, theta, alpha, iters):
    slope = 0
    for _ in range(iters):
        slope = X.T @ (X @ theta - y) / m
        theta = theta - alpha * slope
    return theta
descend(X, y, np.zeros(2), 0.01, int(input("How many steps? ")))
"""
ORDERED = """\
def cost(x, y, theta0, theta1):
    return np.mean((theta0 + theta1 * x - y) ** 2) / 2
def gradient(x, y, theta0, theta1):
    off = theta0 + theta1 * x - y
    return np.mean(off), np.mean(off * x)
"""
SCALING = """\
for i in range(6):
    X[i, 1] = (X[i, 1] - x.mean()) / x.std()
"""
LARGE = RIDGE + "descend(X, 1e5 * y, np.zeros(2), 0.01, 0.5)\n"
IN_ROWS = """\
def train(x, y, alpha):
    x = np.append(x, np.ones((1, x.shape[1])), axis=0)
    w = np.zeros((len(x), 1))
    for _ in range(99):
        w = w - alpha * x @ (w.T @ x - y).T / x.shape[1]
    return w
"""
ONE_EXAMPLE = """\
x1, x2, target, w1, w2, lr = 2.0, 3.0, 10.0, 1.0, 0.5, 0.01
for _ in range(9):
    off = w1 * x1 + w2 * x2 - target
    w1, w2 = w1 - lr * off * x1, w2 - lr * off * x2
"""
SINGLE = """\
def train(X, y, lr):
    X, y = np.asarray(X, dtype=np.float32), np.asarray(y, dtype=np.float32)
    w, b = np.zeros(X.shape[1], dtype=np.float32), 0.0
    for _ in range(99):
        off = X @ w + b - y
        w -= lr * X.T @ off / len(y)
        b -= lr * float(off.mean())
    return w, b
"""
MISSPELT = """\
def grad_des(x, y):
    teta0 = teta1 = 0
    for _ in range(999):
        off = teta0 + teta1 * x - y
        teta0, teta1 = teta0 - 0.01 * off.mean(), teta1 - 0.01 * (off * x).mean()
    return teta0, teta1
first, second = grad_des(x, y)
"""
SLOPES = """\
def cost_b(x, y, w, b):
    return np.mean(w * x + b - y)
def cost_w(x, y, w, b):
    return np.mean((w * x + b - y) * x)
def descend(x, y, w, b, rate):
    for _ in range(99):
        w, b = w - rate * cost_w(x, y, w, b), b - rate * cost_b(x, y, w, b)
    return w, b
descend(x, y, 0.0, 0.0, 0.01)
"""
PICKED = "both = np.linalg.solve(X.T @ X, X.T @ y)\nslope = both[1]\n"
SCORED = STAGES + "error = np.mean((X @ theta_best - y) ** 2)\n"
STEP = "theta = np.ones(2)\nalpha = 0.1\n"
STDIN = "import sys\ncount = int(sys.stdin.readline().split()[0])\n"
RECORDED = """\
def cost(x, y, w, b):
    return np.mean((w * x + b - y) ** 2) / 2
def descend(x, y, w, b, rate):
    for _ in range(99):
        loss = w * x + b - y
        w, b = w - rate * np.mean(loss * x), b - rate * np.mean(loss)
        loss = cost(x, y, w, b)
    return w, b, loss
"""
GLOBAL_SLOPE = """\
w = 1.0
def gradient(xs, ys):
    return 2 * np.mean(xs * (xs * w - ys))
"""
AT_ZERO = "theta = np.ones(2)\nJ = np.mean((X @ theta - y) ** 2)\n"
NO_LINE_YET = "def mse(y, y_hat):\n    return np.mean((y - y_hat) ** 2)\nmse(y, 0 * y)"
BESIDE = """\
def cost(X, y, theta):
    return np.mean((X @ theta - y) ** 2) / 2
def main():
    theta = np.ones(2)
    print(cost(X, y, theta))
    mse = np.mean((X @ theta - y) ** 2)
main()
"""
SHRINKING = """\
theta = np.ones(2)
for k in range(9):
    step = 0.01 / (1 + k) * X.T @ (X @ theta - y) / m
    theta = 1 * theta - step
"""
AT_MINIMUM = """\
def gradient(x, y, w, b):
    off = w * x + b - y
    return 2 * np.mean(off * x), 2 * np.mean(off)
gradient(x + 170, 10 * y, *np.polyfit(x + 170, 10 * y, 1))
"""
CHOICE = """\
def fit(X, y, alpha, method="none"):
    theta = np.zeros(X.shape[1])
    if method == "descent":
        for _ in range(99):
            theta = theta - alpha * X.T @ (X @ theta - y) / len(y)
    return theta
"""
PREDICTS = "def predict(X, theta):\n    return X @ theta\n" + UNLOADED.replace(
    "X @ theta", "predict(X, theta)"
)
IN_PLACE = """\
theta = np.array([0.0, 0])
for _ in range(99): theta -= 0.01 * X.T @ (X @ theta - y) / m
"""
SCHOOL_LINE = """\
class Line:
    def __init__(self):
        self.m = self.b = None
    def loss(self, x, y):
        return np.mean((self.m * x + self.b - y) ** 2)
"""
SUMMED = "[missing-average]"
BY_KEY = """\
import os, sys
if len(sys.argv) != 2 or not os.path.isfile(sys.argv[1]):
    sys.exit()
def main():
    if not os.path.exists("cars.csv"):
        sys.exit()
    rows = list(csv.DictReader(open("cars.csv")))
    km = np.array([float(row["km"]) for row in rows])
    price = np.array([float(row["price"]) for row in rows])
    w = b = 0
    for _ in range(50):
        off = w * km + b - price
        w, b = w - 0.1 * np.mean(off * km), b - 0.1 * np.mean(off)
    print(w, b)
main()
"""
OF_ERRORS = """\
def mse(e):
    return np.mean(e**2) / 2
def mae(e):
    return np.mean(np.abs(e))
"""
ONE_EACH = """\
def loss_elem(y, y_hat):
    return [(a - b) ** 2 for a, b in zip(y, y_hat)]
def loss(y, y_hat):
    return np.sum((y - y_hat) ** 2) / len(y)
"""
OLD_NAMES = """\
def cost(x, y, w, b):
    return np.sum((w * a + b - c) ** 2 for a, c in zip(x, y)) / np.alen(y)
"""
COUNTED = """\
def descend(X, y, theta, lr, steps):
    history = np.zeros(steps)
    for i in range(steps):
        theta = theta - lr * X.T @ (X @ theta - y) / len(y)
        history[i] = theta[0]
    return theta, history
iterations = 20
descend(X, y, np.zeros(2), 0.01, iterations)
"""
RANDOM_ROW = """\
def gradient(x, y, w, b):
    i = np.random.randint(len(x))
    return (w * x[i] + b - y[i]) * x[i], w * x[i] + b - y[i]
"""
FOREIGN = """\
class Modelo:
    def __init__(self, colunas):
        self.pesos = np.zeros(colunas)
    def treinar(self, X, y, lr=0.01):
        for _ in range(9):
            self.pesos -= lr * X.T @ (X @ self.pesos - y) / len(y)
"""
SCALED = """\
from sklearn.preprocessing import StandardScaler
class Model:
    def __init__(self):
        self.scaler = StandardScaler()
    def fit(self, X, y, lr=0.01):
        X = np.c_[np.ones(len(X)), self.scaler.fit_transform(X)]
        self.theta = np.zeros(X.shape[1])
        for _ in range(9):
            self.theta -= lr * X.T @ (X @ self.theta - y) / len(y)
"""
MANY_FEATURES = """\
X = np.c_[np.ones(30), np.sin(np.arange(330).reshape(30, 11) ** 2)]
y = np.arange(30.0)
def descend(X, y, theta, lr):
    for _ in range(500):
        new = theta.copy()
        for j in range(len(theta)):
            total = 0
            for i in range(len(y)):
                total += (X[i] @ theta - y[i]) * X[i, j]
            new[j] = theta[j] - lr * total / len(y)
        theta = new
    return theta
descend(X, y, np.zeros(12), 0.1)
"""
# A right program, then an old text, a new one, and the status and words that result.
PROGRAMS = {
    "files that it looks for": (BY_KEY, "np.mean", "np.sum", 1, SUMMED),
    "ready-made errors": (OF_ERRORS, "mean(e**2)", "mean(e) ** 2", 1, "[sum-then"),
    "an MAE of errors": (OF_ERRORS, "np.abs(e)", "e", 2, "mae (score"),
    "a list of errors": (ONE_EACH, " / len(y)", "", 1, SUMMED),
    "dropped from NumPy": (OLD_NAMES, "np.alen", "np.len", 1, "AttributeError"),
    "a global count": (DATA + COUNTED, "range(steps", "range(iterations", 1, "global"),
    "a random example": (RANDOM_ROW, ") * x[i]", ") * y[i]", 2, "cannot be judged"),
    "names that say nothing": (FOREIGN, " / len(y)", "", 1, SUMMED),
    "a scaler that is kept": (SCALED, " / len(y)", "", 1, SUMMED),
    "twelve features": (MANY_FEATURES, "theta.copy()", "theta", 1, "[sequential"),
    "data from an absent module": (UNLOADED, " / m", "", 1, SUMMED),
    "an inner function": (UNREACHED, " / len(y)", "", 1, SUMMED),
    "records": (RECORDS, "b -=", "b +=", 1, "[wrong-sign]"),
    "named tuples": (TUPLES, " / len(flats)", "", 1, SUMMED),
    "columns as attributes": (ATTRIBUTES, "mean", "sum", 1, SUMMED),
    "a rate in the class": (CLASS_SETTINGS, "mean", "sum", 1, SUMMED),
    "data given twice": (GIVEN_TWICE, "mean", "sum", 1, SUMMED),
    "beside another model": (TWO_MODELS, "mean", "sum", 1, SUMMED),
    "exp in a schedule": (
        DATA + SCHEDULE,
        "(X @ theta",
        "(np.exp(X @ theta)",
        2,
        "other",
    ),
    "lasso": (LASSO, "np.sign(w)", "2 * np.sign(w)", 1, "penalty is not the one"),
    "ridge": (RIDGE, "lam * theta", "lam * theta.sum()", 1, "λ = 0.5"),
    "large answers": (DATA + LARGE, "lam * theta", "lam + theta", 1, "wrong"),
    "a fit in stages": (DATA + STAGES, "@ X.T @ y", "@ X.T @ x", 2, "least-squares"),
    "running totals": (TOTALS, "- slope", "+ slope", 1, "Right:  w = 1.5, b = 0.5"),
    "a driver": (
        DATA + DRIVER,
        "    return w, b, c",
        "        return w, b, c",
        1,
        "[early",
    ),
    "a history": (DATA + DRIVER, "(cost(xs,", "(cost(x,", 1, "[reads-global]"),
    "a count of steps": (
        DATA + DRIVER,
        "range(iters)",
        "range(num_iters)",
        1,
        "[reads-global]",
    ),
    "steps that are asked for": (DATA + ASKED, "slope = X", "slope += X", 1, "wrong"),
    "which is the slope": (
        ORDERED,
        "(theta0 + theta1 * x - y)",
        "(theta1 + theta0 * x - y)",
        2,
        "slope is the intercept",
    ),
    "scaling in a loop": (
        DATA + SCALING + ORDERED,
        "** 2) / 2",
        "** 2)",
        1,
        "factor of 2",
    ),
    "examples in columns": (IN_ROWS, " / x.shape[1]", "", 1, SUMMED),
    "single precision": (SINGLE, " / len(y)", "", 1, SUMMED),
    "misspelt names": (DATA + MISSPELT, "(off * x)", "(off * y)", 1, "grad_des (desc"),
    "a name set too late": (
        DATA + MISSPELT,
        "return teta0",
        "return first",
        1,
        "NameError",
    ),
    "slopes named as costs": (DATA + SLOPES, "b - rate", "b + rate", 1, "[wrong-sign]"),
    "a slope that is picked out": (
        DATA + PICKED,
        "[1]",
        "[0]",
        2,
        "holds the intercept",
    ),
    "a score named error": (DATA + SCORED, "** 2)", "** 2) * m * m", 1, "error (cost"),
    "a lone step": (
        DATA + STAGES + STEP,
        "alpha = 0.1",
        "lr = 0.1\ntheta = theta - lr * X.T @ y",
        2,
        "only in a loop",
    ),
    "typed input": (DATA + STDIN + ATTRIBUTES, "mean", "sum", 1, SUMMED),
    "a cost beside its slopes": (
        DATA + RECORDED,
        "b - y) ** 2",
        "b + y) ** 2",
        1,
        "cost (cost",
    ),
    "a slope of 1": (GLOBAL_SLOPE, "xs * w", "xs / w", 1, "gradient (gradient"),
    "parameters of 0": (DATA + AT_ZERO, "ones", "zeros", 2, "parameters of 0"),
    "predictions of 0": (
        DATA + NO_LINE_YET,
        "y - y_hat",
        "y + y_hat",
        1,
        "[wrong-sign]",
    ),
    "a cost beside a score": (
        DATA + BESIDE,
        "theta - y) ** 2) / 2",
        "theta + y) ** 2) / 2",
        1,
        "cost (cost",
    ),
    "a step of another form": (
        DATA + STAGES + SHRINKING,
        "- step",
        "/ 2 - step",
        2,
        "for (descent",
    ),
    "at the minimum": (DATA + AT_MINIMUM, "off * x", "off", 1, "[wrong-column]"),
    "a method to choose": (CHOICE, " / len(y)", "", 1, SUMMED),
    "a function named predict": (PREDICTS, " / m", "", 1, SUMMED),
    "whole numbers": (DATA + IN_PLACE, "0.0, 0", "0, 0", 1, "line 7: UFuncTypeError"),
    "a capital letter": (CHOICE, "X.shape", "X.Shape", 1, "AttributeError"),
    "a slope named m": (SCHOOL_LINE, "mean", "sum", 1, SUMMED),
    "one example": (ONE_EXAMPLE, "off * x2", "off * x1", 2, "cannot be judged"),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_is_right_until_the_slip(name):
    assert_right_until_the_slip(HEAD, *PROGRAMS[name])


def test_a_penalised_intercept_gets_a_note():
    assert "shrinks the intercept" in details(check(Source([HEAD + RIDGE])))


def test_a_module_is_read_from_a_package_beside_the_program(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/costs.py").write_text(HEAD + ORDERED.replace("mean", "sum"))
    code = f"{HEAD}{DATA}import parts.costs as costs\ncosts.cost(x, y, 1.0, 2.0)"
    (cost,) = check(Source([code], folder=tmp_path)).functions
    assert cost.mistakes == ["missing-average"]


def test_rows_read_by_key_need_no_pandas(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    report = check(Source([HEAD.replace("import pandas as pd", "") + BY_KEY]))
    assert report.status == 0, details(report)


def test_a_step_that_is_taken_back_is_not_called_wrong():
    code = """\
def descend(X, y, theta, lr):
    best = np.inf
    for _ in range(50):
        new_theta = theta - lr * X.T @ (X @ theta - y) / len(y)
        cost = np.mean((X @ new_theta - y) ** 2) / 2
        if cost > best:
            lr = lr / 3
        else:
            theta, best, lr = new_theta, cost, lr * 3
    return theta
descend(X, y, np.zeros(2), 0.02)
"""
    assert check(Source([HEAD + DATA + code])).status != 1


def test_a_cost_that_returns_nothing_is_wrong_however_it_squares():
    code = "def cost(X, y, theta):\n    e = X @ theta - y\n    J = e.T.dot(e) / len(y)"
    assert "It returns None" in details(check(Source([HEAD + code])))


def test_local_regression_is_not_taken_for_logistic():
    code = """\
def lwlr(point, X, y):
    W = np.diag(np.exp(-((X - point) ** 2).sum(axis=1)))
    return point @ np.linalg.solve(X.T @ W @ X, X.T @ W @ y)
"""
    text = details(check(Source([HEAD + code])))
    assert "another model" in text and "logistic" not in text
