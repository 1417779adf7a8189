"""Call a learner's function once, and note everything that it did."""

import copy
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlsteps.tools.check.loading import Program


@dataclass(frozen=True)
class Outcome:
    result: Any = None
    error: BaseException | None = None
    overwritten: tuple[Any, ...] = ()  # the keys of the arguments that it changed


def is_changed(before: Any, after: Any) -> bool:
    if callable(before) or np.isscalar(before):
        return False
    if isinstance(before, list | tuple):  # its items may differ in shape
        return len(before) != len(after) or any(map(is_changed, before, after))
    try:
        return not np.array_equal(before, after, equal_nan=True)
    except (TypeError, ValueError):
        return repr(before) != repr(after)


def attempt(
    program: Program,
    call: Callable[[], Any],
    arguments: dict[Any, Any],
    seconds: float,
    seed: int = 0,
) -> Outcome:
    """`call` uses `arguments`. Random choices depend on the seed alone."""
    before = copy.deepcopy(arguments)
    random.seed(seed)
    np.random.seed(seed)
    program.deadline.allow(seconds)
    try:
        result = call()
    except BaseException as error:
        return Outcome(error=error)
    changed = tuple(key for key in before if is_changed(before[key], arguments[key]))
    return Outcome(result, overwritten=changed)
