"""From a table to a regression problem: columns chosen, rows split, and features standardized."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from gdlib.bowl import Bowl
from gdlib.inputs import Array
from gdlib.scaling import Scaling, standardize

if TYPE_CHECKING:
    import pandas as pd

Columns = dict[str, Array]

HELD_OUT_SHARE = 0.25
ENOUGH_TO_JUDGE = 10  # held-out rows
NOTHING_NEW = 1e-6  # of its spread: a feature with less of its own repeats the earlier ones


@dataclass(frozen=True, eq=False)
class Problem:
    target: str
    features: list[str]  # those in use, in the order of Z's columns after the ones
    left_out: dict[str, str]  # chosen features that are not in use, and why
    incomplete_rows: int
    scaling: Scaling  # learnt from the training rows only
    Z: Array
    y: Array
    Z_held_out: Array
    y_held_out: Array

    @property
    def start(self) -> Array:
        """The θ that predicts the mean, so that a target near 1e9 is no further than any other."""
        return np.append(self.y.mean(), np.zeros(len(self.features)))

    @property
    def rows_used(self) -> str:
        return (
            f"Rows: {len(self.y):,} training, {len(self.y_held_out):,} held out, "
            f"{self.incomplete_rows:,} dropped for missing values."
        ) + " That is too few held out to judge by." * (len(self.y_held_out) < ENOUGH_TO_JUDGE)

    def __repr__(self) -> str:
        lines = [f"Target: {self.target}", f"Features: {', '.join(self.features) or 'none'}"]
        lines += [f"Left out: {name} ({reason})" for name, reason in self.left_out.items()]
        return "\n".join([*lines, self.rows_used])


def number_columns(table: "pd.DataFrame") -> Columns:
    """The columns that can be fitted, with NaN for what is missing."""
    if len(set(map(str, table.columns))) < table.shape[1]:
        raise ValueError("Two columns have the same name. Rename one of them.")
    return {
        str(name): column.to_numpy(dtype=float, na_value=np.nan)
        for name, column in table.items()
        if column.dtype.kind in "biuf"
    }


def choose_columns(
    columns: Columns, target: str | None = None, features: Sequence[str] | None = None
) -> tuple[str, list[str]]:
    """Check a choice. By default, the last column is the target and the others predict it."""
    if not columns:
        raise ValueError("The table has no column of numbers. Text and dates cannot be fitted.")
    if isinstance(features, str):
        features = [features]
    for name in [target, *(features or [])]:
        if name is not None and name not in columns:
            raise ValueError(f"{name!r} is not a column of numbers. Choose from {list(columns)}.")
    if target is None or features is None:
        # A column that is mostly empty would take most of the rows with it.
        filled = [name for name, values in columns.items() if np.isfinite(values).mean() > 0.5]
        varying = [name for name in filled if np.nanmin(columns[name]) < np.nanmax(columns[name])]
        target = (varying or list(columns))[-1] if target is None else target
        features = filled if features is None else features
    return target, [name for name in dict.fromkeys(features) if name != target]


def prepare(
    table: "pd.DataFrame | Columns",
    target: str | None = None,
    features: Sequence[str] | None = None,
) -> Problem:
    """Drop incomplete rows, hold out a random quarter, and standardize by the rest."""
    columns = table if isinstance(table, dict) else number_columns(table)
    target, features = choose_columns(columns, target, features)
    y = columns[target]
    X = np.array([np.ones(len(y)), *(columns[name] for name in features)]).T
    complete = np.isfinite(X).all(axis=1) & np.isfinite(y)
    # Shuffling before dropping keeps each row's turn the same, whichever columns are chosen.
    order = np.random.default_rng(0).permutation(len(y))
    rows = order[complete[order]]
    held_out, training = np.split(rows, [max(1, int(HELD_OUT_SHARE * len(rows)))])
    if len(training) <= len(features):
        raise ValueError(
            f"Too few rows: {len(rows)} of {len(y)} have no missing value, and {len(training)} "
            f"remain for training, which cannot settle {len(features) + 1} parameters. "
            "Choose fewer features, or add rows."
        )
    if np.ptp(y[training]) == 0:
        raise ValueError(f"{target} is the same in every training row. Choose another target.")

    Z, scaling = standardize(X[np.sort(training)])
    y_training = y[np.sort(training)]
    kept = _independent_columns(Bowl(Z, y_training).stand_in()[0])
    left_out = {
        name: "constant" if np.ptp(Z[:, j]) < NOTHING_NEW else "repeats earlier features"
        for j, name in enumerate(features, start=1)
        if j not in kept
    }
    scaling = Scaling(scaling.means[kept], scaling.spreads[kept], scaling.constants[kept])
    return Problem(
        target=target,
        features=[name for name in features if name not in left_out],
        left_out=left_out,
        incomplete_rows=len(y) - len(rows),
        scaling=scaling,
        Z=Z[:, kept] if left_out else Z,
        y=y_training,
        Z_held_out=scaling.apply(X[held_out][:, kept]),
        y_held_out=y[held_out],
    )


def _independent_columns(Z: Array) -> list[int]:
    """Gram–Schmidt: keep each column that has something left once the earlier ones are removed."""
    kept: list[int] = []
    basis = np.empty((len(Z), 0))
    for j, column in enumerate(Z.T):
        own_part = column - basis @ (basis.T @ column)
        own_part -= basis @ (basis.T @ own_part)  # a second pass removes the first's rounding
        if np.linalg.norm(own_part) > NOTHING_NEW * np.linalg.norm(column):
            kept.append(j)
            basis = np.column_stack([basis, own_part / np.linalg.norm(own_part)])
    return kept
