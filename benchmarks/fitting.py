"""`mlsteps fit` as a whole process, beside a peer that does the same five folds."""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from subprocess import DEVNULL

import numpy as np
import pandas as pd
import psutil

from benchmarks.measure import MLSTEPS, ROOT, Row, best, run

PEER = """\
import sys, numpy, pandas
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
table = pandas.read_csv(sys.argv[1]).select_dtypes("number").dropna().to_numpy()
x, y, folds = table[:, :-1], table[:, -1], PredefinedSplit(numpy.arange(len(table)) % 5)
errors = cross_val_predict(LinearRegression(), x, y, cv=folds) - y
print(LinearRegression().fit(x, y).coef_[0], numpy.sqrt(numpy.mean(errors**2)))
"""
PEER_NAME = "pandas, scikit-learn"


def write_table(path: Path, m: int, is_messy: bool = False) -> Path:
    rng = np.random.default_rng(0)
    x = rng.normal(8, 4, size=m)
    table = pd.DataFrame({"x": x, "y": 1.2 * x + rng.normal(size=m)}).round(5)
    if is_messy:
        table.insert(0, "city", rng.choice(["北京", "Oslo", "Lima"], size=m))
        table.loc[::100, "y"] = np.nan
    table.to_csv(path, index=False)
    return path


def fit_row(name: str, path: Path, target: str = "") -> Row:
    ours = partial(run, MLSTEPS, "fit", path, "--json")
    peer = partial(run, sys.executable, "-c", PEER, path)
    report, expected = json.loads(ours()), list(map(float, peer().split()))
    assert np.allclose([report["slopes"][0], report["cv_rmse"]], expected)
    our_time, peer_time = best(3, ours, peer)
    return Row(f"`mlsteps fit`, {name}", our_time, "s", peer_time, PEER_NAME, target)


def peak_megabytes(*command: str | Path) -> float:
    process, peak = psutil.Popen(command, stdout=DEVNULL), 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.002)
    return peak / 1e6


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "table.csv")
        yield fit_row("97 rows", ROOT / "data/food_trucks.csv", "under 1 s")
        yield fit_row("10^6 rows", write_table(path, 10**6), "2x")
        yield fit_row(
            "10^6 rows with text and gaps", write_table(path, 10**6, True), "2x"
        )
        yield fit_row("10^7 rows", write_table(path, 10**7), "linear")
        ours = peak_megabytes(MLSTEPS, "fit", path)
        peer = peak_megabytes(sys.executable, "-c", PEER, path)
        yield Row(
            "`mlsteps fit`, memory at 10^7 rows",
            ours,
            "MB",
            peer,
            PEER_NAME,
            "under 300 MB",
        )
