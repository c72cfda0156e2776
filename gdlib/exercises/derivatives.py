"""Lessons 01 and 02: the cost and its gradient."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gdlib.exercises import slips
from gdlib.exercises.judging import Coding, Function, Mistake, Problem
from gdlib.exercises.problems import PAPER_X, PAPER_Y, draw, regressions
from gdlib.exercises.questions import Paper
from gdlib.exercises.values import Array
from gdlib.least_squares import cost, gradient

COST_THETA = np.array([1.0, 2.0])
PAPER_COST = cost(PAPER_X, PAPER_Y, COST_THETA)
START, ETA = np.array([2.0, 2.0]), 0.1
MOVE = ETA * gradient(PAPER_X, PAPER_Y, START)
PAPER_ROWS = len(PAPER_Y)


@dataclass
class Surface:
    """A J that notes where it is called, which reveals the h that the learner chose."""

    formula: str
    theta: Array
    height: Function
    slopes: Function
    visited: list[Array] = field(default_factory=list)

    def __call__(self, theta: Any) -> float:
        point = np.array(theta, dtype=float)
        if point.shape != self.theta.shape:
            raise ValueError("Pass all of θ, with only entry j nudged. J takes one flat array.")
        self.visited.append(point)
        return self.height(point)

    @property
    def h(self) -> Array:
        return np.abs(np.array([self.theta, *self.visited]) - self.theta).max(axis=0)

    def rise(self, ahead: int, behind: int) -> Array:
        """For each θⱼ, how much J rises from `behind` nudges below it to `ahead` nudges above."""
        return np.array(
            [
                self.height(self.theta + ahead * nudge) - self.height(self.theta - behind * nudge)
                for nudge in np.diag(self.h)
            ]
        )


def surfaces() -> list[Problem]:
    chosen = [
        Surface(
            "θ₀² + 3 θ₀ θ₁",
            np.array([1.0, 2.0]),
            lambda t: t[0] ** 2 + 3 * t[0] * t[1],
            lambda t: np.array([2 * t[0] + 3 * t[1], 3 * t[0]]),
        ),
        # So sharply curved that nudging one way is wrong even when h is tiny.
        Surface(
            "10⁸ (θ₀ − 1)² + 2 θ₀",
            np.array([1.0]),
            lambda t: 1e8 * (t[0] - 1) ** 2 + 2 * t[0],
            lambda t: 2e8 * (t - 1) + 2,
        ),
        # Not quadratic: on a quadratic, nudging both ways is exact however large h is.
        Surface("Σ sin θⱼ", draw(8, 3), lambda t: np.sin(t).sum(), np.cos),
        Surface("Σ exp θⱼ", draw(9, 4), lambda t: np.exp(t).sum(), np.exp),
    ]
    return [(surface, surface.theta) for surface in chosen]


def nudged_together(J: Surface, theta: Array) -> Array:
    return (J.height(theta + J.h) - J.height(theta - J.h)) / (2 * J.h)


ENTRIES: dict[str, Coding | Paper] = {
    "cost_by_hand": Paper(
        PAPER_COST,
        praise="The line misses only the last point, so that point makes all of the cost.",
        nudge="Make a table with a row for each point: prediction, residual, squared residual.",
        slips={
            "That is the plain sum of squares. J also has a divisor.": PAPER_COST * 2 * PAPER_ROWS,
            "That is half the sum. J is a mean over all n points, even those on the line.": (
                PAPER_COST * PAPER_ROWS
            ),
            "That is the mean squared residual. J has one more factor.": PAPER_COST * 2,
            "It looks as if you multiplied by n. All of 2n is below the line.": (
                PAPER_COST * PAPER_ROWS**2
            ),
            "It looks as if the residuals were not squared.": (
                np.mean(PAPER_X @ COST_THETA - PAPER_Y) / 2
            ),
            "Did your predictions include the intercept? Did you square the residuals?": (
                cost(PAPER_X, PAPER_Y, slips.without_intercept(COST_THETA))
            ),
            "It looks as if θ₀ and θ₁ were swapped. The intercept comes first.": (
                cost(PAPER_X, PAPER_Y, COST_THETA[::-1])
            ),
        },
    ),
    "cost": Coding(
        "X, y, theta",
        cost,
        regressions,
        nudge="Work out the predictions, then the residuals, by hand. Compare each with your code.",
        mistakes=slips.COST_SLIPS,
    ),
    "repair_cost": Coding(
        "residuals",
        slips.cost_of_residuals,
        lambda: [((X @ theta - y).round(1),) for X, y, theta in regressions()],
        nudge="Work out J by hand. Then follow your code one operation at a time.",
        mistakes=slips.RESIDUAL_COST_SLIPS,
        shipped=slips.cost_times_n,
    ),
    "step_by_hand": Paper(
        START - MOVE,
        praise="Both slopes are positive, so both parameters move down.",
        nudge="Find the residuals first, then the two slopes, and only then move θ.",
        slips={
            "That step goes uphill. Check the sign of the residuals and of the step.": START + MOVE,
            "It looks as if you used a sum. Each slope is a mean over the points.": (
                START - PAPER_ROWS * MOVE
            ),
            "That step has a stray factor of 2. What does the ½ in J do?": START - 2 * MOVE,
            "That is half a step. Does the ½ in J survive differentiating?": START - MOVE / 2,
            "It looks as if η was left out.": START - MOVE / ETA,
            "That is the θ you started from. Now take the step.": START,
            "That is the gradient. Now take the step.": MOVE / ETA,
            "That is the size of the step. Where does it take θ?": MOVE,
            "The slope for θ₁ used the new θ₀. Both slopes belong to the starting point.": (
                slips.step_in_turn(PAPER_X, PAPER_Y, START, ETA)
            ),
            "θ₀ is right. In the slope for θ₁, each residual must meet its own x.": START - MOVE[0],
            "The two numbers are swapped. Give θ₀ first.": (START - MOVE)[::-1],
        },
    ),
    "gradient": Coding(
        "X, y, theta",
        gradient,
        regressions,
        nudge="Work out the residuals by hand, then the slope for θ₀, then the slope for θ₁.",
        mistakes=slips.GRADIENT_SLIPS,
    ),
    "numerical_gradient": Coding(
        "J, theta",
        lambda J, theta: J.slopes(theta),
        surfaces,
        nudge="Nudge one entry of θ both ways and leave the rest alone. An h near 1e-5 works well.",
        tolerance=5e-4,  # Admits any h from about 1e-10 to 0.05.
        mistakes=[
            Mistake(
                "Every slope is zero, so both calls of J see the same point. Writing b = a does "
                "not copy an array, and nor does b = a[:]. Use a.copy(), or add a nudge to a. "
                "An h below about 1e-15 also vanishes in rounding.",
                lambda J, theta: np.zeros(len(theta)),
            ),
            Mistake(
                "The method is right, but h is too large. J curves between your two points.",
                lambda J, theta: J.rise(1, 1) / (2 * J.h) if J.h.max() > 0.01 else np.nan,
            ),
            Mistake(
                "The slopes are twice too large. How far apart are the two points you compare?",
                lambda J, theta: J.rise(1, 1) / J.h,
            ),
            Mistake(
                "The rise is multiplied by h, not divided by it. What does Python make of / 2 * h?",
                lambda J, theta: J.rise(1, 1) / 2 * J.h,
            ),
            Mistake(
                "That is the rise in J alone. A slope compares the rise with the distance moved.",
                lambda J, theta: J.rise(1, 1),
            ),
            Mistake(
                "The sign is flipped. Which of the two values of J comes first?",
                lambda J, theta: -J.rise(1, 1) / (2 * J.h),
            ),
            Mistake(
                "You are nudging one way only, which is poor where J curves sharply. "
                "Nudging both ways looks the same distance to each side of θⱼ.",
                lambda J, theta: J.rise(1, 0) / J.h,
                lambda J, theta: J.rise(0, 1) / J.h,
                lambda J, theta: J.rise(1, 0) / (2 * J.h),
            ),
            Mistake(
                "Every entry of θ is nudged at once. Each slope needs its own entry moved alone.",
                nudged_together,
                lambda J, theta: nudged_together(J, theta)[0],
            ),
        ],
    ),
}
