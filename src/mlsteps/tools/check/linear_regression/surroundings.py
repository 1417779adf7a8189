"""The data files and libraries that a program expects, or made-up stand-ins."""

import ast
import contextlib
import functools
import importlib.util
import io
import re
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.old_code import DROPPED, RENAMED
from mlsteps.tools.check.linear_regression.syntax import (
    attributes_set_in,
    nodes_in,
    texts_in,
    word,
)
from mlsteps.tools.check.stand_ins import SLOW_LIBRARIES, StandIn, careful_import

# Where a program writes down how many examples its file has, likeliest first.
ROW_COUNTS = [r"\b(97|47)\b(?!\.)", r"\b(?:m|n|N|\w*samples) = (\d\d+)\n"]
ROW_COUNTS += [r"/ \(2(?:\.0)? \* (\d\d+)\)", r"(?:ones|reshape)\(\D{0,7}(\d\d+)"]
NOT_TABLES = r"self|np|numpy|pd|plt|math|os|sys|(ax|fig)\w*|cm|sklearn|scipy|args"
MOST_BYTES = 200_000  # a larger file would take too long, and is made up too


def made_up_table(rows: int, columns: int) -> np.ndarray:
    rng = np.random.default_rng(rows)
    x = rng.uniform(0.5, 4, (rows, columns - 1))
    y = 1.7 * x.sum(axis=1) + 2.3 + rng.normal(scale=0.5, size=rows)
    return np.column_stack([x, y]).round(3)


def module_like(fallback: Any, **members: Any) -> ModuleType:
    module = ModuleType("stand-in")
    vars(module).update(members, __getattr__=fallback)
    return module


def column_labels(*code: ast.AST) -> list[str]:
    """The columns that this code may ask a table for, by key or as attributes."""
    import pandas as pd

    nodes = [node for each in code for node in nodes_in(each)]
    asked, made = [], {*dir(pd.DataFrame), *dir(pd.Series), *dir(np.matrix), *RENAMED}
    owners = {
        n.value for n in nodes if isinstance(n, ast.Attribute) and n.attr not in made
    }
    for node in nodes:
        match node:
            case ast.Subscript(owner, key, ast.Load()) if word(owner) != "rcParams":
                asked += texts_in(key)
            case ast.Call(ast.Attribute(attr="drop" | "get" | "pop")):
                asked += texts_in(
                    *node.args, *(e.value for e in node.keywords if e.arg != "axis")
                )
            case ast.Call(ast.Attribute(attr="insert"), arguments) | ast.Dict(
                arguments
            ):
                made.update(texts_in(*filter(None, arguments)))
            case ast.Assign([ast.Name(name)], ast.List() as names) if re.search(
                "(?i)col|feat", name
            ):
                asked += texts_in(names)
            case ast.Attribute(owner, name, ast.Load()) if node not in owners:
                asked += [] if re.fullmatch(NOT_TABLES, word(owner)) else [name]
        made |= {word(node)} if isinstance(node, ast.Call) else set()
    made |= set().union(*map(attributes_set_in, code))
    return [name for name in dict.fromkeys(asked) if name not in made]


class Surroundings:
    def __init__(self, tree: ast.Module, folder: Path | None, columns: int) -> None:
        self.tree, self.text, self.folder = tree, ast.unparse(tree), folder
        self.columns = columns  # of a file that is missing
        self.sizes = {0, 1, 2}  # that the arrays can have, whatever the real data is
        self.is_made_up = bool(re.search(r"input\(|argv|sklearn", self.text))

    def make(self, rows: int, columns: int) -> np.ndarray:
        self.sizes |= {rows, columns, columns - 1, columns + 1}
        return made_up_table(rows, columns)

    def table(self, name: Any = "", columns: int = 0) -> np.ndarray:
        self.is_made_up = True
        counts = [int(n) for each in ROW_COUNTS for n in re.findall(each, self.text)]
        is_houses = "data2" in str(name)  # the classic exercise's second file
        cuts = [int(n) + 9 for n in re.findall(r"\[:(\d\d\d?)\]", self.text)]  # a split
        rows = (
            47
            if is_houses and 47 in counts
            else min([*counts, max([*cuts, 30])][0], 2000)
        )
        return self.make(rows, columns or self.columns + is_houses)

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
        head = column_labels(self.tree) if "DictReader" in self.text else []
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
            names = names or given[1].split(",")
        if not names and options.get("header", 0) is not None:
            names = column_labels(self.tree)
            names += [f"c{i}" for i in range(len(names), self.columns)] if names else []
        return pd.DataFrame(self.table(file, len(names)), columns=names or None)

    def pandas(self, name: str) -> Any:
        if name.startswith("read_"):
            return functools.partial(self.read_table, name)
        if name == "np":  # as old versions had
            return self.library("numpy", ())
        return getattr(importlib.import_module("pandas"), name)

    def library(self, name: str, fromlist: Any) -> Any:
        package = name.partition(".")[0]
        if name in ("numpy", "scipy", "scipy.linalg") or (
            name.endswith("pylab") and fromlist == ("*",)
        ):
            members = {old: getattr(np, new) for old, new in DROPPED.items()}
            members["fromfile"] = lambda file, *_, **__: self.table(file).ravel()
            # With operator.methodcaller here, the browser's Python crashes at random.
            members["asscalar"] = lambda array: array.item()
            for loader in (np.loadtxt, np.genfromtxt):
                members[loader.__name__] = functools.partial(self.load_text, loader)
            # `from numpy import *` used to leave Python's own max and min alone.
            public = {*np.__all__, "mat"} & {*vars(np), "mat", "random", "linalg"}
            members["__all__"] = list(public - {"max", "min", "round", "abs", "pow"})
            if package == "scipy":  # which used to hold all of NumPy
                own = np.linalg if "." in name and fromlist else np
                return module_like(
                    lambda each: getattr(
                        own if hasattr(own, each) else StandIn(package), each
                    ),
                    **members,
                )
            return module_like(functools.partial(getattr, np), **members)
        if name == "pandas" and importlib.util.find_spec(name):
            return module_like(self.pandas)
        if package == "sklearn":
            return module_like(self.scikit_learn)
        if package in SLOW_LIBRARIES:
            return StandIn(package)
        return careful_import(name, fromlist=fromlist)

    def scikit_learn(self, name: str) -> Any:
        """Only its ways to get and prepare data: the real one is slow to import."""

        def regression(
            n_samples: int = 100, n_features: int = 2, **options: Any
        ) -> Any:
            table = self.make(min(n_samples, 2000), n_features + 1)
            return table[:, :-1], table[:, -1]

        def bundled(return_X_y: bool = False, **options: Any) -> Any:
            table = self.table(
                name, 14 if "boston" in name else 9 if "cali" in name else 11
            )
            X, y = table[:, :-1], table[:, -1]
            names = [f"c{i}" for i in range(X.shape[1])]
            whole = module_like(StandIn, data=X, target=y, feature_names=names)
            return (X, y) if return_X_y else whole

        def split(*arrays: Any, **options: Any) -> Any:
            cut = len(arrays[0]) * 4 // 5
            return [part for array in arrays for part in (array[:cut], array[cut:])]

        if name.endswith("Scaler"):
            same = dict.fromkeys(["transform", "fit_transform"], np.array)
            scaler: Any = module_like(StandIn, fit=lambda *data: scaler, **same)
            return lambda **options: scaler
        if name in (
            "datasets",
            "metrics",
            "model_selection",
            "preprocessing",
            "cross_validation",
        ):
            return module_like(self.scikit_learn)
        own: Any = {
            "make_regression": regression,
            "train_test_split": split,
            "scale": np.array,
            "mean_squared_error": lambda a, b: np.mean(
                (np.ravel(a) - np.ravel(b)) ** 2
            ),
        }.get(name)
        own = bundled if name.startswith(("load_", "fetch_")) else own
        return own or getattr(StandIn("sklearn"), name)
