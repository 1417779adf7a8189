import numpy as np
from sklearn.tree import DecisionTreeClassifier

from tests.browser.hands import tasks_done
from tests.lessons.test_decision_trees import X, cost, y


def test_two_good_cuts_tick_both_tasks_and_an_empty_one_is_not_kept(play):
    box = play("en/decision-trees/")
    bill, flipper = box.get_by_role("slider").all()
    keep, readout = box.get_by_role("button", name="Keep"), box.locator(".readout")
    assert tasks_done(box) == [False, False]

    flipper.fill("206")
    stump = DecisionTreeClassifier(max_depth=1).fit(X, y)
    assert f"Impurity: {cost(stump):.3f}" in readout.inner_text()
    assert tasks_done(box) == [True, False]
    keep.press("Enter")

    flipper.fill("220")
    keep.press("Enter")
    assert "separates no birds" in box.locator(".status").inner_text()
    assert "Cuts kept: 1" in readout.inner_text()

    bill.fill("43.3")
    keep.press("Enter")
    short = np.where(X[:, 0] <= 43.3, "Adelie", "Chinstrap")
    right = np.sum(np.where(X[:, 1] <= 206, short, "Gentoo") == y)
    assert f"{right} of 242 right" in readout.inner_text()
    assert tasks_done(box) == [True, True]
