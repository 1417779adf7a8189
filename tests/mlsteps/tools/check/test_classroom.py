"""`mlsteps check` on a whole class."""

import csv
import json
import os
import sys
from pathlib import Path

import psutil
import pytest

from mlsteps.tools.check import child, classroom, homework
from tests.mlsteps.tools.check.test_exercises import changed

RIGHT = changed("slice_costs").partition("\n")[2]
NO_INTERCEPT = RIGHT.replace("x + b", "x")
NO_HALF = RIGHT.replace("(2 * m)", "m")


def doing(line):
    return f"import os, numpy as np\ndef slice_costs(x, y, slopes, b):\n    {line}\n"


@pytest.fixture
def mark(command):
    """Checks a folder that holds these files."""

    def run(files, *options):
        for name, code in files.items():
            Path("class", name).parent.mkdir(parents=True, exist_ok=True)
            Path("class", name).write_text(code, encoding="utf-8")
        return command("check", None, *options, file="class")

    return run


@pytest.fixture
def one_child(monkeypatch):
    monkeypatch.setattr(child, "MAX_CHILDREN", 1)


def statuses(result):
    return {Path(each["file"]).stem: each["status"] for each in result.json["files"]}


def test_a_row_a_student_and_the_commonest_mistakes(mark):
    files = {"ann.py": RIGHT, "bo.py": NO_HALF, "cy.py": "f(："}
    files |= {"di/week1.py": NO_INTERCEPT, "张三.py": NO_INTERCEPT}
    files |= {".ipynb_checkpoints/a.py": "", "env/pyvenv.cfg": "", "env/lib/b.py": ""}
    result = mark(files)
    rows, totals, common = (part.splitlines() for part in result.out.split("\n\n"))
    assert [row.replace("\\", "/").split()[:2] for row in rows] == [
        ["class/ann.py", "right"],
        ["class/bo.py", "wrong"],
        ["class/cy.py", "cannot"],
        ["class/张三.py", "wrong"],
        ["class/di/week1.py", "wrong"],
    ]
    assert rows[1].endswith("slice_costs: missing-half") and "full-width" in rows[2]
    assert rows[1].index("wrong") == rows[3].index("wrong") + len("张三")
    assert totals == ["Right: 1. Wrong: 3. Not judged: 1."] and result.status == 1
    assert [row.split()[:2] for row in common[1:]] == [
        ["2", "no-intercept"],
        ["1", "missing-half"],
    ]
    assert "mean squared error" in common[2]


def test_homework_of_another_kind_gets_a_row(mark):
    files = {"ann.py": RIGHT, "bo.docx": "", "cy.py.txt": RIGHT, "di/photo.JPG": ""}
    result = mark(files, "--json", "--csv", "marks.csv")
    assert statuses(result) == {"ann": 0, "bo": 2, "cy.py": 2, "photo": 2}
    assert result.status == 2 and "bo.docx" in Path("marks.csv").read_text("utf-8")
    assert "not a .py or .ipynb" in mark({}).out.splitlines()[1]
    assert mark({}, "--lang", "zh").out.count("没有检查") == 3


def test_data_figures_and_what_tools_leave_get_no_row(tmp_path):
    files = {
        "ann/a.py": "load('data/ex1.txt'); plt.savefig(\"my fit.png\")  # bo.txt",
        "cy/c.ipynb": json.dumps('load("ex1.txt")'),
    }
    quiet = ["ann/data/ex1.txt", "ann/my fit.png", "cy/ex1.txt", "marks.CSV", "a.npy"]
    quiet += [".DS_Store", "__pycache__/a.pyc", "~$bo.docx", "Thumbs.db"]
    others = ["ann/bo.txt", "di/ex1.txt"]
    for name in [*files, *quiet, *others]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(files.get(name, ""))
    assert homework.find_files([tmp_path])[1] == [tmp_path / name for name in others]


def test_a_file_that_is_named_is_checked_whatever_its_kind(command):
    assert command("check", RIGHT, file="cy.py.txt").status == 0


def test_the_exercise_that_was_set_and_a_missing_file(mark):
    files = {"a.py": RIGHT, "b.py": changed("line_through")}
    result = mark(files, "--json", "--exercise", "slice_costs")
    assert (statuses(result), result.status) == ({"a": 0, "b": 2}, 2)
    unknown = mark(files, "--exercise", "slices")
    assert unknown.status == 2 and "slice_costs" in unknown.err and not unknown.out


def test_files_are_found_once_each_and_within_the_limit(tmp_path, monkeypatch):
    files = [tmp_path / "a.py", tmp_path / "b.ipynb"]
    with pytest.raises(ValueError, match=r"no \.py or \.ipynb file"):
        homework.find_files([tmp_path])
    for file in files:
        file.touch()
    assert homework.find_files([files[0], tmp_path]) == (files, [])
    monkeypatch.setattr(homework, "MAX_FILES", 1)
    with pytest.raises(ValueError, match="over 1 files"):
        homework.find_files([tmp_path])


def test_the_spreadsheet_keeps_names_as_text_and_opens_in_chinese(command):
    names = ["=1+1.py", "@李四.py", "＝2.py", "a,b.py"]
    for name in names:
        Path(name).write_text(NO_INTERCEPT, encoding="utf-8")
    command("check", None, "--csv", "marks.csv", "--lang", "zh", file=".")
    content = Path("marks.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(content.decode("utf-8-sig").splitlines(keepends=True))
    assert header == ["文件", "结论", "错误", "详情"]
    assert {row[0] for row in rows} == {"'=1+1.py", "'@李四.py", "'＝2.py", "a,b.py"}
    assert all(row[1:3] == ["有错", "no-intercept"] for row in rows)


def test_the_spreadsheet_replaces_nothing_unasked(mark):
    Path("marks.csv").write_text("grades")
    assert "--force" in mark({"a.py": RIGHT}, "--csv", "marks.csv").err
    assert ".csv" in mark({}, "--csv", "class/a.py", "--force").err
    assert Path("marks.csv").read_text() == "grades"
    assert Path("class/a.py").read_text("utf-8") == RIGHT
    assert mark({}, "--csv", "marks.csv", "--force").status == 0
    assert "a.py" in Path("marks.csv").read_text("utf-8")


def test_a_name_cannot_redraw_the_terminal():
    assert classroom.aligned([["a\x1b[2J\n.py", "ok"]]) == r"a\x1b[2J\n.py  ok"


@pytest.mark.slow
def test_a_bad_file_costs_only_its_own_row(mark, monkeypatch, one_child, tmp_path):
    monkeypatch.setattr(child, "MAX_SECONDS", 3)
    kept = tmp_path / "kept.txt"
    kept.write_text("kept")
    bad = [
        doing("sum(iter(int, 1))"),
        doing("os._exit(3)"),
        doing("np.sum = 1; os.write(1, b'[]\\n')"),
        doing("import threading; threading.Timer(60, print).start()"),
        doing(f"open({str(kept)!r}, 'w')"),
    ]
    files = {f"{i}-bad.py": code for i, code in enumerate(bad)}
    files |= {f"{i}-good.py": RIGHT for i in range(len(bad))}
    others = set(psutil.Process().children(recursive=True))
    result = mark(files, "--json")
    assert list(statuses(result).values()) == [2, 0, 2, 0, 1, 0, 1, 0, 2, 0]
    assert "after 3 seconds" in result.json["files"][0]["error"]
    assert kept.read_text() == "kept"
    assert set(psutil.Process().children(recursive=True)) <= others


def test_one_child_takes_file_after_file(mark, one_child):
    files = {f"{i}.py": doing("return os.getpid()") for i in range(3)}
    reports = mark(files, "--json").json["files"]
    (pid,) = {each["functions"][0]["example"]["yours"] for each in reports}
    assert int(pid) != os.getpid()


@pytest.mark.skipif(sys.platform == "win32", reason="there the launcher is real")
@pytest.mark.slow
def test_memory_is_watched_behind_a_launcher(mark, monkeypatch, tmp_path):
    """A Windows venv's python.exe only starts the real Python, as this script does."""
    launcher = tmp_path / "launcher"
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    monkeypatch.setattr(child, "MAX_MEMORY_MB", 200)
    assert (
        "200 MB"
        in mark({"a.py": doing("a = np.ones(4 * 10**7); sum(iter(int, 1))")}).out
    )
