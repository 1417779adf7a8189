"""The browser's own Python gives the verdicts that this machine's gives.

It is a newer Python, with 32-bit integers. It has no pandas, SciPy or scikit-learn,
so those are hidden here too.
"""

import sys
import tomllib

import pytest

from mlsteps.tools.check.browser import answer
from mlsteps.tools.check.exercise import exercise_names, find_exercise
from tests.course import LESSONS, finished_run
from tests.mlsteps.tools.check import (
    test_hidden_mistakes,
    test_programs,
    test_true_verdicts,
)
from tests.mlsteps.tools.check.test_exercises import ANSWERS, changed, code_of
from tests.mlsteps.tools.check.test_page_answers import ERRORS
from tests.oracles import ROOT

# It does not wait for the answers, so that this machine can work out its own meanwhile.
ASK = """async (requests) => {
  const client = new URL("../../assets/js/python/client.js", location);
  const { callPython } = await import(client);
  const { runtime } = document.querySelector("[data-runtime]").dataset;
  const name = "mlsteps.tools.check.browser.answer";
  const failure = (error) => ({ status: error.message, mistakes: [], explanation: "" });
  window.answers = (async () => {
    const found = [];
    for (const request of requests) {
      const call = callPython(runtime, name, request, { seconds: 120 });
      found.push(await call.catch(failure));
    }
    return found;
  })();
}"""


def corpus():
    for path in sorted((ROOT / "tests/mlsteps/tools/check").glob("programs*.toml")):
        for name, program in tomllib.loads(path.read_text("utf-8")).items():
            code = (
                f"{test_programs.NOISE}{program['code']}\n{program.get('script', '')}"
            )
            yield name, code, ""
            for number, (_, *changes) in enumerate(program.get("wrong", [])):
                wrong = code
                for old, new in zip(changes[::2], changes[1::2], strict=True):
                    wrong = wrong.replace(old, new)
                yield f"{name}, wrong {number}", wrong, ""


def exercises():
    for name in exercise_names():
        yield f"{name}, starter", code_of(name, "zh").starter, name
        yield f"{name}, solution", changed(name), name
        for slip in find_exercise(name).slips:
            yield f"{name}, {slip.mistake}", changed(name, slip.old, slip.new), name
        for changes in ANSWERS.get(name, {}).get("right", []):
            yield f"{name}, {changes}", changed(name, *changes), name
    yield (
        "blocks joined",
        changed("solve_in_blocks", *ANSWERS["solve_in_blocks"]["wrong"][1]),
        "solve_in_blocks",
    )


def lessons():
    for slug in LESSONS:
        cells = finished_run(slug).cells.values()
        yield slug, "\n".join(cell.code["zh"] for cell in cells), ""


def every_case():
    """Numbered, since two slips of one exercise may have the same name."""
    for number, (label, *case) in enumerate([*corpus(), *exercises(), *lessons()]):
        yield f"{number}: {label}", *case
    for label, (code, _, _) in test_true_verdicts.CASES.items():
        yield label, test_true_verdicts.DATA + code, ""
    for label, (code, old, new, *_) in test_hidden_mistakes.PROGRAMS.items():
        yield label, test_hidden_mistakes.DATA + code, ""
        yield f"{label}, wrong", test_hidden_mistakes.DATA + code.replace(old, new), ""


def request(action, code, name=""):
    return {"action": action, "code": code, "name": name, "language": "en"}


def gist(found):
    return found["status"], found["mistakes"]


def test_the_browser_agrees_with_this_machine(visit, site, monkeypatch):
    if not (site / "assets/runtime/files.json").is_file():
        pytest.skip("The site was built without Python for the browser: it needs npm")
    cases = {label: request("check", code, name) for label, code, name in every_case()}
    page = visit("en/mistakes/")
    page.evaluate(ASK, [*cases.values(), *(request("run", e[0]) for e in ERRORS)])
    for library in ("pandas", "scipy", "sklearn"):
        monkeypatch.setitem(sys.modules, library, None)
    here = {label: gist(answer(each)) for label, each in cases.items()}
    there = iter(page.evaluate("window.answers"))
    assert {label: gist(next(there)) for label in cases} == here
    for (_, english, _), found in zip(ERRORS, there, strict=True):
        assert english in found["explanation"]
