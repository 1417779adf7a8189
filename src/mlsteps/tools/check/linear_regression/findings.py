"""A verdict in the making, with the runs that it rests on."""

from dataclasses import dataclass, field

from mlsteps.tools.check.linear_regression.behaviours import SCORES
from mlsteps.tools.check.linear_regression.counter_examples import counter_example
from mlsteps.tools.check.linear_regression.matching import Match
from mlsteps.tools.check.linear_regression.observations import Observation
from mlsteps.tools.check.linear_regression.pieces import Piece
from mlsteps.tools.check.linear_regression.syntax import words_in
from mlsteps.tools.check.linear_regression.watching import Run, Watcher
from mlsteps.tools.check.verdicts import Example, Verdict
from mlsteps.tools.language import _


@dataclass
class Finding:
    watcher: Watcher
    piece: Piece
    kind: str
    runs: list[Run]
    seen: list[Observation] = field(default_factory=list)
    match: Match | None = None
    is_like_slope: bool = False  # as the mean error is, for the intercept

    def __post_init__(self) -> None:
        place = self.watcher.source.place(self.piece.node.lineno)
        is_score = self.match and self.match.behaviour.square in SCORES
        role = "score" if is_score or self.piece.score else self.kind
        self.verdict = Verdict(self.piece.name, role, place, ok=True)
        self.computes_right = bool(self.match and not self.match.mistakes)
        for match in filter(None, [self.match]):
            says_mean = self.kind == "cost" and "mse" in self.piece.name.lower()
            scale = 2 if says_mean else match.scale or 1
            for mistake in sorted(match.mistakes):
                example = counter_example(match.seen, scale, match.behaviour)
                self.blame(mistake, example=example)
        self.is_at_zero = bool(self.match and self.match.seen.is_at_zero)
        if self.is_at_zero and self.computes_right:
            self.doubt(
                _("I saw it only with parameters of 0, which hide many mistakes.")
            )

    @property
    def hides_intercept(self) -> bool:
        """On centred data, a descent leaves it at 0, whatever the code does."""
        cases = self.match.seen.cases if self.match and self.kind == "descent" else []
        errors = [case.X @ case.theta - case.y for case in cases]
        return bool(errors) and all(abs(e.mean()) < 1e-9 * e.std() for e in errors)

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
        """The run of a loop or a line also holds the calls made around it."""
        may_call = getattr(other.piece.node, "name", "") in words_in(
            *self.piece.reach()
        )
        may_call |= self.piece.is_function
        has_called = any(other.piece in run.calls for run in self.runs[:1])
        return may_call and has_called and other.piece is not self.piece
