"""Measure which way the cost rises, and how fast."""

from lessonkit import record, share, use_data

use_data("food_trucks.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.loops import compute_cost
from mlsteps.props.datasets import load_food_trucks
from mlsteps.props.plots import CONTRAST, GUIDE, PATH

x, y = load_food_trucks()
small_x = np.array([1.0, 2.0, 3.0])
small_y = np.array([2.0, 2.0, 5.0])

# %% [record]
share(start=3)
record(small_cost=compute_cost(small_x, small_y, 3, -2))

# %% secants
grid = np.linspace(-0.5, 5.2, 58)
ends = np.array([1.5, 5.2])

fig, axes = plt.subplots(1, 3, sharey=True, figsize=(5.2, 2.9))
for ax, h in zip(axes, [2, 1, 0.1], strict=True):
    ratio = ((3 + h) ** 2 - 9) / h
    ax.plot(grid, grid**2, color=GUIDE)
    ax.plot(ends, 9 + ratio * (ends - 3), color=CONTRAST, linewidth=1.4)
    ax.plot([3, 3 + h, 3 + h], [9, 9, (3 + h) ** 2], ":", color=PATH)
    ax.plot([3, 3 + h], [9, (3 + h) ** 2], "o", color=PATH, markersize=5)
    ax.text(-0.3, 24, f"slope {ratio:.3g}", color=CONTRAST)
    ax.set(title=f"$h = {h}$", xlabel="$w$", xticks=[0, 1, 2, 3, 4, 5])
axes[0].set_ylabel("$J(w) = w^2$")
plt.show()

# %% nudge
for h in [1, 0.1, 0.01, 0.001]:
    rise = (3 + h) ** 2 - 3**2
    print(f"h = {h:<5}  rise / h = {rise / h:.3f}")

# %% slices
moves = np.linspace(-1, 1, 41)
along_w = [compute_cost(small_x, small_y, 3 + move, -2) for move in moves]
along_b = [compute_cost(small_x, small_y, 3, -2 + move) for move in moves]
ends = np.array([-0.45, 0.8])

fig, axes = plt.subplots(1, 2, sharey=True, figsize=(5.2, 3))
for ax, at, costs in zip(axes, [3, -2], [along_w, along_b], strict=True):
    tilt = (costs[21] - costs[19]) / (moves[21] - moves[19])
    ax.plot(at + moves, costs, color=GUIDE)
    ax.plot(at + ends, costs[20] + tilt * ends, color=CONTRAST, linewidth=1.4)
    ax.plot(at, costs[20], "o", color=PATH)
    ax.text(at + 0.15, 0.8, f"slope {tilt:.3g}", color=CONTRAST)
axes[0].set(title="Only $w$ moves", xlabel="$w$", ylabel="Cost $J$")
axes[1].set(title="Only $b$ moves", xlabel="$b$")
plt.show()

# %% [record]
record(nudged_w=compute_cost(small_x, small_y, 3.01, -2))
record(nudged_b=compute_cost(small_x, small_y, 3, -1.99))

# %% chain
before, after = 3 * 3 - 2 - 5, 3.01 * 3 - 2 - 5  # the residual at (3, 5)
changes = [0.01, after - before, after**2 - before**2]

fig, ax = plt.subplots(figsize=(5.2, 2.4))
ax.barh(["$w$", "$e$", "$e^2$"], changes, height=0.45, color=PATH)
for row, change in enumerate(changes):
    ax.text(change + 0.002, row, f"{change:.2f}", va="center")
ax.text(0.004, 0.5, "↓ times $x$, which is 3", color=CONTRAST, va="center")
ax.text(0.004, 1.5, "↓ times $2e$, which is 4", color=CONTRAST, va="center")
ax.set(xlabel="How much it grows", xlim=(0, 0.14), ylim=(2.5, -0.5))
plt.show()

# %% compute-gradient
from mlsteps.loops import compute_gradient

dj_dw, dj_db = compute_gradient(small_x, small_y, 3, -2)
print(f"dj_dw = {dj_dw:.1f}, dj_db = {dj_db:.1f}")

# %% [record]
errors = 3 * small_x - 2 - small_y
record(errors=errors, weighted=errors * small_x, small_gradient=[dj_dw, dj_db])

# %% steepest
gradient = np.array(compute_gradient(small_x, small_y, 3, -2))
top = np.hypot(*gradient)  # the arrow's length, by Pythagoras
angles = np.linspace(0, 2 * np.pi, 121)
ends = np.array([-1.25, 1.25])

fig, ax = plt.subplots(figsize=(5.2, 3.9))
ax.plot(np.cos(angles), np.sin(angles), color=PATH)
for rise in [-top, -1.5, 0, 1.5, top]:
    across = (rise - gradient[1] * ends) / gradient[0]
    ax.plot(across, ends, color=CONTRAST if rise == top else GUIDE, linewidth=1.1)
    ax.text(across[1], 1.32, f"${rise:.3g}$", ha="center")
ax.annotate("", gradient / top, (0, 0), arrowprops={"arrowstyle": "->", "lw": 2})
ax.plot(*gradient / top, "o", color=CONTRAST)
ax.text(1.05, 0.36, "along the\ngradient", color=CONTRAST)
ax.text(0.85, 1.32, "= rise")
ax.set(xlabel=r"Move in $w$: $\Delta w$", ylabel=r"Move in $b$: $\Delta b$")
ax.set(xlim=(-1.8, 1.9), ylim=(-1.3, 1.6), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
ax.set_aspect("equal")  # so that right angles look right
plt.show()

# %% [record]
record(top=top)

# %% check
w, b, h = 0.2, 0.2, 0.0001
up = compute_cost(x, y, w + h, b)
down = compute_cost(x, y, w - h, b)
dj_dw, dj_db = compute_gradient(x, y, w, b)

print(f"by nudging: {(up - down) / (2 * h):.4f}")
print(f"by formula: {dj_dw:.4f}")

# %% [record]
record(check_b=dj_db, gradient_at_steep=compute_gradient(x, y, 2, -1))
record(gradient_at_best=np.round(compute_gradient(small_x, small_y, 1.5, 0), 9))
