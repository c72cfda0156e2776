"""A known table, written in many forms, is read back. Each question's cure gives it too."""

import csv
import io
import re
import struct
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from gdlib.tables import files, read_table

BODY = "Ann,52.8,3115\nBo,114.2,4830\nCy,94.5,1841\nDi,34.8,4518\nEd,61.5,2207\n"
CLEAN = "name,area,price\n" + BODY
TABLE = pd.read_csv(io.StringIO(CLEAN))
ROWS = [list(TABLE), *TABLE.to_numpy().tolist()]


@pytest.mark.parametrize("seed", range(150))
def test_a_random_table_in_a_random_form(read, cures, seed):
    rng = np.random.default_rng(seed)

    def pick(*options):
        return options[rng.integers(len(options))]

    n = pick(6, 20, 130)
    places = ["Oslo", "New York", "3 Mill Rd, Exton, 10115", 'the "Loft"', "a;b", "two\nlines"]
    table = pd.DataFrame(
        {
            "place": [f"{pick(*places)} {chr(97 + at % 26)}" for at in range(n)],
            "floor area": rng.uniform(25, 300, n).round(2),
            "profit": rng.normal(0, 40_000, n).round(),
            "dose": [float(f"{x:.3e}") for x in 10 ** rng.uniform(-20, 20, n)],
        }
    )
    table.loc[2, "floor area"] = np.nan
    separator, decimal = pick(*",;\t|"), pick(*".,")
    marks = str.maketrans({".": decimal, ",": pick("", " ", "'", ".,".replace(decimal, ""))})
    money, gap = pick("{}", "{} €", "EUR {}"), pick("", "NA", "?", "#N/A")

    def cells(label, area, profit, dose):
        amount = f"{profit:,.0f}" if profit >= 0 else pick("-{}", "({})").format(f"{-profit:,.0f}")
        amount = re.sub(r"[\d,]+", lambda digits: money.format(digits[0]), amount)
        numbers = [gap if np.isnan(area) else f"{area:.2f}", amount, f"{dose:.3E}"]
        return [label, *(number.translate(marks) for number in numbers)]

    rows = [cells(*row) for row in table.itertuples(index=False)]
    rows[4:4] = pick([], [[]], [list(table)], [["# checked"]])
    above = pick([], [["Sales, 2024"]], [["Sales"], []], [["Exported", "2024-01-31"], []])
    units = pick([], [["", "m²", "EUR", "mg/l"]])
    total = pick([], [cells(pick("Total", "Ukupno", ""), *table.iloc[:, 1:].sum())])
    notes = pick([], [[], ["Figures are provisional"]], [["Source: a survey"]])
    rows = [*above, list(table), *units, *rows, *total, *notes]
    if pick(True, False):
        rows = [row + [""] * (4 - len(row)) for row in rows]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=pick("\n", "\r\n")).writerows(rows)

    told = {"decimal": ","} if separator == decimal else {}  # there, 3.115 is asked about
    content = text.getvalue().encode(pick("utf-8", "utf-8-sig", "utf-16"))
    if total and total[0][0] != "Total":  # a sum with an unknown label may be a question
        told |= (cures(content, **told) or [{}])[0]
    frame = read(content, **told)
    pd.testing.assert_frame_equal(frame, table, check_dtype=False, check_exact=True)
    reported = re.findall(r"\d+", frame.attrs["reading"]["rows left out"])
    assert len(rows) == 1 + len(frame) + len(reported)


FORMS = {
    "groups": ",House,\n" + CLEAN,
    "groups with a name above": "name,House,\n,area,price\n" + BODY,
    "two groups": "Who,Size,Money\n" + CLEAN,
    "metadata": "site,Berlin,north\nheight,34,m\n\n" + CLEAN,
    "numbers in the metadata": "Rows,5\nVersion,2\n" + CLEAN,
    "another table above": "a,b,c\nx,4,2\n\n" + CLEAN,
    "another table below": CLEAN + "\ntown,rain,sun\nRome,5.5,7\nOslo,8.5,3\n",
    "a long preamble": "".join(f"Remark number {at} of many\n" for at in range(70)) + CLEAN,
    "unknown units": "name,area,price\n,sq ft,dollars\n" + BODY,
    "units": "name,area,price\n-,[m2],(EUR)\n" + BODY,
    "units that are dashes": "name,area,price\n-,-,-\n" + BODY,
    "a unit that is a number": "name,area,price\n,m²,1000\n" + BODY,
    "numbered columns": "name,area,price\n,(1),(2)\n" + BODY,
    "numbered columns, then units": "name,area,price\n(1),(2),(3)\n,m²,€\n" + BODY,
    "columns numbered plainly": "name,area,price\n1,2,3\n" + BODY,
    "columns lettered and numbered": "name,area,price\nA,1,2\n" + BODY,
    "a row commented out": CLEAN.replace("Cy", "# Fay,71.5,2950\nCy"),
    "pages": "Houses\n" + CLEAN.replace("Cy", "Houses\nname,area,price\nCy"),
    "repeated units": "name,area,price\n,m²,€\n" + BODY.replace("Cy", "name,area,price\n,m²,€\nCy"),
    "double spacing": CLEAN.replace("\n", "\n\n"),
    "a note with commas": CLEAN + "\nMeasured by Ann, Bo, Cy, and Di\n",
    "a note with a year": CLEAN + "Source: survey,2024,\n",
    "a long note": CLEAN + "Prices in thousands,,\n",
    "a rule": CLEAN.replace("Ann", "----,----,-----\nAnn"),
    "full-width commas": CLEAN.replace(",", "，"),
    "a too long row": CLEAN.replace("Cy", "Fay,1,2,3\nCy"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_layout_is_read_or_asked_about_with_a_cure(read, cures, form):
    tables = [read(FORMS[form], **cure) for cure in cures(FORMS[form]) or [{}]]
    assert any(table.equals(TABLE) for table in tables)


@pytest.mark.parametrize("words", ["absent,absent", "absent,sick", ",", "NA,NA", "absent,5"])
@pytest.mark.parametrize("before", ["Ann", "Cy", ""])
def test_a_row_without_numbers_is_still_a_row(read, cures, words, before):
    row = f"Fay,{words}\n"
    text = CLEAN.replace(before, row + before) if before else CLEAN + row
    table = read(text, **(cures(text) or [{}])[-1])
    assert list(table) == list(TABLE) and sorted(table["name"]) == [*TABLE["name"], "Fay"]


@pytest.mark.parametrize("names", ["name,10,20", ",0,1", "name,2021,2020", "name,age,2020"])
def test_a_header_of_numbers_is_never_a_row(read, cures, names):
    text = f"{names}\n{BODY}"
    assert read(text, **cures(text)[0]).to_numpy().tolist() == ROWS[1:]


@pytest.mark.parametrize("separator", [" ", "\t", ","])
def test_row_names_from_r(read, separator):
    text = TABLE.set_index("name").to_csv(sep=separator, index_label=False, quoting=2)
    assert read(text).equals(TABLE.rename(columns={"name": "column 1"}))


def test_metadata_is_not_joined_to_a_table_with_units(read, cures):
    text = "site,Berlin,x\nheight,34,5\n\nname,area,price\n,m²,€\n" + BODY
    assert read(text, **cures(text)[0]).equals(TABLE)


def test_a_gap_under_the_header_drops_no_row(read):
    assert len(read(CLEAN.replace("Ann", "\nFay,,\nAnn"))) == 6


def test_a_printed_frame(read):
    table = TABLE.rename(columns={"area": "floor area"})
    assert read(table.to_string()).drop(columns="column 1").equals(table)


@pytest.mark.parametrize("separator", ["\t", ";", "|"])
@pytest.mark.parametrize("header", [True, False])
def test_commas_in_addresses_do_not_split(read, separator, header):
    rows = [f"{price}.5{separator}{price % 9} Elm St, Ely, 4{price}" for price in TABLE["price"]]
    table = read("\n".join([f"price{separator}address"] * header + rows))
    assert table.shape == (5, 2) and table.iloc[0, 0] == 3115.5


def test_semicolons_in_lists_do_not_split(read):
    assert list(read("id,tags\n1,3;4\n2,5;6\n7,1;2\n")) == ["id", "tags"]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("Bo", '"').replace("Cy", '"'),
        CLEAN.replace("Bo", '"Bo').replace("Di", 'Di"'),
        CLEAN.replace("Bo", '"Bo').replace("Cy", '"Cy, Jo"'),
        CLEAN.replace("Ed", '"Ed'),
        CLEAN.replace("4830", '"4830').replace("1841", '1841"'),
        CLEAN.replace("name", '"name'),
        'x,size\n1,"big\n2,5"\n3,small\n',
    ],
)
def test_a_stray_quote_swallows_no_row(read, text):
    with pytest.raises(ValueError, match='has a " that') as question:
        read(text)
    line = int(re.search(r"\d+", str(question.value))[0]) - 1
    lines = text.splitlines()
    lines[line] = lines[line].replace('"', "", 1)
    if '\n",' in "\n".join(lines):  # the second ditto mark is asked about in its turn
        lines = [line.removeprefix('"') for line in lines]
    assert len(read("\n".join(lines))) == len(lines) - 1


def test_a_cell_of_several_lines_is_as_typed(read):
    cell = "first,\n# second\n\nthird, 5"
    assert read(f'x,note\n1,"{cell}"\n2,b\n')["note"].tolist() == [cell, "b"]


VOLTS = [f"1.{at:03}" for at in range(13, 400, 12)]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("slips", [["1,91"], ["1,91", "1,5"], ["1,025"]])
def test_slips_decide_nothing_for_their_column(read, cures, separator, slips):
    text = pd.DataFrame({"x": 1, "v": VOLTS + slips}).to_csv(sep=separator, index=False)
    assert [read(text, **cure)["v"][0] for cure in cures(text)] == [1.013, 1013]


@pytest.mark.parametrize(
    "other", [["2"] * 5 + ["2,5"], ["1,2", "3,4,5", "2,6"] * 2, ["8,30", "9,15", "17,45"] * 2]
)
def test_a_slip_lists_and_times_decide_nothing_for_other_columns(read, other):
    assert read(pd.DataFrame({"v": VOLTS[:6], "o": other}).to_csv(index=False))["v"][0] == 1.013


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$250,000", "$99,500"], [250_000, 99_500]),
        (["$3.459", "$3.129"], [3.459, 3.129]),
        (["250,000", "1,200,000"], [250_000, 1_200_000]),
        (["1.605", "1.234,5"], [1605, 1234.5]),
        (["12,34,567", "1,000"], [1_234_567, 1000]),
        (["($1,200.50)", "$(3)", "$4"], [-1200.5, -3, 4]),
        (["12,5 %", "7,25 %"], [12.5, 7.25]),
        (["1.234E+02", "1,5e-3"], [123.4, 0.0015]),
    ],
)
def test_a_column_settles_its_own_mark(read, cells, values):
    assert read("x;y\n" + "".join(f"1;{cell}\n" for cell in cells))["y"].tolist() == values


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp932", "名前,面積,価格"), ("cp1251", "Имя,Площадь,Цена"), ("cp949", "이름,면적,가격")],
)
def test_more_encodings(read, encoding, names):
    assert list(read(f"{names}\n{BODY}".encode(encoding))) == names.split(",")


def test_workbook_cells_keep_their_types(workbook):
    values = [3.125e-07, 1.125e21, 1.605, 0.1 + 0.2 - 0.25]
    table = read_table(workbook(Data=[["x", "y"], *([x, x > 1] for x in values)]))
    np.testing.assert_allclose(table["x"], values, rtol=1e-15)
    assert table["y"].tolist() == [0, 1, 1, 0]


def test_a_hidden_sheet_is_read_only_if_named(workbook):
    path = workbook(Old=[["z"], [7], [8]], Data=ROWS)
    book = openpyxl.load_workbook(path)
    book["Old"].sheet_state, book.active = "hidden", 1
    book.save(path)
    assert read_table(path).equals(TABLE) and list(read_table(path, sheet="Old")) == ["z"]


@pytest.mark.parametrize("stored", ["", "0", "7"])
def test_formulas_with_no_stored_value(workbook, tmp_path, stored):
    rows = [[*ROWS[0], "ratio"], *([*row, "=C2/B2"] for row in ROWS[1:])]
    path = tmp_path / "stored.xlsx"
    with zipfile.ZipFile(workbook(Data=rows)) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(
                name, re.sub("<v ?/>|<v></v>", f"<v>{stored}</v>", old.read(name).decode())
            )
    table = read_table(path)
    if stored == "7":  # as it is once a spreadsheet program has saved it
        assert table["ratio"].tolist() == [7] * 5
    else:
        assert table.equals(TABLE)
        assert "ratio (formula with no stored value" in table.attrs["reading"]["columns left out"]


@pytest.mark.parametrize("label", ["Total", None])
def test_a_total_of_formulas_with_no_stored_value(workbook, label):
    assert read_table(workbook(Data=[*ROWS, [label, "=SUM(B2:B6)", "=SUM(C2:C6)"]])).equals(TABLE)


@pytest.mark.parametrize("limit", ["rows", "columns", "cells", "characters in a line"])
def test_each_limit_is_named(read, monkeypatch, limit):
    monkeypatch.setitem(files.LIMITS, limit, 2)
    with pytest.raises(ValueError, match=f"{limit}, and the limit is 2"):
        read(CLEAN)


def test_statistics_beside_the_table_leave_its_header_alone(workbook):
    rows = [["x", "y"], [1, 3, None, "Mean", 4.7], [2, 4, None, "SD", 1.2], [5, 7], [6, 5]]
    assert read_table(workbook(Data=rows))["y"].tolist() == [3, 4, 7, 5]


def test_a_text_that_many_cells_share_counts_each_time(workbook, monkeypatch):
    path = workbook(Data=[["x", "remark"]] + [[1, "long " * 1000]] * 100)
    with zipfile.ZipFile(path) as old:
        parts = {name: old.read(name).decode() for name in old.namelist()}
    inline, sheet = r't="inlineStr"><is><t[^>]*>long[^<]*</t></is>', "xl/worksheets/sheet1.xml"
    parts[sheet] = re.sub(inline, 't="s"><v>0</v>', parts[sheet])  # as Excel stores text
    parts.setdefault("xl/sharedStrings.xml", f"<sst><si><t>{'long ' * 1000}</t></si></sst>")
    with zipfile.ZipFile(path, "w") as new:
        for name, xml in parts.items():
            new.writestr(name, xml)
    assert path.stat().st_size < 100_000 and len(read_table(path)) == 100
    monkeypatch.setitem(files.LIMITS, "bytes when unpacked", 100_000)
    with pytest.raises(ValueError, match="unpacked"):
        read_table(path)


@pytest.mark.parametrize("seed", range(200))
def test_any_jumble_is_refused_clearly_or_has_every_line_counted(read, seed):
    rng = np.random.default_rng(seed)
    cells = [
        "1",
        "2",
        "3",
        "0",
        "4.5",
        "1.605",
        "",
        "",
        "NA",
        "x",
        "Total",
        "kg",
        "$5",
        "# a",
        "Max",
    ]
    rows = [rng.choice(cells, rng.choice([1, 3, 3, 3, 3])) for _ in range(rng.integers(1, 7))]
    try:
        table = read("".join(",".join(row) + "\n" for row in rows))
    except ValueError as error:
        assert re.match("Line |The file ", str(error))
    else:
        reading = table.attrs["reading"]
        reported = re.findall(r"\d+", reading["rows left out"] + reading["header"])
        assert len(set(reported)) == len(reported) == len(rows) - len(table)


def test_a_far_away_cell_in_an_xls_file_is_refused_before_loading(read):
    dimensions = struct.pack("<HHIIHHH", 0x200, 14, 0, 65_536, 0, 256, 0)
    with pytest.raises(ValueError, match="16,777,216 cells"):
        read(b"\xd0\xcf\x11\xe0" + dimensions)


@pytest.mark.parametrize(
    "cells", [["1,200", "12,5", "7,25"], ["1,234", "812,5", "950"], ["1.234", "812.5", "950"]]
)
def test_thousands_among_decimals_are_asked_about(read, cures, cells):
    text = "x;y\n" + "".join(f"7;{cell}\n" for cell in cells)
    decimal, thousands = sorted(read(text, **cure)["y"][0] for cure in cures(text))
    assert thousands == int(re.sub(r"\D", "", cells[0])) and decimal == thousands / 1000


def test_three_decimals_among_fewer_raise_no_question(read):
    assert read("x;y\n7;0,5\n7;1,125\n7;2,25\n")["y"].tolist() == [0.5, 1.125, 2.25]


def test_a_row_that_starts_like_a_comment_is_not_dropped(read, cures):
    text = CLEAN.replace("Bo", "# 2")
    assert read(text, **cures(text)[1])["name"].tolist() == ["Ann", "# 2", "Cy", "Di", "Ed"]
    every = "name,area,price\n" + "".join(f"# {line}\n" for line in BODY.split())
    assert read(every)["price"].equals(TABLE["price"])


def test_keep_restores_a_row_that_repeats_the_header(read):
    assert len(read(CLEAN.replace("Cy", "name,area,price\nCy"), keep=[4])) == 6


def test_keep_restores_a_comment(read):
    assert read(CLEAN + "# 7,,\n", keep=[7])["name"].tolist() == [*TABLE["name"], "# 7"]
