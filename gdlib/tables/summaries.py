"""Totals and means among the rows, known by their arithmetic as well as their labels."""

import re

import numpy as np
import pandas as pd

from gdlib.tables.arithmetic import evidence
from gdlib.tables.cells import WORD, Cells, Grid, each
from gdlib.tables.files import LIMITS

NAMES = """total totals subtotal sum overall mean average avg count median stdev std deviation
summe gesamt insgesamt zwischensumme mittelwert durchschnitt anzahl standardabweichung somme moyenne
écart suma soma promedio media média desviación totale totaal gemiddelde summa razem toplam итого
всего сумма среднее 合计 总计 小计 合計 總計 小計 平均 平均值 计数 标准差 標準偏差 합계 평균"""
LESSER_NAMES = "sd se n min max minimum maximum grand sub standard dev type"
STATISTICS, LESSER = set(NAMES.split()), set(LESSER_NAMES.split())
OTHER, MENTION, LESSER_NAME, NAME = range(1, 5)  # labels such as Oslo, North total, Max and Total
LIKELY, SUSPECT, SURE = 1, 3, 6  # digits of evidence
SEARCH_BUDGET = 10_000_000  # values to look at, which takes a few seconds


def find_summaries(body: Grid, numeric: Cells, kept: Cells, spaced: Cells) -> tuple[Cells, Cells]:
    """The rows that surely sum up others, and those that may. `spaced` rows follow a blank line."""
    if not numeric.any():
        return np.zeros_like(kept), np.zeros_like(kept)
    enough = max(1, 200_000 // len(kept))  # in a large table, a few columns will do
    values, place = body.values[:, np.flatnonzero(numeric)[-enough:]], np.arange(len(kept))
    labels, rank = _labels(body)
    named = _named(values, labels, rank * ~kept)
    odd = _unlike_the_rest(body, labels, spaced) | (rank == MENTION)
    suspects, digits = _search(values, named, np.where(kept, -np.inf, _head_start(odd)))
    sure = named & _joined(suspects, digits > LIKELY)  # a count or SD goes with its neighbour
    sure |= suspects & (digits > SURE) & _towering(values, suspects) & (odd | (rank > 0))
    last = max(place[suspects], default=0)
    foot = (place > last) & (last > max(len(place) - 10, len(place) / 2))  # statistics, or data?
    sure |= (named | foot) & ~(body.kinds[:, numeric] > WORD).any(axis=1)
    return sure, (suspects | foot) & ~sure & ~kept


def _head_start(odd: Cells) -> Cells:
    """Digits of evidence that a row has beforehand: summaries stand out, and favour the ends."""
    place = np.arange(len(odd))
    digits = 2 * odd - np.log10(1 + np.minimum(place, place[::-1]))
    digits[-3:] += 1.5 * odd[-3:]
    digits[[0, -1]] += 1, 1.7
    return digits


def _search(values: Cells, found: Cells, head_start: Cells) -> tuple[Cells, Cells]:
    """Add the best suspect until none is left. Each shows where another's block ends."""
    digits = np.full(len(found), np.nan)
    for _ in range(SEARCH_BUDGET // values.size):
        digits = np.fmax(np.where(found, digits, np.nan), evidence(values, found))
        score = np.where(found | np.isnan(digits), -np.inf, digits + head_start)
        if score.max() < SUSPECT:
            return found, digits
        found = found | (score == score.max())
    cure = f"Label them Subtotal, or pass keep=range({LIMITS['rows'] + 1}) if they are data."
    raise ValueError(f"The file has too many rows that sum up others. {cure}")


def _rank(label: str) -> int:
    words = set(re.findall(r"\w+", label[:40].lower()))
    if words and words - STATISTICS <= LESSER:
        return NAME if words & STATISTICS else LESSER_NAME
    return MENTION if words & STATISTICS else OTHER


def _labels(body: Grid) -> tuple[Cells, Cells]:
    """A code for each row's most telling word, and its rank. Dates all have the same code."""
    words, ranks = body.kinds == WORD, np.zeros_like(body.kinds)
    ranks[words] = each(_rank, body.text[words])
    rank = ranks.max(axis=1)
    typed, rows = np.full(len(rank), "", object), np.flatnonzero(rank)
    typed[rows] = body.text[rows, ranks[rows].argmax(axis=1)]
    return pd.factorize(each(lambda label: re.sub(r"\d+", "0", label[:40]), typed))[0], rank


def _unlike_the_rest(body: Grid, labels: Cells, spaced: Cells) -> Cells:
    """Rows with a rare trait: a label of their own, a gap above, a word, no word, or a fraction."""
    unique, words = np.bincount(labels)[labels] == 1, body.kinds == WORD
    traits = np.c_[unique, spaced, words, ~words, body.values > np.floor(body.values)]
    return traits[:, traits.mean(axis=0) < 0.3].any(axis=1)


def _named(values: Cells, labels: Cells, rank: Cells) -> Cells:
    """Rows labelled Total or the like, but not the grade Average or a man called Max."""
    in_company = np.convolve(rank >= LESSER_NAME, [1, 0, 1])[1:-1] > 0
    named = (rank == NAME) | ((rank == LESSER_NAME) & in_company)
    if not named.any():
        return named
    uses = np.bincount(labels)[labels]
    matching = _joined(named, evidence(values, named) > LIKELY)
    closing = _joined(named, np.arange(len(rank)) == len(rank) - 1) & (uses == 1)
    likely = matching | closing | _towering(values, named)
    return named & (np.bincount(labels, likely)[labels] > uses / 2)


def _towering(values: Cells, aside: Cells) -> Cells:
    """Rows that are larger than all rows of data in most of their columns, as sums are."""
    larger = np.abs(values) > np.nanmax(np.abs(values[~aside]), axis=0, initial=0)
    return (larger | np.isnan(values)).mean(axis=1) > 0.5


def _joined(rows: Cells, seeds: Cells) -> Cells:
    """Those of `rows` that are in an unbroken run of them with one of `seeds`."""
    run = np.cumsum(~rows)
    return rows & np.isin(run, run[rows & seeds])
