"""Each stand-in is given the same input as the compiled original."""

import io
import re
from importlib.metadata import version
from pathlib import Path as FilePath

import matplotlib
import numpy as np
import PIL.Image
import pytest
from matplotlib import _image, _layoutgrid, _path, ft2font
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform
from numpy.testing import assert_allclose, assert_array_equal

from lessonkit.browser.sources import WHEELS
from lessonkit.browser.stand_ins import fonts, images, paths, png, solver
from lessonkit.browser.typefaces import extract
from lessonkit.project import FIGURE_FONT
from tests.oracles import ROOT

NAN = np.nan
TURN = Affine2D().rotate(0.4).scale(30, 20).translate(50, 40)
LETTERS = [b"M", b"L", b"Q", b"C", b"z"]


def with_gap(path, index):
    vertices = path.vertices.copy()
    vertices[index] = NAN
    return Path(vertices, path.codes)


WHOLE = {
    "line": Path(np.random.default_rng(0).normal(size=(20, 2))),
    "square": Path.unit_rectangle(),
    "star": Path.unit_regular_star(5),
    "circle": Path.unit_circle(),
    "arrow's arc": Path([[0, 0], [1, 2], [2, 0]], [1, 3, 3]),
    "two parts": Path.make_compound_path(Path.unit_rectangle(), Path.wedge(100, 200)),
}
SHAPES = WHOLE | {
    "empty": Path(np.empty((0, 2))),
    "line with gaps": with_gap(WHOLE["line"], [0, 4, 5, 9, 19]),
    "line to infinity": Path([[0, 0], [1, 1], [2, np.inf], [3, 1], [4, 2]]),
    "star with a gap": with_gap(WHOLE["star"], 3),
    "circle with a gap": with_gap(WHOLE["circle"], 5),
    "circle with a lost end": with_gap(WHOLE["circle"], 6),
}


def test_the_originals_here_are_the_release_that_the_page_runs():
    assert version("matplotlib") == WHEELS["matplotlib"][0]


def test_every_function_of_the_original_is_there():
    assert {n for n in dir(_path) if not n.startswith("_")} <= set(dir(paths))
    with pytest.raises(NotImplementedError, match="does not work in the page"):
        paths.path_in_path()


def path_data(module, path, clip=None, simplify=False, transform=TURN):
    arguments = path, transform, clip, simplify, None, 6, LETTERS, False
    words = module.convert_to_string(*arguments).decode().split()
    # A move that is followed by no line draws nothing.
    text = re.sub(r"M \S+ \S+ (?=M|$)", "", " ".join(words) + " ")
    return [word if word.isalpha() else float(word) for word in text.split()]


@pytest.mark.parametrize("name", SHAPES)
def test_path_data(name):
    expected = path_data(_path, SHAPES[name])
    assert path_data(paths, SHAPES[name]) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", WHOLE)
def test_segments(name):
    arguments = WHOLE[name], TURN, True, None, False, 1.0, False, True, None
    (points, codes), expected = (
        paths.cleanup_path(*arguments),
        _path.cleanup_path(*arguments),
    )
    assert_array_equal(codes, expected[1])
    drawn = (codes != Path.STOP) & (codes != Path.CLOSEPOLY)
    assert_allclose(points[drawn], expected[0][drawn])


@pytest.mark.parametrize("reach", [1, 3, 1e6])
def test_lines_are_cut_at_the_edge_of_the_page(reach):
    path = Path(WHOLE["line"].vertices * [1, reach])
    expected = path_data(_path, path, (0, 0, 90, 70))
    assert path_data(paths, path, (0, 0, 90, 70)) == pytest.approx(expected, abs=1e-4)


def test_a_line_from_very_far_away_arrives_where_it_should():
    path = Path([[1e300, 1e300], [10, 10]])
    drawn = path_data(paths, path, (0, 0, 99, 199), transform=None)
    assert drawn == ["M", 100, 100, "L", 10, 10]


def distance_to_line(points, line):
    step, offset = np.diff(line, axis=0), points[:, None] - line[:-1]
    along = ((offset * step).sum(-1) / ((step**2).sum(-1) + 1e-30)).clip(0, 1)
    return np.linalg.norm(offset - along[..., None] * step, axis=-1).min(axis=1).max()


def test_a_long_line_is_thinned_without_a_visible_change():
    wave = np.random.default_rng(0).normal(size=4000)
    path = Path(np.column_stack([np.linspace(0, 10, 4000), 20 * wave]))
    arguments = path, None, True, None, False, 1.0, True, True, None
    ours, theirs = (m.cleanup_path(*arguments)[0][:-1] for m in (paths, _path))
    assert len(ours) < 400
    assert (
        distance_to_line(theirs, ours) < 0.15 and distance_to_line(ours, theirs) < 0.15
    )


@pytest.mark.parametrize("closed_only", [False, True])
@pytest.mark.parametrize("name", WHOLE)
def test_polygons(name, closed_only):
    arguments = WHOLE[name], TURN, 0, 0, closed_only
    both = (m.convert_path_to_polygons(*arguments) for m in (paths, _path))
    for ours, theirs in zip(*both, strict=True):
        assert distance_to_line(theirs, ours) < 0.3
        assert distance_to_line(ours, theirs) < 0.3


@pytest.mark.parametrize("radius", [0, 4, -4])
@pytest.mark.parametrize("name", ["square", "circle", "two parts", "empty"])
def test_points_inside(name, radius):
    points = np.random.default_rng(1).uniform(10, 90, (1000, 2))
    arguments = points, radius, SHAPES[name], TURN
    differ = paths.points_in_path(*arguments) != _path.points_in_path(*arguments)
    # The two flatten curves and widen corners a little differently.
    assert differ.sum() <= (0 if (name, radius) == ("square", 0) else 6)


@pytest.mark.parametrize(
    ("name", "filled"),
    [("line", True), ("star", True), ("line with gaps", False), ("empty", False)],
)
def test_meeting_a_rectangle(name, filled):
    rng = np.random.default_rng(2)
    for corner in rng.uniform(-1.5, 1.5, (60, 2)):
        arguments = SHAPES[name], *corner, *(corner + rng.normal(0, 0.2, 2)), filled
        expected = _path.path_intersects_rectangle(*arguments)
        assert paths.path_intersects_rectangle(*arguments) == expected


@pytest.mark.parametrize("transforms", [0, 1, 2])
@pytest.mark.parametrize(("shapes", "places"), [(1, 7), (3, 1), (3, 7)])
def test_the_extent_of_a_collection(shapes, places, transforms):
    chosen = [SHAPES[name] for name in ("star", "line with gaps", "circle")[:shapes]]
    matrices = np.array([Affine2D().scale(k + 2).get_matrix() for k in range(2)])
    offsets = np.random.default_rng(3).normal(size=(places, 2))
    arguments = TURN, chosen, matrices[:transforms], offsets, TURN
    both = (m.get_path_collection_extents(*arguments) for m in (paths, _path))
    for ours, theirs in zip(*both, strict=True):
        assert_allclose(ours, theirs)


def test_the_small_functions():
    for points in ([1.0, 2.0], [[1, 2], [NAN, 4]], np.empty((0, 2))):
        expected = _path.affine_transform(np.array(points), TURN.get_matrix())
        assert_allclose(paths.affine_transform(points, TURN.get_matrix()), expected)
    for values in ([], [NAN], [1, NAN, 1, 2], [2, NAN, 1]):
        expected = _path.is_sorted_and_has_non_nan(np.array(values))
        assert paths.is_sorted_and_has_non_nan(np.array(values)) == expected
    boxes = np.random.default_rng(4).integers(0, 6, (200, 2, 2)).astype(float)
    box = Bbox([[4, 1], [2, 3]])
    expected = _path.count_bboxes_overlapping_bbox(box, boxes)
    assert paths.count_bboxes_overlapping_bbox(box, boxes) == expected


def resampled(data, shape, transform, name):
    results = np.zeros((2, *shape, *data.shape[2:]), data.dtype)
    for module, out in zip((images, _image), results, strict=True):
        module.resample(data, out, transform, getattr(module, name), True, 1, True, 4)
    return results


@pytest.mark.parametrize("scale", [2.5, 0.4])
@pytest.mark.parametrize("name", [n for n in dir(_image) if n.isupper()])
def test_scaling_an_image(name, scale):
    colours = np.random.default_rng(5).uniform(size=(20, 30, 4))
    colours[..., 3] = 1
    flip = Affine2D().translate(0, -20).scale(scale, -scale)
    if name == "NEAREST":  # which pixel wins a tie is a matter of rounding
        flip = flip.translate(0.01, 0.01)
    for data in (colours, colours[..., 0].astype(np.float32)):
        ours, theirs = resampled(data, (int(20 * scale), int(30 * scale)), flip, name)
        assert_allclose(ours, theirs, atol=0.02)


def test_a_turned_image():
    data = np.random.default_rng(6).uniform(1, 2, (3, 4))
    ours, theirs = resampled(data, (160, 170), TURN + IdentityTransform(), "NEAREST")
    assert ours.any() and np.mean(abs(ours - theirs) > 1e-6) < 0.03  # the outline


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA", "P"])
def test_png_both_ways(mode):
    photo = PIL.Image.open(ROOT / "data/summer_palace.png").convert(mode)
    theirs, ours = io.BytesIO(), io.BytesIO()
    photo.save(theirs, "png", optimize=True)
    expected = np.asarray(photo.convert("RGBA") if mode in ("LA", "P") else photo)
    assert_array_equal(png.PngImageFile(io.BytesIO(theirs.getvalue())), expected)
    png.Image(expected).save(ours, format="png")
    assert_array_equal(PIL.Image.open(ours), expected)


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "jpeg"), ("1", "png")])
def test_other_images_are_refused(mode, kind):
    file = io.BytesIO()
    PIL.Image.new(mode, (4, 4)).save(file, kind)
    with pytest.raises(NotImplementedError, match="your own computer"):
        png.PngImageFile(io.BytesIO(file.getvalue()))


STIX = FilePath(matplotlib.get_data_path(), "fonts/ttf/STIXGeneralItalic.ttf")


@pytest.fixture(scope="module", params=[FIGURE_FONT, STIX], ids=["course", "STIX"])
def two_fonts(request, tmp_path_factory):
    file = tmp_path_factory.mktemp("fonts") / f"font{fonts.SUFFIX}"
    file.write_bytes(extract(request.param.read_bytes()))
    both = fonts.FT2Font(str(file)), ft2font.FT2Font(str(request.param))
    for font in both:
        font.set_size(100, 72)
    return both


def test_glyphs(two_fonts):
    ours, theirs = two_fonts
    for char in "Ag7, θ−代价":
        index = theirs.get_char_index(ord(char))
        assert ours.get_char_index(ord(char)) == index
        mine, real = (
            f.load_glyph(index, ft2font.LoadFlags.NO_HINTING) for f in two_fonts
        )
        for name in ("bbox", "width", "height", "horiBearingY"):
            assert_allclose(getattr(mine, name), getattr(real, name), atol=1)
        assert mine.linearHoriAdvance == pytest.approx(real.linearHoriAdvance, rel=1e-4)
        assert_array_equal(ours.get_path()[1], theirs.get_path()[1])
        assert_allclose(ours.get_path()[0], theirs.get_path()[0], atol=0.07)
    for pair in ("AV", "To", "xy"):
        arguments = *map(theirs.get_char_index, map(ord, pair)), ft2font.Kerning.DEFAULT
        assert ours.get_kerning(*arguments) == theirs.get_kerning(*arguments)


@pytest.mark.parametrize("two_fonts", [FIGURE_FONT], indirect=True, ids=["course"])
@pytest.mark.parametrize("text", ["Profit (10,000s)", " jy ", "−0.5", "代价，J", ""])
def test_the_size_of_a_label(two_fonts, text):
    for font in two_fonts:
        font.set_text(text, 0, flags=ft2font.LoadFlags.NO_HINTING)
    ours, theirs = ([*f.get_width_height(), f.get_descent()] for f in two_fonts)
    assert_allclose(ours, theirs, atol=8)  # of 6,400 to the em


def grid(figure):
    for ax in figure.subplots(2, 3, width_ratios=[1, 2, 3]).flat:
        ax.set(title="A title", ylabel="y")
    figure.suptitle("Above all")


def mosaic_with_colour_bars(figure):
    axes = figure.subplot_mosaic("AAB;CDB")
    figure.colorbar(axes["A"].imshow([[1, 2]]), location="bottom")
    figure.colorbar(axes["B"].imshow([[1, 2]]), ax=list(axes.values()))


def nested(figure):
    left, right = figure.subfigures(1, 2, width_ratios=[2, 1])
    left.subplots(2)
    right.add_subplot(right.add_gridspec(2)[0].subgridspec(1, 2)[1])


@pytest.mark.parametrize("fill", [grid, mosaic_with_colour_bars, nested])
def test_constrained_layout(fill, monkeypatch):
    def positions():
        fill(figure := Figure(layout="constrained"))
        figure.draw_without_rendering()
        return [ax.get_position().bounds for ax in figure.axes]

    expected = positions()
    monkeypatch.setattr(_layoutgrid, "kiwi", solver)
    assert_allclose(positions(), expected, atol=1e-6)
