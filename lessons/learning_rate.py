"""How long a step can be, and how to tell when it is wrong."""

from lessonkit import record, share, use_data

use_data("food_trucks.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.loops import compute_cost, compute_gradient, descend
from mlsteps.props.datasets import load_food_trucks
from mlsteps.props.plots import CONTRAST, GUIDE, MODEL, PATH, mark_minimum, plot_path

x, y = load_food_trucks()

# %% [record]
from mlsteps.descent import max_learning_rate
from mlsteps.linear import add_intercept

share(x=x, y=y)
record(limit=max_learning_rate(add_intercept(x)))

# %% four-rates
rates = {0.001: "too small", 0.01: "good", 0.022: "oscillating", 0.026: "divergent"}
grid = np.linspace(-0.8, 2.4, 41)
bottom = np.sum(x * y) / np.sum(x**2)  # the best w when b is 0

fig, axes = plt.subplots(2, 2, sharex=True, sharey=True, figsize=(5.2, 4.8))
for ax, (rate, name) in zip(axes.flat, rates.items(), strict=True):
    walk = [0.0]
    for _ in range(5):
        dj_dw, _ = compute_gradient(x, y, walk[-1], 0)
        walk.append(walk[-1] - rate * dj_dw)
    ax.plot(grid, compute_cost(x, y, grid, 0), color=GUIDE, linewidth=1)
    plot_path(ax, [(w, compute_cost(x, y, w, 0)) for w in walk])
    mark_minimum(ax, bottom, compute_cost(x, y, bottom, 0))
    ax.text(-0.15, compute_cost(x, y, 0, 0), "start", ha="right", va="top")
    ax.set_title(name)
    ax.text(bottom, 97, f"$\\alpha = {rate}$", ha="center", color=PATH)
    ax.set(xlabel="Slope $w$", ylabel="Cost $J(w, 0)$", xlim=(-1, 2.5))
    ax.label_outer()
plt.show()

# %% cost-curves
fig, ax = plt.subplots(figsize=(5.2, 3.6))
colors = [GUIDE, PATH, CONTRAST, MODEL]
places = [(9, 12.5), (1, 4.5), (1.9, 7.4), (2.5, 130)]
for rate, color, place in zip(rates, colors, places, strict=True):
    w, b, history = descend(x, y, 0, 0, rate, steps=30)
    ax.plot(history[:, 2], color=color)  # column 2 holds the cost
    ax.text(*place, f"${rate}$", color=color)
ax.set(xlabel="Step", ylabel="Cost $J$ (log scale)", yscale="log", ylim=(3.5, 400))
ax.set_yticks([4, 10, 40, 100, 400], ["4", "10", "40", "100", "400"])
plt.show()

# %% [record]
record(plateau=descend(x, y, 0, 0, 0.01, 30)[2][-1, 2])
record(best_cost=compute_cost(x, y, *np.polyfit(x, y, 1)))

# %% shrinking
w = 0.0
for _ in range(4):
    dj_dw, dj_db = compute_gradient(x, y, w, 0)
    move = -0.01 * dj_dw
    w = w + move
    print(f"dj_dw = {dj_dw:6.2f}   move = {move:.4f}")

# %% [record]
record(mean_square=np.mean(x**2), one_limit=2 / np.mean(x**2))
record(factors=[1 - rate * np.mean(x**2) for rate in rates])

# %% search
for rate in [0.0003, 0.001, 0.003, 0.01, 0.03]:
    w, b, history = descend(x, y, 0, 0, rate, steps=100)
    print(f"rate {rate:<6}  J = {history[-1, 2]:.3g}")

# %% [record]
record(race=[descend(x, y, 0, 0, rate, 1500)[2][-1, 2] for rate in (0.01, 0.022)])
record(one_step=-compute_gradient(x, y, 0, 0)[0] / np.mean(x**2))

# %% unscaled expects=RuntimeWarning
thousands = 10 * x
w, b, history = descend(thousands, y, 0, 0, 0.01, 200)
for step in [0, 1, 2, 100, 200]:
    print(f"step {step:3}:  J = {history[step, 2]:.3g}")

# %% [record]
record(unscaled_cost=descend(thousands, y, 0, 0, 0.0002, 1500)[2][-1, 2])
