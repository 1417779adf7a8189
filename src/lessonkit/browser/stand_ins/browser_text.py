"""Has the browser draw, in its own fonts, the characters that no packed font has."""

from typing import Any

from matplotlib._mathtext import UnicodeFonts
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.textpath import TextToPath

from lessonkit.browser.stand_ins.fonts import BrowserFont, width_in_ems

define_outlines = RendererSVG._update_glyph_map_defs
find_in_formula_fonts = UnicodeFonts._get_glyph


def define_glyphs(renderer: Any, glyphs: dict[str, Any]) -> None:
    """An SVG defines each glyph once, under the id FONT-INDEX. Text can be one too."""
    ids = [id for id in glyphs if id.startswith(f"{BrowserFont.NAME}-")]
    define_outlines(renderer, {id: glyphs[id] for id in glyphs if id not in ids})
    size = TextToPath.FONT_SCALE
    for id in ids:
        char = chr(int(id.partition("-")[2], 16))
        renderer.writer.start("defs")
        renderer.writer.element(
            "text",
            char,
            id=id,
            x=f"{size * width_in_ems(char) / 2:g}",
            style=f"font: {size:g}px sans-serif; text-anchor: middle",
            transform="scale(1 -1)",  # outlines are measured upwards
        )
        renderer.writer.end("defs")
        renderer._glyph_map[id] = glyphs[id]


def find_glyph(fonts: Any, font_name: str, font_class: str, symbol: str) -> Any:
    """In a label with a formula, matplotlib would draw a missing character as ¤."""
    # The words around a formula use the font "default". A formula's last try is "rm".
    last_try = fonts._get_font("default" if font_name == "default" else "rm")
    if len(symbol) == 1 and not last_try.get_char_index(ord(symbol)):
        return fonts._get_font("default").font_with(symbol), ord(symbol), False
    return find_in_formula_fonts(fonts, font_name, font_class, symbol)


def install() -> None:
    RendererSVG._update_glyph_map_defs = define_glyphs  # type: ignore[method-assign]
    UnicodeFonts._get_glyph = find_glyph  # type: ignore[method-assign, assignment]
