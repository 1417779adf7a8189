import numpy as np
from scipy.special import expit
from sklearn.metrics import log_loss

from tests.browser.hands import tasks_done
from tests.course import finished_run


def test_the_readout_matches_scikit_learn_and_both_tasks_tick(play):
    box = play("en/logistic-regression/")
    data = finished_run("logistic-regression").shared
    (length, depth), y = np.transpose(data["bills"]), np.array(data["labels"])
    for settings, ticks in [
        ((38, -1.5, 0.2), [False, False]),
        ((44.5, 1.8, 0.6), [True, False]),
        ((44.5, 1.8, 2), [True, True]),
    ]:
        for slider, value in zip(
            box.get_by_role("slider").all(), settings, strict=True
        ):
            slider.fill(f"{value:g}")
        position, tilt, sureness = settings
        z = sureness * (length - position - tilt * (depth - 18.5))
        assert box.locator(".readout span").all_inner_texts() == [
            f"Misnamed: {np.sum((z >= 0) != y)} of 159",
            f"J = {log_loss(y, expit(z)):.3f}",
        ]
        assert tasks_done(box) == ticks
    box.get_by_role("slider", name="Sureness").press("End")
    assert float(box.locator(".readout span").last.inner_text()[4:]) > 0.07
