"""Several features, and the scaling that lets descent cope with them."""

from lessonkit import record, share, use_data

use_data("auto_mpg.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.descent import gradient_descent
from mlsteps.linear import add_intercept, normal_equation
from mlsteps.preparation import split_rows
from mlsteps.props.datasets import columns, load_cars
from mlsteps.props.plots import CONTRAST, DATA, mark_minimum, plot_contours, plot_path

# %% table
cars = load_cars()
rows, test_rows = split_rows(len(cars), 80, seed=0)
train, test = cars[rows], cars[test_rows]

features = columns(train, "weight", "year")  # (m, 2)
y = train["mpg"]

# %% [record]
record(m=len(y))

# %% scatter
fig, ax = plt.subplots(figsize=(5.2, 3.5))
for name, chosen, color, marker, place in [
    ("1970 to 1976", train["year"] <= 1976, DATA, "o", (1650, 12)),
    ("1977 to 1982", train["year"] > 1976, CONTRAST, "^", (3200, 34)),
]:
    ax.scatter(features[chosen, 0], y[chosen], 18, color, marker=marker, lw=0)
    ax.text(*place, name, color=color)
ax.set(xlabel="Weight (pounds)", ylabel="Miles per gallon")
plt.show()

# %% solve
X = add_intercept(features)  # (m, 3)
best = normal_equation(X, y)
print(f"intercept: {best[0]:.2f}")
print(f"per pound: {best[1]:.6f}")
print(f"per year:  {best[2]:.5f}")

# %% scores
from mlsteps.metrics import rmse


def test_error(*names: str) -> float:
    """Fit on the training cars, and score on the test cars."""
    theta = normal_equation(add_intercept(columns(train, *names)), y)
    return rmse(test["mpg"], add_intercept(columns(test, *names)) @ theta)


print(f"baseline:        {rmse(test['mpg'], y.mean()):.2f}")
print(f"weight:          {test_error('weight'):.2f}")
print(f"weight and year: {test_error('weight', 'year'):.2f}")

# %% [record]
record(
    errors=[
        rmse(test["mpg"], y.mean()),
        test_error("weight"),
        test_error("weight", "year"),
    ]
)
record(per_thousand=-1000 * best[1], per_year=best[2], by_hand=best @ [1, 3000, 1980])
record(best=best, year_alone=normal_equation(X[:, [0, 2]], y)[1])
record(with_power=test_error("weight", "year", "horsepower"))

# %% stuck
theta, _ = gradient_descent(X, y, np.zeros(3), 1e-7, 10_000)
print(f"intercept: {theta[0]:z.1f}")
print(f"per year:  {theta[2]:.3f}")

# %% valley
weight = features[:, 0]
standard = (weight - weight.mean()) / weight.std()

fig, axes = plt.subplots(2, figsize=(5.2, 6.2))
for ax, x, rate, title, w_span, b_span in [
    (axes[0], weight, 5e-8, "Weight in pounds", (-0.014, 0.016), (-10, 56)),
    (axes[1], standard, 0.5, "Weight, standardized", (-38, 26), (-6, 38)),
]:
    line_X = add_intercept(x)
    path = [gradient_descent(line_X, y, np.zeros(2), rate, t)[0] for t in range(11)]
    plot_contours(ax, x, y, w_span, b_span, levels=[45, 120, 250])
    plot_path(ax, np.fliplr(path))  # theta is (b, w); the map is (w, b)
    mark_minimum(ax, *normal_equation(line_X, y)[::-1])
    ax.annotate("start", (0, 0), (0, -14), textcoords="offset points", ha="center")
    ax.set_title(title, y=1)
    ax.locator_params(nbins=4)
axes[1].set_aspect("equal")
plt.show()

# %% [record]
share(x=weight, y=y)

# %% standardize
from mlsteps.preparation import standardize

four = np.array([1600, 2800, 3200, 4400])
print(standardize(four, training=four))

# %% [record]
record(four_mean=four.mean(), four_std=four.std(), four_scaled=standardize(four, four))
record(four_ranged=(four - four.min()) / np.ptp(four))

# %% verify
scaled = add_intercept(standardize(features, features))
theta, _ = gradient_descent(scaled, y, np.zeros(3), 0.5, 30)
print(theta.round(2))
print(normal_equation(scaled, y).round(2))

# %% [record]
record(theta=theta)


# %% predict
def predict(new: Matrix) -> Vector:
    inputs = standardize(new, training=features)
    return add_intercept(inputs) @ theta


print(predict(np.array([[3000, 1980]])).round(1))

# %% convert
per_unit = theta[1:] / features.std(axis=0)
intercept = theta[0] - per_unit @ features.mean(axis=0)
print(f"{intercept:.0f}, {per_unit[0]:.5f}, {per_unit[1]:.3f}")

# %% slips
japanese = test[test["origin"] == "Japan"]
new = columns(japanese, "weight", "year")

unscaled = add_intercept(new) @ theta
by_themselves = add_intercept(standardize(new, training=new)) @ theta
print(f"true mean:      {japanese['mpg'].mean():.1f}")
print(f"done right:     {predict(new).mean():.1f}")
print(f"not scaled:     {unscaled.mean():.0f}")
print(f"own statistics: {by_themselves.mean():.1f}")

# %% [record]
record(true_mean=japanese["mpg"].mean(), unscaled=round(unscaled.mean(), -2))
record(own=by_themselves.mean(), future=predict(np.array([[3000, 2050]]))[0])
