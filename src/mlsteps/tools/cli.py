"""The `mlsteps` command. Each subcommand imports only what it needs."""

import argparse
import io
import sys
from typing import Any

from mlsteps.tools.check import options as check
from mlsteps.tools.fit import options as fit
from mlsteps.tools.language import LANGUAGE, LANGUAGES, InputError, _, system_language


def serve(options: argparse.Namespace) -> int:
    from mlsteps.tools import serve as serving

    serving.serve(options.host, options.port)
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

    def command(name: str, run: Any, summary: str) -> Any:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.add_argument("--lang", choices=LANGUAGES, help=_("default: the system's"))
        sub.set_defaults(run=run)
        return sub

    sub = command("serve", serve, _("read the course in a browser, with no network"))
    sub.add_argument(
        "--host", default="127.0.0.1", help=_("default: this computer only")
    )
    sub.add_argument("--port", type=int, default=8000)

    summary = _("find the mistakes in your linear regression, or in an exercise")
    check.describe(command("check", check.run, summary))
    fit.describe(command("fit", fit.run, _("fit a line to your own table")))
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
