import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from mlsteps.exercises.scale_to_range import scale_to_range
from mlsteps.preparation import standardize
from tests.oracles import ROOT, best_line, theta_after

cars = pd.read_csv(ROOT / "data/auto_mpg.csv").dropna()
order = np.random.default_rng(0).permutation(392)
held_out, train = cars.iloc[order[:80]], cars.iloc[order[80:]]
NAMES = ["weight", "year"]
features, y = train[NAMES].to_numpy(float), train["mpg"].to_numpy()
scaled = StandardScaler().fit_transform(features)
raw_model = LinearRegression().fit(features, y)
scaled_model = LinearRegression().fit(scaled, y)
japanese = held_out[held_out["origin"] == "Japan"]
new = japanese[NAMES].to_numpy(float)


def design(x):
    return np.column_stack([np.ones(len(x)), x])


def error(*names):
    model = LinearRegression().fit(train[list(names)], y)
    return root_mean_squared_error(
        held_out["mpg"], model.predict(held_out[list(names)])
    )


def expected():
    baseline = root_mean_squared_error(held_out["mpg"], np.full(80, y.mean()))
    return {
        "m": 312,
        "errors": [baseline, error("weight"), error(*NAMES)],
        "with_power": error(*NAMES, "horsepower"),
        "best": [raw_model.intercept_, *raw_model.coef_],
        "per_thousand": -1000 * raw_model.coef_[0],
        "per_year": raw_model.coef_[1],
        "by_hand": raw_model.predict([[3000, 1980]])[0],
        "future": pytest.approx(raw_model.predict([[3000, 2050]])[0], rel=1e-4),
        "year_alone": best_line(features[:, 1], y)[0],
        "theta": pytest.approx([y.mean(), *scaled_model.coef_], rel=1e-4),
        # By hand.
        "four_mean": 3000,
        "four_std": 1000,
        "four_scaled": [-1.4, -0.2, 0.2, 1.4],
        "four_ranged": [0, 3 / 7, 4 / 7, 1],
        "true_mean": japanese["mpg"].mean(),
        "unscaled": round(scaled_model.predict(new).mean(), -2),
        "own": y.mean(),  # any group, centred on itself, is average
    }


def printed():
    values = expected()
    best = values["best"]
    stuck = theta_after(design(features), y, np.zeros(3), 1e-7, 10_000)
    return {
        "solve": best,
        "scores": values["errors"],
        "stuck": stuck[[0, 2]],
        "standardize": values["four_scaled"],
        "verify": [values["theta"]] * 2,
        "predict": values["by_hand"],
        "convert": best,
        "slips": [
            values["true_mean"],
            raw_model.predict(new).mean(),
            pytest.approx(scaled_model.predict(new).mean(), rel=1e-4),
            y.mean(),
        ],
    }


def test_figure_scatter(figure):
    older, newer = figure("scatter")[0].dots
    assert_allclose(older, train[train["year"] < 1977][["weight", "mpg"]])
    assert_allclose(newer, train[train["year"] >= 1977][["weight", "mpg"]])
    for weight in (2000, 3000, 4000):
        low, high = (np.polyval(best_line(*d.T), weight) for d in (older, newer))
        assert low < high


def test_figure_valley(figure):
    left = []
    for plot, x in zip(figure("valley"), [features, scaled], strict=True):
        path, star = plot.lines
        assert len(path) == 11
        assert star[0] == pytest.approx(best_line(x[:, 0], y))
        left.append(np.linalg.norm(path[-1] - star) / np.linalg.norm(star))
    assert left[0] > 0.999
    assert left[1] < 0.001


def test_the_year_helps_and_horsepower_does_not(lesson):
    baseline, one, two = lesson.values["errors"]
    assert two < 0.8 * one < 0.5 * baseline
    assert lesson.values["with_power"] == pytest.approx(two, abs=0.05)
    assert round(lesson.values["with_power"], 2) == round(two, 2)
    assert train["weight"].corr(train["horsepower"]) > 0.8


def test_the_printed_digits_are_enough_to_predict_by_hand(lesson):
    lines = lesson.cells["solve"].output["en"].splitlines()
    shown = np.array([float(line.split()[-1]) for line in lines])
    assert round(shown @ [1, 3000, 1980], 1) == round(lesson.values["by_hand"], 1)


def test_newer_cars_are_lighter_so_the_year_alone_takes_more_credit(lesson):
    assert train["weight"].corr(train["year"]) < -0.2
    assert lesson.values["year_alone"] > 1.4 * lesson.values["per_year"]
    assert sorted(set(train["year"])) == list(range(1970, 1983))


def test_twice_the_rate_diverges():
    assert 1e-7 < 2 * len(y) / np.linalg.norm(design(features), 2) ** 2 < 2e-7


def test_weight_matters_about_twice_as_much_as_the_year():
    assert round(-scaled_model.coef_[0] / scaled_model.coef_[1]) == 2


def test_min_max_scaling_lets_descent_arrive_too():
    X = design(MinMaxScaler().fit_transform(features))
    end = theta_after(X, y, np.zeros(3), 0.5, 1000)
    assert_allclose(X @ end, raw_model.predict(features), atol=0.001)


def test_scaling_changes_the_parameters_but_no_prediction():
    assert not np.allclose(raw_model.coef_, scaled_model.coef_)
    assert_allclose(raw_model.predict(features), scaled_model.predict(scaled))


def test_only_the_training_statistics_predict_the_japanese_cars_well(lesson):
    truth = lesson.values["true_mean"]
    assert new[:, 0].mean() < 0.8 * features[:, 0].mean()
    assert raw_model.predict(new).mean() == pytest.approx(truth, rel=0.1)
    assert lesson.values["own"] < 0.85 * truth


def test_one_car_scaled_by_itself_is_nan():
    with pytest.warns(RuntimeWarning):
        assert np.isnan(standardize(features[:1], features[:1])).all()


def test_the_exercise_is_min_max_scaling():
    training, new = features[:100], features[100:]
    reference = MinMaxScaler().fit(training).transform(new)
    assert_allclose(scale_to_range(new, training), reference, atol=1e-12)
    flippers = scale_to_range(np.array([[190], [230]]), np.array([[180], [220]]))
    assert flippers.tolist() == [[0.25], [1.25]]
