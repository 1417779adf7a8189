"""Deal the main path's lessons into weeks, for a teacher."""

from lessonkit.pages.effort import Effort

Week = dict[str, Effort]  # by slug


def minutes(week: Week) -> int:
    return sum(each.reading + each.practice for each in week.values())


def weeks(lessons: dict[str, Effort], most: int) -> list[Week]:
    """In order, and none split. A lesson longer than `most` minutes stands alone."""
    dealt: list[Week] = []
    for slug, effort in lessons.items():
        if not dealt or minutes(dealt[-1] | {slug: effort}) > most:
            dealt.append({})
        dealt[-1][slug] = effort
    return dealt
