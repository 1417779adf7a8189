"""The language of the tools' messages. English is in the code; Chinese in locales/."""

import contextvars
import functools
import locale
import os
import tomllib
from pathlib import Path
from typing import Any

from mlsteps.tools.translation import look_up

LANGUAGES = ("zh", "en")
LANGUAGE = contextvars.ContextVar("language", default="en")


def system_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


@functools.cache
def translations(language: str) -> dict[str, str]:
    table: dict[str, str] = {}
    for path in sorted((Path(__file__).parent / "locales" / language).rglob("*.toml")):
        table |= tomllib.loads(path.read_text(encoding="utf-8"))
    return table


def _(english: str, /, **values: Any) -> str:
    """The message in the current language, with its {fields} filled in."""
    found = look_up(translations(LANGUAGE.get()), english)
    text = found[1] if found else english
    return text.format(**values) if values else text


def page_path(slug: str = "") -> str:
    prefix = "" if LANGUAGE.get() == LANGUAGES[0] else f"{LANGUAGE.get()}/"
    return f"{prefix}{slug}/" if slug else prefix


def lesson_pointer(slug: str) -> str:
    """Where `mlsteps serve` shows a lesson."""
    url = f"http://127.0.0.1:8000/{page_path(slug)}"
    return _("Lesson: {url} (after `mlsteps serve`)", url=url)


class InputError(ValueError):
    """What the user gave cannot be used. The message says why, in one line."""
