"""Recognise the update of a descent by its form: `w - rate * slope`."""

import ast
import functools
import re
from typing import Any

from mlsteps.tools.check.linear_regression.roles import PARAMETERS, hint, role
from mlsteps.tools.check.linear_regression.syntax import (
    SIMPLE,
    Loop,
    find,
    set_by,
    statements,
    word,
    words_in,
)

NOISE = {"random", "randn", "normal"}
CLEAR_NAME = r"(?i)^((new|old)_?)?(theta|w|weights)$"


def has_small_factor(step: Any) -> bool:
    """A learning rate that is written out, unlike the half in a cost."""
    factors = (e.left for e in find(step, ast.BinOp) if isinstance(e.op, ast.Mult))
    numbers = (getattr(each, "value", None) for each in factors)
    is_small = any(type(n) is float and n <= 0.1 for n in numbers)
    return is_small and len(words_in(step)) > 1 and not words_in(step) & NOISE


def is_update(name: str, step: Any, stored: set[str], repeats: bool) -> bool:
    """Of `name ± step`, which is put into `stored`, perhaps at each turn of a loop."""
    indices = words_in(*(each.slice for each in find(step, ast.Subscript)))
    words, is_parameter = words_in(step), role(name) in PARAMETERS
    is_product = isinstance(getattr(step, "op", None), ast.Mult)
    if "rate" in map(
        role, words - indices
    ):  # but `x_end = x + 9 * step_size` lays out a grid
        is_grid = role(name) == "x" and not {"gradient", "y"} & {*map(role, words)}
        return is_parameter or (len(words) > 1 and (name in stored or not is_grid))
    if (
        is_parameter
        and is_product
        and (repeats or not {"x", "y"} & {*map(role, words)})
    ):  # as in `new_w = w - 0.01 * slope`
        return role(name) in map(role, stored)
    is_data = role(name) in ("x", "y", "points") and not is_product  # being scaled
    return (
        repeats
        and name in stored
        and not is_data
        and len(words) + (is_parameter or is_product) > 1
    )


def renewed(line: Any) -> set[str]:
    """In any other form, such as `w = (1 - decay) * w - step`, if its name is clear."""
    formula = line.value if isinstance(line, ast.Assign) else line
    is_sum = isinstance(getattr(formula, "op", None), ast.Add | ast.Sub)
    if not (is_sum and len(words_in(formula)) > 1):
        return set()
    olds = {name for name in words_in(formula) if re.search(CLEAR_NAME, name)}
    return olds if any(re.search(CLEAR_NAME, name) for name in set_by(line)) else set()


@functools.lru_cache(1000)
def updated(code: ast.AST) -> set[str]:
    """The variables that this code moves."""
    found = set()
    own = [code, *(each for each, _loop in statements(code))]
    for node in (each for each in own if isinstance(each, SIMPLE | ast.Return)):
        stored, sums = set_by(node), find(node, ast.BinOp)
        match node:
            case ast.AugAssign(target, operator, value):
                sums = [ast.BinOp(target, operator, value)]
            case ast.Assign(
                value=ast.Call(ast.Attribute(attr="subtract"), [old, step])
            ):
                sums = [ast.BinOp(old, ast.Sub(), step)]
        scaled = [each.left for each in sums if isinstance(each.op, ast.Div)]
        sums = [each for each in sums if each not in scaled]  # as in `(x - mu) / sd`
        for each in (s for s in sums if isinstance(s.op, ast.Add | ast.Sub)):
            old, step = each.left, each.right
            old, step = (step, old) if word(step) in stored else (old, step)
            name = "" if isinstance(old, ast.Call) else word(old)
            is_step = isinstance(each.op, ast.Sub) or has_small_factor(step)
            repeats = isinstance(code, Loop) and is_step
            if name and hint(name) != "cost" and is_update(name, step, stored, repeats):
                found.add(name)
        found |= renewed(node) if isinstance(code, Loop) else set()
    return found


def steps_by_rate(line: ast.AST) -> set[str]:
    """The variables that this line moves, if it names a learning rate."""
    has_rate = isinstance(line, SIMPLE) and "rate" in map(role, words_in(line))
    return updated(line) if has_rate else set()


def stepped(code: ast.AST) -> set[str]:
    """Those of the updated variables that are parameters, and no running totals."""
    named = {name for name in updated(code) if role(name) in PARAMETERS}
    return named.union(*map(steps_by_rate, find(code, SIMPLE)))
