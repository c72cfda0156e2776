"""Read a table as people really save it, and say how it was read.

A file or a sheet becomes lines of text. The first and last lines show where the table is. One call
to pandas parses it, and the columns of numbers that come back as text are then repaired.
"""

import csv
import difflib
import io
import re
import warnings
import zipfile
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from itertools import chain, count, dropwhile, islice, zip_longest
from pathlib import Path
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd

MAX_BYTES = 50_000_000
MAX_SHEET_CELLS = 5_000_000  # empty ones too: calamine allocates the whole rectangle
TOP_ROWS = 50  # the lines looked at, at each end of the file
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp1252"]
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "spaces"}
MARKS = {".": "point", ",": "comma"}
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
MONTH = re.compile(r"(0[1-9]|1[0-2])\.(19|20)\d\d")  # 02.2024 is a date
QUANTITY = re.compile(r"\W*\d[\d.,]*\D*")  # such as 5 kg, but not a date
UNIT = re.compile(rf"{SYMBOL}|[(\[].*[)\]]|°[CF]|[kcm]?(m[23²³]?|[gls])|lbs?|years|count|units?|-?")
TOTAL = re.compile(r"(?i)((grand |sub-?)?totals?( .*)?|sum|gesamt|mean|average|[合总總][计計]):?")
COMMENT = re.compile(r"#(#* (?!of )|(?!N/A)[^,;|\t!?]*$)")  # not "# of rooms", "#,x,y" or #N/A

Rows = dict[int, list[str]]  # the cells of some rows, by line number
Reasons = dict[int, str]  # why a line is left out, by line number
Notes = dict[str, list[str]]  # remarks on decimal "marks", on "columns" and on "values"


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
        source, separator = {"encoding": "none (a workbook)", "sheet": sheet}, ","
    else:
        lines, encoding = _text_lines(data, encoding)
        separator = separator or _find_separator(lines)
        source = {"encoding": encoding, "separator": SEPARATORS.get(separator, separator)}

    lines = _space_out(lines) if separator == " " else lines
    top, foot, left_out = _ends(lines, separator)
    numeric = _number_columns(top)
    header_line = _find_header(top, numeric, header, left_out)
    names = _distinct(top.get(header_line) or [""] * mode(map(len, reversed(top.values()))))
    _trim_foot({at: foot[at] for at in foot if at > header_line}, numeric, len(names), left_out)
    start = min((line for line in top if line > header_line and line not in left_out), default=0)
    for line in [*left_out, *range(1, start)]:
        lines[line - 1] = ""  # pandas skips it, and the other lines keep their numbers
    sample = {line: cells for line, cells in top.items() if start and lines[line - 1]}
    as_saved = source["encoding"].startswith("utf-8") and separator != " " and not left_out
    tidy = as_saved and start <= 2 and all(len(cells) == len(names) for cells in sample.values())
    table, notes = _read_columns(lines, sample, names, separator, decimal, path if tidy else None)

    gaps = table.isna().sum()
    missing = [f"{name}: {gaps[name]}" for name in names if 0 < gaps[name] < len(table)]
    empty = [name for name in names if gaps[name] == len(table)]
    table = table.drop(columns=empty).reset_index(drop=True)
    table.attrs["reading"] = {
        "file": path.name,
        **source,
        "decimal mark": _listed(notes["marks"]),
        "header": f"line {header_line}" if header_line else "none",
        "rows left out": _describe(left_out),
        "columns left out": _listed([f"{name} (empty)" for name in empty] + notes["columns"]),
        "missing values": "; ".join(missing + notes["values"]) or "none",
    }
    return table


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
        excess = f"{what} is {size / 1e6:.1f} MB, and the limit is {MAX_BYTES / 1e6:g} MB."
        raise ValueError(f"{excess} Save fewer rows or columns, as CSV.")


def _text_lines(data: bytes, encoding: str | None) -> tuple[list[str], str]:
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
            with_numbers = sum(any(NUMBER.fullmatch(str(cell)) for cell in row) for row in rows)
            if with_numbers > 1 or len(chosen) == 1:
                others = _listed([other for other in names if other != name])
                label = f"{name} (other sheets: {others})" if len(names) > 1 else name
                return [",".join(map(_as_csv, row)) for row in rows], label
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


def _as_csv(cell: object) -> str:
    if not isinstance(cell, float):
        return '"' + str(cell).replace('"', '""') + '"' if cell != "" else ""
    text = repr(cell).removesuffix(".0")
    return text + "0" if _kind(text) == "either" else text  # 3.1150 is never 3115


def _find_separator(lines: list[str]) -> str:
    """Of the separators that split most lines, choose the one that uncovers most numbers."""
    rows_of_text = (line for line in lines if line.strip() and not COMMENT.match(line))
    top = list(islice(rows_of_text, TOP_ROWS))
    if top and (declared := re.fullmatch(r'"?sep=(.)"?\W*', top[0], re.IGNORECASE)):
        return declared[1]
    scores: dict[str, int] = {}
    for separator in SEPARATORS:
        rows = list(_split([line.strip(" ") for line in top], separator).values())
        # A name over numbers such as 52,8 or 3 115 is one column, not two.
        one_column = all(map(NUMBER.fullmatch, top[1:])) and len(set(map(len, rows))) > 1
        if sum(len(row) > 1 for row in rows) * 3 > len(rows) and not one_column:
            scores[separator] = sum(map(len, filter(NUMBER.fullmatch, chain(*rows))))
    # Spaces are the last resort, but may win against commas that all sit between digits.
    commas = any(re.search(r"\D,\S|\d,\D", line) for line in top)
    if any(scores.get(separator) for separator in "\t;|" + "," * commas):
        scores.pop(" ", None)
    return max(scores, key=lambda separator: scores[separator], default="\t")


def _space_out(lines: list[str]) -> list[str]:
    """Leave one space between cells, and quote the cells of several words in aligned text."""
    words, phrases = re.compile(r'"[^"]*"|\S+').findall, re.compile(r"\S+(?: \S+)*").findall
    top = [line for line in lines[:TOP_ROWS] if any(map(NUMBER.fullmatch, line.split()))] or [""]
    crowded = any(re.search(r"(?<!\S)[-\d.,]+ [-\d.,]+(?!\S)", line) for line in top)  # "1 115"
    counts = {len(phrases(line)) for line in top}
    aligned = len(counts) == 1 and min(counts) > 1 and not crowded
    width = mode(len((phrases if aligned else words)(line)) for line in top)

    def respace(line: str) -> str:
        # A name in two words must not make up for a column that has no name, or for a gap.
        if len(phrases(line)) != width and not (aligned and "  " in line.strip()):
            return " ".join(words(line))
        return " ".join(_as_csv(cell.strip('"')) for cell in phrases(line))

    return [line if line.startswith("# ") else respace(line) for line in lines]


def _split(lines: list[str], separator: str, start: int = 1, strict: bool = False) -> Rows:
    """Split lines into cells. A quoted cell may go on over several lines."""
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)
    rows, line = {}, start
    try:
        for cells in reader:
            rows[line], line = [cell.strip() for cell in cells], start + reader.line_num
    except csv.Error as error:
        raise ValueError(f'Line {line} has a " that is not closed. Remove it.') from error
    return {line: cells for line, cells in rows.items() if cells}


@lru_cache(maxsize=4096)  # the first rows are looked at several times
def _kind(cell: str) -> str:
    """One of "missing" and "word", or for a number "whole", "point", "comma" and "either"."""
    if match := NUMBER.fullmatch(cell):
        return str(match.lastgroup)
    return "missing" if cell.lower() in MISSING else "word"


def _tally(cells: Collection[str]) -> tuple[int, int]:
    """Count the numbers and the words."""
    kinds = [kind for kind in map(_kind, cells) if kind != "missing"]
    return len(kinds) - kinds.count("word"), kinds.count("word")


def _ends(lines: list[str], separator: str) -> tuple[Rows, Rows, Reasons]:
    """Clear the blank and comment lines, and give the first rows, the last rows and the reasons."""
    left_out, padding = {}, separator + ' \t"'
    openers = padding + "#"
    for line, text in [row for row in enumerate(lines, 1) if row[1][:1] in openers]:
        blank = not text.lstrip(padding) and text.count('"') % 2 == 0
        if blank or (text[0] == "#" and COMMENT.match(text)):
            left_out[line], lines[line - 1] = "blank" if blank else "comment", ""
    if not any(lines):
        raise ValueError("The file has no rows of data. Check that it was saved completely.")
    top = 1 + max(islice((at for at in range(len(lines)) if lines[at]), TOP_ROWS))
    foot = min(islice((at for at in reversed(range(len(lines))) if lines[at]), TOP_ROWS))
    return _split(lines[:top], separator), _split(lines[foot:], separator, foot + 1), left_out


def _number_columns(top: Rows) -> list[int]:
    rows = list(dropwhile(lambda cells: not any(map(NUMBER.fullmatch, cells)), top.values()))
    columns = zip_longest(*rows[len(rows) // 4 :], fillvalue="")  # titles can hold numbers too
    tallies = enumerate(map(_tally, columns))
    if numeric := [place for place, (numbers, words) in tallies if numbers >= max(words, 1)]:
        return numeric
    raise ValueError(
        "The file has no rows of numbers: only a header, or text. If it should have some, take "
        "units such as kg out of the cells, or name the separator, such as separator=';'."
    )


def _trim_foot(foot: Rows, numeric: list[int], width: int, left_out: Reasons) -> None:
    """Leave out the labelled totals and the notes under the last row of data."""
    for line, cells in reversed(foot.items()):
        label = next(filter(None, cells), "")
        numbers, _ = _tally([cell for place, cell in enumerate(cells) if place in numeric])
        apart = len(cells) != width or line - 1 in left_out or ": " in label or 0 in numeric
        is_note = apart and not numbers and _kind(cells[0]) == "word" and "\n" not in label
        if TOTAL.fullmatch(label) and sum(label in row for row in foot.values()) == 1:
            left_out[line] = f"totals {label[:40]!r}"  # a label that comes up again is a category
        elif label.endswith(":") or is_note:
            left_out[line] = f"note {' '.join(cells).strip()[:40]!r}"
        else:
            break


def _find_header(top: Rows, numeric: list[int], header: int | None, left_out: Reasons) -> int:
    """Find the row with words where the rest have numbers, and leave out titles and units."""
    width = mode(sum(map(bool, cells)) for cells in reversed(top.values()))
    wide = [line for line in top if sum(map(bool, top[line])) * 2 > width or not top[line][0]]
    values = {line: [cell for at, cell in enumerate(top[line]) if at in numeric] for line in wide}
    worded = [line for line in wide if "word" in map(_kind, values[line])]
    first = min(set(wide) - set(worded), default=max(top))  # the first row that is surely data
    named = [line for line in worded if line < first and _is_text(values[line])]
    units = [line for line in named[1:] if all(map(UNIT.fullmatch, values[line]))]
    variety = {line: len(set(top[line]) - {""}) for line in named if line not in units}
    best = [line for line in variety if variety[line] == max(variety.values())]  # not group names
    found = best[-1] if best else wide[0] if header else 0

    # Names can be numbers, and data can hold a word: where it may be either, ask.
    years = [line for line in wide if re.fullmatch(r"\D*((19|20)\d\d)+", "".join(values[line]))]
    labels = (first in years and len(years) * 2 <= len(wide)) or top[first][:3] == ["0", "1", "2"]
    doubts = [first] if labels else []
    if not found or found + 1 not in top:  # a row set apart by a blank line may be a title
        doubts += [at for at in worded if found < at and (at < first or _is_text(values[at]))]
    if header is not None and header is not True:
        found = int(header)
        if header is not False and found not in top:
            raise ValueError(f"header={header} is not a row near the top. Lines count from 1.")
    elif found - 1 in best and width > 1:
        choice = f"Line {found - 1} or line {found} ({_listed(top[found])}) could be the header."
        raise ValueError(f"{choice} Pass header={found - 1} or header={found}.")
    elif doubts and doubts[0] in wide[:10] and not header and first - 1 not in named:
        choice = f"Line {doubts[0]} ({_listed(top[doubts[0]])}) could be names or data."
        raise ValueError(f"{choice} Pass header={doubts[0]} or header=False.")
    titles = [line for line in top if line < found or (line < wide[0] and _is_text(top[line]))]
    left_out |= dict.fromkeys(titles, "title")
    left_out |= {line: "units" for line in named if 0 < found < line and not _tally(top[line])[0]}
    return found


def _read_columns(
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
    _check_widths(_split(lines, separator) if separator == " " else sample, len(names), separator)
    seen = dict(zip(names, zip_longest(*sample.values(), fillvalue="")))
    texts = [name for name in seen if _is_text(seen[name])]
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
        _check_widths(_split(lines, separator, strict=True), len(names), separator)
        raise
    starts = np.fromiter(map(bool, lines), bool)
    if starts.sum() != len(table):  # a line after an odd number of quotes goes on with a cell
        starts[1:] &= np.cumsum([line.count('"') for line in lines[:-1]]) % 2 == 0
    numbered = np.flatnonzero(starts) + 1
    fits = len(numbered) == len(table)
    table.index = pd.Index(numbered if fits else _split(lines, separator, strict=True))

    unparsed = table.drop(columns=texts).select_dtypes(exclude="number")
    cells = {name: unparsed[name].dropna().astype(str).str.strip() for name in unparsed}
    mark = decimal or _decimal_mark(evidence.union(*cells.values()), separator)
    if first_mark and mark and mark != first_mark:  # a later row has proved the assumption wrong
        return _read_columns(lines, sample, names, separator, mark, tidy)
    notes: Notes = {"marks": [MARKS.get(mark, "as each value shows")], "columns": [], "values": []}
    for name in cells:
        table[name] = _repair(cells[name], mark, notes)
    for name in texts:
        table[name] = table[name].str.strip()
        if any(map(QUANTITY.fullmatch, seen[name])):
            notes["columns"].append(f"{name} is kept as text (it has {_listed(seen[name][:3])})")
    last_gaps = table.index[table[names[-1]].isna()]
    if short := [str(at) for at in last_gaps if lines[at - 1].count(separator) < len(names) - 1]:
        notes["values"].append(f"lines that end early: {_listed(short)}")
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


def _check_widths(rows: Rows, width: int, separator: str) -> None:
    for line, cells in rows.items():
        if any(cells[width:]) or (separator == " " and len(cells) < width):
            raise ValueError(
                f"Line {line} has {len(cells)} values ({_listed(cells)}) for {width} columns. "
                "Name every column, put quotes around values that contain the separator and NA "
                "in gaps, or pass separator= or header=."
            )


def _is_text(cells: Collection[str]) -> bool:
    numbers, words = _tally(cells)
    return words > numbers or 0 < numbers == sum(bool(MONTH.fullmatch(cell)) for cell in cells)


def _decimal_mark(cells: set[str], separator: str) -> str:
    """The one mark that the cells prove, or "": 52,8 proves the comma, 3,115 proves nothing."""
    kinds = set(map(_kind, cells))
    proven = [mark for mark, kind in MARKS.items() if kind in kinds]
    if not proven and separator == "," and not any("," in cell for cell in cells):
        return "."  # between commas, 3.115 is how every program writes a decimal
    return proven[0] if len(proven) == 1 else ""


def _repair(cells: pd.Series, mark: str, notes: Notes) -> pd.Series:
    """Turn cells such as $3,115 into numbers, or say why the column stays text."""
    kinds = cells.map(_kind)
    numbers, words = cells[~kinds.isin(["word", "missing"])], cells[kinds == "word"]
    symbols = re.findall(SYMBOL, " ".join(numbers))
    # 5 among $5 and $7 is five dollars, but 0.05 among 5% and 7% could be either.
    mixed = len(set(symbols)) > 1 or 0 < symbols.count("%") < len(numbers)
    negatives = words[words.str.fullmatch(r"\(.*\d.*\)|.*\d-")]  # as accountants write them
    if mixed or len(negatives) or len(words) > len(numbers):
        odd = [*dict.fromkeys([*negatives, *words])]
        why = "it mixes signs such as $ and %" if mixed else f"it has {_listed(odd)}"
        notes["columns"].append(f"{cells.name} is kept as text ({why})")
        return cells
    if not mark and len(unclear := cells[kinds == "either"]):
        place = f"Line {unclear.index[0]}, column {cells.name}: {unclear.iloc[0]}"
        cure = "Name the file's decimal mark, with decimal='.' or decimal=','."
        raise ValueError(f"{place} could have decimals or thousands. {cure}")
    notes["marks"] += [f"{symbol} taken off the numbers in {cells.name}" for symbol in symbols[:1]]
    if strays := [f"line {line} has {word[:40]!r}" for line, word in words.items()]:
        cause = f"not a number in {cells.name}, so counted as missing"
        notes["values"].append(f"{cause}: {_listed(strays)}")
    plain = numbers.str.replace(f"{SYMBOL}|[{GAP}]", "", regex=True)
    plain = plain.str.replace("[−–]", "-", regex=True)
    has_comma = (kinds == "comma") | ((kinds == "either") & (mark == ","))
    from_comma = plain.str.replace(".", "").str.replace(",", ".")
    return pd.to_numeric(from_comma.where(has_comma, plain.str.replace(",", "")))


def _distinct(typed: list[str]) -> list[str]:
    names: list[str] = []
    for place, name in enumerate(typed, 1):
        name = name or f"column {place}"
        copies = (f"{name} ({copy})" for copy in count(2))
        names.append(next(c for c in copies if c not in names + typed) if name in names else name)
    return names


def _listed(items: Collection[str]) -> str:
    more = f" and {len(items) - 6:,} more" if len(items) > 6 else ""
    return (", ".join(islice(items, 6)) or "none") + more


def _describe(left_out: Reasons) -> str:
    lines: dict[str, list[str]] = {}
    for line, why in sorted(left_out.items()):
        lines.setdefault(why, []).append(str(line))
    groups = [f"line{'s' * (len(at) > 1)} {_listed(at)} ({why})" for why, at in lines.items()]
    return _listed(groups)
