"""Nothing is used before it is taught: the part of that rule which a build can check.

*Open* prose and code are what a reader meets without opening an optional fold.
"""

import ast
import builtins
import re
from collections.abc import Iterator

from lessonkit.pages.glossary import Term
from lessonkit.pages.page import Page, Part
from lessonkit.project import Problem, line_at
from lessonkit.reuse import remembered
from lessonkit.running.script import Cell

# A link points ahead to where a term is taught, so it may name the term.
LINK_OR_REFERENCE = re.compile(r"\[[^\]]*\]\([^)]*\)|\{\{[^{}]*\}\}|\{#[\w-]+\}")
LIBRARIES = {"np", "pd", "plt"}


@remembered
def term_pattern(terms: tuple[Term, ...]) -> re.Pattern[str]:
    """The longest name first, so that 梯度下降 does not count as a use of 梯度."""
    names = sorted({name for term in terms for name in term.names}, key=len)[::-1]
    english, chinese = (
        "|".join(re.escape(n) for n in names if n.isascii() == is_ascii) or "(?!)"
        for is_ascii in (True, False)
    )
    return re.compile(
        rf"(?<![a-z])({english})(?:e?s)?(?![a-z])|(?<![a-z](?=[a-z]))({chinese})",
        re.IGNORECASE,
    )


@remembered
def early_terms(
    page: Page, known: tuple[str, ...], terms: tuple[Term, ...]
) -> list[Problem]:
    """`known` has the slugs of the pages before this one."""
    pending = {name.lower(): term for term in reversed(terms) for name in term.names}
    pattern, problems = term_pattern(terms), []
    for part in page.parts:
        text = part.text if part.kind == "prose" else part.label
        text = LINK_OR_REFERENCE.sub(lambda m: "\n" * m[0].count("\n") + " ", text)
        for use in pattern.finditer(text):
            term = pending.get(use[use.lastindex or 0].lower())
            line = part.line + line_at(text, use.start()) - 1
            is_early = term and term.slug not in (*known, page.slug)
            if term and is_early and not term.is_everyday and page.is_open(line):
                message = f"{use[0]!r} is introduced only in {term.slug}"
                problems.append(Problem(page.path, line, message))
    return problems


def open_cells(page: Page, cells: tuple[Cell, ...]) -> list[tuple[Part, Cell]]:
    by_name = {cell.name: cell for cell in cells}
    return [
        (part, by_name[part.text])
        for part in page.parts
        if part.kind == "code" and not part.label and page.is_open(part.line)
        if part.text in by_name
    ]


def quoted_names(page: Page, until: float = float("inf")) -> set[str]:
    """The names that the open prose mentions in backticks, above a line."""
    quoted = [p for p in page.parts if p.kind == "literal" and page.is_open(p.line)]
    text = " ".join(part.text for part in quoted if part.line < until)
    return set(re.findall(r"[A-Za-z_]\w*", text))


def functions_in(cells: list[Cell]) -> set[str]:
    nodes = (statement.node for cell in cells for statement in cell.statements)
    return {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}


def taught_names(page: Page, cells: tuple[Cell, ...]) -> set[str]:
    """The functions that later pages may call without a word of introduction."""
    shown = [cell for _, cell in open_cells(page, cells)]
    return quoted_names(page) | functions_in(shown)


@remembered
def library_calls(cell: Cell) -> set[str]:
    """Such as `np.mean` and `np.linalg.solve`."""
    called = (
        ast.unparse(node.func)
        for statement in cell.statements
        for node in ast.walk(statement.node)
        if isinstance(node, ast.Call)
    )
    return {name for name in called if re.fullmatch(r"(np|pd)(\.\w+)+", name)}


def early_names(
    page: Page, cells: tuple[Cell, ...], taught: set[str]
) -> Iterator[Problem]:
    """Open code may use what open code has defined, or what the prose has named.

    A variable must be named on this page, by the end of the block's section. For a
    function, an earlier page will do: `taught` has those.
    """
    defined = {*dir(builtins), *LIBRARIES}
    statements = [statement for cell in cells for statement in cell.statements]
    reusable = functions_in(list(cells)).union(
        *(s.names_defined() for s in statements if s.is_import or s.path[:4] == "src/")
    )
    for part, cell in open_cells(page, cells):
        ends = [heading.line for heading in page.headings if heading.line > part.line]
        named = quoted_names(page, min(ends, default=float("inf")))
        defined = defined.union(*(s.names_defined() for s in cell.statements))
        used = set().union(*(s.names_used() for s in cell.statements))
        unknown = used - defined - named - (taught & reusable)
        unknown |= {
            call
            for call in library_calls(cell)
            if call.rpartition(".")[2] not in named | taught
        }
        for name in sorted(unknown):
            message = f"open code uses {name}: introduce `{name}` in the prose"
            yield Problem(page.path, part.line, message)
