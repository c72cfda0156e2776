"""Mistakes in the cost, the gradient and the step, which many exercises share.

A mistake added here is recognised in every exercise that is built from that part.
"""

from functools import partial

import numpy as np

from gdlib.exercises.guard import COLUMN_AGAINST_FLAT
from gdlib.exercises.judging import Function, Mistake, within
from gdlib.exercises.values import Array
from gdlib.least_squares import cost, gradient

BROADCAST = f"Every prediction is being compared with every y. {COLUMN_AGAINST_FLAT}"
OUTSIDE = (
    "The x is outside the sum: the residuals are added up before they meet it. "
    "Each residual must meet the x of its own row. "
    "Check your brackets, and that x is flat, of shape (n,), and not a column, of shape (n, 1)."
)
NO_INTERCEPT = "The predictions leave out the intercept θ₀. Every entry of θ has a part in them."
LAST_ROW = (
    "Only the last row counts. Does your loop add to a total, or replace it? "
    "Is the line that adds inside the loop?"
)
FIRST_ROW = "Only the first row counts. Is your return inside the loop?"
ONLY_A_LINE = "Only θ₀ and θ₁ are used. That suits a line, but X may have any number of columns."


def without_intercept(theta: Array) -> Array:
    return np.r_[0, theta[1:]]


def all_pairs(X: Array, y: Array, theta: Array) -> Array:
    """The n by n 'residuals' that a column of predictions minus a flat y gives."""
    return (X @ theta)[:, None] - y


# The cost.


def cost_of_residuals(r: Array) -> float:
    return r @ r / (2 * len(r))


def cost_times_n(r: Array) -> float:
    return r @ r / 2 * len(r)


RESIDUAL_COST_SLIPS = [
    Mistake(
        "The cost is multiplied by n, not divided by it. Python works from left to right. "
        "What does it make of / 2 * n?",
        cost_times_n,
    ),
    Mistake(
        "The cost is a sum, not a mean. Listing every row twice should leave J unchanged.",
        lambda r: r @ r / 2,
    ),
    Mistake(
        "The cost is twice too large. That is the mean squared residual. How does J differ?",
        lambda r: np.mean(r**2),
    ),
    Mistake(
        "The cost is the plain sum of squares. J also has a divisor, with two factors.",
        lambda r: r @ r,
    ),
    Mistake(
        "The cost is divided by n twice. A mean has already divided by n.",
        lambda r: cost_of_residuals(r) / len(r),
    ),
    Mistake(
        "The residuals are added first and squared afterwards, so they can cancel. "
        "Look at your brackets.",
        lambda r: r.sum() ** 2 / (2 * len(r)),
        lambda r: r.mean() ** 2 / 2,
    ),
    Mistake(
        "The residuals are not squared. How does J stop them cancelling, and stress large misses?",
        lambda r: r.mean() / 2,
        lambda r: -r.mean() / 2,
        lambda r: r.mean(),
        lambda r: np.abs(r).mean() / 2,
    ),
    Mistake(LAST_ROW, lambda r: r[-1] ** 2 / (2 * len(r))),
    Mistake(FIRST_ROW, lambda r: r[0] ** 2 / (2 * len(r))),
]

COST_SLIPS = [
    *within(lambda X, y, theta, total: total(X @ theta - y), total=RESIDUAL_COST_SLIPS),
    Mistake(NO_INTERCEPT, lambda X, y, theta: cost(X, y, without_intercept(theta))),
    Mistake(ONLY_A_LINE, lambda X, y, theta: cost(X[:, :2], y, theta[:2])),
    Mistake(
        BROADCAST,
        lambda X, y, theta: np.sum(all_pairs(X, y, theta) ** 2) / (2 * len(y)),
        lambda X, y, theta: np.mean(all_pairs(X, y, theta) ** 2) / 2,
    ),
    Mistake(
        "The cost is divided by the number of columns. In J, n counts the rows.",
        lambda X, y, theta: cost(X, y, theta) * len(y) / len(theta),
    ),
]


# The gradient.


# These take the residuals r, and X as each prediction's slope, so they suit any model.
SLOPE_SLIPS = [
    Mistake(
        "The sign is flipped, so descent would climb the bowl. The gradient points uphill. "
        "Check the order of each subtraction, and any minus sign.",
        lambda X, r: -X.T @ r / len(r),
    ),
    Mistake(
        "The gradient is a sum over the rows, not a mean. "
        "Listing every row twice should leave it unchanged.",
        lambda X, r: X.T @ r,
    ),
    Mistake(
        "There are two slips in the gradient: its sign is flipped, and it is a sum, not a mean.",
        lambda X, r: -X.T @ r,
    ),
    Mistake(
        "The gradient has a stray factor of 2. Differentiating the square brings down a 2. "
        "What in J meets it?",
        lambda X, r: 2 * X.T @ r / len(r),
    ),
    Mistake(
        "The gradient is half its right size. J has a ½, but what does differentiating the "
        "square do to it?",
        lambda X, r: X.T @ r / (2 * len(r)),
    ),
    Mistake(
        "The gradient is divided by the number of rows twice. A mean has already divided once.",
        lambda X, r: X.T @ r / len(r) ** 2,
    ),
    Mistake(
        "The gradient is divided by the number of parameters. The mean is over the rows.",
        lambda X, r: X.T @ r / X.shape[1],
    ),
    Mistake(
        "Every slope is the residual alone, with no factor of x. "
        "By the chain rule, how much does the prediction move when θⱼ moves?",
        lambda X, r: np.full(X.shape[1], r.mean()),
    ),
    Mistake(
        OUTSIDE,
        lambda X, r: r.mean() * X.mean(axis=0),
        lambda X, r: r.mean() * X.sum(axis=0),
        lambda X, r: np.r_[r.mean(), r.mean() * X[:, 1:].sum(axis=0)],
        lambda X, r: r.mean() * X[-1],
        lambda X, r: r.mean() * X,
        lambda X, r: r.mean() * X.T,
    ),
    Mistake(LAST_ROW, lambda X, r: r[-1] * X[-1] / len(r), lambda X, r: r[-1] * X[-1]),
    Mistake(FIRST_ROW, lambda X, r: r[0] * X[0] / len(r)),
    Mistake(
        "The residuals are still squared in the gradient. What is the derivative of a square?",
        lambda X, r: X.T @ r**2 / len(r),
        lambda X, r: X.T @ r**2 / (2 * len(r)),
    ),
    Mistake(
        "The rows' terms are never added up. There should be one slope for each entry of θ.",
        lambda X, r: X.T * r,
        lambda X, r: X.T * r / len(r),
        lambda X, r: X * r[:, None] / len(r),
    ),
    Mistake(
        "One running total serves every slope, so each includes those before it. "
        "Where should the total go back to zero?",
        lambda X, r: np.cumsum(X.T @ r) / len(r),
    ),
]

GRADIENT_SLIPS = [
    *within(lambda X, y, theta, slopes: slopes(X, X @ theta - y), slopes=SLOPE_SLIPS),
    Mistake(NO_INTERCEPT, lambda X, y, theta: gradient(X, y, without_intercept(theta))),
    Mistake(
        "The intercept θ₀ gets no slope. It needs one like any other parameter. What is its x?",
        lambda X, y, theta: gradient(X, y, theta)[1:],
        lambda X, y, theta: without_intercept(gradient(X, y, theta)),
        lambda X, y, theta: gradient(X, y, without_intercept(theta))[1:],
    ),
    Mistake(
        ONLY_A_LINE,
        lambda X, y, theta: gradient(X[:, :2], y, theta[:2]),
        lambda X, y, theta: gradient(X, y, theta)[:2],
    ),
    Mistake(
        BROADCAST,
        lambda X, y, theta: X.T @ all_pairs(X, y, theta) / len(y),
        lambda X, y, theta: X.T @ all_pairs(X, y, theta).T / len(y),
        lambda X, y, theta: X.T @ all_pairs(X, y, theta).mean(axis=0),
        lambda X, y, theta: X.T @ all_pairs(X, y, theta).mean(axis=0) / len(y),
        lambda X, y, theta: X.T @ all_pairs(X, y, theta).mean(axis=1),
        lambda X, y, theta: X.T @ all_pairs(X, y, theta).mean(axis=1) / len(y),
    ),
]


# The step.


def step(X: Array, y: Array, theta: Array, eta: float, gradient: Function = gradient) -> Array:
    return theta - eta * gradient(X, y, theta)


def step_in_turn(X: Array, y: Array, theta: Array, eta: float, backwards: bool = False) -> Array:
    theta = theta.copy()
    for j in sorted(range(len(theta)), reverse=backwards):
        theta[j] = step(X, y, theta, eta)[j]
    return theta


STEP_SLIPS = [
    *within(step, gradient=GRADIENT_SLIPS),
    Mistake(
        "The parameters are updated one after another, so later slopes see a θ that has "
        "already moved. All the slopes belong to the same point.",
        step_in_turn,
        partial(step_in_turn, backwards=True),
    ),
    Mistake(
        "The learning rate η is not used. It sets the size of the step.",
        lambda X, y, theta, eta: step(X, y, theta, 1),
    ),
    Mistake(
        "θ never moves. Is the result of the update stored, and is that what you return?",
        lambda X, y, theta, eta: theta,
    ),
    Mistake(
        "The old θ is lost: the result is built from the gradient alone. A step starts from θ.",
        lambda X, y, theta, eta: gradient(X, y, theta),
        lambda X, y, theta, eta: eta * gradient(X, y, theta),
        lambda X, y, theta, eta: -eta * gradient(X, y, theta),
    ),
]
