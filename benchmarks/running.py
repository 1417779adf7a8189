"""Running a lesson's blocks in its page: the first figure, and each block again."""

import contextlib
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.measure import ROOT, Row
from lessonkit.browser.packing import pack
from lessonkit.browser.runtime import runtime_assets
from lessonkit.browser.sources import download_pyodide, download_wheels
from lessonkit.export.chromium import QUIET, find_chromium
from lessonkit.project import Project
from mlsteps.tools.serve import site_application
from tests.serving import serving

LESSON = "en/cost-function/"
REPEATS = 5
# The seconds from pressing each block's Run until its results can be seen.
RUN = """async (onlyFirstFigure) => {
  const until = async (test) => {
    while (!test()) await new Promise((resume) => setTimeout(resume, 5));
  };
  await until(() => !document.querySelector("[data-blocks]:not(.started)"));
  const images = ({ dataset }) =>
    [...document.querySelectorAll(`[data-cell="${dataset.name}"] img`)];
  const all = [...document.querySelectorAll(".cell:not(.scratch)")];
  const times = [];
  for (const cell of onlyFirstFigure ? [all.find((c) => images(c).length)] : all) {
    const start = performance.now();
    cell.querySelector("button.run").click();
    await until(() => cell.dataset.state !== "running");
    if (cell.dataset.state !== "done") throw new Error(cell.textContent);
    const [image] = images(cell);
    if (image) await Object.assign(image, { loading: "eager" }).decode();
    times.push((performance.now() - start) / 1000);
  }
  return times;
}"""


def without_bytecode(site: Path, folder: Path) -> Path:
    """A copy of the site, whose Python imports the same packages from source."""
    project = Project(ROOT)
    plain = pack(
        download_pyodide(project), download_wheels(project), with_bytecode=False
    )
    shutil.copytree(site, folder)
    for name, content in runtime_assets(project, plain).items():
        (folder / name).write_bytes(content)
    return folder


def first_figure_row(page: Page, ours: str, baseline: str) -> Row:
    times: dict[str, list[float]] = {ours: [], baseline: []}
    for _ in range(1 + REPEATS):  # the first round fills the browser's cache
        for address, seconds in times.items():
            page.goto(f"{address}/{LESSON}")
            seconds += page.evaluate(RUN, True)
    fast, slow = (statistics.median(seconds[1:]) for seconds in times.values())
    return Row("First Run to its figure", fast, "s", slow, "from source", "2x")


def running_again_row(page: Page, site: Path, address: str) -> Row:
    times = []
    for path in sorted(site.glob("en/*/index.html")):
        if b"data-blocks" in path.read_bytes():
            page.goto(f"{address}/en/{path.parent.name}/")
            page.evaluate(RUN, False)
            times += page.evaluate(RUN, False)
    work = f"Running a block again, nine in ten of {len(times)}"
    return Row(work, statistics.quantiles(times, n=10)[-1], "s", target="under 1 s")


def rows(browser: Browser, site: Path) -> Iterator[Row]:
    """`site` is the folder of a built site."""
    with contextlib.ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        ours, baseline = (
            stack.enter_context(serving(site_application(folder)))
            for folder in (site, without_bytecode(site, scratch / "site"))
        )
        # A profile on disk, as a reader has: a private window caches no large file.
        context = browser.browser_type.launch_persistent_context(
            scratch / "profile", executable_path=find_chromium(), args=QUIET
        )
        page = stack.enter_context(context).new_page()
        yield first_figure_row(page, ours, baseline)
        yield running_again_row(page, site, ours)
