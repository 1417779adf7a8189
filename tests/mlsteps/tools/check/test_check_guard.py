"""Code that is being checked cannot reach past its scratch folder by accident."""

import multiprocessing.util
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pytest

from mlsteps.tools.check.guard import guarded

IDLE = [sys.executable, "-c", "pass"]
CHANGES = {
    "open": lambda file: file.open("w"),
    "append": lambda file: file.open("a"),
    "update": lambda file: file.open("r+b"),
    "os.open": lambda file: os.open(os.fsencode(file), os.O_TRUNC),
    "relative": lambda file: Path(os.path.relpath(file)).write_text(""),
    "chdir": lambda file: (os.chdir(file.parent), Path(file.name).unlink()),
    "folder handle": lambda file: os.unlink(
        file.name, dir_fd=os.open(file.parent, os.O_RDONLY)
    ),
    "savetxt": lambda file: np.savetxt(file, [1]),
    "save": lambda file: np.save(file.with_name("new"), [1]),
    "tofile": lambda file: np.ones(1).tofile(file),
    "unlink": lambda file: file.unlink(),
    "truncate": lambda file: os.truncate(file, 0),
    "chmod": lambda file: file.chmod(0),
    "move in": lambda file: shutil.move(file, "taken"),
    "move out": lambda file: (Path("a").touch(), Path("a").replace(file)),
    "copy": lambda file: (Path("a").touch(), shutil.copy("a", file)),
    "link": lambda file: os.link(file, "a"),
    "symlink": lambda file: (Path("a").symlink_to(file), Path("a").write_text("")),
    "mkdir": lambda file: file.with_name("new").mkdir(),
    "rmtree": lambda file: shutil.rmtree(file.parent),
    "sqlite": lambda file: sqlite3.connect(file.with_name("new")),
    "sqlite address": lambda file: sqlite3.connect(
        file.with_name("new").as_uri(), uri=True
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_file_outside_stays_as_it_is(change, tmp_path):
    file = tmp_path / "marks.txt"
    file.write_text("kept")
    with guarded(), pytest.raises(PermissionError):
        CHANGES[change](file)
    assert list(tmp_path.iterdir()) == [file] and file.read_text() == "kept"


@pytest.mark.parametrize(
    "start",
    [
        lambda: subprocess.run(IDLE),
        lambda: os.system("exit"),
        lambda: multiprocessing.util.spawnv_passfds(os.fsencode(IDLE[0]), IDLE, []),
    ],
)
def test_no_process_starts(start):
    with guarded(), pytest.raises(PermissionError):
        start()


def test_no_connection_opens():
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket() as client:
        with guarded(), pytest.raises(PermissionError):
            client.connect(server.getsockname())
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_the_scratch_folder_is_free_to_use_and_then_removed(tmp_path):
    (tmp_path / "data.txt").write_text("1 2")
    with guarded():
        scratch = Path.cwd()
        Path("out/deep").mkdir(parents=True)
        np.savetxt("out/deep/a.txt", np.loadtxt(tmp_path / "data.txt"))
        assert np.loadtxt("out/deep/a.txt").tolist() == [1, 2]
        shutil.rmtree("out")
        with tempfile.TemporaryFile(), Path(os.devnull).open("w"):
            Path("left.txt").touch()
    assert not scratch.exists()
    (tmp_path / "data.txt").unlink()  # and the guard is off again
