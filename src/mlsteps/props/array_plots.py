"""Arrays drawn as boxes with numbers in them."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from mlsteps.props.plots import DATA, GUIDE


def board(rows: int) -> Axes:
    """An empty figure, ten boxes wide, measured from its top left."""
    _, ax = plt.subplots(figsize=(5.2, 0.5 * rows + 0.2))
    ax.set(xlim=(0, 10), ylim=(rows + 0.1, -0.1), aspect="equal")
    ax.axis("off")
    return ax


def draw_sign(ax: Axes, text: str, at: tuple[float, float], size: int = 14) -> None:
    """Write a text with its middle at a point."""
    ax.text(*at, text, ha="center", va="center", fontsize=size)


def draw_array(
    ax: Axes,
    values: np.ndarray,
    corner: tuple[float, float],
    title: str = "",
    lit: Any = False,
) -> None:
    """One box an entry. The entries that the index `lit` picks are coloured."""
    picked = np.zeros(values.shape, dtype=bool)
    picked[lit] = True
    values, picked = np.atleast_2d(values, picked)
    (left, top), (height, width) = corner, values.shape
    ax.hlines(top + np.arange(height + 1), left, left + width, GUIDE, lw=1)
    ax.vlines(left + np.arange(width + 1), top, top + height, GUIDE, lw=1)
    for (row, column), value in np.ndenumerate(values):
        x, y = left + column, top + row
        if values.dtype == bool:
            draw_sign(ax, str(value), (x + 0.5, y + 0.5), size=12)
        else:
            draw_sign(ax, f"{value:g}", (x + 0.5, y + 0.5))
        if picked[row, column]:
            ax.add_patch(Rectangle((x, y), 1, 1, color=DATA, alpha=0.3, lw=0))
    if title:
        draw_sign(ax, title, (left + width / 2, top - 0.5))
