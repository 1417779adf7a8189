"""How long a lesson takes a beginner, estimated from its English page."""

import re
from dataclasses import dataclass

from lessonkit.pages.page import Page
from lessonkit.pages.reading_order import open_cells
from lessonkit.reuse import remembered
from lessonkit.running.script import Cell

# Minutes for each thing, at the pace of study rather than of skimming.
READING = {"word": 1 / 100, "code line": 1 / 4, "display": 1.0, "figure": 0.75}
PRACTICE = {"playground": 6.0, "scratch": 4.0, "starter": 15.0, "quiz": 1.5}


@dataclass(frozen=True)
class Effort:
    words: int  # open ones, outside quizzes and exercises
    code_lines: int  # open ones that are not blank
    reading: int  # minutes
    practice: int


def rounded(minutes: float) -> int:
    return 5 * max(round(minutes / 5), minutes > 0)


@remembered
def effort(page: Page, cells: tuple[Cell, ...]) -> Effort:
    def is_read(line: int) -> bool:
        return page.is_open(line) and not page.is_inside(line, "quiz", "exercise")

    words = sum(
        len(re.findall(r"[A-Za-z][\w'-]*", re.sub(r"\]\([^)]*\)|\{.*?\}", "", text)))
        for part in page.parts
        if part.kind == "prose"
        for line, text in enumerate(part.text.split("\n"), start=part.line)
        if is_read(line)
    )
    shown = [s.text for _, cell in open_cells(page, cells) for s in cell.statements]
    lines = sum(bool(line.strip()) for text in shown for line in text.split("\n"))
    kinds = [part.kind for part in page.parts if page.is_open(part.line)]
    counts = {kind: kinds.count(kind) for kind in READING | PRACTICE}
    counts |= {"word": words, "code line": lines}
    counts["quiz"] = sum(box.kind == "quiz" for box in page.boxes)
    reading, practice = (
        rounded(sum(counts[kind] * pace for kind, pace in paces.items()))
        for paces in (READING, PRACTICE)
    )
    return Effort(words, lines, reading, practice)
