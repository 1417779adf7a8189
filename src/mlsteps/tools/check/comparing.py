"""Whether two results of an exercise agree."""

from typing import Any

import numpy as np

from mlsteps.tools.check.calling import Outcome

NUMERIC_KINDS = "biufc"


def as_numbers(value: Any, squeezed: bool) -> np.ndarray | None:
    """None if it is not a block of numbers. `squeezed` drops each axis of length 1."""
    if squeezed and isinstance(value, list | tuple):  # its items may differ in shape
        value = [as_numbers(item, squeezed) for item in value]
    try:
        array = np.asarray(value)
    except Exception:  # a learner's object can raise anything
        return None
    if array.dtype.kind not in NUMERIC_KINDS:
        return None
    return array.squeeze() if squeezed else array


def same(theirs: Any, right: Any, squeezed: bool = False) -> bool:
    """Equal in shape and value. A list will do for an array, or for a tuple.

    With `squeezed`, a column or a row will also do for a flat array, and an array
    of one number for that number.
    """
    wanted = None if isinstance(right, tuple) else as_numbers(right, squeezed)
    if wanted is not None:
        got = as_numbers(theirs, squeezed)
        if got is None or got.shape != wanted.shape:
            return False
        return np.allclose(got, wanted, rtol=1e-6, atol=1e-9, equal_nan=True)
    if not isinstance(right, tuple | list | np.ndarray):
        return isinstance(theirs, type(right)) and theirs == right
    if isinstance(theirs, np.ndarray):
        theirs = (np.asarray(theirs).squeeze() if squeezed else theirs).tolist()
    return (
        isinstance(theirs, tuple | list)
        and len(theirs) == len(right)
        and all(same(*pair, squeezed) for pair in zip(theirs, right, strict=True))
    )


def is_right(theirs: Outcome, right: Outcome, squeezed: bool) -> bool:
    return theirs.error is None and same(theirs.result, right.result, squeezed)


def alike(theirs: Outcome, other: Outcome, squeezed: bool) -> bool:
    """The same result, or the same kind of error."""
    if theirs.error is None and other.error is None:
        return same(theirs.result, other.result, squeezed)
    return type(theirs.error) is type(other.error)


def other_shape(theirs: Any, right: Any) -> tuple[Any, Any] | None:
    """The two shapes, if they differ and the numbers in them do not."""
    got, wanted = as_numbers(theirs, False), as_numbers(right, False)
    if got is None or wanted is None or got.shape == wanted.shape:
        return None
    if same(got.ravel(), wanted.ravel()) or same(got.T, wanted):
        return got.shape, wanted.shape
    return None
