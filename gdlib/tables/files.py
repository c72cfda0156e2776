"""A file or a sheet, as lines of text."""

import difflib
import io
import re
import warnings
import zipfile
from itertools import islice
from pathlib import Path

from gdlib.tables.cells import NUMBER, as_csv, listed

MAX_BYTES = 50_000_000
MAX_SHEET_CELLS = 5_000_000  # empty ones too: calamine allocates the whole rectangle
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp1252"]


def read_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Give the name of a file in it.")
    if not path.exists():
        folder = path.parent.resolve()
        names = {file.name.lower(): file.name for file in folder.glob("*")}
        similar = [names[name] for name in difflib.get_close_matches(path.name.lower(), names)]
        cure = f"Did you mean {' or '.join(similar)}?" if similar else "Put it there first."
        raise FileNotFoundError(f"There is no file {path.name} in {folder}. {cure}")
    _check_size(path.stat().st_size, path.name)
    return path.read_bytes()


def _check_size(size: int, what: str) -> None:
    if size > MAX_BYTES:
        excess = f"{what} is {size / 1e6:.1f} MB, and the limit is {MAX_BYTES / 1e6:g} MB."
        raise ValueError(f"{excess} Save fewer rows or columns, as CSV.")


def text_lines(data: bytes, encoding: str | None) -> tuple[list[str], str]:
    import chardet

    if not encoding:  # rows of digits say nothing about it, and drown out the lines that do
        lines = (line for line in io.BytesIO(data) if not line.isascii())
        telling = b"" if data.isascii() else b"".join(islice(lines, 1000))
        encoding = chardet.detect(telling, include_encodings=ENCODINGS)["encoding"] or "utf-8"
    cure = "Save it as CSV UTF-8 or xlsx, or name its encoding, such as encoding='utf-16-le'."
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read().removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"The file is not a text table in {encoding}. {cure}") from error
    if "\0" in text:
        raise ValueError(f"The file is not a text table: it holds NUL bytes. {cure}")
    if not text or text.isspace():
        raise ValueError("The file is empty. Save or export it again.")
    if re.match(r"\s*(<[!?]|<html|<table|%PDF|\{\s*[\"\\]|\[\s*[\[{])", text, re.IGNORECASE):
        raise ValueError("The file is HTML, XML, JSON or a document, not a table. Save it as CSV.")
    rows = text.split("\n")
    return rows if rows[-1] else rows[:-1], encoding.lower()


def sheet_lines(data: bytes, sheet: str | int | None) -> tuple[list[str], str]:
    """Write the chosen sheet, or else the first with rows of numbers, as lines of CSV."""
    from python_calamine import CalamineError, load_workbook

    try:
        if data.startswith(b"PK"):
            _check_xlsx(zipfile.ZipFile(io.BytesIO(data)))
        book = load_workbook(io.BytesIO(data))
        names = book.sheet_names
        chosen = [name for place, name in enumerate(names, 1) if sheet in (None, name, place)]
        for name in chosen:
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                page = book.get_sheet_by_name(name)  # warns about merged cells, unused here
            _check_extent(*(last + 1 for last in page.end or (0, 0)))
            rows = page.to_python(skip_empty_area=False)
            with_numbers = sum(any(NUMBER.fullmatch(str(cell)) for cell in row) for row in rows)
            if with_numbers > 1 or len(chosen) == 1:
                others = listed([other for other in names if other != name])
                label = f"{name} (other sheets: {others})" if len(names) > 1 else name
                return [",".join(map(as_csv, row)) for row in rows], label
    except (CalamineError, zipfile.BadZipFile) as error:
        cause = f"The file is damaged, locked or not a workbook ({error})."
        raise ValueError(f"{cause} Save it as xlsx or CSV.") from error
    cause = "No sheet has rows of numbers" if chosen else f"There is no sheet {sheet!r}"
    raise ValueError(f"{cause}. Choose one of {names} with sheet=.")


def _check_xlsx(archive: zipfile.ZipFile) -> None:
    """Refuse a workbook that is too large before calamine, which cannot be stopped, loads it."""
    _check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
    if "xl/workbook.xml" not in archive.namelist():
        raise ValueError("The file is a zip archive but not xlsx. Unpack it, or save it as xlsx.")
    for part in archive.namelist():
        if part.startswith("xl/worksheets/"):
            xml = archive.read(part)
            # Only cells with content count: those that are just formatted end in "/>".
            columns = set(re.findall(rb' r="([A-Z]+)\d+"[^>/]*>', xml))
            rows = set(re.findall(rb' r="[A-Z]+(\d+)"[^>/]*>', xml))
            letters = max(columns, key=lambda name: (len(name), name), default=b"")
            width = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
            _check_extent(max(map(int, rows), default=0), width)


def _check_extent(height: int, width: int) -> None:
    if height * width > MAX_SHEET_CELLS:
        raise ValueError(
            f"A sheet reaches row {height:,} and column {width:,}, and the limit is "
            f"{MAX_SHEET_CELLS:,} cells. Delete far-away cells, or copy the table to a new file."
        )
