"""Predict a number, then a category."""

from lessonkit import record, use_data

use_data("penguins.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from mlsteps.neighbours import nearest_neighbour
from mlsteps.preparation import split_rows
from mlsteps.props.datasets import load_penguins
from mlsteps.props.penguin_plots import SPECIES_LOOKS, label_axes, plot_species
from mlsteps.props.plots import DATA, GUIDE, MODEL, plot_line

penguins = pd.DataFrame(load_penguins())
training_rows, test_rows = split_rows(len(penguins), test_size=100, seed=0)
training, test = penguins.iloc[training_rows], penguins.iloc[test_rows]

# %% [record]
record(training_size=len(training))
record(shown=penguins.iloc[[0, 274, 151], [2, 4, 5]].to_numpy())

# %% fit
flippers, masses = training["flipper_length_mm"], training["body_mass_g"]

line = np.polyfit(flippers, masses, 1)  # learn; the 1 asks for a straight line
mass = np.polyval(line, 200)  # predict
print(f"Flipper 200 mm: about {mass:.0f} g")

# %% [record]
record(per_mm=line[0], per_cm=10 * line[0], mass=mass)

# %% line
fig, ax = plt.subplots()
ax.scatter(flippers, masses, s=18, color=DATA, alpha=0.6, linewidths=0)
plot_line(ax, *line, (170, 233))
ax.plot([200, 200, 168], [2500, mass, mass], "--", color=GUIDE, linewidth=1.2)
ax.plot(200, mass, "X", color="black", markeredgecolor="white", markersize=13)
ax.text(234, 5750, "model", color=MODEL)
ax.set(xlim=(168, 243), ylim=(2500, 6500))
label_axes(ax, "flipper_length_mm", "body_mass_g")
plt.show()

# %% misses
predicted = np.polyval(line, test["flipper_length_mm"])
miss = np.mean(np.abs(predicted - test["body_mass_g"]))
lazy_miss = np.mean(np.abs(masses.mean() - test["body_mass_g"]))

print(f"The line misses by      {miss:.0f} g")
print(f"The mean mass misses by {lazy_miss:.0f} g")

# %% [record]
record(miss=miss, lazy_miss=lazy_miss, mean_mass=masses.mean())
record(longer=np.polyval(line, 210), tiny=np.polyval(line, 100))
record(shortest=flippers.min())

# %% classify
features = ["bill_length_mm", "flipper_length_mm"]
known, labels = training[features].to_numpy(), training["species"].to_numpy()


def classify(birds: np.ndarray) -> np.ndarray:
    """A species for each row of measurements."""
    return np.array([nearest_neighbour(known, labels, bird) for bird in birds])


escaped = np.array([[50, 200]])
print("Bill 50 mm, flipper 200 mm:", classify(escaped)[0])
accuracy = np.mean(classify(test[features].to_numpy()) == test["species"])
print(f"Accuracy on the test set: {accuracy:.0%}")

# %% [record]
record(accuracy=accuracy)

# %% regions
across, up = np.meshgrid(np.linspace(27, 66, 110), np.linspace(165, 243, 110))
answers = classify(np.column_stack([across.ravel(), up.ravel()]))

fig, ax = plt.subplots(figsize=(5.2, 3.9))
for name, (color, _) in SPECIES_LOOKS.items():
    inside = (answers == name).reshape(across.shape)
    ax.contourf(across, up, inside, [0.5, 1.5], colors=[color], alpha=0.13)
plot_species(ax, training, *features)
ax.texts[0].set_y(170)  # move one name clear of the dots
ax.plot(50, 200, "X", color="black", markeredgecolor="white", markersize=13)
ax.set(xlim=(27, 66), ylim=(165, 243))
plt.show()

# %% numbered
for names in [["Adelie", "Chinstrap", "Gentoo"], ["Chinstrap", "Adelie", "Gentoo"]]:
    numbers = [names.index(label) for label in labels]  # 0, 1 or 2
    answer = np.polyval(np.polyfit(flippers, numbers, 1), 200)
    print(f"{', '.join(names)}: {answer:.2f} -> {names[round(answer)]}")
