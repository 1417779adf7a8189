"""A learner's program as text, and its faults in terms of their own lines."""

import ast
import json
import re
import traceback
import warnings
from dataclasses import dataclass
from pathlib import Path

from mlsteps.tools.language import InputError, _

FILE_NAME = "<your code>"
MAX_CHARACTERS = 500_000
MAGIC = re.compile(r"\s*([%!?]|\w+\s*=\s*[%!]|[\w.]+\?+\s*$|(pip|conda) install )")
OLD_NUMPY = re.compile(
    r"np\.(mat|float|int|float_|NaN|Inf|asfarray)`|attribute '(mat|float|int)'"
    r"|name 'mat' is not|0-dimensional arrays can be converted|ndim > 0 to a scalar"
)


@dataclass(frozen=True)
class Source:
    """A script is one cell. A notebook's cells are numbered on, as if one file."""

    cells: list[str]
    is_notebook: bool = False
    folder: Path | None = None  # where the file lies, with its modules and data

    def place(self, line: int) -> str:
        if not self.is_notebook:
            return _("line {line}", line=line)
        for number, cell in enumerate(self.cells, start=1):
            if line <= cell.count("\n") + 1:
                return _("code cell {cell}, line {line}", cell=number, line=line)
            line -= cell.count("\n") + 1
        return ""

    def quote(self, line: int, message: str) -> str:
        text = "".join("\n".join(self.cells).split("\n")[line - 1 : line]).strip()
        return f"{self.place(line)}: {message[:300]}\n    {text[:200]}"

    def explain(self, error: BaseException) -> str:
        message = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
        text = self.quote(error_line(error), message)
        if "bitwise_xor" in message or "for ^" in message:
            text += "\n" + _("In Python a square is `** 2`. `^` means something else.")
        if is_old_numpy(error):
            text += "\n" + _(
                "This worked in old versions of NumPy; it is no mistake in the maths. "
                "Write np.asmatrix for np.mat, float for np.float, and value.item() "
                "for float(value) when value is an array."
            )
        return text

    def parse(self) -> ast.Module:
        if sum(map(len, self.cells)) > MAX_CHARACTERS:
            raise InputError(
                _("The code is longer than {limit:,} characters.", limit=MAX_CHARACTERS)
            )
        body, offset = [], 0
        for cell in self.cells:
            try:
                body += parse_cell(cell, offset).body
            except SyntaxError as error:
                if not self.is_notebook or "def " in cell:  # else a scratch cell
                    message = f"{type(error).__name__}: {error.msg}"
                    raise InputError(self.quote(error.lineno or 1, message)) from None
            except (ValueError, RecursionError, MemoryError):
                raise InputError(_("Python cannot read this code.")) from None
            offset += cell.count("\n") + 1
        return ast.Module(body, [])


def parse_cell(cell: str, offset: int) -> ast.Module:
    """Lines that only Jupyter understands are passed over."""
    lines = [""] * offset + cell.split("\n")
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):
                compile("\n".join(lines), FILE_NAME, "exec")
                return ast.parse("\n".join(lines))
        except SyntaxError as error:
            row = min(error.lineno or 1, len(lines)) - 1
            if not MAGIC.match(lines[row]):
                raise
            lines[row] = lines[row].removesuffix(lines[row].lstrip()) + "pass"


def error_line(error: BaseException) -> int:
    """The innermost line of the learner's own code, or 0."""
    lines = [
        line
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == FILE_NAME
    ]
    return lines[-1] if lines else 0


def is_old_numpy(error: BaseException) -> bool:
    return bool(OLD_NUMPY.search(f"{error} {error.__cause__}"))


def notebook_source(text: str) -> Source:
    try:
        cells = [c for c in json.loads(text)["cells"] if c["cell_type"] == "code"]
        return Source(["".join(cell["source"]) for cell in cells], is_notebook=True)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(_("This is not a Jupyter notebook.")) from None
