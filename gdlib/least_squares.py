"""The least-squares problem: its design matrix, cost, gradient and exact solution."""

import numpy as np
from numpy.typing import ArrayLike

from gdlib.bowl import Bowl
from gdlib.inputs import Array, as_count, as_problem, as_table, as_theta, check_magnitude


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
    return batch_gradient(X, y, as_theta(theta, X))


def batch_gradient(X: Array, y: Array, theta: Array) -> Array:
    """The gradient, for arrays that have been checked already."""
    total = (X.dot(theta) - y).dot(X)  # on a few rows, .dot takes half the time of @
    return total if len(y) == 1 else total / float(len(y))


def solve(X: ArrayLike, y: ArrayLike) -> Array:
    """The θ of least cost. Columns that repeat each other share their effect equally."""
    return Bowl(*as_problem(X, y)).bottom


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
