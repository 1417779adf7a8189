"""Python source as a list of top-level statements that remember their home."""

import ast
import symtable
import threading
from dataclasses import dataclass

from lessonkit.project import ProblemError
from lessonkit.reuse import remembered

# Lessons are read in threads, and Python 3.11's `ast.parse` can fail in two at once.
PARSING = threading.Lock()


def parse(source: str) -> list[ast.stmt]:
    with PARSING:
        return ast.parse(source).body


@dataclass(frozen=True)
class Statement:
    """One top-level statement, with the comment lines directly above it."""

    path: str
    line: int
    text: str
    spaced: bool = False  # a blank line stands before it

    @property
    @remembered  # many lessons and exercises show the same definitions
    def node(self) -> ast.stmt:
        return parse(self.text)[0]

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @remembered
    def names_defined(self) -> set[str]:
        symbols = symtable.symtable(self.text, self.path, "exec").get_symbols()
        return {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}

    @remembered
    def names_used(self) -> set[str]:
        """The module-level names that it reads."""
        names = set()
        tables = [symtable.symtable(self.text, self.path, "exec")]
        for table in tables:
            symbols = table.get_symbols()
            names |= {
                s.get_name() for s in symbols if s.is_global() and s.is_referenced()
            }
            tables += table.get_children()
        return names


@remembered
def split_statements(path: str, source: str) -> list[Statement]:
    try:
        compile(source, path, "exec")  # finds more faults than parsing alone
    except SyntaxError as error:
        raise ProblemError(
            path, error.lineno or 1, f"SyntaxError: {error.msg}"
        ) from None
    lines = source.split("\n")
    statements: list[Statement] = []
    done = 0
    for node in parse(source):
        if node.lineno <= done:
            raise ProblemError(path, done, "put each statement on a line of its own")
        start = min(n.lineno for n in [node, *getattr(node, "decorator_list", [])]) - 1
        while start > done and is_comment(lines[start - 1]):
            start -= 1
        done = node.end_lineno or node.lineno
        spaced = start > 0 and not lines[start - 1].strip()
        statements.append(
            Statement(path, start + 1, "\n".join(lines[start:done]), spaced)
        )
    return statements


def is_comment(line: str) -> bool:
    return line.startswith("#") and not line.startswith("# %%")


def join_statements(statements: list[Statement]) -> str:
    """Source text, with blank lines where a person would put them."""
    text = ""
    for before, statement in zip([None, *statements], statements, strict=False):
        if before:
            pair = (before.node, statement.node)
            if any(isinstance(node, ast.FunctionDef | ast.ClassDef) for node in pair):
                text += "\n\n"
            elif (
                statement.spaced
                or before.is_import != statement.is_import
                or (before.path != statement.path and not statement.is_import)
            ):
                text += "\n"
        text += statement.text + "\n"
    return text
