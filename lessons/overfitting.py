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
rng = np.random.default_rng(2)
Readings = tuple[Vector, Vector]  # hours, temperatures


def true_temperature(hours: Vector) -> Vector:
    return 15 + 5 * np.sin((hours - 9) * np.pi / 12)


def measure(hours: Vector) -> Readings:
    noise = rng.normal(0, 1, len(hours))  # typically off by 1 °C
    return hours, true_temperature(hours) + noise


train = measure(np.linspace(0, 24, 10))
validation = measure(rng.uniform(0, 24, 50))
test = measure(rng.uniform(0, 24, 50))

# %% powers
from mlsteps.ridge import polynomial_features

small_X = add_intercept(polynomial_features(np.array([1, 2, 3]), 2))
small_y = np.array([2, 2, 5])
print(small_X)
print("theta:", normal_equation(small_X, small_y).round(2))

# %% [record]
record(parabola=normal_equation(small_X, small_y))


# %% fit
def design(hours: Vector, degree: int) -> Matrix:
    powers = polynomial_features(hours / 12 - 1, degree)
    training = polynomial_features(train[0] / 12 - 1, degree)
    return add_intercept(standardize(powers, training))


def fit(readings: Readings, degree: int) -> Vector:
    hours, y = readings
    return normal_equation(design(hours, degree), y)


def typical_miss(theta: Vector, readings: Readings) -> float:
    hours, y = readings
    X = design(hours, degree=len(theta) - 1)
    return np.sqrt(2 * cost(X, y, theta))


# %% three-fits
def plot_fit(ax: Axes, theta: Vector, title: str) -> None:
    day = np.linspace(0, 24, 145)
    ax.plot(day, true_temperature(day), "--", color=GUIDE, linewidth=1.2)
    ax.plot(day, design(day, len(theta) - 1) @ theta, color=MODEL)
    ax.scatter(*train, s=24, color=DATA, zorder=3)
    ax.text(0.5, 23.5, title, color=MODEL)
    ax.set(xlabel="Time (hours)", ylabel="Temperature (°C)")
    ax.set(xticks=range(0, 25, 6), ylim=(4, 27))
    ax.label_outer()


fig, axes = plt.subplots(3, figsize=(5.2, 6), layout="constrained")
for ax, degree in zip(axes, [1, 4, 9], strict=True):
    plot_fit(ax, fit(train, degree), f"Degree {degree}")
plt.show()

# %% degrees
degrees = range(1, 10)
fits = {degree: fit(train, degree) for degree in degrees}
seen = [typical_miss(fits[d], train) for d in degrees]
unseen = [typical_miss(fits[d], validation) for d in degrees]

best_degree = degrees[np.argmin(unseen)]
print("best degree:", best_degree)

# %% [record]
record(seen=np.round(seen, 6), unseen=unseen, best_degree=best_degree)

# %% error-curves
fig, ax = plt.subplots(figsize=(5.2, 3.4))
ax.axhline(1, color=GUIDE, linestyle=":", linewidth=1.2)
ax.plot(degrees, seen, "o-", color=DATA)
ax.plot(degrees, unseen, "s-", color=CONTRAST)
ax.plot(best_degree, min(unseen), "*", color=OPTIMUM, markersize=17)
ax.text(1, 0.75, "noise", color=GUIDE)
ax.text(4.5, 0.15, "training error", color=DATA)
ax.text(5.2, 2.05, "validation error", color=CONTRAST)
ax.set(xlabel="Degree", ylabel="Typical miss (°C)", xticks=degrees)
plt.show()

# %% [record]
record(largest=[np.abs(fits[d][1:]).max() for d in (4, 9)])

# %% ridge
from mlsteps.ridge import ridge_solution

X, y = design(train[0], 9), train[1]
penalties = [0, 0.001, 0.01, 0.1, 1, 10, 100]
ridges = {p: ridge_solution(X, y, p) for p in penalties}

print("penalty  training  validation")
for penalty, theta in ridges.items():
    errors = [typical_miss(theta, r) for r in (train, validation)]
    print(f"{penalty:7} {errors[0]:9.2f} {errors[1]:11.2f}")

# %% [record]
record(ridge_unseen=[typical_miss(t, validation) for t in ridges.values()])
record(ridge_largest=np.abs(ridges[0.1][1:]).max())
record(
    misses=[np.sum((small_X @ [b, w, 0] - small_y) ** 2) for w, b in [(1.5, 0), (1, 1)]]
)
record(charges=[1.5**2, 1**2])
record(
    totals=[
        np.sum((small_X @ [b, w, 0] - small_y) ** 2) + w**2
        for w, b in [(1.5, 0), (1, 1)]
    ]
)

# %% two-penalties
fig, axes = plt.subplots(2, figsize=(5.2, 4.2), layout="constrained")
for ax, penalty in zip(axes, [0.1, 100], strict=True):
    plot_fit(ax, ridges[penalty], f"Degree 9, penalty {penalty}")
plt.show()

# %% [record]
share(train=train, validation=validation)
share(truth=true_temperature(np.linspace(0, 24, 49)).round(2))
share(
    scales={
        "means": polynomial_features(train[0] / 12 - 1, 9).mean(axis=0),
        "deviations": polynomial_features(train[0] / 12 - 1, 9).std(axis=0),
    }
)
share(
    penalties=(
        notches := [0, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
    ),
    thetas=[
        [ridge_solution(X[:, : d + 1], y, p).round(10) for d in degrees]
        for p in notches
    ],
)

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
print("same answer:", np.allclose(theta, ridges[0.1], atol=0.001))

# %% final-test
candidates = [*fits.values(), *ridges.values()]
winner = min(candidates, key=lambda t: typical_miss(t, validation))

print(f"training:   {typical_miss(winner, train):.2f}")
print(f"validation: {typical_miss(winner, validation):.2f}")
print(f"test:       {typical_miss(winner, test):.2f}")

# %% [record]
record(final=typical_miss(winner, test))
record(more_data=typical_miss(fit(measure(np.linspace(0, 24, 100)), 9), validation))
record(mean_reading=y.mean())

# %% charged-intercept
right = ridge_solution(X, y, 1)
wrong = np.linalg.solve(X.T @ X + 1 * np.eye(10), X.T @ y)

print(f"mean reading:               {y.mean():.2f}")
print(f"mean prediction:            {np.mean(X @ right):.2f}")
print(f"with the intercept charged: {np.mean(X @ wrong):.2f}")

# %% [record]
record(too_cold=np.mean(y - X @ wrong))
