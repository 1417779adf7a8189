"""Read many plain rows at once with pandas. Any row in doubt is left to `RowReader`."""

import io
import warnings

import numpy as np
import pandas as pd

from mlsteps.arrays import Matrix
from mlsteps.tools.fit.tables.records import with_one_delimiter
from mlsteps.tools.fit.tables.rows import RowReader


def read_plain(text: str, reader: RowReader) -> Matrix | None:
    """A row for each line, with nan where in doubt; None if the whole text is."""
    text, delimiter = with_one_delimiter(text, reader.layout.delimiter or ",")
    marks = {reader.assumed_decimal(column) for column in reader.chosen}
    decimal = "," if marks == {","} and delimiter != "," else "."
    if "\0" in text:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            frame = pd.read_csv(
                io.BytesIO(text.encode()),
                sep=r"\s+" if delimiter == " " else delimiter,
                header=None,
                decimal=decimal,
                skip_blank_lines=False,
                skipinitialspace=True,
                low_memory=False,
            )
    except ValueError:
        return None
    if frame.shape != (text.count("\n"), len(reader.layout.columns)):
        return None
    values = np.full((len(frame), len(reader.chosen)), np.nan, order="F")
    for j, column in enumerate(reader.chosen):
        cells, mark = frame[column.position], reader.assumed_decimal(column)
        if cells.dtype.kind in "iu" or (cells.dtype.kind == "f" and mark == decimal):
            values[:, j] = cells
        elif cells.dtype.kind == "O" and mark == decimal == ".":
            values[:, j] = pd.to_numeric(cells.astype(str), errors="coerce")
    for _, cells in frame.items():
        if cells.dtype.kind == "O":
            labels = list(filter(reader.summaries.may_label, cells.unique()))
            values[cells.isin(labels).to_numpy()] = np.nan
    if delimiter == " ":  # a short row's cells may have slid to the left
        values[frame.iloc[:, -1].isna().to_numpy()] = np.nan
    return values
