"""Say what stopped a block, and where."""

import traceback

from mlsteps.tools.check.explaining import explain
from mlsteps.tools.language import _
from mlsteps.tools.page.stand_ins import LibraryError

MAX_PLACES = 4
MAX_MESSAGE = 1000  # characters


def places(error: BaseException, codes: dict[str, str], own: str) -> list[str]:
    """The lines of the page's code that led to the error, outermost first."""
    frames = traceback.walk_tb(error.__traceback__)
    found = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError):
        found.append((error.filename or "", error.lineno or 1))
    lines = []
    for filename, line in dict.fromkeys(found):
        if filename in codes:
            source = "".join(codes[filename].split("\n")[line - 1 : line]).strip()
            lines.append(
                _("line {line}: {code}", line=line, code=source)
                if filename == own
                else _("line {line} of a block above: {code}", line=line, code=source)
            )
    return lines[-MAX_PLACES:]


def describe(error: BaseException, codes: dict[str, str], own: str) -> dict[str, str]:
    """`codes` has each block's code under its file name, and `own` names this one."""
    lines = places(error, codes, own)
    if isinstance(error, LibraryError):
        return {"explanation": str(error), "error": "\n".join(lines)}
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    if isinstance(error, NotImplementedError):  # as from the page's matplotlib
        message = _(message)
    lines.append(f"{type(error).__name__}: {message}"[:MAX_MESSAGE])
    return {"explanation": explain(error, codes[own], own), "error": "\n".join(lines)}
