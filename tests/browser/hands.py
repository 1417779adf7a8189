"""What the tests do with a page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.oracles import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
# Each kind of key that the first release stored. Every later release must open them.
FORMAT_1 = {
    "finished.cost-function": "yes",
    "last": "cost-function",
    "draft.slice_costs": "草稿",
    "undo.slice_costs": "before Reset",
}


def holding(entries):
    """A script for `visit`'s `before`: the browser holds these at its first visit."""
    own = json.dumps({f"mlsteps.1.{key}": text for key, text in entries.items()})
    is_new = "location.host && !localStorage.length"
    return f"if ({is_new}) Object.assign(localStorage, {own})"


def stored(page):
    items = page.evaluate("Object.entries(localStorage)")
    return {k.removeprefix("mlsteps.1."): v for k, v in items if "mlsteps.1." in k}


def choose(quiz, verdict):
    quiz.locator(f"> .{verdict}:not([open]) > summary").first.click()


def call(page, module, function, *arguments):
    """The result of a function that a file under assets/js exports."""
    return page.evaluate(
        """async ([module, name, args]) => {
          const scripts = new URL("js/", document.querySelector("link[rel=icon]").href);
          return (await import(new URL(module, scripts)))[name](...args);
        }""",
        [module, function, list(arguments)],
    )


def tasks_done(box):
    items = box.locator(":scope > ol > li").all()
    return ["done" in (item.get_attribute("class") or "") for item in items]


def centre(locator):
    locator.evaluate("node => node.scrollIntoView({block: 'center'})")
    area = locator.bounding_box()
    return area["x"] + area["width"] / 2, area["y"] + area["height"] / 2


def drag(handle, right, down):
    x, y = centre(handle)
    mouse = handle.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + right, y + down, steps=4)
    mouse.up()


def drag_by_touch(handle, right, down):
    x, y = centre(handle)
    session = handle.page.context.new_cdp_session(handle.page)
    moves = [{"x": x + right * i / 4, "y": y + down * i / 4} for i in range(5)]
    events = [("touchStart", moves[:1]), *(("touchMove", [m]) for m in moves[1:])]
    for kind, points in [*events, ("touchEnd", [])]:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def settle(page):
    """Load every figure, start every playground and open every fold."""
    page.evaluate("""() => {
      for (const fold of document.querySelectorAll("details")) fold.open = true;
      const shown = [...document.images].filter((image) => image.checkVisibility());
      for (const image of shown) image.loading = "eager";
      return Promise.all(shown.map((image) => image.decode()));
    }""")
    expect(page.locator(".stage:not(:has(.live))")).to_have_count(0)
    expect(page.locator(".editor:not([data-runtime='']):not(.started)")).to_have_count(
        0
    )
    expect(page.locator("[data-blocks]:not(.started)")).to_have_count(0)


def enter(box):
    """Go into the editor of a block or an exercise, and wait for CodeMirror."""
    expect(box).to_contain_class("started")
    if box.locator("button.edit").is_visible():
        box.locator("button.edit").click()
    box.get_by_role("textbox").focus()
    expect(box.locator(".cm-content")).to_be_focused(timeout=20_000)
    return box.locator(".cm-content")


def write(box, code):
    enter(box).press("Control+a")
    box.page.keyboard.press("Delete")
    box.page.keyboard.insert_text(code)


def code_in(box):
    """The text in a block's or an exercise's editor, plain or CodeMirror."""
    return box.locator(".code-input").evaluate(
        """node => node.querySelector("textarea")?.value ??
          [...node.querySelectorAll(".cm-line")].map(l => l.textContent).join("\\n")"""
    )


def finish(box):
    """Wait for Python's answer, and return the status line."""
    expect(box).to_have_attribute(
        "data-state", re.compile("done|fail"), timeout=180_000
    )
    return box.locator(".activity").inner_text()


def run(block):
    block.locator("button.run").click()
    return finish(block)


def printed(block):
    return "".join(block.locator(".lesson-output").all_text_contents())


def assert_accessible(page, resize=True):
    """axe-core finds nothing serious: light on a computer, and dark on a phone."""
    if not AXE.is_file():
        pytest.skip("axe-core is missing: run `npm install`")
    page.add_script_tag(path=AXE)
    for scheme, width in [("default", 1280), ("slate", 360)]:
        if resize:
            page.set_viewport_size({"width": width, "height": 740})
        violations = page.evaluate(
            """async (scheme) => {
              document.body.dataset.mdColorScheme = scheme;
              await new Promise((resolve) => setTimeout(resolve, 100));
              for (const animation of document.getAnimations()) animation.finish();
              const { violations } = await axe.run({ resultTypes: ["violations"] });
              return violations
                .filter(({ impact }) => ["serious", "critical"].includes(impact))
                .map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary]);
            }""",
            scheme,
        )
        assert not violations, (scheme, violations)
