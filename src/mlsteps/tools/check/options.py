"""The options of `mlsteps check`. Its work is imported only when it is run."""

import argparse
from pathlib import Path

from mlsteps.tools.console import print_json
from mlsteps.tools.language import InputError, _


def describe(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _(
        "This runs the code, and is no sandbox. "
        "Exit status: 0 all right, 1 a mistake, 2 cannot judge."
    )
    parser.add_argument(
        "files",
        type=Path,
        nargs="+",
        metavar="FILE",
        help=_("a .py or .ipynb file; several, or a folder, give a row each"),
    )
    parser.add_argument(
        "--exercise", metavar="NAME", help=_("judge this exercise, and nothing else")
    )
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    parser.add_argument(
        "--csv",
        type=Path,
        metavar="NAME.csv",
        help=_("also write the rows for a spreadsheet"),
    )
    parser.add_argument(
        "--force", action="store_true", help=_("replace that file if it exists")
    )


def require_writable(path: Path, force: bool) -> None:
    """The suffix keeps `--csv *.py --force` from replacing a program."""
    if path.suffix.lower() != ".csv" or path.is_dir() or not path.parent.is_dir():
        raise InputError(
            _("--csv needs a name that ends in .csv, in a folder that exists.")
        )
    if path.exists() and not force:
        raise InputError(_("{path} exists. Add --force to replace it.", path=path))


def run(options: argparse.Namespace) -> int:
    from mlsteps.tools.check import classroom
    from mlsteps.tools.check.child import check_files
    from mlsteps.tools.check.exercise import require_exercise
    from mlsteps.tools.check.homework import find_files
    from mlsteps.tools.check.report import details, headline
    from mlsteps.tools.check.verdicts import Report

    if options.exercise is not None:
        require_exercise(options.exercise)
    if options.csv:
        require_writable(options.csv, options.force)
    programs, others = find_files(options.files)
    reports = check_files(programs, options.exercise)
    passed_over = Report(error=_("Not checked: it is not a .py or .ipynb file."))
    reports |= dict.fromkeys(others, passed_over)
    is_class = len(options.files) > 1 or options.files[0].is_dir()
    first = next(iter(reports.values()))
    if options.json:
        print_json(classroom.as_json(reports) if is_class else first.as_json())
    elif is_class:
        print(classroom.as_text(reports))
    else:
        print(details(first), headline(first), sep="\n\n")
    if options.csv:
        with options.csv.open("wb" if options.force else "xb") as file:
            file.write(classroom.as_csv(reports))
    return classroom.overall_status(reports)
