"""What the build keeps of a figure, and whether a phone can show it."""

import functools

from matplotlib.figure import Figure
from matplotlib.text import Text

from lessonkit.catalogue import Catalogue
from lessonkit.project import FIGURE_FONT
from lessonkit.running import svg
from lessonkit.running.plotted import plotted
from lessonkit.running.results import Drawing

PHONE_WIDTH = 328  # pixels of a 360 px screen that the text column gets
SMALLEST_TEXT = 8  # pixels, on that screen


def use_course_style() -> None:
    svg.use_course_style(FIGURE_FONT)


def draw(figure: Figure, catalogues: list[Catalogue], path: str, line: int) -> Drawing:
    plots = [plotted(ax) for ax in figure.axes]
    pictures = svg.in_languages(
        figure,
        [functools.partial(c.translate, path=path, line=line) for c in catalogues],
    )
    by_language = dict(zip((c.language for c in catalogues), pictures, strict=True))
    return Drawing(*svg.size_in_points(figure), by_language, plots)


def smallest_text_on_a_phone(figure: Figure) -> float:
    shown = [t for t in figure.findobj(Text) if t.get_visible() and t.get_text()]
    points = min((float(text.get_fontsize()) for text in shown), default=99)
    return points * PHONE_WIDTH / (figure.get_figwidth() * 72)
