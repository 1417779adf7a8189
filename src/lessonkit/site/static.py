"""Swap the scripts and stylesheets that MkDocs finds for those that readers get."""

import hashlib
import re
from dataclasses import dataclass

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.utils import get_relative_url

from lessonkit.project import Project
from lessonkit.site import styles
from lessonkit.site.scripts import without_comments

# The theme's own search, the maps of its minified files, and the parts of frame.js.
UNUSED = re.compile(r"assets/javascripts/(lunr|workers)/|\.map$|^scripts/")


@dataclass(frozen=True)
class Sheet:
    """What the site's one stylesheet is cut from."""

    css: str = ""  # the theme's sheets and ours, in order
    script_names: frozenset[str] = frozenset()

    def url_from(self, page_url: str) -> str:
        version = hashlib.sha256(self.css.encode()).hexdigest()[:8]
        return f"{get_relative_url(styles.SHEET, page_url)}?v={version}"


def replace_scripts(project: Project, files: Files, config: MkDocsConfig) -> None:
    # One plain script, which browsers also run from disk, unlike a module.
    frame = "".join(map(project.read, project.find("theme/scripts/*.js")))
    scripts = {"assets/frame.js": frame}
    for file in files.javascript_files():
        if file.src_uri.startswith("assets/js/"):
            scripts[file.src_uri] = file.content_string
            files.remove(file)
    for path, source in scripts.items():
        files.append(File.generated(config, path, content=without_comments(source)))
    for file in [file for file in files if UNUSED.search(file.src_uri)]:
        files.remove(file)


def take_styles(files: Files, config: MkDocsConfig) -> Sheet:
    """The sheets leave the site. `on_post_build` writes one in their place."""
    css = ""
    themes = sorted(uri for uri in files.src_uris if "/stylesheets/" in uri)
    for uri in [*themes, *config.extra_css]:
        css += files.src_uris[uri].content_string
        files.remove(files.src_uris[uri])
    scripts = (file.content_string for file in files.javascript_files())
    return Sheet(css, frozenset().union(*map(styles.names_in_script, scripts)))
