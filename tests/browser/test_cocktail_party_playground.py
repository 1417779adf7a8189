import contextlib

import numpy as np
import pytest

from mlsteps.props.sound import load_voices
from mlsteps.separation import correlations, kurtosis, turn, whiten
from tests.browser.hands import call, drag, drag_by_touch, tasks_done
from tests.oracles import ROOT

with contextlib.chdir(ROOT / "data"):
    S = load_voices()
X = S @ np.array([[1, 0.5], [1, 1]]).T
Z = whiten(X)
PAGE = "en/cocktail-party/"

# Keeps each context that the page opens.
WATCH = """window.contexts = [];
AudioContext = class extends AudioContext {
  constructor(options) { super(options); contexts.push(this); }
};"""
# The loudspeaker is a recorder, which runs when the test says so.
RECORD = f"""AudioContext = class extends OfflineAudioContext {{
  constructor({{ sampleRate }}) {{
    super(1, {2 * len(Z)}, sampleRate);
    window.recorder = this;
  }}
  close() {{}}
}};
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {{
  start.call(this);
  window.started = true;
}};"""


def press(box, name):
    box.get_by_role("button", name=name).click()


def states(page):
    return page.evaluate("contexts.map(context => context.state)")


def test_the_maths_equals_the_packages(visit):
    page = visit(PAGE)
    url = page.locator(".stage").get_attribute("data-url")
    data = page.evaluate("url => fetch(url).then(r => r.json())", url)

    def maths(*arguments):
        return call(page, "playgrounds/cocktail-party-maths.js", *arguments)

    assert np.abs(data["cloud"] - Z[::100]).max() <= 0.005
    standardized = (X - X.mean(axis=0)) / X.std(axis=0)
    for angle in [0, 38, 77, 128, 180]:
        Y = turn(Z, angle)
        heard = standardized @ maths("weights", data["whitening"], angle)
        assert np.abs(heard - Y[:, 0]).max() < 1e-9
        spikiness = maths("kurtosis", data["moments"], angle)
        assert spikiness == pytest.approx(kurtosis(Y[:, 0]), rel=1e-9)
        arms = [maths("turn", arm, angle) for arm in data["arms"]]
        assert np.abs(arms - correlations(S, Y)).max() < 1e-9


@pytest.mark.parametrize(("first", "then"), [(128, 83), (180, 38)])
def test_the_sound_is_the_turned_cloud_at_one_loudness(play, first, then):
    box = play(PAGE, before=RECORD)
    box.get_by_role("slider").fill(str(first))
    press(box, "Listen")
    box.page.wait_for_function("window.started")
    box.page.evaluate(
        """async (seconds) => {
          const halfway = recorder.suspend(seconds);
          window.recording = recorder.startRendering();
          await halfway;
        }""",
        4,
    )
    box.get_by_role("slider").fill(str(then))
    text = box.page.evaluate(
        "recorder.resume().then(() => recording).then(r => r.getChannelData(0).join())"
    )
    before, after = np.array(text.split(","), dtype=float).reshape(2, -1)
    early = slice(3 * 16000)
    assert np.abs(before - turn(Z, first)[:, 0] / 20)[early].max() < 1e-3
    assert np.abs(after - turn(Z, then)[:, 0] / 20).max() < 1e-3
    assert after.std() == pytest.approx(1 / 20, rel=1e-3)
    assert np.abs(before).max() < 1


def test_no_angle_can_overload_the_loudspeaker():
    assert np.hypot(*Z.T).max() / 20 < 1


def test_only_the_button_fetches_and_starts_the_sound(play):
    box = play(PAGE, before=WATCH)
    page = box.page

    def fetched():
        return page.evaluate(
            """performance.getEntriesByType("resource")
              .filter(r => r.initiatorType === "fetch" && r.name.includes(".wav"))
              .map(r => r.name).sort()"""
        )

    box.get_by_role("slider").fill("60")
    assert (states(page), fetched()) == ([], [])
    press(box, "Listen")
    page.wait_for_function("contexts[0].currentTime > 0")
    players = page.locator("audio").evaluate_all("all => all.map(audio => audio.src)")
    for _ in range(50):
        if len(fetched()) < 2:
            page.wait_for_timeout(100)
    assert fetched() == players[:2]
    press(box, "Stop")
    page.wait_for_function("contexts[0].state === 'closed'")


def test_reset_stops_the_sound(play):
    box = play(PAGE, before=WATCH)
    press(box, "Listen")
    press(box, "Reset")
    box.page.wait_for_function("contexts[0].state === 'closed'")


def test_it_never_plays_over_a_player(play):
    box = play(PAGE, before=WATCH)
    player = box.page.locator("audio").first
    press(box, "Listen")
    player.evaluate("audio => audio.play()")
    box.page.wait_for_function("contexts[0].state === 'closed'")
    press(box, "Listen")
    assert player.evaluate("audio => audio.paused")


def test_stopping_while_it_loads_keeps_it_silent(play):
    box, held = play(PAGE, before=RECORD), []
    box.page.route("**/microphone_1*", lambda route: held.append(route))
    press(box, "Listen")
    press(box, "Stop")
    while not held:
        box.page.wait_for_timeout(20)
    with box.page.expect_response("**/microphone_1*"):
        held[-1].continue_()
    box.page.wait_for_timeout(500)
    assert not box.page.evaluate("window.started")


def test_a_failed_download_is_explained_and_can_be_tried_again(play):
    box = play(PAGE, before=RECORD)
    box.page.route("**/microphone_2*", lambda route: route.abort())
    press(box, "Listen")
    box.get_by_text("could not be played").wait_for()
    box.page.unroute("**/microphone_2*")
    press(box, "Listen")
    box.page.wait_for_function("window.started")
    assert "could not" not in box.inner_text()


def test_both_tasks_can_be_met_by_keyboard_and_without_sound(play):
    box = play(PAGE, before="delete window.AudioContext")
    press(box, "Listen")
    box.get_by_text("could not be played").wait_for()
    slider = box.get_by_role("slider")
    for keys, words, done in [
        (["End"], "Both voices", [False, False]),
        (3 * ["PageDown"], "Only the cards", [False, True]),
        (["ArrowLeft"] * 5, "Mostly the cards", [False, True]),
        (["Home", "PageUp", "PageUp"], "Only the story", [True, True]),
    ]:
        for key in keys:
            slider.press(key)
        assert words in box.inner_text()
        assert tasks_done(box) == done
        assert "NaN" not in box.inner_html()


@pytest.mark.parametrize("move", [drag, drag_by_touch])
def test_dragging_turns_the_cloud(play, move):
    box = play(PAGE, has_touch=True, viewport={"width": 360, "height": 740})
    cloud, slider = box.locator("path.data"), box.get_by_role("slider")
    before = cloud.get_attribute("d")
    move(slider, (slider.bounding_box()["width"] - 16) * (128 - 90) / 180, 0)
    assert cloud.get_attribute("d") != before
    assert tasks_done(box) == [False, True]
