from lessonkit.site.scripts import without_comments


def test_only_comments_on_lines_of_their_own_are_dropped():
    code = '/** @type {A} */ (a).go("http://b"); // c\nconst d = "/** e */";\n'
    comments = "// One.\n  /**\n   * Two * 2.\n   */\n/** Three. */\n"
    assert without_comments(comments + code + comments + code) == code + code
