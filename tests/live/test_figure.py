import gc
import io
import re
import tracemalloc
from xml.etree import ElementTree

import ipywidgets
import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread

from gdlib import explorers, live
from gdlib.live.gestures import GHOST_COLOURS
from tests.live.figures import line_figure
from tools.build_notebooks import ROOT


def test_the_moving_line_is_where_matplotlib_would_draw_it():
    figure = line_figure().set(height=8)
    svg = ElementTree.fromstring(figure.frame().svg)
    x, y, dx, dy = map(int, re.findall(r"-?\d+", svg.find(".//path").get("d")))
    width, height = figure.picture.size
    drawn = np.array([[x, height - y], [x + dx, height - y - dy]]) / [width, height]
    ax = figure.picture.figure.axes[0]
    expected = (ax.transData - ax.figure.transFigure).transform([[0.25, 8], [0.75, 5]])
    np.testing.assert_allclose(drawn, expected, atol=1e-3)


def test_moving_text_keeps_its_weight_slant_and_alpha_and_stays_text():
    figure, (ax,) = live.subplots(1)
    ax.text(0.5, 0.5, "<b>", weight="bold", style="italic", color="red", alpha=0.2, animated=True)
    text = ElementTree.fromstring(live.LiveFigure(figure, str, "").frame().svg).find(".//text")
    looks = [text.get(name) for name in ("font-weight", "font-style", "fill")]
    assert (text.text, looks) == ("<b>", ["700", "italic", "#ff000033"])


def has(png, colour):
    return (np.abs(imread(io.BytesIO(png)) - colour).max(axis=2) < 0.02).any()


def test_the_still_has_the_line_and_its_ghosts_and_the_background_has_neither():
    figure, ghost = line_figure(), 0.3 + 0.7 * np.array(to_rgb(GHOST_COLOURS[1]))
    assert has(figure.still(), to_rgb("C0")) and not has(figure.still(), ghost)
    assert has(figure.keep().set(height=5).keep().set(height=9).still(), ghost)
    figure.picture.wipe()
    assert not has(figure.picture.png(), to_rgb("C0"))
    assert not has(figure.reset().still(), ghost)


def test_keeping_drops_the_oldest_ghost_and_repeats_none():
    figure = line_figure()
    for height in [0, 1, 2, 3, 4, 5, 5]:
        figure.set(height=height).keep()
    assert [ghost["height"] for ghost in figure.kept] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(("panels", "columns"), [(1, 1), (3, 3), ("AC;BC", 2), ("AB;CC", 1)])
def test_columns_are_cut_between_panels(panels, columns):
    figure, axes = live.subplots(panels)
    for ax in axes:
        ax.set(ylabel="a label", xticks=[0, 1], yticks=[0, 1])
        ax.plot([0, 1], animated=True)
    shown = live.LiveFigure(figure, str, "")
    assert len(shown.picture.columns) == columns
    for (start, end), layer in zip(shown.picture.columns, shown.frame().layers):
        inside = [
            start <= 2 * ax.get_tightbbox().x0 < 2 * ax.get_tightbbox().x1 <= end for ax in axes
        ]
        assert layer.count("<path") == sum(inside) > 0


@pytest.mark.parametrize("name", ["seconds", "keep", "drag"])
def test_an_everyday_word_can_name_a_control(name):
    control = {name: live.slider(name, [1, 2], 1)}
    figure = live.LiveFigure(live.subplots(1)[0], lambda **now: str(now), "Nothing.", **control)
    assert figure.set(**{name: 2}).caption.text == str({name: 2})


def test_a_draw_that_returns_nothing_has_an_empty_caption():
    assert line_figure(lambda height: None).caption.text == ""


@pytest.mark.parametrize(
    ("settings", "words"), [({"height": 2.5}, "height cannot be 2.5"), ({"width": 2}, "no control")]
)
def test_a_wrong_setting_is_named_and_changes_nothing(settings, words):
    figure = line_figure()
    with pytest.raises(ValueError, match=words):
        figure.set(**{"height": 3} | settings)
    assert figure.settings == {"height": 1}


def test_an_error_while_drawing_is_raised_by_set():
    with pytest.raises(ZeroDivisionError):
        line_figure(lambda height: str(1 / (9 - height))).set(height=9)


def test_making_a_figure_leaves_the_learners_settings_alone():
    with matplotlib.rc_context({"font.size": 31, "axes.spines.top": True}):
        before = dict(matplotlib.rcParams.copy())
        line_figure().still()
        explorers.batch_descent().keep().still()
        explorers.mystery(3)
        assert matplotlib.rcParams["font.size"] == 31
        assert dict(matplotlib.rcParams.copy()) == before


def test_a_log_slider_has_round_values_and_marks_the_limit():
    slider = live.log_slider("η", 0.1, 1, 0.35, limit=0.55)
    assert list(slider.options) == [
        *["0.1", "0.12", "0.15", "0.2", "0.25", "0.3", "0.35", "0.4", "0.5"],
        *["0.6 > limit", "0.8 > limit", "1 > limit"],
    ]
    assert 100 * 8 / 11 < slider.limit_at < 100 * 9 / 11


def test_a_slider_takes_the_numbers_that_numpy_makes():
    assert live.slider("k", np.arange(0, 1, 0.1), 0.3).label == "0.3"
    assert live.slider("k", np.linspace(-0.3, 0.3, 7), 0).index == 3
    assert live.slider("k", [1_000_001, 1_000_002], 1_000_001).index == 0
    with pytest.raises(ValueError, match="cannot be 0.35"):
        live.slider("k", np.arange(0, 1, 0.1), 0.35)


def test_memory_is_flat_over_500_frames():
    figure = explorers.batch_descent()

    def memory_after(moves):
        for move in range(moves):
            figure.frame(learning_rate=figure.stops["learning_rate"][move % 25])
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        assert -memory_after(50) + memory_after(500) < 100_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("displays", [0, 2])
def test_closing_frees_every_widget_and_the_figure_still_answers(displays):
    def open_widgets():
        return {
            id(w) for w in gc.get_objects() if issubclass(type(w), ipywidgets.Widget) and w.comm
        }

    before = open_widgets()
    figure = line_figure()
    for _ in range(displays):
        figure.close()
        figure._ipython_display_()
    assert open_widgets() - before
    figure.close()
    assert not open_widgets() - before
    assert figure.set(height=4).caption.text == "Height 4."


def test_the_example_in_the_docs_works():
    page = (ROOT / "docs/live-figures.md").read_text(encoding="utf-8")
    code = re.search(r"(?s)```python\n(.*?)```", page)[1]
    exec(code.replace("live.LiveFigure(", "made = live.LiveFigure("), variables := {})
    before = variables["made"].frame()
    assert variables["made"].set(eta=0.01).frame() != before


def test_an_axis_that_moves_follows_its_limits_and_its_label():
    figure, (ax,) = live.subplots(1)
    ax.xaxis.set_animated(True)

    def draw(end, name):
        ax.set(xlim=(0, end), xlabel=name)

    controls = {
        "end": live.slider("end", [1, 700], 1),
        "name": live.choice("name", ["p", "q"], "p"),
    }
    shown = live.LiveFigure(figure, draw, "", **controls)
    for end, name in [(1, "p"), (700, "p"), (700, "q"), (1, "p")]:
        texts = ElementTree.fromstring(shown.frame(end=end, name=name).svg).findall(".//text")
        assert (float(texts[-2].text), texts[-1].text) == (end, name)
