"""A cost or a normal equation that is written as a plain line, not as a function."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from mlsteps.tools.check.linear_regression.pieces import SOLVES, SQUARES, SUMS, Piece
from mlsteps.tools.check.linear_regression.roles import (
    COST_NAME,
    PARAMETERS,
    hint,
    role,
)
from mlsteps.tools.check.linear_regression.syntax import (
    Assignment,
    assignments,
    feeding,
    find,
    set_by,
    statements,
    word,
    words_in,
)


def last_shown(text: Any) -> Any:
    """The last value that is put into a message, however that is done."""
    match text:
        case ast.JoinedStr() if fields := find(text, ast.FormattedValue):
            return fields[-1].value
        case ast.Call(ast.Attribute(attr="format") | ast.Name("str"), [*_, last]):
            return last
        case ast.BinOp(ast.Constant(str()) | ast.BinOp(ast.Constant(str())), _, last):
            return last_shown(getattr(last, "elts", [last])[-1])
    return text


def labelled(line: Any) -> tuple[str, Any, Any]:
    """The name that a line gives to a value, its formula, and where to read it after."""
    match line:
        case ast.Assign([target], value) | ast.AnnAssign(target, _, value) if value:
            return word(target), value, target
        case ast.AugAssign(target, operator, value):
            return word(target), ast.BinOp(target, operator, value), target
        case ast.Expr(ast.Call(ast.Attribute(target, "append"), [value])):
            return word(target), value, value
        case ast.Expr(ast.Call(ast.Name("print"), [*_, last]) as call):
            texts = " ".join(str(each.value) for each in find(call, ast.Constant))
            words = [*re.findall(r"\w+", texts), *sorted(words_in(last))]
            value = last_shown(last)
            return next(filter(COST_NAME.search, words), ""), value, value
    return "", ast.Constant(0), None


class Line(Piece):
    def __init__(self, line: Any, loop: Any, scope: Any, others: list[Piece]) -> None:
        name, self.formula, self.shown = labelled(line)
        super().__init__(name, line, others)
        self.host = next((each for each in others if each.node is scope), None)
        self.scope, self.loop = scope, loop
        is_total = name in words_in(self.formula) and isinstance(
            self.formula, ast.BinOp
        )
        is_total = is_total and isinstance(self.formula.op, ast.Add)
        self.read_after = loop if is_total and loop else line
        self.is_total = is_total

    def flow(self, loop: ast.AST | None = None) -> list[Assignment]:
        """Back as far as the data and the parameters."""
        own = [
            each for each, _loop in statements(self.scope) if not hasattr(each, "body")
        ]
        own = [each for each in own if getattr(each, "lineno", 0) < self.node.lineno]
        code = [p.node for p in self.others if p.host and p is not self.host] + own
        latest = {
            n: value
            for node in code
            for names, value in assignments(node)
            for n in names
        }
        given = {"x", "y", "points", *PARAMETERS}
        known = [({n}, value) for n, value in latest.items() if role(n) not in given]
        return [(set(), self.formula), *feeding(words_in(self.formula), known)]

    def reach(self, start: ast.AST | None = None) -> list[ast.AST]:
        return [self.node, *(value for _names, value in self.flow())]

    @property
    def kind(self) -> str | None:
        is_cost = COST_NAME.search(self.name) and hint(self.name) == "cost"
        is_fit = role(self.name) in PARAMETERS and set_by(self.node) == {self.name}
        if (
            not (is_cost or is_fit)
            or isinstance(self.formula, ast.Name | ast.Lambda)
            or "format" in words_in(self.formula)
        ):
            return None
        text, words = " ".join(map(ast.unparse, self.reach())), words_in(*self.reach())
        if any(p.claim and p.name.rpartition(".")[2] in words for p in self.others):
            return None  # that function is judged in its place
        if is_fit:
            return (
                "solution"
                if re.search(SOLVES, text) and "y" in map(role, words)
                else None
            )
        adds_up = self.is_total or re.search(SUMS, text)
        has_answers = "y" in map(role, words) or re.search(SQUARES, text)
        return "cost" if adds_up and has_answers and " - " in text else None


def lines_in(scope: Any, pieces: list[Piece]) -> Iterator[Line]:
    """One that a later line only scales or adds up is a step on the way to that."""
    found: list[Line] = []
    for statement, loop in statements(scope):
        line = Line(statement, loop, scope, pieces) if labelled(statement)[0] else None
        if line and (kind := line.kind):
            line.claim, words = kind, words_in(line.formula)
            rest = [each for each in found if each.name not in words]
            goes_on = isinstance(getattr(line.formula, "op", 0), ast.Mult | ast.Div)
            if (
                rest == found
                or goes_on
                or line.is_total
                or word(line.formula) in ("sum", "mean")
            ):
                found = [*rest, line]
    steps = [p.flow(loop) for p in pieces if p.trains for loop in p.loops]
    used = {name for flow in steps for names, _value in flow for name in names}
    yield from (e for e in found if e.claim == "solution" or e.name not in used)


def find_lines(tree: ast.Module, pieces: list[Piece]) -> list[Line]:
    """In the top level, and in each function that drives or trains."""
    hosts = [p for p in pieces if p.host and not p.is_imported]
    drivers = [
        p.node for p in hosts if p.claim == "descent" or not (p.returns or p.claim)
    ]
    return [line for scope in [tree, *drivers] for line in lines_in(scope, pieces)]
