"""Every snippet of the Octave page runs, and gives what the page says."""

import contextlib
import copy
import json
import shutil
import subprocess
import tomllib

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lessonkit.pages.includes import run_generator
from lessonkit.project import ProblemError, Project
from tests.course import PROJECT
from tests.oracles import ROOT

SCRIPT = "includes/octave.py"
SOURCE = "includes/octave.toml"
CATALOGUE = "locales/zh/includes/octave.toml"
PAIRS = {
    f"{section['anchor']}-{kind}-{number}": pair
    for section in tomllib.loads(PROJECT.read(SOURCE))["section"]
    for kind in ("block", "row", "trap")
    for number, pair in enumerate(section.get(kind, []), 1)
}
BLOCKS = [name for name in PAIRS if "-block-" in name]
TRAPS = [name for name in PAIRS if "-trap-" in name]

# One line of JSON for a matrix: its shape, then its entries row by row.
REPORT = r"""
function report(value)
  entries = sprintf(",%.17g", value.');
  printf("[[%d,%d]%s]\n", size(value), entries);
end
"""


def split(pair, side):
    """A snippet's statements, and the expressions whose values are compared."""
    if "same" in pair:
        return pair[side], pair["same"]
    statements, _, last = pair[side].rpartition("; ")
    return statements, [last]


@pytest.fixture(scope="module")
def octave(tmp_path_factory):
    """Each pair's values, from one run of Octave."""
    if not shutil.which("octave"):
        pytest.skip("no `octave` on PATH: install GNU Octave to run its snippets")
    lines, owners = ["1;", REPORT], []  # a script may not begin with a function
    for name, pair in PAIRS.items():
        statements, expressions = split(pair, "octave")
        lines += [statements and f"{statements};"]
        lines += [f"report({expression});" for expression in expressions]
        owners += [name] * len(expressions)
    script = tmp_path_factory.mktemp("octave") / "snippets.m"
    script.write_text("\n".join(lines), encoding="utf-8")
    result = subprocess.run(
        ["octave", "--no-window-system", "--no-history", "--norc", "--quiet", script],
        cwd=ROOT / "data",
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert result.returncode == 0, result.stderr
    values = {name: [] for name in PAIRS}
    for name, line in zip(owners, result.stdout.splitlines(), strict=True):
        shape, *entries = json.loads(line)
        values[name].append(np.reshape(entries, shape).squeeze())
    return values


@pytest.fixture(scope="module")
def numpy():
    """Each pair's values, from the Python snippets."""
    names, values = {"np": np}, {}
    with contextlib.chdir(ROOT / "data"):
        for name, pair in PAIRS.items():
            statements, expressions = split(pair, "numpy")
            exec(statements, names)
            values[name] = [copy.copy(eval(code, names)) for code in expressions]
    return values


def assert_same(actual, expected):
    assert np.shape(actual) == np.shape(expected)
    assert_allclose(actual, expected, rtol=1e-8, atol=1e-10)


@pytest.mark.parametrize("name", [name for name in PAIRS if name not in TRAPS])
def test_both_sides_agree(name, octave, numpy):
    for theirs, ours in zip(octave[name], numpy[name], strict=True):
        if PAIRS[name].get("any_sign"):
            theirs, ours = np.abs(theirs), np.abs(ours)
        assert_same(theirs, ours)


@pytest.mark.parametrize("side", ["octave", "numpy"])
@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_gives_what_it_says(name, side, request):
    trap = PAIRS[name]
    assert trap["octave_gives"] != trap["numpy_gives"]
    assert_same(request.getfixturevalue(side)[name][0], trap[f"{side}_gives"])


@pytest.mark.parametrize("side", ["octave", "numpy"])
def test_the_one_liner_separates_the_sounds(side, request):
    _, sounds = request.getfixturevalue(side)["cocktail-party-block-3"]
    t = np.arange(1000)
    for sound, source in zip(sounds, [np.sin(t) ** 9, np.sin(0.3 * t)], strict=True):
        assert abs(np.corrcoef(sound, source)[0, 1]) > 0.999


def test_the_one_liner_is_that_of_lesson_17():
    folded = PAIRS["cocktail-party-block-3"]["octave"]
    line = folded.replace(" ...\n  ", "").splitlines()[0]
    assert f"`{line}`" in PROJECT.read("docs/en/cocktail-party.md")


@pytest.mark.parametrize("name", BLOCKS)
def test_a_block_fits_a_phone(name):
    lines = f"{PAIRS[name]['octave']}\n{PAIRS[name]['numpy']}".splitlines()
    assert max(map(len, lines)) <= 38


def test_each_language_shows_every_snippet():
    texts = run_generator(PROJECT, SCRIPT)
    assert set(texts) == {"zh", "en"}
    for pair in PAIRS.values():
        assert pair["text"] in texts["en"]
        assert pair["text"] not in texts["zh"]
        for text in texts.values():
            assert pair["octave"] in text
            assert pair["numpy"] in text


@pytest.mark.parametrize(
    ("replacement", "message"),
    [
        ("", "no translation into zh for 'Meaning'"),
        ('"Meaning" = "含义"\n"Spare" = "多余"', "unused entry 'Spare'"),
    ],
)
def test_a_missing_or_unused_translation_fails(tmp_path, replacement, message):
    for path in (SCRIPT, SOURCE, CATALOGUE):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        text = PROJECT.read(path).replace('"Meaning" = "含义"', replacement)
        (tmp_path / path).write_text(text, encoding="utf-8")
    with pytest.raises(ProblemError, match=message):
        run_generator(Project(tmp_path), SCRIPT)
