"""The whole program, from a file to a prediction and four figures."""

from lessonkit import record, use_data

use_data("food_trucks.csv")

# %% load
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.arrays import Vector


def load_data() -> tuple[Vector, Vector]:
    """Population (10,000s) and profit ($10,000s)."""
    table = np.loadtxt("food_trucks.csv", delimiter=",", skiprows=1)
    return table[:, 0], table[:, 1]


# %% functions
from mlsteps.loops import compute_cost, descend


# %% check
def check_one_step() -> None:
    x = np.array([1.0, 2.0, 3.0])
    y = np.array([2.0, 2.0, 5.0])
    w, b, _ = descend(x, y, 3, -2, 0.3, 1)
    assert np.allclose([w, b], [2.1, -2.3])


# %% train
if __name__ == "__main__":
    check_one_step()
    x, y = load_data()
    print(f"{len(x)} examples")
    print(f"x from {x.min():.2f} to {x.max():.2f}")
    print(f"y from {y.min():.2f} to {y.max():.2f}")

    w, b, history = descend(x, y, 0, 0, 0.01, 10_000)
    cost = history[-1, 2]
    print(f"w = {w:.4f}, b = {b:.4f}, J = {cost:.4f}")

    new_x = 70_000 / 10_000
    dollars = (w * new_x + b) * 10_000
    print(f"predicted profit: {dollars:.0f} dollars")

# %% [record]
record(m=len(x), smallest=x.min(), w=w, b=b, per_unit=w * 10_000, profit=dollars)
record(rmse=10_000 * np.sqrt(2 * cost), break_even=-10_000 * b / w)
record(early_profit=10_000 * (7 * history[1500, 0] + history[1500, 1]))

# %% fit
from mlsteps.props.plots import DATA, MODEL

if __name__ == "__main__":
    plt.scatter(x, y, color=DATA, label="Cities")
    plt.plot(x, w * x + b, color=MODEL, label="Fitted line")
    plt.xlabel("Population (10,000s)")
    plt.ylabel("Profit ($10,000s)")
    plt.legend()
    plt.show()

# %% convergence
from mlsteps.props.plots import PATH

if __name__ == "__main__":
    _, ax = plt.subplots()
    ax.plot(history[:, 2], color=PATH)
    ax.set(xlabel="Step", ylabel="Cost $J$", ylim=(4, 7))
    plt.show()

# %% surface
from mlsteps.props.plots import OPTIMUM

if __name__ == "__main__":
    w_values = np.linspace(w - 1.5, w + 1.5, 61)
    b_values = np.linspace(b - 8, b + 8, 61)
    W, B = np.meshgrid(w_values, b_values)
    J = compute_cost(x, y, W, B)

    ax = plt.figure().add_subplot(projection="3d")
    ax.plot_wireframe(W, B, J, rcount=12, ccount=12, lw=0.6)
    ax.plot(w, b, cost, "*", color=OPTIMUM, markersize=14)
    ax.set(xlabel="$w$", ylabel="$b$", xticks=[0, 1, 2])
    ax.set_title("Cost $J$")
    plt.show()

# %% contours
if __name__ == "__main__":
    _, ax = plt.subplots()
    curves = ax.contour(W, B, J, [6, 12, 30, 60], colors="grey")
    ax.clabel(curves)
    ax.plot(history[:, 0], history[:, 1], color=PATH)
    ax.plot(w, b, "*", color=OPTIMUM, markersize=14)
    ax.set(xlabel="Slope $w$", ylabel="Intercept $b$")
    plt.show()
