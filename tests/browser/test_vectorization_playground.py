from tests.browser.hands import tasks_done


def test_the_working_and_the_three_tasks(play):
    box = play("en/vectorization/")
    b, w, row = box.get_by_role("slider").all()
    assert tasks_done(box) == [False] * 3
    for task, (intercept, slope) in enumerate(
        [("3", "0"), ("-1", "2"), ("0.5", "1.5")]
    ):
        b.fill(intercept)
        w.fill(slope)
        assert tasks_done(box) == [other <= task for other in range(3)]
    working = box.locator(".readout")
    assert working.inner_text() == "1 × 0.5 + 3 × 1.5 = 5"
    row.press("ArrowLeft")
    b.press("Home")
    assert working.inner_text() == "1 × (−2) + 2 × 1.5 = 1"
    numbers = (
        box.locator("svg.plot").first.locator("text[class='']").all_text_contents()
    )
    assert " ".join(numbers) == "@ = 1 1 1 2 1 3 −2 1.5 −0.5 1 2.5"
