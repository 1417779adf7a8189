"""The child process's side of `child`: it checks file after file.

It first writes its process id. Then it answers each line of JSON with another.
"""

import io
import json
import os
import threading
from dataclasses import replace
from pathlib import Path

from mlsteps.tools.check.guard import guarded
from mlsteps.tools.check.runner import check
from mlsteps.tools.check.source import Source, notebook_source
from mlsteps.tools.check.verdicts import Report
from mlsteps.tools.language import LANGUAGE, InputError, _
from mlsteps.tools.user_files import find_encoding, open_file

MAX_FILE_MB = 50  # a notebook's pictures count


def read_source(path: Path) -> Source:
    with open_file(path) as file:
        content = file.read(MAX_FILE_MB * 10**6 + 1)
    if len(content) > MAX_FILE_MB * 10**6:
        raise InputError(_("The file is larger than {limit} MB.", limit=MAX_FILE_MB))
    text = io.TextIOWrapper(io.BytesIO(content), find_encoding(content)).read()
    source = (
        notebook_source(text) if path.suffix.lower() == ".ipynb" else Source([text])
    )
    return replace(source, folder=path.parent)


def report_on(path: Path, exercise: str | None) -> Report:
    try:
        return check(read_source(path), exercise)
    except InputError as error:
        return Report(error=str(error))
    except Exception as error:
        reason = f"{type(error).__name__}: {error}"[:200]
        return Report(error=_("The checker itself failed: {reason}", reason=reason))


def work() -> None:
    # The pipes move aside, so that the learner's code cannot read or print into them.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", 1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    print(os.getpid(), file=answers)
    with guarded():  # also between checks, when a thread of the learner's may still run
        for line in requests:
            language, path, exercise = json.loads(line)
            LANGUAGE.set(language)
            report = report_on(Path(path), exercise).as_json()
            is_reusable = threading.active_count() == 1
            print(json.dumps([report, is_reusable]), file=answers)
        os._exit(0)  # without waiting for any such thread
