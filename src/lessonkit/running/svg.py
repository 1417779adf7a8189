"""Save a matplotlib figure as SVG, in the course's style and in any language.

The build and the reader's browser both draw with this, so it imports nothing that
the browser lacks.
"""

import contextlib
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import matplotlib
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from lessonkit.running.dark import KEEPS_COLOURS

STYLE = Path(__file__).parent / "figures.mplstyle"


def use_course_style(font_file: Path) -> None:
    """The same look on every machine, whatever fonts and settings it has."""
    matplotlib.rcdefaults()
    matplotlib.rc_file(STYLE, use_default_template=False)
    # A name of its own, so that an installed Noto cannot hide a missing glyph.
    font = font_manager.FontEntry(fname=str(font_file), name="lessonkit")
    font_manager.fontManager.ttflist.append(font)


def size_in_points(figure: Figure) -> tuple[int, int]:
    width, height = figure.get_size_inches() * 72
    return round(width), round(height)


def in_languages(figure: Figure, translators: list[Callable[[str], str]]) -> list[str]:
    """One SVG for each function that translates a label from English."""
    prepare_for_dark_theme(figure)
    labels = {text: text.get_text() for text in figure.findobj(Text)}
    pictures = []
    for translate in translators:
        for text, english in labels.items():
            text.set_text(translate(english))
        translate_named_ticks(figure, translate)
        pictures.append(to_svg(figure))
    return pictures


def translate_named_ticks(figure: Figure, translate: Callable[[str], str]) -> None:
    """Tick labels are written afresh at each drawing, by their axis's formatter."""
    for ax in figure.axes:
        for axis in (ax.xaxis, ax.yaxis):
            formatter = axis.get_major_formatter()
            english = type(formatter).format_ticks.__get__(formatter)
            formatter.format_ticks = lambda values, english=english: [  # type: ignore[method-assign, misc]
                translate(str(label)) for label in english(values)
            ]


def prepare_for_dark_theme(figure: Figure) -> None:
    """The dark theme repaints shapes but not images, whose colours are their data.

    So a colour bar is drawn as shapes, to change along with what it explains, and
    whatever is read against an image is marked to stay as it is.
    """
    for ax in figure.axes:
        for shown in [*ax.images, *ax.collections]:
            if shown.colorbar and (scale := shown.colorbar.solids):
                scale.set_rasterized(False)
                if scale.get_alpha() in (None, 1):  # outlines close the seams
                    scale.set(edgecolor="face", linewidth=0.5)
    if any(ax.images and (ax.texts or ax.get_legend()) for ax in figure.axes):
        figure.draw_without_rendering()  # which puts the labels in their places
    kept = (artist for ax in figure.axes for artist in read_against_an_image(ax))
    for number, artist in enumerate(kept):
        artist.set_gid(f"{KEEPS_COLOURS}{number}")


def read_against_an_image(ax: Axes) -> Iterator[Artist]:
    for image in ax.images:
        if image.colorbar and image.colorbar.solids:
            yield image.colorbar.solids
        covered, view = image.get_window_extent(), ax.bbox
        both = Bbox.intersection(covered, view)
        if both and both.width * both.height > 0.9 * view.width * view.height:
            yield from [*ax.lines, *ax.patches, *ax.collections]
            for label in filter(None, [*ax.texts, ax.get_legend()]):
                if view.contains(*label.get_window_extent().corners().mean(axis=0)):
                    yield label


@contextlib.contextmanager
def laid_out(figure: Figure) -> Iterator[None]:
    """Do the layout, and set its engine aside: with one, `savefig` draws twice."""
    engine = figure.get_layout_engine()
    if engine and figure.axes:
        engine.execute(figure)
    with matplotlib.rc_context(  # or None would mean the style's engine
        {"figure.constrained_layout.use": False, "figure.autolayout": False}
    ):
        figure.set_layout_engine(None)
        yield
        figure.set_layout_engine(engine)


def to_svg(figure: Figure) -> str:
    buffer = io.StringIO()
    metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
    with laid_out(figure):
        figure.savefig(buffer, format="svg", metadata=metadata)
    svg = buffer.getvalue()
    svg = re.sub(r' [dxy]="[^"]*"', shorten_path, svg[svg.index("<svg") :])
    return re.sub(r">\s+<", "><", re.sub(r"<!--.*?-->", "", svg, flags=re.DOTALL))


def shorten_path(path: re.Match[str]) -> str:
    """Drop the digits below a hundredth of a point: half of the file."""
    return " " + " ".join(re.sub(r"(?<=\.\d\d)\d+", "", path[0]).split())
