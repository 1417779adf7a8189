"""Check a file in a child process, within limits. This is no sandbox: the code runs."""

import io
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from mlsteps.tools.check.source import Source, notebook_source
from mlsteps.tools.check.verdicts import Report, report_from_json
from mlsteps.tools.language import LANGUAGE, InputError, _
from mlsteps.tools.user_files import find_encoding, open_file

MAX_FILE_MB = 50  # a notebook's pictures count
MAX_SECONDS = 20
MAX_MEMORY_MB = 1000
WORK = f"from {__name__} import work; work()"


def read_source(path: Path) -> Source:
    with open_file(path) as file:
        content = file.read(MAX_FILE_MB * 10**6 + 1)
    if len(content) > MAX_FILE_MB * 10**6:
        raise InputError(_("The file is larger than {limit} MB.", limit=MAX_FILE_MB))
    text = io.TextIOWrapper(io.BytesIO(content), find_encoding(content)).read()
    return notebook_source(text) if path.suffix.lower() == ".ipynb" else Source([text])


def work() -> None:
    """The child's side. Its folder is a scratch one, and holds the request."""
    from mlsteps.tools.check.runner import check

    answer = Path("report.json").resolve()
    language, cells, is_notebook = json.loads(Path("request.json").read_bytes())
    LANGUAGE.set(language)
    answer.write_text(json.dumps(check(Source(cells, is_notebook)).as_json()))
    os._exit(0)  # whatever threads the learner's code has started


def watch(child: psutil.Popen) -> str | None:
    """Wait for the child to end; or say which limit it passed."""
    end = time.monotonic() + MAX_SECONDS
    while child.poll() is None:
        if time.monotonic() > end:
            return _(
                "Stopped after {limit} seconds. Does a loop never end?",
                limit=MAX_SECONDS,
            )
        try:
            if child.memory_info().rss > MAX_MEMORY_MB * 10**6:
                return _(
                    "Stopped: the code used over {limit} MB of memory.",
                    limit=MAX_MEMORY_MB,
                )
        except psutil.NoSuchProcess:
            break
        time.sleep(0.005)
    return None


def check_file(path: Path) -> Report:
    try:
        source = read_source(path)
    except InputError as error:
        return Report(error=str(error))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder, nowhere = Path(scratch), subprocess.DEVNULL
        request = [LANGUAGE.get(), source.cells, source.is_notebook]
        (folder / "request.json").write_text(json.dumps(request))
        command = [sys.executable, "-c", WORK]
        child = psutil.Popen(
            command, cwd=folder, stdin=nowhere, stdout=nowhere, stderr=nowhere
        )
        try:
            problem = watch(child)
        finally:
            if child.poll() is None:
                child.kill()
            child.wait()
        answer = folder / "report.json"
        if problem or not answer.is_file():
            return Report(error=problem or _("The code made Python exit."))
        return report_from_json(json.loads(answer.read_bytes()))
