"""Every exercise, as a reader meets it: starter, solution and each known slip."""

import dataclasses
import functools
import importlib
import tomllib
from pathlib import Path

import pytest

from lessonkit.running.exercises import exercise_catalogue, read_exercise
from mlsteps.tools.check import browser
from mlsteps.tools.check.exercise import exercise_names, find_exercise
from mlsteps.tools.check.mistakes import mistakes
from mlsteps.tools.check.report import details
from mlsteps.tools.check.runner import check
from mlsteps.tools.check.source import Source
from mlsteps.tools.language import translations
from tests.course import PROJECT

NAMES = exercise_names()
SLIPS = [(name, slip) for name in NAMES for slip in find_exercise(name).slips]
ANSWERS = tomllib.loads(Path(__file__).with_name("answers.toml").read_text("utf-8"))


@functools.cache
def code_of(name, language="en"):
    path = f"src/mlsteps/exercises/{name}.py"
    return read_exercise(PROJECT, path, exercise_catalogue(PROJECT, language, path))


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("name", NAMES)
def test_the_starter_fails_and_the_solution_passes(name, language):
    code = code_of(name, language)
    assert "import mlsteps" not in code.starter and "from mlsteps" not in code.starter
    assert check(Source([code.starter])).status == 1
    assert check(Source([code.starter + code.solution])).status == 0


@pytest.mark.parametrize("name", NAMES)
def test_the_finished_starter_runs_and_prints(name):
    code = code_of(name)
    start = code.starter.index(f"def {name}(")
    end = code.starter.index("# write your code here\n") + len(
        "# write your code here\n"
    )
    finished = code.starter[:start] + code.solution + code.starter[end:]
    answer = browser.answer({"action": "run", "code": finished, "language": "en"})
    assert answer["text"].strip() and answer["headline"] == "It ran to the end."


@pytest.mark.parametrize(
    ("name", "slip"), SLIPS, ids=[f"{n}-{s.mistake}" for n, s in SLIPS]
)
def test_each_slip_is_named(name, slip):
    code = code_of(name)
    assert slip.old in code.solution
    program = code.starter + code.solution.replace(slip.old, slip.new)
    report = check(Source([program]))
    (verdict,) = report.functions
    assert (verdict.ok, verdict.mistakes[0]) == (False, slip.mistake)
    assert slip.mistake in mistakes() or slip.explanation
    assert not slip.explanation or slip.explanation in translations("zh")
    has_theta = "theta" in code.starter + code.solution
    assert has_theta or "theta" not in details(report)


def changed(name, *changes):
    """The starter, and the solution with each old text replaced by a new one."""
    solution = code_of(name).solution
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in solution
        solution = solution.replace(old, new)
    return code_of(name).starter + solution


def judged(code, exercise=None):
    return check(Source([code]), exercise)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "status"), [("right", 0), ("wrong", 1)])
@pytest.mark.parametrize("name", ANSWERS)
def test_other_answers_get_their_verdict(name, kind, status):
    answers = ANSWERS[name][kind]
    assert [a for a in answers if judged(changed(name, *a)).status != status] == []


def test_right_numbers_in_a_column_pass_and_are_told_so():
    report = judged(changed("fit_parabola", "X.T @ y", "X.T @ y[:, None]"))
    assert report.status == 0
    assert "yours is (3, 1), and the solution's is (3,)" in details(report)


def test_a_flattened_table_is_told_that_only_the_shape_differs():
    flat = changed(
        "scale_to_range", "(high - low)", "(high - low)).ravel()", "return ", "return ("
    )
    report = judged(flat)
    assert report.status == 1 and "only the shape differs" in details(report)


def test_constants_and_helpers_of_the_top_level_are_there():
    code = """\
import numpy as np
POWERS = np.arange(3)
TABLE = {"design": lambda x: x[:, None] ** POWERS}
data = np.loadtxt("missing.txt")
while True:
    pass
def fit_parabola(x: Undefined | float, y):
    return np.linalg.pinv(TABLE["design"](x)) @ y
fit_parabola = fit_parabola(np.arange(4.0), np.ones(4))
"""
    assert judged(code).status == 0
    failed = judged(code.replace("np.arange(3)", "np.arange(3) + 1 / 0"))
    assert failed.status == 1 and "line 2: ZeroDivisionError" in details(failed)


def test_an_error_in_the_solution_is_never_a_match(monkeypatch):
    module = importlib.import_module("mlsteps.exercises.slice_costs")
    no_lengths = dataclasses.replace(module.EXERCISE, trials=[(5, 5, [1.0], 0.0)])
    monkeypatch.setattr(module, "EXERCISE", no_lengths)
    report = judged("def slice_costs(x, y, slopes, b):\n    return len(5)")
    assert report.status == 2 and "own solution failed" in report.error


def test_an_answer_cannot_break_the_solution():
    spoil = "import numpy as np\nnp.sum = lambda *a: 0.0\n"
    code = spoil + "def slice_costs(x, y, slopes, b):\n    return [0.0] * len(slopes)"
    assert judged(code).status == 1


def test_a_slip_is_not_named_on_an_errors_type_alone():
    report = judged(changed("mean_miss", "table[:, :-1]", "table"))
    (verdict,) = report.functions
    assert verdict.mistakes == [] and "matrix product" in verdict.explanation


def test_an_overwritten_argument_is_named():
    report = judged(
        changed("scale_to_range", "    return", "    training[0] = 0\n    return")
    )
    assert report.functions[0].mistakes == ["mutates-input"]
    assert "`training`" in details(report) and "theta" not in details(report)


def test_every_exercise_in_a_file_is_judged_without_its_first_line():
    right = changed("fit_trip_time").partition("\n")[2]
    wrong = changed("slice_costs", "x + b", "x").partition("\n")[2]
    assert judged(right).status == 0
    verdicts = {each.name: each.ok for each in judged(right + wrong).functions}
    assert verdicts == {"fit_trip_time": True, "slice_costs": False}
    assert judged(right + wrong, "fit_trip_time").status == 0
    assert judged(right, "slice_costs").status == 2


def test_a_wrong_cost_beside_an_exercise_is_not_passed_over():
    cost = "def cost(X, y, theta):\n    return np.sum((X @ theta - y) ** 2) / 2\n"
    report = judged(changed("line_through") + cost)
    assert [(f.name, f.ok) for f in report.functions] == [
        ("line_through", True),
        ("cost", False),
    ]


def test_an_answer_with_renamed_arguments_is_never_blamed_nor_passed_over():
    code = "def slice_costs(a, b, c, d):\n    return [0.0] * len(c)\n"
    report = judged(changed("line_through") + code)
    assert [each.ok for each in report.functions] == [True, None]


def test_a_function_that_only_shares_an_exercises_name_is_not_marked_as_it():
    report = judged("def line_through(point, other):\n    return 1")
    assert report.status == 2 and not report.functions
