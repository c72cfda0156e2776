"""Descent on some of the rows at a time: one, or a mini-batch."""

import numpy as np

from gdlib import Run, descend, live, panels, style
from gdlib.explorers.narration import above
from gdlib.explorers.penguins import Penguins

SGD_STEPS = 684  # two epochs
MINI_BATCH_STEPS = 100
CLOUD_SIZE = 60
THIN = 0.8  # under a pixel: 684 steps do not become a blot, and a browser paints them sooner
EXCESS_RANGE = (1e-5, 10)


def stochastic_descent() -> live.LiveFigure:
    """Lesson 06: one penguin a step, from a random start."""
    penguins = Penguins()
    least = penguins.bowl.least_cost
    figure, (left, middle, right) = live.subplots(3)
    fit = penguins.fit(left, style.SGD)
    penguins.contours(middle, (1.8, 4.8), (-0.5, 1.7)).keep_cross_on_top()
    trail = panels.Trail(middle, style.SGD, linewidth=THIN)
    curve = panels.CostCurve(right, SGD_STEPS, EXCESS_RANGE, panels.EXCESS, look=style.SGD)
    curve.line.set_linewidth(THIN)

    def draw(learning_rate: float, decay: float, seed: int, step: int) -> str:
        start = np.random.default_rng(seed).uniform([2, -0.3], [2.8, 1.5])
        run = descend(
            penguins.X,
            penguins.y,
            lambda t: learning_rate / (1 + t / decay),
            batch_size=1,
            max_steps=step,
            start=start,
            seed=seed,
        )
        K = run.batch(run.steps) if run.steps else np.empty(0, int)
        fit.show(run.theta)
        fit.light(K)
        trail.show(run.path)
        curve.show(run.costs - least)
        if not run.steps:
            return f"The random start: J = {run.costs[0]:.3g}. No row has been read yet."
        eta = learning_rate / (1 + (run.steps - 1) / decay)
        return f"Step {run.steps} read row {K[0]}, with η = {eta:.2g}. {_level(run, least, 100)}"

    decays = {str(tau): tau for tau in (3, 10, 30, 100, 300, 1000)} | {"no decay": np.inf}
    return live.LiveFigure(
        figure,
        draw,
        "Stochastic descent on the penguins: the fit with the latest row lit up, a jagged path "
        "across the contours, and the excess cost over all rows, which jitters.",
        ahead=["learning_rate", "decay", "seed"],
        learning_rate=live.log_slider("learning rate η₀", 0.001, 1, 0.05),
        decay=live.slider("decay time τ", decays, np.inf),
        seed=live.slider("seed", range(10), 0),
        step=live.scrubber("steps", SGD_STEPS),
    )


def mini_batch() -> live.LiveFigure:
    """Lesson 07: m of 100 penguins a step."""
    n = 100
    penguins = Penguins(np.random.default_rng(0).choice(342, n, replace=False))
    X, y, least = penguins.X, penguins.y, penguins.bowl.least_cost
    start = np.array([2.4, 0.2])
    figure, (first, second, third, fourth) = live.subplots(4)
    fit = penguins.fit(first)

    row_gradients = X * (X @ start - y)[:, None]
    rng = np.random.default_rng(0)
    shuffled_gradients = np.array([rng.permutation(row_gradients) for _ in range(CLOUD_SIZE)])
    panels.name_axes(second, "Gradients at the start", "∂J/∂θ₀", "∂J/∂θ₁")
    second.set(xlim=(-3.2, -0.2), ylim=(-15, 3))
    cloud = panels.moving_dots(second, "black", 3)
    full_gradient = row_gradients.mean(axis=0)
    cross = panels.moving(second, color="black", marker="x", markersize=12, markeredgewidth=2)
    cross.set_data(*full_gradient[:, None])
    one_row_noise = np.sqrt(row_gradients.var(axis=0).sum())

    penguins.contours(third, (2.2, 4.4), (-0.2, 1.6)).keep_cross_on_top()
    third.set_title("The path")
    trail = panels.Trail(third)
    curve = panels.CostCurve(fourth, MINI_BATCH_STEPS, EXCESS_RANGE, panels.EXCESS)
    curve.line.set_linewidth(1.5)

    def noise(m: int) -> float:
        return one_row_noise * np.sqrt((n - m) / (n - 1) / m)

    def draw(batch_size: int, learning_rate: float) -> str:
        run = descend(X, y, learning_rate, batch_size, MINI_BATCH_STEPS, start=start)
        look = style.method(batch_size, n)
        for panel in (fit, trail, curve):
            panel.restyle(look)
        fit.show(run.theta)
        fit.light(K := np.sort(run.batch(1)))
        cloud.set_data(*shuffled_gradients[:, :batch_size].mean(axis=1).T)
        cloud.set_color(look["color"])
        trail.show(run.path)
        curve.show(run.costs - least)
        listed = ", ".join(map(str, K[:10])) + ", …" * (len(K) > 10)
        epochs, extra_steps = divmod(run.steps, -(-n // batch_size))
        rows_read = epochs * n + extra_steps * batch_size
        outcome = (
            f"Diverging: η is above even the full-batch limit, {penguins.limit:.3g}."
            if learning_rate > penguins.limit
            else _level(run, least, 30)
        )
        short = f" ({noise(n % batch_size):.2f} in the short batch)" if n % batch_size else ""
        return (
            f"First batch K = {{{listed}}}. Gradient noise {noise(batch_size):.2f}{short}. "
            f"{run.steps} steps read {rows_read:,} rows. {outcome}"
        )

    sizes = [1, 2, 3, 4, 5, 7, 10, 15, 20, 25, 30, 40, 50, 60, 75, 90, 100]
    return live.LiveFigure(
        figure,
        draw,
        "Mini-batch descent on 100 penguins: the fit with the first batch lit up, a cloud of batch "
        "gradients around the full gradient, the path across the contours, and the excess cost.",
        ahead=["batch_size", "learning_rate"],
        batch_size=live.slider("batch size m", sizes, 10),
        learning_rate=live.log_slider("learning rate η", 0.001, 1, 0.2, limit=penguins.limit),
    )


def _level(run: Run, least: float, steps: int) -> str:
    """A noisy cost is judged by its recent mean: the last value alone could be luck."""
    if run.status == "diverged":
        return "Diverged: η is too large for so few rows at a time."
    if run.steps < steps:
        return f"J is {above(run.costs[-1], least)}."
    return f"Over the last {steps} steps, J averaged {above(run.costs[-steps:].mean(), least)}."
