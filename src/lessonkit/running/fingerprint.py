"""A hash of everything in a figure, so that an unchanged one is not drawn again."""

import hashlib
import io
import pickle
from typing import Any

import matplotlib
from matplotlib.cbook import CallbackRegistry
from matplotlib.figure import Figure
from matplotlib.transforms import TransformNode


class StatePickler(pickle.Pickler):
    """Leaves out the links that only pass on changes: they hold memory addresses."""

    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, CallbackRegistry):
            return CallbackRegistry, ()
        if isinstance(item, TransformNode):
            return type(item), (), vars(item) | {"_parents": None}
        return NotImplemented


def fingerprint(figure: Figure) -> bytes | None:
    """None for a figure that holds a function of the lesson: a hash cannot see it."""
    state = io.BytesIO()
    try:
        StatePickler(state).dump((figure, repr(matplotlib.rcParams)))
    except (pickle.PicklingError, AttributeError, TypeError):
        return None
    return hashlib.sha256(state.getbuffer()).digest()
