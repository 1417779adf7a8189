"""Find the constant that turns a behaviour's result into the learner's, and name it."""

import functools
import itertools

import numpy as np

from mlsteps.tools.check.linear_regression.behaviours import Behaviour, Case, Penalty

EXACT = 1e-9
Factor = tuple[str, float]  # a count, times a number
COUNTS = ("1", "m", "m*m", "1/m", "m/n", "m/(m-1)")
NUMBERS = (1, 2, -1, -2, 0.5, -0.5, 4)  # 2 is right too: the cost is not halved
FACTORS: list[Factor] = [*itertools.product(COUNTS, NUMBERS), ("1", 0)]


@functools.cache
def values(m: int, n: int) -> np.ndarray:
    counts = [1, m, m * m, 1 / m, m / n, m / max(m - 1, 1)]
    return np.append(np.outer(counts, NUMBERS), 0)


@functools.lru_cache(1000)
def allowance(case: Case, error: float) -> np.ndarray:
    """Any error above EXACT also allows for single precision, and for rounding."""
    loosely = error > EXACT
    value, is_step = case.value, case.kind == "descent"
    size = np.abs(value - case.theta if is_step else value).max()
    allowed = error * size + 1e-13 * (1 + np.abs(value))
    if case.kind == "gradient":  # at the minimum, rounding is all that is left
        allowed = allowed + 1e-14 * np.abs(case.X).max() * np.abs(case.y).max()
    if loosely and (value.astype(np.float32) == value).all():
        allowed = allowed + 1e-4 * size + 1e-6 * np.abs(value)
    for decimals in (5, 4, 3, 2) if loosely and not is_step else ():
        if (np.round(value, decimals) == value).all() and (value % 1).any():
            allowed = allowed + 0.5 / 10**decimals
    return allowed


def fitting(
    behaviour: Behaviour, cases: list[Case], error: float
) -> list[tuple[Factor, Factor]]:
    """The factors on the slopes and on the intercept that fit every case."""
    fits = np.ones((len(FACTORS),) * 2, dtype=bool)
    for case in cases:
        gaps = behaviour.results(case, values(*case.X.shape)) - case.value
        near = np.abs(gaps) <= allowance(case, error)
        if not near.any():
            return []
        ones = case.ones[case.part] if case.kind != "cost" else np.array([False])
        if ones.any() and not ones.all() and not behaviour.is_stochastic:
            fits &= near[..., ~ones].all(axis=2) & near[..., ones].all(axis=2).T
        else:
            fits &= np.diag(near.all(axis=2).any(axis=1))
        if not fits.any():
            return []
    return [(FACTORS[i], FACTORS[j]) for i, j in np.argwhere(fits) if FACTORS[i][1]]


def keeps_direction(behaviour: Behaviour, cases: list[Case], may_decay: bool) -> bool:
    """Whether each step goes the right way, at a rate of its own that never grows."""
    sizes: list[float] = []
    for case in cases if cases[0].kind == "descent" and len(cases[0].theta) > 1 else []:
        ratios = (case.theta - case.value) / np.atleast_2d(behaviour.gradient(case))
        even = ratios[np.ptp(ratios, axis=1) < 1e-7 * ratios[:, 0], 0]
        last = sizes[-1] if case.earlier else even
        near = np.isclose(even, last) | ((even < last) & may_decay)
        if not near.any():
            return False
        sizes.append(even[near].max())
    return len(sizes) > 3


def has_ridge_of_its_own(cases: list[Case]) -> bool:
    """Whether some weight, however unusual, makes a ridge penalty fit every case."""
    for penalty in (Penalty(1, 0), Penalty(1, 0, has_intercept=True)):
        rows: list[tuple[float, ...]] = []
        for case in cases:
            start, plain = Behaviour().results(case, [0, 1])[:, 0]
            extra = Behaviour(penalty=penalty).results(case, [1])[0, 0] - plain
            rows += zip(plain - start, extra, case.value - start, strict=True)
        *terms, value = np.nan_to_num(np.transpose(rows))
        weights = np.linalg.lstsq(np.transpose(terms), value)[0]
        extra = weights[1] * terms[1]
        is_near = np.abs(weights @ terms - value).max() <= 1e-4 * np.abs(extra).max()
        if is_near and weights[1] > 0:
            return True
    return False


def mistakes_in(slope: Factor, intercept: Factor) -> set[str]:
    found = set() if intercept[1] else {"no-intercept"}
    for count, number in (slope, intercept if intercept[1] else slope):
        if number < 0:
            found.add("wrong-sign")
        if count not in ("1", "m") or abs(number) not in {1, 2} & {abs(slope[1])}:
            found.add("wrong-factor")
        elif count == "m":
            found.add("missing-average")
    return found
