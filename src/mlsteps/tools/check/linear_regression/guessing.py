"""Guess how to call a function that the program never calls."""

import ast
import inspect
import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from mlsteps.tools.check.calling import attempt
from mlsteps.tools.check.linear_regression.detaching import detach
from mlsteps.tools.check.linear_regression.forms import bindings, forms
from mlsteps.tools.check.linear_regression.pieces import Piece
from mlsteps.tools.check.linear_regression.roles import (
    PARAMETERS,
    hint,
    is_decay,
    role,
    role_or_count,
)
from mlsteps.tools.check.linear_regression.scenes import numbers
from mlsteps.tools.check.linear_regression.syntax import (
    attributes_set_in,
    find,
    set_by,
    word,
    words_in,
)
from mlsteps.tools.check.linear_regression.watching import (
    SECONDS,
    Call,
    Watcher,
    visible,
)
from mlsteps.tools.check.stand_ins import StandIn


def required_by(function: Any) -> dict[str, bool]:
    return {
        name: each.default is each.empty or isinstance(each.default, StandIn)
        for name, each in inspect.signature(function).parameters.items()
        if name != "self" and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        if role(name) == "switch" or not isinstance(each.default, bool)
        if not is_decay(name, each.default)
    }


class Builder:
    """Makes the object for a method, as if the methods that prepare it had run."""

    def __init__(self, watcher: Watcher, piece: Piece, model: type) -> None:
        self.watcher, self.piece, self.model = watcher, piece, model
        self.required: dict[str, bool] = {}
        for each in model.__mro__[:-1]:  # `**options` may go to a base class
            self.required |= required_by(each)
            if not inspect.getfullargspec(
                inspect.getattr_static(each, "__init__")
            ).varkw:
                break
        # It may be given the same things as the method is.
        self.twins = {
            name: role(name)
            for name, is_required in self.required.items()
            if is_required and role(name) in piece.roles - {None}
        }
        self.open = {
            name: is_required
            for name, is_required in self.required.items()
            if name not in self.twins and (is_required or role(name) not in PARAMETERS)
        }
        used = piece.attributes & attributes_set_in(watcher.tree)
        lines = find(piece.node, ast.Assign)
        made = (set_by(each) - words_in(each.value) for each in lines)
        private = f"_{model.__name__}"  # what Python puts before a name such as `__w`
        used = {private * name.startswith("__") + name for name in used}
        self.needs = {name: role_or_count(name) for name in sorted(used)}
        self.starts = set().union(*made)  # which the method sets by itself
        if "b" in self.needs.values():  # then `coef_` holds the slopes alone
            self.needs |= {n: "w" for n, r in self.needs.items() if r == "theta"}
            if "m" in self.needs and "w" not in self.needs.values():
                self.needs["m"] = "w"  # as in y = mx + b

    def is_unset(self, name: str, value: Any) -> bool:
        """A `0` or a `[]` waits for a fit, unless the fit starts there."""
        array, may_wait = numbers(value), self.needs[name] == "theta"
        is_blank = array is not None and array.size < 2 and not array.any()
        return value is None or (is_blank and may_wait and not self.piece.trains)

    def build(self, by_name: dict[str, Any], by_role: dict[Any, Any]) -> Any:
        given = {name: by_role.get(r) for name, r in self.twins.items()} | by_name
        given = {name: given[name] for name in self.required if name in given}
        built = attempt(self.watcher, lambda: self.model(**given), {}, 1).result
        built = built or object.__new__(self.model)
        if self.piece.score and not all(self.needs.values()):  # only a fit can set it
            attempt(
                self.watcher, lambda: built.fit(by_role["x"], by_role["y"]), {}, SECONDS
            )
        for name, needed in self.needs.items():
            if name in self.starts and hasattr(built, name):
                continue
            if needed in by_role and self.is_unset(name, getattr(built, name, None)):
                setattr(built, name, by_role[needed])
            elif not hasattr(built, name):
                setattr(built, name, StandIn(name))
        return built


def helpers(watcher: Watcher) -> dict[Any, Any]:
    """A descent may be handed the program's own cost and gradient."""
    found: dict[Any, Any] = {
        "cost": lambda *args: np.nan,
        "gradient": StandIn("gradient"),
    }
    for each in sorted(watcher.pieces, key=lambda each: each.takes_line):
        if hint(each.name) in found and each.name in watcher.namespace:
            found[hint(each.name)] = watcher.namespace[each.name]
    return found


def choices(piece: Piece, names: set[str]) -> list[dict[str, Any]]:
    """The defaults, then each setting such as `method == "gd"` that leads to a loop."""
    found: list[dict[str, Any]] = [{}]
    for branch in find(piece.node, ast.If):
        match branch.test:
            case ast.Compare(setting, [ast.Eq()], [ast.Constant(str() as text)]):
                has_loop = any(each in piece.loops for each in branch.body)
                found += [{word(setting): text}] * (has_loop and word(setting) in names)
    return found


def direct_guesses(watcher: Watcher, piece: Piece) -> Iterator[Call]:
    function, handed = watcher.functions[piece], helpers(watcher)
    model = function.__globals__.get(piece.owner) if "self" in piece.arguments else None
    builder = Builder(watcher, piece, model) if isinstance(model, type) else None
    outside = dict.fromkeys(watcher.declared, StandIn(""))
    outside |= visible(piece, function.__globals__)
    lacking = {n for n in piece.globals if isinstance(outside.get(n), StandIn)}
    known = {
        n: v for n, v in outside.items() if role(n) in PARAMETERS and n not in lacking
    }
    called = {ast.unparse(each.func) for each in find(piece.node, ast.Call)}
    absent, own = (
        {n: role_or_count(n) for n in sorted(lacking - called)},
        required_by(function),
    )
    required = own | (builder.open if builder else {})
    ways = bindings(required, set(map(role, outside)) - {"w", "b"})
    every = forms(piece, ways, outside, {*absent.values()})
    options = choices(piece, {*own, *(builder.required if builder else ())})
    for (binding, usual), chosen in ((e, option) for e in every for option in options):
        given = {
            name: (handed | usual)[each] for name, each in binding.items()
        } | chosen
        arguments = {name: given[name] for name in own if name in given}
        arguments |= {"self": builder.build(given, usual)} if builder else {}
        bound = inspect.signature(function).bind_partial(**arguments)
        bound.apply_defaults()
        supplied = {name: usual[r] for name, r in absent.items() if r in usual}
        yield Call(function, bound.arguments, known | supplied, "guessed")


def guesses(watcher: Watcher, piece: Piece) -> Iterator[Call]:
    """First the calls that an unused `main()`, or `fit(X, y)`, would make to it."""
    for driver in list(watcher.functions):
        is_simple = {*driver.arguments} <= {"self"} or driver.roles >= {"x", "y"}
        if is_simple and not driver.claim and piece.node in driver.reach()[1:]:
            tries = itertools.islice(
                direct_guesses(watcher, driver), 12 if driver.arguments else 1
            )
            made = (watcher.replay(driver, call).calls.get(piece) for call in tries)
            yield from next(filter(None, made), {}).values()
    if piece not in watcher.functions:
        detach(watcher, piece)
    if piece in watcher.functions:
        yield from direct_guesses(watcher, piece)
