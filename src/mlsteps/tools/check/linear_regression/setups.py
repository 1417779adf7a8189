"""One way to call a function: which argument is what, and in which shapes."""

import functools
import importlib.util
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from mlsteps.tools.check.calling import Outcome, attempt
from mlsteps.tools.check.linear_regression import results as readings
from mlsteps.tools.check.linear_regression.argument_shapes import Layout, layouts
from mlsteps.tools.check.linear_regression.behaviours import Behaviour
from mlsteps.tools.check.linear_regression.discovery import Subject, global_roles
from mlsteps.tools.check.linear_regression.roles import Binding, bindings, hint
from mlsteps.tools.check.linear_regression.trials import Trial
from mlsteps.tools.check.loading import Program, is_definition

PARAMETERS = {"theta", "w", "b"}
PANDAS_WORDS = {"iloc", "loc", "values", "to_numpy", "apply", "iterrows", "itertuples"}


@dataclass
class Setup:
    program: Program
    subject: Subject
    binding: Binding
    outside: Binding  # the globals that it reads
    layout: Layout
    seconds: float = 0.3  # for one call
    outcomes: dict[Trial, Outcome] = field(default_factory=dict)

    @functools.cached_property
    def roles(self) -> set[str]:
        return {*self.binding.values(), *self.outside.values()}

    @property
    def lacks_intercept(self) -> bool:
        return "w" in self.roles and "b" not in self.roles

    def but(self, **changes: Any) -> "Setup":
        return replace(self, outcomes={}, **changes)

    def callback(self, role: str, trial: Trial) -> Callable[..., Any]:
        """The file's own cost or gradient function; failing that, a right one."""
        for name, value in self.program.namespace.items():
            if is_definition(value) and hint(name) == role:
                return value

        def right(x: Any, y: Any, *parameters: Any) -> Any:
            values = np.hstack([np.ravel(p) for p in parameters])
            apart = len(parameters) == 2
            line = tuple(values) if apart else self.layout.as_line(values)
            result = getattr(Behaviour(), role)(replace(trial, line=line))
            if role == "cost":
                return result.item()
            return (
                result
                if apart
                else self.layout.value("theta", replace(trial, line=result))
            )

        return right

    def call(self, trial: Trial, decoy: Trial | None = None) -> Outcome:
        """With a decoy, globals that double one of the arguments get other values."""
        namespace, own = self.program.namespace, set(self.binding.values())
        for name, role in self.outside.items():
            namespace[name] = self.layout.value(
                role, decoy if decoy and role in own else trial
            )
        arguments = {
            name: self.callback(role, trial)
            if role in ("cost", "gradient")
            else self.layout.value(role, trial)
            for name, role in self.binding.items()
            if role != "default"
        }
        outcome = attempt(
            self.program,
            lambda: self.subject.call(**arguments),
            arguments,
            self.seconds,
        )
        if (
            "rate" in self.roles
            and not outcome.error
            and not self.returns_line(outcome)
        ):
            return Outcome(self.kept_line(arguments, outcome) or outcome.result)
        return outcome

    def returns_line(self, outcome: Outcome) -> bool:
        is_history = isinstance(outcome.result, list) and self.roles & PARAMETERS
        is_pair = is_history and len(outcome.result) == 2
        return bool(self.read("descent", outcome)) and bool(is_pair or not is_history)

    def kept_line(self, arguments: dict[str, Any], outcome: Outcome) -> tuple[Any, ...]:
        """A procedure leaves its answer in an argument, or in globals."""
        changed = [
            arguments[n] for n in outcome.overwritten if self.binding[n] == "theta"
        ]
        shared = [n for n, role in self.outside.items() if role in PARAMETERS]
        return tuple(changed or [self.program.namespace[name] for name in shared])

    def outcome(self, trial: Trial) -> Outcome:
        if trial not in self.outcomes:
            self.outcomes[trial] = self.call(trial)
        return self.outcomes[trial]

    def read(self, role: str, outcome: Outcome) -> readings.Readings:
        if role == "cost":
            return readings.numbers(outcome.result)
        if self.lacks_intercept:
            return readings.halves(outcome.result, "w")
        found = readings.pairs(outcome.result, self.layout, "theta" not in self.roles)
        if role == "gradient" and not found and hint(self.subject.name) == role:
            return readings.halves(outcome.result, "wb")  # one function a parameter
        return found


def setups(program: Program, subject: Subject) -> Iterator[Setup]:
    """Likeliest first."""
    outside = global_roles(subject, program)
    uses_pandas = PANDAS_WORDS & subject.words and importlib.util.find_spec("pandas")
    for binding in bindings(subject.arguments, set(outside.values())):
        own = set(binding.values())
        for layout in layouts(own if own & PARAMETERS else {*own, *outside.values()}):
            if layout.container != "pandas" or uses_pandas:
                yield Setup(program, subject, binding, outside, layout)
        if "points" in own and importlib.util.find_spec("pandas"):
            labels = sorted(
                subject.labels - PANDAS_WORDS - {*dir(np), *dir(np.ndarray), *dir(list)}
            )
            for columns in itertools.permutations(labels[:3], 2):
                form = "flat" if "theta" in own else "number"
                layout = Layout("flat", "flat", form, "pandas", columns=columns)
                yield Setup(program, subject, binding, outside, layout)
