"""Let code for Python 2, or for an old NumPy or pandas, run as it once did."""

import ast
import difflib
import functools
import re
from typing import Any

import numpy as np

from mlsteps.tools.check.stand_ins import StandIn

# Names that NumPy has dropped, each with what to write today.
DROPPED = {"mat": "asmatrix", "float": "float64", "int": "int64", "NaN": "nan"}
DROPPED |= {"Inf": "inf", "float_": "float64", "row_stack": "vstack"}
RENAMED = {"as_matrix": "to_numpy", "ix": "iloc"}  # in pandas
PYTHON_2 = {"xrange": range, "unicode": str, "long": int, "reduce": functools.reduce}


def is_misspelt_in_numpy(name: str) -> bool:
    """NumPy has dropped many names, so only one close to a current one counts."""
    try:
        getattr(np, name)
    except AttributeError as error:
        is_old = name in DROPPED or re.search("removed|deprecated", str(error))
        return not is_old and bool(
            difflib.get_close_matches(name, dir(np), cutoff=0.66)
        )
    return False


class Lenient:
    """Wraps a value where old libraries allowed more. `noticed` gets what to update."""

    def __init__(self, noticed: set[str], value: Any) -> None:
        self.noticed, self.value = noticed, value

    def number(self) -> Any:
        if isinstance(self.value, np.ndarray) and set(self.value.shape) == {1}:
            self.noticed.add("float(array) → array.item()")
            return self.value.item()
        return self.value

    def __getattr__(self, name: str) -> Any:
        """A table's own charts would load matplotlib, which is slow."""
        is_table = type(self.value).__module__.startswith("pandas")
        return StandIn("matplotlib") if is_table else getattr(self.value, name)

    def __getitem__(self, key: Any) -> Any:
        if type(self.value).__name__ == "Series" and isinstance(key, tuple):
            self.noticed.add("series[:, None] → series.to_numpy()[:, None]")
            return self.value.to_numpy()[key]
        return self.value[key]

    def __setitem__(self, key: Any, item: Any) -> None:
        try:
            self.value[key] = item
        except (TypeError, ValueError):
            self.value[key] = Lenient(self.noticed, item).number()


def make_lenient(tree: ast.AST, noticed: set[str]) -> None:
    def lenient(node: ast.expr) -> ast.expr:
        return ast.Call(ast.Name("__lenient__", ast.Load()), [node], [])

    for node in list(ast.walk(tree)):
        match node:
            case ast.Call(ast.Name("float" | "int") | ast.Attribute(ast.Name("math"))):
                if node.args and not isinstance(node.args[0], ast.Starred):
                    method = ast.Attribute(lenient(node.args[0]), "number", ast.Load())
                    node.args[0] = ast.Call(method, [], [])
            case ast.Subscript(value, key, context):
                adds_axis = ast.unparse(key).endswith(("None)", "newaxis)"))
                if adds_axis or isinstance(context, ast.Store):
                    node.value = lenient(value)
            case ast.Attribute(value, "plot" | "hist" | "boxplot", ast.Load()):
                node.value = lenient(value)
            case ast.Attribute(attr="asscalar"):
                noticed.add("np.asscalar(array) → array.item()")
            case ast.Attribute(ast.Name("np" | "numpy"), old) | ast.Name("mat" as old):
                noticed.update(f"np.{n} → np.{DROPPED[n]}" for n in {old} & {*DROPPED})
            case ast.Attribute(attr=name) if name in RENAMED:
                noticed.add(f"{name} → {RENAMED[name]}")
                node.attr = RENAMED[name]
            case ast.Name("__print__" | "xrange" as name):
                noticed.add(
                    "xrange → range" if name == "xrange" else "print x → print(x)"
                )
