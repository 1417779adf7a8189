"""Read recorded runs as costs, gradients or steps, and find the behaviour that fits."""

import ast
import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression import scenes
from mlsteps.tools.check.linear_regression.behaviours import (
    WHOLE,
    Behaviour,
    Case,
    behaviours,
)
from mlsteps.tools.check.linear_regression.pieces import Loop, Piece, find, updated
from mlsteps.tools.check.linear_regression.roles import COST_NAME, candidates, role
from mlsteps.tools.check.linear_regression.scenes import Reading, Scene, leaves, named
from mlsteps.tools.check.linear_regression.watching import Run

Cases = dict[Any, list[Case]]  # by where the value was found, and which rate was used


@dataclass(frozen=True)
class Observation:
    role: str
    runs: list[Run]
    reading: Reading
    cases: list[Case]
    loop: Any = None  # whose turns the cases are

    def fits(self, behaviour: Behaviour, loosely: bool = False) -> bool:
        return all(behaviour.fits(self.role, case, loosely) for case in self.cases)

    @property
    def is_still(self) -> bool:
        """A descent that does not move."""
        moves = (np.any(case.value != case.theta) for case in self.cases)
        return self.role == "descent" and not any(moves)

    @property
    def is_single(self) -> bool:
        """Of one example. It may be any part of a sum, so it is never called wrong."""
        return len(self.cases[0].y) == 1

    @property
    def is_by_example(self) -> bool:
        """Each turn of an inner loop is a step, and it has a turn for each example."""
        walks = self.runs[0].walks
        is_inner = any(self.loop in find(each, Loop)[1:] for each in walks)
        return is_inner and walks[self.loop].planned == len(self.cases[0].y)

    @property
    def distance(self) -> float:
        """From right code."""
        case = self.cases[0]
        right = getattr(Behaviour(), self.role)(case)[case.part]
        return np.abs(right - case.value).sum()


Match = tuple[Observation, Behaviour]


def vectors(result: Any, reading: Reading, n: int) -> dict[Any, np.ndarray]:
    """The ways in which a result holds one number for each parameter."""
    flat, found = [leaf.ravel() for leaf in leaves(result)], {}
    for start, count in itertools.product(range(min(len(flat), 5)), range(1, 5)):
        parts = flat[start : start + count]
        if len(parts) == count and sum(map(len, parts)) == n:
            if count == 1 and len(reading.parameters) > 1 and n < 4:
                parts = list(parts[0][:, None])
            for order in itertools.permutations(range(len(parts))):
                found[start, count, order] = np.hstack([parts[i] for i in order])
    return found


def result_cases(kind: str, run: Run, reading: Reading) -> Cases:
    X, y, theta = reading.problem(run.before)
    found, n = [leaf.ravel() for leaf in leaves(run.result)], len(theta)
    if kind == "cost":
        return {
            i: [Case(X, y, theta, v)] for i, v in enumerate(found[:3]) if len(v) == 1
        }
    whole = vectors(run.result, reading, n)
    cases = {key: [Case(X, y, theta, value)] for key, value in whole.items()}
    if len(found) == 1 and (size := len(found[0])) < n:  # for some parameters only
        for j in range(n - size + 1):
            cases[j] = [Case(X, y, theta, found[0], slice(j, j + size))]
    return cases


def rates(piece: Piece, scene: Scene, reading: Reading) -> dict[Any, float]:
    """The variable named for it; or failing that, any small number in sight."""
    single = {n: a.item() for n, a in scene.items() if a.size == 1}
    small = {
        n: v for n, v in single.items() if 0 < v <= 10 and n not in reading.parameters
    }
    sure = {name: value for name, value in small.items() if role(name) == "rate"}
    likely: dict[Any, float] = {n: n for n in piece.numbers if 0 < n < 1 and n != 0.5}
    likely |= {
        n: v
        for n, v in small.items()
        if v < 1 and "rate" in (candidates(n) or ["rate"])
    }
    is_sure = any(len(name) > 1 for name in sure)  # `l` may be a loss
    return sure if is_sure else sure | likely or {None: 1.0}


def path_of(run: Run, loop: Any) -> list[Scene]:
    """Without a loop, the whole call is one step."""
    if loop:
        return run.walks[loop].scenes
    start = next((w.scenes[0] for w in run.walks.values() if w.scenes), {}) | run.before
    return [start, start | run.after]


def step_cases(piece: Piece, run: Run, reading: Reading, loop: Any) -> Cases:
    path = path_of(run, loop)
    thetas = np.array([reading.theta(scene) for scene in path])
    cases: Cases = {}
    for turn, scene in enumerate(path[1:]):
        X, y, end = reading.problem(scene)
        ends = {0: end} | ({} if loop else vectors(run.result, reading, len(end)))
        if not np.abs(thetas[turn]).max() < 1e50:
            continue
        ways = itertools.product(ends.items(), rates(piece, scene, reading).items())
        start = thetas[0] if turn else None
        for (place, end), (name, rate) in ways:
            case = Case(X, y, thetas[turn], end, WHOLE, rate, start)
            cases.setdefault((place, name), []).append(case)
            # A rate that decays may be lowered after the step.
            earlier = replace(case, rate=np.ravel(path[turn].get(name, rate))[0])
            cases.setdefault((place, name, "earlier"), []).append(earlier)
    longest = max(map(len, cases.values()), default=0)
    return {key: each for key, each in cases.items() if len(each) == longest}


def readings_of(piece: Piece, kind: str, run: Run, loop: Any) -> list[Reading]:
    first, *later = path_of(run, loop) if kind == "descent" else [run.before] * 2
    names = named(first, "theta", "w", "b", None)
    if loop:
        same = scenes.unchanged(first, *later) - updated(loop)
        names = [n for n in names if role(n) or n not in same]
        names.sort(key=same.__contains__)
        steady = scenes.unchanged(later[0], later[-1])
        data = {n: a for n, a in later[0].items() if role(n) or n in steady}
        return scenes.readings(data, first, names)
    names = [n for n in names if role(n) or "global." not in n]
    found = scenes.readings(first, first, names)
    given = {n: a for n, a in first.items() if n in piece.arguments}
    adds_up = piece.loops or piece.mentions("sum|mean|len")
    if not (found or adds_up) and "descent" != kind == piece.claim:  # of one example?
        for x, y in itertools.product(named(given, "x"), named(given, "y")):
            lines = scenes.parameter_sets(first, [*filter(role, names)], first[x].size)
            found += [Reading((x,), y, *each) for each in lines if not first[y].ndim]
    has_line = (found and found[0].doubt == 0) or piece.roles & {"theta", "b"}
    if kind == "cost" == piece.claim and not has_line:
        for xs, y in scenes.data_sets(given, "predictions", "x", "y", None):
            if len(xs) == 1 and given[xs[0]].size == given[y].size:
                found.append(Reading(xs, y, ()))
    return found


def observe(
    piece: Piece, kind: str, runs: list[Run], loop: Any
) -> Iterator[Observation]:
    """A run is of no use if a loop within a step was cut short."""
    if loop:
        inner = {each for each in find(loop, Loop) if each is not loop}
        runs = [run for run in runs if loop in run.walks and not run.cut & inner]
        runs = [run for run in runs if len(path_of(run, loop)) > 1 + bool(run.error)]
    else:
        runs = [run for run in runs if run.call and not run.error and not run.cut]
    seen = set()
    for reading in readings_of(piece, kind, runs[0], loop) if runs else []:
        with contextlib.suppress(LookupError, ValueError, TypeError):  # a shape changes
            if kind == "descent":
                found = [step_cases(piece, run, reading, loop) for run in runs]
            else:
                found = [result_cases(kind, run, reading) for run in runs]
            for key in found[0] or found[-1]:
                cases = [case for each in found for case in each.get(key, [])]
                cases = [case for case in cases if np.isfinite(case.value).all()]
                if cases and (mark := tuple(case.mark for case in cases)) not in seen:
                    seen.add(mark)
                    yield Observation(kind, runs, reading, cases, loop)


def observations(
    piece: Piece, kind: str, runs: list[Run], loop: Any
) -> list[Observation]:
    """By the turns of the loop, or of one inside it, or by the whole call."""
    loops = find(loop, Loop) if loop else []
    found = [seen for each in loops for seen in observe(piece, kind, runs, each)]
    if len(piece.loops) < 2 or all(seen.is_still for seen in found):
        whole = observe(piece, kind, runs, None)
        found += [seen for seen in whole if not (seen.is_still and piece.trains)]
    return sorted(found, key=lambda seen: (seen.is_still, seen.reading.doubt))


def inline_costs(seen: Observation) -> Iterator[tuple[str, Observation]]:
    """The costs that a descent's loop works out for itself at each turn, by name."""
    later = path_of(seen.runs[0], seen.loop)[1:]
    for name in filter(COST_NAME.search, later[0]):
        kept = [scene.get(name, later[0][name]).ravel() for scene in later]
        is_table = len(kept[0]) == len(kept[-1]) >= len(kept)  # made first, then filled
        values = [each[[turn if is_table else -1]] for turn, each in enumerate(kept)]
        if len({value.item() for value in values}) == len(values) > 1:
            pairs = list(zip(seen.cases, values, strict=False))
            for moment in ("theta", "value"):  # before the step, or after it
                cases = [Case(c.X, c.y, getattr(c, moment), v) for c, v in pairs]
                yield name, Observation("cost", seen.runs, seen.reading, cases)


def explain(piece: Piece, found: list[Observation], most: int) -> Match | None:
    """The behaviour with the fewest mistakes. The more it has, the fewer are tried."""
    rounds = piece.mentions("int") or any(find(n, ast.FloorDiv) for n in piece.reach())
    moving = [seen for seen in found if not seen.is_still]
    few = moving[: 6 if piece.claim == "descent" else 12]
    stuck = [  # only an array of integers can swallow a step
        seen
        for seen in found[:2]
        if seen.loop and piece.trains and len(seen.reading.parameters) == 1
    ]
    passes = [(0, False, moving), (1, False, few or stuck)]
    passes += [(0, True, few), (2, False, few[:2])]
    for count, loosely, tried in passes:
        for seen in tried if count <= most else []:
            is_part = not piece.claim and seen.cases[0].part != WHOLE
            if count and (is_part or seen.is_single):
                continue  # one number of unknown purpose may fit by chance
            for each in behaviours(seen.role, count):
                is_possible = rounds or each.rounding not in ("zero", "floor")
                is_possible &= bool(moving) or each.rounding == "cut"
                if each.rows == "any share":  # or else the other examples are lost
                    is_possible &= seen.is_by_example
                if is_possible and seen.fits(each, loosely):
                    return seen, each
    return None
