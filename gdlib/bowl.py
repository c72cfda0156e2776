"""The cost as a bowl over θ: its height anywhere, and its bottom, without rereading the rows.

Factor [X y] = QR. The columns of Q are orthonormal, so ‖Xθ − y‖ = ‖R·(θ, −1)‖:
the small triangle R stands in for all n rows.
"""

from functools import cached_property

import numpy as np

from gdlib.inputs import Array, check_magnitude

FLAT = 1e-13  # a singular value this far below the largest is rounding error
WELL_CONDITIONED = 1e4  # a condition number that leaves 12 of the 16 digits
BLOCK_NUMBERS = 32_768


class Bowl:
    def __init__(self, X: Array, y: Array) -> None:
        self.X, self.y = X, y
        self._costs_asked = 0
        with np.errstate(over="ignore"):
            # The root mean square length of a row, and of a target.
            self.row_size = float(np.linalg.norm(X) / np.sqrt(len(y)))
            self.target_size = float(np.linalg.norm(y) / np.sqrt(len(y)))
        # A diverging cost needs room to grow.
        check_magnitude(max(self.row_size, self.target_size), "X or y", largest=1e100)

    @cached_property
    def R(self) -> Array:
        # Blocks that fit the processor's cache factor several times faster than the whole.
        columns = self.X.shape[1] + 1
        rows = max(BLOCK_NUMBERS // columns, 16 * columns)
        blocks = (
            np.vstack([self.X[first : first + rows].T, self.y[first : first + rows]]).T
            for first in range(0, len(self.y), rows)
        )
        triangles = list(map(_triangle, blocks))
        return triangles[0] if len(triangles) == 1 else _triangle(np.vstack(triangles))

    def stand_in(self) -> tuple[Array, Array]:
        """A few rows, as X and y, with the same cost and gradient at every θ as all n have."""
        rows = self.R * np.sqrt(len(self.R) / len(self.y))
        return rows[:, :-1], rows[:, -1]

    def costs(self, path: Array) -> Array:
        """J for each θ, a row of `path`."""
        self._costs_asked += len(path)
        # R takes as long as one pass over the rows per column, so a few costs are quicker without.
        if self._costs_asked > self.X.shape[1]:
            X, y = self._R_for_costs[:, :-1], self._R_for_costs[:, -1]
        else:
            X, y = self.X, self.y
        pieces = np.array_split(path, 1 + len(path) * len(y) // 1_000_000)
        squares = [np.sum((piece @ X.T - y) ** 2, axis=1) for piece in pieces]
        return np.concatenate(squares) / (2 * len(self.y))

    @cached_property
    def _R_for_costs(self) -> Array:
        """RᵀR is the columns' dot products. R comes sooner from those, but loses more digits."""
        with_y = self.y @ self.X
        products = np.block([[self.X.T @ self.X, with_y[:, None]], [with_y, self.y @ self.y]])
        if (lengths := np.sqrt(products.diagonal())).all():
            spectrum = np.linalg.eigvalsh(products / lengths / lengths[:, None])
            if spectrum[-1] < WELL_CONDITIONED * spectrum[0]:
                return np.linalg.cholesky(products).T
        return self.R

    def cost_ceiling(self, path: Array) -> Array:
        """A number that J cannot exceed at each θ, by the triangle inequality. It reads no rows."""
        return (np.linalg.norm(path, axis=1) * self.row_size + self.target_size) ** 2 / 2

    @cached_property
    def bottom(self) -> Array:
        """A θ of least cost."""
        return np.linalg.lstsq(self._scaled_R, self.R[:, -1], rcond=FLAT)[0] / self._column_sizes

    @cached_property
    def least_cost(self) -> float:
        return float(self.costs(self.bottom[None])[0])

    def distances(self, path: Array) -> Array:
        """For each θ, the most that any term θⱼxⱼ must still change to reach a minimum."""
        offsets = (path - self.bottom) * self._column_sizes
        return np.abs(offsets @ self._curved_directions.T @ self._curved_directions).max(axis=1)

    @cached_property
    def _curved_directions(self) -> Array:
        # Repeated columns make the bottom a level trough. Any point along it is a minimum.
        _, singular_values, directions = np.linalg.svd(self._scaled_R, full_matrices=False)
        return directions[singular_values > FLAT * singular_values[0]]

    @cached_property
    def _column_sizes(self) -> Array:
        sizes = np.hypot.reduce(self.R[:, :-1], axis=0, initial=0) / np.sqrt(len(self.y))
        return np.where(sizes > 0, sizes, 1)

    @property
    def _scaled_R(self) -> Array:
        # In equal units, a column of small numbers is not mistaken for rounding error.
        return self.R[:, :-1] / self._column_sizes


def _triangle(rows: Array) -> Array:
    return np.asarray(np.linalg.qr(rows, mode="r"))
