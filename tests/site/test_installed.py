"""The wheel, installed where there is no checkout and none of the site's toolchain."""

import json
import os
import re
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from importlib.metadata import version

import pytest

from tests.oracles import ROOT
from tests.site.pages import PAGES

OPEN = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


@pytest.fixture(scope="module")
def programs(new_environment, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    # With pip, whose isolated build is less like an ordinary environment than uv's.
    build = [sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, ROOT]
    subprocess.run(build, check=True)
    return new_environment(*folder.glob("*.whl"))


@pytest.fixture
def command(programs, tmp_path):
    def command(name, *arguments, run=subprocess.run):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        english = os.environ | {"LC_ALL": "C.UTF-8"}
        return run([programs / name, *arguments], cwd=tmp_path, env=english, **pipes)

    return command


def test_it_serves_the_whole_course_on_loopback(command):
    with command("mlsteps", "serve", "--port", "0", run=subprocess.Popen) as server:
        try:
            base = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            for page in PAGES:
                assert b"<article" in OPEN(base + page).read()
            assert OPEN(base + "downloads/mlsteps-code.zip").read(2) == b"PK"
            assert (
                OPEN(base + "assets/js/main.js").headers.get_content_type()
                == "text/javascript"
            )
            if os.environ.get("MLSTEPS_REQUIRE_ALL") == "true":
                assert "numpy.zip" in json.load(
                    OPEN(base + "assets/runtime/files.json")
                )
            with pytest.raises(urllib.error.HTTPError) as missing:
                OPEN(base + "no-such-page/")
            assert (
                missing.value.code == 404 and b"Page not found" in missing.value.read()
            )
        finally:
            server.kill()


def test_a_busy_port_gets_one_clear_line(command):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = command("mlsteps", "serve", "--port", str(port))
    message = f"mlsteps: Port {port} is in use. Choose another with --port.\n"
    assert (result.returncode, result.stderr) == (2, message)


def test_the_other_commands_work(command, tmp_path):
    assert command("mlsteps", "--version").stdout == f"mlsteps {version('mlsteps')}\n"
    assert "serve" in command("mlsteps", "--help").stdout
    assert command("mlsteps", "check", ROOT / "src/mlsteps/loops.py").returncode == 0
    table = ROOT / "data/food_trucks.csv"
    assert "1.19303" in command("mlsteps", "fit", table, "--plot", "fit.png").stdout
    assert (tmp_path / "fit.png").is_file()


def test_the_package_is_light(command):
    code = "import sys, mlsteps; print({'pandas', 'matplotlib'} & sys.modules.keys())"
    assert command("python", "-c", code).stdout == "set()\n"
    for name in ("mkdocs", "lessonkit"):
        assert "ModuleNotFoundError" in command("python", "-c", f"import {name}").stderr
