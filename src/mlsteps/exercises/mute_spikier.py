"""Take one of two voices out of the microphones' recordings."""

import numpy as np

from mlsteps.arrays import Matrix
from mlsteps.separation import kurtosis, whiten
from mlsteps.tools.check.exercise import Exercise, Slip


def mute_spikier(X: Matrix, Y: Matrix) -> Matrix:
    """X without the voice in Y of higher kurtosis."""
    steadier = np.argmin([kurtosis(Y[:, 0]), kurtosis(Y[:, 1])])
    voice = Y[:, steadier]
    weights = X.T @ voice / (voice @ voice)  # one per microphone: (2,)
    return np.outer(voice, weights)  # one row an instant: (m, 2)


# Exactly uncorrelated, so that every right method gives the same result.
VOICES = whiten(np.array([[3, 1], [-2, 0], [4, -1], [-3, 6], [2, 0], [-4, -1.5]]))
RECORDINGS = VOICES @ np.array([[0.8, 0.3], [0.4, 1.3]]).T

EXERCISE = Exercise(
    mute_spikier,
    trials=[
        (
            np.array([[2.0, 6.0], [-1.0, -2.0], [0.0, -2.0], [-1.0, -2.0]]),
            np.array([[2.0, -3.0], [0.0, 3.0], [-2.0, -3.0], [0.0, 3.0]]),
        ),
        (RECORDINGS, VOICES * [0.5, -3]),
        (RECORDINGS, VOICES[:, ::-1] * [0.7, -2]),
        # The spikier voice is the quiet one, and then the loud one, in each place.
        # In the last trial, one microphone is wired the other way round.
        (RECORDINGS, VOICES * [-4, 0.2]),
        (RECORDINGS * [1, -1], VOICES[:, ::-1] * [5, 0.3]),
    ],
    slips=[
        Slip(
            "keeps-spikier",
            "np.argmin",
            "np.argmax",
            "You kept the spikier voice. Keep the one whose kurtosis is lower.",
        ),
        *(
            Slip(
                "fixed-order",
                "Y[:, steadier]",
                column,
                "The voices may come in either order. Compare their kurtosis.",
            )
            for column in ["Y[:, 0]", "Y[:, 1]"]
        ),
        *(
            Slip(
                "assumed-loudness",
                " / (voice @ voice)",
                divisor,
                "A voice in Y may have any loudness. Divide by its sum of squares.",
            )
            for divisor in [" / len(voice)", ""]
        ),
        Slip(
            "voice-alone",
            "np.outer(voice, weights)",
            "voice",
            "That is the voice itself. Return one column for each microphone: "
            "the voice times its weight there.",
        ),
        Slip(
            "instants-in-columns",
            "np.outer(voice, weights)",
            "np.outer(weights, voice)",
            "The result needs one row an instant, like X. Transpose it.",
        ),
    ],
)

if __name__ == "__main__":
    steady, burst = np.array([1.0, -1, 1, -1]), np.array([2.0, 0, -2, 0])
    X = np.column_stack([steady + 0.5 * burst, 2 * steady + 2 * burst])
    Y = np.column_stack([burst, -3 * steady])
    print(mute_spikier(X, Y))
