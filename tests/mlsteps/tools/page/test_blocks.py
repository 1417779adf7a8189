"""A block gives what it would give in the whole program, whatever ran before."""

import contextlib
import contextvars
import io
import json
import uuid

import numpy as np
import pytest

from lessonkit.catalogue import Catalogue
from lessonkit.pages.blocks import lesson_json
from lessonkit.project import Project
from lessonkit.running.lessons import run_in_fresh_process
from lessonkit.running.script import read_script
from mlsteps.tools.page import blocks

EMPTY = {"data": {}, "built": {}, "libraries": {}, "labels": {}}


def reader(lesson=EMPTY, language="en"):
    """Does what running.js does, with no matplotlib to be had."""
    request = {"address": uuid.uuid4().hex, "language": language, "matplotlib": False}

    def press(*codes, names="abcdefgh"):
        chain = [{"name": n, "code": c} for n, c in zip(names, codes, strict=False)]
        answer = {"next": 0}
        while "next" in answer:
            answer = blocks.run(request | {"lesson": lesson, "blocks": chain})
        return answer

    return press


def as_one_program(*codes):
    with contextlib.redirect_stdout(io.StringIO()) as output, np.printoptions():
        exec("\n".join(codes), {"__name__": "__main__"})
    return output.getvalue()


@pytest.mark.parametrize(
    ("above", "block"),
    [
        ("a = 1", "a += 1\nprint(a)"),
        ("a = np.zeros(3)\nview = a[:2]", "view += 1\nprint(a)"),
        ("a = np.zeros(4)", "print(a)\na.resize((2, 2))"),
        ("a = {'k': [[]]}\nb = a['k'][0]", "b.append(1)\nprint(a)"),
        ("rng = np.random.default_rng(0)", "print(rng.random())"),
        ("rng = np.random.RandomState(0)", "print(rng.random())"),
        ("np.random.seed(0)", "print(np.random.rand())"),
        ("np.set_printoptions(precision=2)", "print(np.ones(1) / 3)"),
        ("steps = iter(range(9))", "print(next(steps))"),
        ("from collections import deque\nd = deque()", "d.append(1)\nprint(d)"),
        ("class A: pass\na = A()\na.n = 0", "a.n += 1\nprint(a.n)"),
        ("class A:\n  seen = []", "A.seen.append(1)\nprint(A.seen)"),
        ("def f(seen=[]):\n  seen.append(1)\n  return seen", "print(f())"),
        ("def f(): return k\nk = 1", "print(f())\nk = 2\nprint(f())"),
    ],
)
def test_running_a_block_again_gives_the_same(above, block):
    press, codes = reader(), ("import numpy as np", above, block)
    expected = as_one_program(*codes)
    assert [press(*codes)["output"] for _ in range(3)] == [expected] * 3
    assert (
        press(*codes, block)["output"] == as_one_program(*codes, block)[len(expected) :]
    )


def test_files_and_names_of_an_earlier_run_are_gone():
    press = reader()
    press("import os", "open('a.wav', 'w').close()\nold = 1")
    answer = press("import os", "print(os.listdir())\nold")
    assert answer["output"] == "[]\n" and "NameError" in answer["error"]


def test_a_block_cannot_spoil_numpy_for_the_exercises():
    reader()("import numpy as np\nnp.sum = 1\nnp.set_printoptions(precision=1)")
    assert str(np.sum([[0.125]], axis=0)) == "[0.125]"


def test_an_error_names_its_line_in_each_block():
    answer = reader()("def half(n):\n    return n / 0", "print(1)\nhalf(2)")
    assert answer["error"].split("\n")[:2] == [
        "line 2: half(2)",
        "line 2 of a block above: return n / 0",
    ]
    assert (answer["block"], answer["output"]) == (1, "1\n")
    assert reader()("a = 1", "b = (", "print(a)")["block"] == 1


IMPORTS = "import matplotlib.pyplot as plt\nfrom matplotlib.axes import Axes"
DRAWS = """
def label(ax: Axes, text: str) -> None:
    ax.set(title=text)
fig, axes = plt.subplots(2, figsize=(5, 5))
for ax, w in zip(axes, [3, 4], strict=True):
    label(ax, "w")
    ax.spines["top"].set_visible(False)
limits = axes[0].get_xlim()
plt.show()
"""


def test_what_the_page_cannot_draw_is_refused_in_its_language():
    code = "from lessonkit.browser.stand_ins import paths\npaths.path_in_path()"
    answer = contextvars.copy_context().run(reader(language="zh"), code)
    assert "在网页里不能使用 Path.contains_path" in answer["error"]


def test_matplotlib_is_wanted_only_for_a_figure_or_for_its_numbers():
    press = reader()
    assert press(IMPORTS)["error"] == ""
    assert press(IMPORTS, DRAWS, "print(w)")["output"] == "4\n"
    assert "NameError" in press(IMPORTS, DRAWS, "print(unknown)")["error"]
    for codes in ([DRAWS], [DRAWS, "print(limits)"], [DRAWS, "n = limits[1] - 1", ""]):
        assert press(IMPORTS, *codes) == {"wants": "matplotlib"}


LESSON = """\
# %% first
import numpy as np
import pandas as pd

rng = np.random.default_rng(0)
counts = np.zeros(2)
def load() -> pd.DataFrame:
    return pd.DataFrame({"n": [1, 2, 2] * 300})
# %% table
def double(a):
    return 2 * a
table = load()
n = table["n"].to_numpy()
counts += rng.random(2)
for row in table.itertuples():
    pass
# %% arrays
for row in [np.bincount(double(n))]:
    print(row, counts, rng.random())
# %% frame
print(len(table))
# %% rebound
table = n + 1
print(table.sum())
"""


def test_blocks_below_pandas_run_on_what_it_made_in_the_build(tmp_path):
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons/one.py").write_text(LESSON)
    run = run_in_fresh_process(
        read_script(Project(tmp_path), "one"), [Catalogue("en")], []
    )
    needs = {name: cell.needs for name, cell in run.cells.items() if cell.needs}
    assert needs == {"table": "pandas", "frame": "pandas"}

    press, names = reader(json.loads(lesson_json("one", run, "en"))), list(run.cells)
    codes = [cell.code["en"] for cell in run.cells.values()]
    assert press(codes[0], names=names)["error"] == ""
    output = [press(*codes[:count], names=names)["output"] for count in (3, 5)]
    assert "900\n".join(output) == as_one_program(LESSON)
    for code in ("table.head()", "print(table)", "load()"):
        assert "needs pandas" in press(*codes[:2], code, names=names)["explanation"]


def test_a_long_loop_runs_to_its_end_and_its_last_words_are_shown():
    loop = """
w = 0.0
for step in range(1_000_000):
    w = w - 0.1 * float(2 * (w - 3)) + 0 * abs(w) * abs(w) * abs(w)
    if step % 5 == 0:
        print(step)
print(f"w = {w:.3f}")
"""
    answer = reader()(loop)
    lines = answer["output"].splitlines()
    assert answer["error"] == "" and len(lines) < 210
    assert lines[:2] + lines[-2:] == ["0", "5", "999995", "w = 3.000"]
    assert sum("left out" in line for line in lines) == 1


@pytest.mark.parametrize(
    ("block", "output", "value"),
    [
        ("a.mean()", "", "1.5"),
        ("print('a:')\na", "a:\n", "[1 2]"),
        ("b = 2; a.shape", "", "(2,)"),
        ("a[0] == 2", "", "False"),
        ("''", "", "''"),
        ("print(a)", "[1 2]\n", ""),
        ("a\nb = a", "", ""),
        ("# nothing", "", ""),
    ],
)
def test_a_bare_last_line_shows_its_value(block, output, value):
    answer = reader()("import numpy as np\na = np.array([1, 2])\na + 1", block)
    assert (answer["output"], answer["value"], answer["error"]) == (output, value, "")
