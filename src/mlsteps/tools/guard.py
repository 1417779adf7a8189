"""The one check that stands between a user's arrays and the textbook functions.

Textbook code trusts its inputs. Handed a column y, `X @ theta - y` becomes an
m x m table and the cost is silently wrong. The guard gives each argument the
shape and type that the formula assumes, or says why it cannot.
"""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from mlsteps.arrays import Matrix, Vector

Result = TypeVar("Result")

# Forming X.T @ X squares the condition number: past this one, fewer than six
# digits of the normal equation's answer can be trusted.
MAX_CONDITION = 1e5

# It squares the entries too, and a float holds only about 1e-308 to 1e308.
MAX_MAGNITUDE = 1e140

# NumPy would cast these to floats: a missing date becomes -9.2e18.
NOT_REAL = {"c": "complex", "M": "dates", "m": "durations"}


def as_floats(name: str, values: Any) -> np.ndarray:
    """A plain float array. What was masked becomes nan."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in NOT_REAL:
            raise TypeError(f"they are {NOT_REAL[array.dtype.kind]}")
        array = array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold real numbers only: {error}") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    return np.where(values.mask, np.nan, array) if is_masked(values) else array


def is_masked(values: Any) -> bool:
    """Without importing numpy.ma, which takes longer than a small fit."""
    return isinstance(values, np.ndarray) and hasattr(values, "mask")


def as_numbers(name: str, values: Any) -> np.ndarray:
    """A plain float array of finite numbers."""
    array = as_floats(name, values)
    if not np.isfinite(array).all():
        place = np.argwhere(~np.isfinite(array))[0].tolist() if array.ndim else ""
        raise ValueError(f"{name}{place} is missing or infinite")
    return array


def as_vector(name: str, values: Any) -> Vector:
    """A flat array, from a flat array, a column or a row."""
    array = as_numbers(name, values)
    if array.ndim > 2 or max(array.shape, default=1) != array.size:
        raise ValueError(f"{name} must be one list of numbers, not shape {array.shape}")
    return array.ravel()


def as_features(name: str, values: Any) -> Vector | Matrix:
    array = as_numbers(name, values)
    if array.ndim not in (1, 2):
        raise ValueError(
            f"{name} must have one row an example, not shape {array.shape}"
        )
    return array


def as_matrix(name: str, values: Any) -> Matrix:
    array = as_features(name, values)
    if array.ndim == 1:
        raise ValueError(
            f"{name} must be a table, not shape {array.shape}: use add_intercept(x)"
        )
    return array


def as_rate(name: str, value: Any) -> float:
    rate = as_numbers(name, value)
    if rate.ndim or rate <= 0:
        raise ValueError(f"{name} must be one positive number, not {value!r}")
    return float(rate)


def as_count(name: str, value: Any) -> int:
    count = as_numbers(name, value)
    if count.ndim or count < 0 or count % 1:
        raise ValueError(f"{name} must be a whole number, 0 or more, not {value!r}")
    return int(count)


CONVERTERS: dict[str, Callable[[str, Any], Any]] = {
    "x": as_features,
    "X": as_matrix,
    "y": as_vector,
    "theta": lambda name, values: as_vector(name, values).copy(),
    "learning_rate": as_rate,
    "steps": as_count,
}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def require_matching_sizes(arguments: dict[str, Any]) -> None:
    for name, axis, part in [("y", 0, "row"), ("theta", 1, "column")]:
        if name in arguments:
            have, need = len(arguments[name]), arguments["X"].shape[axis]
            if have != need:
                lacks_ones = name == "theta" and have == need + 1
                hint = ": did you forget add_intercept?" if lacks_ones else ""
                raise ValueError(
                    f"X has {counted(need, part)} "
                    f"but {name} has {counted(have, 'value')}{hint}"
                )


def require_independent_columns(X: Matrix) -> None:
    """Rounding hides most singular matrices from `np.linalg.solve`."""
    for column, size in enumerate(np.abs(X).max(axis=0)):
        if size and not 1 / MAX_MAGNITUDE < size < MAX_MAGNITUDE:
            raise ValueError(
                f"column {column} of X, of size {size:.0e}, cannot be squared: "
                "change its unit"
            )
    sizes = np.linalg.norm(X, axis=0)
    if (
        len(X) < X.shape[1]
        or not sizes.all()
        or np.linalg.cond(X / sizes) > MAX_CONDITION
    ):
        raise np.linalg.LinAlgError(
            "the columns of X are dependent, or too nearly so for the normal equation: "
            "drop a column that repeats the others, or subtract each feature's mean"
        )


def guarded(function: Callable[..., Result]) -> Callable[..., Result]:
    """Wrap a textbook function so that it converts and checks its arguments."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Result:
        arguments = signature.bind(*args, **kwargs).arguments
        for name, value in arguments.items():
            if name in CONVERTERS:
                arguments[name] = CONVERTERS[name](name, value)
        require_matching_sizes(arguments)
        return function(**arguments)

    return wrapper
