"""The same descent, written with matrices."""

from lessonkit import record, record_timing, share, use_data

use_data("food_trucks.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.loops import compute_gradient
from mlsteps.props.datasets import load_food_trucks
from mlsteps.props.plots import CONTRAST, DATA, GUIDE, MODEL, PATH

x, y = load_food_trucks()


# %% product
def draw_table(
    ax: plt.Axes, rows: list, left: float, name: str, color: str, shaded: list
) -> None:
    """A grid of numbers under its name, with some rows shaded."""
    top = (len(rows) - 1) / 2
    for (i, j), number in np.ndenumerate(rows):
        fill = (CONTRAST, 0.25 if i in shaded else 0)
        ax.add_patch(plt.Rectangle((left + j, top - i - 0.5), 1, 1, fc=fill, ec=color))
        ax.text(left + j + 0.5, top - i, f"${number}$", ha="center", va="center")
    ax.text(left + len(rows[0]) / 2, 1.75, name, ha="center", color=color, size=15)


def draw_product(tables: list, names: list, row: int, working: str) -> None:
    """A matrix times a vector, with one row's dot product picked out."""
    matrix, vector, result = tables
    width = len(matrix[0])
    _, ax = plt.subplots(figsize=(5.2, 3))
    draw_table(ax, matrix, 0, names[0], DATA, [row])
    draw_table(ax, vector, width + 1, names[1], PATH, list(range(width)))
    draw_table(ax, result, width + 3, names[2], MODEL, [row])
    ax.text(width + 0.5, 0, "@", ha="center", va="center")
    ax.text(width + 2.5, 0, "$=$", ha="center", va="center")
    ax.text(width / 2 + 2, -2.2, working, ha="center", size=14)
    ax.set(xlim=(-0.3, width + 4.3), ylim=(-2.4, 2.3), aspect="equal")
    ax.axis("off")


draw_product(
    [[[1, 1], [1, 2], [1, 3]], [[-1], [2]], [[1], [3], [5]]],
    ["$X$", r"$\theta$", r"$X\theta$"],
    row=2,
    working=r"$1 \times (-1) + 3 \times 2 = 5$",
)
plt.show()

# %% by-hand
from mlsteps.linear import add_intercept

small_X = add_intercept(np.array([1.0, 2.0, 3.0]))
small_y = np.array([2.0, 2.0, 5.0])
small_theta = np.array([-1.0, 2.0])  # b first, then w

print(small_X @ small_theta)

# %% [record]
record(predictions=small_X @ small_theta, errors=small_X @ small_theta - small_y)
record(sums=small_X.T @ (small_X @ small_theta - small_y))
record(try_errors=small_X @ [0, 1] - small_y)
record(try_sums=small_X.T @ (small_X @ [0, 1] - small_y))
share(x=small_X[:, 1], y=small_y)

# %% transposed
draw_product(
    [[[1, 1, 1], [1, 2, 3]], [[-1], [1], [0]], [[0], [1]]],
    [r"$X^\top$", "$e$", r"$X^\top e$"],
    row=1,
    working=r"$1 \times (-1) + 2 \times 1 + 3 \times 0 = 1$",
)
plt.show()

# %% cost-and-gradient
from mlsteps.linear import cost, gradient

print(f"J = {cost(small_X, small_y, small_theta):.4f}")
print(gradient(small_X, small_y, small_theta).round(4))

# %% spellings
print("np.dot:", np.dot(small_X, small_theta))
print("np.multiply:", np.multiply(small_y, small_y))
print("everything:", np.sum(small_X))
print("each column:", np.sum(small_X, axis=0))
print("each row:", np.sum(small_X, axis=1))

# %% descent
from mlsteps.descent import gradient_descent

X = add_intercept(x)
start = np.zeros(2)
theta, costs = gradient_descent(X, y, start, 0.02, 1500)
print(f"b = {theta[0]:.4f}, w = {theta[1]:.4f}")

# %% [record]
from mlsteps.loops import descend

loop_w, loop_b, _ = descend(x, y, 0, 0, 0.02, 1500)
record(m=len(y), theta=theta, loop_theta=[loop_b, loop_w], last_cost=costs[-1])
record(profits=add_intercept(np.array([7.0, 15.0])) @ theta)

# %% speed
from mlsteps.props.timing import milliseconds

rng = np.random.default_rng(0)
sizes = [10, 100, 1000, 10_000, 100_000]
loop_ms, matrix_ms = [], []
for size in sizes:
    rows = rng.integers(len(y), size=size)  # cities drawn with repeats
    loop_ms.append(milliseconds(compute_gradient, x[rows], y[rows], 1.0, 0.0))
    matrix_ms.append(milliseconds(gradient, X[rows], y[rows], theta))

fig, ax = plt.subplots(figsize=(5.2, 3.4))
for name, times, color in [("loop", loop_ms, GUIDE), ("matrices", matrix_ms, PATH)]:
    ax.loglog(sizes, times, "o-", color=color)
    ax.text(130_000, times[-1], name, color=color, va="center")
ax.set(xlabel="Examples $m$", ylabel="Time for one gradient (ms)", xlim=(7, 900_000))
ax.xaxis.set_major_formatter("{x:,g}")
ax.yaxis.set_major_formatter("{x:g}")
ax.minorticks_off()
plt.show()

# %% [record]
record_timing(loop_ms=loop_ms, matrix_ms=matrix_ms)
record_timing(speed_up=np.divide(loop_ms, matrix_ms))

# %% load
import pandas as pd

table = pd.read_csv("food_trucks.csv")
table.insert(0, "ones", 1.0)
print(table.head(3).round(2))

X = table.iloc[:, 0:2].to_numpy()  # columns 0 and 1
y = table.iloc[:, 2].to_numpy()  # column 2, flat

# %% fit
ax = table.plot(kind="scatter", x="population", y="profit")
ax.plot(X[:, 1], X @ theta, color=MODEL)
ax.set_xlabel("Population (10,000s)")
ax.set_ylabel("Profit ($10,000s)")
plt.show()

# %% no-header
from io import StringIO

text = "1,2\n2,2\n3,5\n"  # three points, and no line of names

careless = pd.read_csv(StringIO(text))
careful = pd.read_csv(StringIO(text), header=None, names=["x", "y"])
print(len(careless), "rows, named", list(careless.columns))
print(len(careful), "rows, named", list(careful.columns))

# %% broadcast
y_column = y.reshape(-1, 1)  # shape (m, 1)
print((X @ theta - y).shape)
print((X @ theta - y_column).shape)

# %% [record]
for name, guess in [("at_zero", start), ("elsewhere", small_theta)]:
    right, summed = cost(X, y, guess), cost(X, y_column, guess)
    record(**{name: [right, summed, np.mean((X @ guess - y_column) ** 2) / 2]})

# %% slips
whole = np.array([0, 0])  # no decimal point: an array of integers
for _ in range(1500):
    whole[:] = whole - 0.01 * gradient(X, y, whole)
print("integer theta:", whole)

slope, bare_costs = gradient_descent(X[:, 1:], y, np.zeros(1), 0.02, 1500)
print(f"no ones: w = {slope[0]:.4f}, J = {bare_costs[-1]:.4f}")

# %% [record]
record(whole=whole, bare_slope=slope[0], bare_cost=bare_costs[-1])
record(first_step=-0.01 * gradient(X, y, start))

# %% one-at-a-time
first = np.zeros(2)
moving = first  # a second name for the same array
for _ in range(1500):
    moving[0] -= 0.02 * np.mean(X @ moving - y)
    moving[1] -= 0.02 * np.mean((X @ moving - y) * x)
print(f"b = {moving[0]:.4f}, w = {moving[1]:.4f}")
print("the start is now", first.round(2))

# %% [record]
record(sequential=moving)

# %% old-matrix expects=PendingDeprecationWarning
plain = np.array([[1, 2], [3, 4]])
old = np.matrix(plain)

print("ndarray *   ", (plain * plain).tolist())
print("np.matrix * ", (old * old).tolist())
print("np.multiply ", np.multiply(old, old).tolist())
print("a column:", plain[:, 1].shape, "against", old[:, 1].shape)
