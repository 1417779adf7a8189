"""Sift a column of very many different texts, so that few need `read_cell`."""

import re
import unicodedata

from mlsteps.tools.fit.tables import words
from mlsteps.tools.fit.tables.cells import GARBLED, NUMBER, SAME_SIGNS
from mlsteps.tools.fit.tables.dates import MONTHS

WORDS = words.MISSING | words.YES | words.NO | {""}
LABEL_ENDS = (*words.TOTAL_ENDS, *words.STATISTIC_ENDS, ")")
TELLING_START = re.compile(
    rf"(?x:{NUMBER.pattern})$|(?:{GARBLED.pattern})$"
    rf"|\d{{1,4}}[-/.年 mq第]|q\d|(?:{'|'.join(MONTHS)})[a-z]*[-., ]+\d"  # a date
    r"|[*【\[]|[^ -~] "  # a label that is decorated, or spaced out as in 合 计
    rf"|(?:{words.SUBTOTALS}|{words.TOTALS}|{words.STATISTICS}|{words.HINTS}|min|max)"
    r"(?![a-z])"
)


def may_be_more_than_names(cells: list[str]) -> list[bool]:
    """False for plain text. Among so many, a "max" in a name's midst is no hint."""
    joined = unicodedata.normalize("NFKC", "\0".join(cells)).lower()
    for sign, same in SAME_SIGNS.items():  # far quicker than `translate`
        joined = joined.replace(chr(sign), chr(same))
    return [
        text in WORDS
        or text.rstrip(":.*】] ").endswith(LABEL_ENDS)
        or TELLING_START.match(text) is not None
        for text in map(str.strip, joined.split("\0"))
    ]
