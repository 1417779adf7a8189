"""What the checker concludes."""

from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np


@dataclass
class Example:
    """A tiny input, with the learner's result beside the right one."""

    input: str
    yours: str
    right: str


@dataclass
class Verdict:
    name: str
    role: (
        str  # cost, gradient, descent, solution, score, exercise or program (an error)
    )
    place: str
    ok: bool | None  # None: it cannot be judged
    mistakes: list[str] = field(default_factory=list)
    example: Example | None = None
    notes: list[str] = field(default_factory=list)
    explanation: str = ""  # of the error that it raised, for a beginner


@dataclass
class Report:
    functions: list[Verdict] = field(default_factory=list)
    error: str | None = None  # why the code could not be read, or judged

    @property
    def status(self) -> int:
        """0 when all is right, 1 for a mistake, 2 when it cannot be judged."""
        verdicts = {function.ok for function in self.functions}
        return 1 if False in verdicts else 0 if verdicts == {True} else 2

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def report_from_json(data: dict[str, Any]) -> Report:
    functions = [
        Verdict(**each | {"example": each["example"] and Example(**each["example"])})
        for each in data["functions"]
    ]
    return Report(functions, data["error"])


def show(value: Any) -> str:
    """A short text for an argument or a result."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = ", ".join([*map(show, value[:8]), *["..."] * (len(value) > 8)])
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    return f"{value + 0.0:.7g}" if isinstance(value, float) else repr(value)[:80]
