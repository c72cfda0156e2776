"""Pictures whose code would distract from a lesson, or give an answer away."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from gdlib import datasets, descend, design_matrix, panels, solve, standardize, style
from gdlib.bowl import Bowl
from gdlib.explorers.penguins import Penguins
from gdlib.inputs import Array


def bowl_axes() -> None:
    """Show the axes of the penguins' bowl, with the curvature along each."""

    def plot(ax: Axes) -> None:
        penguins = Penguins()
        penguins.contours(ax, (0.5, 7.5), (-1.6, 2.4))
        ax.set_aspect("equal")
        curvatures, directions = np.linalg.eigh(penguins.X.T @ penguins.X / len(penguins.y))
        for name, curvature, direction in zip(["along", "across"], curvatures, directions.T):
            tip = penguins.bowl.bottom + 2 * direction * np.sign(direction[0]) / np.sqrt(curvature)
            ax.annotate("", tip, tuple(penguins.bowl.bottom), arrowprops=panels.ARROW)
            label = f"{name}: λ = {curvature:.3g}"
            ax.text(
                tip[0],
                tip[1] + 0.5 * np.sign(tip[1]) - 0.1,
                label,
                ha="center",
                backgroundcolor="w",
            )

    _show({"": plot}, size=(7, 4.2))


def mystery(lesson: int) -> None:
    """Show the picture for a lesson's "what went wrong?" exercise."""
    _show({"": MYSTERIES[lesson]}, size=(7, 3.2))


def exit_quiz() -> None:
    """Show four cost curves on the penguins, A to D."""
    runs = {
        "A": lambda ax: _penguin_run(ax, 0.1, m=1, steps=300),
        "B": lambda ax: _penguin_run(ax, 0.004),
        "C": lambda ax: _penguin_run(ax, 0.4),
        "D": lambda ax: _penguin_run(ax, 0.565),
    }
    _show(runs, size=(15, 5), colour="#555555")


def _show(
    plots: dict[str, Callable[[Axes], None]], size: tuple[float, float], colour: str | None = None
) -> None:
    import matplotlib.pyplot as plt

    style.use_in_notebook()
    _, axes = plt.subplots(1, len(plots), figsize=size, squeeze=False, sharey=True)
    for ax, (title, plot) in zip(axes[0], plots.items()):
        plot(ax)
        ax.set_title(title)
        ax.label_outer()
        if colour:  # each method's own colour would name it
            ax.lines[0].set(color=colour, linestyle="solid")
    plt.show()


def _cost_curve(ax: Axes, bowl: Bowl, eta: float, m: int | None, steps: int) -> None:
    run = descend(bowl.X, bowl.y, eta, m, steps)
    look = style.method(run.batch_size, len(bowl.y))
    ax.semilogy(run.costs, **look, linewidth=1.5)
    ax.axhline(bowl.least_cost, **style.EXACT)
    ax.set(xlabel="step", ylabel="cost J")
    panels.plain_log_ticks(ax.yaxis)


def _penguin_run(ax: Axes, eta: float, m: int | None = None, steps: int = 60) -> None:
    _cost_curve(ax, Penguins().bowl, eta, m, steps)


def _cars(degree: int) -> tuple[Array, Array]:
    cars = datasets.cars()
    return standardize(design_matrix(cars["horsepower"], degree))[0], cars["mpg"]


def _two_methods(ax: Axes) -> None:
    for m, name in [(None, "BGD"), (1, "SGD")]:
        _penguin_run(ax, 0.45, m)
        ax.lines[-2].set_label(name)
    ax.set_ylim(0.01, 1e5)
    ax.legend()


def _arch(ax: Axes) -> None:
    Z, y = _cars(degree=1)
    predicted = Z @ solve(Z, y)
    ax.plot(predicted, predicted - y, **style.DATA)
    ax.axhline(0, **style.EXACT)
    ax.set(xlabel="predicted (mpg)", ylabel="predicted − actual (mpg)")
    ax.set_yticks(np.arange(-10, 11, 10))


MYSTERIES: dict[int, Callable[[Axes], None]] = {
    3: lambda ax: _cost_curve(ax, Bowl(*_cars(degree=3)), 0.7, None, 40),
    4: lambda ax: _cost_curve(ax, Bowl(*_cars(degree=2)), 0.01, None, 100),
    6: lambda ax: _penguin_run(ax, 0.1, m=1, steps=3000),
    8: _two_methods,
    11: _arch,
}
