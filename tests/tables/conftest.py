import re

import openpyxl
import pytest

from gdlib.tables import read_table


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, **keywords):
        path = tmp_path / "data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **keywords)

    return write_and_read


@pytest.fixture
def workbook(tmp_path):
    def write(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return write


@pytest.fixture
def cures(read):
    """The keywords that the question about a file offers, or none if it is read unasked."""

    def offered(content, **told):
        try:
            read(content, **told)
        except ValueError as question:
            keywords = re.findall(r"\w+=(?:\[.*?\]|range\(.*?\)|'.'|\w+)", str(question))
            assert keywords, question
            return [eval(f"dict({keyword})") for keyword in keywords]
        return []

    return offered
