"""Stream a table through the fit, and write what was asked for."""

import argparse
import contextlib
import csv
import io
import math
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from mlsteps.arrays import Matrix
from mlsteps.tools.fit import outputs, script
from mlsteps.tools.fit.predicting import predict
from mlsteps.tools.fit.report import Result
from mlsteps.tools.fit.scoring import Folds, nearly_repeating
from mlsteps.tools.fit.solving import Fit, solve, too_large
from mlsteps.tools.fit.summary import Summary, merged
from mlsteps.tools.fit.tables.lines import parse_ranges
from mlsteps.tools.fit.tables.table import Choices, Table, read_file
from mlsteps.tools.language import InputError, _
from mlsteps.tools.user_files import open_file

LONG_FILE = 20 * 10**6  # bytes; from here on there is a progress bar
SCRATCH_IN_MEMORY = 30 * 10**6  # bytes; more goes to a temporary file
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


class Watched(io.BufferedReader):
    """A file that moves a progress bar as its text is decoded."""

    bar: Any

    def read1(self, size: int = -1) -> bytes:
        self.bar.update(self.tell() - self.bar.n)
        return super().read1(size)


def with_progress(file: BinaryIO, stack: contextlib.ExitStack) -> BinaryIO:
    size = os.fstat(file.fileno()).st_size
    if size < LONG_FILE or not sys.stderr.isatty():
        return file
    from tqdm import tqdm

    watched = Watched(io.FileIO(file.fileno(), closefd=False))
    bar = tqdm(total=size, unit="B", unit_scale=True, leave=False)
    watched.bar = stack.enter_context(bar)
    return watched


def rereadable(source: BinaryIO, path: Path, stack: contextlib.ExitStack) -> BinaryIO:
    """A copy of anything but a file on disk. On Windows, pipes claim to be seekable."""
    if str(path) != "-" and path.is_file():
        return source
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(source, copy)
    copy.seek(0)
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
        raise too_large()
    return fit


def read_table(
    source: BinaryIO, options: argparse.Namespace, stack: contextlib.ExitStack
) -> Table:
    rows = None if options.rows is None else parse_ranges(options.rows)
    choices = Choices(options.x, options.y, options.decimal, rows, options.sheet)
    scratch = stack.enter_context(tempfile.SpooledTemporaryFile(SCRATCH_IN_MEMORY))  # noqa: SIM115
    file = with_progress(rereadable(source, options.file, stack), stack)
    return read_file(file, choices, scratch)


def fit_file(options: argparse.Namespace) -> tuple[Result, list[Path]]:
    """What was found, and the files that were written."""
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
        table = read_table(source, options, stack)
        names = [column.name for column in table.chosen]
        folds, sample, clean = Folds(len(names) - 1), Sample(len(names)), None
        if options.script:
            path = drafts[clean_csv_path(options.script)]
            clean = stack.enter_context(
                path.open("w", encoding="utf-8-sig", newline="")
            )
            script.write_header(clean, names)
        for block in table.blocks():
            folds.add(block)
            if options.plot:
                sample.add(block)
            if clean:
                csv.writer(clean, lineterminator="\n").writerows(block.tolist())
        fit = checked_fit(merged(folds.parts), table)
        asked = [predict(text, table, fit, options.decimal) for text in options.predict]
        result = Result(table, fit, folds, folds.score(), nearly_repeating(fit), asked)
        if options.script:
            text = script.program(path.name, names[:-1], fit.summary.rows)
            drafts[options.script].write_text(text, encoding="utf-8")
        if options.plot:
            from mlsteps.tools.fit import figure  # matplotlib is slow to import

            figure.save_figure(drafts[options.plot], sample.rows, names, fit)
    return result, targets
