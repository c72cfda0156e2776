"""The one loop that is batch, stochastic and mini-batch gradient descent."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, repeat

import numpy as np
from numpy.typing import ArrayLike

from gdlib.batches import batches
from gdlib.bowl import Bowl
from gdlib.inputs import Array, as_count, as_learning_rate, as_problem, as_theta, as_vector
from gdlib.least_squares import batch_gradient
from gdlib.run import Run
from gdlib.stopping import Cost, StoppingRule

Gradient = Callable[[Array, Array, Array], Array]

HISTORY_LIMIT = 25_000_000  # numbers: 200 MB, of a Binder session's 1 GB


def updates(
    theta: Array,
    learning_rates: Iterable[float | Array],
    batches: Iterable[tuple[Array, Array]],
    gradient: Gradient,
) -> Iterator[Array]:
    """θ after each step. The three methods differ only in the batches that they are given."""
    for eta, (X_K, y_K) in zip(learning_rates, batches):
        theta = theta - eta * gradient(X_K, y_K, theta)
        yield theta


def descend(
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: float | Callable[[int], float],
    batch_size: int | None = None,
    max_steps: int = 1000,
    cost_threshold: float | None = None,
    start: ArrayLike | None = None,
    sampling: str = "shuffle",
    seed: int = 0,
    *,
    gradient: Gradient | None = None,
    cost: Cost | None = None,
) -> Run:
    """Descend from `start` (zeros by default) until a stopping rule applies.

    learning_rate: η, or a function from the step number, counted from 0, to η.
    batch_size: None reads all rows at each step, 1 is SGD, and m is mini-batch descent.
    sampling: "shuffle" visits each row once an epoch; "replace" draws rows independently.
    gradient, cost: functions of (X, y, theta), to use in place of those of the linear model.
    """
    X, y = as_problem(X, y)
    if sampling not in ("shuffle", "replace"):
        raise ValueError(f"sampling is {sampling!r}. Choose 'shuffle' or 'replace'.")
    if batch_size is None:
        batch_size, sampling = len(y), "shuffle"
    m = as_count(batch_size, "batch_size", 1, len(y))
    if cost and not gradient:
        raise ValueError("A cost of your own needs its gradient too. Pass gradient= as well.")
    if start is None:
        start = np.zeros(X.shape[1])
    theta = as_vector(start, "start") if cost else as_theta(start, X, "start")
    max_steps = _affordable(as_count(max_steps, "max_steps", 0), len(theta))
    if cost_threshold is not None:
        cost_threshold = float(as_vector(cost_threshold, "cost_threshold", 1, per="run")[0])

    # The run works out its costs on first use, so it keeps rows that nobody can change.
    X, y = _frozen(X), _frozen(y)
    rule = StoppingRule(Bowl(X, y), theta, cost_threshold, cost)
    thetas = updates(
        theta,
        _schedule(learning_rate),
        batches(X, y, m, sampling, seed),
        _checked(gradient) if gradient else batch_gradient,
    )
    path, status = rule.follow(thetas, max_steps, rows_per_step=m)
    return Run(path, status, rule.costs, m, len(y), sampling, seed)


def _schedule(learning_rate: float | Callable[[int], float]) -> Iterator[float | Array]:
    if callable(learning_rate):
        return map(as_learning_rate, map(learning_rate, count()))
    return repeat(np.array(as_learning_rate(learning_rate)))  # saves converting it at each step


def _affordable(max_steps: int, parameters: int) -> int:
    most_steps = HISTORY_LIMIT // (parameters + 1)
    if max_steps > most_steps:
        raise ValueError(
            f"max_steps is {max_steps:,}, but a run's history is limited to "
            f"{HISTORY_LIMIT * 8 // 10**6} MB: {most_steps:,} steps for {parameters} parameters. "
            "Take fewer steps, then carry on with start=run.theta."
        )
    return max_steps


def _frozen(array: Array) -> Array:
    copy = np.array(array, order="C")
    copy.flags.writeable = False
    return copy


def _checked(gradient: Gradient) -> Gradient:
    def checked_gradient(X: Array, y: Array, theta: Array) -> Array:
        slopes = gradient(X, y, theta.copy())
        if slopes is None:
            raise ValueError("The gradient function returned nothing. End it with `return`.")
        slopes = np.asarray(slopes, dtype=float)
        if slopes.size != theta.size:
            raise ValueError(
                f"The gradient function returned shape {slopes.shape}. "
                f"It must return {theta.size} slopes, one for each parameter."
            )
        return slopes.reshape(-1)

    return checked_gradient
