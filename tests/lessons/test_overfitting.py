import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from mlsteps.exercises.held_out_residuals import held_out_residuals
from tests.oracles import best_line

PENALTIES = [0, 0.001, 0.01, 0.1, 1, 100]
rng = np.random.default_rng(46)


def readings(hours):
    truth = 15 + 5 * np.cos(2 * np.pi * (hours - 15) / 24)
    return (hours[:, None] - 12) / 12, truth + rng.standard_normal(len(hours))


train = readings(np.linspace(1, 23, 10))
validation = readings(1 + 22 * rng.random(50))
held_out = readings(1 + 22 * rng.random(50))
hundred = readings(np.linspace(1, 23, 100))
thousand = readings(np.linspace(1, 23, 1000))


def model(degree, penalty=0, data=train):
    powers = PolynomialFeatures(degree, include_bias=False)
    ridge = Ridge(alpha=penalty, solver="svd")
    return make_pipeline(powers, StandardScaler(), ridge).fit(*data)


def error(fitted, data):
    return root_mean_squared_error(data[1], fitted.predict(data[0]))


def largest(fitted):
    return np.abs(fitted[-1].coef_).max()


def expected():
    mean = train[1].mean()
    return {
        # By hand.
        "parabola": [5, -4.5, 1.5],
        "misses": [1.5, 2],
        "charges": [2.25, 1],
        "totals": [3.75, 3],
        "mean_reading": mean,
        # With centred features, a charged intercept is sum(y) / (m + penalty).
        "too_cold": mean / 11,
        "seen": pytest.approx([error(model(d), train) for d in range(1, 10)], abs=1e-6),
        "unseen": [error(model(d), validation) for d in range(1, 10)],
        "best_degree": min(range(1, 10), key=lambda d: error(model(d), validation)),
        "largest": [largest(model(d)) for d in (5, 9)],
        "more_data": error(model(9, data=hundred), validation),
    }


def printed():
    best, mean = expected()["best_degree"], train[1].mean()
    return {
        "powers": [[1, 1, 1], [1, 2, 4], [1, 3, 9], [5, -4.5, 1.5]],
        "degrees": best,
        "ridge": [
            [p, error(model(9, p), train), error(model(9, p), validation)]
            for p in PENALTIES
        ],
        "final-test": error(model(best), held_out),
        "charged-intercept": [mean, mean, mean * 10 / 11],
    }


def gaps_from_the_truth(plot, fitted):
    truth, curve = plot.lines
    assert curve[:, 1] == pytest.approx(fitted.predict(curve[:, :1] / 12 - 1), abs=1e-5)
    assert plot.dots[0][:, 1] == pytest.approx(train[1])
    return np.abs(curve - truth)[:, 1]


def test_figure_three_fits(figure):
    fits = [model(degree) for degree in (1, 5, 9)]
    line, middle, wild = map(gaps_from_the_truth, figure("three-fits"), fits)
    assert middle.mean() < wild.mean() < line.mean()
    assert min(wild[:15].max(), wild[-15:].max()) > middle.max()


def test_figure_error_curves(figure):
    noise, seen, unseen, star = figure("error-curves")[0].lines
    assert seen[:, 1].tolist() == expected()["seen"]
    assert unseen[:, 1] == pytest.approx(expected()["unseen"])
    assert np.all(unseen[:, 1] > np.maximum(seen[:, 1], noise[0, 1]))
    assert star[0] == pytest.approx(unseen[unseen[:, 1].argmin()])


def test_figure_two_penalties(figure):
    fits = [model(9, 0.01), model(9, 100)]
    light, heavy = map(gaps_from_the_truth, figure("two-penalties"), fits)
    assert light.mean() < 1 < 2 < heavy.mean()


def test_training_error_falls_to_zero_and_validation_error_turns(lesson):
    seen, unseen = lesson.values["seen"], lesson.values["unseen"]
    assert seen == sorted(seen, reverse=True)
    assert seen[-1] == 0
    assert list(np.sign(np.diff(unseen))) == [-1] * 4 + [1] * 4


def test_these_readings_are_typical_of_other_days(lesson):
    def day():
        x, y = readings(np.linspace(1, 23, 10))
        new_x, new_y = readings(1 + 22 * rng.random(50))
        fits = [np.polyfit(x[:, 0], y, degree) for degree in range(1, 10)]
        return [np.mean((np.polyval(f, new_x[:, 0]) - new_y) ** 2) ** 0.5 for f in fits]

    low, high = np.percentile([day() for _ in range(100)], [5, 95], axis=0)
    assert np.all((low < lesson.values["unseen"]) & (lesson.values["unseen"] < high))


def test_a_penalty_raises_training_error_and_nearly_matches_the_best_degree(lesson):
    unseen = [error(model(9, p), validation) for p in PENALTIES]
    assert np.all(np.diff([error(model(9, p), train) for p in PENALTIES]) > 0)
    assert list(np.sign(np.diff(unseen))) == [-1] * 2 + [1] * 3
    assert 0 < min(unseen) - min(lesson.values["unseen"]) < 0.05


def test_the_two_lines_are_the_best_without_and_with_the_penalty():
    x, y = [[1], [2], [3]], [2, 2, 5]
    ridge = Ridge(alpha=1).fit(x, y)
    assert best_line(x, y) == pytest.approx((1.5, 0))
    assert (*ridge.coef_, ridge.intercept_) == pytest.approx((1, 1))


def test_the_test_error_almost_agrees_with_the_winning_score(lesson):
    winning = min(lesson.values["unseen"])
    assert printed()["final-test"] == pytest.approx(winning, abs=0.05)


def test_descent_finds_the_same_weights(lesson):
    assert lesson.cells["descent"].output["en"].strip() == "same answer: True"


def test_a_huge_penalty_predicts_the_mean():
    predictions = model(9, 1e6).predict(validation[0])
    assert predictions == pytest.approx(train[1].mean(), abs=0.001)


def test_more_data_cures_overfitting_but_not_underfitting(lesson):
    line = model(1, data=thousand)
    assert lesson.values["more_data"] < min(lesson.values["unseen"])
    assert min(error(line, thousand), error(line, validation)) > 2.5


def test_the_exercise_is_leave_one_out_cross_validation():
    small = np.array([[1, 1], [1, 2], [1, 3]]), np.array([2, 2, 5])
    assert held_out_residuals(*small, 0) == pytest.approx([-3, 1.5, -3])
    X, y = PolynomialFeatures(4).fit_transform(train[0]), train[1]
    predictions = cross_val_predict(Ridge(0.1), X[:, 1:], y, cv=LeaveOneOut())
    assert held_out_residuals(X, y, 0.1) == pytest.approx(predictions - y)
