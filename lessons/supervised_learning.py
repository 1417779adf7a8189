"""Predict a number, then a category."""

from lessonkit import record, use_data

use_data("penguins.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.neighbours import nearest_neighbour
from mlsteps.preparation import split_rows
from mlsteps.props.datasets import columns, load_penguins
from mlsteps.props.penguin_plots import SPECIES_LOOKS, label_axes, plot_species
from mlsteps.props.plots import CONTRAST, DATA, GUIDE, MODEL, plot_line

penguins = load_penguins()
training_rows, test_rows = split_rows(len(penguins), test_size=100, seed=0)
training, test = penguins[training_rows], penguins[test_rows]


def classify(birds: np.ndarray, features: list[str]) -> np.ndarray:
    """For each bird, the species of the nearest one in the training set."""
    known, answers = columns(training, *features).tolist(), training["species"]
    asked = columns(birds, *features).tolist()
    return np.array([nearest_neighbour(known, answers, new) for new in asked])


# %% [record]
record(training_size=len(training))
shown = ["bill_length_mm", "flipper_length_mm", "body_mass_g"]
record(shown=columns(penguins[[0, 274, 151]], *shown))

# %% houses
areas, prices = np.array([60, 80, 100, 120]), np.array([130, 150, 190, 250])
new_areas, new_prices = np.array([70, 110]), np.array([130, 250])
house_line = np.polyfit(areas, prices, 1)
estimates = np.polyval(house_line, new_areas)

fig, ax = plt.subplots()
plot_line(ax, *house_line, (52, 130))
ax.axhline(prices.mean(), color=GUIDE, linestyle="--", linewidth=1.2)
ax.vlines(new_areas, new_prices, estimates, color=CONTRAST)
ax.scatter(areas, prices, s=45, color=DATA, zorder=3)
ax.scatter(new_areas, new_prices, s=45, color=CONTRAST, marker="D", zorder=3)
ax.text(126, 262, "model", color=MODEL, ha="right")
ax.text(52, 184, "mean price", color=GUIDE)
ax.text(82, 144, "training house", color=DATA)
ax.text(107, 247, "test house", color=CONTRAST, ha="right")
ax.set(xlabel="Area (square metres)", ylabel="Price ($1,000s)", ylim=(95, 280))
plt.show()

# %% [record]
record(estimates=estimates, house_errors=np.abs(estimates - new_prices))
record(house_mae=np.mean(np.abs(estimates - new_prices)), mean_price=prices.mean())
record(flat_errors=np.abs(prices.mean() - new_prices))
record(flat_mae=np.mean(np.abs(prices.mean() - new_prices)))

# %% fit
flippers = training["flipper_length_mm"]
masses = training["body_mass_g"]

line = np.polyfit(flippers, masses, 1)  # learn
mass = np.polyval(line, 200)  # predict
print(f"Flipper 200 mm: about {mass:.0f} g")

# %% [record]
record(per_mm=line[0], mass=mass)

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
actual = test["body_mass_g"]
predicted = np.polyval(line, test["flipper_length_mm"])
line_mae = np.mean(np.abs(predicted - actual))
baseline_mae = np.mean(np.abs(masses.mean() - actual))

print(f"MAE of the line: {line_mae:.0f} g")
print(f"MAE of the baseline: {baseline_mae:.0f} g")

# %% [record]
record(line_mae=line_mae, baseline_mae=baseline_mae, mean_mass=masses.mean())
record(tiny=np.polyval(line, 100))
record(shortest=flippers.min())

# %% classify
features = ["bill_length_mm", "flipper_length_mm"]
guesses = classify(test, features)
accuracy = np.mean(guesses == test["species"])
baseline = np.mean(test["species"] == "Adelie")

print(f"Nearest neighbour: {accuracy:.0%}")
print(f"Baseline: {baseline:.0%}")

# %% [record]
record(accuracy=accuracy)
with_mass = classify(test, [*features, "body_mass_g"])
record(with_mass=np.mean(with_mass == test["species"]))

# %% regions
across, up = np.meshgrid(np.linspace(27, 66, 110), np.linspace(165, 243, 110))
everywhere = np.rec.fromarrays([across.ravel(), up.ravel()], names=features)
answers = classify(everywhere, features)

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
orders = [["Adelie", "Chinstrap", "Gentoo"], ["Chinstrap", "Adelie", "Gentoo"]]
readings = []
for names in orders:
    numbers = [names.index(name) for name in training["species"]]  # 0, 1 or 2
    readings.append(np.polyval(np.polyfit(flippers, numbers, 1), 200))
print(np.round(readings, 2))

# %% [record]
record(readings=readings)
