import numpy as np
from scipy.special import softmax

from tests.browser.hands import tasks_done


def test_the_bars_the_loss_and_the_tasks_follow_the_scores(play):
    box = play("en/softmax/")
    assert tasks_done(box) == [False] * 3
    for task, scores in enumerate([(2, -1, -1.5), (-1, -1, -1), (-1, 4, 3.5)]):
        for slider, score in zip(box.get_by_role("slider").all(), scores, strict=True):
            slider.fill(str(score))
        shares = softmax(scores)
        shown = box.locator(".bars").last.inner_text().split()[::2]
        assert shown == [f"{p:.0%}" if p > 0.005 else "<1%" for p in shares]
        assert f"Loss: {-np.log(shares[0]):.2f}" in box.inner_text()
        assert tasks_done(box) == [i <= task for i in range(3)]
