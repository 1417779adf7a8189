"""Right programs, wrong programs made from them, and mechanical mutations."""

import ast
import copy
import tomllib
import warnings
from pathlib import Path

import numpy as np
import pytest

from mlsteps.tools.check.linear_regression.scenes import leaves
from mlsteps.tools.check.mistakes import mistakes
from mlsteps.tools.check.report import details
from mlsteps.tools.check.runner import check
from mlsteps.tools.check.source import Source
from tests.course import LESSONS, finished_run
from tests.oracles import ROOT, food_trucks

PROGRAMS = {
    name: program
    for file in sorted(Path(__file__).parent.glob("programs*.toml"))
    for name, program in tomllib.loads(file.read_text("utf-8")).items()
}
PROBED = [n for n, p in PROGRAMS.items() if "probe" in p and "tolerance" not in n]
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
    expected, *changes = wrong
    report = changed(name, *changes)
    assert report.status == 1, details(report)
    named = {mistake for function in report.functions for mistake in function.mistakes}
    assert named == set(expected.split()), details(report)
    for function in report.functions:
        if function.ok is False:  # it shows a difference, or else the line at fault
            example, notes = function.example, "".join(function.notes)
            assert example.yours != example.right if example else "line " in notes


def changed(name, *changes):
    code = whole(name)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return check(Source([code]))


BODY = "        w, b = w - lr * np.mean(off * x), b - lr * np.mean(off)\n"
MOMENTUM = "        velocity = 0.9 * np.mean(off * x)\n        w -= lr * velocity * w\n"
LOGISTIC = "off = 1 / (1 + np.exp(-w * x - b)) - y"


@pytest.mark.parametrize(
    ("name", "changes", "status", "words"),
    [
        ("only_histories_and_a_driver", [BODY, MOMENTUM], 2, "no method"),
        (
            "only_histories_and_a_driver",
            ["= w * x + b - y", "= (w * x + b > 0) - y"],
            2,
            "no method",
        ),
        ("only_histories_and_a_driver", [BODY, ""], 1, "never change"),
        ("only_histories_and_a_driver", ["lr * ", ""], 1, "leaves out the learning"),
        (
            "only_histories_and_a_driver",
            ["off = w * x + b - y", LOGISTIC],
            2,
            "/logistic-",
        ),
        (
            "flat_script",
            ["loss = np", "print(los)\n    loss = np"],
            1,
            "line 15: NameError",
        ),
        ("flat_theta", ["theta = theta - alpha", "theta -= alpha"], 0, "no harm here"),
        (
            "flat_theta",
            ["X.T @ (X @ theta", "X.T * (X * theta"],
            2,
            "only for np.matrix",
        ),
        ("python_2_and_old_numpy", [], 0, "np.mat → np.asmatrix; print x → print(x)"),
    ],
)
def test_the_report_says_why(name, changes, status, words):
    report = changed(name, *changes)
    assert report.status == status and words in details(report), details(report)


def test_a_piece_that_is_not_understood_is_listed_beside_a_right_one():
    code = whole("with_decoys") + "for p in x:\n    q = 1\n    q = q - 0.1 * p * q\n"
    report = check(Source([code]))
    verdicts = {f.name: f.ok for f in report.functions}
    assert verdicts == {"lr_cost": True, "normalEqn": True, "for": None}
    assert report.status == 2


def test_modules_and_data_are_read_from_beside_the_program(tmp_path):
    code = "from parts import *\nx, y = np.loadtxt('a.txt').T\nprint(cost(x, y, 1, 0))"
    parts = "import numpy as np\ndef cost(x, y, w, b):\n return sum((w * x + b - y)**2)"
    (tmp_path / "parts.py").write_text(parts)
    (tmp_path / "a.txt").write_text("1 2\n2 2\n3 5\n")
    (cost,) = check(Source([code], folder=tmp_path)).functions
    assert (cost.place, cost.mistakes) == ("parts.py: line 2", ["missing-average"])
    assert cost.example.yours == "J = 5"  # the errors are -1, 0 and -2


@pytest.mark.parametrize("mistake", mistakes().values(), ids=mistakes())
def test_each_example_of_the_gallery_gets_a_true_verdict(mistake):
    head = NOISE.replace('"missing.txt"', '"food_trucks.csv", skiprows=1')
    wrong, mended = (
        check(Source([head + mistake.program(each)], folder=ROOT / "data"))
        for each in (False, True)
    )
    if mistake.group == "regression":
        assert [f.mistakes for f in wrong.functions] == [[mistake.id]]
        assert mended.status == 0
    else:  # its code is right, or is of another model
        expected = 0 if "gradient_descent" in mistake.code else 2
        assert wrong.status == mended.status == expected


# The mistakes that a lesson's program makes on purpose.
SHOWN = {
    "gradient-descent": {"wrong-sign"},
    "simultaneous-update": {"sequential-update"},
    "vectorization": {"sequential-update", "integer-arithmetic"},
}


@pytest.mark.slow
@pytest.mark.parametrize("slug", LESSONS)
def test_a_lessons_program_is_blamed_only_for_the_mistakes_that_it_shows(slug):
    program = "\n".join(cell.code["en"] for cell in finished_run(slug).cells.values())
    report = check(Source([program], folder=ROOT / "data"))
    blamed = [f for f in report.functions if f.ok is False]
    assert all(f.mistakes for f in blamed), details(report)
    assert {m for f in blamed for m in f.mistakes} == SHOWN.get(slug, set())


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


@pytest.mark.slow
@pytest.mark.parametrize("name", PROBED)
def test_no_mutation_that_changes_a_result_passes(name):
    code = PROGRAMS[name]["code"]
    right = probe(name, code)
    assert np.isfinite(right).all()
    harmful = [m for m in mutations(code) if not np.allclose(probe(name, m), right)]
    assert harmful
    assert [m for m in harmful if check(Source([whole(name, m)])).status == 0] == []
