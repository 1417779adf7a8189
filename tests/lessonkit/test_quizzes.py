import re

from lessonkit.loading import load_course
from lessonkit.pages.quizzes import with_question_ids
from lessonkit.pages.resolve import Resolver

QUIZZES = """
!!! quiz "Is it {{ total:.1f }}?"

    ??? right "Yes"

        It is.

!!! quiz "And this?"

    ??? right "Surely"

        So it is.
"""


def ids(tiny):
    course = load_course(tiny.project)
    html = '<div class="admonition quiz"></div>' * 2
    chinese, english = (
        re.findall(r'id="(\w+)"', with_question_ids(html, Resolver(course, p["first"])))
        for p in course.pages.values()
    )
    assert chinese == english
    return english


def test_a_question_keeps_its_id_in_both_languages_until_it_changes(tiny):
    for path in ("docs/en/first.md", "docs/zh/first.md"):
        tiny.write(path, tiny.project.read(path) + QUIZZES)
    first, second = ids(tiny)
    tiny.edit("docs/zh/first.md", "Surely", "Never")
    same, reworded = ids(tiny)
    tiny.edit("data/numbers.csv", "2", "5")
    recomputed, still_reworded = ids(tiny)
    assert (same, still_reworded) == (first, reworded)
    assert len({first, second, reworded, recomputed}) == 4
