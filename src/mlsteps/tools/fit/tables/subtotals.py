"""Find the rows, anywhere in the body, that add up the run of rows above them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from mlsteps.arrays import Matrix, Vector
from mlsteps.tools.fit.tables.rows import Rows
from mlsteps.tools.fit.tables.statistics import ROUNDING, slack_of_sum, spacing
from mlsteps.tools.fit.tables.words import Label

WORTH_A_TRY = 0.03  # the chance below which a match may start a chain of subtotals
BEYOND_CHANCE = 1e-5
FIRST_WINDOW = 64  # rows; it doubles while nothing is found, to keep the search linear
LEVELS_KEPT = 200


@dataclass(frozen=True)
class Hit:
    line: int
    chance: float
    label: int
    is_odd: bool
    length: int  # of its run; 0 if it stands right below another, and sums up more


@dataclass
class Subtotals:
    """Line numbers."""

    certain: list[int] = field(default_factory=list)
    stacked: list[int] = field(default_factory=list)  # such as the grand total
    lone: list[int] = field(default_factory=list)  # the end of the body, or a doubt
    unexplained: list[int] = field(default_factory=list)  # labelled like the certain


class Scan:
    """Walks down the rows. A *state* holds the sums and counts of the data so far."""

    def __init__(self, first: Rows) -> None:
        self.step = np.nan_to_num(np.fmin.reduce(first.steps[:, :50], axis=1))[:, None]
        self.grid = spacing(first.values[:, :500], first.steps[:, :500])[:, None]
        self.state = np.zeros((2, len(self.step), 1))
        self.starts = [self.state]  # the state at the start of each run
        self.hits: list[Hit] = []
        self.failed: list[int] = []  # labelled as totals, but not adding up
        self.hints = 0  # rows with a weaker label, or an odd shape
        self.hints_borne_out = 0
        self.length = 0  # of the current run

    def chances(self, rows: Rows, sums: Matrix, counts: Matrix) -> Vector:
        """For each row, of matching its run by luck; infinite if it does not match."""
        size = np.abs(rows.values)
        tolerance = rows.steps / 2 + ROUNDING * size
        slack, gap = slack_of_sum(self.step, counts), np.abs(rows.values - sums)
        is_sum, is_blank = (gap <= tolerance + slack) & (counts > 0), np.isnan(size)
        width = np.maximum(np.maximum(2 * gap, rows.steps), self.grid)
        each = np.where(is_sum, np.fmin(width / size, 1), 1)
        worst = np.where(is_blank, 0, each).max(axis=0)
        chances = np.sqrt(each.prod(axis=0) * worst)  # columns tend to match together
        is_mean = np.abs(rows.values - sums / counts) <= tolerance + slack / counts
        is_mean &= counts > 1
        matches = (is_sum | is_blank).all(axis=0)
        matches |= rows.is_marked & (is_sum | is_mean | is_blank).all(axis=0)
        matches |= (rows.labels >= Label.REPEATED_TOTAL) & (each.min(axis=0) < 0.05)
        return np.where(matches, chances, np.inf)

    def close_run(self, rows: Rows, i: int, chance: float) -> None:
        line, label = int(rows.lines[i]), int(rows.labels[i])
        if np.isfinite(chance):
            self.hits.append(Hit(line, chance, label, rows.is_odd[i], self.length))
            self.hints_borne_out += rows.is_marked[i] and label < Label.REPEATED_TOTAL
        else:
            self.failed.append(line)
        if self.length:
            self.starts = [self.starts[0], *self.starts[1:][-LEVELS_KEPT:], self.state]
        self.length = 0

    def higher_level(self, row: Rows) -> float:
        """Right below a subtotal, a row may sum up several runs."""
        runs = self.state - np.concatenate(self.starts[:-1], axis=2)
        chance = float(self.chances(row, *runs).min())
        return chance if row.is_marked[0] or chance < WORTH_A_TRY / 10 else np.inf

    def is_plain(self, rows: Rows, filled: np.ndarray) -> bool:
        """A quick look, which shows of most long stretches that they hold no sum."""
        if rows.is_marked.any() or self.length < FIRST_WINDOW:
            return False
        sums, counts = (self.state - self.starts[-1])[..., 0]
        slack = slack_of_sum(self.step[:, 0], counts + len(rows))
        slack += np.fmax.reduce(rows.steps, axis=1)
        may_match = np.ones(len(rows), bool)
        for j, column in enumerate(np.where(filled, rows.values, 0)):
            gaps = np.abs(sums[j] + column.cumsum() - 2 * column)
            may_match &= (gaps <= slack[j] + ROUNDING * np.abs(column)) | ~filled[j]
        return not may_match.any()

    def advance(self, rows: Rows) -> int:
        """Go as far as the next row that closes a run. Returns how far that was."""
        if not self.length and self.hits and len(self.starts) > 1:
            chance = self.higher_level(rows[:1])
            if np.isfinite(chance):
                self.hints += rows.labels[0] < Label.REPEATED_TOTAL
                self.close_run(rows, 0, chance)
                return 1
        filled = np.isfinite(rows.values)
        if self.is_plain(rows, filled):
            sums = np.sum(rows.values, axis=1, where=filled), filled.sum(axis=1)
            self.state = self.state + np.array(sums)[..., None]
            self.length += len(rows)
            return len(rows)
        own = np.array([np.where(filled, rows.values, 0), filled])
        after = self.state + own.cumsum(axis=2)
        chances = self.chances(rows, *(after - own - self.starts[-1]))
        lengths = self.length + np.arange(len(rows))
        is_marked = rows.is_marked
        is_chain = sum(hit.length > 1 for hit in self.hits[:50]) > 1
        is_likely = (chances < WORTH_A_TRY) & ((lengths > 1) | is_chain)
        closes = is_likely | (rows.labels >= Label.REPEATED_TOTAL)
        closes |= is_marked & np.isfinite(chances) & (lengths > 1)
        i = int(closes.argmax()) if closes.any() else len(rows)
        if i:
            self.state, self.length = after[..., i - 1 : i].copy(), self.length + i
        self.hints += (is_marked & (rows.labels < Label.REPEATED_TOTAL))[: i + 1].sum()
        if i < len(rows):
            self.close_run(rows, i, float(chances[i]))
        return i + (i < len(rows))

    def add(self, rows: Rows) -> None:
        start, window = 0, FIRST_WINDOW if self.length < 1000 else len(rows)
        while start < len(rows):
            start += self.advance(rows[start : start + window])
            window = 2 * window if self.length else FIRST_WINDOW

    @property
    def is_misled(self) -> bool:
        """Whether the hints mark a category, a few of whose rows match by luck."""
        return 0 < 2 * self.hints_borne_out <= self.hints

    def verdict(self) -> Subtotals:
        """Subtotals come in chains, which reach to the end of the table."""
        hits = self.hits
        runs = [hit for hit in hits if hit.length]
        chance = np.prod([hit.chance * (0.03 if hit.is_odd else 1) for hit in runs])
        is_labelled = sum(hit.label > 0 for hit in runs) > 1
        reaches_end = self.length <= max([20, *(2 * hit.length for hit in runs)])
        if len(runs) > 1 and (is_labelled or (chance < BEYOND_CHANCE and reaches_end)):
            stacked = [hit.line for hit in hits if not hit.length]
            return Subtotals([hit.line for hit in runs], stacked, [], self.failed)
        return Subtotals(
            certain=[hit.line for hit in hits if hit.label == Label.SUBTOTAL],
            lone=[
                hit.line
                for hit in runs
                if hit.chance < BEYOND_CHANCE * 10 and hit.length > 2
            ],
        )


def without_hints(rows: Rows) -> Rows:
    labels = np.where(rows.labels >= Label.REPEATED_TOTAL, rows.labels, 0)
    return replace(rows, labels=labels, is_odd=np.zeros(len(rows), bool))


def scan(body: Iterable[Rows]) -> Subtotals:
    found = None
    for rows in body:
        found = found or Scan(rows)
        found.add(rows)
        if found.is_misled and found.hints > 1000:
            break
    if found and found.is_misled:
        return scan(map(without_hints, body))
    return found.verdict() if found else Subtotals()


def find_subtotals(body: Iterable[Rows], is_short: bool) -> Subtotals:
    """A short table is also tried with a grand total first, and from the bottom up."""
    found = scan(body)
    parts = list(body) if is_short else []
    if parts and len(found.certain) < 2:
        rows = sum(parts[1:], parts[0])
        for other in (rows[1:], rows[::-1]):
            tried = scan([other] if len(other) else [])
            if len(tried.certain) > len(found.certain):
                return tried
    return found
