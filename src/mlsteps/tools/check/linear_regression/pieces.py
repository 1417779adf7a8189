"""The parts of a program that get a verdict, and what their text says they are for."""

import ast
import functools
import re
from dataclasses import dataclass, field
from typing import Any

from mlsteps.tools.check.linear_regression.roles import (
    INVERTS,
    PARAMETERS,
    SAYS_DESCENT,
    hint,
    role,
    score_named,
    spelled,
)
from mlsteps.tools.check.linear_regression.syntax import (
    Assignment,
    Flow,
    Loop,
    assignments,
    find,
    flow_into,
    names_in,
    set_by,
    statements,
    stored_in,
    word,
    words_in,
)
from mlsteps.tools.check.linear_regression.updates import updated

SQUARES = r"\*\* 2\b|square\(|pow(er)?\("
SUMS = r"(sum|mean|average|dot|inner|matmul|norm)\(| @ "
SOLVES = r"\b(p?inv|det|solve|lstsq)\(|\.I\b|\.T\b.*\) \*\* \(-1\)"
QUOTIENT = (
    r"(?s)(sum|mean|cov|corr|\+=).* / "  # of sums, as in the formula for one slope
)
SHOWS = r"_*print_*|append|\w*(plot|plt|show|draw|write|dump|save)\w*"


@dataclass(eq=False)
class Piece:
    """A function, or a loop of the top level."""

    name: str
    node: Any
    others: list["Piece"] = field(repr=False)  # all the program's functions and loops
    is_imported: bool = False

    def __post_init__(self) -> None:
        self.is_function = is_function = isinstance(self.node, ast.FunctionDef)
        self.host = self if is_function else None  # the function to call, to run it
        own = [each for each, loop in statements(self.node) if not loop]
        own = own if is_function else [self.node]
        self.loops = [each for each in own if isinstance(each, Loop)]
        self.trains = any(map(updated, own)) and not re.search(INVERTS, self.name)
        arguments = find(self.node.args, ast.arg) if is_function else []
        self.arguments = [each.arg for each in arguments]
        self.score = score_named(self.name)
        self.owner = self.name.rpartition(".")[0]  # its class
        self.reaches: dict[Any, list[ast.AST]] = {}
        self.flows: dict[Any, Flow] = {}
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
            if each.is_function
            and hint(each.name) == role(name) in ("cost", "gradient")
        ]

    def reach(self, start: ast.AST | None = None) -> list[ast.AST]:
        """Its code, or a part of that, with every function that it may call."""
        if (start, len(self.others)) in self.reaches:  # an import adds to the others
            return self.reaches[start, len(self.others)]
        nodes, handed = [start or self.node], [v for _names, v in self.callbacks()]
        self.reaches[start, len(self.others)] = nodes
        for node in nodes:
            words = words_in(node, *handed)
            called = [p for p in self.others if p.is_function and p.node.name in words]
            own = {p.node.name for p in called if p.owner == self.owner != ""}
            called = [
                p
                for p in called
                if p.owner in ("", self.owner) or p.node.name not in own
            ]
            nodes += [each.node for each in called if each.node not in nodes]
        return nodes

    def flow(self, loop: ast.AST | None = None) -> Flow:
        """What goes into its steps or its result, leaving out what is only shown."""
        if loop not in self.flows:
            code = self.reach(loop)
            known = [each for node in code for each in assignments(node)]
            wanted = {n for names, _ in known for n in names if role(n) in PARAMETERS}
            wanted = wanted.union(*map(updated, code))
            if not loop:  # a result may be returned, or kept in an object
                kept = map(word, find(self.node, ast.Attribute))
                wanted |= {self.name.rpartition(".")[2], *kept}
            self.flows[loop] = flow_into(wanted, known + self.callbacks())
        return self.flows[loop]

    @functools.cached_property
    def whole_text(self) -> str:
        """With that of every function that it may call."""
        return "\n".join(map(ast.unparse, self.reach()))

    @property
    def ignores_rate(self) -> bool:
        return self.trains and "rate" in self.roles - {*map(role, self.flow().words)}

    def counts_turns(self, loop: ast.AST | None) -> bool:
        """Whether a step depends on how many have gone by, as when the rate decays."""
        code, counters = self.flow(loop).code, set_by(loop)
        counts = find(loop or self.node, ast.AugAssign)
        counters |= {
            word(e.target) for e in counts if isinstance(e.value, ast.Constant)
        }
        indices = [find(each.slice, ast.Name) for each in find(code, ast.Subscript)]
        others = set(find(code, ast.Name)).difference(*indices)
        return any(each.id in counters for each in others)

    @functools.cached_property
    def globals(self) -> list[str]:
        found = set()
        for node in self.reach():
            own = stored_in(node) | {each.arg for each in find(node, ast.arg)}
            own -= {name for each in find(node, ast.Global) for name in each.names}
            found |= names_in(node) - (set() if isinstance(node, Loop) else own)
        return sorted(found)

    @property
    def attributes(self) -> set[str]:
        """Those that it, or a function that it calls, reads or sets."""
        return {e.attr for node in self.reach() for e in find(node, ast.Attribute)}

    @functools.cached_property
    def numbers(self) -> list[float]:
        """Those written into it, other than thresholds."""
        code = ast.Tuple(list[Any](self.reach()))
        limits = [find(each, ast.Constant) for each in find(code, ast.Compare)]
        values = {e.value for e in set(find(code, ast.Constant)).difference(*limits)}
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
        if self.score and not self.trains:
            computes = self.flow().uses("sum|mean|sqrt")
            is_own = self.score != "any" or re.search(SQUARES, text)
            return "cost" if self.returns and computes and is_own else None
        scores, is_method = named in ("cost", "gradient"), "self" in self.arguments
        if named == "gradient" and self.loops and self.roles >= {"rate", "steps"}:
            return "descent"
        if self.trains and (self.loops or named not in ("cost", "other")):
            return (
                named
                if scores and not (self.has_rate or "steps" in self.roles)
                else "descent"
            )
        if any(p.trains for p in self.others if p.node in self.reach()) and not scores:
            is_fit = named == "descent" and self.loops and is_method
            return "descent" if is_fit else None
        kept = {role(word(each)) for each in find(self.node, ast.Attribute)}
        data = self.roles | (kept if is_method else set())
        has_data = data >= {"x", "y"} or "points" in data
        has_data |= (
            named in ("solution", "descent") and len(self.arguments) == 2 + is_method
        )
        is_handed = has_data and not self.roles & {"theta", "b"}
        is_fitting = named == "descent" and not re.search("(?i)grad|desc|gd", self.name)
        is_fitting |= not named and {"w", "b"} <= {*map(role, self.flow().stored)}
        is_formula = is_fitting and re.search(QUOTIENT, text)
        solves = named == "solution" or re.search(SOLVES, text) or is_formula
        if solves and is_handed and (self.returns or is_method):
            return None if scores else "solution"  # its lines are judged one by one
        if named == "descent":
            says_so = re.search(SAYS_DESCENT, spelled(self.name))
            moves = (self.loops or self.has_rate) and " - " in self.whole_text
            if (says_so and moves) or (self.has_rate and self.takes_line):
                return named
            return (
                "gradient"
                if self.takes_line and self.returns and " - " in text
                else None
            )
        squares = re.search(SQUARES, text) and " - " in text
        if not self.returns:
            is_lost = named == "cost" and " - " in text and not self.shows_something
            return named if is_lost and (squares or self.takes_line) else None
        used = {role(name) for name in words_in(self.node) & {*self.arguments}}
        is_unwritten = self.takes_line and not PARAMETERS & used
        if scores and (
            is_unwritten or re.search(r" [-*@^/]+=? |dot|square|sum\(", text)
        ):
            return named
        is_sum = re.search(SQUARES, text) and re.search(SUMS, text)
        if is_sum and self.roles >= {"y", "predictions"} and not self.shows_something:
            return "cost"  # or a score, under any name
        has_line = self.takes_line or (is_method and data & PARAMETERS and "y" in data)
        return "cost" if not named and (squares or is_sum) and has_line else None


def add_pieces(node: Any, pieces: list[Piece], is_imported: bool) -> None:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            owner = f"{node.name}." if isinstance(node, ast.ClassDef) else ""
            pieces.append(Piece(owner + child.name, child, pieces, is_imported))
        add_pieces(child, pieces, is_imported)
    if isinstance(node, ast.Module) and not is_imported:
        loops = [e for e, loop in statements(node) if isinstance(e, Loop) and not loop]
        pieces += [Piece(type(each).__name__.lower(), each, pieces) for each in loops]
