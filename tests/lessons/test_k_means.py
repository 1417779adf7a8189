import functools
import warnings

import numpy as np
import pytest
from PIL import Image
from scipy.cluster.vq import kmeans2, vq
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import scale

from mlsteps.exercises.centre_shifts import centre_shifts
from mlsteps.k_means import assign, best_k_means, k_means, random_centres, update
from tests.oracles import ROOT, penguins

birds = penguins()
X = scale(np.column_stack([birds["bill_length_mm"], birds["flipper_length_mm"]]))
BLOBS = np.repeat([[0, 0], [0, 5], [6, 0], [6, 5]], 25, axis=0)
BLOBS = BLOBS + np.random.default_rng(0).normal(0, 0.6, (100, 2))
POINTS = np.array([[1], [3], [5], [12], [16]])
PHOTO = Image.open(ROOT / "data/summer_palace.png").copy()


TABLES = {"blobs": BLOBS, "penguins": X}


@functools.cache
def best(name, k):
    return KMeans(k, n_init=30, tol=0, random_state=0).fit(TABLES[name])


def start(table, k, seed):
    return np.random.default_rng(seed).permutation(sorted(map(tuple, table)))[:k]


@functools.cache
def blob_runs():
    """(cost, centres), by SciPy, which also leaves an empty cluster's centre alone."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "One of the clusters is empty")
        ends = [
            kmeans2(BLOBS, start(BLOBS, 4, s), 30, minit="matrix")[0]
            for s in range(100)
        ]
    return [(np.mean(vq(BLOBS, centres)[1] ** 2), centres) for centres in ends]


@functools.cache
def expected():
    costs = np.array([cost for cost, _ in blob_runs()])
    lowest = BLOBS.reshape(4, 25, 2).var(axis=1).sum() / 4  # one cluster a blob
    return {
        "m": 342,
        # By hand.
        "hand_costs": [174 / 5, 64 / 5, 37 / 5, 16 / 5],
        "hand_centres": [2, 11, 3, 14],
        "left_start": (0 + 1 + 1 + 4 + 4) / 5,
        "spread_start": (4 + 0 + 4 + 0 + 0) / 5,
        "pixels": 128 * 85,
        "shrink": 128 * 85 * 3 / (128 * 85 / 2 + 16 * 3),  # in bytes
        "penguin_curve": [best("penguins", k).inertia_ / 342 for k in (1, 2, 3)],
        "good": lowest,
        "restarted": lowest,
        "bad": costs.max(),
        "stuck": np.sum(costs > lowest + 1e-9),
    }


def printed():
    return {
        "by-hand": [[0, 0, 1, 1, 1], [2, 11], 64 / 5, [0, 0, 0, 1, 1], [3, 14], 16 / 5],
        "k-means": best("penguins", 3).inertia_ / 342,
        "restarts": expected()["good"],
        "empty": [37 / 5, np.nan, [1] * 5, 37 / 5, 100],
    }


def test_figure_steps(figure):
    plots = figure("steps")
    for left, right in zip(plots[::2], plots[1::2], strict=True):
        for number, members in enumerate(left.lines[:3]):
            assert set(vq(members, left.lines[3])[0]) == {number}
            assert right.lines[3][number] == pytest.approx(members.mean(axis=0))
    nearest, distances = vq(plots[-1].lines[3], best("penguins", 3).cluster_centers_)
    assert sorted(nearest) == [0, 1, 2]
    assert distances.max() < 0.2


def test_figure_starts(figure):
    costs = [np.mean(vq(BLOBS, plot.lines[-1])[1] ** 2) for plot in figure("starts")]
    assert costs == pytest.approx([expected()["good"], expected()["bad"]])


def test_figure_elbow(figure):
    for plot, name in zip(figure("elbow"), TABLES, strict=True):
        wanted = [[k, best(name, k).inertia_ / len(TABLES[name])] for k in range(1, 8)]
        assert plot.lines[0] == pytest.approx(np.array(wanted), rel=0.06)


def test_figure_photo(figure):
    pictures = [plot.images[0] for plot in figure("photo")]
    assert np.array_equal(pictures[0], PHOTO)
    colours = [len(np.unique(p.reshape(-1, 3), axis=0)) for p in pictures]
    assert colours == [len(PHOTO.getcolors(128 * 85)), 16, 4, 2]
    errors = [np.mean((p - 1.0 * pictures[0]) ** 2) for p in pictures]
    assert errors == sorted(errors)


def test_figure_unscaled(figure):
    (light, heavy), (_, cloud) = (plot.lines for plot in figure("unscaled"))
    assert light[:, 1].max() < heavy[:, 1].min()
    raw = np.column_stack([birds["bill_depth_mm"], birds["body_mass_g"]])
    is_gentoo = birds["species"] == "Gentoo"
    assert np.array_equal(cloud, raw[is_gentoo])
    assert raw[is_gentoo, 1].min() < light[:, 1].max() < raw[~is_gentoo, 1].max()


def test_one_start_finds_the_penguins_best_clusters():
    clusters, _ = k_means(X, random_centres(X, 3, 0))
    assert adjusted_rand_score(clusters, best_k_means(X, 3)[0]) == 1


def test_in_the_worst_run_two_centres_share_a_blob_and_one_serves_two():
    _, centres = max(blob_runs(), key=lambda run: run[0])
    by_blob = [set(row) for row in vq(BLOBS, centres)[0].reshape(4, 25)]
    assert sorted(map(len, by_blob)) == [1, 1, 1, 2]
    assert len(set.union(*by_blob)) == 4


def test_the_elbows():
    blobs, birds = (
        -np.diff([best(name, k).inertia_ for k in range(1, 8)]) for name in TABLES
    )
    assert blobs[2] > 10 * blobs[3]  # the fourth centre helps; the fifth hardly does
    assert np.argmax(-np.diff(birds)) == 0
    assert birds.min() > 0


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_careless_update_swaps_the_clusters_for_ever():
    centres = np.array([[3], [100]])
    for step in range(6):
        clusters = assign(POINTS, centres)
        assert set(clusters) == {step % 2}
        centres = np.array([POINTS[clusters == j].mean(axis=0) for j in (0, 1)])


def test_one_colour_is_the_mean_colour():
    pixels = np.array(PHOTO).reshape(-1, 3)
    centre = update(pixels, np.zeros(len(pixels)), pixels[:1])
    assert centre[0] == pytest.approx(pixels.mean(axis=0))


def test_a_logo_of_five_colours_comes_back_unchanged():
    rng = np.random.default_rng(0)
    logo = rng.integers(256, size=(5, 3))[rng.integers(5, size=400)]
    clusters, palette = k_means(logo, random_centres(logo, 16, 0))
    assert np.array_equal(palette[clusters], logo)
    assert len(set(clusters)) == 5


@pytest.mark.filterwarnings("ignore:One of the clusters is empty")
def test_the_exercise_measures_one_step():
    small = np.array([[2, 3], [4, 5], [20, 2]]), np.array([[0, 0], [20, 0]])
    assert centre_shifts(*small) == pytest.approx([5, 2])
    centres = np.array([[1.0, 1.0], [50.0, 50.0], [4.0, 3.0]])
    moved, _ = kmeans2(BLOBS, centres.copy(), 1, minit="matrix")
    assert centre_shifts(BLOBS, centres) == pytest.approx(
        np.hypot(*(moved - centres).T)
    )
