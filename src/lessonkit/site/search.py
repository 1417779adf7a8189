"""Give each language its own search index: half the download, and no mixed results."""

import json
from pathlib import Path
from typing import Any

from lessonkit.project import LANGUAGES, url_prefix

INDEX = "search/search_index.json"

Entry = dict[str, Any]


def split_index(site: Path, more: list[Entry]) -> dict[str, list[Entry]]:
    """`more` joins the index. Returns all the entries, by their page's address."""
    whole = json.loads((site / INDEX).read_text(encoding="utf-8"))
    remaining = entries = whole["docs"] + more
    for language in reversed(LANGUAGES):  # the root's language takes what is left
        prefix = url_prefix(language)
        docs = [
            doc | {"location": doc["location"].removeprefix(prefix)}
            for doc in remaining
            if doc["location"].startswith(prefix)
        ]
        remaining = [doc for doc in remaining if not doc["location"].startswith(prefix)]
        index = json.dumps(
            whole | {"docs": docs}, ensure_ascii=False, separators=(",", ":")
        )
        target = site / prefix / INDEX
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(index, encoding="utf-8")
    by_page: dict[str, list[Entry]] = {}
    for entry in entries:
        by_page.setdefault(entry["location"].partition("#")[0], []).append(entry)
    return by_page
