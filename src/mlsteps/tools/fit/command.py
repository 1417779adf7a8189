"""Stream a table through the fit, and write what was asked for."""

import argparse
import contextlib
import csv
import io
import math
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

from mlsteps.arrays import Matrix
from mlsteps.tools.fit import outputs, script
from mlsteps.tools.fit.solving import Fit, solve
from mlsteps.tools.fit.summary import Summary, block_rows
from mlsteps.tools.fit.tables.table import Table
from mlsteps.tools.language import InputError, _
from mlsteps.tools.user_files import open_file

LONG_FILE = 20 * 10**6  # bytes; from here on there is a progress bar
DOTS = 2000  # at most, in a figure
PICTURES = (".png", ".svg", ".pdf", ".jpg", ".jpeg")


class Sample:
    """An even choice of rows from a stream: those that drew the lowest lots."""

    def __init__(self, columns: int) -> None:
        self.rng = np.random.default_rng(0)
        self.rows, self.lots = np.empty((0, columns)), np.empty(0)

    def add(self, block: Matrix) -> None:
        lots = np.append(self.lots, self.rng.random(len(block)))
        kept = lots.argsort()[:DOTS]
        self.rows, self.lots = np.vstack([self.rows, block])[kept], lots[kept]


def with_progress(table: Table, file: BinaryIO, size: int) -> Iterator[Matrix]:
    if size < LONG_FILE or not sys.stderr.isatty():
        yield from table.blocks()
        return
    from tqdm import tqdm

    with tqdm(total=size, unit="B", unit_scale=True, leave=False) as bar:
        for block in table.blocks():
            bar.update(file.tell() - bar.n)
            yield block


def rereadable(source: BinaryIO, stack: contextlib.ExitStack) -> BinaryIO:
    """Both ends of a file are sampled first, which a pipe does not allow."""
    if source.seekable():
        return source
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(source, copy)
    return copy


def clean_csv_path(script_path: Path) -> Path:
    return script_path.with_name(f"{script_path.stem}_data.csv")


def targets_of(options: argparse.Namespace) -> list[Path]:
    if options.plot and options.plot.suffix.lower() not in PICTURES:
        raise InputError(
            _(
                "--plot needs a name that ends in {endings}.",
                endings=", ".join(PICTURES),
            )
        )
    if options.script and options.script.suffix != ".py":
        raise InputError(_("--script needs a name that ends in .py."))
    written = [options.script, clean_csv_path(options.script)] if options.script else []
    return written + ([options.plot] if options.plot else [])


def checked_fit(summary: Summary, table: Table) -> Fit:
    fit = solve(summary, [column.name for column in table.chosen[:-1]])
    if not all(map(math.isfinite, [fit.intercept, fit.cost, *fit.slopes])):
        raise InputError(
            _("The numbers are too large to compute with: change their unit.")
        )
    return fit


def fit_file(options: argparse.Namespace) -> tuple[Table, Fit, list[Path]]:
    """The table, its fit, and the files that were written."""
    targets = targets_of(options)
    with contextlib.ExitStack() as stack:
        is_piped = str(options.file) == "-"
        source = (
            sys.stdin.buffer
            if is_piped
            else stack.enter_context(open_file(options.file))
        )
        outputs.require_free(targets, source, options.force)
        drafts = stack.enter_context(outputs.drafts(targets))
        file = rereadable(source, stack)
        size = file.seek(0, io.SEEK_END)
        table = Table(file, options.x, options.y, options.decimal)
        names = [column.name for column in table.chosen]
        summary, sample, clean = Summary(len(names) - 1), Sample(len(names)), None
        if options.script:
            path = drafts[clean_csv_path(options.script)]
            clean = stack.enter_context(
                path.open("w", encoding="utf-8-sig", newline="")
            )
            script.write_header(clean, names)
        for block in with_progress(table, file, size):
            for part in np.array_split(block, 1 + len(block) // block_rows(len(names))):
                summary.add(part[:, :-1], part[:, -1])
            if options.plot:
                sample.add(block)
            if clean:
                csv.writer(clean, lineterminator="\n").writerows(block.tolist())
        fit = checked_fit(summary, table)
        if options.script:
            text = script.program(path.name, names[:-1], summary.rows)
            drafts[options.script].write_text(text, encoding="utf-8")
        if options.plot:
            from mlsteps.tools.fit.figure import (
                save_figure,
            )  # matplotlib is slow to import

            save_figure(drafts[options.plot], sample.rows, names, fit)
    return table, fit, targets
