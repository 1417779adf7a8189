"""The HTML templates, speaking a page's language."""

import functools
from pathlib import Path
from typing import Any

import jinja2
import pygments
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from pygments.token import Token

from lessonkit.catalogue import Catalogue
from lessonkit.reuse import remembered

# Most tokens are of these kinds. A tag round each would only make the page heavier.
UNCOLOURED = {Token.Name, Token.Punctuation, Token.Operator, Token.Text.Whitespace}
LEXER, FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)
SOURCE = Path(__file__).parents[2]
FOLDERS = sorted(SOURCE.glob("lessonkit/*/templates"))
ENVIRONMENT = jinja2.Environment(
    loader=jinja2.FileSystemLoader(FOLDERS),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)


@remembered
def highlight(code: str) -> Markup:
    tokens = [
        (Token.Text if kind in UNCOLOURED else kind, text)
        for kind, text in LEXER.get_tokens(code)
    ]
    return Markup(pygments.format(tokens, FORMATTER))


ENVIRONMENT.filters["highlight"] = highlight


@functools.cache
def english_texts() -> list[tuple[str, str, int]]:
    """Every `_("text")` in the templates, with its path and line."""
    texts = []
    for path in sorted(path for folder in FOLDERS for path in folder.glob("*.html")):
        tree = ENVIRONMENT.parse(path.read_text(encoding="utf-8"))
        for call in tree.find_all(jinja2.nodes.Call):
            if getattr(call.node, "name", None) == "_":
                where = f"src/{path.relative_to(SOURCE).as_posix()}", call.lineno
                texts.append((call.args[0].as_const(), *where))
    return texts


def interface_text(catalogue: Catalogue) -> dict[str, str]:
    """All of it, whether or not a page needs it today."""
    return {found[0]: catalogue.translate(*found) for found in english_texts()}


def macros(words: dict[str, str]) -> Any:
    """The macros of fragments.html, as attributes."""
    return ENVIRONMENT.get_template("fragments.html").make_module({"_": words.get})
