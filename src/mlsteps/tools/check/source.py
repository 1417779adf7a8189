"""A learner's program as text, and its faults in terms of their own lines."""

import ast
import json
import re
import traceback
import warnings
from dataclasses import dataclass, replace
from pathlib import Path

from mlsteps.tools.check.error_advice import advice_for
from mlsteps.tools.language import InputError, _

FILE_NAME = "<your code>"
MAX_CHARACTERS = 500_000
MAGIC = re.compile(r"\s*([%!?]|\w+\s*=\s*[%!]|[\w.]+\?+\s*$|(pip|conda) install )")
PYTHON_2_PRINT = re.compile(r"(^\s*|[:;]\s*)print\b(?!\s*$)\s*(>>)?")


@dataclass(frozen=True)
class Source:
    """A script is one cell. A notebook's cells are numbered on, as if one file."""

    cells: list[str]
    is_notebook: bool = False
    folder: Path | None = None  # where the file lies, with its modules and data
    modules: tuple[str, ...] = ()  # the files beside it that the last cells hold

    def place(self, line: int) -> str:
        own = len(self.cells) - len(self.modules)
        for index, cell in enumerate(self.cells):
            if line > cell.count("\n") + 1:
                line -= cell.count("\n") + 1
            elif index >= own:
                return f"{self.modules[index - own]}: " + _("line {line}", line=line)
            elif self.is_notebook:
                return _("code cell {cell}, line {line}", cell=index + 1, line=line)
            else:
                break
        return _("line {line}", line=line)

    def with_module(self, name: str) -> tuple["Source", ast.Module] | None:
        """This source followed by a module from its folder, and that module's code."""
        path = Path(*name.split(".")).with_suffix(".py") if name else None
        if not (self.folder and path and (self.folder / path).is_file()):
            return None
        text = (self.folder / path).read_text("utf-8-sig", errors="replace")
        offset = sum(cell.count("\n") + 1 for cell in self.cells)
        longer = replace(
            self, cells=[*self.cells, text], modules=(*self.modules, str(path))
        )
        return longer, parse_cell(text, offset, allow_python_2=True)

    def quote(self, line: int, message: str) -> str:
        text = "".join("\n".join(self.cells).split("\n")[line - 1 : line]).strip()
        return f"{self.place(line)}: {message[:300]}\n    {text[:200]}"

    def quote_error(self, error: BaseException) -> str:
        """Python's own words, with the line if it was in the learner's code."""
        message = f"{type(error).__name__}: {str(error).strip()}".partition("\n")[0]
        line = error_line(error)
        return self.quote(line, message) if line else message[:300]

    def explain(self, error: BaseException) -> str:
        return f"{self.quote_error(error)}\n{advice_for(error)}".rstrip()

    def parse(self, allow_python_2: bool = False) -> ast.Module:
        if sum(map(len, self.cells)) > MAX_CHARACTERS:
            raise InputError(
                _("The code is longer than {limit:,} characters.", limit=MAX_CHARACTERS)
            )
        body, offset = [], 0
        for cell in self.cells:
            try:
                body += parse_cell(cell, offset, allow_python_2).body
            except SyntaxError as error:
                if not self.is_notebook or "def " in cell:  # else a scratch cell
                    message = f"{type(error).__name__}: {error.msg}"
                    raise InputError(self.quote(error.lineno or 1, message)) from None
            except (ValueError, RecursionError, MemoryError):
                raise InputError(_("Python cannot read this code.")) from None
            offset += cell.count("\n") + 1
        return ast.Module(body, [])


def parse_cell(cell: str, offset: int, allow_python_2: bool) -> ast.Module:
    """Lines that only Jupyter understands are passed over."""
    is_foreign = re.match(r"\s*%%(?!time|capture)", cell)  # such as %%bash
    lines = [""] * offset + ([] if is_foreign else cell.split("\n"))
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):
                compile("\n".join(lines), FILE_NAME, "exec")
                return ast.parse("\n".join(lines))
        except SyntaxError as error:
            row = min(error.lineno or 1, len(lines)) - 1
            if MAGIC.match(lines[row]):
                lines[row] = lines[row].removesuffix(lines[row].lstrip()) + "pass"
            elif allow_python_2 and is_python_2_print(lines[row]):
                # What follows `print` is an expression, however many lines it takes.
                lines[row] = PYTHON_2_PRINT.sub(r"\1__print__ = ", lines[row], count=1)
            elif (
                allow_python_2
                and isinstance(error, TabError)
                and any(map(is_python_2_print, lines))
            ):
                lines = [line.expandtabs() for line in lines]
            else:
                raise


def is_python_2_print(line: str) -> bool:
    found = PYTHON_2_PRINT.search(line)
    return found is not None and line[found.end() :][:1] not in ("(", "（", "=")


def error_line(error: BaseException) -> int:
    """The innermost line of the learner's own code, or 0."""
    lines = [
        line
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == FILE_NAME
    ]
    return lines[-1] if lines else 0


def notebook_source(text: str) -> Source:
    try:
        cells = [c for c in json.loads(text)["cells"] if c["cell_type"] == "code"]
        return Source(["".join(cell["source"]) for cell in cells], is_notebook=True)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(_("This is not a Jupyter notebook.")) from None
