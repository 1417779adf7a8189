"""Put a trial and its results into words."""

import numpy as np

from mlsteps.tools.check.linear_regression.behaviours import Behaviour
from mlsteps.tools.check.linear_regression.matching import Observation
from mlsteps.tools.check.linear_regression.results import columns
from mlsteps.tools.check.linear_regression.setups import Setup
from mlsteps.tools.check.linear_regression.trials import Trial
from mlsteps.tools.check.verdicts import Example, show
from mlsteps.tools.language import _

LABELS = {"cost": ["J"], "gradient": ["dJ/dw", "dJ/db"], "descent": ["w", "b"]}


def describe(seen: Observation, values: np.ndarray) -> str:
    labels = LABELS[seen.role][columns(seen.key)]
    return ", ".join(f"{n} = {show(v)}" for n, v in zip(labels, values, strict=True))


def describe_trial(trial: Trial, role: str) -> str:
    w, b = trial.line
    text = f"x = {show(list(trial.x))}, y = {show(list(trial.y))}, w = {w:g}, b = {b:g}"
    if role != "descent":
        return text
    text += _(", learning rate = {rate:g}", rate=trial.rate)
    return text + _(", steps = {steps}", steps=trial.steps) if trial.steps else text


def counter_example(seen: Observation, scale: int = 1) -> Example:
    """The first trial on which it differs from right code."""
    right = Behaviour(scale=scale)
    wrong = (i for i in range(len(seen.trials)) if not seen.agrees(right, i))
    index = next(wrong, 0)
    value, table = seen.values[index], seen.expected(right, index)
    closest = table[np.abs(table - np.nan_to_num(value)).sum(axis=1).argmin()]
    inputs = describe_trial(seen.understood[index], seen.role)
    return Example(inputs, describe(seen, value), describe(seen, closest))


def overwriting_example(setup: Setup, trial: Trial) -> Example:
    names = ", ".join(setup.outcome(trial).overwritten)
    return Example(
        describe_trial(trial, "descent" if "rate" in setup.roles else "cost"),
        _("after the call, the caller's {names} holds other numbers", names=names),
        _("the caller's {names} is unchanged", names=names),
    )
