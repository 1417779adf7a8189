"""LaTeX to MathML, which browsers draw with no script."""

import html
import io
import re
import unicodedata
from pathlib import Path

from fontTools.ttLib import TTFont
from math_core import LatexError, LatexToMathML

from lessonkit.reuse import remembered

FONT = "docs/assets/fonts/math.woff2"
CONVERTER = LatexToMathML(fancy_error=False)
WORDS = re.compile(r"<mtext\b.*?</mtext>")  # drawn in the page's own font
INVISIBLE = "\u2061\u2062\u2063\u200b\ufe00"


@remembered
def font_characters(font: bytes) -> frozenset[str]:
    with TTFont(io.BytesIO(font)) as opened:
        return frozenset(map(chr, opened.getBestCmap())).union(INVISIBLE)


def as_drawn(letter: re.Match[str]) -> str:
    """Browsers swap a lone Greek variable for its mathematical italic."""
    name = unicodedata.name(letter[1]).replace("GREEK", "MATHEMATICAL ITALIC")
    try:
        return unicodedata.lookup(name.replace(" LETTER", ""))
    except KeyError:
        return letter[1]


@remembered
def to_mathml(latex: str, display: bool, glyphs: frozenset[str]) -> str:
    """Raises ValueError for bad LaTeX, or a symbol that the font cannot draw."""
    try:
        mathml = CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise ValueError(f"bad formula: {error}") from None
    symbols = re.sub(r"<mi>([α-ϵ])</mi>", as_drawn, WORDS.sub("", mathml))
    drawn = set(html.unescape(re.sub(r"<[^>]*>", "", symbols)))
    if missing := " ".join(sorted(drawn - glyphs)):
        raise ValueError(f"{Path(FONT).name} has no glyph for {missing}")
    # Chromium aligns table cells only by its own keywords. They garble the formula in
    # Safari, so they come from variables that site.css sets for Chromium alone.
    return re.sub(r"text-align: (left|right);", r"text-align: var(--\1, \1);", mathml)
