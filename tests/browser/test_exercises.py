import pytest
from playwright.sync_api import expect

from mlsteps.tools.check.exercise import exercise_names
from mlsteps.tools.check.mistakes import mistakes
from tests.mlsteps.tools.check.test_exercises import code_of

PAGE = "en/cost-function/"
CODE = code_of("slice_costs")


@pytest.fixture(autouse=True)
def runtime(site):
    if not (site / "assets/runtime/files.json").is_file():
        pytest.skip("The site was built without Python for the browser: it needs npm")


def submit(page, code, button):
    """The headline and the output, once Python has answered."""
    page.get_by_role("textbox", name="Python").fill(code)
    page.get_by_role("button", name=button, exact=True).click()
    expect(page.locator(".editor .control-button").nth(-3)).to_be_disabled(
        timeout=90_000
    )
    return page.locator(".editor [role=status]").inner_text(), page.locator(
        ".editor-output"
    ).text_content()


def test_run_check_and_stop(visit):
    page = visit(PAGE)
    page.locator(".editor textarea").wait_for()
    fetched = "performance.getEntries().filter(e => /runtime|worker.js/.test(e.name))"
    assert page.evaluate(fetched) == []
    assert submit(page, CODE.starter, "Check")[0] == "Not right yet."
    assert "All right" in submit(page, CODE.starter + CODE.solution, "Check")[0]
    slip = CODE.starter + CODE.solution.replace("/ (2 * m)", "/ 2 * m")
    assert "[wrong-factor]" in submit(page, slip, "Check")[1]
    assert page.get_by_role("link", name="Read again").get_attribute("href") == page.url

    markup = "<img src=x onerror=alert(1)>"
    assert submit(page, f"print({markup!r}, end='')", "Run")[1] == markup
    assert page.locator(".editor img").count() == 0
    assert submit(page, "print(1)\n1 / 0", "Run")[1].startswith("1\n\nline 2: ZeroDiv")
    assert "EOFError" in submit(page, "input()", "Run")[1]

    page.get_by_role("textbox", name="Python").fill("sum(iter(int, 1))")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator(".editor [role=status]")).to_have_text("Running…")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".editor [role=status]")).to_have_text("Stopped.")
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
    box = page.locator(".editor textarea")
    box.fill("first")
    page.reload()
    expect(box).to_have_value("first")
    other = page.context.new_page()
    other.goto(base + "cost-function/")
    other_box = other.locator(".editor textarea")
    expect(other_box).to_have_value("first")
    other_box.fill("second")
    expect(box).to_have_value("second")
    page.locator(".editor").get_by_role("button", name="Reset", exact=True).click()
    expect(box).to_have_value(CODE.starter)
    page.reload()
    page.get_by_role("button", name="Undo reset").click()
    expect(box).to_have_value("second")


def test_the_editor_indents_and_lets_the_keyboard_leave(visit):
    page = visit(PAGE)
    box = page.locator(".editor textarea")
    box.fill("")
    box.press_sequentially("if x:\ny")
    box.press("Enter")
    box.press("Tab")
    expect(box).to_have_value("if x:\n    y\n        ")
    box.press("Escape")
    box.press("Tab")
    expect(page.get_by_role("button", name="Run", exact=True)).to_be_focused()
