"""Whatever a reader copies or downloads runs, and prints what the page shows."""

import ast
import json
import os
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

import nbclient
import nbformat
import pytest

from lessonkit.project import script_path
from tests.course import LESSONS
from tests.oracles import ROOT
from tests.site.pages import SCRIPTED, downloads, linked_file, printed, read

COUNT_FIGURES = """\
import runpy, sys, matplotlib.pyplot as plt
def show():
    print("FIGURE\\n" * len(plt.get_fignums()), end="", file=sys.stderr)
    plt.close("all")
plt.show = show
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""
BASICS = ("numpy", "pandas", "matplotlib")
NEED_SCIKIT_LEARN = ("scikit-learn", "project")


def pins(*names):
    return [f"{name}=={version(name)}" for name in names]


def needs_scikit_learn(page):
    return page.split("/")[-2] in NEED_SCIKIT_LEARN


@pytest.fixture(scope="session")
def clean_python(new_environment):
    """With NumPy, pandas and matplotlib, and not mlsteps."""
    return new_environment(*pins(*BASICS)) / "python"


@pytest.fixture(scope="session")
def python_with_scikit_learn(new_environment):
    return new_environment(*pins(*BASICS, "scikit-learn")) / "python"


def run(python, program):
    """What it prints, and how many figures it shows."""
    result = subprocess.run(
        [python, "-I", "-X", "utf8", "-c", COUNT_FIGURES, program],
        cwd=program.parent,
        env=os.environ | {"MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    return result.stdout, result.stderr.count("FIGURE\n")


def unpack(files, folder):
    folder.mkdir()
    for name, path in files.items():
        if name.endswith(".zip"):
            shutil.unpack_archive(path, folder)
        elif name.endswith((".py", ".ipynb")):
            shutil.copy(path, folder)
    (program,), (notebook,) = folder.glob("*.py"), folder.glob("*.ipynb")
    return program, nbformat.read(notebook, 4)


@pytest.mark.parametrize("page", SCRIPTED)
def test_blocks_program_and_notebook_print_the_pages_output(
    site, page, request, tmp_path
):
    python = request.getfixturevalue(
        "python_with_scikit_learn" if needs_scikit_learn(page) else "clean_python"
    )
    soup, files = read(site, page), downloads(site, page)
    blocks = tmp_path / "blocks" / "pasted.py"
    blocks.parent.mkdir()
    code = "\n".join(block.text for block in soup.select(".lesson-code"))
    blocks.write_text(code, encoding="utf-8")
    for name, path in files.items():
        if not name.endswith((".py", ".ipynb", ".zip")):
            shutil.copy(path, blocks.parent)

    program, _ = unpack(files, tmp_path / "program")
    for script in soup.select(".copy-lesson + script"):
        source = linked_file(site, page, script["src"]).read_text(encoding="utf-8")
        assert json.loads(source.partition(" = ")[2]) == program.read_text("utf-8")

    cells, notebook = unpack(files, tmp_path / "notebook")
    nbformat.validate(notebook)
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    cells.write_text("\n".join(cell.source for cell in code_cells), encoding="utf-8")
    outputs = [output for cell in code_cells for output in cell.outputs]

    figures = len(soup.select(":not(.stage) > .lesson-figure"))
    assert "".join(o.text for o in outputs if o.get("name") == "stdout") == printed(
        site, page
    )
    assert sum("data" in output for output in outputs) == figures
    with ThreadPoolExecutor() as pool:
        results = pool.map(lambda path: run(python, path), [blocks, program, cells])
    assert list(results) == [(printed(site, page), figures)] * 3


@pytest.mark.parametrize("page", SCRIPTED)
def test_a_program_has_no_unused_definition_and_its_notebook_has_prose(
    site, page, tmp_path
):
    program, notebook = unpack(downloads(site, page), tmp_path / "files")
    tree = ast.parse(program.read_text(encoding="utf-8"))
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    defined = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            defined |= {alias.asname or alias.name for alias in node.names}
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            defined.add(node.targets[0].id)
    assert defined - {n.id for n in names if isinstance(n.ctx, ast.Load)} == set()

    prose = "\n".join(
        cell.source for cell in notebook.cells if cell.cell_type == "markdown"
    )
    assert prose.startswith("# ")
    for raw in ("{{ ", "!!!", "???", "{#", ".md)", ".md#", "\ue000", "markdown>"):
        assert raw not in prose
    assert prose.count("</summary>\n\n✓") == len(read(site, page).select(".quiz"))


@pytest.mark.parametrize("page", SCRIPTED)
def test_only_two_lessons_import_scikit_learn_and_they_say_so_first(site, page):
    soup = read(site, page)
    blocks = soup.select(".lesson-code")
    imports = any("sklearn" in block.text for block in blocks)
    opening = "".join(reversed(blocks[0].find_all_previous(string=True)))
    assert imports == needs_scikit_learn(page)
    assert not imports or "pip install scikit-learn" in opening


def test_a_second_run_overwrites_no_file(site, clean_python, tmp_path):
    program, _ = unpack(downloads(site, "en/cocktail-party/"), tmp_path / "files")
    run(clean_python, program)
    written = [
        p for p in program.parent.glob("*.wav") if not p.name.startswith("voice_")
    ]
    for path in written:
        path.write_text("mine")
    run(clean_python, program)
    assert {path.read_bytes() for path in written} == {b"mine"}


def test_a_notebook_runs_in_jupyter(site, tmp_path):
    _, notebook = unpack(downloads(site, "cost-function/"), tmp_path / "files")
    outputs = [
        o
        for c in nbclient.execute(notebook, cwd=tmp_path).cells
        for o in c.get("outputs", [])
    ]
    assert "".join(o.get("text", "") for o in outputs) == printed(
        site, "cost-function/"
    )


def test_the_course_zip_holds_every_download(site):
    with zipfile.ZipFile(site / "downloads/mlsteps-code.zip") as everything:
        for page in SCRIPTED:
            folder = "en" if page.startswith("en/") else "zh"
            for name, path in downloads(site, page).items():
                if name.endswith(".zip"):
                    assert f"{folder}/{name[:-4]}.ipynb" in everything.namelist()
                else:
                    assert everything.read(f"{folder}/{name}") == path.read_bytes()


@pytest.mark.parametrize("slug", LESSONS)
def test_a_lesson_script_runs_by_itself(site, slug):
    assert run(sys.executable, ROOT / script_path(slug))[0] == printed(
        site, f"en/{slug}/"
    )
