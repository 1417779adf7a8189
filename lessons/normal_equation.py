"""Solve for the bottom of the bowl instead of walking to it."""

from lessonkit import record, use_data

use_data("food_trucks.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.descent import gradient_descent
from mlsteps.linear import add_intercept, cost, gradient
from mlsteps.props.datasets import load_food_trucks
from mlsteps.props.plots import GUIDE, MODEL, OPTIMUM, mark_minimum

x, y = load_food_trucks()
X = add_intercept(x)

small_x = np.array([1.0, 2.0, 3.0])
small_y = np.array([2.0, 2.0, 5.0])
small_X = add_intercept(small_x)

# %% level
shifts = np.linspace(-1, 1, 41)
bottom = np.array([0, 1.5])

fig, axes = plt.subplots(1, 2, sharey=True, figsize=(5.2, 2.7))
for j, (ax, name) in enumerate(zip(axes, ["Intercept $b$", "Slope $w$"], strict=True)):
    thetas = bottom + np.outer(shifts, np.eye(2)[j])  # move one parameter only
    J = [cost(small_X, small_y, theta) for theta in thetas]
    ax.plot(thetas[:, j], J, color=MODEL)
    ax.plot(thetas[[4, -5], j], [min(J), min(J)], "--", color=OPTIMUM, linewidth=1.2)
    mark_minimum(ax, bottom[j], min(J))
    ax.set(xlabel=name, ylim=(0, 1.5))
axes[0].set_ylabel("Cost $J$")
plt.show()

# %% solve
from mlsteps.linear import normal_equation

print(small_X.T @ small_X)  # the left side's numbers
print(small_X.T @ small_y)  # the right side

b, w = normal_equation(small_X, small_y)
# The z prints -0.00 as 0.00.
print(f"b = {b:z.2f}, w = {w:.2f}")

# %% [record]
small_theta = np.array([b, w])
record(left=small_X.T @ small_X, right=small_X.T @ small_y)
record(small_theta=small_theta.round(10), residuals=small_X @ small_theta - small_y)
record(small_cost=cost(small_X, small_y, small_theta))
record(old_cost=cost(small_X, small_y, np.array([-1, 2])))

# %% compare
start = np.zeros(2)
for steps in [100, 1500, 10_000]:
    theta, _ = gradient_descent(X, y, start, 0.02, steps)
    b, w = theta
    print(f"{steps:5} steps: b {b:.4f}, w {w:.4f}")

b, w = normal_equation(X, y)
print(f"     solved: b {b:.4f}, w {w:.4f}")

# %% [record]
record(lowest=cost(X, y, np.array([b, w])))

# %% thermometers
celsius = np.array([10.0, 15.0, 20.0, 25.0, 30.0])
fahrenheit = 1.8 * celsius + 32
sales = np.array([14.0, 20.0, 36.0, 42.0, 58.0])
both = add_intercept(np.column_stack([celsius, fahrenheit]))

rivals = np.array([[-10, 2.2, 0], [-42, 0.4, 1], [22, 4, -1]])
for theta in rivals:
    print((both @ theta).round(1))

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
theta = np.linalg.lstsq(both, sales)[0]
print((both @ theta).round(1))

# %% rank
print("rank:", np.linalg.matrix_rank(both))
print("lstsq:", theta.round(3))
print("pinv: ", (np.linalg.pinv(both) @ sales).round(3))

# %% slips
right = normal_equation(X, y)
wrong = (X.T @ X) ** -1 @ X.T @ y
for theta in [right, wrong]:
    level = np.allclose(gradient(X, y, theta), 0)
    print(f"J = {cost(X, y, theta):6.2f}, level: {level}")

# %% [record]
record(raised=normal_equation(small_X, small_y + 10))
record(mean_x=x.mean(), mean_y=y.mean())
