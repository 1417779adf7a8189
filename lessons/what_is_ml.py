"""A program that gets better at naming penguins."""

from lessonkit import record, use_data

use_data("penguins.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from mlsteps.preparation import split_rows
from mlsteps.props.datasets import load_penguins
from mlsteps.props.penguin_plots import plot_species
from mlsteps.props.plots import GUIDE, MODEL

penguins = pd.DataFrame(load_penguins())
bills = penguins[["bill_length_mm", "bill_depth_mm"]].to_numpy()
species = penguins["species"].to_numpy()

# %% [record]
record(birds=len(penguins))

# %% penguins
fig, ax = plt.subplots(figsize=(5.2, 3.8))
plot_species(ax, penguins, "bill_length_mm", "bill_depth_mm")
ax.plot(46, 15, "X", color="black", markeredgecolor="white", markersize=13)
arrow = {"arrowstyle": "->", "shrinkB": 8}
ax.annotate("Who is this?", (46, 15), (29, 14.1), arrowprops=arrow)
ax.set_xlim(27, 63)
plt.show()

# %% rule
from mlsteps.neighbours import nearest_neighbour

known = np.array([[38, 21], [50, 18], [48, 15]])
answers = np.array(["Adelie", "Chinstrap", "Gentoo"])
print(nearest_neighbour(known, answers, new=np.array([46, 15])))

# %% [record]
record(distances=np.linalg.norm(known - [46, 15], axis=1))

# %% exam
training, test = split_rows(len(bills), test_size=100, seed=0)


def accuracy(seen: np.ndarray, asked: np.ndarray) -> float:
    """Learn from the rows `seen`, then take an exam on the rows `asked`."""
    known, answers = bills[seen], species[seen]
    guesses = [nearest_neighbour(known, answers, new) for new in bills[asked]]
    return np.mean(species[asked] == guesses)  # the share that is right


print(f"After 3 birds:   {accuracy(training[:3], test):.0%}")
print(f"After them all:  {accuracy(training, test):.0%}")

# %% [record]
record(training_size=len(training))
record(after_three=accuracy(training[:3], test), after_all=accuracy(training, test))

# %% curve
sizes = [1, 3, 5, 10, 20, 50, 100, len(training)]
splits = [split_rows(len(bills), 100, seed) for seed in range(40)]
curve = [
    np.mean([accuracy(seen[:size], asked) for seen, asked in splits]) for size in sizes
]
always_adelie = np.mean(species == "Adelie")

fig, ax = plt.subplots(figsize=(5.2, 3.4))
ax.plot(sizes, 100 * np.array(curve), "o-", color=MODEL, markersize=5)
ax.axhline(100 * always_adelie, color=GUIDE, linestyle="--", linewidth=1)
ax.text(240, 84, "nearest neighbour", color=MODEL, ha="right")
ax.text(240, 47, "always answer Adelie", color=GUIDE, ha="right")
ax.set(xlabel="E: penguins seen", ylabel="P: test accuracy (%)", ylim=(0, 102))
plt.show()

# %% [record]
record(curve=curve, always_adelie=always_adelie)
record(no_chinstraps=accuracy(training[species[training] != "Chinstrap"], test))
record(test_chinstraps=np.sum(species[test] == "Chinstrap"))

# %% cheat
print(f"Birds it has seen: {accuracy(training, training):.0%}")
print(f"New birds:         {accuracy(training, test):.0%}")

# %% [record]
record(on_training=accuracy(training, training))
record(three_on_training=accuracy(training[:3], training[:3]))
