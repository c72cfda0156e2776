"""Where the table is among the rows: its header, and the titles and notes around it."""

import re
from itertools import count

import numpy as np
import pandas as pd

from gdlib.tables.cells import PLAIN, SYMBOL, UNSAVED, WORD, Cells, Grid

METRIC = "[kcmMµ]?(m[23²³]?|[glLsVAWNJ]|Pa|Hz|Wh)"
UNIT = re.compile(rf"{SYMBOL}|{METRIC}|[(\[].*[)\]]|°[CF]?|\w+/\w+|lbs?|years|days|count|units?|-*")
RULE = re.compile(r"[-–—=_]*|(?i:units?)")
NOTE = re.compile(r"(?i)(sources?|notes?|quelle|fuente|fonte|.*来源|备?注)\s*[:：]")


def tally(grid: Grid) -> tuple[Cells, Cells, Cells]:
    """Which columns are mostly numbers, and each row's count of numbers and of words in them."""
    numbers, words = grid.kinds > WORD, grid.kinds == WORD
    numeric = numbers.sum(axis=0) >= words[numbers.any(axis=1)].sum(axis=0).clip(1)
    if not numeric.any():
        last = f" {grid.quote(-1)} is the last." if len(grid.lines) else ""
        cure = "Take units such as kg out of the cells, or check separator= and header=."
        raise ValueError(f"The file has no rows of numbers: only a header, or text.{last} {cure}")
    return numeric, numbers[:, numeric].sum(axis=1), words[:, numeric].sum(axis=1)


def find_header(grid: Grid, insist: bool) -> int:
    """The line above the numbers that names their columns, or 0. Where it is unclear, ask."""
    numeric, numbers, words = tally(grid)
    data = int(np.argmax((words == 0) & (numbers >= np.median(numbers[numbers > 0]))))
    rows = np.flatnonzero(~_are_titles(grid)[:data]).tolist()
    lines = [*grid.lines[: data + 1], 0]  # row -1 is line 0
    found, rival, named = -1, -1, set[int]()
    for row in (row for row in rows if words[row] > numbers[row]):
        cells = grid.text[row]
        distinct = numeric & (cells != "") & ~pd.Index(cells).duplicated()
        names = set(np.flatnonzero(distinct).tolist())
        if found >= 0 and all(map(UNIT.fullmatch, cells[numeric])):
            continue
        after_gap = lines[row - 1] + 1 < lines[row] == lines[row + 1] - 1
        if names - named or (names == named and after_gap):
            found, rival, named = row, -1, names  # the rows above hold groups, or stand apart
        elif names == named:
            rival = row
    first = next((row for row in rows if row > found), data)
    unnamed = found < 0 or set(np.flatnonzero(numeric)) - named - {0}
    only_candidate = found < 0 and (insist or words[first])
    if unnamed and (only_candidate or _are_labels(grid, first)):
        if insist:
            return int(lines[first])
        rival = first
    if rival >= 0:
        cure = f"Pass header={lines[rival]} or header={lines[found] or False}."
        raise ValueError(f"{grid.quote(rival)} could be the header. {cure}")
    return int(lines[found])


def _are_titles(grid: Grid) -> Cells:
    """Rows with one cell, a word, that is not in the last column."""
    filled = grid.kinds.astype(bool)
    last_column = np.flatnonzero(filled.any(axis=0))[-1]
    return (filled.sum(axis=1) == 1) & (grid.kinds[:, :last_column] == WORD).any(axis=1)


def resembles_data(grid: Grid) -> Cells:
    """Rows with a number, and with as many cells as most such rows and no more words."""
    numbered: Cells = (grid.kinds > WORD).sum(axis=1) > 0
    words = (grid.kinds == WORD).sum(axis=1)
    if not numbered.any():
        return numbered
    usual_length, usual_words = np.median([grid.lengths[numbered], words[numbered]], axis=1)
    return numbered & (grid.lengths == usual_length) & (words <= usual_words)


def _are_labels(grid: Grid, row: int) -> bool:
    """Numbers may be names if they are years or rising whole numbers, as few rows' are."""
    values = grid.values[row : row + 50, grid.kinds[row] > WORD]
    years = np.all(np.isin(values, range(1900, 2100)), axis=1)
    whole = (values % 1 == 0).all(axis=1)
    rising = whole & (np.diff(values) > 0).all(axis=1) & (values.shape[1] > 1)
    has_word = WORD in grid.kinds[row]
    return any(rows[0] and (has_word or rows.mean() <= 0.5) for rows in (years, rising))


def column_names(grid: Grid, header: int) -> list[str]:
    """The header's names, made distinct. The upper of two header rows fills the lower's gaps."""
    above = grid.lines <= header
    rows = dict(zip(grid.lines[above], grid.text[above].tolist()))
    typed = rows.get(header, [""] * grid.kinds.shape[1])
    if sum(map(bool, upper := rows.get(header - 1, []))) > 1:
        typed = [name or above for name, above in zip(typed, upper)]
    names: list[str] = []
    for place, name in enumerate(typed, 1):
        name = name or f"column {place}"
        copies = (f"{name} ({copy})" for copy in count(2))
        names.append(next(c for c in copies if c not in names + typed) if name in names else name)
    return names


def rows_of_words(grid: Grid, header: int, width: int) -> dict[int, str]:
    """Say which lines are titles, units, repeated headers and notes."""
    body = grid[below := grid.lines > header]
    numeric, numbers, words = tally(body)
    first, last = np.flatnonzero(numbers > 0)[[0, -1]]
    reasons = dict.fromkeys(grid.lines[grid.lines < header], "title")
    heading = {tuple(map(str.lower, row)) for row in grid.text[~below]}
    longest = max(map(len, body.text[max(first, last - 1000) : last + 1, 0]))
    ragged, titles = body.lengths != width, _are_titles(body)
    if header and _are_column_numbers(body, first, numeric):
        reasons[body.lines[first]] = "column numbers"
        first += 1 + np.argmax(np.r_[numbers[first + 1 :], 1] > 0)
    near_foot = np.arange(len(numbers)) > last - 9
    for row in np.flatnonzero(
        (numbers <= words) | ragged | (near_foot & (numbers < numeric.sum()))
    ):
        line, cells, kinds = body.lines[row], body.text[row], body.kinds[row]
        label, lowered = next(filter(None, cells)), tuple(map(str.lower, cells))
        apart = ragged[row] or (titles[row] and len(label) > 2 * longest + 4)
        under_a_gap = line - body.lines[last] > row - last
        at_foot = row > last and ((apart or under_a_gap) if WORD in kinds else UNSAVED in cells)
        heads_group = titles[row] and (words[row] or line - body.lines[row - 1] > 1)
        are_units = all(map(UNIT.fullmatch, cells[numeric])) or not kinds[~numeric].any()
        units = [cell for cell in cells[numeric] if cell and UNIT.fullmatch(cell)]
        if row == first and len(units) >= words[row] >= numbers[row] and header:
            reasons[line] = "units"  # such as m² beside 1000
        elif lowered in heading and numbers[row] <= words[row]:
            reasons[line] = "repeated header"
        elif row < first and not header and titles[row]:
            reasons[line] = "title"
        elif row < first and ((words[row] and are_units) or all(map(RULE.fullmatch, cells))):
            reasons[line] = "units"
            heading.add(lowered)
        elif at_foot or heads_group or (near_foot[row] and NOTE.match(label)):
            reasons[line] = "note"
    return reasons


def may_number_columns(body: Grid, numeric: Cells) -> bool:
    """Whether the first row is 1, 2, … over columns that have no other small whole number."""
    values = body.values[:50, numeric]
    counting = values.shape[1] > 1 and (values[0] == np.arange(values.shape[1]) + 1).all()
    return bool(counting and len(values) > 3 and not np.isin(values[1:], range(10)).any())


def _are_column_numbers(body: Grid, row: int, numeric: Cells) -> bool:
    """Whether a row is (1), (2), (3), or is 1, 2, 3 even over a column of text."""
    numbered = body.kinds[row] == PLAIN
    places = np.abs(body.values[row, numbered])
    if not numbered[numeric].all() or places[0] > 2 or (np.diff(places) != 1).any():
        return False
    if all(cell.startswith("(") for cell in body.text[row, numbered]):
        return len(places) > 1 or not (body.values[row + 1 :, numbered] < 0).any()
    return bool(len(places) > 2 and places[0] == 1 and (numbered & ~numeric).any())


def check_one_table(body: Grid, numeric: Cells, header: int) -> None:
    """Ask about a row of names further down, with more rows under it."""
    worded = (body.kinds[:, numeric] == WORD).all(axis=1)
    for row in np.flatnonzero(worded[:-1]).tolist():
        line, names = body.lines[row], set(body.text[row, numeric])
        if not header or (row and (len(names) > 1 or line - body.lines[row - 1] > 1)):
            raise ValueError(
                f"{body.quote(row)} could start another table. Pass header={line} to read that "
                f"one, skip=range({line}, {body.lines[-1] + 1}) not to, or keep=[{line}] for data."
            )
