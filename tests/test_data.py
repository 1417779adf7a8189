import runpy

import numpy as np
import pytest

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


def test_every_data_file_is_credited():
    for path in set(PROJECT.find("data/*")) - {"data/README.md"}:
        assert f"`{path.removeprefix('data/')}`" in PROJECT.read("data/README.md")
