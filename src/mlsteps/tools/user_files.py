"""Open a user's file, and tell how its text is encoded."""

import re
from pathlib import Path
from typing import BinaryIO

from mlsteps.tools.language import InputError, _

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]  # gb18030 contains GBK
COMMON_CHINESE = re.compile(rb"(?:[\x01-\x7f]|[\xa1-\xd7][\xa1-\xfe])*+")  # in GBK


def open_file(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        message = _("Cannot open {path}: {reason}", path=path, reason=error.strerror)
        raise InputError(message) from None


def find_encoding(content: bytes) -> str:
    from charset_normalizer import from_bytes  # the browser's Python lacks it

    matches = from_bytes(content, cp_isolation=ENCODINGS, threshold=1)
    # Matches come best first, but a word or two is too little to rank them by. Bytes
    # are all but never valid UTF-8 by chance, and seldom pair up as common Chinese.
    likely = ["utf_8", "gb18030"] if COMMON_CHINESE.fullmatch(content) else ["utf_8"]
    ranked = [each for name in likely for each in matches if each.encoding == name]
    match = next(iter([*ranked, *matches]), None)
    if match is None or "\0" in str(match):
        raise InputError(
            _("This is not a text file in UTF-8, UTF-16, GBK or Windows-1252.")
        )
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding
