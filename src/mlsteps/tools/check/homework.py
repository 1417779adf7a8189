"""Find the files that a class handed in."""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from mlsteps.tools.language import InputError, _

MAX_FILES = 2000
MAX_BYTES_SEARCHED = 10**7  # of one program, for the names of its data
PROGRAMS = (".py", ".ipynb")
DATA = re.compile(r"(?i)\.([ct]sv|xlsx?|json|data?|mat|np[yz]|pkl|wav)$")
LEFT_BY_TOOLS = re.compile(
    r"\.|~\$|__MACOSX|__pycache__"
    r"|(__init__\.py|Thumbs\.db|desktop\.ini|requirements\.txt|pyvenv\.cfg)$"
)
# The last part of a quoted path. In a notebook, a backslash precedes the quote.
QUOTED_NAME = re.compile(r"""["'/\\]([^"'/\\\n]+)(?=\\?["'])""")


def is_program(path: Path) -> bool:
    return path.suffix.lower() in PROGRAMS


def files_under(folder: Path) -> Iterator[Path]:
    """Those that may be a student's work."""

    def refuse(error: OSError) -> None:  # or a student would silently have no row
        raise error

    for parent, folders, files in os.walk(folder, onerror=refuse):
        is_environment = "pyvenv.cfg" in files
        folders[:] = sorted(
            name
            for name in folders
            if not (is_environment or LEFT_BY_TOOLS.match(name))
        )
        for name in sorted(files):
            if not (LEFT_BY_TOOLS.match(name) or DATA.search(name)):
                yield Path(parent, name)


def not_opened_by(programs: list[Path], files: list[Path]) -> list[Path]:
    """A file that a program names, in or below its folder, is its data or figure."""
    for program in filter(Path.is_file, programs if files else []):
        # The row of a program that cannot be read says so.
        with contextlib.suppress(OSError), program.open("rb") as opened:
            code = opened.read(MAX_BYTES_SEARCHED).decode(errors="replace")
            named = {found.lower() for found in QUOTED_NAME.findall(code)}
            files = [
                file
                for file in files
                if file.name.lower() not in named or program.parent not in file.parents
            ]
    return files


def find_files(given: list[Path]) -> tuple[list[Path], list[Path]]:
    """The programs, and the files of other kinds. Each once, however often named."""
    found: dict[str, Path] = {}
    for path in given:
        for file in files_under(path) if path.is_dir() else [path]:
            found.setdefault(os.path.normpath(file.absolute()), file)
            if len(found) > MAX_FILES:
                raise InputError(_("That is over {limit} files.", limit=MAX_FILES))
    programs = [file for file in found.values() if is_program(file) or file in given]
    if not programs:
        raise InputError(_("There is no .py or .ipynb file in {path}.", path=given[0]))
    others = sorted(set(found.values()) - set(programs))
    return programs, not_opened_by(programs, others)
