"""What a learner's code gets in place of the things that we do not run."""

import builtins
import importlib.util
import itertools
import sys
import time
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.roles import hint
from mlsteps.tools.language import _

# Imported only if a function really uses them: each takes longer than a whole check.
SLOW_LIBRARIES = ("pandas", "scipy", "sklearn", "sympy", "torch", "autograd", "jax")


class UnavailableError(Exception):
    """The result depends on something that was not loaded."""

    def __init__(self, missing: str) -> None:
        self.missing = missing
        super().__init__(
            _(
                "this needs `{name}`, which the checker does not load. "
                "Define it in this file, or pass it as an argument.",
                name=missing,
            )
        )


class StandIn:
    """A plotting library, an absent package, or a value from the script's own work.

    It accepts any call and does nothing. Computing with it is an error.
    """

    def __init__(self, name: str, wrapped: Any = None) -> None:
        vars(self).update(_name=name, _wrapped=wrapped)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return stand_in_for(self._name, name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if len(args) == 1 and getattr(args[0], "__code__", None):
            return args[0]  # a decorator, such as numba's
        if self._wrapped is range:
            args = (range(*args),)
        return StandIn(self._name, args[0] if args else None)

    def __iter__(self) -> Iterator[Any]:
        if self._name == "tqdm":  # a progress bar passes its items on
            return iter(self._wrapped)
        if self._name in ("matplotlib", "pylab"):
            return iter([self, self])  # as in `fig, ax = plt.subplots()`
        return self.refuse()

    def __getitem__(self, key: Any) -> "StandIn":
        return self

    def __setitem__(self, key: Any, value: Any) -> None:
        pass

    def __mro_entries__(self, bases: Any) -> tuple[()]:
        return ()  # a class may inherit from one in a file that we do not have

    def __enter__(self) -> "StandIn":
        return self

    def __exit__(self, *details: Any) -> None:
        pass

    def refuse(self, *args: Any, **kwargs: Any) -> Any:
        raise UnavailableError(self._name)

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __pow__ = refuse
    __truediv__ = __rtruediv__ = __matmul__ = __rmatmul__ = __neg__ = refuse
    __float__ = __int__ = __index__ = __len__ = __array__ = __lt__ = __gt__ = refuse


def animate(fig: Any, func: Any, frames: Any = None, **options: Any) -> StandIn:
    """Each frame may take a step of a descent."""
    frames = frames() if callable(frames) else frames
    for frame in itertools.islice(frames if np.iterable(frames) else range(3), 3):
        func(frame, *options.get("fargs") or ())
    return StandIn("matplotlib")


def stand_in_for(package: str, name: str) -> Any:
    if hint(name) == "cost":  # from another file, and only for a history
        return lambda *args, **kwargs: np.nan
    if name == "FuncAnimation":
        return animate
    if name == "plot":  # as in `line, = plt.plot(x, y)`
        return lambda *args, **kwargs: [StandIn(package)]
    return StandIn(package, range if name == "trange" else None)


class Deferred:
    """A module, or a name in one, that is imported when it is first called."""

    def __init__(self, module: str, path: str) -> None:
        self._module, self._path = module, path

    def __getattr__(self, name: str) -> "Deferred":
        if name.startswith("__"):
            raise AttributeError(name)
        return Deferred(self._module, f"{self._path}.{name}")

    def _load(self) -> Any:
        import pkgutil

        importlib.import_module(self._module)
        return pkgutil.resolve_name(self._path)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._load()(*args, **kwargs)

    def __instancecheck__(self, value: Any) -> bool:
        return isinstance(value, self._load())


def careful_import(
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Any = (),
    level: int = 0,
) -> Any:
    """The learner's other files count as absent: importing one would run it."""
    package = name.partition(".")[0]
    if name == "time":
        return SimpleNamespace(**vars(time) | {"sleep": lambda seconds: None})
    if name == "pylab" and fromlist == ("*",):
        return np
    is_safe = package == "numpy" or package in sys.stdlib_module_names
    if not level and is_safe and package not in ("tkinter", "turtle"):
        return __import__(name, None, None, fromlist)
    if not level and package in SLOW_LIBRARIES and importlib.util.find_spec(package):
        return Deferred(name, name if fromlist else package)
    return StandIn(package)


def quiet_builtins() -> dict[str, Any]:
    return vars(builtins) | {
        "__import__": careful_import,
        "print": lambda *args, **kwargs: None,
        "display": lambda *args, **kwargs: None,
        "input": lambda prompt="": "1",
        "raw_input": lambda prompt="": "1",
        "get_ipython": StandIn("IPython"),
    }
