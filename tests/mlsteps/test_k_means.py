import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.cluster import KMeans
from sklearn.datasets import load_wine
from sklearn.preprocessing import scale

from mlsteps.k_means import (
    assign,
    best_k_means,
    cluster_cost,
    k_means,
    random_centres,
    update,
)
from tests.oracles import MEASUREMENTS, penguins

pytestmark = pytest.mark.filterwarnings("error")
quick = settings(derandomize=True, deadline=None, max_examples=60)
seeds = st.integers(0, 10_000)
TABLES = {
    "penguins": scale(np.column_stack([penguins()[name] for name in MEASUREMENTS])),
    "wine": load_wine().data,
}
# Tenths make duplicates and ties, and their means are not exact in binary.
numbers = st.sampled_from([0.1, 0.2, 0.3, 0.7]) | st.floats(-100, 100, width=32)


@st.composite
def problems(draw):
    """Examples, often repeated, and centres that may be nowhere near them."""
    n = draw(st.integers(1, 3))
    points, centres = (
        draw(arrays(float, (draw(st.integers(1, most)), n), elements=numbers))
        for most in (12, 6)
    )
    return np.repeat(points, draw(st.integers(1, 3)), axis=0), centres


@quick
@given(st.sampled_from(list(TABLES)), st.integers(1, 8), seeds)
def test_agrees_with_scikit_learn_from_the_same_start(name, k, seed):
    X = TABLES[name]
    start = random_centres(X, k, seed)
    model = KMeans(k, init=start, n_init=1, tol=0).fit(X)
    clusters, centres = k_means(X, start)
    assert clusters.tolist() == model.labels_.tolist()
    assert centres == pytest.approx(model.cluster_centers_)
    assert cluster_cost(X, clusters, centres) == pytest.approx(model.inertia_ / len(X))


@quick
@given(problems())
def test_neither_move_raises_the_cost(problem):
    X, centres = problem
    clusters = np.zeros(len(X), int)
    costs = [cluster_cost(X, clusters, centres)]
    for _ in range(8):
        clusters = assign(X, centres)
        costs.append(cluster_cost(X, clusters, centres))
        centres = update(X, clusters, centres)
        costs.append(cluster_cost(X, clusters, centres))
    assert np.diff(costs).max() <= 1e-9


@quick
@given(problems())
def test_more_steps_never_cost_more(problem):
    X, start = problem
    costs = [cluster_cost(X, *k_means(X, start, steps)) for steps in range(6)]
    assert np.diff(costs).max() <= 1e-9


@quick
@given(problems())
def test_ends_where_neither_move_changes_anything(problem):
    X, start = problem
    clusters, centres = k_means(X, start)
    assert np.isfinite(centres).all()
    assert np.array_equal(assign(X, centres), clusters)
    assert update(X, clusters, centres) == pytest.approx(centres)


@quick
@given(problems())
def test_an_empty_cluster_keeps_its_centre_and_disturbs_no_other(problem):
    X, start = problem
    far = np.full((1, X.shape[1]), 1e6)
    clusters, centres = k_means(X, np.vstack([far, start]))
    usual_clusters, usual_centres = k_means(X, start)
    assert np.array_equal(centres, np.vstack([far, usual_centres]))
    assert np.array_equal(clusters, usual_clusters + 1)


@quick
@given(problems(), st.integers(0, 40))
def test_a_centre_for_every_distinct_point_or_more_costs_nothing(problem, spare):
    X, _ = problem
    k = len(set(map(tuple, X))) + spare
    clusters, centres = best_k_means(X, k, starts=2)
    assert centres.shape == (k, X.shape[1])
    assert np.isfinite(centres).all()
    assert cluster_cost(X, clusters, centres) == pytest.approx(0)


@quick
@given(st.integers(1, 6), seeds)
def test_repeating_every_example_changes_nothing(k, seed):
    X = TABLES["penguins"]
    tripled = np.repeat(X, 3, axis=0)
    _, once = k_means(X, random_centres(X, k, seed))
    _, thrice = k_means(tripled, random_centres(tripled, k, seed))
    assert thrice == pytest.approx(once)


@quick
@given(problems())
def test_the_inputs_are_left_alone(problem):
    X, start = problem
    X.flags.writeable = start.flags.writeable = False
    k_means(X, start)


def test_pixels_stored_as_bytes_neither_overflow_nor_round():
    X = np.array([[0], [1], [200], [255]], np.uint8)
    assert cluster_cost(X, assign(X, X[[0, 3]]), X[[0, 3]]) == (1 + 55**2) / 4
    assert k_means(X, X[[0, 3]])[1].tolist() == [[0.5], [227.5]]


def test_the_best_of_several_starts_is_kept():
    X = TABLES["penguins"]
    costs = [cluster_cost(X, *k_means(X, random_centres(X, 5, s))) for s in range(10)]
    assert cluster_cost(X, *best_k_means(X, 5)) == min(costs) < max(costs)
