from scipy.spatial.distance import cdist

from tests.browser.hands import drag_by_touch, tasks_done
from tests.lessons.test_what_is_ml import bills, score, split

PAGE = "en/what-is-ml/"


def test_the_numbers_follow_the_logbook(play):
    box = play(PAGE)
    training, test = split(0)
    assert tasks_done(box) == [False, False, False]
    for size, done in [(8, [False, False]), (7, [True, False]), (242, [True, True])]:
        box.get_by_role("slider", name="logbook").fill(str(size))
        seen, text = training[:size], box.inner_text()
        assert f"it gets {100 * score(seen, test):.0f} right" in text
        assert f"{cdist([[37, 12]], bills[seen]).min():.1f} mm away" in text
        assert tasks_done(box) == [False, *done]


def test_the_penguin_moves_by_touch_and_by_keys(play):
    box = play(PAGE, has_touch=True, viewport={"width": 360, "height": 740})
    penguin, verdict = box.get_by_role("slider", name="Your"), box.locator(".status")
    assert "Gentoo" in verdict.inner_text()
    drag_by_touch(penguin, 140, -65)
    assert "Chinstrap" in verdict.inner_text()
    assert tasks_done(box)[0]
    for _ in range(6):
        penguin.press("Shift+ArrowLeft")
    assert "Adelie" in verdict.inner_text()
