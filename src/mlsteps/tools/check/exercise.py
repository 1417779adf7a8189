"""What an exercise is made of, and where the exercises are.

A *trial* is one set of arguments. A *slip* is a known way to get the exercise wrong.
"""

import importlib
import inspect
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from mlsteps import exercises
from mlsteps.tools.language import InputError, _


@dataclass(frozen=True)
class Slip:
    """The solution with `old` replaced by `new`.

    `mistake` is an id of the catalogue, whose advice `explanation` replaces.
    Any other id needs an explanation.
    """

    mistake: str
    old: str
    new: str
    explanation: str = ""


@dataclass(frozen=True)
class Exercise:
    """`rules` hold what the task demands and no result shows, by the mistake's id.

    Each tries the learner's function, and says what is wrong with it, or nothing.
    """

    solution: Callable[..., Any]
    trials: list[tuple[Any, ...]]  # the first is small enough to do by hand
    slips: list[Slip]
    rules: dict[str, Callable[[Callable[..., Any]], str]] = field(default_factory=dict)

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    def variant(self, slip: Slip) -> Callable[..., Any]:
        namespace = dict(self.solution.__globals__)
        exec(inspect.getsource(self.solution).replace(slip.old, slip.new), namespace)
        return namespace[self.solution.__name__]


def exercise_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(exercises.__path__)]


def require_exercise(name: str) -> None:
    if name not in exercise_names():
        raise InputError(
            _(
                "There is no exercise named {name}. Choose from: {names}",
                name=name,
                names=", ".join(exercise_names()),
            )
        )


def find_exercise(name: str) -> Exercise:
    require_exercise(name)
    return importlib.import_module(f"{exercises.__name__}.{name}").EXERCISE
