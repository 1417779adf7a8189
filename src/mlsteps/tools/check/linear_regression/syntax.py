"""Questions about a program's text, whatever it is for."""

import ast
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Loop = ast.For | ast.While
SIMPLE = ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr
Assignment = tuple[set[str], Any]  # the words that are set, and their new value


@functools.lru_cache(10_000)
def nodes_in(node: ast.AST) -> list[ast.AST]:
    return list(ast.walk(node))


@functools.lru_cache(10_000)
def find(node: ast.AST, kind: Any) -> list[Any]:
    return [each for each in nodes_in(node) if isinstance(each, kind)]


@functools.lru_cache(10_000)
def words_in(*nodes: ast.AST) -> frozenset[str]:
    found = (each for node in nodes for each in find(node, ast.Name | ast.Attribute))
    return frozenset(map(word, found))


@functools.lru_cache(1000)
def has_word(words: frozenset[str], pattern: str) -> bool:
    return any(re.fullmatch(pattern, each, re.IGNORECASE) for each in words)


def word(node: Any) -> str:
    """`w`, for each of `w`, `self.w`, `w[0]` and `w()`."""
    while isinstance(node, ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return getattr(node, "id", "") or getattr(node, "attr", "")


def row_index(node: ast.Subscript) -> ast.expr:
    """`i`, for both `X[i]` and `X[i, j]`."""
    return getattr(node.slice, "elts", [node.slice])[0]


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in find(node, ast.Name)}


def texts_in(*nodes: ast.AST) -> list[str]:
    found = (each.value for node in nodes for each in find(node, ast.Constant))
    return [each for each in found if isinstance(each, str)]


def stored_in(node: ast.AST) -> set[str]:
    names = {n.id for n in find(node, ast.Name) if isinstance(n.ctx, ast.Store)}
    return names | {(n.asname or n.name).split(".")[0] for n in find(node, ast.alias)}


def attributes_set_in(node: ast.AST) -> set[str]:
    return {e.attr for e in find(node, ast.Attribute) if isinstance(e.ctx, ast.Store)}


def statements(scope: ast.AST, loop: Any = None) -> Iterator[tuple[Any, Any]]:
    """A function's or a module's own, in order, each with the loop that it is in."""
    for child in ast.iter_child_nodes(scope):
        if not isinstance(child, ast.expr | ast.FunctionDef | ast.ClassDef):
            yield child, loop
            yield from statements(child, child if isinstance(child, Loop) else loop)


def set_by(node: Any) -> set[str]:
    targets = getattr(node, "targets", [getattr(node, "target", None)])
    return {
        word(e) for target in targets for e in getattr(target, "elts", [target])
    } - {""}


def assignments(code: ast.AST) -> Iterator[Assignment]:
    """A `return` counts as setting its function's name."""
    for node in find(code, ast.stmt | ast.comprehension | ast.Call):
        match node:
            case ast.Assign([ast.Tuple(names)], ast.Tuple(values)) if not find(
                node, ast.Starred
            ):
                yield from zip(({word(e)} for e in names), values, strict=False)
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign() if node.value:
                yield set_by(node), node.value
            case ast.For() | ast.comprehension():
                yield set_by(node), node.iter
            case ast.Call(ast.Attribute(target, "append"), [value]):
                yield {word(target)}, value
            case ast.FunctionDef(name):
                returns = find(node, ast.Return)
                yield from (({name}, each.value) for each in returns if each.value)


@dataclass(frozen=True)
class Flow:
    """The expressions that lead up to some words, and the words that they set."""

    code: ast.Tuple
    stored: set[str]

    @property
    def words(self) -> frozenset[str]:
        return words_in(self.code)

    @functools.cached_property
    def text(self) -> str:
        return ast.unparse(self.code)

    def uses(self, pattern: str) -> bool:
        return has_word(self.words, pattern)


def flow_into(wanted: set[str], known: list[Assignment]) -> Flow:
    found = [each for each in known if each[0] & wanted]
    if (more := wanted.union(*(words_in(value) for _names, value in found))) != wanted:
        return flow_into(more, known)
    code = ast.Tuple([value for _names, value in found])
    return Flow(code, {name for names, _value in found for name in names})
