"""What Run and Check answer in the page, here on this machine's Python."""

import builtins
import itertools
import sys
import time

import numpy as np
import pytest

from mlsteps.tools.check.browser import answer
from mlsteps.tools.language import LANGUAGE
from tests.mlsteps.tools.check.test_exercises import changed

NUMPY = "import numpy as np\n"
OCTAVE = "function J = computeCost(X, y, theta)\n  J = sum((X * theta - y) .^ 2);\nend"
# Code, and what its explanation must say in English and in Chinese.
ERRORS = [
    ("def f(w, b):\n    return w，b", "Line 2: `，`", "半角的 `,`"),
    ("def f（w）：\n    return w", "type `:`", "半角的 `(`"),
    ("print(“你好，世界”)", 'type `"`', "`”`"),
    ("x = 1\n    y = 2\nz = [1，2]", "Line 3: `，`", "第 3 行"),
    ("x = 1\nprint(f'{x：.2f}')", "type `:`", "`：`"),
    ("if 1:\n\u3000\u3000x = 1", "no-break space", "全角空格"),
    ("x\u00a0= 1", "no-break space", "不换行空格"),
    ("x = 1\u200b", "invisible", "看不见"),
    ("x = 3²", "`**2`", "`**2`"),
    (
        "代价 = '，'  # 注释：好\nif 代价\n    pass",
        "Line 2: A line that starts",
        "冒号",
    ),
    ("if 1:\n    x = 1\n\ty = 2", "tabs and spaces", "制表符"),
    ("def f():\nreturn 1", "must be indented", "必须缩进"),
    ("x = 1\n  y = 2", "too far", "缩进多了"),
    ("if 1:\n    x = 1\n  y = 2", "matches no line", "对不齐"),
    ("x = (1 +\ny = 2", "never closed", "没有闭合"),
    ("m = 1\nx = 2m", "`2 * m`", "乘号"),
    ("theta = 1\nprint(tehta)", "Did you mean `theta`?", "是不是想写 `theta`"),
    ("X = 1\nprint(x)", "Did you mean `X`?", "`X`"),
    ("np.ones(2)", "`import numpy as np`", "`import numpy as np`"),
    ("zeros(2)", "`np.zeros`", "`np.zeros`"),
    ("print(rate)", "give it a value", "先给它赋值"),
    ("def f():\n    total += 1\nf()", "Line 2: `total` is used before", "`total`"),
    (NUMPY + "np.ones((3, 2)) * np.ones(3)", "`(3,2)` and `(3,)`", "逐元素"),
    (NUMPY + "np.ones((3, 2)) @ np.ones(3)", "matrix product", "矩阵乘法"),
    (NUMPY + "np.dot(np.ones(2), np.ones(3))", "matrix product", "矩阵乘法"),
    (NUMPY + "np.ones(5).reshape(2, 3)", "5 numbers", "5 个数"),
    (NUMPY + "np.ones(3)[:, 0]", "fewer dimensions", "维数"),
    (NUMPY + "np.ones(3)[3]", "counts from 0", "越界"),
    (NUMPY + "np.ones(3) ^ 2", "`x**2`", "乘方"),
    (NUMPY + "a = np.array([1]); a -= 0.5", "whole numbers", "整数数组"),
    ("[1, 2] * 0.5", "`np.array(...)`", "列表"),
    ("input()", "no keyboard", "键盘"),
    (OCTAVE, "Octave", "Octave"),
    ("theta = theta - alpha / m * X' * (X * theta - y);", "Octave", "Octave"),
]


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    LANGUAGE.set("en")


def ask(code, action="run", name="", language="en"):
    return answer({"action": action, "code": code, "name": name, "language": language})


@pytest.mark.parametrize(("code", "english", "chinese"), ERRORS)
def test_a_beginners_error_is_explained(code, english, chinese):
    assert english in ask(code)["explanation"]
    assert chinese in ask(code, language="zh")["explanation"]


def test_punctuation_in_strings_and_comments_is_not_blamed():
    explanation = ask('"""好，"""\nx = "："  # （）\nx = [1，2]')["explanation"]
    assert explanation.count("\n") == 0 and explanation.startswith("Line 3")


def test_check_explains_too():
    unread = ask("def slice_costs(x，y): pass", "check", "slice_costs")
    assert unread["headline"] == "Python cannot read this yet."
    assert "`，`" in unread["explanation"] and not unread["links"]
    misspelt = ask(
        changed("slice_costs", "(errors**", "(erors**"), "check", "slice_costs"
    )
    assert "Did you mean `errors`?" in misspelt["explanation"]
    assert "NameError" in misspelt["text"] and misspelt["status"] == 1


@pytest.mark.parametrize(
    ("action", "name"), [("run", ""), ("check", ""), ("check", "mean_miss")]
)
def test_octave_is_sent_to_its_page(action, name):
    assert ask(OCTAVE, action, name)["links"] == [["Octave and NumPy", "en/octave/"]]


@pytest.mark.parametrize("action", ["run", "check"])
def test_every_run_starts_clean(action, monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    before = np.sum, np.linalg.solve, len, sys.getrecursionlimit(), list(sys.path)
    spoil = """\
import builtins, colorsys, sys
import numpy as np
np.sum = np.linalg.solve = np.extra = colorsys.ONE_THIRD = 1
del np.mean
np.set_printoptions(precision=1)
np.seterr(all="raise")
sys.setrecursionlimit(500)
sys.path.append("elsewhere")
open("left.txt", "w").close()
builtins.len = builtins.isinstance = builtins.next = 1
"""
    ask(spoil, action, "slice_costs")
    assert (
        np.sum,
        np.linalg.solve,
        builtins.len,
        sys.getrecursionlimit(),
        sys.path,
    ) == before
    look = "print(np.mean([[1 / 3]], 0), hasattr(np, 'extra'), "
    look += "colorsys.ONE_THIRD < 1, os.listdir())"
    assert (
        ask(f"{NUMPY}import colorsys, os\n{look}")["text"]
        == "[0.33333333] False True []\n"
    )
    assert np.geterr()["under"] == "ignore"
    assert ask(changed("slice_costs"), "check", "slice_costs")["status"] == 0


def test_a_library_that_is_first_imported_in_a_run_stays_whole(tmp_path, monkeypatch):
    (tmp_path / "library.py").write_text("import colorsys\nanswer = 42")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    ask("import importlib\nimportlib.import_module('library')")
    assert sys.modules.pop("library").answer == 42


def test_a_busy_machine_does_not_make_a_loop_endless(monkeypatch):
    for clock in ("monotonic", "perf_counter", "time"):
        monkeypatch.setattr(time, clock, itertools.count(step=60).__next__)
    code = "total = 0\nfor i in range(200_000):\n    total += i\nprint(total)"
    assert ask(code)["text"] == f"{200_000 * 199_999 // 2}\n"
    assert ask(changed("fit_trip_time"), "check", "fit_trip_time")["status"] == 0


def test_an_endless_loop_that_prints_says_why_in_a_short_answer():
    found = ask("x = 0\nwhile True:\n    try: print(x)\n    except: pass")
    assert found["explanation"].startswith("Line 2: This loop ran so long")
    assert found["text"].count("\n") < 210 and "left out" in found["text"]
