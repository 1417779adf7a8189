"""One number that says how badly a line fits."""

from lessonkit import record, share, use_data

use_data("food_trucks.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.props.datasets import load_food_trucks
from mlsteps.props.plots import DATA, GUIDE, MODEL, plot_food_trucks, plot_line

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
    print(f"w = {w}, b = {b:2}:  J = {compute_cost(x, y, w, b):5.2f}")

# %% [record]
record(steep=compute_cost(x, y, 2, -1), close=compute_cost(x, y, 1, -2))
record(flat=compute_cost(x, y, 0, 0))
record(typical_miss=np.sqrt(2 * compute_cost(x, y, 1, -2)))

# %% slice
slopes = np.linspace(-0.3, 2.3, 261)
costs = np.array([compute_cost(x, y, w, -2) for w in slopes])

fig, ax = plt.subplots(figsize=(5.2, 3.2))
ax.plot(slopes, costs, color=GUIDE)
for w, name in [(0, "too flat"), (1, "about right"), (2, "too steep")]:
    point = (w, compute_cost(x, y, w, -2))
    ax.plot(*point, "o", color=MODEL)
    shift = (34 * (1 - w), 10 if w == 1 else 0)
    ax.annotate(name, point, shift, textcoords="offset points", ha="center")
ax.set(xlabel="Slope $w$", ylabel="Cost $J(w, -2)$", ylim=(0, None))
plt.show()

# %% [record]
record(slice_best=slopes[costs.argmin()])

# %% surface
from mlsteps.props.plots import cost_grid

W, B, J = cost_grid(x, y, (-1, 3), (-20, 12))

fig, ax = plt.subplots(figsize=(5.2, 4.2), subplot_kw={"projection": "3d"})
ax.plot_surface(W, B, J, rstride=4, cstride=4, cmap="viridis")
ax.set(xlabel="Slope $w$", ylabel="Intercept $b$", zlabel="Cost $J$")
ax.locator_params(nbins=4)
ax.view_init(elev=24, azim=-52)
ax.set_box_aspect(None, zoom=0.9)
plt.show()

# %% contours
from mlsteps.props.plots import mark_minimum, plot_contours

best_w, best_b = np.polyfit(x, y, 1)  # a later lesson finds this point from scratch

fig, ax = plt.subplots(figsize=(5.2, 4))
plot_contours(ax, x, y, (-1, 3), (-20, 12), levels=[5, 7, 12, 30, 60, 150, 300])
mark_minimum(ax, best_w, best_b)
for w, b in [(2, -1), (1, -2), (0, 0)]:
    ax.plot(w, b, "o", color=MODEL)
    side = "right" if w < 2 else "left"
    ax.text(w, b - 0.6, f"$({w}, {b})$", color=MODEL, ha=side, va="top")
plt.show()

# %% [record]
record(best_w=best_w, best_b=best_b, best_cost=compute_cost(x, y, best_w, best_b))
record(mean_line=compute_cost(x, y, 0, y.mean()), mean_y=y.mean())
record(swapped=compute_cost(x, y, 1.4, -6), alone=compute_cost(x, y, 1.4, -2))

# %% slips
m = len(x)
errors = 0 * x + 0 - y  # the line w = 0, b = 0

print(f"right:           {np.sum(errors**2) / (2 * m):9.2f}")
print(f"1 / 2 * m:       {1 / 2 * m * np.sum(errors**2):9.2f}")
print(f"sum then square: {np.sum(errors) ** 2 / (2 * m):9.2f}")

# %% [record]
record(wrong_factor=1 / 2 * m * np.sum(errors**2))
record(sum_then_square=np.sum(errors) ** 2 / (2 * m))
