from lessonkit.pages.effort import Effort
from lessonkit.pages.timetable import weeks


def test_a_week_takes_whole_lessons_in_order_until_it_is_full():
    lengths = {"a": 40, "b": 50, "c": 15, "long": 120, "d": 45, "e": 50}
    lessons = {slug: Effort(0, 0, 10, length - 10) for slug, length in lengths.items()}
    dealt = [list(week) for week in weeks(lessons, 90)]
    assert dealt == [["a", "b"], ["c"], ["long"], ["d"], ["e"]]
