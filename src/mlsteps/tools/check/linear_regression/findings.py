"""A verdict in the making, with the runs that it rests on."""

import ast
import re
from dataclasses import dataclass

from mlsteps.tools.check.counter_examples import counter_example
from mlsteps.tools.check.linear_regression import pieces
from mlsteps.tools.check.linear_regression.matching import Match
from mlsteps.tools.check.linear_regression.watching import Run, Watcher
from mlsteps.tools.check.verdicts import Example, Verdict

# Errors that no stand-in and no old library can cause.
ON_ANY_DATA = r"bitwise_xor|for \^|module 'numpy' has no attribute|as a data type"
ON_SHAPES = "broadcast|not aligned|mismatch"
ON_THIS_DATA = rf"{ON_SHAPES}|^IndexError|^Unbound|positional arg|multiply sequence"


@dataclass
class Finding:
    watcher: Watcher
    piece: pieces.Piece
    kind: str
    runs: list[Run]
    match: Match | None = None

    def __post_init__(self) -> None:
        place = self.watcher.source.place(self.piece.node.lineno)
        self.verdict = Verdict(self.piece.name, self.kind, place, ok=True)
        self.computes_right = bool(self.match and not self.match[1].mistakes)
        for seen, behaviour in filter(None, [self.match]):
            for mistake in behaviour.mistakes:
                self.blame(mistake, example=counter_example(seen, behaviour.scale))

    def blame(
        self, mistake: str, note: str = "", example: Example | None = None
    ) -> None:
        """The mistake is "" if it has no name in the catalogue."""
        self.verdict.ok = False
        self.verdict.mistakes += {mistake} - {"", *self.verdict.mistakes}
        self.verdict.notes += filter(None, [note])
        self.verdict.example = self.verdict.example or example

    def doubt(self, note: str) -> None:
        self.verdict.ok = None if self.verdict.ok else self.verdict.ok
        self.verdict.notes.append(note)

    def calls(self, other: "Finding") -> bool:
        if other.piece is self.piece or not self.runs:
            return False
        return other.piece in self.runs[0].calls and bool(
            self.runs[0].call or other.piece.node in self.piece.reach()
        )


def fails_for_certain(watcher: Watcher, run: Run) -> bool:
    """Whether the program raises this run's error outside the checker too."""
    if type(run.error) is NameError:
        code = [n for n in pieces.outermost(watcher.tree) if isinstance(n, ast.stmt)]
        known = watcher.declared.union(watcher.namespace, *map(pieces.stored_in, code))
        return run.error.name not in known - {"np"}  # which each file must import
    message = f"{type(run.error).__name__}: {run.error}"
    is_untouched = run.origin == "real" and not run.cut
    pattern = f"{ON_ANY_DATA}|{ON_THIS_DATA}" if is_untouched else ON_ANY_DATA
    is_ours = re.search("StandIn|Lenient|removed|deprecated", message)
    return bool(re.search(pattern, message)) and not is_ours
