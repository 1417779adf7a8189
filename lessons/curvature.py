"""The shape of the bowl decides the largest rate, and the number of steps."""

from lessonkit import record, use_data

use_data("food_trucks.csv", "penguins.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.descent import gradient_descent
from mlsteps.linear import add_intercept
from mlsteps.props.datasets import columns, load_food_trucks, load_penguins
from mlsteps.props.plots import CONTRAST, GUIDE, PATH, mark_minimum, plot_path

x, y = load_food_trucks()
penguins = load_penguins()
features = columns(penguins, "flipper_length_mm", "bill_length_mm", "bill_depth_mm")

# %% bowls
grid = np.linspace(-1.3, 1.3, 53)

fig, axes = plt.subplots(1, 2, sharey=True, figsize=(5.2, 2.9))
for ax, curvature in zip(axes, [1, 3], strict=True):
    walk = [1.0]
    for _ in range(3):
        walk.append(walk[-1] - 0.6 * curvature * walk[-1])
    ax.plot(grid, curvature * grid**2 / 2, color=GUIDE)
    plot_path(ax, [(u, curvature * u**2 / 2) for u in walk])
    ax.text(1.05, curvature / 2 - 0.2, "start", color=PATH)
    ax.set(title=f"Curvature {curvature}", xlabel="Offset $u$", xlim=(-1.4, 1.7))
axes[0].set_ylabel("Cost $J$")
plt.show()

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
from mlsteps.descent import max_learning_rate

X = add_intercept(x)
gentle, steep = np.linalg.eigvalsh(X.T @ X / len(X))
print(f"eigenvalues: {gentle:.2f} and {steep:.2f}")
print(f"limit: {max_learning_rate(X):.5f}")

for rate in [0.0243, 0.0244]:
    _, costs = gradient_descent(X, y, np.zeros(2), rate, 1500)
    print(f"rate {rate}:  J = {costs[-1]:.3g}")

# %% [record]
record(gentle=gentle, limit=2 / steep, condition=steep / gentle)
record(floor_factor=1 - 0.01 * gentle)
record(halving=np.log(0.5) / np.log(1 - 0.01 * gentle))
record(small_limit=max_learning_rate(add_intercept(np.array([1.0, 2.0, 3.0]))))
record(unscaled_limit=max_learning_rate(add_intercept(10 * x)))

# %% valleys
along, across = np.meshgrid(np.linspace(-4.6, 1.6, 63), np.linspace(-0.9, 0.9, 61))

fig, axes = plt.subplots(3, sharex=True, figsize=(5.2, 4.9))
for ax, ratio in zip(axes, [1, 5, 25], strict=True):
    curvatures = np.array([1, ratio])
    walk = [np.array([-4, 0.7])]
    for _ in range(10):
        walk.append(walk[-1] - curvatures * walk[-1] / ratio)  # half the limit
    J = (along**2 + ratio * across**2) / 2
    ax.contour(along, across, J, [0.3, 2, 6], colors=GUIDE, linewidths=0.8)
    plot_path(ax, walk)
    mark_minimum(ax, 0, 0)
    ax.set(title=f"Condition number {ratio}", xticks=[], yticks=[], aspect=1)
plt.show()

# %% count
mean, std = features.mean(axis=0), features.std(axis=0)
versions = [
    ("raw", features),
    ("divided only", features / std),
    ("centred only", features - mean),
    ("standardized", (features - mean) / std),
]
for name, version in versions:
    design = add_intercept(version)
    kappas = np.linalg.eigvalsh(design.T @ design / len(design))
    print(f"{name}: r = {kappas.max() / kappas.min():.3g}")

# %% [record]
ratios = np.array([np.linalg.cond(add_intercept(each)) ** 2 for _, each in versions])
needed = np.ceil(np.log(0.001) / np.log1p(-1 / ratios))
record(conditions=ratios, needed=needed, raw_steps=round(needed[0], -6))
