"""The chain rule, run backwards through a network that reads digits."""

from lessonkit import record, share, use_data

use_data("digits.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.cleaning import one_hot
from mlsteps.descent import minibatch_descent  # noqa: F401
from mlsteps.metrics import accuracy
from mlsteps.network import forward, network_cost, random_start, unpack
from mlsteps.preparation import split_rows
from mlsteps.props.datasets import load_digits
from mlsteps.props.digit_plots import plot_pictures
from mlsteps.props.network_plots import plot_link, plot_node
from mlsteps.props.plots import DATA, MODEL
from mlsteps.validation import guess_commonest

X, y = load_digits()
Y = one_hot(y, np.arange(10))
train, test = split_rows(len(y), test_size=400, seed=1)

# %% graph
x, label, w1, w2 = 3, 1, 1, 2
z = w1 * x
a = max(0, z)
f = w2 * a
loss = (f - label) ** 2 / 2
df = f - label
da = df * w2
dz = da * (z > 0)

# Each node's place, its value, and the loss's derivative for it.
nodes = {
    "w_1": ((0, 0), w1, dz * x),
    "z": ((1, 0), z, dz),
    "a": ((2, 0), a, da),
    "f": ((3, 0), f, df),
    "L": ((4, 0), loss, 1),
    "w_2": ((3, -1.7), w2, df * a),
}
links = [
    ("w_1", "z", x),
    ("z", "a", int(z > 0)),
    ("a", "f", w2),
    ("f", "L", f - label),
    ("w_2", "f", a),
]

fig, ax = plt.subplots(figsize=(5.2, 3))
style = {"ha": "center", "va": "center", "fontsize": 13}
for name, ((across, up), value, derivative) in nodes.items():
    plot_node(ax, across, up, f"${name}$")
    aside = 0.28 if name == "f" else 0  # clear of the arrow from below
    shift = -0.28 if name == "w_2" else 0
    ax.text(across + shift, up + 0.5, f"{value:g}", color=DATA, **style)
    ax.text(across + aside, up - 0.52, f"{derivative:g}", color=MODEL, **style)
for source, target, factor in links:
    plot_link(ax, nodes[source][0], nodes[target][0])
    across, up = np.mean([nodes[source][0], nodes[target][0]], axis=0)
    place = (across + 0.22, up - 0.15) if up else (across, 0.2)
    ax.text(*place, f"$\\times {factor}$", **style)
ax.text(-0.3, -1.4, "forward: the values", color=DATA, fontsize=13)
ax.text(-0.3, -1.85, "backward: the derivatives", color=MODEL, fontsize=13)
ax.set(xlim=(-0.35, 4.35), ylim=(-2.45, 0.75))
ax.axis("off")
plt.show()

# %% [record]
record(nudged=(w2 * max(0, 1.001 * x) - label) ** 2 / 2)

# %% backward
from mlsteps.network import backward, network_gradient

# %% check
theta = random_start(n=64, units=64, k=10, seed=0)
few_X, few_Y = X[train[:5]], Y[train[:5]]
derivatives = network_gradient(few_X, few_Y, theta)

for j in [1282, 4097, 4170, 4809]:  # in W1, b1, W2, b2
    h = np.zeros(len(theta))
    h[j] = 0.00001
    above = network_cost(few_X, few_Y, theta + h)
    below = network_cost(few_X, few_Y, theta - h)
    nudged = (above - below) / (2 * h[j])
    print(f"{derivatives[j]:8.5f} {nudged:8.5f}")

# %% [record]
record(parameters=len(theta))

# %% epoch
from mlsteps.network import train_epoch

# %% training
theta = random_start(n=64, units=64, k=10, seed=0)
for epoch in range(30):
    theta = train_epoch(X[train], Y[train], theta, 0.5, epoch)
layers = unpack(theta, n=64, k=10)

A, P = forward(X[test], layers)
guesses = P.argmax(axis=1)
baseline = guess_commonest(X[train], y[train], X[test])
print(f"Baseline: {accuracy(y[test], baseline):.2%}")
print(f"Network: {accuracy(y[test], guesses):.2%}")

# %% [record]
record(misses=np.sum(guesses != y[test]), on=np.mean(A > 0))
record(all_ink=forward(np.ones((1, 64)), layers)[1].max())
record(all_ink_digit=forward(np.ones((1, 64)), layers)[1].argmax())

# The pad has the weights to two decimals, with one row a unit. Its gallery has the
# first test picture of each digit, and the two of which the network is least sure.
W1, b1, W2, b2 = (np.round(part, 2) for part in layers)
share(network=[{"weights": W1.T, "biases": b1}, {"weights": W2.T, "biases": b2}])
shown = test[[*Y[test].argmax(axis=0), *P.max(axis=1).argsort()[:2]]]
share(gallery=[{"counts": (16 * X[i]).astype(int), "digit": y[i]} for i in shown])

from mlsteps.descent import gradient_descent
from mlsteps.linear import add_intercept
from mlsteps.softmax import softmax_cost, softmax_gradient
from mlsteps.validation import k_folds

fold_misses = np.zeros(2)
for rest, held in k_folds(len(y), 5):
    flat, _ = gradient_descent(
        add_intercept(X[rest]),
        Y[rest],
        np.zeros((65, 10)),
        2,
        200,
        softmax_cost,
        softmax_gradient,
    )
    deep = random_start(64, 64, 10, seed=0)
    for seed in range(30):
        deep = train_epoch(X[rest], Y[rest], deep, 0.5, seed)
    outputs = add_intercept(X[held]) @ flat, forward(X[held], unpack(deep, 64, 10))[1]
    fold_misses += [np.sum(each.argmax(axis=1) != y[held]) for each in outputs]
record(fold_misses=fold_misses, fold_accuracy=1 - fold_misses / len(y))

# %% misread
wrong = np.flatnonzero(guesses != y[test])
titles = [f"{y[test][i]} $\\rightarrow$ {guesses[i]}" for i in wrong]
plot_pictures(X[test][wrong], titles)
plt.show()

# %% zeros
zeros = unpack(np.zeros(len(theta)), n=64, k=10)
dW1, db1, dW2, db2 = backward(X[train], Y[train], zeros)
print(np.abs(dW1).max(), np.abs(dW2).max())
