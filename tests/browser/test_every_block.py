"""Every block that has Run prints what the build printed, and draws its figure."""

import re

import pytest

from tests.browser.engines import ENTER, RIGHT, SHIFT
from tests.course import LESSONS

pytestmark = pytest.mark.usefixtures("runtime")

# One with sounds, one with pandas, and one with a figure in three dimensions.
IN_CHINESE = ("cocktail-party", "vectorization", "cost-function")
READS_THE_CLOCK = re.compile(r"\b(perf_counter|milliseconds|timeit)\b")
RUN_ALL = """async () => {
  const until = async (test) => {
    while (!test()) await new Promise((resume) => setTimeout(resume, 20));
  };
  await until(() => !document.querySelector("[data-blocks]:not(.started)"));
  const blocks = [];
  for (const cell of document.querySelectorAll(".cell:not(.scratch)")) {
    const { name } = cell.dataset;
    const placed = (tag) => document.querySelectorAll(`[data-cell="${name}"] ${tag}`);
    const results = async () => ({
      text: cell.querySelector(".lesson-output")?.textContent ?? "",
      shapes: await Promise.all([...placed("img")].map(async ({ src }) => {
        // WebKit gives an SVG in the page the natural size that it is shown at.
        const image = Object.assign(new Image(), { src });
        await image.decode();
        return Math.round(100 * image.naturalWidth / image.naturalHeight);
      })),
      sounds: placed("audio").length,
    });
    const built = await results();
    cell.querySelector("button.run").click();
    await until(() => cell.dataset.state !== "running");
    const media = [...placed("img"), ...placed("audio")];
    blocks.push({
      name,
      built,
      ran: await results(),
      code: cell.querySelector("pre code").textContent,
      kept: media.filter(({ src }) => !src.startsWith("data:")).length,
      fault: cell.dataset.state === "done" ? "" : cell.querySelector(".activity")
        .textContent + (document.querySelector(".lesson-error")?.textContent ?? ""),
    });
  }
  return blocks;
}"""
# For each cell of an aligned formula: do its symbols lie inside it, side by side?
FORMULA_CELLS = """async () => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  await document.fonts.load('1em "Course Math"');
  return [...document.querySelectorAll("mtd:has(*)")].map((cell) => {
    const { left, right } = cell.getBoundingClientRect();
    const boxes = [...cell.querySelectorAll("mi, mn, mo, mtext")]
      .map((symbol) => symbol.getBoundingClientRect()).filter(({ width }) => width);
    const isInside = boxes.every((box) => box.left > left - 2 && box.right < right + 2);
    const row = [...cell.children].map((part) => part.getBoundingClientRect());
    const isInOrder = row.every((box, i) => !i || box.left > row[i - 1].right - 4);
    return [cell.textContent, isInside && isInOrder];
  });
}"""
# In a narrow column: formulas that are cut off, or that scroll over empty space.
ASTRAY = """() => [...document.querySelectorAll("div.formula")].filter((box) => {
  box.style.width = "320px";
  const parts = [...box.firstChild.children].map((p) => p.getBoundingClientRect());
  const [left, right] = [parts[0].left, parts.at(-1).right];
  const isCutOff = left < box.getBoundingClientRect().left - 1;
  return isCutOff || Math.abs(box.scrollWidth - Math.max(320, right - left)) > 20;
}).map((box) => box.textContent)"""


def without_numbers(text):
    return re.sub(r"\s*\d[\d.,]*(e[-+]\d+)?\s*", "#", text)


def assert_as_built(blocks):
    for block in blocks:
        assert not block["fault"], f"{block['name']}: {block['fault']}"
        if READS_THE_CLOCK.search(block["code"]):
            for results in (block["built"], block["ran"]):
                results["text"] = without_numbers(results["text"])
    wrong = [b for b in blocks if b["ran"] != b["built"] or b["kept"]]
    assert not wrong, "\n".join(
        f"{b['name']}:\n  built {b['built']}\n  ran   {b['ran']}" for b in wrong
    )


@pytest.mark.parametrize(
    "path", [*(f"en/{slug}/" for slug in LESSONS), *(f"{s}/" for s in IN_CHINESE)]
)
def test_each_block_gives_the_built_results(visit, path):
    page = visit(path)
    blocks = page.evaluate(RUN_ALL)
    cannot_run = page.locator(".built-cell").count()
    assert len(blocks) + cannot_run == page.locator(".lesson-code").count() > 0
    assert page.locator(".built-cell .cell-note").count() == cannot_run
    assert page.locator(".built-cell .control-button").count() == 0
    assert_as_built(blocks)


def assert_formulas_are_legible(browser):
    for path in ("normal-equation/", "en/gradient-descent/"):
        browser.goto(path)
        cells = browser.evaluate(FORMULA_CELLS)
        assert len(cells) > 4
        assert [text for text, is_inside in cells if not is_inside] == []
        assert browser.evaluate(ASTRAY) == []


def assert_the_playground_works(browser):
    readout = "() => document.querySelector('.readout').textContent"
    browser.find(".live .handle")
    start = browser.evaluate(readout)
    browser.type(".live input[type=range]", RIGHT * 3)
    browser.evaluate("() => new Promise((resume) => setTimeout(resume, 300))")
    assert browser.evaluate(readout) != start


def test_formulas_a_playground_and_python_work_in_other_browsers(other_browser):
    assert_formulas_are_legible(other_browser)
    other_browser.goto("cost-function/")
    assert other_browser.evaluate("() => !document.querySelector('.old-browser')")
    assert_the_playground_works(other_browser)
    blocks = other_browser.evaluate(RUN_ALL)
    assert any(block["ran"]["shapes"] for block in blocks)
    assert_as_built(blocks)

    other_browser.click(".scratch textarea")
    editor = ".scratch .cm-content"
    other_browser.type(editor, f"{ENTER}print(len(x) + 900){SHIFT}{ENTER}")
    other_browser.find(".scratch[data-state=done]")
    output = "() => document.querySelector('.scratch .lesson-output').textContent"
    assert other_browser.evaluate(output).endswith("997\n")  # there are 97 cities
