"""The namespace in which a learner's code runs."""

from typing import Any

from mlsteps.tools.check.deadline import TICK, Deadline
from mlsteps.tools.check.source import Source
from mlsteps.tools.check.stand_ins import quiet_builtins


class Program:
    """It starts with the checker's stand-ins, and none of the code has run."""

    def __init__(self, source: Source) -> None:
        self.source, self.deadline = source, Deadline()
        self.namespace: dict[str, Any] = {
            "__name__": "learner",
            "__builtins__": quiet_builtins(),
            TICK: self.deadline,
        }


def is_definition(value: Any) -> bool:
    """Whether it is a function or a class of the learner's own."""
    return callable(value) and getattr(value, "__module__", 0) in (
        "learner",
        "__main__",
    )
