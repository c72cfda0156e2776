"""Controls plus a matplotlib figure make a live figure. Nothing here knows about regression."""

from gdlib.live.controls import Several, choice, log_slider, scrubber, slider, tick_box
from gdlib.live.picture import subplots
from gdlib.live.widget import Caption, LiveFigure

__all__ = [
    "Caption",
    "LiveFigure",
    "Several",
    "choice",
    "log_slider",
    "scrubber",
    "slider",
    "subplots",
    "tick_box",
]
