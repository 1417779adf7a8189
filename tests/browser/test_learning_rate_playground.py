import pytest

from mlsteps.loops import descend
from tests.browser.hands import call, drag, drag_by_touch, tasks_done
from tests.oracles import food_trucks

x, y = food_trucks()
PAGE = "en/learning-rate/"


def test_each_kind_of_walk_is_named_and_drawn(play):
    box = play(PAGE)
    for position, kind, cost in [
        (-400, "Crawling", f"{descend(x, y, 0, 0, 0.0001, 100)[2][-1, 2]:.4g}"),
        (-200, "Converging", f"{descend(x, y, 0, 0, 0.01, 100)[2][-1, 2]:.4g}"),
        (-162, "Oscillating", f"{descend(x, y, 0, 0, 0.024, 100)[2][-1, 2]:.4g}"),
        (-161, "Diverging", f"{descend(x, y, 0, 0, 0.0245, 100)[2][-1, 2]:.4g}"),
    ]:
        box.get_by_role("slider").fill(str(position))
        assert box.locator(".status").inner_text().startswith(kind)
        assert f"J = {cost}" in box.inner_text()


def test_an_explosion_is_shown_in_every_view(play):
    box = play(PAGE)
    box.get_by_role("slider").press("End")
    html = box.locator(".live").inner_html()
    assert "NaN" not in html and "Infinity" not in html
    assert "left the picture" in html and "left the map" in html
    for path in box.locator("path.path").all():
        assert path.get_attribute("d").count(" ") > 2


def test_a_walk_ends_before_it_overflows(visit):
    arguments = {"x": x.tolist(), "y": y.tolist()}, [0, 0], 10, 500
    walk = call(visit(PAGE), "kit/descent-maths.js", "descend", *arguments)
    assert len(walk) < 500 and 1e290 < walk[-1]["cost"] < float("inf")


def test_the_limit_is_marked_once_the_keyboard_finds_it(play):
    box = play(PAGE)
    assert tasks_done(box) == [False, False]
    for key in ["PageUp"] * 4 + ["ArrowRight"] * 18:
        box.get_by_role("slider").press(key)
    assert tasks_done(box) == [True, False]
    assert "The limit" not in box.inner_text()
    box.get_by_role("slider").press("ArrowRight")
    assert tasks_done(box) == [True, True]
    assert "The limit: 0.02432" in box.inner_text()


@pytest.mark.parametrize("move", [drag, drag_by_touch])
def test_a_sweep_does_not_find_the_limit_but_small_moves_do(play, move):
    box = play(PAGE, has_touch=True, viewport={"width": 360, "height": 740})
    move(box.get_by_role("slider"), 100, 0)
    assert "Diverging" in box.inner_text()
    assert not tasks_done(box)[1]
    for _ in range(int(box.get_by_role("slider").input_value()) + 162):
        box.get_by_role("button", name="Lower").tap()
    assert tasks_done(box) == [True, True]
