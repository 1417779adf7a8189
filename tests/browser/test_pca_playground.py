import re

import numpy as np
import pytest

from tests.browser.hands import tasks_done
from tests.oracles import penguins


def test_turning_the_axis_trades_kept_for_lost_and_ticks_the_tasks(play):
    box = play("en/pca/")
    birds = penguins()
    X = np.column_stack([birds["flipper_length_mm"], birds["bill_length_mm"]])
    total = X.var(axis=0).sum()
    for angle, ticks in [(50, [0, 0]), (15, [1, 0]), (105, [1, 1])]:
        box.get_by_role("slider").fill(str(angle))
        kept = np.var(X @ [np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        shown = re.findall(r"\d+\.\d", box.locator(".readout").inner_text())
        wanted = [kept, 100 * kept / total, total - kept]
        assert [float(text) for text in shown] == pytest.approx(wanted, abs=0.06)
        assert tasks_done(box) == ticks
