"""Data to stand in for a missing file, in the shape that the code seems to expect."""

import ast
import re
from typing import Any

import numpy as np

from mlsteps.tools.check.linear_regression.old_code import RENAMED
from mlsteps.tools.check.linear_regression.syntax import (
    attributes_set_in,
    find,
    nodes_in,
    texts_in,
    word,
)

# Where a program writes down how many examples its file has, likeliest first.
ROW_COUNTS = [r"\b(97|47)\b(?!\.)", r"\b(?:m|n|N|\w*samples) = (\d\d+)\n"]
ROW_COUNTS += [r"/ \(2(?:\.0)? \* (\d\d+)\)", r"(?:ones|reshape)\(\D{0,7}(\d\d+)"]
SPLITS = r"(?:\[:|train\w*size = )(\d\d\d?)\b"
NOT_TABLES = r"self|np|numpy|pd|plt|math|os|sys|(ax|fig)\w*|cm|sklearn|scipy|args"


def made_up_table(rows: int, columns: int) -> np.ndarray:
    rng = np.random.default_rng(rows)
    x = rng.uniform(0.5, 4, (rows, columns - 1))
    y = 1.7 * x.sum(axis=1) + 2.3 + rng.normal(scale=0.5, size=rows)
    return np.column_stack([x, y]).round(3)


def empty(shape: Any, dtype: Any = float, *_: Any, **__: Any) -> np.ndarray:
    """The real one holds whatever was in memory, so a verdict could vary."""
    return np.random.default_rng(0).uniform(0.5, 4, shape).astype(dtype)


def row_count(text: str, is_houses: bool) -> int:
    """The classic exercise has two files, and its houses are the shorter one."""
    counts = [int(n) for each in ROW_COUNTS for n in re.findall(each, text)]
    splits = [int(n) + 9 for n in re.findall(SPLITS, text)]
    first = [*counts, max([*splits, 30])][0]
    return 47 if is_houses and 47 in counts else min(first, 2000)


def widths(text: str) -> list[int]:
    """To try, likeliest first. The code may say how many parameters it has."""
    written = re.findall(r"(?:zeros|ones|randn?)\(\(?(?:1, )?([6-9]|1\d)\b", text)
    return [*dict.fromkeys([2, 3, 1, 4, 5, 14, *map(int, written[:2])])]


def column_keys(*code: ast.AST) -> list[str]:
    """The columns that this code may ask a table, or a row, for by key."""
    asked, made = [], set()
    for node in nodes_in(ast.Tuple(list[Any](code))):
        match node:
            case ast.Subscript(owner, key, ast.Load()) if word(owner) != "rcParams":
                asked += texts_in(key)
            case ast.Call(ast.Attribute(attr="drop" | "get" | "pop")):
                options = (each.value for each in node.keywords if each.arg != "axis")
                asked += texts_in(*node.args, *options)
            case ast.Call(ast.Attribute(attr="insert"), keys) | ast.Dict(keys):
                made.update(texts_in(*filter(None, keys)))
            case ast.Assign([ast.Name(name)], ast.List() as items):
                asked += texts_in(items) if re.search("(?i)col|feat", name) else []
    return [name for name in dict.fromkeys(asked) if name not in made]


def column_labels(*code: ast.AST) -> list[str]:
    """With those that it may read as attributes of a table of pandas."""
    import pandas as pd

    whole = ast.Tuple(list[Any](code))
    known = {*dir(pd.DataFrame), *dir(pd.Series), *dir(np.matrix), *RENAMED}
    owners = {e.value for e in find(whole, ast.Attribute) if e.attr not in known}
    known |= attributes_set_in(whole) | {*map(word, find(whole, ast.Call))}
    read = [
        each.attr
        for each in find(whole, ast.Attribute)
        if not (each in owners or re.fullmatch(NOT_TABLES, word(each.value)))
    ]
    return [*dict.fromkeys(column_keys(*code) + [n for n in read if n not in known])]
