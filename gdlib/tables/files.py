"""A file as lines of text, or a sheet as rows of cells."""

import difflib
import io
import re
import warnings
import zipfile
from itertools import islice
from pathlib import Path

import numpy as np

from gdlib.tables.cells import PLAIN, UNSAVED, Grid, as_grid, is_number, listed

LIMITS = {"bytes": 50_000_000, "bytes when unpacked": 50_000_000, "characters in a line": 1_000_000}
LIMITS |= {"rows": 1_100_000, "columns": 5_000, "cells": 10_000_000}  # empty ones too
LIMITS |= {"cells in a sheet": 5_000_000}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp932", "cp949"]
ENCODINGS += ["cp1251", "cp1252"]
XLS_EXTENT = rb"(?s)\x00\x02\x0e\x00..\0\0(...\0).\0(..)\0\0"  # a sheet's DIMENSIONS record
NO_VALUE = rb'(<c r="\w+")(?![^>]*"str"><f[^<]*</f><v)[^>]*><f\b[^<]*(</f>)?(<v ?/>|<v>%b</v>)?</c>'


def check_size(size: int, what: str) -> None:
    if size > LIMITS[what]:
        excess = f"The file reaches {size:,} {what}, and the limit is {LIMITS[what]:,}."
        raise ValueError(f"{excess} Copy the table, or a part of it, to a new CSV file.")


def check_extent(height: int, width: int, cells: str = "cells in a sheet") -> None:
    check_size(height, "rows")
    check_size(width, "columns")
    check_size(height * width, cells)


def read_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Give the name of a file in it.")
    if not path.exists():
        folder = path.parent.resolve()
        names = {file.name.lower(): file.name for file in folder.glob("*")}
        similar = [names[name] for name in difflib.get_close_matches(path.name.lower(), names)]
        cure = f"Did you mean {' or '.join(similar)}?" if similar else "Put it there first."
        raise FileNotFoundError(f"There is no file {path.name} in {folder}. {cure}")
    check_size(path.stat().st_size, "bytes")
    return path.read_bytes()


def text_lines(data: bytes, encoding: str | None) -> tuple[list[str], str]:
    import chardet

    if not encoding:  # rows of digits say nothing about it, and drown out the lines that do
        telling = b"".join(islice((line for line in io.BytesIO(data) if not line.isascii()), 1000))
        encoding = chardet.detect(telling, include_encodings=ENCODINGS)["encoding"] or "utf-8"
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read().removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        text = "\0"
    if "\0" in text:
        cure = "Save it as CSV UTF-8 or xlsx, or name its encoding, such as encoding='utf-16-le'."
        raise ValueError(f"The file is not a text table in {encoding}. {cure}")
    if re.match(r"\s*(<[!?]|<html|<table|%PDF|\{\s*[\"\\]|\[\s*[\[{])", text, re.IGNORECASE):
        raise ValueError("The file is HTML, XML, JSON or a document, not a table. Save it as CSV.")
    check_size(text.count("\n"), "rows")
    lines = text.removesuffix("\n").split("\n")
    check_size(max(map(len, lines)), "characters in a line")
    return lines, encoding.lower()


def sheet_grid(data: bytes, sheet: str | int | None) -> tuple[Grid, str]:
    """The chosen sheet, or else the first visible one with rows of numbers."""
    from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

    for last_row, last_column in re.findall(XLS_EXTENT, data):
        check_extent(int.from_bytes(last_row, "little"), int.from_bytes(last_column, "little"))
    try:
        book = load_workbook(_prepared(data) if data.startswith(b"PK") else io.BytesIO(data))
        names = book.sheet_names
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        asked = [name for place, name in enumerate(names, 1) if sheet in (name, place)]
        for name in (chosen := shown if sheet is None else asked):
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                page = book.get_sheet_by_name(name)  # warns about merged cells, unused here
            bottom, right = page.end or (0, 0)
            check_extent(bottom + 1, right + 1)
            rows = [list(map(_typed, row)) for row in page.to_python(skip_empty_area=False)]
            if len(chosen) == 1 or sum(any(map(is_number, map(str, row))) for row in rows) > 1:
                others = listed([other for other in names if other != name])
                return _sheet_as_grid(rows or [[""]]), f"{name} (other sheets: {others})"
    except (CalamineError, zipfile.BadZipFile, LookupError) as error:
        cause = f"The file is damaged, locked or not a workbook ({error})."
        raise ValueError(f"{cause} Unpack it, or save it as xlsx or CSV.") from error
    cause = "No visible sheet has rows of numbers" if chosen else f"There is no sheet {sheet!r}"
    raise ValueError(f"{cause}. Choose one of {names} with sheet=.")


def _sheet_as_grid(rows: list[list[str | float]]) -> Grid:
    """Numbers keep their stored values. Their text serves only as names and labels."""
    stored = np.array([[np.nan if isinstance(cell, str) else cell for cell in row] for row in rows])
    shown = ([cell if isinstance(cell, str) else f"{cell:.15g}" for cell in row] for row in rows)
    grid = as_grid(["\0".join(row) + "\0" for row in shown])
    numbers = np.isfinite(stored)
    grid.kinds[numbers], grid.values[numbers] = PLAIN, stored[numbers]
    return grid


def _typed(cell: object) -> str | float:
    return float(cell) if isinstance(cell, int | float) else str(cell).replace("\0", "").strip()


def _prepared(data: bytes) -> io.BytesIO:
    """Check sizes before calamine, which cannot be stopped, and mark formulas with no value."""
    old, copy = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    check_size(sum(part.file_size for part in old.infolist()), "bytes when unpacked")
    parts = {name: old.read(name) for name in old.namelist()}
    texts = list(map(len, re.split(rb"<si\b", parts.get("xl/sharedStrings.xml", b""))[1:]))
    never_opened = b'fullCalcOnLoad="1"' in parts["xl/workbook.xml"]
    with zipfile.ZipFile(copy, "w") as new:
        for name, xml in parts.items():
            # Only cells with content count: those that are just formatted end in "/>".
            columns = set(re.findall(rb' r="([A-Z]+)\d+"[^>/]*>', xml))
            letters = max(columns, key=lambda column: (len(column), column), default=b"")
            width = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
            check_extent(
                max(map(int, re.findall(rb' r="[A-Z]+(\d+)"[^>/]*>', xml)), default=0), width
            )
            uses = map(int, re.findall(rb't="s"[^>]*><v>(\d+)', xml))
            check_size(sum(texts[at] for at in uses), "bytes when unpacked")
            zeros = never_opened and not re.search(rb"</f><v>(?!0?<)", xml)  # stand-ins for values
            marked = rf'\1 t="str"><v>{UNSAVED}</v></c>'.encode()
            new.writestr(name, re.sub(NO_VALUE % (b"0?" * zeros), marked, xml))
    return io.BytesIO(copy.getvalue())
