"""The options of `mlsteps fit`. Its work is imported only when it is run."""

import argparse
from pathlib import Path

from mlsteps.tools.console import print_json
from mlsteps.tools.language import _


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, help=_("text or .xlsx; - for standard input")
    )
    parser.add_argument(
        "--x",
        action="append",
        default=[],
        metavar="COL",
        help=_("a feature, by name or by position from 1; may be repeated"),
    )
    parser.add_argument(
        "--y", metavar="COL", help=_("default: the last column of numbers")
    )
    parser.add_argument(
        "--decimal",
        choices=[".", ","],
        metavar="MARK",
        help=_("the decimal mark, . or , where the file leaves it in doubt"),
    )
    parser.add_argument(
        "--rows",
        metavar="LINES",
        help=_("the lines that are data, as in 2-9 or 2-5,7-"),
    )
    parser.add_argument(
        "--sheet", metavar="NAME", help=_("a workbook's sheet, by name or by position")
    )
    parser.add_argument(
        "--predict",
        action="extend",
        nargs="+",
        default=[],
        metavar="X",
        help=_("predict y for a new x, such as 70; with two features, 70,3"),
    )
    parser.add_argument(
        "--plot", type=Path, metavar="OUT", help=_("draw the figures, as in fit.png")
    )
    parser.add_argument(
        "--script",
        type=Path,
        metavar="OUT",
        help=_("write a program NAME.py, and its clean table NAME_data.csv"),
    )
    parser.add_argument(
        "--force", action="store_true", help=_("replace those files if they exist")
    )
    parser.add_argument("--json", action="store_true", help=_("print JSON"))


def run(options: argparse.Namespace) -> int:
    from mlsteps.tools.fit import report
    from mlsteps.tools.fit.command import fit_file

    result, written = fit_file(options)
    if options.json:
        print_json(report.as_json(result))
    else:
        notes = [_("Wrote {path}", path=path) for path in written]
        print(report.as_text(result), *notes, sep="\n")
    return 0
