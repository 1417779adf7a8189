"""Faults around a piece's arithmetic: in its loops, examples and features."""

import ast
import re
from itertools import chain

import numpy as np

from mlsteps.tools.check.linear_regression.behaviours import WHOLE
from mlsteps.tools.check.linear_regression.call_faults import (
    check_arguments,
    check_count,
    check_kept_data,
    check_order,
    check_result,
)
from mlsteps.tools.check.linear_regression.calls import widened
from mlsteps.tools.check.linear_regression.certain_errors import check_spelling
from mlsteps.tools.check.linear_regression.counter_examples import (
    counter_example,
    in_words,
)
from mlsteps.tools.check.linear_regression.findings import Finding
from mlsteps.tools.check.linear_regression.matching import ENDS, PICKS, Match, explain
from mlsteps.tools.check.linear_regression.observations import Observation, observations
from mlsteps.tools.check.linear_regression.readings import Reading, data_sets
from mlsteps.tools.check.linear_regression.roles import role
from mlsteps.tools.check.linear_regression.syntax import (
    find,
    row_index,
    set_by,
    stored_in,
    word,
    words_in,
)
from mlsteps.tools.check.linear_regression.unexplained import distance, is_plain
from mlsteps.tools.check.linear_regression.watching import TURNS
from mlsteps.tools.language import _, lesson_pointer

MATRIX = r"\b(as)?mat(rix)?\b"


def check_counter(found: Finding, seen: Observation) -> None:
    """A loop that counts the steps must not also pick the examples."""
    loop, walk = seen.loop, found.runs[0].walks[seen.loop]
    counts_steps = "steps" in map(role, words_in(loop.iter))
    if not counts_steps or walk.planned == len(seen.cases[0].y):
        return
    body, data = ast.Tuple(loop.body), {*seen.reading.x, seen.reading.y}
    picks = (e for e in find(body, ast.Subscript) if word(e) in data)
    indices = {ast.unparse(row_index(e)) for e in picks}
    for name in indices & set_by(loop) - stored_in(body):
        note = _("`{name}` counts the steps, yet it picks the example too.", name=name)
        inner = find(body, ast.For)
        if any(set_by(each).isdisjoint(found.piece.flow().words) for each in inner):
            yours, right = _("one example in each step"), _("every example")
            found.blame("", note, in_words(seen, yours, right))
        else:
            found.doubt(note)


def check_restart(found: Finding, loop: ast.While) -> None:
    """An inner `while` that has run out stays so, until its counter is set back."""
    counters, own = words_in(loop.test) & stored_in(loop), find(loop, ast.stmt)
    for outer in found.piece.loops:
        rest = set(find(outer, ast.stmt)).difference(own)
        is_inner = loop is not outer and loop in find(outer, ast.stmt)
        if is_inner and counters and counters.isdisjoint(chain(*map(set_by, rest))):
            note = _(
                "`{name}` is never set back, so the inner loop runs in the first "
                "round only. Is that meant?",
                name=min(counters),
            )
            found.doubt(note)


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
        missed, is_inner = len(seen.cases[0].y) - planned, seen.loop not in piece.loops
        is_in_turn = is_inner and planned > 0 and not piece.flow().uses(PICKS)
        is_odd = (missed == 1 or (missed > 1 and is_in_turn)) and planned not in asked
        if isinstance(seen.loop, ast.For):
            check_counter(found, seen)
    elif not seen.loop and any(
        walk.planned in {*asked} - {0, 1}
        or (isinstance(loop, ast.While) and len(walk.scenes) == TURNS and asked)
        for loop, walk in run.walks.items()
    ):
        note = _("Only one step takes effect. Each turn must move the parameters on.")
        found.blame("", note, in_words(seen, _("one step"), _("every step")))
    if isinstance(seen.loop, ast.While):
        check_restart(found, seen.loop)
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
    if match.behaviour.rows in ENDS and not match.behaviour.mistake:
        found.verdict.notes.append(_("While I watched, only one example counted."))
    case = match.seen.cases[0]
    if re.fullmatch("m|w|k|slope", piece.name) and case.ones[case.part].all():
        found.doubt(_("It is named as the slope, but holds the intercept."))
    if found.kind == "descent":
        check_steps(found, match)
        check_examples(found, match.seen)
    if (call := found.runs[0].call) and piece.host is piece:
        check_arguments(found, match.seen)
        check_kept_data(found, match.seen)
        check_count(found, match.seen)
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
