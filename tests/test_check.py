"""The exercise checker: right answers pass, wrong ones are named, and runaway code is stopped."""

import math
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest

import gdlib
from gdlib.exercises import EXERCISES, check
from gdlib.exercises.guard import LearnerError, run_guarded
from gdlib.exercises.judging import Coding
from gdlib.exercises.questions import Choice, Paper
from gdlib.exercises.values import show
from tests import wrong_answers as learner
from tests.wrong_answers import WRONG, edited


def nudge_and_restore(J, theta, h=1e-4):
    slopes = []
    for j in range(len(theta)):
        theta[j] += h
        up = J(theta)
        theta[j] -= 2 * h
        slopes.append((up - J(list(theta))) / (2 * h))
        theta[j] += h
    return slopes


def descent_in_lists(X, y, eta, max_steps, cost_threshold):
    theta, steps = [0] * len(X[0]), 0
    while True:
        print(steps, theta)
        if steps == max_steps or learner.cost_loop(X, y, theta) <= cost_threshold:
            return [theta, steps]
        theta = [t - eta * g for t, g in zip(theta, learner.gradient_loop(X, y, theta))]
        steps += 1


def standardize_with_pandas(training, held_out):
    import pandas as pd

    frame = pd.DataFrame(training)
    return [(pd.DataFrame(t) - frame.mean()) / frame.std(ddof=0) for t in (training, held_out)]


def back_substitution(Q, R, y):
    theta = np.zeros(len(R))
    for j in reversed(range(len(R))):
        theta[j] = (Q[:, j] @ y - R[j] @ theta) / R[j, j]
    return theta


GRADIENTS = [
    gdlib.gradient,
    learner.gradient_loop,
    learner.gradient_columns,
    lambda X, y, t: tuple((y - X @ t) @ X / -len(y)),
]
RIGHT = {
    "cost_by_hand": [1.5, Fraction(3, 2), np.float32(1.5)],
    "cost": [gdlib.cost, learner.cost_loop, lambda X, y, t: [np.mean((y - X @ t) ** 2) / 2]],
    "repair_cost": [lambda r: sum(r**2) / 2 / len(r), lambda r: np.mean(r * r) / 2],
    "step_by_hand": [(1.8, 1.7), np.array([1.8, 1.7])],
    "gradient": GRADIENTS,
    "numerical_gradient": [
        nudge_and_restore,
        lambda J, t: [(J(t + 5e-7 * e) - J(t - 5e-7 * e)) / 1e-6 for e in np.eye(len(t))],
        *(edited(learner.differences, "1e-5", f"1e-{power}") for power in range(2, 11)),
    ],
    "repair_update": [learner.update, lambda *given: np.array(learner.update(*given))],
    "batch_descent": [
        learner.descent_while,
        learner.descent_for,
        descent_in_lists,
        edited(learner.descent_for, "np.sum(r**2)", "np.linalg.norm(r) ** 2"),
    ],
    "repair_gradient": GRADIENTS,
    "diagnose_rate": ["b", "B", " (b) "],
    "polynomial_columns": [
        lambda x, d: np.vander(x, d + 1, increasing=True),
        lambda x, d: [[v**p for p in range(d + 1)] for v in x],
    ],
    "repair_quadratic": [learner.quadratic, edited(learner.quadratic, "r * x**2", "r * x * x")],
    "diagnose_fit": ["a", "A"],
    "limit_by_hand": [0.08, 2 / 25],
    "standardize": [learner.standardize, standardize_with_pandas],
    "original_theta": [
        learner.unscale,
        lambda t, means, spreads: np.append(t[0] - t[1:] @ (means / spreads), t[1:] / spreads),
    ],
    "sgd_step": [
        learner.sgd,
        lambda X, y, t, k, eta: t - eta * gdlib.gradient(X[k : k + 1], y[k : k + 1], t),
    ],
    "decay_schedule": [learner.schedule, lambda e, tau, n, k: e * tau / (tau + np.arange(n * k))],
    "diagnose_noise": ["d", "D", "(d)"],
    "count_updates": [24, 24.0],
    "epoch": [
        learner.epoch,
        edited(learner.epoch, "X[K].T @ r / len(K)", "gdlib.gradient(X[K], y[K], theta)"),
    ],
    "noise_by_hand": [64, 4 * (0.6 / 0.15) ** 2],
    "rows_by_hand": [300, 6e6 / 2e4],
    "rows_to_target": [
        learner.rows,
        lambda c, m, target: np.argmax(c <= target) * m if min(c) <= target else np.inf,
    ],
    "diagnose_race": ["c", "c."],
    "normal_by_hand": [(1.5, 0.5), [3 / 2, 0.5002]],
    "solve_by_qr": [lambda Q, R, y: np.linalg.inv(R) @ Q.T @ y, back_substitution],
    "sine_gradient": [learner.sine, lambda *given: list(learner.sine(*given))],
    "restarts_by_hand": [13, np.int64(13)],
    "repair_predict": [learner.predict, lambda *given: learner.predict(*given).tolist()],
    "coefficient_by_hand": [-3, -4.8 * 500 / 800],
    "diagnose_residuals": ["b", "B", "(b)"],
}
SHIPPED = {
    "repair_cost": lambda r: np.sum(r**2) / 2 * len(r),
    "repair_update": edited(learner.update, "r * x", "(new0 + theta1 * x - y) * x"),
    "repair_gradient": lambda X, y, theta: X.T @ (y - X @ theta) / len(y),
    "repair_quadratic": edited(learner.quadratic, "r * x**2", "r * 2 * x"),
    "repair_predict": edited(learner.predict, "training.", "held_out."),
}


def named(kind):
    return [name for name, entry in EXERCISES.items() if isinstance(entry, kind)]


def cases(table):
    return [
        pytest.param(name, case, id=f"{name}-{index}")
        for name, listed in table.items()
        for index, case in enumerate(listed)
    ]


def test_every_exercise_has_right_and_wrong_answers():
    assert set(RIGHT) == set(WRONG) == set(EXERCISES)


@pytest.mark.parametrize(("name", "answer"), cases(RIGHT))
def test_a_right_answer_passes(name, answer):
    verdict = check(name, answer)
    assert verdict.passed and verdict.attempted, verdict


@pytest.mark.parametrize(("name", "case"), cases(WRONG))
def test_a_wrong_answer_gets_its_diagnosis(name, case):
    phrase, answer = case
    verdict = check(name, answer)
    assert verdict.attempted and not verdict.passed
    assert phrase in verdict.message
    assert "gufunc" not in verdict.message
    if phrase in (learner.MATMUL, learner.ENTRYWISE, learner.LINKS, learner.NO_MEAN):
        assert "(n, 1)" not in verdict.message


def test_the_catalogue_reaches_every_diagnosis_of_a_function():
    said = "".join(
        check(name, answer).message for name in named(Coding) for _, answer in WRONG[name]
    )
    listed = {mistake.says for name in named(Coding) for mistake in EXERCISES[name].mistakes}
    assert {says for says in listed if says not in said} == set()


@pytest.mark.parametrize("name", EXERCISES)
def test_an_untouched_exercise_is_not_attempted(name):
    stubs = [..., (..., ...)] + [lambda *given: ...] * (name in named(Coding))
    for stub in stubs:
        verdict = check(name, stub)
        assert not verdict.attempted and not verdict.passed
        assert "not attempted yet" in verdict.message


@pytest.mark.parametrize("name", SHIPPED)
def test_unrepaired_code_is_not_attempted_but_gets_an_example(name):
    verdict = check(name, SHIPPED[name])
    assert not verdict.attempted
    assert re.search(r"not attempted yet.*yours: .*right: ", verdict.message, re.DOTALL)


@pytest.mark.parametrize("name", EXERCISES)
def test_an_odd_answer_fails_without_an_error(name):
    oddities = [None, True, "", [], {}, object(), math.nan, 1j, 10**400, [[1], [2, 3]], np.ones(99)]
    for odd in oddities:
        assert not check(name, odd).passed
        assert not check(name, lambda *given, odd=odd: odd).passed


@pytest.mark.parametrize("name", named(Paper))
def test_a_slip_on_paper_is_recognised_and_gives_nothing_away(name):
    entry = EXERCISES[name]
    secrets = {show(number).lstrip("-") for number in np.ravel(entry.right)}
    for says, value in entry.slips.items():
        assert says in check(name, value).message
        assert not secrets & set(re.findall(r"\d+(?:\.\d+)?", says + entry.nudge))


@pytest.mark.parametrize("name", named(Choice))
def test_one_letter_passes(name):
    assert sum(check(name, letter).passed for letter in "abcd") == 1


def test_the_example_is_small_enough_to_redo_by_hand():
    verdict = check("gradient", SHIPPED["repair_gradient"])
    assert verdict.message.endswith(
        "    X = [[1, 1], [1, 2], [1, 4]]\n    y = [4, 2, 5]\n    theta = [1, 2]\n"
        "    yours: [-2, -7]\n    right: [2, 7]"
    )


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(ValueError, match="nearest names are 'gradient'"):
        check("gradeint", ...)


def test_html_is_escaped_and_repeatable():
    def raises(X, y, theta):
        raise ValueError("<script>&\n\n<img>")

    for answer in (raises, lambda *given: "<script>", lambda *given: object()):
        page = check("cost", answer)._repr_html_()
        assert "<script" not in page and "<img" not in page and " at 0x" not in page
        assert page == check("cost", answer)._repr_html_()
    assert "&lt;script&gt;&amp;" in check("cost", raises)._repr_html_()


def test_each_outcome_has_its_own_mark_and_words():
    for answer, heading in [(24, "✓ Correct"), (21, "✗ Not right"), (..., "○ This exercise")]:
        assert heading in check("count_updates", answer)._repr_html_()


def grows_and_prints():
    seen = []
    while len(seen) >= 0:
        seen.append(np.zeros(3))
        print(len(seen))


def catches_everything():
    while True:
        try:
            np.zeros(3)
        except BaseException:
            continue


def chases_its_own_list():
    items = [0]
    for item in items:
        items.append(item)


def spins_on_one_line():
    while True: pass  # noqa: E701  # fmt: skip


@pytest.mark.parametrize(
    "endless", [grows_and_prints, catches_everything, chases_its_own_list, spins_on_one_line]
)
def test_an_endless_loop_is_stopped_quietly_off_the_main_thread(endless, capsys):
    with ThreadPoolExecutor(1) as pool, pytest.raises(LearnerError, match="never ends"):
        pool.submit(run_guarded, endless).result()
    assert capsys.readouterr().out == ""


def test_an_error_shows_the_learners_line_not_the_librarys():
    def solve(matrix):
        return np.linalg.inv(matrix)

    with pytest.raises(LearnerError, match=r"return np.linalg.inv\(matrix\)\s+LinAlgError"):
        run_guarded(solve, np.zeros((2, 2)))


def test_endless_recursion_and_exit_are_explained():
    def forever():
        return forever()

    for function, phrase in [(forever, "RecursionError"), (sys.exit, "SystemExit")]:
        with pytest.raises(LearnerError, match=phrase):
            run_guarded(function)


def test_the_guard_puts_back_the_tracer_and_the_output():
    before = sys.gettrace(), sys.stdout
    assert run_guarded(lambda a, b: a + b, 1, 2) == 3
    with pytest.raises(LearnerError):
        run_guarded(lambda: 1 / 0)
    assert (sys.gettrace(), sys.stdout) == before


def test_loops_over_a_real_data_set_are_within_the_limit():
    X, y, theta = np.ones((1000, 6)), np.zeros(1000), np.ones(6)
    assert run_guarded(learner.gradient_loop, X, y, theta) == [6] * 6
