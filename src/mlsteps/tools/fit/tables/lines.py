"""Sets of line numbers: those that `--rows` names, and those that a report names."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from mlsteps.tools.language import InputError, _

LINES_KEPT = 10
NO_END = 2**31 - 1

Ranges = list[tuple[int, int]]  # both ends are included


def parse_ranges(text: str) -> Ranges:
    ranges = []
    for part in re.split(r"[,，]", text.replace(" ", "")):
        found = re.fullmatch(r"(\d{0,9})(?:(-|–|:|\.\.)(\d{0,9}))?", part)
        if found and (found[1] or found[3]):
            first = int(found[1] or 1)
            last = int(found[3] or NO_END) if found[2] else first
            if first <= last:
                ranges.append((first, last))
                continue
        raise InputError(_("--rows takes line numbers, as in 2-9 or 2-5,7-"))
    return ranges


def write_ranges(first: int, last: int, left_out: list[int]) -> str:
    ends = [first - 1, *sorted(n for n in left_out if first <= n <= last), last + 1]
    runs = [(a + 1, b - 1) for a, b in itertools.pairwise(ends) if b > a + 1]
    return ",".join(f"{a}-{b}" if a < b else str(a) for a, b in runs)


def within(lines: np.ndarray, ranges: Ranges) -> np.ndarray:
    return np.any([(first <= lines) & (lines <= last) for first, last in ranges], 0)


@dataclass
class Lines:
    """How many lines there were of some kind, and which came first."""

    count: int = 0
    first: list[int] = field(default_factory=list)

    def add(self, lines: Sequence[int] | np.ndarray) -> None:
        self.count += len(lines)
        self.first = sorted([*self.first, *map(int, lines[:LINES_KEPT])])[:LINES_KEPT]

    def __add__(self, other: "Lines") -> "Lines":
        first = sorted(self.first + other.first)[:LINES_KEPT]
        return Lines(self.count + other.count, first)

    def __str__(self) -> str:
        more = ["..."] * (self.count > len(self.first))
        return ", ".join([*map(str, self.first), *more])
