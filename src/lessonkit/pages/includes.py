"""Markdown that a script writes, for a page to `{{ include }}`.

`includes/NAME.py` prints a JSON object with one text for each language.
"""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lessonkit.cache import cached
from lessonkit.catalogue import load_catalogue
from lessonkit.project import LANGUAGES, ProblemError, Project
from lessonkit.reuse import reused

Translate = Callable[[str], str]

INPUTS = (
    "includes/*.*",
    "src/**/*.py",
    "src/**/*.toml",
    "data/*",
    "locales/*/includes/*",
)


def run_generator(project: Project, path: str) -> dict[str, str]:
    search_path = [str(project.root / "src"), os.environ.get("PYTHONPATH", "")]
    result = subprocess.run(
        [sys.executable, "-X", "utf8", "-W", "error", path],
        cwd=project.root,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, search_path))},
        capture_output=True,
        encoding="utf-8",
    )
    if result.returncode:
        raise ProblemError(path, 1, result.stderr.strip()[-1500:])
    return json.loads(result.stdout)


@reused
def generate(project: Project, name: str) -> dict[str, str]:
    inputs = hashlib.sha256()
    for file in (file for pattern in INPUTS for file in project.find(pattern)):
        inputs.update(file.encode() + project.read_bytes(file))
    path = f"includes/{name}.py"
    return cached(
        project, f"{name}.text", inputs.digest(), lambda: run_generator(project, path)
    )


def print_in_each_language(script: str, write: Callable[[str, Translate], str]) -> None:
    """The script's side. Its Chinese is in locales/zh/includes/NAME.toml."""
    project, name, texts = (
        Project(Path(script).resolve().parents[1]),
        Path(script).stem,
        {},
    )
    for language in LANGUAGES:
        paths = [f"locales/{language}/includes/{name}.toml"]
        catalogue = load_catalogue(project, language, paths)
        translate = partial(catalogue.translate, path=f"includes/{name}.py", line=1)
        texts[language] = write(language, translate)
        if problems := catalogue.problems | set(catalogue.unused(catalogue.used)):
            sys.exit("\n".join(map(str, sorted(problems))))
    print(json.dumps(texts))
