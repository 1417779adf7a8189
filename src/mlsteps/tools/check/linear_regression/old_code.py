"""Let code for Python 2, or for an old NumPy or pandas, run as it once did."""

import ast
import functools
import re
from typing import Any

import numpy as np

# Names that NumPy has dropped, each with what to write today.
DROPPED = {"mat": "asmatrix", "float": "float64", "int": "int64", "NaN": "nan"}
DROPPED |= {"Inf": "inf", "float_": "float64", "row_stack": "vstack"}
# With operator.methodcaller for the second, the browser's Python crashes at random.
REMADE: dict[str, tuple[Any, str]] = {
    "alen": (len, "len(a)"),
    "asscalar": (lambda array: array.item(), "a.item()"),
    "asfarray": (lambda a, *_: np.asarray(a, float), "np.asarray(a, float)"),
}
# The others of NumPy 1.13 for which NumPy 2.4 does not say that they were removed.
FORGOTTEN = re.compile(
    r"[A-Z_]{3,}|\w+(Warning|Error|0|fromtxt)|bool8|compat|(cum)?product|disp|fv|in1d"
    r"|[ip]?pmt|m?irr|loads|MachAr|math|msort|nper|n?pv|rank|rate|sys|trapz|typeDict"
    r"|unicode|warnings"
)
RENAMED = {"as_matrix": "to_numpy", "ix": "iloc"}  # in pandas
PYTHON_2 = {"xrange": range, "unicode": str, "long": int, "reduce": functools.reduce}
PYTHON_2 |= {"__print__": lambda *items: None}


def is_misspelt_in_numpy(name: str) -> bool:
    """Whether neither today's NumPy nor an old one has it."""
    try:
        getattr(np, name)
    except AttributeError as error:
        is_old = name in DROPPED | REMADE or FORGOTTEN.fullmatch(name)
        return not (is_old or re.search("removed|deprecated", str(error)))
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
            case ast.Call(ast.Attribute(ast.Name("np"), "sum"), [ast.GeneratorExp()]):
                noticed.add("np.sum(... for ...) → np.sum([... for ...])")
                each: Any = node.args[0]
                node.args[0] = ast.ListComp(each.elt, each.generators)
            case ast.Call(ast.Attribute(attr="array"), [ast.Call(ast.Name("map")), *_]):
                noticed.add("np.array(map(...)) → np.array(list(map(...)))")
                node.args[0] = ast.Call(ast.Name("list", ast.Load()), node.args[:1], [])
            case ast.Attribute(attr=old) if old in REMADE:
                noticed.add(f"np.{old}(a) → {REMADE[old][1]}")
            case ast.Attribute(ast.Name("np" | "numpy"), old) | ast.Name("mat" as old):
                noticed.update(f"np.{n} → np.{DROPPED[n]}" for n in {old} & {*DROPPED})
            case ast.Attribute(attr=name) if name in RENAMED:
                noticed.add(f"{name} → {RENAMED[name]}")
                node.attr = RENAMED[name]
            case ast.Name("__print__" | "xrange" as name):
                noticed.add(
                    "xrange → range" if name == "xrange" else "print x → print(x)"
                )
