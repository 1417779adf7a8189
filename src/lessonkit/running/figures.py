"""Save a matplotlib figure as SVG, in each language."""

import io
import re
from pathlib import Path

import matplotlib
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

from lessonkit.catalogue import Catalogue
from lessonkit.project import FIGURE_FONT
from lessonkit.running.plotted import plotted
from lessonkit.running.results import Drawing

STYLE = Path(__file__).parent / "figures.mplstyle"
PHONE_WIDTH = 328  # pixels of a 360 px screen that the text column gets
SMALLEST_TEXT = 8  # pixels, on that screen


def use_course_style() -> None:
    """The same look on every machine, whatever fonts and settings it has."""
    matplotlib.rcdefaults()
    matplotlib.rc_file(STYLE, use_default_template=False)
    # A name of its own, so that an installed Noto cannot hide a missing glyph.
    font = font_manager.FontEntry(fname=str(FIGURE_FONT), name="lessonkit")
    font_manager.fontManager.ttflist.append(font)


def to_svg(figure: Figure) -> str:
    buffer = io.StringIO()
    metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
    figure.savefig(buffer, format="svg", metadata=metadata)
    svg = buffer.getvalue()
    svg = re.sub(r' [dxy]="[^"]*"', shorten_path, svg[svg.index("<svg") :])
    return re.sub(r">\s+<", "><", re.sub(r"<!--.*?-->", "", svg, flags=re.DOTALL))


def shorten_path(path: re.Match[str]) -> str:
    """Drop the digits below a hundredth of a point: half of the file."""
    return " " + " ".join(re.sub(r"(\.\d\d)\d+", r"\1", path[0]).split())


def draw(figure: Figure, catalogues: list[Catalogue], path: str, line: int) -> Drawing:
    plots = [plotted(ax) for ax in figure.axes]
    labels = {text: text.get_text() for text in figure.findobj(Text)}
    svg = {}
    for catalogue in catalogues:
        for text, english in labels.items():
            text.set_text(catalogue.translate(english, path, line))
        translate_named_ticks(figure, catalogue, path, line)
        svg[catalogue.language] = to_svg(figure)
    width, height = figure.get_size_inches() * 72
    return Drawing(round(width), round(height), svg, plots)


def translate_named_ticks(
    figure: Figure, catalogue: Catalogue, path: str, line: int
) -> None:
    """Tick labels are written afresh at each drawing, by their axis's formatter."""
    for ax in figure.axes:
        for axis in (ax.xaxis, ax.yaxis):
            formatter = axis.get_major_formatter()
            english = type(formatter).format_ticks.__get__(formatter)
            formatter.format_ticks = lambda values, english=english: [  # type: ignore[method-assign, misc]
                catalogue.translate(label, path, line) for label in english(values)
            ]


def smallest_text_on_a_phone(figure: Figure) -> float:
    shown = [t for t in figure.findobj(Text) if t.get_visible() and t.get_text()]
    points = min((float(text.get_fontsize()) for text in shown), default=99)
    return points * PHONE_WIDTH / (figure.get_figwidth() * 72)
