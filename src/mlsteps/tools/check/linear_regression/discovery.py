"""Find a program's functions, and what each one reaches for."""

import ast
import dis
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from mlsteps.tools.check.linear_regression import roles
from mlsteps.tools.check.loading import Program, is_definition

SETTABLE = ("x", "y", "points", "theta", "w", "b", "rate", "steps")


@dataclass
class Subject:
    """A function to judge, or a class's training method made to look like one."""

    name: str
    line: int
    call: Callable[..., Any]
    arguments: dict[str, bool]  # True for those with a default
    globals: set[str] = field(default_factory=set)  # read by it, or by what it calls
    words: set[str] = field(default_factory=set)  # those, and attribute names
    numbers: set[float] = field(default_factory=set)  # written in that code
    rounds: bool = False  # it has // or int
    labels: set[str] = field(default_factory=set)  # what could be a column's name

    def study(self, code: CodeType, program: Program) -> None:
        self.words |= set(code.co_names)
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                self.study(constant, program)
            else:
                self.note(constant)
        for instruction in dis.get_instructions(code):
            name = instruction.argval
            if instruction.opname == "BINARY_OP":
                self.rounds |= instruction.argrepr.startswith("//")
            elif instruction.opname in ("LOAD_ATTR", "LOAD_CONST"):
                if isinstance(name, str) and name.isidentifier():
                    self.labels.add(name)
            elif instruction.opname.endswith("_GLOBAL") and name not in self.globals:
                self.globals.add(name)
                self.rounds |= name == "int"
                value = program.namespace.get(name)
                self.note(value)
                if is_definition(value) and inspect.isfunction(value):
                    self.study(value.__code__, program)
                    self.note(value.__defaults__)

    def note(self, constant: Any) -> None:
        for value in constant if isinstance(constant, tuple) else [constant]:
            if type(value) in (int, float):
                self.numbers.add(value)


def arguments_of(function: Callable, skip: int = 0) -> dict[str, bool]:
    parameters = list(inspect.signature(function).parameters.values())[skip:]
    return {
        p.name: p.default is not p.empty
        for p in parameters
        if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)
    }


def as_function(model: type, method: Callable) -> tuple[Callable, dict[str, bool]]:
    """Build the model, train it, and return the parameters that it keeps."""
    setup, own = arguments_of(model), arguments_of(method, skip=1)

    def train(**given: Any) -> Any:
        instance = model(**{name: given[name] for name in setup if name in given})
        result = method(
            instance, **{name: given[name] for name in own if name in given}
        )
        kept = [
            value
            for name, value in vars(instance).items()
            if {"theta", "w", "b"} & set(roles.candidates(name.strip("_")))
            and not isinstance(value, int)  # self.m may be a count
        ]
        return tuple(kept) or result

    return train, setup | own


def subjects(program: Program) -> Iterator[Subject]:
    for name, value in list(program.namespace.items()):
        if not is_definition(value):
            continue
        value = inspect.unwrap(value)
        if inspect.isfunction(value):
            subject = Subject(
                name, value.__code__.co_firstlineno, value, arguments_of(value)
            )
            subject.study(value.__code__, program)
            yield subject
        elif inspect.isclass(value):
            yield from trainers(value, program)


def trainers(model: type, program: Program) -> Iterator[Subject]:
    methods = {n: m for n, m in vars(model).items() if inspect.isfunction(m)}
    named = [name for name in methods if roles.hint(name) == "descent"]
    for name in [name for name in named if name in ("fit", "train")] or named[-1:]:
        line = methods[name].__code__.co_firstlineno
        subject = Subject(
            f"{model.__name__}.{name}", line, *as_function(model, methods[name])
        )
        for method in methods.values():
            subject.study(method.__code__, program)
        yield subject


def size_role(name: str, expression: ast.expr | None) -> str | None:
    """The role of a global that was set to some length."""
    match expression:
        case ast.Call(ast.Name("float" | "int"), [inner]):
            return size_role(name, inner)
        case ast.Subscript(ast.Attribute(attr="shape"), ast.Constant(1)):
            return "columns"
        case ast.Attribute(attr="shape"):  # m, n = X.shape
            return "count" if name.lower() in ("m", "rows") else "columns"
        case (
            ast.Call(ast.Name("len") | ast.Attribute(attr="size"), [measured])
            | ast.Subscript(ast.Attribute(measured, "shape"))
            | ast.Attribute(measured, "size")
        ):
            is_theta = "theta" in roles.candidates(ast.unparse(measured))
            return "columns" if is_theta else "count"
    return None


def global_roles(subject: Subject, program: Program) -> roles.Binding:
    """The globals that stand for the data or the settings, and so follow the trial."""
    found = {}
    for name in sorted(subject.globals & {*program.constants, *program.computed}):
        guesses = roles.candidates(name)
        if name.lower() in ("m", "n") and name in program.computed:
            guesses = ["count"]
        elif guesses == ["w", "theta"] and not any(
            roles.candidates(other)[:1] == ["b"]
            for other in (*subject.globals, *subject.arguments)
        ):
            guesses = ["theta"]
        elif guesses == ["b", "w"] and name.endswith("1"):
            guesses = ["w"]
        if measured := size_role(name, program.computed.get(name)):
            found[name] = measured
        elif guesses == ["count"] or (
            guesses and guesses[0] in SETTABLE and name != "m"
        ):
            found[name] = guesses[0]
    return found
