"""Leave out of the report what is only a part of something that is judged."""

import ast
import re

import numpy as np

from mlsteps.tools.check.linear_regression.findings import Finding
from mlsteps.tools.check.linear_regression.lines import Line
from mlsteps.tools.check.linear_regression.pieces import SUMS
from mlsteps.tools.check.linear_regression.roles import (
    COST_NAME,
    role,
)
from mlsteps.tools.check.linear_regression.scenes import leaves
from mlsteps.tools.check.linear_regression.syntax import (
    find,
    word,
)


def is_progress_report(line: Finding, whole: Finding) -> bool:
    """A cost inside a descent is listed only if something is amiss with it alone."""
    is_inside = line.piece.node in find(whole.piece.node, ast.stmt)
    if whole.kind != "descent" or not is_inside:
        return False
    is_running = not whole.match or whole.match.seen.loop not in whole.piece.loops
    is_other = line.piece.flow().uses("sqrt|abs") or not whole.verdict.ok
    return line.computes_right or (not line.match and (is_running or is_other))


def is_stage_of_fit(line: Finding, fit: Finding) -> bool:
    """The inverse comes before a fit, and its parts are picked out after it."""
    if not (line.kind == fit.kind == "solution" and fit.match and fit is not line):
        return False
    if line.piece.node.lineno < fit.piece.node.lineno:
        return not line.match and line.piece.name in fit.piece.flow().words
    if not role(fit.piece.name):  # the names come with its parts
        return False
    is_intercept = (
        role(line.piece.name) == "b" and fit.match.seen.cases[0].value.size == 1
    )
    return fit.piece.name in line.piece.flow().words and not is_intercept


def is_part_of_lines(line: Finding, findings: list[Finding]) -> bool:
    values = [v for run in line.runs for _, v in run.lines.get(line.piece.node, [])]
    sizes = [sum(map(np.size, leaves(value))) for value in values]
    if line.kind == "cost" and min(sizes, default=0) > 1:
        return True  # the errors, not their total
    return any(
        is_progress_report(line, whole) or is_stage_of_fit(line, whole)
        for whole in findings
    )


def steers(part: Finding, whole: Finding) -> bool:
    """Whether a "cost" is a right slope, which goes into a descent's steps."""
    name, call = part.piece.node.name, whole.runs[0].call
    handed = call.arguments.items() if call else ()
    names = {name, *(key for key, v in handed if getattr(v, "__name__", "") == name)}
    loop = whole.match.seen.loop if whole.match else None
    calls = find(whole.piece.flow(loop).code, ast.Call) if loop else []
    return part.is_like_slope and not names.isdisjoint(map(word, calls))


def is_helper(part: Finding, findings: list[Finding]) -> bool:
    """A sum is no wrong gradient, if a right caller divides it by m."""
    sizes = [leaf.size for run in part.runs for leaf in leaves(run.result)[:1]]
    is_each = "elem" in part.piece.name  # it says that it gives one for each example
    text = ast.unparse(part.piece.node)
    averages = re.search(rf"{SUMS}| \+= ", text) and " / " in text
    says_total = (COST_NAME.search(part.piece.name) or averages) and not is_each
    is_errors = min(sizes, default=0) > 1 and not says_total
    if part.kind == "cost" and is_errors:
        return part.verdict.ok is None or is_each
    is_total = part.kind == "cost" and (part.match or 1 in sizes)
    return any(
        (whole.computes_right or (whole.match and part.verdict.ok is None))
        and (whole.kind == "cost" or not is_total or steers(part, whole))
        for whole in findings
        if whole.calls(part) and not whole.hides_intercept
    )


def is_only_a_part(part: Finding, findings: list[Finding]) -> bool:
    if part.verdict.role == "score":  # which alone makes no linear regression
        is_alone = all(each.verdict.role == "score" for each in findings)
        return bool(part.verdict.ok and is_alone and part.piece.score)
    if isinstance(part.piece, Line):
        return is_part_of_lines(part, findings)
    is_wrong_step = part.piece.trains and part.match and not part.verdict.ok
    is_whole = part.computes_right or part.kind == "solution" or is_wrong_step
    return not is_whole and is_helper(part, findings)
