"""From a table to a problem: the columns, the rows, and the rows that would dominate."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression

import gdlib
from gdlib.tables.choices import Choices
from gdlib.tables.influence import dominant_rows
from gdlib.tables.splitting import Split
from tests.tables.houses import houses


def fitted(problem):
    theta = problem.scaling.original_theta(np.linalg.lstsq(problem.Z, problem.y)[0])
    return dict(zip(["(intercept)", *problem.features], theta))


def test_held_out_rows_do_not_reach_the_scaling():
    table = houses()
    first = gdlib.prepare(table)
    table.loc[table["price"].isin(first.y_held_out), "area"] *= 100
    second = gdlib.prepare(table)
    np.testing.assert_array_equal(first.Z, second.Z)
    assert second.Z_held_out[:, 1].min() > 10


@pytest.mark.parametrize(("share", "count"), [(0, 0), (0.25, 20), (0.5, 40)])
def test_each_row_is_on_one_side_of_the_split(share, count):
    table = houses()
    problem = gdlib.prepare(table, held_out=share, seed=3)
    assert len(problem.y_held_out) == count
    assert sorted([*problem.y, *problem.y_held_out]) == sorted(table["price"])
    theta = gdlib.solve(problem.Z, problem.y)
    assert problem.Z_held_out @ theta == approx(problem.y_held_out, abs=0.05)


@pytest.mark.parametrize(
    ("column", "reason"),
    [
        (7.5, "constant"),
        (0, "constant"),
        (lambda t: t["area"], "repeats earlier features"),
        (lambda t: 2 * t["area"] - t["rooms"] + 1e9, "repeats earlier features"),
        (lambda t: t["area"].where(t.index < 3), "half empty or more"),
        (lambda t: t.index + 1, "looks like row numbers"),
        (lambda t: 5001 + t.index * 7 % 80, "looks like row numbers"),
        (lambda t: t.index + t.index // 10, "looks like row numbers"),
    ],
)
def test_a_useless_column_is_left_out_with_the_reason(column, reason):
    problem = gdlib.prepare(houses(extra=column))
    assert f"Left out: extra ({reason})" in repr(problem)
    assert list(fitted(problem).values()) == approx([50, 3, 10], rel=1e-3)


@pytest.mark.parametrize("name", ["ID", "PassengerId", "house_id", "Order no.", "Zip code", "编号"])
def test_an_id_is_neither_the_target_nor_a_feature_unless_it_is_asked_for(name):
    table = houses().assign(**{name: np.random.default_rng(0).choice(9999, 80, replace=False)})
    problem = gdlib.prepare(table)
    assert (problem.target, problem.left_out) == ("price", {name: "looks like an ID"})
    assert gdlib.prepare(table, features=[name]).features == [name]


@pytest.mark.parametrize("name", ["Year", "humid", "No. of visitors", "Price index"])
def test_whole_numbers_that_measure_something_are_features(name):
    values = 1940 + np.arange(80) * (1 if name == "Year" else 3)
    assert name in gdlib.prepare(houses(**{name: values})).features


def test_a_count_from_one_is_the_feature_when_there_is_no_other():
    day = np.arange(1, 21)
    assert fitted(gdlib.prepare({"day": day, "y": 50 + 3 * day}))["day"] == approx(3)


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_categories_have_named_coefficients_and_a_missing_one_drops_its_row(dtype):
    towns = np.resize(["York", "Bath", " Leeds", "Leeds", "None", "", None, "NA"], 80)
    table = houses(noise=20, town=pd.Series(towns, dtype=dtype))
    problem = gdlib.prepare(table, "price", ["area", "town"], held_out=0)
    known = table[table.index % 8 < 5]
    indicators = pd.get_dummies(known["town"].astype(str).str.strip(), drop_first=True)
    model = LinearRegression().fit(known[["area"]].join(indicators), known["price"])
    assert problem.features == ["area", *(f"town: {town} vs Bath" for town in indicators)]
    assert list(fitted(problem).values()) == approx([model.intercept_, *model.coef_])
    assert (problem.incomplete_rows, problem.missing) == (30, {"town": 30})
    assert gdlib.prepare(table).features == ["area", "rooms"]


def test_categories_are_compared_with_one_that_was_trained_on():
    table = houses(town=np.resize(["Leeds", "York"], 80))
    table.loc[table["price"] == gdlib.prepare(table).y_held_out[0], "town"] = "Bath"
    problem = gdlib.prepare(table, features=["town"])
    assert problem.features == ["town: York vs Leeds"]
    assert problem.left_out == {"town: Bath vs Leeds": "constant in the training rows"}


def test_tables_and_features_in_other_forms():
    table = houses()
    expected = fitted(gdlib.prepare(table))
    assert fitted(gdlib.prepare(table, "price", table.columns[:2])) == expected
    assert fitted(gdlib.prepare(table.to_dict("list"))) == expected
    assert gdlib.prepare(pd.DataFrame(table.to_numpy()), 2, [0]).features == ["0"]


def test_a_masked_value_is_missing():
    table = houses()
    table.loc[:4, "rooms"] = 9999
    masked = {name: np.ma.masked_equal(table[name].to_numpy(), 9999) for name in table}
    problem = gdlib.prepare(masked)
    assert problem.missing == {"rooms": 5}
    assert fitted(problem)["rooms"] == approx(10, rel=1e-3)


@pytest.mark.parametrize(
    ("table", "arguments", "words"),
    [
        (houses(town="Leeds"), {"features": ["town"]}, "'town' is not a column of numbers"),
        (houses(who=lambda t: t.index.astype(str)), {"features": "who"}, "categories that recur"),
        (houses(), {"target": "Price"}, "Choose a target from.*'price'"),
        (houses(huge=lambda t: t.index * 1e200), {}, "huge has values beyond"),
        (houses(flat=1), {"target": "flat"}, "flat is the same in every training row"),
        (houses(3), {}, "Too few rows"),
        (houses(0), {}, "Too few rows"),
        (houses(), {"held_out": 25}, "held_out is 25"),
        (houses(), {"seed": 1.5}, "seed is 1.5"),
        ({"name": ["a", "b"]}, {}, "no column of numbers"),
        ({"x": [1, 2], "y": [1]}, {}, "same length"),
        ("houses.csv", {}, "read_table"),
    ],
)
def test_bad_input_is_named(table, arguments, words):
    with pytest.raises(ValueError, match=words):
        gdlib.prepare(table, **arguments)


def named_rows(table, **arguments):
    return sorted(int(line.split()[2]) for line in gdlib.prepare(table, **arguments).dominant_rows)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("noise", [0, 10])
def test_a_total_and_a_count_are_named_on_either_side_of_the_split(seed, noise):
    table = houses(20, noise)
    table.loc[20], table.loc[21] = table.sum(), [20, 20, 20]
    assert named_rows(table, seed=seed) == [20, 21]


@pytest.mark.parametrize("column", ["area", "price"])
def test_a_slipped_decimal_point_is_named_and_dropping_its_row_cures_it(column):
    table = houses(200, noise=10).iloc[::-1]
    table.loc[17, column] *= 10
    assert named_rows(table) == [17]
    assert "Check row 17 (area = " in repr(gdlib.prepare(table))
    assert named_rows(table.drop(index=17)) == []


@pytest.mark.parametrize("seed", range(20))
def test_ordinary_rows_and_rare_categories_are_not_named(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(50, 3)), columns=list("abc")).assign(rare=np.eye(50)[7])
    assert named_rows(table.assign(y=table.sum(axis=1) + seed % 2 * rng.normal(size=50))) == []


@pytest.mark.parametrize("seed", range(30))
def test_the_quick_look_clears_a_table_only_if_no_choice_of_columns_has_a_dominant_row(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(300, 3)), columns=list("abc")) * [1e-4, 1, 1e6]
    table["sum"], table["flat"] = 1e4 * table["a"] + table["b"], 1e12
    slip = [0, 1e-3, 3, 12, 1e3][seed % 5]
    table.loc[rng.integers(300), rng.choice(["b", "sum"])] += slip
    split = Split(Choices(table), table.columns, seed=seed)
    assert split.has_suspects == (slip > 0)
    for target, *features in permutations(["a", "b", "sum"]):
        found = dominant_rows(gdlib.design_matrix(table[features]), table[target].to_numpy())
        assert len(named_rows(table, target=target, features=features, seed=seed)) == len(found)


@pytest.mark.parametrize("blocks", [2, 3, 4])
def test_subtotals_do_not_hide_each_other(blocks):
    table = houses(12 * blocks, noise=10).drop(columns="rooms")
    table = pd.concat([table, table.groupby(table.index // 12).sum()], ignore_index=True)
    assert named_rows(table) == list(range(12 * blocks, 13 * blocks))
