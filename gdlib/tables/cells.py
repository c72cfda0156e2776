"""What one cell holds: a number, a word, or nothing."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import islice

MISSING = {"", "?", "-", "--", "–", "—", ".", "..", "...", "na", "n/a", "n.a.", "nan", "null"}
MISSING |= {"<na>", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
MISSING |= {"inf", "-inf", "infinity", "-infinity"}  # no line can be fitted to these
NA_VALUES = [*MISSING, *map(str.upper, MISSING), *map(str.title, MISSING), "NaN"]
MISSING.add("none")  # kept from pandas: in a column that turns out to be text, it is a word
SYMBOL = "[$€£¥￥₹₩元%]|USD|EUR|GBP|CHF|CNY|RMB"
GAP = " '’\xa0\u2009\u202f"  # between thousands
NUMBER = re.compile(  # the group that matches tells which decimal mark the number has
    rf"""(?: [-−–+]? (?:(?:{SYMBOL})[{GAP}]?)? | (?:{SYMBOL})[{GAP}]?[-−–] )
    (?: (?P<either> [1-9]\d{{0,2}} [.,] \d{{3}} )
      | (?P<whole> \d+\.? | \d{{1,3}} (?:[{GAP}]\d{{3}})+ )
      | (?P<point> \d*\.\d+ | [1-9]\d{{0,2}} (?:,\d\d)* (?:[,{GAP}]\d{{3}})+ (?:\.\d+)? )
      | (?P<comma> \d*,\d+ | [1-9]\d{{0,2}} (?:[.{GAP}]\d{{3}})+ (?:,\d+)? ) )
    (?:[eE][-+]?\d+)? (?:[{GAP}]?(?:{SYMBOL}))?""",
    re.VERBOSE | re.ASCII,
)
# As Chinese and Japanese keyboards type them.
FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－＋％", "0123456789.,-+%")
MONTH = re.compile(r"(0[1-9]|1[0-2])\.(19|20)\d\d")  # 02.2024 is a date


def as_csv(cell: object) -> str:
    if not isinstance(cell, float):
        return '"' + str(cell).replace('"', '""') + '"' if cell != "" else ""
    text = repr(cell).removesuffix(".0")
    return text + "0" if kind_of(text) == "either" else text  # 3.1150 is never 3115


@lru_cache(maxsize=4096)  # the first rows are looked at several times
def kind_of(cell: str) -> str:
    """One of "missing" and "word", or for a number "whole", "point", "comma" and "either"."""
    if match := NUMBER.fullmatch(cell.translate(FULL_WIDTH)):
        return str(match.lastgroup)
    return "missing" if cell.lower() in MISSING else "word"


def tally(cells: Collection[str]) -> tuple[int, int]:
    """Count the numbers and the words."""
    kinds = [kind for kind in map(kind_of, cells) if kind != "missing"]
    return len(kinds) - kinds.count("word"), kinds.count("word")


def is_text(cells: Collection[str]) -> bool:
    numbers, words = tally(cells)
    return words > numbers or 0 < numbers == sum(bool(MONTH.fullmatch(cell)) for cell in cells)


def listed(items: Collection[str]) -> str:
    more = f" and {len(items) - 6:,} more" if len(items) > 6 else ""
    return (", ".join(islice(items, 6)) or "none") + more
