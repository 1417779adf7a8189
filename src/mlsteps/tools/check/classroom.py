"""A class's reports, as a table with a row for each file."""

import csv
import io
import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any

from mlsteps.tools.check.exercise import find_exercise
from mlsteps.tools.check.mistakes import mistakes
from mlsteps.tools.check.report import details
from mlsteps.tools.check.verdicts import Report, Verdict
from mlsteps.tools.language import _

MAX_COMMONEST = 10
Reports = dict[Path, Report]


def overall_status(reports: Reports) -> int:
    statuses = {report.status for report in reports.values()}
    return 1 if 1 in statuses else max(statuses)


def verdict_word(status: int) -> str:
    return [_("right"), _("wrong"), _("cannot be judged")][status]


def mistake_ids(report: Report) -> list[str]:
    return list(dict.fromkeys(id for each in report.functions for id in each.mistakes))


def meaning(id: str, verdict: Verdict) -> str:
    """A slip that only one exercise has is not in the catalogue."""
    if id in mistakes():
        return mistakes()[id].title
    slips = find_exercise(verdict.name).slips if verdict.role == "exercise" else []
    explanations = [_(slip.explanation) for slip in slips if slip.mistake == id]
    return [*explanations, *verdict.notes[-1:], ""][0]


def commonest(reports: Reports) -> list[dict[str, Any]]:
    """Each mistake, with the number of files that make it, the most frequent first."""
    counts: Counter[str] = Counter()
    seen_in: dict[str, Verdict] = {}
    for report in reports.values():
        counts.update(mistake_ids(report))
        seen_in |= {id: each for each in report.functions for id in each.mistakes}
    return [
        {"id": id, "files": count, "title": meaning(id, seen_in[id])}
        for id, count in counts.most_common()
    ]


def remark(report: Report) -> str:
    """One line on what is not right: the mistakes' ids, or else the first note."""
    parts = [report.error] if report.error else []
    for each in report.functions:
        notes = [", ".join(each.mistakes), each.explanation, *each.notes]
        if not each.ok:
            parts.append(": ".join([each.name, *filter(None, notes)][:2]))
    return "; ".join(part.partition("\n")[0] for part in parts)


def printable(text: str) -> str:
    """Students choose this text, and a control character could redraw a terminal."""
    return "".join(
        ascii(c)[1:-1] if unicodedata.category(c)[0] == "C" else c for c in text
    )


def width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def aligned(rows: list[list[str]]) -> str:
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell + " " * (size - width(cell))
            for cell, size in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    )


def as_text(reports: Reports) -> str:
    rows = [[str(p), verdict_word(r.status), remark(r)] for p, r in reports.items()]
    counts = Counter(report.status for report in reports.values())
    totals = _(
        "Right: {right}. Wrong: {wrong}. Not judged: {unjudged}.",
        right=counts[0],
        wrong=counts[1],
        unjudged=counts[2],
    )
    parts = [aligned(rows), totals]
    if common := commonest(reports)[:MAX_COMMONEST]:
        rows = [[str(each["files"]), each["id"], each["title"]] for each in common]
        parts.append(_("The commonest mistakes, in files:") + "\n" + aligned(rows))
    return "\n\n".join(parts)


def as_json(reports: Reports) -> dict[str, Any]:
    files = [
        {"file": str(path), "status": report.status, **report.as_json()}
        for path, report in reports.items()
    ]
    return {"files": files, "mistakes": commonest(reports)}


def as_cell(text: str) -> str:
    """A spreadsheet runs text that starts like a formula, even a full-width one."""
    start = unicodedata.normalize("NFKC", text).lstrip()
    return f"'{text}" if start.startswith(("=", "+", "-", "@")) else text


def as_csv(reports: Reports) -> bytes:
    """In UTF-8 with a byte order mark, without which Excel garbles Chinese."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow([_("file"), _("verdict"), _("mistakes"), _("details")])
    for path, report in reports.items():
        cells = [
            printable(str(path)),
            verdict_word(report.status),
            " ".join(mistake_ids(report)),
            details(report, with_lessons=False),
        ]
        writer.writerow(map(as_cell, cells))
    return text.getvalue().encode("utf-8-sig", errors="backslashreplace")
