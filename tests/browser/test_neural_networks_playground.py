import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.hands import call, tasks_done
from tests.network_oracles import descended, parts

PAGE = "en/neural-networks/"
SEEDED = "let s = 1; Math.random = () => (s = (s * 48271) % 2147483647) / 2147483647"
MATHS = "playgrounds/neural-networks-maths.js"


def as_network(layers):
    return [
        {"weights": W.T.tolist(), "biases": b.tolist()}
        for W, b in [layers[:2], layers[2:]]
    ]


def test_the_regions_follow_the_networks_scores_and_a_move_paints_them_once(play):
    rng, box = np.random.default_rng(0), play(PAGE)
    W1, b1, W2, b2 = layers = [rng.normal(size=s) for s in [(2, 5), 5, (5, 2), 2]]
    X = rng.normal(size=(20, 2))
    scores = np.maximum(0, X @ W1 + b1) @ W2 + b2
    leads = call(box.page, MATHS, "leads", as_network(layers), X.tolist())
    assert list(leads) == pytest.approx(scores[:, 0] - scores[:, 1])
    paintings = """(slider) => {
      let count = 0;
      CanvasRenderingContext2D.prototype.putImageData = () => count++;
      slider.value = 4;
      slider.dispatchEvent(new Event("input"));
      return count;
    }"""
    assert box.get_by_label("Hidden units").evaluate(paintings) == 1 + 4


def test_a_step_matches_scikit_learn(play):
    rng = np.random.default_rng(0)
    layers = [rng.normal(size=shape) for shape in [(2, 5), 5, (5, 3), 3]]
    X, y = rng.normal(size=(20, 2)), rng.integers(3, size=20)
    examples = [
        {"x": x, "y": label} for x, label in zip(X.tolist(), y.tolist(), strict=True)
    ]
    stepped = call(play(PAGE).page, MATHS, "descend", as_network(layers), examples, 0.3)
    found = [np.transpose(part) for layer in stepped for part in layer.values()]
    for ours, theirs in zip(found, parts(descended(layers, X, y, 0.3, 1)), strict=True):
        assert ours == pytest.approx(theirs)


def test_the_ready_made_tasks_can_be_done(play):
    box = play(PAGE, before=SEEDED, reduced_motion="reduce")
    tasks, units = box.locator(":scope > ol > li"), box.get_by_label("Hidden units")
    assert tasks_done(box) == [False] * 4
    box.get_by_role("button", name="Train").click()
    expect(tasks.nth(0)).to_have_class("done")
    units.fill("2")
    expect(box.locator(".readout")).to_contain_text("Steps: 6000", timeout=20_000)
    assert tasks_done(box) == [True, False, False, False]
    units.fill("3")
    expect(tasks.nth(1)).to_have_class("done")
    units.fill("12")
    box.get_by_role("combobox").select_option("Spiral")
    expect(tasks.nth(3)).to_have_class("done", timeout=20_000)
    expect(box.locator(".units canvas")).to_have_count(12)


def test_points_are_placed_by_finger_and_by_keys(play):
    box = play(
        PAGE, before=SEEDED, has_touch=True, viewport={"width": 360, "height": 740}
    )
    box.get_by_role("combobox").select_option("Empty")
    for x in [100, 170, 240]:
        box.locator("svg.plot").tap(position={"x": x, "y": 50})
    box.get_by_role("button", name="Add").tap()
    cursor = box.get_by_role("slider", name="Cursor")
    assert not tasks_done(box)[2]
    for _ in range(3):
        cursor.press("Shift+ArrowDown")
        cursor.press("Enter")
    expect(box.locator(".readout")).to_contain_text("6 of 6 right")
    assert tasks_done(box) == [False, False, True, False]
