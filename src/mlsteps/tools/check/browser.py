"""What the page's Run and Check buttons call, inside the browser's own Python."""

import ast
import contextlib
import io
import sys
from dataclasses import replace
from typing import Any

from mlsteps.tools.check.clean_state import CleanState
from mlsteps.tools.check.deadline import TICK, Deadline, compile_with_ticks
from mlsteps.tools.check.explaining import explain_in, is_octave
from mlsteps.tools.check.guard import guarded, replaced
from mlsteps.tools.check.mistakes import mistakes
from mlsteps.tools.check.output import LimitedOutput
from mlsteps.tools.check.report import details, headline
from mlsteps.tools.check.runner import check
from mlsteps.tools.check.source import Source
from mlsteps.tools.language import LANGUAGE, InputError, _, page_path

RUN_SECONDS = 3  # of a laptop's work; a browser takes a few times as long


def run(tree: ast.Module, output: LimitedOutput) -> BaseException | None:
    """Run the whole program, and return the error that stopped it."""
    try:
        code = compile_with_ticks(tree.body)
        with (
            guarded(),
            contextlib.redirect_stdout(output),
            contextlib.redirect_stderr(output),
            replaced(sys, "stdin", io.StringIO()),  # there is no keyboard to read
            CleanState(),
        ):
            exec(code, {"__name__": "__main__", TICK: output.deadline})
    except SystemExit as error:
        return error if error.code else None
    except BaseException as error:
        return error
    return None


def run_answer(source: Source) -> dict[str, Any]:
    deadline = Deadline()
    deadline.allow(RUN_SECONDS)
    output = LimitedOutput(deadline)
    error = run(source.parse(), output)
    if error is None:
        return {"headline": _("It ran to the end."), "text": output.shown()}
    return {
        "headline": _("It stopped with an error."),
        "explanation": explain_in(source, error),
        "text": "\n".join(filter(None, [output.shown(), source.quote_error(error)])),
    }


def check_answer(source: Source, exercise: str) -> dict[str, Any]:
    report = check(source, exercise)
    if report.error:
        source.parse()  # if that is why, its refusal has a better answer
    named = {id for function in report.functions for id in function.mistakes}
    explanations = dict.fromkeys(each.explanation for each in report.functions)
    report.functions = [replace(each, explanation="") for each in report.functions]
    return {
        "headline": headline(report),
        "explanation": "\n".join(filter(None, explanations)),
        "text": details(report, with_lessons=False),
        "status": report.status,
        "mistakes": sorted(named),
        "links": [
            [m.title, page_path(m.lesson)] for m in mistakes().values() if m.id in named
        ],
    }


def unreadable_answer(source: Source, refusal: InputError) -> dict[str, Any]:
    cause = refusal.__context__ or refusal
    octave = [_("Octave and NumPy"), page_path("octave")]
    return {
        "headline": _("Python cannot read this yet."),
        "explanation": explain_in(source, cause),
        "text": str(refusal),
        "status": 2,
        "mistakes": [],
        "links": [octave] if is_octave(cause, source.cells[0]) else [],
    }


def answer(request: dict[str, Any]) -> dict[str, Any]:
    """The request has an action (run or check), code, a language and a name.

    The name is an exercise's, or empty. The answer has a headline, an explanation to
    show above its text, links as [title, path], and after a check its status
    and the ids of its mistakes.
    """
    LANGUAGE.set(request["language"])
    source = Source([request["code"]])
    try:
        if request["action"] == "run":
            return {"explanation": "", "links": []} | run_answer(source)
        return check_answer(source, request["name"])
    except InputError as refusal:
        return unreadable_answer(source, refusal)
