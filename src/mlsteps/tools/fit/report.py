"""What `mlsteps fit` says: as JSON, and in words for a beginner."""

import math
from typing import Any

from mlsteps.tools.fit import forecast
from mlsteps.tools.fit.solving import Fit
from mlsteps.tools.fit.tables.rows import Lines
from mlsteps.tools.fit.tables.table import Table
from mlsteps.tools.language import _, lesson_pointer


def skipped(table: Table) -> Lines:
    both = Lines()
    for lines in (table.reader.incomplete, table.reader.totals):
        both.take(Lines(lines.count, lines.first))
    return both


def as_json(table: Table, fit: Fit) -> dict[str, Any]:
    return {
        "x": [column.name for column in table.chosen[:-1]],
        "y": table.chosen[-1].name,
        "rows": fit.summary.rows,
        "skipped": skipped(table).count,
        "first_skipped_lines": skipped(table).first,
        "first_note_lines": table.reader.notes.first,
        "intercept": fit.intercept,
        "slopes": fit.slopes.tolist(),
        "cost": fit.cost,
        "r_squared": fit.r_squared,
        "max_learning_rate": fit.max_learning_rate,
        "steps_unscaled": forecast.unscaled(fit).steps,
        "steps_scaled": forecast.standardized(fit).steps,
    }


def about_the_table(table: Table, fit: Fit) -> list[str]:
    *features, answer = (column.name for column in table.chosen)
    text = [_("Sheet: {name}", name=table.sheet)] if table.sheet else []
    text += [f"x: {', '.join(features)}", f"y: {answer}"]
    unused = [c for c in table.layout.columns if c not in table.chosen]
    if names := [c.name for c in unused if c.headers or c.is_numeric]:
        text.append(
            _("Not used: {names} (choose with --x and --y)", names=", ".join(names))
        )
    if any(column.has_percentages for column in table.chosen):
        text.append(_("Percentages are read as fractions: 5% is 0.05."))
    text.append(
        _(
            "Rows: {used:,} used, {skipped:,} skipped",
            used=fit.summary.rows,
            skipped=skipped(table).count,
        )
    )
    for lines, kind in [
        (table.reader.incomplete, _("skipped, a value is missing or unreadable")),
        (table.reader.totals, _("skipped, a total or an average")),
        (table.reader.notes, _("not data, a title or a note")),
    ]:
        if lines.count:
            places = ", ".join(
                [*map(str, lines.first), *["..."] * (lines.count > len(lines.first))]
            )
            text.append("  " + _("{kind}: line {places}", kind=kind, places=places))
    if cell := table.reader.unreadable:
        text.append("  " + _("{cell!r} is not a number.", cell=cell))
    if line := table.reader.misfit:
        text.append("  " + _("Line {line} has too many cells, or too few.", line=line))
    if fit.summary.rows == len(table.chosen):
        text.append(_("With as few rows as parameters, a perfect fit proves nothing."))
    return text


def equation(table: Table, fit: Fit) -> str:
    """With enough digits to predict from, even where x is a year or a timestamp."""
    *features, answer = (column.name for column in table.chosen)
    spread = math.hypot(*fit.summary.triangle[1:, -1]) / math.sqrt(fit.summary.rows)
    cancelled = abs(fit.intercept) / spread if spread else 0
    digits = min(6 + int(math.log10(max(cancelled, 1))), 16)
    terms = [
        f"{'-' if slope < 0 else '+'} {abs(slope):.{digits}g} * {name}"
        for slope, name in zip(fit.slopes, features, strict=True)
    ]
    return f"{answer} = {fit.intercept:.{digits}g} {' '.join(terms)}"


def about_a_descent(kind: str, expected: forecast.Forecast) -> str:
    steps = (
        f"{expected.steps:,}"
        if expected.steps is not None
        else f"> {forecast.MOST_STEPS:.0e}"
    )
    return "  " + _(
        "{kind}, at rate {rate:.3g}: steps needed: {steps}",
        kind=kind,
        rate=expected.rate,
        steps=steps,
    )


def as_text(table: Table, fit: Fit) -> str:
    return "\n".join(
        [
            *about_the_table(table, fit),
            "",
            _("The best line:"),
            f"  {equation(table, fit)}",
            "  "
            + _(
                "Cost J = {cost:.6g}: it typically misses by {miss:.4g}.",
                cost=fit.cost,
                miss=math.sqrt(2 * fit.cost),
            ),
            "  "
            + _(
                "R^2 = {r2:.4f}: it explains {r2:.1%} of the variance of y.",
                r2=fit.r_squared,
            ),
            "",
            _(
                "Gradient descent on these numbers diverges at any learning rate "
                "above {rate:.4g}.",
                rate=fit.max_learning_rate,
            ),
            "  " + lesson_pointer("learning-rate"),
            _("From zero, until the cost has fallen 99.9999% of the way:"),
            about_a_descent(_("as they are"), forecast.unscaled(fit)),
            about_a_descent(_("with x standardized"), forecast.standardized(fit)),
            "  " + lesson_pointer("multiple-features"),
        ]
    )
