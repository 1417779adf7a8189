import numpy as np
import pytest
from scipy.io import wavfile

from mlsteps.props.sound import RATE, load_sound, load_voices, save_sound
from tests.oracles import ROOT

TONE = np.sin(np.arange(RATE) / 5)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_voices_are_whole_and_equally_loud(monkeypatch):
    monkeypatch.chdir(ROOT / "data")
    voices = load_voices()
    assert np.allclose([voices.mean(axis=0), voices.std(axis=0)], [[0], [1]])
    for voice, name in zip(voices.T, ["story", "cards"], strict=True):
        rate, levels = wavfile.read(f"voice_{name}.wav")
        assert rate == RATE
        assert np.array_equal(load_sound(f"voice_{name}.wav"), levels)
        assert np.corrcoef(voice[: len(levels)], levels)[0, 1] == pytest.approx(1)


@pytest.mark.parametrize("size", [1e-6, 1, 1e6])
def test_any_size_is_saved_at_the_same_loudness(size):
    rate, levels = wavfile.read(save_sound("tone.wav", size * (TONE + 3)))
    assert rate == RATE
    assert levels.std() == pytest.approx(32767 / 20, rel=1e-3)
    assert np.corrcoef(levels, TONE)[0, 1] > 0.9999


def test_a_click_is_turned_down_to_fit():
    click = np.r_[1.0, np.zeros(RATE)]
    assert wavfile.read(save_sound("click.wav", click))[1][0] == 32767


def test_silence_stays_silent():
    assert not wavfile.read(save_sound("quiet.wav", np.zeros(10)))[1].any()


def test_no_file_is_overwritten(tmp_path):
    (tmp_path / "a.wav").write_text("mine")
    names = [save_sound("a.wav", TONE).name for _ in range(2)]
    assert names == ["a-2.wav", "a-3.wav"]
    assert (tmp_path / "a.wav").read_text() == "mine"
