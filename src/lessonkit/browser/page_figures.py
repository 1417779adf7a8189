"""Draws the figures of code that a reader runs. It is imported in the browser only."""

import json
import logging
from pathlib import Path
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
from matplotlib import font_manager
from matplotlib.backend_bases import FigureCanvasBase, register_backend
from matplotlib.figure import Figure

from lessonkit.browser.stand_ins.fonts import SUFFIX
from lessonkit.running import svg
from lessonkit.running.dark import dark_svg
from mlsteps.tools.translation import look_up

FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")
COURSE_FONT = FONTS / f"course{SUFFIX}"


def take_figures(labels: dict[str, str]) -> list[dict[str, Any]]:
    """Draw and close every open figure, with its labels translated by this table."""

    def translate(text: str) -> str:
        found = look_up(labels, text)
        return found[1] if found else text

    taken = []
    try:
        for figure in map(plt.figure, plt.get_fignums()):
            (light,) = svg.in_languages(figure, [translate])
            width, height = svg.size_in_points(figure)
            dark = dark_svg.__wrapped__(light)  # a reader's figures do not come again
            taken.append(
                {"light": light, "dark": dark, "width": width, "height": height}
            )
    finally:
        plt.close("all")  # or a figure that cannot be drawn would fail every later run
    return taken


def reset_style() -> None:
    """Undo whatever a reader's code has set."""
    svg.use_course_style(COURSE_FONT)
    plt.rcParams["font.family"] = ["lessonkit", "STIXGeneral"]  # STIX has ü, ñ and more
    plt.switch_backend("svg")


def register_fonts() -> None:
    """Code that asks for a font which the page lacks gets the course's own."""
    entries = json.loads((FONTS / "entries.json").read_text(encoding="utf-8"))
    font_manager.fontManager.defaultFamily["ttf"] = "lessonkit"
    # A reader cannot install a font in the page, so is not told at each label to do so.
    logging.getLogger(font_manager.__name__).setLevel(logging.ERROR)
    font_manager.fontManager.ttflist += [
        font_manager.FontEntry(**entry | {"fname": str(FONTS / entry["fname"])})
        for entry in entries
    ]


def refuse_other_formats() -> None:
    def refuse(*_: Any, **__: Any) -> None:
        raise NotImplementedError(
            'In the page, a figure can be saved only as SVG: savefig("name.svg").'
            " Other formats work on your own computer."
        )

    formats = set(FigureCanvasBase.get_supported_filetypes()) - {"svg", "svgz"}
    methods = {f"print_{name}": refuse for name in formats}
    for name in formats:
        register_backend(name, type("Refusal", (FigureCanvasBase,), methods))


def allow_manual_layout() -> None:
    """The style turns constrained layout on, and matplotlib then objects to these two
    calls. The reader did not ask for that layout, so should hear nothing of it."""
    tight_layout, subplots_adjust = Figure.tight_layout, Figure.subplots_adjust

    def tighten(figure: Figure, **options: Any) -> None:
        if not figure.get_constrained_layout():  # which does the same job
            tight_layout(figure, **options)

    def adjust(figure: Figure, *sides: Any, **options: Any) -> None:
        if figure.get_constrained_layout():
            with plt.rc_context({"figure.constrained_layout.use": False}):
                figure.set_layout_engine(None)
        subplots_adjust(figure, *sides, **options)

    Figure.tight_layout, Figure.subplots_adjust = tighten, adjust  # type: ignore[method-assign, assignment]


register_fonts()
refuse_other_formats()
allow_manual_layout()
reset_style()
