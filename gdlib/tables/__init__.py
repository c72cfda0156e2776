"""The table reader."""

from gdlib.tables.reading import read_table

__all__ = ["read_table"]
