"""A verdict in the making, with the runs that it rests on."""

import ast
import re
import traceback
from dataclasses import dataclass, field

from mlsteps.tools.check.linear_regression.counter_examples import counter_example
from mlsteps.tools.check.linear_regression.matching import Match
from mlsteps.tools.check.linear_regression.observations import Observation
from mlsteps.tools.check.linear_regression.pieces import Piece
from mlsteps.tools.check.linear_regression.syntax import statements, stored_in
from mlsteps.tools.check.linear_regression.watching import Run, Watcher
from mlsteps.tools.check.verdicts import Example, Verdict

# Errors that no stand-in and no old library can cause.
ON_ANY_DATA = (
    r"bitwise_xor|for \^|module 'numpy' has no attribute|as a data type"
    r"|(dot|multiply|matmul)\(\) (missing|takes)"
)
ON_SHAPES = "broadcast|not aligned|mismatch"
ON_OWN_CALLS = r"positional arg|'(int|float|tuple)' object is not callable"
ON_OWN_DATA = r"^IndexError|^Unbound|multiply sequence|has no len"


@dataclass
class Finding:
    watcher: Watcher
    piece: Piece
    kind: str
    runs: list[Run]
    seen: list[Observation] = field(default_factory=list)
    match: Match | None = None

    def __post_init__(self) -> None:
        place = self.watcher.source.place(self.piece.node.lineno)
        self.verdict = Verdict(self.piece.name, self.kind, place, ok=True)
        self.computes_right = bool(self.match and not self.match.mistakes)
        for match in filter(None, [self.match]):
            for mistake in sorted(match.mistakes):
                self.blame(mistake, example=counter_example(match.seen, match.scale))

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
        is_in_reach = (
            self.piece.host is self.piece or other.piece.node in self.piece.reach()
        )
        has_called = any(other.piece in run.calls for run in self.runs[:1])
        return other.piece is not self.piece and has_called and is_in_reach


def fails_for_certain(watcher: Watcher, run: Run) -> bool:
    """Whether the program raises this run's error outside the checker too."""
    if type(run.error) is NameError:
        frames = traceback.walk_tb(run.error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_name == "<module>"]
        is_early = lines and not watcher.source.is_notebook  # whose cells have no order
        code = [e for e, _ in statements(watcher.tree) if isinstance(e, ast.stmt)]
        code = [each for each in code if not is_early or each.lineno <= lines[-1]]
        known = watcher.declared.union(
            [] if is_early else watcher.namespace, *map(stored_in, code)
        )
        return run.error.name not in known - {"np"}  # which each file must import
    message, patterns = f"{type(run.error).__name__}: {run.error}", [ON_ANY_DATA]
    # A size that we did not make up may be the real data's, written into the code.
    sizes = {int(each) for each in re.findall(r"\b\d+\b", message)}
    if run.origin != "guessed" and not run.cut:
        patterns += (
            [ON_OWN_CALLS, ON_OWN_DATA] if run.origin == "real" else [ON_OWN_CALLS]
        )
        if run.origin == "real" or sizes <= watcher.surroundings.sizes:
            patterns += [ON_SHAPES, "Singular"]
    is_ours = re.search("StandIn|Lenient|removed|deprecated", message)
    return bool(re.search("|".join(patterns), message)) and not is_ours
