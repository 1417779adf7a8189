"""Each kind of fault is reported with its file and line."""

import contextlib

import pytest

from lessonkit.loading import load_course
from lessonkit.pages.assets import download_stem
from lessonkit.pages.render import PageRenderer
from lessonkit.running import lessons

SCRIPT, MATHS, PAGE = "lessons/first.py", "src/tiny/maths.py", "docs/en/first.md"
CHINESE = "docs/zh/first.md"
WORDS = "locales/zh/lessons/first.toml"


def problems(tiny, only=None):
    course = load_course(tiny.project, only)
    for pages in course.pages.values():
        PageRenderer(course, pages["first"], str).markdown()
    ours = ("mkdocs.yml", "locales/zh/interface.toml")  # used by the hooks, not here
    return [str(p) for p in course.all_problems() if p.path not in ours]


def test_a_sound_course_has_none(tiny):
    assert problems(tiny) == []


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (SCRIPT, "print(total)", "print(1 / 0)", f"{SCRIPT}:12: ZeroDivisionError"),
        (SCRIPT, "print(total)", "print(total", f"{SCRIPT}:12: SyntaxError"),
        (SCRIPT, "print(total)", "np.log(0 * total)", f"{SCRIPT}:12: RuntimeWarning"),
        (SCRIPT, "# %% sum", "# %% sum expects=RuntimeWarning", f"{SCRIPT}:5: no Run"),
        (SCRIPT, "print(total)", "import os; print(1)", f"{SCRIPT}:12: put each"),
        (SCRIPT, "print(total)", "import os\nos._exit(1)", f"{SCRIPT}:1: the lesson's"),
        (SCRIPT, "print(total)", "print(total)  # so far", f"{SCRIPT}:12: no transl"),
        (SCRIPT, "numbers.csv", "gone.csv", f"{SCRIPT}:3: there is no data/gone.csv"),
        (
            SCRIPT,
            "plt.plot",
            "from tiny.maths import double\nplt.plot",
            f"{SCRIPT}:16: an earlier",
        ),
        (SCRIPT, '"Time")', '"Time", size=4)', f"{SCRIPT}:18: text too small"),
        (MATHS, "2 * x", "2 * y", f"{MATHS}:3: NameError"),
        (WORDS, "时间", "龘", f"{SCRIPT}:18: UserWarning: Glyph"),
        (WORDS, '"Time"', '"Tim"', f"{WORDS}:2: unused entry"),
        (WORDS, '"时间"', "时间", f"{WORDS}:2: Invalid"),
        (PAGE, "total:.1f", "totl:.1f", f"{PAGE}:11: the lesson records no value totl"),
        (PAGE, "total:.1f", "total", f"{PAGE}:11: say how to round"),
        (PAGE, "code sum", "code some", f"{PAGE}:7: the lesson has no cell some"),
        (PAGE, "{{ code sum }}", "", f"{PAGE}:13: cell sum must come next"),
        (PAGE, "x^2", r"\frac{1}", f"{PAGE}:11: bad formula"),
        (PAGE, "x^2$", "x^2", f"{PAGE}:11: bad formula"),
        (PAGE, "x^2", r"\aleph", f"{PAGE}:11: math.woff2 has no glyph"),
        (PAGE, "x^2", "x^3", f"{PAGE}:11: docs/zh/first.md lacks this: formula"),
        (PAGE, "index.md", "gone.md", f"{PAGE}:11: broken link"),
        (PAGE, "index.md", "index.md#gone", f"{PAGE}:11: broken link"),
        (PAGE, "TOTAL", "32.07", f"{PAGE}:11: 32.07 is typed in"),
        (PAGE, "TOTAL", "See Lesson 7:", f"{PAGE}:11: 'Lesson 7' has a typed number"),
        (CHINESE, "TOTAL", "见第 7 课", f"{CHINESE}:11: '第 7 课' has a typed"),
        (CHINESE, "TOTAL", "见第七课", f"{CHINESE}:11: '第七课' has a typed"),
        (SCRIPT, "print(total)", "# lesson 2", f"{SCRIPT}:12: 'lesson 2' has a typed"),
        (PAGE, "TOTAL", "{{ lesson gone }}", f"{PAGE}:11: course.toml has no lesson"),
        (PAGE, "`np.loadtxt`", "it", f"{PAGE}:7: open code uses np.loadtxt"),
        (SCRIPT, "print(total)", "record(a=1)", f"{SCRIPT}:12: move this below"),
        (SCRIPT, "print(total)", 'print("Total", total)', f"{SCRIPT}:12: no transl"),
        ("course.toml", '"first"', '"other"', "course.toml:1: first is not listed"),
    ],
)
def test_a_fault_names_its_place(tiny, path, old, new, expected):
    tiny.edit(path, old, new)
    found = problems(tiny)
    assert any(problem.startswith(expected) for problem in found), found


@pytest.mark.parametrize(
    ("order", "use", "is_fault"),
    [
        ('"first", "second"', "Widgets", True),
        ('"first", "second"', "[Widgets](second.md)", False),
        ('"second", "first"', "Widgets", False),
    ],
)
def test_a_term_may_not_be_used_before_its_lesson(tiny, order, use, is_fault):
    tiny.edit("course.toml", '"first"', order)
    for language in ("en", "zh"):
        tiny.write(f"docs/{language}/second.md", "# Second\n")
        tiny.write(f"docs/{language}/terms/second.md", "### Widget · 小件 {#w}\n\nA.\n")
    tiny.edit(PAGE, "TOTAL", use)
    fault = f"{PAGE}:11: 'Widgets' is introduced only in second"
    assert (fault in problems(tiny)) == is_fault


def test_numbers_titles_and_download_names_follow_the_list(tiny):
    tiny.edit("course.toml", '"first"', '"second", "first"')
    tiny.edit("course.toml", "[start]", 'optional = ["first"]\n[start]')
    tiny.write("docs/en/second.md", "# Second\n{{ Lesson first }}, {{ title first }}")
    tiny.write("docs/zh/second.md", "# 第二\n{{ lesson first }}")
    pages = load_course(tiny.project).pages
    written = "[Lesson 2](first.md), [2. First ☆](first.md)"
    assert pages["en"]["second"].parts[0].text.endswith(written)
    assert pages["zh"]["second"].parts[0].text.endswith("[第 2 课](first.md)")
    assert download_stem(pages["en"]["first"]) == "lesson_02_first"


def test_one_run_prints_in_each_language_what_that_languages_code_would(tiny, capsys):
    code = 'name = "sum"\nprint(f"The {name:>4} is {total:.2f} {{!}}")'
    tiny.edit(SCRIPT, "print(total)", code)
    entries = '"print:sum" = "和"\n"print:The {} is {} {{!}}" = "{1} 是{0}{{！}}"\n'
    tiny.write(WORDS, tiny.project.read(WORDS) + entries)
    cell = lessons.run_lesson(tiny.project, "first").cells["sum"]
    assert cell.output == {"en": "The  sum is 6.00 {!}\n", "zh": "6.00 是   和{！}\n"}
    with contextlib.chdir(tiny.root / "data"):
        exec(cell.code["zh"], {})
    assert capsys.readouterr().out == cell.output["zh"]


def test_an_errors_message_needs_a_translation_too(tiny):
    tiny.edit(SCRIPT, "print(total)", 'if not total:\n    raise ValueError("No rows")')
    assert any("No rows" in problem for problem in problems(tiny))
    tiny.write(WORDS, tiny.project.read(WORDS) + '"print:No rows" = "没有数据"\n')
    cell = lessons.run_lesson(tiny.project, "first").cells["sum"]
    assert 'raise ValueError("没有数据")' in cell.code["zh"]


@pytest.mark.parametrize(
    ("path", "old", "new", "page"),
    [
        (PAGE, "TOTAL", "32.07", "first"),
        (PAGE, "# First", "First", "first"),
        (WORDS, '"Time" =', '"Spare" = "余"\n"Time" =', "first"),
        (MATHS, "2 * x", "2 * x  # twice over", "first"),
        ("docs/en/terms/first.md", "A thing", "32.07", "first"),
        ("docs/en/terms/first.md", "A thing", "32.07", "glossary"),
    ],
)
def test_a_partial_build_shows_the_faults_of_its_own_pages(tiny, path, old, new, page):
    """The page `maths` is named like the module, and has nothing to do with it."""
    tiny.edit("course.toml", '"index"', '"index", "maths", "glossary"')
    for language in ("en", "zh"):
        tiny.write(f"docs/{language}/maths.md", "# Maths\n\n{{ first/total:.0f }}\n")
        tiny.write(f"docs/{language}/glossary.md", "# Terms\n\n{{ terms all }}\n")
        tiny.write(f"docs/{language}/terms/first.md", "### W · 件 {#w}\n\nA thing\n")
    tiny.edit(path, old, new)
    assert any(problem.startswith(path) for problem in problems(tiny, [page]))
    assert problems(tiny, ["maths"]) == []


def test_a_missing_page_is_a_fault(tiny):
    (tiny.root / "docs/zh/first.md").unlink()
    assert "docs/zh/first.md:1: this translation is missing" in problems(tiny)


def test_an_expected_warning_is_shown_and_is_no_fault(tiny):
    tiny.edit(SCRIPT, "# %% sum", "# %% sum expects=RuntimeWarning")
    tiny.edit(SCRIPT, "print(total)", "total / 0")
    assert problems(tiny) == []
    assert (
        "divide by zero"
        in lessons.run_lesson(tiny.project, "first").cells["sum"].warnings
    )


def test_an_endless_lesson_is_stopped(tiny, monkeypatch):
    monkeypatch.setattr(lessons, "TIME_LIMIT", 1)
    tiny.edit(SCRIPT, "print(total)", "while True: pass")
    assert "more than 1 seconds" in problems(tiny)[0]


def test_a_fault_fails_only_the_strict_build(tiny):
    assert tiny.mkdocs("build", "--strict").returncode == 0
    tiny.edit(SCRIPT, "print(total)", "print(1 / 0)")
    strict = tiny.mkdocs("build", "--strict")
    assert strict.returncode == 1 and f"{SCRIPT}:12: ZeroDivisionError" in strict.stderr
    assert tiny.mkdocs("build").returncode == 0
    page = tiny.project.read("site/en/first/index.html")
    assert "ZeroDivisionError" in page and "TOTAL 6.0" not in page


def test_without_npm_the_build_says_so_and_goes_on(tiny):
    tiny.write("src/tiny/exercises/__init__.py", "")
    result = tiny.mkdocs("build", "--strict", PATH="", MLSTEPS_REQUIRE_ALL="false")
    assert result.returncode == 0 and result.stderr.count("npm is not working") == 1
    assert tiny.mkdocs(
        "build", "--strict", PATH="", MLSTEPS_REQUIRE_ALL="true"
    ).returncode
