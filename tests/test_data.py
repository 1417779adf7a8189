import runpy

import numpy as np
import pytest
from sklearn import datasets as bundled

from mlsteps.props import datasets
from tests.course import PROJECT
from tests.oracles import ROOT, food_trucks


def test_the_food_trucks_come_from_their_script():
    made = runpy.run_path(ROOT / "scripts/make_food_trucks.py")["food_trucks_csv"]()
    assert made == PROJECT.read("data/food_trucks.csv")


def test_they_share_the_classic_tables_size_and_moments():
    x, y = food_trucks()
    moments = [len(x), x.mean(), y.mean(), x.var(), y.var(), np.cov(x, y, ddof=0)[0, 1]]
    classic = [97, 8.1598, 5.839135052, 14.821606782, 30.049969605, 17.682675552]
    assert moments == pytest.approx(classic, rel=1e-6)


def test_digits_and_tumours_are_scikit_learns(monkeypatch):
    monkeypatch.chdir(ROOT / "data")
    pixels, digit = bundled.load_digits(return_X_y=True)
    assert all(map(np.array_equal, datasets.load_digits(), (pixels / 16, digit)))
    measured, benign = bundled.load_breast_cancer(return_X_y=True)
    table = datasets.load_tumours()
    assert np.array_equal(datasets.columns(table, *table.dtype.names[:30]), measured)
    assert np.array_equal(table["malignant"], 1 - benign)


def test_the_cars_give_the_textbook_fit(monkeypatch):
    """James, Witten, Hastie and Tibshirani fit this parabola to them."""
    monkeypatch.chdir(ROOT / "data")
    cars = datasets.load_cars()
    assert len(cars) == 392 and set(cars["year"]) == set(range(1970, 1983))
    parabola = np.polyfit(cars["horsepower"], cars["mpg"], 2)
    assert parabola == pytest.approx([0.0012, -0.4662, 56.9001], abs=5e-5)


def test_every_data_file_is_credited():
    for path in set(PROJECT.find("data/*")) - {"data/README.md"}:
        assert f"`{path.removeprefix('data/')}`" in PROJECT.read("data/README.md")
