import numpy as np
import pytest

from mlsteps.k_means import assign, cluster_cost, update
from tests.browser.hands import call, drag, drag_by_touch, tasks_done

PAGE = "en/k-means/"


def press(box, name):
    box.get_by_role("button", name=name).press("Enter")


def state(box):
    return box.locator(".status").inner_text()


def by_keys(handle, right, down):
    for key, pixels in [("Right", right), ("Down", down)]:
        for _ in range(round(pixels / 26)):
            handle.press(f"Shift+Arrow{key}")


def test_the_maths_equals_the_packages(visit):
    page = visit(PAGE)

    def maths(name, *arrays):
        lists = [array.tolist() for array in arrays]
        return np.array(call(page, "playgrounds/k-means-maths.js", name, *lists))

    X = np.random.default_rng(0).normal(size=(40, 2))
    centres = np.array([[0.3, 1], [0.3, 1], [-1, 0], [50, 50]])  # a tie, and a far one
    clusters = assign(X, centres)
    assert np.array_equal(maths("assign", X, centres), clusters)
    for name, ours in [("update", update), ("clusterCost", cluster_cost)]:
        expected = ours(X, clusters, centres)
        assert maths(name, X, clusters, centres) == pytest.approx(expected, rel=1e-9)


def test_the_moves_take_turns_down_to_the_good_ending(play):
    box = play(PAGE)
    assert tasks_done(box) == [False, False]
    moves, costs = [], []
    while "Finished" not in state(box):
        press(box, "Step")
        moves.append(state(box).partition(":")[0])
        costs.append(float(box.locator(".readout").inner_text().split()[-1]))
        assert len(moves) < 20
    assert moves[:4] == ["Assign", "Update"] * 2
    assert costs == sorted(costs, reverse=True)
    assert costs[-1] == 0.65
    assert tasks_done(box) == [True, False]
    press(box, "Reset")
    assert "Place" in state(box)


@pytest.mark.parametrize("move", [drag, drag_by_touch, by_keys])
def test_two_centres_in_one_blob_get_stuck(play, move):
    phone = {"has_touch": True, "viewport": {"width": 360, "height": 740}}
    box = play(PAGE, reduced_motion="reduce", **phone)
    press(box, "Play")
    move(box.get_by_role("slider", name="Centre 0"), 160, 0)
    assert "Place" in state(box)
    press(box, "Play")
    assert state(box) == "Stuck in a local minimum."
    assert tasks_done(box) == [True, True]


def test_centres_piled_in_a_corner_leave_a_cluster_empty(play):
    box = play(PAGE, reduced_motion="reduce")
    for handle in box.get_by_role("slider").all():
        by_keys(handle, 260, 260)
    press(box, "Play")
    assert "empty" in state(box)
    assert "NaN" not in box.inner_html()
