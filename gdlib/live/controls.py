"""The controls of a live figure."""

import math
from collections.abc import Iterable
from typing import Any

import ipywidgets
import traitlets

ROUND_NUMBERS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
PLAY_INTERVAL_MS = 120  # about a round trip to Binder, so playback keeps its pace there


def slider(
    name: str, options: Iterable[Any] | dict[str, Any], value: Any
) -> ipywidgets.SelectionSlider:
    """A slider over some numbers, or over the values of a dictionary, labelled by its keys."""
    if not isinstance(options, dict):
        options = {f"{option:g}": option for option in options}
    if value not in options.values():
        raise ValueError(f"{name} cannot start at {value}. Choose one of {', '.join(options)}.")
    control = ipywidgets.SelectionSlider(description=name, options=options, value=value)
    return control.add_class("gd-stops")


def log_slider(
    name: str,
    low: float,
    high: float,
    value: float,
    *,
    limit: float = math.inf,
    extra: Iterable[float] = (),
) -> ipywidgets.SelectionSlider:
    """Round numbers on a log scale, with any `extra` ones. Those past `limit` are marked."""
    if not 0 < low <= value <= high:
        raise ValueError(f"{name} needs 0 < low ≤ value ≤ high, not {low}, {value} and {high}.")
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    numbers = {float(f"{digits}e{power}") for power in powers for digits in ROUND_NUMBERS}
    stops = sorted(number for number in numbers | {value, *extra} if low <= number <= high)
    labels = {f"{stop:g}" + " > limit" * (stop > limit): stop for stop in stops}
    control = slider(name, labels, value)
    if stops[-1] > limit:
        safe_share = (sum(stop <= limit for stop in stops) - 0.5) / (len(stops) - 1)
        # A Layout holds no custom CSS properties, so the mark's place travels as a class.
        control.add_class("gd-limited").add_class(f"gd-limit-{round(100 * safe_share)}")
    return control


def choice(name: str, options: Iterable[Any], value: Any) -> ipywidgets.ToggleButtons:
    """One of a few options. Not a drop-down list, whose arrow keys JupyterLab takes."""
    return ipywidgets.ToggleButtons(description=name, options=options, value=value)


def tick_box(name: str, value: bool = False) -> ipywidgets.Checkbox:
    return ipywidgets.Checkbox(description=name, value=value, indent=False)


class Several(ipywidgets.Box, ipywidgets.ValueWidget):
    """A button for each option, on or off.

    JupyterLab takes the arrow keys from a list box, and reads a tick box's label as LaTeX.
    """

    value = traitlets.Tuple()

    def __init__(self, name: str, options: Iterable[str], value: Iterable[str]) -> None:
        self.description, self.options = name, tuple(options)
        self._buttons = [
            ipywidgets.ToggleButton(description=text, icon="minus") for text in self.options
        ]
        super().__init__([ipywidgets.Label(name), *self._buttons])
        self.add_class("gd-several")
        self.value = tuple(value)
        for button in self._buttons:
            button.observe(self._follow_button, "value")

    def toggled(self, clicked: str) -> tuple[str, ...]:
        """The value after a click on one option."""
        chosen = set(self.value) ^ {clicked}
        return tuple(option for option in self.options if option in chosen)

    def _follow_button(self, change: Any) -> None:
        if change.new != (change.owner.description in self.value):
            self.value = self.toggled(change.owner.description)

    @traitlets.observe("value")
    def _show_value(self, _change: object) -> None:
        for button in self._buttons:
            is_on = button.description in self.value
            button.value, button.icon = is_on, "check" if is_on else "minus"


class Scrubber(ipywidgets.IntSlider):
    """A slider that a live figure gives a play button."""


def scrubber(name: str, last: int, value: int | None = None) -> Scrubber:
    return Scrubber(description=name, min=0, max=last, value=last if value is None else value)


def play_button(scrubber: Scrubber) -> tuple[ipywidgets.Play, ipywidgets.Widget]:
    """The button, and its link to the slider."""
    play = ipywidgets.Play(
        value=scrubber.value, max=scrubber.max, interval=PLAY_INTERVAL_MS, show_repeat=False
    )
    return play, ipywidgets.jslink((scrubber, "value"), (play, "value"))
