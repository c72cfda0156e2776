"""When a descent stops, and why."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

import numpy as np

from gdlib.bowl import Bowl
from gdlib.inputs import Array
from gdlib.run import Status

Cost = Callable[[Array, Array, Array], float]

BLOW_UP = 1e10  # a cost this many times its starting size has diverged
PRECISION = 1e-9  # how near a minimum counts as converged, in standard deviations of y
ROUNDING = 1e-14  # and the nearest that floating point allows, relative to the size of y


class StoppingRule:
    def __init__(
        self, bowl: Bowl, start: Array, threshold: float | None, own_cost: Cost | None
    ) -> None:
        self.bowl, self.start, self.threshold, self.own_cost = bowl, start, threshold, own_cost
        with np.errstate(all="ignore"):
            starting_size = bowl.target_size**2 / 2  # the linear model's cost at θ = 0
            if own_cost or start.any():
                starting_size = np.maximum(starting_size, abs(self.costs(start[None])[0]))
            self.blow_up = BLOW_UP * (starting_size or 1)
        if not np.isfinite(self.blow_up):
            raise ValueError("The cost at `start` is not a finite number. Start nearer to zero.")

    def follow(
        self, thetas: Iterator[Array], max_steps: int, rows_per_step: int
    ) -> tuple[Array, Status]:
        """The path from the start to the first θ at which to stop, and the reason."""
        path = np.empty((max_steps + 1, len(self.start)))
        path[0] = self.start
        # Judging a θ takes longer than a step on a few rows, so those are judged in groups.
        group = int(np.clip(500_000 // (rows_per_step * len(self.start)), 1, 256))
        last = 0
        with np.errstate(all="ignore"):  # overflow is how divergence shows itself
            while True:
                taken: list[Array] = []
                failure = None
                try:
                    taken.extend(islice(thetas, min(group, max_steps - last)))
                except Exception as error:  # it matters only if the run should have got that far
                    failure = error
                first, last = last, last + len(taken)
                if taken:
                    np.concatenate(taken, out=path[first + 1 : last + 1].reshape(-1))
                if stop := self.first_stop(path[first : last + 1]):
                    return path[: first + stop[0] + 1].copy(), stop[1]
                if failure:
                    raise failure
                if last == max_steps:
                    return path, "max_steps"

    def first_stop(self, path: Array) -> tuple[int, Status] | None:
        stops: list[tuple[int, Status]] = []
        if self.threshold is not None or not self.cost_ceiling(path).max() <= self.blow_up:
            costs = self.costs(path)
            if self.threshold is not None:
                stops += [(step, "threshold") for step in _first(costs <= self.threshold)]
            for step in _first(~(costs <= self.blow_up)):  # true of NaN too
                stops.append((step if np.isfinite(costs[step]) else step - 1, "diverged"))
        # Small steps prove nothing in a flat valley. They only prompt a look at the true minimum.
        if not self.own_cost and self._has_slowed(path):
            arrived = self.bowl.distances(path) <= self._tolerance
            stops += [(step, "converged") for step in _first(arrived)]
        return min(stops, key=lambda stop: stop[0], default=None)

    def costs(self, path: Array) -> Array:
        if self.own_cost:
            X, y = self.bowl.X, self.bowl.y
            return np.array([self.own_cost(X, y, theta) for theta in path.copy()], dtype=float)
        return self.bowl.costs(path)

    def cost_ceiling(self, path: Array) -> Array:
        return self.costs(path) if self.own_cost else self.bowl.cost_ceiling(path)

    def _has_slowed(self, path: Array) -> bool:
        """Whether the last step hardly changed the predictions for a few of the rows."""
        changes = self.bowl.X[:100] @ (path[-1] - path[-2:][0])
        return bool(np.abs(changes).max() <= 100 * PRECISION * (self.bowl.target_size or 1))

    @cached_property
    def _tolerance(self) -> float:
        return float(PRECISION * self.bowl.y.std() + ROUNDING * (self.bowl.target_size or 1))


def _first(holds: np.ndarray) -> list[int]:
    return np.flatnonzero(holds)[:1].tolist()
