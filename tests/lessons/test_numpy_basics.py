"""Every value here was worked by hand."""

TABLE = [38, 21, 50, 18, 48, 15, 40, 18]
LENGTHS = [38, 50, 48, 40]
GAPS = [-6, 3, 6, 0, 4, -3, -4, 0]


def expected():
    return {"deep_mean": 16.5, "distances": [10, 5, 2, 45**0.5], "nearest": 2}


def printed():
    return {
        "first": [3.8, 5, 4.8, 4],
        "pairs": [17, 32, 33, 22],
        "summaries": [176, 44, 50, 1],
        "making": [[0] * 3, [1] * 3, range(5), [0, 0.25, 0.5, 0.75, 1]],
        "table": [TABLE, 4, 2, 4],
        "indexing": [50, [50, 18], LENGTHS, [50, 18, 48, 15]],
        "masks": [50, 48, 2, 0.5],
        "axis": [[176, 72], [59, 68, 63, 58], 248],
        "broadcasting": [44, 18, GAPS],
        "hints": [12],
        "slips": [38, 50, 38, 50, 4, 4],
    }


def coloured(plot):
    """What the coloured boxes hold, in the order of drawing."""
    at = {(round(x, 3), round(y, 3)): text for text, x, y in plot.texts}
    middles = [(round(x + 0.5, 3), round(y + 0.5, 3)) for x, y, _, _ in plot.bars]
    return " ".join(at[middle] for middle in middles)


def numbers(plot):
    return [int(text) for text, _, _ in plot.texts if text.lstrip("-").isdigit()]


def test_figure_elementwise(figure):
    assert coloured(figure("elementwise")[0]) == "50 18 32"


def test_figure_shapes(figure):
    (plot,) = figure("shapes")
    assert numbers(plot) == LENGTHS + TABLE + LENGTHS
    boxes = [len(rules) - 1 for rules in plot.segments]
    assert boxes == [1, 4, 4, 2, 4, 1]
    titles = [text for text, _, _ in plot.texts if "(" in text]
    assert titles == ["(4,)", "(4, 2)", "(4, 1)"]


def test_figure_picking(figure):
    assert coloured(figure("picking")[0]) == "50 50 18 38 50 48 40 50 18 48 15"


def test_figure_sieve(figure):
    assert coloured(figure("sieve")[0]) == "50 48 True True 50 48"


def test_figure_directions(figure):
    assert coloured(figure("directions")[0]) == "38 50 48 40 176 38 21 59"


def test_figure_repeating(figure):
    (plot,) = figure("repeating")
    assert numbers(plot) == TABLE + 4 * [44, 18] + GAPS
    assert coloured(plot) == "44 18"
