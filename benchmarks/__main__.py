"""Measure each piece of work beside its peer, and print the table of the docs."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import browsing, building, checking, fitting, numerics, running, sites
from benchmarks.measure import Row
from lessonkit.export.chromium import chromium


def site_rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        ours, stock = (
            sites.our_site(folder / "ours"),
            sites.stock_site(folder / "stock"),
        )
        peers = [stock, sites.sphinx_site(folder / "sphinx")]
        yield from building.cold_rows(ours, peers)
        with chromium() as browser:
            yield from browsing.visit_rows(browser, ours, peers)
            yield from browsing.redraw_rows(browser, ours)
            yield from running.rows(browser, ours.folder / "site")
        yield from building.reload_rows(ours, stock)


def growth_rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        yield from building.growth_rows(Path(scratch))


GROUPS = {
    "numerics": numerics.rows,
    "fitting": fitting.rows,
    "checking": checking.rows,
    "sites": site_rows,
    "growth": growth_rows,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=GROUPS, action="append")
    chosen = parser.parse_args().only or GROUPS
    print("| Work | mlsteps | Peer | Ratio | Target |\n|---|--:|--:|--:|---|")
    for group in chosen:
        for row in GROUPS[group]():
            print(row, flush=True)
