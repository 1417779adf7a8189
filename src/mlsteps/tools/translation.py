"""The one translation engine, used by the tools and by the site's build.

Text is written once, in English. A *catalogue* is a TOML table from that English to
another language. A *remark* is a comment or a docstring in Python source.
"""

import ast
import functools
import io
import re
import textwrap
import tokenize
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
PRAGMA = re.compile(r"\s*# (type: ignore|noqa|fmt:).*")


def look_up(catalogue: Mapping[str, str], text: str) -> tuple[str, str] | None:
    """The key that matches the text, and the translation.

    In an entry, each # stands for a number that is carried over.
    """
    if text in catalogue:
        return text, catalogue[text]
    if (key := NUMBER.sub("#", text)) in catalogue:
        numbers = iter(NUMBER.findall(text))
        return key, re.sub("#", lambda _: next(numbers, "#"), catalogue[key])
    return None


@dataclass(frozen=True)
class Remark:
    """Rows count from 0, and `last` is included."""

    first: int
    last: int
    column: int
    text: str
    is_docstring: bool = False


def find_comments(source: str) -> list[Remark]:
    """Comment lines that follow each other are one remark."""
    remarks: list[Remark] = []
    previous_row = -2
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start[0] - 1, token.start[1]
            text = token.string.removeprefix("#").strip()
            alone = not token.line[:column].strip()
            if alone and row == previous_row + 1:
                joined = f"{remarks[-1].text}\n{text}"
                remarks[-1] = replace(remarks[-1], last=row, text=joined)
            else:
                remarks.append(Remark(row, row, column, text))
            previous_row = row if alone else -2
    return remarks


def find_docstrings(source: str) -> list[Remark]:
    remarks = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            doc = node.body[0]
            first, last = doc.lineno - 1, (doc.end_lineno or doc.lineno) - 1
            text = ast.get_docstring(node) or ""
            remarks.append(Remark(first, last, doc.col_offset, text, True))
    return remarks


@functools.lru_cache(maxsize=4096)
def remarks_from_the_end(source: str) -> list[Remark]:
    """In this order, replacing one remark does not move the rows of the next."""
    remarks = find_comments(source) + find_docstrings(source)
    return sorted(remarks, key=lambda remark: -remark.first)


def translate_remarks(source: str, translate: Callable[[Remark], str]) -> str:
    """The source with its remarks translated, and without its notes to linters."""
    source = PRAGMA.sub("", source)
    lines = source.split("\n")
    for remark in remarks_from_the_end(source):
        text = translate(remark)
        if text == remark.text:
            continue
        if remark.is_docstring:
            text = text.replace("\\", "\\\\").replace('"', '\\"')
            text = f'"""{text}\n"""' if "\n" in text else f'"""{text}"""'
        else:
            text = textwrap.indent(text, "# ")
        indented = textwrap.indent(text, " " * remark.column)[remark.column :]
        lines[remark.first : remark.last + 1] = [
            lines[remark.first][: remark.column] + indented
        ]
    return "\n".join(lines)
