"""A model that fits its training set too well, and what to do."""

from lessonkit import record, share

# isort: split

# %% setup
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from mlsteps.arrays import Matrix, Vector
from mlsteps.descent import gradient_descent
from mlsteps.linear import add_intercept, cost, normal_equation
from mlsteps.preparation import standardize
from mlsteps.props.plots import CONTRAST, DATA, GUIDE, MODEL, OPTIMUM

# %% readings
rng = np.random.default_rng(46)


def true_temperature(hours: Vector) -> Vector:
    return 15 + 5 * np.sin((hours - 9) * np.pi / 12)


def measure(hours: Vector) -> tuple[Vector, Vector]:
    noise = rng.normal(0, 1, len(hours))  # typically off by 1 °C
    return hours, true_temperature(hours) + noise


train = measure(np.linspace(1, 23, 10))
validation = measure(rng.uniform(1, 23, 50))
test = measure(rng.uniform(1, 23, 50))

# %% powers
from mlsteps.ridge import polynomial_features

small_x, small_y = np.array([1, 2, 3]), np.array([2, 2, 5])
small_X = add_intercept(polynomial_features(small_x, 2))
print(small_X)
print(normal_equation(small_X, small_y).round(2))

# %% [record]
record(parabola=normal_equation(small_X, small_y))


# %% fit
def design(hours: Vector, degree: int) -> Matrix:
    powers = polynomial_features(hours / 12 - 1, degree)
    training = polynomial_features(train[0] / 12 - 1, degree)
    return add_intercept(standardize(powers, training))


def fit(readings: tuple, degree: int) -> Vector:
    hours, y = readings
    return normal_equation(design(hours, degree), y)


def error_on(theta: Vector, readings: tuple) -> float:
    hours, y = readings
    X = design(hours, degree=len(theta) - 1)
    return np.sqrt(2 * cost(X, y, theta))


# %% three-fits
def plot_fit(ax: Axes, theta: Vector, title: str) -> None:
    day = np.linspace(1, 23, 133)
    ax.plot(day, true_temperature(day), "--", color=GUIDE, linewidth=1.2)
    ax.plot(day, design(day, len(theta) - 1) @ theta, color=MODEL)
    ax.scatter(*train, s=24, color=DATA, zorder=3)
    ax.text(1, 23.5, title, color=MODEL)
    ax.set(xlabel="Time (hours)", ylabel="Temperature (°C)")
    ax.set(xticks=range(0, 25, 6), ylim=(4, 27))
    ax.label_outer()


fig, axes = plt.subplots(3, figsize=(5.2, 6), layout="constrained")
for ax, degree in zip(axes, [1, 5, 9], strict=True):
    plot_fit(ax, fit(train, degree), f"Degree {degree}")
plt.show()

# %% degrees
degrees = range(1, 10)
seen, unseen = [], []
for degree in degrees:
    theta = fit(train, degree)
    seen.append(error_on(theta, train))
    unseen.append(error_on(theta, validation))

best_degree = degrees[np.argmin(unseen)]
print("best degree:", best_degree)

# %% error-curves
fig, ax = plt.subplots(figsize=(5.2, 3.4))
ax.axhline(1, color=GUIDE, linestyle=":", linewidth=1.2)
ax.plot(degrees, seen, "o-", color=DATA)
ax.plot(degrees, unseen, "s-", color=CONTRAST)
ax.plot(best_degree, min(unseen), "*", color=OPTIMUM, markersize=17)
ax.text(1, 0.78, "noise", color=GUIDE)
ax.text(4.2, 0.17, "training error", color=DATA)
ax.text(4.5, 1.7, "validation error", color=CONTRAST)
ax.set(xlabel="Degree", ylabel="RMSE (°C)", xticks=degrees)
plt.show()

# %% [record]
record(seen=np.round(seen, 6), unseen=unseen, best_degree=best_degree)
record(largest=[np.abs(fit(train, d)[1:]).max() for d in (5, 9)])

# %% ridge-solution
from mlsteps.ridge import ridge_solution

# %% two-penalties
X, y = design(train[0], 9), train[1]

fig, axes = plt.subplots(2, figsize=(5.2, 4.2), layout="constrained")
for ax, penalty in zip(axes, [0.01, 100], strict=True):
    plot_fit(ax, ridge_solution(X, y, penalty), f"Degree 9, penalty {penalty}")
plt.show()

# %% [record]
powers = polynomial_features(train[0] / 12 - 1, 9)
notches = [0, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
thetas = [
    [ridge_solution(X[:, : d + 1], y, p).round(10) for d in degrees] for p in notches
]
share(train=train, validation=validation, penalties=notches, thetas=thetas)
share(truth=true_temperature(np.linspace(0, 24, 49)).round(2))
share(scales={"means": powers.mean(axis=0), "deviations": powers.std(axis=0)})

# %% ridge
hours, y = train
X = design(hours, 9)

print("penalty  training  validation")
for penalty in [0, 0.001, 0.01, 0.1, 1, 100]:
    theta = ridge_solution(X, y, penalty)
    old = error_on(theta, train)
    new = error_on(theta, validation)
    print(f"{penalty:7} {old:9.2f} {new:11.2f}")

# %% [record]
lines = np.array([[0, 1.5, 0], [1, 1, 0]])
squares, penalties = (
    np.sum((lines @ small_X.T - small_y) ** 2, axis=1),
    lines[:, 1] ** 2,
)
record(misses=squares, charges=penalties, totals=squares + penalties)

# %% descent
from functools import partial

from mlsteps.ridge import ridge_cost, ridge_gradient

theta, costs = gradient_descent(
    X,
    y,
    np.zeros(10),
    learning_rate=0.3,
    steps=4000,
    cost=partial(ridge_cost, penalty=0.1),
    gradient=partial(ridge_gradient, penalty=0.1),
)
print("same answer:", np.allclose(theta, ridge_solution(X, y, 0.1), atol=0.001))

# %% final-test
winner = fit(train, best_degree)
print(f"test RMSE: {error_on(winner, test):.2f}")

# %% [record]
record(more_data=error_on(fit(measure(np.linspace(1, 23, 100)), 9), validation))
record(mean_reading=y.mean())

# %% charged-intercept
right = ridge_solution(X, y, 1)
wrong = np.linalg.solve(X.T @ X + 1 * np.eye(10), X.T @ y)

print(f"mean reading:     {y.mean():.2f}")
print(f"mean prediction:  {np.mean(X @ right):.2f}")
print(f"with the mistake: {np.mean(X @ wrong):.2f}")

# %% [record]
record(too_cold=np.mean(y - X @ wrong))
