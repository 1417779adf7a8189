"""A report, in words for the learner."""

import textwrap

from mlsteps.tools.check.mistakes import mistakes
from mlsteps.tools.check.verdicts import Report, Verdict
from mlsteps.tools.language import _, lesson_pointer


def headline(report: Report) -> str:
    return [
        _("All right: every check passed."),
        _("Not right yet."),
        _("This cannot be judged in full."),
    ][report.status]


def describe(verdict: Verdict, with_lessons: bool) -> str:
    roles = {
        "cost": _("cost"),
        "gradient": _("gradient"),
        "descent": _("descent"),
        "solution": _("normal equation"),
        "score": _("score"),
        "exercise": _("exercise"),
        "program": _("program"),
    }
    words = {True: _("right"), False: _("wrong"), None: _("cannot be judged")}
    title = _(
        "{name} ({role}, {place}): {verdict}",
        name=verdict.name,
        role=roles[verdict.role],
        place=verdict.place,
        verdict=words[verdict.ok],
    )
    lines = list(filter(None, [verdict.explanation, *verdict.notes]))
    if verdict.ok is False and not verdict.mistakes and not lines:
        lines.append(
            _("This is no mistake that I know by name. Work this input by hand:")
        )
    if example := verdict.example:
        lines += [
            _("Input:  {text}", text=example.input),
            _("Yours:  {text}", text=example.yours),
            _("Right:  {text}", text=example.right),
        ]
    for known in filter(None, map(mistakes().get, verdict.mistakes)):
        lines += ["", f"{known.title} [{known.id}]"]
        if verdict.role != "exercise":  # whose notes hold advice in its own terms
            lines += [known.cause, _("Fix: {text}", text=known.fix)]
        lines += [lesson_pointer(known.lesson)] if with_lessons else []
    return "\n".join([title, textwrap.indent("\n".join(lines), "  ")]).rstrip()


def details(report: Report, with_lessons: bool = True) -> str:
    return report.error or "\n\n".join(
        describe(v, with_lessons) for v in report.functions
    )
