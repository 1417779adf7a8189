"""A program's functions and top-level loops, and what their text alone shows."""

import ast
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from mlsteps.tools.check.linear_regression.roles import PARAMETERS, hint, role

Loop = ast.For | ast.While
SQUARES = r"\*\* 2\b|square\(|pow(er)?\("
SUMS = r"(sum|mean|average|dot|inner|matmul|norm)\(| @ "
SOLVES = r"\b(p?inv|solve|lstsq)\(|\.I\b"
NORMAL_EQUATION = r"(?i)normal_?eq"


@functools.lru_cache(10_000)
def find(node: ast.AST, kind: Any) -> list[Any]:
    return [each for each in ast.walk(node) if isinstance(each, kind)]


def words_in(node: ast.AST) -> set[str]:
    names = {each.id for each in find(node, ast.Name)}
    return names | {each.attr for each in find(node, ast.Attribute)}


def stored_in(node: ast.AST) -> set[str]:
    names = {n.id for n in find(node, ast.Name) if isinstance(n.ctx, ast.Store)}
    return names | {(n.asname or n.name).split(".")[0] for n in find(node, ast.alias)}


def outermost(node: ast.AST) -> Iterator[Any]:
    """What is directly in a function or module, or in its `if`, `try` and `with`."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.If | ast.Try | ast.With | ast.ExceptHandler):
            yield from outermost(child)
        elif not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield child


def variable(node: ast.AST) -> str:
    return ast.unparse(node).partition("[")[0]


@functools.lru_cache(1000)
def updated(code: ast.AST) -> set[str]:
    """The variables that this code moves as a descent does: `w - rate * slope`."""
    found = set()
    for node in find(code, ast.Assign | ast.AugAssign | ast.Return | ast.Expr):
        targets = getattr(node, "targets", [getattr(node, "target", ast.Pass())])
        stored = {
            variable(t) for each in targets for t in getattr(each, "elts", [each])
        }
        sums = find(node, ast.BinOp)
        if isinstance(node, ast.AugAssign):
            sums = [ast.BinOp(node.target, node.op, node.value)]
        for each in (s for s in sums if isinstance(s.op, ast.Add | ast.Sub)):
            old, step = each.left, each.right
            old, step = (step, old) if variable(step) in stored else (old, step)
            name, words = variable(old), words_in(step)
            is_named = isinstance(old, ast.Name | ast.Attribute | ast.Subscript)
            repeats = isinstance(code, Loop) and isinstance(each.op, ast.Sub)
            moves = name in stored and (role(name) in PARAMETERS or repeats)
            is_scaled = isinstance(getattr(step, "op", None), ast.Mult)
            # In `w - rate + slope`, a slip for `*`, the sum goes on after the rate.
            goes_on = "rate" in map(role, words) and any(s.left is each for s in sums)
            is_step = len(words) > 1 or (
                (is_scaled or goes_on) and role(name) in PARAMETERS
            )
            if is_named and is_step and (moves or "rate" in map(role, words)):
                found |= set() if hint(name) == "cost" else {name}
    return found


@dataclass(eq=False)
class Piece:
    name: str
    node: Any
    others: list["Piece"] = field(repr=False)  # all the program's pieces
    is_imported: bool = False

    def __post_init__(self) -> None:
        is_loop = isinstance(self.node, Loop)
        own = [self.node] if is_loop else list(outermost(self.node))
        self.loops = [node for node in own if isinstance(node, Loop)]
        self.trains = any(map(updated, own))
        self.arguments = (
            [] if is_loop else [a.arg for a in find(self.node.args, ast.arg)]
        )
        self.roles = set(map(role, self.arguments))
        self.returns = [e.value for e in find(self.node, ast.Return) if e.value]
        self.is_line = self.name.endswith(" ")  # see one_liners.py
        self.name = self.name.strip()

    def reach(self, start: ast.AST | None = None) -> list[ast.AST]:
        """Its code, or a part of that, with every function that it may call."""
        nodes = [start or self.node]
        for node in nodes:
            words = words_in(node)
            called = [
                p.node for p in self.others if getattr(p.node, "name", 0) in words
            ]
            nodes += [each for each in called if each not in nodes]
        return nodes

    def mentions(self, pattern: str, start: ast.AST | None = None) -> bool:
        words = {word for node in self.reach(start) for word in words_in(node)}
        return any(re.fullmatch(pattern, word, re.IGNORECASE) for word in words)

    @functools.cached_property
    def globals(self) -> list[str]:
        found = set()
        for node in self.reach():
            own = stored_in(node) | {each.arg for each in find(node, ast.arg)}
            own -= {name for each in find(node, ast.Global) for name in each.names}
            names = {each.id for each in find(node, ast.Name)}
            found |= names if isinstance(node, Loop) else names - own
        return sorted(found)

    @functools.cached_property
    def numbers(self) -> list[float]:
        values = {c.value for node in self.reach() for c in find(node, ast.Constant)}
        return sorted(value for value in values if isinstance(value, int | float))

    @functools.cached_property
    def has_rate(self) -> bool:
        return "rate" in {*self.roles, *map(role, words_in(self.node))}

    @functools.cached_property
    def takes_line(self) -> bool:
        return bool(self.roles & PARAMETERS and self.roles & {"y", "points"})

    @functools.cached_property
    def claim(self) -> str | None:
        """The role that it must be judged in, or else be listed as not judged."""
        named, text = hint(self.name), ast.unparse(self.node)
        scores = named in ("cost", "gradient")
        if self.trains and (self.loops or named not in ("cost", "other")):
            return named if scores and not self.has_rate else "descent"
        solves = re.search(SOLVES, text) or re.search(NORMAL_EQUATION, self.name)
        is_handed = self.roles >= {"x", "y"} and not self.roles & {"theta", "b"}
        has_result = self.returns or "self" in self.arguments
        if solves and (is_handed or self.is_line) and has_result and not scores:
            return "solution"
        if named == "descent":
            if any(p.trains for p in self.others if p.node in self.reach()):
                return named if self.loops and "self" in self.arguments else None
            return named if self.has_rate and self.takes_line else None
        if not self.returns:
            return None
        used = {role(name) for name in words_in(self.node) & {*self.arguments}}
        is_unwritten = self.takes_line and not PARAMETERS & used
        if scores and (is_unwritten or re.search(r" [-*@^/]+=? |dot|square", text)):
            return named
        squares = re.search(SQUARES, text) and " - " in text
        return "cost" if not named and squares and self.takes_line else None


def add_pieces(node: Any, pieces: list[Piece], is_imported: bool) -> None:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            owner = f"{node.name}." if isinstance(node, ast.ClassDef) else ""
            pieces.append(Piece(owner + child.name, child, pieces, is_imported))
        add_pieces(child, pieces, is_imported)
    if isinstance(node, ast.Module) and not is_imported:
        loops = [each for each in outermost(node) if isinstance(each, Loop)]
        pieces += [Piece(type(each).__name__.lower(), each, pieces) for each in loops]
