"""A straight line as a model, and the notation for it."""

from lessonkit import record, share, use_data

use_data("food_trucks.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.props.datasets import load_food_trucks
from mlsteps.props.plots import GUIDE, MODEL, plot_food_trucks, plot_line

x, y = load_food_trucks()

# %% [record]
share(x=x, y=y)

# %% cities
fig, ax = plt.subplots(figsize=(5.2, 3.4))
plot_food_trucks(ax, x, y)
ax.axhline(0, color=GUIDE, linestyle="--", linewidth=0.8)
ax.text(22, 0.6, "break-even", color=GUIDE, ha="right")
ax.set_xticks([5, 10, 15, 20])
plt.show()

# %% [record]
record(smallest=x.min(), largest=x.max())

# %% notation
m = len(x)
print(f"m = {m}")
print(f"First city: x = {x[0]:.2f}, y = {y[0]:.2f}")

# %% [record]
record(m=m, first_x=x[:3], first_y=y[:3])
record(first_people=round(x[0] * 10_000, -2), first_dollars=round(y[0] * 10_000, -2))

# %% anatomy
fig, ax = plt.subplots(figsize=(5.2, 3.4))
plot_line(ax, 2, -1, (-0.3, 3.4))
ax.axhline(0, color=GUIDE, linewidth=0.6)
ax.axvline(0, color=GUIDE, linewidth=0.6)
ax.plot([0, 1, 2, 3], [-1, 1, 3, 5], "o", color=MODEL)
ax.plot([1, 2, 2], [1, 1, 3], "--", color=GUIDE, linewidth=1.2)
ax.text(1.5, 0.35, "1 across", ha="center")
ax.text(2.07, 1.8, "$w = 2$ up")
ax.text(0.15, -1.4, "starts at $b = -1$")
ax.text(2.6, 4.8, "$f(x) = 2x - 1$", color=MODEL, ha="right", fontsize=13)
ax.set(xlabel="$x$", ylabel="$f(x)$", xticks=[0, 1, 2, 3])
plt.show()


# %% predict
def predict(x: float, w: float, b: float) -> float:
    """What the line predicts for x."""
    return w * x + b


profit = predict(7, w=1, b=-2)  # 70,000 people
print(f"Predicted profit: ${profit * 10_000:,}")
print(predict(np.array([1, 2, 3]), w=2, b=-1))

# %% [record]
record(by_hand=predict(np.array([1, 2, 3]), 2, -1))
record(profit=profit, dollars=profit * 10_000)

# %% four-lines
lines = {"A": (2, -1), "B": (0, 6), "C": (1, -2), "D": (1.4, -6)}

fig, axes = plt.subplots(2, 2, sharex=True, sharey=True, figsize=(5.2, 5))
for ax, (name, (w, b)) in zip(axes.flat, lines.items(), strict=True):
    plot_food_trucks(ax, x, y)
    plot_line(ax, w, b, (5, 23))
    ax.set_title(f"{name}:  $w = {w},\\ b = {b}$", color=MODEL)
    ax.set_ylim(-6, 32)
    ax.label_outer()
plt.show()

# %% [record]
record(c_large=predict(20, 1, -2), d_large=predict(20, 1.4, -6))
record(crossing=(-2 + 6) / (1.4 - 1), metropolis=predict(1000, 1, -2))
record(c_closer=np.sum(abs(predict(x, 1, -2) - y) < abs(predict(x, 1.4, -6) - y)))
record(d_closer=np.sum(abs(predict(x, 1, -2) - y) > abs(predict(x, 1.4, -6) - y)))

# %% slips
print("Right:", predict(7, 1, -2))
print("x in people:", predict(70_000, 1, -2))
print("w and b swapped:", predict(7, -2, 1))

# %% [record]
record(theta_answer=predict(4, w=2, b=3), theta_swapped=predict(4, w=3, b=2))
record(theta_added=(3 + 2) * 4)
