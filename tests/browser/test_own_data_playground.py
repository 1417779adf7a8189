import json

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from mlsteps.preparation import standardize
from mlsteps.tools import cli
from tests.browser.hands import call, centre, drag, drag_by_touch, tasks_done
from tests.oracles import best_line

PAGE = "en/own-data/"
READER, MATHS = "playgrounds/own-data-reader.js", "playgrounds/own-data-maths.js"
YEARS = "year\tsales\n2019\t1,200,000\n2020\t1,450,000\n2021\t1,610,000\n"
READABLE = [
    YEARS,
    "1,2\n2,2\n3,5\n",
    "x, y\r\n1, -2\r\n\r\n2, .5\r\n3, 5e2\r\n",
    "  1   2.5\n 20  -3\n300   4\n",
    "1,5 2,5\n2,5 3,75\n4 8\n",
    "Fläche;Miete\n32,5;1.150 €\n45;1.480,50 €\n58;1 720 €\n",
    'area,"rent, net"\n32,"$1,150"\n45,"$1,480"\n58,-$20\n',
    "面积（平方米），月租\n３２，１１５０元\n４５．５，￥1480\n５８，−1720\n",
    "rate\tshare\n5%\t0.1\n7.5%\t0.3\n１２％\t0.35\n",
    "x\ty\n1.234\t2\n2.345\t3\n3.456\t7\n",
    "x\ty\n1,234\t2,5\n2,345\t3\n3,456\t7\n",
    "x,y\n1,234\n2,345\n3,567\n",
    "Title\nx\ty\n1\t2\n2\tNA\n3\t\nabout 4\t9\n5\t10²\n6\t7\n7\t9\nTotal\t27\n",
    "x\ty\n1\t2\n2\t3\n3\t7\n4\t8\n10\t20\n",
    "x\ty\n1.5\t2\n2.5\t3\n3,5\t7\n4.5\t8\n",
    "x,y\n1,2\n2,3,4\n3,7\n4,8\n合计,17\n",
    "2023\t2024\n10\t12\n20\t25\n30\t31\n",
]
AMBIGUOUS = ["x\ty\n1\t1,234\n2\t2,345\n3\t4,100\n", "x;y\n1;1.234\n2;2.345\n3;4.100\n"]


@pytest.fixture
def fit(tmp_path, capsys):
    """What `mlsteps fit --json` makes of a text; its complaint, if it refuses."""

    def fit(text, *options):
        path = tmp_path / "table.txt"
        path.write_bytes(text.encode())
        status = cli.main(["fit", str(path), "--json", "--lang", "en", *options])
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out)

    return fit


def press(box, name):
    box.get_by_role("button", name=name, exact=True).press("Enter")


def rows(box):
    lines = box.get_by_label("Your table").input_value().splitlines()[1:]
    return [[float(cell) for cell in line.split(",")] for line in lines]


def assert_same(table, report):
    assert len(table["points"]) == report["rows"]
    line = best_line(*np.transpose(table["points"]))
    assert line == approx((*report["slopes"], report["intercept"]), rel=1e-9)
    skipped = [line for lines in table["skipped"].values() for line in lines]
    assert sorted(skipped) == sorted(
        report["first_skipped_lines"] + report["first_note_lines"]
    )
    names = table["header"]["cells"] if table["header"] else ["column 1", "column 2"]
    assert names == [*report["x"], report["y"]]


def test_the_reader_agrees_with_the_command(visit, fit, subtests):
    page = visit(PAGE)
    for text in READABLE:
        with subtests.test(text):
            table = call(page, READER, "readTable", text)
            assert_same(table, fit(text))
            names = ["a, b", 'c "d"']
            written = call(page, READER, "writeTable", names, table["points"])
            again = call(page, READER, "readTable", written)
            assert again["points"] == table["points"]
            assert again["header"]["cells"] == names


def test_both_ask_for_a_doubtful_decimal_mark(visit, fit):
    page = visit(PAGE)
    for text in AMBIGUOUS:
        assert call(page, READER, "readTable", text)["refusal"]["line"] == 2
        assert "Line 2" in fit(text)
        for mark in ".,":
            table = call(page, READER, "readTable", text, mark)
            assert_same(table, fit(text, "--decimal", mark))


def test_scaling_and_its_undoing_match_the_package(visit):
    page, x, y = visit(PAGE), np.array([2019.0, 2020, 2024]), [1e6, 3e6, 4e6]
    ruler = call(page, MATHS, "standardize", x.tolist())
    assert ruler["z"] == approx(standardize(x, x), rel=1e-9)
    line = call(page, MATHS, "unscale", list(best_line(ruler["z"], y)), ruler)
    assert line == approx(best_line(x, y), rel=1e-9)


def test_the_keyboard_meets_both_tasks(play):
    box = play(PAGE, reduced_motion="reduce")
    press(box, "Play")
    assert "Diverged" in box.inner_text()
    press(box, "Half the limit")
    press(box, "Play")
    assert "short of the star" in box.inner_text()
    assert tasks_done(box) == [False, False]
    box.get_by_label("Standardize x").press("Space")
    press(box, "Half the limit")
    press(box, "Play")
    assert "so far: mass (g) = 49.686 × flipper (mm) − 5780.8" in box.inner_text()
    assert tasks_done(box) == [True, False]
    press(box, "Clear")
    for _ in range(3):
        press(box, "Add a point")
    first, _, (x, y) = rows(box)
    box.page.keyboard.press("Shift+ArrowDown")
    press(box, "Next point")
    press(box, "Next point")
    press(box, "Remove it")
    assert rows(box) == [first, [x, approx(y - 1)]]
    press(box, "Play")
    assert tasks_done(box) == [True, True]


@pytest.mark.parametrize("move", [drag, drag_by_touch])
def test_any_point_can_be_dragged(play, move):
    box = play(PAGE, has_touch=True, viewport={"width": 360, "height": 740})
    press(box, "Clear")
    plot = box.get_by_label("Your points")
    x, y = centre(plot)
    tap = box.page.mouse.click if move is drag else box.page.touchscreen.tap
    tap(x, y)
    tap(x - 70, y + 40)
    first, second = rows(box)
    table = box.get_by_label("Your table")
    before = table.input_value()
    move(plot, 40, -30)
    expect(table).not_to_have_value(before)  # it follows once the point rests
    moved, unmoved = rows(box)
    assert moved[0] > first[0] and moved[1] > first[1] and unmoved == second


def test_years_and_millions_give_the_line_of_the_command(play, fit):
    box, report = play(PAGE, reduced_motion="reduce"), fit(YEARS)
    requests = []
    box.page.on("request", lambda request: requests.append(request.url))
    box.get_by_label("Your table").fill(YEARS)
    assert (*report["slopes"], report["intercept"]) == approx((205000, -412680000))
    assert f"rate: {1e7 * report['max_learning_rate']:.3g}×10⁻⁷" in box.inner_text()
    assert "Best line: sales = 205000 × year − 412680000" in box.inner_text()
    box.get_by_label("Standardize x").check()
    press(box, "Half the limit")
    press(box, "Step")
    assert "so far: sales = 205000 × year − 412680000" in box.inner_text()
    assert not [url for url in requests if "search" not in url]
    assert "sales" not in box.page.evaluate("JSON.stringify(localStorage)")


def test_every_trouble_is_put_in_words(play):
    box = play(PAGE, reduced_motion="reduce")
    for text, words in [
        ("", "at least two points"),
        ("1\t2", "at least two points"),
        ("0.1\t2\n0.1\t3\n0.1\t5", "Every x is the same"),
        ("1e200\t2\n2e200\t3", "too large"),
        ("1e-200\t2\n2e-200\t3", "too close"),
        ("1,234\n2,345", "Line 1: 1,234 is ambiguous: one number or two?"),
        ("1\t2\t3\n4\t5\t6\n7\t8\t9", "not two columns: line 1–3"),
        ("1\t2\n2\t?\n3\t4\n4\t\n5\t-", "unreadable: line 2, 4–5"),
        ("1\t2\n3\t4\nTotal\t6", "a total or an average: line 3"),
        ("1 2\n" * 2001, "More than 2000 rows"),
        ("1 2\n2 3\n" * 1000, "Rows used: 2000"),
        ("<b>x</b>\t<img src=x>\n1\t2\n2\t4", "<img src=x> = 2 × <b>x</b> + 0"),
        (AMBIGUOUS[0], "Line 2: 1,234 is ambiguous"),
    ]:
        box.get_by_label("Your table").evaluate(
            "(box, text) => { box.value = text; box.oninput(); }", text
        )
        assert words in box.inner_text()
        assert "NaN" not in box.locator(".live").inner_html()
    box.get_by_label("Decimal mark").select_option(".")
    assert "Best line: y = 1433 × x" in box.inner_text()
    box.get_by_label("The learning rate").fill("-1")
    assert "Type a learning rate above 0" in box.inner_text()


def test_extreme_tables_are_drawn_with_distinct_ticks(play):
    box = play(PAGE, reduced_motion="reduce")
    for text in [
        "1700000000 1000100\n1700000060 1000300\n1700000120 1000400",
        "0.00001 -0.0002\n0.00002 -0.0005\n0.00004 -0.0006",
        "1 0.1\n2 0.1\n3 0.1",
    ]:
        box.get_by_label("Your table").fill(text)
        for scaled in [False, True]:
            box.get_by_label("Standardize x").set_checked(scaled)
            press(box, "Play")
            html = box.locator(".live").inner_html()
            assert "NaN" not in html and "Infinity" not in html
        assert "Converged" in box.inner_text()
        labels = box.get_by_label("Your points").locator(".axes text")
        for side in [":not(.end)", ".end"]:
            texts = labels.and_(box.locator(side)).all_text_contents()
            assert len(set(texts)) == len(texts) > 1
