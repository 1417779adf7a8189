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
share(x=x, y=y)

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
for step in range(1, 5):
    dj_dw, _ = compute_gradient(x, y, w, 0)
    move = -0.01 * dj_dw
    w = w + move
    print(f"step {step}:  slope {dj_dw:6.2f}   move {move:.4f}")

# %% [record]
record(c=np.mean(x**2), one_limit=2 / np.mean(x**2))
record(factors=[1 - rate * np.mean(x**2) for rate in rates])

# %% directions
W, B = np.meshgrid(np.linspace(-2.4, 2.8, 53), np.linspace(-2.4, 2.4, 49))
walk = [(2.0, 0.0)]
for _ in range(8):
    w, b = walk[-1]
    walk.append((w - 0.6 * (2 * w + b), b - 0.6 * (w + 2 * b)))

fig, ax = plt.subplots(figsize=(5.2, 4.2))
J = W**2 + W * B + B**2
ax.contour(W, B, J, levels=[0.25, 1, 2.25, 4], colors=GUIDE, linewidths=0.8)
ax.plot([-1.7, 1.7], [-1.7, 1.7], "--", color=CONTRAST, linewidth=1.2)
ax.plot([-2.2, 2.2], [2.2, -2.2], "--", color=CONTRAST, linewidth=1.2)
ax.text(1.7, 1.8, "steep: curvature 3", color=CONTRAST, ha="center")
ax.text(-2.6, 2.45, "gentle: curvature 1", color=CONTRAST)
ax.text(2.1, 0.05, "start", color=PATH)
plot_path(ax, walk)
mark_minimum(ax, 0, 0)
ax.set(xlabel="$w$", ylabel="$b$", xlim=(-2.8, 3), ylim=(-2.5, 2.8), aspect=1)
plt.show()

# %% [record]
record(toy_step=walk[1], toy_factors=[1 - 0.6 * 3, 1 - 0.6 * 1])


# %% limit
def eigenvalues(x: np.ndarray) -> tuple[float, float]:
    """Curvature of a line's cost in its steepest and gentlest directions."""
    c, mean = np.mean(x**2), np.mean(x)
    spread = np.sqrt((c - 1) ** 2 + 4 * mean**2)
    return (c + 1 + spread) / 2, (c + 1 - spread) / 2


steep, gentle = eigenvalues(x)
print(f"eigenvalues: {steep:.2f} and {gentle:.2f}")
print(f"limit: {2 / steep:.5f}")
for rate in [0.0243, 0.0244]:
    w, b, history = descend(x, y, 0, 0, rate, steps=1500)
    print(f"rate {rate}:  J = {history[-1, 2]:.3g}")

# %% [record]
record(gentle=gentle, limit=2 / steep)
record(floor_factor=1 - 0.01 * gentle)
record(halving=np.log(0.5) / np.log(1 - 0.01 * gentle))

# %% search
for rate in [0.0003, 0.001, 0.003, 0.01, 0.03]:
    w, b, history = descend(x, y, 0, 0, rate, steps=100)
    print(f"rate {rate:<6}  J = {history[-1, 2]:.3g}")

# %% [record]
record(race=[descend(x, y, 0, 0, rate, 1500)[2][-1, 2] for rate in (0.01, 0.022)])
record(small_eigenvalue=eigenvalues(np.array([1, 2, 3]))[0])
record(small_limit=2 / eigenvalues(np.array([1, 2, 3]))[0])

# %% unscaled expects=RuntimeWarning
thousands = 10 * x  # the same cities, counted in thousands of people
w, b, history = descend(thousands, y, 0, 0, learning_rate=0.01, steps=200)
for step in [0, 1, 2, 100, 200]:
    print(f"step {step:3}:  J = {history[step, 2]:.3g}")

# %% [record]
record(unscaled_limit=2 / eigenvalues(thousands)[0])
record(unscaled_cost=descend(thousands, y, 0, 0, 0.0002, 1500)[2][-1, 2])
