"""A text file, in pieces of whole lines."""

import io
from collections.abc import Iterator
from itertools import filterfalse, islice
from typing import BinaryIO, TextIO

from mlsteps.tools.language import InputError, _
from mlsteps.tools.user_files import find_encoding

MAX_LINE = 100_000  # characters
PIECE = 400_000  # characters; a piece's cells stay in the processor's cache
ENCODING_SAMPLE = 20_000  # bytes


def telling_bytes(file: BinaryIO) -> bytes:
    """The lines that are not ASCII, wherever they are: only they show the encoding."""
    sample = file.read(ENCODING_SAMPLE)
    if b"\0" in sample:  # UTF-16, whose lines cannot be found byte by byte
        return sample
    file.seek(0)
    sample = b""
    while len(sample) < ENCODING_SAMPLE and (chunk := file.read(PIECE)):
        chunk += file.readline(MAX_LINE)
        if not chunk.isascii():
            lines = filterfalse(bytes.isascii, chunk.splitlines(keepends=True))
            sample += b"".join(islice(lines, 500))
    return sample


def decoded(file: BinaryIO) -> TextIO:
    encoding = find_encoding(telling_bytes(file))
    file.seek(0)
    return io.TextIOWrapper(file, encoding, errors="replace")


def pieces(text: TextIO) -> Iterator[tuple[int, str]]:
    """Each piece comes with the number of its first line."""
    line = 1
    while piece := text.read(PIECE) + text.readline(MAX_LINE + 1):
        for _try in range(50):  # a quoted cell may hold line breaks
            if '"' not in piece or piece.count('"') % 2 == 0:
                break
            piece += text.readline(MAX_LINE + 1)
        require_short_lines(piece, line)
        piece += "" if piece.endswith("\n") else "\n"
        yield line, piece.replace("\0", "\ufffd")
        line += piece.count("\n")


def require_short_lines(piece: str, first_line: int) -> None:
    start = 0
    while len(piece) - start > MAX_LINE:
        end = piece.rfind("\n", start, start + MAX_LINE + 1)
        if end < 0:
            line = first_line + piece.count("\n", 0, start)
            message = _(
                "Line {line} is over {limit:,} characters long.",
                line=line,
                limit=MAX_LINE,
            )
            raise InputError(message)
        start = end + 1
