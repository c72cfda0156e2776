"""From a table to a regression problem: columns chosen, rows split, and features standardized."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdlib.inputs import Array
from gdlib.scaling import Scaling
from gdlib.tables.choices import Choices, Table
from gdlib.tables.influence import dominant_rows
from gdlib.tables.splitting import HELD_OUT, Split

ENOUGH_TO_JUDGE = 10  # held-out rows
NOTHING_NEW = 1e-6  # of its spread: a feature with less of its own repeats the earlier ones


@dataclass(frozen=True, eq=False)
class Problem:
    target: str
    features: list[str]  # the names of Z's columns, after the ones
    left_out: dict[str, str]  # features that are not in use, and why
    incomplete_rows: int
    missing: dict[str, int]  # how many values each chosen column lacks, if any
    dominant_rows: list[str]  # a sentence on each
    scaling: Scaling  # learnt from the training rows only
    y: Array
    y_held_out: Array
    split: Split
    places: list[int]  # of Z's columns, among the split's

    @cached_property
    def Z(self) -> Array:
        return self.split.standardized.Z.take(self.places, axis=1)

    @cached_property
    def Z_held_out(self) -> Array:
        return self.split.standardized.Z_held_out[:, self.places]

    @property
    def start(self) -> Array:
        """The θ that predicts the mean, so that a target near 1e9 is no further than any other."""
        return np.append(self.y.mean(), np.zeros(len(self.features)))

    @property
    def rows_used(self) -> str:
        return (
            f"Rows: {len(self.y):,} training, {len(self.y_held_out):,} held out, "
            f"{self.incomplete_rows:,} dropped for missing values."
        ) + " That is too few held out to judge by." * (0 < len(self.y_held_out) < ENOUGH_TO_JUDGE)

    def __repr__(self) -> str:
        lines = [f"Target: {self.target}", f"Features: {', '.join(self.features) or 'none'}"]
        lines += [f"Left out: {name} ({reason})" for name, reason in self.left_out.items()]
        lines.append(self.rows_used)
        lines += [f"Missing from {name}: {count:,}" for name, count in self.missing.items()]
        return "\n".join(lines + self.dominant_rows)


def prepare(
    table: Table,
    target: str | None = None,
    features: Iterable[str] | None = None,
    *,
    held_out: float = HELD_OUT,
    seed: int = 0,
) -> Problem:
    """Drop incomplete rows, hold out a random share, and standardize by the rest."""
    choices = Choices(table)
    target = choices.target(target)
    chosen = choices.features(features, target)
    doubts = choices.doubts if features is None else {}
    left_out = {name: why for name, why in doubts.items() if name not in [target, *chosen]}
    return pose(Split(choices, [*chosen, target], held_out, seed), target, chosen, left_out)


def pose(split: Split, target: str, chosen: Sequence[str], left_out: dict[str, str]) -> Problem:
    """The problem of fitting one of a split's columns to some others."""
    choices, rows, n, X = split.choices, split.rows, split.n, split.X
    places = {label: j for name in chosen for label, j in split.places[name].items()}
    if n <= len(places):
        raise ValueError(
            f"Too few rows: {len(rows)} of {len(choices.table)} have no missing value, and {n} "
            f"remain for training, which cannot settle {len(places) + 1} parameters. "
            "Choose fewer features, or add rows."
        )
    y = X[:, split.places[target][target]]
    if np.ptp(y[:n]) == 0:
        raise ValueError(f"{target} is the same in every training row. Choose another target.")

    scaling, Z, _, R = split.standardized
    kept = _independent_columns(R, [0, *places.values()])
    for name, j in places.items():
        if j not in kept:
            constant = "constant" if np.ptp(X[:, j]) == 0 else "constant in the training rows"
            reason = constant if np.ptp(Z[:, j]) < NOTHING_NEW else "repeats earlier features"
            left_out = left_out | {name: reason}
    dominant = dominant_rows(X[:, kept], y) if split.has_suspects else {}
    return Problem(
        target=target,
        features=[name for name, j in places.items() if j in kept],
        left_out=left_out,
        incomplete_rows=len(choices.table) - len(rows),
        missing={name: split.missing[name] for name in [*chosen, target] if split.missing[name]},
        dominant_rows=[
            f"Check {_row_name(choices, rows[place], target)}, which can dominate a fit: {reason}."
            for place, reason in dominant.items()
        ],
        scaling=Scaling(scaling.means[kept], scaling.spreads[kept], scaling.constants[kept]),
        y=y[:n],
        y_held_out=y[n:],
        split=split,
        places=kept,
    )


def _independent_columns(R: Array, places: list[int]) -> list[int]:
    """Gram–Schmidt: keep each column that has something left once the earlier ones are removed."""
    kept: list[int] = []
    basis = np.empty((len(R), 0))
    for j, column in zip(places, R.T[places]):
        own_part = column - basis @ (basis.T @ column)
        own_part -= basis @ (basis.T @ own_part)  # a second pass removes the first's rounding
        if np.linalg.norm(own_part) > NOTHING_NEW * np.linalg.norm(column):
            kept.append(j)
            basis = np.column_stack([basis, own_part / np.linalg.norm(own_part)])
    return kept


def _row_name(choices: Choices, row: int, target: str) -> str:
    """Its label in the table, and enough of its cells to find it in the file."""
    names = dict.fromkeys([choices.table.columns[0], target])
    cells = ", ".join(f"{name} = {choices.table[name].iloc[row]}" for name in names)
    return f"row {choices.table.index[row]} ({cells})"
