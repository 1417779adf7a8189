"""The parts of a program that get a verdict, and what their text says they are for."""

import ast
import functools
import re
from dataclasses import dataclass, field
from typing import Any

from mlsteps.tools.check.linear_regression.roles import PARAMETERS, hint, role
from mlsteps.tools.check.linear_regression.syntax import (
    Assignment,
    Loop,
    assignments,
    feeding,
    find,
    set_by,
    statements,
    stored_in,
    word,
    words_in,
)

SQUARES = r"\*\* 2\b|square\(|pow(er)?\("
SUMS = r"(sum|mean|average|dot|inner|matmul|norm)\(| @ "
SOLVES = r"\b(p?inv|solve|lstsq)\(|\.I\b"
SHOWS = r"_*print_*|append|\w*(plot|plt|show|draw|write|dump|save)\w*"


@functools.lru_cache(1000)
def updated(code: ast.AST) -> set[str]:
    """The variables that this code moves as a descent does: `w - rate * slope`."""
    found = set()
    for node in find(code, ast.Assign | ast.AugAssign | ast.Return | ast.Expr):
        stored, sums = set_by(node), find(node, ast.BinOp)
        if isinstance(node, ast.AugAssign):
            sums = [ast.BinOp(node.target, node.op, node.value)]
        for each in (s for s in sums if isinstance(s.op, ast.Add | ast.Sub)):
            old, step = each.left, each.right
            old, step = (step, old) if word(step) in stored else (old, step)
            name, words = word(old), words_in(step)
            is_parameter, has_rate = (
                role(name) in PARAMETERS,
                "rate" in map(role, words),
            )
            repeats = isinstance(code, Loop) and isinstance(each.op, ast.Sub)
            repeats &= role(name) not in ("x", "y", "points")  # as when they are scaled
            is_scaled = isinstance(getattr(step, "op", None), ast.Mult)
            # In `w - rate + slope`, a slip for `*`, the sum goes on after the rate.
            goes_on = has_rate and any(s.left is each for s in sums)
            is_step = len(words) > 1 and (
                is_scaled or has_rate or isinstance(code, Loop)
            )
            is_step |= is_parameter and (
                is_scaled or goes_on or (repeats and bool(words))
            )
            is_renamed = is_parameter and is_scaled and role(name) in map(role, stored)
            moves = (
                has_rate or is_renamed or (name in stored and (is_parameter or repeats))
            )
            if name and is_step and moves and not isinstance(old, ast.Call):
                found |= set() if hint(name) == "cost" else {name}
    return found


@dataclass(eq=False)
class Piece:
    """A function, or a loop of the top level."""

    name: str
    node: Any
    others: list["Piece"] = field(repr=False)  # all the program's functions and loops
    is_imported: bool = False

    def __post_init__(self) -> None:
        is_function = isinstance(self.node, ast.FunctionDef)
        self.host = self if is_function else None  # the function to call, to run it
        own = [each for each, loop in statements(self.node) if not loop]
        own = own if is_function else [self.node]
        self.loops = [each for each in own if isinstance(each, Loop)]
        self.trains = any(map(updated, own))
        self.arguments = (
            [a.arg for a in find(self.node.args, ast.arg)] if is_function else []
        )
        self.roles = set(map(role, self.arguments))
        self.returns = [e.value for e in find(self.node, ast.Return) if e.value]
        self.takes_line = bool(self.roles & PARAMETERS and self.roles & {"y", "points"})
        self.has_rate = "rate" in {*self.roles, *map(role, words_in(self.node))}

    def callbacks(self) -> list[Assignment]:
        """An argument such as `gradient_function` may be any function so named."""
        return [
            ({name}, ast.Name(each.node.name))
            for name in self.arguments
            for each in self.others
            if each.host and hint(each.name) == role(name) in ("cost", "gradient")
        ]

    @functools.cache  # noqa: B019 (a program has few pieces)
    def reach(self, start: ast.AST | None = None) -> list[ast.AST]:
        """Its code, or a part of that, with every function that it may call."""
        nodes = [start or self.node]
        for node in nodes:
            words = words_in(node, *(value for _names, value in self.callbacks()))
            called = [p.node for p in self.others if p.host and p.node.name in words]
            nodes += [each for each in called if each not in nodes]
        return nodes

    def flow(self, loop: ast.AST | None = None) -> list[Assignment]:
        """What goes into its steps or its result, leaving out what is only shown."""
        code = self.reach(loop)
        known = [each for node in code for each in assignments(node)] + self.callbacks()
        wanted = set().union(*map(updated, code))
        wanted |= {n for names, _ in known for n in names if role(n) in PARAMETERS}
        if not loop:
            kept = map(word, find(self.node, ast.Attribute))
            wanted |= {self.name.rpartition(".")[2], *kept}
        return feeding(wanted, known)

    @property
    def ignores_rate(self) -> bool:
        words = words_in(*(value for _names, value in self.flow()))
        return self.trains and "rate" in self.roles - {*map(role, words)}

    def counts_turns(self, loop: ast.AST | None) -> bool:
        """Whether a step depends on how many have gone by, as when the rate decays."""
        code = ast.Module([value for _names, value in self.flow(loop)], [])
        indices = {
            n for e in find(code, ast.Subscript) for n in find(e.slice, ast.Name)
        }
        counters = set_by(loop) if loop else set()
        return any(n.id in counters for n in {*find(code, ast.Name)} - indices)

    def uses(self, pattern: str, loop: ast.AST | None = None) -> bool:
        words = words_in(*(value for _names, value in self.flow(loop)))
        return any(re.fullmatch(pattern, each, re.IGNORECASE) for each in words)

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

    @property
    def shows_something(self) -> bool:
        """Other than fixed words, or how many turns have gone by."""
        turns = set().union(*map(set_by, self.loops))
        return any(
            re.fullmatch(SHOWS, word(call), re.IGNORECASE)
            and words_in(call) - words_in(call.func) - turns
            for node in self.reach()
            for call in find(node, ast.Call)
        )

    @functools.cached_property
    def claim(self) -> str | None:
        """The role that it must be judged in, or else be listed as not judged."""
        named, text = hint(self.name), ast.unparse(self.node)
        scores, is_method = named in ("cost", "gradient"), "self" in self.arguments
        if self.trains and (self.loops or named not in ("cost", "other")):
            return named if scores and not self.has_rate else "descent"
        if any(p.trains for p in self.others if p.node in self.reach()) and not scores:
            return (
                "descent" if named == "descent" and self.loops and is_method else None
            )
        is_handed = self.roles >= {"x", "y"} and not self.roles & {"theta", "b"}
        is_formula = named == "descent" and re.search("(?s)(sum|mean|\\+=).* / ", text)
        solves = named == "solution" or re.search(SOLVES, text) or is_formula
        if solves and is_handed and (self.returns or is_method) and not scores:
            return "solution"
        if named == "descent":
            return named if self.has_rate and self.takes_line else None
        squares = re.search(SQUARES, text) and " - " in text
        if not self.returns:
            return (
                named
                if named == "cost" and squares and not self.shows_something
                else None
            )
        used = {role(name) for name in words_in(self.node) & {*self.arguments}}
        is_unwritten = self.takes_line and not PARAMETERS & used
        if scores and (is_unwritten or re.search(r" [-*@^/]+=? |dot|square", text)):
            return named
        return "cost" if not named and squares and self.takes_line else None


def add_pieces(node: Any, pieces: list[Piece], is_imported: bool) -> None:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            owner = f"{node.name}." if isinstance(node, ast.ClassDef) else ""
            pieces.append(Piece(owner + child.name, child, pieces, is_imported))
        add_pieces(child, pieces, is_imported)
    if isinstance(node, ast.Module) and not is_imported:
        loops = [e for e, loop in statements(node) if isinstance(e, Loop) and not loop]
        pieces += [Piece(type(each).__name__.lower(), each, pieces) for each in loops]
