"""Tell a column that only numbers its rows from one that measures something."""

import numpy as np

from mlsteps.arrays import Matrix
from mlsteps.tools.fit.tables import words
from mlsteps.tools.fit.tables.cells import read_cell

SIGNIFICANT = 3.5  # standard errors
PHONE_DIGITS = 8


def values_of(samples: list[list[str]]) -> Matrix:
    """A column for each sample, and only the rows that are complete."""
    values = np.array([[read_cell(cell)[0] for cell in each] for each in samples]).T
    return values[np.isfinite(values).all(axis=1)]


@np.errstate(all="ignore")
def helps_to_predict(samples: list[list[str]]) -> bool:
    """Whether the first column says anything about the last, beyond the others."""
    values = values_of(samples)
    spare = len(values) - len(samples)
    if spare < 2:
        return True
    values = np.nan_to_num((values - values.mean(axis=0)) / values.std(axis=0))
    others, ends = values[:, 1:-1], values[:, [0, -1]]
    own, answers = (ends - others @ np.linalg.lstsq(others, ends)[0]).T
    shared = (own @ answers) ** 2 / (own @ own) / (answers @ answers + 1e-20)
    return bool(shared * spare > SIGNIFICANT**2 * (1 - shared))


def are_long_codes(sample: list[str]) -> bool:
    lengths = [len(cell) for cell in sample if cell.isdecimal()]
    return 2 * len(lengths) > len(sample) and min(lengths) >= PHONE_DIGITS


def is_numbering(
    names: list[str], sample: list[str], later: list[list[str]] | None, is_unnamed: bool
) -> bool:
    """`later` is None, or, for the first column of numbers, samples of the others.

    `is_unnamed` says that it stands first, with no name though the others have one.
    """
    values = values_of([sample])[:, 0]
    are_keys = len(set(values)) == len(values) and not (values % 1).any()
    if any(map(words.IDENTIFIER.fullmatch, names)):
        return True
    if any(map(words.CONTACT.fullmatch, names)) and are_long_codes(sample):
        return True
    if is_unnamed or any(map(words.NUMBERING.fullmatch, names)):
        return are_keys
    counts = len(values) > 2 and are_keys and bool((np.diff(values) == 1).all())
    if later is None or not counts:
        return False
    if not names:
        return values[0] in (0, 1)
    # Under an unknown name, 1, 2, 3 may be a measurement. Then it predicts something.
    is_measure = 1800 < values[0] < 2200 or any(map(words.STEPS.fullmatch, names))
    return len(later) > 1 and not is_measure and not helps_to_predict([sample, *later])
