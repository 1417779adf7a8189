"""Stop a learner's loop that runs too long, on any platform, a browser included.

A loop is judged by the *work* that it has done, never by the time of day, so a busy
or a slow machine gives the same verdict. One operator is one unit of work.
"""

import ast
import sys
import time
from collections.abc import Iterable
from types import CodeType
from typing import Any

from mlsteps.tools.check.source import FILE_NAME
from mlsteps.tools.language import _

TICK = "__tick__"
WORK_PER_SECOND = 2_000_000  # about what a laptop does, on small arrays
WORK_PER_CALL = 5
# On a huge array one operator can take any time, so the processor's own time is
# limited too, to this many times the allowance. A browser does not measure it.
PROCESSOR_MARGIN = 4
WORK_BETWEEN_READINGS = 500  # reading the processor's time is slower than a tick


class EndlessLoop(BaseException):
    """Not an Exception, so that `except Exception` in the loop cannot swallow it."""


def processor_seconds() -> float:
    return 0.0 if sys.platform == "emscripten" else time.thread_time()


class Deadline:
    """What a namespace holds under the name TICK."""

    def __init__(self) -> None:
        self.allow(1)

    def allow(self, seconds: float) -> None:
        """Start again, with the work that a laptop does in about that long."""
        self.work_left = self.next_reading = seconds * WORK_PER_SECOND
        self.end = processor_seconds() + seconds * PROCESSOR_MARGIN

    def __call__(self, work: int = 1) -> bool:
        self.work_left -= work
        if self.work_left < self.next_reading:
            if self.work_left < 0 or processor_seconds() > self.end:
                raise EndlessLoop(_("this loop was stopped at the limit on its work"))
            self.next_reading = max(self.work_left - WORK_BETWEEN_READINGS, 0)
        return True


def work_of(nodes: Iterable[ast.AST]) -> int:
    """The work of running these once. A loop among them counts its own turns."""
    return sum(
        WORK_PER_CALL * isinstance(node, ast.Call)
        + isinstance(node, ast.operator)
        + work_of(ast.iter_child_nodes(node))
        for node in nodes
        if not isinstance(node, ast.For | ast.While)
    )


def tick_at(node: Any, turn: Iterable[ast.AST] = ()) -> Any:
    work = ast.Constant(1 + work_of(turn))
    return ast.copy_location(ast.Call(ast.Name(TICK, ast.Load()), [work], []), node)


def compile_with_ticks(
    statements: list[ast.stmt], filename: str = FILE_NAME
) -> CodeType:
    """Code in which each turn of each loop first calls the namespace's TICK.

    Functions lose their annotations: Python 3.14 evaluates them later than 3.11 does,
    so one that cannot be evaluated would fail in different places.
    """
    module = ast.Module(statements, [])
    for node in ast.walk(module):
        if isinstance(node, ast.For | ast.While):
            turn = [*node.body, node.test] if isinstance(node, ast.While) else node.body
            node.body.insert(0, ast.copy_location(ast.Expr(tick_at(node, turn)), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, tick_at(node.iter))
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return compile(ast.fix_missing_locations(module), filename, "exec")
