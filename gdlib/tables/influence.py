"""Rows that would dominate a fit, such as a total or a slip of the keyboard."""

import numpy as np

from gdlib.inputs import Array
from gdlib.least_squares import column_sizes
from gdlib.scaling import standardize

MOST_NAMED = 5
LARGE_SHARE = 0.25
# How many times the middle row's odds are too many. Misses vary more by chance than features do.
FAR_FEATURES, FAR_TARGET = 10, 150


def may_dominate(R: Array, *tables: Array) -> bool:
    """A quick look that clears most large tables. R is the triangle of the first one's QR.

    Whichever columns are fitted, neither a row's leverage nor its share of the cost can exceed
    its leverage among all the columns, and leaving out rows only raises that.
    """
    sizes = column_sizes(R)
    padded = np.vstack([R / sizes, 1e-9 * np.eye(len(sizes))])  # in case columns repeat others
    to_basis = np.linalg.inv(np.linalg.qr(padded, mode="r")) / sizes[:, None]
    return any(_leverage(Z @ to_basis).max(initial=0) > LARGE_SHARE for Z in tables)


def dominant_rows(X: Array, y: Array) -> dict[int, str]:
    """The position of each, and why. One can hide another, so they are set aside in turn."""
    found: dict[int, str] = {}
    rows = np.arange(len(y))
    measured = ~((X == 0) | (X == 1)).all(axis=0)  # a rare category is not a far-off value
    while len(found) < MOST_NAMED and len(rows) >= X.shape[1] + 5:
        Z, centred = standardize(X[rows])[0], y[rows] - y[rows].mean()
        basis = _basis(Z)
        squares = (basis @ (centred @ basis) - centred) ** 2
        # The share of the cost that would go with each row. Rounding alone is no cost.
        cost = max(squares.sum(), 1e-12 * centred @ centred) or 1
        cost_shares = squares / (1 - _leverage(basis)).clip(1e-9) / cost
        leverage = 1 / len(rows) + _leverage(_basis(Z[:, measured]))
        if _stands_out(leverage, FAR_FEATURES):
            worst, reason = leverage.argmax(), "its features are far from those of the other rows"
        elif _stands_out(cost_shares, FAR_TARGET):
            worst, reason = cost_shares.argmax(), "its target is far from what other rows predict"
        else:
            break
        found[int(rows[worst])] = reason
        rows = np.delete(rows, worst)
    return found


def _basis(Z: Array) -> Array:
    """Columns of length 1, at right angles, that can make whatever Z's columns can."""
    curvatures, directions = np.linalg.eigh(Z.T @ Z)
    real = curvatures > 1e-13 * curvatures.max(initial=0)
    return Z @ (directions[:, real] / np.sqrt(curvatures[real]))


def _leverage(basis: Array) -> Array:
    """The share of each row's prediction that comes from its own target."""
    return np.einsum("ij,ij->i", basis, basis)


def _stands_out(shares: Array, times: float) -> bool:
    """Whether the largest share is large in itself, and also beside the middle one."""
    largest, middle = shares.max(), np.median(shares)
    return bool(largest > LARGE_SHARE and largest * (1 - middle) > times * middle * (1 - largest))
