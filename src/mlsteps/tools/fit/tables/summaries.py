"""Which lines of the body are summaries, and not examples."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from mlsteps.tools.fit.tables.edges import Cut, Edges
from mlsteps.tools.fit.tables.lines import NO_END, write_ranges
from mlsteps.tools.fit.tables.rows import Body, Rows
from mlsteps.tools.fit.tables.subtotals import Subtotals, find_subtotals
from mlsteps.tools.fit.tables.words import Label
from mlsteps.tools.language import InputError, _

SHORT = 20_000  # rows


@dataclass(frozen=True)
class Summaries:
    """The examples are the lines from `first` to `last`, but for those `among` them."""

    first: int = 0
    last: int = NO_END
    among: list[int] = field(default_factory=list)

    def include(self, lines: np.ndarray) -> np.ndarray:
        is_outside = (lines < self.first) | (lines > self.last)
        return is_outside | np.isin(lines, self.among) if self.among else is_outside

    def __or__(self, other: "Summaries") -> "Summaries":
        first, last = max(self.first, other.first), min(self.last, other.last)
        return Summaries(first, last, self.among + other.among)


@dataclass(frozen=True)
class Hidden:
    """A workbook's hidden lines, and the summaries that add up only with them."""

    lines: list[int] = field(default_factory=list)
    summaries: Summaries = field(default_factory=Summaries)


def without(body: Body, lines: list[int], totals: list[int]) -> Iterator[Rows]:
    """On the way, the lines that are labelled as totals are added to `totals`."""
    for rows in body:
        kept = rows[~np.isin(rows.lines, lines)] if lines else rows
        totals += kept.lines[kept.labels >= Label.TOTAL].tolist()
        if len(kept):
            yield kept


@np.errstate(all="ignore")
def find_summaries(body: Body, is_told: bool, hidden: list[int]) -> Summaries:
    """`is_told` says that --rows has named the data, which settles every doubt."""
    if next(iter(body), None) is None:
        return Summaries()
    subtotals = find_subtotals(body, body.grid.rows <= SHORT)
    totals: list[int] = []
    edges = Edges(without(body, subtotals.certain, totals), body.grid.rows, hidden)
    cut, lines = edges.best_cut(), edges.rows.lines
    among = subtotals.certain + subtotals.stacked
    if is_told:
        proved = [
            int(lines[i]) for i in cut.proofs if edges.rows.labels[i] > Label.HINT
        ]
        return Summaries(among=among + proved)
    found = Summaries(
        int(lines[cut.start - 1]) + 1 if cut.start else 0,
        int(lines[cut.end]) - 1 if cut.end < len(lines) else NO_END,
        among,
    )
    require_nothing_wrongly_cut(edges, cut)
    require_nothing_cut_by_luck(edges, cut)
    require_nothing_wrongly_kept(edges, cut, found, subtotals, totals)
    return found


def doubt(
    reason: str, span: list[int], suspects: list[int], out: list[int]
) -> InputError:
    """`span` holds the first and the last line of data, and `out` the summaries."""
    first, last = min(span + suspects), max(span + suspects)
    message = _(
        "{reason} Say which lines are data: --rows {without} to leave out, or "
        "--rows {whole} to keep.",
        reason=reason,
        without=write_ranges(min(span), max(span), suspects + out),
        whole=write_ranges(first, last, out),
    )
    return InputError(message)


def require_nothing_wrongly_cut(edges: Edges, cut: Cut) -> None:
    lines = edges.rows.lines.tolist()
    if suspects := [lines[i] for i in edges.wrongly_cut(cut)]:
        proofs = [lines[i] for i in cut.proofs]
        reason = _(
            "Line {line} looks like data, but the summary on line {summary} "
            "leaves it out.",
            line=suspects[0],
            summary=min(proofs, key=lambda line: abs(line - suspects[0])),
        )
        raise doubt(reason, [lines[cut.start], lines[cut.end - 1]], suspects, proofs)


def require_nothing_cut_by_luck(edges: Edges, cut: Cut) -> None:
    lines = edges.rows.lines.tolist()
    if suspects := [lines[i] for i in edges.lucky_proofs(cut)]:
        reason = _(
            "Line {line} equals a total or a statistic of the other rows, but that may "
            "be chance.",
            line=suspects[0],
        )
        others = [lines[i] for i in cut.proofs if lines[i] not in suspects]
        raise doubt(reason, [lines[cut.start], lines[cut.end - 1]], suspects, others)


def require_nothing_wrongly_kept(
    edges: Edges, cut: Cut, found: Summaries, subtotals: Subtotals, totals: list[int]
) -> None:
    lines, ends = edges.rows.lines.tolist(), [cut.start, cut.end - 1]
    statistics = [lines[i] for i in ends if edges.rows.labels[i] == Label.STATISTIC]
    reasons = {
        _(
            "Line {line} is the sum of the rows above it, but more rows follow."
        ): subtotals.lone,
        _(
            "Line {line} is labelled as a total or a statistic, but its numbers do not "
            "follow from the other rows."
        ): totals + subtotals.unexplained + statistics,
        _("Line {line} is unlike the other rows: it may be a summary or a note."): [
            lines[i] for i in edges.strangers(cut)
        ],
    }
    candidates = np.array(sorted(set().union(*reasons.values())), int)
    if suspects := candidates[~found.include(candidates)].tolist():
        reason = next(text for text, own in reasons.items() if suspects[0] in own)
        span = [lines[i] for i in ends]
        raise doubt(reason.format(line=suspects[0]), span, suspects[:20], [])
