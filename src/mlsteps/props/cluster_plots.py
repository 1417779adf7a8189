"""Draw a clustering of examples that have two features."""

from matplotlib.axes import Axes

from mlsteps.arrays import Matrix, Vector
from mlsteps.props.plots import CONTRAST, DATA, MODEL, OPTIMUM, PATH

CLUSTER_LOOKS = [(DATA, "o"), (CONTRAST, "^"), (OPTIMUM, "s"), (PATH, "D")]


def plot_clusters(ax: Axes, X: Matrix, clusters: Vector, size: float = 3) -> None:
    """One mark an example, in its cluster's colour and shape."""
    for j in range(clusters.max() + 1):
        color, marker = CLUSTER_LOOKS[j % len(CLUSTER_LOOKS)]
        ax.plot(*X[clusters == j].T, marker, color=color, ms=size, mew=0, alpha=0.7)


def plot_centres(ax: Axes, centres: Matrix) -> None:
    """A red cross on each centre."""
    ax.plot(*centres.T, "X", color=MODEL, ms=11, mec="white", mew=0.8)
