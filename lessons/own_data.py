"""Why a learning rate that suits one table explodes on another, and the cure."""

from lessonkit import record, share, use_data

use_data("penguins.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from mlsteps.descent import max_learning_rate
from mlsteps.linear import add_intercept
from mlsteps.loops import descend
from mlsteps.props.datasets import load_penguins
from mlsteps.props.plots import CONTRAST, PATH

# %% explode
table = pd.DataFrame(load_penguins())
x = table["flipper_length_mm"].to_numpy()
y = table["body_mass_g"].to_numpy()

w, b, raw = descend(x, y, 0, 0, learning_rate=0.01, steps=3)
for step in range(4):
    print(f"step {step}:  J = {raw[step, 2]:.2g}")
limit = max_learning_rate(add_intercept(x))
print(f"limit: {limit:.6f}")

# %% [record]
record(m=len(x), excess=0.01 / limit)
share(x=x, y=y)

# %% cure
z = (x - x.mean()) / x.std()
w, b, scaled = descend(z, y, 0, 0, learning_rate=0.01, steps=1500)

slope = w / x.std()  # back to grams per millimetre
intercept = b - slope * x.mean()
print(f"limit: {max_learning_rate(add_intercept(z)):.0f}")
print(f"mass = {slope:.2f} * flipper - {-intercept:.0f}")

# %% [record]
record(slope=slope)

# %% curves
fig, (left, right) = plt.subplots(1, 2, figsize=(5.2, 2.8), layout="constrained")
left.semilogy(raw[:, 2], "o-", color=CONTRAST)
left.set(title="In millimetres", xlabel="Step", xticks=np.arange(4))
left.set_ylabel("Cost $J$ (log scale)")
right.semilogy(scaled[:, 2], color=PATH)
right.set(title="Standardized", xlabel="Step")
plt.show()
