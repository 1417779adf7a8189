"""Judge a free-form program of linear regression: each piece, and the whole."""

import ast
import re

import numpy as np

from mlsteps.tools.check.linear_regression.certain_errors import fails_for_certain
from mlsteps.tools.check.linear_regression.counter_examples import counter_example
from mlsteps.tools.check.linear_regression.findings import Finding
from mlsteps.tools.check.linear_regression.judging import judge_piece
from mlsteps.tools.check.linear_regression.lines import Line
from mlsteps.tools.check.linear_regression.pieces import Piece
from mlsteps.tools.check.linear_regression.roles import COST_NAME, OTHER_MODELS, hint
from mlsteps.tools.check.linear_regression.scenes import leaves, numbers
from mlsteps.tools.check.linear_regression.surrounding_faults import check_surroundings
from mlsteps.tools.check.linear_regression.syntax import find, words_in
from mlsteps.tools.check.linear_regression.watching import Call, Watcher, watch
from mlsteps.tools.check.source import Source, error_line
from mlsteps.tools.check.verdicts import Verdict
from mlsteps.tools.language import InputError, _, lesson_pointer


def other_model(piece: Piece) -> str | None:
    """What goes into a descent's steps counts; how it makes data or plots does not."""
    flows = [piece.flow(loop).code for loop in piece.loops]
    code = flows if piece.trains and piece.loops else piece.reach()
    words = {piece.name, *words_in(*code)}
    for lesson, pattern in OTHER_MODELS.items():
        if any(re.fullmatch(pattern, word, re.IGNORECASE) for word in words):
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


def decisive(findings: list[Finding]) -> Finding:
    """The worst, though a form of call that is followed outweighs one that is not."""
    followed = [e for e in findings if e.match or (e.seen and e.verdict.ok is False)]
    candidates = followed if followed and len(findings[0].piece.loops) < 2 else findings
    return min(candidates, key=lambda each: [False, None, True].index(each.verdict.ok))


def is_sound(call: Call) -> bool:
    """A program that picks rows from our made-up data may be left with none."""
    arrays = (numbers(value) for value in call.arguments.values())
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
        if lesson := other_model(piece):
            if piece.claim and (piece.trains or piece in calls):
                findings.append(Finding(watcher, piece, piece.claim, []))
                findings[-1].doubt(other_model_note(lesson))
            continue
        judged = judge_piece(
            watcher, piece, list(calls.get(piece.host or piece, {}).values())
        )
        for found in judged:
            check_surroundings(found)
            calls = found.runs[0].calls | calls if found.match else calls
        for kind in dict.fromkeys(found.kind for found in judged):
            findings.append(decisive([found for found in judged if found.kind == kind]))
    return sorted(findings, key=lambda found: found.piece.node.lineno)


def is_only_a_part(part: Finding, findings: list[Finding]) -> bool:
    """A sum is no wrong gradient, if a right caller divides it by m."""
    if part.piece.score:  # listed only if it was seen to give something unusual
        has_result = any(leaves(run.result) for run in part.runs)
        return part.computes_right or not (has_result or part.verdict.ok is False)
    if isinstance(part.piece, Line):
        values = [v for run in part.runs for _, v in run.lines.get(part.piece.node, [])]
        if part.kind == "cost" and values and all(np.size(v) > 1 for v in values):
            return True  # the errors, not their total
        return any(is_progress_report(part, whole) for whole in findings)
    if (
        part.computes_right
        or part.kind == "solution"
        or (part.piece.trains and part.match and not part.verdict.ok)
    ):
        return False
    results = [leaf for run in part.runs for leaf in leaves(run.result)[:1]]
    is_errors = results and all(leaf.size > 1 for leaf in results)
    if is_errors and not COST_NAME.search(part.piece.name) and part.kind == "cost":
        return part.verdict.ok is None  # one for each example, as its name says
    is_total = part.kind == "cost" and any(leaf.size == 1 for leaf in results)
    return any(
        (whole.computes_right or (whole.match and part.verdict.ok is None))
        and (whole.kind == "cost" or not is_total)
        for whole in findings
        if whole.calls(part)
    )


def is_progress_report(line: Finding, whole: Finding) -> bool:
    """A cost inside a descent is listed only if something is amiss with it alone."""
    is_inside = line.piece.node in find(whole.piece.node, ast.stmt)
    if whole.kind != "descent" or not is_inside:
        return False
    is_running = not whole.match or whole.match.seen.loop not in whole.piece.loops
    is_other = line.piece.flow().uses("sqrt|abs") or not whole.verdict.ok
    return line.computes_right or (not line.match and (is_running or is_other))


def require_agreement(findings: list[Finding]) -> None:
    """Half the mean and the plain mean are both right, but not one of each."""
    right = [
        (found, match)
        for found in findings
        if (match := found.match)
        and found.computes_right
        and not (isinstance(found.piece, Line) or found.piece.score)
        if not (match.behaviour.is_stochastic or match.seen.is_single)
    ]
    for found, match in right:
        costs = [
            its
            for cost, its in right
            if cost.kind == "cost" != found.kind
            if found.calls(cost)
            or (found.kind == "gradient" and its.seen.reading.parameters)
        ]
        if costs and match.scale and all(its.scale != match.scale for its in costs):
            note = _("It is off by a factor of 2 from the slope of your own cost.")
            found.blame(
                "wrong-factor", note, counter_example(match.seen, costs[0].scale)
            )
        elif {its.behaviour.ridge for its in costs} - {(0, 0), match.behaviour.ridge}:
            found.doubt(_("I cannot match its penalty with the one in your own cost."))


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


def judge_program(source: Source) -> list[Verdict]:
    """Empty if nothing in it trains or scores. Raises InputError for another model."""
    watcher = watch(source)
    findings = judge_pieces(watcher)
    require_agreement(findings)
    verdicts = [f.verdict for f in findings if not is_only_a_part(f, findings)]
    if not any(found.match or found.verdict.ok is not None for found in findings):
        for lesson, words in OTHER_MODELS.items():
            if re.search(rf"\b({words})\b", watcher.surroundings.text, re.IGNORECASE):
                raise InputError(other_model_note(lesson))
    if verdicts and watcher.outdated:
        note = _(
            "This file is for an old Python or NumPy, which is no mistake in the "
            "maths. To run it today, change: {changes}",
            changes="; ".join(sorted(watcher.outdated)),
        )
        verdicts[0].notes.append(note)
    return verdicts and verdicts + certain_error(watcher, verdicts)
