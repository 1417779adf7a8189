"""A tiny program that shows whether the reader's Python is ready."""

from lessonkit import record, use_data

use_data("food_trucks.csv")

# %% try
side = 2.5
print(f"area: {side * side}")

# %% read
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

table = pd.read_csv("food_trucks.csv")
print(f"{len(table)} cities")
print(f"mean profit: {np.mean(table['profit']):.2f}")

# %% [record]
record(m=len(table), mean_profit=np.mean(table["profit"]))

# %% draw
from mlsteps.props.plots import DATA

fig, ax = plt.subplots(figsize=(5.2, 3), layout="constrained")
ax.scatter(table["population"], table["profit"], s=18, color=DATA)
ax.set(xlabel="Population (10,000s)", ylabel="Profit ($10,000s)")
plt.show()

# %% fonts
plt.rcParams["font.sans-serif"] = [
    "Microsoft YaHei",  # Windows
    "Hiragino Sans GB",  # macOS
    "WenQuanYi Micro Hei",  # Linux
    "DejaVu Sans",  # no Chinese, but always installed
]
plt.rcParams["axes.unicode_minus"] = False  # some fonts lack the long minus
