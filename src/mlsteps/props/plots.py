"""The colours and drawings that many lessons share."""

import numpy as np
from matplotlib.axes import Axes

from mlsteps.arrays import Matrix, Vector
from mlsteps.loops import compute_cost

# After Okabe and Ito's palette for readers with colour blindness, with a truer red.

DATA = "#0072b2"  # blue
MODEL = "#d02f2f"  # red
PATH = "#a8508a"  # purple
OPTIMUM = "#008a64"  # green
CONTRAST = "#b87d00"  # ochre
GUIDE = "#808080"  # grey

Span = tuple[float, float]  # from, to


def plot_food_trucks(ax: Axes, x: Vector, y: Vector) -> None:
    """One dot a city."""
    ax.scatter(x, y, s=18, color=DATA, alpha=0.7, linewidths=0)
    ax.set(xlabel="Population (10,000s)", ylabel="Profit ($10,000s)")


def plot_line(ax: Axes, w: float, b: float, span: Span, color: str = MODEL) -> None:
    """The line w * x + b, between two values of x."""
    ends = np.array(span)
    ax.plot(ends, w * ends + b, color=color)


def cost_grid(
    x: Vector, y: Vector, w_span: Span, b_span: Span
) -> tuple[Matrix, Matrix, Matrix]:
    """Tables of w, b and J, at 101 x 101 points."""
    W, B = np.meshgrid(np.linspace(*w_span, 101), np.linspace(*b_span, 101))
    return W, B, compute_cost(x, y, W, B)  # type: ignore[arg-type, return-value]


def plot_contours(
    ax: Axes, x: Vector, y: Vector, w_span: Span, b_span: Span, levels: list[float]
) -> None:
    """The cost seen from above: each curve joins points of equal J."""
    W, B, J = cost_grid(x, y, w_span, b_span)
    curves = ax.contour(W, B, J, levels=levels, colors=GUIDE, linewidths=0.8)
    # Label each curve once, away from the minimum, the edges and the other labels.
    low, high = np.transpose([w_span, b_span])
    taken = [(np.array([W.flat[J.argmin()], B.flat[J.argmin()]]) - low) / (high - low)]
    for curve in curves.get_paths():
        spots = (np.array(curve.vertices) - low) / (high - low)
        spots = spots[np.abs(spots - 0.5).max(axis=1) < 0.44]
        gaps = np.linalg.norm(spots[:, None] - np.array(taken), axis=2).min(axis=1)
        taken.extend(spots[np.argsort(np.abs(gaps - 0.2))[:1]])
    places = [low + spot * (high - low) for spot in taken[1:]]
    ax.clabel(curves, fmt="%g", fontsize=10, manual=places)
    ax.set(xlabel="Slope $w$", ylabel="Intercept $b$")


def plot_path(ax: Axes, points: Matrix, color: str = PATH) -> None:
    """A walk on a contour map: a dot for each row (w, b, ...), joined in order."""
    w, b = np.transpose(points)[:2]
    ax.plot(w, b, "o-", color=color, linewidth=1.2, markersize=3.5, zorder=4)


def mark_minimum(ax: Axes, w: float, b: float) -> None:
    """A star on the lowest point."""
    ax.plot(w, b, "*", color=OPTIMUM, markersize=14, zorder=5)
