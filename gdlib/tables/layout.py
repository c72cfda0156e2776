"""Where the table is among the lines: its header, and the titles and notes around it."""

import re
from itertools import count, dropwhile, islice, zip_longest
from statistics import mode

from gdlib.tables.cells import NUMBER, SYMBOL, is_text, kind_of, listed, tally
from gdlib.tables.separators import COMMENT, TOP_ROWS, Rows, split_lines

UNIT = re.compile(rf"{SYMBOL}|[(\[].*[)\]]|°[CF]|[kcm]?(m[23²³]?|[gls])|lbs?|years|count|units?|-?")
TOTAL = re.compile(r"(?i)((grand |sub-?)?totals?( .*)?|sum|gesamt|mean|average|[合总總][计計]):?")

Reasons = dict[int, str]  # why a line is left out, by line number


def find_ends(lines: list[str], separator: str) -> tuple[Rows, Rows, Reasons]:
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
    return (
        split_lines(lines[:top], separator),
        split_lines(lines[foot:], separator, foot + 1),
        left_out,
    )


def places_of_numbers(top: Rows) -> list[int]:
    rows = list(dropwhile(lambda cells: not any(map(NUMBER.fullmatch, cells)), top.values()))
    columns = zip_longest(*rows[len(rows) // 4 :], fillvalue="")  # titles can hold numbers too
    tallies = enumerate(map(tally, columns))
    if numeric := [place for place, (numbers, words) in tallies if numbers >= max(words, 1)]:
        return numeric
    raise ValueError(
        "The file has no rows of numbers: only a header, or text. If it should have some, take "
        "units such as kg out of the cells, or name the separator, such as separator=';'."
    )


def trim_foot(foot: Rows, numeric: list[int], width: int, left_out: Reasons) -> None:
    """Leave out the labelled totals and the notes under the last row of data."""
    for line, cells in reversed(foot.items()):
        label = next(filter(None, cells), "")
        numbers, _ = tally([cell for place, cell in enumerate(cells) if place in numeric])
        apart = len(cells) != width or line - 1 in left_out or ": " in label or 0 in numeric
        is_note = apart and not numbers and kind_of(cells[0]) == "word" and "\n" not in label
        if TOTAL.fullmatch(label) and sum(label in row for row in foot.values()) == 1:
            left_out[line] = f"totals {label[:40]!r}"  # a label that comes up again is a category
        elif label.endswith(":") or is_note:
            left_out[line] = f"note {' '.join(cells).strip()[:40]!r}"
        else:
            break


def find_header(top: Rows, numeric: list[int], header: int | None, left_out: Reasons) -> int:
    """Find the row with words where the rest have numbers, and leave out titles and units."""
    width = mode(sum(map(bool, cells)) for cells in reversed(top.values()))
    wide = [line for line in top if sum(map(bool, top[line])) * 2 > width or not top[line][0]]
    values = {line: [cell for at, cell in enumerate(top[line]) if at in numeric] for line in wide}
    worded = [line for line in wide if "word" in map(kind_of, values[line])]
    first = min(set(wide) - set(worded), default=max(top))  # the first row that is surely data
    named = [line for line in worded if line < first and is_text(values[line])]
    units = [line for line in named[1:] if all(map(UNIT.fullmatch, values[line]))]
    variety = {line: len(set(top[line]) - {""}) for line in named if line not in units}
    best = [line for line in variety if variety[line] == max(variety.values())]  # not group names
    found = best[-1] if best else wide[0] if header else 0

    # Names can be numbers, and data can hold a word: where it may be either, ask.
    years = [line for line in wide if re.fullmatch(r"\D*((19|20)\d\d)+", "".join(values[line]))]
    labels = (first in years and len(years) * 2 <= len(wide)) or top[first][:3] == ["0", "1", "2"]
    doubts = [first] if labels else []
    if not found or found + 1 not in top:  # a row set apart by a blank line may be a title
        doubts += [at for at in worded if found < at and (at < first or is_text(values[at]))]
    if header is not None and header is not True:
        found = int(header)
        if header is not False and found not in top:
            raise ValueError(f"header={header} is not a row near the top. Lines count from 1.")
    elif found - 1 in best and width > 1:
        choice = f"Line {found - 1} or line {found} ({listed(top[found])}) could be the header."
        raise ValueError(f"{choice} Pass header={found - 1} or header={found}.")
    elif doubts and doubts[0] in wide[:10] and not header and first - 1 not in named:
        choice = f"Line {doubts[0]} ({listed(top[doubts[0]])}) could be names or data."
        raise ValueError(f"{choice} Pass header={doubts[0]} or header=False.")
    titles = [line for line in top if line < found or (line < wide[0] and is_text(top[line]))]
    left_out |= dict.fromkeys(titles, "title")
    left_out |= {line: "units" for line in named if 0 < found < line and not tally(top[line])[0]}
    return found


def distinct_names(typed: list[str]) -> list[str]:
    names: list[str] = []
    for place, name in enumerate(typed, 1):
        name = name or f"column {place}"
        copies = (f"{name} ({copy})" for copy in count(2))
        names.append(next(c for c in copies if c not in names + typed) if name in names else name)
    return names
