"""What can be found in data that has no answers."""

from lessonkit import record, use_data

use_data("penguins.csv", "voice_story.wav", "voice_cards.wav")

# %% setup
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from mlsteps.preparation import standardize
from mlsteps.props.cluster_plots import plot_clusters
from mlsteps.props.datasets import load_penguins
from mlsteps.props.penguin_plots import label_axes, plot_species
from mlsteps.props.plots import DATA, GUIDE, MODEL
from mlsteps.props.sound import RATE, load_voices, save_sound

penguins = pd.DataFrame(load_penguins())
features = ["bill_length_mm", "flipper_length_mm"]
sizes = penguins[features].to_numpy()  # the species is left out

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
    clusters, _ = best_k_means(standardize(table, table), k)
    return clusters


# %% cluster
clusters = find_clusters(sizes, k=3)

print("penguins in each cluster:", np.bincount(clusters))

# %% [record]
record(counts=np.bincount(clusters))

# %% clusters
fig, ax = plt.subplots()
plot_clusters(ax, sizes, clusters, size=4.5)
for j in range(3):
    middle = sizes[clusters == j].mean(axis=0)
    ring = {"boxstyle": "circle", "facecolor": "white"}
    ax.text(*middle, str(j), ha="center", va="center", bbox=ring)
label_axes(ax, *features)
plt.show()

# %% reveal
table = pd.crosstab(penguins["species"], clusters)
names = table.idxmax().to_numpy()  # each cluster's commonest species
strays = names[clusters] != penguins["species"].to_numpy()

fig, ax = plt.subplots()
plot_species(ax, penguins, *features)
ax.texts[0].set_position((34, 169))
ax.plot(*sizes[strays].T, "o", color=MODEL, ms=9, mfc="none")
plt.show()

# %% [record]
record(adelie=table.loc["Adelie"].to_numpy(), gentoo=table.loc["Gentoo"].to_numpy())
record(chinstrap=table.loc["Chinstrap"].to_numpy())
record(strays=strays.sum(), agree=np.sum(~strays), share=np.mean(~strays))

# %% mix
voices = load_voices()
story, cards = voices.T
microphones = np.column_stack([story + 0.5 * cards, story + cards])

save_sound("microphone_1.wav", microphones[:, 0])
save_sound("microphone_2.wav", microphones[:, 1])

# %% [record]
record(rate=RATE)

# %% separation
from mlsteps.separation import separate

# %% separate
results = separate(microphones)  # it never sees the original voices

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
record(halves=pd.crosstab(penguins["species"], find_clusters(sizes, 2)).to_numpy())

# %% noise
scattered = np.random.default_rng(0).uniform(size=(200, 2))

fig, ax = plt.subplots(figsize=(5.2, 3))
plot_clusters(ax, scattered, find_clusters(scattered, k=3), size=4.5)
ax.set(xlabel="A random number", ylabel="Another random number")
plt.show()
