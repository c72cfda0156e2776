"""A matplotlib renderer for the moving parts of a figure.

matplotlib's own SVG has six decimals, an element for each marker, and ids and styles that leak
into the page around it. This one writes a fraction of the bytes, and can stand inline in HTML.
"""

from collections.abc import Iterable
from html import escape
from itertools import groupby
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import weight_dict
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

Element = tuple[tuple[int, ...], str]  # the box that clips it, and its SVG

UNITS = 2  # whole SVG units to one pixel of the figure
ANCHORS = {"left": ("start", 0.0), "center": ("middle", 0.5), "right": ("end", 1.0)}


class InlineRenderer(RendererBase):
    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self.dpi = figure.dpi
        self.width, self.height = figure.bbox.size
        self.to_svg = Affine2D().translate(0, -self.height).scale(UNITS, -UNITS)
        self.box = (0, 0, round(self.width * UNITS), round(self.height * UNITS))
        self.elements: list[Element] = []
        self._axes_drawn: dict[str, list[Element]] = {}

    def render(self, artists: Iterable[Artist]) -> str:
        self.elements = []
        for artist in artists:
            if isinstance(artist, Axis):
                self._draw_axis(artist)
            else:
                artist.draw(self)
        # A nested <svg> clips its contents, and needs no id.
        return "".join(
            f'<svg x="{x}" y="{y}" width="{w}" height="{h}" viewBox="{x} {y} {w} {h}">'
            f"{''.join(element for _, element in group)}</svg>"
            for (x, y, w, h), group in groupby(self.elements, key=lambda item: item[0])
        )

    def _draw_axis(self, axis: Axis) -> None:
        """Laying out ticks takes longer than all the rest of a frame, and they seldom change."""
        places = axis.get_majorticklocs().tolist()
        words = [axis.label.get_text(), *axis.get_major_formatter().format_ticks(places)]
        texts = [axis.label, *(tick.label1 for tick in axis.get_major_ticks(len(places)))]
        looks = [(text.get_fontsize(), text.get_color()) for text in texts]
        state = str([id(axis), axis.axes.viewLim.bounds, places, words, looks])
        if state not in self._axes_drawn:
            if len(self._axes_drawn) > 100:
                self._axes_drawn.clear()
            first = len(self.elements)
            axis.draw(self)
            self._axes_drawn[state] = self.elements[first:]
        else:
            self.elements += self._axes_drawn[state]

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        x, y, w, h = self._clip_box(gc)
        is_line = rgbFace is None
        path = path.cleaned(
            transform + self.to_svg,
            remove_nans=True,
            clip=(x, y, x + w, y + h) if is_line else None,
            simplify=is_line and path.should_simplify,
        )
        points, codes = np.asarray(path.vertices)[:-1], np.asarray(path.codes)[:-1]
        starts = np.flatnonzero(codes == Path.MOVETO)
        outline = ""
        for start, end in zip(starts, [*starts[1:], len(codes)]):
            closed = int(codes[end - 1] == Path.CLOSEPOLY)
            outline += "M{} {}l".format(*(moves := _moves(points[start : end - closed]))[:2])
            outline += (" ".join(moves[2:]) or "0 0").replace(" -", "-") + "z" * closed
        paint = "" if is_line else f' fill="{to_hex(rgbFace, keep_alpha=True)}"'
        if gc.get_linewidth():
            paint += self._stroke(gc.get_rgb(), self._units(gc.get_linewidth()))
        if (dashes := gc.get_dashes()[1]) is not None:
            lengths = " ".join(f"{self._units(dash):.0f}" for dash in np.ravel(dashes))
            paint += f' stroke-dasharray="{lengths}"'
        if outline:
            self._add(gc, f'<path d="{outline}"{paint}/>')

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        if rgbFace is None or not np.array_equal(marker_path.vertices, Path.unit_circle().vertices):
            super().draw_markers(gc, marker_path, marker_trans, path, trans, rgbFace)
            return
        # A stroke of no length with round ends is a dot, so one path holds all the dots.
        points = (trans + self.to_svg).transform(path.vertices)
        moves = _moves(points[((points >= 0) & (points <= self.box[2:])).all(axis=1)])
        dots = "".join(f"m{dx} {dy}h0" for dx, dy in zip(moves[::2], moves[1::2]))
        face = 2 * marker_trans.get_matrix()[0, 0] * UNITS
        edge = self._units(gc.get_linewidth())
        discs = [(gc.get_rgb(), face + edge)] if edge else []
        if not edge or to_hex(rgbFace) != to_hex(gc.get_rgb()):
            discs.append((rgbFace, face - edge))
        for color, diameter in discs:
            self._add(gc, f'<path d="{dots}"{self._stroke(color, diameter)} class="gd-dots"/>')

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        # The browser sets the text in its own fonts, so hold it by the side that it is aligned on.
        anchor, share = ANCHORS[
            mtext.get_horizontalalignment() if mtext and not angle else "center"
        ]
        along = share * self.get_text_width_height_descent(s, prop, False)[0] * UNITS
        font = f'font-size="{self._units(prop.get_size_in_points()):.0f}"'
        if (weight := weight_dict.get(prop.get_weight(), prop.get_weight())) != 400:
            font += f' font-weight="{weight}"'
        if prop.get_style() != "normal":
            font += f' font-style="{prop.get_style()}"'
        if (family := prop.get_family()[0]) in ("serif", "monospace"):
            font += f' font-family="{family}"'
        self._add(
            gc,
            f'<text transform="translate({x * UNITS:.0f} {y * UNITS:.0f})rotate({-angle:g})" '
            f'x="{along:.0f}" text-anchor="{anchor}" {font} '
            f'fill="{to_hex(gc.get_rgb(), keep_alpha=True)}">{escape(s)}</text>',
        )

    def get_text_width_height_descent(
        self, s: str, prop: Any, ismath: Any
    ) -> tuple[float, float, float]:
        if ismath:
            return super().get_text_width_height_descent(s, prop, ismath)
        em = self.points_to_pixels(prop.get_size_in_points())
        return em * sum(1 if east_asian_width(c) in "WF" else 0.6 for c in s), em, em * 0.22

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def _units(self, points: float) -> float:
        return self.points_to_pixels(points) * UNITS

    def _stroke(self, color: Any, width: float) -> str:
        return f' stroke="{to_hex(color, keep_alpha=True)}" stroke-width="{width:.1f}"'

    def _clip_box(self, gc: GraphicsContextBase) -> tuple[int, ...]:
        if (clip := gc.get_clip_rectangle()) is None:
            return self.box
        x, y, w, h = clip.bounds
        return tuple(round(length * UNITS) for length in (x, self.height - y - h, w, h))

    def _add(self, gc: GraphicsContextBase, element: str) -> None:
        self.elements.append((self._clip_box(gc), element))


def _moves(points: np.ndarray) -> list[str]:
    """The first point, then each step from one to the next: fewer digits than the points."""
    rounded = np.rint(points.clip(-1e6, 1e6)).astype(int)
    rounded[1:] -= rounded[:-1].copy()
    return list(map(str, rounded.ravel().tolist()))
