"""Rows into columns: pandas parses them, and numbers that it took for text are repaired."""

import io
import re
import warnings
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gdlib.tables.cells import FULL_WIDTH, GAP, NA_VALUES, SYMBOL, is_text, kind_of, listed
from gdlib.tables.separators import Rows, check_widths, split_lines

MARKS = {".": "point", ",": "comma"}
QUANTITY = re.compile(r"\W*\d[\d.,]*\D*")  # such as 5 kg, but not a date

Notes = dict[str, list[str]]  # remarks on decimal "marks", on "columns" and on "values"


def read_columns(
    lines: list[str],
    sample: Rows,
    names: list[str],
    separator: str,
    decimal: str | None,
    tidy: Path | None,
) -> tuple[pd.DataFrame, Notes]:
    """Let pandas parse the rows, then repair the columns of numbers that it took for text."""
    if not sample:
        raise ValueError("The file has no rows of data under its header. Check header=.")
    check_widths(
        split_lines(lines, separator) if separator == " " else sample, len(names), separator
    )
    seen = dict(zip(names, zip_longest(*sample.values(), fillvalue="")))
    texts = [name for name in seen if is_text(seen[name])]
    evidence = {cell for name in seen if name not in texts for cell in seen[name]}
    first_mark = decimal or _decimal_mark(evidence, separator)
    markers = {name: [""] if name in texts else NA_VALUES for name in names}
    try:
        table = _parse(
            lines,
            min(sample),
            tidy,
            sep=separator,
            names=names,
            index_col=False,
            decimal=first_mark or "\x01",  # while the mark is unknown, parse whole numbers only
            dtype=dict.fromkeys(texts, str),
            na_values=markers if texts else NA_VALUES,  # one list for all is quicker to set up
            keep_default_na=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError:  # go over the rows again, to name the line and the cure
        check_widths(split_lines(lines, separator, strict=True), len(names), separator)
        raise
    starts = np.fromiter(map(bool, lines), bool)
    if starts.sum() != len(table):  # a line after an odd number of quotes goes on with a cell
        starts[1:] &= np.cumsum([line.count('"') for line in lines[:-1]]) % 2 == 0
    numbered = np.flatnonzero(starts) + 1
    fits = len(numbered) == len(table)
    table.index = pd.Index(numbered if fits else split_lines(lines, separator, strict=True))

    unparsed = table.drop(columns=texts).select_dtypes(exclude="number")
    cells = {name: unparsed[name].dropna().astype(str).str.strip() for name in unparsed}
    mark = decimal or _decimal_mark(evidence.union(*cells.values()), separator)
    if first_mark and mark and mark != first_mark:  # a later row has proved the assumption wrong
        return read_columns(lines, sample, names, separator, mark, tidy)
    notes: Notes = {"marks": [MARKS.get(mark, "as each value shows")], "columns": [], "values": []}
    for name in cells:
        table[name] = _repair(cells[name], mark, notes)
    for name in texts:
        table[name] = table[name].str.strip()
        if any(map(QUANTITY.fullmatch, seen[name])):
            notes["columns"].append(f"{name} is kept as text (it has {listed(seen[name][:3])})")
    last_gaps = table.index[table[names[-1]].isna()]
    if short := [str(at) for at in last_gaps if lines[at - 1].count(separator) < len(names) - 1]:
        notes["values"].append(f"lines that end early: {listed(short)}")
    return table, notes


def _parse(lines: list[str], first: int, tidy: Path | None, **options: Any) -> pd.DataFrame:
    # pandas is twice as quick on the file itself, in pieces, but may give one column two types.
    strict = warnings.catch_warnings(action="error", category=pd.errors.DtypeWarning)
    if tidy:
        with suppress(pd.errors.DtypeWarning, pd.errors.ParserError), strict:
            return pd.read_csv(tidy, skiprows=first - 1, compression=None, **options)
    padding = options["sep"] + " \t"
    text = "\n".join([line.rstrip(padding) for line in lines])
    return pd.read_csv(io.BytesIO(text.encode()), low_memory=False, **options)


def _decimal_mark(cells: set[str], separator: str) -> str:
    """The one mark that the cells prove, or "": 52,8 proves the comma, 3,115 proves nothing."""
    kinds = set(map(kind_of, cells))
    proven = [mark for mark, kind in MARKS.items() if kind in kinds]
    if not proven and separator == "," and not any("," in cell for cell in cells):
        return "."  # between commas, 3.115 is how every program writes a decimal
    return proven[0] if len(proven) == 1 else ""


def _repair(cells: pd.Series, mark: str, notes: Notes) -> pd.Series:
    """Turn cells such as $3,115 into numbers, or say why the column stays text."""
    kinds = cells.map(kind_of)
    numbers, words = cells[~kinds.isin(["word", "missing"])], cells[kinds == "word"]
    numbers = numbers.str.translate(FULL_WIDTH)
    symbols = re.findall(SYMBOL, " ".join(numbers))
    # 5 among $5 and $7 is five dollars, but 0.05 among 5% and 7% could be either.
    mixed = len(set(symbols)) > 1 or 0 < symbols.count("%") < len(numbers)
    negatives = words[words.str.fullmatch(r"\(.*\d.*\)|.*\d-")]  # as accountants write them
    if mixed or len(negatives) or len(words) > len(numbers):
        odd = [*dict.fromkeys([*negatives, *words])]
        why = "it mixes signs such as $ and %" if mixed else f"it has {listed(odd)}"
        notes["columns"].append(f"{cells.name} is kept as text ({why})")
        return cells
    if not mark and len(unclear := cells[kinds == "either"]):
        place = f"Line {unclear.index[0]}, column {cells.name}: {unclear.iloc[0]}"
        cure = "Name the file's decimal mark, with decimal='.' or decimal=','."
        raise ValueError(f"{place} could have decimals or thousands. {cure}")
    notes["marks"] += [f"{symbol} taken off the numbers in {cells.name}" for symbol in symbols[:1]]
    if strays := [f"line {line} has {word[:40]!r}" for line, word in words.items()]:
        cause = f"not a number in {cells.name}, so counted as missing"
        notes["values"].append(f"{cause}: {listed(strays)}")
    plain = numbers.str.replace(f"{SYMBOL}|[{GAP}]", "", regex=True)
    plain = plain.str.replace("[−–]", "-", regex=True)
    has_comma = (kinds == "comma") | ((kinds == "either") & (mark == ","))
    from_comma = plain.str.replace(".", "").str.replace(",", ".")
    return pd.to_numeric(from_comma.where(has_comma, plain.str.replace(",", "")))
