"""A lesson as one program, with its tables inside it."""

import ast
import json
import re
from pathlib import PurePosixPath

from lessonkit.pages.checks import shows_code
from lessonkit.pages.page import Page
from lessonkit.reuse import remembered
from lessonkit.running.results import Run

MOST_BYTES_PASTED = 40_000


def is_self_contained(run: Run) -> bool:
    """Small tables can stand in the code. Other data travels beside it, in a zip."""
    is_small = sum(map(len, run.data.values())) <= MOST_BYTES_PASTED
    return is_small and all(name.endswith(".csv") for name in run.data)


def constant_name(file: str) -> str:
    return re.sub(r"\W", "_", PurePosixPath(file).name).upper()


@remembered
def read_from_constants(code: str, files: tuple[str, ...]) -> str:
    """Turn `read_csv("a.csv")` into `read_csv(io.StringIO(A_CSV))`."""
    lines = code.encode().split(b"\n")  # the parser counts columns in bytes
    names = [
        call.args[0]
        for call in ast.walk(ast.parse(code))
        if isinstance(call, ast.Call)
        and isinstance(call.func, ast.Attribute)
        and call.args
        and getattr(call.args[0], "value", None) in files
    ]
    for name in sorted(names, key=lambda node: -node.col_offset):
        line = lines[name.lineno - 1]
        source = f"io.StringIO({constant_name(ast.literal_eval(name))})".encode()
        lines[name.lineno - 1] = (
            line[: name.col_offset] + source + line[name.end_col_offset :]
        )
    return b"\n".join(lines).decode()


def table_constant(name: str, content: bytes) -> str:
    """One line, so that the reader need not scroll past the table to find the code."""
    text = "\n".join(content.decode("utf-8-sig").splitlines())
    return f"{constant_name(name)} = {json.dumps(text, ensure_ascii=False)}\n"


def standalone_cells(run: Run, language: str) -> tuple[str, dict[str, str]]:
    """The code that holds the tables, and the cells, changed to read from it."""
    tables = run.data if is_self_contained(run) else {}
    cells = {
        name: read_from_constants(cell.code[language], tuple(tables))
        for name, cell in run.cells.items()
    }
    return "\n".join(table_constant(*table) for table in tables.items()), cells


@remembered
def split_imports(code: str) -> tuple[str, str]:
    end = 0
    for node in ast.parse(code).body:
        if not isinstance(node, ast.Import | ast.ImportFrom):
            break
        end = node.end_lineno or end
    lines = code.splitlines(keepends=True)
    return "".join(lines[:end]), "".join(lines[end:]).lstrip("\n")


def section_titles(page: Page) -> dict[str, str]:
    """For the first cell under each of the page's sections, that section's title."""
    first_cells: dict[str, str] = {}
    for part in page.parts:
        above = [h for h in page.headings if h.level == 2 and h.line < part.line]
        if above and shows_code(part, page):
            first_cells.setdefault(above[-1].text, part.text)
    return {cell: title for title, cell in first_cells.items()}


def whole_program(run: Run, page: Page) -> str:
    tables, cells = standalone_cells(run, page.language)
    first = next(iter(cells))
    imports, cells[first] = split_imports(cells[first])
    if tables:
        gap = "\n" if imports.startswith("import matplotlib") else ""
        imports = f"import io\n{gap}{imports}"
    head = "\n".join(filter(None, [f'"""{page.title}"""\n', imports, tables]))
    titles = section_titles(page)
    body = [
        f"\n# --- {titles[name]} ---\n\n{code}" if name in titles else code
        for name, code in cells.items()
    ]
    return "\n".join(filter(None, [head, *body]))
