"""Code and its output at 360 px."""

import pytest

from tests.browser.hands import settle

PHONE = {
    "viewport": {"width": 360, "height": 740},
    "permissions": ["clipboard-read", "clipboard-write"],
}
FAULTS = """(code) => {
  const icon = code.parentElement.querySelector(".md-code__button");
  const text = new Range();
  text.selectNodeContents(code.firstChild);
  const overlap = icon.getBoundingClientRect().bottom - text.getClientRects()[0].top;
  return code.scrollWidth > code.clientWidth || overlap > 1;
}"""


def copied(block):
    block.locator(".md-code__button").click()
    return block.page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("path", ["cost-function/", "en/cost-function/notebook/"])
def test_taught_code_wraps_clear_of_the_icon_and_is_copied_unchanged(visit, site, path):
    page = visit(path, **PHONE)
    settle(page)
    blocks = page.locator(".cell .highlight:has(> pre)").all()
    program = (site / "downloads" / ("en" if "en/" in path else "zh")).joinpath(
        "lesson_05_cost_function.py"
    )
    assert blocks
    for block in blocks:
        assert not block.locator("code").evaluate(FAULTS)
    for block in blocks[1:3]:
        assert copied(block).strip() in program.read_text(encoding="utf-8")


def test_the_mistakes_page_wraps_its_programs_and_not_their_output(visit):
    page = visit("en/mistakes/", **PHONE)
    is_wide = (
        "(all) => all.filter((code) => code.scrollWidth > code.clientWidth).length"
    )
    programs = page.locator(".highlight:not(:has(.filename)) > pre > code")
    assert programs.count() > 20 and programs.evaluate_all(is_wide) == 0
    assert page.locator(".highlight:has(.filename) .code-line").count() == 0


def test_an_example_is_copied_without_its_prompts_and_answers(visit):
    block = visit("en/api/", **PHONE).locator(".highlight:has(.go)").first
    lines = block.locator("code").text_content().splitlines()
    typed = [line[4:] for line in lines if line.startswith((">>> ", "... "))]
    assert [line for line in copied(block).splitlines() if line] == typed


@pytest.mark.parametrize("width", [360, 1280])
def test_line_numbers_stay_beside_their_lines(visit, width):
    page = visit("own-data/", viewport={"width": width, "height": 740})
    number, line = page.locator(".highlighttable pre").evaluate_all("""(columns) =>
      columns.slice(0, 2).map((column) => {
        const text = new Range();
        text.selectNodeContents(column.querySelector("code") ?? column);
        return [...text.getClientRects()].findLast((box) => box.width).bottom;
      })""")
    assert number == pytest.approx(line, abs=3)


@pytest.mark.parametrize("path", ["teaching/", "en/teaching/"])
def test_the_timetable_shows_its_last_column(visit, path):
    box = visit(path, **PHONE).locator("article th").nth(3).bounding_box()
    assert box["x"] + box["width"] <= PHONE["viewport"]["width"]
