"""Keep what a learner's code prints, up to a length that a page can show."""

import io

from mlsteps.tools.check.deadline import Deadline
from mlsteps.tools.language import _

MAX_CHARACTERS, MAX_LINES = 20_000, 200
# Longer output keeps this much of its end, where a program prints its result.
LAST_CHARACTERS, LAST_LINES = 2000, 20
WORK_PER_WRITE = 50  # turning an array into text takes longer than computing it


class LimitedOutput(io.StringIO):
    """Stands in for sys.stdout. Given a deadline, it counts printing as work."""

    def __init__(self, deadline: Deadline | None = None) -> None:
        super().__init__()
        self.deadline, self.end = deadline, ""

    def write(self, text: str) -> int:
        if self.deadline:
            self.deadline(WORK_PER_WRITE)
        super().write(text[: max(MAX_CHARACTERS + 1 - self.tell(), 0)])
        self.end = (self.end + text)[-LAST_CHARACTERS:]
        return len(text)

    def shown(self) -> str:
        """What was printed, or its start and its end with a note between them."""
        kept = self.getvalue()
        if len(kept) <= MAX_CHARACTERS and len(kept.splitlines()) <= MAX_LINES:
            return kept
        start = kept[: MAX_CHARACTERS - LAST_CHARACTERS].splitlines()
        end = self.end.splitlines()[-LAST_LINES:]
        note = _("(Some output is left out here.)")
        return "\n".join([*start[: MAX_LINES - LAST_LINES], note, *end])
