"""Find the behaviour that explains what a piece was seen to compute."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from mlsteps.tools.check.linear_regression import behaviours
from mlsteps.tools.check.linear_regression.behaviours import Behaviour
from mlsteps.tools.check.linear_regression.factors import (
    EXACT,
    fitting,
    keeps_direction,
    mistakes_in,
)
from mlsteps.tools.check.linear_regression.observations import Observation
from mlsteps.tools.check.linear_regression.optimisers import optimisers
from mlsteps.tools.check.linear_regression.pieces import SQUARES, Piece
from mlsteps.tools.check.linear_regression.roles import hint
from mlsteps.tools.check.linear_regression.syntax import Loop, find, words_in
from mlsteps.tools.check.linear_regression.updates import stepped, updated

# After these, a factor says nothing more.
HIDE_FACTORS = ("replaces-parameter", "broadcast", "integer-arithmetic", "")
LIKELY = 10  # readings. Any others are not tried with a penalty
ABS = r"f?abs\w*|norm"
PICKS = r"rand\w*|choice"
ENDS = ("first", "last")


@dataclass(frozen=True)
class Match:
    seen: Observation
    behaviour: Behaviour
    mistakes: frozenset[str]
    scale: int  # 1 for half the mean squared error, 2 for the plain mean, 0 if unknown


def matches(seen: Observation, behaviour: Behaviour, error: float) -> Iterator[Match]:
    cases, pairs = seen.cases, fitting(behaviour, seen.cases, error)
    if pairs and behaviour.is_stochastic:  # not if it keeps to one example
        fixed = (replace(behaviour, rows=e, is_stochastic=False) for e in ENDS)
        if len(cases) < 3 or any(fitting(each, cases, error) for each in fixed):
            return
    for slope, intercept in pairs:
        if behaviour.is_stochastic and slope[0] == "1/m":
            slope = intercept = "1", slope[1]  # each example takes its share of a step
        found = set() if behaviour.mistake is None else {behaviour.mistake}
        if behaviour.mistake not in HIDE_FACTORS:
            found |= mistakes_in(slope, intercept)
        if behaviour.square in behaviours.SCORES and slope != ("1", 1):
            continue
        scale = 0 if behaviour.optimiser else 2 if abs(slope[1]) == 2 else 1
        yield Match(seen, behaviour, frozenset(found), scale)


def remembering(piece: Piece, seen: Observation) -> list[Behaviour]:
    """It takes a few steps to tell these from each other, and from a plain descent."""
    if not any(len(case.earlier) > 1 for case in seen.cases):
        return []
    in_sight = [each.item() for each in seen.first.before.values() if each.size == 1]
    decays = sorted({n for n in [*in_sight, *piece.numbers] if 0.5 <= n < 1})
    return [Behaviour(optimiser=e) for e in optimisers(decays[-3:], takes_root(piece))]


def takes_root(piece: Piece) -> bool:
    return bool(re.search(r"sqrt|\*\* 0\.5", piece.flow().text))


def scores(piece: Piece) -> list[Behaviour]:
    """Those that its name allows. An MAE called `cost` may be a slip for the square."""
    if re.search("(?i)mse|squared?_?err", piece.name) and not piece.score:
        return []
    allowed = piece.score or ("rmse" if hint(piece.name) == "cost" else "any")
    found = [each for each in behaviours.SCORES if allowed in (each, "any")]
    # Without abs, an MAE is right for as long as all the errors have one sign.
    return [Behaviour(square=e) for e in found if e != "mae" or piece.flow().uses(ABS)]


def candidates(piece: Piece, seen: Observation, flawed: bool) -> list[Behaviour]:
    flow, case = piece.flow(), seen.cases[-1]  # the first may have a penalty of 0
    if piece.score not in ("", "any"):
        return scores(piece)
    if flawed:
        rounds = flow.uses("int") or find(flow.code, ast.FloorDiv)
        found = behaviours.FLAWS[case.kind] + (behaviours.FLOORS if rounds else [])
        # At the best line the errors add up to 0, whether that is squared or not.
        squares = re.search(SQUARES, piece.whole_text)
        found = [each for each in found if each.square == "each" or squares]
        loops = (loop for node in piece.reach() for loop in find(node, Loop))
        if not any(find(loop, ast.Return) for loop in loops):
            found = [replace(e, mistake="") if e.rows == "first" else e for e in found]
    else:
        found = [Behaviour()] + behaviours.RIDGES * case.is_penalised
        if len(found) > 1 and flow.uses(f"{ABS}|sign"):
            found += behaviours.LASSOS
        found += scores(piece) if case.kind == "cost" and not seen.is_single else []
    may_pick = flow.uses(PICKS)
    if case.kind == "descent":  # a mistake on one example needs a way to pick it
        is_indexed = flow.uses("zip|enumerate") or find(flow.code, ast.Subscript)
        may_pick |= not flawed or bool(is_indexed)
    picking = [each for each in found if each.rows == "all" and may_pick]
    found += [replace(each, is_stochastic=True) for each in picking]
    return found if flawed else found + remembering(piece, seen)


def may_blame(piece: Piece, seen: Observation) -> bool:
    """A few numbers of unknown purpose may fit a mistake by chance."""
    case = seen.cases[0]
    if case.kind == "solution" or (case.kind == "descent" and case.rate == 1):
        return False
    moved = stepped(seen.loop) if seen.loop else set()
    is_other = moved and moved.isdisjoint(seen.reading.words)
    is_other = is_other or not (seen.reading.parameters or piece.is_function)
    if seen.reading.doubt and (is_other or len(seen.cases) < 2):
        return False
    flow = piece.flow(seen.loop)
    if piece.score or flow.uses("abs|sign|where") or find(flow.code, ast.Compare):
        return False  # these can mimic a mistake for a few steps
    is_repeated = len(seen.cases) > 1 and case.kind != "gradient"
    return bool(piece.claim or is_repeated) and not seen.is_single


def best_match(piece: Piece, found: list[Observation], error: float) -> Match | None:
    """The one with the fewest mistakes."""
    suspects = [seen for seen in found if may_blame(piece, seen)][
        : LIKELY if error == EXACT else 3
    ]
    wrong: list[Match] = []
    for seen, flawed in [(e, False) for e in found] + [(e, True) for e in suspects]:
        is_likely = seen in found[:LIKELY] or flawed
        for behaviour in candidates(piece, seen, flawed):
            if (behaviour.penalty or behaviour.optimiser) and not is_likely:
                continue
            for match in matches(seen, behaviour, error):
                if not match.mistakes:
                    return match
                wrong += [match] if may_blame(piece, seen) else []
        if flawed and any(len(each.mistakes) == 1 for each in wrong):
            break
    # With four examples, say, a factor of 4 is likelier a missing average.
    wrong.sort(key=lambda each: (len(each.mistakes), "wrong-factor" in each.mistakes))
    return next(iter(wrong), None)


def hides_abs(piece: Piece, seen: Observation) -> bool:
    """A slope that takes `abs` of the errors is right while they all have one sign."""
    case = seen.cases[-1]
    if case.kind not in ("gradient", "descent") or case.is_penalised:
        return False
    signs = (np.sign(each.X @ each.theta - each.y) for each in seen.cases)
    return piece.flow(seen.loop).uses("f?abs") and np.ptp(np.hstack([*signs])) < 2


def explain(piece: Piece, found: list[Observation]) -> Match | None:
    """An exact match is better than a loose one, and that than the direction alone."""
    moving = [e for e in found if not (e.is_still or hides_abs(piece, e))]
    is_numerical = (
        "cost" in map(hint, piece.flow().stored) and piece.claim == "gradient"
    )
    is_rough = is_numerical or (piece.trains and takes_root(piece))  # plus an epsilon
    is_rough = is_rough or "float32" in words_in(*piece.reach())
    for error in (EXACT, 1e-4 if is_rough else 1e-7):
        if match := best_match(piece, moving, error):
            return match
    # Here the rate does not matter, so one observation of each reading is enough.
    for seen in [*{(e.reading, e.loop): e for e in moving}.values()][: 3 * LIKELY]:
        decays = piece.counts_turns(seen.loop)
        for behaviour in [Behaviour()] * decays + [Behaviour(is_stochastic=True)]:
            if keeps_direction(behaviour, seen.cases, decays):
                return Match(seen, behaviour, frozenset(), 0)
    for seen in found[:2] if piece.trains else []:  # integers can swallow a whole step
        types = [seen.first.after[name].dtype.kind for name in seen.reading.parameters]
        is_stored = seen.reading.words <= updated(seen.loop or piece.node)
        if "i" in types and is_stored and fitting(behaviours.CUT, seen.cases, EXACT):
            return Match(seen, behaviours.CUT, frozenset(["integer-arithmetic"]), 1)
    return None
