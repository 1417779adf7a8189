import pytest
from playwright.sync_api import expect

from mlsteps.tools.check.exercise import exercise_names
from mlsteps.tools.check.mistakes import mistakes
from tests.browser.hands import code_in, enter, finish, write
from tests.mlsteps.tools.check.test_exercises import code_of

PAGE = "en/cost-function/"
CODE = code_of("slice_costs")

pytestmark = pytest.mark.usefixtures("runtime")


def press(editor, name):
    editor.get_by_role("button", name=name, exact=True).click()


def submit(page, code, button):
    """The headline and the output, once Python has answered."""
    editor = page.locator(".editor")
    write(editor, code)
    press(editor, button)
    return finish(editor), editor.locator(".editor-output").text_content()


def test_run_check_and_stop(visit):
    page = visit(PAGE)
    editor = page.locator(".editor")
    editor.locator("textarea").wait_for()
    fetched = "performance.getEntries().filter(e => /runtime|worker.js/.test(e.name))"
    assert page.evaluate(fetched) == []
    assert submit(page, CODE.starter, "Check")[0] == "Not right yet."
    expect(page.locator(".exercise .tick")).to_have_count(0)
    assert "All right" in submit(page, CODE.starter + CODE.solution, "Check")[0]
    later = page.context.new_page()
    later.goto(page.url)
    for each in (page, later):
        expect(each.locator(".exercise .tick")).to_have_text("✓ Passed")
    later.close()
    press(editor, "Reset")
    expect(editor).not_to_contain_text("All right")
    slip = CODE.starter + CODE.solution.replace("/ (2 * m)", "/ 2 * m")
    report = submit(page, slip, "Check")[1]
    assert "[wrong-factor]" in report and "`" not in report
    assert page.get_by_role("link", name="Read again").get_attribute("href") == page.url

    markup = "<img src=x onerror=alert(1)> `a`"
    assert submit(page, f"print({markup!r}, end='')", "Run")[1] == markup
    assert page.locator(".editor img").count() == 0
    assert submit(page, "print(1)\n1 / 0", "Run")[1].startswith("1\n\nline 2: ZeroDiv")
    assert "EOFError" in submit(page, "input()", "Run")[1]
    explanation, output = (
        editor.locator(".explanation"),
        editor.locator(".editor-output"),
    )
    expect(explanation.locator("code")).to_have_text("input()")
    assert explanation.bounding_box()["y"] < output.bounding_box()["y"]

    write(editor, "sum(iter(int, 1))")
    page.keyboard.press("Shift+Enter")
    expect(editor.get_by_role("status")).to_have_text("Running…")
    press(editor, "Stop")
    assert finish(editor) == "Stopped."
    assert submit(page, "print(6 * 7)", "Run")[1] == "42\n"


def test_every_solution_passes_in_the_browsers_python(visit):
    page = visit(PAGE)
    ask = """async (request) => {
      const script = new URL("../../assets/js/python/client.js", location);
      const { callPython } = await import(script);
      const { runtime } = document.querySelector(".editor").dataset;
      const name = "mlsteps.tools.check.browser.answer";
      return (await callPython(runtime, name, request)).status;
    }"""
    for name in exercise_names():
        code = code_of(name, "zh")
        request = {"action": "check", "name": name, "language": "zh"}
        assert page.evaluate(ask, request | {"code": code.starter}) == 1, name
        assert (
            page.evaluate(ask, request | {"code": code.starter + code.solution}) == 0
        ), name


def test_the_mistakes_page_checks_pasted_code(visit):
    mistake = mistakes()["sequential-update"]
    code = (
        "import pandas\nimport numpy as np\nx = pandas.read_csv('a')\n" + mistake.code
    )
    assert "[sequential-update]" in submit(visit("en/mistakes/"), code, "Check")[1]


def test_a_missing_runtime_file_is_reported(visit):
    page = visit(PAGE)
    page.context.route("**/numpy.zip*", lambda route: route.abort())
    assert "could not run" in submit(page, "print(1)", "Run")[0]


def test_a_draft_survives_reload_language_second_tab_and_reset(visit, base):
    page = visit(PAGE)
    editor = page.locator(".editor")
    write(editor, "first")
    page.reload()
    expect(enter(editor)).to_have_text("first")
    other = page.context.new_page()
    other.goto(base + "cost-function/")
    expect(other.locator(".editor textarea")).to_have_value("first")
    write(other.locator(".editor"), "second")
    expect(editor.get_by_role("textbox")).to_have_text("second")
    press(editor, "Reset")
    assert code_in(editor) == CODE.starter
    page.reload()
    press(editor, "Undo reset")
    assert code_in(editor) == "second"


def test_no_mix_of_reset_undo_and_typing_loses_a_draft(visit):
    format_1 = """localStorage["mlsteps.1.last"] ?? Object.assign(localStorage, {
      "mlsteps.1.draft.slice_costs": "draft", "mlsteps.1.undo.slice_costs": "undo" })"""
    page = visit(PAGE, before=f"if (location.host) {format_1}")
    editor, drafts = page.locator(".editor"), {"draft", "undo"}
    expect(editor.locator("textarea")).to_have_value("draft")
    for number, undos in enumerate([0, 0, 1, 3]):
        press(editor, "Reset")
        write(editor, f"typed {number}")
        drafts.add(f"typed {number}")
        for _ in range(undos):
            press(editor, "Undo reset")
    page.reload()
    found = set()
    for _ in drafts:
        press(editor, "Undo reset")
        found.add(code_in(editor))
    assert found == drafts


def test_a_full_storage_keeps_the_draft_that_reset_could_not_put_aside(visit):
    page = visit(PAGE)
    editor = page.locator(".editor")
    write(editor, "precious")
    page.evaluate("""() => {
      const { setItem } = Storage.prototype;
      Storage.prototype.setItem = function (key, value) {
        if (key.includes("undo")) throw Error("full");
        setItem.call(this, key, value);
      };
    }""")
    press(editor, "Reset")
    write(editor, "x")
    expect(editor).to_contain_text("cannot save your draft")
    page.reload()
    expect(editor.locator("textarea")).to_have_value("precious")


def test_the_editor_indents_and_lets_the_keyboard_leave(visit):
    page = visit(PAGE)
    editor = page.locator(".editor")
    write(editor, "")
    page.keyboard.type("if x:\ny\nelse:\n")
    page.keyboard.press("Tab")
    assert code_in(editor) == "if x:\n    y\nelse:\n        "
    colour = "node => getComputedStyle(node).color"
    keyword = editor.locator(".cm-line > span").first
    assert keyword.evaluate(colour) != editor.locator(".cm-line").first.evaluate(colour)
    for key in ("Escape", "Tab", "Shift+Tab", "Tab"):  # out, back in, and straight out
        page.keyboard.press(key)
    expect(editor.get_by_role("button", name="Run", exact=True)).to_be_focused()
