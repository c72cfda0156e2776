"""The kernel's end of the viewer: it answers requests for frames, and renews the saved picture."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import perf_counter, thread_time
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import display, publish_display_data

from gdlib.live import saved
from gdlib.live.ahead import Sent, Trail
from gdlib.live.captions import Caption
from gdlib.live.controls import stops_of
from gdlib.live.dials import Position, Settings, as_position
from gdlib.live.plan import plan

if TYPE_CHECKING:
    from gdlib.live.figure import LiveFigure

TURN = 0.012  # seconds of drawing ahead, after which a waiting cell or move goes first
CACHE_BYTES = 12_000_000
TOO_SLOW = 0.05  # seconds a frame, beyond which none is drawn ahead


def _source(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


class Viewer(anywidget.AnyWidget):
    # anywidget takes a single module.
    _esm = _source("viewer.js") + re.sub(r"(?m)^import .*", "", _source("notebook.js"))
    _css = _source("viewer.css")

    plan = traitlets.Dict().tag(sync=True)
    kept = traitlets.List(traitlets.Any()).tag(sync=True)
    seen = traitlets.Bool().tag(sync=True)  # by any page

    def __init__(self, figure: "LiveFigure") -> None:
        super().__init__()
        self.figure, self._sent, self._expression = figure, Sent(), "figure"
        self._trail = Trail(
            [len(stops_of(dial.widget)) * (dial.name in figure.ahead) for dial in figure.dials],
            [dial.name for dial in figure.dials],
        )
        self._seconds = deque([0.0], maxlen=3)  # that the latest frames took
        for control in figure.controls.values():
            for part in parts_of(control):
                part.open()
        self.add_class("gd-viewer")
        self.box = _Box([*figure.controls.values(), self]).add_class("gd-live")
        self.on_msg(Viewer._answer)

    def display(self) -> None:
        figure, self._expression = self.figure, saved.expression_on_display()
        outputs = self._saved_outputs(figure.settings, figure.kept)
        self.kept = list(map(figure.dials.position, figure.kept))
        self.plan = plan(figure) | {
            "id": self.model_id,
            "box": self.box.model_id,
            "dials": [[dial.widget.model_id, dial.trait] for dial in figure.dials],
            "limits": [getattr(control, "limit_at", 100) for control in figure.controls.values()],
            "ghosts": self.kept,
            "reuse": bool(figure.ahead),
            # The kernel may be busy with later cells, so the first frame comes unasked.
            "first": self._frame(figure.dials.position(figure.settings)),
        }
        display(self.box)
        for output in outputs:
            publish_display_data(**output)

    def follow(self) -> None:
        """Show what code has set, without waiting to be asked: its cell may go on running."""
        figure = self.figure
        self.kept = list(map(figure.dials.position, figure.kept))
        self._reply([self._frame(figure.dials.position(figure.settings))])
        self._save(figure.settings, figure.kept)

    @traitlets.observe("kept")
    def _keep(self, change: Any) -> None:
        self.figure.kept = self._settings(change.new)

    def _answer(self, request: dict[str, Any], _buffers: object) -> None:
        self.seen = True
        if "save" in request:
            settings, *kept = self._settings(request["save"])
            self._save(settings, kept)
            return
        began, worked = perf_counter(), thread_time()
        if request.get("fresh"):  # a new page holds nothing
            self.send({"frames": [], "forget": self._sent.trim(0)})
        wanted = list(map(as_position, request["wanted"]))
        self._trail.go_to(wanted[0])
        if request["urgent"]:
            self._reply(list(map(self._frame, wanted)), ask=request["ask"], more=True)
            return
        frames: list[dict[str, Any]] = []
        lacking = self._lacking(wanted, request.get("pointed", ()))
        while lacking and (not frames or perf_counter() - began < TURN):
            position, allowed = lacking.pop(0)
            if self.figure.extra_seconds(self.figure.dials.settings(position)) <= allowed:
                frames.append(self._frame(position))
        took = perf_counter() - began
        # Time spent waiting for a processor shows that other learners need it more.
        waited = max(took - (thread_time() - worked) - TURN / 2, 0)
        times = {"took": 1000 * took * bool(lacking), "rest": 10_000 * waited}
        self._reply(frames, ask=request["ask"], more=bool(lacking), **times)

    def _lacking(
        self, wanted: list[Position], pointed: Sequence[int]
    ) -> list[tuple[Position, float]]:
        """The frames to draw, and the seconds that each is worth."""
        if min(self._seconds) > TOO_SLOW:
            return []
        likely = self._trail.likely(pointed)
        # Wanting more than the cache can hold would never end.
        del likely[CACHE_BYTES // 2 // max(self._sent.sizes.values(), default=1) :]
        self._sent.touch([*wanted, *likely])
        return [
            (position, TOO_SLOW if pointed and not rank else TURN)
            for rank, position in enumerate(likely)
            if position not in self._sent.sizes
        ]

    def _frame(self, position: Position) -> dict[str, Any]:
        began = thread_time()
        try:
            frame = self.figure.frame(**self.figure.dials.settings(position))._asdict()
        except Exception as error:
            # JupyterLab hides a callback's error in its log, and the old frame would mislead.
            frame = {"layers": [], "caption": _apology(error).html(), "label": ""}
        self._seconds.append(thread_time() - began)
        return frame | {"at": position}

    def _reply(self, frames: list[dict[str, Any]], **reply: Any) -> None:
        for frame in frames:
            self._sent.sizes[frame["at"]] = sum(map(len, [*frame["layers"], frame["caption"]]))
        self._sent.touch([frame["at"] for frame in frames])
        self.send({"frames": frames, "forget": self._sent.trim(CACHE_BYTES), **reply})

    def _save(self, settings: Settings, kept: Sequence[Settings]) -> None:
        for output in self._saved_outputs(settings, kept):
            publish_display_data(**output, update=True)

    def _saved_outputs(self, settings: Settings, kept: Sequence[Settings]) -> list[dict[str, Any]]:
        with self.figure.artists_in_use:
            try:
                caption = self.figure.paint(settings, kept)
            except Exception as error:
                caption = _apology(error)
                self.figure.picture.wipe()
            still = self.figure.picture.output(self.figure.description)
        note = saved.note(caption, saved.line_of_code(self._expression, settings, kept))
        return [
            output | {"transient": {"display_id": f"{self.model_id}-{number}"}}
            for number, output in enumerate([still, note], start=1)
        ]

    def _settings(self, positions: list[list[Any]]) -> list[Settings]:
        return [self.figure.dials.settings(as_position(position)) for position in positions]


class _Box(ipywidgets.Box):
    def __repr__(self) -> str:
        return ""  # where no widget can be shown, the saved picture stands in


def _apology(error: Exception) -> Caption:
    return Caption(f"Could not draw this. {type(error).__name__}: {error}")


def parts_of(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    """A widget and all that it holds, innermost first. Each stays alive until it is closed."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in filter(None, [*getattr(widget, "children", ()), *parts]):
        yield from parts_of(part)
    yield widget
