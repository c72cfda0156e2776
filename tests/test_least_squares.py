import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import StandardScaler

import gdlib
from tests.problems import SEEDS, random_problem


@pytest.mark.parametrize("seed", SEEDS)
def test_cost_is_half_of_scikit_learns_mean_squared_error(seed):
    X, y, theta = random_problem(seed)
    assert gdlib.cost(X, y, theta) == pytest.approx(mean_squared_error(y, X @ theta) / 2)


@pytest.mark.parametrize("seed", SEEDS)
def test_gradient_matches_finite_differences(seed):
    X, y, theta = random_problem(seed)
    nudges = 1e-5 * np.eye(len(theta))
    slopes = [(gdlib.cost(X, y, theta + h) - gdlib.cost(X, y, theta - h)) / 2e-5 for h in nudges]
    assert_allclose(gdlib.gradient(X, y, theta), slopes, atol=1e-6)


@pytest.mark.parametrize("n", [12, 300, 5000])
def test_solve_matches_scikit_learn(n):
    X, y, _ = random_problem(n, n=n)
    model = LinearRegression().fit(X[:, 1:], y)
    assert_allclose(gdlib.solve(X, y), [model.intercept_, *model.coef_], rtol=1e-8)


def test_solve_recovers_a_polynomial_whose_columns_differ_by_twenty_powers_of_ten():
    theta = [Fraction(1, 100**power) for power in range(9)]
    x = range(10, 310, 10)
    y = [float(sum(t * value**power for power, t in enumerate(theta))) for value in x]
    assert_allclose(gdlib.solve(gdlib.design_matrix(x, 8), y), list(map(float, theta)), rtol=1e-6)


def test_repeated_and_zero_columns_still_give_a_least_cost():
    X, y, _ = random_problem(0, n=3000)
    padded = np.column_stack([X, X[:, 1], np.zeros(len(y))])
    theta = gdlib.solve(padded, y)
    assert_allclose(padded @ theta, X @ gdlib.solve(X, y))
    assert_allclose(theta[-2:], [theta[1], 0], atol=1e-10)


def test_fewer_rows_than_columns_are_fitted_perfectly():
    X = np.random.default_rng(0).normal(size=(3, 7))
    assert_allclose(X @ gdlib.solve(X, [1, 2, 3]), [1, 2, 3])
    assert gdlib.condition_number(X) == np.inf


def test_design_matrix_has_ones_then_each_features_powers():
    assert_array_equal(gdlib.design_matrix([[2, 3]], degree=3), [[1, 2, 4, 8, 3, 9, 27]])
    assert_array_equal(gdlib.design_matrix([2, 3]), [[1, 2], [1, 3]])


def test_integer_powers_do_not_wrap_around():
    assert gdlib.design_matrix(np.array([100], dtype=np.int8), 12)[0, -1] == pytest.approx(1e24)


@pytest.mark.parametrize("seed", SEEDS)
def test_standardize_matches_scikit_learn_and_can_be_undone(seed):
    X, y, theta = random_problem(seed)
    Z, scaling = gdlib.standardize(X)
    reference = StandardScaler().fit(X[:, 1:])
    assert_array_equal(Z[:, 0], 1)
    assert_allclose(Z[:, 1:], reference.transform(X[:, 1:]))
    assert_allclose(scaling.apply(X[:2] + 1)[:, 1:], reference.transform(X[:2, 1:] + 1))
    assert_allclose(X @ scaling.original_theta(theta), Z @ theta)


def test_standardize_leaves_constant_columns_alone_wherever_they_are():
    X = np.column_stack([[1, 2, 4], [0.3, 0.1 + 0.2, 0.3], [0, 0, 0]])
    Z, scaling = gdlib.standardize(X)
    assert_array_equal(Z[:, 1:], X[:, 1:])
    assert_allclose(X @ scaling.original_theta([2, 5, 1]), Z @ [2, 5, 1])


def test_centring_cannot_be_undone_without_an_intercept():
    with pytest.raises(ValueError, match="column of ones"):
        gdlib.standardize([1, 2, 4])[1].original_theta([1])


@pytest.mark.parametrize("X_as", [list, np.array, np.asfortranarray, pd.DataFrame])
@pytest.mark.parametrize("y_as", [list, np.array, pd.Series, pd.DataFrame, np.vstack])
def test_every_container_gives_the_same_result(X_as, y_as):
    X, y = X_as([[1, 0], [1, 1], [1, 2]]), y_as([1, 3, 2])
    assert gdlib.cost(X, y, [1, 2]) == 1.5
    assert_allclose(gdlib.gradient(X, y, [[1], [2]]), [1, 2])
    assert_allclose(gdlib.solve(X, y), [1.5, 0.5])
    assert_allclose(gdlib.descend(X, y, 0.5).theta, [1.5, 0.5], rtol=1e-6)


@pytest.mark.parametrize(
    ("data", "feature", "target", "rows", "line"),
    [
        ("penguins", "flipper_mm", "mass_g", 342, [-5780.83, 49.6856]),
        ("cars", "horsepower", "mpg", 392, [39.9359, -0.157845]),
        ("flights", "distance", "air_time", 327_346, [18.4666, 0.126119]),
    ],
)
def test_each_data_set_gives_its_known_line(data, feature, target, rows, line):
    columns = getattr(gdlib.datasets, data)()
    assert len(columns[target]) == rows
    assert_allclose(gdlib.solve(gdlib.design_matrix(columns[feature]), columns[target]), line, 5e-6)


def test_importing_gdlib_loads_no_library_but_numpy():
    script = (
        "import sys; before = set(sys.modules); import gdlib\n"
        "loaded = {name.split('.')[0] for name in set(sys.modules) - before}\n"
        "print(*loaded - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name for name in loaded if "cython" not in name} == {"gdlib", "numpy"}


@pytest.mark.parametrize("function", [gdlib.standardize, gdlib.stability_limit])
def test_values_too_large_to_square_are_refused(function):
    with pytest.raises(ValueError, match="X has values beyond"):
        function(gdlib.design_matrix([1e160, -2e160, 3e160]))
