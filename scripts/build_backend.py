"""Hatchling, which also builds the site into a wheel. Editable installs skip that."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from hatchling.build import *  # noqa: F403
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:
    """What the site's build needs. Listed in pyproject.toml as a build's needs, these
    would be fetched for editable installs too."""
    settings = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
    project = settings["project"]
    return project["dependencies"] + project["optional-dependencies"]["site"]


class SiteHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        self.site = tempfile.TemporaryDirectory()
        # A copy, because pip hides src/ itself if it is also installed as editable.
        self.code = tempfile.TemporaryDirectory()
        shutil.copytree(Path(self.root, "src"), self.code.name, dirs_exist_ok=True)
        paths = [self.code.name, os.environ.get("PYTHONPATH", "")]
        subprocess.run(
            [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", self.site.name],
            cwd=self.root,
            env=os.environ
            | {
                "PYTHONPATH": os.pathsep.join(filter(None, paths)),
                "SITE_URL": "",
            },
            check=True,
        )
        build_data["force_include"][self.site.name] = "mlsteps/site"
