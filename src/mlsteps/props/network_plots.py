"""Drawings of networks, and of the regions that they give to two classes."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from mlsteps.arrays import Matrix, Vector
from mlsteps.props.plots import CONTRAST, DATA, GUIDE, MODEL


def plot_two_classes(ax: Axes, points: Matrix, y: Vector, size: float = 20) -> None:
    """Blue dots for class 0, and ochre triangles for class 1."""
    x1, x2 = points.T
    ax.scatter(x1[y == 0], x2[y == 0], s=size, color=DATA, linewidths=0, zorder=3)
    ax.scatter(x1[y == 1], x2[y == 1], s=size, color=CONTRAST, marker="^", zorder=3)


def plot_regions(ax: Axes, probability: Callable) -> None:
    """Tint each side of the boundary, given class 1's probability for any points."""
    x1, x2 = np.meshgrid(
        np.linspace(*ax.get_xlim(), 120), np.linspace(*ax.get_ylim(), 120)
    )
    p = probability(np.column_stack([x1.ravel(), x2.ravel()])).reshape(x1.shape)
    ax.contourf(x1, x2, p, levels=[-1, 0.5, 2], colors=[DATA, CONTRAST], alpha=0.13)
    ax.contour(x1, x2, p, levels=[0.5], colors=MODEL)


def plot_node(ax: Axes, x: float, y: float, name: str) -> None:
    """A name in a circle."""
    ax.plot(x, y, "o", markersize=32, markerfacecolor="none", color=DATA)
    ax.text(x, y, name, ha="center", va="center", fontsize=14)


def plot_link(ax: Axes, start: tuple, end: tuple, color: str = GUIDE) -> None:
    """An arrow from one circle to another."""
    style = {"arrowstyle": "->", "color": color, "shrinkA": 18, "shrinkB": 18}
    ax.annotate("", end, start, arrowprops=style)
