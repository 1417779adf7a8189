"""Keep the directions in which the examples vary most."""

from lessonkit import record, share, use_data

use_data("penguins.csv", "digits.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.k_means import assign
from mlsteps.metrics import accuracy
from mlsteps.preparation import split_rows, standardize
from mlsteps.props.datasets import columns, load_digits, load_penguins
from mlsteps.props.digit_plots import plot_pictures
from mlsteps.props.plots import CONTRAST, DATA, GUIDE, MODEL, OPTIMUM, PATH
from mlsteps.validation import guess_commonest

penguins = load_penguins()
X = columns(penguins, "flipper_length_mm", "bill_length_mm")

# %% [record]
share(points=(X - X.mean(axis=0)).round(3))

# %% shadows
points = np.array([[8, 6], [-8, -6], [-3, 4], [3, -4]])

fig, axes = plt.subplots(1, 2, sharey=True, figsize=(5.2, 2.7))
for ax, u in zip(axes, np.array([[1, 0], [0.8, 0.6]]), strict=True):
    landed = np.outer(points @ u, u)
    ax.plot(*np.outer([-12, 12], u).T, color=MODEL)
    for ends in zip(points, landed, strict=True):
        ax.plot(*np.transpose(ends), "--", color=GUIDE)
    ax.scatter(*landed.T, s=90, facecolors="none", edgecolors=MODEL, zorder=3)
    ax.scatter(*points.T, s=25, color=DATA, zorder=4)
    ax.set(title=f"$u = ({u[0]:g}, {u[1]:g})$", xlabel="$x_1$", aspect="equal")
    ax.set(xlim=(-11, 11), ylim=(-9, 9), xticks=[-8, 0, 8], yticks=[-6, 0, 6])
axes[0].set_ylabel("$x_2$")
plt.show()

# %% by-hand
points = np.array([[8, 6], [-8, -6], [-3, 4], [3, -4]])
for u in [[1, 0], [0, 1], [0.8, 0.6]]:
    z = points @ u
    print(u, f"{z.var():.1f}")

# %% turning
angles = np.linspace(0, 180, 361)
turns = np.radians(angles)
along = X @ np.array([np.cos(turns), np.sin(turns)])
kept = 100 * along.var(axis=0) / X.var(axis=0).sum()

fig, ax = plt.subplots(figsize=(5.2, 2.8))
ax.plot(angles, kept, color=MODEL)
ax.plot(angles[kept.argmax()], kept.max(), "*", color=OPTIMUM, markersize=14)
ax.set(xlabel="Angle of the axis (degrees)", ylabel="Variance kept (%)")
ax.set(xticks=[0, 45, 90, 135, 180], ylim=(0, 105))
plt.show()

# %% [record]
record(angle=angles[kept.argmax()], best=kept.max() / 100, worst=kept.min() / 100)
record(best_u=[np.cos(turns[kept.argmax()]), np.sin(turns[kept.argmax()])])

# %% signs
from mlsteps.pca import fix_signs

before = np.array([[-0.8], [-0.6]])
print(before[:, 0], "->", fix_signs(before)[:, 0])

# %% fit
from mlsteps.pca import fit_pca

mean, U = fit_pca(X, k=2)
print(U.round(2))

# %% project
from mlsteps.pca import project, rebuild

# %% digits
pixels, digits = load_digits()
train, test = split_rows(len(digits), 400, seed=1)

mean, U = fit_pca(pixels[train], k=2)
Z = project(pixels[test], mean, U)
print(pixels[test].shape, "->", Z.shape)

# %% map
colours = {0: DATA, 3: CONTRAST, 4: OPTIMUM, 6: PATH, 7: MODEL}

fig, ax = plt.subplots(figsize=(5.2, 4.4))
others = ~np.isin(digits[test], list(colours))
ax.scatter(*Z[others].T, s=9, color=GUIDE, alpha=0.6, linewidths=0)
for (across, up), digit in zip(Z[~others], digits[test][~others], strict=True):
    ax.text(across, up, str(digit), color=colours[digit], ha="center", va="center")
ax.set(xlabel="First component", ylabel="Second component")
ax.set(xlim=(-2.2, 2.2), ylim=(-2.1, 2.1))
plt.show()

# %% kept
from mlsteps.pca import variance_kept

mean, U = fit_pca(pixels[train], k=64)
totals = np.cumsum(variance_kept(pixels[train], mean, U))
enough = np.sum(totals < 0.9) + 1

fig, ax = plt.subplots(figsize=(5.2, 2.9))
ax.plot(np.arange(1, 65), 100 * totals, ".-", color=MODEL)
ax.plot([0, enough, enough], [90, 90, 0], "--", color=GUIDE)
ax.set(xlabel="Components k", ylabel="Variance kept (%)")
ax.set(xlim=(0, 65), ylim=(0, 105), xticks=[2, 10, enough, 40, 64])
plt.show()

# %% [record]
record(two=totals[1], enough=enough, kept=totals[enough - 1])

# %% rebuilt
originals = pixels[test[:3]]
versions = []
for k in [2, 5, 10, 21]:
    mean, U = fit_pca(pixels[train], k)
    versions.append(rebuild(project(originals, mean, U), mean, U))

pictures = np.stack([*versions, originals], axis=1).reshape(-1, 64)
titles = ["k = 2", "k = 5", "k = 10", "k = 21", "Original"] + [""] * 10
plot_pictures(pictures.clip(0, 1), titles)
plt.show()

# %% score
known, truth = digits[train], digits[test]
baseline = guess_commonest(pixels[train], known, pixels[test])
print(f"Baseline: {accuracy(truth, baseline):.2%}")

for k in [2, 21, 64]:
    mean, U = fit_pca(pixels[train], k)
    Z = project(pixels, mean, U)
    nearest = assign(Z[test], Z[train])
    print(f"k = {k}: {accuracy(truth, known[nearest]):.2%}")

# %% units
body = columns(penguins, "flipper_length_mm", "body_mass_g")
for table in [body, standardize(body, body)]:
    _, component = fit_pca(table, k=1)
    print(component[:, 0].round(3))

# %% [record]
centre, first = fit_pca(points, 1)
gaps = points - rebuild(project(points, centre, first), centre, first)
record(lost=np.mean(np.sum(gaps**2, axis=1)))
