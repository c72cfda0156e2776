"""Read a table as people really save it, and say how it was read.

A file or a sheet becomes lines of text. The first and last lines show where the table is. One call
to pandas parses it, and the columns of numbers that come back as text are then repaired.
"""

from pathlib import Path
from statistics import mode

import pandas as pd

from gdlib.tables.cells import listed
from gdlib.tables.columns import MARKS, read_columns
from gdlib.tables.files import read_bytes, sheet_lines, text_lines
from gdlib.tables.layout import (
    Reasons,
    distinct_names,
    find_ends,
    find_header,
    places_of_numbers,
    trim_foot,
)
from gdlib.tables.separators import SEPARATORS, find_separator, space_out


def read_table(
    path: str | Path,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | int | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, space-aligned, xlsx or xls file. `.attrs["reading"]` says how.

    A keyword left at None is worked out from the file. `header` is True, False or the number of
    the line with the names; `sheet` is a name or a number. Lines and sheets count from 1.
    """
    if decimal not in (None, *MARKS):
        raise ValueError(f"decimal={decimal!r} is not a decimal mark. Use '.' or ','.")
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise ValueError(f"separator={separator!r} must be one character, such as ';' or ' '.")
    path = Path(path).expanduser()
    data = read_bytes(path)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # how xlsx and xls files begin
        lines, sheet = sheet_lines(data, sheet)
        source, separator = {"encoding": "none (a workbook)", "sheet": sheet}, ","
    else:
        lines, encoding = text_lines(data, encoding)
        separator = separator or find_separator(lines)
        source = {"encoding": encoding, "separator": SEPARATORS.get(separator, separator)}

    lines = space_out(lines) if separator == " " else lines
    top, foot, left_out = find_ends(lines, separator)
    numeric = places_of_numbers(top)
    header_line = find_header(top, numeric, header, left_out)
    names = distinct_names(top.get(header_line) or [""] * mode(map(len, reversed(top.values()))))
    trim_foot({at: foot[at] for at in foot if at > header_line}, numeric, len(names), left_out)
    start = min((line for line in top if line > header_line and line not in left_out), default=0)
    for line in [*left_out, *range(1, start)]:
        lines[line - 1] = ""  # pandas skips it, and the other lines keep their numbers
    sample = {line: cells for line, cells in top.items() if start and lines[line - 1]}
    as_saved = source["encoding"].startswith("utf-8") and separator != " " and not left_out
    tidy = as_saved and start <= 2 and all(len(cells) == len(names) for cells in sample.values())
    table, notes = read_columns(lines, sample, names, separator, decimal, path if tidy else None)

    gaps = table.isna().sum()
    missing = [f"{name}: {gaps[name]}" for name in names if 0 < gaps[name] < len(table)]
    empty = [name for name in names if gaps[name] == len(table)]
    table = table.drop(columns=empty).reset_index(drop=True)
    table.attrs["reading"] = {
        "file": path.name,
        **source,
        "decimal mark": listed(notes["marks"]),
        "header": f"line {header_line}" if header_line else "none",
        "rows left out": _describe(left_out),
        "columns left out": listed([f"{name} (empty)" for name in empty] + notes["columns"]),
        "missing values": "; ".join(missing + notes["values"]) or "none",
    }
    return table


def _describe(left_out: Reasons) -> str:
    lines: dict[str, list[str]] = {}
    for line, why in sorted(left_out.items()):
        lines.setdefault(why, []).append(str(line))
    groups = [f"line{'s' * (len(at) > 1)} {listed(at)} ({why})" for why, at in lines.items()]
    return listed(groups)
