"""The gallery's outputs, against the published and derived values."""

import runpy

import pytest

from mlsteps.tools.check.mistakes import mistakes
from tests.oracles import ROOT

output_of = runpy.run_path(ROOT / "includes/mistakes.py")["output_of"]
FIT = "[-3.6303  1.1664]"  # 1,500 steps at 0.01
OUTPUTS = {
    "missing-average": ("[nan nan]", FIT),
    "wrong-factor": ("301772.35", "32.07"),
    "broadcast": (f"{97 * 32.072733877:.2f}", "32.07"),
    "sequential-update": ("[ 1.167  -3.6361]", "[ 1.1664 -3.6303]"),
    "mutates-input": (FIT, "[0. 0.]"),
    "wrong-column": ("[-5.8391 -5.8391]", "[-65.3288  -5.8391]"),
    "sum-without-axis": ("[0.7209 0.7209]", FIT),  # the best fit of t * (1 + x)
    "sum-then-square": ("1653.63", "32.07"),
    "integer-arithmetic": ("[0 0]", FIT),
    "no-intercept": ("[0.8025 0. ", "[ 1.1664 -3.6303]"),
    "stale-gradient": (f"{15 * 5.83913505:.3f}", FIT),
    "early-return": ("[0.0584 0.6533]", FIT),
    "reads-global": ("J = 32.07\nJ = 32.07", f"{4 * 32.072733877:.2f}"),
    "log-of-zero": ("nan", "[0.1269 0. "),
    "misplaced-bracket": ("[-3.3026 -1.1054]", "[0.1054 2.3026]"),
    "empty-cluster": ("[1.5 nan]", "[1.5 9. ]"),
    "rate-too-large": ("[nan nan]", "[5.8391 4.593 ]"),
    "unscaled-input": (f"{5.83913505 + 7 * 1.19303364 * 14.82160678**0.5:.2f}", "4.46"),
    "too-few-steps": ("[-0.5", "[-3.8958  1.193 ]"),
    "wrong-sign": ("-319.", "0.800"),
    "replaces-parameter": ("[0.0", FIT),
    "nan-in-data": ("[nan nan]", "[-3."),
}


@pytest.mark.parametrize("id", mistakes())
def test_the_example_shows_its_symptom_and_the_fix_cures_it(id):
    wrong, mended = (
        output_of(mistakes()[id].program(mended)) for mended in (False, True)
    )
    assert OUTPUTS[id][0] in wrong and OUTPUTS[id][1] in mended and wrong != mended
