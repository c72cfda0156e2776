"""The evidence that a row is the sum, the mean or the count of other rows.

It is counted in digits: at 3, one row of data in a thousand would match as closely by luck.
"""

from collections.abc import Iterator

import numpy as np

from gdlib.tables.cells import Cells

BLOCKS = ["its group above", "all above", "its group below", "all below", "both sides"]


@np.errstate(all="ignore")  # an empty block has a mean of NaN, which matches nothing
def evidence(values: Cells, aside: Cells) -> Cells:
    """For each row's best block, or NaN if none matches. Rows set `aside` divide the blocks."""
    data = np.where(aside[:, None], np.nan, values)
    digit, distance = _last_digit(values), _distance(values, aside)
    allowed = np.maximum(digit * 0.501, np.abs(values) / 500)  # either side may be rounded
    finest = np.minimum(digit, np.median(digit[:100], axis=0))
    best = np.full(len(values), np.nan)
    tallies = np.nan_to_num(data), ~np.isnan(data), np.abs(data) > 0
    for block, total, count, terms in zip(BLOCKS, *(_sums(tally, aside) for tally in tallies)):
        off_sum = np.abs(values - total)
        off_other = np.minimum(np.abs(values - total / count), np.abs(values - count))
        # A row of data is often the mean of those on both sides.
        miss = off_sum if block == "both sides" else np.minimum(off_sum, off_other)
        match = (miss <= allowed) & (terms > ~aside[:, None])  # a copy of one row is no sum

        # A match counts for how much closer it is than the neighbours are, and a long sum for more.
        odds = distance / np.maximum(2 * miss, finest) * np.where(miss == off_sum, terms, 1)
        hits, misses = match.sum(axis=1), (~match & ~np.isnan(values)).sum(axis=1)
        digits = np.log10(odds.clip(1), out=np.zeros_like(odds), where=match).sum(axis=1) - misses
        digits = np.where(hits > misses, digits, digits.clip(max=1.5))  # such as a sum beside rates
        best = np.fmax(best, np.where((hits > 0) & (digits >= 0), digits, np.nan))
    return best


def _sums(terms: Cells, aside: Cells) -> Iterator[Cells]:
    """Each row's sum over each of its BLOCKS."""
    for way in (slice(None), slice(None, None, -1)):
        above = terms[way].cumsum(axis=0) - terms[way]
        starts_group = np.r_[False, aside[way][:-1] & ~aside[way][1:]]
        start = np.maximum.accumulate(starts_group * np.arange(len(aside)))
        yield (above - above[start])[way]
        yield above[way]
    yield terms.sum(axis=0) - terms


def _distance(values: Cells, aside: Cells) -> Cells:
    """From the neighbours, or from twice one: a count that doubles is the sum of all before it."""
    data = np.nan_to_num(values if aside.all() else values[~aside])
    below = np.cumsum(~aside) + 2
    above = below - ~aside - 1
    neighbours = np.pad(data, [(2, 2), (0, 0)], "reflect")[[above - 1, above, below, below + 1]]
    from_double = np.where(aside[:, None], np.inf, np.abs(values - 2 * neighbours).min(axis=0))
    return np.minimum(np.median(np.abs(values - neighbours), axis=0), from_double)


def _last_digit(values: Cells) -> Cells:
    """The place of each value's last digit: 0.01 for 404.69, and 100 for 1500."""
    digit = np.abs(np.nan_to_num(values)) * 1e-9
    for decimals in range(6, -7, -1):
        digit[values.round(decimals) == values] = 10.0**-decimals
    return np.where(values == 0, 1, digit)
