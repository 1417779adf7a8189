"""The words that the theme shows, which are written once, in English."""

from html import escape

from mkdocs.config.defaults import MkDocsConfig

from lessonkit.course import Course
from lessonkit.pages.search import index_path
from lessonkit.project import line_at

SETTINGS = ("site_name", "site_description", "copyright")
THEME_WORDS = {  # for theme/partials
    "old_browser": "This browser is too old to show the formulas or run the code "
    "reliably. Use Chrome or Edge 112, Firefox 121, Safari (iOS) 16.4, or later.",
    "search": "Search",
    "hint": "A topic, a term or a function",
    "close": "Close",
    "count": "Pages found: {}",
    "none": "Nothing found. Try fewer words.",
    "failed": "The search could not be loaded. Check your connection, and try again.",
}


def theme_words(course: Course, config: MkDocsConfig, language: str) -> dict[str, str]:
    """As HTML, with the settings among them, and the address of the search index."""
    translate = course.interface[language].translate
    words = {
        key: translate(text, "src/lessonkit/site/wording.py", 1)
        for key, text in THEME_WORDS.items()
    }
    settings = course.project.read("mkdocs.yml")
    for key in SETTINGS:
        line = line_at(settings, max(settings.find(config[key]), 0))
        words[key] = translate(config[key], "mkdocs.yml", line)
    escaped = {key: escape(text) for key, text in words.items()}
    return escaped | {"index": index_path(language)}
