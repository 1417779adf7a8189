"""The site's own scripts go to readers without their comments."""

import re

# Only comments that have lines to themselves, so that no string is mistaken for one.
COMMENT_LINES = re.compile(r"^ *(//.*|/\*\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)


def without_comments(source: str) -> str:
    return COMMENT_LINES.sub("", source)
