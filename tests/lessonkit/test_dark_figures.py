"""In the dark theme, an image keeps its colours, as does what is read against it."""

import re
from xml.etree import ElementTree

from matplotlib.figure import Figure

from lessonkit.running.dark import dark_colour, dark_svg
from lessonkit.running.svg import in_languages


def dark_picture(figure):
    svg = dark_svg(in_languages(figure, [str])[0])
    ElementTree.fromstring(svg)  # still well formed
    return svg, set(re.findall(r"#[0-9a-f]{6}\b", svg))


def test_what_is_drawn_on_an_image_and_its_colour_bar_stay_as_they_are():
    ax = Figure().add_subplot()
    ax.figure.colorbar(ax.imshow([[9, 0]], cmap="viridis"))
    ax.text(0, 0, "9", color="#fefefe")
    ax.text(1, 0, "0", color="#010101")
    ax.plot([0, 1], [0, 0], color="#020202")
    ax.text(0, -0.7, "above", color="#030303")
    _, colours = dark_picture(ax.figure)
    assert {"#fefefe", "#010101", "#020202", "#440154"} <= colours  # viridis's start
    assert "#030303" not in colours and dark_colour("#030303") in colours


def test_a_small_image_does_not_hold_back_the_rest_of_its_axes():
    ax = Figure().add_subplot()
    ax.imshow([[9, 0]])
    ax.plot([0, 9], [0, 9], color="#020202")
    ax.set(xlim=(0, 9), ylim=(0, 9))
    assert "#020202" not in dark_picture(ax.figure)[1]


def test_a_colour_bar_changes_along_with_the_shapes_that_it_explains():
    ax = Figure().add_subplot()
    ax.figure.colorbar(ax.scatter([0, 1], [0, 1], c=[0, 1], cmap="viridis"))
    svg, colours = dark_picture(ax.figure)
    assert "<image" not in svg and "#440154" not in colours
    assert svg.count(f"fill: {dark_colour('#440154')}") == 2  # a point, and the bar


def test_tick_labels_that_are_numbers_are_translated_as_text():
    ax = Figure().add_subplot()
    ax.boxplot([[1, 2, 3]])
    seen = []
    in_languages(ax.figure, [lambda label: seen.append(label) or label])
    assert "1" in seen and all(isinstance(label, str) for label in seen)
