"""Read recorded runs as costs, gradients, steps or fits, in each way that is possible."""

import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression import scenes
from mlsteps.tools.check.linear_regression.behaviours import WHOLE, Case
from mlsteps.tools.check.linear_regression.lines import Line
from mlsteps.tools.check.linear_regression.pieces import Piece
from mlsteps.tools.check.linear_regression.roles import role
from mlsteps.tools.check.linear_regression.scenes import Reading, Scene, leaves, named
from mlsteps.tools.check.linear_regression.syntax import Loop, find
from mlsteps.tools.check.linear_regression.watching import Run


@dataclass(frozen=True)
class Moment:
    """One call of a function, one turn of a loop, or one pass through a line."""

    before: Scene  # where the parameters are read
    after: Scene  # where the data is read, as the code may have prepared it
    results: list[np.ndarray]
    start: Scene | None = None  # before the first turn, if this is a later one


@dataclass(frozen=True)
class Observation:
    reading: Reading
    cases: list[Case]
    first: Moment
    loop: Any  # whose turns the cases are

    @property
    def is_still(self) -> bool:
        """A descent that does not move."""
        return all(
            c.kind == "descent" and (c.value == c.theta).all() for c in self.cases
        )

    @property
    def is_single(self) -> bool:
        """Of one example. It may be any part of a sum, so it is never called wrong."""
        return len(self.cases[0].y) == 1


def turns(run: Run, loop: Any) -> list[Moment]:
    """A run is of no use if a loop within a step was cut short."""
    path = run.walks[loop].scenes if loop in run.walks else []
    if run.cut & {*find(loop, Loop)} - {loop} or len(path) < 2 + bool(run.error):
        return []
    pairs = enumerate(itertools.pairwise(path))
    return [Moment(*pair, [], path[0] if turn else None) for turn, pair in pairs]


def whole_call(run: Run) -> list[Moment]:
    start = next((w.scenes[0] for w in run.walks.values() if w.scenes), {})
    same = scenes.unchanged(run.after, run.before)
    kept = [a for n, a in run.after.items() if n not in same and "local." not in n]
    moment = Moment(start | run.before, start | run.after, leaves(run.result) + kept)
    return [moment] if run.call and not run.error and not run.cut else []


def views(
    piece: Piece, runs: list[Run], loop: Any
) -> Iterator[tuple[Any, list[Moment]]]:
    if isinstance(piece, Line):
        passes = [run.lines.get(piece.node, []) for run in runs]
        yield None, [Moment(s, s, leaves(v)) for each in passes for s, v in each]
        # The errors may date from before the step that came between two passes.
        pairs = [pair for each in passes for pair in itertools.pairwise(each)]
        yield None, [Moment(a[0], b[0], leaves(b[1])) for a, b in pairs]
        return
    for each in find(loop, Loop) if loop else []:
        yield each, [moment for run in runs for moment in turns(run, each)]
    yield None, [moment for run in runs for moment in whole_call(run)]


def vectors(results: list[np.ndarray], n: int, is_apart: bool) -> dict[Any, np.ndarray]:
    """The ways in which results hold one number for each parameter."""
    flat, found = [each.ravel() for each in results], {}
    for start, count in itertools.product(range(min(len(flat), 6)), range(1, 5)):
        parts = flat[start : start + count]
        if len(parts) == count and sum(map(len, parts)) == n:
            parts = (
                list(parts[0][:, None]) if count == 1 and is_apart and n < 4 else parts
            )
            for order in itertools.permutations(range(len(parts))):
                found[start, count, order] = np.hstack([parts[i] for i in order])
    return found


def rates(piece: Piece, moment: Moment, reading: Reading) -> dict[Any, float]:
    """The variable named for it; or failing that, any small number in sight."""
    small = {  # a rate that decays may be lowered before the step, or after it
        (name, is_later): value.item()
        for is_later in (True, False)
        for name, value in (
            moment.after if is_later else moment.after | moment.before
        ).items()
        if value.size == 1 and 0 < value.item() <= 10 and name not in reading.parameters
    }
    sure = {key: value for key, value in small.items() if role(key[0]) == "rate"}
    if any(len(name) > 1 for name, _ in sure):  # `l` may be a loss
        return sure

    numbers = {n: n for n in piece.numbers} | small
    return sure | {key: v for key, v in numbers.items() if 0 < v < 1} or {None: 1.0}


def cases_of(
    piece: Piece, kind: str, moment: Moment, reading: Reading
) -> dict[Any, Case]:
    """By where the value was found, and which rate was used."""
    X, y = reading.data(moment.after)
    theta = reading.theta(moment.before) if reading.parameters else np.ones(X.shape[1])
    penalties = [moment.after[name] for name in named(moment.after, "penalty")]
    penalty = next((each.item() for each in penalties if each.size == 1), 0.0)
    case, n = (
        Case(kind, X.reshape(len(y), len(theta)), y, theta, theta, WHOLE, 1, penalty),
        len(theta),
    )
    found = vectors(
        moment.results, 1 if kind == "cost" else n, len(reading.parameters) > 1
    )
    if kind == "descent":
        found = {"in place": reading.theta(moment.after).reshape(n)} | found
        start = moment.start and reading.theta(moment.start)
        return {
            (place, name): replace(case, value=value, rate=rate, start=start)
            for place, value in found.items()
            for name, rate in rates(piece, moment, reading).items()
        }
    cases = {place: replace(case, value=value) for place, value in found.items()}
    if kind == "gradient" and len(moment.results) == 1:  # for some parameters only
        value = moment.results[0].ravel()
        for j in range(n - len(value) + 1) if len(value) < n else []:
            cases[j] = replace(case, value=value, part=slice(j, j + len(value)))
    return cases


def readings_of(
    piece: Piece, kind: str, moments: list[Moment], loop: Any
) -> list[Reading]:
    first, data = moments[0].before, moments[0].after
    if kind == "solution":
        pairs = scenes.data_sets(data, "x", None, "w")
        return [
            Reading(*pair, (), ones) for pair in pairs for ones in ("", "first", "last")
        ]
    names = named(first, "theta", "w", "b", None, "gradient")
    if loop:  # a variable whose name says nothing is data if steady, a parameter if not
        steady = scenes.unchanged(
            data, *(each.after for each in moments[1:3] if each.start)
        )
        data = {n: a for n, a in data.items() if role(n) or n in steady}
        same = scenes.unchanged(first, moments[0].after)
        names = [n for n in names if role(n) or n not in same or piece.uses(n, loop)]
        names.sort(key=same.__contains__)
    else:
        data = {n: a for n, a in data.items() if role(n) or "local." not in n}
        names = [n for n in names if role(n) or "global." not in n]
    found = scenes.readings(
        scenes.data_sets(data, "x", "points", None, "w"), data, first, names
    )
    # An intercept that stays at 0 must not pass for a model that has none.
    spare = {
        n
        for n in names
        if role(n) == "b" or (loop and n in same and not role(n) and not first[n].any())
    }
    found = [
        e
        for e in found
        if len(e.parameters) > 1
        or e.ones
        or spare <= {*e.variables}
        or (data[e.x[0]] == 1).sum() >= data[e.y].size
    ]
    adds_up = piece.uses("sum|mean|len", loop) or {*find(piece.node, Loop)} - {loop}
    if not (found or adds_up) and piece.claim:
        pairs = (
            ((x,), y)
            for x in named(data, "x")
            for y in named(data, "y")
            if not data[y].ndim
        )
        found = scenes.readings(pairs, data, first, [*filter(role, names)])
    has_line = (found and found[0].doubt == 0) or piece.roles & {"theta", "b"}
    if kind == "cost" == piece.claim and (not has_line or isinstance(piece, Line)):
        given = {
            n: a
            for n, a in data.items()
            if n in piece.arguments or isinstance(piece, Line)
        }
        for xs, y in scenes.data_sets(given, "predictions", "x", "y", None):
            if len(xs) == 1 and given[xs[0]].size == given[y].size:
                found.append(Reading(xs, y, ()))
    return found


def observations(
    piece: Piece, kind: str, runs: list[Run], loop: Any
) -> list[Observation]:
    """Likeliest first."""
    found: dict[Any, Observation] = {}
    for turning, moments in views(piece, runs, loop):
        if (
            len(piece.loops) > 1
            and not turning
            and any(not e.is_still for e in found.values())
        ):
            break  # the whole call does not tell its loops apart
        for reading in readings_of(piece, kind, moments, turning) if moments else []:
            with contextlib.suppress(
                LookupError, ValueError, TypeError
            ):  # a shape changes
                every = [cases_of(piece, kind, moment, reading) for moment in moments]
                for key in (
                    key for key in every[0] if all(key in each for each in every)
                ):
                    cases = [e[key] for e in every if np.abs(e[key].value).max() < 1e50]
                    seen = Observation(reading, cases, moments[0], turning)
                    if (
                        kind == "solution"
                        and runs[0].origin == "guessed"
                        and cases[0].value.size < 2
                    ):
                        continue  # one parameter hides much
                    if cases and (cases[0].ones.sum() > 1 < len(cases[0].y)):
                        continue  # a second intercept
                    if cases and (turning or not (seen.is_still and piece.trains)):
                        found.setdefault(tuple(case.mark for case in cases), seen)
    return sorted(found.values(), key=lambda seen: (seen.is_still, seen.reading.doubt))
