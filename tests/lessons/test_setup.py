import os
import subprocess
import sys

import numpy as np
import pytest

from tests.oracles import ROOT, food_trucks


def expected():
    return {"m": 97, "mean_profit": food_trucks()[1].mean()}


def printed():
    return {"try": 6.25, "read": [97, food_trucks()[1].mean()]}


def test_figure_draw(figure):
    (plot,) = figure("draw")
    assert plot.dots[0] == pytest.approx(np.column_stack(food_trucks()))
    assert np.corrcoef(plot.dots[0].T)[0, 1] > 0.8


@pytest.fixture
def paste_and_run(lesson, tmp_path):
    def run(name, *options):
        code = "\n".join(cell.code["zh"] for cell in lesson.cells.values())
        (tmp_path / name).write_text(code, encoding="utf-8")
        return subprocess.run(
            [sys.executable, *options, name],
            cwd=tmp_path,
            env=os.environ | {"MPLBACKEND": "agg", "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )

    return run


def assert_quoted(message, result):
    assert message in result.stderr
    for language in ["en", "zh"]:
        assert message in (ROOT / f"docs/{language}/setup.md").read_text("utf-8")


def test_the_pasted_blocks_run_beside_the_data(lesson, paste_and_run, tmp_path):
    (tmp_path / "food_trucks.csv").write_bytes(lesson.data["food_trucks.csv"])
    result = paste_and_run("check.py")
    assert result.returncode == 0
    assert result.stdout == "".join(c.output["zh"] for c in lesson.cells.values())


def test_the_message_for_a_python_without_the_libraries(paste_and_run):
    result = paste_and_run("check.py", "-S", "-E")
    assert_quoted("ModuleNotFoundError: No module named 'matplotlib'", result)


def test_the_message_for_missing_data(paste_and_run):
    message = "[Errno 2] No such file or directory: 'food_trucks.csv'"
    assert_quoted(message, paste_and_run("check.py"))


def test_the_message_for_a_script_named_after_a_library(paste_and_run):
    assert_quoted("most likely due to a circular import", paste_and_run("numpy.py"))
