"""Read back the data that a figure draws, so that tests can check its caption."""

from typing import Any

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.contour import ContourSet
from matplotlib.patches import Rectangle
from matplotlib.text import Annotation

from lessonkit.running.results import Plot


def level_curves(contours: Any) -> dict[float, Any]:
    pairs = zip(contours.levels, contours.get_paths(), strict=False)
    return {float(level): np.array(path.vertices) for level, path in pairs}


def plotted(ax: Any) -> Plot:
    dots, segments, contours = [], [], []
    images = [np.array(image.get_array()) for image in ax.images]
    for each in ax.collections:
        if isinstance(each, ContourSet):
            contours.append(level_curves(each))
        elif isinstance(each, PathCollection):
            dots.append(np.array(each.get_offsets()))
        elif each.get_array() is not None:
            images.append(np.array(each.get_array()))
        else:
            segments.append([np.array(path.vertices) for path in each.get_paths()])
    return Plot(
        lines=[np.array(line.get_xydata()) for line in ax.lines],
        dots=dots,
        segments=segments,
        contours=contours,
        bars=[
            (*patch.get_xy(), patch.get_width(), patch.get_height())
            for patch in ax.patches
            if isinstance(patch, Rectangle)
        ],
        images=images,
        arrows=[
            np.array([text.xyann, text.xy])
            for text in ax.texts
            if isinstance(text, Annotation) and text.arrow_patch
        ],
        texts=[
            (str(text.get_text()), *getattr(text, "xy", text.get_position()))
            for text in ax.texts
        ],
        title=str(ax.get_title() or ax.get_title("left")),
        labels=(str(ax.get_xlabel()), str(ax.get_ylabel())),
        scales=(ax.get_xscale(), ax.get_yscale()),
        limits=(ax.get_xlim(), ax.get_ylim()),
    )
