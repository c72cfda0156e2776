"""Lesson 11's figures, against gdlib.descend and scikit-learn."""

import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression

import gdlib
from gdlib import explorers
from gdlib.explorers import table_fits
from gdlib.tables import preparation, splitting
from tests.tables.houses import houses
from tools.build_notebooks import NOTEBOOKS

CARS = gdlib.read_table(NOTEBOOKS / "sample_cars.csv")
TWINS = houses(noise=20, twin=lambda t: t["area"].round(0))


def rows(caption):
    return {name: cells for name, *cells in caption.table}


def number(text):
    return float(text.replace(",", ""))


def assert_fitted(figure):
    assert "has reached the exact fit" in figure.caption.text
    for name, truth in [("area", 3), ("rooms", 10)]:
        assert list(map(number, rows(figure.caption)[name])) == approx([truth] * 2, rel=1e-3)


def test_coefficients_are_in_original_units_and_match_scikit_learn():
    problem, table = gdlib.prepare(CARS), rows(explorers.own_data(CARS).caption)
    features = problem.Z[:, 1:] * problem.scaling.spreads[1:] + problem.scaling.means[1:]
    assert set(features[:, 1].round(6)) <= set(CARS["Weight (lb)"])
    model = LinearRegression().fit(features, problem.y)
    for name, expected in zip(["(intercept)", *problem.features], [model.intercept_, *model.coef_]):
        assert list(map(number, table[name])) == approx([expected] * 2, rel=5e-5)


@pytest.mark.parametrize("table", [CARS, TWINS, houses(noise=0)], ids=["cars", "twins", "exact"])
def test_captions_are_true_of_the_run_that_descend_takes(table):
    problem = gdlib.prepare(table, seed=40)
    Z, y, figure = problem.Z, problem.y, explorers.own_batch_size(problem)
    best, limit = np.linalg.lstsq(Z, y)[0], gdlib.stability_limit(Z)
    least = gdlib.cost(Z, y, best)

    def descend(share, m):
        size = None if m == np.inf else m
        return gdlib.descend(Z, y, share * limit, size, 2000, None, problem.start, "replace")

    def arrived(path):
        return np.abs(path - best).max(axis=-1) <= 1e-5 * y.std()

    for m in (1, 16, np.inf):
        for share in (0.001, 0.03, 0.3, 0.8, 1, 1.5):
            run, caption = descend(share, m), figure.read(share=share, batch_size=m)
            text, ending = caption.text, run.costs[-100:].mean()
            assert number(re.search(r"η = ([\d.]+),", text)[1]) == approx(share * limit, rel=5e-3)
            assert ("diverged" in text) == (run.status == "diverged")
            assert ("has reached the exact fit" in text) == arrived(run.theta)
            assert caption.reached == (m <= 16 and (arrived(run.theta) or ending <= 1.01 * least))
            if "too small" in text:
                assert arrived(descend(0.8, np.inf).theta) and share < 0.8
            if "too flat" in text:
                assert not arrived(descend(0.8, np.inf).theta)
            if "too large" in text:
                assert ending > run.costs[0] - least and m < len(y)
            if "leave noise" in text:
                assert ending > descend(share, np.inf).costs[-100:].mean()
            if arrived(run.theta):
                steps = re.search(r"exact fit, at step ([\d,]+)", text)
                assert number(steps[1]) == np.flatnonzero(~arrived(run.path))[-1] + 1
            if percent := re.search(r"average ([\d.]+)% above", text):
                assert number(percent[1]) == approx(100 * (ending / least - 1), rel=0.05, abs=0.01)
            if run.status != "diverged":
                rmse = np.sqrt(2 * gdlib.cost(problem.Z_held_out, problem.y_held_out, run.theta))
                said = number(re.search(r"RMSE (\S+), against", text)[1])
                assert said == approx(rmse, rel=5e-3, abs=1e-5)


def test_a_column_with_gaps_takes_rows_away_only_while_it_is_chosen():
    table = houses(age=lambda t: (t.index % 9).where(t.index % 4 > 0))
    figure = explorers.own_data(table)
    for features in [("area",), ("area", "age"), ("rooms",), ("area", "rooms", "age")]:
        dropped = 20 * ("age" in features)
        assert f" {dropped} dropped" in figure.read(features=features).text


def test_the_code_in_the_caption_gives_the_figures_fit():
    figure = explorers.own_data(CARS.rename(columns={"Power (hp)": 'Car\'s "hp"'}), seed=7)
    figure.set(target='Car\'s "hp"', features=("Origin", "Weight (lb)", 'Car\'s "hp"'))
    choice = {}
    exec(figure.caption.text.split("To use these columns: ")[1], {}, choice)
    problem = gdlib.prepare(CARS.rename(columns={"Power (hp)": 'Car\'s "hp"'}), **choice, seed=7)
    exact = problem.scaling.original_theta(gdlib.solve(problem.Z, problem.y))
    assert problem.features[0] == "Origin: Japan vs Europe"
    shown = [number(rows(figure.caption)[name][1]) for name in problem.features]
    assert shown == approx(exact[1:], rel=1e-4)


def test_an_id_is_offered_but_off_with_the_reason():
    figure = explorers.own_data(houses(id=range(80)))
    assert rows(figure.caption)["id"] == ["not chosen", "looks like an ID"]
    assert_fitted(figure)
    assert rows(figure.set(features=("id",)).caption)["id"][0] != "not chosen"


def test_a_column_too_large_to_square_is_named_and_can_be_left_out():
    figure = explorers.own_data(houses(huge=lambda t: t.index * 1e200))
    assert "huge has values beyond" in figure.caption.text
    assert_fitted(figure.set(features=("area", "rooms")))


def large_table():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(100_000, 6)), columns=list("abcdey"))
    table.loc[::10, "e"] = np.nan
    return table


def test_choices_that_leave_the_same_rows_read_them_once(monkeypatch):
    factored, triangle = [], splitting.triangle
    monkeypatch.setattr(splitting, "triangle", lambda *Xy: factored.append(1) or triangle(*Xy))
    monkeypatch.setattr(preparation, "dominant_rows", None)  # no row is suspect, so no search
    figure = explorers.own_data(large_table(), "y", ["a"])
    figure.read(target="b", features=("a", "c", "y"))
    assert len(factored) == 1
    figure.read(features=("a", "e"))
    figure.read(features=("b", "e"), batch_size=16)
    assert len(factored) == 2


def test_the_figure_knows_which_frames_must_read_the_rows_again():
    def reads(figure, **change):
        return figure.extra_seconds(figure.settings | change) > 0

    table = large_table()
    figure = explorers.own_data(table, "y", ["a"])
    assert not reads(figure, target="c", features=("a", "b"))
    assert reads(figure, features=("a", "e")) and reads(figure, target="e")
    figure.read(target="e")
    assert not reads(figure, features=("a", "e")) and not reads(figure, features=("b",))
    table.loc[5, "d"] = 1e4
    figure = explorers.own_data(table, "y", ["a"])
    assert reads(figure, features=("a", "b")) and not reads(figure, features=("a", "y"), share=0.1)


def test_a_table_too_large_to_hold_twice_keeps_only_its_latest_split(monkeypatch):
    monkeypatch.setattr(table_fits, "MOST_CELLS", 1000)
    figure = explorers.own_data(large_table(), "y", ["a"])
    figure.read(target="e")
    assert (
        figure.extra_seconds(figure.settings)
        > 0
        == figure.extra_seconds(figure.settings | {"target": "e"})
    )


@pytest.mark.parametrize("seed", range(6))
def test_columns_that_are_not_chosen_change_nothing(seed):
    rng = np.random.default_rng(seed)
    table = houses(noise=20, far=rng.normal(1e9, 5, 80), copy=lambda t: 2 * t["area"], flat=1e120)
    table.loc[seed, "rooms"] = 500
    target, *features = rng.permutation(["price", "area", "rooms", "far"])[:3].tolist()
    settings = {"share": 0.05, "batch_size": [4, np.inf][seed % 2]}
    among_others = explorers.own_data(table, target, features).read(**settings)
    problem = gdlib.prepare(table[[target, *features]], target)
    alone = explorers.own_batch_size(problem).read(**settings)
    assert ("Check row" in among_others.text) == ("rooms" in [target, *features])
    for name in ["(intercept)", *features]:
        assert rows(among_others)[name] == rows(alone)[name]


def test_values_near_a_billion():
    assert_fitted(explorers.own_data(houses() + 1e9))


def test_large_numbers_are_written_out(capsys):
    table = houses().assign(price=lambda t: 16_800 * t["rooms"] + 9000 * t["area"])
    figure = explorers.own_data(table)
    assert rows(figure.caption)["rooms"] == ["16,800", "16,800"]
    assert ">1,000,000<" in figure.frame().svg and "e+" not in figure.caption.text
    explorers.print_table(["a", "b"], by_descent=[1234567.8, -0.000012])
    assert capsys.readouterr().out.split()[2:] == ["1,234,568", "a", "-0.000012000", "b"]


@pytest.mark.parametrize(
    ("table", "setting", "words"),
    [
        (houses(3), {}, "Too few rows"),
        (houses(1), {}, "Too few rows"),
        (houses(flat=1), {"target": "flat"}, "flat is the same in every training row"),
        (houses(flat=1), {}, "<td>flat</td><td>constant</td>"),
        (houses(), {"features": ()}, "has reached the exact fit, at step 0"),
        (houses(), {"share": 1}, "at the stability limit"),
        (houses(), {"share": 1.5}, "above the stability limit"),
        (houses(), {"share": 0.001}, "too small"),
        (houses(), {"share": 0.001, "batch_size": 16}, "too small"),
        (houses(10), {}, "too few held out"),
        (houses(noise=20), {"batch_size": 16, "share": 0.1}, "noise"),
        (CARS, {"batch_size": 1, "share": 0.4}, "too large for batches of 1"),
        (TWINS, {}, "valley"),
        (houses().replace(houses()["price"][3], 1e5), {}, "Check row 3 "),
    ],
)
def test_the_figure_says_what_stands_in_the_way(table, setting, words):
    assert words in explorers.own_data(table).frame(**setting).caption
