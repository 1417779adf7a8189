"""A score that depends less on which rows were held out."""

from lessonkit import record, share, use_data

use_data("auto_mpg.csv")

# %% setup
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.cleaning import one_hot, prepare
from mlsteps.metrics import rmse
from mlsteps.preparation import split_rows
from mlsteps.props.datasets import columns
from mlsteps.props.plots import CONTRAST, DATA, GUIDE, OPTIMUM
from mlsteps.ridge import ridge_solution
from mlsteps.validation import guess_mean

kinds = "U40, U6, float, float, float, float, float, float, float"
cars = np.genfromtxt("auto_mpg.csv", delimiter=",", names=True, dtype=kinds)
cars = cars[~np.isnan(cars["mpg"])]  # drop the rows with no label

# %% table
numbers = columns(cars, "weight", "horsepower", "year")
origin = one_hot(cars["origin"], ["Japan", "USA"])
features = np.column_stack([numbers, origin])

rows, test_rows = split_rows(len(cars), 80, seed=0)
X, y = features[rows], cars["mpg"][rows]

# %% [record]
record(m=len(y), gaps=np.isnan(X).sum())

# %% rounds
fig, ax = plt.subplots(figsize=(5.2, 2.9))
for turn in range(1, 6):
    for fold in range(1, 6):
        color, word = (CONTRAST, "score") if fold == turn else (DATA, "fit")
        ax.barh(turn, 0.94, left=fold - 0.47, color=color, alpha=0.3)
        ax.text(fold, turn, word, ha="center", va="center")
ax.barh(3, 1.1, height=4.8, left=5.8, color=GUIDE, alpha=0.3)
ax.text(6.35, 3, "test set", ha="center", va="center")
ax.set(xlabel="Fold", ylabel="Round", xticks=range(1, 6), yticks=range(1, 6))
ax.invert_yaxis()
plt.show()

# %% [record]
small = np.array([[10, 20], [20, 30], [30, 40]])
guesses = [np.delete(small, fold, axis=0).mean() for fold in range(3)]
misses = [rmse(held, guess) for held, guess in zip(small, guesses, strict=True)]
record(guesses=guesses, misses=misses, small_score=np.mean(misses))

# %% loop
from mlsteps.validation import cross_validate, k_folds

for fitted, held in k_folds(6, 3):
    print("fit", fitted, "score", held)

# %% method


def ridge(X: Matrix, y: Vector, X_new: Matrix, penalty: float = 1) -> Vector:
    theta = ridge_solution(prepare(X, X), y, penalty)
    return prepare(X_new, X) @ theta


for method in [guess_mean, ridge]:
    scores = cross_validate(method, rmse, X, y)
    print(scores.round(1), f"mean {scores.mean():.2f}")

# %% [record]
record(baseline=cross_validate(guess_mean, rmse, X, y).mean(), line=scores.mean())

# %% luck
shuffles = np.array([cross_validate(ridge, rmse, X, y, seed=s) for s in range(30)])

fig, ax = plt.subplots(figsize=(5.2, 3.2))
ax.plot(range(1, 31), shuffles[:, 0], "o", color=CONTRAST, markersize=5)
ax.plot(range(1, 31), shuffles.mean(axis=1), "s-", color=OPTIMUM, markersize=4)
ax.text(30, 4.3, "one split", color=CONTRAST, ha="right")
ax.text(31, shuffles[-1].mean(), "mean of\nfive folds", color=OPTIMUM, va="center")
ax.set(xlabel="Shuffle", ylabel="RMSE (mpg)", xlim=(0, 38), ylim=(2.2, 4.6))
ax.set_xticks([1, 10, 20, 30])
plt.show()

# %% [record]
share(scores=shuffles)
record(single=[shuffles[:, 0].min(), shuffles[:, 0].max()])
record(averaged=[shuffles.mean(axis=1).min(), shuffles.mean(axis=1).max()])


# %% powers
def with_powers(X: Matrix, degree: int) -> Matrix:
    """Add powers of the weight, horsepower and year."""
    offsets = X[:, :3] - [3000, 100, 1976]  # round numbers, not learned
    powers = [offsets**power for power in range(2, degree + 1)]
    return np.column_stack([X, *powers])


# %% choose
results = []
print("degree  penalty   RMSE")
for degree in [1, 2, 6]:
    wide = with_powers(X, degree)
    for penalty in [0.01, 1, 100]:
        method = partial(ridge, penalty=penalty)
        error = cross_validate(method, rmse, wide, y).mean()
        results.append((error, degree, penalty))
        print(f"{degree:6} {penalty:8} {error:6.3f}")

error, degree, penalty = min(results)  # the lowest error

# %% [record]
record(best_error=error, best_degree=degree, best_penalty=penalty)
record(ten_folds=cross_validate(ridge, rmse, X, y, k=10).mean())
record(no_origin=cross_validate(ridge, rmse, X[:, :3], y).mean())


# %% learning-curves
def both_errors(X: Matrix, size: int) -> Vector:
    """The mean training and validation errors, when only `size` rows are fitted."""
    errors = []
    for seed in range(4):
        for others, held in k_folds(len(y), 5, seed):
            few = others[:size]
            seen = rmse(y[few], ridge(X[few], y[few], X[few]))
            unseen = rmse(y[held], ridge(X[few], y[few], X[held]))
            errors.append([seen, unseen])
    return np.mean(errors, axis=0)


sizes = [60, 80, 100, 130, 190, 250]
fig, axes = plt.subplots(2, figsize=(5.2, 5), sharex=True, layout="constrained")
for ax, power in zip(axes, [1, 6], strict=True):
    wide = with_powers(X, power)
    seen, unseen = np.transpose([both_errors(wide, size) for size in sizes])
    ax.plot(sizes, seen, "o-", color=DATA)
    ax.plot(sizes, unseen, "s-", color=CONTRAST)
    ax.text(130, seen[3] - 0.3, "training error", color=DATA)
    ax.text(130, unseen[3] + 0.12, "validation error", color=CONTRAST)
    ax.set(title=f"Degree {power}", ylabel="RMSE (mpg)", ylim=(1.9, 3.8))
ax.set_xlabel("Number of cars fitted")
plt.show()

# %% final-test
wide = with_powers(features, degree)
truth = cars["mpg"][test_rows]
predictions = ridge(wide[rows], y, wide[test_rows], penalty)

print(f"baseline: {rmse(truth, y.mean()):.2f}")
print(f"winner:   {rmse(truth, predictions):.2f}")

# %% [record]
record(final=rmse(truth, predictions))
