"""One look for the three species of penguin, in every lesson."""

import numpy as np
from matplotlib.axes import Axes

from mlsteps.props.datasets import Table, columns
from mlsteps.props.plots import CONTRAST, DATA, OPTIMUM

SPECIES_LOOKS = {  # colour, marker
    "Adelie": (DATA, "o"),
    "Chinstrap": (CONTRAST, "^"),
    "Gentoo": (OPTIMUM, "s"),
}

AXIS_LABELS = {
    "bill_length_mm": "Bill length (mm)",
    "bill_depth_mm": "Bill depth (mm)",
    "flipper_length_mm": "Flipper length (mm)",
    "body_mass_g": "Body mass (g)",
}


def label_axes(ax: Axes, across: str, up: str) -> None:
    """Name the axes after two columns of the penguin table."""
    ax.set(xlabel=AXIS_LABELS[across], ylabel=AXIS_LABELS[up])


def plot_species(ax: Axes, penguins: Table, across: str, up: str) -> None:
    """One mark a penguin, with each species' name beside its cloud."""
    everyone = columns(penguins, across, up)
    for name, (color, marker) in SPECIES_LOOKS.items():
        birds = everyone[penguins["species"] == name]
        if len(birds) == 0:
            continue
        x, y = birds.T
        ax.scatter(x, y, s=16, c=color, marker=marker, alpha=0.7, lw=0)
        # The name goes on the side that faces away from the other birds.
        away = (birds.mean(axis=0) - everyone.mean(axis=0)) / everyone.std(axis=0)
        spot = birds.mean(axis=0) + 3.5 * birds.std(axis=0) * away / np.hypot(*away)
        ax.text(spot[0], spot[1], name, color=color, ha="center")
        ax.update_datalim([spot])
    ax.margins(0.08)
    label_axes(ax, across, up)
