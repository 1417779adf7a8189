"""How a table was read, in words: for the command's report and for the page."""

import math

from mlsteps.tools.fit.tables import dates
from mlsteps.tools.fit.tables.columns import Column
from mlsteps.tools.fit.tables.table import Table
from mlsteps.tools.language import _


def about_a_column(column: Column) -> list[str]:
    text, scales = [], {form.scale for form in column.factors}
    if column.kind == "date":
        first = dates.as_text(column.origin)
        text.append(
            _("{name} is read as days since {first}.", name=column.name, first=first)
        )
    if column.unit:
        text.append(_("{name} is in {unit}.", name=column.name, unit=column.unit))
    if 0.01 in scales:
        text.append(_("Percentages are read as fractions: 5% is 0.05."))
    for form in [form for form in column.factors if form.scale > 1][:1]:
        cell = column.tallies[form].cell.strip()
        text.append(
            _(
                "Numbers such as {cell} are multiplied by {scale:,.0f}.",
                cell=cell,
                scale=form.scale,
            )
        )
    return text


def about_the_cells(table: Table) -> list[str]:
    """How the chosen columns were read, with each note said once."""
    notes = (note for column in table.chosen for note in about_a_column(column))
    return list(dict.fromkeys(notes))


def about_the_columns(table: Table) -> list[str]:
    *features, answer = (column.name for column in table.chosen)
    account = table.account
    text = [_("Sheet: {name}", name=account.sheet)] if account.sheet else []
    text += [f"x: {', '.join(features)}", f"y: {answer}"]
    unused = [column for column in table.columns if column not in table.chosen]
    if names := [c.name for c in unused if c.headers or c.count("number")]:
        text.append(
            _("Not used: {names} (choose with --x and --y)", names=", ".join(names))
        )
    if account.has_hidden_columns:
        text.append(_("Hidden columns are left out."))
    if account.is_transposed:
        text.append(_("The table is read across: below, a line means a column."))
    return text + about_the_cells(table)


def about_the_rows(table: Table, used: int) -> list[str]:
    account, reasons = table.account, []
    for lines, kind in [
        (account.incomplete, _("skipped, a value is missing or unreadable")),
        (account.summaries, _("skipped, a summary or what follows one")),
        (account.notes, _("not data, a title or a note")),
        (account.hidden, _("hidden in the workbook")),
        (account.left_out, _("left out by --rows")),
    ]:
        if lines.count:
            reasons.append(_("{kind}: line {places}", kind=kind, places=lines))
    unreadable = [
        tally
        for column in table.chosen
        for form, tally in column.tallies.items()
        if math.isnan(column.factors.get(form, math.nan))
        and form.kind not in ("blank", "missing")
        and tally.line in account.incomplete.first
    ]
    for tally in sorted(unreadable, key=lambda tally: tally.line)[:1]:
        reasons.append(_("{cell!r} is not a number.", cell=tally.cell[:30]))
    for line in account.misfits.first[:1]:
        reasons.append(_("Line {line} has too many cells, or too few.", line=line))
    counts = _(
        "Rows: {used:,} used, {skipped:,} skipped",
        used=used,
        skipped=account.skipped.count,
    )
    return [counts, *(f"  {reason}" for reason in reasons)]
