"""Code that fits no known behaviour: wrong, or right in a way of its own?

It is called wrong only if its names leave no doubt about each role, and it computes
from those variables alone, with plain arithmetic.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.behaviours import WHOLE, Behaviour, Penalty
from mlsteps.tools.check.linear_regression.counter_examples import (
    counter_example,
    right_result,
)
from mlsteps.tools.check.linear_regression.factors import (
    has_ridge_of_its_own,
    keeps_direction,
)
from mlsteps.tools.check.linear_regression.findings import Finding
from mlsteps.tools.check.linear_regression.lines import Line
from mlsteps.tools.check.linear_regression.observations import Observation
from mlsteps.tools.check.linear_regression.roles import COUNTS, PARAMETERS, hint, role
from mlsteps.tools.check.linear_regression.scenes import leaves, named
from mlsteps.tools.check.linear_regression.syntax import find, stored_in, word, words_in
from mlsteps.tools.check.linear_regression.updates import stepped, updated
from mlsteps.tools.check.verdicts import Example
from mlsteps.tools.language import _

PLAIN = (
    r"f?sum|mean|average|v?dot|matmul|inner|multiply|subtract|add|divide|square|pow(er)?"
    r"|len|size|shape|x?range|zip|map|enumerate|float|int|list|tuple|(deep)?copy|item"
    r"|tolist|astype|round|(as)?(array|mat(rix)?)|(zeros|ones|empty)(_like)?|reshape"
    r"|transpose|ravel|flatten|squeeze|[hv]stack|column_stack|concatenate|insert|p?inv"
    r"|solve"
)
ROUNDING = 1e-4  # of a result: a smaller gap may come from single precision
GLOBAL_COUNTS = [f"global.{name}" for name in COUNTS]


def unknown_roles() -> str:
    return _(
        "I cannot tell which variables are x, y and the parameters. "
        "It helps to name them `x`, `y`, `w` and `b`."
    )


def is_accounted_for(found: Finding, name: str, value: Any, seen: Observation) -> bool:
    variables, case = seen.reading.variables, seen.cases[0]
    if parts := [e for e in variables if f"{e}.".startswith(f"{name}.")]:
        # In a wider table, we cannot be sure which columns are meant.
        return name in parts or value.ndim < 2 or value.shape[1] == 2
    if value.size > 1:  # a copy of the data, perhaps turned over
        copies = (np.sort(seen.first.after[each], None) for each in variables)
        return any(np.array_equal(np.sort(value, None), each) for each in copies)
    # A count that is written into the code may be right for the real data.
    made = found.watcher.surroundings
    is_real = not made.is_made_up and found.runs[0].origin != "guessed"
    is_ours = is_real or value.item() in made.sizes
    is_count = role(name) == "count" or (name in GLOBAL_COUNTS and value % 1 == 0)
    is_count = (is_count and is_ours) or role(name) == "steps"
    return is_count or value.item() in filter(
        None, (case.rate, case.strength, *case.X.shape)
    )


def may_be_ridge(seen: Observation) -> bool:
    case = seen.cases[-1]
    is_pinned = case.strength and case.kind != "solution" and case.ones.any()
    return not (is_pinned and seen.reading.parameters) or has_ridge_of_its_own(
        seen.cases
    )


def is_plain(found: Finding, seen: Observation, loop: Any) -> bool:
    piece, flow, allowed = found.piece, found.piece.flow(loop), PLAIN
    if isinstance(piece, Line):  # outside a descent, only its name says what it is for
        if not (piece.loop and updated(piece.loop)) or piece.may_lag:
            return False
    elif "sign(" not in found.watcher.surroundings.text:
        allowed += "|abs"  # with no slope to match it, a slip for the square
    inputs = {
        name: value
        for name, value in (seen.first.after | seen.first.before).items()
        if ({*name.split(".")} <= {"global", *flow.words - flow.stored})
        or (
            name in piece.arguments
            and name in flow.words
            and name not in seen.reading.words
            and not seen.loop
        )
        or ("[" in name and role(name) == "y" and value.size > 1)  # a mini-batch
    }
    called = set(map(word, find(flow.code, ast.Call))) - flow.stored
    numbers = {c.value for c in find(flow.code, ast.Constant) if type(c.value) is float}
    powers = [e for e in find(flow.code, ast.BinOp) if isinstance(e.op, ast.Pow)]
    # The formula for one slope squares x. Elsewhere, that is a sign of a parabola.
    is_formula = found.kind == "solution" and not flow.uses("p?inv|solve|I")
    is_formula &= all(ast.unparse(each.right) == "2" for each in powers)
    allowed += "|cov|var|std|corrcoef" * is_formula
    is_penalised = "penalty" in map(role, flow.words - flow.stored)
    terms = (each for e in find(flow.code, ast.BinOp) for each in (e.left, e.right))
    has_weight = any(type(n := getattr(e, "value", 0)) is int and n > 2 for e in terms)
    text, branches = flow.text, find(loop or piece.node, ast.If)
    decided = set().union(*map(stored_in, branches)) & flow.stored if loop else set()
    inner = {*found.runs[0].walks} - {*piece.loops}  # of the functions that it calls
    return (
        all(re.fullmatch(allowed, name) for name in called)
        and all(
            is_accounted_for(found, name, value, seen) for name, value in inputs.items()
        )
        and all(n % 0.5 == 0 or n == seen.cases[0].rate for n in numbers)
        and not (
            has_weight
            and has_ridge_of_its_own([replace(e, strength=1) for e in seen.cases])
        )
        and not (is_penalised and (flow.uses("abs") or may_be_ridge(seen)))
        and not find(flow.code, ast.Compare)  # as in a classifier
        and (
            is_formula or not {"x", *PARAMETERS} & {role(word(e.left)) for e in powers}
        )
        and (
            found.kind != "descent" or stepped(loop or piece.node) <= seen.reading.words
        )
        and not piece.counts_turns(loop)
        and [*map(role, seen.reading.parameters)] != ["b"]  # the slope is elsewhere
        and not re.search(r"\[[^][,]*[a-z][^][,]*:|\[:[^][,]*[a-z]", text)  # a batch
        and not {"rate", *PARAMETERS} & {*map(role, decided)}
        and not {"shuffle", "sample", "choice"} & words_in(*piece.reach(loop))
        and not (found.kind == "descent" and not seen.loop and any(map(updated, inner)))
        and (loop is None or loop in found.runs[0].walks)  # or another branch ran
    )


def distance(seen: Observation, scale: int = 1) -> float:
    return sum(np.abs(right_result(e, scale) - e.value).sum() for e in seen.cases)


def is_half_right(seen: Observation) -> bool:
    """Of a fit. It tells which of two bare numbers is meant for the slope."""
    case = seen.cases[0]
    if case.kind != "solution" or case.part != WHOLE:
        return False
    is_centred = np.isclose(np.mean(case.X @ case.value), case.y.mean())
    return bool(is_centred or np.isclose(right_result(case), case.value).any())


def misshapen(found: Finding) -> Iterator[np.ndarray]:
    """Tables with a number for each example or pair, where a few numbers should be."""
    run, kind = found.runs[0], found.kind
    first, *later = next(
        (w.scenes for w in run.walks.values() if w.scenes), [run.before]
    )
    sizes = {first[y].size for y in named(first, "y")}
    is_one_y = all(first[y].size in first[y].shape for y in named(first, "y"))
    tables = leaves(run.result)[: kind in ("cost", "gradient")]
    for name in named(first, *PARAMETERS) if kind == "descent" else []:
        tables += [
            s[name] for s in later[-1:] if np.size(s.get(name, ())) > first[name].size
        ]
    for table in tables:
        if kind != "cost":
            is_square = kind == "descent" and is_one_y and len({*table.shape}) == 1
            yield from [table] * (
                table.ndim == 2 and bool(is_square or sizes & {*table.shape})
            )
        elif table.size > 1:  # it may be left to the caller to add these up
            is_square = table.ndim == 2 and {*table.shape} <= sizes
            yield from [table] * (is_square or found.piece.flow().uses("sum|mean"))


def judge_shapes(found: Finding) -> bool:
    """Whether it has blamed them."""
    is_sure = found.runs[0].origin != "guessed" and found.kind == found.piece.claim
    for table in misshapen(found) if is_sure else []:
        yours = _("a table of shape {shape}", shape=table.shape)
        right = _("one number for each parameter")
        right = _("one number") if found.kind == "cost" else right
        spreads = found.kind != "gradient" and table.ndim == 2 and 1 not in table.shape
        example = Example(_("its own arrays"), yours, right)
        found.blame("broadcast" if spreads else "", example=example)
        return True
    return False


def judge_unexplained(found: Finding, loop: Any) -> None:
    piece, kind = found.piece, found.kind
    if kind == "cost" and piece.host is piece and not (piece.returns or found.seen):
        note = _("It returns None. End it with a `return` line.")
        return found.blame("", note, Example(_("its own arrays"), "None", "J"))
    if piece.score:
        return found.doubt(_("I cannot match its result with the RMSE, MAE or R²."))
    sure = [e for e in found.seen if not e.reading.doubt and not e.is_single]
    if found.runs[0].origin == "guessed":  # in a square, rows may be taken for columns
        sure = [each for each in sure if len({*each.cases[0].X.shape}) > 1]
    sure.sort(key=lambda e: (e.is_still, not (e.loop or is_half_right(e)), distance(e)))
    sure.sort(key=lambda each: -len(each.reading.parameters or each.cases[0].value))
    rivals = (each for each in sure if each.is_still == sure[0].is_still)
    plain = next((each for each in rivals if is_plain(found, each, loop)), None)
    is_named = hint(piece.name) == kind or kind == "solution"
    if kind == "solution" and not plain:
        return found.doubt(_("I cannot match its result with the least-squares fit."))
    if not sure or not (piece.trains or piece.loops if kind == "descent" else is_named):
        return found.doubt(unknown_roles())
    best = plain or sure[0]
    is_penalised = "penalty" in map(role, piece.flow(loop).words)
    like = Behaviour(penalty=Penalty() if is_penalised else None)
    example = counter_example(best, 2 if distance(best, 2) < 1e-9 else 1, like)
    is_all_seen = updated(loop or piece.node) <= best.reading.words and (
        (best.loop and best.loop is loop) or not piece.trains
    )
    if found.seen[0].is_still and is_named and is_all_seen:
        return found.blame("", _("The parameters never change."), example)
    moves = (e.value - (e.theta if kind == "descent" else 0) for e in best.cases)
    if (
        best.is_still
        or example.yours == example.right
        or min(distance(best), distance(best, 2)) < ROUNDING * np.abs([*moves]).sum()
        or not plain
    ):
        note = _("It matches no method that I know for the squared error.")
        return found.doubt(note)
    is_downhill = best.cases[0].rate == 1 or keeps_direction(
        Behaviour(), best.cases, False
    )
    if kind == "descent" and is_downhill and not named(best.first.after, "rate"):
        note = _("I cannot follow its steps. Make the learning rate an argument.")
        return found.doubt(note)
    lacks_rate = kind == "descent" and piece.ignores_rate
    note = _("The step leaves out the learning rate.") if lacks_rate else ""
    return found.blame("", note, example)
