"""Solve for the bottom of the bowl instead of walking to it."""

from lessonkit import record, use_data

use_data("food_trucks.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.descent import gradient_descent
from mlsteps.linear import add_intercept, cost, gradient
from mlsteps.props.datasets import load_food_trucks
from mlsteps.props.plots import (
    CONTRAST,
    GUIDE,
    OPTIMUM,
    PATH,
    mark_minimum,
    plot_contours,
)

x, y = load_food_trucks()
X = add_intercept(x)

small_x = np.array([1.0, 2.0, 3.0])
small_y = np.array([2.0, 2.0, 5.0])
small_X = add_intercept(small_x)

# %% crossing
w = np.array([-1.0, 4.0])

fig, ax = plt.subplots(figsize=(5.2, 4))
plot_contours(ax, small_x, small_y, (-1, 4), (-6, 6), levels=[0.75, 2, 6, 20])
ax.plot(w, (9 - 6 * w) / 3, color=PATH)
ax.plot(w, (21 - 14 * w) / 6, color=CONTRAST)
ax.text(4.1, -4.9, r"$\partial J / \partial b = 0$", color=PATH)
ax.text(4.1, -6, r"$\partial J / \partial w = 0$", color=CONTRAST)
mark_minimum(ax, 1.5, 0)
plt.show()

# %% solve
from mlsteps.linear import normal_equation

print("left side:", small_X.T @ small_X, sep="\n")
print("right side:", small_X.T @ small_y)

small_theta = normal_equation(small_X, small_y)
print(f"b = {small_theta[0]:z.4f}, w = {small_theta[1]:.4f}")  # z: no "-0"

# %% [record]
record(left=small_X.T @ small_X, right=small_X.T @ small_y)
record(small_theta=small_theta.round(10), residuals=small_X @ small_theta - small_y)
record(small_cost=cost(small_X, small_y, small_theta))
record(old_cost=cost(small_X, small_y, np.array([-1, 2])))

# %% compare
best = normal_equation(X, y)

results = {}
for steps in [100, 1500, 10_000]:
    results[f"{steps} steps"], _ = gradient_descent(X, y, np.zeros(2), 0.02, steps)
results["solved"] = best

print("                   b       w       J")
for name, theta in results.items():
    print(f"{name:11}{theta[0]:9.4f}{theta[1]:8.4f}{cost(X, y, theta):8.4f}")

# %% [record]
record(thetas=list(results.values()))
record(costs=[cost(X, y, theta) for theta in results.values()])

# %% limit
from mlsteps.descent import max_learning_rate

print("eigenvalues:", np.linalg.eigvalsh(X.T @ X / len(X)).round(2))
print(f"the rate must stay below {max_learning_rate(X):.4f}")

# %% [record]
record(eigenvalues=np.linalg.eigvalsh(X.T @ X / len(X)), limit=max_learning_rate(X))

# %% thermometers
celsius = np.array([10.0, 15.0, 20.0, 25.0, 30.0])
fahrenheit = 1.8 * celsius + 32
sales = np.array([14.0, 20.0, 36.0, 42.0, 58.0])
both = add_intercept(np.column_stack([celsius, fahrenheit]))

rivals = np.array([[-10, 2.2, 0], [-42, 0.4, 1], [22, 4, -1]])
for theta in rivals:
    print(f"{theta.tolist()!s:18} predicts", (both @ theta).round(1))

# %% [record]
record(predictions=[both @ theta for theta in rivals])

# %% trough
C, F = np.meshgrid(np.linspace(-1.5, 6, 61), np.linspace(-2, 2, 61))
errors = C[..., None] * celsius + F[..., None] * fahrenheit - sales
errors -= errors.mean(axis=2, keepdims=True)  # what the best intercept does
J = np.mean(errors**2, axis=2) / 2

fig, ax = plt.subplots(figsize=(5.2, 3.4))
curves = ax.contour(C, F, J, levels=[50, 200, 500], colors=GUIDE, linewidths=0.8)
ax.clabel(curves, fmt="%g", fontsize=10)
ax.axline(rivals[0, 1:], rivals[1, 1:], color=OPTIMUM)
for theta in rivals:
    mark_minimum(ax, theta[1], theta[2])
ax.set(xlabel=r"Celsius weight $\theta_1$", ylabel=r"Fahrenheit weight $\theta_2$")
plt.show()

# %% [record]
record(tie=cost(both, sales, rivals[0]))

# %% lstsq
shortest, _, rank, _ = np.linalg.lstsq(both, sales)
print(f"rank {rank}, with {both.shape[1]} columns")
print("theta:   ", shortest.round(3))
print("predicts:", (both @ shortest).round(1))

# %% [record]
record(rank=rank, shortest=shortest)

# %% slips
wrong = (X.T @ X) ** -1 @ X.T @ y
for name, theta in [("solve", best), ("** -1", wrong)]:
    flat = np.allclose(gradient(X, y, theta), 0)
    print(f"{name}: J = {cost(X, y, theta):6.2f}, zero gradient: {flat}")

try:
    np.linalg.solve(X, y)
except np.linalg.LinAlgError:
    print("solve(X, y): LinAlgError")

# %% [record]
record(wrong_cost=cost(X, y, wrong))
record(raised=normal_equation(small_X, small_y + 10))
record(mean_x=x.mean(), mean_y=y.mean())
