"""The figures of lesson 13."""

import numpy as np
from matplotlib.axes import Axes

from gdlib import Run, cost, datasets, descend, design_matrix, live, solve, standardize
from gdlib.exercises.lesson_13_ridge_and_logistic import (
    logistic_cost,
    logistic_gradient,
    penalty_gradient,
    sigmoid,
)
from gdlib.explorers.lesson_04_polynomial_regression import Polynomial, split_cars, training_fit
from gdlib.explorers.narration import above, first_close
from gdlib.inputs import Array
from gdlib.live import panels, style

__all__ = ["decision_boundary", "ridge_fit", "separable_penguins", "sigmoid_and_log_loss"]

DEGREE = 8
STRENGTHS = [1e-6, 1e-5, 1e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100]
TRAINING = "#555555"
YES, NO = "#332288", "#44AA99"
STEPS = 100
LONG_RUN = 1000


@style.applied
def ridge_fit() -> live.LiveFigure:
    """Lesson 13: lesson 04's wildest curve, tamed by a penalty."""
    cars = datasets.cars()
    power, mpg = cars["horsepower"], cars["mpg"]
    training, held_out = split_cars()
    validation, _ = np.split(held_out, 2)
    figure, (left, middle, right) = live.subplots(3)
    left.plot(power[validation], mpg[validation], ".", color=style.HELD_OUT, markersize=4)
    fit = training_fit(left)
    model = Polynomial(DEGREE, power[training], mpg[training])
    Z, Z_grid = model.columns(power), model.columns(fit.grid)
    thetas = [_ridge(Z[training], mpg[training], gamma) for gamma in STRENGTHS]
    training_costs, validation_costs = (
        [cost(Z[rows], mpg[rows], theta) for theta in thetas] for rows in (training, validation)
    )
    best = int(np.argmin(validation_costs))

    panels.name_axes(middle, "The weights", "power j", "size of θⱼ")
    middle.set(yscale="log", xlim=(0.4, DEGREE + 0.6), ylim=(0.001, 2000), xticks=range(1, 9))
    stems = panels.moving(middle, **style.BGD, linewidth=9, solid_capstyle="butt")
    panels.name_axes(right, "The costs so far", "strength γ", "cost J, without the penalty")
    right.set(xscale="log", yscale="log", xlim=(4e-7, 250), ylim=(3, 1000), xticks=[1e-6, 0.001, 1])
    validation_line = panels.moving(right, color=style.HELD_OUT, marker="s", label="validation")
    training_line = panels.moving(right, color=TRAINING, marker="o", label="training")
    right.legend(loc="upper right")
    for axis in (middle.yaxis, right.xaxis, right.yaxis):
        panels.plain_log_ticks(axis)

    def draw(strength: float) -> str:
        now = STRENGTHS.index(strength)
        sizes = np.abs(thetas[now][1:])
        fit.show_curve(Z_grid @ thetas[now])
        heights = [height for size in sizes for height in (1e-4, size, np.nan)]
        stems.set_data(np.repeat(np.arange(1, DEGREE + 1), 3), heights)
        training_line.set_data(STRENGTHS[: now + 1], training_costs[: now + 1])
        validation_line.set_data(STRENGTHS[: now + 1], validation_costs[: now + 1])
        if validation_costs[now] <= 1.1 * validation_costs[best]:
            verdict = "A good fit: no strength does much better on the validation cars."
        elif now < best:
            verdict = "Overfitted: a stronger penalty does better on the validation cars."
        else:
            verdict = "Too simple: a weaker penalty does better on both sets of cars."
        return live.goal(validation_costs[now] < 11) + (
            f"{verdict} Training cost {training_costs[now]:.1f}, validation cost "
            f"{validation_costs[now]:.1f}. The largest weight has size {sizes.max():.3g}."
        )

    return live.LiveFigure(
        figure,
        draw,
        "A ridge fit of degree 8 through 20 cars, the sizes of its weights, and its training and "
        "validation costs at each strength so far.",
        ahead=["strength"],
        draggable=[live.Drag(right, across="strength")],
        strength=live.slider(
            "strength γ", {f"{gamma:f}".rstrip("0").rstrip("."): gamma for gamma in STRENGTHS}, 1e-6
        ),
    )


def _ridge(X: Array, y: Array, gamma: float) -> Array:
    """The exact fit. The penalty is the cost of extra rows, each of which asks a weight to be 0."""
    extra_rows = np.sqrt(len(y) * gamma) * np.eye(X.shape[1])[1:]
    return solve(np.vstack([X, extra_rows]), np.append(y, np.zeros(len(extra_rows))))


@style.applied
def sigmoid_and_log_loss() -> None:
    """Lesson 13: from a score to a probability, and from a probability to a cost."""
    figure, (left, right) = live.subplots(2, width=10, height=3.4)
    u = np.linspace(-6, 6, 301)
    p = sigmoid(u)
    left.plot(u, p, color="black")
    left.set_yticks([0, 0.5, 1])
    left.grid(color="#EEEEEE")
    panels.name_axes(left, "The sigmoid", "score u", "probability p of a male")
    right.plot(p, -np.log(p), color=YES, label="it is male")
    right.plot(p, -np.log(1 - p), color=NO, linestyle="dashed", label="it is female")
    right.set_ylim(0, 5)
    right.legend(loc="upper center")
    panels.name_axes(right, "The log loss", "probability p of a male", "one penguin's cost")
    live.show(
        figure,
        "The sigmoid rises in an S from 0 to 1, through one half at a score of 0. The log loss is "
        "0 for a sure and right answer, and climbs without limit towards a sure and wrong one.",
    )


class _Boundary:
    """Penguins of two kinds, and the lines where the model says 10%, 50% and 90%."""

    def __init__(self, ax: Axes, target: str, yes: str, no: str) -> None:
        penguins = datasets.labelled_penguins()
        features = np.column_stack([penguins["mass_g"] / 1000, penguins["bill_depth_mm"]])
        self.X, self._scaling = standardize(design_matrix(features))
        self.y = penguins[target]
        for answer, label, marker, colour in [(1, yes, "^", YES), (0, no, "o", NO)]:
            dots = features[self.y == answer].T
            ax.plot(*dots, marker, color=colour, markersize=4, alpha=0.7, mew=0, label=label)
        ax.set(xlim=(2.5, 6.5), ylim=(12.5, 22.5))
        panels.name_axes(ax, "", "mass (kg)", "bill depth (mm)")
        panels.legend_above(ax, markerscale=2, handletextpad=0)
        self._middle = panels.moving(ax, color="black")
        self._sides = panels.moving(ax, color="black", linewidth=1, linestyle="dashed")

    def show(self, theta: Array) -> str:
        """Draw the lines, and say how many penguins they get right."""
        intercept, per_kg, per_mm = self._scaling.original_theta(theta)
        mass = np.array([2.5, 6.5, np.nan])  # NaN lifts the pen
        for line, scores in [(self._middle, [0]), (self._sides, [-np.log(9), np.log(9)])]:
            depths = [(u - intercept - per_kg * mass) / (per_mm or np.nan) for u in scores]
            line.set_data(np.tile(mass, len(scores)), np.concatenate(depths))
        if not theta.any():
            return "Every penguin gets 50%, so there is no boundary yet."
        return f"{self.right(theta)} of {len(self.y)} penguins are on the right side."

    def right(self, theta: Array) -> int:
        return int(np.sum((self.X @ theta > 0) == self.y))

    def descend(self, eta: float, steps: int, gamma: float = 0) -> Run:
        def J(X: Array, y: Array, theta: Array) -> float:
            return logistic_cost(X, y, theta) + gamma / 2 * float(theta[1:] @ theta[1:])

        def gradient(X: Array, y: Array, theta: Array) -> Array:
            return logistic_gradient(X, y, theta) + penalty_gradient(theta, gamma)

        return descend(self.X, self.y, eta, max_steps=steps, gradient=gradient, cost=J)


def _when(run: Run, step: int) -> str:
    has_converged = step == run.steps and run.status == "converged"
    return f"{'Converged at step' if has_converged else 'Step'} {step:,}"


@style.applied
def decision_boundary() -> live.LiveFigure:
    """Lesson 13: logistic regression learns a penguin's sex."""
    figure, (left, right) = live.subplots(2)
    boundary = _Boundary(left, "male", "male", "female")
    rates = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 20, 30, 50, 100]
    runs = {eta: boundary.descend(eta, STEPS) for eta in rates}
    least = boundary.descend(10, 300).costs[-1]
    curve = panels.CostCurve(right, STEPS, (0.13, 12), "log loss J", least=least)
    right.set_yticks([0.2, 0.5, 1, 2, 5, 10])

    def draw(learning_rate: float, step: int) -> str:
        run = runs[learning_rate]
        step = min(step, run.steps)
        costs = run.costs[: step + 1]
        curve.show(costs)
        arrival, rises = first_close(costs, least), int(np.sum(np.diff(costs) > 1e-12))
        return live.goal(arrival is not None and arrival <= 10) + (
            f"{_when(run, step)}: J = {costs[-1]:.3f}, {above(costs[-1], least)}. "
            + f"It first came within 1% at step {arrival}. " * (arrival is not None)
            + f"Overshooting: the cost rose at {rises} of these steps. " * (rises > 0)
            + boundary.show(run.path[step])
        )

    return live.LiveFigure(
        figure,
        draw,
        "Male and female penguins by mass and bill depth, the boundary between them that logistic "
        "regression has found so far, and its cost curve.",
        ahead=["learning_rate", "step"],
        keepable=live.Keep(curve.line, "η = {learning_rate}"),
        draggable=[live.Drag(right, across="step")],
        learning_rate=live.slider("learning rate η", rates, 0.5),
        step=live.scrubber("steps", STEPS),
    )


@style.applied
def separable_penguins() -> live.LiveFigure:
    """Lesson 13: a cost with no minimum, until a penalty gives it one."""
    figure, (left, middle, right) = live.subplots(3, widths=[5, 4, 4])
    boundary = _Boundary(left, "gentoo", "Gentoo", "others")
    X, y = boundary.X, boundary.y
    runs = {gamma: boundary.descend(1, LONG_RUN, gamma) for gamma in [0, 0.001, 0.01, 0.1, 1]}
    panels.name_axes(middle, "The length of θ", "step", "‖θ‖")
    middle.set(xscale="log", xlim=(0.9, 1.3 * LONG_RUN), ylim=(0, 8))
    panels.plain_log_ticks(middle.xaxis)
    length_line = panels.moving(middle, **style.BGD)
    length_now = panels.moving_dots(middle, style.BGD["color"], 9, markeredgecolor="white")
    curve = panels.CostCurve(right, LONG_RUN, (0.001, 1), "log loss plus penalty")
    curve.stretch_early_steps()

    def draw(strength: float, steps: int) -> str:
        run = runs[strength]
        steps = min(steps, run.steps)
        theta, lengths = run.path[steps], np.linalg.norm(run.path[1 : steps + 1], axis=1)
        length_line.set_data(np.arange(1, steps + 1), lengths)
        length_now.set_data([steps], lengths[-1:])
        curve.show(run.costs[: steps + 1])
        g = logistic_gradient(X, y, theta) + penalty_gradient(theta, strength)
        at_rest = bool(np.linalg.norm(g) < 1e-5)
        return live.goal(at_rest and boundary.right(theta) == len(y)) + (
            f"{_when(run, steps)}: ‖θ‖ = {lengths[-1]:.2f}, and θ "
            f"{'has come to rest' if at_rest else 'is still moving'}. "
            f"The cost is {run.costs[steps]:.3g}. {boundary.show(theta)}"
        )

    return live.LiveFigure(
        figure,
        draw,
        "Gentoo penguins and the rest, with a boundary in the gap between them; the length of θ "
        "at each step; and the cost curve.",
        ahead=["strength", "steps"],
        keepable=live.Keep([length_line, curve.line], "γ = {strength}"),
        draggable=[live.Drag(middle, across="steps"), live.Drag(right, across="steps")],
        steps=live.slider("steps", [1, 2, 5, 10, 20, 50, 100, 200, 500, LONG_RUN], 10),
        strength=live.slider("strength γ", list(runs), 0),
    )
