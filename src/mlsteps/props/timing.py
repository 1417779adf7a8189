"""Timing that a busy computer disturbs as little as possible."""

from collections.abc import Callable
from time import perf_counter


def milliseconds(function: Callable, *arguments: object) -> float:
    """The quickest of several runs: other programs can only slow one down."""
    runs: list[float] = []
    while len(runs) < 3 or (len(runs) < 20 and sum(runs) < 30):
        began = perf_counter()
        function(*arguments)
        runs.append(1000 * (perf_counter() - began))
    return min(runs)
