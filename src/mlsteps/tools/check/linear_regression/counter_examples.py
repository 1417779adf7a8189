"""Put what code was seen to compute into words, beside the right result."""

import numpy as np

from mlsteps.tools.check.linear_regression.behaviours import Behaviour, Case
from mlsteps.tools.check.linear_regression.observations import Observation
from mlsteps.tools.check.verdicts import Example, show
from mlsteps.tools.language import _


def right_result(case: Case, scale: int = 1) -> np.ndarray:
    return Behaviour().results(case, [scale])[0, 0]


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
    return Example(text, yours, right)


def counter_example(seen: Observation, scale: int = 1) -> Example:
    """The first case in which it differs from right code."""
    examples = []
    for index, case in enumerate(seen.cases):
        both, prefix = (
            (case.value, right_result(case, scale)),
            "dJ/d" * (case.kind == "gradient"),
        )
        if case.kind == "cost":
            yours, right = (f"J = {show(each[0])}" for each in both)
        else:
            yours, right = (parameters(case.ones[case.part], v, prefix) for v in both)
        examples.append(in_words(seen, yours, right, index))
    return next((each for each in examples if each.yours != each.right), examples[0])
