"""Stop a learner's loop that runs too long, on any platform, a browser included."""

import ast
import time
from types import CodeType
from typing import Any

from mlsteps.tools.check.source import FILE_NAME
from mlsteps.tools.language import _

TICK = "__tick__"


class EndlessLoop(BaseException):
    """Not an Exception, so that `except Exception` in the loop cannot swallow it."""


class Deadline:
    def __init__(self) -> None:
        self.allow(1)

    def allow(self, seconds: float) -> None:
        self.seconds, self.end = seconds, time.monotonic() + seconds

    def __call__(self) -> bool:
        if time.monotonic() > self.end:
            raise EndlessLoop(
                _(
                    "still running after {seconds:g} seconds. Is this loop endless?",
                    seconds=self.seconds,
                )
            )
        return True


def tick_at(node: Any) -> Any:
    call = ast.Call(ast.Name(TICK, ast.Load()), [], [])
    return ast.copy_location(call, node)


def compile_with_ticks(statements: list[ast.stmt]) -> CodeType:
    """Code in which each turn of each loop first calls the namespace's TICK."""
    module = ast.Module(statements, [])
    for node in ast.walk(module):
        if isinstance(node, ast.For | ast.While):
            node.body.insert(0, ast.copy_location(ast.Expr(tick_at(node)), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, tick_at(node.iter))
    return compile(ast.fix_missing_locations(module), FILE_NAME, "exec")
