"""What one cell holds, and how it is written."""

import functools
import math
import re
import unicodedata
from typing import NamedTuple

from mlsteps.tools.fit.tables import words
from mlsteps.tools.fit.tables.dates import read_date
from mlsteps.tools.fit.tables.words import Label

MOST_PLACES = 20
NO_VALUE = "=?"  # what a workbook's formula is read as, if it was never computed


class Form(NamedTuple):
    """All about a cell but its value.

    `kind` is number, date, blank, missing, text, yes, no, formula, or garbled, which
    is a try at a number, such as "about 50". `mark` is the decimal mark that the cell
    shows. With a "?" it may also group thousands, and the value takes it as decimal.
    """

    kind: str
    mark: str = ""
    places: int = 0
    unit: str = ""  # of a date, the order of its parts; of a label, its word
    scale: float = 1.0  # 10,000 for 万; the value is not yet multiplied by it
    label: Label = Label.NONE


SCALES = {
    "%": 0.01, "‰": 0.001, "千": 1e3, "万": 1e4, "萬": 1e4, "十万": 1e5, "百万": 1e6,
    "千万": 1e7, "亿": 1e8, "億": 1e8, "万亿": 1e12,
    "thousand": 1e3, "million": 1e6, "billion": 1e9,
}  # fmt: skip
MONEY_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9, "bn": 1e9}  # $5m is no length
CURRENCIES = {
    "$": "$", "us$": "$", "usd": "$", "美元": "$", "r$": "R$", "hk$": "HK$", "€": "€",
    "eur": "€", "£": "£", "gbp": "£", "¥": "¥", "元": "¥", "cny": "¥", "rmb": "¥",
    "₹": "₹", "rs": "₹", "rs.": "₹", "₩": "₩", "₽": "₽", "chf": "CHF",
}  # fmt: skip
CURRENCIES |= {"人民币": "¥"} | {
    sign: sign.upper()
    for sign in ["a$", "c$", "s$", "nt$", "aud", "cad", "hkd", "inr", "jpy", "krw",
                 "rp", *"฿₺₫₪₱₴₦₸"]
}  # fmt: skip
POINT_CURRENCIES = {"$", "£", "¥", "₹"}  # never written with a decimal comma
CURRENCY = "|".join(map(re.escape, sorted(CURRENCIES, key=len, reverse=True)))
SCALE = "|".join(sorted(SCALES, key=len, reverse=True))
NUMBER = re.compile(
    rf"""'? (?P<open>\()? (?P<sign>[-+])? \s* (?P<currency>{CURRENCY})? \s*
    (?P<inner_sign>-)? (?P<inner_open>\()?
    (?P<digits> [.,]?\d[\d.,]* (?:[ ']\d[\d.,]*)* ) (?P<exponent>e[-+]?\d+)?
    (?P<minus>-)? \s* (?P<scale>(?:{SCALE})(?![克米瓦卡焦帕]))? \s*
    (?P<unit> /?(?:[^\W\d_]|[°$€£¥฿₠-₿])
        (?:[^\W\d_]|[°/·.$]|(?<=m)[23]|(?<=ft)2){{0,11}}
        | sq\.?\ ?(?:ft|m) | °\ [cf] | years\ old | ["'] )? (?P<close>\))?""",
    re.VERBOSE,
)
NOTATIONS = {  # by decimal mark; the third way is India's 12,34,567
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([, ']\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([. ']\d{3})+)(,\d*)?"),
}
VAGUE = re.compile(r".*(左右|以[上下内]|多|余|ish)")
GARBLED = re.compile(
    r"#[a-z/0]+[!?]|#{3,}|=.*|-?inf"
    r"|[一二两三四五六七八九十]+[百千万亿][零一二两三四五六七八九十百千万亿元]*"
    r"|(?!\d+(-\d+){2}|.*[a-z]{2} [a-z]{2}|\d+ [a-z]{3,} "  # a phone, or an address
    r"|\d+[月室]\d|\d+-[a-z]{3})"  # a day with no year, or the rooms of a flat
    r"(about|approx\.?|around|ca?\.|over|under|大?约|近|超过|不到"
    rf"|[~≈<>≤≥=( -]|{CURRENCY})*"
    r"\d.{0,20}"
)
SAME_SIGNS = str.maketrans("−–’", "--'")


def read_digits(digits: str, prefers_point: bool) -> tuple[str, str] | None:
    """The mark that the digits show, and the digits as Python writes them."""
    found = {
        mark: re.sub(rf"[^\d{mark}]", "", digits).replace(",", ".")
        for mark, notation in NOTATIONS.items()
        if notation.fullmatch(digits) and not digits.endswith(",")
    }
    if len(found) < 2:
        return next(iter(found.items()), None)
    if found["."] == found[","]:
        return "", found["."]
    if prefers_point:
        return ".", found["."]
    mark = "." if "." in digits else ","
    return f"{mark}?", found[mark]


def read_number(text: str) -> tuple[float, Form] | None:
    parts = NUMBER.fullmatch(text)
    if not parts or bool(parts["open"] or parts["inner_open"]) != bool(parts["close"]):
        return None
    unit, scale = parts["unit"] or "", SCALES.get(parts["scale"], 1.0)
    if parts["currency"] and unit in MONEY_SCALES:
        unit, scale = "", MONEY_SCALES[unit]
    unit = re.sub(r"(?<=[a-z]{2})s$", "", CURRENCIES.get(unit, unit))
    currency = CURRENCIES.get(parts["currency"], "")
    unit = unit if unit == currency else currency + unit
    digits = read_digits(parts["digits"], unit in POINT_CURRENCIES or scale >= 1e4)
    if not digits or VAGUE.fullmatch(unit):
        return None
    mark, plain = digits
    value = float(plain + (parts["exponent"] or ""))
    if "-" in (parts["sign"], parts["inner_sign"], parts["minus"]) or parts["close"]:
        value = -value
    places = min(len(plain.partition(".")[2]), MOST_PLACES)
    if parts["exponent"]:
        mark, places = mark[:1], places if parts["exponent"] == "e0" else MOST_PLACES
    form = Form("number", mark, places, unit, scale)
    return (value, form) if math.isfinite(value * scale) else None


@functools.lru_cache(maxsize=8192)
def read_cell(cell: str) -> tuple[float, Form]:
    """The value is nan, unless the cell holds a number or a date."""
    text = re.sub(r"(?<=\d)[⁰¹²³⁴-⁹]", "^", cell[:100])  # or 10² would become 102
    text = unicodedata.normalize("NFKC", text).strip().lower()
    if not text or text in words.MISSING:
        return math.nan, Form("missing" if text else "blank")
    if text == NO_VALUE:
        return math.nan, Form("formula")
    text = text.translate(SAME_SIGNS).removesuffix(",-")
    if date := read_date(text):
        return date[0], Form("date", unit=date[1])
    if len(cell) < 100 and (number := read_number(text)):
        return number
    label, word = words.find_label(text)
    kind = "yes" if text in words.YES else "no" if text in words.NO else "text"
    kind = "garbled" if not label and GARBLED.fullmatch(text) else kind
    return math.nan, Form(kind, unit=word, label=label)


def kind_of(cell: str) -> str:
    return read_cell(cell)[1].kind


def is_value(cell: str) -> bool:
    return kind_of(cell) in ("number", "date")


def is_word(cell: str) -> bool:
    return kind_of(cell) in ("text", "yes", "no")
