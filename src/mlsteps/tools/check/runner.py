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
from mlsteps.tools.check.source import Source, is_python_2_print
from mlsteps.tools.check.verdicts import Report, Verdict
from mlsteps.tools.language import InputError, _, lesson_pointer

EXERCISE_MARK = re.compile(r"^# mlsteps exercise: (\w+)", re.MULTILINE)
Definition = ast.FunctionDef | ast.ClassDef


def definitions(source: Source) -> dict[str, Definition]:
    body = source.parse(allow_python_2=True).body
    return {n.name: n for n in body if isinstance(n, Definition)}


def judge_exercises(source: Source) -> list[Verdict]:
    """Those that a starter's first line names, and those whose functions are there.

    A function with other arguments may only share the name, so it is never blamed.
    """
    marked = EXERCISE_MARK.findall("\n".join(source.cells))
    found, doubtful = [judge_exercise(source, n) for n in dict.fromkeys(marked)], []
    known = set(exercise_names()) - {*marked}
    for name, node in definitions(source).items():
        if name in known and isinstance(node, ast.FunctionDef):
            given = [each.arg.lower() for each in node.args.args]
            wanted = [each.lower() for each in find_exercise(name).parameters]
            verdict = len(given) >= len(wanted) and judge_exercise(source, name)
            if verdict and (verdict.ok or given[: len(wanted)] == wanted):
                found.append(verdict)
            else:
                note = _("It has the name of an exercise, but other arguments.")
                place = source.place(node.lineno)
                doubtful.append(Verdict(name, "exercise", place, None, notes=[note]))
    return found and found + doubtful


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
    found = judge_exercises(source)
    if not found:
        return judge_program(source)
    if others := unrelated_names(source, [verdict.name for verdict in found]):
        with contextlib.suppress(InputError):  # they hold no linear regression
            verdicts = judge_program(source)
            found += [v for v in verdicts if v.name.partition(".")[0] in others]
    return found


def refusal(source: Source, error: InputError) -> Report:
    """A syntax error is a mistake, unless the code may be for another language."""
    cause, code = error.__context__, "\n".join(source.cells)
    if not isinstance(cause, SyntaxError):
        return Report(error=str(error))
    text = f"{explain_in(source, cause)}\n{error}"
    if is_octave(cause, code):
        return Report(error=f"{text}\n{lesson_pointer('octave')}")
    # Python 2 had other syntax, and later versions allow more in an f-string.
    is_other = "f-string" in cause.msg or any(map(is_python_2_print, code.split("\n")))
    is_other &= "invalid character" not in cause.msg
    if is_other or not re.search(r"^\s*(def|import) \w", code, re.MULTILINE):
        return Report(error=text)
    place = source.place(cause.lineno or 1)
    return Report([Verdict(type(cause).__name__, "program", place, False)], text)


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
