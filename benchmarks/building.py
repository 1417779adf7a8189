"""Cold builds, and the wait from saving a file to seeing it under `mkdocs serve`."""

import contextlib
import socket
import statistics
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.measure import Row, seconds
from benchmarks.sites import MKDOCS, Site, multiply_lessons, our_site

OPEN = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
PROSE, CODE = "A computer has no eye", "too steep"


def wait_for(url: str, text: str) -> None:
    for _ in range(30_000):
        with contextlib.suppress(OSError):
            if text in OPEN(url).read().decode():
                return
        time.sleep(0.02)
    raise TimeoutError(f"{url} never showed {text}")


@contextlib.contextmanager
def serving(site: Site) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [*MKDOCS, "serve", "-a", address]
    server = psutil.Popen(command, cwd=site.folder, stderr=subprocess.DEVNULL)
    try:
        url = f"http://{address}/{site.page.format('cost-function')}"
        wait_for(url, PROSE)
        yield url
    finally:
        for process in [*server.children(recursive=True), server]:
            process.kill()


def edit_time(url: str, path: Path, words: str) -> float:
    """The median of three edits. Both servers tell the browser to reload alike."""
    original, times = path.read_text(encoding="utf-8"), []
    for number in range(3):
        time.sleep(2)
        edited = f"{words} {number}"
        path.write_text(original.replace(words, edited), encoding="utf-8")
        times.append(seconds(lambda edited=edited: wait_for(url, edited)))
    return statistics.median(times)


def reload_rows(ours: Site, stock: Site) -> Iterator[Row]:
    with serving(ours) as url:
        prose = edit_time(url, ours.folder / "docs/en/cost-function.md", PROSE)
        lesson = edit_time(url, ours.folder / "lessons/cost_function.py", CODE)
    with serving(stock) as url:
        notebook = stock.folder / "docs/en/cost-function.ipynb"
        peers = [edit_time(url, notebook, words) for words in (PROSE, CODE)]
    yield Row("Prose edit to new page", prose, "s", peers[0], stock.name, "2x")
    yield Row("Lesson edit to new page", lesson, "s", peers[1], stock.name, "3x")


def cold_rows(ours: Site, peers: list[Site]) -> Iterator[Row]:
    cold = seconds(ours.build)
    for peer in peers:
        yield Row("Cold build", cold, "s", seconds(peer.build), peer.name, "3x")


def growth_rows(folder: Path) -> Iterator[Row]:
    small, large = our_site(folder / "small"), our_site(folder / "large")
    multiply_lessons(large, 10)
    times = seconds(small.build), seconds(large.build)
    yield Row(
        "Cold build", times[0], "s", times[1], "ten times the lessons", "at most 11x"
    )
