"""Read a table as people really save it, and say how it was read.

A file or a sheet becomes one grid of cells. Rows leave it only through `left_out`, with a reason,
so every line is the header, a row of the table or reported.
"""

from collections.abc import Collection
from pathlib import Path
from statistics import mode

import numpy as np
import pandas as pd

from gdlib.tables import columns, files, layout
from gdlib.tables.cells import Cells, Grid, listed
from gdlib.tables.separators import SEPARATORS, find_separator, split_lines
from gdlib.tables.summaries import find_summaries


def read_table(
    path: str | Path,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | int | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    skip: Collection[int] = (),
    keep: Collection[int] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV, space-aligned, xlsx or xls file. `.attrs["reading"]` says how.

    A keyword left at None is worked out from the file. `header` is True, False or the number of
    the line with the names; `sheet` is a name or a number. `skip` lists lines to leave out, and
    `keep` lines that are data whatever they look like. Lines and sheets count from 1.
    """
    if decimal not in (None, *columns.MARKS):
        raise ValueError(f"decimal={decimal!r} is not a decimal mark. Use '.' or ','.")
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise ValueError(f"separator={separator!r} must be one character, such as ';' or ' '.")
    if isinstance(skip, int | str) or isinstance(keep, int | str):
        raise ValueError("skip= and keep= take lists of line numbers, such as skip=[14].")
    path = Path(path).expanduser()
    grid, hashed, source = _grid(files.read_bytes(path), separator, encoding, sheet)
    hashed &= ~np.isin(grid.lines, list(keep))
    comments = hashed & ~layout.resembles_data(grid) if hashed.any() else hashed
    blank, skipped = ~grid.kinds.any(axis=1), np.isin(grid.lines, list(skip))
    gaps = grid.lines[blank & (grid.lengths > 0)]  # not the later lines of a quoted cell
    left_out = dict.fromkeys(gaps, "blank")
    left_out |= dict.fromkeys(grid.lines[comments], "comment")
    left_out |= dict.fromkeys(grid.lines[skipped], "skipped")
    grid = grid[~(blank | comments | skipped)]
    if not len(grid.lines):
        raise ValueError("The file is empty: it has no rows of data. Save or export it again.")

    if header is None or header is True:
        header = layout.find_header(grid, insist=bool(header)) or False
    elif header is not False and header not in grid.lines:
        raise ValueError(f"header={header} is not a row of the file. Lines count from 1.")
    width = grid.lengths[grid.lines == header][0] if header else mode(grid.lengths[::-1].tolist())
    names = layout.column_names(grid, header)[:width]
    asides = layout.rows_of_words(grid, header, width)
    left_out |= {line: why for line, why in asides.items() if line < header or line not in keep}
    body = grid[(grid.lines > header) & ~np.isin(grid.lines, list(left_out))]
    del grid
    short = body.lengths < width

    numeric = layout.tally(body)[0]
    for at in np.flatnonzero(numeric).tolist():
        numeric[at] = columns.holds_numbers(body, at)
    number_names = {at: name for at, name in enumerate(names) if numeric[at]}
    usual = "." if source.get("separator", "comma").endswith("comma") else ""
    mark = columns.settle_marks(body, number_names, decimal, usual)
    kept = np.isin(body.lines, list(keep))
    summary, doubtful = find_summaries(body, numeric, kept, np.isin(body.lines, gaps + 1))
    left_out |= dict.fromkeys(body.lines[summary], "summary")

    misfits = body.kinds[:, width:].any(axis=1) | (short & (source.get("separator") == "spaces"))
    if those := body.lines[misfits & ~summary][:20].tolist():
        raise ValueError(
            f"{body[misfits & ~summary].quote(0)} does not have {width} values. Name every "
            "column, put quotes around values that contain the separator and NA in gaps, or pass "
            f"separator=, header= or skip={[*skip, *those]}."
        )
    layout.check_one_table(body[~summary & ~kept], numeric, header)
    hashed = hashed[body.lines - 1]
    top = (body.lines == body.lines[0]) & ~kept
    questions = {
        "a comment": hashed & (hashed.mean() < 0.5),
        "the columns' numbers": top & layout.may_number_columns(body, numeric),
        "a summary of other rows": doubtful,
    }
    for what, rows in questions.items():
        if those := body.lines[rows][:100].tolist():
            raise ValueError(
                f"{body[rows].quote(0)} could be {what}. Pass skip={[*skip, *those]} to leave "
                f"out such lines, or keep={[*keep, *those]} for data."
            )

    table, remarks = columns.as_frame(body[~summary], names, numeric)
    if (short := short & ~summary).any():
        remarks["values"].append(f"lines that end early: {listed(body.lines[short])}")
    table.attrs["reading"] = {
        "file": path.name,
        **source,
        "decimal mark": listed([mark, *remarks["symbols"]]),
        "header": f"line {header}" if header else "none",
        "rows left out": _describe(left_out),
        "columns left out": listed(remarks["columns"]),
        "missing values": "; ".join(remarks["values"]) or "none",
    }
    return table


def _grid(
    data: bytes, separator: str | None, encoding: str | None, sheet: str | int | None
) -> tuple[Grid, Cells, dict[str, str]]:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # how xlsx and xls files begin
        grid, sheet = files.sheet_grid(data, sheet)
        source = {"encoding": "none (a workbook)", "sheet": sheet}
        return grid, np.zeros(len(grid.lines), bool), source
    lines, encoding = files.text_lines(data, encoding)
    del data
    separator = separator or find_separator(lines)
    source = {"encoding": encoding, "separator": SEPARATORS.get(separator, separator)}
    return *split_lines(lines, separator), source


def _describe(left_out: dict[int, str]) -> str:
    lines: dict[str, list[int]] = {}
    for line, why in sorted(left_out.items()):
        lines.setdefault(why, []).append(line)
    return listed([f"line{'s' * (len(at) > 1)} {listed(at)} ({why})" for why, at in lines.items()])
