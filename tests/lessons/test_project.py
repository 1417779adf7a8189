"""The preparation, the folds and the scores are redone here without pipelines."""

import functools

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import StratifiedKFold, train_test_split

from mlsteps.exercises.group_report import group_report
from tests.oracles import ROOT

raw = pd.read_csv(ROOT / "data/auto_mpg.csv")
cars, unlabelled = raw[raw["mpg"].notna()], raw[raw["mpg"].isna()]
order = np.random.RandomState(0).permutation(398)
test, train = cars.iloc[order[:80]], cars.iloc[order[80:]]
truth = train["mpg"].to_numpy()
FOLDS = np.array_split(np.random.RandomState(0).permutation(318), 5)
LATE = train["year"].to_numpy() >= 1980
PLACES = [train["origin"].to_numpy() == p for p in ("Europe", "Japan", "USA")]


def rmse(residuals):
    return np.sqrt(np.mean(np.square(residuals)))


def fitted(model, old, new, label, numbers, words):
    medians = old[numbers].median()
    filled = old[numbers].fillna(medians)

    def prepared(rows):
        scaled = (rows[numbers].fillna(medians) - filled.mean()) / filled.std(ddof=0)
        hot = [
            rows[word].fillna("~") == value
            for word in words
            for value in sorted(set(old[word].fillna("~")))
        ]
        return np.column_stack([scaled, *hot])

    return model.fit(prepared(old), old[label]).predict(prepared(new))


COLUMNS = "mpg", list(cars.columns[2:8]), ["origin"]


def misses(kind, old, new):
    if kind == "mean":
        return old["mpg"].mean() - new["mpg"].to_numpy()
    forest = RandomForestRegressor(50, random_state=0)
    model = {"line": Ridge(), "forest": forest}.get(kind, Ridge(kind))
    return fitted(model, old, new, *COLUMNS) - new["mpg"].to_numpy()


@functools.cache
def held_out(kind):
    residuals = np.zeros(318)
    for held in FOLDS:
        residuals[held] = misses(kind, train.drop(train.index[held]), train.iloc[held])
    return residuals


def by_fold():
    kinds = "mean", "line", "forest"
    return np.array([[rmse(held_out(kind)[held]) for held in FOLDS] for kind in kinds])


def worst():
    return np.argsort(np.abs(held_out("forest")))[::-1][:5]


@functools.cache
def species():
    """The numbers that the solution prints, in order."""
    birds = pd.read_csv(ROOT / "data/penguins.csv")
    old, new = train_test_split(
        birds, test_size=0.2, random_state=0, stratify=birds["species"]
    )
    columns = "species", list(birds.columns[2:6]), ["island", "sex"]
    splitter = StratifiedKFold(5, shuffle=True, random_state=0)
    line, forest = LogisticRegression(), RandomForestClassifier(50, random_state=0)
    answers = np.full((3, len(old)), "Adelie", dtype=object)
    for rows, held in splitter.split(old, old["species"]):
        for row, model in [(1, line), (2, forest)]:
            answers[row, held] = fitted(model, old.iloc[rows], old.iloc[held], *columns)
    labels = old["species"].to_numpy()
    final = ["Adelie", fitted(line, old, new, *columns)]
    right, sex = answers[1] == labels, old["sex"].fillna("~").to_numpy()
    return (
        [152, 124, 68],  # as published
        np.mean(answers == labels, axis=1),  # the five folds are of equal size
        pd.crosstab(labels, answers[1]).to_numpy(),
        old.index[~right].to_numpy(),
        [[np.sum(sex == s), right[sex == s].mean()] for s in sorted(set(sex))],
        [np.mean(new["species"] == said) for said in final],
    )


@functools.cache
def expected():
    residuals = held_out("forest")
    future = misses("forest", train[~LATE], train[LATE])
    return {
        "cars": 406,
        "unlabelled": 8,
        "m": 318,
        "tests": 80,
        "means": by_fold().mean(axis=1),
        "mae": np.abs(residuals).mean(),
        "within": np.mean(np.abs(residuals) <= 3),
        "baseline_mae": np.abs(held_out("mean")).mean(),
        "by_origin": [rmse(residuals[own]) for own in PLACES[1:]],
        "relative": [rmse(residuals[own]) / truth[own].mean() for own in PLACES[1:]],
        "future": rmse(future),
        "too_low": -future.mean(),
        "shuffled": rmse(residuals[LATE]),
        "final": [rmse(misses(kind, train, test)) for kind in ("mean", "forest")],
        "species": species()[1],
    }


def printed():
    # The ranges and gaps published with the data set.
    look = [1970, 1982, 3, 8, 68, 455, 46, 230, 1613, 5140, 8, 24.8, 9, 46.6]
    gaps = {"horsepower": 6, "mpg": 8}
    look += [[gaps.get(name, 0), len(set(raw[name].dropna()))] for name in raw]
    line = Ridge()
    fitted(line, train, test, *COLUMNS)
    penalties = [
        [alpha, np.mean([rmse(held_out(alpha)[held]) for held in FOLDS])]
        for alpha in (0.1, 1, 10, 100)
    ]
    first, second, honda, datsun, fifth = held_out("forest")[worst()]
    return {
        "look": look,
        "compare": [[scores, scores.mean()] for scores in by_fold()],
        "settings": [penalties, line.coef_],
        "held-out": [first, second, honda, 1500, datsun, 280, fifth],
        "groups": [
            [own.sum(), rmse(held_out("mean")[own]), rmse(held_out("forest")[own])]
            for own in PLACES
        ],
        "future": [
            rmse(misses("mean", train[~LATE], train[LATE])),
            expected()["future"],
        ],
        "final-test": expected()["final"],
        "deliver": misses("forest", train, unlabelled.assign(mpg=0)),
        "penguins": list(species()),
    }


def test_the_claims_in_words(lesson):
    values = lesson.values
    assert train["name"].iloc[worst()].str.contains("diesel").sum() == 2
    assert np.mean(cars["name"].value_counts() <= 2) > 0.9
    assert np.abs(held_out("forest")).max() > 10
    assert all(after < before for _, before, after in printed()["groups"])
    assert values["by_origin"][0] > values["by_origin"][1]
    assert values["relative"][0] < values["relative"][1]
    japan = np.sort(np.abs(held_out("forest")[PLACES[1]]))
    assert rmse(japan[:-2]) < 0.85 * rmse(japan)  # two misses move a small group
    assert values["means"][2] - values["final"][1] < np.ptp(by_fold()[2])
    assert values["future"] > values["shuffled"] and values["too_low"] > 0
    assert values["final"][1] < values["means"][2]
    assert values["species"][2] == pytest.approx(values["species"][1], abs=0.01)


def test_figure_race(figure):
    (plot,) = figure("race")
    baseline, line, forest = (drawn[:, 1] for drawn in plot.lines)
    assert np.allclose([baseline, line, forest], by_fold())
    assert [text[0] for text in plot.texts] == ["baseline", "line", "forest"]
    assert np.sum(forest < line) == 4 and np.all(baseline - line > line - forest)


def test_figure_misses(figure):
    (plot,) = figure("misses")
    residuals = held_out("forest")
    assert np.allclose(plot.dots[0].T, [truth, truth + residuals])
    assert np.allclose(plot.dots[1], plot.dots[0][worst()])
    assert np.sum(residuals[worst()] < 0) == 4 and np.all(residuals[truth > 40] < 0)


def test_the_exercises_example_by_hand():
    y, said = np.array([[20, 30, 25, 40], [21, 27, 32, 43]])
    report = group_report(y, said, np.array([0, 1, 0, 1]))
    assert np.allclose(report, [[2, 4, 5], [2, 0, 3]])
