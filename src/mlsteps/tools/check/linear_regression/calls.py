"""Other calls in the form of a recorded one."""

import copy
from dataclasses import replace
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression import roles
from mlsteps.tools.check.linear_regression.made_up import made_up_table
from mlsteps.tools.check.linear_regression.readings import Reading
from mlsteps.tools.check.linear_regression.roles import COUNTS, PARAMETERS, role
from mlsteps.tools.check.linear_regression.scenes import numbers
from mlsteps.tools.check.linear_regression.watching import Call
from mlsteps.tools.check.loading import is_definition


def shifted(name: str, value: Any, kinds: frozenset[Any] = PARAMETERS) -> Any:
    """Other numbers in the same form: mistakes hide at zero, and in centred data."""
    array = numbers(value)
    possible = {*roles.candidates(name), role(name) or type(value)}
    is_unnamed = hasattr(type(value), "__len__") and not role(name)
    is_blank = array is not None and is_unnamed and abs(array.mean()) < 1e-12
    may_count = name in COUNTS or not role(name)
    if may_count and isinstance(value, float) and value > 1 and value.is_integer():
        return value  # as in `m = float(len(y))`
    if roles.is_decay(name, value):
        return value
    if role(name) == "steps" and type(value) is int and len(name) > 1 and value == 1:
        return 5  # many mistakes show only from the second step on
    if is_definition(type(value)) and hasattr(value, "__dict__"):
        value = copy.copy(value)
        vars(value).update({key: shifted(key, v) for key, v in vars(value).items()})
    elif isinstance(value, dict):
        value = {key: shifted(str(key), item) for key, item in value.items()}
    elif isinstance(value, tuple) and role(name) in PARAMETERS:
        value = tuple(shifted(f"{name}.{i}", item) for i, item in enumerate(value))
    elif array is not None and (kinds & possible or is_blank):
        rng = np.random.default_rng(list(name.encode()))
        noise = rng.uniform(0.2, 1, array.shape).round(2)
        for axis in (0, 1) if array.ndim == 2 and role(name) in ("x", None) else ():
            noise *= ~((array == 1).all(axis, keepdims=True) & (array.shape[axis] > 1))
        if not (np.abs(array) < 1e20).all():  # a descent has diverged on our data
            array = np.zeros_like(array)
            value = np.zeros_like(value) if isinstance(value, np.ndarray) else value
        if isinstance(value, np.ndarray):
            noise = np.ceil(2 * noise) if value.dtype.kind in "iu" else noise
            return value + noise.astype(value.dtype)
        if hasattr(value, "iloc"):  # of pandas
            return value + noise
        is_sure = role(name) in PARAMETERS and (len(name) > 1 or name in "wb")
        if isinstance(value, list | float) or is_sure or value == 0:  # m may be a count
            return (array + noise).tolist()
    return value


def elsewhere(call: Call, has_no_rate: bool = False) -> Call:
    """Where there is no rate, a fraction of unknown purpose is likely a parameter."""
    unnamed: list[type] = [float, np.float64] * has_no_rate
    unnamed += [np.ndarray, list] if call.origin == "guessed" else []  # these are ours
    kinds = frozenset(
        [*PARAMETERS, "x", "y", "predictions", "errors", "penalty", *unnamed]
    )
    arguments = {name: shifted(name, v, kinds) for name, v in call.arguments.items()}
    outside = {
        name: shifted(name, value, PARAMETERS | {"penalty"})
        for name, value in call.globals.items()
    }
    data = {n: v for n, v in arguments.items() if role(n) in ("x", "y")}
    shapes = [v.shape for v in data.values() if isinstance(v, np.ndarray) and v.ndim]
    sees_size = {*COUNTS} & {*arguments, *outside} or "x" in map(role, outside)
    # With m = 2, half a sum is the mean. In a square table, n passes for m.
    if len(data) == len(shapes) == 2 and (m := shapes[0][0]) == shapes[1][0] > 1:
        hides = m in (2, *shapes[0][1:], *shapes[1][1:]) and not sees_size
        arguments |= {n: np.concatenate([v, v[:1]]) for n, v in data.items() if hides}
    return replace(call, arguments=arguments, globals=outside, seed=call.seed + 1)


def widened(call: Call, reading: Reading) -> Call | None:
    """The call with one more feature, if it is given a table of them."""
    arguments = elsewhere(call).arguments
    name = next((n for n in arguments if n in reading.x or role(n) == "x"), "")
    X = arguments.get(name)
    if not isinstance(X, np.ndarray) or X.ndim != 2 or len(X) <= X.shape[1]:
        return None
    arguments[name] = np.hstack([X, made_up_table(len(X), 2)[:, :1]])
    old = arguments.get(reading.parameters[0])
    if isinstance(old, np.ndarray) and old.ndim:
        axis = int(np.argmax(old.shape))
        more = np.concatenate([old, old.take([0], axis) + 0.3], axis)
        arguments[reading.parameters[0]] = more
    return replace(call, arguments=arguments, origin="guessed")
