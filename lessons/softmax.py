"""A probability for each of ten digits."""

from lessonkit import record, share, use_data

use_data("digits.csv", "penguins.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.cleaning import one_hot, prepare
from mlsteps.descent import gradient_descent
from mlsteps.linear import add_intercept
from mlsteps.metrics import accuracy
from mlsteps.preparation import split_rows
from mlsteps.props.datasets import columns, load_digits, load_penguins
from mlsteps.props.digit_plots import plot_pictures
from mlsteps.props.plots import DATA
from mlsteps.validation import cross_validate, guess_commonest

pixels, y = load_digits()

# %% digits
plot_pictures(pixels[:10], list(y[:10]))
plt.show()

# %% [record]
record(total=len(y))
share(three=pixels[3])

# %% shares
scores = np.array([2.0, 1.0, 0.0])
powers = np.exp(scores)
steps = {
    "Score $z$": scores,
    "$\\exp(z)$": powers,
    "Probability $p$": powers / powers.sum(),
}

fig, axes = plt.subplots(1, 3, figsize=(5.2, 2.6), layout="constrained")
for ax, (title, heights) in zip(axes, steps.items(), strict=True):
    ax.bar(["3", "5", "8"], heights, color=DATA)
    for place, height in enumerate(heights):
        ax.text(place, height, f"{height:.2f}", ha="center", va="bottom")
    ax.set(title=title, xlabel="Digit", yticks=[], ylim=(0, 1.2 * heights.max()))
    ax.spines["left"].set_visible(False)
plt.show()

# %% [record]
record(powers=powers, power_sum=powers.sum(), shares=powers / powers.sum())
record(losses=-np.log(powers / powers.sum()))

# %% softmax
from mlsteps.softmax import softmax

Z = np.array([[2.0, 1.0, 0.0], [0.0, 0.0, 0.0]])
print(np.round(softmax(Z), 2))

# %% cross-entropy
from mlsteps.softmax import cross_entropy

small_Y = np.array([[1, 0, 0], [0, 0, 1]])
print(f"J = {cross_entropy(softmax(Z), small_Y):.2f}")

# %% [record]
record(no_idea=np.log(3), start_cost=np.log(10))

# %% gradient
from mlsteps.softmax import softmax_cost, softmax_gradient

# %% descent
train, test = split_rows(len(y), test_size=400, seed=1)
X = add_intercept(pixels)
Y = one_hot(y, np.arange(10))

start = np.zeros((65, 10))
theta, costs = gradient_descent(
    X[train],
    Y[train],
    start,
    learning_rate=2,
    steps=200,
    cost=softmax_cost,
    gradient=softmax_gradient,
)
print(f"Final cost: {costs[-1]:.2f}")

# %% score
P = softmax(X[test] @ theta)
guesses = P.argmax(axis=1)
baseline = guess_commonest(X[train], y[train], X[test])

print(f"Baseline: {accuracy(y[test], baseline):.2%}")
print(f"Softmax: {accuracy(y[test], guesses):.2%}")

# %% [record]
is_right = guesses == y[test]
record(m=len(train), misses=np.sum(~is_right))
is_sure = P.max(axis=1) > 0.9
record(sure=is_sure.sum(), sure_misses=np.sum(is_sure & ~is_right))
slid = np.roll(pixels[test].reshape(-1, 8, 8), 1, axis=2).reshape(-1, 64)
record(slid=np.mean((add_intercept(slid) @ theta).argmax(axis=1) == y[test]))

# %% weights
plot_pictures(theta[1:].T, list(range(10)))
plt.show()


# %% any-table
def classify(X: Matrix, y: Vector, X_new: Matrix) -> Vector:
    old, new = prepare(X, X), prepare(X_new, X)
    Y = one_hot(y, np.arange(y.max() + 1))
    start = np.zeros((old.shape[1], Y.shape[1]))
    theta, _ = gradient_descent(old, Y, start, 0.5, 300, softmax_cost, softmax_gradient)
    return (new @ theta).argmax(axis=1)


birds = load_penguins()
bills = columns(birds, "bill_length_mm", "bill_depth_mm")
names, kinds = np.unique(birds["species"], return_inverse=True)

for method in [guess_commonest, classify]:
    folds = cross_validate(method, accuracy, bills, kinds)
    print(folds.round(2), f"{folds.mean():.0%}")

# %% wrong-axis
powers = np.exp(Z)
wrong = powers / powers.sum(axis=0)
print(np.round(wrong.sum(axis=1), 2))

# %% overflow
from mlsteps.softmax import stable_softmax

huge = np.array([[1002.0, 1001.0, 1000.0]])
print(np.round(stable_softmax(huge), 2))
