"""From a line to the probability of a class."""

from lessonkit import record, share, use_data

use_data("penguins.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from mlsteps.arrays import Matrix, Vector
from mlsteps.descent import gradient_descent
from mlsteps.linear import add_intercept, normal_equation
from mlsteps.preparation import split_rows, standardize
from mlsteps.props.datasets import columns, load_penguins
from mlsteps.props.penguin_plots import AXIS_LABELS, SPECIES_LOOKS, plot_species
from mlsteps.props.plots import CONTRAST, DATA, GUIDE, MODEL

# %% birds
penguins = load_penguins()
birds = penguins[penguins["species"] != "Gentoo"]
rows, test_rows = split_rows(len(birds), 60, seed=1)
train, test = birds[rows], birds[test_rows]

lengths = train["bill_length_mm"]
y = 1.0 * (train["species"] == "Chinstrap")

# %% [record]
record(m=len(train))


# %% line
def plot_labels(ax: Axes) -> None:
    for label, name in enumerate(["Adelie", "Chinstrap"]):
        color, marker = SPECIES_LOOKS[name]
        own = y == label
        ax.scatter(lengths[own], y[own], c=color, marker=marker, alpha=0.5, lw=0)
        ax.text(32 + 21 * label, 0.08 + 0.76 * label, name, color=color)
    ax.axhline(0.5, color=GUIDE, linestyle=":", linewidth=1.2)
    ax.set_xlabel(AXIS_LABELS["bill_length_mm"])


line = normal_equation(add_intercept(lengths), y)
span = np.linspace(32, 59, 109)

fig, ax = plt.subplots(figsize=(5.2, 3.4))
plot_labels(ax)
ax.plot(span, add_intercept(span) @ line, color=MODEL)
ax.set_ylabel("Label, and the line's prediction")
plt.show()

# %% [record]
record(longest=lengths.max(), highest=line @ [1, lengths.max()])
record(lowest=line @ [1, lengths.min()])

# %% sigmoid-curve
z = np.linspace(-6, 6, 121)

fig, ax = plt.subplots(figsize=(5.2, 2.8))
ax.hlines([0, 0.5, 1], -6, 6, color=GUIDE, linestyle=":", linewidth=1)
ax.plot(z, 1 / (1 + np.exp(-z)), color=MODEL)
ax.plot(0, 0.5, "o", color=MODEL)
ax.set(xlabel="Score $z$", ylabel="Probability $p$", yticks=[0, 0.5, 1])
plt.show()

# %% sigmoid
from mlsteps.logistic import sigmoid

small_z = np.array([-2.0, 0.0, 2.0])
print(sigmoid(small_z).round(2))

# %% loss-curves
p = np.linspace(0.01, 0.99, 99)

fig, ax = plt.subplots(figsize=(5.2, 3))
ax.plot(p, -np.log(p), color=CONTRAST)
ax.plot(p, -np.log(1 - p), "--", color=DATA)
ax.text(0.07, 3.4, "really a Chinstrap", color=CONTRAST)
ax.text(0.93, 3.4, "really an Adelie", color=DATA, ha="right")
ax.set(xlabel="Predicted probability of Chinstrap, $p$", ylabel="Loss")
plt.show()

# %% by-hand
from mlsteps.logistic import log_loss

small_y = np.array([0, 1, 0])
print(log_loss(small_z, small_y).round(2))

# %% [record]
record(small_p=sigmoid(small_z), small_losses=log_loss(small_z, small_y))
record(small_truth=sigmoid(small_z * (2 * small_y - 1)))
record(small_cost=log_loss(small_z, small_y).mean())

# %% descent
from mlsteps.logistic import logistic_cost, logistic_gradient


def fit(features: Matrix, y: Vector) -> Vector:
    X = add_intercept(standardize(features, features))
    theta, _ = gradient_descent(
        X,
        y,
        np.zeros(X.shape[1]),
        learning_rate=5,
        steps=6000,
        cost=logistic_cost,
        gradient=logistic_gradient,
    )
    return theta


theta = fit(lengths, y)
print(theta.round(2))

# %% fitted-curve
scores = add_intercept(standardize(span, lengths)) @ theta
boundary = lengths.mean() - theta[0] / theta[1] * lengths.std()

fig, ax = plt.subplots(figsize=(5.2, 3.2))
plot_labels(ax)
ax.plot(span, sigmoid(scores), color=MODEL)
ax.axvline(boundary, color=GUIDE, linestyle="--", linewidth=1.2)
ax.set_ylabel("Probability of Chinstrap")
plt.show()

# %% [record]
record(boundary=boundary)
record(
    chances=sigmoid(add_intercept(standardize(np.array([40, 44, 48]), lengths)) @ theta)
)

# %% two-features
bills = columns(train, "bill_length_mm", "bill_depth_mm")
theta = fit(bills, y)


def probability(new: Matrix) -> Vector:
    X = add_intercept(standardize(new, bills))
    return sigmoid(X @ theta)


print(probability(np.array([[44, 17], [44, 20]])).round(3))

# %% boundary
L, D = np.meshgrid(np.linspace(32, 59, 109), np.linspace(15, 22, 29))
P = probability(np.column_stack([L.ravel(), D.ravel()])).reshape(L.shape)

fig, ax = plt.subplots(figsize=(5.2, 4))
plot_species(ax, train, "bill_length_mm", "bill_depth_mm")
ax.contour(L, D, P, [0.5], colors=MODEL)
ax.contour(L, D, P, [0.1, 0.9], colors=GUIDE, linestyles="--", linewidths=1)
ax.set_xlim(24, 66)
plt.show()

# %% [record]
share(bills=bills, labels=y)
said = probability(columns(test, "bill_length_mm", "bill_depth_mm")) >= 0.5
truth = test["species"] == "Chinstrap"
record(test_right=np.sum(said == truth), test_adelies=np.sum(~truth))
record(training_misses=np.sum((probability(bills) >= 0.5) != y))
record(final_cost=logistic_cost(add_intercept(standardize(bills, bills)), y, theta))
record(at_19=probability(np.array([[45, 19], [46, 19]])), swapped=fit(lengths, 1 - y))

# %% log-of-zero expects=RuntimeWarning
from mlsteps.logistic import stable_log_loss

sure, label = np.array([40.0]), np.array([1])
print(log_loss(sure, label))
print(stable_log_loss(sure, label).round(2))

# %% stable
from mlsteps.logistic import stable_logistic_cost, stable_logistic_gradient

X = add_intercept(standardize(bills, bills))
print(f"J = {stable_logistic_cost(X, y, 1000 * theta):.0f}")
print(stable_logistic_gradient(X, y, 1000 * theta).round(3))

# %% misplaced-bracket
p = sigmoid(small_z)
right = small_y * np.log(p) + (1 - small_y) * np.log(1 - p)
wrong = small_y * np.log(p) + (1 - small_y) * (1 - np.log(p))

print(f"log(1 - p): J = {-right.mean():5.2f}")
print(f"1 - log(p): J = {-wrong.mean():5.2f}")

# %% [record]
record(start_cost=logistic_cost(add_intercept(lengths), y, np.zeros(2)))
