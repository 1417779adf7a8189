"""Say what a beginner's error means and how to mend it, in the current language."""

import re
import traceback
import unicodedata
from collections.abc import Iterator

from mlsteps.tools.check.error_advice import advice_for
from mlsteps.tools.check.source import FILE_NAME, Source
from mlsteps.tools.language import _

# Code that does not parse cannot be tokenized either, so these are patterns.
STRING_OR_COMMENT = re.compile(
    r"""#.*|(?s:'''.*?'''|\"\"\".*?\"\"\")|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""
    r"|(?<=[“‘])[^”’\n]*(?=[”’])"
)
OCTAVE = re.compile(
    r"^\s*(function\s+[\w\[].*|end(for|if|while|function)?\s*;?\s*$"
    r"|for\s+\w+\s*=\s*\w+\s*:.+|%+ .*)"
    r"|[A-Za-z)\]]\s*\.[*^/]|\w'\s*\*|\(\s*:\s*,|,\s*:\s*\)",
    re.MULTILINE,
)
# What to type for a character, where Unicode's own plain form is absent or misleads.
PLAIN_FORMS = {
    **dict(zip("。、【】《》“”‘’−–—×·÷", ".,[]<>\"\"''---**/", strict=True)),
    **{"²": "**2", "³": "**3", "≤": "<=", "≥": ">=", "≠": "!="},
}
MAX_CHARACTERS_NAMED = 6


def bare(code: str) -> str:
    """The code without its strings and comments, line for line."""
    return STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), code)


def is_octave(error: BaseException, code: str) -> bool:
    if not isinstance(error, SyntaxError):
        return False
    is_python = re.search(r"^\s*def \w+.*[:：]\s*$", bare(code), re.MULTILINE)
    # A transpose looks like the start of a string, so only comments are removed.
    return not is_python and bool(OCTAVE.search(re.sub("#.*", "", code)))


def character_advice(character: str) -> str:
    plain = PLAIN_FORMS.get(character) or unicodedata.normalize("NFKC", character)
    if character.isspace():
        return _(
            "There is a full-width or no-break space here, which looks like an "
            "ordinary one. Delete the spaces, and type them again in English mode."
        )
    if not character.isprintable():
        return _("There is an invisible character here. Type the line again.")
    if not plain.isascii():
        return _("Python does not know the sign `{found}`. Delete it.", found=character)
    return _(
        "`{found}` is a full-width or typeset sign, which Python cannot read. "
        "Switch your keyboard to English, and type `{plain}` in its place.",
        found=character,
        plain=plain,
    )


def foreign_characters(error: SyntaxError, code: str) -> dict[str, int]:
    """Each character that is no part of Python, with the first line that has it."""
    found: dict[str, int] = {}
    for number, line in enumerate(bare(code).split("\n"), start=1):
        for character in line:
            if not character.isascii() and not f"a{character}".isidentifier():
                found.setdefault(character, number)
    if named := re.search(r"U\+([0-9A-F]{4,6})", error.msg):  # as inside an f-string
        found.setdefault(chr(int(named[1], 16)), error.lineno or 1)
    return found


def syntax_advice(error: SyntaxError, code: str) -> Iterator[tuple[int, str]]:
    line = error.lineno or 1
    indents = "".join(re.findall(r"^[ \t]+(?=\S)", bare(code), re.MULTILINE))
    if is_octave(error, code):
        yield (
            0,
            _(
                "This looks like Octave or MATLAB, and only Python runs here. The "
                "course's page on Octave shows how to write each line with NumPy."
            ),
        )
    elif found := foreign_characters(error, code):
        for character in list(found)[:MAX_CHARACTERS_NAMED]:
            yield found[character], character_advice(character)
    elif isinstance(error, IndentationError) and set(indents) == {" ", "\t"}:
        yield (
            line,
            _(
                "The indents mix tabs and spaces, which look alike. "
                "Replace each tab with four spaces."
            ),
        )
    else:
        yield line, advice_for(error)


def findings(error: BaseException, code: str, filename: str) -> list[tuple[int, str]]:
    """Pieces of advice, each with the line that it is about, or 0."""
    if isinstance(error, SyntaxError) and error.filename in (filename, "<unknown>"):
        return list(syntax_advice(error, code))
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == filename]
    advice = advice_for(error)
    return [(lines[-1] if lines else 0, advice)] if advice else []


def explain(error: BaseException, code: str, filename: str) -> str:
    """Plain text with `backticks`; empty if there is nothing to add to the error.

    `code` is the text that was compiled, under the name `filename`.
    """
    return "\n".join(
        _("Line {line}: {advice}", line=line, advice=advice) if line else advice
        for line, advice in findings(error, code, filename)
    )


def explain_in(source: Source, error: BaseException) -> str:
    """The same for a whole program, where a notebook's lines are named by cell."""
    code = "\n".join(source.cells)
    if not source.is_notebook:
        return explain(error, code, FILE_NAME)
    return "\n".join(
        f"{source.place(line)}: {advice}" if line else advice
        for line, advice in findings(error, code, FILE_NAME)
    )
