"""Check a program in this process. The command and the browser both come here."""

import re
import warnings

import numpy as np

from mlsteps.tools.check.clean_state import CleanState
from mlsteps.tools.check.exercise import judge_exercise
from mlsteps.tools.check.guard import guarded
from mlsteps.tools.check.linear_regression.program import judge_program
from mlsteps.tools.check.loading import load
from mlsteps.tools.check.source import Source
from mlsteps.tools.check.verdicts import Report
from mlsteps.tools.language import InputError, _

EXERCISE_MARK = re.compile(r"^# mlsteps exercise: (\w+)", re.MULTILINE)


def check(source: Source, exercise: str | None = None) -> Report:
    mark = EXERCISE_MARK.search("\n".join(source.cells))
    exercise = exercise or (mark[1] if mark else None)
    try:
        with (
            guarded(),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
            CleanState(),
        ):
            program = load(source)
            found = (
                [judge_exercise(program, exercise)]
                if exercise
                else judge_program(program)
            )
    except InputError as error:
        return Report(error=str(error))
    if not found:
        return Report(
            error=_(
                "I found no cost, gradient or descent function of linear regression. "
                "Put the code in functions, such as cost(X, y, theta)."
            )
        )
    return Report(found)
