"""Judge a free-form program of linear regression: each piece, and the whole."""

import ast
import re

from mlsteps.tools.check.counter_examples import counter_example
from mlsteps.tools.check.linear_regression.findings import Finding, fails_for_certain
from mlsteps.tools.check.linear_regression.judging import judge_piece
from mlsteps.tools.check.linear_regression.pieces import Piece, find
from mlsteps.tools.check.linear_regression.roles import OTHER_MODELS, hint
from mlsteps.tools.check.linear_regression.scenes import leaves
from mlsteps.tools.check.linear_regression.surrounding_faults import check_surroundings
from mlsteps.tools.check.linear_regression.watching import Watcher, watch
from mlsteps.tools.check.source import Source, error_line
from mlsteps.tools.check.verdicts import Verdict
from mlsteps.tools.language import InputError, _, lesson_pointer


def other_model(piece: Piece) -> str | None:
    """What a loop that trains mentions counts; how its function makes data does not."""
    for part in piece.loops if piece.trains and piece.loops else [piece.node]:
        for lesson, words in OTHER_MODELS.items():
            if piece.mentions(words, part) or re.fullmatch(words, piece.name):
                return lesson
    return None


def other_model_note(lesson: str) -> str:
    note = _("This is another model. In your own programs, I judge linear regression.")
    return f"{note}\n{lesson_pointer(lesson)}"


def is_bystander(piece: Piece) -> bool:
    computes = piece.loops or find(piece.node, ast.BinOp)
    is_named = hint(piece.name) == "other" or piece.name.endswith("__")
    return not piece.claim and (is_named or not computes)


def decisive(findings: list[Finding]) -> Finding:
    """The worst, though a form of call that is followed outweighs one that is not."""
    followed = [each for each in findings if each.match]
    candidates = followed if followed and len(findings[0].piece.loops) < 2 else findings
    return min(candidates, key=lambda each: [False, None, True].index(each.verdict.ok))


def judge_pieces(watcher: Watcher) -> list[Finding]:
    """Callers come first: how they call the others is better than a guess."""
    findings, calls = [], dict(watcher.top.calls)
    for piece in sorted(watcher.pieces, key=lambda p: (not p.trains, -len(p.reach()))):
        if is_bystander(piece) or (piece.is_imported and piece not in calls):
            continue
        if lesson := other_model(piece):
            if piece.claim and (piece.trains or piece in calls):
                findings.append(Finding(watcher, piece, piece.claim, []))
                findings[-1].doubt(other_model_note(lesson))
            continue
        judged = judge_piece(watcher, piece, list(calls.get(piece, {}).values()))
        for found in list(judged):
            judged += check_surroundings(found)
            calls = found.runs[0].calls | calls if found.match else calls
        for kind in dict.fromkeys(found.kind for found in judged):
            findings.append(decisive([found for found in judged if found.kind == kind]))
    return sorted(findings, key=lambda found: found.piece.node.lineno)


def is_only_a_part(part: Finding, findings: list[Finding]) -> bool:
    """A sum is no wrong gradient, if a right caller divides it by m."""
    if part.piece.is_line or part.kind == "solution":
        return False
    if part.computes_right or (part.piece.trains and part.verdict.ok is False):
        return False
    results = [leaf for run in part.runs for leaf in leaves(run.result)[:1]]
    is_total = part.kind == "cost" and any(leaf.size == 1 for leaf in results)
    return any(
        (whole.computes_right or (whole.match and part.verdict.ok is None))
        and (whole.kind == "cost" or not is_total)
        for whole in findings
        if whole.calls(part)
    )


def require_agreement(findings: list[Finding]) -> None:
    """Half the mean and the plain mean are both right, but not one of each."""
    right = [(f, *f.match) for f in findings if f.match and f.computes_right]
    for found, seen, behaviour in right:
        scales = {
            its.scale
            for cost, shown, its in right
            if cost.kind == "cost" != found.kind
            if not (behaviour.is_stochastic or seen.is_single or shown.is_single)
            if not cost.piece.is_line  # which reports on a fit, and steers none
            if found.calls(cost)
            or (found.kind == "gradient" and shown.reading.parameters)
        }
        if scales and behaviour.scale not in scales:
            note = _("It is off by a factor of 2 from the slope of your own cost.")
            found.blame("wrong-factor", note, counter_example(seen, scales.pop()))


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
