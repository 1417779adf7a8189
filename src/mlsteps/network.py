"""A neural network: one hidden layer of ReLU units, and then softmax.

`layers` is the list [W1, b1, W2, b2]. `theta` holds the same numbers in one flat array,
which is what the descent loop takes. Y is one-hot.
"""

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.descent import minibatch_descent
from mlsteps.softmax import cross_entropy, stable_softmax


def relu(Z: Matrix) -> Matrix:
    """Replace each negative number by 0."""
    return np.maximum(0, Z)


def forward(X: Matrix, layers: list) -> tuple[Matrix, Matrix]:
    """The hidden activations, and the probabilities."""
    W1, b1, W2, b2 = layers
    A = relu(X @ W1 + b1)  # (m, units)
    P = stable_softmax(A @ W2 + b2)  # (m, k)
    return A, P


def backward(X: Matrix, Y: Matrix, layers: list) -> list:
    """The cost's derivatives for W1, b1, W2 and b2."""
    W2 = layers[2]
    A, P = forward(X, layers)
    dZ2 = (P - Y) / len(Y)  # (m, k)
    dW2, db2 = A.T @ dZ2, dZ2.sum(axis=0)
    dA = dZ2 @ W2.T  # (m, units)
    dZ1 = dA * (A > 0)  # units that are off pass nothing
    dW1, db1 = X.T @ dZ1, dZ1.sum(axis=0)
    return [dW1, db1, dW2, db2]


def pack(layers: list) -> Vector:
    """Lay all the parameters end to end."""
    return np.concatenate([part.ravel() for part in layers])


def unpack(theta: Vector, n: int, k: int) -> list:
    """Undo pack, for n features and k classes."""
    units = (len(theta) - k) // (n + 1 + k)
    W1, b1, W2, b2 = np.split(theta, np.cumsum([n * units, units, units * k]))
    return [W1.reshape(n, units), b1, W2.reshape(units, k), b2]


def network_cost(X: Matrix, Y: Matrix, theta: Vector) -> float:
    """The network's cross-entropy."""
    _, P = forward(X, unpack(theta, X.shape[1], Y.shape[1]))
    return cross_entropy(P, Y)


def network_gradient(X: Matrix, Y: Matrix, theta: Vector) -> Vector:
    """The cost's derivative for each entry of theta."""
    return pack(backward(X, Y, unpack(theta, X.shape[1], Y.shape[1])))


def random_start(n: int, units: int, k: int, seed: int) -> Vector:
    """Small random weights, and biases of zero."""
    rng = np.random.default_rng(seed)
    W1 = rng.normal(size=(n, units)) / np.sqrt(n)
    W2 = rng.normal(size=(units, k)) / np.sqrt(units)
    return pack([W1, np.zeros(units), W2, np.zeros(k)])


def train_epoch(X: Matrix, Y: Matrix, theta: Vector, rate: float, seed: int) -> Vector:
    """Shuffle, then take one step for every 32 rows."""
    steps = len(range(0, len(X), 32))  # the last batch may be smaller
    path = minibatch_descent(X, Y, theta, rate, steps, 32, seed, network_gradient)
    return path[-1]
