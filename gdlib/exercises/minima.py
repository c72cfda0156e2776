"""Lessons 09 and 10: the exact minimum, and models with many minima."""

import math
from functools import partial

import numpy as np

from gdlib.exercises import slips
from gdlib.exercises.judging import Coding, Function, Mistake, Problem, within
from gdlib.exercises.problems import PAPER_X, PAPER_Y, curves, floats, regressions
from gdlib.exercises.questions import Paper
from gdlib.exercises.values import Array
from gdlib.least_squares import solve

EXACT = solve(PAPER_X, PAPER_Y)
GRAM, MOMENTS = PAPER_X.T @ PAPER_X, PAPER_X.T @ PAPER_Y
CHANCE, WANTED = 0.3, 0.99
STARTS = math.log(1 - WANTED) / math.log(1 - CHANCE)


def factorized() -> list[Problem]:
    small = floats(
        [[0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [0.5, 0.5]], [[2, 4], [0, 2]], [1, 3, 4, 8]
    )
    return [small] + [(*np.linalg.qr(X), y) for X, y, _ in regressions()[1:]]


def sine_gradient(
    x: Array,
    y: Array,
    theta: Array,
    *,
    by_a: Function = lambda a, omega, x: np.sin(omega * x),
    by_omega: Function = lambda a, omega, x: a * x * np.cos(omega * x),
    slopes: Function = lambda X, r: X.T @ r / len(r),
) -> Array:
    """The prediction's derivatives by a and by ω take the place of the columns of X."""
    a, omega = theta
    columns = np.column_stack([by_a(a, omega, x), by_omega(a, omega, x)])
    return slopes(columns, a * np.sin(omega * x) - y)


OMEGA_SLIPS = [
    Mistake(
        "The slope for ω lacks a factor of x. The chain rule goes on inside the sine.",
        lambda a, omega, x: a * np.cos(omega * x),
    ),
    Mistake(
        "The slope for ω lacks the factor a. A taller wave changes more when ω moves.",
        lambda a, omega, x: x * np.cos(omega * x),
    ),
    Mistake(
        "The slope for ω lacks two factors: one from outside the sine, and one from inside.",
        lambda a, omega, x: np.cos(omega * x),
    ),
    Mistake(
        "The slope for ω differentiates with respect to x. Here x is fixed and ω moves.",
        lambda a, omega, x: a * omega * np.cos(omega * x),
    ),
    Mistake(
        "The slope for ω has the wrong derivative of the sine. Check the function and its sign.",
        lambda a, omega, x: a * x * np.sin(omega * x),
        lambda a, omega, x: -a * x * np.cos(omega * x),
    ),
    Mistake(
        "In the slope for ω, x is outside the sum. Each row's term needs its own x.",
        lambda a, omega, x: a * x.mean() * np.cos(omega * x),
        lambda a, omega, x: a * x.sum() * np.cos(omega * x),
    ),
]

ENTRIES: dict[str, Coding | Paper] = {
    "normal_by_hand": Paper(
        EXACT,
        praise="At this θ both slopes of the cost are zero.",
        nudge="Write out XᵀX and Xᵀy. They give two equations in θ₀ and θ₁.",
        slips={
            "The two numbers are swapped. Give θ₀ first.": EXACT[::-1],
            "Both signs are flipped. Check the side on which Xᵀy stands.": -EXACT,
            "That is Xᵀy, the right-hand side. There are still two equations to solve.": MOMENTS,
            "That uses only the diagonal of XᵀX. Each equation holds both θ₀ and θ₁.": (
                MOMENTS / np.diag(GRAM)
            ),
            "That is the best line through the origin. This line has an intercept too.": (
                [0, MOMENTS[1] / GRAM[1, 1]]
            ),
            "θ₁ is right. But θ₀ is the line's height at x = 0, not the mean of y.": (
                [PAPER_Y.mean(), EXACT[1]]
            ),
            "That line joins the first and last points. The middle point pulls on it too.": (
                solve(PAPER_X[::2], PAPER_Y[::2])
            ),
            "It looks as if only one side was divided by n.": EXACT * len(PAPER_Y),
            "It looks as if the inverse was not divided by the determinant.": (
                EXACT * np.linalg.det(GRAM)
            ),
        },
    ),
    "solve_by_qr": Coding(
        "Q, R, y",
        lambda Q, R, y: np.linalg.solve(R, Q.T @ y),
        factorized,
        nudge="Put X = QR into the normal equations. What does QᵀQ equal?",
        mistakes=[
            Mistake(
                "That is Qᵀy, the right-hand side. R has not been used yet.",
                lambda Q, R, y: Q.T @ y,
            ),
            Mistake(
                "You multiply by R. In the equation R multiplies θ, so it has to be undone.",
                lambda Q, R, y: R @ Q.T @ y,
            ),
            Mistake(
                "You solve with the transpose of R. Check which factor is transposed.",
                lambda Q, R, y: np.linalg.solve(R.T, Q.T @ y),
            ),
            Mistake(
                "Only the diagonal of R is used. The entries above it tie the equations together. "
                "In a loop, start from the last equation.",
                lambda Q, R, y: Q.T @ y / np.diag(R),
            ),
            Mistake(
                "Dividing by R works entry by entry. It does not solve a system of equations.",
                lambda Q, R, y: Q.T @ y / R,
            ),
            Mistake(
                "Those are the fitted values, one for each row. The question asks for θ.",
                lambda Q, R, y: Q @ Q.T @ y,
            ),
        ],
    ),
    "sine_gradient": Coding(
        "x, y, theta",
        sine_gradient,
        lambda: curves(2, 0.5),
        nudge="Differentiate the prediction by a, then by ω. Those take the place of xⱼ.",
        mistakes=[
            Mistake(
                "Those are just the two inner links. Each slope is the mean of the residual "
                "times its inner link.",
                partial(sine_gradient, slopes=lambda X, r: X.T),
                partial(sine_gradient, slopes=lambda X, r: X.mean(axis=0)),
            ),
            *within(sine_gradient, by_omega=OMEGA_SLIPS),
            Mistake(
                "The slope for a has the wrong factor. What does a multiply in the model?",
                partial(sine_gradient, by_a=lambda a, omega, x: a * np.sin(omega * x)),
                partial(sine_gradient, by_a=lambda a, omega, x: np.ones(len(x))),
            ),
            Mistake(
                "The two slopes are swapped. The slope for a comes first.",
                lambda *problem: sine_gradient(*problem)[::-1],
            ),
            Mistake(
                slips.BROADCAST,
                # Averaging the n by n table leaves each prediction against the mean of y.
                lambda x, y, theta: sine_gradient(x, np.full(len(y), y.mean()), theta),
                lambda x, y, theta: sine_gradient(
                    x, y, theta, slopes=lambda X, r: X.T @ (np.mean(r + y) - y) / len(y)
                ),
            ),
            *within(sine_gradient, slopes=slips.SLOPE_SLIPS),
        ],
    ),
    "restarts_by_hand": Paper(
        math.ceil(STARTS),
        praise="The chance that every start fails shrinks by the same factor with each new start.",
        nudge="What is the chance that every start fails? How small must that chance be?",
        slips={
            "That falls just short of 99%. Which way should you round?": math.floor(STARTS),
            "Starts come in whole numbers. Round so that the chance is high enough.": STARTS,
            "Chances do not add up. And if you used powers, which chance goes in the base: "
            "that of success, or of failure?": math.ceil(WANTED / CHANCE),
            "Chances do not add up. Think of the chance that every start fails.": WANTED / CHANCE,
        },
    ),
}
