"""Moving on the bowl by hand, before there is an algorithm to do it."""

import numpy as np

from gdlib import cost, gradient, live, panels, style
from gdlib.explorers.narration import above
from gdlib.explorers.penguins import Penguins


def fit_by_hand() -> live.LiveFigure:
    """Lesson 01: two sliders set a line through every tenth penguin."""
    penguins = Penguins(slice(None, None, 10))
    x, y, least = penguins.x, penguins.y, penguins.bowl.least_cost
    figure, (left, right) = live.subplots(2)
    fit = penguins.fit(left, style.BY_HAND)
    left.set(ylim=(1.5, 7), title="Your line and its residuals")
    left.plot(x, y, "o", color="#555555", markersize=5)
    residuals = panels.moving(left, color=style.BY_HAND["color"], linewidth=1, alpha=0.6)
    penguins.contours(right, (1.9, 5.6), (-0.55, 1.25))
    dot = panels.moving_dots(right, style.BY_HAND["color"], 11)

    def draw(intercept: float, slope: float) -> str:
        theta = np.array([intercept, slope])
        predictions = penguins.X @ theta
        fit.show(theta)
        gaps = np.full_like(y, np.nan)
        residuals.set_data(np.repeat(x, 3), np.column_stack([y, predictions, gaps]).ravel())
        dot.set_data([intercept], [slope])
        J = cost(penguins.X, y, theta)
        return (
            f"J = {J:.4f}, which is {above(J, least)} possible. "
            f"The line passes above {np.sum(predictions > y)} of the {len(y)} penguins."
        )

    return live.LiveFigure(
        figure,
        draw,
        "A line through 35 penguins with a stick for each residual, and the same line as one dot "
        "on the elliptical contours of the cost.",
        ahead=["intercept", "slope"],
        intercept=live.slider("intercept θ₀", np.arange(200, 551, 5) / 100, 4.5),
        slope=live.slider("slope θ₁", np.arange(-50, 121, 2) / 100, 0),
    )


def slope_by_direction() -> live.LiveFigure:
    """Lesson 02: the slope of the cost in each direction from one point."""
    penguins = Penguins()
    point = np.array([4.9, 0.4])
    uphill = gradient(penguins.X, penguins.y, point)
    steepest = np.linalg.norm(uphill)
    figure, (left, middle, right) = live.subplots(3)

    penguins.contours(left, (3.0, 6.3), (-1.1, 1.9))
    left.set_aspect("equal")  # or right angles would not look right
    tip = point + 1.3 * uphill / steepest
    left.annotate("", tuple(tip), tuple(point), arrowprops=panels.ARROW)
    left.text(tip[0] - 0.3, tip[1] + 0.1, "∇J")
    pointer = panels.Trail(left, style.BY_HAND, linewidth=2.5)

    distances = np.linspace(-1, 1, 41)
    panels.name_axes(middle, "A slice along your direction", "distance moved", "cost J")
    middle.set(xlim=(-1, 1), ylim=(0, 3))
    section = panels.moving(middle, color="black", linewidth=1.5)
    tangent = panels.moving(middle, **style.BY_HAND, linewidth=3)

    angles = np.arange(0, 361, 5)
    units = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    panels.name_axes(right, "The slope in every direction", "direction (degrees)", "slope of J")
    right.axhline(0, color=style.CONTOUR, linewidth=1)
    right.plot(angles, units @ uphill, color="black", linewidth=1.5)
    right.set_xticks(angles[::18])
    dot = panels.moving_dots(right, style.BY_HAND["color"], 11)

    def draw(direction: int) -> str:
        unit = units[direction // 5]
        slope = unit @ uphill
        pointer.show(np.array([point, point + unit]))
        costs = penguins.bowl.costs(point + np.outer(distances, unit))
        section.set_data(distances, costs)
        tangent.set_data([-0.4, 0.4], costs[len(costs) // 2] + slope * np.array([-0.4, 0.4]))
        dot.set_data([direction], [slope])
        turn = np.degrees(np.arccos(np.clip(slope / steepest, -1, 1)))
        way = "almost level" if abs(turn - 90) < 2.5 else "uphill" if slope > 0 else "downhill"
        return (
            f"The slope is {slope:+.2f}: {way}. You face {turn:.0f}° away from the gradient, "
            f"whose length is {steepest:.2f}."
        )

    return live.LiveFigure(
        figure,
        draw,
        "A pointer turning around one point on the contours, the cost along that direction with "
        "its tangent, and the slope against the direction: a wave that peaks at the gradient.",
        ahead=["direction"],
        direction=live.slider("direction", {f"{angle}°": int(angle) for angle in angles}, 100),
    )
