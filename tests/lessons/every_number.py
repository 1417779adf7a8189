"""The tests that every lesson gets. Its own test file supplies independent values.

- `expected()` has a value for each name that the lesson records.
- `printed()` has, for each cell that prints numbers, all of them in their order
  (nested lists and arrays are flattened). A percentage is given as a fraction.
- `test_figure_CELL(figure)` checks the data that the cell draws against its caption.

A recorded value is compared to six digits, and a printed one as far as it is printed,
unless it is a `pytest.approx` with a tolerance of its own.
"""

import functools
import re

import numpy as np
import pytest

from lessonkit.pages.checks import find
from lessonkit.pages.values import REFERENCE
from lessonkit.project import LANGUAGES
from lessonkit.recording import plain
from tests.course import PROJECT, page

NUMBER = re.compile(
    r"(?<![A-Za-z\d_.])(?:-?\d+(?:,\d{3}\b)*(\.\d*)?(e[-+]?\d+)?(%?)|-?(?:nan|inf)\b)"
)
APPROX = type(pytest.approx(1.0)).__base__


@functools.cache
def expected(module):
    return module.expected()


def agrees(actual, wanted):
    if isinstance(wanted, APPROX):
        return wanted == (np.array(actual) if np.ndim(actual) > 1 else actual)
    if isinstance(actual, dict):
        wanted = {str(key): item for key, item in wanted.items()}
        return actual.keys() == wanted.keys() and all(
            agrees(actual[key], wanted[key]) for key in actual
        )
    if isinstance(actual, list):
        return len(actual) == len(wanted) and all(map(agrees, actual, wanted))
    return actual == pytest.approx(plain(wanted), rel=1e-6, abs=1e-12, nan_ok=True)


def flattened(value):
    """Each number, with the tolerance that it was given."""
    if isinstance(value, APPROX):
        return [
            (number, max(value.abs or 0, (value.rel or 0) * abs(number)))
            for number, _ in flattened(value.expected)
        ]
    if isinstance(value, list | tuple | range) or np.ndim(value):
        items = value if isinstance(value, list | tuple) else np.asarray(value)
        return [pair for item in items for pair in flattened(item)]
    return [(float(value), 0)]


def numbers_shown(output):
    """Each number, with half a unit of its last digit."""
    for match in NUMBER.finditer(output):
        decimals, exponent, percent = match.groups("")
        scale = 0.01 if percent else 1
        rounding = 0.5 * 10.0 ** -len(decimals[1:]) * float(f"1{exponent}")
        yield float(match[0].replace(",", "").rstrip("%")) * scale, rounding * scale


def test_recorded_values_match_independent_ones(request, lesson):
    values, wanted = lesson.values, expected(request.module)
    assert values.keys() == wanted.keys()
    wrong = {
        n: (values[n], wanted[n]) for n in wanted if not agrees(values[n], wanted[n])
    }
    assert not wrong


def test_every_value_that_a_page_quotes_is_asserted(request, slug, lesson):
    quoted = {
        reference["name"]
        for language in LANGUAGES
        for other in PROJECT.page_slugs()
        for reference, _ in find(page(language, other), REFERENCE)
        if (reference["slug"] or other) == slug
    }
    assert quoted - lesson.timings.keys() <= expected(request.module).keys()


def test_each_cell_prints_the_expected_numbers_in_order(request, lesson):
    wanted = request.module.printed()
    outputs = {name: cell.output["en"] for name, cell in lesson.cells.items()}
    assert wanted.keys() == {name for name in outputs if NUMBER.search(outputs[name])}
    for name, numbers in wanted.items():
        shown, numbers = list(numbers_shown(outputs[name])), flattened(numbers)
        assert len(shown) == len(numbers), f"{name} prints:\n{outputs[name]}"
        for (actual, rounding), (number, slack) in zip(shown, numbers, strict=True):
            close = np.isclose(actual, number, 1e-6, rounding + slack, equal_nan=True)
            assert close, f"{name} prints {actual}, not {number}"


def test_both_languages_print_the_same_numbers(lesson):
    for cell in lesson.cells.values():
        chinese, english = (
            sorted(match[0].rstrip(".") for match in NUMBER.finditer(cell.output[lang]))
            for lang in LANGUAGES
        )
        assert chinese == english, cell.name


def test_every_figure_has_a_test_of_what_it_draws(request, lesson):
    drawing = [name for name, cell in lesson.cells.items() if cell.figure]
    tests = {f"test_figure_{name.replace('-', '_')}" for name in drawing}
    assert tests - vars(request.module).keys() == set()
