"""Find the best line by walking downhill on the cost."""

from lessonkit import record, share, use_data

use_data("food_trucks.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.loops import compute_cost
from mlsteps.props.datasets import load_food_trucks
from mlsteps.props.plots import CONTRAST, GUIDE, PATH

x, y = load_food_trucks()

# %% [record]
share(x=x, y=y)

# %% nudge
print("h      rise      rise / h")
for h in [1, 0.1, 0.01, 0.001]:
    rise = (3 + h) ** 2 - 3**2
    print(f"{h:<5}  {rise:.6f}  {rise / h:.3f}")

# %% tangents
from mlsteps.props.plots import mark_minimum

grid = np.linspace(-4, 4, 81)
run = np.array([-0.9, 0.9])

fig, ax = plt.subplots(figsize=(5.2, 3.2))
ax.plot(grid, grid**2, color=GUIDE)
for w, text_at in [(-2, (-3.8, 1.8)), (3, (3.1, 6.3))]:
    slope = 2 * w
    ax.plot(w + run, w**2 + slope * run, color=CONTRAST)
    ax.plot(w, w**2, "o", color=PATH)
    ax.text(*text_at, f"slope ${slope}$", color=CONTRAST)
    arrow = {"arrowstyle": "->", "color": PATH, "linewidth": 2}
    ax.annotate("", (w - 0.25 * slope, w**2), (w, w**2), arrowprops=arrow)
mark_minimum(ax, 0, 0)
ax.set(xlabel="$w$", ylabel="$J(w) = w^2$", xlim=(-4.5, 4.8))
plt.show()

# %% one-parameter
w = 3.0
for step in range(1, 4):
    w = w - 0.1 * (2 * w)  # the derivative of w**2 is 2 * w
    print(f"step {step}:  w = {w:.3f}")

# %% compute-gradient
from mlsteps.loops import compute_gradient

small_x = np.array([1.0, 2.0, 3.0])
small_y = np.array([2.0, 2.0, 5.0])
dj_dw, dj_db = compute_gradient(small_x, small_y, w=3, b=-2)
print(f"three points:  {dj_dw:8.4f} {dj_db:8.4f}")

dj_dw, dj_db = compute_gradient(x, y, w=0, b=0)
print(f"food trucks:   {dj_dw:8.4f} {dj_db:8.4f}")

# %% [record]
record(small_gradient=[dj_dw, dj_db], small_step=[3 - 0.1 * dj_dw, -2 - 0.1 * dj_db])
record(small_after=compute_cost(small_x, small_y, 3 - 0.1 * dj_dw, -2 - 0.1 * dj_db))
record(small_cost=compute_cost(small_x, small_y, 3, -2))
record(nudged_w=compute_cost(small_x, small_y, 3.01, -2))
record(nudged_b=compute_cost(small_x, small_y, 3, -1.99))
record(errors=3 * small_x - 2 - small_y, weighted=(3 * small_x - 2 - small_y) * small_x)

# %% check
w, b, h = 0.2, 0.2, 0.0001
rise_w = compute_cost(x, y, w + h, b) - compute_cost(x, y, w - h, b)
rise_b = compute_cost(x, y, w, b + h) - compute_cost(x, y, w, b - h)
dj_dw, dj_db = compute_gradient(x, y, w, b)

print(f"by nudging:  {rise_w / (2 * h):.4f}  {rise_b / (2 * h):.4f}")
print(f"by formula:  {dj_dw:.4f}  {dj_db:.4f}")

# %% descend
from mlsteps.loops import descend

w, b, history = descend(x, y, 0, 0, learning_rate=0.01, steps=1500)

print("step       w        b        J")
for step in [0, 1, 2, 10, 100, 500, 1500]:
    print("{:4} {:7.4f} {:8.4f} {:8.4f}".format(step, *history[step]))

# %% [record]
record(w=w, b=b, cost=history[-1, 2])

# %% path
from mlsteps.props.plots import plot_contours, plot_path

best_w, best_b = np.polyfit(x, y, 1)  # the exact answer, from NumPy

fig, ax = plt.subplots(figsize=(5.2, 4.2))
plot_contours(ax, x, y, (-0.2, 1.7), (-5, 1), levels=[4.6, 5, 6, 12, 30])
plot_path(ax, history[[0, 1, 2, *range(100, 1501, 100)]])
mark_minimum(ax, best_w, best_b)
ax.text(0, 0.3, "start", color=PATH, ha="center")
ax.text(0.65, 0.3, "step 1", color=PATH, ha="center")
arrow = {"arrowstyle": "-", "color": GUIDE, "linestyle": ":"}
for step, text_at in [(100, (0.9, 0.1)), (1500, (0.55, -4.7))]:
    point = history[step, :2]
    ax.annotate(f"step {step}", point, text_at, color=PATH, arrowprops=arrow)
plt.show()

# %% [record]
record(best_w=best_w, best_b=best_b, best_cost=compute_cost(x, y, best_w, best_b))
record(far_start=descend(x, y, 3, 5, 0.01, 1500)[2][-1])
record(gradient_at_steep=compute_gradient(x, y, 2, -1))

# %% convex
from numpy.polynomial import Polynomial

bowl = Polynomial([0, 0, 1])  # w**2
bumpy = Polynomial([2, 0.6, -2, 0, 1])  # 2 + 0.6 * w - 2 * w**2 + w**4
grid = np.linspace(-1.7, 1.7, 69)

fig, axes = plt.subplots(1, 2, figsize=(5.2, 3))
for ax, curve, rate in [(axes[0], bowl, 0.15), (axes[1], bumpy, 0.02)]:
    ax.plot(grid, curve(grid), color=GUIDE)
    for start, color in [(-1.6, PATH), (1.6, CONTRAST)]:
        walk = [start]
        for _ in range(25):
            walk.append(walk[-1] - rate * curve.deriv()(walk[-1]))
        ax.plot(walk, curve(np.array(walk)), "o", color=color, markersize=5)
    lowest = grid[curve(grid).argmin()]
    mark_minimum(ax, lowest, curve(lowest))
    ax.set(xlabel="$w$", xticks=[], yticks=[])
axes[0].set(title="Convex", ylabel="Cost $J$")
axes[1].set(title="Not convex", ylim=(-0.7, None))
axes[1].text(-0.95, -0.35, "global", ha="center")
axes[1].text(0.95, 0.8, "local", ha="center")
plt.show()


# %% slips
def costs_with(slip: str) -> list[float]:
    """The cost after each of 30 steps, with one mistake switched on."""
    w, b, rate = 0.0, 0.0, 0.01
    costs = []
    for _ in range(30):
        dj_dw, dj_db = compute_gradient(x, y, w, b)
        if slip == "wrong sign":
            dj_dw, dj_db = -dj_dw, -dj_db
        elif slip == "missing average":
            dj_dw, dj_db = len(x) * dj_dw, len(x) * dj_db
        elif slip == "stale gradient":
            dj_dw, dj_db = compute_gradient(x, y, 0, 0)
        elif slip == "wrong column":
            dj_dw = dj_db  # the sum without x[i]
        if slip == "replaced parameter":
            w, b = -rate * dj_dw, -rate * dj_db
        else:
            w, b = w - rate * dj_dw, b - rate * dj_db
        costs.append(compute_cost(x, y, w, b))
    return costs


print(f"{'J after step':18}{1:9}{2:9}{30:10}")
for slip in [
    "no mistake",
    "wrong sign",
    "missing average",
    "stale gradient",
    "replaced parameter",
    "wrong column",
]:
    costs = costs_with(slip)
    print(f"{slip:18}{costs[0]:9.3g}{costs[1]:9.3g}{costs[-1]:10.3g}")

# %% [record]
record(m=len(x), start_cost=compute_cost(x, y, 0, 0))
