"""The same descent, written with matrices."""

from lessonkit import record, record_timing, use_data

use_data("food_trucks.csv")

# %% setup
import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from mlsteps.loops import compute_gradient, descend
from mlsteps.props.plots import (
    CONTRAST,
    DATA,
    GUIDE,
    MODEL,
    PATH,
    plot_food_trucks,
    plot_line,
)


# %% product
def draw_table(ax: plt.Axes, rows: list, left: float, name: str, color: str) -> None:
    """A grid of numbers, with its name above it."""
    top = (len(rows) - 1) / 2
    for (i, j), number in np.ndenumerate(rows):
        box = plt.Rectangle((left + j, top - i - 0.5), 1, 1, fill=False, ec=color)
        ax.add_patch(box)
        ax.text(left + j + 0.5, top - i, f"${number}$", ha="center", va="center")
    ax.text(left + len(rows[0]) / 2, 1.75, name, ha="center", color=color, size=15)


fig, ax = plt.subplots(figsize=(5.2, 3))
draw_table(ax, [[1, 1], [1, 2], [1, 3]], 0, "$X$", DATA)
draw_table(ax, [[-1], [2]], 3, r"$\theta$", PATH)
draw_table(ax, [[1], [3], [5]], 5.4, r"$X\theta$", MODEL)
for corner, width, height in [((0, -1.5), 2, 1), ((3, -1), 1, 2), ((5.4, -1.5), 1, 1)]:
    ax.add_patch(plt.Rectangle(corner, width, height, color=CONTRAST, alpha=0.25))
ax.text(2.5, 0, "@", ha="center", va="center")
ax.text(4.7, 0, "$=$", ha="center", va="center")
ax.text(3.2, -2.2, r"$1 \times (-1) + 3 \times 2 = 5$", ha="center", size=14)
ax.set(xlim=(-0.5, 6.9), ylim=(-2.4, 2.3), aspect="equal")
ax.axis("off")
plt.show()

# %% by-hand
from mlsteps.linear import add_intercept

small_X = add_intercept(np.array([1.0, 2.0, 3.0]))
small_y = np.array([2.0, 2.0, 5.0])
small_theta = np.array([-1.0, 2.0])  # b first, then w

print("shapes:", small_X.shape, small_theta.shape)
print("with @:", small_X @ small_theta)
print("with *:")
print(small_X * small_theta)

# %% [record]
record(predictions=small_X @ small_theta, errors=small_X @ small_theta - small_y)
record(sums=small_X.T @ (small_X @ small_theta - small_y))
record(try_errors=small_X @ [0, 1] - small_y)
record(try_sums=small_X.T @ (small_X @ [0, 1] - small_y))

# %% cost-and-gradient
from mlsteps.linear import cost, gradient

print(f"J = {cost(small_X, small_y, small_theta):.4f}")
print("gradient =", gradient(small_X, small_y, small_theta).round(4))

# %% spellings
print("np.dot:     ", np.dot(small_X, small_theta))
print("np.multiply:", np.multiply(small_y, small_y))
print("everything: ", np.sum(small_X))
print("each column:", np.sum(small_X, axis=0))
print("each row:   ", np.sum(small_X, axis=1))

# %% load
table = pd.read_csv("food_trucks.csv")
table.insert(0, "ones", 1.0)
print(table.head(3).round(2))

X = table.iloc[:, 0:2].to_numpy()  # every row; columns 0 and 1
y = table.iloc[:, 2].to_numpy()  # every row; column 2, flat
print("X:", X.shape, " y:", y.shape, " m:", X.shape[0])

# %% [record]
record(m=X.shape[0])

# %% no-header
text = "1,2\n2,2\n3,5\n"  # three points, and no line of names

careless = pd.read_csv(io.StringIO(text))
careful = pd.read_csv(io.StringIO(text), header=None, names=["x", "y"])
print(len(careless), "rows, columns named", list(careless.columns))
print(len(careful), "rows, columns named", list(careful.columns))

# %% descent
from mlsteps.descent import gradient_descent

start = np.zeros(2)
theta, costs = gradient_descent(X, y, start, 0.02, 1500)
print(f"J: {cost(X, y, start):.4f} at first, {costs[-1]:.4f} at last")
print(f"matrices: b = {theta[0]:.6f}, w = {theta[1]:.6f}")

x = X[:, 1]  # the populations alone
w, b, _ = descend(x, y, 0, 0, 0.02, 1500)
print(f"loops:    b = {b:.6f}, w = {w:.6f}")

# %% [record]
record(theta=theta, loop_theta=[b, w], last_cost=costs[-1])

# %% fit
new_x = np.array([7.0, 15.0])  # 70,000 and 150,000 people
profits = add_intercept(new_x) @ theta

fig, ax = plt.subplots(figsize=(5.2, 3.6))
plot_food_trucks(ax, x, y)
plot_line(ax, theta[1], theta[0], (x.min(), x.max()))
ax.plot(new_x, profits, "D", color=MODEL, markersize=8)
plt.show()

# %% [record]
record(profits=profits, dollars=np.round(profits * 10_000, -2))

# %% speed
from mlsteps.props.timing import milliseconds

rng = np.random.default_rng(0)
sizes = [10, 100, 1000, 10_000, 100_000]
loop_ms, matrix_ms = [], []
for size in sizes:
    rows = rng.integers(len(y), size=size)  # cities drawn with repeats
    loop_ms.append(milliseconds(compute_gradient, x[rows], y[rows], w, b))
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

# %% broadcast
y_column = table.iloc[:, 2:3].to_numpy()
print((X @ start).shape, "minus", y_column.shape, end=" ")
print("gives", (X @ start - y_column).shape)

print("\n   theta   right   np.sum  np.mean")
scores = []
for guess in [[0, 0], [-1, 2]]:
    wrong = X @ guess - y_column
    right, summed = cost(X, y, guess), cost(X, y_column, guess)
    averaged = np.mean(wrong**2) / 2
    print(f"{guess!s:>8} {right:7.2f} {summed:8.2f} {averaged:8.2f}")
    scores.append([right, summed, averaged])

# %% [record]
record(at_zero=scores[0], elsewhere=scores[1])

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
print(f"b = {moving[0]:.6f}, w = {moving[1]:.6f}")
print("the starting point is now", first.round(2))

# %% [record]
record(sequential=moving)

# %% old-matrix expects=PendingDeprecationWarning
plain = np.array([[1, 2], [3, 4]])
old = np.matrix(plain)

print("ndarray *   ", (plain * plain).tolist())
print("np.matrix * ", (old * old).tolist())
print("np.multiply ", np.multiply(old, old).tolist())
print("one column: ", plain[:, 1].shape, "against", old[:, 1].shape)
