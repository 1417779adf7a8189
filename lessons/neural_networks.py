"""A hidden layer bends the boundary."""

from lessonkit import record, share, use_data

use_data("penguins.csv")

# %% setup
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

from mlsteps.cleaning import one_hot
from mlsteps.descent import gradient_descent
from mlsteps.linear import add_intercept
from mlsteps.metrics import accuracy
from mlsteps.preparation import split_rows, standardize
from mlsteps.props.datasets import columns, load_penguins
from mlsteps.props.network_plots import (
    plot_link,
    plot_node,
    plot_regions,
    plot_two_classes,
)
from mlsteps.props.plots import CONTRAST, DATA, MODEL
from mlsteps.softmax import (
    softmax,
    softmax_cost,
    softmax_gradient,
)
from mlsteps.validation import guess_commonest

birds = load_penguins()
birds = birds[(birds["sex"] == "female") | (birds["sex"] == "male")]
features = columns(birds, "bill_length_mm", "body_mass_g")
y = (birds["sex"] == "male").astype(int)

train, test = split_rows(len(y), test_size=100, seed=0)
X = standardize(features, features[train])
Y = one_hot(y, np.arange(2))


def plot_birds(model: Callable) -> None:
    """The training birds, over a model's regions."""
    _, ax = plt.subplots(figsize=(5.2, 4))
    plot_two_classes(ax, features[train], y[train])
    ax.set(xlabel="Bill length (mm)", ylabel="Body mass (g)")
    ax.set(xlim=(31, 61), ylim=(2400, 6600))
    plot_regions(ax, lambda points: model(standardize(points, features[train]))[:, 1])
    ax.text(32, 2520, "female", color=DATA, fontsize=13)
    ax.text(60, 6300, "male", color=CONTRAST, fontsize=13, ha="right")


# %% line
line, _ = gradient_descent(
    add_intercept(X[train]),
    Y[train],
    np.zeros((3, 2)),
    0.5,
    1000,
    softmax_cost,
    softmax_gradient,
)
plot_birds(lambda points: softmax(add_intercept(points) @ line))
plt.show()

# %% [record]
line_guesses = (add_intercept(X[test]) @ line).argmax(axis=1)
# The playground's plot reaches only 2 from the origin.
share(birds=[{"x": np.round(X[i] / 1.6, 2), "y": y[i]} for i in train])
record(m=len(train), line_accuracy=accuracy(y[test], line_guesses))

# %% relu
z = np.array([-2, 0, 2])

fig, ax = plt.subplots(figsize=(5.2, 2.3))
ax.plot(z, np.maximum(0, z), color=MODEL)
ax.text(-1, 0.15, "off", ha="center")
ax.text(0.9, 1.15, "on", ha="center")
ax.set(xlabel="Score $z$", ylabel="Activation $a$", xticks=[-2, -1, 0, 1, 2])
plt.show()

# %% layers
fig, ax = plt.subplots(figsize=(5.2, 2.8))
for column, letter in enumerate("xaz"):
    for row in [0, 1]:
        plot_node(ax, column, -row, f"${letter}_{row + (letter != 'z')}$")
        if column > 0:
            plot_link(ax, (column - 1, 0), (column, -row))
            plot_link(ax, (column - 1, -1), (column, -row))
for column, name in enumerate(["features", "hidden layer", "output layer"]):
    ax.text(column, 0.4, name, ha="center")
ax.text(0.5, -1.35, "$W_1,\\ b_1$", ha="center", color=MODEL, fontsize=13)
ax.text(1.5, -1.35, "$W_2,\\ b_2$", ha="center", color=MODEL, fontsize=13)
ax.set(xlim=(-0.35, 2.35), ylim=(-1.5, 0.6))
ax.axis("off")
plt.show()

# %% corners
corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
labels = np.array([0, 1, 1, 0])
moved = np.maximum(0, corners.sum(axis=1, keepdims=True) - [0, 1])

fig, (left, right) = plt.subplots(1, 2, figsize=(5.2, 2.7), layout="constrained")
plot_two_classes(left, corners, labels, size=110)
left.set(xlabel="$x_1$", ylabel="$x_2$", xticks=[0, 1], yticks=[0, 1])
left.set(title="Features", xlim=(-0.4, 1.4), ylim=(-0.4, 1.4))
plot_two_classes(right, moved, labels, size=110)
right.plot([-0.3, 2.3], [-0.4, 0.9], color=MODEL)
right.set(xlabel="$a_1$", ylabel="$a_2$", xticks=[0, 1, 2], yticks=[0, 1])
right.set(title="Activations", xlim=(-0.4, 2.4), ylim=(-0.4, 1.4))
plt.show()

# %% forward
from mlsteps.network import forward, relu

corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
W1, b1 = np.array([[1, 1], [1, 1]]), np.array([0, -1])
W2, b2 = np.array([[0, 2], [0, -4]]), np.array([0, -1])

A, P = forward(corners, [W1, b1, W2, b2])
print(P.argmax(axis=1))

# %% training-tools
from mlsteps.network import network_cost, network_gradient, random_start, unpack

# %% descent
start = random_start(n=2, units=8, k=2, seed=0)
theta, costs = gradient_descent(
    X[train],
    Y[train],
    start,
    learning_rate=0.5,
    steps=1000,
    cost=network_cost,
    gradient=network_gradient,
)
layers = unpack(theta, n=2, k=2)

A, P = forward(X[test], layers)
guesses = P.argmax(axis=1)
baseline = guess_commonest(X[train], y[train], X[test])
print(f"Baseline: {accuracy(y[test], baseline):.0%}")
print(f"Network: {accuracy(y[test], guesses):.0%}")

# %% [record]
record(accuracy=accuracy(y[test], guesses), parameters=len(theta))
record(final_cost=costs[-1])
tools = 0.5, 1000, network_cost, network_gradient
starts = [random_start(2, 1, 2, 0), random_start(2, 8, 2, 1)]
record(others=[gradient_descent(X[train], Y[train], s, *tools)[1][-1] for s in starts])

# %% regions
plot_birds(lambda points: forward(points, layers)[1])
plt.show()

# %% no-relu
with_relu = relu(corners @ W1 + b1) @ W2 + b2
without = (corners @ W1 + b1) @ W2 + b2
print("With ReLU:", with_relu[:, 1])
print("Without:", without[:, 1])
