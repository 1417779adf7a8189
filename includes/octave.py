"""Print the pairs of octave.toml as Markdown: a JSON object, one text a language."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from lessonkit.pages.includes import Translate, print_in_each_language

PAIRS = Path(__file__).with_suffix(".toml")
SIDES = {"octave": "Octave", "numpy": "NumPy"}
LEXERS = {"octave": "octave", "numpy": "python"}


def code_blocks(block: dict) -> Iterator[str]:
    """One language above the other: a phone has no room for them side by side."""
    for side, name in SIDES.items():
        yield f'```{LEXERS[side]} title="{name}"\n{block[side]}\n```'


def table(rows: list[dict], translate: Translate) -> str:
    lines = [f"| {translate('Meaning')} | Octave | NumPy |", "|---|---|---|"]
    lines += [
        f"| {translate(row['text'])} | `{row['octave']}` | `{row['numpy']}` |"
        for row in rows
    ]
    return "\n".join(lines)


def outcomes(trap: dict) -> str:
    return "\n".join(
        f"- {name} `{trap[side]}` → `{trap[f'{side}_gives']}`"
        for side, name in SIDES.items()
    )


def paragraphs(sections: list[dict], translate: Translate) -> Iterator[str]:
    for section in sections:
        yield f"## {translate(section['title'])} {{#{section['anchor']}}}"
        if "text" in section:
            yield translate(section["text"])
        for block in section.get("block", []):
            yield translate(block["text"])
            yield from code_blocks(block)
        if "row" in section:
            yield table(section["row"], translate)
        for trap in section.get("trap", []):
            yield translate(trap["text"])
            yield outcomes(trap)


def markdown(language: str, translate: Translate) -> str:
    sections = tomllib.loads(PAIRS.read_text(encoding="utf-8"))["section"]
    return "\n\n".join(paragraphs(sections, translate))


if __name__ == "__main__":
    print_in_each_language(__file__, markdown)
