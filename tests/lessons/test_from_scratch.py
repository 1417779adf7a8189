import runpy
from unittest.mock import Mock

import numpy as np
import pytest
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure

from mlsteps.exercises.fit_until_level import fit_until_level
from mlsteps.loops import compute_cost
from tests.oracles import ROOT, best_line, food_trucks, line_after, line_cost

x, y = food_trucks()
W, B = best_line(x, y)
LOWEST = 4.476971376


def row(steps):
    line = line_after(x, y, 0, 0, 0.01, steps)
    return [*line, line_cost(x, y, *line)]


def expected():
    return {
        "m": 97,
        "smallest": min(x),
        "w": 1.19303364,
        "b": -3.89578082,
        "per_unit": 10_000 * W,
        "profit": 10_000 * (7 * W + B),
        "early_profit": 45342.45,  # published with Andrew Ng's exercise
        "break_even": -10_000 * B / W,
        "rmse": 10_000 * np.sqrt(2 * LOWEST),
    }


def printed():
    ranges = [min(x), max(x), min(y), max(y)]
    return {"train": [97, ranges, row(10_000), 10_000 * (7 * W + B)]}


def test_figure_fit(figure):
    (plot,) = figure("fit")
    assert plot.dots[0] == pytest.approx(np.column_stack([x, y]))
    assert np.polyfit(*plot.lines[0].T, 1) == pytest.approx([W, B])
    for part in np.array_split((y - W * x - B)[x.argsort()], 4):
        assert part.min() < 0 < part.max()


def test_figure_convergence(figure):
    costs = figure("convergence")[0].lines[0][:, 1]
    steps = [0, 2, 1500, 10_000]
    assert costs[steps] == pytest.approx([row(step)[2] for step in steps])
    assert np.diff(costs).max() < 1e-12
    assert costs[2] < 6 and costs[1500] - LOWEST < 0.01


def test_figure_surface(lesson):
    """A saved figure keeps only the flat projection, so watch what the cell draws."""
    plt = Mock()
    names = {"x": x, "y": y, "w": W, "b": B, "cost": LOWEST, "np": np, "plt": plt}
    names |= {"__name__": "__main__", "compute_cost": compute_cost}
    exec(lesson.cells["surface"].code["en"], names)
    ax = plt.figure().add_subplot()
    ws, bs, costs = (table.ravel() for table in ax.plot_wireframe.call_args.args)
    for at in (0, 100, 3000):
        assert costs[at] == pytest.approx(line_cost(x, y, ws[at], bs[at]))
    bottom = [table[costs.argmin()] for table in (ws, bs, costs)]
    assert ax.plot.call_args.args[:3] == pytest.approx(bottom)


def test_figure_contours(figure):
    (plot,) = figure("contours")
    path, star = plot.lines
    assert path[[0, 1500]] == pytest.approx(np.array([(0, 0), row(1500)[:2]]))
    assert star[0] == pytest.approx([W, B])
    for level, curve in plot.contours[0].items():
        assert line_cost(x, y, *curve[1]) == pytest.approx(level, rel=0.02)


def test_importing_the_program_trains_nothing(lesson, tmp_path, capsys):
    program = tmp_path / "program.py"
    code = "\n".join(cell.code["en"] for cell in lesson.cells.values())
    program.write_text(code, encoding="utf-8")
    names = runpy.run_path(str(program), run_name="imported")
    assert "descend" in names and "history" not in names
    assert not capsys.readouterr().out


def test_doubling_the_steps_hardly_moves_the_line():
    assert row(5000)[:2] == pytest.approx(row(10_000)[:2], abs=0.001)


def test_the_gap_shrinks_by_a_constant_factor():
    gaps = np.array([row(steps)[2] for steps in range(1000, 6001, 1000)])
    gaps -= row(10_000)[2]
    assert gaps[1:] / gaps[:-1] == pytest.approx(gaps[1] / gaps[0], rel=0.001)


def test_the_break_even_point_is_an_extrapolation(lesson):
    assert lesson.values["break_even"] < 10_000 * x.min()


def test_stopping_early_changes_the_prediction_little(lesson):
    values = lesson.values
    assert abs(values["early_profit"] - values["profit"]) < values["rmse"] / 20


@pytest.mark.parametrize(
    ("options", "quoted"),
    [({"skiprows": 1}, f"'{x[0]:f},{y[0]:f}'"), ({"delimiter": ","}, "'population'")],
)
def test_the_loader_quotes_what_it_cannot_read(options, quoted):
    with pytest.raises(ValueError, match=quoted):
        np.loadtxt(ROOT / "data/food_trucks.csv", **options)


def test_one_gap_spoils_the_first_cost_and_shows_in_the_range():
    gappy = np.append(y[:-1], np.nan)
    assert np.isnan([compute_cost(x, gappy, 0, 0), gappy.min()]).all()


def test_a_list_of_names_is_matched_in_drawing_order():
    ax = Figure().subplots()
    ax.scatter(x, y)
    ax.plot(x, y)
    legend = ax.legend(["Fitted line", "Cities"])
    assert isinstance(legend.legend_handles[0], PathCollection)


def test_meshgrid_has_a_row_for_each_value_of_its_second_list():
    assert [table.shape for table in np.meshgrid(range(5), range(3))] == [(3, 5)] * 2
    ws, bs = np.meshgrid([1, 2, 3], [10, 20])
    assert ws.tolist() == [[1, 2, 3], [1, 2, 3]]
    assert bs.tolist() == [[10, 10, 10], [20, 20, 20]]


def test_the_exercise_stops_at_the_first_level_point():
    def steepest(steps):
        now, then = (line_after(x, y, 0, 0, 0.01, k) for k in (steps, steps + 1))
        return np.abs(np.subtract(now, then)).max() / 0.01

    *line, steps = fit_until_level(x, y, 0.01, 0.01, 10_000)
    assert line == pytest.approx(row(steps)[:2])
    assert steepest(steps) < 0.01 < steepest(steps - 1)
    assert fit_until_level(x, y, 0.01, 0.01, 50) == pytest.approx((*row(50)[:2], 50))
