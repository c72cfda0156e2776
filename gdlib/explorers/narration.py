"""Words for what a run did."""

import numpy as np

from gdlib.bowl import Bowl
from gdlib.inputs import Array
from gdlib.least_squares import condition_number, stability_limit

CLOSE = 1.01  # the course calls a cost within 1% of the least "there"
SLOW = 0.93  # a step that leaves more of the distance than this will not arrive within a figure


def first_close(costs: Array, least: float, hold: int = 1) -> int | None:
    """The first step from which the cost is close to the least for `hold` steps running."""
    close = np.flatnonzero(np.convolve(costs <= CLOSE * least, np.ones(hold)) == hold)
    return int(close[0]) - hold + 1 if len(close) else None


def above(cost: float, least: float) -> str:
    """How a cost compares with the least."""
    ratio = cost / least
    if ratio >= 1e6:
        return "over a million times the least"
    if ratio >= 3:
        return f"{ratio:,.{1 if ratio < 10 else 0}f} times the least"
    excess = max(100 * (ratio - 1), 0)
    return f"{excess:.{2 if excess < 1 else 1 if excess < 10 else 0}f}% above the least"


def batch_story(costs: Array, bowl: Bowl, eta: float) -> str:
    """What batch descent has done so far, and why."""
    now, limit = f"Step {len(costs) - 1}: J = {costs[-1]:.3g}", stability_limit(bowl.X)
    if eta > limit:
        return (
            f"{now}. Diverging: η = {eta:g} is above the limit {limit:.3g}, "
            "so each step overshoots by more than the last."
        )
    arrival = first_close(costs, bowl.least_cost)
    progress = (
        f"{now}, still {above(costs[-1], bowl.least_cost)} cost."
        if arrival is None
        else f"{now}. It came within 1% of the least cost at step {arrival}."
    )
    # The factors 1 − ηλ, across the valley and along it.
    across, along = 1 - 2 * eta / limit, 1 - 2 * eta / limit / condition_number(bowl.X)
    share = f"η is {min(100 * eta / limit, 99):.2g}% of the limit {limit:.3g}"
    if -across > max(along, 0.5):
        return f"{progress} Oscillating: {share}."
    if arrival is None and along > SLOW:
        if eta < limit / 4:
            return f"{progress} Too slow: {share}."
        return f"{progress} Crawling: {share}, yet too small for the valley floor."
    return f"{progress} {'Steady' if across >= 0 else 'Overshooting, but settling'}: {share}."
