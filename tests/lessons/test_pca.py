import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.dummy import DummyClassifier
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid

from mlsteps.exercises.rebuild_errors import rebuild_errors
from tests.oracles import penguins

birds = penguins()
X = np.column_stack([birds["flipper_length_mm"], birds["bill_length_mm"]])
PIXELS, DIGITS = load_digits().data / 16, load_digits().target
TEST, TRAIN = np.split(np.random.default_rng(1).permutation(1797), [400])
SIZE, FULL = PCA().fit(X), PCA().fit(PIXELS[TRAIN])
TOTALS = np.cumsum(FULL.explained_variance_ratio_)
Z = FULL.transform(PIXELS)
ANGLE = np.degrees(np.arctan2(*SIZE.components_[0, ::-1]))


def score(model, table):
    return model.fit(table[TRAIN], DIGITS[TRAIN]).score(table[TEST], DIGITS[TEST])


def expected():
    best, worst = SIZE.explained_variance_ratio_
    return {
        "angle": pytest.approx(ANGLE, abs=0.25),
        "best": pytest.approx(best, abs=1e-4),
        "worst": pytest.approx(worst, abs=1e-4),
        "best_u": pytest.approx(SIZE.components_[0], abs=1e-3),
        "two": TOTALS[1],
        "enough": PCA(0.9).fit(PIXELS[TRAIN]).n_components_,
        "kept": TOTALS[20],
        "lost": (0 + 0 + 25 + 25) / 4,
    }


def printed():
    nearest = KNeighborsClassifier(1)
    body = np.column_stack([birds["flipper_length_mm"], birds["body_mass_g"]])
    return {
        "by-hand": [1, 0, (64 + 9) / 2, 0, 1, (36 + 16) / 2, 0.8, 0.6, 100 / 2],
        "signs": [-0.8, -0.6, 0.8, 0.6],
        "fit": SIZE.components_.T,
        "digits": [400, 64, 400, 2],
        "score": [
            score(DummyClassifier(), PIXELS),
            [2, score(nearest, Z[:, :2])],
            [21, score(nearest, Z[:, :21])],
            [64, score(nearest, PIXELS)],
        ],
        "units": [PCA(1).fit(body).components_, 0.5**0.5, 0.5**0.5],
    }


def test_figure_shadows(figure):
    flat, tilted = (plot.dots[0] for plot in figure("shadows"))
    np.testing.assert_allclose(flat, [[8, 0], [-8, 0], [-3, 0], [3, 0]])
    np.testing.assert_allclose(tilted, [[8, 6], [-8, -6], [0, 0], [0, 0]], atol=1e-9)


def test_figure_turning(figure):
    curve, star = figure("turning")[0].lines
    best, worst = 100 * SIZE.explained_variance_ratio_
    off = np.radians(curve[:, 0] - ANGLE)
    assert curve[:, 1] == pytest.approx(worst + (best - worst) * np.cos(off) ** 2)
    assert star[0] == pytest.approx([ANGLE, best], abs=0.25)


def test_figure_map(figure):
    (plot,) = figure("map")
    written = np.isin(DIGITS[TEST], [0, 3, 4, 6, 7])
    labels, places = DIGITS[TEST][written], Z[TEST, :2][written]
    texts = np.array(plot.texts, dtype=float)
    np.testing.assert_allclose(texts, np.column_stack([labels, places]), atol=1e-6)
    np.testing.assert_allclose(plot.dots[0], Z[TEST, :2][~written], atol=1e-6)
    assert NearestCentroid().fit(places, labels).score(places, labels) > 0.85
    grey = plot.dots[0], DIGITS[TEST][~written]
    assert NearestCentroid().fit(*grey).score(*grey) < 0.7
    assert np.abs(Z[TEST, :2]).max() < np.abs(plot.limits).min()


def test_figure_kept(figure):
    curve, guide = figure("kept")[0].lines
    np.testing.assert_allclose(curve, np.column_stack([range(1, 65), 100 * TOTALS]))
    assert guide[1].tolist() == [21, 90]


def test_figure_rebuilt(figure):
    pictures = np.reshape([plot.images[0] for plot in figure("rebuilt")], (3, 5, 64))
    for column, k in enumerate([2, 5, 10, 21, 64]):
        theirs = FULL.mean_ + Z[TEST[:3], :k] @ FULL.components_[:k]
        np.testing.assert_allclose(pictures[:, column], theirs.clip(0, 1), atol=1e-6)


def test_a_third_of_the_numbers_score_as_well_as_all():
    _, (_, two), (_, third), (_, whole) = printed()["score"]
    assert two < 0.7 < whole <= third


def test_the_first_components_leave_the_side_edges_blank():
    assert np.abs(FULL.components_[:5].reshape(5, 8, 8)[:, :, [0, 7]]).max() < 0.05


def test_the_exercise_tells_a_scribble_from_a_digit():
    rows, u = np.array([[9, 8], [-2, 6]]), np.array([[0.8], [0.6]])
    assert rebuild_errors(rows, np.array([1, 2]), u) == pytest.approx([0, 25])
    fitted = FULL.mean_, FULL.components_[:21].T
    errors = rebuild_errors(PIXELS[TEST], *fitted)
    assert errors == pytest.approx(np.sum(Z[TEST, 21:] ** 2, axis=1))
    scribbles = np.random.default_rng(0).integers(2, size=(20, 64))
    assert rebuild_errors(scribbles, *fitted).min() > errors.max()
