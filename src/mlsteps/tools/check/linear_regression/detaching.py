"""Make a function of code that the program never got to run on sound data."""

import ast
import contextlib
from typing import Any

from mlsteps.tools.check.linear_regression.lines import Line
from mlsteps.tools.check.linear_regression.pieces import Piece
from mlsteps.tools.check.linear_regression.roles import role
from mlsteps.tools.check.linear_regression.syntax import (
    find,
    names_in,
    set_by,
    statements,
    stored_in,
    texts_in,
    words_in,
)
from mlsteps.tools.check.linear_regression.watching import Watcher
from mlsteps.tools.check.stand_ins import StandIn

DATA = {"x", "y", "predictions"}


def preparation(tree: ast.Module, code: Any) -> tuple[list[Any], set[str]]:
    """The assignments that lead from the raw data to this code, and that data."""
    inner = {name for name in stored_in(code) if role(name) in DATA}
    wanted, kept, raw = names_in(code) - inner, list[Any](), set[str]()
    for line, loop in reversed([*statements(tree)]):
        names = set_by(line) & wanted - raw
        if isinstance(line, ast.Assign) and line.lineno < code.lineno and not loop:
            is_derived = {"x", "y"} & {*map(role, names_in(line.value))}
            roles = {*map(role, names)}
            # Centred answers hide the intercept, and we have no columns to pick.
            is_centred = roles == {"y"} and "mean" in words_in(line.value)
            keys = (each.slice for each in find(line, ast.Subscript))
            is_derived = set() if is_centred or texts_in(*keys) else is_derived
            if "predictions" in roles or (roles & DATA and not is_derived):
                raw |= names
            elif names:
                kept.insert(0, line)
                wanted = wanted - stored_in(line) | names_in(line.value)
    return kept, {name for name in wanted if role(name) in DATA}


def detach_from_top(watcher: Watcher, piece: Piece) -> None:
    """A loop, with the lines in it, or a lone line. Its raw data is to be guessed."""
    code = piece.read_after if isinstance(piece, Line) else piece.node
    kept, raw = preparation(watcher.tree, code)
    raw -= {each.name for each in watcher.pieces}  # such as `predict`
    if len({*map(role, raw)}) != len(raw) or len(raw) < 2:
        return  # we could not tell two features, or two data sets, apart
    function: Any = ast.parse("def detached(): global _").body[0]
    function.body += [*kept, code]
    function.lineno = function.end_lineno = 0
    names = {name for each in function.body for name in stored_in(each)}
    function.body[0].names += sorted(names | raw)
    host = Piece(piece.name, function, piece.others)
    watcher.pieces.append(host)
    namespace = watcher.namespace | {name: StandIn(name) for name in raw}
    read: set[str] = set()
    for line in find(function, ast.Assign):  # an earlier loop may have left values here
        read |= names_in(line.value)
        for name in stored_in(line) - read:
            namespace.pop(name, None)
    watcher.execute([function], namespace)
    for each in [piece, *watcher.lines]:
        if not each.host and each.node in find(code, ast.stmt):
            each.host = host


def detach_from_function(watcher: Watcher, piece: Piece) -> None:
    """With the functions beside it. The variables around it are to be guessed."""
    for outer in find(watcher.tree, ast.FunctionDef):
        if piece.node in outer.body:
            names = stored_in(outer) | {each.arg for each in find(outer, ast.arg)}
            inner = [each for each in outer.body if isinstance(each, ast.FunctionDef)]
            watcher.execute(inner, watcher.namespace | {n: StandIn(n) for n in names})


def detach(watcher: Watcher, piece: Piece) -> None:
    with contextlib.suppress(SyntaxError):  # as `nonlocal` is, out of its place
        (detach_from_function if piece.host else detach_from_top)(watcher, piece)
