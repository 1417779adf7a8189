"""Load a program's definitions and constants, without running its own work."""

import ast
import contextlib
import copy
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from mlsteps.tools.check.deadline import TICK, Deadline, compile_with_ticks
from mlsteps.tools.check.source import Source
from mlsteps.tools.check.stand_ins import StandIn, quiet_builtins

DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
CONSTRUCTORS = {"array", "asarray", "matrix", "zeros", "ones", "reshape", "T"}
PLAIN_NAMES = {"np", "numpy", "float", "int", *CONSTRUCTORS}


@dataclass
class Program:
    source: Source
    statements: list[ast.stmt]  # of the top level, in order
    deadline: Deadline = field(default_factory=Deadline)
    namespace: dict[str, Any] = field(default_factory=dict)
    constants: set[str] = field(default_factory=set)
    computed: dict[str, ast.expr | None] = field(default_factory=dict)  # not run

    def execute(self, statement: ast.stmt) -> bool:
        self.deadline.allow(1)
        with contextlib.suppress(BaseException):
            exec(compile_with_ticks([copy.deepcopy(statement)]), self.namespace)
            return True
        return False

    def is_literal(self, expression: ast.expr) -> bool:
        """Numbers, arrays of them, and arithmetic on other constant numbers."""
        for node in ast.walk(expression):
            if isinstance(node, ast.Attribute) and node.attr not in CONSTRUCTORS:
                return False
            if isinstance(node, ast.Name) and node.id not in PLAIN_NAMES:
                value = self.namespace.get(node.id)
                if node.id not in self.constants or not isinstance(value, int | float):
                    return False
        return True

    def assign(self, statement: ast.stmt) -> None:
        value = getattr(statement, "value", None)
        is_assignment = isinstance(statement, ast.Assign | ast.AnnAssign)
        is_literal = value and (isinstance(value, ast.Lambda) or self.is_literal(value))
        ran = is_assignment and is_literal and self.execute(statement)
        for name in assigned_names(statement):
            if ran:
                self.constants.add(name)
                self.computed.pop(name, None)
            elif not is_definition(
                self.namespace.get(name)
            ):  # cost = cost(X, y, theta)
                self.constants.discard(name)
                self.computed[name] = value if is_assignment else None
                self.namespace[name] = StandIn(name)


def is_definition(value: Any) -> bool:
    return callable(value) and getattr(value, "__module__", None) == "learner"


def assigned_names(statement: ast.stmt) -> list[str]:
    targets = getattr(statement, "targets", [getattr(statement, "target", None)])
    return [
        node.id
        for target in filter(None, targets)
        for node in ast.walk(target)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]


def top_level(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Also those inside `if __name__ == "__main__":`, `try`, `with` and loops."""
    for statement in statements:
        yield statement
        if not isinstance(statement, DEFINITIONS):
            yield from top_level(getattr(statement, "body", []))
            yield from top_level(getattr(statement, "orelse", []))


def load(source: Source) -> Program:
    program = Program(source, list(top_level(source.parse().body)))
    program.namespace.update(
        {
            "__name__": "learner",
            "__builtins__": quiet_builtins(),
            TICK: program.deadline,
        }
    )
    for statement in program.statements:
        if not isinstance(statement, DEFINITIONS):
            program.assign(statement)
        elif not program.execute(statement) and isinstance(statement, ast.FunctionDef):
            program.execute(without_trimmings(statement))
    for node in ast.walk(ast.Module(program.statements, [])):
        for name in node.names if isinstance(node, ast.Global) else []:
            if name not in program.namespace:  # some function sets it, from the data
                program.computed[name] = None
    return program


def without_trimmings(function: ast.FunctionDef) -> ast.FunctionDef:
    """Its decorators and annotations may name things that were not loaded."""
    bare = copy.deepcopy(function)
    bare.decorator_list, bare.returns = [], None
    for argument in bare.args.args:
        argument.annotation = None
    return bare
