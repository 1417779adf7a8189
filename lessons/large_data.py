"""Steps that read fewer rows, and when descent beats the direct solution."""

from lessonkit import record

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


# %% paths
rng = np.random.default_rng(0)
X, y = make_table(200, 1)
b, w = normal_equation(X, y)

fig, ax = plt.subplots(figsize=(5.2, 4))
plot_contours(ax, X[:, 1], y, (w - 2, w + 2), (b - 1.5, b + 1.5), [0.5, 1])
for name, size, color, shift in [
    ("batch", 200, PATH, (1.1, -1.5)),
    ("mini-batch", 10, DATA, (1.1, 1.5)),
    ("stochastic", 1, CONTRAST, (-1.2, -1.3)),
]:
    start = np.array([b, w]) + shift
    path = [start]
    for _ in range(25):
        rows = rng.permutation(200)[:size]
        path.append(path[-1] - 0.25 * gradient(X[rows], y[rows], path[-1]))
    plot_path(ax, np.fliplr(path), color)  # theta is (b, w); the map is (w, b)
    above = 0.12 if shift[0] > 0 else -0.22
    ax.text(start[1], start[0] + above, name, color=color, ha="center")
mark_minimum(ax, w, b)
ax.locator_params(nbins=4)
plt.show()

# %% minibatch
from mlsteps.descent import minibatch_descent

small_X = add_intercept(np.array([1.0, 2.0, 3.0]))
small_y = np.array([2.0, 2.0, 5.0])
start = np.zeros(2)

path = minibatch_descent(
    small_X, small_y, start, learning_rate=0.1, steps=1, batch_size=3
)
b, w = path[-1]  # theta after the last step
print(f"w = {w:.1f}")

# %% [record]
record(one_row=[gradient(small_X[[i]], small_y[[i]], start)[1] for i in range(3)])
record(all_rows=gradient(small_X, small_y, start)[1])

# %% rates
X, y = make_table(100_000, 10)
start = np.zeros(11)
best = normal_equation(X, y)
lowest = cost(X, y, best)
products = X.T @ X / len(y)


def excess(theta: np.ndarray) -> np.ndarray:
    """By how many per cent the cost is above the lowest, for a theta or a path."""
    gap = theta - best  # the bowl's shape gives J without reading the rows again
    return 100 * np.sum(gap @ products * gap, axis=-1) / (2 * lowest)


def rows_needed(rate: float, size: int, steps: int) -> float:
    """The rows read when the cost first comes within 1% of the lowest."""
    with np.errstate(all="ignore"):  # some of the rates diverge
        arrived = excess(minibatch_descent(X, y, start, rate, steps, size)) <= 1
    return size * arrived.argmax() if arrived.any() else np.inf


rates = [1, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001]
chosen = {}
print("batch size  best rate  rows read")
for size, steps in [(100_000, 2), (100, 50), (1, 3000)]:
    rows, chosen[size] = min((rows_needed(rate, size, steps), rate) for rate in rates)
    print(f"{size:10} {chosen[size]:10} {rows:10}")

# %% [record]
record(rates=list(chosen.values()))
record(
    rows=[rows_needed(chosen[s], s, t) for s, t in [(100_000, 2), (100, 50), (1, 3000)]]
)

# %% rows-read
fig, ax = plt.subplots(figsize=(5.2, 3.6))
for name, size, steps, color, place in [
    ("mini-batch", 100, 1000, DATA, (14, 12)),
    ("stochastic", 1, 10_000, CONTRAST, (450, 100)),
]:
    path = minibatch_descent(X, y, start, chosen[size], steps, size)
    ax.loglog(size * np.arange(1, steps + 1), excess(path[1:]), color=color, lw=1)
    ax.text(*place, name, color=color)
first_step = minibatch_descent(X, y, start, chosen[100_000], 1, 100_000)
ax.loglog([1, 100_000, 100_000], excess(first_step[[0, 0, 1]]), color=PATH)
ax.plot(100_000, excess(first_step[1]), "o", color=PATH)
ax.text(80_000, 560, "batch", color=PATH, ha="right")
ax.axhline(1, color=GUIDE, linestyle="--", linewidth=1)
ax.text(1, 1.3, "goal: 1%", color=GUIDE)
ax.set(xlabel="Rows read", ylabel="Cost above the lowest (%)", ylim=(0.01, 1500))
ax.set_xticks([1, 100, 10_000, 100_000], ["1", "100", "10,000", "100,000"])
ax.yaxis.set_major_formatter("{x:g}")
ax.minorticks_off()
plt.show()

# %% [record]
record(batch_end=excess(first_step[1]))
record(
    ends=[excess(minibatch_descent(X, y, start, a, 500, 100)[-1]) for a in (0.3, 0.03)]
)
record(sample=excess(normal_equation(X[:4000], y[:4000])))


# %% work
def descent_work(m: int, n: int, steps: int) -> float:
    """Roughly how many multiplications descent needs."""
    return steps * 2 * m * n


def direct_work(m: int, n: int) -> float:
    """The same for the normal equation: form it, then solve it."""
    return m * n**2 / 2 + n**3 / 3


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


print("     m    n  corr  steps  ratio")
for m, n, correlation in [
    (1_000, 10, 0.5),
    (100_000, 10, 0.5),  # many rows
    (4_000, 500, 0),  # many features
    (4_000, 100, 0),
    (4_000, 100, 0.5),  # the same size, but a narrow bowl
]:
    table, labels = make_table(m, n, correlation)
    steps = steps_needed(table, labels, max_learning_rate(table) / 2)
    ratio = descent_work(m, n, steps) / direct_work(m, n)
    print(f"{m:6} {n:4} {correlation:5} {steps:6} {ratio:6.2f}")


# %% blocks
first, second = small_X[:2], small_X[2:]
print(first.T @ first + second.T @ second)

# %% condense
from mlsteps.condensing import condense

few_X, few_y = condense(X, y)
theta = np.linspace(-1, 1, 11)  # any theta will do
same = np.allclose(gradient(X, y, theta), gradient(few_X, few_y, theta))

print(f"{len(y)} rows: J = {cost(X, y, theta):.6f}")
print(f"{len(few_y):6} rows: J = {cost(few_X, few_y, theta):.6f}")
print("same gradient:", same)

# %% [record]
record(few=len(few_y))

# %% slips
orders = {"random": np.arange(len(y)), "sorted": np.argsort(y)}
for name, order in orders.items():
    theta = start
    for rows in order.reshape(-1, 100):  # one epoch, with no shuffling
        theta = theta - 0.1 * gradient(X[rows], y[rows], theta)
    print(f"{name}: {excess(theta):6.1f}% above")

theta = minibatch_descent(X, y, start, 1, 50, batch_size=1)[-1]
print("one row at rate 1 diverges:", excess(theta) > 1e6)
