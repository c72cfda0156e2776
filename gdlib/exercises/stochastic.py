"""Lessons 06 to 08: single rows, mini-batches and the race between the methods."""

import math
from functools import partial

import numpy as np

from gdlib.exercises import slips
from gdlib.exercises.guard import COLUMN_AGAINST_FLAT
from gdlib.exercises.judging import Coding, Function, Mistake, Problem, within
from gdlib.exercises.problems import draw, regressions
from gdlib.exercises.questions import Choice, Paper
from gdlib.exercises.values import Array
from gdlib.least_squares import gradient

ROWS, BATCH, EPOCHS = 250, 32, 3
NOISE, NOISY_BATCH, WANTED_NOISE = 0.6, 4, 0.15
RACE_ROWS, BGD_UPDATES, RACE_BATCH, MINI_UPDATES = 200_000, 30, 50, 400
BGD_ROWS, MINI_ROWS = RACE_ROWS * BGD_UPDATES, RACE_BATCH * MINI_UPDATES


def sgd_step(
    X: Array, y: Array, theta: Array, k: int, eta: float, step: Function = slips.step
) -> Array:
    return step(X[[k]], y[[k]], theta, eta)


def decay(eta0: float, tau: float, n: int, epochs: int, clock: Function = lambda t, n: t) -> Array:
    return eta0 / (1 + clock(np.arange(n * epochs), n) / tau)


def batches(order: Array, m: int) -> list[Array]:
    return [order[start : start + m] for start in range(0, len(order), m)]


def epoch(
    X: Array,
    y: Array,
    theta: Array,
    eta: float,
    order: Array,
    m: int,
    *,
    step: Function = slips.step,
    split: Function = batches,
    divisor: Function = lambda size, m, n: size,
) -> Array:
    """The right pass, unless a keyword swaps one of its parts for a broken one."""
    for K in split(order, m):
        theta = step(X[K], y[K], theta, eta * len(K) / divisor(len(K), m, len(y)))
    return theta


def epochs_to_try() -> list[Problem]:
    """Short last batches of one row and of two, then an m that divides n."""
    orders = [[2, 0, 1], [3, 0, 4, 1, 2], [5, 2, 6, 0, 3, 1, 4], [6, 3, 0, 7, 1, 5, 2, 4]]
    return [
        (*problem, 0.1, np.array(order), m)
        for problem, order, m in zip(regressions(), orders, [2, 3, 3, 2])
    ]


def rows_to_target(
    costs: Array,
    m: int,
    target: float,
    *,
    pick: Function = lambda hits: hits[0],
    never: float | None = math.inf,
) -> float | None:
    hits = np.flatnonzero(costs <= target)
    return pick(hits) * m if len(hits) else never


def races() -> list[Problem]:
    """A dip that does not last, a tie, a miss, a good start and a hit at the very end."""
    noisy = np.array([9.0, 6, 2, 5, 1, 4, 2])
    last = np.r_[(3 + draw(13, 8)).round(1), 0.5]
    return [(noisy, 10, 3.0), (noisy, 4, 6.0), (noisy, 5, 0.5), (noisy, 3, 10.0), (last, 32, 1.0)]


BATCHING_SLIPS = [
    Mistake(
        "The short last batch is dropped. An epoch reads every row, even if m does not divide n.",
        lambda order, m: batches(order, m)[: len(order) // m],
        lambda order, m: batches(order, m)[:-1],
    ),
    Mistake(
        "The rows are taken as they are stored. The argument order says which rows come first.",
        lambda order, m: batches(np.sort(order), m),
    ),
    Mistake(
        "Only the first batch is used. Is your return inside the loop? Does the slice move on?",
        lambda order, m: batches(order, m)[:1],
        lambda order, m: [order[:m] for _ in batches(order, m)],
    ),
    Mistake(
        "Only the last batch counts. Is the update inside the loop, and does it build on the "
        "one before?",
        lambda order, m: batches(order, m)[-1:],
    ),
    Mistake(
        "The batches overlap. Each should start where the one before ended.",
        lambda order, m: [order[i : i + m] for i in range(len(order))],
        lambda order, m: [order[i : i + m] for i in range(math.ceil(len(order) / m))],
    ),
    Mistake(
        "Each update reads all n rows. It should read only the rows in its index set K.",
        lambda order, m: [order for _ in batches(order, m)],
        lambda order, m: [order],
    ),
    Mistake(
        "θ moves after every row. It should move once for each batch of m rows.",
        lambda order, m: batches(order, 1),
    ),
    Mistake(
        "The batches have the wrong sizes. All but the last have exactly m rows. "
        "np.array_split takes a number of batches, and evens them out.",
        np.array_split,
        lambda order, m: np.array_split(order, math.ceil(len(order) / m)),
        lambda order, m: np.array_split(order, len(order) // m),
    ),
]

ENTRIES: dict[str, Coding | Paper | Choice] = {
    "sgd_step": Coding(
        "X, y, theta, k, eta",
        sgd_step,
        lambda: [(*problem, k, 0.1) for problem, k in zip(regressions(), [1, 3, 0, 7])],
        nudge="Work out the prediction and the residual for row k alone, then its gradient.",
        mistakes=[
            Mistake(
                "The step is divided by n. A mean over one row divides by how many?",
                lambda X, y, theta, k, eta: sgd_step(X, y, theta, k, eta / len(y)),
            ),
            Mistake(
                "The step reads all n rows, as BGD does. SGD reads row k alone.",
                lambda X, y, theta, k, eta: slips.step(X, y, theta, eta),
            ),
            Mistake(
                "The step reads the wrong row. Use row k, counting from 0.",
                lambda X, y, theta, k, eta: sgd_step(X, y, theta, k - 1, eta),
                lambda X, y, theta, k, eta: sgd_step(X, y, theta, 0, eta),
                lambda X, y, theta, k, eta: sgd_step(X, y, theta, -1, eta),
            ),
            Mistake(
                f"Row k has been turned into a column. {COLUMN_AGAINST_FLAT}",
                partial(sgd_step, step=lambda X, y, t, eta: t - eta * gradient(X, y, t)[:, None]),
            ),
            *within(sgd_step, step=slips.STEP_SLIPS),
        ],
    ),
    "decay_schedule": Coding(
        "eta0, tau, n, epochs",
        decay,
        lambda: [(0.6, 2.0, 3, 2), (0.5, 4.0, 2, 3), (0.1, 7.5, 5, 1), (0.03, 20.0, 7, 4)],
        nudge="List t for every step of every epoch. Then work out the rate for each t.",
        mistakes=[
            Mistake(
                "The decay restarts each epoch, so η jumps back up. t counts all the steps so far.",
                partial(decay, clock=lambda t, n: t % n),
                partial(decay, clock=lambda t, n: t % n + t // n),
            ),
            Mistake(
                "η changes only once an epoch. Here t counts steps, not epochs.",
                partial(decay, clock=lambda t, n: t // n),
            ),
            Mistake(
                "The list has one rate for each epoch. It needs one for each step, and an epoch "
                "has n steps.",
                lambda eta0, tau, n, epochs: decay(eta0, tau, 1, epochs),
            ),
            Mistake(
                "t starts at 1. It should start at 0, so that the first rate is η₀.",
                partial(decay, clock=lambda t, n: t + 1),
            ),
            Mistake(
                "η never decays. Does t ever change?", partial(decay, clock=lambda t, n: 0 * t)
            ),
            Mistake(
                "The list covers one epoch only. Every step of every epoch needs a rate.",
                lambda eta0, tau, n, epochs: decay(eta0, tau, n, 1),
            ),
            Mistake(
                "Each rate is worked out from the one before, so the decay piles up. "
                "Every rate comes from η₀.",
                lambda eta0, *rest: eta0 * np.cumprod(decay(1, *rest)),
            ),
            Mistake(
                "The brackets are misplaced. Check that the first rate is η₀, and that η has "
                "halved when t = τ.",
                lambda eta0, tau, n, epochs: eta0 + np.arange(n * epochs) / tau,
                lambda eta0, tau, n, epochs: decay(eta0 * tau, 1, n, epochs),
                lambda eta0, tau, n, epochs: decay(eta0 / tau, 1, n, epochs),
            ),
            Mistake(
                "t is multiplied by τ. A larger τ should make the decay slower.",
                lambda eta0, tau, n, epochs: decay(eta0, 1 / tau, n, epochs),
            ),
        ],
    ),
    "diagnose_noise": Choice(
        "d",
        {
            "a": "The curve has stayed level for thousands of steps. Each new step adds as much "
            "noise as it removes.",
            "b": "A larger η lets each row push θ further, so the jitter settles higher.",
            "c": "Another seed gives different wiggles at about the same level.",
            "d": "The height of the noise floor depends on η. As η decays, the floor sinks.",
        },
    ),
    "count_updates": Paper(
        math.ceil(ROWS / BATCH) * EPOCHS,
        praise="The short last batch makes an update too, in every epoch.",
        nudge="Count the batches in one epoch first. Each batch makes one update.",
        slips={
            "That drops the short last batch. It is kept here.": ROWS // BATCH * EPOCHS,
            "That is one epoch only.": math.ceil(ROWS / BATCH),
            "That is one epoch only, without its short last batch.": ROWS // BATCH,
            "Updates come in whole numbers. A short batch makes a whole update.": (
                ROWS / BATCH * EPOCHS
            ),
            "Count whole batches in one epoch before you multiply.": ROWS * EPOCHS // BATCH,
            "That counts the rows read. One update reads a whole batch.": ROWS * EPOCHS,
        },
    ),
    "epoch": Coding(
        "X, y, theta, eta, order, m",
        epoch,
        epochs_to_try,
        nudge="Write down each index set K by hand. Then follow θ through one update for each.",
        mistakes=[
            Mistake(
                "The batch's gradient is divided by n. It is a mean over the rows of the batch.",
                partial(epoch, divisor=lambda size, m, n: n),
            ),
            Mistake(
                "The short last batch is divided by m. How many rows does it really have?",
                partial(epoch, divisor=lambda size, m, n: m),
            ),
            Mistake(
                "X is reordered but y is not, or the reverse. Each row must keep its own y.",
                lambda X, y, theta, eta, order, m: epoch(
                    X[order], y, theta, eta, np.sort(order), m
                ),
                lambda X, y, theta, eta, order, m: epoch(
                    X, y[order], theta, eta, np.sort(order), m
                ),
            ),
            Mistake(
                "Every gradient is taken at the starting θ. Each batch should see the latest θ.",
                lambda X, y, theta, eta, order, m: (
                    theta - eta * sum(gradient(X[K], y[K], theta) for K in batches(order, m))
                ),
            ),
            *within(epoch, split=BATCHING_SLIPS),
            *within(epoch, step=slips.STEP_SLIPS),
        ],
    ),
    "noise_by_hand": Paper(
        NOISY_BATCH * (NOISE / WANTED_NOISE) ** 2,
        praise="Noise falls as 1/√m, so a quarter of the noise costs sixteen times the rows.",
        nudge="By what factor must the noise fall? How does noise depend on m?",
        slips={
            "Is 16 the new m, or how many times larger m must be? Noise falls as 1/√m, not 1/m.": (
                NOISY_BATCH * NOISE / WANTED_NOISE
            ),
            "The square root is on the wrong side. It is the noise that goes as 1/√m.": (
                NOISY_BATCH * math.sqrt(NOISE / WANTED_NOISE)
            ),
            "That is the factor by which the noise must fall. What does it mean for m?": (
                NOISE / WANTED_NOISE
            ),
            "A smaller batch is noisier, not quieter.": NOISY_BATCH * WANTED_NOISE / NOISE,
        },
    ),
    "rows_by_hand": Paper(
        BGD_ROWS / MINI_ROWS,
        praise="BGD makes fewer updates, but each one reads every row.",
        nudge="For each method, multiply the updates by the rows that one update reads.",
        slips={
            "That ratio is upside down. Which method reads more rows?": MINI_ROWS / BGD_ROWS,
            "That compares one update of each. They need different numbers of updates.": (
                RACE_ROWS / RACE_BATCH
            ),
            "That compares the updates, not the rows read.": MINI_UPDATES / BGD_UPDATES,
            "That compares the updates. How many rows does each read?": BGD_UPDATES / MINI_UPDATES,
            "That is the rows that BGD reads. Now compare it with mini-batch.": BGD_ROWS,
            "That is the rows that mini-batch reads. Now compare BGD with it.": MINI_ROWS,
            "Each mini-batch update reads m rows, not one.": BGD_ROWS / MINI_UPDATES,
        },
    ),
    "rows_to_target": Coding(
        "costs, m, target",
        rows_to_target,
        races,
        nudge="Find the first cost that is low enough. How many updates came before it?",
        mistakes=[
            Mistake(
                "That counts updates, not rows. How many rows does each update read?",
                lambda costs, m, target: rows_to_target(costs, 1, target),
            ),
            Mistake(
                "The count is out by one update. costs[0] is the start, before any row is read.",
                partial(rows_to_target, pick=lambda hits: hits[0] + 1),
                partial(rows_to_target, pick=lambda hits: hits[0] - 1),
                lambda costs, m, target: rows_to_target(costs[1:], m, target),
            ),
            Mistake(
                "The start is never tested. costs[0] may already be low enough.",
                lambda costs, m, target: rows_to_target(np.r_[np.inf, costs[1:]], m, target),
            ),
            Mistake(
                "A cost equal to the target is passed over. At the target counts too.",
                lambda costs, m, target: rows_to_target(costs, m, np.nextafter(target, 0)),
            ),
            Mistake(
                "That is the last time the cost is low enough. Stop at the first.",
                partial(rows_to_target, pick=lambda hits: hits[-1]),
            ),
            Mistake(
                "Only the first cost is tested. Does your loop give up too soon?",
                lambda costs, m, target: rows_to_target(costs[:1], m, target),
            ),
            Mistake(
                "A run that never reaches the target should give np.inf, so that it ranks last.",
                *(partial(rows_to_target, never=value) for value in (None, 0, -1)),
                lambda costs, m, target: rows_to_target(costs, m, target, never=len(costs) * m),
                lambda costs, m, target: rows_to_target(costs, m, target, never=len(costs[1:]) * m),
            ),
        ],
    ),
    "diagnose_race": Choice(
        "c",
        {
            "a": "On average, SGD's gradient is exactly BGD's. It is noisy, not biased.",
            "b": "A fixed order can make the path drift or cycle. But at this rate the cost can "
            "explode with shuffled rows too.",
            "c": "The limit 2/λmax belongs to the mean over all the rows. One row's bowl can be "
            "far steeper, so a step on that row overshoots.",
            "d": "The cost is growing, not falling slowly. More epochs would let it grow further.",
        },
    ),
}
