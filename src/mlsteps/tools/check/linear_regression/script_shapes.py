"""The shapes that the script itself passes, where its text leaves no doubt.

`X @ theta - y` is right for two columns and for two flat arrays. Only the script's
top level, which is never run, can show that it mixes them.
"""

import ast
from dataclasses import dataclass

import numpy as np

from mlsteps.tools.check.loading import DEFINITIONS, Program, assigned_names
from mlsteps.tools.check.source import FILE_NAME

LOADERS = ("loadtxt", "genfromtxt")
UNCHANGING = ("array", "asarray", "copy", "to_numpy")


@dataclass(frozen=True)
class Shape:
    form: str  # flat, column, row; or table (an array) or frame (of pandas)
    integers: bool = False


def literal_shape(expression: ast.expr) -> Shape | None:
    try:
        code = compile(ast.Expression(expression), FILE_NAME, "eval")
        array = eval(code, {"np": np, "numpy": np})
    except Exception:
        return None
    if type(array) is not np.ndarray or array.size < 2:
        return None
    forms = {(-1,): "flat", (-1, 1): "column", (1, -1): "row"}
    form = forms.get(tuple(-1 if size > 1 else 1 for size in array.shape), "table")
    return Shape(form, array.dtype.kind == "i")


def form_of(expression: ast.expr, known: dict[str, Shape | None]) -> str | None:
    def inner(node: ast.expr) -> str | None:
        return form_of(node, known)

    match expression:
        case ast.Name(name):
            shape = known.get(name)
            return shape.form if shape else None
        case ast.Call(ast.Attribute(attr=name), _, keywords) if name in LOADERS:
            return (
                None if {"unpack", "usecols"} & {k.arg for k in keywords} else "table"
            )
        case ast.Call(ast.Attribute(attr="read_csv")):
            return "frame"
        case ast.Call(ast.Attribute(attr="zeros" | "ones"), [size]):
            if isinstance(size, ast.Tuple | ast.List):
                return "column" if ast.unparse(size.elts[-1]) == "1" else None
            return "flat" if ast.unparse(size).endswith("]") else None
        case ast.Call(ast.Attribute(_, "reshape"), [_, ast.Constant(1)]) | ast.Call(
            ast.Attribute(_, "reshape"), [ast.Tuple([_, ast.Constant(1)])]
        ):
            return "column"
        case ast.Call(ast.Attribute(ast.Name("np"), name), [value], []) | ast.Call(
            ast.Attribute(value, name), [], []
        ) if name in UNCHANGING:
            return "table" if inner(value) == "frame" else inner(value)
        case ast.Attribute(value, "values"):
            return "table" if inner(value) == "frame" else inner(value)
        case ast.Subscript(value, ast.Constant(str())) if inner(value) == "frame":
            return "flat"
        case ast.Subscript(value, ast.List([_])) if inner(value) == "frame":
            return "column"
        case ast.Subscript(
            ast.Attribute(value, "iloc") | value, ast.Tuple([ast.Slice(), columns])
        ) if inner(value) in ("table", "frame"):
            text = ast.unparse(columns)
            if text.lstrip("-").isdigit():
                return "flat"
            return "column" if text in ("1:2", "2:3", "-1:", "[1]", "[-1]") else None
    return None


def shape_of(
    expression: ast.expr, known: dict[str, Shape | None], program: Program
) -> Shape | None:
    if isinstance(expression, ast.Name):
        return known.get(expression.id)
    if program.is_literal(expression) and (shape := literal_shape(expression)):
        return shape
    form = form_of(expression, known)
    return Shape(form) if form else None


def passed_shapes(
    program: Program, function: str, arguments: list[str]
) -> dict[str, Shape]:
    """By argument, at the script's first call of the function."""
    known: dict[str, Shape | None] = {}
    for statement in program.statements:
        if isinstance(statement, DEFINITIONS):
            continue
        value = getattr(statement, "value", None)
        for node in ast.walk(value) if value else []:
            if isinstance(node, ast.Call) and ast.unparse(node.func) == function:
                given = dict(zip(arguments, node.args, strict=False))
                given |= {k.arg: k.value for k in node.keywords if k.arg}
                shapes = {n: shape_of(e, known, program) for n, e in given.items()}
                return {name: shape for name, shape in shapes.items() if shape}
        changed: dict[str, Shape | None] = dict.fromkeys(assigned_names(statement))
        match statement:
            case ast.Assign([ast.Name(name)], value):
                changed[name] = shape_of(value, known, program)
            case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
                for target, item in zip(names, values, strict=False):
                    changed[ast.unparse(target)] = shape_of(item, known, program)
            case ast.Assign([ast.Attribute(ast.Name(name))]) | ast.Expr(
                ast.Call(ast.Attribute(ast.Name(name), "resize"))
            ):
                changed[name] = None  # y.shape = ...
        known |= changed
    return {}
