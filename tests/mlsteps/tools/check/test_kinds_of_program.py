"""The same few fits in many guises: each is right, and then has one slip put in."""

import pytest

from mlsteps.tools.check.report import details
from mlsteps.tools.check.runner import check
from mlsteps.tools.check.source import Source
from tests.mlsteps.tools.check.slips import assert_right_until_the_slip

DATA = """\
import numpy as np
x, y = np.array([1.0, 2, 4, 7, 8, 3]), np.array([9.0, 12, 19, 27, 28, 17])
X, theta, m = np.c_[np.ones(6), x], np.array([1.0, 2]), 6
"""
RIDGE = """\
def cost(X, y, theta, lam):
    return (np.sum((X @ theta - y) ** 2) + lam * np.sum(theta[1:] ** 2)) / (2 * m)
def gradient(X, y, theta, lam):
    return (X.T @ (X @ theta - y) + lam * np.r_[0, theta[1:]]) / m
cost(X, y, theta, 0), gradient(X, y, theta, 0)
"""
RIDGE_FIT = """\
class Ridge:
    def __init__(self, λ=1.0):
        self.λ = λ
    def fit(self, X, y):
        A = np.c_[np.ones(len(X)), X]
        extra = self.λ * np.diag([0] + [1] * X.shape[1])
        self.w = np.linalg.solve(A.T @ A + extra, A.T @ y)
"""
FORMULA = """\
def fit_line(xs, ys):
    slope = np.sum((xs - xs.mean()) * (ys - ys.mean())) / np.sum((xs - xs.mean()) ** 2)
    return slope, ys.mean() - slope * xs.mean()
fit_line(x, y)
"""
BATCHES = """\
def train(X, y, theta, lr, epochs, batch_size):
    for _ in range(epochs):
        for at in range(0, len(y), batch_size):
            off = X[at : at + batch_size] @ theta - y[at : at + batch_size]
            theta = theta - lr * off @ X[at : at + batch_size] / len(off)
    return theta
"""
BY_EXAMPLE = """\
w = b = 0.0
for epoch in range(9):
    for i in range(m):
        off = w * x[i] + b - y[i]
        b -= 0.003 * off
        w -= 0.003 * off * x[i]
"""
SHUFFLED = """\
def sgd(X, y, theta, lr, epochs):
    for _ in range(epochs):
        order = np.random.permutation(len(y))
        X, y = X[order], y[order]
        for i in range(len(y)):
            theta = theta - lr * (X[i] @ theta - y[i]) * X[i]
    return theta
sgd(X, y, theta, 0.01, 5)
"""
DECAYING = """\
for k in range(50):
    theta = theta - 0.01 / (1 + k) * X.T @ (X @ theta - y) / m
"""
HISTORIES = """\
w0, w1, rate = [1.0], [1.0], 0.01
for _ in range(50):
    off = w0[-1] + w1[-1] * x - y
    w0.append(w0[-1] - rate * off.mean())
    w1.append(w1[-1] - rate * (off * x).mean())
"""
READY_STEPS = """\
def train(area, rent, learning_rate, n_epochs):
    theta0 = theta1 = 0
    for _ in range(n_epochs):
        off = theta0 + theta1 * area - rent
        first, second = learning_rate * off.mean(), learning_rate * (off * area).mean()
        theta0 -= first
        theta1 -= second
    return theta0, theta1
"""
INNER_WHILE = """\
def descend(X, y, theta, alpha, iters):
    theta, done, j = theta.copy(), 0, 0
    while done < iters:
        off, j = X @ theta - y, 0
        while j < len(theta):
            theta[j] -= alpha * np.mean(off * X[:, j])
            j += 1
        done += 1
    return theta
"""
NESTED = """\
class Model:
    def fit_gd(self, X_train, y_train, eta=0.01):
        def dJ(theta, A, y):
            return 2 * A.T @ (A @ theta - y) / len(y)
        def descend(A, y, theta, eta):
            for _ in range(99):
                theta = theta - eta * dJ(theta, A, y)
            return theta
        A = np.c_[np.ones(len(X_train)), X_train]
        self.theta = descend(A, y_train, np.zeros(A.shape[1]), eta)
"""
INHERITS = """\
class Base:
    def __init__(self, features, targets):
        self.X, self.y, self.weights = features, targets, None
class Model(Base):
    def __init__(self, alpha=0.01, **options):
        super().__init__(**options)
        self.alpha = alpha
    def mse(self):
        return np.mean((self.X @ self.weights - self.y) ** 2)
"""
KEEPS_DATA = """\
class Model:
    def __init__(self, lr, epochs):
        self.lr, self.epochs = lr, epochs
    def fit(self, X, y):
        self.X, self.y, self.w, self.b = X, y, np.zeros(X.shape[1]), 0
        for _ in range(self.epochs):
            off = self.X @ self.w + self.b - self.y
            self.w = self.w - self.lr * (self.X.T @ off) / len(off)
            self.b = self.b - self.lr * off.mean()
"""
LOOPED_COST = """\
def cost(x, y, w, b):
    total = 0
    for i in range(len(x)):
        total += (w * x[i] + b - y[i]) ** 2
    return total / (2 * len(x))
"""
MISSING_FILE = """\
rows = np.loadtxt("absent.txt", delimiter=",")
A, marks = np.c_[np.ones(len(rows)), rows[:, 0]], rows[:, 1:2]
def gradient(X, y, theta):
    return np.mean(X * (X @ theta - y), axis=0)
gradient(A, marks, np.zeros((2, 1)))
"""
OLD_SCIPY = """\
import scipy as sp
def cost(X, y, theta):
    return sp.asscalar(sp.sum((X.dot(theta) - y) ** 2)) / (2 * sp.shape(y)[0])
cost(X, y, theta)
"""
SHOWN_COST = """\
for _ in range(50):
    print("cost: %f" % (np.sum((X @ theta - y) ** 2) / (2 * m)))
    theta = theta - 0.01 * X.T @ (X @ theta - y) / m
"""
LINE = "n = 6\nJ = np.sum((X @ theta - y) ** 2) / (2 * n)\n"
FLAT_FORMULA = """\
slope = np.sum((x - x.mean()) * (y - y.mean())) / np.sum((x - x.mean()) ** 2)
intercept = y.mean() - slope * x.mean()
"""
SHUFFLED_BATCHES = """\
for epoch in range(9):
    order = np.random.permutation(m)
    xs, ys = X[order], y[order]
    for at in (0, 3):
        xb, yb = xs[at : at + 3], ys[at : at + 3]
        theta = theta - 0.01 * xb.T @ (xb @ theta - yb) / 3
"""
SCORES = """\
def rmse(y, y_hat):
    return np.sqrt(np.mean((y - y_hat) ** 2))
def r2_score(y, y_hat):
    return 1 - np.sum((y - y_hat) ** 2) / np.sum((y - y.mean()) ** 2)
"""
TEST_SET = """\
def cost(X, y, theta):
    return np.sum((X @ theta - y) ** 2) / (2 * len(y))
print(cost(X, y, theta))
print(cost(X[:4], y[:4], theta))
"""
OWN_RATE = """\
alpha = 0.01
def descend(X, y, t, lr, epochs):
    for _ in range(epochs):
        t = t - lr * X.T @ (X @ t - y) / m
    return t
descend(X, y, theta, alpha, 99)
"""
TWO_SETS = """\
class Model:
    def __init__(self, settings):
        self.name = settings["name"]
    def mse(self, X_train, y_train, w, b, X_test, y_test):
        return np.mean((X_train @ w + b - y_train) ** 2)
"""
TWO_METHODS = """\
def fit(X, y, theta, alpha, iters, method):
    if method == "descent":
        for _ in range(iters):
            theta = theta - alpha * X.T @ (X @ theta - y) / X.shape[0]
    else:
        theta = np.linalg.inv(X.T @ X) @ X.T @ y
    return theta
fit(X, y, theta, 0.01, 99, "descent")
fit(X, y, theta, 0.01, 99, "exact")
"""
NO_SUCH_COLUMNS = (
    LOOPED_COST
    + """\
rows = np.loadtxt("absent.txt")
cost(rows[100:, 0], rows[100:, 1], 0, 0)
"""
)
RENAMED = """\
def step(m, b, x, y, lr):
    off = m * x + b - y
    new_b, new_m = b - lr * off.mean(), m - lr * (off * x).mean()
    return [new_m, new_b]
def unused():
    slope, intercept = step(0, 0, x, y, 0.01)
"""
RECORDS = """\
def cost(w, b, rows):
    return sum((w * row["x"] + b - row["y"]) ** 2 for row in rows) / (2 * len(rows))
cost(1.0, 2.0, [{"x": one, "y": other} for one, other in zip(x, y)])
"""
# A right program, then an old text, a new one, and the status and words that result.
PROGRAMS = {
    "results by other names": (
        RENAMED,
        "[new_m, new_b]",
        "[new_b, new_m]",
        1,
        "other order",
    ),
    "a list of dictionaries": (
        RECORDS,
        "(2 * len(rows))",
        "2 * len(rows)",
        1,
        "[wrong-factor]",
    ),
    "an absent base class": (
        "from mine import Base\n" + KEEPS_DATA.replace("Model", "Model(Base)"),
        "off.mean",
        "off.sum",
        1,
        "[missing-average]",
    ),
    "two methods": (TWO_METHODS, "@ X.T @ y", "@ X.T @ x", 2, "least-squares"),
    "swapped letters": (KEEPS_DATA, "X.shape", "X.sahpe", 1, "line 8: AttributeError"),
    "rows that we did not make": (
        NO_SUCH_COLUMNS,
        "(2 * len(x))",
        "2",
        1,
        "[missing-average]",
    ),
    "a formula in lines": (FLAT_FORMULA, "- slope", "+ slope", 2, "least-squares"),
    "shuffled batches": (SHUFFLED_BATCHES, "y[order]", "y", 1, "Shuffle x and y"),
    "one batch": (SHUFFLED_BATCHES, "at : at + 3", ":3", 2, "the same few"),
    "RMSE": (LOOPED_COST + SCORES, "sqrt(np.mean", "mean(np.sqrt", 2, "rmse (score"),
    "R²": (LOOPED_COST + SCORES, "(y - y.mean())", "y", 2, "r2_score (score"),
    "a test set": (TEST_SET, "len(y)", "m", 1, "Right:  J = 41.125"),
    "a rate of its own": (OWN_RATE, "- lr *", "- alpha *", 1, "[reads-global]"),
    "a folded rate": (
        "step = 0.02 / m\n"
        + DECAYING.replace("0.01 / (1 + k)", "step").replace("y) / m", "y)"),
        "0.02 / m",
        "0.02",
        1,
        "[missing-average]",
    ),
    "no constructor": (TWO_SETS, "np.mean", "np.sum", 1, "[missing-average]"),
    "ridge, with another penalty": (
        RIDGE,
        "+ lam * np.r_",
        "+ 2 * lam * np.r_",
        1,
        "Its penalty is not the one",
    ),
    "ridge, on the intercept too": (
        RIDGE,
        "np.r_[0, theta[1:]]",
        "theta",
        1,
        "shrinks the intercept",
    ),
    "ridge in one go": (RIDGE_FIT, "+ extra", "- extra", 2, "least-squares"),
    "the formula for one slope": (
        FORMULA,
        "- slope *",
        "+ slope *",
        1,
        "Right:  w = 2.7",
    ),
    "mini-batches": (BATCHES, " / len(off)", "", 1, "[missing-average]"),
    "by example": (
        BY_EXAMPLE,
        "off * x[i]",
        "(w * x[i] + b - y[i]) * x[i]",
        1,
        "[sequential-update]",
    ),
    "shuffled": (SHUFFLED, "y[order]", "y", 1, "Shuffle x and y together"),
    "a decaying rate": (DECAYING, "theta - y", "theta - 2 * y", 2, "no method"),
    "histories": (HISTORIES, "(off * x)", "off", 1, "[wrong-column]"),
    "ready-made steps": (
        READY_STEPS,
        "theta1 -= second",
        "theta1 += second",
        1,
        "[wrong-sign]",
    ),
    "an inner while": (
        INNER_WHILE,
        "off, j = X @ theta - y, 0",
        "off = X @ theta - y",
        1,
        "Only one step",
    ),
    "nested in a method": (NESTED, " / len(y)", "", 1, "[missing-average]"),
    "a base class": (INHERITS, "np.mean", "np.sum", 1, "[missing-average]"),
    "data in the object": (
        KEEPS_DATA,
        "(self.X.T @ off)",
        "np.sum(self.X.T @ off)",
        1,
        "not for two",
    ),
    "a misspelt attribute": (
        KEEPS_DATA,
        "range(self.epochs)",
        "range(self.epoch)",
        1,
        "`self.epoch`",
    ),
    "round brackets": (LOOPED_COST, "y[i]", "y(i)", 1, "square brackets"),
    "a total never started": (
        LOOPED_COST,
        "total = 0",
        "whole = 0",
        1,
        "line 7: Unbound",
    ),
    "no return": (LOOPED_COST, "return total", "total", 1, "returns None"),
    "shapes on made-up data": (
        MISSING_FILE,
        "rows[:, 1:2]",
        "rows[:, 1]",
        1,
        "line 7: ValueError",
    ),
    "a width that is written in": (MISSING_FILE, "(2, 1)", "(9, 1)", 2, "stand-ins"),
    "old SciPy": (OLD_SCIPY, "2 * sp", "sp.shape(y)[0] * sp", 1, "[wrong-factor]"),
    "a printed cost": (
        SHOWN_COST,
        "** 2) / (2 * m)",
        ") ** 2 / (2 * m)",
        1,
        "[sum-then-square]",
    ),
    "a name used too soon": (LINE, "n = 6\n", "k = n\nn = 6\n", 1, "line 4: NameError"),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_is_right_until_the_slip(name):
    assert_right_until_the_slip(DATA, *PROGRAMS[name])


@pytest.mark.parametrize(
    "code",
    [
        RIDGE.replace("lam", "k").replace(", 0)", ", 5)"),
        DECAYING.replace("0.01 / (1 + k)", "0.01").replace("X.T @", "X.T * trust @"),
        LOOPED_COST.replace("w * x[i]", "w * x[i] ** 2"),
        "for _ in range(9):\n    for at in (0, 3):\n"
        "        gs = [(X[i] @ theta - y[i]) * X[i] for i in range(m)[at : at + 3]]\n"
        "        theta = theta - 0.01 * sum(gs) / 3",
        BY_EXAMPLE.replace(
            "w * x[i] + b - y[i]", "int(w * x[i] + b > 0) - int(y[i] > 15)"
        ),
    ],
    ids=[
        "a penalty with no name",
        "weighted examples",
        "a parabola",
        "batches by index",
        "a perceptron",
    ],
)
def test_code_with_an_input_of_its_own_is_not_called_wrong(code):
    report = check(Source([f"{DATA}trust = np.linspace(1, 2, 6)\n{code}"]))
    assert report.status == 2, details(report)


def test_a_sum_that_says_so_lacks_no_average():
    code = "def squared_error(y, y_hat):\n    return np.sum((y - y_hat) ** 2)\n"
    assert check(Source([DATA + code])).status == 0
    assert check(Source([DATA + code.replace("squared", "mean_squared")])).status == 1


def test_a_parameter_that_swells_is_stopped_before_it_fills_the_memory():
    code = """\
x, y, w = np.ones((500, 1)), np.ones((500, 1)), np.zeros((1, 1))
for _ in range(9):
    w = w - 0.01 * (w[..., None] * x[:, 0] - y[:, 0])
"""
    assert check(Source([DATA + code])).status == 2
