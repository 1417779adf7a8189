"""Run a learner's answer to an exercise, and note what it does on each trial."""

import ast
import copy
import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from mlsteps.tools.check.calling import Outcome, attempt
from mlsteps.tools.check.clean_state import CleanState
from mlsteps.tools.check.deadline import compile_with_ticks
from mlsteps.tools.check.exercise import Exercise
from mlsteps.tools.check.loading import Program
from mlsteps.tools.check.source import Source

SECONDS = 2  # of work, for one call
TOP_LEVEL_SECONDS = 0.5  # for one statement, which mostly just tries the function out


@dataclass
class Answer:
    function: Callable[..., Any] | None = None
    outcomes: list[Outcome] = field(default_factory=list)
    broken_rules: dict[str, str] = field(default_factory=dict)
    # For each name that the top level failed to define, the error that it met.
    undefined: dict[str, BaseException] = field(default_factory=dict)


def outcomes(
    program: Program, function: Callable[..., Any], exercise: Exercise
) -> Iterator[Outcome]:
    last = Outcome()
    for trial in exercise.trials:
        # What hangs or exits is not called again: its outcome stands for the rest.
        if isinstance(last.error, Exception | None):
            given = dict(enumerate(copy.deepcopy(trial)))
            call = functools.partial(function, *given.values())
            last = attempt(program, call, given, SECONDS)
        yield last


def run_top_level(program: Program, source: Source, name: str) -> Answer:
    """A statement that fails is passed over, as only the function is judged."""
    answer = Answer()
    for statement in source.parse().body:
        code = compile_with_ticks([statement])
        call = functools.partial(exec, code, program.namespace)
        if error := attempt(program, call, {}, TOP_LEVEL_SECONDS).error:
            for node in ast.walk(statement):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    answer.undefined.setdefault(node.id, error)
        # It is kept now, because `f = f(x)` may later take its name.
        if hasattr(program.namespace.get(name), "__code__"):
            answer.function = program.namespace[name]
    return answer


def try_answer(source: Source, exercise: Exercise) -> Answer:
    """Whatever the learner's code changes in Python is undone on return."""
    program = Program(source)
    with CleanState():
        answer = run_top_level(program, source, exercise.solution.__name__)
        if answer.function:
            answer.outcomes = list(outcomes(program, answer.function, exercise))
        if answer.function and not any(each.error for each in answer.outcomes):
            for id, rule in exercise.rules.items():
                call = functools.partial(rule, answer.function)
                if (outcome := attempt(program, call, {}, SECONDS)).result:
                    answer.broken_rules[id] = outcome.result
    return answer
