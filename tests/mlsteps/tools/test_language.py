import ast
import string
import tomllib

import pytest

from lessonkit.browser.stand_ins.absent import absent
from lessonkit.running.exercises import exercise_catalogue, read_exercise
from mlsteps.tools.check.exercise import exercise_names, find_exercise
from mlsteps.tools.check.mistakes import WORDS, table
from mlsteps.tools.language import system_language, translations
from tests.course import PROJECT
from tests.oracles import ROOT


def refusals():
    """Those of the page's matplotlib, which are translated when they are shown."""
    for path in (ROOT / "src/lessonkit/browser").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("NotImplementedError"), [ast.Constant(text)]):
                    yield text
                case ast.Call(ast.Name("absent"), [ast.Constant(what)]):
                    with pytest.raises(NotImplementedError) as refusal:
                        absent(what)()
                    yield str(refusal.value)


def messages():
    yield from refusals()
    for path in sorted((ROOT / "src/mlsteps").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("_"), [ast.Constant(text)]):
                    yield text
    for name in exercise_names():
        yield from filter(None, (s.explanation for s in find_exercise(name).slips))
        path = f"src/mlsteps/exercises/{name}.py"
        catalogue = exercise_catalogue(PROJECT, "zh", path)
        read_exercise(PROJECT, path, catalogue)
        yield from (entry.key for entry in catalogue.used)
    yield from (mistake[word] for mistake in table().values() for word in WORDS)


def keys(pattern):
    files = (ROOT / "src/mlsteps/tools/locales/zh").glob(pattern)
    return [key for path in files for key in tomllib.loads(path.read_text("utf-8"))]


def fields(text):
    return {field for _, field, _, _ in string.Formatter().parse(text)} - {None}


def test_each_message_is_translated_and_each_translation_is_used():
    """The strict build does the same for the comments of the taught code."""
    assert {*messages(), *keys("code/*")} == set(translations("zh"))


def test_translations_keep_their_fields():
    for english, chinese in translations("zh").items():
        assert fields(english) == fields(chinese), english


def test_no_message_is_translated_twice():
    shipped = keys("*.toml") + keys("exercises/*")
    assert len(shipped) == len(set(shipped))


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_TW"}, "zh"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
    ],
)
def test_the_language_follows_the_locale(monkeypatch, variables, language):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == language
