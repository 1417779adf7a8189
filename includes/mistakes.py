"""Print the checker's catalogue as Markdown, with what each example really prints."""

import contextlib
import functools
import io
import textwrap
import warnings
from collections.abc import Iterator
from pathlib import Path

from lessonkit.pages.includes import Translate, print_in_each_language
from mlsteps.tools.check.mistakes import Mistake, mistakes
from mlsteps.tools.language import LANGUAGE

ROOT = Path(__file__).resolve().parents[1]
SETUP = """\
import numpy as np

x, y = np.loadtxt("food_trucks.csv", delimiter=",", skiprows=1, unpack=True)
X = np.column_stack([np.ones(len(x)), x])
"""
GROUPS = {
    "regression": "Mistakes in linear regression",
    "other": "Mistakes in later lessons",
    "data": "When the code is right",
}


@functools.cache
def output_of(program: str) -> str:
    with (
        contextlib.chdir(ROOT / "data"),
        contextlib.redirect_stdout(io.StringIO()) as output,
        warnings.catch_warnings(action="ignore"),  # overflow is the point of some
    ):
        exec(SETUP + program, {})
    return output.getvalue()


def example(program: str, translate: Translate) -> str:
    title = translate("Output")
    return (
        f'```python\n{program}```\n\n```text title="{title}"\n{output_of(program)}```'
    )


def entry(mistake: Mistake, translate: Translate) -> Iterator[str]:
    yield f"### {mistake.title} {{#{mistake.id}}}"
    yield f"`{mistake.id}` · [{translate('The lesson')}]({mistake.lesson}.md)"
    yield f"**{translate('Symptom.')}** {mistake.symptom}"
    yield example(mistake.program(), translate)
    yield f"**{translate('Cause.')}** {mistake.cause}"
    yield f"**{translate('Fix.')}** {mistake.fix}"
    yield f'??? success "{translate("The mended code")}"'
    yield textwrap.indent(example(mistake.program(mended=True), translate), "    ")


def markdown(language: str, translate: Translate) -> str:
    LANGUAGE.set(language)
    parts = [f"```python\n{SETUP}```"]
    for group, title in GROUPS.items():
        parts.append(f"## {translate(title)} {{#{group}}}")
        for mistake in mistakes().values():
            if mistake.group == group:
                parts += entry(mistake, translate)
    return "\n\n".join(parts)


if __name__ == "__main__":
    print_in_each_language(__file__, markdown)
