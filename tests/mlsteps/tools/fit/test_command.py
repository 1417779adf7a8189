import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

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
    text = command("fit", "x,y\n1,2\n2,1.2万\n3,1,480\n4,5\n").out
    for part in (
        "line 3, 4",
        "'1.2万' is not a number",
        "Line 4 has too many",
        "nothing",
    ):
        assert part in text
