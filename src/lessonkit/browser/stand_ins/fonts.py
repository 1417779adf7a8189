"""Stands in for matplotlib.ft2font, on the outlines that `typefaces.py` extracts.

Text is set letter after letter, with no hinting, ligatures or right-to-left scripts.
Lengths are in 64ths of a pixel, as FreeType gives them.
"""

import enum
import functools
import pickle
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

SUFFIX = ".outlines"
CharacterCodeType = GlyphIndexType = int
Kerning = enum.Enum("Kerning", "DEFAULT UNFITTED UNSCALED")
LoadFlags = enum.Flag("LoadFlags", "DEFAULT NO_HINTING NO_AUTOHINT FORCE_AUTOHINT")
RenderMode = enum.Enum("RenderMode", "NORMAL MONO")
UNDRAWABLE = ("Cc", "Cs", "Cn")  # control codes and non-characters, which SVG refuses


@dataclass(frozen=True)
class Glyph:
    bbox: tuple[int, int, int, int]
    linearHoriAdvance: float  # in 65,536ths of a pixel

    @property
    def horiAdvance(self) -> int:
        return round(self.linearHoriAdvance / 1024)

    @property
    def width(self) -> int:
        return self.bbox[2] - self.bbox[0]

    @property
    def height(self) -> int:
        return self.bbox[3] - self.bbox[1]

    @property
    def horiBearingY(self) -> int:
        return self.bbox[3]


@dataclass(frozen=True)
class LayoutItem:
    ft_object: "FT2Font"
    char: str
    glyph_index: int
    x: float
    y: float = 0.0


@functools.cache
def read_face(path: Path) -> dict[str, Any]:
    face = pickle.loads(path.read_bytes())
    planes = np.frombuffer(face["steps"], np.uint8).reshape(2, -1)
    steps = np.ascontiguousarray(planes.T).view("<i2").reshape(2, -1)
    return face | {"points": steps.cumsum(axis=1, dtype=np.int16).T}


class FT2Font:
    def __init__(
        self, filename: str, *, _fallback_list: list["FT2Font"] | None = None, **_: Any
    ) -> None:
        self.fname, self.fallbacks = filename, _fallback_list or []
        self.face = read_face(Path(filename).with_suffix(SUFFIX))
        self.family_name = self.face["family_name"]
        self.postscript_name = self.face["postscript_name"]
        self.units_per_EM = self.face["tables"]["head"]["unitsPerEm"]
        self.loaded = 0  # the index of a glyph
        self.width = self.bottom = self.top = 0  # of the text that was set last
        self.glyphs: dict[tuple[int, float], Glyph] = {}
        self.set_size(12, 72)

    def clear(self) -> None:
        """Nothing piles up here, as loaded glyphs do in the original."""

    def set_charmap(self, index: int) -> None:
        """Each face has only its Unicode map."""

    def _set_transform(self, matrix: Any, shift: Any) -> None:
        """Only the Agg backend sets one that changes anything."""

    def set_size(self, points: float, dpi: float) -> None:
        self.scale = int(points * 64) * dpi / 72 / self.units_per_EM
        for font in self.fallbacks:
            font.set_size(points, dpi)

    def get_sfnt_table(self, name: str) -> dict[str, Any] | None:
        return self.face["tables"].get(name)

    def get_char_index(self, codepoint: int) -> int:
        return self.face["charmap"].get(codepoint, 0)

    def get_kerning(self, left: int, right: int, mode: Kerning) -> int:
        return 64 * round(self.face["kerning"].get((left, right), 0) * self.scale / 64)

    def get_path(self) -> tuple[np.ndarray, np.ndarray]:
        """The outline of the glyph that was loaded last, in pixels."""
        part = slice(*self.face["starts"][self.loaded : self.loaded + 2])
        codes = np.frombuffer(self.face["codes"], np.uint8)[part]
        return np.round(self.face["points"][part] * self.scale) / 64, codes

    def load_glyph(self, index: int, flags: Any = None) -> Glyph:
        self.loaded, key = index, (index, self.scale)
        if key not in self.glyphs:
            points, codes = self.get_path()
            drawn = points[codes != 79] * 64 if len(codes) else np.zeros((1, 2))
            box = (*drawn.min(axis=0).tolist(), *drawn.max(axis=0).tolist())
            advance = self.face["advances"][index] * self.scale * 1024
            self.glyphs[key] = Glyph(box, advance)
        return self.glyphs[key]

    def font_with(self, char: str) -> "FT2Font":
        for font in [self, *self.fallbacks]:
            if font.get_char_index(ord(char)):
                return font
        if unicodedata.category(char) not in UNDRAWABLE:
            return BrowserFont(self)
        from matplotlib._text_helpers import warn_on_missing_glyph  # which imports this

        warn_on_missing_glyph(ord(char), self.family_name)
        return self

    def _layout(self, text: str, flags: Any, **_: Any) -> list[LayoutItem]:
        items, pen = [], 0
        for char in text:
            font = self.font_with(char)
            index = font.get_char_index(ord(char))
            items.append(LayoutItem(font, char, index, pen / 64))
            pen += font.load_glyph(index).horiAdvance
        return items

    def set_text(
        self, text: str, angle: float = 0, flags: Any = None, **_: Any
    ) -> None:
        items = self._layout(text, flags)
        glyphs = [item.ft_object.load_glyph(item.glyph_index) for item in items]
        self.width = sum(glyph.horiAdvance for glyph in glyphs)
        self.bottom = min((glyph.bbox[1] for glyph in glyphs), default=0)
        self.top = max((glyph.bbox[3] for glyph in glyphs), default=0)

    def get_width_height(self) -> tuple[int, int]:
        return self.width, self.top - self.bottom

    def get_descent(self) -> int:
        return -self.bottom


def width_in_ems(char: str) -> float:
    """Exact for Chinese. For a narrow character it is a guess that leaves room."""
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):  # accents and joiners
        return 0
    return 1 if unicodedata.east_asian_width(char) in ("W", "F") else 0.7


class BrowserFont(FT2Font):
    """Keeps room for any character, which `browser_text.py` has the browser draw.

    A glyph's index is its code point. Its outline is the empty box of another font.
    """

    NAME = "browser"

    def __init__(self, other: FT2Font) -> None:
        super().__init__(other.fname)
        self.postscript_name, self.scale = self.NAME, other.scale

    def get_char_index(self, codepoint: int) -> int:
        return codepoint

    def load_glyph(self, index: int, flags: Any = None) -> Glyph:
        em = self.units_per_EM * self.scale
        width = round(em * width_in_ems(chr(index)))
        return Glyph((0, round(-0.12 * em), width, round(0.88 * em)), width * 1024)
