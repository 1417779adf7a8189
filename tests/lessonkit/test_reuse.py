import random

import pytest

from lessonkit.export.archive import zipped
from lessonkit.export.big_zip import big_zip
from lessonkit.project import Project, Snapshot
from lessonkit.reuse import reused


def test_work_is_done_again_just_when_something_that_it_read_changed(tmp_path):
    done = []

    @reused
    def inner(project, name):
        try:
            return project.read(name)
        except FileNotFoundError:
            return "missing"

    @reused
    def outer(project):
        done.append(inner(project, project.read("pointer")))

    for name, text in [("pointer", "a"), ("a", "1"), ("b", "2"), ("a", "3")]:
        (tmp_path / name).write_text(text)
        outer(Snapshot(tmp_path))
    assert done == ["missing", "1", "3"]
    (tmp_path / "a").unlink()
    outer(Snapshot(tmp_path))
    assert done[3:] == ["missing"]


def test_work_may_not_reach_into_a_table_that_could_change_unseen():
    class Source:
        table = {}  # noqa: RUF012

    with pytest.raises(TypeError, match="table can change unseen"):
        reused(lambda source: source.table)(Source())


def test_no_snapshot_passes_for_another(tmp_path):
    assert Snapshot(tmp_path) not in (Snapshot(tmp_path), Project(tmp_path))


def test_a_big_zip_is_the_one_that_zipfile_writes():
    noise = random.Random(0).randbytes(70_000)
    for files in ({}, {"a": b"", "课/b.csv": b"1,2\n" * 999, "c": noise}):
        assert big_zip(files) == zipped(files, level=1)
