"""The same reader, for text that is pasted into the own-data page."""

import io
from typing import Any

from mlsteps.tools.fit.account import about_the_cells, about_the_rows
from mlsteps.tools.fit.tables.lines import parse_ranges
from mlsteps.tools.fit.tables.table import Choices, read_text
from mlsteps.tools.language import LANGUAGE, InputError, _


def points_in(request: dict[str, Any]) -> dict[str, Any]:
    x, y, decimal, rows = (request.get(key) for key in ("x", "y", "decimal", "rows"))
    ranges = parse_ranges(rows) if rows else None
    choices = Choices([x] if x else [], y or None, decimal or None, ranges)
    text = io.StringIO(request["text"].removeprefix("\ufeff"), newline=None)
    table = read_text(text, choices, io.BytesIO())
    names = [column.name for column in table.chosen]
    if len(names) > 2:
        raise InputError(
            _(
                "This page draws one feature, and the table has several: {names}. "
                "Choose one with --x.",
                names=", ".join(names[:-1]),
            )
        )
    points = [point for block in table.blocks() for point in block.tolist()]
    account = about_the_rows(table, len(points)) + about_the_cells(table)
    if len(table.columns) > 2:
        account.insert(0, f"x: {names[0]}, y: {names[1]}")
    return {"points": points, "names": names, "account": "\n".join(account)}


def read_pasted(request: dict[str, Any]) -> dict[str, Any]:
    """From `text`, `language` and the options, to `points`, `names` and an `account`.

    A table that cannot be read gives only a `refusal`.
    """
    previous = LANGUAGE.set(request.get("language", "en"))
    try:
        return points_in(request)
    except InputError as error:
        return {"refusal": str(error)}
    finally:
        LANGUAGE.reset(previous)
