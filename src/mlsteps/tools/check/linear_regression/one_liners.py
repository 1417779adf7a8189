"""Make a function of a cost or a normal equation that is written as a plain line.

The line stays, and a call to the function goes before it, so that the formula is
recorded and tried like any other function's. A named lambda becomes a `def`.
"""

import ast
import copy
import re
from typing import Any

from mlsteps.tools.check.linear_regression.instrumenting import snippet
from mlsteps.tools.check.linear_regression.pieces import (
    SOLVES,
    SUMS,
    Piece,
    find,
    outermost,
    words_in,
)
from mlsteps.tools.check.linear_regression.roles import COST_NAME, hint, role


def written_out(node: Any, earlier: dict[str, Any]) -> Any:
    """The expression, with each name of an earlier step replaced by that step."""

    class Substitute(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> Any:
            return copy.deepcopy(earlier.get(name.id, name))

    return Substitute().visit(copy.deepcopy(node))


def labelled(line: Any) -> tuple[str, Any]:
    """The name that a line gives to a value, and that value."""
    match line:
        case ast.Assign([ast.Name(name)], value):
            return name, value
        case ast.AugAssign(ast.Name(name) as target, operator, value):
            return name, ast.BinOp(target, operator, value)
        case ast.Expr(ast.Call(ast.Name("print"), [*_, last]) as call):
            texts = " ".join(str(each.value) for each in find(call, ast.Constant))
            words = [*re.findall(r"\w+", texts), *sorted(words_in(last))]
            names = [word for word in words if COST_NAME.search(word)]
            shown = [each.value for each in find(last, ast.FormattedValue)]
            return "".join(names[:1]), [last, *shown][-1]
    return "", ast.Constant(0)


def formulas(scope: Any) -> dict[Any, tuple[str, Any]]:
    """By line. One that a later line builds on is only a step."""
    found: dict[Any, tuple[str, Any]] = {}
    earlier: dict[str, Any] = {}
    for line in outermost(scope):
        name, value = labelled(line)
        used = words_in(value) if isinstance(value, ast.BinOp) else set()
        is_shown_again = isinstance(line, ast.Expr) and not used and name in earlier
        if is_shown_again or isinstance(value, ast.Name | ast.Lambda):
            continue
        value = written_out(value, earlier)
        text, has_y = ast.unparse(value), "y" in map(role, words_in(value))
        is_error = has_y and " - " in text
        scores = is_error and COST_NAME.search(name) and hint(name) == "cost"
        solves = has_y and re.match("(?i)theta|beta|w|coef", name)
        if (scores and re.search(SUMS, text)) or (solves and re.search(SOLVES, text)):
            found = {at: each for at, each in found.items() if each[0] not in used}
            found[line] = name, value
        computes = is_error or re.search(rf"@|dot\(|{SOLVES}", text)
        earlier.pop(name, None)
        is_step = computes and role(name) in (None, "cost") and not solves
        is_product = re.match(r"(np\.dot\()?\w+\.T( @|\.dot|,)", text)  # as in XtX
        if (is_step or is_product) and len(text) < 500:
            earlier[name] = value
    return found


def add_functions(tree: ast.Module) -> ast.Module:
    """A function's name is its line's and a space, so that it hides no variable."""
    own = [Piece(n.name, n, []) for n in tree.body if isinstance(n, ast.FunctionDef)]
    drivers = [p.node for p in own if p.claim == "descent" or not p.returns]
    variables = {n.id for n in find(tree, ast.Name) if isinstance(n.ctx, ast.Store)}
    variables |= {each.arg for each in find(tree, ast.arg)}
    added, calls = [], {}
    for scope in [tree, *drivers]:
        for line, (name, value) in formulas(scope).items():
            bound = {
                n.id for n in find(value, ast.Name) if isinstance(n.ctx, ast.Store)
            }
            given = {n.id for n in find(value, ast.Name)} & variables - bound
            names = ", ".join(sorted(given - {"sum"}))
            added.append(snippet(f"def f({names}): return {ast.unparse(value)}", line))
            calls[line] = snippet(f"f({names})", line)
            added[-1].name = calls[line].value.func.id = f"{name} "

    class Insert(ast.NodeTransformer):
        def visit(self, node: Any) -> Any:
            match node:
                case ast.Assign([ast.Name(name)], ast.Lambda(arguments, body)):
                    text = ast.unparse(arguments), ast.unparse(body)
                    return snippet("def {}({}): return {}".format(name, *text), node)
            return [calls[node], node] if node in calls else self.generic_visit(node)

    body = added + Insert().visit(tree).body
    find.cache_clear()  # the tree has changed
    return ast.Module(body, [])
