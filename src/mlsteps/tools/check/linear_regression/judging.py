"""Judge one piece of a program by its runs."""

import ast
import itertools
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from mlsteps.tools.check.counter_examples import counter_example
from mlsteps.tools.check.deadline import EndlessLoop
from mlsteps.tools.check.linear_regression import matching
from mlsteps.tools.check.linear_regression.behaviours import Behaviour
from mlsteps.tools.check.linear_regression.calls import elsewhere, guesses
from mlsteps.tools.check.linear_regression.findings import (
    ON_SHAPES,
    Finding,
    fails_for_certain,
)
from mlsteps.tools.check.linear_regression.matching import Observation, explain
from mlsteps.tools.check.linear_regression.normal_equation import judge_solver
from mlsteps.tools.check.linear_regression.pieces import Loop, Piece, find, updated
from mlsteps.tools.check.linear_regression.roles import (
    OTHER_MODELS,
    VARIANTS,
    hint,
    role,
)
from mlsteps.tools.check.linear_regression.scenes import leaves, named
from mlsteps.tools.check.linear_regression.watching import Call, Run, Walk, Watcher
from mlsteps.tools.check.source import error_line
from mlsteps.tools.check.verdicts import Example
from mlsteps.tools.language import _

Trials = Iterable[list[Run]]  # each the runs of one form of call
# A wrong guess at the shapes can cause these, so the search goes on after one.
OF_SHAPES = {"broadcast", "sum-without-axis", "wrong-column", "no-intercept"}
DIVIDED_BY_COUNT = r"(\w+) ?(?:/=|= ?[\w.]+ /) (?:[mnN]\b|len\(|\w+\.s(?:hape|ize))"
MOST_GUESSES = 150
ENOUGH_GUESSES = 36  # once one of them has run


def probe(watcher: Watcher, piece: Piece, call: Call) -> list[Run]:
    first = watcher.replay(piece, call)
    has_moved = any(len(walk.scenes) > 2 for walk in first.walks.values())
    if first.error and (not has_moved or isinstance(first.error, EndlessLoop)):
        return [first]
    return [first, watcher.replay(piece, elsewhere(call))]


def search(piece: Piece, kind: str, trials: Trials, loop: Any) -> tuple[Any, Any, Any]:
    """The likeliest match, if any; what the first useful trial showed; and the runs."""
    groups: dict[bytes, list[Observation]] = {}
    every, best = [], None
    for count, runs in enumerate(trials):
        every += runs
        new = matching.observations(piece, kind, runs, loop)
        mark = b"".join(case.value.tobytes() for seen in new[:3] for case in seen.cases)
        if new and groups.setdefault(mark, new) is new:
            match = explain(piece, new, most=int(len(groups) < 8))
            if match and (len(groups) == 1 or match[0].cases[0].ones.any()):
                if not OF_SHAPES & set(match[1].mistakes):
                    return match, new, runs
                best = best or match
        if isinstance(runs[0].error, EndlessLoop) or (
            groups and count > ENOUGH_GUESSES
        ):
            break
    first = next(iter(groups.values()), [])
    best = best or (explain(piece, first, most=2) if piece.claim else None)
    return best, first, best[0].runs if best else every


def grown(kind: str, run: Run) -> np.ndarray | None:
    """A table with a number for each example, where the parameters should be."""
    path = next((w.scenes for w in run.walks.values() if w.scenes), [run.before])
    sizes = {path[0][y].size for y in named(path[0], "y")}
    tables = leaves(run.result)[: kind == "gradient"]
    for name in named(path[0], "theta", "w", "b") if kind == "descent" else []:
        tables += [
            s[name] for s in path[1:2] if np.size(s.get(name, ())) > path[0][name].size
        ]
    return next((a for a in tables if sizes & set(a.shape) and a.ndim == 2), None)


def is_variant(found: Finding, best: Observation, loop: Any) -> bool:
    """Whether it may be right in a way of its own."""
    run, m = best.runs[0], len(best.cases[0].y)
    code = found.piece.reach(loop)
    results = [each for node in code for each in find(node, ast.Assign | ast.Return)]
    words = "|".join([VARIANTS, *OTHER_MODELS.values()])
    moved = {
        name for name in updated(loop or found.piece.node) if role(name) in ("w", "b")
    }
    moved |= {n for n in found.piece.arguments if n in ("a", "b", "c") and not loop}
    # A mini-batch picks several of the answers at once.
    last = matching.path_of(run, best.loop)[-1]
    indexed = find(loop, ast.Subscript) if loop else []
    picks = [each.slice for each in indexed if role(ast.unparse(each.value)) == "y"]
    nested = find(loop, Loop) if loop else []
    by_example = [each for each in nested if run.walks.get(each, Walk()).planned == m]
    return (
        found.piece.mentions(words, loop)
        or "penalty" in found.piece.roles
        or found.piece.is_line  # whose name is all that says what it is for
        or (
            found.piece.mentions("abs", loop)
            and "sign(" in found.watcher.surroundings.text
        )
        or any(
            isinstance(i, ast.Slice) or np.size(last.get(ast.unparse(i), 0)) > 1
            for i in picks
        )
        or any(find(each, ast.Compare) for each in results)  # such as a classifier's
        or any(callee.mentions(words) for callee in run.calls if run.call)
        or len(moved) > len(best.reading.parameters)  # such as a parabola's three
        or any(updated(each) & {*best.reading.parameters} for each in by_example)
    )


def judge_unexplained(found: Finding, seen: list[Observation], loop: Any) -> None:
    """It fits nothing known. It is wrong only if every role is beyond doubt."""
    piece, kind = found.piece, found.kind
    sure = [each for each in seen if not each.reading.doubt and not each.is_single]
    descends = kind == "descent" and (piece.trains or piece.loops)  # else maybe a step
    if not sure or not (descends or "descent" != kind == hint(piece.name)):
        return found.doubt(
            _("I cannot tell which variables are x, y and the parameters.")
        )
    best = min(
        [each for each in sure if each.cases[0].ones.sum() < 2] or sure,  # one b
        key=lambda e: (-len(e.reading.parameters), e.is_still, not e.loop, e.distance),
    )
    scale = 2 if Behaviour(scale=2).fits(kind, best.cases[0]) else 1
    example, rate = counter_example(best, scale), best.cases[0].rate
    if seen[0].is_still and hint(piece.name) == kind:
        return found.blame("", _("The parameters never change."), example)
    if is_variant(found, best, loop) or example.yours == example.right or best.is_still:
        return found.doubt(
            _("I judge only plain gradient descent on the squared error.")
        )
    if kind == "descent":  # compare each parameter's move with the right one
        right = [Behaviour().descent(c) - c.theta for c in best.cases]
        ratios = np.array([c.value - c.theta for c in best.cases]) / right
        is_downhill = np.allclose(ratios, ratios[:, :1]) and (ratios > 0).all()
        if is_downhill and piece.has_rate and np.allclose(ratios, ratios[0, 0]):
            if np.isclose(ratios[0, 0] * rate, [1, 2]).any():
                note = _("The step leaves out the learning rate.")
                return found.blame("", note, example)
            return found.blame("wrong-factor", example=example)
        if is_downhill or (rate == 1 and not piece.has_rate):
            note = _("I cannot follow its steps. Make the learning rate an argument.")
            return found.doubt(note)
    return found.blame("", example=example)


def judge_as(
    watcher: Watcher, piece: Piece, kind: str, trials: Trials, loop: Any = None
) -> Finding:
    match, seen, runs = search(piece, kind, trials, loop)
    if kind == "descent" and match and match[1].factors == ("m", "m"):
        divided = re.findall(DIVIDED_BY_COUNT, watcher.surroundings.text)
        if "rate" in map(role, divided):  # as in `alpha = 0.1 / m`
            rest = tuple(m for m in match[1].mistakes if m != "missing-average")
            match = match[0], replace(match[1], mistakes=rest)
    found = Finding(watcher, piece, kind, runs, match)
    first = runs[0] if runs else Run("guessed")

    def rank(run: Run) -> tuple[bool, int]:
        """In a form that it was not written for, code fails early."""
        line = error_line(run.error) if run.error else -1
        return fails_for_certain(watcher, run), line

    worst = max(runs, key=rank, default=first) if first.origin == "guessed" else first
    error = watcher.source.quote_error(worst.error) if worst.error else ""
    stopped = _("On my stand-ins for its data and libraries, it stops:") + f"\n{error}"
    table = grown(kind, first)
    if worst.error and fails_for_certain(watcher, worst):
        found.blame("", watcher.source.explain(worst.error))
    elif match:
        if error and not worst.cut and not isinstance(worst.error, ArithmeticError):
            found.doubt(stopped)
    elif table is not None and (first.origin != "guessed" or not seen):
        yours = _("a table of shape {shape}", shape=table.shape)
        example = Example(
            _("its own arrays"), yours, _("one number for each parameter")
        )
        found.blame("broadcast" if kind == "descent" else "", example=example)
    elif error and (not seen or isinstance(worst.error, EndlessLoop)):
        found.doubt(stopped)
    else:
        judge_unexplained(found, seen, loop)
    return found


def judge_trials(watcher: Watcher, piece: Piece, trials: Trials) -> list[Finding]:
    """In each role that it fits, and in the role that it claims."""
    copies = iter(itertools.tee(trials, len(piece.loops) + 3))
    if piece.claim == "descent" or (
        not piece.claim and (piece.loops or piece.has_rate)
    ):
        training = [loop for loop in piece.loops if updated(loop)]
        loops: list[Any] = training or piece.loops or [None]
        every = [judge_as(watcher, piece, "descent", next(copies), e) for e in loops]
        found = [each for each in every if each.match or training]
        if found or piece.claim or isinstance(piece.node, Loop):
            return found or every[: bool(piece.claim)]
    first, second = sorted(["cost", "gradient"], key=lambda kind: kind != piece.claim)
    one = judge_as(watcher, piece, first, next(copies))
    other = one if one.match else judge_as(watcher, piece, second, next(copies))
    if other.match and other.match[0].reading.parameters:
        size = sum(leaf.size for leaf in leaves(other.runs[0].result))
        if size == len(other.match[0].cases[0].theta) + 1:  # it returns both
            return [judge_as(watcher, piece, e, [other.runs]) for e in (first, second)]
    is_other = other.computes_right or (other.match and not piece.claim)
    return [other] if is_other else [one] if piece.claim else []


def judge_piece(watcher: Watcher, piece: Piece, calls: list[Call]) -> list[Finding]:
    """In the forms in which it is called; in guessed ones if those show nothing."""
    if piece.claim == "solution":
        return [judge_solver(watcher, piece, calls)]
    if isinstance(piece.node, Loop):
        lines = {n.lineno for node in piece.reach() for n in find(node, ast.stmt)}
        failed = [r for r in watcher.errors if r.error and error_line(r.error) in lines]
        is_whole = watcher.top.walks.get(piece.node, Walk()).is_whole
        last = failed[0] if failed and not is_whole else Run("made up")
        run = replace(watcher.top, error=last.error, origin=last.origin)
        return judge_trials(watcher, piece, [[run]])
    probes = [probe(watcher, piece, call) for call in calls]
    found = [each for runs in probes for each in judge_trials(watcher, piece, [runs])]
    is_shown = any(each.verdict.ok is not None for each in found)
    is_shown |= any(re.search(ON_SHAPES, str(runs[0].error)) for runs in probes)
    is_shown |= bool(found) and piece.mentions(VARIANTS) and not probes[0][0].error
    squares = " ** 2" in ast.unparse(piece.node) and len(piece.arguments) > 2
    is_likely = (
        not calls and (piece.takes_line or squares) and not piece.mentions("open|os")
    )
    if is_shown or not (piece.claim or is_likely):
        return found
    tried = guesses(watcher, piece) if piece in watcher.functions else iter([])
    tried = itertools.islice(tried, MOST_GUESSES if piece.claim else 12)
    guessed = judge_trials(watcher, piece, (probe(watcher, piece, c) for c in tried))
    is_right = all(each.verdict.ok for each in guessed)
    has_run = any(not runs[0].error for runs in probes)
    return found if found and has_run and not is_right else guessed
