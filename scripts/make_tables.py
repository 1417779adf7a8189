"""Write the three UCI tables of data/ from their public copies.

Usage: python scripts/make_tables.py cars.json

cars.json is in the vega_datasets wheel. The other two come with scikit-learn.
"""

import sys
from pathlib import Path

import pandas as pd
from sklearn.datasets import load_breast_cancer, load_digits

DATA = Path(__file__).parent.parent / "data"
CAR_COLUMNS = {
    "Name": "name",
    "Origin": "origin",
    "Year": "year",
    "Cylinders": "cylinders",
    "Displacement": "displacement",
    "Horsepower": "horsepower",
    "Weight_in_lbs": "weight",
    "Acceleration": "acceleration",
    "Miles_per_Gallon": "mpg",
}
CARS_OF_1981 = slice(345, 375)  # cars.json dates these rows 1982


def cars(path: str) -> pd.DataFrame:
    table = pd.read_json(path).rename(columns=CAR_COLUMNS)[list(CAR_COLUMNS.values())]
    table["year"] = table["year"].str[:4].astype(int)
    table.loc[table.index[CARS_OF_1981], "year"] = 1981
    return table


def digits() -> pd.DataFrame:
    return load_digits(as_frame=True).frame.rename(columns={"target": "digit"})


def tumours() -> pd.DataFrame:
    table = load_breast_cancer(as_frame=True).frame
    table["malignant"] = 1 - table.pop("target")  # scikit-learn's 1 means benign
    return table.rename(columns=lambda name: name.replace(" ", "_"))


if __name__ == "__main__":
    tables = {"auto_mpg": cars(sys.argv[1]), "digits": digits(), "tumours": tumours()}
    for name, table in tables.items():
        path = DATA / f"{name}.csv"
        table.to_csv(path, index=False, float_format="%g", lineterminator="\n")
