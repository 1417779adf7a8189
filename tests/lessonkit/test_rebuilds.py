"""A rebuild, which reuses what it can, gives what a first build would."""

import pytest
from mkdocs import utils
from mkdocs.commands.build import build
from mkdocs.config import load_config

from lessonkit import reuse
from lessonkit.site import assets

SECOND = """\
# Second

QUOTED {{ first/total:.1f }} in {{ title first }}, $y$.

{{ figure first/picture "alt" }}

{{ starter triple }}

{{ include note }}

{{ timetable 60 }}

{{ path all }}

{{ terms all }}
"""
EXERCISE = '''\
def triple(x):
    """x + x + x"""
    return 3 * x


if __name__ == "__main__":
    print(triple(1))
'''
NOTE = """\
import json
print(json.dumps(dict.fromkeys(["en", "zh"], open("data/note.txt").read())))
"""
QUIZ = '\n!!! quiz "Is it?"\n\n    ??? right "Yes"\n\n        It is.\n'
MORE_FILES = {
    "course.toml": '[start]\npages = ["index", "second"]\n[all]\nlessons = ["first"]\n',
    "docs/en/second.md": SECOND,
    "docs/zh/second.md": SECOND,
    "docs/en/terms/first.md": "### Widget · 小件 {#w}\n\nA thing.\n",
    "src/tiny/exercises/triple.py": EXERCISE,
    "includes/note.py": NOTE,
    "data/note.txt": "An old note",
}
FIRST, OTHER = "en/first/index.html", "en/second/index.html"
EDITS = [  # each with a file of the site that it must change
    ("data/numbers.csv", "2", "4", OTHER),
    ("src/tiny/maths.py", "2 * x", "3 * x", "en/first/notebook/index.html"),
    ("lessons/first.py", "[0, total]", "[1, total]", OTHER),
    ("lessons/first.py", "total=total", "total=total + 1", FIRST),
    ("lessons/first.py", "print(total)", "print(1 / 0)", OTHER),
    ("lessons/first.py", "print(1 / 0)", "print(total)", OTHER),
    ("lessons/first.py", "# %% picture", "# %% renamed", FIRST),
    ("lessons/first.py", "# %% renamed", "# %% picture", FIRST),
    ("locales/zh/lessons/first.toml", "时间", "时刻", "second/index.html"),
    ("locales/zh/interface.toml", '"Output" = "', '"Output" = "!', "first/index.html"),
    ("locales/zh/interface.toml", '"Close" = "', '"Close" = "!', "index.html"),
    ("docs/en/first.md", "TOTAL", "In all", "downloads/mlsteps-code.zip"),
    ("docs/en/first.md", "It calls", "word " * 900, "second/index.html"),
    ("docs/en/first.md", "total:.1f", "totl:.1f", FIRST),
    ("docs/zh/first.md", "Yes", "Surely", FIRST),
    ("docs/en/first.md", "# First", "# Renamed", "en/index.html"),
    ("docs/en/terms/first.md", "A thing", "A tool", "assets/search.en.js"),
    ("src/tiny/exercises/triple.py", "triple(1)", "triple(2)", OTHER),
    ("src/tiny/__init__.py", "", "# In the browser's copy too", FIRST),
    ("data/note.txt", "old", "new", OTHER),
    ("data/README.md", "Credits", "Thanks", "data/README.txt"),
    ("course.toml", "[start]", 'optional = ["first"]\n[start]', OTHER),
    ("docs/assets/site.css", "{", "{ order: 7;", FIRST),
    ("theme/partials/alternate.html", "language-switch", "new-look", FIRST),
    ("mkdocs.yml", "toc_depth: 2", "toc_depth: 1", FIRST),
]


@pytest.fixture
def builder(tiny, monkeypatch):
    """Builds in this process, as `mkdocs serve` does, but fetches no runtime."""
    for path, text in MORE_FILES.items():
        tiny.write(path, text)
    for path in ("docs/en/first.md", "docs/zh/first.md"):
        tiny.write(path, tiny.project.read(path) + QUIZ)
    settings, site = str(tiny.root / "mkdocs.yml"), tiny.root / "site"
    (hooks,) = load_config(settings).hooks.values()
    monkeypatch.setattr(hooks, "fetch_runtime", lambda _: {})
    monkeypatch.setattr(hooks, "fetch_editor", lambda _: b"editor")
    monkeypatch.setattr(utils, "clean_directory", utils.clean_directory)

    def built(afresh=False):
        if afresh:
            for memory in (reuse.KEPT, hooks.last_drafts, assets.WRITTEN):
                memory.clear()
        build(load_config(settings))
        files = filter(lambda path: path.is_file(), site.rglob("*"))
        made = {p.relative_to(site).as_posix(): p.read_bytes() for p in files}
        return made | {"problems": hooks.build.course.all_problems()}

    return built, hooks


def differences(site, other):
    return {name for name in site | other if site.get(name) != other.get(name)}


def test_every_edit_reaches_all_that_depends_on_it(tiny, builder):
    built, _ = builder
    before = built(afresh=True)
    for path, old, new, changed in EDITS:
        tiny.edit(path, old, new)
        after, again = built(), built()
        assert changed in differences(before, after), (path, new)
        before = built(afresh=True)
        assert not differences(after, before) | differences(again, before), (path, new)


def test_an_edit_leaves_the_other_pages_and_files_alone(tiny, builder):
    built, hooks = builder
    built(afresh=True)
    drafts = dict(hooks.last_drafts)
    figure = tiny.root / "site/assets/lessons/first/picture.en.light.svg"
    written = figure.stat().st_mtime_ns
    tiny.edit("docs/en/index.md", "# Home\n", "# Home\n\nWelcome.\n")
    built()
    redone = {
        name for name, old in drafts.items() if hooks.last_drafts[name] is not old
    }
    assert redone == {"en/index.md", "zh/index.md"}  # twins share their quizzes' ids
    assert figure.stat().st_mtime_ns == written
