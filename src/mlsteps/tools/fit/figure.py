"""The course's figures, for a reader's table."""

import logging
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlsteps.arrays import Matrix
from mlsteps.props.plots import CONTRAST, DATA, PATH, mark_minimum, plot_line
from mlsteps.tools.fit import forecast
from mlsteps.tools.fit.solving import Fit
from mlsteps.tools.fit.summary import lengths
from mlsteps.tools.language import _

FONT = Path(__file__).parents[2] / "props" / "fonts" / "figures.otf"
# For the rarer characters, which that font lacks.
SYSTEM_FONTS = {
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "DejaVu Sans",
}


def draw_fit(ax: Axes, sample: Matrix, names: list[str], fit: Fit) -> None:
    x, y = sample[:, :-1], sample[:, -1]
    if len(fit.slopes) == 1:
        across, line, label = x[:, 0], (fit.slopes[0], fit.intercept), names[0]
    else:
        across, line, label = fit.intercept + x @ fit.slopes, (1, 0), _("Prediction")
    ax.scatter(across, y, s=18, color=DATA, alpha=0.7, linewidths=0)
    plot_line(ax, *line, (across.min(), across.max()))
    title = _(
        "The fit ({shown:,} of {rows:,} rows)", shown=len(y), rows=fit.summary.rows
    )
    ax.set(title=title, xlabel=label[:50], ylabel=names[-1][:50])


def draw_descents(ax: Axes, fit: Fit) -> None:
    walks = [
        (forecast.unscaled(fit), _("as they are"), CONTRAST),
        (forecast.standardized(fit), _("with x standardized"), PATH),
    ]
    longest = max(walk.steps or forecast.MOST_STEPS for walk, _label, _colour in walks)
    steps = np.unique([0, *np.geomspace(1, max(longest, 10), 300).round()])
    for walk, label, colour in walks:
        gaps = [max(walk.remaining(step), forecast.REMAINING) for step in steps]
        ax.semilogy(steps, gaps, color=colour, label=label)
    ax.set_xscale("symlog", linthresh=1)
    ax.set_xlim(left=0)
    ax.locator_params(axis="x", numticks=6)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter("{x:g}")
        axis.set_minor_formatter("")
    ax.set(
        title=_("Gradient descent"),
        xlabel=_("Steps"),
        ylabel=_("Share of the fall still to come"),
    )
    ax.legend(frameon=False)


def draw_bowl(figure: Figure, fit: Fit) -> None:
    """J is its lowest value, plus half the mean squared change in the predictions."""
    X, y = fit.summary.condensed()
    mean, spread = X[0, 1] / X[0, 0], abs(X[1, 1] / X[0, 0])
    reach = lengths(y[1:]) / abs(X[0, 0]) or 1
    dw, db = np.meshgrid(
        *(
            np.linspace(-s, s, 101)
            for s in (reach / spread, reach * np.hypot(1, mean / spread))
        )
    )
    J = fit.cost + ((spread * dw) ** 2 + (db + mean * dw) ** 2) / 2
    W, B = fit.slopes[0] + dw, fit.intercept + db
    labels = {"xlabel": _("Slope w"), "ylabel": _("Intercept b")}
    surface = figure.add_subplot(2, 2, 3, projection="3d")
    surface.plot_surface(W, B, J, rstride=4, cstride=4, cmap="viridis")
    surface.set(title=_("The cost J"), **labels)
    surface.locator_params(nbins=4)
    ax = figure.add_subplot(2, 2, 4)
    levels = np.unique(fit.cost + (J.max() - fit.cost) * np.geomspace(1e-3, 0.7, 7))
    ax.clabel(
        ax.contour(W, B, J, levels=levels, colors="grey", linewidths=0.8), fmt="%.3g"
    )
    mark_minimum(ax, fit.slopes[0], fit.intercept)
    ax.set(title=_("Its contours, and the best line"), **labels)


def save_figure(path: Path, sample: Matrix, names: list[str], fit: Fit) -> None:
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    installed = SYSTEM_FONTS & set(font_manager.get_font_names())
    font_manager.fontManager.ttflist.append(
        font_manager.FontEntry(fname=str(FONT), name="mlsteps")
    )
    style: Any = {
        "font.family": ["mlsteps", *sorted(installed)],
        "text.parse_math": False,  # a $ in a column's name is a $
        "text.usetex": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    with matplotlib.rc_context(style):
        rows = 2 if len(fit.slopes) == 1 else 1
        figure = Figure(figsize=(10, 4 * rows), layout="constrained")
        draw_fit(figure.add_subplot(rows, 2, 1), sample, names, fit)
        draw_descents(figure.add_subplot(rows, 2, 2), fit)
        if rows == 2:
            draw_bowl(figure, fit)
        figure.savefig(path, dpi=150)
