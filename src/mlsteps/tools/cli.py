"""The `mlsteps` command. Each subcommand imports only what it needs."""

import argparse
import io
import json
import sys
from pathlib import Path
from typing import Any

from mlsteps.tools.language import LANGUAGE, LANGUAGES, InputError, _, system_language


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def serve(options: argparse.Namespace) -> int:
    from mlsteps.tools import serve as serving

    serving.serve(options.host, options.port)
    return 0


def check(options: argparse.Namespace) -> int:
    from mlsteps.tools.check.child import check_file
    from mlsteps.tools.check.report import details, headline

    report = check_file(options.file)
    if options.json:
        print_json(report.as_json())
    else:
        print(details(report), headline(report), sep="\n\n")
    return report.status


def fit(options: argparse.Namespace) -> int:
    from mlsteps.tools.fit import report
    from mlsteps.tools.fit.command import fit_file

    table, line, written = fit_file(options)
    if options.json:
        print_json(report.as_json(table, line))
    else:
        notes = [_("Wrote {path}", path=path) for path in written]
        print(report.as_text(table, line), *notes, sep="\n")
    return 0


class ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *details: Any) -> None:
        from importlib.metadata import version  # too slow to import for every command

        print("mlsteps", version("mlsteps"))
        parser.exit()


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "mlsteps",
        description=_("First Steps in Machine Learning: the course and its tools."),
    )
    parser.add_argument(
        "--version", action=ShowVersion, nargs=0, help=_("show the version")
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Any, summary: str, epilog: str | None = None) -> Any:
        sub = commands.add_parser(
            run.__name__, help=summary, description=summary, epilog=epilog
        )
        sub.add_argument("--lang", choices=LANGUAGES, help=_("default: the system's"))
        sub.set_defaults(run=run)
        return sub

    sub = command(serve, _("read the course in a browser, with no network"))
    sub.add_argument(
        "--host", default="127.0.0.1", help=_("default: this computer only")
    )
    sub.add_argument("--port", type=int, default=8000)

    sub = command(
        check,
        _("find the mistakes in your linear regression, or in an exercise"),
        _(
            "This runs the file's functions, and is no sandbox. "
            "Exit status: 0 all right, 1 a mistake, 2 cannot judge."
        ),
    )
    sub.add_argument("file", type=Path, help=_("a .py or .ipynb file"))
    sub.add_argument("--json", action="store_true", help=_("print JSON"))

    sub = command(fit, _("fit a line to your own table"))
    sub.add_argument("file", type=Path, help=_("text or .xlsx; - for standard input"))
    sub.add_argument(
        "--x",
        action="append",
        default=[],
        metavar="COL",
        help=_("a feature, by name or by position from 1; may be repeated"),
    )
    sub.add_argument(
        "--y", metavar="COL", help=_("default: the last column of numbers")
    )
    sub.add_argument(
        "--decimal",
        choices=[".", ","],
        metavar="MARK",
        help=_("the decimal mark, . or , where the file leaves it in doubt"),
    )
    sub.add_argument(
        "--plot", type=Path, metavar="OUT", help=_("draw the figures, as in fit.png")
    )
    sub.add_argument(
        "--script",
        type=Path,
        metavar="OUT",
        help=_("write a program NAME.py, and its clean table NAME_data.csv"),
    )
    sub.add_argument(
        "--force", action="store_true", help=_("replace those files if they exist")
    )
    sub.add_argument("--json", action="store_true", help=_("print JSON"))
    return parser


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # not every console can show Chinese
            stream.reconfigure(errors="backslashreplace")
    LANGUAGE.set(system_language())
    options = make_parser().parse_args(arguments)
    LANGUAGE.set(options.lang or LANGUAGE.get())
    try:
        return options.run(options)
    except (InputError, OSError) as error:
        print("mlsteps:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
