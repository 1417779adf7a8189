"""Faults around a piece's arithmetic: in what it is given, repeats and hands back."""

import ast
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.behaviours import WHOLE
from mlsteps.tools.check.linear_regression.calls import widened
from mlsteps.tools.check.linear_regression.certain_errors import check_spelling
from mlsteps.tools.check.linear_regression.counter_examples import (
    counter_example,
    in_words,
)
from mlsteps.tools.check.linear_regression.findings import Finding
from mlsteps.tools.check.linear_regression.matching import Match, explain
from mlsteps.tools.check.linear_regression.observations import Observation, observations
from mlsteps.tools.check.linear_regression.readings import Reading, data_sets
from mlsteps.tools.check.linear_regression.roles import PARAMETERS, hint, role
from mlsteps.tools.check.linear_regression.scenes import named, unchanged
from mlsteps.tools.check.linear_regression.syntax import (
    Loop,
    find,
    stored_in,
    word,
    words_in,
)
from mlsteps.tools.check.linear_regression.unexplained import distance, is_plain
from mlsteps.tools.check.linear_regression.watching import TURNS
from mlsteps.tools.language import _, lesson_pointer

MATRIX = r"\b(as)?mat(rix)?\b"


def call_sites(found: Finding) -> Iterator[tuple[Any, ast.Call]]:
    for statement in find(found.watcher.tree, ast.Assign | ast.Expr):
        for call in find(statement, ast.Call):
            if word(call) == found.piece.node.name:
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
    run, reading, arguments = found.runs[-1], seen.reading, found.piece.arguments
    changed = {*run.before} - unchanged(run.before, run.after)
    for name in {*reading.parameters} & {*arguments} & changed:
        if found.kind != "descent" or is_harmed(found, name):
            yours = _(
                "after the call, the caller's {names} holds other numbers", names=name
            )
            right = _("the caller's {names} is unchanged", names=name)
            found.blame("mutates-input", example=in_words(seen, yours, right))
        elif found.computes_right:
            note = _(
                "It overwrites the caller's `{name}`. That does no harm here, but a "
                "second run would start where the first ended: work on a copy.",
                name=name,
            )
            found.verdict.notes.append(note)
    given = {
        role(n) for n in arguments if n in run.before and not re.search("test|val", n)
    }
    ignored = given - {
        None,
        *(role(n) for n in reading.variables if "global." not in n),
    }
    outside = [name for name in reading.variables if role(name) in ignored]
    if len(arguments) > 2 and arguments[0] not in {"self", *words_in(found.piece.node)}:
        outside += [n for n in named(run.before, "x") if "global." in n]  # or its copy
    heads = (e.iter if isinstance(e, ast.For) else e.test for e in found.piece.loops)
    for kind, used in ("steps", words_in(*heads)), ("rate", found.piece.flow().words):
        if kind in found.piece.roles - {*map(role, used & {*arguments})}:
            outside += {f"global.{n}" for n in used if role(n) == kind} & {*run.before}
    scoring = (e for e in find(found.piece.node, ast.Call) if hint(word(e)) == "cost")
    outside += [  # the cost that it records is of other data
        f"global.{name}"
        for name in {word(each) for call in scoring for each in call.args}
        if f"global.{name}" in run.before and role(name) in given & {"x", "y"}
        if not (re.search("test|val", name) or name in arguments)
    ]
    for name in outside:
        yours = _(
            "it depends on the global {names}", names=name.removeprefix("global.")
        )
        right = _("it depends on its arguments only")
        found.blame("reads-global", example=in_words(seen, yours, right))


def check_steps(found: Finding, match: Match) -> None:
    run, piece, seen = found.runs[0], found.piece, match.seen
    if (np.ptp(seen.cases[0].X, axis=0) > 0).all():
        found.verdict.notes.append(
            _("X has no column of ones, so there is no intercept.")
        )
    counts = [run.before.get(n) for n in piece.arguments if role(n) == "steps"]
    asked = [count.item() for count in counts if count is not None and count.size == 1]
    planned = run.walks[seen.loop].planned if seen.loop else 0
    gap = min((abs(planned - n) for n in asked), default=0)
    is_odd = gap > 1 and planned > 0 and seen.loop in piece.loops
    if match.behaviour.is_stochastic:
        is_odd = planned == len(seen.cases[0].y) - 1 and planned not in asked
    elif not seen.loop and any(
        walk.planned in {*asked} - {0, 1}
        or (isinstance(loop, ast.While) and len(walk.scenes) == TURNS and asked)
        for loop, walk in run.walks.items()
    ):
        note = _("Only one step takes effect. Each turn must move the parameters on.")
        found.blame("", note, in_words(seen, _("one step"), _("every step")))
    if is_odd:
        found.doubt(_("Its loop has {count} turns. Is that meant?", count=planned))


def check_examples(found: Finding, seen: Observation) -> None:
    """Shuffling must keep each x with its y, and mini-batches must move on."""
    walks = (w for loop, w in found.runs[0].walks.items() if loop in found.piece.loops)
    start = next((walk.scenes[0] for walk in walks if walk.scenes), {})
    case, *later = seen.cases
    used, sources = set(zip(map(tuple, case.X), case.y, strict=True)), []
    for x, y in data_sets(start, "x"):
        X, answers = Reading(x, y, (), seen.reading.ones).data(start)
        if {*map(tuple, case.X)} <= {*map(tuple, X)} and {*case.y} <= {*answers}:
            sources.append(set(zip(map(tuple, X), answers, strict=True)))
    is_inner = seen.loop and seen.loop not in found.piece.loops
    whole = max(sources, key=lambda each: (len(each), used <= each), default=used)
    if not used <= whole:
        yours, right = _("x and y in different orders"), _("each x with its own y")
        found.blame("", _("Shuffle x and y together."), in_words(seen, yours, right))
    elif used < whole and is_inner and later[:1] and np.array_equal(later[0].y, case.y):
        found.doubt(_("Each step uses the same few examples. Is that meant?"))


def check_result(found: Finding, seen: Observation) -> None:
    """Does the result get out of the function, and into the right variables?"""
    run, piece, returns = found.runs[-1], found.piece, found.piece.returns
    changed = {*run.after} - unchanged(run.before, run.after)
    if not (returns or changed or piece.shows_something or find(piece.node, ast.Yield)):
        note = _("It returns None. End it with a `return` line.")
        found.blame("", note, in_words(seen, "None", _("w and b")))
    handed = words_in(*returns)
    starts = {n for n in piece.arguments if role(n) in PARAMETERS} - changed
    returns_start = handed & starts - stored_in(piece.node)
    if seen.loop and returns_start and handed.isdisjoint(seen.reading.parameters):
        note = _("It returns the parameters that it started from.")
        found.blame("", note, in_words(seen, _("the start"), _("w and b")))
    for statement, _call in call_sites(found):
        match statement, returns:
            case ast.Assign([ast.Tuple(targets) | ast.List(targets)]), [
                ast.Tuple(values) | ast.List(values)
            ]:
                ours, theirs = (
                    [role(word(e)) or ast.unparse(e) for e in each[:2]]
                    for each in (values, targets)
                )
                if theirs == ours[::-1] != ours:
                    note = _("The two results are unpacked in the other order.")
                    found.blame("", found.watcher.source.quote(statement.lineno, note))


def check_order(found: Finding) -> None:
    """Unlike the errors, R² changes if the answers and the predictions trade places."""
    wanted = [role(name) for name in found.piece.arguments if name != "self"][:2]
    for statement, call in call_sites(found):
        given = [role(word(each)) for each in call.args[:2]]
        if given[::-1] == wanted and {*wanted} == {"y", "predictions"}:
            note = _("The answers and the predictions are passed in the other order.")
            found.blame("", found.watcher.source.quote(statement.lineno, note))


def check_more_features(found: Finding, seen: Observation) -> None:
    """Code for one feature only is right too: it fails on a second, or ignores it."""
    case, call = seen.cases[0], found.runs[0].call
    call = call and widened(call, seen.reading)
    if not call or case.part != WHOLE or (~case.ones).sum() > 1:
        return
    run = found.watcher.replay(found.piece, call)
    wide = [] if run.error else observations(found.piece, found.kind, [run], seen.loop)
    same = [each for each in wide if each.reading == seen.reading]
    match = explain(found.piece, same)
    if same and (not match or match.mistakes):
        case = same[0].cases[0]
        is_used = case.value.all() and (case.value != case.theta).all()
        if is_used and (match or is_plain(found, same[0], seen.loop)):
            example = counter_example(min(same, key=distance))
            note = _("It is right for one feature, but not for two.")
            found.blame(min(match.mistakes) if match else "", note, example)
        elif is_used:
            found.doubt(_("It is right for one feature. I cannot follow it with two."))


def check_surroundings(found: Finding) -> None:
    source, piece, match = found.watcher.source, found.piece, found.match
    for line in (each for loop in piece.loops for each in loop.body):
        if isinstance(line, ast.Return) and found.kind == "descent":
            note = _("This ends the loop in its first turn.")
            found.blame("early-return", source.quote(line.lineno, note))
    if not match:
        return check_spelling(found) if found.verdict.ok is None else None
    if match.behaviour.penalty and match.behaviour.penalty.has_intercept:
        note = _("The penalty also shrinks the intercept. It is better left out.")
        found.verdict.notes.append(f"{note}\n{lesson_pointer('overfitting')}")
    case = match.seen.cases[0]
    if re.fullmatch("m|w|k|slope", piece.name) and case.ones[case.part].all():
        found.doubt(_("It is named as the slope, but holds the intercept."))
    if found.kind == "descent":
        check_steps(found, match)
        check_examples(found, match.seen)
    if (call := found.runs[0].call) and piece.host is piece:
        check_arguments(found, match.seen)
        if match.behaviour.square == "r2":
            check_order(found)
        if found.kind in ("gradient", "descent"):
            check_result(found, match.seen)
            if found.verdict.ok and match.scale:
                check_more_features(found, match.seen)
        says_matrix = re.search(MATRIX, "".join(source.cells))
        needs_matrix = np.matrix in map(type, call.arguments.values())
        if needs_matrix and not says_matrix and found.computes_right:
            note = _(
                "It is right only for np.matrix, which this file never makes. "
                "For arrays, the matrix product is `@`, not `*`."
            )
            found.doubt(note)
