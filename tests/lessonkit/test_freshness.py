"""A page never shows an old result, and a damaged cache costs only a re-run."""

import contextlib
import socket
import subprocess
import time
import urllib.request
from dataclasses import replace

import psutil
import pytest

from lessonkit import reuse
from lessonkit.cache import Slot
from lessonkit.running import lessons

CHANGES = [
    ("data/numbers.csv", "2", "4", 10),
    ("src/tiny/maths.py", "2 * x", "3 * x", 15),
    ("lessons/first.py", ".sum()", ".max()", 12),
]


def test_each_change_gives_new_numbers_and_a_new_figure(tiny):
    before = lessons.run_lesson(tiny.project, "first")
    assert before.values == {"total": 6}
    for *change, total in CHANGES:
        tiny.edit(*change)
        after = lessons.run_lesson(tiny.project, "first")
        assert after.cells["sum"].output["en"] == f"{total}.0\n"
        assert after.cells["picture"].figure != before.cells["picture"].figure
        before = after


def test_a_figure_is_drawn_again_only_if_it_or_its_labels_changed(tiny):
    def picture():
        return lessons.run_lesson(tiny.project, "first").cells["picture"].figure

    marked = replace(picture(), svg={"zh": "kept", "en": "kept"})
    Slot(tiny.project, "first.drawings.run", None).store([marked])
    tiny.edit("lessons/first.py", "print(total)", "print(total + 1)")
    assert picture() == marked
    tiny.edit("locales/zh/lessons/first.toml", "时间", "时刻")
    relabelled = picture()
    assert relabelled.svg["zh"].startswith("<svg")
    tiny.edit("lessons/first.py", "[0, total])", "[0, total], linewidth=5)")
    assert "stroke-width: 5" in picture().svg["en"] != relabelled.svg["en"]


def from_the_disk(tiny):
    reuse.KEPT.clear()
    return vars(lessons.run_lesson(tiny.project, "first"))


def test_an_unchanged_lesson_is_not_run_again(tiny, monkeypatch):
    first = lessons.run_lesson(tiny.project, "first")
    monkeypatch.delattr(lessons, "run_in_fresh_process")
    assert from_the_disk(tiny) == vars(first)


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-9], lambda b: b.replace(b"6.0", b"7.0")]
)
def test_a_damaged_cache_is_a_miss(tiny, damage):
    first = lessons.run_lesson(tiny.project, "first")
    stored = tiny.root / ".cache/lessonkit/first.run"
    stored.write_bytes(damage(stored.read_bytes()))
    assert from_the_disk(tiny) == vars(first)


def test_lessons_run_as_they_must_on_windows_and_macos(tiny, monkeypatch):
    monkeypatch.setattr(lessons, "START_METHOD", "spawn")
    assert lessons.run_lesson(tiny.project, "first").values == {"total": 6}


def wait_for(url, text):
    opener, page = urllib.request.build_opener(urllib.request.ProxyHandler({})), ""
    for _ in range(600):
        with contextlib.suppress(OSError):
            page = opener.open(url).read().decode()
        if text in page:
            break
        time.sleep(0.1)
    return page


def test_a_running_server_follows_each_change(tiny):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    url = f"http://{address}/en/first/"
    with tiny.mkdocs("serve", "-a", address, run=subprocess.Popen) as server:
        try:
            assert "TOTAL 6.0" in wait_for(url, "TOTAL 6.0")
            for *change, total in CHANGES:
                tiny.edit(*change)
                assert f"TOTAL {total}.0" in wait_for(url, f"TOTAL {total}.0")
            tiny.edit("docs/en/first.md", "TOTAL", "Altogether")
            assert "Altogether 12.0" in wait_for(url, "Altogether")
            index = wait_for(f"http://{address}/assets/search.en.js", "Alto")
            assert all(word in index for word in ("Altogether", '"Home"'))
            tiny.edit("docs/en/first.md", "# First", "# Renamed")
            assert "Renamed" in wait_for(f"http://{address}/en/", "Renamed")
            tiny.edit("theme/partials/alternate.html", "language-switch", "new-look")
            assert "new-look" in wait_for(url, "new-look")
        finally:
            for process in [
                *psutil.Process(server.pid).children(recursive=True),
                server,
            ]:
                process.kill()
