import pytest

from tests.course import finished_run
from tests.lessons import every_number


def pytest_pycollect_makeitem(collector, name):
    """A file that defines `expected()` also gets the tests of every_number.py."""
    if name == "expected":
        return [
            pytest.Function.from_parent(collector, name=test, callobj=function)
            for test, function in vars(every_number).items()
            if test.startswith("test_")
        ]


@pytest.fixture(scope="module")
def slug(request):
    """Of the lesson that the test file is named after."""
    return request.path.stem.removeprefix("test_").replace("_", "-")


@pytest.fixture(scope="module")
def lesson(slug):
    return finished_run(slug)


@pytest.fixture(scope="module")
def figure(lesson):
    """`figure("cell")` is a list with a `Plot` for each set of axes."""
    return lambda cell: lesson.cells[cell].figure.axes
