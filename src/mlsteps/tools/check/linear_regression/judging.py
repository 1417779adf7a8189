"""Judge one piece of a program by its runs."""

import ast
import itertools
import math
import re
from dataclasses import replace
from typing import Any

import numpy as np

from mlsteps.tools.check.deadline import EndlessLoop
from mlsteps.tools.check.linear_regression.behaviours import WHOLE
from mlsteps.tools.check.linear_regression.calls import elsewhere
from mlsteps.tools.check.linear_regression.findings import (
    ON_SHAPES,
    Finding,
    fails_for_certain,
)
from mlsteps.tools.check.linear_regression.guessing import guesses
from mlsteps.tools.check.linear_regression.lines import Line
from mlsteps.tools.check.linear_regression.matching import explain
from mlsteps.tools.check.linear_regression.observations import observations
from mlsteps.tools.check.linear_regression.pieces import Piece, updated
from mlsteps.tools.check.linear_regression.roles import hint, role
from mlsteps.tools.check.linear_regression.scenes import leaves, named
from mlsteps.tools.check.linear_regression.syntax import find, words_in
from mlsteps.tools.check.linear_regression.unexplained import judge_unexplained
from mlsteps.tools.check.linear_regression.watching import Call, Run, Walk, Watcher
from mlsteps.tools.check.source import error_line
from mlsteps.tools.check.verdicts import Example
from mlsteps.tools.language import _

# A wrong guess at the shapes can cause these, so the search goes on after one.
OF_SHAPES = {"broadcast", "sum-without-axis", "wrong-column", "no-intercept", ""}
DIVIDED_BY_COUNT = r"(\w+) ?(?:/=|= ?[\w.]+ /) (?:[mnN]\b|len\(|\w+\.s(?:hape|ize))"
SAYS_SUM = r"(?i)(?!.*(mean|av[eg]))(.*\.)?(\w*(sse|rss|ssr|sum)\w*|squared?_?errors?)"
MOST_GUESSES = 150
ENOUGH_GUESSES = 10  # that run, and give different results


def probe(watcher: Watcher, piece: Piece, call: Call) -> list[Run]:
    first = watcher.replay(piece, call)
    has_moved = any(len(walk.scenes) > 2 for walk in first.walks.values())
    if first.error and (not has_moved or isinstance(first.error, EndlessLoop)):
        return [first]
    return [first, watcher.replay(piece, elsewhere(call))]


def misshapen(piece: Piece, kind: str, run: Run) -> np.ndarray | None:
    """A table with a number for each example, where a few numbers should be."""
    path = next((w.scenes for w in run.walks.values() if w.scenes), [run.before])
    sizes = {path[0][y].size for y in named(path[0], "y")}
    tables = leaves(run.result)[: kind in ("cost", "gradient")]
    if kind == "cost":  # which may well leave the adding up to its caller
        return next(
            (
                a
                for a in tables
                if a.size > 1
                and piece.uses("sum|mean")
                or a.ndim == 2
                and {*a.shape} <= sizes
            ),
            None,
        )
    for name in named(path[0], "theta", "w", "b") if kind == "descent" else []:
        tables += [
            s[name] for s in path[1:2] if np.size(s.get(name, ())) > path[0][name].size
        ]
    return next((a for a in tables if sizes & set(a.shape) and a.ndim == 2), None)


def judge_as(
    watcher: Watcher, piece: Piece, kind: str, runs: list[Run], loop: Any = None
) -> Finding:
    run, seen = runs[0], observations(piece, kind, runs, loop)
    match = explain(piece, seen, run)
    divided = map(role, re.findall(DIVIDED_BY_COUNT, watcher.surroundings.text))
    if match and (
        "rate" in divided if kind == "descent" else re.fullmatch(SAYS_SUM, piece.name)
    ):
        match = replace(match, mistakes=match.mistakes - {"missing-average"})
    if kind == "descent" and piece.ignores_rate:
        match = None
    found = Finding(watcher, piece, kind, runs, seen, match)
    if (
        run.error
        and fails_for_certain(watcher, run)
        and not (match and isinstance(piece, Line))
    ):
        found.blame("", watcher.source.explain(run.error))
    elif match and (not run.error or run.cut or isinstance(run.error, ArithmeticError)):
        pass
    elif (
        not match
        and run.origin != "guessed"
        and (table := misshapen(piece, kind, run)) is not None
    ):
        yours = _("a table of shape {shape}", shape=table.shape)
        right = (
            _("one number") if kind == "cost" else _("one number for each parameter")
        )
        example = Example(_("its own arrays"), yours, right)
        found.blame(
            "broadcast"
            if kind != "gradient" and min(table.shape) > 1 < table.ndim
            else "",
            example=example,
        )
    elif run.error and (match or not seen or isinstance(run.error, EndlessLoop)):
        note = _("On my stand-ins for its data and libraries, it stops:")
        found.doubt(f"{note}\n{watcher.source.quote_error(run.error)}")
    else:
        judge_unexplained(found, loop)
    return found


def judge_runs(watcher: Watcher, piece: Piece, runs: list[Run]) -> list[Finding]:
    """In each role that it fits, and in the role that it claims."""
    if piece.claim and (piece.claim == "solution" or isinstance(piece, Line)):
        return [judge_as(watcher, piece, piece.claim, runs)]
    if piece.claim == "descent" or (
        not piece.claim and (piece.loops or piece.has_rate)
    ):
        training = [loop for loop in piece.loops if updated(loop)]
        loops: list[Any] = training or piece.loops or [None]
        every = [judge_as(watcher, piece, "descent", runs, loop) for loop in loops]
        found = [each for each in every if each.match or training]
        if found or piece.claim or not piece.host:
            return found or every[: bool(piece.claim)]
    kinds = sorted(["cost", "gradient"], key=lambda kind: kind != piece.claim)
    one, other = (judge_as(watcher, piece, kind, runs) for kind in kinds)
    returned = map(
        hint, words_in(*(e for e in piece.returns if isinstance(e, ast.Tuple)))
    )
    if (one.match or other.match) and {*kinds} <= {*returned}:
        return [one, other]  # it returns both
    size = sum(leaf.size for leaf in leaves(runs[0].result))
    for match in filter(None, [one.match, other.match]):
        if match.seen.reading.parameters and size == len(match.seen.cases[0].theta) + 1:
            return [one, other]
    is_whole = other.match and other.match.seen.cases[0].part == WHOLE
    if not one.match and (
        other.computes_right and is_whole or (other.match and not piece.claim)
    ):
        return [other]
    return [one] if one.match or piece.claim else []


def standing(found: list[Finding], has_rival: bool) -> tuple[int, float]:
    """Of a guessed form of call. The lowest is the likeliest, and 0 ends the search."""
    if not found:
        return 5, 0
    first, run = found[0], found[0].runs[0]
    if run.error and fails_for_certain(first.watcher, run):
        return 0, 0
    if first.match and (
        not has_rival
        or first.match.seen.cases[0].ones.any()
        or first.kind == "solution"
    ):
        return bool(OF_SHAPES & first.match.mistakes or run.error), 0
    if first.seen:
        return 2, 0
    # In a form that it was not written for, code fails early.
    return 4, -error_line(run.error) if run.error else -math.inf


def judge_by_guessing(watcher: Watcher, piece: Piece, host: Piece) -> list[Finding]:
    best, best_rank, known = [], (6, 0.0), set()
    tried = itertools.islice(
        guesses(watcher, host), MOST_GUESSES if piece.claim else 12
    )
    ran = 0
    for call in tried:
        runs = probe(watcher, host, call)
        shown = [leaves(run.result) + [*run.after.values()] for run in runs]
        mark = str(runs[0].error), *(a.tobytes() for each in shown for a in each)
        if mark not in known:
            known.add(mark)
            found = judge_runs(watcher, piece, runs)
            ran += any(each.seen for each in found)
            if (rank := standing(found, best_rank[0] < 3)) < best_rank:
                best, best_rank = found, rank
        is_enough = ran > ENOUGH_GUESSES
        if not best_rank[0] or is_enough or isinstance(runs[0].error, EndlessLoop):
            break
    return best


def own_run(watcher: Watcher, piece: Piece) -> Run:
    """The top level's run, with the error that stopped this part of it, if any."""
    lines = {n.lineno for node in piece.reach() for n in find(node, ast.stmt)}
    failed = [r for r in watcher.errors if r.error and error_line(r.error) in lines]
    is_whole = watcher.top.walks.get(piece.node, Walk()).is_whole
    last = failed[0] if failed and not is_whole else Run("made up")
    return replace(watcher.top, error=last.error, origin=last.origin)


def judge_piece(watcher: Watcher, piece: Piece, calls: list[Call]) -> list[Finding]:
    """In the forms in which it is called; in guessed ones if those show nothing."""
    if not (host := piece.host):
        return judge_runs(watcher, piece, [own_run(watcher, piece)])
    probes = [probe(watcher, host, call) for call in calls]
    found = [each for runs in probes for each in judge_runs(watcher, piece, runs)]
    is_shown = any(each.verdict.ok is not None or each.seen for each in found)
    is_shown |= any(re.search(ON_SHAPES, str(runs[0].error)) for runs in probes)
    squares = " ** 2" in ast.unparse(piece.node) and len(piece.arguments) > 2
    is_likely = (
        not calls and (piece.takes_line or squares) and not piece.uses("open|os")
    )
    if is_shown or not (piece.claim or is_likely):
        return found
    guessed = judge_by_guessing(watcher, piece, host)
    is_right = guessed and all(each.verdict.ok for each in guessed)
    if found and not is_right and (not guessed or any(not r[0].error for r in probes)):
        return found
    return guessed or judge_runs(watcher, piece, [Run("guessed")])
