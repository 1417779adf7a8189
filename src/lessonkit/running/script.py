"""Read a lesson script into the stand-alone program that its page shows."""

import ast
import re
from dataclasses import dataclass, replace

from lessonkit.project import ProblemError, Project, script_path
from lessonkit.reuse import reused
from lessonkit.running.definitions import Inliner
from lessonkit.running.statements import Statement, split_statements

CELL_MARK = re.compile(r"# %% (?P<name>[a-z][\w-]*)(?: expects=(?P<warning>\w+))?")
RECORD_MARK = "# %% [record]"
RECORDERS = {"record", "record_timing", "share"}


@dataclass(frozen=True)
class Cell:
    name: str
    line: int
    expects: str | None  # the warning that the cell raises in order to teach
    statements: tuple[Statement, ...] = ()
    recording: tuple[Statement, ...] = ()  # run after the cell, and never shown


@dataclass(frozen=True)
class Script:
    path: str
    cells: tuple[Cell, ...]
    data: dict[str, bytes]  # the files that it reads
    with_pictures: bool = True

    @property
    def sources(self) -> set[str]:
        """The script's own path, and those of the modules that it shows."""
        return {statement.path for cell in self.cells for statement in cell.statements}


def split_recording(
    lines: list[str], own: list[Statement], marks: range
) -> tuple[list[Statement], tuple[Statement, ...]]:
    """A cell's statements above its `# %% [record]` line, and those below."""
    mark = next((n for n in marks if lines[n - 1] == RECORD_MARK), marks.stop)
    shown = [statement for statement in own if statement.line < mark]
    for statement in shown:
        if RECORDERS & statement.names_used():
            message = f"move this below a `{RECORD_MARK}` line, after the cell"
            raise ProblemError(statement.path, statement.line, message)
    return shown, tuple(own[len(shown) :])


@reused
def read_script(project: Project, slug: str) -> Script:
    path = script_path(slug)
    source = project.read(path)
    statements = split_statements(path, source)
    marks = find_marks(path, source)
    inliner = Inliner(project)
    cells = []
    lines = source.split("\n")
    ends = [cell.line for cell in marks[1:]] + [len(lines) + 1]
    for cell, end in zip(marks, ends, strict=True):
        own = [s for s in statements if cell.line < s.line < end]
        own, recording = split_recording(lines, own, range(cell.line, end))
        inliner.earlier = frozenset(inliner.shown)
        body = tuple(part for s in own for part in inliner.expand(s))
        cells.append(replace(cell, statements=body, recording=recording))
    first = (*inliner.import_block(), *cells[0].statements)
    cells[0] = replace(cells[0], statements=first)
    for cell in cells:
        if not cell.statements:
            raise ProblemError(path, cell.line, f"cell {cell.name} has no code to show")
    header = [s for s in statements if s.line < marks[0].line]
    return Script(path, tuple(cells), read_data(project, header))


def find_marks(path: str, source: str) -> list[Cell]:
    cells: list[Cell] = []
    for number, line in enumerate(source.split("\n"), start=1):
        if line.startswith("# %%") and line != RECORD_MARK:
            mark = CELL_MARK.fullmatch(line.rstrip())
            if not mark or any(cell.name == mark["name"] for cell in cells):
                message = "write `# %% a-new-name` or `# %% name expects=SomeWarning`"
                raise ProblemError(path, number, message)
            cells.append(Cell(mark["name"], number, mark["warning"]))
    if not cells:
        raise ProblemError(path, 1, "a lesson needs at least one `# %% name` cell")
    return cells


def read_data(project: Project, header: list[Statement]) -> dict[str, bytes]:
    """The files named by `use_data(...)`, above the first cell."""
    data = {}
    for statement in header:
        where = statement.path, statement.line
        match statement.node:
            case ast.Expr(ast.Constant()) | ast.ImportFrom("lessonkit"):
                pass
            case ast.Expr(ast.Call(ast.Name("use_data"), arguments)):
                for argument in arguments:
                    name = getattr(argument, "value", ast.unparse(argument))
                    if not project.has(f"data/{name}"):
                        raise ProblemError(*where, f"there is no data/{name}")
                    data[name] = project.read_bytes(f"data/{name}")
            case _:
                raise ProblemError(*where, "put this code in a `# %% name` cell")
    return data
