"""The known mistakes: their code and words are in mistakes.toml."""

import functools
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mlsteps.tools.language import _


@dataclass(frozen=True)
class Mistake:
    id: str
    group: str  # regression (the checker finds it in any file), other, or data
    lesson: str
    code: str  # wrong definitions
    run: str  # lines that show the symptom, given the food trucks' x, y and X
    repairs: list[list[str]]  # each an old text, and the new one that mends it
    title: str
    symptom: str
    cause: str
    fix: str

    def program(self, mended: bool = False) -> str:
        text = f"{self.code}\n\n{self.run}".lstrip()
        for old, new in self.repairs if mended else []:
            text = text.replace(old, new)
        return text


WORDS = ("title", "symptom", "cause", "fix")  # the fields that are translated


@functools.cache
def table() -> dict[str, Any]:
    path = Path(__file__).with_suffix(".toml")
    return tomllib.loads(path.read_text(encoding="utf-8"))


def mistakes() -> dict[str, Mistake]:
    """By id, in the current language."""
    return {
        id: Mistake(id, **entry | {field: _(entry[field]) for field in WORDS})
        for id, entry in table().items()
    }
