"""Put what code was seen to compute into words, beside the right result."""

import numpy as np

from mlsteps.tools.check.linear_regression.behaviours import Behaviour
from mlsteps.tools.check.linear_regression.matching import Observation
from mlsteps.tools.check.verdicts import Example, show
from mlsteps.tools.language import _


def parameters(ones: np.ndarray, values: np.ndarray, prefix: str = "") -> str:
    parts = {"w": values[~ones], "b": values[ones]}
    shown = [f"{prefix}{n} = {show(v.squeeze())}" for n, v in parts.items() if v.size]
    return ", ".join(shown)


def in_words(seen: Observation, yours: str, right: str, index: int = 0) -> Example:
    case = seen.cases[index]
    x, y = show(case.X[:, ~case.ones].squeeze()), show(case.y)
    text = f"x = {x}, y = {y}, {parameters(case.ones, case.theta)}"
    if not seen.reading.parameters:
        text = _("predictions = {x}, y = {y}", x=x, y=y)
    if seen.role == "descent":
        text += _(", learning rate = {rate:g}", rate=case.rate)
    return Example(text, yours, right)


def counter_example(seen: Observation, scale: int = 1) -> Example:
    """The first case in which it differs from right code."""
    examples, prefix = [], "dJ/d" if seen.role == "gradient" else ""
    for index, case in enumerate(seen.cases):
        both = case.value, getattr(Behaviour(scale=scale), seen.role)(case)[case.part]
        if seen.role == "cost":
            yours, right = (f"J = {show(each[0])}" for each in both)
        else:
            yours, right = (parameters(case.ones[case.part], v, prefix) for v in both)
        examples.append(in_words(seen, yours, right, index))
    return next((each for each in examples if each.yours != each.right), examples[0])
