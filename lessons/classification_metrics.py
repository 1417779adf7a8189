"""Which mistakes a classifier makes, and how to trade one kind for the other."""

from lessonkit import record, share, use_data

use_data("tumours.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.cleaning import prepare
from mlsteps.descent import gradient_descent
from mlsteps.logistic import logistic_gradient, sigmoid, stable_logistic_cost
from mlsteps.metrics import accuracy
from mlsteps.preparation import split_rows
from mlsteps.props.datasets import columns, load_tumours
from mlsteps.props.plots import CONTRAST, DATA, GUIDE, MODEL, OPTIMUM
from mlsteps.validation import guess_commonest, held_out_predictions

tumours = load_tumours()
features = columns(tumours, *tumours.dtype.names[:30])
rows, test_rows = split_rows(len(tumours), 150, seed=0)
X, y = features[rows], tumours["malignant"][rows]
X_test, y_test = features[test_rows], tumours["malignant"][test_rows]


def logistic(X: Matrix, y: Vector, X_new: Matrix) -> Vector:
    """Fit to X and y. Return the probabilities for X_new."""
    design = prepare(X, X)
    start = np.zeros(design.shape[1])
    theta, _ = gradient_descent(
        design, y, start, 1, 300, stable_logistic_cost, logistic_gradient
    )
    return sigmoid(prepare(X_new, X) @ theta)


# %% accuracy
p = held_out_predictions(logistic, X[:, :2], y)
said = p >= 0.5
baseline = held_out_predictions(guess_commonest, X, y)

print(f"baseline: {accuracy(y, baseline):.0%}")
print(f"model:    {accuracy(y, said):.0%}")

# %% [record]
record(m=len(y), cancers=int(y.sum()), accuracy=accuracy(y, said))
share(p=p, labels=y)

# %% four-groups
heights = y + np.random.default_rng(0).uniform(-0.22, 0.22, len(y))

fig, ax = plt.subplots(figsize=(5.2, 3.3))
for label, color, marker in [(0, DATA, "o"), (1, CONTRAST, "^")]:
    own = y == label
    ax.scatter(p[own], heights[own], 14, color, marker=marker, alpha=0.7, lw=0)
ax.axvline(0.5, color=MODEL)
ax.text(0.25, 1.32, "missed", color=MODEL, ha="center")
ax.text(0.75, 1.32, "found", color=GUIDE, ha="center")
ax.text(0.25, 0.32, "cleared", color=GUIDE, ha="center")
ax.text(0.75, 0.32, "false alarm", color=MODEL, ha="center")
ax.set_yticks([0, 1], ["benign", "malignant"], rotation=90, va="center")
ax.set(xlabel="Predicted probability of cancer", ylim=(-0.35, 1.55))
plt.show()

# %% confusion
from mlsteps.metrics import confusion_matrix

print(confusion_matrix(y, said))

# %% [record]
(tn, fp), (fn, tp) = confusion_matrix(y, said)
record(tn=tn, fp=fp, fn=fn, tp=tp)

# %% scores
from mlsteps.metrics import precision, recall, f1_score  # noqa: I001

print(f"precision: {precision(y, said):.2f}")
print(f"recall:    {recall(y, said):.2f}")
print(f"F1:        {f1_score(y, said):.2f}")

# %% [record]
record(precision=precision(y, said), recall=recall(y, said))
alarm_rate = np.mean(said[y == 0])
found, alarms = round(100 * recall(y, said)), round(9900 * alarm_rate)
record(benign=np.sum(y == 0), rare_found=found, rare_alarms=alarms)
record(rare_precision=found / (found + alarms))

# %% thresholds
print("threshold  precision  recall")
for cut in [0.9, 0.5, 0.1]:
    sure, found = precision(y, p >= cut), recall(y, p >= cut)
    print(f"{cut:9} {sure:10.2f} {found:7.2f}")

# %% roc
from mlsteps.metrics import roc_curve

p_all = held_out_predictions(logistic, X, y)

fig, ax = plt.subplots(figsize=(5.2, 4.2))
ax.plot([0, 1], [0, 1], "--", color=GUIDE, linewidth=1.2)
ax.plot(*roc_curve(y, p), color=MODEL)
ax.plot(*roc_curve(y, p_all), color=OPTIMUM)
for cut in [0.9, 0.5, 0.1]:
    spot = np.mean(p[y == 0] >= cut), recall(y, p >= cut)
    ax.plot(*spot, "o", color=MODEL)
    ax.text(spot[0] + 0.02, spot[1] - 0.06, str(cut), color=MODEL)
ax.text(0.18, 0.79, "2 features", color=MODEL)
ax.text(0.02, 1.03, "30 features", color=OPTIMUM)
ax.text(0.55, 0.47, "guessing", color=GUIDE)
ax.set(xlabel="False positive rate", ylabel="Recall", ylim=(-0.03, 1.12))
plt.show()

# %% auc-function
from mlsteps.metrics import auc

# %% auc
print(f" 2 features: {auc(y, p):.3f}")
print(f"30 features: {auc(y, p_all):.3f}")

# %% final-test
for cut in np.arange(19, 0, -1) / 20:  # 0.95, 0.9, ...
    if recall(y, p_all >= cut) >= 0.95:
        break

answers = logistic(X, y, X_test) >= cut
print("threshold:", cut)
print(confusion_matrix(y_test, answers))

# %% [record]
(tn, fp), (fn, tp) = confusion_matrix(y_test, answers)
record(test_found=tp, test_cancers=tp + fn, test_alarms=fp)
record(everyone=precision(y, p >= 0), cubed_recall=recall(y, p**3 >= 0.5))
record(cubed_auc=auc(y, p**3))

# %% three-classes
words = np.array(["dog", "cat", "hen", "cat", "dog", "hen"])
names, labels = np.unique(words, return_inverse=True)
guesses = np.array([1, 0, 2, 1, 1, 2])
counts = confusion_matrix(labels, guesses, k=3)

print(names, labels, counts, sep="\n")
print(np.diag(counts) / counts.sum(axis=1))
