"""What the page's Run and Check buttons call, inside the browser's own Python."""

import contextlib
import io
import json
import sys
from typing import Any

from mlsteps.tools.check.deadline import TICK, Deadline, compile_with_ticks
from mlsteps.tools.check.mistakes import mistakes
from mlsteps.tools.check.report import details, headline
from mlsteps.tools.check.runner import check
from mlsteps.tools.check.source import Source
from mlsteps.tools.language import LANGUAGE, InputError, _, page_path

MAX_SECONDS = 10
MAX_OUTPUT = 20_000  # characters


class LimitedOutput(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(MAX_OUTPUT - self.tell(), 0)])
        return len(text)


def run(source: Source) -> tuple[str, str]:
    """Run the whole program. Return what it printed, and what went wrong."""
    output, deadline, fault = LimitedOutput(), Deadline(), ""
    deadline.allow(MAX_SECONDS)
    try:
        code = compile_with_ticks(source.parse().body)
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            exec(code, {"__name__": "__main__", TICK: deadline})
    except InputError as error:
        fault = str(error)
    except BaseException as error:
        fault = source.explain(error)
    cut = (
        "\n" + _("(The rest of the output is left out.)")
        if output.tell() == MAX_OUTPUT
        else ""
    )
    return output.getvalue() + cut, fault


def run_answer(source: Source) -> dict[str, Any]:
    output, fault = run(source)
    title = _("It stopped with an error.") if fault else _("It ran to the end.")
    return {"headline": title, "text": "\n".join(filter(None, [output, fault]))}


def check_answer(source: Source, exercise: str) -> dict[str, Any]:
    with contextlib.redirect_stdout(LimitedOutput()):
        report = check(source, exercise)
    named = {id for function in report.functions for id in function.mistakes}
    return {
        "headline": headline(report),
        "text": details(report, with_lessons=False),
        "status": report.status,
        "links": [
            [m.title, page_path(m.lesson)] for m in mistakes().values() if m.id in named
        ],
    }


def answer(request_json: str) -> str:
    request = json.loads(request_json)
    LANGUAGE.set(request["language"])
    source = Source([request["code"]])
    sys.stdin = io.StringIO()  # there is no keyboard to read from
    if request["action"] == "run":
        return json.dumps(run_answer(source))
    return json.dumps(check_answer(source, request["name"]))
