"""What the program's own data, or a form of call, would hide or would make up."""

import pytest

from mlsteps.tools.check.report import details
from mlsteps.tools.check.runner import check
from mlsteps.tools.check.source import Source
from tests.mlsteps.tools.check.slips import assert_right_until_the_slip

DATA = """\
import numpy as np
x, y = np.array([1.0, 2, 4, 7, 8, 3]), np.array([9.0, 12, 19, 27, 28, 17])
"""
CENTRE = "x = (x - x.mean()) / x.std()\ny = (y - y.mean()) / y.std()\nw = b = 0\n"
CENTRED_LOOP = """\
for _ in range(99):
    e = w * x + b - y
    w, b = w - 0.1 * np.mean(e * x), b - 0.1 * np.mean(e)
"""
CENTRED_STEP = """\
def step(x, y, w, b, lr):
    e = w * x + b - y
    return w - lr * np.mean(e * x), b - lr * np.mean(e)
for _ in range(99):
    w, b = step(x, y, w, b, 0.1)
"""
SQUARE = """\
def gradient(X, y, theta):
    return X.T @ (X @ theta - y) / X.shape[0]
gradient(np.array([[1.0, 2, 3], [1, 5, 1], [1, 4, 9]]), y[:3], np.ones(3))
"""
YEARS = """\
def cost(m, b, years, pay):
    return np.mean((pay - m * years - b) ** 2)
cost(1.0, 2.0, x, y)
"""
REUSES_Y = """\
def descend(x, y, w, b, lr):
    for turn in range(99):
        e = w * x + b - y
        w, b = w - lr * np.mean(e * x), b - lr * np.mean(e)
        if np.mean(e**2) < 1000:
            y = w * x + b
            break
    return w, b
descend(x, y, 1.0, 2.0, 0.01)
"""
MATRICES = """\
def cost(X, y, theta):
    errors = X * theta - np.matrix(y).T
    return errors.T * errors / (2 * len(y))
"""
PRIVATE = """\
class Line:
    def __init__(self):
        self.__slope = self.__y_intercept = None
    def fit(self, x, y):
        spread = np.mean(x**2) - np.mean(x) ** 2
        self.__slope = (np.mean(x * y) - np.mean(x) * np.mean(y)) / spread
        self.__y_intercept = np.mean(y) - self.__slope * np.mean(x)
"""
FORMULA = """\
def fit_line(x, y):
    m = (x.mean() * y.mean() - (x * y).mean()) / (x.mean() ** 2 - (x**2).mean())
    b = y.mean() - m * x.mean()
    return m, b
fit_line(x, y)
"""
ANIMATED = """\
from matplotlib.animation import FuncAnimation
class Model:
    def move(self, slopes, learning_rate):
        self.line["m"] = self.line["m"] - learning_rate * slopes[0]
        self.line["c"] = self.line["c"] - learning_rate * slopes[1]
    def show(self, x, y, learning_rate):
        self.line = {"m": 0.3, "c": 0.7}
        def update(frame):
            e = self.line["m"] * x + self.line["c"] - y
            self.move((np.mean(e * x), np.mean(e)), learning_rate)
        FuncAnimation(None, update, frames=50)
Model().show(x, y, 0.01)
"""
SHORT_NAME = """\
def grad(theta, x, y, alpha, iterations):
    for _ in range(iterations):
        e = theta[0] + theta[1] * x - y
        first, second = alpha * e.mean(), alpha * (e * x).mean()
        kept = [theta[0] - first, theta[1] - second]
        theta = np.array(kept)
    return theta
grad(np.zeros(2), x, y, 0.01, 99)
"""
OWN_WORDS = """\
def train(data):
    w = b = 0
    raw_rent, raw_area = data[:, 0], data[:, 1]
    rent, area = raw_rent / raw_rent.max(), raw_area / raw_area.max()
    for _ in range(99):
        guess = w * area + b
        shown_w, shown_b = w * raw_rent.max() / raw_area.max(), b * raw_rent.max()
        w, b = w - 0.1 * np.mean((guess - rent) * area), b - 0.1 * np.mean(guess - rent)
    return shown_w, shown_b
train(np.c_[y, x])
"""
ADDED = """\
def descend(X, y, w, lr):
    v = np.zeros(2)
    for _ in range(99):
        v = 0.9 * v - lr * X.T @ (X @ w - y) / len(y)
        w += v
    return w
descend(np.c_[np.ones(6), x], y, np.zeros(2), 0.01)
"""
COVARIANCE = """\
def fit(x, y):
    slope = np.cov(x, y)[0, 1] / np.var(x, ddof=1)
    return slope, y.mean() - slope * x.mean()
"""
UNNAMED_FIT = "X = np.c_[np.ones(6), x]\nanswer = np.linalg.solve(X.T @ X, X.T @ y)"
OLD_MAP = "x = np.array(map(float, x))\nw = b = 0\n"
OLD_MAP += CENTRED_LOOP.replace("0.1", "0.01") + "mse = np.mean((w * x + b - y) ** 2)"
GRID = """\
def forecast(x, n, step_size):
    x_end = x[-1] + n * step_size
    return np.linspace(x[-1], x_end)
"""
NAMED_DATA = """\
size, rooms, cost = x, x % 3, y
del x, y
w1 = w2 = b = 0
for _ in range(99):
    e = w1 * size + w2 * rooms + b - cost
    w1 -= 0.01 * np.mean(e * size)
    w2 -= 0.01 * np.mean(e * rooms)
    b -= 0.01 * np.mean(e)
"""
ADDS_ITS_STEP = """\
def cost(x, y, w, b):
    return np.mean((w * x + b - y) ** 2) / 2
p = q = 0
for _ in range(99):
    gaps = y - p * x - q
    p, q = p + 0.001 * sum(gaps * x) / 6, q + 0.001 * sum(gaps) / 6
"""
FIRST_AT_ZERO = """\
def slopes(x, y, the_slope, the_intercept):
    e = the_slope * x + the_intercept - y
    return np.mean(e * x), np.mean(e)
w = b = 0
for _ in range(99):
    dw, db = slopes(x, y, w, b)
    w, b = w - 0.01 * dw, b - 0.01 * db
"""
ONE_WAY = """\
hp, mpg = x, y
del x, y
slope = np.sum((hp - hp.mean()) * (mpg - mpg.mean())) / np.sum((hp - hp.mean()) ** 2)
intercept = mpg.mean() - slope * hp.mean()
"""
PYLAB = "from pylab import *\ndef fit(X, y):\n    return inv(X.T @ X) @ X.T @ y"
COMMAS = """\
import pandas as pd
data = pd.read_csv("absent.txt", header=None)
data.columns = ["people (10,000s)", "profit ($10,000)"]
x, y = data.values.T
"""
INDEX_L = """\
def draw_up(theta):
    line = 0
    for l in range(2):
        line += theta[l] * x**l
    return line
"""
TOO_FEW_ROWS = """\
def solve(X, y):
    return np.linalg.inv(X.T @ X) @ X.T @ y
solve(np.random.default_rng(0).random((6, 7)), y)
"""
OWN_INVERSE = """\
def invert(square):
    rows = np.c_[square, np.eye(len(square))]
    for i in range(len(rows)):
        rows[i] /= rows[i, i]
        for j in set(range(len(rows))) - {i}:
            rows[j] = rows[j] - rows[j, i] * rows[i]
    return rows[:, len(rows) :]
def normal_equation(X, y):
    return invert(X.T @ X) @ X.T @ y
"""
FROM_POINTS = """\
def cost(w, b, points):
    return np.mean((w * points[:, 0] + b - points[:, 1]) ** 2)
def fit(points):
    x, y = points[:, 0], points[:, 1]
    w = np.sum(y * (x - x.mean())) / np.sum((x - x.mean()) ** 2)
    b = np.mean(y - w * x)
    return w, b
"""
KEEPS_BEST = """\
w = b = 0
for _ in range(99):
    e = w * x + b - y
    w, b = w - 0.01 * np.mean(e * x), b - 0.01 * np.mean(e)
    val_loss = np.mean((w * x + b - y) ** 2) / 2
    best_loss, best_w = val_loss, w
"""
KEEPS_ITS_LINE = """\
class Line:
    def fit(self, x, y):
        self.w = np.sum(y * (x - x.mean())) / np.sum((x - x.mean()) ** 2)
        self.b = y.mean() - self.w * x.mean()
        self.y_line = self.w * x + self.b
Line().fit(x, y)
"""
CENTRED_BY_NAME = """\
def train(km, price, lr):
    w = b = 0
    for _ in range(99):
        e = w * km + b - price
        w, b = w - lr * np.mean(e * km), b - lr * np.mean(e)
    return w, b
train(x, y, 0.1)
"""
RATE_CALLED_STEP = """\
def cost(m, b, x, y):
    return np.mean((m * x + b - y) ** 2) / 2
def partial(m, b, x, y, step):
    e = m * x + b - y
    dm, db = np.mean(e * x), np.mean(e)
    m_new, b_new = m - step * dm, b - step * db
    return m_new, b_new
def gradient_descent(x, y):
    m = b = 0
    for _ in range(99):
        m, b = partial(m, b, x, y, 0.01)
    return m, b
gradient_descent(x, y)
"""
ZIPPED = """\
x_mean, y_mean, top, bottom = x.mean(), y.mean(), 0, 0
for x_i, y_i in zip(x, y):
    top += (x_i - x_mean) * (y_i - y_mean)
    bottom += (x_i - x_mean) ** 2
a = top / bottom
b = y_mean - a * x_mean
"""
ONLY_PRINTS = CENTRED_BY_NAME.replace("return w, b", "print w, b")
OWN_MATRIX = """\
def descend(X, y, alpha):
    theta, temp = np.matrix(np.zeros(2)), np.zeros(2)
    for _ in range(99):
        error = X * theta.T - y
        for j in range(2):
            temp[j] = theta[0, j] - alpha * np.sum(np.multiply(error, X[:, j])) / len(X)
        theta = np.matrix(temp)
    return theta
"""
FIT_BY_NAME = """\
def normal_equation(hours, marks):
    inverse = np.linalg.inv(hours.T @ hours)
    return inverse @ hours.T @ marks
normal_equation(np.c_[np.ones(6), x], y)
"""
TWO_LOOPS = """\
def descend(x, y, w, b, lr, epochs):
    for i in range(epochs):
        dw = db = 0
        for j in range(len(x)):
            e = w * x[j] + b - y[j]
            dw, db = dw + e * x[j] / len(x), db + e / len(x)
        w, b = w - lr * dw, b - lr * db
    return w, b
descend(x, y, 1.0, 2.0, 0.01, 5)
"""
IN_TURN = """\
def descend(x, y, w, b, lr, epochs):
    for i in range(epochs):
        i = i % len(x)
        e = w * x[i] + b - y[i]
        w, b = w - lr * e * x[i], b - lr * e
    return w, b
descend(x, y, 1.0, 2.0, 0.01, 5)
"""
KEEPS_ITS_DATA = """\
class Model:
    def __init__(self, data, labels):
        self.data, self.labels, self.theta = data, labels, np.ones(2)
    def cost(self, data, labels):
        return np.mean((data @ self.theta - labels) ** 2) / 2
X = np.c_[np.ones(6), x]
Model(X, y).cost(X, y)
"""
COUNTED = """\
m = len(y)
def cost(x, y, w, b):
    return np.sum((w * x + b - y) ** 2) / (2 * len(y))
cost(x, y, 1.0, 2.0)
"""
THE_SLOPE = """\
the_slope = np.sum((x - x.mean()) * (y - y.mean())) / np.sum((x - x.mean()) ** 2)
the_intercept = y.mean() - the_slope * x.mean()
"""
EPOCHS = """\
theta, X = np.zeros(2), np.c_[np.ones(6), x]
for i in range(6):
    for j in range(len(y)):
        theta = theta - 0.01 * (X[j] @ theta - y[j]) * X[j]
"""
WHILE_EPOCHS = """\
w = b = j = 0
for epoch in range(9):
    j = 0
    while j < len(x):
        e = w * x[j] + b - y[j]
        w, b, j = w - 0.01 * e * x[j], b - 0.01 * e, j + 1
"""
TEST_ROWS = """\
class Model:
    def __init__(self, x, y):
        self.n, self.w, self.b = len(x), 1.0, 2.0
    def cost(self, x, y):
        return np.sum((self.w * x + self.b - y) ** 2) / len(x)
model = Model(x, y)
print(model.cost(x, y), model.cost(x[:5], y[:5]))
"""
OWN_SCORE = """\
class Model:
    def __init__(self, x, y):
        self.x, self.y, self.w, self.b = x, y, 1.0, 2.0
    def badness(self):
        return np.mean((self.w * self.x + self.b - self.y) ** 2)
Model(x, y).badness()
"""
B0_B1 = THE_SLOPE.replace("the_slope", "b1").replace("the_intercept", "b0")
NO_FIT = 2, "cannot match its result with the least-squares fit"
SIGN = 1, "[wrong-sign]"
PROGRAMS = {
    "centred data": (CENTRE + CENTRED_LOOP, "b - 0.1", "b + 0.1", *SIGN),
    "and a step": (CENTRE + CENTRED_STEP, "b - lr", "b - 7 * lr", 1, "step (descent"),
    "the outer counter": (TWO_LOOPS, "[j]", "[i]", 1, "`i` counts the steps"),
    "the only counter": (IN_TURN, "i = i % len(x)", "pass", 2, "`i` counts the steps"),
    "kept data": (KEEPS_ITS_DATA, "(data @", "(self.data @", 1, "not its `data`"),
    "kept labels": (KEEPS_ITS_DATA, "- labels", "- self.labels", 1, "not its `labels`"),
    "a formula by a cost": (
        COUNTED + THE_SLOPE,
        ") ** 2)\nthe",
        ") ** 2) / 6\nthe",
        *NO_FIT,
    ),
    "a formula by a descent": (
        TWO_LOOPS + THE_SLOPE,
        "- the_slope",
        "+ the_slope",
        *NO_FIT,
    ),
    "b0 and b1 by a descent": (TWO_LOOPS + B0_B1, "- b1", "+ b1", *NO_FIT),
    "too few examples": (EPOCHS, "len(y)", "4", 2, "has 4 turns"),
    "one example again and again": (EPOCHS, "[j]", "[i]", 1, "only one example"),
    "no new start": (WHILE_EPOCHS, "    j = 0\n", "", 2, "is never set back"),
    "a kept count, and 2 rows": (
        TEST_ROWS.replace(":5", ":2"),
        "/ len(x)",
        "/ self.n",
        1,
        "Right:  J = 25",
    ),
    "a kept count": (TEST_ROWS, "/ len(x)", "/ self.n", 1, "Model.cost"),
    "a method's score": (COUNTED + OWN_SCORE, "- self.y", "+ self.y", *SIGN),
    "a square table": (SQUARE, "shape[0]", "shape[1]", 1, "[wrong-factor]"),
    "years are no y": (YEARS, "np.mean", "np.sum", 1, "[missing-average]"),
    "y used again at the end": (REUSES_Y, "- lr", "+ lr", *SIGN),
    "y made a column inside": (MATRICES, "(2 * len(y))", "2", 1, "[missing-average]"),
    "private names": (PRIVATE, "y) - self", "y) + self", 1, "Yours:  w = 1.5, b = 7.5"),
    "a formula for one slope": (FORMULA, "() * y.mean", "() - y.mean", 1, "Right:"),
    "m - 1 in both": (COVARIANCE + GRID, ", ddof=1", "", 1, "Yours:  w = 2.25"),
    "a fit of no name": (UNNAMED_FIT, "X.T @ y", "X.T @ y / 6", 2, "least-squares"),
    "Python 2's map": (OLD_MAP, "mean((w", "sum((w", 1, "[missing-average]"),
    "features by name": (NAMED_DATA, "-= 0.01", "+= 0.01", *SIGN),
    "abs in a slope": (
        ADDS_ITS_STEP,
        "y - p * x - q",
        "abs(y - p * x - q)",
        2,
        "for (",
    ),
    "a first call at 0": (FIRST_AT_ZERO, "np.mean", "np.sum", 1, "[missing-average]"),
    "x on y": (ONE_WAY, "(hp - hp.mean()) **", "(mpg - mpg.mean()) **", 2, "`w` and"),
    "pylab's inverse": (PYLAB + "\n" + INDEX_L, "X.T @ y", "X.T @ y / 2", 1, "fit ("),
    "a power for the inverse": (
        "X = np.c_[np.ones(6), x]\nbeta = np.linalg.inv(X.T @ X) @ X.T @ y",
        "np.linalg.inv(X.T @ X)",
        "(X.T @ X) ** -1",
        2,
        "beta (normal equation",
    ),
    "too few rows": (TOO_FEW_ROWS, "X.T @ y", "X.T @ y / 2", 2, "least-squares"),
    "its own inverse": (OWN_INVERSE, "[j] - rows", "[j] + rows", 2, "least-squares"),
    "a fit to points": (FROM_POINTS, "y - w * x", "y + w * x", 1, "fit (normal"),
    "the best so far": (KEEPS_BEST, "** 2) / 2", "* 2) / 2", 1, "val_loss (cost"),
    "its own line for y": (KEEPS_ITS_LINE, "() - self.w", "() + self.w", 1, "Line.fit"),
    "centred, by name": (CENTRE + CENTRED_BY_NAME, "b - lr", "b + lr", *SIGN),
    "a rate called step": (RATE_CALLED_STEP, "m - step", "m + step", *SIGN),
    "whole numbers": (
        YEARS.replace("1.0, 2.0", "-3, 3"),
        "- m * years -",
        "+ m * years +",
        *SIGN,
    ),
    "sums over pairs": (ZIPPED, "top / bottom", "bottom / top", 2, "least-squares"),
    "only printed": (CENTRE + ONLY_PRINTS, "print w, b", "pass", 1, "returns None"),
    "a matrix of its own": (OWN_MATRIX, "- alpha", "+ alpha", *SIGN),
    "a fit, by name": (FIT_BY_NAME, "T @ marks", "T @ marks / 6", 2, "least-squares"),
    "an animation": (ANIMATED, "- learning_rate", "+ learning_rate", *SIGN),
    "grad for the descent": (SHORT_NAME, ".mean()", ".sum()", 1, "[missing-average]"),
    "data in its own words": (OWN_WORDS, "- 0.1", "+ 0.1", *SIGN),
    "a velocity that is added": (ADDED, "w += v", "w -= v", *SIGN),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_is_right_until_the_slip(name):
    assert_right_until_the_slip(DATA, *PROGRAMS[name])


def test_an_example_differs_by_more_than_rounding():
    code = DATA + CENTRE + CENTRED_STEP.replace("b - lr", "b - 7 * lr")
    assert "e-1" not in details(check(Source([code])))


def test_a_comma_in_a_columns_name_makes_no_error():
    report = check(Source([DATA + COMMAS + FORMULA]))
    assert report.status == 0, details(report)


def test_data_with_gaps_does_not_stop_the_checker():
    code = (
        "X = np.c_[np.ones(6), x]\nX[0, 1] = np.nan\ntheta = np.linalg.pinv(np.eye(2))"
    )
    report = check(Source([f"{DATA}{code} @ X[1:].T @ y[1:]"]))
    assert [each.name for each in report.functions] == ["theta"] and report.status


def test_numbers_on_the_command_line_are_made_up():
    code = "import sys\nw, b, n = 0, 0, int(sys.argv[1])\n" + CENTRED_LOOP
    assert check(Source([DATA + code.replace("99", "n")])).status == 0


@pytest.mark.parametrize(("count", "name"), [("m", "m"), ("len(x_all)", "x_all")])
def test_a_count_from_outside_gets_a_note(count, name):
    code = DATA + "x_all = x\n" + COUNTED
    assert "global" not in details(check(Source([code])))
    report = check(Source([code.replace("2 * len(y)", f"2 * {count}")]))
    assert report.status == 0 and f"the global `{name}`" in details(report)


def test_the_slope_of_a_cost_is_not_taken_for_a_fit():
    code = "w = b = 0\n" + CENTRED_LOOP.replace("0.1", "0.01")
    report = check(Source([f"{DATA}{code}slope = np.sum((w * x + b - y) * x) / 6"]))
    assert report.status == 0, details(report)


def test_no_return_is_blamed_where_there_is_none():
    report = check(Source([DATA + EPOCHS.replace("[j]", "[i]")]))
    assert report.status == 1 and not report.functions[0].mistakes


def test_a_count_of_columns_is_not_taken_for_a_fit():
    table = "table = np.c_[x, y]\ntable = (table - table.mean()) / table.std()\n"
    report = check(Source([f"{DATA}{COUNTED}{table}cols = table.shape[1]"]))
    assert [each.name for each in report.functions] == ["cost"]
