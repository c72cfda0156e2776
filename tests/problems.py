import numpy as np

SEEDS = range(12)


def random_problem(seed, n=None):
    """X with its column of ones, y, and some θ. The shape too depends on the seed."""
    rng = np.random.default_rng(seed)
    n, d = n or int(rng.integers(8, 60)), int(rng.integers(1, 6))
    X = np.column_stack([np.ones(n), rng.normal(0.5, rng.uniform(0.5, 2, d), size=(n, d))])
    return X, X @ rng.normal(size=d + 1) + rng.normal(size=n), rng.normal(size=d + 1)
