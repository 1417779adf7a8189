"""Let a lesson import libraries that the browser lacks, or has not loaded yet."""

import builtins
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np

from mlsteps.tools.language import _

DRAWING = ("matplotlib", "mpl_toolkits")
# Each of these would take a value from the library, which no stand-in can supply.
USES = """
    array bool complex contains eq float format fspath index instancecheck iter len ne
    repr abs neg lt le gt ge add sub mul truediv floordiv mod pow matmul and or
    radd rsub rmul rtruediv rfloordiv rmod rpow rmatmul rand ror
"""


class NeedsMatplotlib(BaseException):
    """Not an Exception, so that the reader's `except Exception` lets it pass."""


class LibraryError(Exception):
    """Its message is a whole explanation."""


class StandIn:
    """Has any attribute. It calls `on_order` if told to act, and `refuse` if read."""

    def __init__(
        self, on_order: Callable[[], None], refuse: Callable[[], None], path: str = ""
    ) -> None:
        vars(self).update(_on_order=on_order, _refuse=refuse, _path=path)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return StandIn(self._on_order, self._refuse, f"{self._path}.{name}")

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        self._on_order()
        if self._path.endswith("pyplot.subplots"):
            return self.figure, grid_of(self.axes, *arguments, **options)
        return self.result

    def __getitem__(self, key: Any) -> Any:
        return self()

    def __setitem__(self, key: Any, value: Any) -> None:
        self._on_order()

    def __setattr__(self, name: str, value: Any) -> None:
        self._on_order()

    def __mro_entries__(self, bases: Any) -> tuple[()]:
        return ()  # so that a class can be derived from it


for use in USES.split():
    setattr(StandIn, f"__{use}__", lambda self, *_, **__: self._refuse())


def grid_of(
    ax: StandIn, nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **options: Any
) -> Any:
    """What `plt.subplots` returns as its axes, which loops count and unpack."""
    grid = np.empty((nrows, ncols), dtype=object)
    for place in np.ndindex(grid.shape):
        grid[place] = ax
    if not squeeze:
        return grid
    return ax if grid.size == 1 else grid.squeeze()


def lacking(library: str) -> StandIn:
    def refuse() -> NoReturn:
        raise LibraryError(
            _(
                "This needs {library}, which cannot run in the page. Use the lesson's "
                "arrays, or download the lesson and run it on your own computer.",
                library=library,
            )
        )

    return StandIn(refuse, refuse)


def ask_for_matplotlib() -> NoReturn:
    raise NeedsMatplotlib


@dataclass
class Importer:
    """A lesson's `__import__`. Without matplotlib, unseen blocks draw on nothing."""

    libraries: dict[str, str]  # those that the browser lacks, by module
    has_matplotlib: bool
    is_seen: bool = False  # whether the reader will see what the running block draws

    def on_drawing(self) -> None:
        if self.is_seen:
            ask_for_matplotlib()

    def __call__(self, name: str, *arguments: Any, **options: Any) -> Any:
        root = name.partition(".")[0]
        if root in self.libraries:
            return lacking(self.libraries[root])
        if root in DRAWING and not self.has_matplotlib:
            return StandIn(self.on_drawing, ask_for_matplotlib, name)
        return builtins.__import__(name, *arguments, **options)
