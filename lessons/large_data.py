"""When descent beats the direct solution, and when it does not."""

from lessonkit import record, record_timing

# isort: split

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.descent import gradient_descent, max_learning_rate
from mlsteps.linear import add_intercept, cost, gradient, normal_equation
from mlsteps.props.plots import (
    CONTRAST,
    DATA,
    GUIDE,
    PATH,
    mark_minimum,
    plot_contours,
    plot_path,
)


def make_table(m: int, n: int, correlation: float = 0) -> tuple:
    """Random features of spread 1, and a linear label with noise."""
    rng = np.random.default_rng(0)
    shared = np.sqrt(correlation) * rng.normal(size=(m, 1))
    own = np.sqrt(1 - correlation) * rng.normal(size=(m, n))
    X = add_intercept(shared + own)
    theta = rng.normal(size=n + 1) / np.sqrt(n + 1)
    return X, X @ theta + 0.5 * rng.normal(size=m)


# %% work
def descent_work(m: int, n: int, steps: int) -> float:
    """Roughly how many multiplications descent needs."""
    return steps * 2 * m * n


def direct_work(m: int, n: int) -> float:
    """The same for the normal equation: form it, then solve it."""
    return m * n**2 / 2 + n**3 / 3


# %% [record]
record(step_work=descent_work(1000, 10, 1), form_work=1000 * 10**2 // 2)
record(solve_work=direct_work(0, 10))
record(break_even=direct_work(1000, 10) / descent_work(1000, 10, 1))


# %% race
def steps_needed(X: np.ndarray, y: np.ndarray, rate: float) -> int:
    """Descend from zero until the cost is within 1% of the lowest."""
    goal = 1.01 * cost(X, y, normal_equation(X, y))
    theta = np.zeros(X.shape[1])
    for step in range(1, 1001):
        theta, costs = gradient_descent(X, y, theta, rate, steps=1)
        if costs[0] <= goal:
            return step
    raise RuntimeError("1000 steps were not enough")


races = []
print("     m    n  corr  steps  ratio")
for m, n, correlation in [
    (1_000, 10, 0.5),
    (100_000, 10, 0.5),  # many rows
    (4_000, 500, 0),  # many features
    (4_000, 100, 0),
    (4_000, 100, 0.5),  # the same size, but a narrow bowl
]:
    X, y = make_table(m, n, correlation)
    rate = max_learning_rate(X) / 2
    steps = steps_needed(X, y, rate)
    ratio = descent_work(m, n, steps) / direct_work(m, n)
    print(f"{m:6} {n:4} {correlation:5} {steps:6} {ratio:6.2f}")
    races.append((X, y, steps, ratio))

# %% [record]
record(steps=[race[2] for race in races], ratios=[race[3] for race in races])
record(wide_saving=1 / races[2][3])

# %% clock
from mlsteps.props.timing import milliseconds

times = []
for X, y, steps, _ in races:
    walk = steps * milliseconds(gradient, X, y, np.zeros(X.shape[1]))
    times.append((walk, milliseconds(normal_equation, X, y)))

# %% [record]
record_timing(times=times)

# %% minibatch
from mlsteps.descent import minibatch_descent

small_X, small_y = add_intercept([1, 2, 3]), np.array([2, 2, 5])
path = minibatch_descent(small_X, small_y, np.zeros(2), 0.1, 1, batch_size=3)
print("w after one step on all three rows:", path[1, 1].round(2))

# %% [record]
record(
    one_row=[gradient(small_X[[i]], small_y[[i]], np.zeros(2))[1] for i in range(3)],
    all_rows=gradient(small_X, small_y, np.zeros(2))[1],
    first_w=path[1, 1],
)

# %% paths
X, y = make_table(200, 1)
b, w = normal_equation(X, y)

fig, ax = plt.subplots(figsize=(5.2, 4))
plot_contours(ax, X[:, 1], y, (w - 2, w + 2), (b - 1.5, b + 1.5), [0.2, 0.5, 1])
for name, size, color, shift in [
    ("batch", 200, PATH, (1.1, -1.5)),
    ("mini-batch", 10, DATA, (1.1, 1.5)),
    ("stochastic", 1, CONTRAST, (-1.2, -1.3)),
]:
    start = np.array([b, w]) + shift
    path = minibatch_descent(X, y, start, 0.25, 25, size)
    plot_path(ax, path[:, ::-1], color)  # theta is (b, w); the map is (w, b)
    above = 0.12 if shift[0] > 0 else -0.22
    ax.text(start[1], start[0] + above, name, color=color, ha="center")
mark_minimum(ax, w, b)
ax.locator_params(nbins=4)
plt.show()

# %% rows-read
X, y = make_table(100_000, 10)
start = np.zeros(11)
lowest = cost(X, y, normal_equation(X, y))


def excess(theta: np.ndarray) -> float:
    """How far the cost on all the rows is above the lowest, in per cent."""
    return 100 * (cost(X, y, theta) / lowest - 1)


curves = {}
fig, ax = plt.subplots(figsize=(5.2, 3.6))
for name, size, rate, steps, color, place in [
    ("batch", 100_000, 0.5, 8, PATH, (1.2e5, 200)),
    ("mini-batch", 100, 0.1, 2000, DATA, (600, 250)),
    ("stochastic", 1, 0.01, 5000, CONTRAST, (8, 15)),
]:
    path = minibatch_descent(X, y, start, rate, steps, size)
    shown = np.unique(np.geomspace(1, steps, 40).round().astype(int))
    curves[name] = {k * size: excess(path[k]) for k in shown}
    ax.loglog(curves[name].keys(), curves[name].values(), color=color)
    ax.text(*place, name, color=color)
ax.axhline(1, color=GUIDE, linestyle="--", linewidth=1)
ax.text(1, 1.3, "goal: 1%", color=GUIDE)
ax.set(xlabel="Rows read", ylabel="Cost above the lowest (%)", ylim=(0.01, 1000))
ax.set_xticks([1, 100, 10_000, 1_000_000])
ax.xaxis.set_major_formatter("{x:,.0f}")
ax.yaxis.set_major_formatter("{x:g}")
ax.minorticks_off()
plt.show()

# %% [record]
record(
    batch_rows=min(k for k, left in curves["batch"].items() if left <= 1),
    mini_rows=min(k for k, left in curves["mini-batch"].items() if left <= 1),
    stochastic_end=curves["stochastic"][5000],
    slow_end=excess(minibatch_descent(X, y, start, 0.001, 5000, 1)[-1]),
    sample=excess(normal_equation(X[:4000], y[:4000])),
)

# %% condense
from mlsteps.condensing import condense

few_X, few_y = condense(X, y)
theta = np.linspace(-1, 1, 11)  # any theta will do
same = np.allclose(gradient(X, y, theta), gradient(few_X, few_y, theta))

print(f"{len(y)} rows: J = {cost(X, y, theta):.6f}")
print(f"{len(few_y):6} rows: J = {cost(few_X, few_y, theta):.6f}")
print("same gradient:", same)

# %% [record]
record(m=len(y), few=len(few_y), any_cost=cost(few_X, few_y, theta))
record(long_work=descent_work(len(y), 10, 1500))
record(condensed_work=len(y) * 10**2 + descent_work(len(few_y), 10, 1500))
record_timing(
    condense_time=milliseconds(condense, X, y),
    few_time=milliseconds(gradient, few_X, few_y, start),
    step_time=milliseconds(gradient, X, y, start),
)

# %% slips
ends = {}
for name, order in [("random", np.arange(len(y))), ("sorted", np.argsort(y))]:
    theta = start
    for rows in order.reshape(-1, 100):  # one epoch, with no shuffling
        theta = theta - 0.1 * gradient(X[rows], y[rows], theta)
    ends[name] = excess(theta)
    print(f"{name}: {ends[name]:6.1f} per cent above")

theta = minibatch_descent(X, y, start, 0.5, 100, batch_size=1)[-1]
print("one row at rate 0.5 blows up:", excess(theta) > 1e6)

# %% [record]
record(ends=ends)
