"""Catalogues for the build: they also note what they lack, and what is never used."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from lessonkit.project import (
    CODE_LANGUAGE,
    Problem,
    ProblemError,
    Project,
    line_at,
    parse_toml,
    script_path,
)
from lessonkit.reuse import remembered
from mlsteps.tools.translation import look_up

FORMULA_OR_NAME = re.compile(r"\$[^$]+\$|\w*[_\d]\w*|\w+(?=[(\[])")
SHIPPED = "src/*/tools/locales"  # the catalogues that are installed with the package


@dataclass(frozen=True)
class Entry:
    """Where a translation is written."""

    key: str
    path: str
    line: int


@dataclass
class Catalogue:
    """Translates text, and remembers what it used and what it lacked."""

    language: str
    table: dict[str, str] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)  # with the same keys
    used: set[Entry] = field(default_factory=set)
    problems: set[Problem] = field(default_factory=set)

    def translate(self, text: str, path: str, line: int) -> str:
        """The translation; or the English, with a problem noted at path:line."""
        if self.language == CODE_LANGUAGE:
            return text
        if found := look_up(self.table, text):
            self.used.add(self.entries[found[0]])
            return found[1]
        if has_words(text):
            message = f"no translation into {self.language} for {text!r}"
            self.problems.add(Problem(path, line, message))
        return text

    def unused(self, used: set[Entry]) -> list[Problem]:
        return [
            Problem(entry.path, entry.line, f"unused entry {entry.key!r}")
            for entry in self.entries.values()
            if entry not in used
        ]


def has_words(text: str) -> bool:
    """False for text such as `(m,)` or `$J$ = 4.5`, the same in any language."""
    return bool(re.search(r"[A-Za-z]{2}", FORMULA_OR_NAME.sub("", text)))


@remembered
def read_entries(path: str, source: str) -> dict[Entry, str]:
    entries = {}
    for text, translation in parse_toml(path, source).items():
        line = line_at(source, max(source.find(text.partition("\n")[0]), 0))
        if not isinstance(translation, str) or not translation.strip():
            raise ProblemError(path, line, f"the translation of {text!r} must be text")
        entries[Entry(text, path, line)] = translation
    return entries


def load_catalogue(project: Project, language: str, paths: list[str]) -> Catalogue:
    """Merge catalogue files. A later file's entry wins."""
    catalogue = Catalogue(language)
    for path in filter(project.has, paths):
        try:
            for entry, translation in read_entries(path, project.read(path)).items():
                catalogue.table[entry.key] = translation
                catalogue.entries[entry.key] = entry
        except ProblemError as error:
            catalogue.problems.add(error.problem)
    return catalogue


def code_catalogue(
    project: Project, language: str, own: str, modules: list[str]
) -> Catalogue:
    """The entries for one lesson or exercise, and for the modules that it shows."""
    names = [PurePosixPath(module).stem for module in modules]
    patterns = [f"{SHIPPED}/{language}/code/{name}.toml" for name in names]
    folder = "locales" if own.startswith("lessons/") else SHIPPED
    name = "/".join(PurePosixPath(own).with_suffix(".toml").parts[-2:])
    patterns.append(f"{folder}/{language}/{name}")
    paths = [path for pattern in patterns for path in project.find(pattern)]
    return load_catalogue(project, language, paths)


def unused_entries(
    project: Project, used: set[Entry], only: list[str] | None
) -> list[Problem]:
    """With `only`, in those lessons' own catalogues: other pages may use the rest."""
    patterns = ["locales/**/*.toml", f"{SHIPPED}/*/code/*"]
    if only is not None:
        scripts = (PurePosixPath(script_path(slug)) for slug in only)
        patterns = [f"locales/*/{script.with_suffix('.toml')}" for script in scripts]
    return [
        problem
        for pattern in patterns
        for path in project.find(pattern)
        if "/includes/" not in path  # the script that reads it checks it
        for problem in load_catalogue(project, "", [path]).unused(used)
    ]
