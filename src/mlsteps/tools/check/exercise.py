"""Judge an exercise: compare it with its solution, and with its known wrong forms."""

import copy
import functools
import importlib
import inspect
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlsteps import exercises
from mlsteps.tools.check.calling import Outcome, attempt
from mlsteps.tools.check.loading import Program
from mlsteps.tools.check.verdicts import Example, Verdict, show
from mlsteps.tools.language import InputError, _

SECONDS = 3  # for one call


@dataclass(frozen=True)
class Slip:
    """The solution with `old` replaced by `new`.

    `mistake` is an id of the catalogue. Any other id needs an explanation.
    """

    mistake: str
    old: str
    new: str
    explanation: str = ""


@dataclass(frozen=True)
class Exercise:
    solution: Callable[..., Any]
    trials: list[tuple[Any, ...]]  # arguments; the first is small enough to do by hand
    slips: list[Slip]

    def variant(self, slip: Slip) -> Callable[..., Any]:
        namespace = dict(self.solution.__globals__)
        exec(inspect.getsource(self.solution).replace(slip.old, slip.new), namespace)
        return namespace[self.solution.__name__]


def exercise_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(exercises.__path__)]


def find_exercise(name: str) -> Exercise:
    if name not in exercise_names():
        raise InputError(_("There is no exercise named {name}.", name=name))
    return importlib.import_module(f"{exercises.__name__}.{name}").EXERCISE


def same(first: Any, second: Any) -> bool:
    """Equal in shape and value. A list will do for an array, or for a tuple."""
    if isinstance(second, tuple):
        is_sequence = isinstance(first, tuple | list) or getattr(first, "ndim", 0) > 0
        return (
            is_sequence and len(first) == len(second) and all(map(same, first, second))
        )
    try:
        return np.shape(first) == np.shape(second) and np.allclose(
            first, second, rtol=1e-6, atol=1e-9, equal_nan=True
        )
    except Exception:  # it is not made of numbers
        return first is None and second is None


def alike(first: Outcome, second: Outcome) -> bool:
    if first.error or second.error:
        return type(first.error) is type(second.error)
    return same(first.result, second.result)


def outcomes(program: Program, function: Callable, exercise: Exercise) -> list[Outcome]:
    found: list[Outcome] = []
    for trial in exercise.trials:
        if found and not isinstance(found[-1].error, Exception | None):
            found.append(found[-1])  # an endless loop need not be tried again
            continue
        given = dict(enumerate(copy.deepcopy(trial)))
        call = functools.partial(function, *given.values())
        found.append(attempt(program, call, given, SECONDS))
    return found


def judge_exercise(program: Program, name: str) -> Verdict:
    exercise, function = find_exercise(name), program.namespace.get(name)
    if not inspect.isfunction(function):
        raise InputError(_("The exercise needs a function named {name}.", name=name))
    place = program.source.place(function.__code__.co_firstlineno)
    verdict = Verdict(name, "exercise", place, ok=True)
    theirs = outcomes(program, function, exercise)
    right = outcomes(program, exercise.solution, exercise)
    wrong = [i for i, outcome in enumerate(theirs) if not alike(outcome, right[i])]
    if wrong:
        verdict.example = example(exercise, wrong[0], theirs[wrong[0]], right[wrong[0]])
        if error := theirs[wrong[0]].error:
            verdict.notes.append(program.source.explain(error))
        elif theirs[wrong[0]].result is None:
            verdict.notes.append(_("It returns None. End it with a `return` line."))
        for slip in exercise.slips:
            if all(
                map(alike, theirs, outcomes(program, exercise.variant(slip), exercise))
            ):
                verdict.mistakes.append(slip.mistake)
                verdict.notes += [_(slip.explanation)] if slip.explanation else []
                break
    if any(outcome.overwritten for outcome in theirs):
        verdict.mistakes.append("mutates-input")
    verdict.ok = not wrong and not verdict.mistakes
    return verdict


def example(exercise: Exercise, index: int, theirs: Outcome, right: Outcome) -> Example:
    names = inspect.signature(exercise.solution).parameters
    arguments = zip(names, exercise.trials[index], strict=False)
    return Example(
        ", ".join(f"{name} = {show(value)}" for name, value in arguments),
        type(theirs.error).__name__ if theirs.error else show(theirs.result),
        show(right.result),
    )
