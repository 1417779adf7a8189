"""A table as people save it gives the clean fit, or a message with the cause."""

import io
import zipfile

import numpy as np
import openpyxl
import pytest

from mlsteps.tools.fit.tables import text as text_files
from tests.oracles import best_line

X = [1200.5, 850.25, 4300.0, 2750.75, 990.0, 12500.5, 3100.25]
Y = [31.5, -12.25, 95.0, 60.5, 22.75, 260.0, 71.25]
WIDE = str.maketrans("0123456789.,-", "０１２３４５６７８９．，－")
GERMAN = str.maketrans(",.", ".,")


def rows(pattern, translate=None, copies=1):
    text = "".join(
        pattern.format(x=x, y=y, i=i, p=100 * y) + "\n"
        for i, (x, y) in enumerate(zip(X * copies, Y * copies, strict=True), start=1)
    )
    return text.translate(translate or {})


PLAIN = rows("{x},{y}")
TITLED = (
    "房价（2024 年）,,\n单位：万元,,\n,,\n,面积,价格\n,X,Y\n"
    + rows("北 京,{x},{y}")
    + ",,\n来源：自编,,\n"
)
LAYOUTS = {
    "comma": "{x},{y}",
    "spaced commas": " {x} , {y} ",
    "tab": "{x}\t{y}",
    "aligned": "{x:12} {y:9}",
    "quoted": '"{x}","{y}"',
    "empty columns": ",{x},,{y},,",
    "text and dates": '"Lee, A",2024-01-05 10:30,{x},{y},ok',
    "names with spaces": "New York {x} {y}",
    "blank lines": "{x},{y}\n",
    "thousands": '"{x:,.2f}",{y}',
    "currency": '"${x:,.2f}",{y}元',
    "percent": "{x},{p}%",
    "exponents": "{x:.7E},{y:+}",
}
SAME_FIT = {
    **{name: rows(pattern) for name, pattern in LAYOUTS.items()},
    "header": "size,price\n" + PLAIN,
    "two headers": "size,price\nm²,k€\n" + PLAIN,
    "years as names": "city,2019,2020\n" + rows("a,{x},{y}"),
    "pandas index": ",size,price\n" + rows("{i},{x},{y}"),
    "index with gaps": ",size,price\n" + rows("{i}0,{x},{y}"),
    "id last": "size,price,ID\n" + rows("{x},{y},7{i}"),
    "R row names": '"size" "price"\n' + rows('"{i}" {x} {y}'),
    "decimal comma": "sep=;\nx;y\n" + rows("{x};{y}", GERMAN),
    "decimal comma, spaces": rows("{x} {y}", GERMAN),
    "German thousands": rows("{x:,.2f} €;{y}", GERMAN),
    "French thousands": rows("{x:,.2f};{y}", str.maketrans(",.", "\u202f,")),
    "accounting": PLAIN.replace("-12.25", "(12.25)"),
    "full width": "面积，价格\n" + rows("{x},{y}", WIDE),
    "mixed commas": PLAIN.replace(",", "，", 3),
    "line break in a name": '"size\n(m2)",price\n' + PLAIN,
    "Average is a grade": "grade,x,y\n"
    + rows("Good,{x},{y}").replace("Good", "Average", 2),
    "minus sign": rows("{x:9} {y:7}").replace("-", "−"),
    "Max is a person": rows("Ann,{x},{y}").replace("Ann,3100", "Max,3100"),
    "a film": rows("Up,{x},{y}").replace("Up", "Total Recall", 1),
    "old Mac": PLAIN.replace("\n", "\r"),
    "no last newline": PLAIN.strip(),
    **{
        encoding: TITLED.replace("\n", "\r\n").encode(encoding)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk")
    },
    "BOM, no header": PLAIN.encode("utf-8-sig"),
    "cp1252": ("Größe;Preis\n" + rows("{x};€{y}", GERMAN)).encode("cp1252"),
}


def assert_clean_fit(result, count=None):
    assert result.status == 0, result.err
    assert result.json["rows"] == (count or len(X))
    assert [*result.json["slopes"], result.json["intercept"]] == pytest.approx(
        best_line(X, Y), rel=1e-9
    )


@pytest.mark.parametrize("form", SAME_FIT)
def test_each_form_gives_the_clean_fit(command, form):
    result = command("fit", SAME_FIT[form], "--json")
    assert_clean_fit(result)
    assert result.json["skipped"] == 0


@pytest.mark.parametrize("form", LAYOUTS)
def test_a_long_file_is_read_like_a_short_one(command, form, monkeypatch):
    monkeypatch.setattr(text_files, "PIECE", 500)
    assert_clean_fit(command("fit", rows(LAYOUTS[form], copies=40), "--json"), 280)


@pytest.mark.parametrize("copies", [1, 2000])
@pytest.mark.parametrize(
    "bad",
    [
        "a,,5",
        "a,NA,5",
        "a,*,*",
        "a,3,#DIV/0!",
        "a,3",
        "a,inf,3",
        "a,1.5,2.5,5",
        "a,b,c",
        "a,12 kg,3",
        "a,1e999,3",
        "a,True,1",
    ],
)
def test_a_skipped_row_is_counted_and_its_line_named(command, bad, copies):
    half = rows("a,{x},{y}", copies=copies)
    result = command("fit", f"name,x,y\n{half}{bad}\n{half}Source: us\n", "--json")
    assert_clean_fit(result, 14 * copies)
    assert result.json["skipped"] == 1
    assert result.json["first_skipped_lines"] == [7 * copies + 2]
    assert result.json["first_note_lines"] == [14 * copies + 3]


@pytest.mark.parametrize(
    "text",
    [
        f"x,y\n{PLAIN}{sum(X)},{sum(Y)}\n",
        f"x,y\nNA,3\n{PLAIN}",
        f"n,x,y\n{rows('a,{x},{y}')}Average,3670.3,75.5\n",
        rows("a,{x},{y}") + "Average rent,3670.3,75.5\n",
        rows("a,{x},{y}") + "Max,12500.5,260\n",
        rows("{x} {y}") + "17\n",
    ],
)
def test_totals_and_gaps_at_either_end(command, text):
    result = command("fit", text, "--json")
    assert_clean_fit(result)
    assert result.json["skipped"] == 1


def workbook(*sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for sheet_rows in sheets:
        sheet = book.create_sheet()
        for row in sheet_rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def test_a_workbook_with_titles_text_numbers_and_a_total(command):
    body = [[None, "a", x, f"{y}"] for x, y in zip(X, Y, strict=True)]
    table = [
        ["标题"],
        [],
        [None, "名称", "面积", "价格"],
        *body,
        [None, "合计", sum(X), sum(Y)],
    ]
    result = command("fit", workbook([["Notes"]], table), "--json", file="a.xlsx")
    assert_clean_fit(result)
    assert (result.json["x"], result.json["first_skipped_lines"]) == (["面积"], [11])


def test_whole_numbers_after_comma_and_space(command):
    result = command("fit", "x, y\n1, 2\n2, 4\n5, 10\n", "--json")
    assert result.json["slopes"] == pytest.approx([2])


def test_columns_go_by_either_header_or_by_position(command):
    for x, y in [("面积", "价格"), ("x", "Y"), ("2", "3")]:
        assert_clean_fit(
            command("fit", TITLED.encode("gbk"), "--x", x, "--y", y, "--json")
        )
    result = command(
        "fit", "a,b,c\n1,0,3\n0,1,4\n2,2,11\n3,1,10\n", "--x", "b", "--x", "a", "--json"
    )
    assert result.json["slopes"] == pytest.approx([3, 2])


@pytest.mark.parametrize(("mark", "slope"), [(".", 0.001), (",", 1)])
def test_an_ambiguous_number_is_settled_by_an_option(command, mark, slope):
    text = "x\ty\n1,234\t1\n2,234\t2\n5,234\t5\n"
    refused = command("fit", text)
    assert (
        refused.status == 2
        and "Line 2: '1,234'" in refused.err
        and "--decimal" in refused.err
    )
    assert command("fit", text, "--decimal", mark, "--json").json[
        "slopes"
    ] == pytest.approx([slope])


def bomb():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(201 * 10**6))
    return saved.getvalue()


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (None, [], "Cannot open"),
        ("", [], "empty"),
        ("\n \n", [], "no table"),
        ("x,y\n", [], "no table"),
        ("x\n1\n2\n3\n", [], "no table"),
        (np.random.default_rng(0).bytes(3000), [], "not a text file"),
        (b"PK\x03\x04 cut short", [], "damaged"),
        (b"\xd0\xcf\x11\xe0", [], "Save it as"),
        (bomb, [], "over 200 MB"),
        (lambda: "1,2\n" + "9" * 10**7, [], "Line 2 is over"),
        (lambda: ("1," * 600 + "\n") * 3, [], "over 500 columns"),
        ("x,y\n1,2\n", [], "Too few rows"),
        ("x,y\n1,2\n1,3\n1,5\n", [], "x is constant"),
        (
            "c,f,y\n0,32,1\n10,50,4\n25,77,2\n7,44.6,9\n",
            [],
            "f is a linear function of c",
        ),
        ("x,y\n1,2\n2,3\n", ["--x", "z"], "no column 'z'"),
        ("x,y\n1,2\n2,3\n", ["--x", "y", "--y", "2"], "chosen twice"),
        ("n,x,y\na,1,2\nb,2,3\n", ["--x", "n"], "does not hold numbers"),
        ("x,x,y\n1,5,2\n2,1,3\n", ["--x", "x"], "choose one by its number"),
        (
            "x,y\n5,4,40,5\n6,1,41,9\n7,3,44,2\n",
            [],
            "Line 2 (5,4,40,5) seems to have commas",
        ),
        ('n,x,y\na,1,2\nb,2,3\n"c,3,5\nd,4,4\ne,5,9\n', [], "Line 4 opens"),
        ("x;y\n1.234;5\n2.500;7\n3.100;8\n", [], "ambiguous"),
        ("1 200,5\n2 350,7\n3 100,2\n", [], "commas or spaces"),
        ("x,y\n1,2\n2,3\n", ["--rows", "9-2"], "--rows takes"),
        ("x,y\n1,2\n2,3\n", ["--rows", "50-"], "no table"),
        ("x,y\n1,2\n2,3\n", ["--sheet", "a"], "--sheet is for"),
        ("x,y\n1,1e300\n2,-1e300\n3,1e300\n", [], "too large"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_fitted_gets_one_clear_line(command, content, options, message):
    result = command("fit", content() if callable(content) else content, *options)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err
