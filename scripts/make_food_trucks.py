"""Write data/food_trucks.csv, a synthetic twin of a classic exercise's data.

The cost of a line depends on the data only through its size and five moments,
so a table that shares them gives the same costs, gradients and fits.
"""

from pathlib import Path

import numpy as np

ROWS = 97
MEAN_X, VARIANCE_X = 8.1598, 14.821606782061854
MEAN_Y, VARIANCE_Y = 5.839135051546393, 30.049969604713656
COVARIANCE = 17.682675551948453


def standardise(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / values.std()


def food_trucks_csv() -> str:
    rng = np.random.default_rng(2)
    while True:  # many small cities, a few large ones
        z = standardise(rng.gamma(0.8, size=ROWS))
        x = MEAN_X + np.sqrt(VARIANCE_X) * z
        if 5 < x.min() < 5.1 and 22 < x.max() < 22.5:
            break
    noise = standardise(rng.normal(size=ROWS))
    noise = standardise(noise - z * np.mean(noise * z))  # orthogonal to 1 and x
    slope = COVARIANCE / VARIANCE_X
    spread = np.sqrt(VARIANCE_Y - slope * COVARIANCE)
    y = MEAN_Y + slope * (x - MEAN_X) + spread * noise
    rows = [f"{a:.6f},{b:.6f}\n" for a, b in zip(x, y, strict=True)]
    return "population,profit\n" + "".join(rows)


if __name__ == "__main__":
    target = Path(__file__).parent.parent / "data" / "food_trucks.csv"
    target.write_text(food_trucks_csv(), encoding="utf-8", newline="\n")
