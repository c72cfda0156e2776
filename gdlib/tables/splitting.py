"""The rows that have all of some columns, split into training and held-out rows."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from gdlib.inputs import LARGEST, Array, as_count
from gdlib.least_squares import triangle
from gdlib.scaling import Scaling, standardize
from gdlib.tables.choices import Choices
from gdlib.tables.influence import may_dominate

HELD_OUT = 0.25


class Standardized(NamedTuple):
    scaling: Scaling  # learnt from the training rows only
    Z: Array
    Z_held_out: Array
    R: Array  # short columns, with the lengths and angles of Z's


class Split:
    """Any of these columns can be fitted to any others, without reading the rows again.

    X has the n training rows first. Its columns are the ones, and then those in `places`.
    """

    def __init__(
        self, choices: Choices, names: Iterable[str], held_out: float = HELD_OUT, seed: int = 0
    ) -> None:
        gaps = {name: choices.missing(name) for name in names}
        training, unseen = _split(~np.any(list(gaps.values()), axis=0), held_out, seed)
        self.choices, self.rows, self.n = choices, np.concatenate([training, unseen]), len(training)
        self.missing = {name: int(np.count_nonzero(gap)) for name, gap in gaps.items()}
        self.places: dict[str, dict[str, int]] = {name: {} for name in gaps}
        columns = [np.ones(len(self.rows))]
        for name in gaps:
            for label, values in self._columns(name).items():
                self.places[name][label] = len(columns)
                columns.append(values)
        self.X = np.array(columns).T

    @cached_property
    def standardized(self) -> Standardized:
        Z, scaling = standardize(self.X[: self.n])
        Z = np.ascontiguousarray(Z)  # row by row, as batches take it
        R = triangle(Z[:, :-1], Z[:, -1])
        return Standardized(scaling, Z, (self.X[self.n :] - scaling.means) / scaling.spreads, R)

    @cached_property
    def has_suspects(self) -> bool:
        """Whether a row may dominate, under any choice of these columns."""
        _, Z, Z_held_out, R = self.standardized
        return may_dominate(R, Z, Z_held_out)

    def _columns(self, name: str) -> dict[str, Array]:
        if name in self.choices.categories:
            return _indicators(name, self.choices.categories[name][self.rows], self.n)
        values = self.choices.numbers[name][self.rows]
        if np.abs(values).max(initial=0) > LARGEST:
            raise ValueError(f"{name} has values beyond {LARGEST:g}. Rescale it, or leave it out.")
        return {name: values}


def _split(complete: np.ndarray, share: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The training rows in the table's order, and the held-out rows in random order."""
    if not isinstance(share, int | float) or not 0 <= share < 1:
        raise ValueError(f"held_out is {share!r}. Choose a share from 0 to below 1, such as 0.25.")
    # Shuffling before dropping keeps each row's turn the same, whichever columns are chosen.
    order = np.random.default_rng(as_count(seed, "seed", 0)).permutation(len(complete))
    rows = order[complete[order]]
    count = max(1, int(share * len(rows))) if share else 0
    return np.sort(rows[count:]), rows[:count]


def _indicators(name: str, values: pd.Categorical, training_rows: int) -> dict[str, Array]:
    """A column of 1s and 0s for each category but the first, which the intercept stands for."""
    base = min(values[:training_rows].unique(), default=None)
    others = [category for category in sorted(values.unique()) if category != base]
    if not others:
        return {name: np.zeros(len(values))}
    return {f"{name}: {other} vs {base}": (values == other).astype(float) for other in others}
