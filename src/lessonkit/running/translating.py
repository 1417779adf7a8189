"""A lesson's code, and what it prints, in each language, from one run.

Remarks are translated, and so are the strings that are printed: those inside a
`print(...)` or a `raise`, and any other that the catalogue has under `print:`.
In a key, {} stands for each field of an f-string; a translation can reorder them
as {1} and {0}. During the run such a string is a `Wording`, which knows itself in
every language, and `print` writes one output for each.
"""

import ast
import string
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lessonkit.catalogue import Catalogue, has_words
from lessonkit.project import CODE_LANGUAGE
from lessonkit.running.statements import Statement
from mlsteps.tools.translation import translate_remarks

PREFIX = "print:"
Literal = ast.Constant | ast.JoinedStr


def literals(node: ast.AST, printed: bool = False) -> Iterator[tuple[Literal, bool]]:
    """Each outermost string, and whether `print` or `raise` would show it."""
    match node:
        case ast.Constant(str()) | ast.JoinedStr():
            yield node, printed
        case ast.Call(ast.Name("print"), arguments) | ast.Raise(ast.Call(_, arguments)):
            for argument in arguments:
                yield from literals(argument, True)
        case ast.IfExp(test, body, orelse):
            yield from literals(test)
            yield from literals(body, printed)
            yield from literals(orelse, printed)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from literals(child)


def fields(literal: Literal) -> list[ast.FormattedValue]:
    parts = getattr(literal, "values", [])
    return [part for part in parts if isinstance(part, ast.FormattedValue)]


def template(literal: Literal) -> str:
    """The string as `str.format` would take it."""
    return "".join(
        str(part.value).replace("{", "{{").replace("}", "}}")
        if isinstance(part, ast.Constant)
        else "{}"
        for part in getattr(literal, "values", [literal])
    )


def translated(
    statement: Statement, literal: Literal, printed: bool, catalogue: Catalogue
) -> str:
    english = template(literal)
    where = statement.path, statement.line + literal.lineno - 1
    if PREFIX + english in catalogue.table or (printed and has_words(english)):
        return catalogue.translate(PREFIX + english, *where).removeprefix(PREFIX)
    return english


def as_source(text: str, values: list[ast.FormattedValue]) -> str:
    """A template as a string in double quotes, or an f-string if it has fields."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    if not values:
        return f'"{escaped.format()}"'
    doubled = escaped.replace("{{", "{{{{").replace("}}", "}}}}")
    return 'f"' + doubled.format(*map(ast.unparse, values)) + '"'


def translate_statement(statement: Statement, catalogue: Catalogue) -> Statement:
    lines = statement.text.encode().split(b"\n")  # the parser counts columns in bytes
    found = sorted(
        literals(statement.node), key=lambda f: (f[0].lineno, f[0].col_offset)
    )
    for literal, printed in reversed(found):
        text = translated(statement, literal, printed, catalogue)
        if text != template(literal):
            first, last = literal.lineno - 1, (literal.end_lineno or 0) - 1
            before = lines[first][: literal.col_offset]
            after = lines[last][literal.end_col_offset :]
            source = as_source(text, fields(literal)).encode()
            lines[first : last + 1] = [before + source + after]
    text = translate_remarks(
        b"\n".join(lines).decode(),
        lambda remark: catalogue.translate(
            remark.text, statement.path, statement.line + remark.first
        ),
    )
    return replace(statement, text=text)


class Wording(str):
    """An English string that also knows its translations."""

    versions: dict[str, str]


def spoken(value: Any, language: str) -> Any:
    return value.versions[language] if isinstance(value, Wording) else value


def wording(templates: dict[str, str], *values: tuple[Any, str | None, str]) -> str:
    """Fill the templates. Each value comes with its f-string conversion and format."""
    convert = string.Formatter().convert_field
    versions = {
        language: text.format(
            *(
                format(convert(spoken(v, language), how), spec)
                for v, how, spec in values
            )
        )
        for language, text in templates.items()
    }
    if len(set(versions.values())) == 1:
        return versions[CODE_LANGUAGE]
    result = Wording(versions[CODE_LANGUAGE])
    result.versions = versions
    return result


def multilingual(statement: Statement, catalogues: list[Catalogue]) -> ast.Module:
    """The statement, at its own line, with its strings made by `wording`."""
    tree = ast.parse(statement.text)
    calls: dict[ast.AST, ast.expr] = {}
    for literal, printed in literals(tree):
        templates = {
            c.language: translated(statement, literal, printed, c) for c in catalogues
        }
        if fields(literal) or len(set(templates.values())) > 1:
            arguments = [ast.parse(repr(templates), mode="eval").body]
            for field in fields(literal):
                how = chr(field.conversion) if field.conversion > 0 else None
                spec = field.format_spec or ast.Constant("")
                parts = [field.value, ast.Constant(how), spec]
                arguments.append(ast.Tuple(parts, ast.Load()))
            call = ast.Call(ast.Name("__wording__", ast.Load()), arguments, [])
            calls[literal] = ast.copy_location(call, literal)

    class Swap(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            return calls.get(node) or self.generic_visit(node)

    Swap().visit(tree)
    return ast.increment_lineno(ast.fix_missing_locations(tree), statement.line - 1)


class Printer:
    """Stands in for `print` and for standard output, and keeps a text a language."""

    def __init__(self, languages: list[str]) -> None:
        self.outputs = dict.fromkeys(languages, "")
        self.names = {"print": self.print, "__wording__": wording}

    def print(self, *values: Any, sep: str = " ", end: str = "\n") -> None:
        for language in self.outputs:
            words = (str(spoken(value, language)) for value in values)
            self.outputs[language] += sep.join(words) + end

    def write(self, text: str) -> None:
        self.print(text, end="")

    def take(self) -> dict[str, str]:
        taken, self.outputs = self.outputs, dict.fromkeys(self.outputs, "")
        return taken
