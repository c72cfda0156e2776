"""Controls plus a matplotlib figure make a live figure. Nothing here knows about regression."""

from gdlib.live.controls import choice, log_slider, scrubber, slider, tick_box
from gdlib.live.picture import subplots
from gdlib.live.widget import Caption, LiveFigure

__all__ = [
    "Caption",
    "LiveFigure",
    "choice",
    "log_slider",
    "scrubber",
    "slider",
    "subplots",
    "tick_box",
]
