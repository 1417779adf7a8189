"""What can be found in data that has no answers."""

from lessonkit import record, use_data

use_data("penguins.csv", "voice_story.wav", "voice_cards.wav")

# %% setup
import matplotlib.pyplot as plt
import numpy as np

from mlsteps.preparation import standardize
from mlsteps.props.cluster_plots import plot_clusters
from mlsteps.props.datasets import columns, load_penguins
from mlsteps.props.penguin_plots import label_axes, plot_species
from mlsteps.props.plots import DATA, GUIDE, MODEL
from mlsteps.props.sound import RATE, load_voices, save_sound

penguins = load_penguins()
features = ["bill_length_mm", "flipper_length_mm"]
sizes = columns(penguins, *features)  # the species is left out

# %% [record]
record(m=len(sizes))

# %% unlabelled
fig, ax = plt.subplots()
ax.scatter(*sizes.T, s=16, color=GUIDE, alpha=0.7, linewidths=0)
label_axes(ax, *features)
plt.show()

# %% method
from mlsteps.k_means import best_k_means


def find_clusters(table: np.ndarray, k: int) -> np.ndarray:
    """Sort the rows into k clusters, and return each row's cluster."""
    scaled = standardize(table, table)  # give the features the same spread
    clusters, _ = best_k_means(scaled, k)
    return clusters


# %% cluster
clusters = find_clusters(sizes, k=3)

for number in range(3):
    count = np.sum(clusters == number)
    print(f"Cluster {number}: {count} birds")

# %% clusters
fig, ax = plt.subplots()
plot_clusters(ax, sizes, clusters, size=4.5)
for number in range(3):
    middle = sizes[clusters == number].mean(axis=0)
    ring = {"boxstyle": "circle", "facecolor": "white"}
    ax.text(*middle, str(number), ha="center", va="center", bbox=ring)
label_axes(ax, *features)
plt.show()

# %% reveal
names, kinds = np.unique(penguins["species"], return_inverse=True)


def tally(clusters: np.ndarray) -> np.ndarray:
    """Count the birds: one row a species, one column a cluster."""
    table = np.zeros((len(names), clusters.max() + 1), dtype=int)
    np.add.at(table, (kinds, clusters), 1)
    return table


commonest = tally(clusters).argmax(axis=0)  # each cluster's commonest species
strays = commonest[clusters] != kinds

fig, ax = plt.subplots()
plot_species(ax, penguins, *features)
ax.texts[0].set_position((34, 169))
ax.plot(*sizes[strays].T, "o", color=MODEL, ms=9, mfc="none")
plt.show()

# %% [record]
adelie, chinstrap, gentoo = tally(clusters)
record(adelie=adelie, chinstrap=chinstrap, gentoo=gentoo)
unscaled, _ = best_k_means(sizes, 3)
record(unscaled=tally(unscaled).max(axis=0).sum() / len(sizes))
record(strays=strays.sum(), agree=np.sum(~strays), share=np.mean(~strays))

# %% mix
voices = load_voices()
story, cards = voices[:, 0], voices[:, 1]
first = story + 0.5 * cards
second = story + cards

save_sound("microphone_1.wav", first)
save_sound("microphone_2.wav", second)

# %% [record]
record(rate=RATE)

# %% separation
from mlsteps.separation import separate

# %% separate
microphones = np.column_stack([first, second])
results = separate(microphones)

save_sound("result_1.wav", results[:, 0])
save_sound("result_2.wav", results[:, 1])

# %% likeness
from mlsteps.separation import match

order, after = match(results, voices)
_, before = match(microphones, voices)
panels = {"Microphone 2": microphones[:, 1], "Separated": results[:, order[1]]}

fig, axes = plt.subplots(1, 2, sharey=True, figsize=(5.2, 2.9))
for ax, (name, sound) in zip(axes, panels.items(), strict=True):
    sign = np.sign(sound @ cards)  # a flipped sound sounds the same
    ax.plot(cards[::100], sign * sound[::100], ".", color=DATA, ms=4)
    ax.set(title=name, xlabel="The cards (original)")
axes[0].set_ylabel("Signal at the same instant")
plt.show()

# %% [record]
record(before=before[1], after=after)
halves = tally(find_clusters(sizes, 2))
record(halves=halves[:, np.argsort(halves[2])])  # the Gentoos' cluster comes last

# %% noise
scattered = np.random.default_rng(0).uniform(size=(200, 2))

fig, ax = plt.subplots(figsize=(5.2, 3))
plot_clusters(ax, scattered, find_clusters(scattered, k=3), size=4.5)
ax.set(xlabel="A random number", ylabel="Another random number")
plt.show()
