import numpy as np

from tests.browser.hands import tasks_done
from tests.course import finished_run


def test_the_readout_matches_numpy_and_both_tasks_tick(play):
    box = play("en/cross-validation/")
    scores = np.array(finished_run("cross-validation").shared["scores"])
    for shuffles, folds, ticks in [
        (2, 1, [False, False]),
        (30, 1, [True, False]),
        (30, 3, [True, False]),
        (30, 5, [True, True]),
    ]:
        box.get_by_role("slider", name="Shuffles").fill(str(shuffles))
        box.get_by_role("slider", name="Folds scored").fill(str(folds))
        means = scores[:shuffles, :folds].mean(axis=1)
        assert box.locator(".readout span").all_inner_texts() == [
            f"Newest score: {means[-1]:.2f}",
            f"Highest minus lowest: {np.ptp(means):.2f}",
        ]
        assert tasks_done(box) == ticks
