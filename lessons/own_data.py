"""Why a learning rate that suits one table explodes on another, and the cure."""

from lessonkit import record, share, use_data

use_data("penguins.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.loops import descend
from mlsteps.props.datasets import load_penguins
from mlsteps.props.plots import CONTRAST, PATH

# %% explode
penguins = load_penguins()
x = penguins["flipper_length_mm"]
y = penguins["body_mass_g"]

w, b, raw = descend(x, y, 0, 0, 0.01, steps=3)
for step in range(4):
    print(f"step {step}: J = {raw[step, 2]:.2g}")

# %% [record]
steepest = np.linalg.norm(np.column_stack([x, np.ones(len(x))]), 2) ** 2 / len(x)
record(m=len(x), excess=0.01 / (2 / steepest))
share(x=x, y=y)

# %% cure
scaled = (x - x.mean()) / x.std()
w, b, calm = descend(scaled, y, 0, 0, 0.01, steps=1500)

slope = w / x.std()  # back to grams per millimetre
intercept = b - slope * x.mean()
print(f"mass = {slope:.2f} * flipper - {-intercept:.0f}")

# %% [record]
record(slope=slope)

# %% curves
fig, (left, right) = plt.subplots(1, 2, figsize=(5.2, 2.8), layout="constrained")
left.semilogy(raw[:, 2], "o-", color=CONTRAST)
left.set(title="In millimetres", xlabel="Step", xticks=np.arange(4))
left.set_ylabel("Cost $J$ (log scale)")
right.semilogy(calm[:, 2], color=PATH)
right.set(title="Standardized", xlabel="Step")
plt.show()
