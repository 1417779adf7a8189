"""Rewrite a program so that it reports to `__watch__` as it runs."""

import ast
import copy
import re
from typing import Any

from mlsteps.tools.check.linear_regression.lines import Line, says_score
from mlsteps.tools.check.linear_regression.old_code import make_lenient
from mlsteps.tools.check.linear_regression.roles import PARAMETERS, role
from mlsteps.tools.check.linear_regression.syntax import Loop, find, stored_in
from mlsteps.tools.check.linear_regression.updates import updated

# A fault in these stops no training.
OUTPUT = r"print\(|__print__|__watch__|(plt|pyplot|ax|os)\.|np\.save|(\w+\.)?reload\("
CHARTS = ("plot", "hist", "boxplot")


def snippet(code: str, at: ast.AST) -> Any:
    statement = ast.parse(code).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, at)
    return statement


class Simplify(ast.NodeTransformer):
    """Put what must be judged into the forms that the rest of the checker knows."""

    def visit_Assign(self, node: ast.Assign) -> Any:
        match node:
            case ast.Assign([ast.Name(name)], ast.Lambda(arguments, body)):
                text = ast.unparse(arguments), ast.unparse(body)
                return snippet("def {}({}): return {}".format(name, *text), node)
            case ast.Assign([ast.Name("__print__")], shown):  # of Python 2
                items = ", ".join(map(ast.unparse, getattr(shown, "elts", [shown])))
                return snippet(f"__print__({items})", node)
        return self.visit_Return(node)

    def visit_Return(self, node: Any) -> Any:
        """Each score in a dictionary is also printed, on a line of its own."""
        pairs = zip(
            *(getattr(node.value, e, []) for e in ("keys", "values")), strict=False
        )
        shown = [
            snippet(f"print({ast.unparse(key)}, {ast.unparse(value)})", node)
            for key, value in pairs
            if isinstance(key, ast.Constant) and says_score(str(key.value))
        ]
        return [*shown, node]


class Instrument(ast.NodeTransformer):
    depth = 0

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            return None  # Python allows nothing before it, and we add lines there
        is_simple = isinstance(node, ast.Expr | ast.Assign)
        is_output = is_simple and re.match(OUTPUT, ast.unparse(node))
        is_nested = isinstance(node, Loop | ast.FunctionDef | ast.ClassDef | ast.Try)
        after = [
            self.visit(snippet(code, node)) for code in vars(node).get("after", [])
        ]
        self.depth += is_nested
        self.generic_visit(node)
        self.depth -= is_nested
        if isinstance(node, ast.FunctionDef):
            decorator = snippet(f"__watch__.function({vars(node)['key']})", node)
            node.decorator_list.append(decorator.value)
        elif isinstance(node, ast.Return) and node.value:
            after = [node]
            node = snippet("__watch__.leave()", node)
        elif isinstance(node, ast.Attribute) and node.attr in CHARTS:
            node.value = ast.Call(
                ast.Name("__chartless__", ast.Load()), [node.value], []
            )
        elif isinstance(node, Loop):
            node = self.watched_loop(node)
        if isinstance(node, ast.stmt) and (is_output or not self.depth):
            stored = [] if hasattr(node, "body") else sorted(stored_in(node) - {"*"})
            names = None if self.depth else stored
            guard = snippet(f"with __watch__.statement({names}): 0", node)
            guard.body, node = [node], guard
        return [node, *after] if after else node

    def watched_loop(self, node: Any) -> Any:
        turns = f"__watch__.turns({node.key})"
        loop = snippet(f"for __turn__ in {turns}:\n if 0: pass\n else: break", node)
        if isinstance(node, ast.For):
            loop.iter.args.append(node.iter)
            node.iter = loop.iter
            return node
        exits = find(node, ast.Break | ast.Return | ast.Raise | ast.Yield)
        if isinstance(node.test, ast.Constant) and not exits:
            return node  # to cut it short would hide that it never ends
        loop.body[0].test, loop.body[0].body = node.test, node.body
        loop.body[0].orelse[:0] = node.orelse
        return loop


def is_rare_report(branch: ast.If, lines: list[Line]) -> bool:
    """Under `if i % 100 == 0`, a cost might never be seen in the turns that we run."""
    has_line = any(line.node in branch.body for line in lines)
    steers = {"rate", *PARAMETERS} & {*map(role, stored_in(branch) | updated(branch))}
    is_rare = " % " in ast.unparse(branch.test) and not branch.orelse
    return has_line and is_rare and not (steers or find(branch, ast.Break | ast.Return))


def instrumented(
    tree: ast.Module, lines: list[Line], nodes: list[Any], outdated: set[str]
) -> list[Any]:
    """Each loop, function and line joins `nodes`, and reports its place there."""
    twin, always = copy.deepcopy(tree), list[Any]()
    for original, node in zip(ast.walk(tree), ast.walk(twin), strict=True):
        if isinstance(original, Loop | ast.FunctionDef):
            vars(node)["key"] = len(nodes)
            nodes.append(original)
        if isinstance(original, ast.If) and is_rare_report(original, lines):
            always.append(node)
        for line in (each for each in lines if each.read_after is original):
            report = f"__watch__.line({len(nodes)}, {ast.unparse(line.shown)})"
            vars(node).setdefault("after", []).append(report)
            nodes.append(line.node)
    for branch in always:
        branch.test = ast.Constant(True)
    make_lenient(twin, outdated)
    return Instrument().visit(twin).body
