"""Judge one piece of a program by its runs."""

import ast
import itertools
import math
import re
from dataclasses import replace
from typing import Any

from mlsteps.tools.check.deadline import EndlessLoop, processor_seconds
from mlsteps.tools.check.linear_regression.behaviours import WHOLE
from mlsteps.tools.check.linear_regression.calls import elsewhere
from mlsteps.tools.check.linear_regression.certain_errors import (
    ON_SHAPES,
    fails_for_certain,
)
from mlsteps.tools.check.linear_regression.detaching import detach
from mlsteps.tools.check.linear_regression.findings import Finding
from mlsteps.tools.check.linear_regression.guessing import guesses
from mlsteps.tools.check.linear_regression.lines import Line
from mlsteps.tools.check.linear_regression.matching import PICKS, explain
from mlsteps.tools.check.linear_regression.observations import observations
from mlsteps.tools.check.linear_regression.pieces import Piece
from mlsteps.tools.check.linear_regression.readings import data_sets
from mlsteps.tools.check.linear_regression.roles import (
    COST_NAME,
    candidates,
    hint,
    role,
)
from mlsteps.tools.check.linear_regression.scenes import leaves, named
from mlsteps.tools.check.linear_regression.syntax import find, words_in
from mlsteps.tools.check.linear_regression.unexplained import (
    judge_shapes,
    judge_unexplained,
)
from mlsteps.tools.check.linear_regression.updates import updated
from mlsteps.tools.check.linear_regression.watching import Call, Run, Walk, Watcher
from mlsteps.tools.check.source import error_line
from mlsteps.tools.language import _

# A wrong guess at the shapes can cause these, so the search goes on after one.
OF_SHAPES = {"broadcast", "sum-without-axis", "wrong-column", "no-intercept", ""}
DIVIDED_BY_COUNT = r"(\w+) ?(?:/=|= ?[\w.]+ /) (?:[mnN]\b|len\(|\w+\.s(?:hape|ize))"
SAYS_SUM = (
    r"(?i)(?!.*(mean|av[eg]))(.*\.)?(\w*(sse|rss|ssr|sum)\w*|sq(uared?)?_?errors?)"
)
MOST_GUESSES, FEW_GUESSES = 150, 12
MOST_WORK, WORK_PER_READING = 30_000, 100  # for all the guesses at one piece
MOST_SECONDS = 1.5  # of the processor, as a wrong guess can make a huge matrix
ENOUGH_GUESSES = 10  # that run, and give different results


def probe(watcher: Watcher, piece: Piece, first: Run) -> list[Run]:
    """That run, and the same call with other numbers."""
    has_moved = any(len(walk.scenes) > 2 for walk in first.walks.values())
    is_stuck = first.error and (not has_moved or isinstance(first.error, EndlessLoop))
    if is_stuck or not first.call:
        return [first]
    others = [elsewhere(first.call, piece.claim in ("cost", "gradient"))]
    # The weight of a penalty, or a random pick, is one more unknown to pin down.
    is_random = piece.claim == "gradient" and piece.flow().uses(PICKS)
    if named(first.before, "penalty") or is_random:
        others.append(elsewhere(others[0]))
    return [first, *(watcher.replay(piece, other) for other in others)]


def excuses_sum(watcher: Watcher, piece: Piece, kind: str) -> bool:
    """As `rate = 0.1 / m` does, or a name such as `sum_of_squares`."""
    if kind == "descent":
        divided = re.findall(DIVIDED_BY_COUNT, watcher.surroundings.text)
        return any("rate" in candidates(name) for name in divided)
    is_vague = isinstance(piece, Line) and not COST_NAME.search(piece.name)
    return kind == "cost" and (is_vague or bool(re.fullmatch(SAYS_SUM, piece.name)))


def judge_as(
    watcher: Watcher, piece: Piece, kind: str, runs: list[Run], loop: Any = None
) -> Finding:
    run, seen = runs[0], observations(piece, kind, runs, loop)
    is_hopeless = kind == "descent" and piece.ignores_rate
    match = None if is_hopeless else explain(piece, seen)
    if kind == "solution" and not match:
        seen = [each for each in seen if each.has_one_fit]
    if match and excuses_sum(watcher, piece, kind):
        match = replace(match, mistakes=match.mistakes - {"missing-average"})
    found, error = Finding(watcher, piece, kind, runs, seen, match), run.error
    # A loop that we cut short, or that diverged on our data, can fail later on.
    if match and (isinstance(piece, Line) or isinstance(error, ArithmeticError)):
        return found
    if error and fails_for_certain(watcher, run):
        found.blame("", watcher.source.explain(error))
    elif (match and (run.cut or not error)) or (not match and judge_shapes(found)):
        return found
    elif error and (match or not seen or isinstance(error, EndlessLoop)):
        note = _("On my stand-ins for its data and libraries, it stops:")
        found.doubt(f"{note}\n{watcher.source.quote_error(error)}")
    else:
        judge_unexplained(found, loop)
    return found


def returns_both(found: Finding) -> bool:
    """The cost and the gradient."""
    pairs = (each for each in found.piece.returns if isinstance(each, ast.Tuple))
    size = sum(leaf.size for leaf in leaves(found.runs[0].result))
    if not found.match or found.is_at_zero:
        return False
    seen = found.match.seen
    has_room = bool(seen.reading.parameters) and size == seen.cases[0].theta.size + 1
    return has_room or {"cost", "gradient"} <= {*map(hint, words_in(*pairs))}


def judge_runs(watcher: Watcher, piece: Piece, runs: list[Run]) -> list[Finding]:
    """In each role that it fits, and in the role that it claims."""
    claim = piece.claim
    if claim and (claim == "solution" or isinstance(piece, Line)):
        return [judge_as(watcher, piece, claim, runs)]
    training = [loop for loop in piece.loops if updated(loop)]
    may_step = claim == "descent" or (not claim and (piece.loops or piece.has_rate))
    loops: list[Any] = training or ((piece.loops or [None]) if may_step else [])
    steps = [judge_as(watcher, piece, "descent", runs, loop) for loop in loops]
    if may_step or any(each.computes_right for each in steps):  # whatever its name
        found = [each for each in steps if each.match or training]
        if found or claim or not piece.is_function:
            return found or steps[: bool(claim)]
    kinds = sorted(["cost", "gradient"], key=lambda kind: kind != claim)
    one, other = (judge_as(watcher, piece, kind, runs) for kind in kinds)
    if returns_both(one) or returns_both(other):
        return [one, other]
    if other.match and not one.match:
        is_whole = other.match.seen.cases[0].part == WHOLE
        one.is_like_slope = other.computes_right
        if not claim or (other.computes_right and is_whole):
            return [other]
    return [one] if one.match or claim else []


def standing(found: Finding, has_rival: bool) -> tuple[int, float]:
    """Of a guessed form of call. The lowest is the likeliest, and 0 ends the search."""
    run, match = found.runs[0], found.match
    if run.error and fails_for_certain(found.watcher, run):
        return 0, 0
    if match:
        # A wrong intercept, or a penalty that spares it, hides in data that has none.
        case, reading = match.seen.cases[-1], match.seen.reading
        may_hide = reading.parameters and not case.ones.any()
        doubtful = match.mistakes if reading.doubt else match.mistakes & OF_SHAPES
        if not (may_hide and (has_rival or case.is_penalised)):
            return bool(doubtful or run.error), 0
    if found.seen:
        return 2, 0
    # In a form that it was not written for, code fails early.
    return 3, -error_line(run.error) if run.error else -math.inf


def judge_by_guessing(
    watcher: Watcher, piece: Piece, host: Piece, most: int
) -> list[Finding]:
    best, rank, known, ran, end = [], (4, 0.0), set(), 0, watcher.work + MOST_WORK
    last_moment = processor_seconds() + MOST_SECONDS
    for call in itertools.islice(guesses(watcher, host), most):
        run = watcher.replay(host, call)
        shown = [*leaves(run.result), *run.after.values()]
        shown += leaves(tuple(v for _scene, v in run.lines.get(piece.node, [])))
        mark = str(run.error), *(each.tobytes() for each in shown)
        runs = [] if mark in known else probe(watcher, host, run)
        if runs and (found := judge_runs(watcher, piece, runs)):
            ran += bool(found[0].seen)
            end -= WORK_PER_READING * len(found[0].seen)
            if (own := standing(found[0], rank[0] < 3)) < rank:
                best, rank = found, own
        known.add(mark)
        # Before code is called wrong, it gets more chances to be right.
        enough = ENOUGH_GUESSES + 4 * bool(best and best[0].verdict.ok is False)
        is_spent = (
            ran > enough or watcher.work > end or processor_seconds() > last_moment
        )
        if not rank[0] or is_spent or isinstance(run.error, EndlessLoop):
            break
    return best


def own_run(watcher: Watcher, piece: Piece) -> Run:
    """The top level's run, with the error that stopped this part of it, if any."""
    lines = {n.lineno for node in piece.reach() for n in find(node, ast.stmt)}
    failed = [r for r in watcher.errors if r.error and error_line(r.error) in lines]
    is_whole = watcher.top.walks.get(piece.node, Walk()).is_whole
    last = failed[0] if failed and not is_whole else Run("made up")
    return replace(watcher.top, error=last.error, origin=last.origin)


def has_had_its_chance(run: Run) -> bool:
    """On x and y that fit together. Another form of call must not excuse it then."""
    pairs = data_sets(run.before, "x")
    return not run.error and any(role(y) == "y" for _x, y in pairs) and bool(run.call)


def judge_piece(
    watcher: Watcher, piece: Piece, calls: list[Call], is_likely: bool
) -> list[Finding]:
    """In the forms in which it is called; in guessed ones if those show nothing."""
    if host := piece.host:
        probes = [probe(watcher, host, watcher.replay(host, call)) for call in calls]
    else:
        probes = [[own_run(watcher, piece)]]
    found = [each for runs in probes for each in judge_runs(watcher, piece, runs)]
    is_shown = any(each.verdict.ok is not None or each.seen for each in found)
    if piece.claim != "solution":
        is_shown |= any(has_had_its_chance(runs[0]) for runs in probes)
    is_shown |= any(re.search(ON_SHAPES, str(runs[0].error)) for runs in probes)
    squares = " ** 2" in ast.unparse(piece.node) and len(piece.arguments) > 2
    may_fit = (piece.takes_line or squares) and not piece.flow().uses("open|os")
    is_hidden = not host and any(each.hides_intercept for each in found)
    if not is_hidden and (is_shown or not (piece.claim or (may_fit and not calls))):
        return found
    if not piece.host:
        detach(watcher, piece)
    most = MOST_GUESSES if piece.claim and is_likely else FEW_GUESSES
    guessed = judge_by_guessing(watcher, piece, piece.host, most) if piece.host else []
    if is_hidden and not any(each.seen for each in guessed):
        return found
    is_right = guessed and all(each.verdict.ok for each in guessed)
    has_run = calls and any(not runs[0].error for runs in probes)
    if found and not is_right and (not guessed or has_run):
        return found
    return guessed or judge_runs(watcher, piece, [Run("guessed")])
