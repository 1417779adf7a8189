"""Judge a free-form program of linear regression: each piece, and the whole."""

import ast
import re

import numpy as np

from mlsteps.tools.check.linear_regression.agreement import require_agreement
from mlsteps.tools.check.linear_regression.certain_errors import fails_for_certain
from mlsteps.tools.check.linear_regression.findings import Finding
from mlsteps.tools.check.linear_regression.judging import judge_piece
from mlsteps.tools.check.linear_regression.parts import is_only_a_part
from mlsteps.tools.check.linear_regression.pieces import Piece
from mlsteps.tools.check.linear_regression.roles import (
    OTHER_MODELS,
    PARAMETERS,
    hint,
    role,
)
from mlsteps.tools.check.linear_regression.scenes import numbers
from mlsteps.tools.check.linear_regression.surrounding_faults import check_surroundings
from mlsteps.tools.check.linear_regression.syntax import (
    find,
    has_word,
    statements,
    words_in,
)
from mlsteps.tools.check.linear_regression.updates import steps_by_rate
from mlsteps.tools.check.linear_regression.watching import Call, Watcher, watch
from mlsteps.tools.check.source import Source, error_line
from mlsteps.tools.check.verdicts import Verdict
from mlsteps.tools.language import InputError, _, lesson_pointer


def other_model(piece: Piece) -> str | None:
    """What goes into a descent's steps counts; how it makes data or plots does not."""
    flows = [piece.flow(loop).code for loop in piece.loops]
    code = flows if piece.trains and piece.loops else piece.reach()
    words = words_in(*code) | {piece.name}
    for lesson, pattern in OTHER_MODELS.items():
        if has_word(words, pattern):
            return lesson
    return None


def other_model_note(lesson: str) -> str:
    note = _(
        "This looks like another model. In your own code, I judge linear regression."
    )
    return f"{note}\n{lesson_pointer(lesson)}"


def is_bystander(piece: Piece) -> bool:
    computes = piece.loops or find(piece.node, ast.BinOp)
    is_named = hint(piece.name) == "other" or piece.name.endswith("__")
    return not piece.claim and (is_named or not computes)


def is_telling(found: Finding) -> bool:
    """Though it has no match. A descent may have been told to use another method."""
    is_own = found.kind != "descent" and found.runs[0].origin != "guessed"
    is_clear = (found.seen[0].loop or is_own) and not found.seen[0].reading.doubt
    return is_clear or found.verdict.ok is False


def decisive(findings: list[Finding]) -> Finding:
    """The worst, though a form of call that is followed outweighs one that is not."""
    if any(each.verdict.ok for each in findings):
        findings = [e for e in findings if not (e.computes_right and e.is_at_zero)]
    followed = [e for e in findings if e.match or (e.seen and is_telling(e))]
    candidates = followed if followed and len(findings[0].piece.loops) < 2 else findings
    return min(candidates, key=lambda each: [False, None, True].index(each.verdict.ok))


def is_sound(call: Call) -> bool:
    """A program that picks rows from our made-up data may be left with none."""
    given = call.arguments.items()
    arrays = (numbers(value) for name, value in given if role(name) not in PARAMETERS)
    has_gaps = any(
        a is not None and not (a.size and np.isfinite(a).all()) for a in arrays
    )
    return call.origin == "real" or not has_gaps


def judge_pieces(watcher: Watcher) -> list[Finding]:
    """Callers come first: how they call the others is better than a guess."""
    findings, calls = [], {}
    for piece, made in watcher.top.calls.items():
        if sound := {site: call for site, call in made.items() if is_sound(call)}:
            calls[piece] = sound
    pieces = sorted(
        watcher.pieces, key=lambda p: (p.claim != "descent", -len(p.reach()))
    )
    for piece in [*pieces, *watcher.lines]:
        if is_bystander(piece) or (
            piece.is_imported and piece not in calls and piece not in watcher.top.calls
        ):
            continue
        lesson = other_model(piece)
        if lesson and not (piece.claim and (piece.trains or piece in calls)):
            continue
        own = list(calls.get(piece.host or piece, {}).values())
        judged = judge_piece(watcher, piece, own, is_likely=not lesson)
        if lesson and not (judged and all(each.computes_right for each in judged)):
            findings.append(Finding(watcher, piece, piece.claim or "", []))
            findings[-1].doubt(other_model_note(lesson))
            continue
        for found in judged:
            check_surroundings(found)
            calls = found.runs[0].calls | calls if found.match else calls
        for kind in dict.fromkeys(found.kind for found in judged):
            findings.append(decisive([found for found in judged if found.kind == kind]))
    return sorted(findings, key=lambda found: found.piece.node.lineno)


def certain_error(watcher: Watcher, verdicts: list[Verdict]) -> list[Verdict]:
    """The first of the program's own run, unless a verdict already tells of it."""
    for run in watcher.errors:
        if run.error and fails_for_certain(watcher, run):
            name, note = type(run.error).__name__, watcher.source.explain(run.error)
            place = watcher.source.place(error_line(run.error))
            if any(note in verdict.notes for verdict in verdicts):
                break
            return [Verdict(name, "program", place, False, notes=[note])]
    return []


def lone_steps(watcher: Watcher) -> list[Verdict]:
    """The first of those that the top level takes outside a loop."""
    for line, loop in statements(watcher.tree):
        if not loop and (moved := steps_by_rate(line)):
            note = _("I judge a step only in a loop or a function.")
            place = watcher.source.place(line.lineno)
            return [Verdict(min(moved), "descent", place, None, notes=[note])]
    return []


def judge_program(source: Source) -> list[Verdict]:
    """Empty if nothing in it trains or scores. Raises InputError for another model."""
    watcher = watch(source)
    findings = judge_pieces(watcher)
    require_agreement(findings)
    verdicts = [f.verdict for f in findings if not is_only_a_part(f, findings)]
    verdicts += lone_steps(watcher)
    is_other = not findings or any(other_model(found.piece) for found in findings)
    if is_other and not any(f.match or f.verdict.ok is not None for f in findings):
        names = {*words_in(watcher.tree), *(each.name for each in watcher.pieces)}
        for lesson, words in OTHER_MODELS.items():
            if re.search(rf"\b({words})\b", " ".join(names), re.IGNORECASE):
                raise InputError(other_model_note(lesson))
    if verdicts and watcher.outdated:
        note = _(
            "This file is for an old Python or NumPy, which is no mistake in the "
            "maths. To run it today, change: {changes}",
            changes="; ".join(sorted(watcher.outdated)),
        )
        verdicts[0].notes.append(note)
    return verdicts and verdicts + certain_error(watcher, verdicts)
