"""Go back to the state after a block, so that running the next one twice is harmless.

Values are put back in place, not replaced by copies. Two names for one array, or an
array and its slice, then still share their numbers, as they do in the whole program.
"""

import io
import numbers
import random
import types
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePath
from typing import Any

import numpy as np

from mlsteps.tools.page.stand_ins import DRAWING, StandIn

UNCHANGING = (
    *(float, int, str, np.generic, types.NoneType, bytes, numbers.Number, range, slice),
    *(types.ModuleType, types.BuiltinFunctionType, types.GenericAlias),
    *(np.dtype, np.ufunc, PurePath, StandIn),
)


def files_here() -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refill(container: Any, content: Any) -> None:
    container.clear()
    (container.extend if isinstance(container, list) else container.update)(content)


class Checkpoint:
    """A namespace, the current folder's files, and the settings of NumPy."""

    def __init__(self, names: dict[str, Any], earlier: "Checkpoint | None") -> None:
        """What is the same as in the earlier one takes no more memory."""
        self.is_exact = True  # False with such a value as a half-used iterator
        self.arrays: dict[int, np.ndarray] = {}  # copies, by their original's id
        self.steps: list[Callable[[], Any]] = [
            partial(refill, names, names.copy()),
            partial(np.set_printoptions, **np.get_printoptions()),
            partial(np.seterr, **np.geterr()),
            partial(np.random.set_state, np.random.get_state()),
            partial(random.setstate, random.getstate()),
        ]
        self.files = files_here()
        for path, content in earlier.files.items() if earlier else []:
            if self.files.get(path) == content:
                self.files[path] = content
        values = [value for name, value in names.items() if not name.startswith("__")]
        seen = set()
        for value in values:
            if not isinstance(value, UNCHANGING) and id(value) not in seen:
                seen.add(id(value))
                values.extend(self.keep(value, earlier.arrays if earlier else {}))

    def keep(self, value: Any, earlier: dict[int, np.ndarray]) -> Iterable[Any]:
        """Note how to put one value back, and return the values inside it."""
        match value:
            case np.ndarray():
                self.keep_array(value, earlier.get(id(value)))
                return value.flat if value.dtype == object else ()
            case list() | set() | dict():
                self.steps.append(partial(refill, value, value.copy()))
                return value.values() if isinstance(value, dict) else value
            case tuple() | frozenset():
                return value
            case np.random.Generator(bit_generator=bits):
                self.steps.append(partial(setattr, bits, "state", bits.state))
            case np.random.RandomState():
                self.steps.append(partial(value.set_state, value.get_state()))
            case type():
                is_own = value.__module__ == "__main__"
                return [v for k, v in vars(value).items() if is_own and k[:2] != "__"]
            case types.FunctionType(__closure__=None):
                return value.__defaults__ or ()
            case io.IOBase(closed=True):
                pass
            case _ if type(value).__module__.startswith(DRAWING):
                pass  # a figure is closed when its block ends
            case Iterator() | types.FunctionType():
                self.is_exact = False
            case object(__dict__=attributes):
                return [attributes]
            case _:
                self.is_exact = False
        return ()

    def keep_array(self, array: np.ndarray, copy: np.ndarray | None) -> None:
        if not array.flags.writeable:
            return
        if (
            copy is None
            or copy.shape != array.shape
            or copy.tobytes() != array.tobytes()
        ):
            copy = array.copy()
        self.arrays[id(array)] = copy
        self.steps.append(partial(put_back, array, copy))

    def restore(self) -> None:
        for step in self.steps:
            step()
        present = files_here()
        for path in present.keys() - self.files.keys():
            path.unlink()
        for path, content in self.files.items():
            if present.get(path) != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)


def put_back(array: np.ndarray, copy: np.ndarray) -> None:
    if not array.flags.writeable:
        array.flags.writeable = True
    if array.shape != copy.shape:
        array.resize(copy.shape, refcheck=False)
    array[...] = copy
