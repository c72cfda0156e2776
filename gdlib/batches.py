"""Which rows each step of descent reads."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from gdlib.inputs import Array

GATHER_ROWS = 2048


def batches(X: Array, y: Array, m: int, sampling: str, seed: int) -> Iterator[tuple[Array, Array]]:
    """X[K] and y[K] for one index set K of m rows after another, without end.

    "shuffle" visits each row once an epoch, so an epoch's last batch may be short.
    "replace" draws every row afresh.
    """
    n = len(y)
    if m == n and sampling == "shuffle":
        yield from repeat((X, y))  # the order within a batch makes no difference
    rng = np.random.default_rng(seed)
    # Fetching the rows of many small batches at once is much quicker than one K at a time.
    gather = m * max(1, GATHER_ROWS // m)
    while True:
        order = rng.permutation(n) if sampling == "shuffle" else rng.integers(n, size=gather)
        for first in range(0, len(order), gather):
            rows = order[first : first + gather]
            X_rows, y_rows = X.take(rows, axis=0), y.take(rows)
            whole = len(rows) - len(rows) % m
            yield from zip(X_rows[:whole].reshape(-1, m, X.shape[1]), y_rows[:whole].reshape(-1, m))
            if whole < len(rows):
                yield X_rows[whole:], y_rows[whole:]
