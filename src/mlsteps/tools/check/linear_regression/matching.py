"""Find the behaviour that explains what a piece was seen to compute."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mlsteps.tools.check.linear_regression import behaviours
from mlsteps.tools.check.linear_regression.behaviours import WHOLE, Behaviour
from mlsteps.tools.check.linear_regression.factors import (
    fitting,
    keeps_direction,
    mistakes_in,
)
from mlsteps.tools.check.linear_regression.observations import Observation
from mlsteps.tools.check.linear_regression.pieces import Piece
from mlsteps.tools.check.linear_regression.syntax import find
from mlsteps.tools.check.linear_regression.watching import Run, Walk

# After these, a factor says nothing more.
HIDE_FACTORS = ("replaces-parameter", "broadcast", "integer-arithmetic", "")
MOST_SUSPECTS = 10  # of the observations are tried with each mistake


@dataclass(frozen=True)
class Match:
    seen: Observation
    behaviour: Behaviour
    mistakes: frozenset[str]
    scale: int  # 1 for half the mean squared error, 2 for the plain mean, 0 if unknown


def matches(
    seen: Observation, behaviour: Behaviour, run: Run, loosely: bool
) -> Iterator[Match]:
    pairs = fitting(behaviour, seen.cases, loosely)
    if pairs and behaviour.is_stochastic:  # unless it keeps to one example
        rows = [
            replace(behaviour, rows=e, is_stochastic=False) for e in ("first", "last")
        ]
        if len(seen.cases) < 3 or any(
            fitting(each, seen.cases, loosely) for each in rows
        ):
            return
    is_by_example = run.walks.get(seen.loop, Walk()).planned == len(seen.cases[0].y)
    for slope, intercept in pairs:
        if behaviour.is_stochastic and is_by_example and slope[0] == "1/m":
            slope = intercept = "1", slope[1]  # each example takes its share of a step
        found = (
            mistakes_in(slope, intercept)
            if behaviour.mistake not in HIDE_FACTORS
            else set()
        )
        found |= set() if behaviour.mistake is None else {behaviour.mistake}
        yield Match(seen, behaviour, frozenset(found), 2 if abs(slope[1]) == 2 else 1)


def candidates(piece: Piece, seen: Observation, flawed: bool) -> list[Behaviour]:
    case = seen.cases[0]
    if not flawed:
        found = [Behaviour(), *(behaviours.RIDGES if case.penalty else [])]
    else:
        found = list(behaviours.FLAWS[case.kind])
        if piece.uses("int") or any(find(node, ast.FloorDiv) for node in piece.reach()):
            found += behaviours.FLOORS
    is_stepwise = case.kind == "descent" or piece.uses("rand\\w*|choice")
    ways = [each for each in found if each.rows == "all"] if is_stepwise else []
    return found + [replace(each, is_stochastic=True) for each in ways]


def explain(piece: Piece, found: list[Observation], run: Run) -> Match | None:
    """The match with the fewest mistakes. An exact one is better than a loose one."""

    def may_blame(seen: Observation) -> bool:
        """One number of unknown purpose may fit by chance."""
        case = seen.cases[0]
        if case.kind == "solution" or (case.kind == "descent" and case.rate == 1):
            return False
        is_whole = (
            case.part == WHOLE and len(seen.cases) > 1 and case.kind != "gradient"
        )
        return bool(piece.claim or is_whole) and not seen.is_single

    moving, best = [seen for seen in found if not seen.is_still], []
    suspects = [*filter(may_blame, moving)][:MOST_SUSPECTS]
    for loosely in (False, True):
        for flawed, tried in (
            (False, moving),
            (True, suspects[: 3 if loosely else None]),
        ):
            for seen in tried:
                for behaviour in candidates(piece, seen, flawed):
                    for match in matches(seen, behaviour, run, loosely):
                        if not match.mistakes:
                            return match
                        best += [match] if may_blame(seen) else []
                if flawed and any(len(each.mistakes) == 1 for each in best):
                    break
        if best:
            return min(
                best, key=lambda e: (len(e.mistakes), "wrong-factor" in e.mistakes)
            )
    for seen in suspects:
        decays = piece.counts_turns(seen.loop)
        for behaviour in [Behaviour()] * decays + [Behaviour(is_stochastic=True)]:
            if keeps_direction(behaviour, seen.cases, decays):
                return Match(seen, behaviour, frozenset(), 0)
    for seen in found[:2] if piece.trains else []:
        types = [seen.first.after[name].dtype.kind for name in seen.reading.parameters]
        if "i" in types and fitting(behaviours.CUT, seen.cases, False):
            return Match(seen, behaviours.CUT, frozenset(["integer-arithmetic"]), 1)
    return None
