"""The record of one descent."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gdlib.batches import batches
from gdlib.inputs import Array, as_count

Status = Literal["converged", "threshold", "max_steps", "diverged"]

OUTCOMES = {
    "converged": "Converged after {steps}",
    "threshold": "Reached the cost threshold after {steps}",
    "max_steps": "Stopped at the cap of {steps}",
    "diverged": "Diverged after {steps}",
}


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    path: Array  # θ at the start and after each step, one to a row
    status: Status
    _costs_along: Callable[[Array], Array]
    batch_size: int
    _n: int
    _sampling: str
    _seed: int

    @property
    def theta(self) -> Array:
        return self.path[-1].copy()

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @cached_property
    def costs(self) -> Array:
        """J over all rows, at each θ of the path."""
        return self._costs_along(self.path)

    def batch(self, step: int) -> NDArray[np.int_]:
        """The index set K that a step read. Step 1 leads from path[0] to path[1]."""
        step = as_count(step, "step", 1, self.steps)
        rows = np.arange(self._n, dtype=float)
        replay = batches(rows[:, None], rows, self.batch_size, self._sampling, self._seed)
        return next(islice(replay, step - 1, None))[1].astype(int)

    def __repr__(self) -> str:
        steps = "1 step" if self.steps == 1 else f"{self.steps:,} steps"
        outcome = OUTCOMES[self.status].format(steps=steps)
        return f"{outcome}: the cost went from {self.costs[0]:.4g} to {self.costs[-1]:.4g}."
