import functools
import io

import numpy as np
import pytest
from scipy import linalg, stats
from scipy.io import wavfile
from sklearn.decomposition import PCA

from mlsteps.exercises.mute_spikier import EXERCISE, mute_spikier
from tests.oracles import ROOT

story, cards = (
    wavfile.read(ROOT / f"data/voice_{name}.wav")[1] for name in ("story", "cards")
)
S = stats.zscore(np.c_[story, np.r_[cards, np.zeros(len(story) - len(cards))]])
A = np.array([[1, 0.5], [1, 1]])
X = S @ A.T


def signed(results, voices=S):
    return stats.zscore(results).T @ stats.zscore(voices) / len(voices)


def score(results, voices=S):
    return np.abs(signed(results, voices)).max(axis=0).min()


def whitened(mixed):
    pca = PCA(whiten=True).fit(mixed)
    return pca.transform(mixed) * np.sign(pca.components_[:, 0])


def turned(Z, degrees):
    points = (Z[:, 0] + 1j * Z[:, 1]) * np.exp(-1j * np.radians(degrees))
    return np.c_[points.real, points.imag]


def kurtosis(sound):
    return stats.kurtosis(sound, fisher=False)


def best_angle(Z):
    return np.argmax([kurtosis(turned(Z, angle)[:, 0]) for angle in range(180)])


def weighted_moments(Z):
    return np.einsum("ti,ti,tj,tk->jk", Z, Z, Z, Z) / len(Z)


def axes(Z):
    return linalg.eigh(weighted_moments(Z))[1]


def separated(mixed):
    Z = whitened(mixed)
    return Z @ axes(Z)


@functools.cache
def expected():
    Z = whitened(X)
    angle = best_angle(Z)
    rooms = np.random.default_rng(0).uniform(0.1, 1, (10, 2, 2))
    alone = [score(S @ room.T @ axes(S @ room.T)) for room in rooms]
    twins = np.c_[S[:, 0], np.roll(S[:, 0], 16000)]
    white_twins = whitened(twins @ A.T)
    unmixed = score(separated(S))  # whitening forgets the room
    return {
        "m": 84800,
        "rate": 16000,
        "steady": 1,
        "burst": 4,
        "story_kurtosis": kurtosis(S[:, 0]),
        "cards_kurtosis": kurtosis(S[:, 1]),
        "mixed": score(X),
        "microphones_alike": stats.pearsonr(*X.T).statistic,
        "whitened": score(Z),
        "angle": angle,
        "turned": score(turned(Z, angle)),
        "signed": signed(turned(Z, angle)),
        "halfway": score(turned(Z, angle - 45)),
        "alone": score(X @ axes(X)),
        "separated": unmixed,
        "alone_range": [min(alone), max(alone)],
        "both_range": [unmixed, unmixed],
        "twins": score(separated(twins @ A.T), twins),
        "twins_searched": score(turned(white_twins, best_angle(white_twins)), twins),
        "one_microphone": stats.pearsonr(X[:, 0], S[:, 1]).statistic,
        "echoed": score(separated(X + np.roll(S, 800, axis=0) @ [[0, 0.5], [0.5, 0]])),
    }


def printed():
    cells = {
        "mix": ["mixed"],
        "whiten": ["whitened"],
        "search": ["angle", "turned"],
        "one-line": ["alone", "separated"],
        "rooms": ["alone_range", "both_range"],
        "failures": ["twins", "one_microphone", "echoed"],
    }
    return {cell: [expected()[name] for name in cells[cell]] for cell in cells}


def degrees_between_arms(plot):
    first, second = (complex(*arm[1]) for arm in plot.lines[1:])
    return np.degrees(np.arccos(abs(np.cos(np.angle(first / second)))))


def test_figure_waveforms(figure):
    times, sounds = np.transpose([p.lines[0] for p in figure("waveforms")], (2, 1, 0))
    assert np.allclose(sounds, np.c_[S, X[:, 1]][::40])
    assert times.max() == pytest.approx(84800 / 16000, abs=0.01)


def test_figure_clouds(figure):
    voices, microphones = figure("clouds")
    assert np.allclose(voices.lines[0], S[::100])
    assert np.allclose(microphones.lines[0], X[::100])
    assert degrees_between_arms(voices) == pytest.approx(90)
    assert degrees_between_arms(microphones) < 20


def test_figure_curve(figure):
    curve, story_dot, cards_dot = figure("curve")[0].lines
    Z = whitened(X)
    for angle, height in curve[::12]:
        assert height == pytest.approx(kurtosis(turned(Z, angle)[:, 0]))
    for dot, voice in zip([story_dot[0], cards_dot[0]], S.T, strict=True):
        assert abs(signed(turned(Z, dot[0])[:, 0], voice)) > 0.999
    assert cards_dot[0, 1] >= curve[:, 1].max()


def test_figure_turned(figure):
    tilted, upright = figure("turned")
    assert np.allclose(tilted.lines[0], whitened(X)[::100], atol=1e-3)
    assert degrees_between_arms(tilted) == pytest.approx(90, abs=1)
    for arm in upright.lines[1:]:
        assert min(abs(arm[1])) < 0.03 * max(abs(arm[1]))


def test_what_works_scores_high_and_what_fails_low(lesson):
    values = lesson.values
    for name in ["turned", "separated", "twins_searched"]:
        assert values[name] > 0.99
    for name in ["whitened", "twins", "one_microphone", "echoed"]:
        assert values[name] < 0.8
    assert values["alone"] < values["mixed"]


def test_the_first_result_is_the_second_voice_upside_down(lesson):
    assert lesson.values["signed"][0][1] < -0.99


@pytest.mark.parametrize(
    ("name", "likeness"),
    [("result_1.wav", [0, 1]), ("result_2.wav", [1, 0])],
)
def test_each_result_plays_one_voice(lesson, name, likeness):
    sound = wavfile.read(io.BytesIO(lesson.files[name]))[1]
    assert np.abs(signed(sound)) == pytest.approx(likeness, abs=0.01)


@pytest.mark.parametrize(
    "name", ["microphone_1.wav", "microphone_2.wav", "unwhitened.wav", "echoed.wav"]
)
def test_the_other_sounds_play_both(lesson, name):
    sound = wavfile.read(io.BytesIO(lesson.files[name]))[1]
    direct, echo = signed(sound), signed(sound, np.roll(S, 800, axis=0))
    assert np.hypot(direct, echo).min() > 0.3


def test_the_algebra_undoes_the_mixing():
    assert np.allclose(X @ np.array([[2, -1], [-2, 2]]).T, S)


def test_whitening_sets_the_arms_at_right_angles():
    first, second = signed(S, whitened(X))
    assert first @ second == pytest.approx(0, abs=0.01)


def test_a_quarter_turn_changes_nothing_and_an_eighth_is_worst(lesson):
    Z, angle = whitened(X), lesson.values["angle"]
    scores = [score(turned(Z, angle - back)) for back in range(0, 91, 5)]
    assert scores[-1] == pytest.approx(scores[0])
    assert min(scores) == pytest.approx(lesson.values["halfway"])


def test_independent_sources_give_kurtosis_plus_one():
    # Every pairing of two lists is exactly independent.
    steady, burst = np.meshgrid([1, -1], [2, -2, 0, 0, 0, 0, 0, 0])
    moments = weighted_moments(np.c_[steady.ravel(), burst.ravel()])
    assert np.allclose(moments, np.diag([1 + 1, 4 + 1]))


def test_bell_curve_noise_looks_the_same_at_every_angle():
    Z = whitened(np.random.default_rng(0).normal(size=S.shape) @ A.T)
    assert np.ptp([kurtosis(turned(Z, a)[:, 0]) for a in range(0, 180, 15)]) < 0.1


def test_quiz_answers(lesson):
    assert score(separated(X * [1, 10])) == pytest.approx(lesson.values["separated"])
    assert np.linalg.matrix_rank(S @ A[[0, 0]].T) == 1
    assert np.abs(signed(X @ axes(whitened(X)))).min() > 0.25


def test_some_mixtures_are_spikier_than_the_story_but_none_than_the_cards():
    mixtures = [kurtosis(turned(S, angle)[:, 0]) for angle in range(10, 90, 10)]
    assert kurtosis(S[:, 0]) < max(mixtures) < kurtosis(S[:, 1])


def test_the_one_liner_alone_depends_on_the_room(lesson):
    worst, best = lesson.values["alone_range"]
    assert worst < 0.75 and best > 0.9


def test_the_exercise_leaves_the_steadier_voice_as_each_microphone_heard_it():
    by_hand = [[1, 2], [-1, -2], [1, 2], [-1, -2]]
    assert np.allclose(mute_spikier(*EXERCISE.trials[0]), by_hand)
    error = mute_spikier(X, separated(X)) - (S * [1, 0]) @ A.T
    assert error.std() < 0.05


@pytest.mark.parametrize(("recordings", "voices"), EXERCISE.trials)
def test_subtracting_the_spikier_voice_solves_the_exercise_too(recordings, voices):
    spikier = voices[:, [np.argmax(kurtosis(voices))]]
    rest = recordings - spikier @ linalg.lstsq(spikier, recordings)[0]
    assert np.allclose(mute_spikier(recordings, voices), rest)
