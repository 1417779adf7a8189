"""Run lessons side by side, each in a fresh process, unless the cache has them."""

import contextlib
import logging
import multiprocessing
import os
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import Any

from lessonkit.cache import Slot, cached
from lessonkit.catalogue import Catalogue, code_catalogue
from lessonkit.project import LANGUAGES, Problem, ProblemError, Project
from lessonkit.reuse import reused
from lessonkit.running.results import Drawing, Run
from lessonkit.running.script import Script, read_script

log = logging.getLogger("lessonkit")

TIME_LIMIT = 120  # seconds for one lesson

# Forking a process that has imported the libraries saves a second a lesson,
# but is safe only on Linux.
START_METHOD = "forkserver" if sys.platform == "linux" else "spawn"
PRELOAD = ["lessonkit.running.warm_start"]


def work(pipe: Connection, *arguments: Any) -> None:
    from lessonkit.running.runner import run_script  # only workers need matplotlib

    pipe.send(run_script(*arguments))


def run_in_fresh_process(
    script: Script, catalogues: list[Catalogue], earlier: list[Drawing]
) -> Run:
    # Lessons run side by side. Threads within each would fight, and spoil timings.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    context: Any = multiprocessing.get_context(START_METHOD)
    if START_METHOD == "forkserver":
        context.set_forkserver_preload(PRELOAD)
    receiver, sender = context.Pipe(duplex=False)
    worker = context.Process(
        target=work, args=(sender, script, catalogues, earlier), daemon=True
    )
    with receiver:
        with sender:
            worker.start()
        try:
            if receiver.poll(TIME_LIMIT):
                return receiver.recv()
            message = f"the lesson ran for more than {TIME_LIMIT} seconds"
        except (EOFError, BrokenPipeError):
            message = "the lesson's process ended before it finished"
        finally:
            worker.kill()
            worker.join()
    return Run(failure=Problem(script.path, 1, message))


@reused
def finished_run(
    project: Project, slug: str, position: str, with_pictures: bool
) -> Run:
    """The worker gets all that it reads as arguments, so the key cannot miss one.

    A failure is raised, so it is never kept, and the next build tries again.
    """
    script = read_script(project, slug)
    modules = sorted(script.sources - {script.path})
    catalogues = [
        code_catalogue(project, language, script.path, modules)
        for language in LANGUAGES
    ]

    def run_now() -> Run:
        log.info("Running %s%s", slug, position)
        drawings = Slot(project, f"{slug}.drawings.run", None)
        run = run_in_fresh_process(script, catalogues, drawings.load() or [])
        if failure := run.failure:
            raise ProblemError(failure.path, failure.line, failure.message)
        if script.with_pictures:
            drawings.store([cell.figure for cell in run.cells.values() if cell.figure])
        return run

    name, inputs = f"{slug}.run", (script, catalogues)
    if not with_pictures and Slot(project, name, inputs).load() is None:
        name, script = f"{slug}.data.run", replace(script, with_pictures=False)
    return cached(project, name, inputs, run_now)


def run_lesson(
    project: Project, slug: str, position: str = "", with_pictures: bool = True
) -> Run:
    """Without pictures, a figure has its data and no SVG, which halves the time."""
    try:
        return finished_run(project, slug, position, with_pictures)
    except ProblemError as error:
        return Run(failure=error.problem)


@contextlib.contextmanager
def running(project: Project, slugs: list[str]) -> Iterator[dict[str, Future[Run]]]:
    """Start the lessons, and leave the caller free for other work meanwhile."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        yield {
            slug: pool.submit(run_lesson, project, slug, f" ({n} of {len(slugs)})")
            for n, slug in enumerate(slugs, start=1)
        }
    finally:
        pool.shutdown(cancel_futures=True)  # Ctrl+C does not wait for the queue
