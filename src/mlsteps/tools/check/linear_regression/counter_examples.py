"""Put what code was seen to compute into words, beside the right result."""

import numpy as np

from mlsteps.tools.check.linear_regression.behaviours import Behaviour, Case
from mlsteps.tools.check.linear_regression.observations import Observation
from mlsteps.tools.check.verdicts import Example, show
from mlsteps.tools.language import _

PLAIN = Behaviour()


def right_result(case: Case, scale: int = 1, like: Behaviour = PLAIN) -> np.ndarray:
    """With the options of `like`, and for the likeliest example if it picks one."""
    right = Behaviour(
        penalty=like.penalty, is_stochastic=like.is_stochastic, optimiser=like.optimiser
    )
    rows = right.results(case, [scale])[0]
    return rows[np.abs(rows - case.value).sum(axis=1).argmin()]


def parameters(ones: np.ndarray, values: np.ndarray, prefix: str = "") -> str:
    parts = {"w": values[~ones], "b": values[ones]}
    shown = [f"{prefix}{n} = {show(v.squeeze())}" for n, v in parts.items() if v.size]
    return ", ".join(shown)


def in_words(seen: Observation, yours: str, right: str, index: int = 0) -> Example:
    case = seen.cases[index]
    x, y = show(case.X[:, ~case.ones].squeeze()), show(case.y)
    text = f"x = {x}, y = {y}"
    if seen.reading.parameters:
        text += f", {parameters(case.ones, case.theta)}"
    elif case.kind == "cost":
        text = _("predictions = {x}, y = {y}", x=x, y=y)
    if case.kind == "descent":
        text += _(", learning rate = {rate:g}", rate=case.rate)
    text += f", λ = {case.strength:g}" * case.is_penalised
    return Example(text, yours, right)


def counter_example(
    seen: Observation, scale: int = 1, like: Behaviour = PLAIN
) -> Example:
    """The first case in which it differs from right code, by more than rounding."""
    examples = []
    for index, case in enumerate(seen.cases):
        both = np.array([case.value, right_result(case, scale, like)])
        both[np.abs(both) < 1e-13 * np.abs(both).max()] = 0
        prefix = "dJ/d" * (case.kind == "gradient")
        if case.kind == "cost":
            yours, right = (f"J = {show(each[0])}" for each in both)
        else:
            yours, right = (parameters(case.ones[case.part], v, prefix) for v in both)
        right += _(" (a step on one example)") if like.is_stochastic else ""
        examples.append(in_words(seen, yours, right, index))
    return next(
        (each for each in examples if not each.right.startswith(each.yours)),
        examples[0],
    )
