"""Turn what a learner passes into float arrays, or say what is wrong with it."""

from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

LARGEST = 1e150  # beyond this, a sum of squares overflows


def as_numbers(values: ArrayLike, name: str) -> Array:
    try:
        numbers = np.asarray(values)
        if numbers.dtype.kind in "cmM":
            raise TypeError(f"it holds values of type {numbers.dtype}")
        numbers = numbers.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must hold only real numbers, in rows of equal length ({error}). "
            "Leave out text and date columns, and rows with missing values."
        ) from None
    if not np.isfinite(numbers).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(numbers)))[0][0]
        cure = (
            "If descent produced it, the run has diverged: lower the learning rate."
            if name in ("theta", "start")
            else "Drop such rows, or fill them in."
        )
        raise ValueError(
            f"{name} has a missing (NaN) or infinite value, first at index {row}. {cure}"
        )
    return numbers


def as_table(values: ArrayLike, name: str = "X") -> Array:
    """Rows and columns. A flat list is one column."""
    table = as_numbers(values, name)
    if table.ndim not in (1, 2):
        raise ValueError(f"{name} has shape {table.shape}. Give a table of rows and columns.")
    if table.size == 0:
        lacking = "columns" if len(table) else "rows"
        raise ValueError(f"{name} has no {lacking}. Check that a filter has not removed them all.")
    return table.reshape(len(table), -1)


def as_vector(values: ArrayLike, name: str, length: int | None = None, per: str = "") -> Array:
    """A flat array, from a flat list or a single column."""
    vector = as_numbers(values, name)
    if vector.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} has shape {vector.shape}. Give a single column of numbers.")
    if length is not None and vector.size != length:
        raise ValueError(
            f"{name} has length {vector.size}, but needs length {length}: one number per {per}."
        )
    return vector.reshape(-1)


def as_problem(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    X = as_table(X)
    return X, as_vector(y, "y", len(X), per="row of X")


def as_theta(theta: ArrayLike, X: Array, name: str = "theta") -> Array:
    return as_vector(theta, name, X.shape[1], per="column of X, the column of ones included")


def check_magnitude(size: float, name: str, largest: float = LARGEST) -> None:
    """Refuse an array whose `size`, computed from its squares, is too large or has overflowed."""
    if not size <= largest:
        raise ValueError(f"{name} has values beyond {largest:g}. Rescale them to smaller units.")


def as_count(value: object, name: str, lowest: int, highest: float = np.inf) -> int:
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if whole and isinstance(value, Real) and lowest <= float(value) <= highest:
        return int(float(value))
    allowed = f"from {lowest} to {highest}" if highest < np.inf else f"of {lowest} or more"
    raise ValueError(f"{name} is {value!r}. Choose a whole number {allowed}.")


def as_learning_rate(value: object) -> float:
    if isinstance(value, float | Real) and 0 < float(value) < np.inf:
        return float(value)
    raise ValueError(f"learning_rate is {value!r}. Choose a number above 0, such as 0.01.")
