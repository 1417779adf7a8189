"""Pieces that are each right alone must also be about the same cost and line."""

import ast
import functools

from mlsteps.tools.check.linear_regression.behaviours import WHOLE
from mlsteps.tools.check.linear_regression.counter_examples import counter_example
from mlsteps.tools.check.linear_regression.findings import Finding
from mlsteps.tools.check.linear_regression.lines import Line
from mlsteps.tools.check.linear_regression.matching import Match
from mlsteps.tools.check.linear_regression.syntax import find
from mlsteps.tools.check.linear_regression.unexplained import unknown_roles
from mlsteps.tools.language import _


def is_cost_of(cost: Finding, its: Match, found: Finding, match: Match) -> bool:
    """A cost that is used or recorded on the way, and not only a final score."""
    if isinstance(cost.piece, Line):
        code = found.piece.reach(match.seen.loop) if match.seen.loop else []
        return any(cost.piece.node in find(each, ast.stmt) for each in code)
    has_line = bool(its.seen.reading.parameters)
    return found.calls(cost) or (found.kind == "gradient" and has_line)


def intercepts(match: Match) -> dict[str, bool]:
    """By name, for parameters that are single numbers."""
    names, ones = match.seen.reading.parameters, match.seen.cases[0].ones
    is_known = len(names) == len(ones) and not match.seen.is_at_zero
    return dict(zip(names, ones, strict=True)) if is_known else {}


def compare(found: Finding, match: Match, costs: list[Match]) -> None:
    like, own = costs[0], intercepts(match)
    example = functools.partial(counter_example, match.seen, like.scale, like.behaviour)
    if match.scale and all(its.scale != match.scale for its in costs):
        note = _("It is off by a factor of 2 from the slope of your own cost.")
        found.blame("wrong-factor", note, example())
    elif {its.behaviour.penalty for its in costs} - {None, match.behaviour.penalty}:
        note = _("Its penalty is not the one in your own cost.")
        case = match.seen.cases[-1]
        if case.strength and case.ones.any() and len(costs) == 1:
            found.blame("", note, example())
        elif all(its.behaviour.penalty != match.behaviour.penalty for its in costs):
            found.doubt(note)
    elif all(own.keys() == (its := intercepts(e)).keys() and own != its for e in costs):
        found.doubt(_("Its slope is the intercept of your cost. Is that meant?"))


def require_agreement(findings: list[Finding]) -> None:
    """Half the mean and the plain mean are both right, but not one of each."""
    right = [
        (found, match)
        for found in findings
        if (match := found.match) and found.computes_right
        if found.verdict.role != "score"
        if not (match.behaviour.is_stochastic or match.seen.is_single)
    ]
    is_fit_unknown = any(e.kind == "solution" and not e.match for e in findings)
    for found, match in right:
        is_part = match.seen.cases[0].part != WHOLE and match.seen.reading.doubt
        if found.kind == "solution" and is_part and is_fit_unknown:
            found.doubt(unknown_roles())  # it may be the slope of x on y
        costs = [
            its
            for cost, its in right
            if cost.kind == "cost" and is_cost_of(cost, its, found, match)
        ]
        if costs and found.kind in ("gradient", "descent"):
            compare(found, match, costs)
