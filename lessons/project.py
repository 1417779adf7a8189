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
print(table.describe().loc[["min", "max"]].T, end="\n\n")

gaps, distinct = table.isna().sum(), table.nunique()
print(pd.DataFrame({"gaps": gaps, "distinct": distinct}))

# %% [record]
record(cars=len(table), unlabelled=table["mpg"].isna().sum())

# %% split
label, words = "mpg", ["origin"]
table = table.dropna(subset=label)
features = table.drop(columns=[label, "name"])
numbers = list(features.columns.drop(words))

X, X_test, y, y_test = train_test_split(
    features, table[label], test_size=0.2, random_state=0
)

# %% [record]
record(m=len(y), tests=len(y_test))


# %% prepare
def with_preparation(
    model: object,
    numbers: list,
    words: list,
) -> Pipeline:
    """Fill, scale and encode, then apply the model."""
    fill = SimpleImputer(strategy="median")
    scale = make_pipeline(fill, StandardScaler())
    encode = OneHotEncoder(handle_unknown="ignore")
    steps = [("num", scale, numbers), ("word", encode, words)]
    both = ColumnTransformer(steps, sparse_threshold=0)
    return make_pipeline(both, model)


# %% compare
folds = KFold(5, shuffle=True, random_state=0)
score = "neg_root_mean_squared_error"
trees = RandomForestRegressor(50, random_state=0)

baseline = with_preparation(DummyRegressor(), numbers, words)
line = with_preparation(Ridge(), numbers, words)
forest = with_preparation(trees, numbers, words)

errors = []  # for the figure
for each in [baseline, line, forest]:
    rmses = -cross_val_score(each, X, y, cv=folds, scoring=score)
    print(rmses.round(1), f"mean {rmses.mean():.2f}")
    errors.append(rmses)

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

# %% settings
for alpha in [0.1, 1, 10, 100]:
    each = with_preparation(Ridge(alpha=alpha), numbers, words)
    rmses = -cross_val_score(each, X, y, cv=folds, scoring=score)
    print(f"alpha {alpha}: {rmses.mean():.2f}")

# A pipeline is indexed like a list: its model is the last step.
line.fit(X, y)
names = line[0].get_feature_names_out()
for name, weight in zip(names, line[-1].coef_, strict=True):
    print(f"{weight:+.1f} {name}")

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
column = X["origin"].astype("string")
origin = column.fillna("unknown").to_numpy(str)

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
print(forest.predict(unknown[X.columns]).round())

# %% penguins
table = pd.read_csv("penguins.csv")
label, words = "species", ["island", "sex"]
table = table.dropna(subset=label)
features = table.drop(columns=[label, "year"])
numbers = list(features.columns.drop(words))
print(table[label].value_counts().to_string(), end="\n\n")

X, X_test, y, y_test = train_test_split(
    features,
    table[label],
    test_size=0.2,
    random_state=0,
    stratify=table[label],
)
folds = StratifiedKFold(5, shuffle=True, random_state=0)
candidates = [
    DummyClassifier(),
    LogisticRegression(max_iter=1000),
    RandomForestClassifier(50, random_state=0),
]

models, means = [], []
for each in candidates:
    model = with_preparation(each, numbers, words)
    scores = cross_val_score(model, X, y, cv=folds, scoring="accuracy")
    print(f"{scores.mean():.3f} {type(each).__name__}")
    models.append(model)
    means.append(scores.mean())

winner = models[np.argmax(means)]
held_out = cross_val_predict(winner, X, y, cv=folds)
truth = y.to_numpy()
print(np.unique(y))
print(confusion_matrix(y, held_out))
print("wrong rows:", X[held_out != truth].index.tolist())

groups = X["sex"].astype("string").fillna("unknown").to_numpy(str)
for group in np.unique(groups):
    own = groups == group
    right = np.mean(held_out[own] == truth[own])
    print(f"{group:8}{own.sum():4}{right:7.3f}")

for model in [models[0], winner]:
    answers = model.fit(X, y).predict(X_test)
    right = np.mean(answers == y_test)
    print(f"test: {right:.3f} {type(model[-1]).__name__}")

# %% [record]
record(species=means)
