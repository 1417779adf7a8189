"""The course's one drawing gives the picture that matplotlib's own two give."""

import contextlib

import matplotlib.pyplot as plt
import numpy as np
import pytest

from lessonkit.project import FIGURE_FONT
from lessonkit.running import svg

FIGURES = [
    "plt.figure()",
    "plt.figure(dpi=200); plt.plot(z); plt.title('$x^2$'); plt.suptitle('Both')",
    "plt.figure(layout='tight'); plt.plot(z[0], label='a'); plt.legend()",
    "plt.figure(layout='compressed'); plt.bar(['a', 'b'], [1e7, 2e7]); plt.title('m')",
    "plt.plot(z[0], label='a'); plt.figlegend(loc='outside lower center')",
    "plt.imshow(z); plt.colorbar(label='z')",
    "plt.clabel(plt.contour(z)); plt.axis('equal')",
    "plt.semilogy(z + 1); plt.twinx().plot(z[0]); plt.xticks(rotation=45)",
    "plt.pie([1, 2], labels=['a', 'b']); plt.annotate('c', (0, 0), (1, 1))",
    "plt.subplot(projection='3d').plot(*z[:3]); plt.xlabel('x')",
    "plt.subplot(121, polar=True).plot(z[0]); plt.subplot(122).boxplot(z)",
    "[part.subplots().plot(z) for part in plt.figure().subfigures(2)]",
]


def drawn(code):
    with plt.rc_context():
        svg.use_course_style(FIGURE_FONT)
        plt.switch_backend("svg")
        exec(code, {"plt": plt, "z": np.arange(16.0).reshape(4, 4)})
        pictures = svg.in_languages(plt.gcf(), [str, lambda text: text * 2])
        plt.close("all")
    return pictures


@pytest.mark.parametrize("code", FIGURES)
def test_one_drawing_is_enough(code, monkeypatch):
    once = drawn(code)
    monkeypatch.setattr(svg, "laid_out", contextlib.nullcontext)
    assert (once == drawn(code)) is True  # spares pytest a diff of two long texts
