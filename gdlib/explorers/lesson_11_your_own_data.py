"""Descent on a learner's own table."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, ScalarFormatter
from numpy.typing import ArrayLike

from gdlib import live
from gdlib.explorers.narration import CLOSE, above
from gdlib.explorers.table_fits import LAST_STEPS, STEPS, Fit, Fits, Run
from gdlib.inputs import Array
from gdlib.live import panels, style

if TYPE_CHECKING:  # they load pandas, which the other lessons do without
    from gdlib.tables.choices import Table
    from gdlib.tables.preparation import Problem

__all__ = ["own_batch_size", "own_data", "own_learning_rate", "print_table"]

SAFE_SHARE = 0.8  # of the stability limit
SMALL_BATCH = 16
AS_GOOD = 1.02  # a held-out RMSE within 2% of another
MOST_DOTS = 250
LABEL_ROOM, LONGEST_LABEL = 24, 31  # characters at full size, and in smaller type
DESCRIPTION = (
    "The cost curve, predicted against actual values for the held-out rows, their residuals, "
    "and the coefficients by descent beside the exact ones."
)


@style.applied
def own_learning_rate(problem: "Problem") -> live.LiveFigure:
    """Batch descent on a prepared problem. The goal is to reach the exact fit."""
    fit, view = Fit(problem), _View()

    def draw(share: float) -> live.Caption:
        run = fit.descend(share, np.inf)
        return view.show(fit, run, reached=run.arrival is not None)

    keepable = live.Keep(view.curve.line, "η ÷ limit = {share}")
    return live.LiveFigure(
        view.figure, draw, DESCRIPTION, ["share"], keepable=keepable, share=_rates(0.002)
    )


@style.applied
def own_batch_size(problem: "Problem") -> live.LiveFigure:
    """The same with batches. The goal is to end close to the least cost with a small one."""
    fit, view = Fit(problem), _View()

    def draw(share: float, batch_size: float) -> live.Caption:
        run = fit.descend(share, batch_size)
        close = run.arrival is not None or run.ending <= (CLOSE - 1) * fit.least
        return view.show(fit, run, reached=close and batch_size <= SMALL_BATCH)

    return view.with_controls(draw, batch_size=_sizes(fit.n), share=_rates(0.2))


@style.applied
def own_data(
    table: "Table",
    target: str | None = None,
    features: Iterable[str] | None = None,
    *,
    seed: int = 0,
) -> live.LiveFigure:
    """Try other columns, and get the code that chooses them.

    The goal is to do as well as the first choice, with at most half as many features.
    """
    from gdlib.tables.choices import Choices

    choices, view = Choices(table), _View()
    fits = Fits(choices, seed)
    first_target = choices.target(target)
    first_features = choices.features(features, first_target)
    to_match = np.nan
    with suppress(ValueError):  # the caption will give the reason
        first = fits.get(first_target, first_features)
        to_match = first.held_out_rmse(first.best)

    def draw(
        target: str, features: tuple[str, ...], share: float, batch_size: float
    ) -> live.Caption:
        chosen = choices.features(features, target)
        try:
            fit = fits.get(target, chosen)
        except ValueError as error:
            view.clear()
            return live.Caption(str(error))
        run = fit.descend(share, batch_size)
        fewer = target == first_target and len(chosen) <= len(first_features) / 2
        text, rows = view.show(fit, run, fewer and run.rmse <= AS_GOOD * to_match)
        others = [name for name in choices.usable if name not in [target, *chosen]]
        return live.Caption(
            f"{text} To use these columns: target = {target!r}; features = {chosen!r}",
            [*rows, *([name, "not chosen", choices.doubts.get(name, "")] for name in others)],
        )

    return view.with_controls(
        draw,
        fits.seconds,
        target=live.choice("target", list(choices.numbers), first_target),
        features=live.Several("features", choices.usable, first_features),
        share=_rates(SAFE_SHARE),
        batch_size=_sizes(len(choices.table)),
    )


def print_table(names: Sequence[str], **columns: ArrayLike) -> None:
    """A row for each name, and a column of numbers under each keyword."""
    cells = [
        [heading.replace("_", " "), *map(_plain, np.ravel(values))]
        for heading, values in columns.items()
    ]
    width = 3 + max(len(cell) for column in cells for cell in column)
    for *row, name in zip(*cells, ["", *names], strict=True):
        print(f"{''.join(cell.rjust(width) for cell in row)}   {name}".rstrip())


def _plain(value: float, digits: int = 5) -> str:
    """16,800 and 0.00012, with an exponent only where the zeros would be hard to count."""
    if not 1e-6 <= abs(value) < 1e15:
        return f"{value:.{digits}g}"
    return f"{value:,.{max(0, digits - 1 - int(np.floor(np.log10(abs(value)))))}f}"


def _rates(share: float) -> Any:
    return live.log_slider("η ÷ stability limit", 0.001, 1.5, share, limit=1)


def _sizes(rows: int) -> Any:
    sizes: dict[str, float] = {str(m): m for m in (1, 4, 16, 64, 256) if m < rows}
    return live.slider("batch size m", sizes | {"all rows": np.inf}, np.inf)


def _verdict(fit: Fit, run: Run) -> str:
    rate = f"η = {_plain(run.share * fit.limit, 3)}, and the limit is {_plain(fit.limit, 3)}."
    if run.arrival is not None:
        return f"{rate} Descent has reached the exact fit, at step {run.arrival:,}."
    if run.diverged:
        outcome = f"The run diverged, and was stopped at step {len(run.excess) - 1:,}"
    else:
        cost = above(fit.least + run.ending, fit.least)
        outcome = f"Not at the exact fit (the last {LAST_STEPS} steps average {cost} cost)"
    return f"{rate} {outcome}: {_obstacle(fit, run)}."


def _obstacle(fit: Fit, run: Run) -> str:
    if run.share >= 1:
        return f"η is {'above' if run.share > 1 else 'at'} the stability limit"
    if run.m < fit.n:
        if run.ending > max(run.excess[0], fit.least):
            return f"η is too large for batches of {run.m}"
        if run.ending > 2 * fit.excess(fit.noiseless(run.share)[-LAST_STEPS:]).mean():
            return f"batches of {run.m} leave noise in θ"
    if fit.has_arrived(fit.noiseless(SAFE_SHARE)[-1:])[0]:
        return f"η is too small to arrive in {STEPS:,} steps"
    return (
        "some features nearly repeat others, which makes a valley too flat for any η on the slider "
        f"(condition number {_plain(np.linalg.cond(fit.A) ** 2, 2)})"
    )


class _View:
    """The three panels, and the words under them."""

    def __init__(self) -> None:
        self.figure, (left, middle, right) = live.subplots(3, widths=[2.1, 1, 1])
        self.curve = panels.CostCurve(left, STEPS, (1e-9, 1e4), "excess cost (start = 1)")
        self.curve.stretch_early_steps()
        left.set_yticks([1e-8, 1e-6, 1e-4, 0.01, 1, 100])
        self.title = left.title
        self.title.set_animated(True)  # a saved picture has no sliders, so it names the run
        self.predictions = _Scatter(middle, "Held-out predictions")
        self.residuals = _Scatter(right, "Predicted − actual")

    def with_controls(self, draw: Any, seconds: Any = None, **controls: Any) -> live.LiveFigure:
        columns = [name for name in ("target", "features") if name in controls]
        keepable = live.Keep(self.curve.line, "m = {batch_size}, η ÷ limit = {share}", columns)
        return live.LiveFigure(
            self.figure,
            draw,
            DESCRIPTION,
            list(controls),
            keepable=keepable,
            extra_seconds=seconds,
            **controls,
        )

    def show(self, fit: Fit, run: Run, reached: bool) -> live.Caption:
        problem = fit.problem
        self.curve.restyle(style.method(run.m, fit.n))
        self.curve.show(run.excess / max(run.excess[0], 1e-12 * fit.spread**2))
        setting = f"m = {'all rows' if run.m == fit.n else run.m}, η ÷ limit = {run.share:g}"
        self.title.set_text(f"Cost curve: {setting}")
        actual, exact = problem.y_held_out, fit.predict(fit.best)
        predicted = np.full(len(actual), np.nan) if run.diverged else fit.predict(run.theta)
        span = _span(np.concatenate([actual, exact]))
        reach = 1.2 * max(np.abs(exact - actual).max(), 1e-3 * fit.spread)
        self.predictions.show(actual, predicted, span, span, span, f"actual {problem.target}")
        self.residuals.show(
            predicted, predicted - actual, span, _rounded(-reach, reach), (0, 0),
            f"predicted {problem.target}",
        )  # fmt: skip

        guess = _plain(fit.held_out_rmse(np.zeros_like(fit.best)), 3)
        error = f"Held-out RMSE {_plain(run.rmse, 3)}, against {guess} for guessing the mean."
        words = [_verdict(fit, run), *[error] * (not run.diverged), problem.rows_used]
        names = ["(intercept)", *problem.features]
        found = (
            ["diverged"] * len(names) if run.diverged else map(_plain, fit.coefficients(run.theta))
        )
        return live.Caption(
            live.goal(reached) + " ".join([*words, *problem.dominant_rows]),
            [
                ["Coefficient, in original units", "by descent", "exact"],
                *zip(names, found, map(_plain, fit.coefficients(fit.best))),
                *([name, reason, ""] for name, reason in problem.left_out.items()),
            ],
        )

    def clear(self) -> None:
        self.curve.show([])
        self.title.set_text("Cost curve")
        for panel in (self.predictions, self.residuals):
            panel.show(np.empty(0), np.empty(0), (0, 1), (0, 1), (np.nan, np.nan), "")


class _Scatter:
    """Dots and a guide line, on axes that follow the target's units."""

    def __init__(self, ax: Axes, title: str) -> None:
        self.ax = ax
        panels.name_axes(ax, title, "actual", " ")
        ax.locator_params(axis="x", nbins=2, min_n_ticks=2)
        ax.locator_params(axis="y", nbins=4)
        # The layout is settled once, so a blank label holds room for wider ticks.
        ax.yaxis.set_label_coords(-0.36, 0.5)
        ax.xaxis.set_label_coords(0.4, -0.15)
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_formatter(_Thousands())
            axis.set_animated(True)
        ax.ticklabel_format(scilimits=(-4, 8))
        self.guide = panels.moving(ax, **style.EXACT)
        self.dots = panels.moving_dots(ax, style.HELD_OUT, 4.5)

    def show(
        self,
        x: Array,
        y: Array,
        xlim: panels.Limits,
        ylim: panels.Limits,
        guide: panels.Limits,
        across: str,
    ) -> None:
        self.dots.set_data(x[:MOST_DOTS], y[:MOST_DOTS])  # the rows are in random order
        self.guide.set_data(xlim, guide)
        self.ax.set(xlim=xlim, ylim=ylim)
        if len(across) > LONGEST_LABEL:
            across = across[: LONGEST_LABEL - 1] + "…"
        size = 13 * LABEL_ROOM / max(LABEL_ROOM, len(across))
        self.ax.xaxis.label.set(text=across, fontsize=size)


class _Thousands(ScalarFormatter):
    """16,800, but 1970, which may be a year."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return re.sub(
            r"(?<![.\d])\d{5,}", lambda whole: f"{int(whole[0]):,}", super().__call__(x, pos)
        )


def _span(values: Array) -> panels.Limits:
    margin = 0.03 * np.ptp(values) or 0.06 * abs(values[0]) or 1
    return _rounded(values.min() - margin, values.max() + margin)


def _rounded(low: float, high: float) -> panels.Limits:
    """Wider limits, which stay put when the fit changes a little."""
    ticks = MaxNLocator(8, steps=[1, 2, 5, 10]).tick_values(low, high)
    return ticks[0], ticks[-1]
