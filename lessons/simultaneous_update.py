"""Measure every slope before moving any parameter."""

from lessonkit import record, share, use_data

use_data("food_trucks.csv")

# %% setup
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.loops import compute_cost, compute_gradient
from mlsteps.props.datasets import load_food_trucks
from mlsteps.props.plots import (
    CONTRAST,
    GUIDE,
    MODEL,
    PATH,
    cost_grid,
    mark_minimum,
    plot_path,
)

x, y = load_food_trucks()
small_x = np.array([1.0, 2.0, 3.0])
small_y = np.array([2.0, 2.0, 5.0])

# %% [record]
share(x=small_x - 1, y=small_y)
record(errors=[w * small_x + b - small_y for w, b in [(3, -2), (2.4, -2), (3, -2.2)]])
record(at_start=compute_gradient(small_x, small_y, 3, -2))
record(after_w=compute_gradient(small_x, small_y, 2.4, -2)[1])
record(after_b=compute_gradient(small_x, small_y, 3, -2.2)[0])


# %% rules
def simultaneous(x: Vector, y: Vector, w: float, b: float, rate: float) -> tuple:
    dj_dw, dj_db = compute_gradient(x, y, w, b)
    w = w - rate * dj_dw
    b = b - rate * dj_db
    return w, b


def w_first(x: Vector, y: Vector, w: float, b: float, rate: float) -> tuple:
    dj_dw, _ = compute_gradient(x, y, w, b)
    w = w - rate * dj_dw
    _, dj_db = compute_gradient(x, y, w, b)  # sees the new w
    b = b - rate * dj_db
    return w, b


def b_first(x: Vector, y: Vector, w: float, b: float, rate: float) -> tuple:
    _, dj_db = compute_gradient(x, y, w, b)
    b = b - rate * dj_db
    dj_dw, _ = compute_gradient(x, y, w, b)  # sees the new b
    w = w - rate * dj_dw
    return w, b


rules = [simultaneous, w_first, b_first]
for rule in rules:
    w, b = rule(small_x, small_y, w=3, b=-2, rate=0.2)
    cost = compute_cost(small_x, small_y, w, b)
    print(f"{rule.__name__:13} w = {w:.2f}  b = {b:.2f}  J = {cost:.3f}")

# %% [record]
record(both=simultaneous(small_x, small_y, 3, -2, 0.2))
record(w_then_b=w_first(small_x, small_y, 3, -2, 0.2))
record(b_then_w=b_first(small_x, small_y, 3, -2, 0.2))

# %% one-step
names = ["simultaneous", "$w$ first", "$b$ first"]
colors = [PATH, CONTRAST, MODEL]
start = np.array([3.0, -2.0])
ends = [rule(small_x, small_y, *start, 0.2) for rule in rules]
uphill = start + 0.08 * np.array(compute_gradient(small_x, small_y, *start))

fig, ax = plt.subplots(figsize=(5.2, 3.4))
grid = cost_grid(small_x, small_y, (2.15, 3.4), (-2.42, -1.68))
ax.contour(*grid, levels=[1.5], colors=GUIDE, linewidths=0.8)
plot_path(ax, [start, ends[0]])
plot_path(ax, [start, (ends[1][0], start[1]), ends[1]], CONTRAST)
plot_path(ax, [start, (start[0], ends[2][1]), ends[2]], MODEL)
places = [(2.17, -2.28), (2.32, -1.92), (2.62, -2.28)]
for end, name, color, place in zip(ends, names, colors, places, strict=True):
    ax.plot(*end, "o", color=color, markersize=8)
    ax.text(*place, name, color=color)
ax.annotate("", uphill, start, arrowprops={"arrowstyle": "->", "linewidth": 1.5})
ax.text(3.12, -1.88, "gradient")
ax.text(3.05, -2.06, "start")
ax.set(xlabel="Slope $w$", ylabel="Intercept $b$")
ax.set_aspect("equal")  # so that right angles look right
plt.show()


# %% walks
def walk(
    rule: Callable, x: Vector, y: Vector, w: float, b: float, rate: float, steps: int
) -> Matrix:
    """Repeat a rule. Row k of the result is (w, b) after k steps."""
    points = [(w, b)]
    for _ in range(steps):
        points.append(rule(x, y, *points[-1], rate))
    return np.array(points)


grid = cost_grid(small_x, small_y, (0.9, 3.3), (-2.6, 0.8))

fig, axes = plt.subplots(1, 3, sharey=True, figsize=(5.2, 3.6))
for ax, rule, name, color in zip(axes, rules, names, colors, strict=True):
    points = walk(rule, small_x, small_y, 3, -2, rate=0.3, steps=120)
    ax.contour(*grid, levels=[0.3, 0.5, 1.5], colors=GUIDE, linewidths=0.6)
    plot_path(ax, points[[*range(10), *range(10, 121, 5)]], color)
    mark_minimum(ax, *np.polyfit(small_x, small_y, 1))
    ax.set_title(name, color=color)
    ax.set(xlabel="Slope $w$", ylabel="Intercept $b$")
    ax.label_outer()
plt.show()

# %% food-trucks
walks = [walk(rule, x, y, 0, 0, rate=0.02, steps=4000) for rule in rules]
for step in [1500, 4000]:
    print(f"after {step} steps")
    for rule, points in zip(rules, walks, strict=True):
        w, b = points[step]
        cost = compute_cost(x, y, w, b)
        print(f"  {rule.__name__:13} w = {w:.4f}  b = {b:.4f}  J = {cost:.6f}")

# %% [record]
record(
    arrival=[
        np.argmax(np.abs(points - np.polyfit(x, y, 1)).max(axis=1) < 0.001)
        for points in walks
    ]
)
record(slow_both=walk(simultaneous, x, y, 0, 0, 0.01, 1500)[-1])
record(slow_b_first=walk(b_first, x, y, 0, 0, 0.01, 1500)[-1])
record(edge_cost=compute_cost(x, y, *walk(b_first, x, y, 0, 0, 0.0244, 1500)[-1]))
record(limit=2 / np.linalg.eigvalsh([[np.mean(x**2), x.mean()], [x.mean(), 1]])[-1])
record(
    sequential_limit=min(
        np.roots([np.mean(x**2) + x.mean() ** 2, -2 * (np.mean(x**2) + 1), 4])
    )
)


# %% slope
def slope(theta: Vector, j: int) -> float:
    """Slope of the three points' cost along theta[j]."""
    b, w = theta
    dj_dw, dj_db = compute_gradient(small_x, small_y, w, b)
    return dj_db if j == 0 else dj_dw


# %% late-temps
def late_temps(theta: Vector, rate: float) -> Vector:
    theta = theta.copy()
    theta[0] = theta[0] - rate * slope(theta, 0)
    theta[1] = theta[1] - rate * slope(theta, 1)  # sees the new theta[0]
    temp0, temp1 = theta[0], theta[1]  # too late to help
    return np.array([temp0, temp1])


# %% alias
def false_copy(theta: Vector, rate: float) -> Vector:
    new = theta.copy()
    old = new  # a second name for the same array
    for j in range(2):
        new[j] = old[j] - rate * slope(old, j)
    return new


# %% overwrite
def in_place(theta: Vector, rate: float) -> Vector:
    slopes = np.array([slope(theta, 0), slope(theta, 1)])
    theta -= rate * slopes  # writes into the caller's array
    return theta


def correct(theta: Vector, rate: float) -> Vector:
    slopes = np.array([slope(theta, 0), slope(theta, 1)])
    return theta - rate * slopes  # makes a new array


# %% test
by_hand = [-2.2, 2.4]  # b, w

print("            right step   start kept")
for update in [late_temps, false_copy, in_place, correct]:
    theta = np.array([-2.0, 3.0])
    result = update(theta, rate=0.2)
    right = np.allclose(result, by_hand)
    kept = np.array_equal(theta, [-2.0, 3.0])
    print(f"{update.__name__:12}{right!s:13}{kept}")

# %% [record]
record(slipped=[step(np.array([-2.0, 3.0]), 0.2) for step in (late_temps, false_copy)])
record(truncated=late_temps(np.array([-2, 3]), 0.2))
