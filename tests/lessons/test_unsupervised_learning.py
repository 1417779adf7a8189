import numpy as np
import pytest
from scipy.io import wavfile
from scipy.linalg import eigh
from scipy.stats import kstest, pearsonr
from sklearn.cluster import KMeans
from sklearn.metrics.cluster import contingency_matrix
from sklearn.preprocessing import scale

from mlsteps.separation import match, separate
from tests.oracles import ROOT, penguins

birds = penguins()
SIZES = np.column_stack([birds["bill_length_mm"], birds["flipper_length_mm"]])
X = scale(SIZES)
rate, story = wavfile.read(ROOT / "data/voice_story.wav")
_, cards = wavfile.read(ROOT / "data/voice_cards.wav")
VOICES = scale(np.column_stack([story, np.pad(cards, (0, len(story) - len(cards)))]))


def microphones(share):
    return VOICES @ np.array([[1, 1], [share, 1]])


def species_table(k, X=X):
    """Species by cluster, with the shortest-flippered cluster first."""
    model = KMeans(k, n_init=30, tol=0, random_state=0).fit(X)
    table = contingency_matrix(birds["species"], model.labels_)
    return table[:, np.argsort(model.cluster_centers_[:, 1])]


def likeness_after_separation():
    """Whitening and the SVD together solve one generalized eigenproblem."""
    mixed = microphones(0.5)
    covariance = np.cov(mixed.T, bias=True)
    weights = np.einsum("ij,jk,ik->i", mixed, np.linalg.inv(covariance), mixed)
    _, directions = eigh(mixed.T * weights @ mixed, covariance)
    results = (mixed @ directions).T
    return [max(abs(pearsonr(r, voice)[0]) for r in results) for voice in VOICES.T]


def expected():
    table = species_table(3)
    return {
        "m": 342,
        "unscaled": species_table(3, SIZES).max(axis=0).sum() / 342,
        "adelie": table[0],
        "chinstrap": table[1],
        "gentoo": table[2],
        "agree": np.trace(table),
        "strays": 342 - np.trace(table),
        "share": np.trace(table) / 342,
        "halves": species_table(2),
        "rate": rate,
        "before": pearsonr(microphones(0.5)[:, 1], VOICES[:, 1])[0],
        "after": likeness_after_separation(),
    }


def printed():
    return {"cluster": list(enumerate(species_table(3).sum(axis=0)))}


def test_figure_unlabelled(figure):
    assert np.array_equal(figure("unlabelled")[0].dots[0], SIZES)


def test_figure_clusters(figure):
    (plot,) = figure("clusters")
    assert [text[0] for text in plot.texts] == ["0", "1", "2"]
    small, long_billed, long_flippered = (np.array(text[1:]) for text in plot.texts)
    mean = SIZES.mean(axis=0)
    assert list(small > mean) == [False, False]
    assert list(long_billed > mean) == [True, False]
    assert long_flippered[1] > mean[1] + 10


def test_figure_reveal(figure):
    rings = figure("reveal")[0].lines[0]
    assert len(rings) == 342 - np.trace(species_table(3))
    # On a border, the second nearest centre is less than twice as far as the nearest.
    model = KMeans(3, n_init=30, random_state=0).fit(X)
    scaled = (rings - SIZES.mean(axis=0)) / SIZES.std(axis=0)
    nearest, second, _ = np.sort(model.transform(scaled)).T
    assert np.mean(second < 2 * nearest) > 0.5


def test_figure_likeness(figure):
    mixed, separated = (pearsonr(*plot.lines[0].T)[0] for plot in figure("likeness"))
    assert 0.5 < mixed < 0.8
    assert separated > 0.999


def test_figure_noise(figure):
    groups = figure("noise")[0].lines
    assert len(groups) == 3
    for column in np.vstack(groups).T:
        assert kstest(column, "uniform").pvalue > 0.05


def test_each_cluster_is_nearly_all_one_species(lesson):
    table = np.array([lesson.values[s] for s in ("adelie", "chinstrap", "gentoo")])
    assert (table.diagonal() > 0.9 * table.sum(axis=0)).all()


def test_two_clusters_split_only_the_chinstraps(lesson):
    halves = np.array(lesson.values["halves"])
    split = halves.min(axis=1) > 0.05 * halves.sum(axis=1)
    assert split.tolist() == [False, True, False]


@pytest.mark.parametrize("share", [0.5, 0.9])
def test_each_result_is_one_voice(share):
    order, likeness = match(separate(microphones(share)), VOICES)
    assert sorted(order) == [0, 1]
    assert likeness.min() > 0.999


def test_identical_microphones_cannot_be_separated():
    with np.errstate(all="ignore"):
        try:
            _, likeness = match(separate(microphones(1)), VOICES)
        except np.linalg.LinAlgError:  # whether it is raised depends on rounding
            return
    assert not likeness.min() > 0.9
