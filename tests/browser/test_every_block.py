"""Every block that has Run prints what the build printed, and draws its figure."""

import re

import pytest

from tests.browser.engines import ENTER, SHIFT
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
      shapes: await Promise.all([...placed("img")].map(async (image) => {
        image.loading = "eager";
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


def test_a_lesson_runs_and_is_edited_in_other_browsers(other_browser):
    other_browser.goto("cost-function/")
    blocks = other_browser.evaluate(RUN_ALL)
    assert any(block["ran"]["shapes"] for block in blocks)
    assert_as_built(blocks)

    other_browser.click(".scratch textarea")
    editor = ".scratch .cm-content"
    other_browser.type(editor, f"{ENTER}print(len(x) + 900){SHIFT}{ENTER}")
    other_browser.find(".scratch[data-state=done]")
    output = "() => document.querySelector('.scratch .lesson-output').textContent"
    assert other_browser.evaluate(output).endswith("997\n")  # there are 97 cities
