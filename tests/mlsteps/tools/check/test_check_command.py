import json
from pathlib import Path

import pytest

from mlsteps.tools.check import child
from mlsteps.tools.check.report import details
from mlsteps.tools.check.runner import check
from mlsteps.tools.check.source import Source
from tests.course import finished_run

RIGHT = """\
import numpy as np
def cost(X, y, theta):
    return np.mean((X @ theta - y) ** 2) / 2
"""
EXERCISE = "import os, numpy as np\ndef slice_costs(x, y, slopes, b):\n    "


@pytest.fixture
def check_code(command):
    return lambda code, *options, file="mine.py": command(
        "check", code, *options, file=file
    )


def test_exit_status_json_and_words(check_code):
    right = check_code(RIGHT, "--json")
    (function,) = right.json["functions"]
    wanted = {"name": "cost", "role": "cost", "ok": True, "mistakes": []}
    assert right.status == 0 and wanted.items() <= function.items()
    wrong = check_code(RIGHT.replace("np.mean", "np.sum"))
    # Errors of -1, 0.5 and -3.5: their squares add up to 13.5.
    for part in (
        "[missing-average]",
        "Yours:  J = 6.75",
        "Right:  J = 2.25",
        "Fix:",
        "/en/",
    ):
        assert wrong.status == 1 and part in wrong.out
    assert (
        "没有除以" in check_code(RIGHT.replace("np.mean", "np.sum"), "--lang", "zh").out
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_a_file_as_windows_saves_it(check_code, encoding):
    code = "# 代价函数：误差平方的平均值\n" + RIGHT
    assert check_code(code.replace("\n", "\r\n").encode(encoding)).status == 0


def test_a_notebook_with_magics_and_a_fault(check_code):
    def notebook(*cells):
        cells = [{"cell_type": "code", "source": c.splitlines(True)} for c in cells]
        return json.dumps(
            {"cells": [{"cell_type": "markdown", "source": "a b"}, *cells]}
        )

    noise = ["!pip install x\n%matplotlib inline\nnp.sum?", "%%bash\nls -l | wc"]
    assert check_code(notebook(*noise, RIGHT), file="a.ipynb").status == 0
    broken = check_code(
        notebook(*noise, RIGHT.replace("mean(", "mean((")), file="a.ipynb"
    )
    assert "code cell 3, line 3: SyntaxError" in broken.out


def test_neither_the_top_level_nor_a_module_writes_outside(check_code, tmp_path):
    mark = str(tmp_path / "ran")
    Path("helper.py").write_text(f"open({mark!r}, 'w')")
    code = f"import helper\nf = open({mark!r}, 'w')\nwhile True: pass\n"
    assert check_code(code + RIGHT).status == 0 and not Path(mark).exists()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (None, "Cannot open"),
        (b"\x00\x01\x02\xff" * 99, "not a text file"),
        ("print('hello')", "found no cost"),
        (RIGHT + "print 1\nprint `2`", "line 5: SyntaxError"),  # right in Python 2
        ("Dear teacher, here is my homework.", "line 1: SyntaxError"),
        ("function J = cost(X, y, theta)\nend", "/en/octave/"),
        (EXERCISE + "os._exit(0)", "made Python exit"),
        (EXERCISE + "import absent; return absent.f(x) + 1", "needs `absent`"),
        ("# mlsteps exercise: nothing\n", "no exercise named"),
    ],
)
def test_what_cannot_be_judged_says_why(check_code, code, message):
    result = check_code(code)
    assert result.status == 2 and message in result.out
    assert "Traceback" not in result.out + result.err


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (EXERCISE + "while True: print(x)", "line 3: EndlessLoop"),
        (RIGHT.replace("theta):", "theta)"), "line 2: SyntaxError"),
        (RIGHT.replace("X, y", "X， y"), "type `,` in its place"),
        (EXERCISE + "raise SystemExit", "line 3: SystemExit"),
        (EXERCISE + "return slice_costs(x, y, slopes, b)", "calls itself without end"),
    ],
)
def test_a_certain_error_is_a_mistake_with_its_line(code, message):
    report = check(Source([code]))
    assert report.status == 1 and message in details(report)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limit", "body", "message"),
    [
        ({"MAX_SECONDS": 1}, "sum(iter(int, 1))", "after 1 seconds"),
        ({"MAX_MEMORY_MB": 200}, "a = np.ones(5 * 10**7); sum(iter(int, 1))", "200 MB"),
    ],
)
def test_the_child_is_held_to_its_limits(check_code, monkeypatch, limit, body, message):
    monkeypatch.setattr(child, *next(iter(limit.items())))
    assert message in check_code(EXERCISE + body).out


@pytest.mark.slow
@pytest.mark.parametrize(
    "slug", ["cost-function", "normal-equation", "multiple-features"]
)
def test_the_courses_own_programs_pass(slug):
    program = "\n".join(cell.code["zh"] for cell in finished_run(slug).cells.values())
    if slug == "normal-equation":  # it ends by showing a mistake, which must not pass
        listed = [e.name for e in check(Source([program])).functions if not e.ok]
        assert listed == ["wrong"]
        program = program.replace("(X.T @ X) ** -1", "np.linalg.inv(X.T @ X)")
    assert check(Source([program])).status == 0
