import numpy as np
from sklearn import metrics

from tests.browser.hands import tasks_done
from tests.course import finished_run


def test_the_counts_match_scikit_learn_and_both_tasks_tick(play):
    box = play("en/classification-metrics/")
    data = finished_run("classification-metrics").shared
    y, p = np.array(data["labels"]), np.array(data["p"])
    for threshold, ticks in [
        (0, [False, False]),
        (0.1, [True, False]),
        (0.9, [True, True]),
    ]:
        box.get_by_role("slider").fill(f"{threshold:g}")
        said = p >= threshold
        tn, fp, fn, tp = metrics.confusion_matrix(y, said).ravel()
        assert box.locator(".plot svg text").all_text_contents() == [
            f"missed: {fn}",
            f"found: {tp}",
            f"cleared: {tn}",
            f"false alarms: {fp}",
        ]
        assert box.locator(".readout span").all_inner_texts() == [
            f"Right answers: {metrics.accuracy_score(y, said):.0%}",
            f"Cancers found: {metrics.recall_score(y, said):.0%}",
            f"Alarms that are right: {metrics.precision_score(y, said):.0%}",
        ]
        assert tasks_done(box) == ticks
    box.get_by_role("slider").press("End")
    assert box.locator(".readout span").last.inner_text().endswith("–")
