from tests.browser.hands import tasks_done


def test_the_ratio_is_2w_plus_h_and_the_keyboard_meets_each_task(play):
    box = play("en/derivatives/")
    place, nudge = (box.get_by_role("slider", name=n) for n in ("Place", "Nudge"))
    assert "rise = 16" in box.inner_text() and "rise ÷ h = 8" in box.inner_text()
    place.press("Home")
    assert tasks_done(box) == [False, False, False]
    place.press("End")
    nudge.press("Home")
    assert "rise ÷ h = 6.001" in box.inner_text()
    assert tasks_done(box) == [True, False, False]
    place.press("Home")
    assert "rise ÷ h = −5.999" in box.inner_text()
    assert "Downhill to the right: the derivative is −6" in box.inner_text()
    assert tasks_done(box) == [True, True, False]
    place.fill("0")
    assert "rise ÷ h = 0.001" in box.inner_text()
    assert tasks_done(box) == [True, True, True]
    box.get_by_role("button", name="Reset").click()
    assert "rise = 16" in box.inner_text()
