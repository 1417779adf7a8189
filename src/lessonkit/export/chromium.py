"""Drive the Chromium, Chrome or Edge that is installed."""

import contextlib
import os
import shutil
from collections.abc import Iterator

from playwright.sync_api import Browser, sync_playwright

NAMES = (
    "chromium-headless-shell",  # opens a page five times sooner than the whole browser
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "msedge",
)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
MISSING = "Chromium was not found: put it on PATH, or set CHROMIUM to its path"


def find_chromium() -> str | None:
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else NAMES
    return next(filter(None, map(shutil.which, names)), None)


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    path = find_chromium()
    if path is None:
        raise SystemExit(MISSING)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        with contextlib.closing(browser):
            yield browser
