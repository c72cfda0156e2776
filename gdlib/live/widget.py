"""The live figure: controls above a picture that follows them, and a line on what happened."""

from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

import ipywidgets
from IPython import get_ipython
from matplotlib.figure import Figure

from gdlib.live.ahead import FramesAhead
from gdlib.live.controls import Scrubber, play_button
from gdlib.live.picture import Picture

CSS = (Path(__file__).parent / "figure.css").read_text(encoding="utf-8")


class Caption(NamedTuple):
    """What happened, in plain text, with a table if that helps."""

    text: str
    table: Sequence[Sequence[str]] = ()

    def html(self) -> str:
        rows = "".join(
            "<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>"
            for row in self.table
        )
        table = f'<div class="gd-table"><table>{rows}</table></div>' if rows else ""
        return f'<p class="gd-caption">{escape(self.text)}</p>{table}'


class LiveFigure:
    """Calls `draw` with each control's value, by keyword, whenever one changes.

    `draw` updates the figure's animated artists and returns a caption.
    `description` says what the figure shows, for a reader who cannot see it.
    `ahead` names controls whose frames are all drawn in the background and sent before they are
    needed. `draw` must then be quick, and depend on nothing but its arguments.
    """

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., str | Caption],
        description: str,
        ahead: Sequence[str] = (),
        **controls: ipywidgets.ValueWidget,
    ) -> None:
        self.description, self.controls, self._draw = description, controls, draw
        self._defaults = self.settings
        self._artists_in_use = RLock()
        self.caption = self._update_artists(self.settings)
        self.picture = Picture(figure)
        # Picture and caption share one widget, so a frame is one message and appears whole.
        self.frame = ipywidgets.HTML(self.picture.moving_layer() + self.caption.html())
        self._ahead = [FramesAhead(name, controls, self._frame_for) for name in ahead]
        self._players: list[ipywidgets.Play] = []
        self._links: list[ipywidgets.Widget] = []
        self.widget = self._lay_out()
        self._following = True
        for control in controls.values():
            control.observe(self._redraw, "value")
        _close_when_cell_reruns(self)

    @property
    def settings(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **settings: Any) -> "LiveFigure":
        """Move any controls, and redraw once."""
        self._following = False
        try:
            for name, value in settings.items():
                self.controls[name].value = value
        finally:
            self._following = True
            self._redraw()
        return self

    def reset(self, _button: object = None) -> None:
        for play in self._players:
            play.playing = False
        self.set(**self._defaults)

    def close(self) -> None:
        """Free the figure, in the kernel and in the browser."""
        if not vars(self):
            return
        for frames in self._ahead:
            frames.close()
        for play in self._players:
            play.playing = False
        for widget in [*self._links, self.widget]:
            _close(widget)
        # The notebook's Out history may still hold this object, so let go of all that it holds.
        with self._artists_in_use:
            vars(self).clear()

    def _update_artists(self, settings: dict[str, Any]) -> Caption:
        caption = self._draw(**settings)
        return caption if isinstance(caption, Caption) else Caption(str(caption))

    def _frame_for(self, **settings: Any) -> tuple[str, Caption]:
        with self._artists_in_use:
            caption = self._update_artists(settings)
            return self.picture.moving_layer() + caption.html(), caption

    def _redraw(self, _change: object = None) -> None:
        if not self._following:
            return
        try:
            self.frame.value, self.caption = self._frame_for(**self.settings)
        except Exception as error:
            # JupyterLab hides a callback's error in its log, and the old frame would mislead.
            self.caption = Caption(f"Could not draw this. {type(error).__name__}: {error}")
            self.frame.value = self.picture.empty_layer() + self.caption.html()
            raise

    def _lay_out(self) -> ipywidgets.VBox:
        row = []
        for control in self.controls.values():
            if isinstance(control, Scrubber):
                play, link = play_button(control)
                self._players.append(play)
                self._links.append(link)
                control = ipywidgets.Box([control, play]).add_class("gd-player")
            row.append(control)
        reset = ipywidgets.Button(description="Reset")
        reset.on_click(self.reset)
        background = ipywidgets.HTML(
            f"<style>{CSS}{_limit_marks(self.controls)}</style>"
            f'<img alt="{escape(self.description)}" '
            f'src="data:image/png;base64,{self.picture.background}">'
        )
        layers = [background, *(frames.layer for frames in self._ahead)]
        layers.append(self.frame.add_class("gd-moving").add_class("gd-frame"))
        return ipywidgets.VBox(
            [
                ipywidgets.Box([*row, reset]).add_class("gd-controls"),
                ipywidgets.Box(layers).add_class("gd-picture"),
            ]
        ).add_class("gd-live")

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and a still and words for readers who have no kernel."""
        self._defaults = self.settings  # Reset goes back to what the reader first saw
        settings = ",   ".join(map(_reading, self.controls.values()))
        notes = [f"Run this cell to move the controls.   {settings}", self.caption.text]
        with self._artists_in_use:
            self._update_artists(self.settings)
            still = self.picture.still(notes)
        for frames in self._ahead:
            frames.start()
        bundle = self.widget._repr_mimebundle_() | {
            "image/png": still,
            "text/plain": f"{self.description}\n{self.caption.text}",
        }
        return bundle, {"image/png": {"width": round(72 * self.picture.figure.get_figwidth())}}


def _reading(control: ipywidgets.ValueWidget) -> str:
    shown = control.value
    if isinstance(options := getattr(control, "options", None), dict):
        shown = list(options)[control.index]
    return f"{control.description}: {', '.join(shown) if isinstance(shown, tuple) else shown}"


def _limit_marks(controls: dict[str, ipywidgets.ValueWidget]) -> str:
    return "".join(
        f".{name} {{ --gd-limit: {name.removeprefix('gd-limit-')}%; }}"
        for control in controls.values()
        for name in control._dom_classes
        if name.startswith("gd-limit-")
    )


def _close(widget: ipywidgets.Widget) -> None:
    # ipywidgets keeps every widget alive until it is closed, its layout and style included.
    widget.unobserve_all()
    # JupyterLab keeps a closed widget's last two states and its last view. Leave it empty ones.
    if isinstance(widget, ipywidgets.HTML):
        widget.value = ""
    widget.send_state("_view_count")
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in filter(None, [*getattr(widget, "children", ()), *parts]):
        _close(part)
    widget.close()


_made_by_cell: dict[str, tuple[str, list[LiveFigure]]] = {}


def _close_when_cell_reruns(figure: LiveFigure) -> None:
    request = getattr(get_ipython(), "parent_header", {})
    if not (cell := request.get("metadata", {}).get("cellId")):
        return
    this_run = request["header"]["msg_id"]
    last_run, figures = _made_by_cell.get(cell, (this_run, []))
    while last_run != this_run and figures:
        figures.pop().close()
    _made_by_cell[cell] = this_run, [*figures, figure]
