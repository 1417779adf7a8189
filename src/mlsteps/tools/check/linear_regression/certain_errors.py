"""Tell the errors that a program raises anywhere from those that we may have caused."""

import ast
import re
import traceback
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.findings import Finding
from mlsteps.tools.check.linear_regression.old_code import is_misspelt_in_numpy
from mlsteps.tools.check.linear_regression.syntax import (
    attributes_set_in,
    find,
    statements,
    stored_in,
    word,
    words_in,
)
from mlsteps.tools.check.linear_regression.watching import Run, Watcher
from mlsteps.tools.check.source import error_line
from mlsteps.tools.language import _

ON_ANY_DATA = r"ufunc 'bitwise_xor|for \^|as a data type| and 'module'"
ON_ANY_DATA += r"|(dot|multiply|matmul)\(\) (missing|takes)"
ON_OWN_CALLS = r"positional arg|'(int|float|tuple)' object is not callable"
ON_OWN_CALLS += "|Cannot cast ufunc"
ON_SHAPES = "broadcast|not aligned|mismatch|Singular"
OFTEN_SCRAMBLED = (
    "shape",
    "reshape",
    "transpose",
    "flatten",
    "length",
)  # as in `X.sahpe`
ON_OWN_DATA = r"^IndexError|^Unbound|multiply sequence|has no len|for [-/]: 'list'"


def is_never_set(watcher: Watcher, error: NameError) -> bool:
    """Whether no line could have set the name by then."""
    frames = traceback.walk_tb(error.__traceback__)
    tops = [line for frame, line in frames if frame.f_code.co_name == "<module>"]
    scope: Any = watcher.tree
    known, end = watcher.declared | {*watcher.namespace}, 0
    is_local = isinstance(error, UnboundLocalError)
    if is_local:
        end, known = error_line(error), set()
        functions = (each.node for each in watcher.pieces if each.is_function)
        scope = [each for each in functions if each.lineno <= end <= each.end_lineno][
            -1
        ]
    elif tops and not watcher.source.is_notebook:  # whose cells have no fixed order
        end, known = tops[-1], watcher.declared
    earlier = (
        e
        for e, _ in statements(scope)
        if not end
        or getattr(e, "lineno", 0) < end + (hasattr(e, "body") and not is_local)
    )
    stored = (stored_in(e) for e in earlier if not (is_local and hasattr(e, "body")))
    name = re.findall(r"'(\w+)'", str(error))[0]
    return name not in known.union(*stored) - {"np"}  # which each file must import


def fails_for_certain(watcher: Watcher, run: Run) -> bool:
    error, patterns = run.error, [ON_ANY_DATA]
    if isinstance(error, NameError) and is_never_set(watcher, error):
        return True
    if isinstance(error, AttributeError) and "module 'numpy'" in str(error):
        return is_misspelt_in_numpy(error.name or "")
    if isinstance(error, AttributeError) and isinstance(error.obj, np.ndarray):
        return sorted((error.name or "").lower()) in map(sorted, OFTEN_SCRAMBLED)
    message = f"{type(error).__name__}: {error}"
    if run.call and not any(map(callable, run.call.arguments.values())):
        patterns += [r"takes \d+ positional arg"]  # in a call that is all its own
    patterns += [ON_OWN_CALLS] * (run.origin != "guessed")
    if run.origin != "guessed" and not run.cut:
        # A size that we did not make up may be the real data's, written into the code.
        sizes = {int(each) for each in re.findall(r"\b\d+\b", message)}
        patterns += [ON_SHAPES] * (sizes <= watcher.surroundings.sizes)
        patterns += [ON_SHAPES, ON_OWN_DATA] * (run.origin == "real")
    is_ours = re.search(r"StandIn|Lenient|Length mis|removed|deprecated|\(0,", message)
    return bool(re.search("|".join(patterns), message)) and not is_ours


def check_spelling(found: Finding) -> None:
    """An earlier error, perhaps of our own making, may have hidden these."""
    tree, quote, piece = found.watcher.tree, found.watcher.source.quote, found.piece
    known = attributes_set_in(tree) | stored_in(tree)
    known |= {each.name for each in find(tree, ast.FunctionDef)}
    bases = {word(base) for each in find(tree, ast.ClassDef) for base in each.bases}
    is_closed = bases <= {"object"} and not {"setattr", "__dict__"} & words_in(tree)
    for each in find(piece.node, ast.Attribute):
        owner, name = getattr(each.value, "id", ""), each.attr
        is_unset = is_closed and name not in known and not name.endswith("__")
        if (owner == "self" and is_unset) or (
            owner == "np" and is_misspelt_in_numpy(name)
        ):
            note = _(
                "Nothing is named `{name}`. Check the spelling.", name=f"{owner}.{name}"
            )
            return found.blame("", quote(each.lineno, note))
    for call in find(piece.node, ast.Call):
        name = getattr(call.func, "id", "")
        if name in piece.arguments and name.lower() in ("x", "y", "theta"):
            note = _("An index goes in square brackets: `{name}[i]`.", name=name)
            return found.blame("", quote(call.lineno, note))
