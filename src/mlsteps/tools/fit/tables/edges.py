"""The rows at the top and the bottom of the body must earn their place in it."""

import functools
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.fit.tables.rows import Rows
from mlsteps.tools.fit.tables.statistics import Match, Moments, Reference, spacing
from mlsteps.tools.fit.tables.words import Label

TOP, BOTTOM = 10, 30  # how many rows at each edge are examined
SAMPLE = 4000  # about so many of the rows between them are kept

# A match counts if its chance is below these. The less else speaks for it, the lower.
# A *bare* row has no label, and no odd shape.
ONE_COLUMN_OF_A_TOTAL = 0.05
HINTED = 0.02
BARE_SUM, BARE_MEAN, BARE = 5e-3, 1e-3, 1e-4
AMID_DATA = 1e-7
SURE = 1e-6  # bare matches that count, but are likelier than this, are a doubt
TRIES = 10  # a bare row may be any of about so many statistics
# Each row has a part in these, so they show where the data ends. An extreme or a median
# stays the same when rows are left out.
FIRM = ("sum", "mean", "mixed", "spread", "variance", "count")


@dataclass(frozen=True)
class Cut:
    """Rows `start` to `end` of the edges are data, which `proofs` sum up."""

    start: int
    end: int
    proofs: tuple[int, ...] = ()


class Edges:
    def __init__(self, body: Iterable[Rows], count: int, hidden: Sequence[int]) -> None:
        """`count` is roughly how many rows there are. `hidden` lines leave no gap."""
        parts, stride = iter(body), 1 + count // SAMPLE
        self.rows = next(parts)
        self.middle = Moments.of(self.rows.values[:, :0])
        samples = [self.rows.values[:, :0]]
        for part in itertools.chain([self.rows[:0]], parts):
            rows = self.rows + part
            inner = rows.values[:, TOP : max(TOP, len(rows) - BOTTOM)]
            self.middle += Moments.of(inner)
            samples.append(inner[:, ::stride].copy())
            self.rows = rows[:TOP] + rows[TOP + inner.shape[1] :]
        self.sample = np.hstack(samples)
        self.rows.labels[self.rows.labels == Label.REPEATED] = Label.NONE
        self.step = np.nan_to_num(np.fmin.reduce(self.rows.steps[:, :TOP], axis=1))
        self.grid = spacing(self.rows.values, self.rows.steps)
        # A blank line, or a line of words, sets a row apart if the others have none.
        places = self.rows.lines - np.searchsorted(hidden, self.rows.lines)
        self.is_apart = np.diff(places, prepend=places[0]) > 1
        self.is_apart[TOP : TOP + 1] &= not self.sample.size
        self.is_apart &= self.is_apart.sum() <= 2
        self.reference = functools.cache(self.reference_of)

    def reference_of(self, start: int, end: int) -> Reference:
        values = self.rows.values[:, start:end]
        split = max(TOP - start, 0)
        ordered = np.hstack([values[:, :split], self.sample, values[:, split:]])
        return Reference(
            ordered, self.middle + Moments.of(values), self.step, self.grid
        )

    def match(self, i: int, start: int, end: int) -> Match:
        row, step = self.rows.values[:, i], self.rows.steps[:, i]
        return self.reference(start, end).match(row, step)

    def is_odd(self, i: int, start: int, end: int) -> bool:
        """Whether its shape sets it apart: in its other cells, or by more decimals."""
        finest = np.fmin.reduce(self.rows.steps[:, start:end], axis=1)
        is_finer = end - start > 4 and (self.rows.steps[:, i] < finest / 2).all()
        return bool(self.rows.is_odd[i] or self.is_apart[i] or is_finer)

    def is_bare(self, i: int, start: int, end: int) -> bool:
        """Whether nothing but arithmetic could say that it is no example."""
        return not (self.rows.labels[i] or self.is_odd(i, start, end))

    def is_proved(self, i: int, match: Match, start: int, end: int) -> bool:
        label, filled = self.rows.labels[i], np.isfinite(self.rows.values[:, i]).sum()
        if label >= Label.TOTAL:
            bar = {"sum": ONE_COLUMN_OF_A_TOTAL, "mean": BARE_MEAN}
            return match.statistic in ("sum", "mean", "mixed") or (
                match.partial_chance < bar.get(match.partial_statistic, 0)
            )
        if label == Label.STATISTIC:
            is_common = match.partial_statistic in ("sum", "mean", "spread", "q2")
            return match.chance <= 1 or (is_common and match.partial_chance < BARE_SUM)
        if label or (filled > 1 and self.is_odd(i, start, end)):
            return match.chance < HINTED
        bar = {"sum": BARE_SUM} | dict.fromkeys(["mixed", "mean", "spread"], BARE_MEAN)
        return match.chance < bar.get(match.statistic, BARE)

    def look_like_data(self, which: Iterable[int], start: int, end: int) -> list[int]:
        """Those that lie about the others' range, or carry on a steady rise or fall."""
        reference = self.reference(start, end)
        rises = np.diff(reference.values)
        trend = (rises >= 0).all(axis=1) * 1 - (rises <= 0).all(axis=1)

        def carries_on(i: int) -> bool:
            beside = reference.values[:, -1 if i >= end else 0]
            change = (self.rows.values[:, i] - beside) * (1 if i >= end else -1)
            return bool((change * trend > 0).any())

        return [
            i
            for i in which
            if self.rows.labels[i] <= Label.HINT
            and np.isfinite(self.rows.values[:, i]).all()
            and (
                reference.distance(self.rows.values[:, i]).max() < 0.25 or carries_on(i)
            )
        ]

    def proofs(self, outside: range, start: int, end: int) -> tuple[int, ...]:
        """Which of the rows beyond one edge are summaries of the rows within."""
        rows = self.rows[outside.start : outside.stop]
        reference = self.reference(start, end)
        if (reference.moments.low == reference.moments.high).all():
            return ()  # rows that are all alike are no table, whatever adds them up
        hopeful = reference.may_match(rows.values, rows.steps)
        matches = {
            i: self.match(i, start, end)
            for i in itertools.compress(outside, hopeful | (rows.labels > 0))
        }
        if not matches:
            return ()
        matched = {i: match for i, match in matches.items() if match.statistic}
        statistics = {m.statistic for m in matched.values() if m.chance < HINTED}
        bare = [i for i in matched if self.is_bare(i, start, end)]
        chance = np.prod([m.chance for m in matched.values()]) * TRIES ** len(bare)
        if len(statistics) == len(outside) > 1 and chance < BARE / 2:
            return tuple(outside)  # each is another statistic, which is no accident
        proved = [
            i for i, match in matches.items() if self.is_proved(i, match, start, end)
        ]
        lucky = [i for i in bare if matched[i].chance >= HINTED]
        others = [i for i in outside if i not in proved and i not in matched] + lucky
        is_few = reference.moments.count.max() < 5  # too few to show what data is like
        if proved and others and (is_few or self.look_like_data(others, start, end)):
            # Many rows have been tried, so an unlabelled match must be the rarer.
            proved = [
                i
                for i in proved
                if self.rows.labels[i] > Label.HINT
                or matches[i].chance < (BARE if self.rows.labels[i] else AMID_DATA)
                or (matches[i].statistic == "sum" and matches[i].chance < BARE / 10)
            ]
        # A statistic that is not firm ends the data only if it stands right beside it.
        is_firm = any(
            (matches[i].statistic or matches[i].partial_statistic) in FIRM
            and min(matches[i].chance, matches[i].partial_chance) < BARE_SUM
            for i in proved
        )
        nearest = outside[0] if outside and outside[0] >= end else start - 1
        is_firm &= not is_few
        return tuple(proved) if nearest in proved or is_firm else ()

    def cuts(self) -> Iterator[Cut]:
        count = len(self.rows)
        is_long = bool(self.sample.size)
        for start in range(min(TOP, count // 2) + 1):
            # Both edges are searched together only where the top row calls for it.
            ends = range(count, max(start + 2, TOP * is_long, count - BOTTOM) - 1, -1)
            is_marked = self.rows.is_marked[:start]
            for end in ends if start < 2 or is_marked.all() else ends[:1]:
                above = self.proofs(range(start), start, end) if start else ()
                if above or not start:
                    below = self.proofs(range(end, count), start, end)
                    if below or end == count:
                        yield Cut(start, end, above + below)

    def best_cut(self) -> Cut:
        """The one that explains most rows; of those, the one that leaves out fewest."""
        return max(
            self.cuts(),
            key=lambda cut: (len(cut.proofs), cut.end - cut.start),
            default=Cut(0, len(self.rows)),
        )

    def lucky_proofs(self, cut: Cut) -> list[int]:
        """Bare rows that the cut takes for summaries, on too little evidence."""
        matches = {i: self.match(i, cut.start, cut.end) for i in cut.proofs}
        bare = [i for i in matches if self.is_bare(i, cut.start, cut.end)]
        if any(matches[i].partial_statistic == "sum" for i in matches if i not in bare):
            return []  # a marked total leaves them out as well
        # Two rows that match the same statistic are one coincidence and its repeat.
        chances = {
            match.statistic: match.chance
            for i, match in matches.items()
            if i in bare or match.statistic in FIRM
        }
        return bare if math.prod(chances.values()) > SURE else []

    def wrongly_cut(self, cut: Cut) -> list[int]:
        """Rows that the cut leaves out, though they may be examples."""
        first_below = min(
            (i for i in cut.proofs if i >= cut.end), default=len(self.rows)
        )
        unexplained = [
            i
            for i in [*range(cut.start), *range(cut.end, len(self.rows))]
            if i not in cut.proofs and not self.match(i, cut.start, cut.end).statistic
        ]
        alike = self.look_like_data(unexplained, cut.start, cut.end)
        # What follows a summary goes with it, unless it is like a further run of data.
        is_run = len(alike) > 2 and 2 * len(alike) > len(unexplained)
        return alike if is_run else [i for i in alike if i < first_below]

    def is_of_another_kind(self, row: Vector, reference: Reference) -> bool:
        """As a year is among prices, or a ratio such as 0.3 among hundreds."""
        low, high = reference.moments.low, reference.moments.high
        is_year = (row % 1 == 0) & (row > 1950) & (row < 2050)
        is_tiny = (row != 0) & (np.abs(row) < low / 25) & (high < 10 * low)
        is_sorted = (np.diff(reference.values) >= 0).all(axis=1)
        distance, count = reference.distance(row), reference.moments.count.min()
        if (is_year & (distance > 5)).any() and not is_sorted.all():
            return bool((is_year | (distance > 0)).all())
        return bool(
            is_tiny.any() and distance.all() and not is_sorted.any() and count > 6
        )

    def may_total_more(self, row: Vector, reference: Reference) -> bool:
        """As the world's total does, beside a list of only some countries.

        Where a few rows dwarf the rest, or the rows go by size, a giant is no surprise.
        """
        total, rises = reference.moments.total, np.diff(reference.values)
        is_sorted = (rises >= 0).all(axis=1) | (rises <= 0).all(axis=1)
        is_even = total > 4 * reference.moments.high
        return bool((is_even & ~is_sorted & (row >= total) & (row < 1.5 * total)).all())

    def is_stranger(self, i: int, start: int, end: int) -> bool:
        """Whether a row just beyond these has too little in common with them."""
        row, reference = self.rows.values[:, i], self.reference(start, end)
        match, distance = self.match(i, start, end), reference.distance(row)
        if np.isnan(row).any() or reference.moments.count.min() < 4:
            return False
        if match.partial_statistic == "sum" and match.partial_chance < BARE:
            return True
        sizes = [{reference.moments.count.max(), len(row) - k} for k in (0, 1)]
        if self.rows.lines[i] == 1 and set(row) in sizes:  # its own size, as in 506,13
            return bool(distance.max() > 0.2)
        if self.is_of_another_kind(row, reference) or self.may_total_more(
            row, reference
        ):
            return True
        is_apart = self.is_apart[start if i < start else end]
        if is_apart and (distance.min() > 0 or distance.max() > 0.5):
            return True
        is_marked = self.rows.is_marked[i] or is_apart
        return bool(is_marked and (distance.min() > 0.5 or distance.max() > 5))

    def strangers(self, cut: Cut) -> list[int]:
        """Rows that the cut keeps, though they may not be examples."""
        start, end = cut.start, cut.end
        trials = [(start, start + 1, end)]
        for last in range(end - 1, max(start + 3, end - 6), -1):
            is_marked = self.rows.is_marked[last:end]
            distances = map(
                self.reference(start, last).distance, self.rows.values.T[last:end]
            )
            are_outside = all(each.min() > 0 for each in distances)
            if last == end - 1 or self.is_apart[last] or is_marked.all() or are_outside:
                trials += [(i, start, last) for i in range(last, end)]
        trials = trials if end - start > 4 else []
        return sorted(
            {i for i, first, last in trials if self.is_stranger(i, first, last)}
        )
