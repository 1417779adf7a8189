"""Build the site with its downloads: a PDF book a language, and an offline zip."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from lessonkit.export.archive import zipped
from lessonkit.export.chromium import chromium
from lessonkit.pages import assets
from lessonkit.project import LANGUAGES, Project
from lessonkit.site.book import print_book


def build_site(project: Project, folder: Path, **variables: str) -> None:
    """A strict build, with these environment variables for mkdocs.yml to read."""
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", str(folder)]
    if subprocess.run(command, cwd=project.root, env=os.environ | variables).returncode:
        raise SystemExit("The build failed.")


def publish(project: Project, site: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        offline, extras = Path(scratch, "mlsteps"), Path(scratch, "extras")
        build_site(project, offline, LESSONKIT_OFFLINE="true", SITE_URL="")
        files = {
            path.relative_to(scratch).as_posix(): path.read_bytes()
            for path in sorted(offline.rglob("*"))
            if path.is_file()
        }
        extras.mkdir()
        (extras / assets.OFFLINE_ZIP).write_bytes(zipped(files))
        for language in LANGUAGES:
            book = print_book(project, offline, language, browser.new_page())
            (extras / assets.book_name(language)).write_bytes(book)
        build_site(project, site, LESSONKIT_PUBLISHED=str(extras))


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m lessonkit.publish", description=__doc__)
    parser.add_argument("--site-dir", type=Path, default="site", help="it is emptied")
    folder = parser.parse_args().site_dir
    publish(Project(Path.cwd()), folder.resolve())
    print(f"The site is in {folder}; the books and zips, in {folder / 'downloads'}.")
