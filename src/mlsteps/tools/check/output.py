"""Keep what a learner's code prints, up to a length that a page can show."""

import io

from mlsteps.tools.check.deadline import Deadline
from mlsteps.tools.language import _

MAX_CHARACTERS = 20_000
MAX_LINES = 200
WORK_PER_WRITE = 50  # turning an array into text takes longer than computing it


class LimitedOutput(io.StringIO):
    """Stands in for sys.stdout. Given a deadline, it counts printing as work."""

    def __init__(self, deadline: Deadline | None = None) -> None:
        super().__init__()
        self.deadline = deadline

    def write(self, text: str) -> int:
        if self.deadline:
            self.deadline(WORK_PER_WRITE)
        super().write(text[: max(MAX_CHARACTERS + 1 - self.tell(), 0)])
        return len(text)

    def shown(self) -> str:
        """The start of what was printed, with a note if there was more."""
        whole = self.getvalue()
        start = "".join(whole[:MAX_CHARACTERS].splitlines(keepends=True)[:MAX_LINES])
        if start == whole:
            return whole
        return start.rstrip("\n") + "\n" + _("(The rest of the output is left out.)")
