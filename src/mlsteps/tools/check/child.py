"""Check files in child processes, within limits. This is no sandbox: the code runs.

Starting Python costs more than a check, so a child takes file after file. One that
passes a limit, or dies, is replaced, and only its current file is lost.
"""

import contextlib
import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from pathlib import Path
from typing import IO, cast

import psutil

from mlsteps.tools.check.verdicts import Report, report_from_json
from mlsteps.tools.language import LANGUAGE, _

MAX_SECONDS = 20
MAX_MEMORY_MB = 1000
MAX_CHILDREN = 4  # each may take MAX_MEMORY_MB
SECONDS_BETWEEN_LOOKS = 0.01
WORK = "from mlsteps.tools.check.worker import work; work()"

# Each line that a child writes, and an empty one when it has ended.
Inbox = queue.SimpleQueue[tuple["Child", bytes]]


class Child:
    def __init__(self, folder: str, inbox: Inbox) -> None:
        self.started = subprocess.Popen(
            [sys.executable, "-P", "-c", WORK],
            cwd=folder,
            env=os.environ | {"TMPDIR": folder, "OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        # In a Windows venv, the process that was started only launches the real one.
        self.real: psutil.Process | None = None
        self.end = time.monotonic() + MAX_SECONDS
        threading.Thread(target=self.listen, args=[inbox], daemon=True).start()

    def listen(self, inbox: Inbox) -> None:
        with cast(IO[bytes], self.started.stdout) as lines:
            with contextlib.suppress(ValueError, psutil.Error):  # it died at once
                self.real = psutil.Process(int(lines.readline()))
                self.end = time.monotonic() + MAX_SECONDS
            for line in lines:
                inbox.put((self, line))
        inbox.put((self, b""))

    def ask(self, path: Path, exercise: str | None) -> None:
        self.end = time.monotonic() + MAX_SECONDS
        request = json.dumps([LANGUAGE.get(), str(path.absolute()), exercise])
        pipe = cast(IO[bytes], self.started.stdin)
        with contextlib.suppress(OSError):  # `listen` reports that it has died
            pipe.write(request.encode() + b"\n")
            pipe.flush()

    def megabytes(self) -> float:
        with contextlib.suppress(psutil.Error):
            return self.real.memory_info().rss / 10**6 if self.real else 0
        return 0

    def passed_limit(self) -> str | None:
        if time.monotonic() > self.end:
            return _(
                "Stopped after {limit} seconds. Does a loop never end?",
                limit=MAX_SECONDS,
            )
        if self.megabytes() > MAX_MEMORY_MB:
            return _(
                "Stopped: the code used over {limit} MB of memory.", limit=MAX_MEMORY_MB
            )
        return None

    def stop(self) -> None:
        if self.real:
            with contextlib.suppress(psutil.Error):
                self.real.kill()
        self.started.kill()
        self.started.wait()
        with contextlib.suppress(OSError):
            cast(IO[bytes], self.started.stdin).close()


def read_answer(child: Child, line: bytes) -> tuple[Report, bool]:
    """The report, and whether the child is fit to take another file."""
    try:
        report, is_reusable = json.loads(line)
    except ValueError:
        return Report(error=_("The code made Python exit.")), False
    # Memory that one file leaves behind must not count against the next.
    is_light = child.megabytes() < MAX_MEMORY_MB / 4
    return report_from_json(report), is_reusable and is_light


def next_finished(busy: dict[Child, Path], inbox: Inbox) -> tuple[Child, Report, bool]:
    while True:
        with contextlib.suppress(queue.Empty):
            child, line = inbox.get(timeout=SECONDS_BETWEEN_LOOKS)
            if child in busy:
                return child, *read_answer(child, line)
        for child in busy:
            if problem := child.passed_limit():
                return child, Report(error=problem), False


def check_files(paths: list[Path], exercise: str | None = None) -> dict[Path, Report]:
    waiting, reports, inbox = deque(paths), {}, Inbox()
    busy: dict[Child, Path] = {}

    def give_next(child: Child) -> None:
        busy[child] = waiting.popleft()
        child.ask(busy[child], exercise)

    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        contextlib.ExitStack() as children,
    ):
        while waiting or busy:
            while waiting and len(busy) < min(os.cpu_count() or 1, MAX_CHILDREN):
                child = Child(folder, inbox)
                children.callback(child.stop)
                give_next(child)
            child, report, is_reusable = next_finished(busy, inbox)
            reports[busy.pop(child)] = report
            if waiting and is_reusable:
                give_next(child)
            else:
                child.stop()
    return {path: reports[path] for path in paths}
