"""Every exercise, as a reader meets it: starter, solution and each known slip."""

import pytest

from lessonkit.running.exercises import exercise_catalogue, read_exercise
from mlsteps.tools.check import browser
from mlsteps.tools.check.exercise import exercise_names, find_exercise
from mlsteps.tools.check.mistakes import mistakes
from mlsteps.tools.check.runner import check
from mlsteps.tools.check.source import Source
from mlsteps.tools.language import translations
from tests.course import PROJECT

NAMES = exercise_names()
SLIPS = [(name, slip) for name in NAMES for slip in find_exercise(name).slips]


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
    (verdict,) = check(Source([program])).functions
    assert (verdict.ok, verdict.mistakes[0]) == (False, slip.mistake)
    assert slip.mistake in mistakes() or slip.explanation
    assert not slip.explanation or slip.explanation in translations("zh")
