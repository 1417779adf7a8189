import numpy as np
import pytest
from matplotlib.path import Path
from sklearn.metrics import mean_absolute_error
from sklearn.neighbors import KNeighborsClassifier

from tests.oracles import best_line, penguins

BIRDS = penguins()
flippers, masses = BIRDS["flipper_length_mm"], BIRDS["body_mass_g"]
species = BIRDS["species"]
features = np.column_stack([BIRDS["bill_length_mm"], flippers])
test, training = np.split(np.random.default_rng(0).permutation(342), [100])
w, b = best_line(flippers[training], masses[training])
neighbour = KNeighborsClassifier(1).fit(features[training], species[training])
with_mass = np.column_stack([features, masses])
heavy = KNeighborsClassifier(1).fit(with_mass[training], species[training])


def line_on_numbers(*names):
    numbers = [names.index(name) for name in species[training]]
    return np.dot(best_line(flippers[training], numbers), [200, 1])


def expected():
    mean = masses[training].mean()
    first = [list(species).index(name) for name in ["Adelie", "Chinstrap", "Gentoo"]]
    return {
        "training_size": 342 - 100,
        "shown": [[*features[i], masses[i]] for i in first],
        "per_mm": w,
        "mass": 200 * w + b,
        "tiny": 100 * w + b,
        "shortest": min(flippers[training]),
        "mean_mass": mean,
        "line_mae": mean_absolute_error(masses[test], w * flippers[test] + b),
        "baseline_mae": mean_absolute_error(masses[test], [mean] * 100),
        "accuracy": neighbour.score(features[test], species[test]),
        "with_mass": heavy.score(with_mass[test], species[test]),
        # The houses, by hand.
        "estimates": [140, 220],
        "house_errors": [10, 30],
        "house_mae": 20,
        "mean_price": 180,
        "flat_errors": [50, 70],
        "flat_mae": 60,
        "readings": [
            line_on_numbers("Adelie", "Chinstrap", "Gentoo"),
            line_on_numbers("Chinstrap", "Adelie", "Gentoo"),
        ],
    }


def test_the_flipper_more_than_halves_the_error(lesson):
    assert lesson.values["line_mae"] < lesson.values["baseline_mae"] / 2


def test_the_line_is_never_exactly_right():
    assert not np.any(w * flippers[test] + b == masses[test])


def test_the_chick_gets_a_negative_mass(lesson):
    assert lesson.values["tiny"] < 0


def printed():
    values = expected()
    return {
        "fit": [200, values["mass"]],
        "misses": [values["line_mae"], values["baseline_mae"]],
        "classify": [values["accuracy"], list(species[test]).count("Adelie") / 100],
        "numbered": values["readings"],
    }


def test_the_baseline_names_the_commonest_training_class():
    assert max(set(species), key=list(species[training]).count) == "Adelie"


def test_the_test_set_has_fewer_adelies_than_usual():
    assert np.mean(species[test] == "Adelie") < np.mean(species == "Adelie")


def test_mass_in_grams_makes_the_classifier_worse(lesson):
    assert lesson.values["with_mass"] < lesson.values["accuracy"]


def test_sex_is_a_good_clue_to_mass():
    male, female = (masses[BIRDS["sex"] == sex].mean() for sex in ["male", "female"])
    assert male - female > 500


def test_renumbering_the_classes_changes_the_answer(lesson):
    # Class 1 is Chinstrap in the first numbering, and Adelie in the second.
    assert [round(reading) for reading in lesson.values["readings"]] == [1, 1]


def test_figure_houses(figure):
    (plot,) = figure("houses")
    line, flat = plot.lines
    assert line[:, 1] == pytest.approx(2 * line[:, 0])
    assert best_line(*plot.dots[0].T) == pytest.approx((2, 0), abs=1e-9)
    assert flat[:, 1].tolist() == [180, 180]
    strokes = [[[70, 130], [70, 140]], [[110, 250], [110, 220]]]
    assert np.allclose(plot.segments[0], strokes)


def test_figure_line(figure):
    (plot,) = figure("line")
    line, _, cross = plot.lines
    assert np.array_equal(plot.dots[0].T, [flippers[training], masses[training]])
    assert line[:, 1] == pytest.approx(w * line[:, 0] + b)
    assert cross[0] == pytest.approx([200, 200 * w + b])


def encloses(outlines, point):
    """`outlines` is one closed loop after another. A loop inside a loop is a hole."""
    around = 0
    while len(outlines):
        end = np.flatnonzero((outlines == outlines[0]).all(axis=1))[1] + 1
        around += Path(outlines[:end]).contains_point(point)
        outlines = outlines[end:]
    return around % 2 == 1


def test_figure_regions(figure):
    (plot,) = figure("regions")
    assert plot.lines[0].tolist() == [[50, 200]]
    for bird in [(38, 188), (50, 200), (48, 222)]:
        inside = [encloses(region[0.5], bird) for region in plot.contours]
        assert inside == list(neighbour.classes_ == neighbour.predict([bird]))
    assert neighbour.predict([[50, 200]]) == ["Chinstrap"]
