"""The project's own code, with only its names changed, on tables that it never shows.

Each table gets what a raw file has: gaps in numbers, words and labels, a category
written in digits, a word that occurs once, and a column that only names the row.
"""

import re

import numpy as np
import pytest
from sklearn.datasets import load_diabetes, load_wine

from tests.oracles import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]

SOURCE = (ROOT / "lessons/project.py").read_text(encoding="utf-8")
CELLS = dict(re.findall(r"^# %% ([\w-]+)\n(.*?)(?=^# %%)", SOURCE, re.M | re.S))


def roughened(table, path):
    rng, m = np.random.default_rng(0), len(table)
    table["place"] = rng.choice(["north", "south"], m)
    table["batch"] = rng.choice([10.0, 20.0], m)
    for name in table:
        table[name] = table[name].mask(rng.random(m) < 0.05)
    table.loc[0, "place"] = "east"
    table["id"] = [f"row {i}" for i in range(m)]
    table.to_csv(path, index=False)
    return table


def follow(cells, renamed):
    code = "\n".join(CELLS[name] for name in cells.split())
    for old, new in renamed.items():
        assert old in code
        code = code.replace(old, new)
    names = {}
    exec(code, names)
    return names


def test_a_number_diabetes(tmp_path, capsys):
    path = tmp_path / "raw.csv"
    raw = roughened(load_diabetes(as_frame=True, scaled=False).frame, path)
    made = follow(
        "imports look split prepare compare settings held-out groups final-test",
        {
            '"auto_mpg.csv"': repr(str(path)),
            '"mpg", ["origin"]': '"target", ["place", "batch", "sex"]',
            '"origin"': '"place"',
            '"name"': '"id"',
        },
    )
    output = capsys.readouterr().out
    assert re.search(rf"^place +{raw['place'].isna().sum()} +3$", output, re.M)
    assert re.search(r"^unknown +\d+ ", output, re.M) and "nan" not in output.split()
    assert len(made["y"]) + len(made["y_test"]) == raw["target"].count()

    # The label's deviation is 77, and least squares on the clean table leaves 53.5.
    baseline, line, forest = np.mean(made["errors"], axis=1)
    assert baseline == pytest.approx(77, abs=4)
    assert 50 < line < 62 and 50 < forest < 66
    test_baseline, test_forest = map(float, output.split()[-2:])
    assert 45 < test_forest < test_baseline


@pytest.mark.parametrize(
    ("classes", "group"), [(["c", "a", "b"], "place"), ([3, 1, 2], "batch")]
)
def test_a_class_wine(tmp_path, capsys, classes, group):
    path, wine = tmp_path / "raw.csv", load_wine(as_frame=True).frame
    roughened(wine.assign(target=np.take(classes, wine["target"])), path)
    made = follow(
        "imports prepare penguins",
        {
            '"penguins.csv"': repr(str(path)),
            '"species", ["island", "sex"]': '"target", ["place", "batch"]',
            '"sex"': repr(group),
            '"year"': '"id"',
        },
    )
    output = capsys.readouterr().out
    assert re.search(r"^unknown +\d+ ", output, re.M) and "nan" not in output.split()

    # The commonest cultivar has 71 of the 178 wines, and the three are separable.
    assert made["means"][0] == pytest.approx(71 / 178, abs=0.03)
    assert min(made["means"][1:]) > 0.9 and made["right"] > 0.9

    truth, said, order = made["truth"], made["held_out"], sorted(classes)
    counts = [[np.sum((truth == a) & (said == b)) for b in order] for a in order]
    assert str(np.array(counts)) in output
