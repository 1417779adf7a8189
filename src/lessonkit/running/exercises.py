"""An exercise's solution, and the starter that is made from it.

`src/PACKAGE/exercises/NAME.py` defines the function NAME. What stands under its
`if __name__ == "__main__":` becomes the lines that try the function out.
"""

import ast
import textwrap
from dataclasses import dataclass, replace

from lessonkit.catalogue import Catalogue, code_catalogue
from lessonkit.project import ProblemError, Project
from lessonkit.reuse import reused
from lessonkit.running.definitions import Inliner
from lessonkit.running.statements import Statement, join_statements, split_statements
from lessonkit.running.translating import translate_statement

BLANK = "    ...  # write your code here"


@dataclass(frozen=True)
class ExerciseCode:
    starter: str
    solution: str  # the function alone


def without_body(function: Statement) -> Statement:
    docstring = function.node.body[0]  # type: ignore[attr-defined]
    lines = function.text.split("\n")[: docstring.end_lineno]
    return replace(function, text="\n".join([*lines, BLANK]))


def trial_lines(project: Project, path: str) -> Statement:
    last = split_statements(path, project.read(path))[-1]
    if not isinstance(last.node, ast.If):
        message = 'end with `if __name__ == "__main__":` and a call to print'
        raise ProblemError(path, last.line, message)
    body = textwrap.dedent(last.text.partition("\n")[2])
    return replace(last, text=body, line=last.line + 1)


def exercise_catalogue(project: Project, language: str, path: str) -> Catalogue:
    return code_catalogue(project, language, path, ["*"])


def read_exercise(project: Project, path: str, catalogue: Catalogue) -> ExerciseCode:
    _, package, _, file = path.split("/")
    name = file.removesuffix(".py")
    inliner = Inliner(project)
    if name not in inliner.module(path):
        raise ProblemError(path, 1, f"define a function named {name}")
    trial = trial_lines(project, path)
    for own in trial.names_defined():  # the trial's variables are no definitions
        inliner.module(path).pop(own, None)
    *given, function = inliner.define(path, name)
    for used in sorted(trial.names_used() & inliner.module(path).keys()):
        given += inliner.define(path, used)
    starter = [*inliner.import_block(), *given, without_body(function), trial]
    text = join_statements([translate_statement(s, catalogue) for s in starter])
    solution = translate_statement(function, catalogue).text + "\n"
    return ExerciseCode(f"# {package} exercise: {name}\n{text}", solution)


@reused
def translated_exercise(
    project: Project, path: str, language: str
) -> tuple[ExerciseCode, Catalogue]:
    catalogue = exercise_catalogue(project, language, path)
    return read_exercise(project, path, catalogue), catalogue
