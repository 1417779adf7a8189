"""Keep results in memory, so that a rebuild under `mkdocs serve` repeats little.

Nobody lists what a result depends on. The work sees the project or the course only
through a `Witness`, which notes each question and its answer, and the result stands
for as long as the same questions get the same answers.
"""

import functools
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable)
Source = TypeVar("Source")
Question = tuple[str, tuple | None]  # a method and its arguments, or an attribute
Answers = dict[Question, Any]

KEPT: dict[Hashable, tuple[Answers, Any]] = {}
RAISED = object()  # stands for the answer to a question that raised an error


def ask(source: Any, question: Question) -> Any:
    name, arguments = question
    found = getattr(source, name)
    return found if arguments is None else found(*arguments)


class Witness:
    def __init__(self, source: Any, answers: Answers) -> None:
        self._source, self._answers = source, answers

    def _note(self, question: Question) -> Any:
        self._answers[question] = RAISED
        answer = self._answers[question] = ask(self._source, question)
        return answer

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._source, name)
        if callable(found):
            return lambda *arguments: self._note((name, arguments))
        if not isinstance(found, Hashable):
            raise TypeError(f"{name} can change unseen: ask for it through a method")
        return self._note((name, None))


def witnessed(source: Source, answers: Answers) -> Source:
    """The source, with all that is asked of it noted in `answers`."""
    return cast(Source, Witness(source, answers))


def still_hold(answers: Answers, source: Any) -> bool:
    """Asks in the first order, and stops at the first change.

    So a question with an effect, such as reporting a problem, has it again just when
    doing the work again would.
    """
    try:
        return all(ask(source, question) == old for question, old in answers.items())
    except Exception:  # the work meets it too, and knows what it means
        return False


def reused(function: Function) -> Function:
    """For a function of a project or a course, and then of hashable values."""

    @functools.wraps(function)
    def reusing(source: Any, *arguments: Hashable) -> Any:
        kept = KEPT.get((function, arguments))
        if kept is None or not still_hold(kept[0], source):
            answers: Answers = {}
            result = function(witnessed(source, answers), *arguments)
            kept = KEPT[function, arguments] = answers, result
        return kept[1]

    return cast(Function, reusing)


def remembered(function: Function) -> Function:
    """For a pure function of text, or of other small values."""
    return cast(Function, functools.lru_cache(maxsize=16_384)(function))
