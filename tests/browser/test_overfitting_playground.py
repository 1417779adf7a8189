import numpy as np
import pytest

from mlsteps.linear import add_intercept, cost
from mlsteps.preparation import standardize
from mlsteps.ridge import polynomial_features, ridge_solution
from tests.browser.hands import call, tasks_done
from tests.course import finished_run

PAGE = "en/overfitting/"
MATHS = "playgrounds/overfitting-maths.js"


def sliders(box):
    return (box.get_by_role("slider", name=name) for name in ["degree", "Penalty"])


@pytest.mark.parametrize(("degree", "notch"), [(1, 0), (4, 13), (9, 0), (9, 7)])
def test_the_maths_equals_the_packages(visit, degree, notch):
    page, data = visit(PAGE), finished_run("overfitting").shared

    def table(name):
        training, powers = (
            polynomial_features(np.array(data[key][0]) / 12 - 1, degree)
            for key in ["train", name]
        )
        return add_intercept(standardize(powers, training)), np.array(data[name][1])

    theta = ridge_solution(*table("train"), data["penalties"][notch])
    shared = data["thetas"][notch][degree - 1]
    assert shared == pytest.approx(theta, rel=1e-7, abs=1e-9)
    for name in ["train", "validation"]:
        error = call(page, MATHS, "rmse", data["scales"], shared, data[name])
        expected = np.sqrt(2 * cost(*table(name), np.array(shared)))
        assert error == pytest.approx(expected, abs=1e-9)


def test_both_tasks_can_be_met_by_keyboard(play):
    box = play(PAGE)
    degree, penalty = sliders(box)
    assert "Underfitting" in box.inner_text()
    assert tasks_done(box) == [False, False]
    degree.press("End")
    assert "Overfitting" in box.inner_text()
    assert "Validation error 2.02" in box.inner_text()
    assert tasks_done(box) == [True, False]
    for _ in range(5):
        penalty.press("ArrowRight")
    assert penalty.get_attribute("aria-valuetext") == "0.01"
    assert "A good fit" in box.inner_text()
    assert tasks_done(box) == [True, True]


def test_both_tasks_can_be_met_by_touch(play):
    box = play(PAGE, has_touch=True, viewport={"width": 360, "height": 740})
    for slider, along in zip(sliders(box), [0.98, 5 / 13], strict=True):
        slider.tap(position={"x": along * slider.bounding_box()["width"], "y": 14})
    assert tasks_done(box) == [True, True]


def test_the_extremes_are_drawn(play):
    box = play("overfitting/")
    degree, penalty = box.get_by_role("slider").all()
    for first, second in [("1", "0"), ("1", "13"), ("9", "0"), ("9", "13")]:
        degree.fill(first)
        penalty.fill(second)
        assert box.locator("path.model").get_attribute("d").count("L") == 144
        assert "NaN" not in box.inner_html()
    assert "欠拟合" in box.inner_text()


def test_every_verdict_agrees_with_the_errors_shown(play):
    states = play(PAGE).evaluate("""(box) => {
      const [degree, penalty] = box.querySelectorAll("input[type=range]");
      const set = (input, value) => {
        input.value = value;
        input.dispatchEvent(new Event("input"));
      };
      return Array.from({ length: 9 * 14 }, (_, i) => {
        set(degree, 1 + (i % 9));
        set(penalty, Math.floor(i / 9));
        const errors = box.querySelector(".readout").textContent.match(/[\\d.]+/g);
        const verdict = box.querySelector(".live .status").textContent;
        return [verdict[0], 1 + (i % 9), ...errors.map(Number)];
      });
    }""")
    good, over, under = (
        np.array([rest for verdict, *rest in states if verdict == letter])
        for letter in "AOU"
    )
    assert good[:, 2].max() < min(over[:, 2].min(), under[:, 2].min())
    assert over[:, 0].min() >= 8
    assert over[:, 1].max() < under[:, 1].min()
