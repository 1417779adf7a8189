"""Two views of a decision tree: its questions, and its cuts through the data."""

from matplotlib.axes import Axes

from mlsteps.arrays import Matrix
from mlsteps.props.penguin_plots import SPECIES_LOOKS
from mlsteps.props.plots import GUIDE, MODEL
from mlsteps.trees import Tree


def plot_tree(ax: Axes, tree: Tree, names: list[str], x: float = 0, y: int = 0) -> None:
    """A tree for the penguins, with its first question at the top."""
    ax.axis("off")
    if not isinstance(tree, tuple):
        species, (color, _) = list(SPECIES_LOOKS.items())[tree]
        ax.text(x, y, species, color=color, ha="center", va="center")
        return
    j, cut, left, right = tree
    ax.text(x, y, f"{names[j]} ≤ {cut:g} mm?", ha="center", va="center")
    for branch, answer, side in [(left, "yes", -1), (right, "no", 1)]:
        step = side * 2.0**y  # halves at each level down
        ax.plot([x + step / 8, x + step], [y - 0.2, y - 0.8], color=GUIDE)
        ax.text(x + step * 0.9, y - 0.45, answer, ha="center", va="center")
        plot_tree(ax, branch, names, x + step, y - 1)


def plot_cuts(ax: Axes, tree: Tree, box: Matrix) -> None:
    """A line for each question. The rows of box are two opposite corners."""
    if isinstance(tree, tuple):
        j, cut, left, right = tree
        line, below, above = box.copy(), box.copy(), box.copy()
        line[:, j] = below[1, j] = above[0, j] = cut
        ax.plot(line[:, 0], line[:, 1], color=MODEL)
        plot_cuts(ax, left, below)
        plot_cuts(ax, right, above)
