"""gdlib's own functions, beside the plain ways to do the same."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from timeit import timeit
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import SGDRegressor

import gdlib
from gdlib.inputs import Array
from gdlib.tables.cells import kind_of

Work = Callable[[], Any]


def milliseconds(*rivals: Work, rounds: int = 9) -> list[float]:
    """Median times. The rivals take turns, so that a slow moment hurts them all."""
    times = [[timeit(work, number=1) for work in rivals] for _ in range(rounds)]
    return [1000 * median(column) for column in zip(*times)]


def megabytes(work: Work) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def simulated(n: int, d: int) -> tuple[Array, Array]:
    rng = np.random.default_rng()  # new numbers each time, so nothing can be tuned to them
    features = rng.normal(size=(n, d))
    return gdlib.design_matrix(features), features @ rng.normal(size=d) + rng.normal(size=n)


def bare_sgd(X: Array, y: Array, steps: int, with_costs: bool = False) -> list[Any]:
    theta, costs = np.zeros(X.shape[1]), []
    for k in np.random.default_rng(0).integers(len(y), size=steps):
        theta = theta - 0.01 * (X[k] @ theta - y[k]) * X[k]
        if with_costs:
            costs.append(np.mean((X @ theta - y) ** 2) / 2)
    return costs


def scikit_learn_epoch(features: Array, y: Array) -> Array:
    model = SGDRegressor(max_iter=1, tol=None, penalty=None).fit(features, y)
    return np.append(model.intercept_, model.coef_)


def report(work: str, ours: Work, rival: str, theirs: Work, rounds: int = 9) -> None:
    our_ms, their_ms = milliseconds(ours, theirs, rounds=rounds)
    print(f"| {work} | {our_ms:.3g} | {rival} | {their_ms:.4g} | {their_ms / our_ms:.3g} |")


def true_cost_curve(X: Array, y: Array) -> Array:
    return gdlib.descend(X, y, 0.01, 1, 5000, sampling="replace").costs


def beside_rivals() -> None:
    print("| Work | gdlib, ms | Rival | Rival, ms | Rival ÷ gdlib |\n|---|---|---|---|---|")
    flights = gdlib.datasets.flights()
    X, y = simulated(300_000, 10)
    problems = {
        "flights": (gdlib.design_matrix(flights["distance"] / 1000), flights["air_time"]),
        "300,000 × 10": (X, y),
    }
    for name, rows in problems.items():
        ours, theirs = partial(true_cost_curve, *rows), partial(bare_sgd, *rows, 5000, True)
        report(f"5,000 SGD steps with costs, {name}", ours, "Cost at each step", theirs)

    def epoch() -> Array:
        return gdlib.descend(X, y, 0.01, 256, max_steps=-(-len(y) // 256)).theta

    their_epoch = partial(scikit_learn_epoch, X[:, 1:].copy(), y)
    report("An epoch of 256s, 300,000 × 10", epoch, "`SGDRegressor`", their_epoch)
    sgd = partial(gdlib.descend, X, y, 0.01, 1, len(y))
    report("An epoch of SGD, 300,000 × 10", sgd, "Bare loop", partial(bare_sgd, X, y, len(y)), 5)
    report("An epoch of SGD, 300,000 × 10", sgd, "`SGDRegressor`", their_epoch, 5)
    small = simulated(1000, 2)
    sgd = partial(gdlib.descend, *small, 0.01, 1, 20_000)
    report("20,000 SGD steps, 1,000 × 2", sgd, "Bare loop", partial(bare_sgd, *small, 20_000))
    for n, d in [(100, 3), (300_000, 10), (4000, 500)]:
        rows = simulated(n, d)
        lstsq = partial(np.linalg.lstsq, *rows)
        report(f"`solve`, {n:,} × {d}", partial(gdlib.solve, *rows), "`lstsq`", lstsq)
    least = gdlib.cost(X, y, gdlib.solve(X, y))
    excess = [100 * (gdlib.cost(X, y, work()) / least - 1) for work in (epoch, their_epoch)]
    print(
        "\nCost above the least after one epoch: gdlib {:.3f}%, scikit-learn {:.3f}%".format(
            *excess
        )
    )


def read_afresh(path: Path) -> pd.DataFrame:
    kind_of.cache_clear()  # a learner reads a file for the first time
    return gdlib.read_table(path)


def growth(folder: Path) -> None:
    def jobs(n: int) -> dict[str, Work]:
        X, y = simulated(n, 19)
        table = pd.DataFrame(np.column_stack([X[:, 1:], y]).round(4)).add_prefix("x")
        clean, european = folder / f"clean{n}.csv", folder / f"european{n}.csv"
        table.to_csv(clean, index=False)
        european.write_text("A title\n\n" + table.to_csv(index=False, sep=";", decimal=","))
        return {
            "`descend`, 20 batch steps": lambda: gdlib.descend(X, y, 0.1, max_steps=20).costs,
            "`descend`, an epoch of 32s": lambda: gdlib.descend(X, y, 0.01, 32, n // 32).costs,
            "`solve`": lambda: gdlib.solve(X, y),
            "`prepare`": lambda: gdlib.prepare(table),
            "`read_table`, clean CSV": lambda: read_afresh(clean),
            "`pandas.read_csv`, the same file": lambda: pd.read_csv(clean),
            "`read_table`, title and decimal commas": lambda: read_afresh(european),
        }

    print("| 20 columns | 10,000 rows | 100,000 rows | Time ratio | Memory ratio |")
    print("|---|---|---|---|---|")
    small, large = jobs(10_000), jobs(100_000)
    for name in small:
        ms = [milliseconds(job[name])[0] for job in (small, large)]
        mb = [megabytes(job[name]) for job in (small, large)]
        sizes = " | ".join(f"{time:.3g} ms, {memory:.1f} MB" for time, memory in zip(ms, mb))
        print(f"| {name} | {sizes} | {ms[1] / ms[0]:.1f} | {mb[1] / mb[0]:.1f} |")


def checks() -> None:
    def endless(*_: Any) -> None:
        while True:
            pass

    answers: dict[str, tuple[str, Any]] = {
        "A number": ("cost_by_hand", 1.5),
        "A right gradient": ("gradient", gdlib.gradient),
        "An unknown mistake in an epoch": ("epoch", lambda X, y, theta, *_: theta**2),
        "An endless loop": ("batch_descent", endless),
    }
    print("| `check` | ms |\n|---|---|")
    for name, answer in answers.items():
        print(f"| {name} | {milliseconds(partial(gdlib.check, *answer))[0]:.2g} |")
