"""Find the best line by walking downhill on the cost."""

from lessonkit import record, share, use_data

use_data("food_trucks.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.loops import compute_cost, compute_gradient
from mlsteps.props.datasets import load_food_trucks
from mlsteps.props.plots import CONTRAST, GUIDE, PATH, mark_minimum

x, y = load_food_trucks()
small_x = np.array([1.0, 2.0, 3.0])
small_y = np.array([2.0, 2.0, 5.0])

# %% [record]
share(x=x, y=y)

# %% tangents
grid = np.linspace(-4, 4, 81)
run = np.array([-0.9, 0.9])

fig, ax = plt.subplots(figsize=(5.2, 3.2))
ax.plot(grid, grid**2, color=GUIDE)
for w, text_at in [(-2, (-4.9, 1.2)), (3, (2.8, 4.8))]:
    dj_dw = 2 * w
    ax.plot(w + run, w**2 + dj_dw * run, color=CONTRAST)
    ax.plot(w, w**2, "o", color=PATH)
    ax.text(*text_at, f"$dJ/dw = {dj_dw}$", color=CONTRAST)
    arrow = {"arrowstyle": "->", "color": PATH, "linewidth": 2}
    ax.annotate("", (w - 0.25 * dj_dw, w**2), (w, w**2), arrowprops=arrow)
mark_minimum(ax, 0, 0)
ax.set(xlabel="$w$", ylabel="$J(w) = w^2$", xlim=(-5.2, 5.2))
plt.show()

# %% one-parameter
w = 3.0
for step in [1, 2, 3]:
    dj_dw = 2 * w
    w = w - 0.25 * dj_dw
    print(f"step {step}:  w = {w}")

# %% descend
from mlsteps.loops import descend

w, b, history = descend(small_x, small_y, 3, -2, 0.1, 2)
print(np.round(history, 3))

# %% [record]
record(by_hand=history, second_gradient=compute_gradient(small_x, small_y, 2.7, -2.1))
record(second_errors=2.7 * small_x - 2.1 - small_y)

# %% train
w, b, history = descend(x, y, 0, 0, 0.01, 1500)

print("step       w        b        J")
for step in [0, 1, 2, 100, 500, 1500]:
    w, b, cost = history[step]
    print(f"{step:4} {w:7.4f} {b:8.4f} {cost:8.4f}")

# %% [record]
record(w=w, b=b, cost=cost)

# %% lines
from mlsteps.props.plots import MODEL, plot_food_trucks

ends = np.array([0, 23])

fig, ax = plt.subplots(figsize=(5.2, 3.6))
plot_food_trucks(ax, x, y)
for step, color in [(0, GUIDE), (1, GUIDE), (100, GUIDE), (1500, MODEL)]:
    heights = history[step, 0] * ends + history[step, 1]
    ax.plot(ends, heights, color=color, linewidth=2.2 if color == MODEL else 1.2)
    ax.text(23.4, heights[1], f"step {step}", color=color, va="center")
ax.set(xlim=(0, 29), xticks=[0, 5, 10, 15, 20])
plt.show()

# %% path
from mlsteps.props.plots import cost_grid, plot_path

best_w, best_b = np.polyfit(x, y, 1)  # the exact answer, from NumPy
whole = cost_grid(x, y, (-0.9, 2.9), (-5, 0.7))
close = cost_grid(x, y, (-0.2, 1), (-0.9, 0.9))

fig, (left, right) = plt.subplots(1, 2, figsize=(5.2, 3.9))
left.contour(*close, levels=history[[1, 0], 2], colors=GUIDE, linewidths=0.8)
plot_path(left, history[:3])
left.text(0.03, -0.16, "start", color=PATH)
left.text(0.58, 0.14, "step 1", color=PATH, ha="right")
right.contour(*whole, levels=[4.7, 7, 32], colors=GUIDE, linewidths=0.8)
plot_path(right, history[[0, 1, 2, *range(100, 1501, 100)]])
mark_minimum(right, best_w, best_b)
right.text(-0.1, -0.1, "start", color=PATH, ha="right")
left.set(title="The first two steps", xlabel="Slope $w$", ylabel="Intercept $b$")
right.set(title="The whole walk", xlabel="Slope $w$")
for ax in (left, right):
    ax.set_aspect("equal")  # so that right angles look right
plt.show()

# %% [record]
record(best_w=best_w, best_b=best_b, best_cost=compute_cost(x, y, best_w, best_b))
record(far_start=descend(x, y, 3, 5, 0.01, 1500)[2][-1])

# %% convex
bowl = [1, 0, 0]  # the coefficients of w**2
bumpy = [1, 0, -2, 0.6, 2]  # and of w**4 - 2 * w**2 + 0.6 * w + 2
grid = np.linspace(-1.6, 1.6, 65)
ends = np.array([-1.35, 0.9])

fig, axes = plt.subplots(1, 2, figsize=(5.2, 3))
for ax, curve in zip(axes, [bowl, bumpy], strict=True):
    heights = np.polyval(curve, grid)
    ax.plot(grid, heights, color=GUIDE)
    ax.plot(ends, np.polyval(curve, ends), "o-", color=CONTRAST, markersize=5)
    mark_minimum(ax, grid[heights.argmin()], heights.min())
    ax.set(xlabel="$w$", xticks=[], yticks=[])
axes[0].set(title="Convex", ylabel="Cost $J$", ylim=(-0.5, None))
axes[0].text(0, 1.4, "chord", color=CONTRAST)
axes[1].set(title="Not convex", ylim=(-0.4, None))
axes[1].text(-1.05, -0.15, "global", ha="center")
axes[1].text(1.05, 1, "local", ha="center")
plt.show()


# %% slips
def costs_with(slip: str) -> list[float]:
    """The cost after each of 10 steps, with one mistake switched on."""
    w, b, rate = 0.0, 0.0, 0.01
    costs = []
    for _ in range(10):
        dj_dw, dj_db = compute_gradient(x, y, w, b)
        if slip == "wrong sign":
            dj_dw, dj_db = -dj_dw, -dj_db
        elif slip == "stale gradient":
            dj_dw, dj_db = compute_gradient(x, y, 0, 0)
        elif slip == "missing x":
            dj_dw = dj_db  # the sum without x[i]
        if slip == "replaced parameter":
            w, b = -rate * dj_dw, -rate * dj_db
        else:
            w, b = w - rate * dj_dw, b - rate * dj_db
        costs.append(compute_cost(x, y, w, b))
    return costs


costs = costs_with("wrong sign")
print(f"wrong sign: {costs[0]:.1f}, then {costs[1]:.1f}")

# %% [record]
slips = ["", "wrong sign", "stale gradient", "replaced parameter", "missing x"]
table = np.array([costs_with(slip) for slip in slips])
record(first=table[:, 0], second=table[:, 1], tenth=table[:, 9])
record(start_cost=compute_cost(x, y, 0, 0))
