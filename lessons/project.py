"""From a raw file to an honest report."""

from lessonkit import record, use_data

use_data("auto_mpg.csv", "penguins.csv")

# %% imports
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import confusion_matrix, root_mean_squared_error
from sklearn.model_selection import (
    KFold,
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
    train_test_split,
)
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

# %% look
table = pd.read_csv("auto_mpg.csv")
summary = table.describe().loc[["min", "max"]].T
summary["gaps"] = table.isna().sum()
print(summary, end="\n\n")
print(table[["name", "origin"]].nunique().to_string())

# %% [record]
record(cars=len(table), unlabelled=table["mpg"].isna().sum())

# %% split
table = table.dropna(subset="mpg")
numbers = ["year", "cylinders", "displacement"]
numbers += ["horsepower", "weight", "acceleration"]
words = ["origin"]

X, X_test, y, y_test = train_test_split(
    table[numbers + words], table["mpg"], test_size=0.2, random_state=0
)

# %% [record]
record(m=len(y), tests=len(y_test))


# %% prepare
def with_preparation(model: object, numbers: list, words: list) -> Pipeline:
    """Fill, scale and encode the columns, then apply the model."""
    fill = SimpleImputer(strategy="median")
    for_numbers = make_pipeline(fill, StandardScaler())
    for_words = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    both = ColumnTransformer(
        [("numbers", for_numbers, numbers), ("words", for_words, words)]
    )
    return make_pipeline(both, model)


# %% compare
folds = KFold(5, shuffle=True, random_state=0)
scoring = "neg_root_mean_squared_error"
trees = RandomForestRegressor(n_estimators=50, random_state=0)

baseline = with_preparation(DummyRegressor(), numbers, words)
line = with_preparation(Ridge(), numbers, words)
forest = with_preparation(trees, numbers, words)

errors = []
for model in [baseline, line, forest]:
    scores = -cross_val_score(model, X, y, cv=folds, scoring=scoring)
    errors.append(scores)
    print(scores.round(1), f"mean {scores.mean():.2f}")

# %% [record]
record(means=np.mean(errors, axis=1))

# %% race
from mlsteps.props.plots import CONTRAST, DATA, GUIDE, MODEL

fig, ax = plt.subplots(figsize=(5.2, 3.3))
names = ["baseline", "line", "forest"]
for j, color in enumerate([GUIDE, CONTRAST, MODEL]):
    ax.plot(range(1, 6), errors[j], "o-", color=color)
    ax.text(5.15, errors[j][-1], names[j], color=color, va="center")
ax.set(xlabel="Fold", ylabel="RMSE (mpg)", xticks=range(1, 6))
ax.set(xlim=(0.7, 6), ylim=(0, 9))
plt.show()

# %% held-out
held_out = cross_val_predict(forest, X, y, cv=folds)
truth = y.to_numpy()
residuals = held_out - truth

for i in np.argsort(-np.abs(residuals))[:5]:
    name = table.loc[X.index[i], "name"]
    print(f"{residuals[i]:+3.0f} {name}")

# %% [record]
record(mae=np.abs(residuals).mean(), within=np.mean(np.abs(residuals) <= 3))
record(baseline_mae=np.abs(cross_val_predict(baseline, X, y, cv=folds) - truth).mean())

# %% misses
worst = np.argsort(-np.abs(residuals))[:5]

fig, ax = plt.subplots(figsize=(5.2, 4))
ax.plot([8, 48], [8, 48], color=GUIDE, linewidth=1)
ax.scatter(truth, held_out, s=18, color=DATA, alpha=0.6, lw=0)
ax.scatter(truth[worst], held_out[worst], s=110, facecolors="none", edgecolors=MODEL)
ax.text(10, 42, "predicted too high", color=GUIDE)
ax.text(47, 11, "predicted too low", color=GUIDE, ha="right")
ax.set(xlabel="True mpg", ylabel="Predicted mpg")
plt.show()

# %% groups
rmse = root_mean_squared_error
guesses = cross_val_predict(baseline, X, y, cv=folds)
origin = X["origin"].to_numpy(str)

print("origin  cars  baseline  forest")
for place in np.unique(origin):
    own = origin == place
    before = rmse(truth[own], guesses[own])
    after = rmse(truth[own], held_out[own])
    print(f"{place:7}{own.sum():5}{before:10.1f}{after:8.1f}")

# %% [record]
masks = [origin == "Japan", origin == "USA"]
by_origin = np.array([rmse(truth[own], held_out[own]) for own in masks])
record(by_origin=by_origin, relative=by_origin / [truth[own].mean() for own in masks])

# %% future
past = X["year"] < 1980
for model in [baseline, forest]:
    later = model.fit(X[past], y[past]).predict(X[~past])
    print(f"{rmse(y[~past], later):.1f}")

# %% [record]
record(future=rmse(y[~past], later), too_low=np.mean(y[~past] - later))
record(shuffled=rmse(y[~past], held_out[~past]))

# %% final-test
for model in [baseline, forest]:
    model.fit(X, y)
    print(f"{rmse(y_test, model.predict(X_test)):.2f}")

# %% [record]
record(final=[rmse(y_test, model.predict(X_test)) for model in [baseline, forest]])

# %% deliver
unknown = pd.read_csv("auto_mpg.csv")
unknown = unknown[unknown["mpg"].isna()]
print(forest.predict(unknown[numbers + words]).round())

# %% penguins
birds = pd.read_csv("penguins.csv").dropna(subset="species")
numbers = ["bill_length_mm", "bill_depth_mm"]
numbers += ["flipper_length_mm", "body_mass_g"]
words = ["island", "sex"]
labels = birds["species"]

X, X_test, y, y_test = train_test_split(
    birds[numbers + words], labels, test_size=0.2, random_state=0, stratify=labels
)
folds = StratifiedKFold(5, shuffle=True, random_state=0)
candidates = [
    DummyClassifier(strategy="most_frequent"),
    LogisticRegression(max_iter=1000),
    RandomForestClassifier(n_estimators=50, random_state=0),
]
models = [with_preparation(each, numbers, words) for each in candidates]

means = []
for model in models:
    scores = cross_val_score(model, X, y, cv=folds, scoring="accuracy")
    means.append(scores.mean())
    print(f"cross-validation: {scores.mean():.3f}")

winner = models[np.argmax(means)]
print(confusion_matrix(y, cross_val_predict(winner, X, y, cv=folds)))

for model in [models[0], winner]:
    answers = model.fit(X, y).predict(X_test)
    print(f"test: {np.mean(answers == y_test):.3f}")

# %% [record]
record(species=means)
