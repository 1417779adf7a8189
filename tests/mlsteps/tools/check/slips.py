"""Try a program that is right, and then the same with one slip put in."""

from mlsteps.tools.check.report import details
from mlsteps.tools.check.runner import check
from mlsteps.tools.check.source import Source


def assert_right_until_the_slip(head, code, old, new, status, words):
    right = check(Source([head + code]))
    assert right.status == 0, details(right)
    assert old in code
    wrong = check(Source([head + code.replace(old, new)]))
    assert wrong.status == status and words in details(wrong), details(wrong)
