"""A cost or a normal equation that is written as a plain line, not as a function."""

import ast
import functools
import re
from typing import Any

from mlsteps.tools.check.linear_regression.pieces import SOLVES, SQUARES, SUMS, Piece
from mlsteps.tools.check.linear_regression.roles import (
    COST_NAME,
    PARAMETERS,
    hint,
    role,
    score_named,
)
from mlsteps.tools.check.linear_regression.syntax import (
    SIMPLE,
    Flow,
    assignments,
    find,
    flow_into,
    set_by,
    statements,
    word,
    words_in,
)
from mlsteps.tools.check.linear_regression.updates import updated


def says_score(name: str) -> bool:
    return bool(COST_NAME.search(name) or score_named(name))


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
    """The name that a line gives to a value, its formula, and how to read it."""
    match line:
        case ast.Assign([target], value) | ast.AnnAssign(target, _, value) if value:
            return word(target), value, target
        case ast.AugAssign(target, operator, value):
            return word(target), ast.BinOp(target, operator, value), target
        case ast.Expr(ast.Call(ast.Attribute(target, "append"), [value])):
            return word(target), value, value
        case ast.Expr(ast.Call(ast.Name("print" | "__print__"), [*_, last]) as call):
            texts = " ".join(str(each.value) for each in find(call, ast.Constant))
            texts = re.sub(r"(?i)\b(root|mean|squared?|absolute) ", r"\1_", texts)
            words = [
                *re.findall(r"[Rr]\W?(?:2|squared?)\b|\w+", texts),
                *sorted(words_in(last)),
            ]
            value = last_shown(last)
            return next(filter(says_score, words), ""), value, value
    return "", ast.Constant(0), None


def adds_on(line: Any) -> bool:
    """As `total += error` does, or `total = total + error`."""
    name, formula, _shown = labelled(line)
    return isinstance(getattr(formula, "op", 0), ast.Add) and name in words_in(formula)


def may_be_fit(line: Any) -> bool:
    """Its name says so, or says nothing while it solves for the answers."""
    name, formula, _shown = labelled(line)
    solves = re.search(SOLVES, ast.unparse(formula)) and not role(name)
    solves = solves and {"x", "y"} <= {*map(role, words_in(formula))}
    return set_by(line) == {name} and bool(solves or role(name) in PARAMETERS)


class Line(Piece):
    def __init__(self, line: Any, loop: Any, scope: Any, others: list[Piece]) -> None:
        name, self.formula, self.shown = labelled(line)
        super().__init__(name, line, others)
        self.host = next((each for each in others if each.node is scope), None)
        self.loop, self.operator = loop, getattr(self.formula, "op", None)
        self.is_total = adds_on(line)
        self.read_after = loop if self.is_total and loop else line
        # A fit may build on an earlier one, as the intercept does on the slope.
        self.given = {"x", "y", "points"} | (
            set() if role(name) in PARAMETERS else PARAMETERS
        )
        earlier = [
            e for e, _ in statements(scope) if vars(e).get("lineno", 0) < line.lineno
        ]
        self.earlier = [each for each in earlier if isinstance(each, SIMPLE)]
        self.earlier_loops = [each for each in earlier if isinstance(each, ast.For)]
        self.totals = {labelled(each)[0] for each in self.earlier if adds_on(each)}

    def flow(self, loop: ast.AST | None = None) -> Flow:
        return self.sources

    @functools.cached_property
    def sources(self) -> Flow:
        """Back through the latest values, as far as the data and the parameters."""
        latest: dict[str, Any] = {
            p.node.name: p.flow().code for p in self.others if p.is_function
        }
        for names, value in (e for node in self.earlier for e in assignments(node)):
            latest |= dict.fromkeys(names, value)
        known = [
            ({n}, value) for n, value in latest.items() if role(n) not in self.given
        ]
        return flow_into({""}, [({""}, self.formula), *known])

    @property
    def may_lag(self) -> bool:
        """Whether it comes after a step, with errors that may date from before it."""
        has_line = PARAMETERS & {*map(role, words_in(self.formula))}
        return not has_line and any(map(updated, self.earlier))

    def reach(self, start: ast.AST | None = None) -> list[ast.AST]:
        heads = (e.iter for e in self.earlier_loops if set_by(e) & self.flow().words)
        return [self.node, self.flow().code, *heads]

    @functools.cached_property
    def claim(self) -> str | None:
        is_cost = hint(self.name) == "cost" or self.score
        is_fit = may_be_fit(self.node) and not self.trains
        is_call = isinstance(self.formula, ast.Call)
        callee = word(self.formula) if is_call else ""
        is_handed = hint(callee) in ("cost", "other") and not callee.startswith("abs")
        if self.score and " - " not in ast.unparse(self.formula):  # as in `100 * r2`
            is_handed |= self.score in {
                "any",
                *map(score_named, words_in(self.formula)),
            }
        if not (is_cost or is_fit) or is_handed or isinstance(self.formula, ast.Name):
            return None
        flow = self.flow()
        called = (p for p in self.others if p.name.rpartition(".")[2] in flow.words)
        squares = is_cost and re.search(SQUARES, ast.unparse(self.formula))
        is_own = self.score or squares or not any(each.claim for each in called)
        if flow.uses("format|argmin") or not is_own:
            return None  # it is text or picked out, or a function is judged for it
        text = flow.text
        if is_fit:
            # `m = total / n` may be anything, unless nothing else in the file fits.
            rivals = [each for each in self.others if each.claim not in (None, "cost")]
            if len(self.name) > 1:  # a `slope` that depends on the steps is the cost's
                rivals = [each for each in rivals if updated(each.node) & flow.words]
            is_formula = (
                not (self.loop or rivals)
                and self.name not in words_in(self.formula)
                and (re.search(f"{SUMS}|cov|corr", text) or self.totals & flow.words)
                and " / " in text
                and re.search(" - |cov|corr", text)
            )
            return "solution" if is_formula or re.search(SOLVES, text) else None
        adds_up = any([self.is_total, re.search(SUMS, text), self.totals & flow.words])
        has_data = not {"x", "y", "predictions"}.isdisjoint(map(role, flow.words))
        has_errors = re.search(rf"{SQUARES}|\) [*^] 2\b", text) and (
            " - " in text or has_data
        )
        if says_score(self.name):  # unlike an `error`, which may be a slope
            has_errors = has_errors or " - " in text
            adds_up = adds_up or isinstance(self.operator, ast.Div)
        return "cost" if adds_up and has_errors else None


def lines_in(scope: Any, pieces: list[Piece]) -> list[Line]:
    """One that a later line only scales or adds up is a step on the way to that."""
    found: list[Line] = []
    for statement, loop in statements(scope):
        name = labelled(statement)[0]
        if not (hint(name) == "cost" or score_named(name) or may_be_fit(statement)):
            continue
        if (line := Line(statement, loop, scope, pieces)).claim:
            parts = [
                e
                for e in found
                if e.claim == "cost" == line.claim and e.score == line.score
            ]
            parts = [each for each in parts if each.name in words_in(line.formula)]
            goes_on = isinstance(line.operator, ast.Mult | ast.Div) or line.is_total
            if not parts or goes_on or word(line.formula) in ("sum", "mean"):
                found = [*(each for each in found if each not in parts), line]
    own = (p for p in pieces if p.trains and (p.node is scope or not p.is_function))
    steps = (p.flow(loop).stored for p in own for loop in p.loops)
    used = set().union(*steps)  # a sum of errors named `loss` may be part of a slope
    return [each for each in found if each.claim == "solution" or each.name not in used]


def find_lines(tree: ast.Module, pieces: list[Piece]) -> list[Line]:
    """In the top level, and in each function that drives, trains or fits."""
    hosts = [p for p in pieces if p.is_function and not p.is_imported]
    drivers = [p.node for p in hosts if p.claim in ("descent", "solution", None)]
    found = (line for scope in [tree, *drivers] for line in lines_in(scope, pieces))
    return [e for e in found if not (e.host and e.host.claim == e.claim)]
