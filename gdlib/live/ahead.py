"""A control's frames, sent before it moves, so that moving it needs no trip to the kernel.

CSS shows a frame only while every control on the page stands where it stood for that frame, so a
stale frame cannot appear. When none matches, the frame that the kernel drew last shows instead.
"""

from collections.abc import Callable
from threading import Timer
from typing import Any

import ipywidgets

from gdlib.live.controls import Several

Controls = dict[str, ipywidgets.ValueWidget]

PAUSE_SECONDS = 0.4  # how long the other controls must rest before the frames are drawn again


class FramesAhead:
    def __init__(
        self, name: str, controls: Controls, render: Callable[..., tuple[str, Any]]
    ) -> None:
        self._name, self._control, self._render = name, controls[name], render
        self._others = {key: control for key, control in controls.items() if key != name}
        self._timer: Timer | None = None
        self.layer = ipywidgets.HTML().add_class("gd-moving").add_class("gd-ahead")
        for widget in [self.layer, *controls.values()]:
            widget.add_class(_tag(widget))

    def start(self) -> None:
        if self._timer is None:
            for control in self._others.values():
                control.observe(self._send_after_a_pause, "value")
            if isinstance(self._control, Several):  # each click brings new choices within reach
                self._control.observe(self._send_after_a_pause, "value")
            self._send_after_a_pause()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()

    def _send_after_a_pause(self, _change: object = None) -> None:
        if self._timer:
            self._timer.cancel()
        settings = {key: control.value for key, control in self._others.items()}
        stops = _stops(self._control)
        self._timer = timer = Timer(PAUSE_SECONDS, lambda: self._send(timer, settings, stops))
        timer.daemon = True
        timer.start()

    def _send(self, timer: Timer, settings: dict[str, Any], stops: list[Any]) -> None:
        layer, frames = _tag(self.layer), []
        for place, value in enumerate(stops):
            # The wait lets a frame that is wanted now go first. Another move cancels the timer.
            if timer.finished.wait(0.0002):
                return
            frame, _ = self._render(**settings, **{self._name: value})
            frames.append(f'<div class="gd-frame {layer}-{place}">{frame}</div>')
        others = "".join(_stands_at(self._others[key], value) for key, value in settings.items())
        places = [_stands_at(self._control, value) for value in stops]
        rules = [
            _rule(others, f".{layer}", "display:flex"),
            _rule(f"{others}:is({','.join(places)})", f".{layer}~*", "visibility:hidden"),
            *(_rule(at, f".{layer}-{place}", "display:block") for place, at in enumerate(places)),
        ]
        self.layer.value = f"<style>{''.join(rules)}</style>{''.join(frames)}"


def _rule(condition: str, part: str, declaration: str) -> str:
    # :has() searches all that an element holds, so it is asked of the controls, not the figure.
    return f".gd-controls{condition}+.gd-picture {part}{{{declaration}}}"


def _tag(widget: ipywidgets.Widget) -> str:
    return f"gd-{widget.model_id[:10]}"


def _stops(control: ipywidgets.ValueWidget) -> list[Any]:
    """The values that one move can reach."""
    if isinstance(control, Several):
        return [control.value, *map(control.toggled, control.options)]
    if isinstance(control, ipywidgets.Checkbox):
        return [False, True]
    if isinstance(control, ipywidgets.IntSlider):
        return list(range(control.max + 1))
    options = control.options
    return list(options.values() if isinstance(options, dict) else options)


def _stands_at(control: ipywidgets.ValueWidget, value: Any) -> str:
    """A selector that holds while the control shows this value in the browser."""
    if isinstance(control, Several):
        states = (
            ".mod-active" if name in value else ":not(.mod-active)" for name in control.options
        )
        state = "+".join(f"button{one}" for one in states)
    elif isinstance(control, ipywidgets.Checkbox):
        state = "input:checked" if value else "input:not(:checked)"
    elif isinstance(control, ipywidgets.ToggleButtons):
        state = f"button:nth-child({_stops(control).index(value) + 1}).mod-active"
    else:
        state = f'[aria-valuenow="{_stops(control).index(value)}.0"]'
    return f":has(.{_tag(control)} {state})"
