import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlsteps.exercises.weighted_log_loss import weighted_log_loss
from tests.oracles import best_line, penguins

birds = penguins()
kept = birds["species"] != "Gentoo"
bills = np.column_stack([birds["bill_length_mm"], birds["bill_depth_mm"]])[kept]
labels = birds["species"][kept] == "Chinstrap"
held_out, train = np.split(np.random.default_rng(1).permutation(len(labels)), [60])
lengths, y = bills[train, :1], labels[train]


def model(features, answers):
    logistic = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-12)
    return make_pipeline(StandardScaler(), logistic).fit(features, answers)


def theta(fitted):
    return [*fitted[-1].intercept_, *fitted[-1].coef_[0]]


def boundary(fitted):
    at_0, at_1 = fitted.decision_function([[0], [1]])
    return at_0 / (at_0 - at_1)


def expected():
    one, two = model(lengths, y), model(bills[train], y)
    w, b = best_line(lengths, y)
    p = two.predict_proba(bills[train])[:, 1]
    small_p = expit([-2, 0, 2])
    truth = [1 - small_p[0], 0.5, 1 - small_p[2]]
    return {
        "m": 151 + 68 - 60,
        "longest": 58,
        "highest": w * 58 + b,
        "lowest": w * lengths.min() + b,
        "small_p": small_p,
        "small_truth": truth,
        "small_losses": -np.log(truth),
        "small_cost": log_loss([0, 1, 0], small_p),
        "start_cost": np.log(2),
        "swapped": theta(model(lengths, ~y)),
        "boundary": boundary(one),
        "chances": one.predict_proba([[40], [44], [48]])[:, 1],
        "final_cost": log_loss(y, p),
        "training_misses": np.sum(two.predict(bills[train]) != y),
        "test_right": np.sum(two.predict(bills[held_out]) == labels[held_out]),
        "test_adelies": np.sum(~labels[held_out]),
        "at_19": pytest.approx(two.predict_proba([[45, 19], [46, 19]])[:, 1], rel=1e-3),
    }


def printed():
    values, two = expected(), model(bills[train], y)
    small_p, scores = values["small_p"], two.decision_function(bills[train])
    # At a thousand times theta, only the misnamed birds count.
    errors = (scores > 0) - 1.0 * y
    X = np.column_stack([np.ones(len(y)), two[0].transform(bills[train])])
    # The misplaced bracket, term by term.
    wrong = (np.log(small_p[0]) - 1 + np.log(2) + np.log(small_p[2]) - 1) / 3
    return {
        "sigmoid": small_p,
        "by-hand": values["small_losses"],
        "descent": theta(model(lengths, y)),
        "two-features": two.predict_proba([[44, 17], [44, 20]])[:, 1],
        "log-of-zero": [np.nan, 0],
        "stable": [1000 * np.mean(errors * scores), errors @ X / len(y)],
        "misplaced-bracket": [1, values["small_cost"], 1, wrong],
    }


def test_figure_line(figure):
    (plot,) = figure("line")
    for label, dots in enumerate(plot.dots):
        assert dots.tolist() == [[x, label] for x in lengths[y == label, 0]]
    x, heights = plot.lines[-1].T
    assert heights == pytest.approx(np.polyval(best_line(lengths, y), x))
    assert heights[0] < 0 < 1 < heights[-1]


def test_figure_sigmoid_curve(figure):
    z, p = figure("sigmoid-curve")[0].lines[0].T
    assert p == pytest.approx(expit(z))


def test_figure_loss_curves(figure):
    (plot,) = figure("loss-curves")
    for label, curve, (name, at, _) in zip([1, 0], plot.lines, plot.texts, strict=True):
        for p, loss in curve[::20]:
            assert loss == pytest.approx(log_loss([label], [p], labels=[0, 1]))
        assert ("Chinstrap" in name) == (at < 0.5) == label


def test_figure_fitted_curve(figure):
    _, curve, upright = figure("fitted-curve")[0].lines
    fitted = model(lengths, y)
    assert curve[:, 1] == pytest.approx(fitted.predict_proba(curve[:, :1])[:, 1])
    assert upright[0, 0] == pytest.approx(boundary(fitted))


def test_figure_boundary(figure):
    (plot,) = figure("boundary")
    curves, fitted = plot.contours[0] | plot.contours[1], model(bills[train], y)
    for p, points in curves.items():
        assert fitted.predict_proba(points)[:, 1] == pytest.approx(p, abs=0.01)
    assert (
        curves[0.1][:, 0].mean() < curves[0.5][:, 0].mean() < curves[0.9][:, 0].mean()
    )


def test_the_species_overlap_around_44_mm():
    assert lengths[y].min() < 44 < lengths[~y].max()


def test_the_line_charges_the_clearest_bird_as_much_as_a_toss_up(lesson):
    assert lesson.values["lowest"] < 0
    assert lesson.values["highest"] - 1 == pytest.approx(0.5, abs=0.01)


def test_depth_settles_what_length_cannot(lesson):
    shallow, deep = printed()["two-features"]
    assert shallow > 0.9 > lesson.values["chances"][1] > 0.1 > deep
    assert lesson.values["at_19"][0] < 0.5 < lesson.values["at_19"][1]
    assert lesson.values["test_right"] == len(held_out)


def test_where_the_plain_formulas_fail():
    assert expit(36.0) < 1 == expit(37.0)
    assert 709 < np.log(np.finfo(float).max) < 710


def test_without_overlap_larger_weights_always_cost_less():
    scores = np.array([-2, -1, 1, 3])
    costs = [log_loss(scores > 0, expit(size * scores)) for size in (1, 2, 4, 8)]
    assert np.all(np.diff(costs) < 0)


def test_the_exercise_weights_the_chinstraps_losses():
    scores = lengths[:, 0] / 2 - 22
    total = log_loss(y, expit(scores), sample_weight=1 + 2 * y, normalize=False)
    assert weighted_log_loss(scores, 1 * y, 3) == pytest.approx(total / len(y))
    assert weighted_log_loss(np.full(2, 40), np.array([0, 1]), 3) == pytest.approx(20)


def test_a_larger_factor_finds_more_chinstraps_and_more_false_alarms():
    plain, weighted = (
        LogisticRegression(C=1e6, class_weight={0: 1, 1: factor})
        .fit(lengths - 44, 1 * y)
        .predict(lengths - 44)
        for factor in (1, 5)
    )
    assert weighted[y].sum() > plain[y].sum()
    assert weighted[~y].sum() > plain[~y].sum()
