"""Steps that remember earlier gradients. Each gets them all, the latest last."""

from collections.abc import Callable

import numpy as np

Optimiser = Callable[[np.ndarray], np.ndarray]


def faded(rows: np.ndarray, decay: float) -> np.ndarray:
    """Their sum, in which a row counts for less at each step of its age."""
    return decay ** np.arange(len(rows))[::-1] @ rows


def adagrad(slopes: np.ndarray) -> np.ndarray:
    return slopes[-1] / np.sqrt(faded(slopes**2, 1))


def adam(slopes: np.ndarray) -> np.ndarray:
    """With the decays that its authors recommend."""
    mean = faded(slopes, 0.9) / faded(slopes**0, 0.9)
    return mean / np.sqrt(faded(slopes**2, 0.999) / faded(slopes**0, 0.999))


def with_decay(decay: float) -> list[Optimiser]:
    """Momentum as a sum and as an average, then RMSprop."""
    return [
        lambda slopes: faded(slopes, decay),
        lambda slopes: faded(slopes, decay) * (1 - decay),
        lambda slopes: slopes[-1] / np.sqrt(faded(slopes**2, decay) * (1 - decay)),
    ]
