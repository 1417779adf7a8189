"""The options of `mlsteps check`. Its work is imported only when it is run."""

import argparse
from pathlib import Path

from mlsteps.tools.console import print_json
from mlsteps.tools.language import _


def describe(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _(
        "This runs the file's functions, and is no sandbox. "
        "Exit status: 0 all right, 1 a mistake, 2 cannot judge."
    )
    parser.add_argument("file", type=Path, help=_("a .py or .ipynb file"))
    parser.add_argument("--json", action="store_true", help=_("print JSON"))


def run(options: argparse.Namespace) -> int:
    from mlsteps.tools.check.child import check_file
    from mlsteps.tools.check.report import details, headline

    report = check_file(options.file)
    if options.json:
        print_json(report.as_json())
    else:
        print(details(report), headline(report), sep="\n\n")
    return report.status
