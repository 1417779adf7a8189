"""Imports go one way, from folder to folder."""

import ast
import graphlib
import sys

import pytest

from tests.course import LESSONS
from tests.oracles import ROOT

SOURCE = ROOT / "src"


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                name = f"{node.module}.{alias.name}"
                inner = SOURCE / name.replace(".", "/")
                is_module = inner.with_suffix(".py").is_file() or inner.is_dir()
                yield name if is_module else node.module


def module_name(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts)


def modules(pattern):
    """The package's own front doors aside, which lead to the tools."""
    return {module_name(p) for p in SOURCE.glob(pattern) if not p.stem.startswith("__")}


IMPORTS = {
    module_name(path).removesuffix(".__init__"): set(imports_of(path))
    for path in SOURCE.rglob("*.py")
}
TAUGHT = modules("mlsteps/*.py")


def is_under(name, *prefixes):
    return any(f"{name}.".startswith(f"{prefix}.") for prefix in prefixes)


def importers(*prefixes):
    return {
        module
        for module, imported in IMPORTS.items()
        if any(is_under(name, *prefixes) for name in imported)
    }


def test_there_is_no_cycle():
    assert len(list(graphlib.TopologicalSorter(IMPORTS).static_order())) > len(IMPORTS)


def test_one_folder_knows_mkdocs_and_its_theme():
    knowing = importers("mkdocs", "material")
    knowing |= {
        module_name(path)
        for path in SOURCE.rglob("*.*")
        if path.suffix in (".py", ".html", ".css")
        and any(mark in path.read_text("utf-8") for mark in (".md-", '"md-', "--md-"))
    }
    assert knowing and all(is_under(module, "lessonkit.site") for module in knowing)


def test_the_package_never_imports_the_kit():
    assert all(is_under(module, "lessonkit") for module in importers("lessonkit"))


def test_the_kit_takes_only_the_translation_engine_from_the_package():
    taken = {
        name
        for module in modules("lessonkit/**/*.py")
        for name in IMPORTS[module]
        if is_under(name, "mlsteps")
    }
    assert taken == {"mlsteps.tools.translation"}


@pytest.mark.parametrize(
    ("pattern", "allowed"),
    [
        ("mlsteps/*.py", ["numpy"]),
        ("mlsteps/props/*.py", ["numpy", "pandas", "matplotlib", "mlsteps.props"]),
    ],
)
def test_teaching_code_imports_no_tool_and_no_other_library(pattern, allowed):
    assert modules(pattern)
    for module in modules(pattern):
        for name in IMPORTS[module]:
            assert is_under(name, *allowed, *TAUGHT, *sys.stdlib_module_names), module


def test_the_root_of_the_package_holds_only_what_lessons_show():
    shown = set().union(*(imports_of(p) for p in ROOT.glob("lessons/*.py")))
    assert TAUGHT - shown <= {"mlsteps.arrays"}  # which comes along with the others


def test_the_two_tools_are_independent():
    check, fit = "mlsteps.tools.check", "mlsteps.tools.fit"
    assert not any(is_under(module, check) for module in importers(fit))
    assert not any(is_under(module, fit) for module in importers(check))


@pytest.mark.parametrize("slug", LESSONS)
def test_every_lesson_has_its_numbers_tested(slug):
    tests = ROOT / f"tests/lessons/test_{slug.replace('-', '_')}.py"
    assert "\ndef expected():" in tests.read_text(encoding="utf-8")
