"""Right programs, wrong programs made from them, and mechanical mutations."""

import ast
import copy
import tomllib
import warnings
from pathlib import Path

import numpy as np
import pytest

from mlsteps.tools.check.linear_regression.results import leaves
from mlsteps.tools.check.report import details
from mlsteps.tools.check.runner import check
from mlsteps.tools.check.source import Source
from tests.oracles import food_trucks

PROGRAMS = tomllib.loads(Path(__file__).with_name("programs.toml").read_text("utf-8"))
WRONG = [(name, wrong) for name, p in PROGRAMS.items() for wrong in p["wrong"]]
NOISE = """\
%matplotlib inline
import numpy as np
import matplotlib.pyplot as plt
import not_installed
from neither.is_this import thing
data = np.loadtxt("missing.txt", delimiter=",")
x, y = data.T
X = np.c_[np.ones(len(x)), x]
plt.show()
name = input("Your name? ")
"""
SWAPS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult}


def whole(name, code=None):
    program = PROGRAMS[name]
    return NOISE + (code or program["code"]) + "\n" + program.get("script", "")


def test_there_are_enough_programs():
    assert len(PROGRAMS) >= 30 and len(WRONG) >= 30


@pytest.mark.parametrize("name", PROGRAMS)
def test_right_code_is_called_right(name):
    report = check(Source([whole(name)]))
    assert report.status == 0, details(report)
    assert {f.name: f.role for f in report.functions} == PROGRAMS[name]["roles"]


@pytest.mark.parametrize(
    ("name", "wrong"), WRONG, ids=[f"{n}-{w[0]}" for n, w in WRONG]
)
def test_wrong_code_has_its_mistake_named(name, wrong):
    code, (expected, *changes) = whole(name), wrong
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    report = check(Source([code]))
    assert report.status == 1, details(report)
    named = {mistake for function in report.functions for mistake in function.mistakes}
    assert named == set(expected.split()), details(report)
    for function in report.functions:
        assert (
            function.ok is not False or function.example.yours != function.example.right
        )


def probe(name, code):
    """What the program computes on the course's data: the oracle for a mutation."""
    x, y = food_trucks()
    space = {"np": np, "x": x, "y": y, "X": np.c_[np.ones(97), x], "Y": y[:, None]}
    np.random.seed(0)
    with warnings.catch_warnings(action="ignore"):
        try:
            exec(code, space)
            return np.hstack(
                [a.ravel() for a in leaves(eval(PROGRAMS[name]["probe"], space))]
            )
        except (ArithmeticError, ValueError, TypeError, IndexError):
            return np.nan


def mutations(code):
    tree = ast.parse(code)
    for index, node in enumerate(ast.walk(tree)):
        if type(getattr(node, "op", None)) in SWAPS:
            mutant = copy.deepcopy(tree)
            list(ast.walk(mutant))[index].op = SWAPS[type(node.op)]()
            yield ast.unparse(mutant)


@pytest.mark.parametrize("name", [n for n in PROGRAMS if "tolerance" not in n])
def test_no_mutation_that_changes_a_result_passes(name):
    code = PROGRAMS[name]["code"]
    right = probe(name, code)
    assert np.isfinite(right).all()
    harmful = [m for m in mutations(code) if not np.allclose(probe(name, m), right)]
    assert harmful
    assert [m for m in harmful if check(Source([whole(name, m)])).status == 0] == []
