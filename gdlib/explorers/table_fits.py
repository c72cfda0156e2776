"""The runs behind lesson 11's figures. Their time hardly depends on the number of rows."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gdlib.descent import Rows, batches, take_steps
from gdlib.inputs import Array
from gdlib.least_squares import factored_cost, solve_factored
from gdlib.live.dials import Settings
from gdlib.stopping import BLOW_UP

if TYPE_CHECKING:  # they load pandas, which the other lessons do without
    from gdlib.tables.choices import Choices
    from gdlib.tables.preparation import Problem
    from gdlib.tables.splitting import Split

STEPS, LAST_STEPS = 2000, 100
ARRIVED = 1e-5  # the error allowed in each parameter, in standard deviations of the target
MOST_FITS, MOST_SPLITS, MOST_CELLS = 64, 16, 8_000_000  # in memory: fits of each split, and in all
SPLITTING, SEARCHING = 2e-8, 4e-8  # seconds for each cell, to split it and to find dominant rows


class Run(NamedTuple):
    share: float
    m: int
    theta: Array  # the last, as a change from problem.start
    excess: Array  # J − J* at each step
    diverged: bool
    ending: float  # the mean excess of the last steps
    arrival: int | None  # the step from which θ stays at the exact fit
    rmse: float  # on the held-out rows


class Fit:
    """A problem, and what every run on it shares.

    Descent from zeros on the centred target is descent from problem.start on the target.
    """

    def __init__(self, problem: "Problem") -> None:
        if not hasattr(problem, "split") or not len(problem.y_held_out):
            raise ValueError("This figure needs what gdlib.prepare returns, with rows held out.")
        self.problem, self.n, self.spread = problem, len(problem.y), problem.y.std()
        self.split, self.places = problem.split, problem.places
        scaling, _, self.Z_held_out, R = self.split.standardized
        j = self.split.places[problem.target][problem.target]
        self.centred = np.zeros(R.shape[1])  # the centred target, as a mix of the split's columns
        self.centred[[0, j]] = scaling.means[j] - problem.start[0], scaling.spreads[j]
        R = R / np.sqrt(2 * self.n)
        self.A, b = R[:, self.places], R @ self.centred
        self.best = solve_factored(self.A, b)
        self.least = max(factored_cost(self.A, b, self.best), np.finfo(float).tiny ** 0.5)
        self.curvatures, self.directions = np.linalg.eigh(2 * self.A.T @ self.A)
        self.limit = 2 / self.curvatures[-1]

    def descend(self, share: float, batch_size: float) -> Run:
        """gdlib.descend's run, without factoring the table again for each frame."""
        m = int(min(batch_size, self.n))
        with np.errstate(all="ignore"):
            path = self.noiseless(share) if m == self.n else self.noisy(share, m)
            excess = self.excess(path)
        runaway = np.flatnonzero(~(excess <= BLOW_UP * self.spread**2 / 2))
        if len(runaway):
            end = runaway[0]
            return Run(share, m, path[end], excess[: end + 1], True, np.inf, None, np.inf)
        away = np.flatnonzero(~self.has_arrived(path))
        arrival = None if STEPS in away else int(away.max(initial=-1)) + 1
        ending, theta = excess[-LAST_STEPS:].mean(), path[-1]
        return Run(share, m, theta, excess, False, ending, arrival, self.held_out_rmse(theta))

    def noisy(self, share: float, m: int) -> Array:
        """θ at each step on batches."""
        # With the target held inside θ, the residuals are one product: far quicker.
        rates: Any = self.widened(share * self.limit / m)
        thetas = take_steps(
            self.split.standardized.Z,
            self.problem.y,
            -self.centred,
            _index_sets(self.n, m),
            gradient=lambda rows, _, theta: rows.dot(theta).dot(rows),
            eta=lambda t: rates,
            direction=lambda gradient: gradient,
        )
        return (np.array(list(thetas)) + self.centred)[:, self.places]

    def widened(self, values: Array | float) -> Array:
        """With a 0 for each of the split's columns that is not in use."""
        wide = np.zeros_like(self.centred)
        wide[self.places] = values
        return wide

    def noiseless(self, share: float) -> Array:
        """θ at each step of batch descent, which leaves 1 − ηλ of the way along each axis."""
        left = np.vander(1 - share * self.limit * self.curvatures, STEPS + 1, increasing=True).T
        return self.best - left * (self.best @ self.directions) @ self.directions.T

    def excess(self, path: Array) -> Array:
        return factored_cost(self.A, self.A @ self.best, path)

    def has_arrived(self, path: Array) -> np.ndarray:
        return np.abs(path - self.best).max(axis=1) <= ARRIVED * self.spread

    def predict(self, theta: Array) -> Array:
        return self.Z_held_out @ self.widened(self.problem.start + theta)

    def held_out_rmse(self, theta: Array) -> float:
        return float(np.sqrt(np.mean((self.predict(theta) - self.problem.y_held_out) ** 2)))

    def coefficients(self, theta: Array) -> Array:
        return self.problem.scaling.original_theta(self.problem.start + theta)


class Fits:
    """The fits of one table. Choices of columns that leave the same rows share one split."""

    def __init__(self, choices: "Choices", seed: int) -> None:
        self.choices, self.seed, self.cells = choices, seed, choices.table.size
        self._held: dict[frozenset[str], dict[tuple[str, ...], Fit]] = {}  # the latest last

    def get(self, target: str, features: Sequence[str]) -> Fit:
        from gdlib.tables.preparation import pose
        from gdlib.tables.splitting import Split

        names, key = self._names(target, features), (target, *features)
        fits = self._held.get(names, {})
        if key not in fits:
            columns = [name for name in self.choices.usable if name in names]
            split = _split_of(fits) if fits else Split(self.choices, columns, seed=self.seed)
            fits = _latest(fits, MOST_FITS) | {key: Fit(pose(split, target, features, {}))}
        self._held.pop(names, None)
        room = min(MOST_SPLITS, MOST_CELLS // max(self.cells, 1))
        self._held = _latest(self._held, room) | {names: fits}
        return fits[key]

    def seconds(self, settings: Settings) -> float:
        """Roughly how long a frame must spend on reading the rows again."""
        target = settings["target"]
        features = [name for name in settings["features"] if name != target]
        fits = self._held.get(self._names(target, features), {})
        if (target, *features) in fits:
            return 0
        alike = [fits] if fits else self._held.values()
        searching = any(_split_of(others).has_suspects for others in alike)
        return self.cells * (SPLITTING * (not fits) + SEARCHING * searching)

    def _names(self, target: str, features: Sequence[str]) -> frozenset[str]:
        return frozenset([*self.choices.complete, *features, target])


def _split_of(fits: dict[tuple[str, ...], Fit]) -> "Split":
    return next(iter(fits.values())).split


def _latest(items: dict[Any, Any], room: int) -> dict[Any, Any]:
    """The last items, with room left for one more."""
    return dict(islice(items.items(), max(len(items) + 1 - room, 0), None))


@lru_cache(maxsize=8)
def _index_sets(n: int, m: int) -> list[Rows]:
    return list(islice(batches(n, m, "replace", 0), STEPS))
