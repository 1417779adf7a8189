"""Faults around a piece's arithmetic: in what it is given, repeats and hands back."""

import ast
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from mlsteps.tools.check.counter_examples import counter_example, in_words
from mlsteps.tools.check.linear_regression import matching
from mlsteps.tools.check.linear_regression.behaviours import WHOLE, Behaviour
from mlsteps.tools.check.linear_regression.calls import widened
from mlsteps.tools.check.linear_regression.findings import Finding
from mlsteps.tools.check.linear_regression.matching import Observation, explain
from mlsteps.tools.check.linear_regression.pieces import (
    SQUARES,
    Loop,
    Piece,
    find,
    stored_in,
    words_in,
)
from mlsteps.tools.check.linear_regression.roles import COST_NAME, PARAMETERS, role
from mlsteps.tools.check.linear_regression.scenes import named, unchanged
from mlsteps.tools.language import _

MATRIX = r"\b(as)?mat(rix)?\b"
SHOWS = r"_*print_*|append|\w*(plot|plt|show|draw|write|dump|save)\w*"


def call_sites(found: Finding) -> Iterator[tuple[Any, ast.Call]]:
    for statement in find(found.watcher.tree, ast.Assign | ast.Expr):
        for call in find(statement, ast.Call):
            if ast.unparse(call.func).split(".")[-1] == found.piece.node.name:
                yield statement, call


def is_harmed(found: Finding, argument: str) -> bool:
    """Whether the caller goes on to use the overwritten array as its starting point."""
    tree, names = found.watcher.tree, [n for n in found.piece.arguments if n != "self"]
    uses = []
    for statement, call in call_sites(found):
        given = dict(zip(names, call.args, strict=False))
        passed = (given | {k.arg: k.value for k in call.keywords}).get(argument)
        uses += [(passed.id, statement)] if isinstance(passed, ast.Name) else []
    for name, statement in uses:
        loops = [each for each in find(tree, Loop) if statement in find(each, ast.stmt)]
        begin = (loops or [statement])[-1].lineno
        later = [n for n in find(tree, ast.Name) if n.id == name and n.lineno >= begin]
        stores = [n.lineno for n in later if isinstance(n.ctx, ast.Store)]
        lines = range(statement.end_lineno + 1, min(stores, default=10**9) + 1)
        is_start = re.search("init|start|zero", name)
        reads = [n for n in later if is_start and isinstance(n.ctx, ast.Load)]
        reads += [other for each, other in uses if each == name]
        if any(n.lineno in lines for n in reads) or (
            loops and not stores and stored_in(statement)
        ):
            return True
    return False


def check_arguments(found: Finding, seen: Observation) -> None:
    run, reading, arguments = seen.runs[-1], seen.reading, found.piece.arguments
    changed = {*run.before} - unchanged(run.before, run.after)
    for name in {*reading.parameters} & {*arguments} & changed:
        if seen.role != "descent" or is_harmed(found, name):
            yours = _(
                "after the call, the caller's {names} holds other numbers", names=name
            )
            right = _("the caller's {names} is unchanged", names=name)
            found.blame("mutates-input", example=in_words(seen, yours, right))
        else:
            note = _(
                "It overwrites the caller's `{name}`. That does no harm here, but a "
                "second run would start where the first ended: work on a copy.",
                name=name,
            )
            found.verdict.notes.append(note)
    used = [*reading.x, reading.y, *reading.parameters]
    given = {
        role(n) for n in arguments if n in run.before and not re.search("test|val", n)
    }
    ignored = given - {None, *(role(n) for n in used if "global." not in n)}
    outside = [name for name in used if role(name) in ignored]
    if len(arguments) > 2 and arguments[0] not in {"self", *words_in(found.piece.node)}:
        outside += [n for n in named(run.before, "x") if "global." in n]  # or its copy
    for name in outside:
        yours = _(
            "it depends on the global {names}", names=name.removeprefix("global.")
        )
        right = _("it depends on its arguments only")
        found.blame("reads-global", example=in_words(seen, yours, right))


def check_intercept(found: Finding, seen: Observation) -> None:
    case, names = seen.cases[0], seen.reading.parameters
    if not names or (np.ptp(case.X, axis=0) == 0).any():
        return
    best = np.linalg.lstsq(np.column_stack([case.X, np.ones(len(case.y))]), case.y)[0]
    is_number = matching.path_of(seen.runs[0], seen.loop)[0][names[0]].ndim == 0
    is_pinned = found.piece.mentions("b|bias|intercept")  # held still on purpose
    is_needed = abs(best[-1]) > np.abs(case.y).mean() / 4
    if is_number and len(case.theta) == 1 and is_needed and not is_pinned:
        example = in_words(seen, _("a line through the origin"), _("w and b"))
        found.blame("no-intercept", _("It takes a slope, but no intercept."), example)
    elif seen.role == "descent":
        found.verdict.notes.append(
            _("X has no column of ones, so there is no intercept.")
        )


def check_steps(found: Finding, seen: Observation, is_stochastic: bool) -> None:
    run, piece, m = seen.runs[0], found.piece, len(seen.cases[0].y)
    counts = [run.before.get(n) for n in piece.arguments if role(n) == "steps"]
    asked = [count.item() for count in counts if count is not None and count.size == 1]
    planned = run.walks[seen.loop].planned if seen.loop else 0
    once = in_words(seen, _("one step"), _("every step"))
    gap = min((abs(planned - n) for n in asked), default=0)
    is_odd = gap > 1 and planned > 0 and seen.loop in piece.loops
    if is_stochastic:
        is_odd = planned == m - 1 and planned not in asked
    elif seen.loop and any(isinstance(each, ast.Return) for each in seen.loop.body):
        return found.blame("early-return", example=once)
    elif not seen.loop and {w.planned for w in run.walks.values()} & {*asked} - {0, 1}:
        note = _("Only one step takes effect. Each turn must move the parameters on.")
        found.blame("", note, once)
    if is_odd:
        found.doubt(_("Its loop has {count} turns. Is that meant?", count=planned))


def shows_something(piece: Piece) -> bool:
    """Other than fixed words, or how many turns have gone by."""
    turns = {ast.unparse(e.target) for e in piece.loops if isinstance(e, ast.For)}
    return any(
        re.fullmatch(SHOWS, ast.unparse(call.func).split(".")[-1], re.IGNORECASE)
        and words_in(call) - words_in(call.func) - turns
        for node in piece.reach()
        for call in find(node, ast.Call)
    )


def check_result(found: Finding, seen: Observation) -> None:
    """Does the result get out of the function, and into the right variables?"""
    run, node = seen.runs[-1], found.piece.node
    returns = found.piece.returns
    changed = {*run.after} - unchanged(run.before, run.after)
    if not (
        returns or changed or shows_something(found.piece) or find(node, ast.Yield)
    ):
        note = _("It returns None. End it with a `return` line.")
        found.blame("", note, in_words(seen, "None", _("w and b")))
    handed = {each.id for value in returns for each in find(value, ast.Name)}
    starts = {n for n in found.piece.arguments if role(n) in PARAMETERS} - changed
    returns_start = handed & starts - stored_in(node)
    if seen.loop and returns_start and handed.isdisjoint(seen.reading.parameters):
        note = _("It returns the parameters that it started from.")
        found.blame("", note, in_words(seen, _("the start"), _("w and b")))
    for statement, _call in call_sites(found):
        match statement, returns:
            case ast.Assign([ast.Tuple(targets)]), [ast.Tuple(values)]:
                ours, theirs = ([*map(ast.unparse, e[:2])] for e in (values, targets))
                if theirs == ours[::-1] != ours:
                    note = _("The two results are unpacked in the other order.")
                    found.blame("", found.watcher.source.quote(statement.lineno, note))


def check_more_features(
    found: Finding, seen: Observation, behaviour: Behaviour
) -> None:
    """Code for one feature only is right too: it fails on a second, or ignores it."""
    call = seen.runs[0].call and widened(seen.runs[0].call, seen.reading)
    if not call or (run := found.watcher.replay(found.piece, call)).error:
        return
    wide = matching.observe(found.piece, seen.role, [run], seen.loop)
    same = [each for each in wide if each.reading == seen.reading]
    match = explain(found.piece, same, most=1)
    if same and not any(each.fits(behaviour, loosely=True) for each in same):
        case = same[0].cases[0]
        if (case.value != (case.theta if seen.role == "descent" else 0)).all():
            example = counter_example(min(same, key=lambda each: each.distance))
            note = _("It is right for one feature, but not for two.")
            found.blame("".join(match[1].mistakes) if match else "", note, example)


def judge_inline_cost(found: Finding, seen: Observation) -> list[Finding]:
    """A cost that a descent's loop works out itself is listed only if not right."""
    costs = list(matching.inline_costs(seen))
    match = explain(found.piece, [each for _name, each in costs], most=1)
    cost = Finding(found.watcher, found.piece, "cost", found.runs, match)
    if not costs or cost.computes_right or found.piece.mentions("sqrt|abs", seen.loop):
        return []
    cost.verdict.name = next(n for n, each in costs if not match or each is match[0])
    if not match:
        cost.doubt(_("I judge only plain gradient descent on the squared error."))
    return [cost]


def check_surroundings(found: Finding) -> list[Finding]:
    """Adds to the finding, and returns any more that its piece holds."""
    if not found.match:
        return []
    seen, is_stochastic = found.match[0], found.match[1].is_stochastic
    check_intercept(found, seen)
    if seen.role == "descent":
        check_steps(found, seen, is_stochastic)
    if call := seen.runs[0].call:
        check_arguments(found, seen)
        if seen.role != "cost":
            check_result(found, seen)
        if seen.role != "cost" and found.verdict.ok and seen.cases[0].part == WHOLE:
            check_more_features(found, *found.match)
        says_matrix = re.search(MATRIX, "".join(found.watcher.source.cells))
        needs_matrix = np.matrix in map(type, call.arguments.values())
        if needs_matrix and not says_matrix and found.computes_right:
            note = _(
                "It is right only for np.matrix, which this file never makes. "
                "For arrays, the matrix product is `@`, not `*`."
            )
            found.doubt(note)
    text = ast.unparse(seen.loop) if seen.loop and not is_stochastic else ""
    scores = re.search(rf"{SQUARES}|({COST_NAME.pattern})\S* = .*(sum|mean)\(", text)
    return judge_inline_cost(found, seen) if scores else []
