"""Read a table as people really save it, and say how it was read.

A tidy CSV goes straight to pandas. Any other file, or a sheet, becomes numbered lines. The first
lines show where the table starts and which columns hold numbers. pandas then parses the plain
numbers, and the rest are read cell by cell.
"""

import csv
import difflib
import io
import math
import re
import warnings
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, dropwhile, islice, pairwise, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

MAX_BYTES = 50_000_000
MAX_SHEET_CELLS = 5_000_000  # empty ones too: calamine allocates the whole rectangle
TOP_ROWS = 200  # the separator and the header are looked for in this many rows
ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "big5hkscs",
    "cp1252",
]
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "spaces"}
MARKS = {".": "point", ",": "comma"}
MISSING = {"", "?", "-", "--", "–", "—", ".", "..", "...", "na", "n/a", "n.a.", "nan", "null"}
MISSING |= {"none", "<na>", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
NA_VALUES = [*MISSING, *map(str.upper, MISSING), "NaN", "None"]  # pandas minds the case

CURRENCY = "[$€£¥₹₩元]|USD|EUR|GBP|CHF|CNY|RMB"
UNIT = (  # "s" is seconds, except in a decade such as 1990s
    rf"{CURRENCY}|%|°[CF]?|[kcmµ]?m[23²³]?|[km]?g|lbs?|m?[lL]|kWh?|km/h|m/s|万元"
    r"|(?<!\d{3}0)s|ms|min|h|years"
)
NUMBER = re.compile(
    rf"""(?P<bracket>\()? (?P<sign>[-+])? (?:(?P<currency>{CURRENCY})\ ?)? (?P<late_sign>-)?
    (?: (?P<either> [1-9]\d{{0,2}} [.,] \d{{3}} )
      | (?P<whole> \d+\.? | \d{{1,3}} (?:[ ']\d{{3}})+ )
      | (?P<point> \d*\.\d+ | [1-9]\d{{0,2}} (?:,\d\d)* (?:[, ']\d{{3}})+ (?:\.\d+)? )
      | (?P<comma> \d*,\d+ | [1-9]\d{{0,2}} (?:[. ']\d{{3}})+ (?:,\d+)? ) )
    (?P<exponent>[eE][-+]?\d+)? (?P<last_sign>-)? (?:\ ?(?P<unit>{UNIT}))? (?(bracket)\))""",
    re.VERBOSE,
)
LOOKALIKES = str.maketrans(
    "０１２３４５６７８９．，％￥－−–’\xa0\u2009\u202f", "0123456789.,%¥---'   "
)
WITH_POINT, WITH_COMMA = str.maketrans("", "", ", '"), str.maketrans(",", ".", ". '")
ONES = str.maketrans("0123456789", "1" * 10)
MONTH = re.compile(r"0[1-9]\.(19|20)\d\d")  # 02.2024 is a date
TOTAL = r"(?:(?:grand\ |sub-?)?totals?|gesamt|summe|合计|合計|总计|總計|小计|小計)"
SUMMARY = re.compile(
    rf"(?:{TOTAL}|sum\ of)\b.*|(sum|mean|average|median|count|平均值?):?", re.IGNORECASE
)
UNTIDY_TEXT = re.compile(  # a cell that may be a number, or mark a row that is not data
    rf"\#.* | \s.* | .*[\s:] | .*[０-９−–’\xa0\u202f].* | {NUMBER.pattern} | {SUMMARY.pattern}",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
STRAY = "not a number in {}, so counted as missing: {}"

Rows = dict[int, list[str]]  # the cells of each row, by line number
LeftOut = dict[int, str]  # the reason for leaving a row out, by line number
Notes = dict[str, list[str]]  # remarks on the "decimal" mark, on "columns" and on "strays"


class Number(NamedTuple):
    """What a cell is worth under each decimal mark: NaN where that mark cannot be meant."""

    point: float = np.nan
    comma: float = np.nan
    unit: str = ""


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
    data = _read_bytes(path)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # how xlsx and xls files begin
        lines, sheet = _sheet_lines(data, sheet)
        source = {"file": path.name, "encoding": "none (a workbook)", "sheet": sheet}
        return _read_lines(lines, source, ",", decimal, header)

    encoding = encoding or _find_encoding(data)
    source = {"file": path.name, "encoding": encoding, "separator": "comma"}
    unguided = all(keyword is None for keyword in (separator, decimal, header))
    if unguided and encoding.startswith("utf-8") and (frame := _read_tidy(path, data)) is not None:
        return _with_reading(
            frame, source, 1, {}, {"decimal": ["point"], "columns": [], "strays": []}
        )
    lines = _text_lines(data, encoding)
    separator = separator or _find_separator(lines)
    source["separator"] = SEPARATORS.get(separator, separator)
    return _read_lines(lines, source, separator, decimal, header)


def _read_tidy(path: Path, data: bytes) -> pd.DataFrame | None:
    """Read a CSV that calls for no decisions at pandas' own speed. Any other gives None."""
    start = data[:20_000].decode("utf-8-sig", "replace")
    rows = [_split(line, ",") for line in start.splitlines()[:2]]
    if len(rows) < 2 or not len(set(rows[0])) == len(rows[0]) == len(rows[1]) > 1:
        return None
    if not all(map(_is_word, rows[0])) or re.search(rf"^#|[;|\t]|\b{MONTH.pattern}\b", start):
        return None
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                path,
                header=0,
                names=rows[0],
                na_values=NA_VALUES,
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                compression=None,
            )
    except (ValueError, pd.errors.DtypeWarning):
        return None
    numbers = frame.select_dtypes("number").to_numpy(float)
    gaps = frame.isna().to_numpy()
    if not numbers.size or b"\0" in data or np.isinf(numbers).any() or _ends_in_sums(numbers):
        return None
    # Gaps are how pandas shows an empty column, a blank row, a note at the foot or a short row.
    if gaps.any() and (
        gaps.all(axis=0).any()
        or gaps.all(axis=1).any()
        or gaps[[0, -1]].any()
        or (gaps[:, -1].any() and data.count(b",") != (len(frame) + 1) * (len(rows[0]) - 1))
    ):
        return None
    for _, column in frame.select_dtypes(exclude="number").items():
        if pd.api.types.infer_dtype(column) != "string":
            return None
        # With every digit written as 1, a column of dates is a single text to check.
        texts = set("\0".join(column.dropna().to_numpy()).translate(ONES).split("\0"))
        if any(UNTIDY_TEXT.fullmatch(text) or text.lower() in MISSING for text in texts):
            return None
    return frame


def _read_lines(
    lines: list[str],
    source: dict[str, str],
    separator: str,
    decimal: str | None,
    header: bool | int | None,
) -> pd.DataFrame:
    spaced = separator == " "
    if spaced:
        lines, separator = _spaces_to_tabs(lines), "\t"

    records, widths, left_out = _records(lines, separator)
    top = {line: _split(records[line], separator) for line in islice(records, TOP_ROWS)}
    numeric = _number_columns(list(top.values()))
    header_line = _trim_top(top, numeric, header, spaced, left_out)
    names = top.get(header_line, [])
    if heading := records.pop(header_line, None):
        left_out |= {line: "header again" for line in records if records[line] == heading}
    elif header is not False and left_out.get(above := min(top, default=0) - 1) == "comment":
        comment = _split(lines[above - 1].lstrip("# \t"), separator)  # as numpy.savetxt writes
        if top and len(comment) == len(top[above + 1]) > 1:
            header_line, names = above, comment
            del left_out[above]
    _trim_foot(records, top, numeric, separator, left_out)
    records = {line: record for line, record in records.items() if line not in left_out}
    if not records:
        raise ValueError("The file has no rows of data. Check that it was saved completely.")

    width = len(names) or _most_common(widths[line] for line in records)
    short_rows = _check_widths(records, widths, width, separator, spaced)
    names += [""] * (width - len(names))
    sample = [cells for line, cells in top.items() if line in records]
    frame, notes = _read_columns(records, sample, _distinct(names), separator, decimal)
    frame = _drop_unused(frame, names, left_out, notes["columns"]).reset_index(drop=True)
    notes["strays"] += short_rows
    return _with_reading(frame, source, header_line, left_out, notes)


def _with_reading(
    frame: pd.DataFrame, source: dict[str, str], header_line: int, left_out: LeftOut, notes: Notes
) -> pd.DataFrame:
    missing = []
    for name, column in frame.items():
        values = column.to_numpy()
        if count := pd.isna(values).sum():
            missing.append(f"{name}: {count}")
        elif values.dtype == float and values[0] % 1 == 0 and not (values % 1).any():
            frame[name] = values.astype("int64" if np.abs(values).max() < 2**53 else float)
    frame.attrs["reading"] = {
        **source,
        "decimal mark": _listed(notes["decimal"]),
        "header": f"line {header_line}" if header_line else "none",
        "rows left out": _describe_rows(left_out),
        "columns left out": _listed(notes["columns"]),
        "missing values": "; ".join(missing + notes["strays"]) or "none",
    }
    return frame


# From a file to lines


def _read_bytes(path: Path) -> bytes:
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
        raise ValueError(
            f"{what} is {size / 1e6:.1f} MB, and the limit is {MAX_BYTES / 1e6:g} MB. "
            "Save fewer rows or columns, as CSV."
        )


def _find_encoding(data: bytes) -> str:
    import chardet

    # Rows of digits say nothing about the encoding, and drown out the lines that do.
    lines = io.BytesIO(b"" if data.isascii() else data)
    telling = b"".join(line for line in lines if not line.isascii())
    return (chardet.detect(telling, include_encodings=ENCODINGS)["encoding"] or "utf-8").lower()


def _text_lines(data: bytes, encoding: str) -> list[str]:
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
    return text.removesuffix("\n").split("\n")


def _sheet_lines(data: bytes, sheet: str | int | None) -> tuple[list[str], str]:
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
            with_numbers = (row for row in rows if any(_is_number(str(cell)) for cell in row))
            if sheet is not None or len(list(islice(with_numbers, 2))) == 2 or len(names) == 1:
                others = _listed([other for other in names if other != name])
                label = f"{name} (other sheets: {others})" if len(names) > 1 else name
                return [",".join(map(_as_csv, row)) for row in rows], label
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"The file is damaged, locked or not a workbook ({error}). Save it as xlsx or CSV."
        ) from error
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


def _as_csv(cell: object) -> str:
    if not isinstance(cell, float):
        return '"' + str(cell).replace('"', '""') + '"' if cell != "" else ""
    text = repr(cell).removesuffix(".0")
    return text + "0" if text[-4:-3] == "." and "e" not in text else text  # 3.1150 is never 3115


# From lines to rows


def _find_separator(lines: list[str]) -> str:
    """Of the separators that split most lines, choose the one that uncovers most numbers."""
    top = list(islice((line for line in lines if line.strip() and line[0] != "#"), TOP_ROWS))
    if top and (declared := re.fullmatch(r'"?sep=(.)"?\W*', top[0], re.IGNORECASE)):
        return declared[1]
    scores: dict[str, int] = {}
    for separator in SEPARATORS:
        rows = [line.split() if separator == " " else _split(line, separator) for line in top]
        split = [line for line, row in zip(top, rows) if len(row) > 1]
        # A name over numbers such as 52,8 or 3 115 is one column, not two.
        one_column = all(map(_is_number, top[1:])) and len(set(map(len, rows))) > 1
        if len(split) * 3 > len(top) and not one_column:
            scores[separator] = sum(len(cell) for row in rows for cell in row if _is_number(cell))
    # Spaces are the last resort, but may win against commas that all sit between digits.
    commas = any(re.search(r"\D,\S|\d,\D", line) for line in top) or ", " in "".join(top[-1:])
    if any(scores.get(separator) for separator in "\t;|" + "," * commas):
        scores.pop(" ", None)
    return max(scores, key=lambda separator: scores[separator], default="\t")


def _spaces_to_tabs(lines: list[str]) -> list[str]:
    """Split at spaces. In aligned text, position places gaps and names of several words."""
    word, phrase = re.compile(r'"[^"]*"|\S+'), re.compile(r'"[^"]*"|\S+(?: \S+)*')
    top = [line for line in lines[:TOP_ROWS] if any(map(_is_number, line.split()))]

    def fit(pattern: re.Pattern[str]) -> tuple[int, int]:
        width = _most_common(len(pattern.findall(line)) for line in top)
        fitting = sum(len(pattern.findall(line)) == width for line in lines[:TOP_ROWS])
        return fitting * (width > 1), width

    cell = phrase if fit(phrase) > fit(word) and all("  " in line for line in top) else word
    _, width = fit(cell)
    spans = [[match.span() for match in cell.finditer(line)] for line in top[len(top) // 4 :]]
    columns = [
        (min(start for start, _ in column), max(end for _, end in column))
        for column in zip(*(row for row in spans if len(row) == width))
    ]
    aligned = width > 1 and all(left[1] < right[0] for left, right in pairwise(columns))

    def split(line: str) -> list[str]:
        if line.startswith("# "):
            return ["# " + "\t".join(split(line.lstrip("# ")))]
        first_is_blank = aligned and line[: columns[0][1] + 1].isspace()
        for pattern in (cell, phrase):
            if len(cells := pattern.findall(line)) == width and not first_is_blank:
                return cells
        if not aligned or "  " not in line:
            return word.findall(line)
        placed: list[list[str]] = [[] for _ in columns]
        for match in word.finditer(line):
            overlaps = [min(end, match.end()) - max(start, match.start()) for start, end in columns]
            placed[overlaps.index(max(overlaps))].append(match[0])
        return [" ".join(parts) for parts in placed]

    return ["\t".join(split(line)) for line in lines]


def _split(record: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([record], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise ValueError(f"The file is not a table ({error}). Save it as CSV.") from error
    return [cell.strip() for cell in cells]


def _records(lines: list[str], separator: str) -> tuple[dict[int, str], dict[int, int], LeftOut]:
    """Number the rows by their first line, count their cells, and set aside what is no row."""
    gap = re.escape(separator)
    no_row = re.compile(
        rf'''(?P<blank>[\s"{gap}]*$) | (?P<separator_hint>"?sep=.) | (?P<rule>[-=_`\s]{{3,}}$|```)
        | (?P<comment>\#(?:\ (?!of\ )|\#+\ |(?!.*[!?{gap}]|N/A)))
        | (?P<totals>[\s"{gap}]*{TOTAL}:?"?\ *{gap}[^a-z]*\d)''',
        re.VERBOSE | re.IGNORECASE,
    )
    records, widths, left_out = {}, {}, {}
    numbered = enumerate(lines, 1)
    for line, record in numbered:
        if not record[:1].isdigit() and (kind := no_row.match(record)):
            left_out[line] = str(kind.lastgroup).replace("_", " ")
            continue
        if record.count('"') % 2:  # a quoted cell may go on over the next lines
            rest = chain([record], (text for _, text in numbered))
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                next(reader)
            except csv.Error as error:
                raise ValueError(f'Line {line} has a " that is not closed. Remove it.') from error
            record = "\n".join(lines[line - 1 : line - 1 + reader.line_num])
        records[line] = record
        widths[line] = (
            len(_split(record, separator)) if '"' in record else record.count(separator) + 1
        )
    return records, widths, left_out


def _number_columns(rows: list[list[str]]) -> list[int]:
    """The columns that hold mostly numbers, from the first row with a number downwards."""
    rows = list(dropwhile(lambda row: not any(map(_is_number, row)), rows))
    columns = enumerate(zip_longest(*rows[len(rows) // 4 :], fillvalue=""))
    return [
        place
        for place, cells in columns
        if sum(map(_is_number, cells)) >= max(1, sum(map(_is_word, cells)))
    ]


def _tally(cells: list[str], numeric: list[int]) -> tuple[int, int]:
    """How many numbers, and how many words, a row has where numbers belong."""
    cells = [cells[place] for place in numeric if place < len(cells)]
    return sum(map(_is_number, cells)), sum(map(_is_word, cells))


def _trim_top(
    top: Rows, numeric: list[int], header: bool | int | None, spaced: bool, left_out: LeftOut
) -> int:
    """Leave out titles and units, and return the line of the header, or 0 if there is none."""
    if top and not numeric:
        raise ValueError(
            "The file has no rows of numbers: only a header, or text. If it should have some, "
            "name the separator, such as separator=';'."
        )
    tallies = {line: _tally(cells, numeric) for line, cells in top.items()}
    filled = {line: [cell for cell in cells if cell] for line, cells in top.items()}
    width = _most_common(map(len, filled.values()))
    wide = [line for line in top if len(filled[line]) * 2 > width]
    with_numbers = [line for line in top if tallies[line][0]]
    clean = [line for line in with_numbers if line in wide and not tallies[line][1]]
    first_data = min(clean or with_numbers, default=0)

    # A header has words where the rows have numbers. Titles and group names have fewer words.
    named = [line for line in top if line < first_data and tallies[line][1]]
    named = [line for line in named if line in wide or not top[line][0]]
    named = [line for line in named if not tallies[line][0]] or named
    named = named[:1] + [line for line in named[1:] if not _is_units(top[line], numeric)]
    variety = {line: len(set(filled[line])) for line in named}
    best = [line for line in named if variety[line] == max(variety.values())]

    if header is not None and header is not True:
        found = int(header)
        if header is not False and found not in top:
            raise ValueError(f"header={header} is not a row near the top. Lines count from 1.")
    elif first_data - 1 not in best and not header and _is_labels(top, first_data, numeric):
        found = first_data
    elif best:
        found = best[-1]
        if found - 1 in best and width > 1 and not spaced:
            raise ValueError(
                f"Line {found - 1} ({_listed(top[found - 1])}) or line {found} "
                f"({_listed(top[found])}) could be the header. "
                f"Pass header={found - 1} or header={found}."
            )
    else:
        found = first_data if header else 0
        late = [
            line for line in wide[1:10] if tallies[line][1] == len(numeric) and line > first_data
        ]
        if late:
            raise ValueError(
                f"Line {late[0]} ({_listed(top[late[0]])}) looks like a header, but has numbers "
                f"above it. Pass header={late[0]} or header=False."
            )

    for line, (numbers, words) in tallies.items():
        if line < found or (not found and line < first_data and not numbers and line not in wide):
            left_out[line] = "title"
        elif found < line < first_data and words and not numbers:
            left_out[line] = "units" if found else "title"
    return found


def _is_units(cells: list[str], numeric: list[int]) -> bool:
    units = [cells[place] for place in numeric if place < len(cells)]
    known = [unit for unit in units if re.fullmatch(rf"{UNIT}|[(\[].*[)\]]|-|units?|count", unit)]
    return len(known) * 2 >= len([unit for unit in units if unit])


def _is_labels(top: Rows, line: int, numeric: list[int]) -> bool:
    """Whether a row of numbers names the columns: years over values that are not years."""

    def years(cells: list[str]) -> list[str]:
        cells = [cells[place] for place in numeric if place < len(cells)]
        return [cell for cell in cells if re.fullmatch(r"(19|20)\d\d", cell)]

    cells, below = top.get(line, []), [row for later, row in top.items() if later > line]
    counting = len(cells) > 2 and cells == [str(place) for place in range(len(cells))]
    if not below or not (counting or len(set(years(cells))) == len(numeric)):
        return False
    if not counting and len(numeric) > 1 and sum(len(years(row)) for row in below) * 2 < len(below):
        return True
    if not counting and len(numeric) == 1 and any(map(years, below)):
        return False
    raise ValueError(
        f"Line {line} ({_listed(cells)}) could be names or data. Pass header=True or header=False."
    )


def _trim_foot(
    records: dict[int, str], top: Rows, numeric: list[int], separator: str, left_out: LeftOut
) -> None:
    """Leave out the totals and notes under the last row of data."""
    labels = Counter(cell for cells in top.values() for cell in cells)
    width = _most_common(map(len, top.values()))
    for line in reversed(records):
        cells = _split(records[line], separator)
        filled = [cell for cell in cells if cell] or [""]
        numbers, words = _tally(cells, numeric)
        lone_text = not numbers and _is_word(filled[0]) and (len(filled) == 1 or len(cells) < width)
        if SUMMARY.fullmatch(filled[0]) and labels[filled[0]] <= (line in top):  # not a category
            left_out.setdefault(line, f"totals {filled[0][:40]!r}")
        elif words > numbers or lone_text or filled[0].endswith(":"):
            left_out.setdefault(line, f"note {' '.join(filled)[:40]!r}")
        else:
            break


def _check_widths(
    records: dict[int, str], widths: dict[int, int], width: int, separator: str, spaced: bool
) -> list[str]:
    """Cut empty cells off long rows, refuse any that may have slipped, and report short ones."""
    short = []
    for line in [line for line in records if widths[line] != width]:
        cells = _split(records[line], separator)
        if any(cells[width:]) or (spaced and len(cells) < width):
            raise ValueError(
                f"Line {line} has {len(cells)} values ({_listed(cells)}) for {width} columns. "
                "Name every column, put quotes around values that contain the separator and NA "
                "in gaps, or pass separator= or header=."
            )
        if len(cells) < width:
            short.append(str(line))
        else:
            records[line] = separator.join(map(_as_csv, cells[:width]))
    return [f"lines that end early: {_listed(short)}"] if short else []


# From rows to columns


def _number(cell: str) -> Number:
    if not (match := NUMBER.fullmatch(cell if cell.isascii() else cell.translate(LOOKALIKES))):
        return Number()
    bracket, sign, currency, late_sign, either, whole, point, comma, power, last_sign, unit = (
        match.groups("")
    )
    minus = "-" if bracket or sign.strip("+") or late_sign or last_sign else ""
    point, comma = either or whole or point, either or whole or comma
    return Number(
        float(minus + point.translate(WITH_POINT) + power) if point else np.nan,
        float(minus + comma.translate(WITH_COMMA) + power) if comma else np.nan,
        currency + unit,
    )


def _is_number(cell: str) -> bool:
    return not all(map(math.isnan, _number(cell)[:2]))


def _is_word(cell: str) -> bool:
    return cell.lower() not in MISSING and not _is_number(cell)


def _both_ways(column: pd.Series) -> pd.DataFrame:
    """Read each cell of a text column with either decimal mark, leaving out missing values."""
    column = column.dropna()
    codes, distinct = pd.factorize(column)  # each distinct text is read once
    texts = [str(text).strip() for text in distinct]
    read = pd.DataFrame(map(_number, texts), columns=Number._fields).assign(text=texts)
    present = np.array([text.lower() not in MISSING for text in texts], dtype=bool)
    return read.take(codes).set_axis(column.index)[present[codes]]


def _proven_marks(read: pd.DataFrame) -> set[str]:
    """The decimal marks that some value needs: 52,8 proves the comma, 3,115 proves nothing."""
    point, comma = read["point"].notna(), read["comma"].notna()
    return {mark for mark, only in ((".", point & ~comma), (",", comma & ~point)) if only.any()}


def _read_columns(
    records: dict[int, str],
    sample: list[list[str]],
    names: list[str],
    separator: str,
    decimal: str | None,
) -> tuple[pd.DataFrame, Notes]:
    """Turn rows into typed columns, indexed by line, with notes on what was decided."""
    columns = list(zip_longest(*sample, fillvalue=""))[: len(names)]
    plain = [place for place in _number_columns(sample) if place < len(columns)]
    plain = [place for place in plain if not any(map(MONTH.fullmatch, columns[place]))]
    seen = [_number(cell) for place in plain for cell in columns[place]]
    marks = _proven_marks(pd.DataFrame(seen, columns=Number._fields))
    default = {"."} if separator == "," else set()

    def parse(trusted: set[str]) -> tuple[pd.DataFrame, dict[str, pd.DataFrame]]:
        frame = pd.read_csv(
            io.BytesIO("\n".join(records.values()).encode()),
            sep=separator,
            names=names,
            decimal=min(trusted) if len(trusted) == 1 else "\x01",  # or parse whole numbers only
            dtype={name: str for place, name in enumerate(names) if place not in plain},
            na_values=NA_VALUES,
            keep_default_na=False,
            skipinitialspace=True,
            low_memory=False,
        ).set_axis(np.fromiter(records, int))
        unparsed = frame.select_dtypes(exclude="number").columns
        texts = {name: _both_ways(frame[name]) for name in unparsed}
        marks.update(*(_proven_marks(read) for read in texts.values() if _holds_numbers(read)))
        return frame, texts

    # pandas is trusted with the mark that the first rows show, until a later row contradicts it.
    trusted = {decimal} if decimal else set(marks or default)
    frame, texts = parse(trusted)
    if not decimal and len(trusted) == 1 and marks - trusted:
        frame, texts = parse(set())

    used = " and ".join(MARKS[mark] for mark in sorted(marks | set(decimal or "") or default))
    notes: Notes = {"decimal": [used or "none"], "columns": [], "strays": []}
    for name, read in texts.items():
        words = read[read["point"].isna() & read["comma"].isna()]
        units = _units(read)
        found = [f"line {line} has {text[:40]!r}" for line, text in words["text"][:6].items()]
        if not _holds_numbers(read):
            frame[name] = read["text"]
            if len(words) < len(read):
                reason = f"it mixes {_listed(units)}" if len(units) > 1 else _listed(found[:1])
                notes["columns"].append(f"{name} is kept as text, not numbers ({reason})")
            continue
        candidates = set(decimal or "") or _proven_marks(read) or marks or default
        frame[name] = _choose_mark(name, read, candidates)
        if units:
            notes["decimal"].append(f"{units[0]} taken off the numbers in {name}")
        if found:
            notes["strays"].append(STRAY.format(name, _listed(found, len(words))))
    for name in frame.select_dtypes(float).columns:
        if found := [f"line {line} has 'inf'" for line in frame.index[np.isinf(frame[name])]]:
            frame[name] = frame[name].replace([np.inf, -np.inf], np.nan)
            notes["strays"].append(STRAY.format(name, _listed(found)))
    return frame, notes


def _units(read: pd.DataFrame) -> list[str]:
    units = set(read["unit"][read["point"].notna() | read["comma"].notna()].unique())
    # 5 among $5 and $7 is five dollars, but 0.05 among 5% and 7% could be either.
    return sorted(unit or "plain numbers" for unit in units if unit or "%" in units)


def _holds_numbers(read: pd.DataFrame) -> bool:
    numbers = read["point"].notna() | read["comma"].notna()
    texts = read["text"]
    months = all(re.fullmatch(r"\d\d\.\d{4}", text) for text in texts)
    if months and any(map(MONTH.fullmatch, texts)):
        return False
    return bool(numbers.sum() * 2 >= max(len(read), 1)) and len(_units(read)) <= 1


def _choose_mark(name: str, read: pd.DataFrame, candidates: set[str]) -> pd.Series:
    point, comma = read["point"].fillna(read["comma"]), read["comma"].fillna(read["point"])
    unclear = read[point.notna() & (point != comma)]
    if len(candidates) != 1 and len(unclear):
        line = unclear.index[0]
        raise ValueError(
            f"Line {line}, column {name}: {unclear['text'][line]} could be {point[line]:g} or "
            f"{comma[line]:g}. Pass decimal='.' for the first, or decimal=',' for the second."
        )
    return comma if candidates == {","} else point


def _drop_unused(
    frame: pd.DataFrame, names: list[str], left_out: LeftOut, notes: list[str]
) -> pd.DataFrame:
    """Drop empty columns, remarks beside the table, and a last row of sums with no label."""
    for typed, (name, count) in zip(names, frame.count().items()):
        if not count:
            notes.append(f"{name} (empty)")
        elif not typed and any(names) and count * 2 < len(frame):
            notes.append(
                f"{name} (no name, and few values from line {frame[name].dropna().index[0]})"
            )
        else:
            continue
        del frame[name]
    numbers = frame.select_dtypes("number")
    if numbers.empty:
        raise ValueError(
            f"No column holds numbers. Check the values, or pass separator=. {'; '.join(notes)}"
        )
    if _ends_in_sums(numbers.to_numpy(float), gap=frame.iloc[-1].hasnans):
        left_out[frame.index[-1]] = "totals"
        return frame.iloc[:-1].copy()
    return frame


def _ends_in_sums(numbers: np.ndarray, gap: bool = False) -> bool:
    """Whether the last row adds up the others. One sum, with no gap for a label, may be chance."""
    last = numbers[-1]
    places = np.flatnonzero(~np.isnan(last))
    sums = (np.isclose(np.nansum(numbers[:-1, place]), last[place], 1e-9, 0) for place in places)
    return len(numbers) > 4 and int(np.count_nonzero(last[places])) + gap > 1 and all(sums)


def _distinct(names: list[str]) -> list[str]:
    distinct: dict[str, None] = {}
    for place, typed in enumerate(names, 1):
        name = base = typed or f"column {place}"
        copy = 1
        while name in distinct or (name != typed and name in names):
            copy += 1
            name = f"{base} ({copy})"
        distinct[name] = None
    return list(distinct)


def _most_common(counts: Iterable[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=0)


def _listed(items: list[str], total: int = 0) -> str:
    more = max(total, len(items)) - 6
    return (", ".join(items[:6]) or "none") + (f" and {more:,} more" if more > 0 else "")


def _describe_rows(left_out: LeftOut) -> str:
    by_reason = defaultdict(list)
    for line, reason in sorted(left_out.items()):
        by_reason[reason].append(str(line))
    return _listed(
        [
            f"line{'s' * (len(lines) > 1)} {_listed(lines)} ({why})"
            for why, lines in by_reason.items()
        ]
    )
