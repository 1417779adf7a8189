"""Seeded: a clean table is never questioned, and no wrapping moves its line."""

import io
import random

import numpy as np
import pytest

from mlsteps.tools.fit.tables.bulk import PLAIN_FORMS, cells_of, read_plain
from mlsteps.tools.fit.tables.cells import Form, read_cell
from mlsteps.tools.fit.tables.names import may_be_more_than_names
from mlsteps.tools.fit.tables.table import Choices, read_file
from mlsteps.tools.fit.tables.words import Label
from mlsteps.tools.language import InputError

TITLES = [
    "Survey 2024",
    "房价表（2023 年）",
    "Period|2019|2024",
    "",
    "40|2",
    "Unit: kg",
]
NOTES = ["", "Source: our own", "注：2020 年起口径调整", "Page 1 of 2"]
UNITS = ["", "", "", " kg", "元", "°C", "年", " USD"]
STATISTICS = [
    (np.sum, ["Total", "合计", "Razem", ""]),
    (np.mean, ["Mean", "平均分", "Keskiarvo", ""]),
    (lambda values, axis: np.std(values, axis, ddof=1), ["SD", "标准差", "Hajonta"]),
    (np.var, ["Variance", "方差"]),
    (np.max, ["Maximum", "最高分"]),
    (np.median, ["Median", "中位数"]),
]


def clean_table(seed, sizes):
    """Its values, and their decimal places."""
    pick, rng = random.Random(seed), np.random.default_rng(seed)
    m, n, places = pick.choice(sizes), pick.randint(1, 3), pick.choice([0, 0, 1, 2])
    makers = [
        lambda: rng.uniform(20, 900, m),
        lambda: rng.normal(0, 50, m),
        lambda: rng.lognormal(5, 1, m),
    ]
    if min(sizes) < 5:  # the plainest tables are those that match most by chance
        makers += [
            lambda: rng.integers(0, 6, m),
            lambda: pick.choice([1, 5, 10]) * np.arange(1, m + 1),
            lambda: 1990 + np.arange(m),
        ]
    x = np.column_stack([pick.choice(makers)() for _ in range(n)])
    x = x[x[:, 0].argsort()] if pick.random() < 0.3 else x
    y = x @ rng.uniform(-1, 3, n) + rng.normal(size=m) * pick.choice([0, 1, 40])
    return np.c_[x, y].round(places), places


def read(content):
    table = read_file(io.BytesIO(content), Choices(), io.BytesIO())
    return np.vstack(list(table.blocks()))


def wrapped(values, places, pick):
    delimiter, has_names = pick.choice(",;\t"), pick.random() < 0.7
    mark = pick.choice(".,") if delimiter != "," else "."
    units = [pick.choice(UNITS) for _ in values.T]

    def row(label, numbers, places):
        cells = [f"{number:.{places}f}".replace(".", mark) for number in numbers]
        return "|".join([label] * has_names + list(map(str.__add__, cells, units)))

    body = [row(f"site {i}", numbers, places) for i, numbers in enumerate(values)]
    for function, labels in pick.sample(
        STATISTICS[: 6 if has_names else 3], pick.randint(0, 3)
    ):
        line = row(pick.choice(labels), function(values, axis=0), pick.choice([1, 2]))
        body.insert(
            0 if function is np.sum and pick.random() < 0.3 else len(body), line
        )
    header = "|".join(["site"] * has_names + list("abcd")[: len(units)])
    lines = [*pick.sample(TITLES, pick.randint(0, 3)), header, *body]
    lines += pick.sample(NOTES, pick.randint(0, 2))
    text = pick.choice(["\n", "\r\n"]).join(lines).replace("|", delimiter)
    return text.encode(pick.choice(["utf-8", "utf-8-sig", "utf-16", "gbk"]))


def test_a_clean_table_is_never_questioned():
    for seed in range(100):
        values, places = clean_table(seed, [3, 4, 5, 6, 8, 12, 50])
        rows = [",".join(f"{v:.{places}f}" for v in row) for row in values]
        text = "\n".join([",".join("abcd"[: values.shape[1]]), *rows])
        assert np.array_equal(read(text.encode()), values), text


def test_ratings_on_a_short_scale_are_never_taken_for_statistics():
    rng = np.random.default_rng(0)
    for m in [8, 20, 200] * 10:
        values = rng.integers(1, 6, (m, 2))
        text = "a,b\n" + "".join(f"{a},{b}\n" for a, b in values)
        assert np.array_equal(read(text.encode()), values), text


@pytest.mark.parametrize("statistic", [np.sum, np.mean, np.std])
def test_a_row_that_equals_a_statistic_by_chance_is_kept_or_asked_about(statistic):
    """Each table is drawn at random, and picked from thousands for its coincidence."""
    rng, asked = np.random.default_rng(0), 0
    for m, n, top in [(4, 2, 30), (4, 3, 9), (5, 3, 20), (8, 3, 20), (12, 2, 60)]:
        tables = rng.integers(0, top + 1, (40_000, m, n))
        is_lucky = tables[:, -1] == statistic(tables[:, :-1], axis=1).round()
        for values in tables[is_lucky.all(axis=1)][:4]:
            for rows, line in [(values, m + 1), (values[::-1], 2)]:
                cells = [",".join(map(str, row)) for row in rows]
                text = "\n".join([",".join("abc"[:n]), *cells])
                try:
                    assert np.array_equal(read(text.encode()), rows), text
                except InputError as doubt:
                    assert f"Line {line} " in str(doubt), text
                    asked += 1
    assert asked


def test_a_wrapped_table_gives_its_own_rows_or_a_refusal():
    refused = 0
    for seed in range(100):
        values, places = clean_table(seed, [6, 9, 15, 60])
        content = wrapped(values, places, random.Random(-seed))
        try:
            assert np.array_equal(read(content), values), seed
        except InputError:
            refused += 1
    assert refused < 5


def test_a_column_at_once_is_read_as_its_cells_are_one_by_one():
    pick, quick = random.Random(0), 0
    for _ in range(4000):
        cell = "".join(pick.choices("0011223399..,,-+e ", k=pick.randint(1, 7)))
        values, codes = read_plain(cells_of(["7", cell]))
        if not np.isnan(values[1]):
            value, form = read_cell(cell)
            assert (values[1], PLAIN_FORMS[codes[1]]) == (pytest.approx(value), form), (
                cell
            )
            quick += 1
    assert quick > 500


def test_the_sieve_for_names_loses_no_value_and_no_label():
    pieces = [
        "12",
        "2024",
        "3",
        "-",
        "−",
        "/",
        ".",
        ",",
        " ",
        "$",
        "万",
        "kg",
        "年",
        "q",
    ]
    pieces += [
        "Jan",
        "(",
        ")",
        "Total",
        " mean",
        "合",
        "计",
        "n/a",
        "Yes",
        "约",
        "Oak",
        ":",
    ]
    pick = random.Random(0)
    cells = ["".join(pick.choices(pieces, k=pick.randint(1, 5))) for _ in range(5000)]
    passed_over = np.array(cells)[~np.array(may_be_more_than_names(cells))].tolist()
    assert len(passed_over) > 1000
    plain = [Form("text"), Form("text", label=Label.HINT)]
    assert [cell for cell in passed_over if read_cell(cell)[1] not in plain] == []


def test_every_digit_of_a_long_number_is_read():
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=30_000) * 10.0 ** rng.integers(-8, 19, 30_000)
    values, _codes = read_plain(cells_of(list(map(repr, numbers.tolist()))))
    assert np.array_equal(values, numbers)


def test_many_time_stamps_are_read_as_the_calendar_reads_them():
    seconds = np.random.default_rng(0).integers(0, 2 * 10**9, 2000)
    seconds[::2] -= seconds[::2] % 86_400
    stamps = [
        str(np.datetime64(int(s), "s")).removesuffix("T00:00:00") for s in seconds
    ]
    text = "".join(f"user {i},{stamp},{i % 7}\n" for i, stamp in enumerate(stamps))
    days = read(text.encode())[:, 0]
    assert days == pytest.approx((seconds - seconds.min()) / 86_400, abs=1e-7)
