"""This site and its two peers, made from the same lessons."""

import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measure import ROOT, run
from lessonkit.export.downloads import lesson_files
from lessonkit.loading import load_course
from lessonkit.project import Project

OUR_FILES = ["docs", "data", "lessons", "locales", "includes", "src", "theme"]
MKDOCS = [sys.executable, "-m", "mkdocs"]
STOCK_SETTINGS = """\
site_name: Peer
theme: {name: material, font: false}
plugins:
  - search
  - mkdocs-jupyter: {execute: true}
"""
SPHINX_SETTINGS = """\
extensions = ["myst_nb"]
myst_enable_extensions = ["dollarmath"]
nb_execution_mode = "force"
"""


@dataclass(frozen=True)
class Site:
    name: str
    folder: Path
    command: list[str]
    page: str  # the address of an English lesson, with {} for its slug

    def build(self) -> None:
        run(*self.command, cwd=self.folder)


def our_site(folder: Path) -> Site:
    """With no cached result. The browser's Python counts as an installed dependency."""
    for name in [*OUR_FILES, ".cache/runtime"]:
        shutil.copytree(ROOT / name, folder / name)
    for name in ("mkdocs.yml", "course.toml"):
        shutil.copy(ROOT / name, folder)
    return Site("mlsteps", folder, [*MKDOCS, "build"], "en/{}/")


def write_notebooks(folder: Path) -> None:
    """The downloads, without outputs. The peers are spared the reference pages."""
    course = load_course(Project(ROOT))
    for language in course.pages:
        (folder / language).mkdir(parents=True)
        for slug, lesson in course.runs.items():
            _, content = lesson_files(course, language, slug).values()
            notebook = json.loads(content)
            for cell in notebook["cells"]:
                if cell["cell_type"] == "code":
                    cell |= {"outputs": [], "execution_count": None}
            (folder / language / f"{slug}.ipynb").write_text(json.dumps(notebook))
            for name, data in lesson.data.items():
                (folder / language / name).write_bytes(data)


def stock_site(folder: Path) -> Site:
    write_notebooks(folder / "docs")
    (folder / "docs/index.md").write_text("# Peer\n")
    (folder / "mkdocs.yml").write_text(STOCK_SETTINGS)
    for data in (folder / "docs/en").iterdir():
        if data.suffix != ".ipynb":  # it runs notebooks in the project's folder
            shutil.copy(data, folder)
    return Site("mkdocs-jupyter", folder, [*MKDOCS, "build"], "en/{}/")


def sphinx_site(folder: Path) -> Site:
    write_notebooks(folder / "docs")
    (folder / "docs/index.md").write_text("# Peer\n\n```{toctree}\n:glob:\n*/*\n```\n")
    (folder / "docs/conf.py").write_text(SPHINX_SETTINGS)
    command = [sys.executable, "-m", "sphinx", "-j", "auto", "docs", "site"]
    return Site("Sphinx", folder, command, "en/{}.html")


def multiply_lessons(site: Site, times: int) -> None:
    """Copies under new names, so that each is run, drawn and listed again."""
    project, settings = Project(site.folder), site.folder / "course.toml"
    added = []
    for slug in project.lesson_slugs():
        for copy in (f"{slug}-copy{i}" for i in range(1, times)):
            for pattern in (
                "lessons/{}.py",
                "locales/*/lessons/{}.toml",
                "docs/*/{}.md",
                "docs/assets/js/playgrounds/{}.js",
            ):
                is_module = pattern.endswith((".py", ".toml"))
                old, new = (
                    n.replace("-", "_") if is_module else n for n in (slug, copy)
                )
                for path in site.folder.glob(pattern.format(old)):
                    shutil.copy(path, path.with_stem(new))
            added.append(copy)
    text = settings.read_text(encoding="utf-8")
    settings.write_text(f"{text}\n[copies]\npages = {added}\n", encoding="utf-8")
