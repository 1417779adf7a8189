"""The whole program, from a file to a prediction and four figures."""

from lessonkit import record, use_data

use_data("food_trucks.csv")

# %% load
import matplotlib.pyplot as plt
import numpy as np

table = np.loadtxt("food_trucks.csv", delimiter=",", skiprows=1)
x = table[:, 0]  # population, in 10,000s
y = table[:, 1]  # profit, in units of 10,000 dollars

print(f"{len(x)} examples")
print(f"x from {x.min():5.2f} to {x.max():5.2f}")
print(f"y from {y.min():5.2f} to {y.max():5.2f}")

# %% [record]
record(m=len(x), smallest=x.min())

# %% functions
from mlsteps.arrays import Vector
from mlsteps.loops import compute_cost, descend

# %% check
small_x = np.array([1.0, 2.0, 3.0])
small_y = np.array([2.0, 2.0, 5.0])
w, b, history = descend(small_x, small_y, 3, -2, learning_rate=0.2, steps=1)
assert np.allclose([w, b], [2.4, -2.2])

# %% train
w, b, history = descend(x, y, 0, 0, learning_rate=0.01, steps=10_000)

print(" step       w        b          J")
for step in [0, 1500, 5000, 10_000]:
    print("{:5} {:7.4f} {:8.4f} {:10.6f}".format(step, *history[step]))

# %% [record]
record(w=w, b=b, per_unit=w * 10_000)
record(typical_miss=10_000 * np.sqrt(2 * history[-1, 2]), break_even=-10_000 * b / w)
record(early_profit=10_000 * (7 * history[1500, 0] + history[1500, 1]))
record(profit=10_000 * (7 * w + b))

# %% predict
for people in [35_000, 70_000, 150_000]:
    new_x = people / 10_000
    dollars = (w * new_x + b) * 10_000
    note = "" if x.min() <= new_x <= x.max() else "  (extrapolation)"
    print(f"{people:7} people: {dollars:7.0f} dollars{note}")

# %% fit
from mlsteps.props.plots import DATA, MODEL

ends = np.array([x.min(), x.max()])

fig, ax = plt.subplots(figsize=(5.2, 3.6), layout="constrained")
ax.scatter(x, y, s=18, color=DATA, alpha=0.7, label="Cities")
ax.plot(ends, w * ends + b, color=MODEL, label="Fitted line")
ax.set(xlabel="Population (10,000s)", ylabel="Profit ($10,000s)")
ax.legend()
plt.show()

# %% convergence
from mlsteps.props.plots import PATH

costs = history[:, 2]

fig, (top, bottom) = plt.subplots(
    2, figsize=(5.2, 5), sharex=True, layout="constrained"
)
top.plot(costs, color=PATH)
top.set(yscale="log", ylabel="Cost $J$")
top.set_yticks([4, 8, 16, 32], ["4", "8", "16", "32"])  # plain numbers on the axis
top.minorticks_off()
bottom.plot(costs[:6001] - costs[-1], color=PATH)
bottom.set(yscale="log", ylabel="$J$ minus final $J$", xlabel="Step")
plt.show()

# %% meshgrid
W, B = np.meshgrid([1, 2, 3], [10, 20])
print(W)
print(B)

# %% grid
w_values = np.linspace(w - 2, w + 2, 81)
b_values = np.linspace(b - 10, b + 10, 61)
W, B = np.meshgrid(w_values, b_values)

J = np.zeros_like(W)  # zeros, in a table of the same size as W
for row in range(len(b_values)):
    for column in range(len(w_values)):
        J[row, column] = compute_cost(x, y, W[row, column], B[row, column])

# %% [record]
record(grid_best=[W.flat[J.argmin()], B.flat[J.argmin()]], highest=J.max())

# %% surface
shades = plt.get_cmap("viridis", 16)  # from dark purple to yellow

fig, ax = plt.subplots(
    figsize=(5.2, 4), layout="constrained", subplot_kw={"projection": "3d"}
)
surface = ax.plot_surface(W, B, J, rstride=4, cstride=4, cmap=shades)
fig.colorbar(surface, shrink=0.6, pad=0.1, label="Cost $J$")
ax.set(xlabel="Slope $w$", ylabel="Intercept $b$")
ax.locator_params(nbins=4)  # fewer numbers on each axis
ax.view_init(elev=25, azim=-65)
plt.show()

# %% contours
from mlsteps.props.plots import GUIDE, OPTIMUM

levels = [5, 7, 12, 30, 60, 150]

fig, ax = plt.subplots(figsize=(5.2, 4.2), layout="constrained")
curves = ax.contour(W, B, J, levels=levels, colors=GUIDE, linewidths=0.8)
ax.clabel(curves, fmt="%g", fontsize=10)
ax.plot(history[:, 0], history[:, 1], color=PATH, label="Path")
ax.plot(w, b, "*", color=OPTIMUM, markersize=14, label="Optimum")
ax.set(xlabel="Slope $w$", ylabel="Intercept $b$")
fig.legend(loc="outside upper center", ncols=2)
plt.show()

# %% loader
for options in [{"skiprows": 1}, {"delimiter": ","}]:
    try:
        np.loadtxt("food_trucks.csv", **options)
    except ValueError as error:
        print(f"only {options}:")
        print(" ", str(error).partition(" to float")[0])


# %% slips
def early_return(x: Vector, y: Vector, w: float, b: float) -> float:
    total = 0.0
    for i in range(len(x)):
        total += (w * x[i] + b - y[i]) ** 2
        return total / (2 * len(x))  # indented too far


def reads_global(xs: Vector, ys: Vector, w: float, b: float) -> float:
    total = 0.0
    for i in range(len(xs)):
        total += (w * xs[i] + b - y[i]) ** 2  # y, where ys was meant
    return total / (2 * len(xs))


print("              food trucks  three points")
for cost in [compute_cost, early_return, reads_global]:
    trucks, three = cost(x, y, 2, -1), cost(small_x, small_y, 2, -1)
    print(f"{cost.__name__:13}{trucks:12.4f}{three:14.4f}")

# %% swapped
fig, ax = plt.subplots(figsize=(5.2, 2.6), layout="constrained")
ax.scatter(x, y, s=18, color=DATA, alpha=0.7)
ax.plot(ends, w * ends + b, color=MODEL)
ax.legend(["Fitted line", "Cities"])  # matched by order of drawing
ax.set(xlabel="Population (10,000s)", ylabel="Profit ($10,000s)")
plt.show()
