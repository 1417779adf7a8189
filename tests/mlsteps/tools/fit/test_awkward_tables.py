"""Summaries, titles, units, dates and workbooks: the clean fit, or a named doubt."""

import datetime
import io
import re

import numpy as np
import openpyxl
import pytest

from mlsteps.tools.fit.tables import text as text_files
from tests.oracles import best_line

X = np.array([61, 143, 88, 47, 119, 75, 132, 54, 97])
Y = np.array([1310, 3055, 1742, 968, 2611, 1490, 2804, 1233, 2087])
NAMES = ["Oak", "Elm", "Ash", "Fir", "Yew", "Bay", "Box", "Fig", "Gum"]


def lines(pattern="{name},{x},{y}", part=slice(None), **columns):
    columns = {"name": NAMES, "x": X, "y": Y, "i": range(1, 10)} | columns
    rows = zip(*columns.values(), strict=True)
    filled = [pattern.format(**dict(zip(columns, row, strict=True))) for row in rows]
    return "\n".join(filled[part]) + "\n"


def summary(label, function, part=slice(None), places=1):
    cells = [f"{function(column[part]):.{places}f}" for column in (X, Y)]
    return ",".join(cells if label is None else [label, *cells]) + "\n"


def grouped(label, function=np.sum, pattern="{name},{x},{y}", above=False):
    parts = [slice(0, 3), slice(3, 5), slice(5, 9)]
    pairs = [[lines(pattern, p), summary(label, function, p)] for p in parts]
    return "".join("".join(pair[:: -1 if above else 1]) for pair in pairs)


def sd(values):
    return np.std(values, ddof=1)


HEAD, BODY, BARE = "tree,size,price\n", lines(), lines("{x},{y}")
TABLE = HEAD + BODY
TOTAL, MEAN = summary("Total", np.sum), summary("Mean", np.mean)
CLEAN = {
    "statistics in Finnish": TABLE
    + summary("Keskiarvo", np.mean)
    + summary("Hajonta", sd)
    + "Lkm,9,9\n",
    "an unknown statistic first": TABLE + "Vinous,0.21,0.18\n" + MEAN,
    "an unknown statistic last": TABLE + MEAN + "CV,0.38,0.39\nTarget,100,2000\n",
    "variance first": TABLE + summary("s2", np.var) + MEAN,
    "extremes": TABLE + summary("最高分", max) + summary("最低分", min),
    "bare extremes": "a,b\n" + BARE + summary(None, max) + summary(None, min),
    "bare mean": "a,b\n" + BARE + summary(None, np.mean),
    "bare spread": "a,b\n" + BARE + summary(None, sd, places=2),
    "median": TABLE + summary("Median", np.median),
    "whole mean": TABLE + summary("Average", np.mean, places=0),
    "total first, mean last": HEAD + summary("Toplam", np.sum) + BODY + MEAN,
    "two summaries first": HEAD + TOTAL + MEAN + BODY,
    "a total at each end": HEAD + TOTAL + BODY + TOTAL,
    "a total of one column": TABLE + f"Total,,{Y.sum()}\nVAT,20,3460\n",
    "a sum beside a mean": TABLE + f"Yhteensä,{X.sum()},{Y.mean():.1f}\n",
    "a sum beside a rate": TABLE + f"合 计,{X.sum()},21.2\n",
    "a label among the ids": "No.,a,b\n" + lines("{i},{x},{y}") + TOTAL + MEAN,
    "subtotals": HEAD + grouped("小计") + TOTAL + MEAN,
    "subtotals in Turkish": HEAD + grouped("Ara toplam") + summary("Genel", np.sum),
    "bare subtotals": "a,b\n" + grouped(None, pattern="{x},{y}"),
    "a total above subtotals": HEAD + summary("", np.sum) + grouped(""),
    "subtotals above": HEAD + grouped("Region", above=True),
    "means of groups": HEAD + grouped("Average", np.mean) + MEAN,
    "one subtotal": HEAD
    + lines(part=slice(4))
    + summary("North Total", np.sum, slice(4))
    + lines(part=slice(4, 9)),
    "Sum Li": TABLE.replace("Gum", "Sum Li").replace("Oak", "Min"),
    "Average, the last grade": HEAD + lines(name=["Good", "Poor"] * 4 + ["Average"]),
    "Total, a kind of eclipse": HEAD + lines(name=["Partial", "Annular", "Total"] * 3),
    "statistics under a header": TABLE + "\nSummary,size,price\n" + MEAN + TOTAL,
    "shares below": TABLE + TOTAL + "占比,12%,15%\n",
    "numbered columns": HEAD + "甲,(1),(2)\n" + BODY,
    "an id in Turkish": "Sıra,a,b\n" + lines("{i},{x},{y}"),
    "a spreadsheet's days": "date,a,b\n"
    + lines("452{x:02.2s},{x},{y}", x=X.astype(str)),
    "a number among the notes": "a,b,note\n"
    + lines("{x},{y},{n}", n=[2019] + [""] * 8),
    "a comma ends each line": "a,b\n" + lines("{x},{y},"),
    "a count above": "9,2,\n" + TABLE,
    "settings above": "Run,7,12\nRange,10,200\n" + TABLE,
    "words and settings above": "Site,North,Gate\nPeriod,2019,2023\n\n" + TABLE,
    "a header again": HEAD
    + lines(part=slice(5))
    + "\n"
    + HEAD
    + lines(part=slice(5, 9)),
    "years with 年": "地区,2015年,2020年\n" + BODY,
    "a year beside a name": "size,2020\n" + BARE,
    "years under a name": ",Stock,\ntree,2015,2020\n" + BODY,
    "dates as names": "tree,2020-01-31,2020-02-29\n" + BODY,
    "a header of positions": "0,1\n" + BARE,
    "units": "a,b\n" + lines("{x}㎡,{y} 元/月"),
    "years of age": "a\tb\n" + lines("{x} years\t{y} km/h"),
    "万 and 元": ("面积,总价\n" + lines("{x},{w}万元", w=Y / 1e4)).encode("gbk"),
    "万 alone in GBK": ("a,b\n" + lines("{x},{w}万", w=Y / 1e4)).encode("gbk"),
    "亿": "a,b\n" + lines("{x},{w:.8f}亿", w=Y / 1e8),
    "thousands of dollars": "a,b\n" + lines("{x},${w}k", w=Y / 1e3),
    "degrees in cp1252": ("Größe;b\n" + lines("{x} °C;{y}")).encode("cp1252"),
    "1,310 beside 968": "a\tb\n" + lines("{x}\t{y:,}"),
    "ids": "Serial No.,userId,a,b,学号\n" + lines("{i},{y}7,{x},{y},20{i}"),
    "dates beside": "on,a,b,paid\n"
    + lines("2023010{i},{x},{y},2023.1{k}", k=[0, 1, 2] * 3),
    "text last": "a,b,flat,street\n"
    + lines("{x},{y},{i}{k},{i} {name} Road", k="ABCDEFGHJ"),
    "a yes and no among the features": "ok,a,b\n" + lines(name=["是", "否", "否"] * 3),
    "notes beside": "a,b,,,\n"
    + lines("{x},{y},,{n}", n=["Total,17300", "rate,3"] + [","] * 7),
    "numbers in a quoted line": "a,note,b\n" + lines('{x},"was:\n1, 2, 3\nok",{y}'),
}


def assert_fit(result, x=X, y=Y):
    assert result.status == 0, result.err
    assert result.json["rows"] == len(x), result.json
    line = [*result.json["slopes"], result.json["intercept"]]
    assert line == pytest.approx(best_line(x, y), rel=1e-8)


@pytest.mark.parametrize("kind", CLEAN)
def test_it_finds_the_body(command, kind):
    assert_fit(command("fit", CLEAN[kind], "--json"))


DOUBTS = {
    "a stale total": (TABLE + "Total,700,15000\n", "Line 11 is labelled"),
    "a stale mean": (TABLE + "Mean,70,1500\n", "Line 11 is labelled"),
    "a total first": (HEAD + "全国,90,1900\n" + BODY, "Line 2 is labelled"),
    "a total inside": (TABLE.replace("Yew", "小计,9,9\nYew"), "Line 6 is labelled"),
    "a bare mean, rounded": (
        f"a,b\n{BARE}" + summary(None, np.mean, places=0),
        "Line 11 .* may be chance",
    ),
    "half a bare total": (f"a,b\n{BARE}{X.sum()},21.2\n", "Line 11 is unlike"),
    "a nameless giant": (TABLE + ",700,15000\n", "Line 11 is unlike"),
    "unknown statistics": (
        TABLE + "Vinous,0.2,0.1\nHuipukkuus,-1.3,-1.4\n",
        "Line 11 is",
    ),
    "a total of more rows": (TABLE + "Earth,900,19000\n", "Line 11 is unlike"),
    "a goal below a gap": (TABLE + "\nGoal,100,5000\n", "Line 12 is unlike"),
    "last year": (TABLE + "上年同期,700,15000\n", "Line 11 is unlike"),
    "a weighted mean": (TABLE + "加权平均,102.2,2175.4\n", "Line 11 is labelled"),
    "a geometric mean": (TABLE + "Geometric mean,84.5,1792\n", "Line 11 is labelled"),
    "a percentile": (TABLE + "90th percentile,134,2854\n", "Line 11 is labelled"),
    "full marks": (HEAD + "满分,150,3500\n" + BODY, "Line 2 is labelled"),
    "a year below": (TABLE + "Printed,2024,12\n", "Line 11 is unlike"),
    "numbers below a gap": (TABLE + "\nRates,7.1,7.3\n", "Line 12 is unlike"),
    "a sum in the middle": (
        HEAD
        + lines(part=slice(5))
        + summary("Wood", np.sum, slice(5))
        + lines(part=slice(5, 9)),
        "Line [78] ",
    ),
    "a second table": (
        TABLE + "\nbush,age,height\nRose,1,2\nHolly,3,5\n",
        "at line 12",
    ),
    "years or data": (
        "t,2010,2020\n" + lines("a,{y},{y}1", y=[2500, 1500, 200] * 3),
        "Line 1 may be",
    ),
}


@pytest.mark.parametrize("kind", DOUBTS)
def test_a_doubt_names_its_line_and_the_rows_that_settle_it(command, kind):
    text, message = DOUBTS[kind]
    refused = command("fit", text)
    assert refused.status == 2 and re.search(message, refused.err), refused
    advised = re.findall(r"--rows ([\d,-]+)", refused.err)
    settled = [command("fit", text, "--rows", rows, "--json") for rows in advised]
    assert [each.status for each in settled] == [0, 0]
    assert settled[0].json["rows"] != settled[1].json["rows"]
    if kind != "years or data":
        assert_fit(settled[kind == "a sum in the middle"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\tb\n" + lines("{x}\t{y:,}").replace(",", "."), "'1.310' is ambiguous"),
        ("a\tb\n1\t1,450\n2\t2,300\n3\t1,45\n4\t3,100\n", "Line 4: '1,45'"),
        ("a;b\n1;1.5\n2;2.5\n3;3,5\n", "Line 4: '3,5'"),
        ("a,b\n" + lines("{x},{y:,}"), "Line 2 .* commas inside"),
        ("a,b,note\n" + lines("{x},{y:,}"), "Line 2 .* commas inside"),
        (lines("{x},{y:,}"), "commas inside"),
        ("a,b\n" + BARE * 50 + "70,1,240\n", "Line 452 .* commas inside"),
        ("$1,150\n$1,480\n$2,050\n", "commas inside"),
        ("rent\n1,150\n1,480\n2,050\n", "commas inside"),
        ("a,b\n1,5 kg\n2,7 kg\n3,900 g\n4,9 kg\n", "Line 4: '900 g' is not in kg"),
        ("a,b\n1,150万\n2,200\n3,310万\n", "Line 3 has '200'"),
        ("a,b\n1,1.5k\n2,900\n3,3k\n", "Line 3 has '900'"),
        ("a,b,,a,b\n" + lines("{x},{y},,{i},{x}"), "Columns 1, 4 are all named"),
        ("a,b,c\n" + lines("{x},{y},三十万"), "c cannot be read"),
        ("a,b\n1,5%\n2,7\n3,9%\n", "Line 3 has '7'"),
        ("a,b,c\n" + lines("{x},{y},{i}-{i}5万"), "c cannot be read .* line 2"),
        ("a,b,c\n" + lines("{x},{y},约{i}"), "c cannot be read"),
        ("a,b,c\n" + lines("{x},{y},#REF!"), "c cannot be read"),
        ("a,b,Price (net)\n" + lines("{x},{i},kr {y}"), "Price .* cannot be read"),
        ("a;b\n" + lines("{x};{y}") + "70;15,00\n", "Line 11: '15,00' is ambiguous"),
        ("a,b,price\n" + lines("{x},{y},"), "price does not hold numbers"),
        ("a,b,c\n" + lines("{x},{y},{k}", k=["是", "否", "否"] * 3), "logistic-regr"),
        ("a,c\n" + lines("{x},{k}", k=["TRUE", "FALSE", "TRUE"] * 3), "logistic-regr"),
        ("day,b\n" + lines("0{i}/02/2024,{y}"), "day or the month"),
        ("指标,2021年,2022年,2023年\n产量,1,2,4\n产值,3,5,8\n", "variables in rows"),
    ],
    ids=lambda value: value[:25],
)
def test_what_cannot_be_read_is_never_passed_over(command, text, message):
    result = command("fit", text)
    assert result.status == 2 and re.search(message, result.err), result


@pytest.mark.parametrize(
    "x",
    [
        [1, 2, 3],
        [1, 2, 3, 6],
        [1, 2, 4, 5, 3],
        [1, 2, 3, 5, 8],
        2 ** np.arange(12),
        [5, 9, 9],
    ],
)
def test_a_match_that_may_be_chance_stays_data(command, x):
    text = "".join(f"{each},{2 * each}\n" for each in x)
    assert_fit(command("fit", text, "--json"), x, 2 * np.array(x))


@pytest.mark.parametrize(
    "rows",
    [
        [(10, 8), (8, 7), (9, 9), (7, 5), (7, 4), (1, 9), (6, 1), (2, 10), (8, 2),
         (5, 4), (3, 2), (10, 4), (1, 7), (9, 4), (7, 9), (7, 3), (1, 1), (10, 10)],
        [(2, 1), (3, 3), (3, 3), (1, 1), (1, 1), (1, 1)],
        [(1, 2), (3, 3), (3, 5), (1, 1), (1, 1), (1, 2)],
        [(2, 3), (3, 3), (1, 2), (2, 2), (2, 4), (5, 7), (3, 4), (10, 12)],
        [(7, 8), (5, 5), (1, 1), (2, 2), (1, 2)],
        [(20, 9), (1, 17), (7, 20), (14, 12), (9, 11), (4, 2), (1, 2), (20, 20)],
        [*sorted(zip(X, Y, strict=True)), (900, 19000)],
    ],
)  # fmt: skip
def test_extremes_that_may_be_chance_stay_data(command, rows):
    text = "a,b\n" + "".join(f"{x},{y}\n" for x, y in rows)
    assert_fit(command("fit", text, "--json"), *np.transpose(rows))


@pytest.mark.parametrize("cell", ["฿{y}", "{y} ₺", "人民币{y}元"])
def test_any_currency_sign_is_a_unit(command, cell):
    assert_fit(command("fit", "a,b\n" + lines("{x}," + cell), "--json"))


def test_one_decimal_comma_that_fits_its_column_is_read(command):
    text = "a;b\n" + lines("{x};{y}") + "70;1500,5\n"
    assert_fit(command("fit", text, "--json"), np.r_[X, 70], np.r_[Y, 1500.5])


def test_a_mobile_is_a_phone_number_only_if_it_is_long(command):
    phones = "a,b,Mobile\n" + lines("{x},{y},1380{y:07}")
    assert_fit(command("fit", phones, "--json"))
    assert_fit(command("fit", "a,Mobile\n" + BARE, "--json"))


def test_large_amounts_are_written_out(command):
    text = "a,b\n" + "".join(f"{x},{200 * x + 50}万\n" for x in X)
    said = command("fit", text, "--predict", "100").out
    assert "b = 500000 + 2000000 * a" in said and "100: 200500000" in said


def test_a_count_that_predicts_is_a_feature(command):
    text = "floor,a,b\n" + lines("{i},{x},{y}", y=Y + 500 * np.arange(9))
    assert command("fit", text, "--json").json["x"] == ["floor", "a"]


def test_a_bad_first_row_is_counted_and_stays_out_of_the_header(command):
    for bad in ["about 50,1500", "?,?", "unknown,1500", "~50,~1500"]:
        result = command("fit", f"size,price\n{bad}\n{BARE}", "--json")
        assert_fit(result)
        assert (result.json["x"], result.json["first_skipped_lines"]) == (["size"], [2])


def test_a_long_table_is_judged_from_all_its_rows(command, monkeypatch):
    monkeypatch.setattr(text_files, "PIECE", 20_000)
    rng = np.random.default_rng(0)
    x, y = rng.integers(1, 9, (2, 24_000))
    grades = rng.choice(["Good", "Average", "Poor"], len(x))
    rows = [f"{g},{a},{a % 3},{b}\n" for g, a, b in zip(grades, x, y, strict=True)]
    for end in (24_000, 12_000):
        sums = x[end - 12_000 : end].sum(), y[end - 12_000 : end].sum()
        rows.insert(end, "合计,{},,{}\n".format(*sums))
    text = "g,a,b,c\n" + "Good,,1,\n" * 1500 + "".join(rows) + f"?,{sd(x)},,{sd(y)}\n"
    result = command("fit", text.encode("gbk"), "--x", "a", "--json")
    assert_fit(result, x, y)
    assert result.json["skipped"] == 1503


DAYS = [datetime.date(2023, 12, 25) + datetime.timedelta(int(n)) for n in X - 47]
MONTHS = [datetime.date(2023 + n // 12, n % 12 + 1, 1) for n in range(5, 14)]


@pytest.mark.parametrize(
    ("days", "pattern"),
    [
        *(
            (DAYS, f"{{d:{p}}}")
            for p in ["%Y%m%d", "%F", "%d.%m.%Y", "%m/%d/%y", "%d %b %Y"]
        ),
        (DAYS, "{d.year}年{d.month}月{d.day}日"),
        (DAYS, "{d:%Y/%m/%d} 08:30"),
        *((MONTHS, f"{{d:{p}}}") for p in ["%Y%m", "%Y.%m", "%Y-%m", "%b-%y"]),
        (MONTHS, "{d.year}.{d.month}"),
    ],
)
def test_dates_become_days_when_chosen_or_when_there_is_no_other(
    command, days, pattern
):
    since = [(day - min(days)).days for day in days]
    alone = "id,when,y\n" + lines(f"{{i}},{pattern},{{y}}", d=days)
    assert_fit(command("fit", alone, "--json"), since)
    assert f"when is read as days since {min(days)}" in command("fit", alone).out
    beside = "when,x,y\n" + lines(f"{pattern},{{x}},{{y}}", d=days)
    assert_fit(command("fit", beside, "--json"))
    assert_fit(command("fit", beside, "--x", "when", "--json"), since)


def test_variables_in_rows_are_read_across_when_named(command):
    rows = [["指标", *(f"{2024 - i}年" for i in range(9))], ["产量", *X], ["产值", *Y]]
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    text = f"数据库：年度数据\n时间：最近9年\n{text}数据来源：自编\n"
    assert_fit(command("fit", text, "--x", "产量", "--y", "产值", "--json"))


def sheet_of(rows, book=None):
    sheet = book.create_sheet() if book else openpyxl.Workbook().active
    for row in rows:
        sheet.append(row)
    return sheet


@pytest.fixture
def fit_sheet(command):
    def fit(sheet, *options):
        saved = io.BytesIO()
        sheet.parent.save(saved)
        return command("fit", saved.getvalue(), "--json", *options, file="a.xlsx")

    return fit


ROWS = np.c_[X, Y].tolist()


def test_hidden_rows_and_columns_are_left_out(fit_sheet):
    body = [[x, 1 / x, x % 7, y, y % 5] for x, y in ROWS]
    sheet = sheet_of([list("abcde"), [1] * 5, *body, [9] * 5])
    sheet.column_dimensions.group("B", "C", hidden=True)
    sheet.column_dimensions["E"].hidden = True
    sheet.row_dimensions[2].hidden = sheet.row_dimensions[12].hidden = True
    result = fit_sheet(sheet)
    assert_fit(result)
    assert result.json["first_hidden_lines"] == [2, 12]


@pytest.mark.parametrize("function", [np.sum, np.mean])
@pytest.mark.parametrize("label", ["Total", None])
@pytest.mark.parametrize("counts_hidden", [True, False])
def test_a_summary_may_count_hidden_rows(fit_sheet, function, label, counts_hidden):
    rows = [*ROWS[:4], [400, 9000], [350, 100], *ROWS[4:]]
    last = function(rows if counts_hidden else ROWS, axis=0).tolist()
    sheet = sheet_of([["a", "b"], *rows, [*last, label]])
    sheet.row_dimensions.group(6, 7, hidden=True)
    assert_fit(fit_sheet(sheet))


def test_a_hidden_row_does_not_set_the_next_apart(fit_sheet):
    *first, last = sorted(ROWS)
    sheet = sheet_of([["a", "b"], *first, [140, 2900], last])
    sheet.row_dimensions[10].hidden = True
    assert_fit(fit_sheet(sheet))


def test_merged_cells_two_headers_and_notes(fit_sheet):
    top = [["Trees of 2024"], ["tree", "size", None, "price"], [None, "m", None, "€"]]
    body = [[name, x, None, y] for name, (x, y) in zip(NAMES, ROWS, strict=True)]
    sheet = sheet_of(top + body)
    for cells in ["A1:D1", "A2:A3", "B4:B6"]:
        sheet.merge_cells(cells)
    sheet["F2"], sheet["G2"], sheet["F5"], sheet["G5"] = "tax", 7, "Total", 99
    result = fit_sheet(sheet)
    assert_fit(result, [61, 61, 61, *X[3:]])
    assert (result.json["x"], result.json["y"]) == (["size m"], "price €")


def test_a_note_that_touches_the_table_is_no_column(fit_sheet):
    sheet = sheet_of([["a", "b"], *ROWS])
    sheet["C3"], sheet["D3"], sheet["C4"], sheet["D4"] = "Mean", 5, "rate", 0.3
    assert_fit(fit_sheet(sheet))


def test_the_sheet_that_holds_the_data_is_taken_and_rivals_are_a_doubt(fit_sheet):
    cover = sheet_of([["issue", "year"], [1, 2020], [2, 2023]])
    sheet_of([["a", "b"], *ROWS], cover.parent).title = "Trees"
    sheet_of([[1, 2], [3, 5]] * 20, cover.parent).sheet_state = "hidden"
    assert_fit(fit_sheet(cover))
    sheet_of([["c", "d"], *[[1, 2], [3, 5]] * 4], cover.parent).title = "Old"
    assert "Trees, Old. Choose one with --sheet" in fit_sheet(cover).err
    for options in (["--sheet", "trees"], ["--sheet", "2"], ["--y", "b"]):
        assert_fit(fit_sheet(cover, *options))
    assert "no sheet 'New'" in fit_sheet(cover, "--sheet", "New").err


def test_formulas_with_no_stored_value(fit_sheet):
    sheet = sheet_of([list("abc"), *([*row, "=A2*3"] for row in ROWS)])
    assert "c holds formulas with no stored value" in fit_sheet(sheet).err
    assert_fit(fit_sheet(sheet, "--x", "a", "--y", "b"))
    assert_fit(fit_sheet(sheet_of([["a", "b"], *ROWS, ["=SUM(A2:A10)"] * 2])))


def test_a_workbook_has_dates_and_no_doubt_about_marks(fit_sheet):
    y = [1.125, 950, 2.375, 400, 7.625, 3.001, 5.555, 120, 9.999]
    result = fit_sheet(sheet_of([["day", "y"], *zip(DAYS, y, strict=True)]))
    assert_fit(result, X - 47, y)
