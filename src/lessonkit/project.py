"""Where a course keeps its files, and how a fault in one of them is reported."""

import functools
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

LANGUAGES = ("zh", "en")  # the first is served at the root of the site
CODE_LANGUAGE = "en"  # code is written in this one; the others have catalogues

# It lives in the installed package, which also draws with it.
FIGURE_FONT = (
    Path(__file__).parent.parent / "mlsteps" / "props" / "fonts" / "figures.otf"
)


@dataclass(frozen=True, order=True)
class Problem:
    """A fault that fails the strict build, but leaves the site readable."""

    path: str
    line: int
    message: str
    pages: tuple[str, ...] = ()  # the slugs that it concerns; none for the whole course

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}"


class ProblemError(Exception):
    """A problem that stops the work on one lesson."""

    def __init__(self, path: str, line: int, message: str) -> None:
        self.problem = Problem(path, line, message)
        super().__init__(str(self.problem))


@dataclass(frozen=True)
class Project:
    """A course's folder. Paths inside it are relative, with forward slashes.

    Read its files through these methods, which `reuse` can follow, and not from `root`.
    """

    root: Path

    def read(self, path: str) -> str:
        try:
            return (self.root / path).read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise ProblemError(path, line, "save this file as UTF-8") from None

    def read_bytes(self, path: str) -> bytes:
        return (self.root / path).read_bytes()

    def has(self, path: str) -> bool:
        return (self.root / path).is_file()

    def find(self, pattern: str) -> list[str]:
        """Matching files, without editors' hidden lock and backup files."""
        found = (path for path in self.root.glob(pattern) if path.name[0] != ".")
        return sorted(path.relative_to(self.root).as_posix() for path in found)

    def lesson_slugs(self) -> list[str]:
        return [Path(path).stem.replace("_", "-") for path in self.find("lessons/*.py")]

    def page_slugs(self) -> list[str]:
        """Every page that any language has."""
        paths = (path for lang in LANGUAGES for path in self.find(f"docs/{lang}/*.md"))
        return sorted({Path(path).stem for path in paths})


class Snapshot(Project):
    """The project as one build sees it: it asks the disk each thing once."""

    __eq__, __hash__ = object.__eq__, object.__hash__  # the next one may differ

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        for name in ("read", "read_bytes", "has", "find"):
            setattr(self, name, functools.cache(getattr(self, name)))


def parse_toml(path: str, source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        raise ProblemError(path, int(place[1]) if place else 1, str(error)) from None


def script_path(slug: str) -> str:
    return f"lessons/{slug.replace('-', '_')}.py"


def page_path(language: str, slug: str) -> str:
    return f"docs/{language}/{slug}.md"


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def url_prefix(language: str) -> str:
    return "" if language == LANGUAGES[0] else f"{language}/"
