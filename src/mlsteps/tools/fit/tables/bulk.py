"""Many cells at once, as places in one array of bytes.

Making a Python string of each cell would take several times as long as all the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlsteps.arrays import Vector
from mlsteps.tools.fit.tables.cells import MOST_PLACES, Form

MARKS = ["", ".", ",", ".?", ",?"]
PLAIN_FORMS = [
    Form("number", mark, places) for mark in MARKS for places in range(MOST_PLACES + 1)
]
WIDEST = 32  # bytes; longer cells are left to `read_cell`
POWERS = np.array([10**k for k in range(20)], np.uint64)
ISO_SHAPE = b"0000-00-00 00:00:00"
HAS_WIDE_FLOATS = np.finfo(np.longdouble).nmant >= 63
NEWLINE, SPACE, QUOTE, POINT, COMMA, MINUS, PLUS, ZERO, LETTER_E = b'\n ".,-+0e'


@dataclass(frozen=True)
class Cells:
    data: bytes  # padded, so that WIDEST bytes can be taken from any start
    starts: np.ndarray
    ends: np.ndarray

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, which: slice | np.ndarray) -> "Cells":
        return Cells(self.data, self.starts[which], self.ends[which])

    def texts(self) -> list[str]:
        places = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        return [self.data[start:end].decode() for start, end in places]

    def contains(self, text: str) -> bool:
        wanted = text.encode(errors="replace")
        if not wanted or wanted not in self.data:
            return False
        alike = self[self.ends - self.starts == len(wanted)]
        return text in alike[alike.distinct()[0]].texts()

    def matrix(self, width: int) -> np.ndarray:
        """Row k holds byte k of every cell, or 0 where the cell is shorter."""
        count = len(self.data) - width + 1
        windows = np.ndarray(count, f"V{width}", self.data, strides=(1,))
        chars = windows[self.starts].view(np.uint8).reshape(-1, width).T.copy()
        lengths = np.minimum(self.ends - self.starts, width).astype(np.uint8)
        chars *= np.arange(width, dtype=np.uint8)[:, None] < lengths
        return chars

    def distinct(self, by_shape: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """An index for each different text, and each cell's place among those.

        Texts have one shape if they differ only in their digits.
        """
        width = int((self.ends - self.starts).max(initial=1))
        if width > WIDEST:
            return np.arange(len(self)), np.arange(len(self))
        rows = self.matrix(8 if width <= 8 else width).T.copy()
        if by_shape:
            rows -= (rows - ZERO) * (rows - ZERO < 10)
        keys = rows.view(np.uint64 if width <= 8 else f"S{width}").ravel()
        ordered = np.sort(keys)
        kinds = ordered[np.append(True, ordered[1:] != ordered[:-1])[: len(keys)]]
        which, examples = kinds.searchsorted(keys), np.empty(len(kinds), np.intp)
        examples[which] = np.arange(len(keys))
        return examples, which


def padded(text: str) -> tuple[bytes, np.ndarray]:
    data = text.encode(errors="replace") + bytes(WIDEST)
    return data, np.frombuffer(data, np.uint8)[:-WIDEST]


def trimmed(data: bytes, starts: np.ndarray, ends: np.ndarray) -> Cells:
    chars = np.frombuffer(data, np.uint8)
    if b" " in data:
        for _space in range(WIDEST):
            leading = (chars[starts] == SPACE) & (starts < ends)
            starts = starts + leading
            trailing = (chars[ends - 1] == SPACE) & (starts < ends)
            ends = ends - trailing
            if not (leading | trailing).any():
                break
    return Cells(data, starts, ends)


def cells_of(texts: Sequence[str]) -> Cells:
    """No text may hold a NUL."""
    data, chars = padded("\0".join(texts) + "\0")
    ends = np.flatnonzero(chars == 0)
    return trimmed(data, np.append(0, ends[:-1] + 1), ends)


def single_spaced(text: str) -> str:
    chars = padded("\n" + text)[1]
    chars = chars[1:][(chars[1:] != SPACE) | (chars[:-1] > SPACE)]
    return chars.tobytes().decode().replace(" \n", "\n")


def split_evenly(text: str, delimiter: str, width: int) -> list[Cells] | None:
    """The columns; None unless every line has that width, and only simple quoting."""
    data, chars = padded(single_spaced(text) if delimiter == " " else text)
    is_end = chars == ord(delimiter)
    quotes = np.count_nonzero(chars == QUOTE) if '"' in text else 0
    if quotes:
        is_end &= ~np.logical_xor.accumulate(chars == QUOTE)
    ends = np.flatnonzero(is_end | (chars == NEWLINE))
    is_last = chars[ends] == NEWLINE
    lines = np.count_nonzero(is_last)
    if lines * width != len(ends) or not is_last[width - 1 :: width].all():
        return None
    starts = np.append(0, ends[:-1] + 1)
    if quotes:
        is_quoted = (chars[starts] == QUOTE) & (chars[ends - 1] == QUOTE)
        is_quoted &= ends - starts > 1
        if 2 * np.count_nonzero(is_quoted) != quotes:
            return None
        starts, ends = starts + is_quoted, ends - is_quoted
    return [trimmed(data, starts[j::width], ends[j::width]) for j in range(width)]


def divided(digits: np.ndarray, places: np.ndarray) -> Vector:
    """digits / 10**places, rounded as `float` would; nan where that is not certain."""
    powers = POWERS.take(places, mode="clip")
    values = digits / powers
    long = np.flatnonzero(digits > 2**53)
    if len(long) and HAS_WIDE_FLOATS:
        wide = digits[long].astype(np.longdouble) / powers[long]
        values[long] = near = wide.astype(float)
        is_halfway = np.abs(wide - near) * 2 >= near - np.nextafter(near, 0)
        long = long[is_halfway]  # rounding twice may have gone the wrong way
    values[long] = np.nan
    return values


def by_python(cells: Cells) -> Vector:
    try:
        values = np.array([float(text.replace(",", ".")) for text in cells.texts()])
    except ValueError:
        return np.full(len(cells), np.nan)
    return np.where(np.isinf(values), np.nan, values)


def read_plain(cells: Cells) -> tuple[Vector, np.ndarray]:
    """What `read_cell` makes of bare numbers: values, and indexes of PLAIN_FORMS.

    Any other cell has the value nan.
    """
    lengths = cells.ends - cells.starts
    chars = cells.matrix(int(np.clip(lengths.max(), 2, WIDEST)))
    position = np.arange(len(chars), dtype=np.uint8)[:, None]

    def total(array: np.ndarray) -> np.ndarray:
        return array.sum(axis=0, dtype=np.uint8)

    is_digit, is_comma = chars - ZERO < 10, chars == COMMA
    is_mark, is_negative = is_comma | (chars == POINT), chars[0] == MINUS
    digits, marks, mark_at = total(is_digit), total(is_mark), total(is_mark * position)
    is_sound = (
        (digits > 0) & (marks == total(is_mark[:-1] & is_digit[1:])) & (marks < 2)
    )
    if not is_sound.any():
        return np.full(len(cells), np.nan), np.zeros(len(cells), np.uint16)
    is_plain = is_sound & (digits + marks + is_negative == lengths)
    places = (digits + is_negative - mark_at) * (is_plain & (marks > 0))

    whole = np.zeros(len(cells), np.uint64)
    factors, terms = is_digit * np.uint8(9) + 1, (chars - ZERO) * is_digit
    for factor, term in zip(factors, terms, strict=True):
        whole *= factor
        whole += term
    values = divided(whole, places)
    values *= 1 - 2 * is_negative.view(np.int8)
    values[~is_plain | (digits > 19)] = np.nan

    leading = np.where(is_negative, chars[1], chars[0])
    may_group = (places == 3) & (digits > 3) & (digits < 7) & (leading != ZERO)
    shown = marks + total(is_comma) + 2 * may_group.view(np.uint8)  # a place in MARKS
    if (is_rest := is_sound & np.isnan(values)).any():
        is_e, is_sign = chars | 32 == LETTER_E, (chars == MINUS) | (chars == PLUS)
        signed = total(is_digit[:-2] & is_e[1:-1] & is_sign[2:])  # as in 1.5e-07
        has_power = (
            is_rest & (signed == 1) & (digits + marks + is_negative + 2 == lengths)
        )
        places[has_power] = MOST_PLACES
        rest = np.flatnonzero(has_power | (is_rest & is_plain))
        values[rest] = by_python(cells[rest])
    codes = shown.astype(np.uint16) * (MOST_PLACES + 1) + np.minimum(
        places, MOST_PLACES
    )
    return values, codes


def read_iso_dates(cells: Cells) -> Vector:
    """As `read_date` reads 2024-01-31, alone or with 08:30:00; nan for other cells."""
    lengths = cells.ends - cells.starts
    if lengths.max() < 10:
        return np.full(len(cells), np.nan)
    chars = cells.matrix(len(ISO_SHAPE))
    shape = np.where(chars - ZERO < 10, ZERO, np.where(chars == ord("T"), SPACE, chars))
    agrees = shape == np.frombuffer(ISO_SHAPE, np.uint8)[:, None]
    is_iso = agrees[:10].all(axis=0) & (lengths == 10)
    is_iso |= agrees.all(axis=0) & (lengths == len(ISO_SHAPE))
    digits = (chars - ZERO) * (shape == ZERO)
    century, year, month, day, hours, minutes, seconds = (
        10.0 * digits[k] + digits[k + 1] for k in (0, 2, 5, 8, 11, 14, 17)
    )
    is_iso &= (century >= 16) & (century <= 21) & (hours < 24)
    is_iso &= (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)
    time = (3600 * hours + 60 * minutes + seconds) / 86400
    return np.where(
        is_iso, 1e6 * century + 1e4 * year + 100 * month + day + time, np.nan
    )
