"""Run a program, and record how it calls its functions and what its loops do."""

import ast
import builtins
import contextlib
import copy
import functools
import inspect
import itertools
import math
import operator
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from types import FrameType, ModuleType
from typing import Any

from mlsteps.tools.check.calling import attempt
from mlsteps.tools.check.deadline import TICK, compile_with_ticks
from mlsteps.tools.check.linear_regression.instrumenting import (
    Simplify,
    instrumented,
)
from mlsteps.tools.check.linear_regression.lines import Line, find_lines
from mlsteps.tools.check.linear_regression.made_up import widths
from mlsteps.tools.check.linear_regression.old_code import PYTHON_2, Lenient
from mlsteps.tools.check.linear_regression.pieces import Piece, add_pieces
from mlsteps.tools.check.linear_regression.roles import PARAMETERS, hint, role
from mlsteps.tools.check.linear_regression.scenes import (
    Scene,
    named,
    numbers,
    scene_of,
    unchanged,
)
from mlsteps.tools.check.linear_regression.surroundings import (
    Surroundings,
    chartless,
    module_like,
)
from mlsteps.tools.check.linear_regression.syntax import find, row_index, word, words_in
from mlsteps.tools.check.loading import Program, is_definition
from mlsteps.tools.check.source import Source
from mlsteps.tools.check.stand_ins import StandIn, quiet_builtins, stand_in_for

TURNS = 6  # of a loop that are recorded
FEW_TURNS = 20  # as in a loop over the features, which must not be cut short
SECONDS = 0.3  # of work for a call, or for a statement of the top level
MOST_EXAMPLES = 5000  # a longer loop is cut short, even if it goes through the data


@dataclass(frozen=True)
class Call:
    function: Any
    arguments: dict[str, Any]
    globals: dict[str, Any]
    origin: str  # "real", "made up" (the program's call, on our data) or "guessed"
    seed: int = 0  # of its random choices


@dataclass
class Walk:
    """The first time through a loop."""

    planned: int = 0  # turns, if it says or has run out
    scenes: list[Scene] = field(default_factory=list)  # before each early turn
    is_whole: bool = False  # it ran out by itself

    @property
    def has_swollen(self) -> bool:
        """Broadcasting can swell a parameter at each turn, until memory is full."""
        first, last = self.scenes[:1] + self.scenes[-1:] or ({}, {})
        names = named(first, *PARAMETERS)
        return any(n not in last or last[n].size > 20 * first[n].size for n in names)


@dataclass
class Run:
    origin: str = "real"
    call: Call | None = None  # None for the top level
    before: Scene = field(default_factory=dict)
    after: Scene = field(default_factory=dict)
    result: Any = None
    error: BaseException | None = None
    walks: dict[ast.AST, Walk] = field(default_factory=dict)
    lines: dict[ast.AST, list[tuple[Scene, Any]]] = field(default_factory=dict)
    cut: set[ast.AST] = field(default_factory=set)  # the loops that we stopped
    calls: dict[Piece, dict[Any, Call]] = field(default_factory=dict)  # by call site


def copied(variables: dict[str, Any]) -> dict[str, Any]:
    found = dict(variables)
    for name, value in variables.items():
        with contextlib.suppress(Exception):  # such as a module
            found[name] = copy.deepcopy(value)
    return found


def visible(piece: Piece, namespace: dict[str, Any]) -> dict[str, Any]:
    return {name: namespace[name] for name in piece.globals if name in namespace}


@functools.lru_cache(1000)
def selections(code: ast.AST) -> list[tuple[str, bool]]:
    """Expressions such as `X[rows]` and `thetas[-1]`, the second kind marked."""
    found = []
    for each in find(code, ast.Subscript):
        rows = row_index(each)
        is_batch = role(word(each)) in ("x", "y") and words_in(rows)
        is_latest = role(word(each)) in PARAMETERS and ast.unparse(rows) == "-1"
        if (is_batch or is_latest) and not find(each, ast.Call):
            found.append((ast.unparse(each), is_latest))
    return [*dict.fromkeys(found)]


def batches(code: ast.AST, frame: FrameType) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for text, is_latest in selections(code):
        with contextlib.suppress(Exception):
            value = eval(text, frame.f_globals, frame.f_locals)
            found |= {text: value} if is_latest or value.ndim else {}
    return found


def is_over_data(walk: Walk, items: Iterator[Any], frame: FrameType) -> bool:
    if not walk.planned:
        return not isinstance(items, itertools.count)  # such as a file's lines
    return any(
        walk.planned in table.shape and hint(name) != "cost" and "hist" not in name
        for name, table in scene_of(dict(frame.f_locals)).items()
    )


class Watcher(Program):
    def __init__(self, source: Source, tree: ast.Module, columns: int) -> None:
        super().__init__(source)
        self.tree, self.surroundings = tree, Surroundings(tree, source.folder, columns)
        self.declared = {name for each in find(tree, ast.Global) for name in each.names}
        self.pieces: list[Piece] = []
        self.lines: list[Line] = []
        self.nodes: list[Any] = []
        self.functions: dict[Piece, Any] = {}
        self.modules: dict[str, Any] = {}
        self.outdated: set[str] = set()
        self.errors: list[Run] = []  # the top level, as it was at each error
        self.top = self.run = Run()
        self.target: Piece | None = None  # the function that is being tried
        self.work = 0
        self.misfits: list[int] = []
        attempt(self, lambda: self.start(tree, self.namespace, "__main__"), {}, SECONDS)

    def start(self, tree: ast.Module, namespace: dict[str, Any], name: str) -> None:
        add_pieces(tree, self.pieces, is_imported=tree is not self.tree)
        self.lines += find_lines(tree, self.pieces) if tree is self.tree else []
        given = quiet_builtins() | PYTHON_2 | {"open": self.surroundings.open}
        given |= {"__import__": self.importer, "__watch__": self, TICK: self.deadline}
        given["__lenient__"] = functools.partial(Lenient, self.outdated)
        given["__chartless__"] = chartless
        file = f"{self.source.folder or '.'}/{name}.py"
        namespace.update(__builtins__=given, __name__=name, __file__=file)
        self.execute(tree.body, namespace)

    def execute(self, statements: list[Any], namespace: dict[str, Any]) -> None:
        tree = ast.Module(statements, [])
        watched = instrumented(tree, self.lines, self.nodes, self.outdated)
        exec(compile_with_ticks(watched), namespace)

    def importer(self, name: str, *details: Any) -> Any:
        fromlist = details[2] if len(details) > 2 else ()
        if name not in self.modules and (found := self.source.with_module(name)):
            self.source, self.modules[name] = found[0], ModuleType(name)
            self.start(found[1], vars(self.modules[name]), "learner")
        if name in self.modules and (fromlist or "." not in name):
            return self.modules[name]
        package = name if fromlist else name.partition(".")[0]
        folder = self.source.folder and self.source.folder.joinpath(*package.split("."))
        if package and folder and any(folder.glob("*.py")):
            return module_like(
                lambda each: self.importer(f"{package}.{each}", {}, {}, [""])
            )
        library = self.surroundings.library(name, fromlist)
        if fromlist == ("*",) and (isinstance(library, StandIn) or "pylab" in name):
            for each in words_in(self.tree, *self.nodes) - set(vars(builtins)):
                value = (
                    self.importer("numpy") if each == "np" else stand_in_for(name, each)
                )
                details[0]["__builtins__"].setdefault(each, value)
        return library

    @property
    def progress(self) -> float:
        """How much it got through before its data did not fit."""
        return min(self.misfits, default=math.inf)

    @property
    def origin(self) -> str:
        is_changed = self.surroundings.is_made_up or self.errors or self.outdated
        return "made up" if self.run is self.top and is_changed else self.run.origin

    @contextlib.contextmanager
    def statement(self, names: list[str] | None) -> Iterator[None]:
        """The program goes on after an error, with stand-ins for the names to be set.

        There are no names for a line of output, in a loop or a function.
        """
        namespace = sys._getframe(2).f_globals
        self.work += 1
        if names is not None:
            self.deadline.allow(SECONDS)
        try:
            yield
        except BaseException as error:
            if names is None and not isinstance(error, Exception):
                raise
            if self.run is self.top and (names is not None or type(error) is NameError):
                self.errors.append(Run(self.origin, error=error, cut={*self.top.cut}))
                if isinstance(error, ValueError | LookupError):
                    self.misfits.append(self.work)
            for name in names or []:
                if not is_definition(namespace.get(name)):
                    namespace[name] = StandIn(getattr(error, "missing", name))

    def function(self, key: int) -> Any:
        piece = next(each for each in self.pieces if each.node is self.nodes[key])

        def decorate(function: Any) -> Any:
            @functools.wraps(function)
            def watched(*args: Any, **kwargs: Any) -> Any:
                self.work += 1
                calls, caller = self.run.calls.setdefault(piece, {}), sys._getframe(1)
                options = [e for e in (*args, *kwargs.values()) if isinstance(e, str)]
                is_start = any(type(e) in (int, float) and not e for e in args)
                site = caller.f_lineno, caller.f_lasti, is_start, *options
                if site not in calls and len(calls) < 3:
                    with contextlib.suppress(TypeError):  # the call itself raises it
                        given = inspect.signature(function).bind(*args, **kwargs)
                        given.apply_defaults()
                        seen = given.arguments, visible(piece, function.__globals__)
                        arguments, outside = map(copied, seen)
                        calls[site] = Call(function, arguments, outside, self.origin)
                return function(*args, **kwargs)

            self.functions[piece] = function
            return watched

        return decorate

    def look(self, node: ast.AST, frame: FrameType) -> Scene | None:
        """What a loop or a line can see, if its piece is the one being tried."""
        for piece in [*self.lines, *self.pieces]:
            if piece.host is self.target and node in find(piece.node, ast.stmt):
                outside = visible(piece, frame.f_globals)
                if not self.target:
                    return scene_of(outside | batches(node, frame))
                own = dict(frame.f_locals) | batches(node, frame)
                return scene_of(own) | scene_of(outside, "global.")
        return None

    def line(self, key: int, value: Any) -> None:
        passes = self.run.lines.setdefault(self.nodes[key], [])
        if len(passes) < TURNS and (
            scene := self.look(self.nodes[key], sys._getframe(1))
        ):
            passes.append((scene, copy.deepcopy(value)))

    def leave(self) -> None:
        """Before a `return`: the function may have prepared data of its own."""
        frame, call = sys._getframe(1), self.run.call
        if call and frame.f_code is call.function.__code__:
            own = {n: v for n, v in frame.f_locals.items() if role(n) in ("x", "y")}
            same = unchanged(scene_of(own), self.run.before)
            self.run.after = scene_of(
                {n: v for n, v in own.items() if n not in same}, "local."
            )

    def turns(self, key: int, items: Any = None) -> Iterator[Any]:
        """A long loop is cut short, unless it goes through the data."""
        loop, run, frame, begun = self.nodes[key], self.run, sys._getframe(1), self.work
        items = itertools.count() if items is None else iter(items)
        walk, patience = Walk(operator.length_hint(items)), 300 if run.call else 600
        left = self.deadline.work_left
        is_first = run.walks.setdefault(loop, walk) is walk
        try:
            turn = -1
            for turn, item in enumerate(items):
                self.work += 1
                # Comprehensions do not report here, but they do use up the allowance.
                spent = max(self.work - begun, (left - self.deadline.work_left) / 100)
                if is_first and turn < TURNS:
                    walk.scenes += filter(None, [self.look(loop, frame)])
                    if walk.has_swollen:
                        run.cut.add(loop)
                        return
                elif turn >= TURNS and spent > patience:
                    is_slow = spent > 20 * turn and not 0 < walk.planned <= FEW_TURNS
                    is_long = turn > MOST_EXAMPLES or is_slow
                    if is_long or not is_over_data(walk, items, frame):
                        run.cut.add(loop)
                        return
                    patience *= 2
                yield item
            walk.is_whole, walk.planned = True, turn + 1
        finally:  # its last turn counts if that was finished, or is all that we have
            if len(walk.scenes) == (walk.planned if walk.is_whole else 1):
                walk.scenes += filter(None, [self.look(loop, frame)])

    def replay(self, piece: Piece, call: Call) -> Run:
        """Make the call afresh, leaving the program's variables as they were."""
        function, arguments = call.function, copied(call.arguments)
        namespace, saved = function.__globals__, dict(function.__globals__)
        namespace.update(copied(visible(piece, namespace) | call.globals))
        given = inspect.BoundArguments(inspect.signature(function), arguments)

        def look() -> Scene:
            outside = visible(piece, namespace)
            with contextlib.suppress(ValueError):  # one of them is not yet set
                if function.__closure__:
                    outside |= inspect.getclosurevars(function).nonlocals
            return scene_of(arguments) | scene_of(outside, "global.")

        returned = ast.Tuple(piece.returns)

        def make() -> Any:
            result = function(*given.args, **given.kwargs)
            result = list(result) if inspect.isgenerator(result) else result
            # A list that was built up is one result, however short it is.
            is_built = isinstance(result, list) and not find(returned, ast.List)
            return (
                array if is_built and (array := numbers(result)) is not None else result
            )

        self.target, self.run = piece, Run(call.origin, call, look())
        done = attempt(self, make, {}, SECONDS, call.seed)
        after = look() | self.run.after
        run = replace(self.run, after=after, result=done.result, error=done.error)
        namespace.update(saved)
        return run


def watch(source: Source) -> Watcher:
    """A missing data file gets the width at which the program runs best."""
    tree, tries = Simplify().visit(source.parse(allow_python_2=True)), []
    for columns in widths(ast.unparse(tree)):
        tries.append(watcher := Watcher(source, tree, columns))
        if watcher.progress == math.inf or not watcher.surroundings.is_made_up:
            break
    return max(tries, key=lambda each: (each.progress, -len(each.errors)))
