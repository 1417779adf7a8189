"""The report on the own-data page says what the page says of it."""

import re

import pytest

from lessonkit.pages.includes import generate
from mlsteps.tools import cli
from tests.course import PROJECT
from tests.oracles import best_line, line_cost

AREAS, RENTS = [32, 45, 58, 64, 77, 90], [1150, 1480, 1720, 2050, 2240, 2690]


@pytest.mark.parametrize(
    ("language", "lines"), [("en", "line {}\n"), ("zh", "第 {} 行")]
)
def test_the_report_fits_the_clean_rows_and_names_the_rest(language, lines):
    text = generate(PROJECT, "own_data")[language]
    w, b = best_line(AREAS, RENTS)
    assert f"= {b:.6g} + {w:.6g} *" in text
    assert f"J = {line_cost(AREAS, RENTS, w, b):.6g}" in text
    assert f"{70 * w + b:.6g}\n" in text
    for numbers in ["5, 8", "11", "1"]:
        assert lines.format(numbers) in text


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_page_explains_exactly_the_options_of_the_command(language, capsys):
    with pytest.raises(SystemExit):
        cli.main(["fit", "--help"])
    page = PROJECT.read(f"docs/{language}/own-data.md")
    explained = re.findall(r"^\| `(--\w+)", page, re.MULTILINE)
    assert set(explained) == set(re.findall(r"--\w+", capsys.readouterr().out))
