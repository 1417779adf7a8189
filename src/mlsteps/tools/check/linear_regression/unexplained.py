"""Code that fits no known behaviour: wrong, or right in a way of its own?

It is called wrong only if its names leave no doubt about each role, and it computes
from those variables alone, with plain arithmetic.
"""

import ast
import re
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.counter_examples import (
    counter_example,
    right_result,
)
from mlsteps.tools.check.linear_regression.findings import Finding
from mlsteps.tools.check.linear_regression.lines import Line
from mlsteps.tools.check.linear_regression.observations import Observation
from mlsteps.tools.check.linear_regression.pieces import updated
from mlsteps.tools.check.linear_regression.roles import PARAMETERS, hint, role
from mlsteps.tools.check.linear_regression.syntax import find, word, words_in
from mlsteps.tools.check.verdicts import Example
from mlsteps.tools.language import _

PLAIN = (
    r"f?sum|mean|average|dot|matmul|inner|v?dot|multiply|subtract|add|divide|square|pow(er)?"
    r"|len|size|shape|x?range|zip|map|enumerate|float|int|list|tuple|(deep)?copy|item|tolist|astype|round"
    r"|(as)?(array|mat(rix)?)|(zeros|ones|empty)(_like)?|reshape|transpose|ravel|flatten"
    r"|squeeze|[hv]stack|column_stack|concatenate|insert|p?inv|solve"
)


def is_accounted_for(name: str, value: np.ndarray, seen: Observation) -> bool:
    reading, case = seen.reading, seen.cases[0]
    if any(f"{each}.".startswith(f"{name}.") for each in reading.variables):
        return True
    if value.size > 1:  # a copy of the data, perhaps turned over
        copies = (np.sort(seen.first.after[each], None) for each in reading.variables)
        return any(np.array_equal(np.sort(value, None), each) for each in copies)
    is_count = value.item() % 1 == 0 and role(name) not in {"penalty", *PARAMETERS}
    return is_count or value.item() in (case.rate, len(case.y))


def is_plain(found: Finding, seen: Observation, loop: Any) -> bool:
    piece, flow = found.piece, found.piece.flow(loop)
    code = ast.Module([value for _names, value in flow], [])
    stored = set().union(*(names for names, _value in flow))
    inputs = words_in(code) - stored
    scene = seen.first.after | seen.first.before
    allowed = PLAIN
    if isinstance(piece, Line) and not (piece.loop and updated(piece.loop)):
        return False  # its name is all that says what it is for
    if not isinstance(piece, Line) and "sign(" not in found.watcher.surroundings.text:
        allowed += "|abs"  # with no slope to match it, a slip for the square
    moved = {n for n in updated(loop or piece.node) if role(n) in ("w", "b")}
    numbers = {c.value for c in find(code, ast.Constant) if isinstance(c.value, float)}
    bases = [word(e.left) for e in find(code, ast.BinOp) if isinstance(e.op, ast.Pow)]
    return (
        all(
            re.fullmatch(allowed, word(e)) or word(e) in stored
            for e in find(code, ast.Call)
        )
        and all(
            is_accounted_for(name, value, seen)
            for name, value in scene.items()
            if (name.rpartition(".")[2] in inputs and "local." not in name)
            or ("[" in name and role(name) == "y" and value.size > 1)  # a mini-batch
        )
        and all(n % 0.5 == 0 or n == seen.cases[0].rate for n in numbers)
        and not find(code, ast.Compare)  # such as a classifier's
        and not {"x", *PARAMETERS} & {*map(role, bases)}  # a parabola, or a penalty
        and len(moved) <= len(seen.reading.parameters)
        and not piece.counts_turns(loop)
    )


def distance(seen: Observation, scale: int = 1) -> float:
    return np.abs(right_result(seen.cases[0], scale) - seen.cases[0].value).sum()


def judge_unexplained(found: Finding, loop: Any) -> None:
    piece, kind = found.piece, found.kind
    if kind == "solution" and (
        isinstance(piece, Line)
        or not found.seen
        or not is_plain(found, found.seen[0], None)
    ):
        return found.doubt(_("I cannot match its result with the least-squares fit."))
    sure = [e for e in found.seen if not e.reading.doubt and not e.is_single]
    if kind == "cost" and piece.host is piece and not (piece.returns or found.seen):
        example = Example(_("its own arrays"), "None", "J")
        return found.blame(
            "", _("It returns None. End it with a `return` line."), example
        )
    is_named = hint(piece.name) == kind or kind == "solution"
    if not sure or not (piece.trains or piece.loops if kind == "descent" else is_named):
        return found.doubt(
            _("I cannot tell which variables are x, y and the parameters.")
        )
    sure.sort(
        key=lambda e: (-len(e.reading.parameters), e.is_still, not e.loop, distance(e))
    )
    moves = (e for e in sure if e.is_still == sure[0].is_still)
    plain = next((each for each in moves if is_plain(found, each, loop)), None)
    best = plain or sure[0]
    example = counter_example(best, 2 if distance(best, 2) < 1e-9 else 1)
    moves = updated(loop or piece.node) - {
        n.rpartition(".")[2] for n in best.reading.parameters
    }
    if (
        found.seen[0].is_still
        and is_named
        and not moves
        and (best.loop or not piece.trains)
    ):
        return found.blame("", _("The parameters never change."), example)
    if best.is_still or example.yours == example.right or not plain:
        return found.doubt(
            _("I judge only plain gradient descent on the squared error.")
        )
    if kind == "descent" and best.cases[0].rate == 1 and not piece.has_rate:
        return found.doubt(
            _("I cannot follow its steps. Make the learning rate an argument.")
        )
    lacks_rate = kind == "descent" and piece.ignores_rate
    note = _("The step leaves out the learning rate.") if lacks_rate else ""
    return found.blame("", note, example)
