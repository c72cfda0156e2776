"""Standardizing the columns of X, and undoing it in θ."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gdlib.inputs import Array, as_table, as_vector, check_magnitude


@dataclass(frozen=True, eq=False)
class Scaling:
    """What was done to each column. A constant column has mean 0 and spread 1 here."""

    means: Array
    spreads: Array
    constants: Array  # the value of each constant column, and 0 for the others

    def apply(self, X: ArrayLike) -> Array:
        """Standardize new rows with the means and spreads of the rows first seen."""
        X = as_table(X)
        if X.shape[1] != len(self.means):
            raise ValueError(
                f"X has shape {X.shape}, but the scaling was learnt from {len(self.means)} "
                "columns. Give rows with the same columns, the column of ones included."
            )
        Z = X - self.means
        Z /= self.spreads
        return Z

    def original_theta(self, theta: ArrayLike) -> Array:
        """The θ that predicts from X what `theta` predicts from the standardized columns."""
        original = as_vector(theta, "theta", len(self.means), per="column") / self.spreads
        if not self.constants.any():
            raise ValueError(
                "Centring needs an intercept to undo it, and X had no column of ones. "
                "Standardize gdlib.design_matrix(features)."
            )
        intercept = np.flatnonzero(self.constants)[0]
        original[intercept] -= original @ self.means / self.constants[intercept]
        return original


def standardize(X: ArrayLike) -> tuple[Array, Scaling]:
    """Give each column mean 0 and standard deviation 1. Constant columns are left alone."""
    X = as_table(X)
    with np.errstate(over="ignore", invalid="ignore"):
        means, spreads = X.mean(axis=0), (X - X[0]).std(axis=0)
    check_magnitude(spreads.max(), "X")
    # 0.1 + 0.2 and 0.3 differ by rounding alone, which must not be magnified into a feature.
    constant = spreads <= 2 * np.finfo(float).eps * np.abs(means)
    scaling = Scaling(
        means=np.where(constant, 0, means),
        spreads=np.where(constant, 1, spreads),
        constants=np.where(constant, X[0], 0),
    )
    return scaling.apply(X), scaling
