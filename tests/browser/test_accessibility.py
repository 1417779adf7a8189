import pytest

from tests.browser.hands import assert_accessible, settle
from tests.site.pages import PAGES


@pytest.mark.parametrize("path", [*PAGES, "cost-function/notebook/", "404.html"])
def test_axe_finds_nothing_serious_in_either_theme(visit, path):
    page = visit(path, reduced_motion="reduce")
    settle(page)
    assert_accessible(page)
