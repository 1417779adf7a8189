"""Faults in what a function is given, and in what it hands back."""

import ast
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.counter_examples import in_words
from mlsteps.tools.check.linear_regression.findings import Finding
from mlsteps.tools.check.linear_regression.observations import Observation
from mlsteps.tools.check.linear_regression.roles import (
    PARAMETERS,
    hint,
    role,
    role_or_count,
)
from mlsteps.tools.check.linear_regression.scenes import named, unchanged
from mlsteps.tools.check.linear_regression.syntax import (
    Loop,
    attributes_set_in,
    find,
    names_in,
    stored_in,
    word,
    words_in,
)
from mlsteps.tools.language import _


def call_sites(found: Finding) -> Iterator[tuple[Any, ast.Call]]:
    for statement in find(found.watcher.tree, ast.Assign | ast.Expr):
        for call in find(statement, ast.Call):
            if word(call) == found.piece.node.name:
                yield statement, call


def is_harmed(found: Finding, argument: str) -> bool:
    """Whether the caller goes on to use the overwritten array as its starting point."""
    tree, names = found.watcher.tree, [n for n in found.piece.arguments if n != "self"]
    uses = []
    for statement, call in call_sites(found):
        given = dict(zip(names, call.args, strict=False))
        passed = (given | {k.arg: k.value for k in call.keywords}).get(argument)
        uses += [(passed.id, statement)] if isinstance(passed, ast.Name) else []
    for name, statement in uses:
        loops = [each for each in find(tree, Loop) if statement in find(each, ast.stmt)]
        begin = (loops or [statement])[-1].lineno
        later = [n for n in find(tree, ast.Name) if n.id == name and n.lineno >= begin]
        stores = [n.lineno for n in later if isinstance(n.ctx, ast.Store)]
        lines = range(statement.end_lineno + 1, min(stores, default=10**9) + 1)
        is_start = re.search("init|start|zero", name)
        reads = [n for n in later if is_start and isinstance(n.ctx, ast.Load)]
        reads += [other for each, other in uses if each == name]
        if any(n.lineno in lines for n in reads) or (
            loops and not stores and stored_in(statement)
        ):
            return True
    return False


def check_arguments(found: Finding, seen: Observation) -> None:
    run, reading, arguments = found.runs[-1], seen.reading, found.piece.arguments
    changed = {*run.before} - unchanged(run.before, run.after)
    for name in {*reading.parameters} & {*arguments} & changed:
        if found.kind != "descent" or is_harmed(found, name):
            yours = _(
                "after the call, the caller's {names} holds other numbers", names=name
            )
            right = _("the caller's {names} is unchanged", names=name)
            found.blame("mutates-input", example=in_words(seen, yours, right))
        elif found.computes_right:
            note = _(
                "It overwrites the caller's `{name}`. That does no harm here, but a "
                "second run would start where the first ended: work on a copy.",
                name=name,
            )
            found.verdict.notes.append(note)
    given = {
        role(n) for n in arguments if n in run.before and not re.search("test|val", n)
    }
    ignored = given - {
        None,
        *(role(n) for n in reading.variables if "global." not in n),
    }
    outside = [name for name in reading.variables if role(name) in ignored]
    if len(arguments) > 2 and arguments[0] not in {"self", *words_in(found.piece.node)}:
        outside += [n for n in named(run.before, "x") if "global." in n]  # or its copy
    heads = (e.iter if isinstance(e, ast.For) else e.test for e in found.piece.loops)
    for kind, used in ("steps", words_in(*heads)), ("rate", found.piece.flow().words):
        if kind in found.piece.roles - {*map(role, used & {*arguments})}:
            outside += {f"global.{n}" for n in used if role(n) == kind} & {*run.before}
    scoring = (e for e in find(found.piece.node, ast.Call) if hint(word(e)) == "cost")
    outside += [  # the cost that it records is of other data
        f"global.{name}"
        for name in {word(each) for call in scoring for each in call.args}
        if f"global.{name}" in run.before and role(name) in given & {"x", "y"}
        if not (re.search("test|val", name) or name in arguments)
    ]
    for name in outside:
        yours = _(
            "it depends on the global {names}", names=name.removeprefix("global.")
        )
        right = _("it depends on its arguments only")
        found.blame("reads-global", example=in_words(seen, yours, right))


def check_kept_data(found: Finding, seen: Observation) -> None:
    """Data that is handed in must be the data that is used."""
    piece, before = found.piece, found.runs[-1].before
    kept = set().union(*map(attributes_set_in, piece.reach()))
    for name in {*piece.arguments} & {*before} - kept:
        own = f"self.{name}"
        is_data = own in (*seen.reading.x, seen.reading.y) and own in before
        if is_data and not np.array_equal(before[name], before[own]):
            yours = _("it uses `{own}`, and not its `{name}`", own=own, name=name)
            right = _("it depends on its arguments only")
            found.blame("", example=in_words(seen, yours, right))


def check_count(found: Finding, seen: Observation) -> None:
    """Data that is handed in should be the data that is counted."""
    piece, before = found.piece, found.runs[-1].before
    is_handed = {*seen.reading.x, seen.reading.y} <= {*piece.arguments}
    if not (is_handed and found.verdict.ok):
        return
    words = names_in(piece.node) & piece.flow().words - stored_in(piece.node)
    for name in sorted(words - {*piece.arguments}):
        value, size = before.get(f"global.{name}", np.zeros(0)), len(seen.cases[-1].y)
        is_count = role_or_count(name) == "count"
        is_size = is_count and value.size == 1 and value.item() == size
        if is_size or (role(name) in ("x", "y") and value.size):
            note = _(
                "It counts with the global `{name}`, so it is right only for data of "
                "that size. Count its own arguments instead.",
                name=name,
            )
            found.verdict.notes.append(note)


def check_result(found: Finding, seen: Observation) -> None:
    """Does the result get out of the function, and into the right variables?"""
    run, piece, returns = found.runs[-1], found.piece, found.piece.returns
    changed = {*run.after} - unchanged(run.before, run.after)
    if not (returns or changed or piece.shows_something or find(piece.node, ast.Yield)):
        note = _("It returns None. End it with a `return` line.")
        found.blame("", note, in_words(seen, "None", _("w and b")))
    handed = words_in(*returns)
    starts = {n for n in piece.arguments if role(n) in PARAMETERS} - changed
    returns_start = handed & starts - stored_in(piece.node)
    if seen.loop and returns_start and handed.isdisjoint(seen.reading.parameters):
        note = _("It returns the parameters that it started from.")
        found.blame("", note, in_words(seen, _("the start"), _("w and b")))
    for statement, _call in call_sites(found):
        match statement, returns:
            case ast.Assign([ast.Tuple(targets) | ast.List(targets)]), [
                ast.Tuple(values) | ast.List(values)
            ]:
                ours, theirs = (
                    [role(word(e)) or ast.unparse(e) for e in each[:2]]
                    for each in (values, targets)
                )
                if theirs == ours[::-1] != ours:
                    note = _("The two results are unpacked in the other order.")
                    found.blame("", found.watcher.source.quote(statement.lineno, note))


def check_order(found: Finding) -> None:
    """Unlike the errors, R² changes if the answers and the predictions trade places."""
    wanted = [role(name) for name in found.piece.arguments if name != "self"][:2]
    for statement, call in call_sites(found):
        given = [role(word(each)) for each in call.args[:2]]
        if given[::-1] == wanted and {*wanted} == {"y", "predictions"}:
            note = _("The answers and the predictions are passed in the other order.")
            found.blame("", found.watcher.source.quote(statement.lineno, note))
