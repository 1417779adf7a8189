"""Fonts as plain outlines, since the page has no FreeType to read the real files."""

import dataclasses
import io
import json
import pickle
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from matplotlib.font_manager import ttfFontProperty
from matplotlib.ft2font import FT2Font, LoadFlags

from lessonkit.browser.stand_ins.fonts import SUFFIX
from lessonkit.project import FIGURE_FONT

FOLDER = "matplotlib/mpl-data/fonts/ttf"


def extract(content: bytes, most_glyphs: int | None = None) -> bytes:
    """What `stand_ins/fonts.py` reads. Lengths are in the font's own units."""
    font, tables = FT2Font(io.BytesIO(content)), TTFont(io.BytesIO(content))
    font.set_size(font.units_per_EM, 72)
    advances, outlines = [], []
    for index in range(font.num_glyphs)[:most_glyphs]:
        glyph = font.load_glyph(index, LoadFlags.NO_HINTING)  # type: ignore[arg-type]
        advances.append(round(glyph.horiAdvance / 64))
        outlines.append(font.get_path())
    points, codes = map(np.concatenate, zip(*outlines, strict=True))
    # Steps from point to point, with low and high bytes apart, compress best.
    steps = np.diff(points.round(), axis=0, prepend=0).T.astype("<i2", order="C")
    pairs = tables["kern"].kernTables[0].kernTable if "kern" in tables else {}
    face = {
        "family_name": font.family_name,
        "postscript_name": font.postscript_name,
        "tables": {
            name: font.get_sfnt_table(name) for name in ("head", "hhea", "OS/2")
        },
        "charmap": {c: i for c, i in font.get_charmap().items() if i < len(advances)},
        "kerning": {tuple(map(tables.getGlyphID, p)): gap for p, gap in pairs.items()},
        "advances": advances,
        "starts": np.cumsum([0, *(len(part) for _, part in outlines)]).tolist(),
        "steps": steps.view(np.uint8).reshape(-1, 2).T.tobytes(),
        "codes": codes.astype(np.uint8).tobytes(),
    }
    return pickle.dumps(face, protocol=4)


def typefaces(wheel: dict[str, bytes]) -> dict[str, bytes]:
    """The course's font, and those for formulas, with a list for the font manager."""
    files = {f"{FOLDER}/course{SUFFIX}": extract(FIGURE_FONT.read_bytes())}
    # matplotlib opens this one whatever the text. It needs no glyphs, since the browser
    # draws the characters that the other fonts lack.
    last_resort = f"{FOLDER}/LastResortHE-Regular"
    files[last_resort + SUFFIX] = extract(FIGURE_FONT.read_bytes(), most_glyphs=1)
    entries = []
    for path, content in wheel.items():
        if path.startswith((f"{FOLDER}/STIX", f"{FOLDER}/cm")):
            name = Path(path).stem + SUFFIX
            files[f"{FOLDER}/{name}"] = extract(content)
            entry = ttfFontProperty(FT2Font(io.BytesIO(content)))
            entries.append(dataclasses.asdict(entry) | {"fname": name})
    return files | {f"{FOLDER}/entries.json": json.dumps(entries).encode()}
