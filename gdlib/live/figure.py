"""The live figure: controls, a picture that follows them, and a line on what happened."""

from collections.abc import Callable, Sequence
from threading import RLock
from typing import Any, NamedTuple

import ipywidgets
from matplotlib.figure import Figure

from gdlib.live.captions import Caption
from gdlib.live.controls import reading, stop_at, stops_of
from gdlib.live.dials import Dials, Settings
from gdlib.live.gestures import GHOST_COLOURS, Drag, Keep
from gdlib.live.picture import Picture
from gdlib.live.reruns import close_when_cell_reruns
from gdlib.live.viewer import Viewer, parts_of


class Frame(NamedTuple):
    """All that the viewer needs to show one choice of settings."""

    layers: list[str]  # SVG, for each column of the picture
    caption: str  # HTML
    label: str = ""  # for its ghost

    @property
    def svg(self) -> str:
        return f"<svg>{''.join(self.layers)}</svg>"


class LiveFigure:
    """`draw` takes the controls' values by keyword, moves the artists, and returns a caption.

    `description` says what the figure shows, for a reader who cannot see it.
    `ahead` names controls whose frames may be drawn before they are needed, and used again.
    `draw` must then be quick, and depend on nothing but its arguments.
    If some frames are slow, `extra_seconds` guesses from their settings how slow.
    """

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., str | Caption | None],
        description: str,
        ahead: Sequence[str] = (),
        *,
        keepable: Keep | None = None,
        draggable: Sequence[Drag] = (),
        extra_seconds: Callable[[Settings], float] | None = None,
        **controls: ipywidgets.ValueWidget,
    ) -> None:
        self.description, self.controls, self._draw = description, controls, draw
        self.ahead, self.keepable, self.draggable = ahead, keepable, draggable
        self.extra_seconds = extra_seconds or (lambda settings: 0)
        self._check_names([*ahead, *(name for drag in draggable for name in drag.places)])
        self.dials = Dials(controls)
        self.start = self.settings
        self.kept: list[Settings] = []
        # JupyterLab can pass on the viewer's requests while a cell is running.
        self.artists_in_use = RLock()
        self._viewer: Viewer | None = None
        self.read()
        self.picture = Picture(figure)
        close_when_cell_reruns(self)

    @property
    def settings(self) -> Settings:
        return {name: control.value for name, control in self.controls.items()}

    @property
    def stops(self) -> dict[str, list[Any]]:
        return {name: list(stops_of(control).values()) for name, control in self.controls.items()}

    @property
    def caption(self) -> Caption:
        return self.read()

    def set(self, **settings: Any) -> "LiveFigure":
        """Move any controls."""
        self._check_names(list(settings))
        for name, value in settings.items():
            if not isinstance(self.controls[name].value, tuple):
                settings[name] = stop_at(value, stops_of(self.controls[name]), name)
        for name, value in settings.items():
            self.controls[name].value = value
        if self._viewer:
            self._viewer.follow()
        self.read()  # so that an error in `draw` is raised here
        return self

    def keep(self) -> "LiveFigure":
        """Leave the present curve as a ghost."""
        if not self.keepable:
            raise ValueError("This figure has no curve to keep.")
        if self.settings not in self.kept:
            self.kept = [*self.kept, self.settings][-len(GHOST_COLOURS) :]
        return self.set()

    def reset(self) -> "LiveFigure":
        """Go back to what the reader first saw, with no ghosts."""
        self.kept = []
        return self.set(**self.start)

    def close(self) -> None:
        """Free the widgets, here and in the browser. Displaying the figure opens them again."""
        for widget in [self._viewer.box] if self._viewer else self.controls.values():
            for part in parts_of(widget):
                part.close()
        self._viewer = None

    def read(self, **settings: Any) -> Caption:
        """The caption for these settings. The controls stay as they are."""
        with self.artists_in_use:
            said = self._draw(**self.settings | settings)
        return said if isinstance(said, Caption) else Caption("" if said is None else str(said))

    def frame(self, **settings: Any) -> Frame:
        with self.artists_in_use:
            caption = self.read(**settings).html()
            if not self.keepable:
                return Frame(self.picture.moving_layers(), caption)
            return Frame(
                self.picture.moving_layers(self.keepable.lines), caption, self._label(settings)
            )

    def paint(self, settings: Settings, kept: Sequence[Settings]) -> Caption:
        """Put these settings and ghosts on the picture's canvas."""
        self.picture.wipe()
        for row, (ghost, colour) in enumerate(zip(kept, GHOST_COLOURS)):
            assert self.keepable
            ghost = ghost | {name: settings[name] for name in self.keepable.follows}
            self.read(**ghost)
            self.picture.paint_ghost(self.keepable.lines, colour, self._label(ghost), row)
        caption = self.read(**settings)
        self.picture.paint_moving()
        return caption

    def still(self) -> bytes:
        """The figure as it stands, as a PNG."""
        with self.artists_in_use:
            self.paint(self.settings, self.kept)
            return self.picture.png()

    def _label(self, settings: Settings) -> str:
        assert self.keepable
        values = self.settings | settings
        readings = {name: reading(self.controls[name], values[name]) for name in values}
        return self.keepable.label.format(**readings)

    def _check_names(self, names: list[str]) -> None:
        for name in names:
            if name not in self.controls:
                raise ValueError(
                    f"There is no control {name!r}. Choose from {list(self.controls)}."
                )

    def _ipython_display_(self) -> None:
        self.start = self.settings
        self._viewer = self._viewer or Viewer(self)
        self._viewer.display()

    def __repr__(self) -> str:
        return f"{self.description}\n{self.caption.text}"
