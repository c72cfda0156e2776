"""How lines divide into cells."""

import csv
import re
from itertools import chain, islice
from statistics import mode

from gdlib.tables.cells import NUMBER, as_csv, listed

TOP_ROWS = 50  # the lines looked at, at each end of the file
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "spaces"}
COMMENT = re.compile(r"#(#* (?!of )|(?!N/A)[^,;|\t!?]*$)")  # not "# of rooms", "#,x,y" or #N/A

Rows = dict[int, list[str]]  # the cells of some rows, by line number


def find_separator(lines: list[str]) -> str:
    """Of the separators that split most lines, choose the one that uncovers most numbers."""
    rows_of_text = (line for line in lines if line.strip() and not COMMENT.match(line))
    top = list(islice(rows_of_text, TOP_ROWS))
    if top and (declared := re.fullmatch(r'"?sep=(.)"?\W*', top[0], re.IGNORECASE)):
        return declared[1]
    scores: dict[str, int] = {}
    for separator in SEPARATORS:
        rows = list(split_lines([line.strip(" ") for line in top], separator).values())
        # A name over numbers such as 52,8 or 3 115 is one column, not two.
        one_column = all(map(NUMBER.fullmatch, top[1:])) and len(set(map(len, rows))) > 1
        if sum(len(row) > 1 for row in rows) * 3 > len(rows) and not one_column:
            scores[separator] = sum(map(len, filter(NUMBER.fullmatch, chain(*rows))))
    # Spaces are the last resort, but may win against commas that all sit between digits.
    commas = any(re.search(r"\D,\S|\d,\D", line) for line in top)
    if any(scores.get(separator) for separator in "\t;|" + "," * commas):
        scores.pop(" ", None)
    return max(scores, key=lambda separator: scores[separator], default="\t")


def space_out(lines: list[str]) -> list[str]:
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
        return " ".join(as_csv(cell.strip('"')) for cell in phrases(line))

    return [line if line.startswith("# ") else respace(line) for line in lines]


def split_lines(lines: list[str], separator: str, start: int = 1, strict: bool = False) -> Rows:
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


def check_widths(rows: Rows, width: int, separator: str) -> None:
    for line, cells in rows.items():
        if any(cells[width:]) or (separator == " " and len(cells) < width):
            raise ValueError(
                f"Line {line} has {len(cells)} values ({listed(cells)}) for {width} columns. "
                "Name every column, put quotes around values that contain the separator and NA "
                "in gaps, or pass separator= or header=."
            )
