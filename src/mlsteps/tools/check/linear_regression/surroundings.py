"""The data files and libraries that a program expects, or made-up stand-ins."""

import ast
import contextlib
import functools
import importlib.util
import io
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.made_up import (
    column_keys,
    column_labels,
    empty,
    made_up_table,
    row_count,
)
from mlsteps.tools.check.linear_regression.old_code import DROPPED, REMADE
from mlsteps.tools.check.stand_ins import SLOW_LIBRARIES, StandIn, careful_import

BUNDLED_WIDTHS = {"load_boston": 14, "fetch_california_housing": 9}
SKLEARN_MODULES = "datasets|metrics|model_selection|preprocessing|cross_validation"
ARGUMENTS = {"": "data.csv", "int": "20", "float": "0.01"}  # of the command line
LINEAR_ALGEBRA = "inv", "pinv", "solve", "lstsq", "det", "norm"  # as pylab has them
MOST_BYTES = 200_000  # a larger file would take too long, and is made up too


def module_like(fallback: Any, **members: Any) -> ModuleType:
    module = ModuleType("stand-in")
    vars(module).update(members, __getattr__=fallback)
    return module


class Bunch(dict[str, Any]):
    def __getattr__(self, name: str) -> Any:
        return self[name] if name in self else getattr(StandIn("sklearn"), name)


def split(*arrays: Any, **_: Any) -> Any:
    cut = len(arrays[0]) * 4 // 5
    return [part for array in arrays for part in (array[:cut], array[cut:])]


def mean_squared_error(y_true: Any, y_pred: Any) -> Any:
    return np.mean((np.ravel(y_true) - np.ravel(y_pred)) ** 2)


def chartless(value: Any) -> Any:
    """A table's own charts would load matplotlib, which is slow."""
    return StandIn("matplotlib") if hasattr(type(value), "iloc") else value


class Scaler:
    """Leaves the data as it is: the maths is the same on any scale."""

    def __init__(self, **_: Any) -> None:
        self.transform = self.fit_transform = self.inverse_transform = np.array

    def fit(self, *data: Any) -> "Scaler":
        return self


class Surroundings:
    def __init__(self, tree: ast.Module, folder: Path | None, columns: int) -> None:
        self.tree, self.text, self.folder = tree, ast.unparse(tree), folder
        self.columns = columns  # of a file that is missing
        self.sizes = {0, 1, 2}  # that the arrays can have, whatever the real data is
        self.is_made_up = bool(re.search(r"input\(|argv|stdin|sklearn", self.text))

    def make(self, rows: int, columns: int) -> np.ndarray:
        self.sizes |= {rows, columns, columns - 1, columns + 1}
        return made_up_table(rows, columns)

    def table(self, name: Any = "", columns: int = 0) -> np.ndarray:
        self.is_made_up = True
        is_houses = "data2" in str(name)
        return self.make(
            row_count(self.text, is_houses), columns or self.columns + is_houses
        )

    def locate(self, file: Any) -> Any:
        if not isinstance(file, str | Path):
            return None if isinstance(file, StandIn) else file
        name = re.split(r"[\\/]", str(file))[-1]
        beside = [self.folder / file, self.folder / name] if self.folder else []
        for path in [*beside, Path(file)]:
            with contextlib.suppress(OSError):
                if path.is_file() and path.stat().st_size < MOST_BYTES:
                    return path
        return None

    def open(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if set(mode) & set("wax+"):
            return io.BytesIO() if "b" in mode else io.StringIO()
        if path := self.locate(file):
            return Path(path).open(mode, *args, **options)
        gap = re.search(r"(?:split\(|delimiter=)'([,; ]|\\t)'|split\(\)", self.text)
        separator = (gap[1] or " ").replace("\\t", "\t") if gap else ","
        head = column_keys(self.tree) if "DictReader" in self.text else []
        rows = [*filter(None, [head]), *self.table(file, len(head))]
        lines = [separator.join(map(str, row)) for row in rows]
        return io.StringIO("\n".join(lines))

    def load_text(self, loader: Any, fname: Any, *args: Any, **options: Any) -> Any:
        if path := self.locate(fname):
            return loader(path, *args, **options)
        table = self.table(fname, np.size(options.get("usecols") or ())).squeeze()
        return table.T if options.get("unpack") else table

    def read_table(
        self, reader: str, file: Any = "", *args: Any, **options: Any
    ) -> Any:
        import pandas as pd

        if path := self.locate(file):
            return getattr(pd, reader)(path, *args, **options)
        names = list(options.get("names") or [])
        if given := re.search(r"\.columns = \[(.*)\]", self.text):
            names = names or re.split(r"(?<=['\"]), ", given[1])
        if not names and options.get("header", 0) is not None:
            names = column_labels(self.tree)
            names += [f"c{i}" for i in range(len(names), self.columns)] if names else []
        return pd.DataFrame(self.table(file, len(names)), columns=names or None)

    def pandas(self, name: str) -> Any:
        if name.startswith("read_"):
            return functools.partial(self.read_table, name)
        if name == "__all__":  # as it was before pandas had an `array` of its own
            return [
                n for n in dir(importlib.import_module("pandas")) if not hasattr(np, n)
            ]
        if name == "plotting":
            return StandIn("matplotlib")
        if name == "np":  # as old versions had
            return self.library("numpy", ())
        return getattr(importlib.import_module("pandas"), name)

    def library(self, name: str, fromlist: Any) -> Any:
        package = name.partition(".")[0]
        if name in ("numpy", "scipy", "scipy.linalg") or (
            name.endswith("pylab") and fromlist == ("*",)
        ):
            members = {old: getattr(np, new) for old, new in DROPPED.items()}
            members["empty"] = empty
            members["fromfile"] = lambda file, *_, **__: self.table(file).ravel()
            members |= {old: new for old, (new, _text) in REMADE.items()}
            for loader in (np.loadtxt, np.genfromtxt):
                members[loader.__name__] = functools.partial(self.load_text, loader)
            # `from numpy import *` used to leave Python's own max and min alone.
            public = {*np.__all__, "mat"} & {*vars(np), "mat", "random", "linalg"}
            members["__all__"] = list(public - {"max", "min", "round", "abs", "pow"})
            if name.endswith("pylab"):
                members |= {n: getattr(np.linalg, n) for n in LINEAR_ALGEBRA}
                members["__all__"] += LINEAR_ALGEBRA
            if package == "scipy":  # which used to hold all of NumPy
                own = np.linalg if "." in name and fromlist else np
                return module_like(
                    lambda each: getattr(
                        own if hasattr(own, each) else StandIn(package), each
                    ),
                    **members,
                )
            return module_like(functools.partial(getattr, np), **members)
        if name in ("pandas", "pandas.io.parsers") and importlib.util.find_spec(
            package
        ):
            return module_like(self.pandas)
        if name in ("os", "os.path", "sys"):
            return self.system(name if fromlist else package)
        if package == "sklearn":
            return module_like(self.scikit_learn)
        if package in SLOW_LIBRARIES:
            return StandIn(package)
        return careful_import(name, fromlist=fromlist)

    def system(self, name: str) -> ModuleType:
        """In which the program finds the files and the arguments that it asks for."""
        members: dict[str, Any] = {}
        if name == "sys":
            asked = re.findall(r"(int|float)?\(?(?:sys\.)?argv\[(\d)\]", self.text)
            given = {int(at): ARGUMENTS[kind] for kind, at in asked}
            members["argv"] = [given.get(at, "") for at in range(max([0, *given]) + 1)]
        elif name == "os":
            members["path"] = self.system("os.path")
        else:
            members = dict.fromkeys(["exists", "isfile"], self.is_there)
        return module_like(functools.partial(getattr, sys.modules[name]), **members)

    def is_there(self, file: Any) -> bool:
        return Path(file).suffix in (".csv", ".txt") or Path(file).exists()

    def regression(self, n_samples: int = 100, n_features: int = 2, **_: Any) -> Any:
        table = self.make(min(n_samples, 2000), n_features + 1)
        return table[:, :-1], table[:, -1]

    def bundled(self, name: str, return_X_y: bool = False, **_: Any) -> Any:
        table = self.table(name, BUNDLED_WIDTHS.get(name, 11))
        X, y = table[:, :-1], table[:, -1]
        names = [f"c{i}" for i in range(X.shape[1])]
        names = [*column_keys(self.tree), *names][: len(names)]
        whole = Bunch(data=X, target=y, feature_names=names)
        return (X, y) if return_X_y else whole

    def scikit_learn(self, name: str) -> Any:
        """Only its ways to get and prepare data: the real one is slow to import."""
        if name.endswith("Scaler"):
            return Scaler
        if name.startswith(("load_", "fetch_")):
            return functools.partial(self.bundled, name)
        if re.fullmatch(SKLEARN_MODULES, name):
            return module_like(self.scikit_learn)
        own: dict[str, Any] = {"make_regression": self.regression, "scale": np.array}
        own |= {"normalize": np.array}
        own |= {"train_test_split": split, "mean_squared_error": mean_squared_error}
        return own.get(name) or getattr(StandIn("sklearn"), name)
