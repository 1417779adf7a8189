"""Search the ways to call a function for one under which it acts in a known way."""

import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from mlsteps.tools.check.deadline import EndlessLoop
from mlsteps.tools.check.linear_regression.behaviours import (
    Behaviour,
    behaviours,
    predicted,
)
from mlsteps.tools.check.linear_regression.results import columns
from mlsteps.tools.check.linear_regression.setups import PARAMETERS, Setup
from mlsteps.tools.check.linear_regression.trials import SECOND, TINY, Trial

SEARCH_SECONDS = 4  # for one function's calls
MOST_TIMEOUTS = 3


@dataclass(frozen=True)
class Observation:
    """What one reading of a function's result was, on each of a few trials."""

    setup: Setup
    role: str
    key: str
    trials: tuple[Trial, ...]  # as they were given to the function
    understood: tuple[Trial, ...]  # with the start and the rate that it really used
    values: tuple[np.ndarray, ...]

    def expected(self, behaviour: Behaviour, index: int) -> np.ndarray:
        table = predicted(behaviour, self.role, self.understood[index])
        return table[:, columns(self.key)]

    def agrees(self, behaviour: Behaviour, index: int, loosely: bool = False) -> bool:
        """Loosely allows for single precision, and for a result that was rounded."""
        value, table = self.values[index], self.expected(behaviour, index)
        allowed = (1e-5 if loosely else 1e-10) * (1 + np.abs(value))
        for decimals in (5, 4, 3, 2) if loosely else ():
            if (np.round(value, decimals) == value).all():
                table = np.vstack([table, np.round(table, decimals)])
        near = table[np.abs(table[:, 0] - value[0]) <= allowed[0]]
        close = np.isfinite(value) & (np.abs(near - value) <= allowed)
        return bool(close.all(axis=1).any())

    def fits(self, behaviour: Behaviour, loosely: bool = False) -> bool:
        if behaviour.rounding in ("zero", "floor") and not self.setup.subject.rounds:
            return False  # many other slips also give zeros
        if behaviour.extra_steps and not self.understood[0].steps:
            return False  # a whole walk holds those results already
        return all(self.agrees(behaviour, i, loosely) for i in range(len(self.trials)))


Match = tuple[Observation, Behaviour]


def trial_sets(
    setup: Setup, role: str, bases: tuple[Trial, ...]
) -> Iterator[tuple[Trial, ...]]:
    """Longer walks follow, for code that divides by a tenth of its steps."""
    if setup.lacks_intercept:
        bases = tuple(replace(base, line=(base.line[0], 0.0)) for base in bases)
    if role != "descent":
        yield bases
    elif "steps" not in setup.roles:
        yield tuple(replace(base, steps=None) for base in bases)
    else:
        for times in (1, 100, 1000):
            walks = [(bases[0], 1), (bases[0], 3), (bases[-1], 6)]
            yield tuple(
                replace(base, steps=steps * times, rate=base.rate / times)
                for base, steps in walks
            )


def interpretations(
    setup: Setup, role: str, key: str, trials: tuple[Trial, ...]
) -> list[tuple[Trial, ...]]:
    """A descent may choose its own start, and its own rate."""
    if role != "descent":
        return [trials]
    starts = [trials, tuple(replace(trial, line=(0.0, 0.0)) for trial in trials)]
    if not setup.roles & PARAMETERS:
        starts[0] = tuple(replace(trial, line=(1.0, 1.0)) for trial in trials)
        starts.reverse()
        if {"rate", "steps"} <= setup.roles:  # at rate 0 it stays where it starts
            still = setup.outcome(replace(trials[0], rate=0.0))
            if len(line := setup.read(role, still).get(key, ())) == 2:
                starts.insert(0, tuple(replace(t, line=tuple(line)) for t in trials))
    if "rate" in setup.roles:
        return list(dict.fromkeys(starts))
    rates = sorted(number for number in setup.subject.numbers if 1e-7 < number < 1)
    return [
        tuple(replace(t, rate=r) for t in start) for r in rates[:5] for start in starts
    ]


def observe(setup: Setup, role: str, bases: tuple[Trial, ...]) -> Iterator[Observation]:
    for trials in trial_sets(setup, role, bases):
        error = next(filter(None, (setup.outcome(t).error for t in trials)), None)
        if not isinstance(error, ZeroDivisionError | UnboundLocalError):
            break
    if error:
        return
    found = [setup.read(role, setup.outcome(trial)) for trial in trials]
    for key in found[0]:
        if all(key in each for each in found):
            values = tuple(each[key] for each in found)
            for understood in interpretations(setup, role, key, trials):
                yield Observation(setup, role, key, trials, understood, values)


def timed_out(setup: Setup) -> bool:
    return any(isinstance(o.error, EndlessLoop) for o in setup.outcomes.values())


def within_time(setups: list[Setup]) -> Iterator[Setup]:
    """A loop may be endless under one layout only, or merely slow."""
    end = time.monotonic() + SEARCH_SECONDS
    slow: list[Setup] = []
    for setup in setups:
        if time.monotonic() > end or len(slow) == MOST_TIMEOUTS:
            break
        yield setup
        if timed_out(setup):
            slow.append(setup)
    for setup in slow[:1]:
        if setup.seconds < 2:
            setup.seconds, setup.outcomes = 2, {}
        yield setup


def explain(observations: list[Observation], most: int) -> Match | None:
    """The explanation with the fewest mistakes, if any has at most `most`.

    The more behaviours there are to compute, the fewer observations are tried.
    """
    for count, loosely, tried in [(1, False, 12), (0, True, 12), (2, False, 3)]:
        for rank, seen in enumerate(observations[:tried] if count <= most else []):
            if seen.understood[0].steps or count == 0 or (count == 1 and rank < 4):
                for behaviour in behaviours(seen.role, count):
                    if seen.fits(behaviour, loosely):
                        return seen, behaviour
    return None


def search(
    setups: list[Setup],
    role: str,
    bases: tuple[Trial, ...] = (TINY, SECOND),
    most: int = 2,
) -> tuple[Match | None, list[Observation]]:
    """Try every layout of a binding before blaming the code, then the next binding."""
    distinct: dict[tuple, Observation] = {}
    for _, group in itertools.groupby(within_time(setups), lambda setup: setup.binding):
        new = []
        for seen in (each for setup in group for each in observe(setup, role, bases)):
            numbers = np.hstack(seen.values).round(12).tobytes()
            key = numbers, seen.understood, columns(seen.key).stop
            if distinct.setdefault(key, seen) is seen:
                new.append(seen)
                for right in filter(seen.fits, behaviours(role, 0)):
                    return (seen, right), [seen]
        if match := explain(new, most):
            return match, new
        most -= bool(new and most)  # a less likely binding gets less benefit of doubt
    return None, list(distinct.values())
