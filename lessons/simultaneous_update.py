"""Compute every derivative before moving any parameter."""

from lessonkit import record, share, use_data

use_data("food_trucks.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.arrays import Vector
from mlsteps.props.datasets import load_food_trucks
from mlsteps.props.plots import CONTRAST, GUIDE, PATH, cost_grid, plot_path

small_x = np.array([1.0, 2.0, 3.0])
small_y = np.array([2.0, 2.0, 5.0])

# %% [record]
share(x=small_x - 1, y=small_y)


# %% derivatives
def dj_dw(x: Vector, y: Vector, w: float, b: float) -> float:
    return np.mean((w * x + b - y) * x)


def dj_db(x: Vector, y: Vector, w: float, b: float) -> float:
    return np.mean(w * x + b - y)


# %% [record]
record(errors=2.1 * small_x - 2 - small_y, after_w=dj_db(small_x, small_y, 2.1, -2))


# %% rules
def right(x: Vector, y: Vector, w: float, b: float, rate: float) -> tuple:
    new_w = w - rate * dj_dw(x, y, w, b)
    new_b = b - rate * dj_db(x, y, w, b)
    w = new_w
    b = new_b
    return w, b


def wrong(x: Vector, y: Vector, w: float, b: float, rate: float) -> tuple:
    new_w = w - rate * dj_dw(x, y, w, b)
    w = new_w  # too early
    new_b = b - rate * dj_db(x, y, w, b)
    b = new_b
    return w, b


w, b = right(small_x, small_y, 3, -2, 0.3)
print(f"right: w = {w:.2f}, b = {b:.2f}")
w, b = wrong(small_x, small_y, 3, -2, 0.3)
print(f"wrong: w = {w:.2f}, b = {b:.2f}")

# %% [record]
record(both=right(small_x, small_y, 3, -2, 0.3))
record(w_then_b=wrong(small_x, small_y, 3, -2, 0.3))
record(b_then_w=[3 - 0.3 * dj_dw(small_x, small_y, 3, -2.3), -2.3])

# %% one-step
start = np.array([3.0, -2.0])
straight = right(small_x, small_y, *start, 0.3)
cornered = wrong(small_x, small_y, *start, 0.3)
gradient = np.array([dj(small_x, small_y, *start) for dj in (dj_dw, dj_db)])
grid = cost_grid(small_x, small_y, (1.95, 3.55), (-2.5, -1.55))

fig, ax = plt.subplots(figsize=(5.2, 3.3))
ax.contour(*grid, levels=[1.5], colors=GUIDE, linewidths=0.8)
plot_path(ax, [start, straight])
plot_path(ax, [start, (cornered[0], start[1]), cornered], CONTRAST)
ax.plot(*straight, "o", color=PATH, markersize=8)
ax.plot(*cornered, "o", color=CONTRAST, markersize=8)
ax.text(2.03, -2.42, "simultaneous", color=PATH)
ax.text(2.03, -1.69, "sequential", color=CONTRAST)
ax.annotate("", start + 0.12 * gradient, start, arrowprops={"arrowstyle": "->"})
ax.text(3.18, -1.83, "gradient")
ax.text(3.07, -2.08, "start")
ax.set(xlabel="Slope $w$", ylabel="Intercept $b$")
ax.set_aspect("equal")  # so that right angles look right
plt.show()

# %% walks
from mlsteps.props.plots import mark_minimum

grid = cost_grid(small_x, small_y, (0.9, 3.3), (-2.6, 0.6))
rules = [(right, "simultaneous", PATH), (wrong, "sequential", CONTRAST)]

fig, axes = plt.subplots(1, 2, sharey=True, figsize=(5.2, 3.6))
for ax, (rule, name, color) in zip(axes, rules, strict=True):
    points = [(3, -2)]
    for _ in range(120):
        points.append(rule(small_x, small_y, *points[-1], 0.3))
    ax.contour(*grid, levels=[0.3, 0.5, 1.5], colors=GUIDE, linewidths=0.6)
    plot_path(ax, points[:10] + points[10::5], color)
    mark_minimum(ax, *np.polyfit(small_x, small_y, 1))
    ax.text(2.55, -2.42, "start", color=color)
    ax.set(title=name, xlabel="Slope $w$")
axes[0].set_ylabel("Intercept $b$")
plt.show()

# %% food-trucks
x, y = load_food_trucks()
for rule in [right, wrong]:
    w, b = 0.0, 0.0
    for _ in range(4000):
        w, b = rule(x, y, w, b, 0.02)
    print(f"w = {w:.4f}, b = {b:.4f}")

# %% [record]
from mlsteps.descent import max_learning_rate
from mlsteps.linear import add_intercept
from mlsteps.loops import compute_cost

arrival, edge, best = [], [], np.polyfit(x, y, 1)
for rule in [right, wrong]:
    point, steps = (0, 0), 0
    while np.abs(point - best).max() >= 0.001:
        point, steps = rule(x, y, *point, 0.02), steps + 1
    arrival.append(steps)
    point = (0, 0)
    for _ in range(1500):
        point = rule(x, y, *point, 0.0245)
    edge.append(compute_cost(x, y, *point))
record(arrival=arrival, edge=edge, limit=max_learning_rate(add_intercept(x)))

# At the limit, the matrix of one sequential step has an eigenvalue of -1.
mean_square, mean = np.mean(x**2), np.mean(x)
roots = np.roots([mean_square + mean**2, -2 * (mean_square + 1), 4])
record(sequential_limit=roots.min())

# %% alias
theta = np.array([-2.0, 3.0])
old = theta  # a second name, not a copy
theta[0] = -2.3
print(old)


# %% overwrite
def move(theta: Vector) -> Vector:
    theta[0] = theta[0] - 0.3
    return theta


start = np.array([-2.0, 3.0])
move(start)
print(start)

# %% test
by_hand = [2.1, -2.3]
for rule in [right, wrong]:
    step = rule(small_x, small_y, 3, -2, 0.3)
    print(np.allclose(step, by_hand))
