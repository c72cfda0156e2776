"""Lessons 04, 05 and 11: polynomial columns, standardizing and reading a fit."""

from functools import partial

import numpy as np

from gdlib.exercises import slips
from gdlib.exercises.judging import Coding, Function, Mistake, Problem, within
from gdlib.exercises.problems import curves, draw, floats, splits
from gdlib.exercises.questions import Choice, Paper
from gdlib.exercises.values import Array
from gdlib.least_squares import design_matrix, gradient

EIGENVALUES = np.array([1, 4, 25])
COEFFICIENT, SPREAD, EXTRA_WEIGHT = -4.8, 800, 500


def quadratic_slopes(x: Array, y: Array, theta: Array, gradient: Function = gradient) -> Array:
    return gradient(design_matrix(x, 2), y, theta)


def three_slopes(
    x: Array, y: Array, theta: Array, last: Function, power: int = 1
) -> tuple[Array, ...]:
    """The quadratic's slopes, with that for θ₂ worked out as last(residuals, x)."""
    r = design_matrix(x, 2) @ theta - y
    return r.mean(), np.mean(r * x**power), last(r, x)


def scaled(table: Array, source: Array, axis: int | None = 0, ddof: int = 0) -> Array:
    spreads = source.std(axis, ddof=ddof, keepdims=True)
    return (table - source.mean(axis, keepdims=True)) / spreads


def by_training(table: Array, training: Array, held_out: Array) -> Array:
    return scaled(table, training)


def by_itself(table: Array, training: Array, held_out: Array) -> Array:
    return scaled(table, table)


def standardize_both(
    training: Array, held_out: Array, scale: Function = by_training
) -> tuple[Array, Array]:
    return scale(training, training, held_out), scale(held_out, training, held_out)


def predict(training: Array, held_out: Array, theta: Array, scale: Function = by_training) -> Array:
    return theta[0] + scale(held_out, training, held_out) @ theta[1:]


def apart(theta: Array, means: Array, spreads: Array) -> tuple[float, Array]:
    slopes = theta[1:] / spreads
    return theta[0] - slopes @ means, slopes


def original_theta(theta: Array, means: Array, spreads: Array) -> Array:
    return np.hstack(apart(theta, means, spreads))


def with_intercept(intercept: Function) -> Function:
    """The right slopes, after an intercept worked out as intercept(θ₀, θ₁…, means, spreads)."""
    return lambda theta, means, spreads: np.r_[
        intercept(theta[0], theta[1:], means, spreads), theta[1:] / spreads
    ]


def scalings() -> list[Problem]:
    return [floats([10, 6, -4], [3, 5], [2, 4])] + [
        (draw(10, width + 1), 2 + draw(11, width), (1.5 + draw(12, width)).round(1))
        for width in (1, 3, 4)
    ]


# Each form scales one table, given both the training rows and the held-out rows.
SCALING_SLIPS = [
    Mistake(
        "The scaling is learnt, at least in part, from the held-out rows. They stand for data "
        "you have not seen yet. Which rows should give the means and spreads?",
        by_itself,
        lambda table, train, held: scaled(table, held),
        lambda table, train, held: scaled(table, np.vstack([train, held])),
        lambda table, train, held: (table - table.mean(0)) / train.std(0),
        lambda table, train, held: (table - train.mean(0)) / table.std(0),
    ),
    Mistake(
        "Very nearly. You used the sample standard deviation, which divides by n − 1 (ddof=1, "
        "the default in pandas). That is a fair choice elsewhere. This course divides by n.",
        lambda table, train, held: scaled(table, train, ddof=1),
    ),
    Mistake(
        "The held-out rows are left as they were. They need the same scaling as the training "
        "rows. Do you take the means and spreads before you overwrite training?",
        lambda table, train, held: scaled(table, train) if table is train else table,
    ),
    Mistake(
        "One mean or spread serves the whole table. Each column needs its own. Look at axis.",
        lambda table, train, held: scaled(table, train, axis=None),
        lambda table, train, held: (table - train.mean(0)) / train.std(),
        lambda table, train, held: (table - train.mean()) / train.std(0),
    ),
    Mistake(
        "You divide by the variance. That is in squared units, so the result still has units.",
        lambda table, train, held: (table - train.mean(0)) / train.var(0),
    ),
    Mistake(
        "Only the mean is divided by the spread. Python divides before it subtracts.",
        lambda table, train, held: table - train.mean(0) / train.std(0),
    ),
    Mistake(
        "The columns are centred but not scaled. Each training column should have spread 1.",
        lambda table, train, held: table - train.mean(0),
    ),
    Mistake(
        "The columns are scaled but not centred. Each training column should have mean 0.",
        lambda table, train, held: table / train.std(0),
    ),
    Mistake(
        "You divide by the range. That is another kind of scaling. Standardizing gives each "
        "training column mean 0 and standard deviation 1.",
        lambda table, train, held: (table - train.min(0)) / np.ptp(train, axis=0),
        lambda table, train, held: (table - train.mean(0)) / np.ptp(train, axis=0),
    ),
]

LAST_SLOPE_SLIPS = [
    Mistake(
        "The slope for θ₂ multiplies by x, as that for θ₁ does. What does θ₂ multiply?",
        lambda r, x: np.mean(r * x),
    ),
    Mistake(
        "The slope for θ₂ still has the 2. Here x is fixed and θ₂ moves, so no 2 comes down.",
        lambda r, x: np.mean(r * 2 * x**2),
    ),
    Mistake(
        "In the slope for θ₂ the residual is squared too. Look at your brackets.",
        lambda r, x: np.mean((r * x) ** 2),
    ),
    Mistake(
        slips.OUTSIDE,
        lambda r, x: r.mean() * x**2,
        lambda r, x: r.mean() * np.mean(x**2),
        lambda r, x: np.mean(r * x) * x,
        lambda r, x: np.mean(r * x) * x.mean(),
    ),
]

ENTRIES: dict[str, Coding | Paper | Choice] = {
    "polynomial_columns": Coding(
        "x, degree",
        design_matrix,
        lambda: [(x, degree) for (x, _, _), degree in zip(curves(), [3, 1, 2, 4])],
        nudge="Write out the row for one value of x. There is one such row for each value.",
        mistakes=[
            Mistake(
                "The column of ones is missing, so the model has no intercept. "
                "Which power of x is always 1?",
                lambda x, degree: design_matrix(x, degree)[:, 1:],
            ),
            Mistake(
                "The highest power is missing. Where does range stop?",
                lambda x, degree: design_matrix(x, degree)[:, :-1],
            ),
            Mistake(
                "Rows and columns are swapped. Each value of x should have one row.",
                lambda x, degree: design_matrix(x, degree).T,
            ),
            Mistake(
                "The columns run from the highest power down. The ones come first.",
                lambda x, degree: design_matrix(x, degree)[:, ::-1],
            ),
            Mistake(
                "The columns are multiples of x, not powers. How do * and ** differ?",
                lambda x, degree: np.outer(x, range(degree + 1)),
                lambda x, degree: design_matrix(np.outer(x, range(1, degree + 1))),
            ),
            Mistake(
                "Every column after the ones is the same power of x. Each needs its own power.",
                lambda x, degree: design_matrix(np.column_stack([x] * degree)),
                lambda x, degree: design_matrix(np.column_stack([x**degree] * degree)),
            ),
        ],
    ),
    "repair_quadratic": Coding(
        "x, y, theta",
        quadratic_slopes,
        lambda: curves(1, -2, 1),
        nudge="For each parameter, ask how much the prediction moves when that parameter moves.",
        shipped=partial(three_slopes, last=lambda r, x: np.mean(r * 2 * x)),
        mistakes=[
            *within(three_slopes, last=LAST_SLOPE_SLIPS),
            Mistake(
                "The slope for θ₁ has the wrong power of x. What does θ₁ multiply in the model?",
                partial(three_slopes, power=2, last=lambda r, x: np.mean(r * x**2)),
            ),
            Mistake(
                "The predictions use x where the model has x². Compare them with the model.",
                lambda x, y, theta: (
                    (theta[0] + theta[1:].sum() * x - y) @ design_matrix(x, 2) / len(y)
                ),
            ),
            *within(quadratic_slopes, gradient=slips.GRADIENT_SLIPS),
        ],
    ),
    "diagnose_fit": Choice(
        "a",
        {
            "a": "The exact fit shows that this degree can do well. Descent has not got there yet.",
            "b": "If the model were too simple, its exact fit would be poor too. "
            "Here the exact fit does well.",
            "c": "An overfitted model has a low training cost and does badly on held-out rows. "
            "Here the training cost is high.",
            "d": "A polynomial is linear in θ, so its cost is one bowl with no false minimum.",
        },
    ),
    "limit_by_hand": Paper(
        2 / EIGENVALUES.max(),
        praise="The steepest direction sets the limit for all the others.",
        nudge="Each curvature λ has a limit of its own, 2/λ. Which of the three must η obey?",
        slips={
            "That η lands exactly at the bottom of the steepest direction. "
            "A step can overshoot and still get closer.": 1 / EIGENVALUES.max(),
            "That suits the flattest direction only. Which direction overshoots first?": (
                2 / EIGENVALUES.min()
            ),
            "That suits the middle direction. η has to be safe in all three.": 2 / EIGENVALUES[1],
            "The directions do not add up. One of them sets the limit.": 2 / EIGENVALUES.sum(),
            "The limit does not come from an average direction.": 2 / EIGENVALUES.mean(),
            "That is a curvature, or the condition number. The question asks for a rate η.": (
                EIGENVALUES.max()
            ),
            "That is upside down. A steeper bowl needs a smaller η.": EIGENVALUES.max() / 2,
        },
    ),
    "standardize": Coding(
        "training, held_out",
        standardize_both,
        splits,
        nudge="Find the mean and spread of the first training column by hand, and go from there.",
        mistakes=[
            *within(standardize_both, scale=SCALING_SLIPS),
            Mistake(
                "The two tables are swapped. Return the training rows first.",
                lambda *tables: standardize_both(*tables)[::-1],
            ),
        ],
    ),
    "original_theta": Coding(
        "theta, means, spreads",
        original_theta,
        scalings,
        nudge="Write the model with (x − mean) / spread in it. Multiply out, and collect terms.",
        mistakes=[
            Mistake(
                "The numbers are right. Now join them: [intercept] + list(coefficients).", apart
            ),
            Mistake(
                "The intercept is added to every slope: with an array, + adds instead of joining. "
                "Two lists do join, so write [intercept] + list(coefficients).",
                lambda *problem: np.add(*apart(*problem)),
            ),
            Mistake(
                "The slopes are right, but the intercept is unchanged. Centring moved it too.",
                with_intercept(lambda first, rest, means, spreads: first),
            ),
            Mistake(
                "The intercept is corrected in the wrong direction. Check the sign.",
                with_intercept(lambda first, rest, means, spreads: first + rest / spreads @ means),
            ),
            Mistake(
                "The intercept is corrected with the standardized slopes. The means are in the "
                "original units, so which slopes go with them?",
                with_intercept(lambda first, rest, means, spreads: first - rest @ means),
            ),
            Mistake(
                "Only the last feature corrects the intercept. Every feature was centred.",
                with_intercept(
                    lambda first, rest, means, spreads: first - (rest * means / spreads)[-1]
                ),
            ),
            Mistake(
                "The slopes are multiplied by the spreads. If a feature varies widely, "
                "should one unit of it matter more, or less?",
                lambda theta, means, spreads: original_theta(theta, means, 1 / spreads),
                lambda theta, means, spreads: np.r_[
                    original_theta(theta, means, spreads)[0], theta[1:] * spreads
                ],
                lambda theta, means, spreads: np.r_[theta[0], theta[1:] * spreads],
            ),
            Mistake(
                "The intercept is missing from the result. It comes first.",
                lambda theta, means, spreads: theta[1:] / spreads,
            ),
        ],
    ),
    "repair_predict": Coding(
        "training, held_out, theta",
        predict,
        lambda: [(a, b, np.array([10.0, 2, -1, 3, 0.5][: a.shape[1] + 1])) for a, b in splits()],
        nudge="Should one row's prediction depend on which other rows are held out with it?",
        shipped=partial(predict, scale=by_itself),
        mistakes=[
            *within(predict, scale=SCALING_SLIPS),
            Mistake(
                slips.NO_INTERCEPT,
                lambda train, held, theta: predict(train, held, slips.without_intercept(theta)),
            ),
            Mistake(
                "Those are predictions for the training rows. Predict the held-out rows.",
                lambda train, held, theta: predict(train, train, theta),
            ),
        ],
    ),
    "coefficient_by_hand": Paper(
        COEFFICIENT * EXTRA_WEIGHT / SPREAD,
        praise="A standardized coefficient is the change for one standard deviation.",
        nudge="How many standard deviations is the extra weight?",
        slips={
            "Check the sign. Does a heavier car go further on a gallon?": (
                -COEFFICIENT * EXTRA_WEIGHT / SPREAD
            ),
            "That is the change for one pound. The car gains more than that.": COEFFICIENT / SPREAD,
            "That is the change for a whole standard deviation. The car gains less.": COEFFICIENT,
            "That treats the coefficient as mpg for each pound. What is its unit of weight?": (
                COEFFICIENT * EXTRA_WEIGHT
            ),
            "The ratio is upside down. Is the extra weight more than one standard deviation?": (
                COEFFICIENT * SPREAD / EXTRA_WEIGHT
            ),
        },
    ),
    "diagnose_residuals": Choice(
        "b",
        {
            "a": "η changes the way to the minimum, not where it is. Descent is already there.",
            "b": "The arch is a bend in the data that no θ of this model can follow. "
            "A curved feature lets the model bend too.",
            "c": "Descent has converged, so more steps leave θ where it is.",
            "d": "A larger batch makes the gradient less noisy. An arch is a pattern, not noise.",
        },
    ),
}
