"""Load the course's tables from the current folder, with NumPy alone."""

import numpy as np

from mlsteps.arrays import Vector

Table = np.ndarray  # an array whose columns have names: table["species"]


def load_food_trucks() -> tuple[Vector, Vector]:
    """Each city's population (10,000s) and profit ($10,000s)."""
    x, y = np.loadtxt("food_trucks.csv", delimiter=",", skiprows=1, unpack=True)
    return x, y


def load_penguins() -> Table:
    """One row a penguin, without the two birds that were never measured."""
    kinds = "U9, U9, float, float, float, float, U6, int"
    table = np.genfromtxt("penguins.csv", delimiter=",", names=True, dtype=kinds)
    return table[~np.isnan(table["body_mass_g"])]


def columns(table: Table, *names: str) -> np.ndarray:
    """The named columns side by side, with one row an example."""
    return np.column_stack([table[name] for name in names])
