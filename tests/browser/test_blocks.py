"""Editing and running a lesson's blocks. Most tests write their own code into them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import AXE, code_in, enter, finish, printed, run, settle, write

pytestmark = pytest.mark.usefixtures("runtime")

PAGE = "en/cost-function/"
STALE, PROSE = "Out of date", "The text describes the lesson's original code"


def opened(visit, path=PAGE, **options):
    page = visit(path, **options)
    settle(page)
    return page


def printing_blocks(page):
    """By name, since the test is about to change what they print."""
    blocks = page.locator(".cell:has(.lesson-output):not([data-draws])").all()
    return [
        page.locator(f".cell[data-name={block.get_attribute('data-name')}]").first
        for block in blocks
    ]


def press(block, name):
    block.get_by_role("button", name=name, exact=True).click()


def requests_of(page):
    urls = []
    page.context.on("request", lambda request: urls.append(request.url))
    return urls


def test_an_edit_runs_outdates_the_results_below_and_is_restored(visit):
    page = opened(visit)
    fetched = "performance.getEntries().filter(e => /runtime|worker|json/.test(e.name))"
    assert not [e for e in page.evaluate(fetched) if "playground" not in e["name"]]
    urls = requests_of(page)
    upper, *_, lower = printing_blocks(page)
    original, built, built_below = code_in(upper), printed(upper), printed(lower)

    lower.locator("button.run").click()
    expect(lower.get_by_role("progressbar")).to_be_visible()
    assert finish(lower) == "It ran to the end."
    assert printed(lower) == built_below
    assert not [url for url in urls if "matplotlib" in url or "editor.js" in url]

    write(upper, original + "print('mine')\nprint = lambda *values: None\n")
    expect(upper).to_contain_text(STALE)
    expect(upper).to_contain_text(PROSE)
    expect(lower).to_contain_text(STALE)
    page.keyboard.press("Shift+Enter")
    finish(upper)
    assert printed(upper) == built + "mine\n"
    expect(upper).not_to_contain_text(STALE)
    assert "printed nothing" in run(lower)
    expect(lower).to_contain_text(PROSE)

    press(upper, "Restore")
    assert (code_in(upper), printed(upper)) == (original, built)
    assert printed(lower) == built_below
    expect(page.locator(".cell-note:not(:empty)")).to_have_count(0)
    press(upper, "Undo restore")
    assert "mine" in code_in(upper)

    write(upper, "total = 0\nprint(1 / total)")
    assert "A block above stopped" in run(lower)
    expect(upper).to_have_attribute("data-state", "failed")
    expect(upper.locator(".explanation")).to_contain_text("Line 2: This line divides")


def test_a_scratch_block_survives_every_kind_of_accident(visit):
    page = opened(visit, "cost-function/")
    scratch = page.locator(".scratch").last
    page.context.route("**/blocks.zh.json*", lambda route: route.abort(), times=1)
    page.context.route("**/running.js", lambda route: route.abort(), times=1)
    write(scratch, "print(compute_cost(np.array([1.0]), np.array([0.0]), 4, 0))")
    for _ in range(2):
        assert "请再试一次" in run(scratch)
    run(scratch)
    assert printed(scratch) == "8.0\n"  # 4 squared, and halved

    write(scratch, "print(1，2)")
    run(scratch)
    expect(scratch.locator(".explanation code")).to_have_text(["，", ","])

    write(scratch, "for i in range(200_000):\n    print('<img src=x>')\ni + 1")
    assert run(scratch) == "运行完毕。"
    expect(scratch.locator(".last-value")).to_have_text("200000")
    assert scratch.bounding_box()["height"] < 1200
    assert scratch.locator("img").count() == 0

    write(scratch, "while True:\n    pass")
    scratch.locator("button.run").click()
    expect(scratch.locator(".activity")).to_contain_text("按“停止”", timeout=20_000)
    other = printing_blocks(page)[0]
    other.locator("button.run").click()
    expect(other.locator(".activity")).to_contain_text("别的代码在运行")
    press(scratch, "停止")
    assert (finish(scratch), finish(other)) == ("已停止。", "运行完毕。")

    labels = ["Slope $w$", "斜率 $w$", "Slop $w$"]
    figures = [f"plt.hist(x)\nplt.xlabel({label!r})\n" for label in labels]
    write(scratch, "plt.show()\n".join(figures))
    run(scratch)
    expect(scratch.locator("img:visible")).to_have_count(3)
    sources = "images => images.map((image) => decodeURIComponent(image.src))"
    svgs = scratch.locator("img").evaluate_all(sources)
    translated, chinese, other = (re.findall(r' d="[^"]*"', svg) for svg in svgs[::2])
    assert translated == chinese != other
    assert svgs[0] != svgs[1]  # light and dark
    expect(scratch.locator(".last-value")).to_have_count(0)  # xlabel's is of no use

    page.add_script_tag(path=AXE)
    write(scratch, "print('a')  # b\nimport warnings\nwarnings.warn('c')\nunknown")
    run(scratch)
    for scheme in ("default", "slate"):
        page.evaluate(f"document.body.dataset.mdColorScheme = '{scheme}'")
        page.wait_for_timeout(500)
        found = scratch.evaluate("async (node) => (await axe.run(node)).violations")
        assert not found


def test_a_sound_that_a_block_writes_replaces_the_built_one(visit):
    page = opened(visit, "en/cocktail-party/")
    built = page.locator(".lesson-audio[data-cell]").first
    name, file = built.get_attribute("data-cell"), built.get_attribute("data-file")
    block = page.locator(f".cell[data-name={name}]").first
    write(block, f"save_sound({file!r}, np.sin(np.arange(2 * RATE)))")
    seconds = "audio => audio.play().then(() => audio.duration)"
    for _ in range(2):
        run(block)
        assert page.locator(f"[data-file='{file}'] audio").evaluate(seconds) == 2


def test_an_edit_is_kept_across_languages_and_offered_after_a_release(visit, base):
    page = opened(visit)
    block = printing_blocks(page)[0]
    original, key = code_in(block), block.get_attribute("data-key")
    write(block, "mine = 1")
    page.goto(base + "cost-function/")
    expect(block.locator("textarea")).to_have_value("mine = 1")
    expect(block).to_contain_class("stale")

    page.evaluate(f"localStorage['mlsteps.1.basis.{key}'] = 'an older block'")
    page.evaluate("localStorage['mlsteps.1.draft.cost-function/gone'] = 'orphan = 1'")
    page.goto(base + PAGE)
    expect(block).to_contain_text("has changed since you edited it")
    expect(page.locator("details:has-text('no longer runs')")).to_contain_text("orphan")
    assert code_in(block) == original
    press(block, "Use my version")
    assert code_in(block) == "mine = 1"

    page.evaluate(f"localStorage['mlsteps.1.basis.{key}'] = 'an older block'")
    page.reload()
    write(block, "newer = 2")  # the offer is passed over, and still not lost
    page.reload()
    press(block, "Undo restore")
    assert code_in(block) == "mine = 1"


def test_a_click_on_the_code_puts_the_caret_there(visit):
    block = printing_blocks(opened(visit))[0]
    original = code_in(block)
    block.locator("code .nb", has_text="print").last.click(position={"x": 1, "y": 5})
    expect(block.locator(".cm-content")).to_be_focused(timeout=20_000)
    block.page.keyboard.type("#")
    assert code_in(block) == "#print".join(original.rsplit("print", 1))
    enter(block).press("Control+z")
    assert code_in(block) == original


def test_a_chinese_word_is_not_broken_by_the_editors_arrival(visit):
    page = opened(visit, "cost-function/")
    scratch, held = page.locator(".scratch").first, []
    page.context.route("**/runtime/editor.js*", lambda route: held.append(route))
    keyboard = page.context.new_cdp_session(page)

    def compose(letters):
        caret = {"selectionStart": len(letters), "selectionEnd": len(letters)}
        keyboard.send("Input.imeSetComposition", {"text": letters} | caret)

    with page.expect_request("**/runtime/editor.js*"):
        scratch.locator("textarea").fill("# ")
    compose("xielv")
    with page.expect_response("**/runtime/editor.js*"):
        held[0].continue_()
    page.wait_for_timeout(500)
    page.keyboard.insert_text("斜率")
    expect(scratch.locator(".cm-content")).to_be_focused()
    compose("jieju")
    page.keyboard.insert_text("截距")
    expect(scratch.locator(".cm-content")).to_have_text("# 斜率截距")


def test_without_codemirror_the_plain_box_still_keeps_a_draft(visit):
    page = opened(visit)
    page.context.route("**/runtime/editor.js*", lambda route: route.abort(), times=1)
    scratch = page.locator(".scratch").first
    with page.expect_event("requestfailed"):
        scratch.locator("textarea").fill("plain = 1")
    page.locator("h1").click()
    expect(enter(scratch)).to_have_text("plain = 1")


def test_on_a_phone_nothing_covers_the_code_and_on_paper_there_is_no_button(visit):
    page = opened(visit, viewport={"width": 360, "height": 740}, has_touch=True)
    covered = """() => [...document.querySelectorAll(".cell pre>code")].filter((c) => {
      const text = c.getBoundingClientRect();
      const top = text.top + parseFloat(getComputedStyle(c).paddingTop);
      return [...c.closest(".cell").querySelectorAll("button")].some((button) => {
        const box = button.getBoundingClientRect();
        return box.bottom > top && box.top < text.bottom;
      });
    }).length"""
    assert page.locator(".cell pre button").count() > 0
    assert page.evaluate(covered) == 0
    block = printing_blocks(page)[0]
    write(block, "total = " + " + ".join(["something"] * 20))
    scroller = block.locator(".cm-scroller")
    assert scroller.evaluate("node => node.scrollWidth <= node.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.emulate_media(media="print")
    expect(page.locator(".cell .control-button:visible")).to_have_count(0)


def test_the_notebook_view_runs_too(visit):
    page = opened(visit, PAGE + "notebook/")
    block = page.locator(".cell:has(.jp-OutputArea-output > pre)").first
    name = block.get_attribute("data-name")
    built = block.locator(".jp-OutputArea-output > pre").text_content()
    block = page.locator(f".cell[data-name={name}]").first
    run(block)
    assert printed(block) == built
