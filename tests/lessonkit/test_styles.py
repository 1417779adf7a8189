from lessonkit.site.styles import names_in_html, names_in_script, restyled, whole_sheet

CSS = """
:root { --md-used: red; --md-idle: url("a;b"); }
.a, .gone { color: var(--md-used) }
kbd { color: blue }
[dir=rtl] .a { margin: 0 }
@media (min-width: 9em) { .a:hover, .later:not(.gone) { top: 0 } .gone { top: 1px } }
.scripted[data-state] { top: 2px }
"""
PAGE = """<head><link rel="stylesheet" href="1.css">
<link rel="stylesheet" href="2.css"></head><body dir="ltr"><h1 class="a">T</h1>
<p>Opening</p>
<h2 class="later">More</h2>"""


def test_the_sheet_keeps_just_the_rules_that_can_match():
    names = names_in_html(PAGE) | names_in_script('box.className = "scripted"')
    sheet = whole_sheet(CSS, names)
    assert sheet.startswith(
        ":root{--md-used: red; }.a{color: var(--md-used)}"
        "@media (min-width: 9em){.a:hover,.later:not(.gone){top: 0}}"
        ".scripted[data-state]{top: 2px}"
    )


def test_a_page_carries_the_rules_of_its_opening_and_links_the_rest_below():
    head, body = restyled(PAGE, CSS, "all.css").split("</head>")
    assert ".a{color" in head and "later" not in head and "<link" not in head
    assert '<p>Opening</p>\n<link rel="stylesheet" href="all.css"><h2' in body
