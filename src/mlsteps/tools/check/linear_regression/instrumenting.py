"""Rewrite a program so that it reports to `__watch__` as it runs."""

import ast
import copy
import re
from typing import Any

from mlsteps.tools.check.linear_regression.old_code import make_lenient
from mlsteps.tools.check.linear_regression.pieces import Loop, stored_in

# A fault in these stops no training. The last is a call that one_liners.py adds.
OUTPUT = r"print\(|__print__|plt\.|ax\.|\w+ \("


def snippet(code: str, at: ast.AST) -> Any:
    statement = ast.parse(code).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, at)
    return statement


def can_end(loop: ast.While) -> bool:
    exits = ast.Break | ast.Return | ast.Raise | ast.Yield
    has_exit = any(isinstance(node, exits) for node in ast.walk(loop))
    return has_exit or not isinstance(loop.test, ast.Constant)


class Instrument(ast.NodeTransformer):
    depth = 0

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            return None  # Python allows nothing before it, and we add lines there
        is_simple = isinstance(node, ast.Expr | ast.Assign)
        is_output = is_simple and re.match(OUTPUT, ast.unparse(node))
        is_nested = isinstance(node, Loop | ast.FunctionDef | ast.ClassDef | ast.Try)
        self.depth += is_nested
        self.generic_visit(node)
        self.depth -= is_nested
        if isinstance(node, ast.FunctionDef):
            decorator = snippet(f"__watch__.function({vars(node)['key']})", node)
            node.decorator_list.append(decorator.value)
        elif isinstance(node, ast.For) or (
            isinstance(node, ast.While) and can_end(node)
        ):
            node = self.watched_loop(node)
        if isinstance(node, ast.stmt) and (is_output or not self.depth):
            stored = [] if hasattr(node, "body") else sorted(stored_in(node) - {"*"})
            names = None if self.depth else stored
            guard = snippet(f"with __watch__.statement({names}): 0", node)
            guard.body = [node]
            return guard
        return node

    def watched_loop(self, node: Any) -> Any:
        turns = f"__watch__.turns({node.key})"
        loop = snippet(f"for __turn__ in {turns}:\n if 0: pass\n else: break", node)
        if isinstance(node, ast.For):
            loop.iter.args.append(node.iter)
            node.iter = loop.iter
            return node
        loop.body[0].test, loop.body[0].body = node.test, node.body
        loop.body[0].orelse[:0] = node.orelse
        return loop


def instrumented(tree: ast.Module, nodes: list[Any], outdated: set[str]) -> list[Any]:
    """Each loop and function joins `nodes`, and reports its place in that list."""
    twin = copy.deepcopy(tree)
    for original, node in zip(ast.walk(tree), ast.walk(twin), strict=True):
        if isinstance(original, Loop | ast.FunctionDef):
            vars(node)["key"] = len(nodes)
            nodes.append(original)
    make_lenient(twin, outdated)
    return Instrument().visit(twin).body
