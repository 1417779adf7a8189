"""Check a program in this process. The command and the browser both come here."""

import ast
import contextlib
import re
import warnings

import numpy as np

from mlsteps.tools.check.clean_state import CleanState
from mlsteps.tools.check.exercise import exercise_names, find_exercise
from mlsteps.tools.check.explaining import explain_in, is_octave
from mlsteps.tools.check.guard import guarded
from mlsteps.tools.check.linear_regression.program import judge_program
from mlsteps.tools.check.marking import judge_exercise
from mlsteps.tools.check.output import LimitedOutput
from mlsteps.tools.check.source import Source
from mlsteps.tools.check.verdicts import Report, Verdict
from mlsteps.tools.language import InputError, _, lesson_pointer

EXERCISE_MARK = re.compile(r"^# mlsteps exercise: (\w+)", re.MULTILINE)
Definition = ast.FunctionDef | ast.ClassDef


def definitions(source: Source) -> dict[str, Definition]:
    body = source.parse(allow_python_2=True).body
    return {n.name: n for n in body if isinstance(n, Definition)}


def takes_trials(definition: Definition) -> bool:
    """Whether it has the exercise's arguments, and does not merely share its name."""
    if not isinstance(definition, ast.FunctionDef):
        return False
    count, given = len(find_exercise(definition.name).trials[0]), definition.args
    return len(given.args) - len(given.defaults) <= count <= len(given.args)


def exercises_in(source: Source) -> list[str]:
    """Those that a starter's first line names, and those whose functions are there."""
    marked = EXERCISE_MARK.findall("\n".join(source.cells))
    defined, known = definitions(source), exercise_names()
    named = [name for name in defined if name in known]
    if marked or any(takes_trials(defined[name]) for name in named):
        return list(dict.fromkeys(marked + named))
    return []


def unrelated_names(source: Source, exercises: list[str]) -> set[str]:
    """The definitions that no exercise's answer uses, and no starter provides."""
    defined = definitions(source)
    left = set(defined)
    pending = [
        n for name in exercises for n in find_exercise(name).solution.__globals__
    ]
    while pending:
        if (name := pending.pop()) in left:
            left.remove(name)
            nodes = ast.walk(defined[name])
            pending += [node.id for node in nodes if isinstance(node, ast.Name)]
    return left


def judge_all(source: Source) -> list[Verdict]:
    exercises = exercises_in(source)
    if not exercises:
        return judge_program(source)
    found = [judge_exercise(source, name) for name in exercises]
    if others := unrelated_names(source, exercises):
        with contextlib.suppress(InputError):  # they hold no linear regression
            verdicts = judge_program(source)
            found += [v for v in verdicts if v.name.partition(".")[0] in others]
    return found


def refusal(source: Source, error: InputError) -> Report:
    cause, lines = error.__context__, [str(error)]
    if isinstance(cause, SyntaxError):
        lines.insert(0, explain_in(source, cause))
        if is_octave(cause, "\n".join(source.cells)):
            lines.append(lesson_pointer("octave"))
    return Report(error="\n".join(lines))


def check(source: Source, exercise: str | None = None) -> Report:
    """Judge the exercise that is named, or else all that the program holds."""
    try:
        with (
            guarded(),
            contextlib.redirect_stdout(LimitedOutput()),
            contextlib.redirect_stderr(LimitedOutput()),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
            CleanState(),
        ):
            found = (
                [judge_exercise(source, exercise)] if exercise else judge_all(source)
            )
    except InputError as error:
        return refusal(source, error)
    if not found:
        return Report(
            error=_(
                "I found no cost, gradient or descent of linear regression, "
                "and no exercise of this course."
            )
        )
    return Report(found)
