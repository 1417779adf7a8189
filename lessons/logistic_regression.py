"""From a line to the probability of a class."""

from lessonkit import record, use_data

use_data("penguins.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mlsteps.arrays import Matrix, Vector
from mlsteps.descent import gradient_descent
from mlsteps.linear import add_intercept, normal_equation
from mlsteps.preparation import split_rows, standardize
from mlsteps.props.datasets import load_penguins
from mlsteps.props.penguin_plots import AXIS_LABELS, SPECIES_LOOKS, plot_species
from mlsteps.props.plots import CONTRAST, DATA, GUIDE, MODEL

# %% birds
birds = pd.DataFrame(load_penguins()).query("species != 'Gentoo'")
labels = (birds["species"] == "Chinstrap").to_numpy(dtype=float)
train, test = split_rows(len(birds), test_size=60, seed=1)

lengths = birds["bill_length_mm"].to_numpy()[train]
y = labels[train]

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
from mlsteps.logistic import log_loss, sigmoid

small_z = np.array([-2.0, 0.0, 2.0])
small_y = np.array([0, 1, 0])
print("p:   ", sigmoid(small_z).round(2))
print("loss:", log_loss(small_z, small_y).round(2))

# %% [record]
record(small_p=sigmoid(small_z), small_losses=log_loss(small_z, small_y))
record(small_truth=sigmoid(small_z * (2 * small_y - 1)))
record(small_cost=log_loss(small_z, small_y).mean())

# %% descent
from mlsteps.logistic import logistic_cost, logistic_gradient


def fit(features: Vector | Matrix, y: Vector) -> tuple[Vector, float]:
    X = add_intercept(standardize(features, features))
    theta, costs = gradient_descent(
        X,
        y,
        np.zeros(X.shape[1]),
        learning_rate=5,
        steps=6000,
        cost=logistic_cost,
        gradient=logistic_gradient,
    )
    return theta, costs[-1]


theta, final_cost = fit(lengths, y)
print(f"theta = {theta.round(2)},  J = {final_cost:.3f}")

# %% [record]
record(theta=theta, final_cost=final_cost)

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

# %% easy-birds
more_lengths = np.append(lengths, [90.0] * 10)
more_y = np.append(y, [1.0] * 10)

for name, x, answers in [("before", lengths, y), ("after", more_lengths, more_y)]:
    b, w = normal_equation(add_intercept(x), answers)
    by_line = (0.5 - b) / w
    (b, w), _ = fit(x, answers)
    by_sigmoid = x.mean() - b / w * x.std()
    print(f"{name:6}  line {by_line:.1f} mm, logistic {by_sigmoid:.1f} mm")

# %% two-features
columns = ["bill_length_mm", "bill_depth_mm"]
bills = birds[columns].to_numpy()
theta2, final_cost2 = fit(bills[train], y)
print(f"theta = {theta2.round(2)},  J = {final_cost2:.3f}")


def probability(new_bills: Matrix) -> Vector:
    X = add_intercept(standardize(new_bills, bills[train]))
    return sigmoid(X @ theta2)


correct = (probability(bills) >= 0.5) == labels
print(f"training: {correct[train].sum()} of {len(train)} right")
print(f"test:     {correct[test].sum()} of {len(test)} right")

# %% [record]
record(final_cost2=final_cost2, training_misses=np.sum(~correct[train]))
record(test_right=correct[test].sum(), test_adelies=np.sum(labels[test] == 0))

# %% boundary
L, D = np.meshgrid(np.linspace(32, 59, 109), np.linspace(15, 22, 29))
P = probability(np.column_stack([L.ravel(), D.ravel()])).reshape(L.shape)

fig, ax = plt.subplots(figsize=(5.2, 4))
plot_species(ax, birds.iloc[train], *columns)
ax.contour(L, D, P, [0.5], colors=MODEL)
ax.contour(L, D, P, [0.1, 0.9], colors=GUIDE, linestyles="--", linewidths=1)
ax.set_xlim(24, 66)
plt.show()

# %% [record]
record(by_depth=probability(np.array([[44, 17], [44, 20]])))
record(
    called=[np.sum(probability(bills[train]) >= t) for t in (0.5, 0.9)],
    truly=[y[probability(bills[train]) >= t].sum() for t in (0.5, 0.9)],
    chinstraps=y.sum(),
)

# %% log-of-zero expects=RuntimeWarning
z, label = np.array([40.0]), np.array([1])
p = 1 / (1 + np.exp(-z))
loss = -(label * np.log(p) + (1 - label) * np.log(1 - p))

print("p is exactly 1:", p[0] == 1)
print(f"as written: {loss[0]:.2f}")
print(f"log_loss:   {log_loss(z, label)[0]:.2f}")

# %% misplaced-bracket
p = sigmoid(small_z)
right = small_y * np.log(p) + (1 - small_y) * np.log(1 - p)
wrong = small_y * np.log(p) + (1 - small_y) * (1 - np.log(p))

print(f"log(1 - p): J = {-right.mean():5.2f}")
print(f"1 - log(p): J = {-wrong.mean():5.2f}")

# %% [record]
record(start_cost=logistic_cost(add_intercept(lengths), y, np.zeros(2)))
