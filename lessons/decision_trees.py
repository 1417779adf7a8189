"""Predict by asking questions, with one tree and with a forest."""

from lessonkit import record, share, use_data

use_data("penguins.csv", "tumours.csv", "digits.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.metrics import accuracy
from mlsteps.preparation import split_rows
from mlsteps.props.datasets import columns, load_digits, load_penguins, load_tumours
from mlsteps.props.penguin_plots import label_axes, plot_species
from mlsteps.props.plots import CONTRAST, DATA, GUIDE, MODEL, OPTIMUM
from mlsteps.props.tree_plots import plot_cuts, plot_tree
from mlsteps.validation import cross_validate, guess_commonest

penguins = load_penguins()
features = ["bill_length_mm", "flipper_length_mm"]
sizes = columns(penguins, *features)
_, species = np.unique(penguins["species"], return_inverse=True)

train, test = split_rows(len(penguins), 100, seed=1)
X, y = sizes[train], species[train]
X_test, y_test = sizes[test], species[test]

# %% [record]
record(m=len(y))

# %% gini
from mlsteps.trees import gini, split_cost

bills = np.array([36, 38, 40, 44, 46, 50])
kinds = np.array([0, 0, 0, 1, 0, 1])
for cut in [37, 42, 48]:
    print(cut, f"{split_cost(kinds, bills <= cut):.3f}")

# %% [record]
record(hand_gini=gini(kinds), hand_cost=split_cost(kinds, bills <= 42))

# %% cuts
fig, axes = plt.subplots(1, 2, sharey=True, figsize=(5.2, 2.8))
for ax, name, column in zip(axes, features, X.T, strict=True):
    values = np.unique(column)
    cuts = (values[:-1] + values[1:]) / 2
    costs = [split_cost(y, column <= cut) for cut in cuts]
    ax.plot(cuts, costs, color=MODEL)
    label_axes(ax, name, name)
    ax.set(ylabel="Cost of the split", ylim=(0, 0.7))
    ax.label_outer()
axes[1].plot(cuts[np.argmin(costs)], min(costs), "*", color=OPTIMUM, ms=14)
plt.show()

# %% [record]
record(first_cut=cuts[np.argmin(costs)], lowest=min(costs), unsplit=gini(y))
share(birds=np.column_stack([X, y]), lowest=min(costs))

# %% helpers
from mlsteps.trees import best_split, commonest

j, cut = best_split(X, y)
print(f"Feature {j}, cut at {cut}")
print(f"Commonest class: {commonest(y)}")

# %% grow
from mlsteps.trees import grow

print(grow(X, y, depth=1))
tree = grow(X, y, depth=2)

# %% tree
fig, (top, bottom) = plt.subplots(2, 1, figsize=(5.2, 5.6), height_ratios=[2, 3])
plot_tree(top, tree, ["Bill", "Flipper"])
top.set(xlim=(-2, 2), ylim=(-2.2, 0.2))
plot_species(bottom, penguins[train], *features)
bottom.texts[0].set_position((35, 165))
plot_cuts(bottom, tree, np.array([[29, 162], [64, 245]], dtype=float))
bottom.set(xlim=(29, 64), ylim=(162, 245))
plt.show()

# %% predict
from mlsteps.trees import tree_predict

# %% score
baseline = guess_commonest(X, y, X_test)
answers = tree_predict(tree, X_test)
print(f"Baseline: {accuracy(y_test, baseline):.0%}")
print(f"One tree: {accuracy(y_test, answers):.0%}")

# %% depth
tumours = load_tumours()
cells = columns(tumours, "mean_radius", "mean_texture")
malignant = tumours["malignant"].astype(int)


def tree_scores(depth: int) -> tuple[float, float]:
    """Accuracy on the training rows, and on held-out folds."""

    def method(X: np.ndarray, y: np.ndarray, X_new: np.ndarray) -> np.ndarray:
        return tree_predict(grow(X, y, depth), X_new)

    fitted = accuracy(malignant, method(cells, malignant, cells))
    return fitted, cross_validate(method, accuracy, cells, malignant).mean()


depths = [1, 2, 3, 4, 6, 8, 10, 14]
fitted, held_out = 100 * np.transpose([tree_scores(d) for d in depths])
floor = 100 * cross_validate(guess_commonest, accuracy, cells, malignant).mean()

fig, ax = plt.subplots(figsize=(5.2, 3.2))
ax.plot(depths, fitted, "o-", color=DATA)
ax.plot(depths, held_out, "o-", color=CONTRAST)
ax.plot([1, 14], [floor, floor], "--", color=GUIDE)
ax.text(14, 95, "Training", color=DATA, ha="right")
ax.text(14, 80, "Validation", color=CONTRAST, ha="right")
ax.text(14, floor + 1.5, "Baseline", color=GUIDE, ha="right")
ax.set(xlabel="Depth", ylabel="Accuracy (%)", xticks=depths)
plt.show()

# %% [record]
record(stump=held_out[0] / 100, deep=held_out[-1] / 100)

# %% forest
from mlsteps.trees import forest_predict, grow_forest

# %% digits
pixels, digits = load_digits()
rows, held = split_rows(len(digits), 400, seed=1)
old, labels, new = pixels[rows], digits[rows], pixels[held]

alone = grow(old, labels, depth=50)
forest = grow_forest(old, labels, trees=25)
for name, said in [
    ("Baseline", guess_commonest(old, labels, new)),
    ("One tree", tree_predict(alone, new)),
    ("Forest", forest_predict(forest, new)),
]:
    print(f"{name}: {accuracy(digits[held], said):.2%}")

# %% [record]
members = [accuracy(digits[held], tree_predict(one, new)) for one in forest]
record(member=np.mean(members))
in_microns = X * [1, 1000]
rescaled = tree_predict(grow(in_microns, y, 2), X_test * [1, 1000])
record(changed=np.sum(rescaled != answers))
record(one_question=accuracy(y_test, tree_predict(grow(X, y, 1), X_test)))
