import gc
import io
import re
import tracemalloc
from xml.etree import ElementTree

import ipywidgets
import numpy as np
import pytest
from matplotlib.image import imread

from gdlib import explorers, live
from tools.build_notebooks import ROOT


def line_figure(draw_hook=lambda height: "Drawn."):
    figure, (ax,) = live.subplots(1)
    ax.set(xlim=(0, 1), ylim=(0, 10))
    (line,) = ax.plot([], [], animated=True)

    def draw(height):
        line.set_data([0.25, 0.75], [height, 5])
        return draw_hook(height)

    return live.LiveFigure(figure, draw, "A line.", height=live.slider("height", range(10), 1))


def test_the_moving_line_is_where_matplotlib_would_draw_it():
    figure = line_figure().set(height=8)
    svg = ElementTree.fromstring(figure.picture.moving_layer())
    x, y, dx, dy = map(int, re.findall(r"-?\d+", svg.find(".//path").get("d")))
    width, height = map(int, svg.get("viewBox").split()[2:])
    drawn = np.array([[x, height - y], [x + dx, height - y - dy]]) / [width, height]
    ax = figure.picture.figure.axes[0]
    expected = (ax.transData - ax.figure.transFigure).transform([[0.25, 8], [0.75, 5]])
    np.testing.assert_allclose(drawn, expected, atol=1e-3)


def test_the_still_has_the_moving_line_and_the_background_does_not():
    from base64 import b64decode

    def has_colour(png):
        return np.ptp(imread(io.BytesIO(png))[..., :3], axis=2).max() > 0.3

    figure = line_figure()
    bundle, _ = figure._repr_mimebundle_()
    assert has_colour(bundle["image/png"])
    assert not has_colour(b64decode(figure.picture.background))
    assert bundle["text/plain"] == "A line.\nDrawn."


def test_a_move_or_a_reset_is_one_frame():
    figure, frames = explorers.mini_batch(), []
    figure.frame.observe(frames.append, "value")
    figure.controls["batch_size"].value = 50
    figure.controls["learning_rate"].value = 0.1
    figure.reset()
    assert len(frames) == 3


def test_an_error_while_drawing_replaces_the_picture_and_is_raised():
    def fail_at_nine(height):
        if height == 9:
            raise RuntimeError("<b>nine</b>")
        return "Drawn."

    figure = line_figure(fail_at_nine)
    with pytest.raises(RuntimeError):
        figure.controls["height"].value = 9
    assert "&lt;b&gt;nine" in figure.frame.value and "<path" not in figure.frame.value
    assert "<path" in figure.set(height=2).frame.value


def test_a_log_slider_has_round_values_and_marks_the_limit():
    slider = live.log_slider("η", 0.1, 1, 0.35, limit=0.55)
    assert list(slider.options) == [
        *["0.1", "0.12", "0.15", "0.2", "0.25", "0.3", "0.35", "0.4", "0.5"],
        *["0.6 > limit", "0.8 > limit", "1 > limit"],
    ]


def test_memory_is_flat_over_500_moves():
    figure = explorers.batch_descent()
    slider = figure.controls["learning_rate"]

    def memory_after(moves):
        for move in range(moves):
            slider.index = move % 25
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        assert -memory_after(50) + memory_after(500) < 100_000
    finally:
        tracemalloc.stop()


def test_closing_frees_every_widget():
    registry = ipywidgets.widgets.widget._instances
    before = set(registry)
    figure = explorers.stochastic_descent()
    assert set(registry) > before
    figure.close()
    assert set(registry) == before


def test_the_example_in_the_docs_works():
    page = (ROOT / "docs/changing-a-lesson.md").read_text(encoding="utf-8")
    code = re.search(r"(?s)## Make a live figure.*?```python\n(.*?)```", page)[1]
    exec(code.replace("live.LiveFigure(", "made = live.LiveFigure("), variables := {})
    before = variables["made"].frame.value
    assert variables["made"].set(eta=0.01).frame.value != before
