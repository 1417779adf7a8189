"""Print a messy table and what `mlsteps fit` says of it: JSON, one text a language."""

import contextlib
import io
import sys
import tempfile
from pathlib import Path

from lessonkit.pages.includes import print_in_each_language
from mlsteps.tools import cli

FILE = "rents.csv"
TABLE = """\
{title}
{flat},{area},{rent}
A,32,"{sign}1,150"
B,45,"{sign}1,480"
C,51,N/A
D,58,"{sign}1,720"
E,64,"{sign}2,050"
F,{about}70,"{sign}2,100"
G,77,"{sign}2,240"
H,90,"{sign}2,690"
{total},417,"{sign}13,430"
"""
FIELDS = ["title", "flat", "area", "rent", "sign", "about", "total"]
WORDS = {
    "en": ["Flats to let", "flat", "area", "rent", "$", "about ", "Total"],
    "zh": ["租房记录", "房号", "面积", "月租", "¥", "约", "合计"],
}


def markdown(language: str) -> str:
    table = TABLE.format_map(dict(zip(FIELDS, WORDS[language], strict=True)))
    arguments = ["fit", FILE, "--predict", "70", "--lang", language]
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()) as report,
    ):
        Path(FILE).write_text(table, encoding="utf-8")
        if status := cli.main(arguments):
            sys.exit(status)
    return (
        f'```text title="{FILE}" linenums="1"\n{table}```\n\n'
        f"```sh\nmlsteps {' '.join(arguments)}\n```\n\n"
        f"```text\n{report.getvalue()}```"
    )


if __name__ == "__main__":
    print_in_each_language(__file__, lambda language, _: markdown(language))
