"""What each cell holds: a number, a word, or nothing."""

import csv
import io
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

Cells = np.ndarray[Any, Any]  # something about each cell, row or column

UNSAVED = "formula with no stored value; save it in a spreadsheet"
MARKERS = {"?", "-", "--", "–", "—", ".", "..", "...", "na", "n/a", "n.a.", "nan", "null", "none"}
MARKERS |= {"<na>", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", UNSAVED}
MARKERS |= {"inf", "-inf", "infinity", "-infinity"}  # no line can be fitted to these
SYMBOLS = ["", *"$€£¥￥₹₩₽元円%", "USD", "EUR", "GBP", "CHF", "CNY", "RMB"]
SYMBOL = "|".join(map(re.escape, SYMBOLS[1:]))
GAP = " '’\xa0\u2009\u202f"  # between thousands
DIGITS, POWER = rf"(?:\d+|\d\d?\d?(?:[{GAP}]\d\d\d)+)", r"(?:[eE][-+]?\d+)?"

# The kinds of cell. Numbers follow NUMBER's groups: 5, 3.115, 3,115, 52.8, 52,8, 3,115.5, 3.115,5.
EMPTY, MISSING, WORD, PLAIN, UNSURE_POINT, UNSURE_COMMA, POINT, COMMA, COMMAS, POINTS = range(10)
NUMBER = re.compile(
    rf"""(?:(?:{SYMBOL})[{GAP}]*)? (?:(\()|[-+])? (?:(?:{SYMBOL})[{GAP}]?)?
    (?: ({DIGITS} \.? {POWER}) | ([1-9]\d?\d? \.\d\d\d) | ([1-9]\d?\d? ,\d\d\d)
      | ({DIGITS}? \.\d+ {POWER}) | ({DIGITS}? ,\d+ {POWER})
      | ([1-9]\d?\d? (?:,\d\d)* (?:,\d\d\d)+ (?:\.\d+)?) | ([1-9]\d?\d? (?:\.\d\d\d)+ (?:,\d+)?) )
    (?:[{GAP}]?(?:{SYMBOL}))? (?(1)\))""",
    re.VERBOSE | re.ASCII,
)
TO_ASCII = str.maketrans("０１２３４５６７８９．，－＋％−–", "0123456789.,-+%--")
TO_SHAPE = bytes.maketrans(b"23456789\0\n\r", b"11111111\n\t\t")
SPACES = "".join(filter(str.isspace, map(chr, range(0x3001))))


def kind_of(cell: str) -> int:
    cell = cell.strip()
    if match := NUMBER.fullmatch(cell.translate(TO_ASCII)):
        return (match.lastindex or 0) + 1
    return EMPTY if not cell else MISSING if cell.lower() in MARKERS else WORD


def is_number(cell: str) -> bool:
    return kind_of(cell) > WORD


@dataclass
class Text:
    """The cells as typed. Indexed like an array, it makes strings of only the cells asked for."""

    data: bytes
    edges: Cells  # where each cell of a row starts, and where the next row does

    def __getitem__(self, cells: Any) -> Cells:
        starts, ends = self.edges[:, :-1][cells], self.edges[:, 1:][cells] - 1
        spans = zip(starts.flat, ends.flat)
        strings = [self.data[start:end].decode().strip() for start, end in spans]
        return np.array(strings, object).reshape(starts.shape)


@dataclass
class Grid:
    """Rows of cells as arrays. In `values`, 3.115 and 3,115 both start as a little over three."""

    lines: Cells
    lengths: Cells
    text: Text
    kinds: Cells
    symbols: Cells  # places in SYMBOLS
    values: Cells

    def __getitem__(self, rows: Cells) -> "Grid":
        if rows.all():
            return self
        text = Text(self.text.data, self.text.edges[rows])
        cells = self.kinds[rows], self.symbols[rows], self.values[rows]
        return Grid(self.lines[rows], self.lengths[rows], text, *cells)

    def quote(self, row: int) -> str:
        return f"Line {self.lines[row]} ({listed([cell[:60] for cell in self.text[row] if cell])})"


def as_grid(rows: list[str]) -> Grid:
    """A grid of rows in which NUL ends each cell. An empty row continues the line above it."""
    lengths = np.array([row.count("\0") for row in rows], np.int32)
    width = int(lengths.max())
    for row in np.flatnonzero(lengths < width):
        rows[row] += "\0" * (width - lengths[row])
    data = "".join(rows).encode()
    rows.clear()  # to free their memory
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == 0).astype(np.int32) + 1
    edges = np.insert(ends, 0, 0)
    kinds, symbols = _judge(data)
    cells = (flat.reshape(-1, width) for flat in (kinds, symbols, _values(data, edges, kinds)))
    text = Text(data, np.lib.stride_tricks.sliding_window_view(edges, width + 1)[::width])
    return Grid(np.arange(len(lengths)) + 1, lengths, text, *cells)


def _judge(data: bytes) -> tuple[Cells, Cells]:
    """Each cell's kind and symbol. A shape is judged once: 52.8 and 94.5 are both 11.1."""
    shapes = pd.read_csv(
        io.BytesIO(b"shape\n" + data.translate(TO_SHAPE)),  # one word keeps them all as text
        sep="\r",  # none is left, so each line is one cell
        lineterminator="\n",
        header=None,
        dtype="category",
        quoting=csv.QUOTE_NONE,
        na_filter=False,
        skip_blank_lines=False,
    )[0].cat
    distinct, codes = shapes.categories.tolist(), shapes.codes.to_numpy()[1:]
    kinds = np.array(list(map(kind_of, distinct)), np.uint8)
    symbols = np.zeros_like(kinds)
    for at in np.flatnonzero(kinds > WORD):
        if symbol := re.search(SYMBOL, distinct[at].translate(TO_ASCII)):
            symbols[at] = SYMBOLS.index(symbol[0])
    return kinds[codes], symbols[codes]


def _values(data: bytes, edges: Cells, kinds: Cells) -> Cells:
    """The numbers. Joined up, those with the same decimal mark are edited and read at once."""
    values = np.full(len(kinds), np.nan)
    by_comma = (kinds == UNSURE_COMMA) | (kinds == COMMA) | (kinds == POINTS)
    for cells, grouping in [(by_comma, "."), ((kinds > WORD) & ~by_comma, ",")]:
        if cells.any():
            typed = np.frombuffer(data, np.uint8)[cells.repeat(np.diff(edges))]
            digits = str(typed.data, "utf-8").translate(TO_ASCII)
            for symbol in SYMBOLS[1:]:
                if symbol[-1] in digits:  # far quicker than looking for the whole of it
                    digits = digits.replace(symbol, "")
            tidy = str.maketrans(",(\0", ".- ", f"{SPACES}{GAP}{grouping})")
            values[cells] = np.fromstring(digits.translate(tidy), sep=" ")
    values[np.isinf(values)] = np.nan
    return values


def each(function: Callable[[str], Any], cells: Cells) -> Cells:
    """The function's result for each cell, worked out once for equal cells."""
    codes, distinct = pd.factorize(cells)
    return np.array([function(cell) for cell in distinct])[codes]


def listed(items: Collection[object]) -> str:
    more = f" and {len(items) - 6:,} more" if len(items) > 6 else ""
    return (", ".join(map(str, islice(items, 6))) or "none") + more
