"""Words for what a run did."""

import numpy as np

from gdlib.inputs import Array

CLOSE = 1.01  # the course calls a cost within 1% of the least "there"


def first_close(costs: Array, least: float, hold: int = 1) -> int | None:
    """The first step from which the cost is close to the least for `hold` steps running."""
    close = np.flatnonzero(np.convolve(costs <= CLOSE * least, np.ones(hold)) == hold)
    return int(close[0]) - hold + 1 if len(close) else None


def above(cost: float, least: float) -> str:
    """How a cost compares with the least."""
    ratio = cost / least
    if ratio >= 10:
        return f"{ratio:,.0f} times the least" if ratio < 1e6 else "over a million times the least"
    excess = max(100 * (ratio - 1), 0)
    return f"{excess:.{2 if excess < 1 else 1 if excess < 10 else 0}f}% above the least"


def batch_story(costs: Array, least: float, eta: float, limit: float) -> str:
    """What batch descent has done so far, and why."""
    now = f"Step {len(costs) - 1}: J = {costs[-1]:.3g}"
    if eta > limit:
        return (
            f"{now}. Diverging: η = {eta:g} is above the limit {limit:.3g}, "
            "so each step overshoots by more than the last."
        )
    arrival = first_close(costs, least)
    progress = (
        f"{now}, still {above(costs[-1], least)} cost."
        if arrival is None
        else f"{now}. It came within 1% of the least cost at step {arrival}."
    )
    if eta > limit / 2:
        return f"{progress} Oscillating: η is past half the limit {limit:.3g}, so steps overshoot."
    pace = "Too slow" if arrival is None and eta < limit / 5 else "Steady"
    return f"{progress} {pace}: η is {100 * eta / limit:.2g}% of the limit {limit:.3g}."
