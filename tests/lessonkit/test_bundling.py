import json

from lessonkit.browser import bundling
from lessonkit.project import Project

fetch_editor = bundling.fetch_editor.__wrapped__  # as a new build would


def test_the_editor_is_kept_and_a_damaged_copy_is_never_served(tmp_path, monkeypatch):
    project = Project(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))  # there is no npm
    assert fetch_editor(project) is None
    with monkeypatch.context() as patch:
        patch.setattr(bundling, "bundle", lambda: b"script")
        fetch_editor(project)
    assert fetch_editor(project) == b"script"
    (kept,) = tmp_path.glob(".cache/runtime/*")
    kept.write_bytes(kept.read_bytes()[:-1])
    assert fetch_editor(project) is None


def test_each_package_has_a_hash_and_no_address():
    lock = json.loads((bundling.SOURCE / "package-lock.json").read_text("utf-8"))
    packages = [package for path, package in lock["packages"].items() if path]
    assert packages
    assert all("integrity" in each and "resolved" not in each for each in packages)
