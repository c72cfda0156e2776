"""Which columns of a table can be fitted, and which are chosen by default."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from gdlib.inputs import LARGEST, Array

Table = pd.DataFrame | Mapping[str, Any]

MOST_CATEGORIES = 20
NO_CATEGORY = {"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"}
ID_NAME = re.compile(r"\b(id|zip|zipcode|postcode)\b|编号|編號|序号|序號|学号|學號")
# These words name measurements too, so they count only if no value is repeated.
SERIAL_NAME = re.compile(r"(\b(no|nr|number|code|key|serial)|#|^index|^row)\W*$")
ID, COUNTER, MOSTLY_EMPTY = "looks like an ID", "looks like row numbers", "half empty or more"


class Choices:
    """A table's columns of numbers and of categories, with NaN for what is missing."""

    def __init__(self, table: Table) -> None:
        if not isinstance(table, pd.DataFrame | Mapping):
            raise ValueError(
                f"The table is of type {type(table).__name__}. Give a DataFrame, such as "
                "gdlib.read_table returns, or a dict of columns."
            )
        self.table = pd.DataFrame(table).infer_objects().rename(columns=str)
        if self.table.columns.has_duplicates:
            raise ValueError("Two columns have the same name. Rename one of them.")
        self.numbers: dict[str, Array] = {}
        self.categories: dict[str, pd.Categorical] = {}
        for name in self.table.columns:
            column = self.table[name]
            if column.dtype.kind in "biuf":
                values = column.to_numpy(dtype=float, na_value=np.nan)
                self.numbers[name] = np.where(np.isfinite(values), values, np.nan)
            elif column.dtype.kind == "O" and (categories := _categories(column)) is not None:
                self.categories[name] = categories
        self.usable = [name for name in self.table if name in self.numbers | self.categories]
        self.unusable = [name for name in self.table.columns if name not in self.usable]
        self.doubts = {
            name: doubt for name, values in self.numbers.items() if (doubt := _doubt(name, values))
        }

    def target(self, name: str | None) -> str:
        """Check a target. By default it is the last column of numbers that varies."""
        if not self.numbers:
            raise ValueError("The table has no column of numbers, so there is nothing to predict.")
        if name is None:
            varying = [n for n, v in self.numbers.items() if len(np.unique(v[~np.isnan(v)])) > 1]
            sound = [n for n in varying if n not in self.doubts]
            return (sound or varying or list(self.numbers))[-1]
        if str(name) not in self.numbers:
            raise ValueError(
                f"{name!r} is not a column of numbers. Choose a target from {list(self.numbers)}."
            )
        return str(name)

    def features(self, names: Iterable[str] | None, target: str) -> list[str]:
        """Check the features. By default they are the columns of numbers that are not in doubt."""
        if names is None:
            others = [name for name in self.numbers if name != target]
            # With nothing else to predict from, 1, 2, 3, … must be a day or a dose.
            counters = [name for name in others if self.doubts.get(name) == COUNTER]
            return [name for name in others if name not in self.doubts] or counters[-1:]
        chosen = dict.fromkeys(map(str, [names] if isinstance(names, str) else names))
        for name in chosen:
            if name not in self.usable:
                raise ValueError(
                    f"{name!r} is not a column of numbers, or of 2 to {MOST_CATEGORIES} "
                    f"categories that recur. Choose features from {self.usable}."
                )
        return [name for name in chosen if name != target]

    @cached_property
    def complete(self) -> set[str]:
        """The columns of numbers that can join any fit, and cost it no rows."""
        return {name for name, values in self.numbers.items() if (np.abs(values) <= LARGEST).all()}

    def missing(self, name: str) -> np.ndarray:
        return pd.isna(self.numbers[name] if name in self.numbers else self.categories[name])


def _categories(column: "pd.Series[Any]") -> "pd.Categorical[Any] | None":
    words = column.astype("string").str.strip()
    categories = pd.Categorical(words.mask(words.isin(NO_CATEGORY)))
    most = min(MOST_CATEGORIES, categories.notna().sum() / 2)
    return categories if 2 <= len(categories.categories) <= most else None


def _doubt(name: str, values: Array) -> str | None:
    """Why a column of numbers is not a feature unless it is asked for."""
    present = values[~np.isnan(values)]
    if len(present) <= len(values) / 2:
        return MOSTLY_EMPTY  # it would take most of the rows with it
    if (present != present.round()).any():
        return None
    words = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name).lower()
    gaps = np.diff(np.sort(present))
    if ID_NAME.search(words) or (gaps.all() and SERIAL_NAME.search(words)):
        return ID
    are_years = present.min() >= 1700 and present.max() <= 2100
    if len(gaps) >= 4 and gaps.all() and np.mean(gaps == 1) >= 0.75 and not are_years:
        return COUNTER
    return None
