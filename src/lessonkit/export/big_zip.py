"""A zip file made from zips of one file, so that an edit compresses only what changed.

A zip is its files, then a directory with an entry for each, then an end record.
`zipfile` can copy a file from one zip to another only by compressing it again.
"""

import functools
import struct

from lessonkit.export.archive import zipped

END = struct.Struct(
    "<4s4xHHLL2x"
)  # entries (twice), and the directory's size and place
END_MARK = b"PK\5\6"
PLACE = slice(42, 46)  # where an entry says that its file starts


@functools.lru_cache(maxsize=1024)
def file_and_entry(name: str, content: bytes) -> tuple[bytes, bytes]:
    alone = zipped({name: content}, level=1)
    directory = END.unpack(alone[-END.size :])[-1]
    return alone[:directory], alone[directory : -END.size]


def big_zip(files: dict[str, bytes]) -> bytes:
    """The same bytes as `zipped(files, level=1)`."""
    body, directory = bytearray(), bytearray()
    for name, content in files.items():
        file, entry = file_and_entry(name, content)
        place = struct.pack("<L", len(body))
        directory += entry[: PLACE.start] + place + entry[PLACE.stop :]
        body += file
    end = END.pack(END_MARK, len(files), len(files), len(directory), len(body))
    return b"".join([body, directory, end])
