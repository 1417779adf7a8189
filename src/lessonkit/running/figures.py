"""What the build keeps of a figure, and whether a phone can show it."""

import functools

from matplotlib.figure import Figure
from matplotlib.text import Text

from lessonkit.catalogue import Catalogue
from lessonkit.running import svg
from lessonkit.running.fingerprint import fingerprint
from lessonkit.running.plotted import plotted
from lessonkit.running.results import Drawing

PHONE_WIDTH = 328  # pixels of a 360 px screen that the text column gets
SMALLEST_TEXT = 8  # pixels, on that screen


def draw(
    figure: Figure,
    catalogues: list[Catalogue],
    where: tuple[str, int],
    earlier: list[Drawing],
) -> Drawing:
    """One of the `earlier` drawings, if the figure and its labels are the same."""
    labels: dict[str, dict[str, str]] = {c.language: {} for c in catalogues}

    def translate(catalogue: Catalogue, text: str) -> str:
        translation = catalogue.translate(text, *where)
        return labels[catalogue.language].setdefault(str(text), str(translation))

    state = fingerprint(figure) if catalogues else None
    for old in (old for old in earlier if state and old.fingerprint == state):
        if all(
            translate(catalogue, text) == translation
            for catalogue in catalogues
            for text, translation in old.labels[catalogue.language].items()
        ):
            return old
    plots = [plotted(ax) for ax in figure.axes]
    translators = [functools.partial(translate, each) for each in catalogues]
    pictures = dict(zip(labels, svg.in_languages(figure, [*translators]), strict=True))
    size, smallest = svg.size_in_points(figure), smallest_text_on_a_phone(figure)
    return Drawing(*size, pictures, smallest, plots, labels, state)


def smallest_text_on_a_phone(figure: Figure) -> float:
    shown = [t for t in figure.findobj(Text) if t.get_visible() and t.get_text()]
    points = min((float(text.get_fontsize()) for text in shown), default=99)
    return points * PHONE_WIDTH / (figure.get_figwidth() * 72)
