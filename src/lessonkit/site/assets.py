"""The course's generated files, of which a rebuild writes only those that changed."""

import os
from pathlib import Path

from mkdocs import utils
from mkdocs.structure.files import File

WRITTEN: dict[str, bytes] = {}  # what this process has put on the disk, by full path
empty_folder = utils.clean_directory


class Asset(File):
    def copy_file(self, dirty: bool = False) -> None:
        path, content = self.abs_dest_path, self.content_bytes
        if WRITTEN.get(path) != content or not Path(path).is_file():
            super().copy_file()
            WRITTEN[path] = content


def spare_in_cleaning(assets: dict[str, bytes]) -> None:
    """MkDocs empties the site's folder before each build. Have it leave these.

    Only `mkdocs serve` builds twice, and the folder is then a temporary one of its own.
    """

    def clean(directory: str) -> None:
        spared = {os.path.normpath(f"{directory}/{path}") for path in assets}
        for folder, _, names in os.walk(directory):
            for path in {f"{folder}{os.sep}{name}" for name in names} - spared:
                WRITTEN.pop(path, None)
                Path(path).unlink()

    utils.clean_directory = clean if WRITTEN else empty_folder
