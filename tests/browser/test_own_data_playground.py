import json

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from mlsteps.preparation import standardize
from mlsteps.tools import cli
from mlsteps.tools.fit.pasted import read_pasted
from tests.browser.hands import call, centre, drag, drag_by_touch, tasks_done
from tests.oracles import best_line

PAGE = "en/own-data/"
READER, MATHS = "playgrounds/own-data-reader.js", "playgrounds/own-data-maths.js"
YEARS = "year\tsales\n2019\t1,200,000\n2020\t1,450,000\n2021\t1,610,000\n"
PLAIN = [
    "1,2\n2,4\n3,6\n",
    "x, y\r\n1, -2\r\n2, 0.5\r\n3, 5e+2\r\n",
    "  1   2.5\n 20  -3\n300   4\n",
    "面积 (m2)\t月租\n32\t1150\n45\t1480\n58\t1720\n64\t2050\n77\t2240\n",
]
BODY = "61\t1310\n143\t3055\n88\t1742\n47\t968\n119\t2611\n"
NOT_PLAIN = [
    YEARS,
    BODY + "458\t9686\n",
    BODY + "91.6\t1937.2\n",
    "458\t9686\n" + BODY,
    "2020\t2024\n" + BODY,
    "x\ty\n1\t1.200\n2\t950\n",
    "x\ty\n20231231\t5\n20240101\t7\n",
    "x\ty\n1\t(120)\n2\t10 USD\n",
    "$1,150\n$1,480\n",
]
AMBIGUOUS = "x\ty\n1\t1,234\n2\t2,345\n3\t4,100\n"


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


def random_tables():
    rng = np.random.default_rng(0)
    for _ in range(150):
        x = rng.uniform(0, rng.choice([9, 900]), rng.integers(3, 12))
        table = np.c_[x, 2 * x + rng.normal(size=len(x))].round(rng.integers(3))
        for k in rng.choice(6, rng.integers(3), replace=False):
            extra = [np.sum, np.mean, np.std, np.max, np.median, np.var][k]
            parts = [table, extra(table[: len(x)], axis=0).round(2)]
            table = np.vstack(parts[:: rng.choice([1, 1, -1])])
        yield "".join(f"{a:g}\t{b:g}\n" for a, b in table)


def test_what_the_page_reads_by_itself_python_reads_alike(visit):
    page, kept = visit(PAGE), 0
    for text in NOT_PLAIN:
        assert call(page, READER, "readPlain", text) is None, text
    for text in [*PLAIN, *random_tables()]:
        if table := call(page, READER, "readPlain", text):
            assert table["points"] == read_pasted({"text": text})["points"], text
            kept += 1
        assert table or text not in PLAIN
    assert kept > 25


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
    if move is drag_by_touch:
        tap(*centre(plot))
    move(plot, 40, -30)
    expect(table).not_to_have_value(before)
    moved, unmoved = rows(box)
    assert moved[0] > first[0] and moved[1] > first[1] and unmoved == second
    press(box, "Undo")
    expect(table).to_have_value(before)


def test_a_swipe_scrolls_and_a_click_beside_a_point_adds_one(play):
    box = play(PAGE, has_touch=True, viewport={"width": 360, "height": 740})
    press(box, "Clear")
    plot = box.get_by_label("Your points")
    x, y = centre(plot)
    box.page.mouse.click(x + 14, y)
    box.page.mouse.click(x, y)
    before, top = rows(box), box.page.evaluate("scrollY")
    drag_by_touch(plot, 0, -120)
    box.page.wait_for_function(f"scrollY > {top}")
    assert len(before) == 2 and rows(box) == before


def test_python_reads_the_rest_and_no_click_loses_it(play):
    box = play(PAGE, reduced_motion="reduce")
    table, plot = box.get_by_label("Your table"), box.get_by_label("Your points")
    table.fill(AMBIGUOUS)
    expect(box).to_contain_text("Line 2: '1,234' is ambiguous", timeout=120_000)
    plot.click()
    expect(table).to_have_value(AMBIGUOUS)
    box.get_by_label("--decimal").select_option(".")
    expect(box).to_contain_text("Best line: y = 1433 × x")
    plot.click(position={"x": 90, "y": 30})
    assert len(rows(box)) == 4
    press(box, "Clear")
    press(box, "Undo")
    press(box, "Undo")
    expect(table).to_have_value(AMBIGUOUS)
    expect(box).to_contain_text("Best line: y = 1433 × x")
    press(box, "Clear")
    for text, words in [
        (BODY + "458\t9686\n", "a summary or what follows one: line 6"),
        ("x\ty\n1\t(120)\n2\t10 USD\n", "y = 130 × x − 250"),
        ("$1,150\n$1,480\n", "commas inside its numbers"),
        ("on\ty\n2024-02-28\t1\n2024-03-01\t5\n", "y = 2 × on + 1"),
        ("1\t2\t3\n4\t1\t6\n7\t8\t5\n", "Choose one with --x"),
        ("<b>x</b>\t<img src=x>\n1\t2\n2\t4", "<img src=x> = 2 × <b>x</b> + 0"),
    ]:
        table.fill(text)
        expect(box).to_contain_text(words, timeout=20_000)


def test_years_and_millions_give_the_line_of_the_command(play, fit):
    text = YEARS.replace(",", "")
    box, report = play(PAGE, reduced_motion="reduce"), fit(text)
    requests = []
    box.page.on("request", lambda request: requests.append(request.url))
    box.get_by_label("Your table").fill(text)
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
        ("1e+200\t2\n2e+200\t3", "too large"),
        ("1e-200\t2\n2e-200\t3", "too close"),
        ("1 2\n" * 2001, "More than 2000 rows"),
        ("1 2\n2 3\n" * 1000, "Rows used: 2000"),
        ("(1)\t2\n2\t4", "lacks. Use mlsteps fit."),
        ("0.1\t0.3\n0.2\t0.6\n0.7\t2.1", "Best line: y = 3 × x + 0"),
    ]:
        box.get_by_label("Your table").evaluate(
            """(box, text) => {
              box.closest(".stage").dataset.runtime = "";
              box.value = text;
              box.dispatchEvent(new Event("input"));
            }""",
            text,
        )
        assert words in box.inner_text()
        assert "NaN" not in box.locator(".live").inner_html()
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
