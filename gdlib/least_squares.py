"""The least-squares problem: its design matrix, cost, gradient and exact solution."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdlib.inputs import Array, as_count, as_problem, as_table, as_theta, check_magnitude

FLAT = 1e-13  # a singular value this far below the largest is rounding error


def design_matrix(features: ArrayLike, degree: int = 1) -> Array:
    """A column of ones, then each feature's powers from 1 to `degree`."""
    features = as_table(features, "features")
    powers = np.arange(1, as_count(degree, "degree", 1) + 1)
    columns = features[:, :, None] if degree == 1 else features[:, :, None] ** powers
    return np.column_stack([np.ones(len(features)), columns.reshape(len(features), -1)])


def cost(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> float:
    """J(θ) = Σ(θᵀx − y)² / 2n."""
    X, y = as_problem(X, y)
    residuals = X @ as_theta(theta, X) - y
    return float(residuals @ residuals) / (2 * len(y))


def gradient(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> Array:
    """∇J(θ) = Xᵀ(Xθ − y) / n."""
    X, y = as_problem(X, y)
    return unchecked_gradient(X, y, as_theta(theta, X))


def unchecked_gradient(X: Array, y: Array, theta: Array) -> Array:
    """The gradient, for arrays that have been checked already."""
    return (X.dot(theta) - y).dot(X) / float(len(y))  # on a few rows, .dot is twice as quick as @


def factor(X: Array, y: Array) -> tuple[Array, Array]:
    """A and b, of a few rows, such that J(θ) = ‖Aθ − b‖² at every θ.

    Factor [X y] = QR. The columns of Q are orthonormal, so ‖Xθ − y‖ = ‖R·(θ, −1)‖.
    """
    R = triangle(X, y) / np.sqrt(2 * len(y))
    check_magnitude(np.abs(R).max(), "X or y", largest=1e100)  # a diverging cost needs room
    return R[:, :-1].copy(), R[:, -1].copy()


def triangle(X: Array, y: Array) -> Array:
    """The R of [X y] = QR."""
    # Blocks of 8,000 numbers fit the cache, and are too small for BLAS to share among threads.
    rows = max(8000 // (X.shape[1] + 1), 16 * X.shape[1])
    blocks = (np.column_stack([X[k : k + rows], y[k : k + rows]]) for k in range(0, len(y), rows))
    R = np.vstack([np.linalg.qr(block, mode="r") for block in blocks])
    return R if len(y) <= rows else triangle(R[:, :-1], R[:, -1])


def factored_cost(A: Array, b: Array, theta: ArrayLike) -> Any:
    residuals = np.asarray(theta).dot(A.T) - b
    return np.vecdot(residuals, residuals)


def cost_function(X: ArrayLike, y: ArrayLike) -> Callable[[ArrayLike], Any]:
    """J, for one θ or a stack of them. It never reads the rows again."""
    return partial(factored_cost, *factor(*as_problem(X, y)))


def solve(X: ArrayLike, y: ArrayLike) -> Array:
    """The θ of least cost. Columns that repeat each other share their effect equally."""
    return solve_factored(*factor(*as_problem(X, y)))


def solve_factored(A: Array, b: Array) -> Array:
    # In equal units, a column of small numbers is not mistaken for rounding error.
    sizes = column_sizes(A)
    return np.linalg.lstsq(A / sizes, b, rcond=FLAT)[0] / sizes


def column_sizes(A: Array) -> Array:
    sizes = np.hypot.reduce(A, axis=0, initial=0)
    return np.where(sizes > 0, sizes, 1)


def stability_limit(X: ArrayLike) -> float:
    """2 / λmax: batch gradient descent converges for every η below it, and for none above."""
    X = as_table(X)
    # XᵀX and XXᵀ have the same largest eigenvalue, so take the smaller matrix.
    with np.errstate(over="ignore", invalid="ignore"):
        product = (X.T @ X if len(X) >= X.shape[1] else X @ X.T) / len(X)
    check_magnitude(np.sqrt(product.diagonal().max()), "X")
    steepest = np.linalg.eigvalsh(product)[-1]
    return float(2 / steepest) if steepest > 0 else np.inf


def condition_number(X: ArrayLike) -> float:
    """λmax / λmin of XᵀX / n: the bowl's steepest curvature over its flattest."""
    X = as_table(X)
    return float(np.linalg.cond(X)) ** 2 if len(X) >= X.shape[1] else np.inf
