"""Execute one lesson's program in this process, which must be a fresh one."""

import contextlib
import functools
import io
import logging
import tempfile
import traceback
import warnings
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt

from lessonkit import recording
from lessonkit.catalogue import Catalogue
from lessonkit.project import FIGURE_FONT, Problem, ProblemError
from lessonkit.running import figures, svg
from lessonkit.running.handover import Handover
from lessonkit.running.results import CellResult, Drawing, Run
from lessonkit.running.script import RECORDERS, Cell, Script
from lessonkit.running.statements import Statement, join_statements
from lessonkit.running.translating import Printer, multilingual, translate_statement


@dataclass
class Runner:
    script: Script
    catalogues: list[Catalogue]
    printer: Printer
    namespace: dict[str, Any]
    handover: Handover
    earlier: list[Drawing]  # by the last run of this lesson
    problems: set[Problem] = field(default_factory=set)
    drawings: list[Drawing] = field(default_factory=list)  # of the current cell
    expected: list[Warning] = field(default_factory=list)  # of the current cell

    def place(
        self, frames: traceback.StackSummary, default: Statement
    ) -> tuple[str, int]:
        """The innermost line of the course's own code."""
        own = self.script.sources
        lines = [(f.filename, f.lineno or 1) for f in frames if f.filename in own]
        return lines[-1] if lines else (default.path, default.line)

    def show(self, statement: Statement) -> None:
        """Stands in for `plt.show`."""
        where = statement.path, statement.line
        for figure in map(plt.figure, plt.get_fignums()):
            catalogues = self.catalogues if self.script.with_pictures else []
            self.drawings.append(figures.draw(figure, catalogues, where, self.earlier))
            if self.drawings[-1].smallest_text < figures.SMALLEST_TEXT:
                message = "text too small for a phone: enlarge it, or narrow the figure"
                self.problems.add(Problem(*where, message))
            plt.close(figure)

    def execute(self, statement: Statement, cell: Cell, names: dict[str, Any]) -> None:
        def on_warning(warning: Any, category: type, *_: Any, **__: Any) -> None:
            if category.__name__ == cell.expects and "Glyph" not in str(warning):
                self.expected.append(warning)
            else:
                where = self.place(traceback.extract_stack(), statement)
                self.problems.add(Problem(*where, f"{category.__name__}: {warning}"))

        plt.show = lambda *_, **__: self.show(statement)
        tree = multilingual(statement, self.catalogues)
        with (
            warnings.catch_warnings(),
            contextlib.redirect_stderr(io.StringIO()) as errors,
        ):
            warnings.simplefilter("always")
            warnings.showwarning = on_warning  # type: ignore[assignment]
            try:
                exec(compile(tree, statement.path, "exec"), names)
            except (Exception, SystemExit) as error:
                where = self.place(traceback.extract_tb(error.__traceback__), statement)
                raise ProblemError(*where, f"{type(error).__name__}: {error}") from None
        for message in errors.getvalue().splitlines():  # libraries also warn by logging
            self.problems.add(Problem(statement.path, statement.line, message))

    def run_cell(self, cell: Cell) -> CellResult:
        self.drawings, self.expected = [], []
        old_problems = len(self.problems)
        old_files = set(Path().iterdir())
        self.handover.before(cell.statements)
        with contextlib.redirect_stdout(self.printer):  # type: ignore[type-var]
            for statement in cell.statements:
                self.execute(statement, cell, self.namespace)
            outputs, made = self.printer.take(), self.handover.after()
            # A copy, so that the code on the page cannot come to rely on these names.
            names = self.namespace | {n: getattr(recording, n) for n in RECORDERS}
            for statement in cell.recording:
                self.execute(statement, cell, names)
        for fault, message in [
            (cell.expects and not self.expected, f"no {cell.expects} was raised"),
            (any(self.printer.take().values()), "a [record] part may not print"),
            (plt.get_fignums(), "end a cell that draws with plt.show()"),
            (len(self.drawings) > 1, "a cell may show only one figure"),
        ]:
            if fault:
                self.problems.add(Problem(self.script.path, cell.line, message))
        plt.close("all")
        code = {
            c.language: join_statements(
                [translate_statement(s, c) for s in cell.statements]
            )
            for c in self.catalogues
        }
        visible = dict.fromkeys(
            f"{cell.expects}: {warning}\n"
            for warning in self.expected
            if not isinstance(warning, PendingDeprecationWarning)  # Python hides these
        )
        figure = self.drawings[0] if self.drawings else None
        if figure and len(self.problems) > old_problems:
            figure = replace(figure, fingerprint=None)  # so that it warns again
        files = tuple(sorted(path.name for path in set(Path().iterdir()) - old_files))
        warned, needs = "".join(visible), self.handover.needs
        return CellResult(cell.name, code, outputs, warned, figure, files, needs, made)


@functools.cache
def prepare_matplotlib() -> None:
    svg.use_course_style(FIGURE_FONT)
    plt.switch_backend("svg")


def run_script(
    script: Script, catalogues: list[Catalogue], earlier: list[Drawing]
) -> Run:
    """Run the cells in an empty folder that holds only the lesson's data."""
    prepare_matplotlib()
    logging.root.handlers.clear()  # so that logged warnings reach stderr
    languages = [catalogue.language for catalogue in catalogues]
    printer = Printer(languages)
    names = printer.names | {"__name__": "__main__"}
    handover = Handover(names, languages)
    runner = Runner(script, catalogues, printer, names, handover, earlier)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, content in script.data.items():
            Path(name).write_bytes(content)
        try:
            cells = {cell.name: runner.run_cell(cell) for cell in script.cells}
        except ProblemError as error:
            return Run(failure=error.problem)
        written = [
            p for p in Path().iterdir() if p.is_file() and p.name not in script.data
        ]
        files = {path.name: path.read_bytes() for path in sorted(written)}
    return Run(
        cells=cells,
        values=recording.VALUES,
        timings=recording.TIMINGS,
        shared=recording.SHARED,
        data=script.data,
        files=files,
        libraries=handover.libraries,
        labels={catalogue.language: catalogue.table for catalogue in catalogues},
        used_entries=frozenset(entry for c in catalogues for entry in c.used),
        problems=frozenset(runner.problems.union(*(c.problems for c in catalogues))),
    )
