"""Find the cells that the browser's Python cannot run, and keep what they make.

A cell cannot run there if it reads a name that the browser will lack: a library such
as pandas, a value of one of its types, or a function that reads either. The page then
takes that cell's other values, such as its arrays, from this run.
"""

import ast
import dis
import io
import pickle
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from lessonkit.running.statements import Statement, join_statements
from lessonkit.running.translating import Wording

PORTABLE = {"numpy", *sys.stdlib_module_names}
IN_BROWSER = {"matplotlib", "mpl_toolkits", *PORTABLE}
LIBRARY_NAMES = {"sklearn": "scikit-learn", "scipy": "SciPy"}


class PortablePickler(pickle.Pickler):
    """Refuses whatever the browser could not open."""

    language: str

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Wording):
            return str, (value.versions[self.language],)
        home = getattr(value, "__module__", None) or type(value).__module__
        if home.partition(".")[0] not in PORTABLE:
            raise pickle.PicklingError(home)
        return NotImplemented


def pickled(value: Any, language: str) -> bytes | None:
    buffer = io.BytesIO()
    pickler = PortablePickler(buffer)
    pickler.language = language
    try:
        pickler.dump(value)
    except (pickle.PicklingError, TypeError, AttributeError):
        return None
    return buffer.getvalue()


def accesses(code: CodeType, is_top: bool = True) -> Iterator[tuple[str, bool]]:
    """Each use of a module-level name, in order, and whether it assigns the name."""
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            yield from accesses(step.argval, is_top=False)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
            yield step.argval, False
        elif is_top and step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            yield step.argval, True


def is_definition(statement: Statement) -> bool:
    """The browser runs these even in a cell that it cannot run as a whole."""
    is_named = isinstance(statement.node, ast.FunctionDef | ast.ClassDef)
    return is_named or statement.is_import


@dataclass
class Handover:
    """Follows one lesson. Call `before` and `after` around each cell."""

    namespace: dict[str, Any]
    languages: list[str]
    lacking: dict[str, str] = field(default_factory=dict)  # the library, by name
    libraries: dict[str, str] = field(default_factory=dict)  # the same, by module
    functions: dict[str, set[str]] = field(default_factory=dict)  # what each reads
    needs: str = ""  # the library that the current cell needs
    assigned: set[str] = field(default_factory=set)  # by the current cell
    read: dict[str, bytes | None] = field(default_factory=dict)  # as it found them

    def define(self, statement: Statement) -> None:
        node = statement.node
        for name in statement.names_defined():
            self.lacking.pop(name, None)
            self.functions[name] = statement.names_used()
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", node.names[0].name).partition(".")[0]
                if module not in IN_BROWSER:
                    library = LIBRARY_NAMES.get(module, module)
                    self.lacking[name] = self.libraries[module] = library

    def through_functions(self, name: str) -> list[str]:
        names = [name]
        for found in names:
            names += sorted(self.functions.get(found, set()).difference(names))
        return names

    def before(self, statements: Iterable[Statement]) -> None:
        actions, read, self.assigned = [], [], set()
        for statement in statements:
            if is_definition(statement):
                self.define(statement)
            else:
                actions.append(statement)
        for name, assigns in accesses(compile(join_statements(actions), "", "exec")):
            if assigns:
                self.assigned.add(name)
            else:
                reached = self.through_functions(name)
                read += [other for other in reached if other not in self.assigned]
        libraries = [self.lacking[name] for name in read if name in self.lacking]
        self.needs = libraries[0] if libraries else ""
        self.read = {name: self.state(name) for name in read if self.needs}
        for name in self.assigned:
            self.lacking.pop(name, None)
            self.functions.pop(name, None)

    def state(self, name: str) -> bytes | None:
        return pickled(self.namespace.get(name), self.languages[0])

    def after(self) -> dict[str, dict[str, bytes | None]]:
        """By language, the values that the cell set or changed, where portable."""
        if not self.needs:
            return {}
        changed = {name for name, old in self.read.items() if self.state(name) != old}
        names = sorted((self.assigned | changed).intersection(self.namespace))
        made = {
            language: {name: pickled(self.namespace[name], language) for name in names}
            for language in self.languages
        }
        lost = [name for name in names if made[self.languages[0]][name] is None]
        self.lacking |= dict.fromkeys(lost, self.needs)
        return made
