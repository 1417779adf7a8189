"""`--predict`: a new x, read as the table's own cells are, and the line's y for it."""

import math
import re
from dataclasses import dataclass

import numpy as np

from mlsteps.tools.fit.solving import Fit
from mlsteps.tools.fit.tables.cells import read_cell
from mlsteps.tools.fit.tables.columns import Column
from mlsteps.tools.fit.tables.marks import mark_factor
from mlsteps.tools.fit.tables.table import Table
from mlsteps.tools.language import InputError, _


@dataclass(frozen=True)
class Prediction:
    asked: str
    x: list[float]
    y: float


def read_value(cell: str, column: Column, decimal: str | None) -> float:
    """nan if the cell is unreadable, in doubt, or in another unit than the column."""
    value, form = read_cell(cell)
    if column.kind == "date":
        if form.kind == "date" and form.unit == "either":
            return math.nan
        style = column.date_style if form.kind == "number" else ""
        days = column.days(np.array([value]), style, np.array([form.places]))
        return float(days[0])
    if form.kind != "number" or form.unit not in ("", column.unit):
        return math.nan
    if form.mark == ",?" and not decimal:
        return math.nan
    is_open = form.mark.endswith("?")
    return value * form.scale * (mark_factor(form, decimal or ".") if is_open else 1)


def predict(asked: str, table: Table, fit: Fit, decimal: str | None) -> Prediction:
    features = table.chosen[:-1]
    separator = ";" if ";" in asked else r"\s*[,，]\s*|\s+"
    cells = re.split(separator, asked.strip()) if len(features) > 1 else [asked]
    if len(features) == 1 and read_cell(asked)[1].mark == "," and decimal != ",":
        cells = asked.split(",")  # 70,3 may be meant as two values
    pairs = zip(cells, features, strict=False)
    x = [read_value(cell, column, decimal) for cell, column in pairs]
    y = math.nan
    if len(cells) == len(features):
        y = fit.intercept + sum(
            a * w for a, w in zip(x, fit.slopes.tolist(), strict=True)
        )
    if not math.isfinite(y):
        raise InputError(
            _(
                "--predict cannot read {asked!r}. It needs a value for each of: "
                "{names}. Put commas between them, and write each like 1200.5 or "
                "2024-01-31.",
                asked=asked,
                names=", ".join(column.name for column in features),
            )
        )
    return Prediction(asked, x, y)
