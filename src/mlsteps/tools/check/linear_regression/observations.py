"""Read recorded runs as costs, gradients, steps or fits, in each possible way."""

import ast
import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression import readings
from mlsteps.tools.check.linear_regression.behaviours import WHOLE, Case
from mlsteps.tools.check.linear_regression.lines import Line
from mlsteps.tools.check.linear_regression.pieces import Piece
from mlsteps.tools.check.linear_regression.readings import Reading
from mlsteps.tools.check.linear_regression.roles import (
    COUNTS,
    PARAMETERS,
    candidates,
    role,
)
from mlsteps.tools.check.linear_regression.scenes import Scene, leaves, named, unchanged
from mlsteps.tools.check.linear_regression.syntax import Loop, find, stored_in, words_in
from mlsteps.tools.check.linear_regression.updates import stepped, updated
from mlsteps.tools.check.linear_regression.watching import Run


@dataclass(frozen=True)
class Moment:
    """One call of a function, one turn of a loop, or one pass through a line."""

    before: Scene  # where the parameters are read
    after: Scene  # where the data is read, as the code may have prepared it
    results: list[np.ndarray]
    earlier: Sequence[Scene] = ()  # before each earlier turn


@dataclass(frozen=True, eq=False)
class Observation:
    reading: Reading
    cases: list[Case]
    first: Moment
    loop: Any  # whose turns the cases are

    @property
    def is_still(self) -> bool:
        """A descent that does not move."""
        moves = (np.any(case.value != case.theta) for case in self.cases)
        return self.cases[0].kind == "descent" and not any(moves)

    @property
    def is_at_zero(self) -> bool:
        is_fit = self.reading.is_fit  # which has no parameters to start from
        return not (is_fit or any((case.X @ case.theta).any() for case in self.cases))

    @property
    def is_circular(self) -> bool:
        """A fit to answers that the call made itself, from the line that it found."""
        is_made = self.reading.is_fit and self.reading.y not in self.first.before
        return is_made and all(
            case.part == WHOLE and np.allclose(case.X @ case.value, case.y)
            for case in self.cases
        )

    @property
    def has_one_fit(self) -> bool:
        """With too few rows, or columns that nearly repeat, right formulas disagree."""
        X = self.cases[0].X
        return len(X) >= X.shape[1] and np.linalg.cond(X) < 1e6

    @property
    def is_single(self) -> bool:
        """Of one example. It may be any part of a sum, so it is never called wrong."""
        return len(self.cases[0].y) == 1


def turns(run: Run, loop: Any) -> list[Moment]:
    """A run is of no use if a loop within a step was cut short."""
    path = run.walks[loop].scenes if loop in run.walks else []
    if run.cut & {*find(loop, Loop)} - {loop} or len(path) < 2 + bool(run.error):
        return []
    exits = (each for each in find(loop, ast.If) if find(each, ast.Break))
    reused = {n for each in exits for n in stored_in(each) if role(n) in ("x", "y")}
    return [
        Moment(old, new | {n: old[n] for n in reused & {*old}}, [], path[:turn])
        for turn, (old, new) in enumerate(itertools.pairwise(path))
    ]


def whole_call(run: Run) -> list[Moment]:
    start = next((w.scenes[0] for w in run.walks.values() if w.scenes), {})
    same = unchanged(run.after, run.before)
    names = [n for n in run.after if n not in same and "local." not in n]
    names.sort(key=lambda name: role(name) not in PARAMETERS)
    kept = [run.after[n] for n in names]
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
            if count == 1 and is_apart and n < 4:
                parts = list(parts[0][:, None])
            for order in itertools.permutations(range(len(parts))):
                found[start, count, order] = np.hstack([parts[i] for i in order])
    return found


def rates(piece: Piece, moment: Moment, reading: Reading) -> dict[Any, float]:
    """The variable named for it; or failing that, any small number in sight."""
    small: dict[Any, float] = {}
    # A rate that decays may be lowered before the step, or after it.
    for when, scene in enumerate([moment.after, moment.after | moment.before]):
        for name, value in scene.items():
            if value.size == 1 and 0 < value <= 10 and name not in reading.parameters:
                small[name, when] = value.item()
    sure = {key: value for key, value in small.items() if role(key[0]) == "rate"}
    if any(len(name) > 1 for name, _when in sure):  # `l` may be a loss
        return sure
    numbers: dict[Any, float] = {n: n for n in piece.numbers}
    numbers |= {key: v for key, v in small.items() if role(key[0]) != "tolerance"}
    likely = {key: v for key, v in numbers.items() if 1e-13 < v < 1}  # not rounding
    return sure | likely or {None: 1.0}


def cases_of(
    piece: Piece, kind: str, moment: Moment, reading: Reading
) -> dict[Any, Case]:
    """By where the value was found, and which rate was used."""
    (X, y), after = reading.data(moment.after), moment.after
    theta = reading.theta(moment.before) if reading.parameters else np.ones(X.shape[1])
    n, is_apart = len(theta), len(reading.parameters) > 1
    penalties = [n for n in after if "penalty" in candidates(n) and after[n].size == 1]
    penalties = [
        n
        for n in penalties
        if n.rpartition(".")[2] in piece.flow().words or role(n) == "penalty"
    ]
    penalties.sort(
        key=lambda n: (role(n) != "penalty", n in piece.flow().stored, len(n))
    )
    if kind == "solution" and piece.flow().uses("eye|identity"):  # whatever its name
        penalties += [n for n in after if after[n].ndim == 0 and role(n) != "count"]
    penalty = after[penalties[0]].item() if penalties else 0.0
    case = Case(kind, X.reshape(len(y), n), y, theta, theta, strength=penalty)
    found = vectors(moment.results, 1 if kind == "cost" else n, is_apart)
    if kind == "descent":
        found = {"in place": reading.theta(after).reshape(n)} | found
        earlier = tuple(map(reading.theta, moment.earlier))
        return {
            (place, name): replace(case, value=value, rate=rate, earlier=earlier)
            for name, rate in rates(piece, moment, reading).items()
            for place, value in found.items()
        }
    cases = {place: replace(case, value=value) for place, value in found.items()}
    if kind != "cost" and len(moment.results) == 1:  # for some parameters only
        value = moment.results[0].ravel()
        for j in range(n - len(value) + 1) if len(value) < n else []:
            cases[j] = replace(case, value=value, part=slice(j, j + len(value)))
    return cases


def is_read(name: str, words: set[str]) -> bool:
    table = name.removeprefix("global.").partition(".")[0]
    return table in words or role(table) in ("x", "y") or "[" in name


def readings_of(
    piece: Piece, kind: str, moments: list[Moment], loop: Any
) -> list[Reading]:
    before, after, flow = moments[0].before, moments[0].after, piece.flow(loop)
    used = (*piece.attributes,)
    idle = [n for n in after if n[:5] == "self." and not n.split(".")[1].endswith(used)]
    before, after = ({n: s[n] for n in s if n not in idle} for s in (before, after))
    if kind == "solution":
        return list(readings.tables(after))
    names = named(before, "theta", "w", "b", None, "gradient", "errors")
    moved = stepped(loop or piece.node)  # these are parameters, whatever their names
    names += [n for n in before if n not in names and n.rpartition(".")[2] in moved]
    intercepts, same = set(named(before, "b")), unchanged(before, after)
    if loop:  # a variable whose name says nothing is data only if it is steady
        steady = unchanged(
            after, *(each.after for each in moments[1:3] if each.earlier)
        )
        data = {n: a for n, a in after.items() if role(n) or n in steady}
        names = [n for n in names if role(n) or n not in same or n in flow.words]
        names.sort(key=same.__contains__)
        intercepts |= {n for n in same & {*names} if not (role(n) or before[n].any())}
    else:
        data, names = after, [n for n in names if role(n) or "global." not in n]
    # What the code works out anew, under a name that says nothing, is not its data.
    made = {name for name in flow.stored if not role(name)}
    data = {n: a for n, a in data.items() if n in same or made.isdisjoint(n.split("."))}
    words = {*flow.words, *flow.stored}
    unused = {n: words.isdisjoint(re.findall(r"\w+", n)[-2:]) for n in before | after}
    names.sort(key=unused.__getitem__)
    data = {n: data[n] for n in sorted(data, key=unused.__getitem__)}
    if loop or isinstance(piece, Line):  # which see much that they never read
        read = {"self", *words_in(*piece.reach(loop))}
        data = {n: a for n, a in data.items() if not unused[n] or is_read(n, read)}
    counts = [n for n in same if n.rpartition(".")[2] in COUNTS and before[n].size == 1]
    counts = [
        n
        for n in counts
        if before[n].item() in {after[y].size for y in named(after, "y")} - {1}
    ]
    parameters = {name: before[name] for name in names if name not in counts}
    pairs = readings.data_sets(data, "x", "points", None)
    found = readings.lines_through(pairs, data, parameters, intercepts)
    adds_up = flow.uses("sum|mean|len") or {*find(piece.node, Loop)} - {loop}
    if piece.claim and not (found or adds_up):
        parameters = {name: a for name, a in parameters.items() if role(name)}
        pairs = readings.single_examples(data)
        found = readings.lines_through(pairs, data, parameters, set())
    has_line = (
        found and not found[0].doubt and "predictions" not in piece.roles
    ) or piece.roles & {"theta", "b"}
    if isinstance(piece, Line):
        found += readings.predictions(data)
    elif kind == "cost" == piece.claim and not has_line:
        words = {*piece.arguments, *(f"self.{each}" for each in flow.words)}
        found += readings.predictions({n: data[n] for n in data if n in words})
    return found


def observe(
    piece: Piece, kind: str, moments: list[Moment], loop: Any
) -> Iterator[Observation]:
    for reading in readings_of(piece, kind, moments, loop) if moments else []:
        with contextlib.suppress(LookupError, ValueError, TypeError):  # a shape changes
            every = [cases_of(piece, kind, moment, reading) for moment in moments]
            for key in every[0]:
                cases = [each[key] for each in every if key in each]
                finite = [case for case in cases if np.abs(case.value).max() < 1e50]
                finite = [c for c in finite if np.isfinite(c.X.sum() + c.y.sum())]
                # Textbooks differ on what to divide a short last batch by.
                finite = [c for c in finite if not loop or len(c.y) >= len(cases[0].y)]
                ones = cases[0].ones & (len(cases[0].y) > 1)
                is_line = ones.sum() < min(2, len(ones))  # one intercept, and a slope
                if finite and len(cases) == len(every) and is_line:
                    yield Observation(reading, finite, moments[0], loop)


def observations(
    piece: Piece, kind: str, runs: list[Run], loop: Any
) -> list[Observation]:
    """Likeliest first, and none twice."""
    found: dict[Any, Observation] = {}
    for turning, moments in views(piece, runs, loop):
        has_moved = not all(each.is_still for each in found.values())
        if has_moved and not turning and len(piece.loops) > 1 and updated(loop):
            break  # the whole call does not tell its loops apart
        for seen in observe(piece, kind, moments, turning):
            # A fit of one parameter, to data in a form that we guessed, hides much.
            is_weak = kind == "solution" and seen.cases[0].value.size == 1
            is_weak &= runs[0].origin == "guessed" and bool(runs[0].before)
            is_weak |= seen.is_circular
            if not is_weak and (turning or not (seen.is_still and piece.trains)):
                found.setdefault(tuple(case.mark for case in seen.cases), seen)
    return sorted(found.values(), key=lambda seen: (seen.is_still, seen.reading.doubt))
