"""The stylesheets keep to what the browsers that `setup` names can read.

The versions are those of MDN's browser-compat-data 8.1.9.
"""

import pytest
import tinycss2

from lessonkit.site.styles import parse
from tests.oracles import ROOT

SHEETS = sorted(ROOT.glob("docs/assets/*.css"))
# Without the prefix, these need Chrome 120, 120 and 136, and a Safari after 27.
NEED_A_PREFIX = {"mask", "mask-image", "print-color-adjust", "user-select"}


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda p: p.name)
def test_newer_css_has_a_form_that_the_oldest_browsers_know(sheet):
    for rule in parse(sheet.read_text(encoding="utf-8")):
        declared = tinycss2.parse_declaration_list(rule.body, True, True)
        names = [each.name for each in declared if each.type == "declaration"]
        assert all(f"-webkit-{n}" in names for n in NEED_A_PREFIX & set(names)), rule
        # A spoken form, after a slash, needs Firefox 128 or Safari 17.4. A rule for
        # one language falls back on the rule for both.
        if '" / "' in rule.body and ":lang" not in rule.selector:
            assert names.count("content") == 2, rule
