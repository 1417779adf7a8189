"""Find clusters by assigning and updating in turn."""

from lessonkit import record, share, use_data

use_data("penguins.csv", "summer_palace.png")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.preparation import standardize
from mlsteps.props.cluster_plots import plot_centres, plot_clusters
from mlsteps.props.datasets import columns, load_penguins
from mlsteps.props.penguin_plots import label_axes
from mlsteps.props.plots import MODEL

penguins = load_penguins()
sizes = columns(penguins, "bill_length_mm", "flipper_length_mm")
X = standardize(sizes, sizes)

# %% [record]
record(m=len(X))

# %% moves
from mlsteps.k_means import assign, update

# %% steps
centres = np.array([[-1.5, -1.0], [0.5, -0.5], [2.0, -1.5]])

fig, axes = plt.subplots(3, 2, sharex=True, sharey=True, figsize=(5.2, 6.4))
for step, (left, right) in enumerate(axes, start=1):
    clusters = assign(X, centres)
    moved = update(X, clusters, centres)
    for ax, crosses in [(left, centres), (right, moved)]:
        plot_clusters(ax, X, clusters, size=2.5)
        plot_centres(ax, crosses)
        ax.set(xticks=[], yticks=[])
    for old, new in zip(centres, moved, strict=True):
        right.plot(*np.transpose([old, new]), color=MODEL, zorder=1.9)
    left.set_title(f"Step {step}: assign")
    right.set_title(f"Step {step}: update")
    centres = moved
fig.supxlabel("Bill length (standardized)")
fig.supylabel("Flipper length (standardized)")
plt.show()

# %% by-hand
from mlsteps.k_means import cluster_cost

points = np.array([[1], [3], [5], [12], [16]])
centres = np.array([[3], [5]])

for _ in range(2):
    clusters = assign(points, centres)
    centres = update(points, clusters, centres)
    J = cluster_cost(points, clusters, centres)
    print(clusters, centres[:, 0], f"J = {J:.1f}")

# %% [record]
hand_costs, hand_centres, guess = [], [], np.array([[3], [5]])
for _ in range(2):
    groups = assign(points, guess)
    hand_costs.append(cluster_cost(points, groups, guess))
    guess = update(points, groups, guess)
    hand_costs.append(cluster_cost(points, groups, guess))
    hand_centres.extend(guess[:, 0])
record(hand_costs=hand_costs, hand_centres=hand_centres)

# %% first-guess
from mlsteps.k_means import random_centres

guess = random_centres(X, k=3, seed=0)

# %% k-means
from mlsteps.k_means import k_means

clusters, centres = k_means(X, guess)
J = cluster_cost(X, clusters, centres)
print(f"Penguins: J = {J:.2f}")

# %% [record]
record(left_start=cluster_cost(points, *k_means(points, points[[0, 1, 2]])))
record(spread_start=cluster_cost(points, *k_means(points, points[[0, 3, 4]])))

# %% starts
rng = np.random.default_rng(0)
corners = np.array([[0, 0], [0, 5], [6, 0], [6, 5]])
blobs = np.repeat(corners, 25, axis=0) + rng.normal(0, 0.6, (100, 2))

runs = [k_means(blobs, random_centres(blobs, 4, s)) for s in range(100)]
costs = np.array([cluster_cost(blobs, *run) for run in runs])
good, bad = costs.argmin(), costs.argmax()

fig, axes = plt.subplots(1, 2, figsize=(5.2, 2.6))
for ax, run, name in zip(axes, [good, bad], ["Good", "Bad"], strict=True):
    plot_clusters(ax, blobs, runs[run][0], size=4)
    plot_centres(ax, runs[run][1])
    ax.set_title(f"{name} start: cost {costs[run]:.2f}")
    ax.set(xticks=[], yticks=[], aspect="equal")
plt.show()

# %% [record]
record(good=costs[good], bad=costs[bad], stuck=np.sum(costs > 1.01 * costs[good]))
share(points=blobs.round(3), lowest=costs[good])
share(start=[[1.5, 2], [2.5, 0.5], [4, 2.5], [2.5, 3.5]])

# %% restarts
from mlsteps.k_means import best_k_means

clusters, centres = best_k_means(blobs, k=4)
J = cluster_cost(blobs, clusters, centres)
print(f"Blobs, best of ten: J = {J:.2f}")

# %% [record]
record(restarted=cluster_cost(blobs, clusters, centres))

# %% elbow
ks = range(1, 8)
curves = [
    [cluster_cost(table, *best_k_means(table, k)) for k in ks] for table in (blobs, X)
]

fig, axes = plt.subplots(1, 2, figsize=(5.2, 2.7))
for ax, curve, name in zip(axes, curves, ["Four blobs", "Penguins"], strict=True):
    ax.plot(ks, curve, "o-", color=MODEL, clip_on=False)
    ax.set(title=name, xlabel="Clusters k", xticks=ks, ylim=(0, None))
axes[0].set_ylabel("Cost")
plt.show()

# %% [record]
record(penguin_curve=curves[1][:3])

# %% quantize
photo = np.round(255 * plt.imread("summer_palace.png"))
pixels = photo.reshape(-1, 3)  # one row for each pixel


def repaint(k: int) -> np.ndarray:
    """Replace each pixel by its centre."""
    start = random_centres(pixels, k, seed=6)
    clusters, palette = k_means(pixels, start)
    return palette[clusters].reshape(photo.shape)


# %% [record]
record(pixels=len(pixels), shrink=24 * len(pixels) / (4 * len(pixels) + 16 * 24))

# %% photo
pictures = [photo, repaint(16), repaint(4), repaint(2)]

fig, axes = plt.subplots(2, 2, figsize=(5.2, 4))
for ax, picture in zip(axes.flat, pictures, strict=True):
    ax.imshow(picture.round().astype(np.uint8), interpolation="none")
    ax.set_title(f"{len(np.unique(picture.reshape(-1, 3), axis=0))} colours")
    ax.axis("off")
plt.show()

# %% empty expects=RuntimeWarning
centres = np.array([[3], [100]])
clusters = assign(points, centres)
careless = np.array([points[clusters == j].mean(axis=0) for j in (0, 1)])

print("careless centres:", careless[:, 0])
print("next assignment:", assign(points, careless))
print("with our update:", update(points, clusters, centres)[:, 0])

# %% unscaled
raw = columns(penguins, "bill_depth_mm", "body_mass_g")

fig, axes = plt.subplots(1, 2, sharey=True, figsize=(5.2, 3.1))
tables = {"As measured": raw, "Standardized": standardize(raw, raw)}
for ax, (name, table) in zip(axes, tables.items(), strict=True):
    clusters, _ = best_k_means(table, k=2)
    plot_clusters(ax, raw, 1 * (clusters == clusters[raw[:, 1].argmax()]))
    label_axes(ax, "bill_depth_mm", "body_mass_g")
    ax.set_title(name)
    ax.label_outer()
plt.show()
