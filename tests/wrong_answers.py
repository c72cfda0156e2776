"""Wrong answers as learners write them, each with a phrase from the diagnosis it should get.

Nothing here comes from the checker's own imitations. A longer answer is written out
correctly once, and `edited` then makes the slip in its source.
"""

import inspect
import math

import numpy as np

import gdlib


def edited(function, *changes):
    """The function after replacing text in its source: old, new, old, new..."""
    source = inspect.getsource(function)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    namespace = {"np": np, "math": math, "gdlib": gdlib}
    exec(source, namespace)
    return namespace[function.__name__]


def cost_loop(X, y, theta):
    n = len(y)
    total = 0
    for i in range(n):
        prediction = sum(theta[j] * X[i][j] for j in range(len(theta)))
        total += (prediction - y[i]) ** 2
    return total / (2 * n)


def gradient_loop(X, y, theta):
    slopes = []
    total = 0
    for j in range(len(theta)):
        total = 0  # afresh
        for i in range(len(y)):
            total += (np.dot(X[i], theta) - y[i]) * X[i, j]
        slopes.append(total / len(y))
    return slopes


def gradient_columns(X, y, theta):
    r = X @ theta - y
    return np.array([np.mean(r * X[:, j]) for j in range(X.shape[1])])


def differences(J, theta):
    h = 1e-5
    slopes = np.zeros(len(theta))
    for j in range(len(theta)):
        up, down = theta.copy(), theta.copy()
        up[j] += h
        down[j] -= h
        slopes[j] = (J(up) - J(down)) / (2 * h)
    return slopes


def update(x, y, theta0, theta1, eta):
    r = theta0 + theta1 * x - y
    new0 = theta0 - eta * np.mean(r)
    new1 = theta1 - eta * np.mean(r * x)
    return new0, new1


def descent_while(X, y, eta, max_steps, cost_threshold):
    theta = np.zeros(X.shape[1])
    steps = 0
    while steps < max_steps and gdlib.cost(X, y, theta) > cost_threshold:
        theta = theta - eta * gdlib.gradient(X, y, theta)
        steps += 1
    return theta, steps


def descent_for(X, y, eta, max_steps, cost_threshold):
    n = len(y)
    theta = np.zeros(X.shape[1])
    for step in range(max_steps):
        r = X @ theta - y
        if np.sum(r**2) / (2 * n) <= cost_threshold:
            return theta, step
        theta -= eta * X.T @ r / n
    return theta, max_steps


def quadratic(x, y, theta):
    r = theta[0] + theta[1] * x + theta[2] * x**2 - y
    return np.mean(r), np.mean(r * x), np.mean(r * x**2)


def standardize(training, held_out):
    mean = training.mean(axis=0)
    spread = training.std(axis=0)
    return (training - mean) / spread, (held_out - mean) / spread


def unscale(theta, means, spreads):
    slopes = theta[1:] / spreads
    intercept = theta[0] - np.sum(slopes * means)
    return [intercept, *slopes]


def sgd(X, y, theta, k, eta):
    error = X[k] @ theta - y[k]
    return theta - eta * error * X[k]


def schedule(eta0, tau, n, epochs):
    rates = []
    t = 0
    for _epoch in range(epochs):
        for _row in range(n):
            rates.append(eta0 / (1 + t / tau))
            t += 1
    return rates


def epoch(X, y, theta, eta, order, m):
    n = len(y)
    for start in range(0, n, m):
        K = order[start : start + m]
        r = X[K] @ theta - y[K]
        theta = theta - eta * X[K].T @ r / len(K)
    return theta


def rows(costs, m, target):
    for t, cost in enumerate(costs):
        if cost <= target:
            return t * m
    return math.inf


def sine(x, y, theta):
    a, omega = theta
    r = a * np.sin(omega * x) - y
    by_a = np.mean(r * np.sin(omega * x))
    by_omega = np.mean(r * a * x * np.cos(omega * x))
    return by_a, by_omega


def predict(training, held_out, theta):
    Z = (held_out - training.mean(axis=0)) / training.std(axis=0)
    return gdlib.design_matrix(Z) @ theta


def each_in_turn(X, y, theta, k, eta):
    theta = theta.copy()
    for j in range(len(theta)):
        theta[j] -= eta * (X[k] @ theta - y[k]) * X[k, j]
    return theta


def standardize_in_place(training, held_out):
    mean, spread = training.mean(axis=0), training.std(axis=0)
    for table in (training, held_out):
        table -= mean
        table /= spread
    return training, held_out


SIGN = "sign is flipped"
SUM = "not a mean"
TWO = "stray factor of 2"
OUTSIDE = "outside the sum"
LAST = "Only the last row"
BROADCAST = "has met a column, of shape (n, 1)"
MATMUL = "one entry of b for each column of A"
ENTRYWISE = "work entry by entry"
LINKS = "just the two inner links"
NO_MEAN = "Is a sum or a mean missing?"
IN_TURN = "one after another"
IN_PLACE = "in place"
TIMES_N = "multiplied by n"
HELD_OUT = "learnt, at least in part, from the held-out rows"
INTERCEPT = "leave out the intercept"
NO_RETURN = "no return value"
UNKNOWN = "Your result is different"

GRADIENTS = [
    (TWO, lambda X, y, t: 2 / len(y) * X.T.dot(X.dot(t) - y)),
    (TWO, lambda X, y, t: -2 * np.mean((y - X @ t) * X.T, axis=1)),
    (SUM, lambda X, y, t: X.T @ (X @ t - y)),
    (SUM, edited(gradient_columns, "np.mean", "sum")),
    ("two slips", lambda X, y, t: X.T @ (y - X @ t)),
    ("half its right size", lambda X, y, t: X.T @ (X @ t - y) / (2 * len(y))),
    ("rows twice", edited(gradient_columns, "X[:, j])", "X[:, j]) / len(y)")),
    ("number of parameters", lambda X, y, t: X.T @ (X @ t - y) / len(t)),
    ("no factor of x", edited(gradient_loop, " * X[i, j]", "")),
    (OUTSIDE, lambda X, y, t: np.sum(X @ t - y) * X.mean(axis=0) / len(y)),
    (OUTSIDE, lambda X, y, t: np.mean(X @ t - y) * X.sum(axis=0)),
    (OUTSIDE, edited(gradient_columns, "np.mean(r * X[:, j])", "np.mean(r) * X[:, j]")),
    (OUTSIDE, edited(gradient_columns, "X[:, j]", "X[:, [j]]")),
    (LAST, edited(gradient_loop, "total +=", "total =")),
    ("Only the first row", edited(gradient_loop, "range(len(y))", "range(1)")),
    ("back to zero", edited(gradient_loop, "total = 0  # afresh", "")),
    ("still squared", lambda X, y, t: X.T @ (X @ t - y) ** 2 / len(y)),
    ("never added up", lambda X, y, t: X.T * (X @ t - y) / len(y)),
    (INTERCEPT, edited(gradient_columns, "X @ theta", "X[:, 1:] @ theta[1:]")),
    ("gets no slope", edited(gradient_loop, "range(len(theta))", "range(1, len(theta))")),
    ("suits a line", edited(gradient_columns, "X.shape[1]", "2")),
    (BROADCAST, lambda X, y, t: X.T @ (X @ t - y.reshape(-1, 1)) / len(y)),
    (BROADCAST, lambda X, y, t: X.T @ (X @ t.reshape(-1, 1) - y) / len(y)),
    (BROADCAST, edited(gradient_columns, "- y", "- y[:, None]")),
    ("extra axis", lambda X, y, t: X.T @ (X @ t - y)[:, None] / len(y)),
    ("one number where several", lambda X, y, t: np.mean(X.T * (X @ t - y))),
    ("always -2 times", lambda X, y, t: 2 * X.T @ (y - X @ t) / len(y)),
    (NO_RETURN, edited(gradient_loop, "return slopes", "print(slopes)")),
    (MATMUL, lambda X, y, t: X @ (X @ t - y) / len(y)),
    (MATMUL, lambda X, y, t: X.T @ np.mean(X @ t - y)),
    (ENTRYWISE, edited(gradient_columns, "X[:, j]", "X[j]")),
    (NO_MEAN, lambda X, y, t: X * t),
    ("take these arguments", lambda X, y: 0),
    ("the function itself", np.array([2.0, 7.0])),
    ("made of numbers", lambda X, y, t: "the gradient"),
    (UNKNOWN, lambda X, y, t: X.T @ np.abs(X @ t - y) / len(y)),
    # A flipped sign on some problems is not a flipped sign.
    (UNKNOWN, lambda X, y, t: np.abs(X.T @ (X @ t - y)) / len(y)),
    (UNKNOWN, lambda X, y, t: -X.T @ (X @ t - y) / 3),
]

WRONG = {
    "cost": [
        (TIMES_N, edited(cost_loop, "/ (2 * n)", "/ 2 * n")),
        (TIMES_N, lambda X, y, t: 1 / 2 * len(y) * sum((X @ t - y) ** 2)),
        (SUM, lambda X, y, t: 0.5 * np.sum((X @ t - y) ** 2)),
        ("twice too large", lambda X, y, t: ((X @ t - y) ** 2).mean()),
        ("plain sum of squares", edited(cost_loop, " / (2 * n)", "")),
        ("by n twice", lambda X, y, t: np.mean((X @ t - y) ** 2) / (2 * len(y))),
        ("squared afterwards", lambda X, y, t: np.sum(X @ t - y) ** 2 / (2 * len(y))),
        ("not squared", edited(cost_loop, " ** 2", "")),
        ("not squared", edited(cost_loop, " ** 2", " * 2")),
        (LAST, edited(cost_loop, "total +=", "total =")),
        ("first row", edited(cost_loop, "    return", "        return")),
        (INTERCEPT, edited(cost_loop, "range(len(theta))", "range(1, len(theta))")),
        ("suits a line", edited(cost_loop, "len(theta)", "2")),
        ("number of columns", edited(cost_loop, "(2 * n)", "(2 * X.shape[1])")),
        (BROADCAST, lambda X, y, t: np.mean((X @ t - y.reshape(-1, 1)) ** 2) / 2),
        (BROADCAST, lambda X, y, t: np.sum((X @ t[:, None] - y) ** 2) / (2 * len(y))),
        ("several numbers", lambda X, y, t: (X @ t - y) ** 2 / (2 * len(y))),
        (ENTRYWISE, lambda X, y, t: np.mean((X * t - y) ** 2) / 2),
        (MATMUL, lambda X, y, t: np.mean((t @ X - y) ** 2) / 2),
        (MATMUL, lambda X, y, t: np.mean((np.dot(t, X) - y) ** 2) / 2),
        ("Set n = len(y) inside your function", edited(cost_loop, "n = len(y)", "")),
        ("not ^", edited(cost_loop, "**", "^")),
        (NO_RETURN, edited(cost_loop, "return ", "J = ")),
    ],
    "repair_cost": [
        (SUM, lambda r: np.sum(r**2) / 2),
        ("twice too large", lambda r: np.sum(r**2) / len(r)),
        ("Check the spelling", lambda r: np.sum(r**2) / (2 * n)),  # noqa: F821
        ("always 4 times", lambda r: np.sum(r**2) * 2 / len(r)),
    ],
    "gradient": [
        (SIGN, lambda X, y, t: X.T @ (y - X @ t) / len(y)),
        (SIGN, edited(gradient_loop, "total +=", "total -=")),
        *GRADIENTS,
    ],
    "repair_gradient": GRADIENTS[:5],
    "numerical_gradient": [
        ("twice too large", edited(differences, "(2 * h)", "h")),
        ("multiplied by h", edited(differences, "(2 * h)", "2 * h")),
        ("rise in J alone", edited(differences, " / (2 * h)", "")),
        (SIGN, edited(differences, "J(up) - J(down)", "J(down) - J(up)")),
        ("nudging one way", edited(differences, "J(down)) / (2 * h)", "J(theta)) / h")),
        ("both ways", edited(differences, "J(down)) / (2 * h)", "J(theta)) / h", "1e-5", "1e-8")),
        ("not copy an array", edited(differences, ".copy()", "")),
        ("vanishes in rounding", edited(differences, "1e-5", "1e-20")),
        ("nudged at once", lambda J, t: (J(t + 1e-6) - J(t - 1e-6)) / 2e-6),
        ("nudged at once", edited(differences, "up[j]", "up", "down[j]", "down")),
        ("h is too large", edited(differences, "1e-5", "0.5")),
        ("Pass all of θ, with only entry j", edited(differences, "J(up)", "J(theta[j] + h)")),
    ],
    "repair_update": [
        (SIGN, edited(update, "- eta", "+ eta")),
        (SUM, edited(update, "np.mean", "np.sum")),
        (TWO, edited(update, "eta *", "2 * eta *")),
        (OUTSIDE, edited(update, "np.mean(r * x)", "np.mean(r) * np.mean(x)")),
        (OUTSIDE, edited(update, "np.mean(r * x)", "np.mean(r) * x")),
        (INTERCEPT, edited(update, "theta0 + ", "")),
        ("comes back unchanged", edited(update, "return new0", "return theta0")),
        ("never moves", edited(update, "new0, new1", "theta0, theta1")),
        (
            IN_TURN,
            edited(update, "return new0", "return theta0 - eta * np.mean(theta0 + new1 * x - y)"),
        ),
    ],
    "batch_descent": [
        ("`and` and `or`", edited(descent_while, " and ", " or ")),
        (
            "two slips",
            edited(descent_while, " and ", " or ", "theta) >", "theta) * len(y) ** 2 >"),
        ),
        (TIMES_N, edited(descent_for, "/ (2 * n)", "/ 2 * n")),
        ("twice too large", edited(descent_for, "(2 * n)", "n")),
        ("more than the cap", edited(descent_while, "steps < ", "steps <= ")),
        ("equals the threshold", edited(descent_for, "<=", "<")),
        ("wrong way round", edited(descent_while, "> cost", "< cost")),
        ("threshold does not stop", edited(descent_for, "return theta, step\n", "pass\n")),
        ("cap does not stop", edited(descent_while, "steps < max_steps and ", "")),
        ("stays at zero", edited(descent_while, "steps += 1", "steps + 1")),
        ("out by one", edited(descent_for, "theta, max_steps", "theta, step")),
        ("after one step", edited(descent_while, "steps += 1", "return theta, 1")),
        ("before any test", edited(descent_for, "if np", "if step > 0 and np")),
        (
            "a step late",
            edited(
                descent_for,
                "return theta, step\n",
                "return theta - eta * X.T @ r / n, step + 1\n",
            ),
        ),
        ("only once", edited(descent_while, "gradient(X, y, theta)", "gradient(X, y, 0 * theta)")),
        ("starts at ones", edited(descent_while, "zeros", "ones")),
        ("swapped", edited(descent_while, "return theta, steps", "return steps, theta")),
        ("Return 2 things", edited(descent_while, "return theta, steps", "return theta")),
        (SIGN, edited(descent_while, "theta - eta", "theta + eta")),
        (SUM, edited(descent_for, "@ r / n", "@ r")),
        (TWO, edited(descent_for, "eta *", "eta * 2 *")),
        (OUTSIDE, edited(descent_for, "X.T @ r / n", "r.mean() * X.mean(axis=0)")),
        (LAST, edited(descent_for, "X.T @ r", "X[-1] * r[-1]")),
        ("η is not used", edited(descent_while, "eta * ", "")),
        ("old θ is lost", edited(descent_while, "theta = theta - eta", "theta = -eta")),
        (
            IN_TURN,
            edited(
                descent_for,
                "theta -= eta * X.T @ r / n",
                "for j in range(len(theta)): theta[j] -= eta * X[:, j] @ (X @ theta - y) / n",
            ),
        ),
        (BROADCAST, edited(descent_for, "zeros(X.shape[1])", "zeros((X.shape[1], 1))")),
        ("never ends", edited(descent_while, "steps += 1", "", "theta = theta -", "new = theta -")),
    ],
    "polynomial_columns": [
        ("ones is missing", lambda x, d: np.column_stack([x**p for p in range(1, d + 1)])),
        ("highest power is missing", lambda x, d: [[v**p for p in range(d)] for v in x]),
        ("swapped", lambda x, d: np.array([x**p for p in range(d + 1)])),
        ("highest power down", lambda x, d: np.vander(x, d + 1)),
        ("multiples of x", lambda x, d: np.column_stack([x * p for p in range(d + 1)])),
        ("np.ones(len(x))", lambda x, d: np.column_stack([1, x, x**2])),
        ("same power", lambda x, d: [[1] + [v**d for p in range(d)] for v in x]),
    ],
    "repair_quadratic": [
        ("multiplies by x,", edited(quadratic, "r * x**2", "r * x")),
        ("still has the 2", edited(quadratic, "r * x**2", "r * 2 * x**2")),
        ("squared too", edited(quadratic, "r * x**2", "(r * x)**2")),
        ("wrong power", edited(quadratic, "(r * x)", "(r * x**2)")),
        (OUTSIDE, edited(quadratic, "(r * x**2)", "(r) * np.mean(x**2)")),
        (OUTSIDE, edited(quadratic, "(r * x**2)", "(r) * x**2")),
        ("where the model has x²", edited(quadratic, "x**2 - y", "x - y")),
        (SUM, edited(quadratic, "mean", "sum")),
        (INTERCEPT, edited(quadratic, "theta[0] + ", "")),
    ],
    "standardize": [
        (HELD_OUT, lambda a, b: [(t - t.mean(0)) / t.std(0) for t in (a, b)]),
        (HELD_OUT, edited(standardize, "training.", "np.concatenate([training, held_out]).")),
        ("sample standard deviation", edited(standardize, "std(axis=0", "std(axis=0, ddof=1")),
        ("whole table", edited(standardize, "axis=0", "")),
        ("variance", edited(standardize, "std", "var")),
        ("left as they were", edited(standardize, "(held_out - mean) / spread", "held_out")),
        ("before it subtracts", edited(standardize, " - mean) / spread", " - mean / spread)")),
        ("not scaled", edited(standardize, " / spread", "")),
        ("not centred", edited(standardize, " - mean", "")),
        ("range", edited(standardize, "training.std(", "np.ptp(training, ")),
        ("swapped", lambda a, b: standardize(a, b)[::-1]),
        ("changes training and held_out in place", standardize_in_place),
    ],
    "original_theta": [
        ("unchanged", edited(unscale, " - np.sum(slopes * means)", "")),
        ("wrong direction", edited(unscale, "- np", "+ np")),
        ("standardized slopes", edited(unscale, "slopes * means", "theta[1:] * means")),
        ("last feature", edited(unscale, "np.sum(slopes * means)", "slopes[-1] * means[-1]")),
        ("multiplied by the spreads", edited(unscale, "/ spreads", "* spreads")),
        (
            "join them: [intercept] + list(coefficients)",
            edited(unscale, "[intercept, *slopes]", "intercept, slopes"),
        ),
        ("join them", edited(unscale, "*slopes", "slopes")),
        ("adds instead of joining", edited(unscale, ", *slopes]", "] + slopes")),
        (ENTRYWISE, edited(unscale, "theta[1:]", "theta")),
        ("intercept is missing", edited(unscale, "intercept, *", "*")),
        (IN_PLACE, edited(unscale, "slopes = theta[1:] /", "slopes = theta[1:]; slopes /=")),
    ],
    "sgd_step": [
        (SIGN, edited(sgd, "X[k] @ theta - y[k]", "y[k] - X[k] @ theta")),
        ("divided by n", edited(sgd, "error * X[k]", "error * X[k] / len(y)")),
        ("all n rows", lambda X, y, t, k, eta: t - eta * gdlib.gradient(X, y, t)),
        ("wrong row", edited(sgd, "[k]", "[k - 1]")),
        (TWO, edited(sgd, "eta *", "eta * 2 *")),
        ("no factor of x", edited(sgd, " * X[k]", "")),
        (INTERCEPT, edited(sgd, "X[k] @ theta", "X[k, 1:] @ theta[1:]")),
        (IN_TURN, each_in_turn),
        (IN_PLACE, edited(sgd, "return theta -", "theta -=", "* X[k]", "* X[k]; return theta")),
        (NO_RETURN, edited(sgd, "return theta -", "theta -=")),
        (BROADCAST, edited(sgd, "* X[k]", "* X[k].reshape(-1, 1)")),
    ],
    "decay_schedule": [
        ("restarts each epoch", edited(schedule, "t / tau", "_row / tau")),
        ("restarts each epoch", lambda e, tau, n, k: [e / (1 + t / tau) for t in range(n)] * k),
        ("for each epoch", lambda eta0, tau, n, epochs: eta0 / (1 + np.arange(epochs) / tau)),
        ("once an epoch", edited(schedule, "t / tau", "_epoch / tau")),
        ("starts at 1", edited(schedule, "t = 0", "t = 1")),
        ("never decays", edited(schedule, "t += 1", "")),
        ("one epoch only", edited(schedule, "    return", "        return")),
        ("piles up", edited(schedule, "append(eta0", "append(eta0 := eta0")),
        ("brackets", edited(schedule, "(1 + t / tau)", "1 + t / tau")),
        ("multiplied by τ", edited(schedule, "t / tau", "t * tau")),
    ],
    "epoch": [
        ("divided by n", edited(epoch, "len(K)", "n")),
        ("divided by m", edited(epoch, "len(K)", "m")),
        ("dropped", edited(epoch, "0, n, m", "0, n - m + 1, m")),
        ("dropped", edited(epoch, "0, n, m", "0, n // m * m, m", "len(K)", "m")),
        ("dropped", edited(epoch, "0, n, m", "0, n - m, m")),
        ("as they are stored", edited(epoch, "order[", "np.arange(n)[")),
        ("keep its own y", edited(epoch, "y[K]", "y[start : start + m]")),
        ("first batch", edited(epoch, "    return", "        return")),
        ("last batch counts", edited(epoch, "    theta = theta", "theta = theta")),
        ("overlap", edited(epoch, "0, n, m", "n")),
        ("all n rows", edited(epoch, "X[K].T @ r / len(K)", "gdlib.gradient(X, y, theta)")),
        ("after every row", edited(epoch, "n = len(y)", "n, m = len(y), 1")),
        (
            "wrong sizes",
            edited(
                epoch,
                "range(0, n, m)",
                "np.array_split(order, m)",
                "order[start : start + m]",
                "start",
            ),
        ),
        ("starting θ", edited(epoch, "n = len(y)", "n, old = len(y), theta", "@ theta", "@ old")),
        (SIGN, edited(epoch, "theta - eta", "theta + eta")),
        (SUM, edited(epoch, " / len(K)", "")),
        (TWO, edited(epoch, "eta *", "2 * eta *")),
        (OUTSIDE, edited(epoch, "X[K].T @ r", "X[K].mean(axis=0) * r.sum()")),
        (IN_PLACE, edited(epoch, "theta = theta -", "theta -=")),
    ],
    "rows_to_target": [
        ("updates, not rows", edited(rows, "t * m", "t")),
        ("out by one", edited(rows, "t * m", "(t + 1) * m")),
        ("never tested", edited(rows, "(costs)", "(costs[1:], 1)")),
        ("passed over", edited(rows, "<=", "<")),
        ("too soon", edited(rows, "    return math", "        return math")),
        ("last time", edited(rows, "enumerate(costs)", "list(enumerate(costs))[::-1]")),
        ("should give np.inf", edited(rows, "return math.inf", "")),
        ("should give np.inf", lambda c, m, target: np.argmax(np.array(c) <= target) * m),
    ],
    "solve_by_qr": [
        ("not been used", lambda Q, R, y: y @ Q),
        ("multiply by R", lambda Q, R, y: R.dot(Q.T.dot(y))),
        ("transpose", lambda Q, R, y: y @ Q @ np.linalg.inv(R)),
        ("diagonal", lambda Q, R, y: [Q[:, j] @ y / R[j, j] for j in range(len(R))]),
        ("entry by entry", lambda Q, R, y: (Q.T @ y) / R),
        (MATMUL, lambda Q, R, y: np.linalg.solve(R, Q @ y)),
        ("fitted values", lambda Q, R, y: Q @ (Q.T @ y)),
    ],
    "sine_gradient": [
        ("factor of x", edited(sine, "a * x *", "a *")),
        ("factor a", edited(sine, "a * x *", "x *")),
        (LINKS, lambda x, y, t: (np.sin(t[1] * x), t[0] * x * np.cos(t[1] * x))),
        (LINKS, edited(sine, "r * ", "")),
        ("never added up", edited(sine, "np.mean", "")),
        ("use np.sin", edited(sine, "np.sin", "math.sin")),
        ("two factors", edited(sine, "a * x *", "")),
        ("with respect to x", edited(sine, "a * x *", "a * omega *")),
        ("derivative of the sine", edited(sine, "np.cos", "-np.cos")),
        (OUTSIDE, edited(sine, "np.mean(r * a * x *", "x.mean() * np.mean(r * a *")),
        ("slope for a has", edited(sine, "r * np.sin", "r * a * np.sin")),
        ("swapped", edited(sine, "by_a, by_omega", "by_omega, by_a")),
        (SIGN, edited(sine, "r = a * np.sin(omega * x) - y", "r = y - a * np.sin(omega * x)")),
        (SUM, edited(sine, "mean", "sum")),
        (TWO, edited(sine, "np.mean", "2 * np.mean")),
        (BROADCAST, edited(sine, "- y", "- y.reshape(-1, 1)")),
    ],
    "repair_predict": [
        (HELD_OUT, edited(predict, "training.std", "held_out.std")),
        (HELD_OUT, edited(predict, "training.", "np.vstack([training, held_out]).")),
        ("left as they were", edited(predict, "matrix(Z)", "matrix(held_out)")),
        ("for the training rows", edited(predict, "(held_out -", "(training -")),
        (INTERCEPT, edited(predict, "gdlib.design_matrix(Z) @ theta", "Z @ theta[1:]")),
    ],
    "cost_by_hand": [
        ("plain sum", 9),
        ("half the sum", 4.5),
        ("mean squared", 3),
        ("multiplied by n", 13.5),
        ("not squared", 0.5),
        ("swapped", 0.833),
        ("Make a table", 1.51),
        ("one number", "three"),
    ],
    "step_by_hand": [
        ("uphill", (2.2, 2.3)),
        ("a sum", [1.4, 1.1]),
        (TWO, (1.6, 1.4)),
        ("new θ₀", (1.8, 1.72)),
        ("its own x", (1.8, 1.8)),
        ("η was left out", (0, -1)),
        ("started from", (2, 2)),
        ("the gradient", (2, 3)),
        ("2 numbers", 0.9),
    ],
    "limit_by_hand": [("exactly at the bottom", 0.04), ("flattest", 2), ("add up", 0.0667)],
    "count_updates": [("drops", 21), ("one epoch", 8), ("whole numbers", 23.4), ("rows read", 750)],
    "noise_by_hand": [
        ("Is 16 the new m, or how many times larger m must be?", 16),
        ("wrong side", 8),
        ("noisier", 1),
    ],
    "rows_by_hand": [("upside down", 0.00333), ("one update of each", 4000), ("updates", 13.3)],
    "normal_by_hand": [("swapped", (0.5, 1.5)), ("diagonal", (2, 1.4)), ("last points", (1, 0.5))],
    "restarts_by_hand": [("just short", 12), ("whole numbers", 12.9), ("do not add", 4)],
    "coefficient_by_hand": [("sign", 3), ("each pound", -2400), ("upside down", -7.68)],
    "diagnose_rate": [("very small η", "a"), ("one bowl", "C"), ("cap", "d"), ("one letter", 2)],
    "diagnose_fit": [("too simple", "b"), ("overfitted", "c"), ("one bowl", "d")],
    "diagnose_noise": [("level", "a"), ("higher", "b"), ("seed", "(c)"), ("one letter", "e")],
    "diagnose_race": [("not biased", "a"), ("fixed order", "b"), ("growing", "d")],
    "diagnose_residuals": [("already there", "a"), ("converged", "c"), ("not noise", "d")],
}
