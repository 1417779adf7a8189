"""Stands in for Pillow, as far as matplotlib uses it to read and write PNG files."""

import struct
import zlib
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from lessonkit.browser.stand_ins.absent import absent

SIGNATURE = b"\x89PNG\r\n\x1a\n"
HEADER = struct.Struct(">IIBBBBB")
MODES = {0: "L", 2: "RGB", 3: "P", 4: "LA", 6: "RGBA"}  # by PNG's colour type


def chunk(kind: bytes, content: bytes) -> bytes:
    checksum = zlib.crc32(kind + content)
    return len(content).to_bytes(4) + kind + content + checksum.to_bytes(4)


def read_chunks(content: bytes) -> dict[bytes, bytes]:
    chunks: dict[bytes, bytes] = {}
    place = len(SIGNATURE)
    while place < len(content):
        size, kind = struct.unpack_from(">I4s", content, place)
        chunks[kind] = chunks.get(kind, b"") + content[place + 8 : place + 8 + size]
        place += size + 12
    return chunks


def paeth(left: int, up: int, corner: int) -> int:
    guess = left + up - corner
    return min(left, up, corner, key=lambda value: abs(guess - value))


def unfiltered(content: bytes, height: int, channels: int) -> np.ndarray:
    """PNG stores each byte as its difference from a guess made from its neighbours."""
    guesses = [
        lambda left, up, corner: 0,
        lambda left, up, corner: left,
        lambda left, up, corner: up,
        lambda left, up, corner: (left + up) // 2,
        paeth,
    ]
    stored = np.frombuffer(content, np.uint8).reshape(height, -1)
    rows = [[0] * (channels + stored.shape[1])]
    for kind, *differences in stored.tolist():
        row, above, guess = [0] * channels, rows[-1], guesses[kind]
        for i, difference in enumerate(differences):
            row.append(
                (difference + guess(row[i], above[i + channels], above[i])) % 256
            )
        rows.append(row)
    return np.array(rows[1:], np.uint8)[:, channels:]


class PngInfo:
    def add_text(self, key: str, value: str) -> None:
        """No notes are written into the file."""


class Image:
    def __init__(self, pixels: np.ndarray) -> None:
        self.pixels = pixels
        self.mode = ["L", "LA", "RGB", "RGBA"][np.atleast_3d(pixels).shape[2] - 1]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.pixels, dtype)

    def save(self, file: Any, format: str = "", **options: Any) -> None:
        if (format or Path(file).suffix[1:]).lower() != "png":
            absent("Saving an image as anything but PNG")()
        height, width = self.pixels.shape[:2]
        colour_type = {mode: number for number, mode in MODES.items()}[self.mode]
        rows = self.pixels.astype(np.uint8, casting="safe").reshape(height, -1)
        content = (
            SIGNATURE
            + chunk(b"IHDR", HEADER.pack(width, height, 8, colour_type, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(np.insert(rows, 0, 0, axis=1).tobytes(), 3))
            + chunk(b"IEND", b"")
        )
        (file.write if hasattr(file, "write") else Path(file).write_bytes)(content)


def from_buffer(mode: str, size: tuple[int, int], pixels: Any, *decoder: Any) -> Image:
    return Image(np.asarray(pixels).reshape(size[1], size[0], len(mode)))


class PngImageFile(Image):
    """A palette, or grey with transparency, is read as RGBA, which matplotlib wants."""

    def __init__(self, file: Any) -> None:
        content = file.read() if hasattr(file, "read") else Path(file).read_bytes()
        if not content.startswith(SIGNATURE):
            absent("Reading an image that is not a PNG")()
        chunks = read_chunks(content)
        width, height, bits, colour_type, *_, interlaced = HEADER.unpack(
            chunks[b"IHDR"]
        )
        if bits != 8 or interlaced:
            absent("Reading a PNG that is interlaced, or not of 8 bits a channel,")()
        mode = MODES[colour_type]
        rows = unfiltered(zlib.decompress(chunks[b"IDAT"]), height, len(mode))
        pixels = rows if len(mode) == 1 else rows.reshape(height, width, -1)
        if mode == "P":
            colours = np.frombuffer(chunks[b"PLTE"], np.uint8).reshape(-1, 3)
            opacity = np.frombuffer(chunks.get(b"tRNS", b"").ljust(256, b"\xff"), "u1")
            pixels = np.dstack([colours[pixels], opacity[pixels]])
        super().__init__(pixels[..., [0, 0, 0, 1]] if mode == "LA" else pixels)
        self.png = SimpleNamespace(im_rawmode=self.mode)

    def __enter__(self) -> "PngImageFile":
        return self

    def __exit__(self, *error: object) -> None:
        pass
