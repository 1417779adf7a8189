"""A program that gets better at naming penguins."""

from lessonkit import record, share, use_data

use_data("penguins.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.patches import Circle, Ellipse, Rectangle

from mlsteps.preparation import split_rows
from mlsteps.props.datasets import columns, load_penguins
from mlsteps.props.penguin_plots import SPECIES_LOOKS, label_axes, plot_species
from mlsteps.props.plots import CONTRAST, DATA, GUIDE, MODEL

penguins = load_penguins()
features = ["bill_length_mm", "bill_depth_mm"]
bills = columns(penguins, *features).tolist()
species = penguins["species"].tolist()

# %% [record]
record(birds=len(penguins))

# %% bill
feathers, chest = "#33415c", "#dfe6ee"
top = [(0, 7.5), (16, 7), (30, 5.5), (41, 2.5), (46, -2)]
bottom = [(38, -3.5), (26, -5.5), (12, -7), (0, -7.5)]

fig, ax = plt.subplots(figsize=(5.2, 2.7))
ax.add_patch(Ellipse((-31, -38), 68, 96, color=feathers))
ax.add_patch(Ellipse((-15, -44), 34, 58, color=chest))
ax.add_patch(Ellipse((-25, 1), 58, 46, color=feathers))
ax.fill(*np.transpose(top + bottom), color=CONTRAST)
ax.plot([0, 30, 45], [-1, -0.5, -1.8], color=feathers, linewidth=1)
ax.add_patch(Circle((-15, 8), 3.6, color=chest))
ax.add_patch(Circle((-14.5, 8), 1.7, color=feathers))
ruler = {"arrowstyle": "<->", "shrinkA": 0, "shrinkB": 0}
ax.annotate("", (46, 14), (0, 14), arrowprops=ruler)
ax.annotate("", (53, 7.5), (53, -7.5), arrowprops=ruler)
ax.hlines([-7.5, 7.5], 0, 56, GUIDE, linestyles=":", linewidth=1)
ax.vlines([0, 46], [7.5, -2], 17, GUIDE, linestyles=":", linewidth=1)
ax.text(25, 19, "length: 46 mm", ha="center", fontsize=13)
ax.text(53, -16, "depth: 15 mm", ha="center", fontsize=13)
ax.set(xlim=(-70, 76), ylim=(-44, 29), aspect="equal")
ax.axis("off")
plt.show()

# %% penguins
fig, ax = plt.subplots(figsize=(5.2, 3.8))
plot_species(ax, penguins, *features)
ax.plot(46, 15, "X", color="black", markeredgecolor="white", markersize=13)
arrow = {"arrowstyle": "->", "shrinkB": 8}
ax.annotate("Who is this?", (46, 15), (29, 14.1), arrowprops=arrow)
ax.set_xlim(27, 63)
plt.show()

# %% three-birds
three = {"Adelie": (38, 21), "Chinstrap": (50, 18), "Gentoo": (48, 15)}

fig, ax = plt.subplots(figsize=(5.2, 3.3))
ax.plot([46, 46, 50], [15, 18, 18], ":", color=GUIDE, linewidth=1.2)
for name, (length, depth) in three.items():
    color, marker = SPECIES_LOOKS[name]
    ax.plot([46, length], [15, depth], color=color, linewidth=1.2)
    ax.scatter(length, depth, s=70, color=color, marker=marker)
    ax.text(length + 0.5, depth, name, color=color, va="center")
ax.plot(46, 15, "X", color="black", markeredgecolor="white", markersize=13)
ax.text(48, 18.25, "4", ha="center")
ax.text(45.7, 16.5, "3", ha="right")
ax.set(xlim=(37, 54), ylim=(13.5, 22), xticks=[38, 42, 46, 50], aspect="equal")
label_axes(ax, *features)
plt.show()

# %% rule
from mlsteps.neighbours import nearest_neighbour

known = [[38, 21], [50, 18], [48, 15]]
answers = ["an Adelie", "a Chinstrap", "a Gentoo"]
guess = nearest_neighbour(known, answers, [46, 15])
print(f"It is {guess}.")

# %% [record]
record(distances=np.linalg.norm(np.array(known) - [46, 15], axis=1))

# %% exam
training, test = split_rows(len(bills), 100, seed=0)


def accuracy(seen: list, asked: list) -> float:
    """Learn from some rows; be tested on others."""
    known = [bills[row] for row in seen]
    answers = [species[row] for row in seen]
    right = 0
    for row in asked:
        new = bills[row]
        guess = nearest_neighbour(known, answers, new)
        if guess == species[row]:
            right += 1
    return right / len(asked)


print(f"3 birds: {accuracy(training[:3], test):.0%}")
print(f"All training birds: {accuracy(training, test):.0%}")

# %% [record]
record(training_size=len(training))
record(after_three=accuracy(training[:3], test), after_all=accuracy(training, test))
share(training=[[*bills[row], species[row]] for row in training])
share(test=[[*bills[row], species[row]] for row in test])

# %% curve
sizes = [1, 3, 5, 10, 20, 50, 100, len(training)]
splits = [split_rows(len(bills), 100, seed) for seed in range(40)]
curve = [
    np.mean([accuracy(seen[:size], asked) for seen, asked in splits]) for size in sizes
]
always_adelie = species.count("Adelie") / len(species)

fig, ax = plt.subplots(figsize=(5.2, 3.4))
ax.plot(sizes, 100 * np.array(curve), "o-", color=MODEL, markersize=5)
ax.axhline(100 * always_adelie, color=GUIDE, linestyle="--", linewidth=1)
ax.text(240, 84, "nearest neighbour", color=MODEL, ha="right")
ax.text(240, 47, "always answer Adelie", color=GUIDE, ha="right")
ax.set(xlabel="E: penguins seen", ylabel="P: test accuracy (%)", ylim=(0, 102))
plt.show()

# %% [record]
record(curve=curve, always_adelie=always_adelie)
others = [row for row in training if species[row] != "Chinstrap"]
record(no_chinstraps=accuracy(others, test))
record(test_chinstraps=[species[row] for row in test].count("Chinstrap"))

points = np.array(bills)
apart = np.linalg.norm(points[:, None] - points, axis=2)
_, kinds = np.unique(species, return_inverse=True)
votes_right = []
for seen, asked in splits:
    five = seen[np.argsort(apart[asked][:, seen], kind="stable")[:, :5]]
    votes = np.eye(3)[kinds[five]].sum(axis=1)
    votes_right.append(votes.argmax(axis=1) == kinds[asked])
record(five_vote=np.mean(votes_right))

# %% nesting
fields = {
    "Artificial intelligence": "a chess program with rules written by hand",
    "Machine learning": "our penguin program; a spam filter",
    "Deep learning": "face recognition; chatbots",
}

fig, ax = plt.subplots(figsize=(5.2, 3.2))
for depth, (name, instance) in enumerate(fields.items()):
    edge, height = 0.4 * depth, 6.3 - 2.1 * depth
    box = Rectangle((edge, edge), 10 - 2 * edge, height, color=DATA, alpha=0.14)
    ax.add_patch(box)
    ax.text(5, edge + height - 0.75, name, ha="center", fontsize=15)
    ax.text(5, edge + height - 1.4, instance, ha="center", fontsize=12)
ax.set(xlim=(-0.1, 10.1), ylim=(-0.1, 6.4))
ax.axis("off")
plt.show()

# %% cheat
print(f"Seen birds: {accuracy(training, training):.0%}")
print(f"New birds: {accuracy(training, test):.0%}")

# %% [record]
record(on_training=accuracy(training, training))
record(three_on_training=accuracy(training[:3], training[:3]))
