import io
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import mlsteps
from tests.oracles import ROOT, food_trucks

TRUCKS = (ROOT / "data/food_trucks.csv").read_bytes()


def run_script(path):
    command = [sys.executable, "-X", "utf8", "-W", "error", path]
    text = subprocess.run(
        command, capture_output=True, check=True, encoding="utf-8"
    ).stdout
    return text, [float(n) for n in re.findall(r" = (\S+)$", text, re.MULTILINE)]


def test_the_report_has_the_published_values(command):
    text = command("fit", TRUCKS).out
    for part in (
        "97 used, 0 skipped",
        "-3.89578 + 1.19303 * population",
        "4.47697",
        "0.02432",
    ):
        assert part in text
    assert "最好的直线" in command("fit", TRUCKS, "--lang", "zh").out


def test_the_steps_that_it_forecasts_are_the_steps_that_descent_takes(command):
    x, y = food_trucks()
    report = command("fit", TRUCKS, "--json").json
    for key, feature in [
        ("steps_unscaled", x),
        ("steps_scaled", (x - x.mean()) / x.std()),
    ]:
        X, start = mlsteps.add_intercept(feature), [0, 0]
        _, costs = mlsteps.gradient_descent(
            X, y, start, mlsteps.max_learning_rate(X) / 2, 5000
        )
        left = (costs - report["cost"]) / (mlsteps.cost(X, y, start) - report["cost"])
        assert report[key] == 1 + np.argmax(left <= 1e-6)


def test_standard_input():
    command = [sys.executable, "-m", "mlsteps", "fit", "-", "--json"]
    result = subprocess.run(command, input=TRUCKS, capture_output=True, check=True)
    assert json.loads(result.stdout)["slopes"] == pytest.approx([1.19303364])


@pytest.mark.parametrize("m", [30, 3000])
def test_the_script_reaches_the_same_line_and_names_stay_text(command, m):
    rng = np.random.default_rng(0)
    x = rng.normal([2000, 1.7e9], [10, 1e4], size=(m, 2))
    y = x @ [3, 0.002] + rng.normal(size=m)
    header = '"=HYPERLINK(""x"")","面积\'"""")\\; $a^{$ {x}",@y\n'
    text = header + "".join(f"{a},{b},{c}\n" for a, b, c in np.c_[x, y])
    name = "it's 我的.py"
    report = command("fit", text, "--script", name, "--plot", "fit.svg", "--json").json
    output, numbers = run_script(name)
    assert output.startswith("Converged") and all(n in output for n in report["x"])
    assert numbers == pytest.approx(
        [report["intercept"], *report["slopes"], report["cost"]], rel=1e-6
    )
    clean = Path("it's 我的_data.csv").read_text(encoding="utf-8-sig")
    assert clean.startswith("\"'=HYPERLINK") and ',"\'@y"\n' in clean


def test_the_script_says_when_it_has_not_converged(command):
    text = "".join(f"{i},{i + 1e-5 * (i % 3)},{i % 3}\n" for i in range(2, 12))
    assert command("fit", text, "--script", "slow.py").status == 0
    assert run_script("slow.py")[0].startswith("NOT converged")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text", ["面积,价格 $_$\n1,2\n2,2\n4,5\n", "1,3\n2,3\n", "1,0\n2,0\n"]
)
def test_the_plot_draws_chinese_names_and_flat_data(command, text):
    assert command("fit", text, "--plot", "图.png", "--lang", "zh").status == 0
    assert Path("图.png").read_bytes().startswith(b"\x89PNG")


def test_nothing_is_overwritten_unasked_and_the_input_never(command):
    Path("old.py").write_text("mine")
    assert "--force" in command("fit", TRUCKS, "--script", "old.py").err
    assert (
        command("fit", "x,y\n1,2\n1,3\n", "--script", "old.py", "--force").status == 2
    )
    assert Path("old.py").read_text() == "mine"
    assert {path.name for path in Path().iterdir()} == {"old.py", "table.csv"}
    assert command("fit", TRUCKS, "--script", "old.py", "--force").status == 0

    Path("link.png").hardlink_to("old_data.csv")
    for options in (["--script", "old.py"], ["--plot", "link.png"]):
        result = command("fit", TRUCKS, *options, "--force", file="old_data.csv")
        assert (
            "is the input" in result.err and Path("old_data.csv").read_bytes() == TRUCKS
        )
    assert "Cannot write" in command("fit", TRUCKS, "--plot", "no/such/a.png").err


def test_the_report_says_why_rows_were_skipped(command):
    text = command("fit", "x,y\n1,2\n2,soon\n3.5,1.5,480\n4,5\n").out
    for part in (
        "line 3, 4",
        "'soon' is not a number",
        "Line 4 has too many",
        "nothing",
    ):
        assert part in text


def as_csv(*columns):
    return "".join(",".join(map(repr, row)) + "\n" for row in np.c_[columns].tolist())


@pytest.mark.parametrize(("m", "n"), [(4, 1), (13, 3), (40_003, 2)])
def test_the_scores_are_those_of_scikit_learn_on_the_same_folds(command, m, n):
    rng = np.random.default_rng(m)
    x = rng.normal(50, 3, size=(m, n))
    if n == 3:
        x[:, 2] = np.arange(m) == 7  # constant wherever that row is held out
    y = x @ rng.normal(size=n) + rng.normal(size=m)
    report = command("fit", as_csv(x, y), "--json").json
    folds = PredefinedSplit(np.arange(m) % 5)
    for key, model in [
        ("cv_rmse", LinearRegression()),
        ("baseline_rmse", DummyRegressor()),
    ]:
        errors = cross_val_predict(model, x, y, cv=folds) - y
        assert report[key] == pytest.approx(np.sqrt(np.mean(errors**2)), rel=1e-8)


def test_the_report_leads_with_the_score_and_owns_up_to_a_useless_line(command):
    noise = np.random.default_rng(0).normal(size=(15, 9))
    text = command("fit", as_csv(noise)).out
    assert text.startswith("RMSE on new rows") and "no better than guessing" in text
    assert "better than" not in command("fit", TRUCKS).out
    assert command("fit", "1,2\n3,5\n", "--json").json["cv_rmse"] is None


def test_metres_beside_rounded_feet_are_called_out(command):
    rng = np.random.default_rng(0)
    metres, age = rng.uniform(1.5, 2, 40).round(2), rng.integers(20, 60, 40)
    mass = 40 * metres + rng.normal(size=40)
    text = "m,age,ft,kg\n" + as_csv(metres, age, (metres / 0.3048).round(1), mass)
    assert "Do not trust the slopes of m, ft:" in command("fit", text).out
    assert "trust" not in command("fit", text, "--x", "m", "--x", "age").out


def test_an_exact_fit_shows_no_rounding_noise(command):
    text = command("fit", "x,y\n0.1,0.3\n0.2,0.6\n0.7,2.1\n1.1,3.3\n").out
    assert "y = 0 + 3 * x" in text and "e-" not in text


def test_predictions_read_x_as_the_table_does(command):
    def predicted(text, *asked):
        return command("fit", text, "--json", "--predict", *asked).json["predictions"]

    plane = "a,b,c\n1,0,3\n0,1,4\n2,2,11\n3,1,10\n"  # c = 1 + 2a + 3b
    assert predicted(plane, "10,1", "0.5, 2") == pytest.approx([24, 8])
    assert predicted("x,y\n1万,1\n2万,2\n4万,4\n", "3万", "-5") == pytest.approx(
        [3, -0.0005]
    )
    dated = "day,y\n20240228,0\n20240229,2\n20240301,4\n20240305,12\n"
    assert predicted(dated, "2024-03-10", "20240302") == pytest.approx([22, 6])
    assert "outside" in command("fit", plane, "--predict", "10,1").out
    assert "outside" not in command("fit", plane, "--predict", "1,1").out
    for table, asked in [
        (plane, "1"),
        (plane, "1,nan"),
        (TRUCKS, "1,200"),
        (dated, "7"),
    ]:
        assert "cannot read" in command("fit", table, "--predict", asked).err


def test_a_pipe_that_claims_to_be_seekable_is_read_whole(command, monkeypatch):
    class Pipe(io.BytesIO):
        def seek(self, *_place):
            return 0

    content = b"1,2\n2,5\n4,4\n" * 30_000
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Pipe(content)))
    assert command("fit", None, "--json", file="-").json["rows"] == 90_000


@pytest.mark.parametrize("unit", [1e200, 1e-200])
def test_the_script_copes_with_extreme_units(command, unit):
    text = as_csv(np.array([1, 2, 3]) * unit, [3, 3, 6])
    assert command("fit", text, "--script", "far.py").status == 0
    output, (intercept, slope, cost) = run_script("far.py")
    assert output.startswith("Converged")
    assert [intercept, slope * unit, cost] == pytest.approx([1, 1.5, 0.25])


def test_a_long_file_moves_a_progress_bar(command, monkeypatch):
    monkeypatch.setattr("mlsteps.tools.fit.command.LONG_FILE", 10)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    result = command("fit", TRUCKS, "--json")
    assert result.json["rows"] == 97 and "B/s" in result.err
