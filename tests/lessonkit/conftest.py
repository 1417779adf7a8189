"""A course of one lesson, on the real theme and hooks."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from lessonkit.project import Project
from tests.oracles import ROOT

PAGE = """\
---
description: A lesson.
---

# {title}

{{{{ code sum }}}}
It calls `np.loadtxt`.
## {section} {{#more}}

TOTAL {{{{ total:.1f }}}}, $x^2$, [home](index.md).

{{{{ figure picture "alt" }}}}
"""
FILES = {
    "course.toml": '[start]\npages = ["index"]\n[all]\nlessons = ["first"]\n',
    "data/README.md": "Credits\n",
    "data/numbers.csv": "n\n1\n2\n",
    "src/tiny/__init__.py": "",
    "src/tiny/maths.py": 'def double(x):\n    """Twice x."""\n    return 2 * x\n',
    "lessons/first.py": """\
from lessonkit import record, use_data

use_data("numbers.csv")

# %% sum
import matplotlib.pyplot as plt
import numpy as np

from tiny.maths import double

total = double(np.loadtxt("numbers.csv", skiprows=1).sum())
print(total)
# %% [record]
record(total=total)
# %% picture
plt.plot([0, total])
plt.xlabel("Time")
plt.show()
""",
    "locales/zh/lessons/first.toml": '"Twice x." = "两倍。"\n"Time" = "时间"\n',
    "docs/en/index.md": "# Home\n",
    "docs/zh/index.md": "# 首页\n",
    "docs/en/first.md": PAGE.format(title="First", section="More"),
    "docs/zh/first.md": PAGE.format(title="第一", section="更多"),
}


class TinyCourse:
    def __init__(self, root):
        self.root, self.project = root, Project(root)
        for path, text in FILES.items():
            self.write(path, text)
        for folder in ("theme", "docs/assets/fonts"):
            shutil.copytree(ROOT / folder, root / folder)
        for sheet in ROOT.glob("docs/assets/*.css"):
            shutil.copy(sheet, root / "docs/assets")
        (root / "includes").mkdir()
        interface = Project(ROOT).read("locales/zh/interface.toml")
        self.write(
            "locales/zh/interface.toml",
            re.sub(r'"(Part \d.*|Side trips|Reference)" =.*\n', "", interface),
        )
        settings = Project(ROOT).read("mkdocs.yml").replace("src/mlsteps", "src/tiny")
        self.write(
            "mkdocs.yml", settings.replace("- src/", f"- {ROOT.as_posix()}/src/")
        )

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8")

    def edit(self, path, old, new):
        assert old in self.project.read(path)
        self.write(path, self.project.read(path).replace(old, new))

    def mkdocs(self, *arguments, run=subprocess.run, **variables):
        return run(
            [sys.executable, "-m", "mkdocs", *arguments],
            cwd=self.root,
            env=os.environ | {"PYTHONUTF8": "1"} | variables,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )


@pytest.fixture
def tiny(tmp_path):
    return TinyCourse(tmp_path / "课程 folder")
