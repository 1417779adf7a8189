import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from tests.oracles import ROOT


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever needs a built site, a browser or a network is slow."""
    for item in items:
        if {"site", "browser", "uv", "tiny"}.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With MLSTEPS_REQUIRE_ALL=true, as in CI, a missing tool is a failure."""
    report = yield
    if report.skipped and os.environ.get("MLSTEPS_REQUIRE_ALL") == "true":
        report.outcome, report.longrepr = "failed", f"May not skip: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The one in MLSTEPS_TEST_SITE; or the real site, built once for all workers."""
    if built := os.environ.get("MLSTEPS_TEST_SITE"):
        return Path(built)
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    folder, finished = shared / "site", shared / "site.finished"
    with FileLock(shared / "site.lock"):
        if not finished.exists():
            build = [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", folder]
            result = subprocess.run(
                build, cwd=ROOT, capture_output=True, encoding="utf-8"
            )
            assert result.returncode == 0, result.stderr
            finished.touch()
    return folder


@pytest.fixture(scope="session")
def uv():
    def uv(*arguments):
        command = [sys.executable, "-m", "uv", *arguments]
        result = subprocess.run(
            command, cwd=ROOT, capture_output=True, encoding="utf-8"
        )
        assert result.returncode == 0, result.stderr

    return uv


@pytest.fixture(scope="session")
def new_environment(tmp_path_factory, uv):
    """Installs packages in a new environment, and returns its programs' folder."""

    def install(*packages):
        folder = tmp_path_factory.mktemp("environment")
        uv("venv", "--python", sys.executable, folder)
        uv("pip", "install", "--python", folder, *packages)
        return folder / ("Scripts" if sys.platform == "win32" else "bin")

    return install
