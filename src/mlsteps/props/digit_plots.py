"""Pictures of 8 x 8 pixels."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import ListedColormap, to_rgba

from mlsteps.arrays import Matrix
from mlsteps.props.plots import CONTRAST, DATA


def plot_pictures(pictures: Matrix, titles: list) -> None:
    """Five to a row. Positive values are blue, and negative ones ochre."""
    levels = np.linspace(-1, 1, 33)
    shades = ListedColormap(
        [to_rgba(DATA if v > 0 else CONTRAST, abs(v)) for v in levels]
    )
    limit = np.abs(pictures).max()
    rows = (len(pictures) + 4) // 5
    _, axes = plt.subplots(rows, 5, figsize=(5.2, 1.35 * rows), layout="constrained")
    for ax in axes.flat:
        ax.axis("off")
    for ax, pixels, title in zip(axes.flat, pictures, titles, strict=False):
        ax.imshow(pixels.reshape(8, 8), shades, vmin=-limit, vmax=limit)
        ax.set_title(str(title), fontsize=13)
