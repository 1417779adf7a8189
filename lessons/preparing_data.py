"""From a table with gaps and words to an honest score."""

from lessonkit import record, use_data

use_data("penguins.csv")

# %% setup
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from mlsteps.arrays import Matrix, Vector
from mlsteps.linear import add_intercept, normal_equation
from mlsteps.metrics import rmse
from mlsteps.preparation import split_rows, standardize  # noqa: F401
from mlsteps.props.plots import CONTRAST, DATA, MODEL, OPTIMUM

# %% look
table = pd.read_csv("penguins.csv")
table = table[["species", "sex", "flipper_length_mm", "body_mass_g"]]
table.columns = ["species", "sex", "flipper", "mass"]

print(table.head(4), end="\n\n")
print(table.isna().sum().to_string(), end="\n\n")
print(table.describe().loc[["min", "max"]])

# %% [record]
record(birds=len(table))

# %% arrays
table = table.dropna(subset="mass")

y = table["mass"].to_numpy(float)
numbers = table[["flipper"]].to_numpy(float)  # (m, 1)
species = table["species"].to_numpy(str)
sex = table["sex"].fillna("unknown").to_numpy(str)

# %% split
rows, test_rows = split_rows(len(y), 100, seed=2)

# %% [record]
record(m=len(rows))

# %% fill
from mlsteps.cleaning import fill_gaps

small = np.array([[180], [np.nan], [230], [190]])
print(fill_gaps(small, training=small).T)

# %% numbered
names = ["Adelie", "Chinstrap", "Gentoo"]
codes = np.array([names.index(name) for name in species[rows]])
line = normal_equation(add_intercept(codes), y[rows])
spread = np.random.default_rng(0).uniform(-0.15, 0.15, len(rows))
means = [y[rows][codes == code].mean() for code in range(3)]

fig, ax = plt.subplots(figsize=(5.2, 3.5))
ax.scatter(codes + spread, y[rows], s=12, color=DATA, alpha=0.45, lw=0)
ax.hlines(means, np.arange(3) - 0.25, np.arange(3) + 0.25, color=OPTIMUM, lw=3)
ax.plot([0, 1, 2], add_intercept(np.arange(3)) @ line, "o-", color=MODEL)
ax.text(1.45, 4750, "best line", color=MODEL, ha="right")
ax.text(1.28, means[1], "mean", color=OPTIMUM, va="center")
ax.set_xticks(range(3), ["0: Adelie", "1: Chinstrap", "2: Gentoo"])
ax.set_ylabel("Body mass (g)")
plt.show()

# %% [record]
record(too_heavy=line.sum() - means[1])

# %% one-hot
from mlsteps.cleaning import one_hot

all_species = np.unique(species[rows])
print(all_species)
print(one_hot(np.array(["Gentoo", "Adelie"]), all_species))

# %% features
all_sexes = np.unique(sex[rows])
features = np.column_stack(
    [
        numbers,
        one_hot(species, all_species[1:]),
        one_hot(sex, all_sexes[1:]),
    ]
)

# %% score
from mlsteps.cleaning import prepare


def test_error(features: Matrix) -> float:
    train, test = features[rows], features[test_rows]
    theta = normal_equation(prepare(train, train), y[rows])
    return rmse(y[test_rows], prepare(test, train) @ theta)


baseline = rmse(y[test_rows], y[rows].mean())
print(f"baseline:    {baseline:.0f} g")
print(f"flipper:     {test_error(numbers):.0f} g")
print(f"all columns: {test_error(features):.0f} g")

# %% [record]
record(full=test_error(features))
record(gain=test_error(numbers) - test_error(features))
holed = features.copy()
holed[test_rows[:20], 0] = np.nan
record(holed=test_error(holed))
record(with_species=test_error(features[:, :3]))
record(with_sex=test_error(features[:, [0, 3, 4]]))

# %% pairs
pair = np.random.default_rng(0).permutation(len(y)) // 2


def pair_means(known: Vector) -> Matrix:
    """For each bird, the mean mass of the known birds in its pair."""
    means = np.full((len(y), 1), np.nan)
    for number in np.unique(pair[known]):
        members = known[pair[known] == number]
        means[pair == number] = y[members].mean()
    return means


# %% leak
leaky = pair_means(np.arange(len(y)))  # uses every bird
honest = pair_means(rows)  # uses the training birds

print(f"baseline: {baseline:4.0f} g")
print(f"leaky:    {test_error(leaky):4.0f} g")
print(f"honest:   {test_error(honest):4.0f} g")

# %% [record]
record(leaky=test_error(leaky))

# %% leak-picture
fig, axes = plt.subplots(1, 2, figsize=(5.2, 3), sharey=True, layout="constrained")
for ax, column, color, title in [
    (axes[0], leaky, CONTRAST, "Leaky"),
    (axes[1], honest, DATA, "Honest"),
]:
    filled = fill_gaps(column[test_rows], column[rows])
    ax.scatter(filled[:, 0], y[test_rows], s=14, color=color, lw=0)
    ax.set(title=title, xlabel="Mean of the pair (g)", xlim=(2500, 6500))
axes[0].set_ylabel("Body mass (g)")
plt.show()
