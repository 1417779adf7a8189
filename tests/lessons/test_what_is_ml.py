import functools

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from tests.oracles import penguins

BIRDS = penguins()
bills = np.column_stack([BIRDS["bill_length_mm"], BIRDS["bill_depth_mm"]])
species = BIRDS["species"]


def split(seed):
    order = np.random.default_rng(seed).permutation(342)
    return order[100:], order[:100]


def score(seen, asked, voters=1):
    model = KNeighborsClassifier(voters).fit(bills[seen], species[seen])
    return model.score(bills[asked], species[asked])


@functools.cache
def average(size, voters=1):
    splits = map(split, range(40))
    return np.mean([score(seen[:size], asked, voters) for seen, asked in splits])


SIZES = [1, 3, 5, 10, 20, 50, 100, 242]


def expected():
    training, test = split(0)
    curve = [average(size) for size in SIZES]
    return {
        "birds": 344 - 2,
        "training_size": 342 - 100,
        "distances": [10, 5, 2],  # by hand
        "after_three": score(training[:3], test),
        "after_all": score(training, test),
        # scikit-learn may choose another of two equally near birds.
        "curve": pytest.approx(curve, abs=0.002),
        "five_vote": pytest.approx(average(242, 5), abs=0.002),
        "always_adelie": 151 / 342,
        "no_chinstraps": score(
            [i for i in training if species[i] != "Chinstrap"], test
        ),
        "test_chinstraps": list(species[test]).count("Chinstrap"),
        "on_training": 1,
        "three_on_training": 1,
    }


def test_the_unknown_bird_is_a_gentoo_in_both_notebooks(lesson):
    output = lesson.cells["rule"].output
    assert (output["en"], output["zh"]) == ("It is a Gentoo.\n", "这是巴布亚企鹅。\n")
    assert set(species[cdist([[46, 15]], bills)[0].argsort()[:10]]) == {"Gentoo"}


def test_performance_rises_with_experience_and_levels_off(lesson):
    curve = lesson.values["curve"]
    assert np.all(np.diff(curve[:-1]) > 0)
    assert curve[-1] == pytest.approx(curve[-2], abs=0.005)
    assert 0.9 < curve[-1] < 1


def test_adelie_is_the_commonest_species():
    assert max(set(species), key=list(species).count) == "Adelie"


def printed():
    training, test = split(0)
    final = score(training, test)
    return {"exam": [3, score(training[:3], test), final], "cheat": [1, final]}


def test_part_of_the_error_is_the_methods(lesson):
    assert lesson.values["five_vote"] > lesson.values["curve"][-1] + 0.01


def test_figure_bill(figure):
    length, depth = (head - tail for tail, head in figure("bill")[0].arrows)
    assert [*length, *depth] == [46, 0, 0, 15]


def test_figure_penguins(figure):
    (plot,) = figure("penguins")
    for dots, name in zip(plot.dots, sorted(set(species)), strict=True):
        assert np.array_equal(dots, bills[species == name])
    assert plot.lines[0].tolist() == [[46, 15]]


def test_figure_three_birds(figure):
    (plot,) = figure("three-birds")
    assert np.diff(plot.lines[0], axis=0).tolist() == [[0, 3], [4, 0]]
    assert [np.hypot(*(end - start)) for start, end in plot.lines[1:4]] == [10, 5, 2]
    assert [text[0] for text in plot.texts[:3]] == ["Adelie", "Chinstrap", "Gentoo"]


def test_figure_curve(figure):
    curve, flat = figure("curve")[0].lines
    assert curve[:, 0].tolist() == SIZES
    assert curve[:, 1] == pytest.approx([100 * average(s) for s in SIZES], abs=0.2)
    assert flat[:, 1] == pytest.approx(100 * 151 / 342)


def test_figure_nesting(figure):
    (plot,) = figure("nesting")
    corners = np.array([(x, y, -x - w, -y - h) for x, y, w, h in plot.bars])
    assert np.all(np.diff(corners, axis=0) > 0)
    names = [text[0].split()[0] for text in plot.texts[::2]]
    assert names == ["Artificial", "Machine", "Deep"]
