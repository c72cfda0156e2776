"""Rows that sum up others are left out or asked about. Rows of data are never dropped."""

import numpy as np
import pandas as pd
import pytest

from gdlib.tables import summaries


def shops(n=14, seed=0):
    rng = np.random.default_rng(seed)
    staff, sales = rng.integers(12, 240, n), rng.uniform(80, 900, n).round(2)
    return pd.DataFrame({"shop": [f"s{at}" for at in range(n)], "staff": staff, "sales": sales})


SHOPS = shops()
TOP, REST = SHOPS[:6], SHOPS[6:]


def row(label, statistic, block=SHOPS, digits=2):
    staff, sales = block[["staff", "sales"]].agg(statistic).round(digits)
    return f"{label},{staff},{sales}\n"


def saved(*parts):
    lines = (p if isinstance(p, str) else p.to_csv(header=False, index=False) for p in parts)
    return "shop,staff,sales\n" + "".join(lines)


UNKNOWN = ["All shops", "Yhteensä", "Σύνολο", "รวม", ""]
LAYOUTS = {
    **{
        f"{statistic} called {label}": [SHOPS, row(label, statistic)]
        for label in ["Total", "TOTAL:", "合计"]
        for statistic in ["sum", "mean"]
    },
    **{f"sum called {label}": [SHOPS, row(label, "sum")] for label in UNKNOWN},
    "whole mean": [SHOPS, row("Average", "mean", digits=0)],
    "first": [row("Total", "sum"), SHOPS],
    "first, unknown label": [row("World", "sum"), SHOPS],
    "mean first": [row("Mean", "mean"), row("SD", "std"), SHOPS],
    "sorted among the rest": [TOP, row("World", "sum"), REST],
    "one column only": [SHOPS, f"Total,,{SHOPS.sales.sum():.2f}\n"],
    "sum of unrounded values": [SHOPS, f"Total,{SHOPS.staff.sum() + 1},{SHOPS.sales.sum():.0f}\n"],
    "statistics": [
        SHOPS,
        "\n",
        *(row(name, name.lower()) for name in ["Count", "Min", "Max", "Mean", "Median", "Std"]),
    ],
    "German statistics": [SHOPS, row("Mittelwert", "mean"), row("Standardabweichung", "std")],
    "French statistics": [SHOPS, row("Moyenne", "mean"), row("Écart-type", "std")],
    "notes": [SHOPS, row("Total", "sum"), "In thousands,,\n", "Source: survey, 2024\n"],
    "a note between": [SHOPS, "\nSummary,,\n", row("Total", "sum"), row("N", "count")],
    "no values": [SHOPS, "Total,,\n"],
    **{
        f"subtotals called {a}": [TOP, row(a, "sum", TOP), REST, row(b, "sum", REST), row(c, "sum")]
        for a, b, c in [
            ("Subtotal", "Subtotal", "Grand total"),
            ("North total", "South total", "Total"),
            ("Pohjoinen", "Etelä", "Suomi"),
            ("", "", ""),
        ]
    },
    "subtotals first": [row("North", "sum", TOP), TOP, row("South", "sum", REST), REST],
    "a group of one": [
        *(SHOPS[:13], row("Subtotal", "sum", SHOPS[:13])),
        *(SHOPS[13:], row("Subtotal", "sum", SHOPS[13:])),
    ],
    "group means": [
        *(TOP, row("Mean", "mean", TOP), row("SD", "std", TOP), "\n"),
        *(REST, row("Mean", "mean", REST), row("SD", "std", REST)),
    ],
    "repeated header": [TOP, "\nShop,Staff,Sales\n", REST, row("Total", "sum")],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_summaries_are_left_out(read, layout):
    pd.testing.assert_frame_equal(read(saved(*LAYOUTS[layout])), SHOPS)


def test_many_subtotals_in_a_long_table(read):
    table = shops(6000)
    groups = [table[start : start + 50] for start in range(0, 6000, 50)]
    text = saved(*(part for group in groups for part in (group, row("Välisumma", "sum", group))))
    pd.testing.assert_frame_equal(read(text), table)


def test_a_label_in_a_column_of_numbers(read):
    years = SHOPS.assign(shop=range(2001, 2015))
    pd.testing.assert_frame_equal(read(saved(years, row("Toplamı", "sum"))), years)


def test_a_total_is_compared_with_the_thousands_it_sums(read):
    table = read('shop,sales\na,"$1,200"\nb,$950\nc,"$2,300"\nd,$40\nTotal,"$4,490"\n')
    assert table["sales"].tolist() == [1200, 950, 2300, 40]


@pytest.mark.parametrize(
    "label", ["Total Recall", "Mean Girls", "Max", "SD", "Sum 41", "Alien: Covenant", "Note", ""]
)
@pytest.mark.parametrize("place", [0, 7, 13])
@pytest.mark.parametrize("total", ["", row("Total", "sum")])
def test_a_name_alone_drops_no_row(read, cures, label, place, total):
    table = SHOPS.copy()
    table.loc[place, "shop"] = label or np.nan
    text = saved(table, total)
    if total and place == 13 and label in ("Max", "SD"):  # beside a total, it may belong to it
        pd.testing.assert_frame_equal(read(text, keep=[15]), table)
        assert cures(text)
    else:
        pd.testing.assert_frame_equal(read(text), table)


@pytest.mark.parametrize(
    "counts",
    [
        [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144],
        [2**day for day in range(20)],
        [2**day for day in range(20, 0, -1)],
        [137, 137, 274, 548, 1096, 2192, 4384],
        [100, 200, 300, 600, 1200, 2400],
        [1, 2, 3],
        [0, 0, 0, 0, 0, 0],
        [7.31] * 9,
        [0, 0, 7.31, 0, 0, 0, 7.31],
        [round(50 + 2.37 * day, 2) for day in range(9)],
        [day * (day + 1) // 2 for day in range(12)],
    ],
)
@pytest.mark.parametrize("named", [True, False])
def test_data_that_looks_like_sums_is_kept(read, counts, named):
    table = pd.DataFrame({"cells": counts, "mass": np.multiply(counts, 3).round(2)})
    if named:
        table.insert(0, "dish", [f"d{at}" for at in table.index])
    assert len(read(table.to_csv(index=False))) == len(counts)


UNCLEAR = {
    **{f"mean called {label}": [SHOPS, row(label, "mean")] for label in UNKNOWN},
    "stale total": [SHOPS, row("Total", "sum", SHOPS[:11])],
    "stale subtotal": [TOP, row("Subtotal", "sum", TOP[1:]), REST],
    "median alone": [SHOPS, row("Median", "median")],
    "rough mean": [SHOPS, row("Keskiarvo", "mean", digits=0)],
    "unknown mean of one decimal": [SHOPS, row("Keskiarvo", "mean", digits=1)],
    "a sum and a mean": [SHOPS, f"Kaikki,{SHOPS.staff.sum()},{SHOPS.sales.mean():.2f}\n"],
    "unknown sum and mean": [SHOPS, row("Yhteensä", "sum"), row("Keskiarvo", "mean")],
    "unknown statistic": [SHOPS, row("Keskiarvo", "mean"), row("Keskihajonta", "std")],
}


@pytest.mark.parametrize("layout", UNCLEAR)
def test_an_unclear_row_is_asked_about(read, cures, layout):
    text = saved(*UNCLEAR[layout])
    skip, keep = cures(text)
    pd.testing.assert_frame_equal(read(text, **skip), SHOPS)
    assert len(read(text, **keep)) == len(SHOPS) + len(keep["keep"])


def test_the_centre_point_of_an_experiment_is_not_dropped(read, cures):
    corners = "a,150.25,10.5,61\nb,200.25,10.5,64\nc,150.25,20.75,70\nd,200.25,20.75,66\n"
    text = f"run,heat,time,yield\n{corners}e,175.25,15.625,81\n"
    assert len(read(text, **(cures(text) or [{}])[-1])) == 5


def test_a_search_that_takes_too_long_ends_in_a_question(read, cures, monkeypatch):
    monkeypatch.setattr(summaries, "SEARCH_BUDGET", 70)
    text = saved(*LAYOUTS["subtotals called Pohjoinen"])
    assert len(read(text, **cures(text)[0])) == len(SHOPS) + 3
    assert read(text.replace("Pohjoinen", "Subtotal").replace("Etelä", "Subtotal")).equals(SHOPS)


def test_extremes_with_no_total_are_asked_about(read, cures):
    text = saved(SHOPS, row("Min", "min"), row("Max", "max"))
    pd.testing.assert_frame_equal(read(text, **cures(text)[0]), SHOPS)


def test_a_sum_among_bare_numbers_is_asked_about(read, cures):
    text = "x,y\n52.8,3115\n114.2,4830\n94.5,1841\n34.8,4518\n296.3,14304\n"
    assert [len(read(text, **cure)) for cure in cures(text)] == [4, 5]


def test_a_row_added_under_the_total_is_not_dropped(read, cures):
    text = saved(SHOPS, row("Total", "sum"), "late,55,301.5\n")
    assert read(text, **cures(text)[1])["shop"].tolist() == [*SHOPS.shop, "late"]


def test_keep_overrules_the_arithmetic(read):
    assert len(read(saved(SHOPS, row("Total", "sum")), keep=[16])) == 15


@pytest.mark.parametrize("seed", range(30))
def test_random_data_loses_no_row(read, seed):
    rng, n = np.random.default_rng(seed), [6, 15, 120][seed % 3]
    columns = {
        "grade": rng.choice(["Good", "Average", "Poor"], n) if n > 100 else ["a"] * n,
        "likert": rng.integers(1, 6, n),
        "sparse": rng.poisson(0.5, n) * rng.integers(1, 90, n),
        "skewed": rng.lognormal(4, 1.5, n).round(1),
        "walk": rng.normal(size=n).cumsum().round(1),
    }
    table = pd.DataFrame(columns).iloc[:, [0, *rng.choice([1, 2, 3, 4], 1 + seed % 4, False)]]
    assert len(read(table.to_csv(index=False))) == n


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("statistic", ["sum", "mean"])
@pytest.mark.parametrize(
    ("labels", "gap"),
    [
        (range(2001, 2013), ""),
        ([f"2024-03-{day}" for day in range(10, 22)], ""),
        ("ab" * 6, ""),
        ("abcdefghijkl", "\n"),
    ],
    ids=["years", "dates", "categories", "a blank line"],
)
def test_an_unknown_summary_of_one_column(read, cures, labels, gap, statistic, seed):
    values = pd.Series(np.random.default_rng(seed).integers(10, 300, 12))
    clean = "key,v\n" + "".join(f"{label},{value}\n" for label, value in zip(labels, values))
    text = f"{clean}{gap}Kaikki,{values.agg(statistic):.0f}\n"
    assert read(text, **(cures(text) or [{}])[0]).equals(read(clean))


@pytest.mark.parametrize(
    "foot",
    [
        f"Kaikki,{SHOPS.staff.sum()},412.5\n",
        row("Lukumäärä", "count") + row("Yhteensä", "sum"),
    ],
    ids=["a sum beside a rate", "a count above the sum"],
)
def test_a_partly_known_foot_is_left_out_or_asked_about(read, cures, foot):
    text = saved(SHOPS, foot)
    pd.testing.assert_frame_equal(read(text, **(cures(text) or [{}])[0]), SHOPS)


def test_an_unlabelled_sum_under_a_gap_takes_no_row_with_it(read):
    text = "x,y\n52.8,3115\n114.2,4830\n94.5,1841\n34.8,4518\n61.5,2207\n\n357.8,16511\n"
    assert read(text)["y"].tolist() == [3115, 4830, 1841, 4518, 2207]
