"""Steps that remember earlier gradients. Each gets them all, the latest last."""

from collections.abc import Callable
from functools import partial

import numpy as np

Optimiser = Callable[[np.ndarray], np.ndarray]


def faded(rows: np.ndarray, decay: float) -> np.ndarray:
    """Their sum, in which a row counts for less at each step of its age."""
    return decay ** np.arange(len(rows))[::-1] @ rows


def adagrad(slopes: np.ndarray) -> np.ndarray:
    return slopes[-1] / np.sqrt(faded(slopes**2, 1))


def momentum(decay: float, share: float, slopes: np.ndarray) -> np.ndarray:
    return share * faded(slopes, decay)


def rmsprop(decay: float, slopes: np.ndarray) -> np.ndarray:
    return slopes[-1] / np.sqrt(momentum(decay, 1 - decay, slopes**2))


def adam(first: float, second: float, slopes: np.ndarray) -> np.ndarray:
    mean = faded(slopes, first) / faded(slopes**0, first)
    return mean / np.sqrt(faded(slopes**2, second) / faded(slopes**0, second))


def optimisers(decays: list[float], takes_root: bool) -> list[Optimiser]:
    """Momentum may be kept as a sum or as an average."""
    found: list[Optimiser] = [
        partial(momentum, decay, share) for decay in decays for share in (1, 1 - decay)
    ]
    if takes_root:
        found += [adagrad, *(partial(rmsprop, decay) for decay in decays)]
        found += [partial(adam, a, b) for a in decays for b in decays if a <= b]
    return found
