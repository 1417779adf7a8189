"""Load the course's tables from the current folder, with NumPy alone."""

import numpy as np

from mlsteps.arrays import Matrix, Vector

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


def load_cars() -> Table:
    """One row a car, without those whose mpg or horsepower is missing."""
    kinds = "U40, U6, float, float, float, float, float, float, float"
    table = np.genfromtxt("auto_mpg.csv", delimiter=",", names=True, dtype=kinds)
    return table[~np.isnan(table["mpg"] + table["horsepower"])]


def load_tumours() -> Table:
    """One row a tumour: 30 measurements, then 1 if it is malignant."""
    return np.genfromtxt("tumours.csv", delimiter=",", names=True)


def load_digits() -> tuple[Matrix, Vector]:
    """Each picture's 64 pixels, from 0 (blank) to 1 (ink), and its digit."""
    table = np.loadtxt("digits.csv", delimiter=",", skiprows=1)
    return table[:, :-1] / 16, table[:, -1].astype(int)


def columns(table: Table, *names: str) -> Matrix:
    """The named columns side by side, with one row an example."""
    return np.column_stack([table[name] for name in names])
