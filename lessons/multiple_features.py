"""Several features, and the scaling that lets descent cope with them."""

from lessonkit import record, share, use_data

use_data("penguins.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from mlsteps.descent import gradient_descent, max_learning_rate
from mlsteps.linear import add_intercept, cost, normal_equation
from mlsteps.props.datasets import load_penguins
from mlsteps.props.penguin_plots import AXIS_LABELS
from mlsteps.props.plots import DATA, mark_minimum, plot_contours, plot_path

# %% table
penguins = pd.DataFrame(load_penguins())
columns = ["flipper_length_mm", "bill_length_mm", "bill_depth_mm"]
features = penguins[columns].to_numpy()  # (m, 3)
y = penguins["body_mass_g"].to_numpy()  # (m,)

# %% [record]
record(m=len(y))

# %% scatter
fig, axes = plt.subplots(1, 3, sharey=True, figsize=(5.2, 2.6))
for ax, column in zip(axes, columns, strict=True):
    ax.plot(penguins[column], y, "o", ms=2.7, mew=0, color=DATA, alpha=0.6)
    ax.set_xlabel(AXIS_LABELS[column], fontsize=10)
axes[0].set_ylabel(AXIS_LABELS["body_mass_g"])
plt.show()

# %% solve
X = add_intercept(features)  # (m, 4)
best = normal_equation(X, y)

for name, value in zip(["intercept", *columns], best, strict=True):
    print(f"{name:18} {value:8.2f}")

# %% [record]
record(best=best, parts=best * [1, 210, 45, 15], by_hand=best @ [1, 210, 45, 15])
record(depth_alone=normal_equation(X[:, [0, 3]], y)[1])
record(miss=np.sqrt(2 * cost(X, y, best)))
record(
    flipper_miss=np.sqrt(2 * cost(X[:, :2], y, normal_equation(X[:, :2], y))),
)

# %% stuck
rate = max_learning_rate(X) / 2
theta, costs = gradient_descent(X, y, np.zeros(4), rate, 10_000)

print(f"rate:      {rate:.6f}")
print(f"intercept: {theta[0]:.2f}")
print(f"J:         {costs[-1]:.0f} (lowest: {cost(X, y, best):.0f})")

# %% [record]
record(raw_rate=rate, stuck=theta[0], stuck_cost=costs[-1], lowest=cost(X, y, best))

# %% standardize
from mlsteps.preparation import standardize

four = np.array([186.0, 198.0, 202.0, 214.0])
print(standardize(four, training=four))

scaled = standardize(features, training=features)
mean, std = features.mean(axis=0), features.std(axis=0)
for name, mu, sigma in zip(columns, mean, std, strict=True):
    print(f"{name:18} mean {mu:5.1f}   std {sigma:4.1f}")

# %% [record]
record(four_mean=four.mean(), four_variance=four.var(), four_std=four.std())
record(gaps=four - four.mean(), squares=(four - four.mean()) ** 2)
record(four_scaled=standardize(four, four), mean=mean, std=std)

# %% valley
kg = y / 1000  # kilograms keep the numbers on the map short

fig, axes = plt.subplots(2, figsize=(5.2, 6.2))
for ax, x, title, w_span, b_span in [
    (axes[0], features[:, 0], "Flipper length in mm", (-0.02, 0.07), (-8, 4)),
    (axes[1], scaled[:, 0], "Flipper length, standardized", (-5.3, 6.7), (-0.8, 6.2)),
]:
    line_X = add_intercept(x)
    quarter = max_learning_rate(line_X) / 4
    path = [gradient_descent(line_X, kg, np.zeros(2), quarter, k)[0] for k in range(11)]
    plot_contours(ax, x, kg, w_span, b_span, levels=[0.5, 2, 6])
    plot_path(ax, np.fliplr(path))  # theta is (b, w); the map is (w, b)
    mark_minimum(ax, *normal_equation(line_X, kg)[::-1])
    ax.annotate("start", (0, 0), (0, -14), textcoords="offset points", ha="center")
    ax.set_title(title, y=1)
    ax.locator_params(nbins=4)
axes[1].set_aspect("equal")
plt.show()

# %% [record]
share(x=features[:, 0], y=kg)

# %% count
designs = {
    "raw": X,
    "divided only": add_intercept(features / std),
    "centred only": add_intercept(features - mean),
    "standardized": add_intercept(scaled),
}
conditions, needed = {}, {}
print("              condition        steps")
for name, design in designs.items():
    curvatures = np.linalg.eigvalsh(design.T @ design / len(y))
    ratio = curvatures.max() / curvatures.min()
    steps = np.ceil(np.log(0.001) / np.log(1 - 1 / ratio))
    conditions[name], needed[name] = ratio, int(steps)
    print(f"{name:12} {ratio:10.3g} {steps:12.3g}")

# %% [record]
record(conditions=list(conditions.values()), needed=list(needed.values()))
record(raw_steps=round(needed["raw"], -6))

# %% verify
left = {}
for name in ["centred only", "standardized"]:
    design, steps = designs[name], needed[name]
    rate = max_learning_rate(design) / 2
    theta, _ = gradient_descent(design, y, np.zeros(4), rate, steps)
    goal = normal_equation(design, y)
    left[name] = np.linalg.norm(theta - goal) / np.linalg.norm(goal)
    print(f"{name}: {steps} steps, {left[name]:.3%} left")

# %% [record]
record(left=list(left.values()))

# %% predict
theta, _ = gradient_descent(add_intercept(scaled), y, np.zeros(4), 0.5, 200)

new = np.array([[210.0, 45.0, 15.0]])  # one penguin, in mm
prediction = add_intercept(standardize(new, training=features)) @ theta
print(f"{prediction[0]:.0f} g")

# %% [record]
record(theta=theta, prediction=prediction[0])

# %% convert
slopes = theta[1:] / std
intercept = theta[0] - slopes @ mean
print(f"intercept {intercept:.2f}, slopes {slopes.round(2)}")

# %% [record]
record(converted=[intercept, *slopes])
record(in_cm=normal_equation(X / [1, 10, 1, 1], y)[1])

# %% slips
is_gentoo = (penguins["species"] == "Gentoo").to_numpy()
gentoos = features[is_gentoo]

averages = {}
for name, inputs in [
    ("training statistics", standardize(gentoos, training=features)),
    ("not scaled", gentoos),
    ("their own statistics", standardize(gentoos, training=gentoos)),
]:
    averages[name] = np.mean(add_intercept(inputs) @ theta)
    print(f"{name:21} {averages[name]:7.0f} g")

# %% [record]
record(averages=list(averages.values()), gentoo_mass=y[is_gentoo].mean())
