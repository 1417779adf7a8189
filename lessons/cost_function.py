"""One number that says how badly a line fits."""

from lessonkit import record, share, use_data

use_data("food_trucks.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.props.datasets import load_food_trucks
from mlsteps.props.plots import (
    CONTRAST,
    DATA,
    GUIDE,
    MODEL,
    OPTIMUM,
    mark_minimum,
    plot_food_trucks,
    plot_line,
)

x, y = load_food_trucks()

# %% [record]
record(m=len(x))
share(x=x, y=y)

# %% residuals
fig, axes = plt.subplots(2, sharex=True, figsize=(5.2, 5), layout="constrained")
for ax, (w, b) in zip(axes, [(2, -1), (1, -2)], strict=True):
    ax.vlines(x, y, w * x + b, color=GUIDE, linewidth=0.7)
    plot_food_trucks(ax, x, y)
    plot_line(ax, w, b, (5, 23))
    ax.text(5, 38, f"$w = {w},\\ b = {b}$", color=MODEL, fontsize=13)
    ax.set_ylim(-5, 47)
    ax.label_outer()
plt.show()

# %% by-hand
small_x = np.array([1.0, 2.0, 3.0])
small_y = np.array([2.0, 2.0, 5.0])
predictions = 2 * small_x - 1

fig, ax = plt.subplots(figsize=(5.2, 3))
ax.vlines(small_x, small_y, predictions, color=GUIDE, linewidth=1.2)
ax.scatter(small_x, small_y, s=50, color=DATA, zorder=3)
plot_line(ax, 2, -1, (0.7, 3.3))
for xi, yi, guess in zip(small_x, small_y, predictions, strict=True):
    shift = 0.09 if guess > yi else -0.1
    ax.text(xi + shift, (yi + guess) / 2, f"${guess - yi:g}$", ha="center")
ax.set(xlabel="$x$", ylabel="$y$", xticks=[1, 2, 3], ylim=(0, 6))
plt.show()

# %% [record]
record(predictions=predictions, residuals=predictions - small_y)
record(squares=(predictions - small_y) ** 2)
record(residual_sum=sum(predictions - small_y))
record(square_sum=sum((predictions - small_y) ** 2))

# %% compute-cost
from mlsteps.loops import compute_cost

small_cost = compute_cost(small_x, small_y, w=2, b=-1)
print(f"J = {small_cost:.4f}")

# %% [record]
record(small_cost=small_cost)

# %% three-lines
for w, b in [(2, -1), (1, -2), (0, 0)]:
    cost = compute_cost(x, y, w, b)
    print(f"w = {w}, b = {b:2}:  J = {cost:5.2f}")

# %% [record]
record(steep=compute_cost(x, y, 2, -1), close=compute_cost(x, y, 1, -2))
record(flat=compute_cost(x, y, 0, 0))
record(rmse=np.sqrt(2 * compute_cost(x, y, 1, -2)))

# %% slice
slopes = np.linspace(-0.3, 2.3, 261)
costs = np.array([compute_cost(x, y, w, -2) for w in slopes])
verdicts = {0: "too flat", 1: "about right", 2: "too steep"}

fig, rows = plt.subplots(3, 2, sharex="col", figsize=(5.2, 5.6))
for (left, right), w in zip(rows, verdicts, strict=True):
    plot_food_trucks(left, x, y)
    plot_line(left, w, -2, (5, 23))
    left.text(5, 36, f"$w = {w}$", color=MODEL, fontsize=13)
    left.set(ylim=(-6, 46), title=verdicts[w], xlabel="", ylabel="Profit")
    cost = compute_cost(x, y, w, -2)
    right.plot(slopes, costs, color=GUIDE)
    right.plot(w, cost, "o", color=MODEL, markersize=9)
    right.text(1, 52, f"$J = {cost:.1f}$", color=MODEL, fontsize=13, ha="center")
    right.set(ylim=(-3, 70), ylabel="Cost $J$")
left.set_xlabel("Population (10,000s)")
right.set_xlabel("Slope $w$")
plt.show()

# %% [record]
record(slice_best=slopes[costs.argmin()])

# %% surface
best_w, best_b = np.polyfit(x, y, 1)  # a later lesson finds this point from scratch
best_cost = compute_cost(x, y, best_w, best_b)


def ring(cost: float) -> tuple[np.ndarray, np.ndarray]:
    """The w and b of the lines that have this cost. They form an ellipse."""
    radius = np.sqrt(2 * (cost - best_cost))
    angles = np.linspace(0, 2 * np.pi, 121)
    shift = radius * np.cos(angles) / x.std()
    return best_w + shift, best_b + radius * np.sin(angles) - x.mean() * shift


heights = best_cost + np.linspace(0, 1, 16) ** 2 * (30 - best_cost)
W, B = np.transpose([ring(height) for height in heights], (1, 0, 2))
J = np.ones_like(W) * heights[:, None]

view = {"projection": "3d", "computed_zorder": False}
fig, ax = plt.subplots(figsize=(5.2, 4.6), subplot_kw=view)
for level in [5, 7, 12, 20, 30]:
    ax.plot(*ring(level), 0, color=GUIDE, linewidth=0.8, zorder=1)
    ax.plot(*ring(level), level, color=DATA, linewidth=1, zorder=3)
ax.plot_surface(W, B, J, cmap="Blues_r", vmax=60, alpha=0.25, linewidth=0, zorder=2)
ax.plot([best_w] * 2, [best_b] * 2, [0, best_cost], ":", color=OPTIMUM, zorder=4)
ax.plot(best_w, best_b, best_cost, "*", color=OPTIMUM, markersize=14, zorder=5)
ax.set(xlabel="Slope $w$", ylabel="Intercept $b$", zlabel="Cost $J$", zlim=(0, 30))
ax.set(xticks=[0, 1, 2, 3], yticks=[-20, -10, 0, 10], zticks=[0, 10, 20, 30])
ax.zaxis.set_rotate_label(False)
ax.zaxis.label.set_rotation(90)
ax.view_init(elev=22, azim=-112)
ax.set_box_aspect(None, zoom=0.92)
plt.show()

# %% contours
fig, ax = plt.subplots(figsize=(5.2, 4.2))
for level in [5, 7, 12, 20, 30, 60]:
    ring_w, ring_b = ring(level)
    ax.plot(ring_w, ring_b, color=GUIDE, linewidth=0.9)
    tip = ring_b.argmin()
    ax.text(ring_w[tip] + 0.03, ring_b[tip], str(level), va="top", fontsize=10.5)
mark_minimum(ax, best_w, best_b)
ax.plot([0, 1, 2], [-2, -2, -2], "o", color=MODEL)
ax.set(xlabel="Slope $w$", ylabel="Intercept $b$")
plt.show()

# %% [record]
record(best_w=best_w, best_b=best_b, best_cost=best_cost)
record(mean_line=compute_cost(x, y, 0, y.mean()), mean_y=y.mean())
record(swapped=compute_cost(x, y, 1.4, -6), alone=compute_cost(x, y, 1.4, -2))

# %% outlier
largest = x.argmax()
mistyped = y.copy()
mistyped[largest] = -y[largest]
pulled_w, pulled_b = np.polyfit(x, mistyped, 1)

fig, ax = plt.subplots()
plot_food_trucks(ax, x, mistyped)
plot_line(ax, best_w, best_b, (5, 23), color=GUIDE)
plot_line(ax, pulled_w, pulled_b, (5, 23))
ax.plot(x[largest], mistyped[largest], "o", color=CONTRAST, markersize=9)
ax.text(21.5, mistyped[largest], "outlier", color=CONTRAST, ha="right", va="center")
ax.text(23, 27, "best line before", color=GUIDE, ha="right")
ax.text(23, 7, "best line now", color=MODEL, ha="right")
ax.set(xticks=[5, 10, 15, 20], ylim=(-24, 32))
plt.show()

# %% [record]
record(pulled_w=pulled_w)

# The line of lowest MAE passes through two of the points, so try every pair.
first, second = np.triu_indices(len(x), 1)
mae_slopes = []
for labels in [y, mistyped]:
    pair_w = (labels[first] - labels[second]) / (x[first] - x[second])
    pair_b = labels[first] - pair_w * x[first]
    maes = np.abs(np.outer(pair_w, x) + pair_b[:, None] - labels).mean(axis=1)
    mae_slopes.append(pair_w[maes.argmin()])
record(mae_slopes=mae_slopes)

# %% slips
m = len(small_x)
errors = 2 * small_x - 1 - small_y

right = np.sum(errors**2) / (2 * m)
no_brackets = 1 / 2 * m * np.sum(errors**2)
squared_late = np.sum(errors) ** 2 / (2 * m)

print(f"Right: {right:.4f}")
print(f"No brackets: {no_brackets:.4f}")
print(f"Squared too late: {squared_late:.4f}")
