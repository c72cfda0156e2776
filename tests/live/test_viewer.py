"""The kernel's end of the viewer, asked as the browser asks."""

import json
import random
from itertools import product

import ipywidgets
import numpy as np
import pytest

from gdlib import live
from gdlib.live import ahead, saved, viewer
from tests.live.figures import line_figure


class Browser:
    def __init__(self, figure):
        self.cache, self.viewer = {}, viewer.Viewer(figure)
        self.viewer.send = self.receive

    def receive(self, reply):
        self.reply = json.loads(json.dumps(reply))
        for position in self.reply["forget"]:
            del self.cache[str(position)]
        self.cache |= {str(frame["at"]): frame for frame in self.reply["frames"]}

    def ask(self, position, urgent=False, **more):
        request = {"ask": 1, "wanted": [position], "urgent": urgent, **more}
        self.viewer._answer(request, [])
        return self.reply

    def fill(self, position):
        self.ask(position, urgent=True)
        assert any(not self.ask(position)["more"] for _ in range(1000)), "it never stops"


def many_controls(ahead):
    return line_figure(
        lambda height, **others: f"{height} {list(others.values())}",
        ahead,
        on=live.tick_box("on"),
        kind=live.choice("kind", ["a", "b", "c"], "b"),
        some=live.Several("some", ["x", "y"], ["y"]),
        free=ipywidgets.FloatSlider(0.5),
        span=ipywidgets.SelectionRangeSlider(options=[5, 6, 7], value=(5, 6)),
    )


def test_every_kind_of_control_has_a_place_that_the_browser_can_name():
    figure = many_controls([])
    assert figure.dials.position(figure.settings) == (1, 0, 1, 0, 1, 0.5, (0, 1))
    (frame,) = Browser(figure).ask([4, 1, 2, 1, 1, 2.5, [1, 2]], urgent=True)["frames"]
    words = "4 [True, 'c', ('x', 'y'), 2.5, (6, 7)]"
    assert frame["caption"] == live.Caption(words).html()


def test_only_the_controls_named_are_drawn_ahead():
    browser = Browser(many_controls(["on", "kind"]))
    browser.fill([1, 0, 1, 0, 1, 0.5, [0, 1]])
    drawn = sorted(frame["at"] for frame in browser.cache.values())
    assert drawn == [[1, on, kind, 0, 1, 0.5, [0, 1]] for on, kind in product(range(2), range(3))]


def test_a_list_with_nothing_chosen_still_gets_its_frames():
    kind = ipywidgets.Dropdown(options=["a", "b"], value=None)
    browser = Browser(line_figure(lambda height, kind: str(kind), ["kind"], kind=kind))
    for place, words in [(None, "None"), (1, "b")]:
        (frame,) = browser.ask([1, place], urgent=True)["frames"]
        assert frame["caption"] == live.Caption(words).html()


def test_a_new_page_is_sent_everything_again():
    browser = Browser(line_figure())
    browser.fill([1])
    assert browser.ask([1])["frames"] == []
    assert browser.ask([1], fresh=True)["frames"]


def test_the_cache_is_bounded_and_holds_the_neighbours(monkeypatch):
    monkeypatch.setattr(viewer, "CACHE_BYTES", 8000)
    other = live.slider("other", range(50), 0)
    browser = Browser(line_figure(lambda height, other: "", ["height", "other"], other=other))
    for place in range(1, 49, 6):
        browser.fill([5, place])
        held = sum(len("".join(f["layers"]) + f["caption"]) for f in browser.cache.values())
        assert held <= 8000
        assert {str(near) for near in ([4, place], [5, place + 1])} <= set(browser.cache)


def test_slow_frames_are_not_drawn_ahead(monkeypatch):
    clock = [0]
    for timer in ("thread_time", "perf_counter"):
        monkeypatch.setattr(viewer, timer, lambda: clock[0])
    browser = Browser(line_figure(lambda height: clock.insert(0, clock[0] + 0.06)))
    browser.fill([1])
    assert len(browser.cache) <= 3


def test_a_turn_ends_when_its_time_is_up(monkeypatch):
    clock = [0]
    monkeypatch.setattr(viewer, "perf_counter", lambda: clock[0])
    reply = Browser(line_figure(lambda height: clock.insert(0, clock[0] + 0.01))).ask([1])
    assert len(reply["frames"]) == 2 and reply["more"]


def test_an_error_while_drawing_replaces_the_picture_and_stays_text():
    browser = Browser(line_figure(lambda height: {1: "Drawn."}[height if height < 9 else "<b>"]))
    (frame,) = browser.ask([9], urgent=True)["frames"]
    assert (
        frame["layers"] == [] and "KeyError" in frame["caption"] and "<b>" not in frame["caption"]
    )


@pytest.mark.parametrize("seed", range(20))
def test_frames_ahead_start_with_every_neighbour_and_repeat_none(seed):
    rng = random.Random(seed)
    sizes = [rng.randint(2, 90) for _ in range(rng.randint(1, 5))]
    here = tuple(map(rng.randrange, sizes))
    trail = ahead.Trail(sizes, "abcde"[: len(sizes)])
    trail.go_to(tuple(map(rng.randrange, sizes)))
    trail.go_to(here)
    order = trail.likely()
    assert len(set(order)) == len(order) <= ahead.MOST_AHEAD and here not in order
    neighbours = sum((at > 0) + (at < n - 1) for n, at in zip(sizes, here))
    assert (np.abs(np.subtract(order[: 2 * len(sizes)], here)).sum(axis=1) == 1).sum() == neighbours


def test_each_control_is_expected_to_carry_on_the_way_that_it_last_went():
    trail = ahead.Trail([2, 9, 9], "abc")
    for position in [(0, 5, 5), (0, 4, 5), (0, 4, 6)]:
        trail.go_to(position)
    assert trail.likely()[:5] == [(0, 4, 7), (0, 3, 6), (1, 4, 6), (0, 4, 5), (0, 5, 6)]


def ticked(position):
    return [box for box, is_on in enumerate(position[1:]) if is_on]


def test_many_tick_boxes_count_as_one_control_and_the_next_box_is_likeliest():
    trail = ahead.Trail([9, *[2] * 20], "a" + "b" * 20)
    for boxes in [(), (7,), (7, 6)]:
        trail.go_to((4, *(int(box in boxes) for box in range(20))))
    order = trail.likely()
    assert ticked(order[0]) == [5, 6, 7] and [order[1][0], order[3][0]] == [5, 3]
    assert len({position for position in order[:22] if position[0] == 4}) == 20


def test_the_button_that_is_pointed_at_comes_first():
    trail = ahead.Trail([9, *[2] * 20], "a" + "b" * 20)
    trail.go_to((4, *[0] * 20))
    assert ticked(trail.likely([1, 13])[0]) == [13]
    assert trail.likely([0, 8])[0] == (8, *[0] * 20)
    assert trail.likely([0, -1])[0] == (5, *[0] * 20)


def test_a_list_with_nothing_chosen_has_its_options_drawn_ahead():
    empty = ipywidgets.Dropdown(options=["a", "b"], value=None)
    browser = Browser(line_figure(lambda height, kind: str(kind), ["kind"], kind=empty))
    browser.fill([0, None])
    assert sorted(browser.cache) == ["[0, 0]", "[0, 1]", "[0, None]"]


def test_a_slow_frame_is_drawn_ahead_only_if_pointed_at_and_a_very_slow_one_never():
    guesses = {"here": 0, "quick": 0.005, "slow": 0.04, "very slow": 0.2}
    kind = live.choice("kind", list(guesses), "here")
    figure = line_figure(lambda height, kind: kind, ["kind"], kind=kind)
    figure.extra_seconds = lambda settings: guesses[settings["kind"]]
    browser = Browser(figure)
    browser.fill([0, 0])
    assert sorted(browser.cache) == ["[0, 0]", "[0, 1]"]
    assert browser.ask([0, 0], pointed=[1, 3])["frames"] == []
    assert [frame["at"] for frame in browser.ask([0, 0], pointed=[1, 2])["frames"]] == [[0, 2]]


def test_the_line_of_code_brings_back_the_settings_and_the_ghosts():
    def make():
        rate = live.slider("rate", [*np.arange(0, 1, 0.1), np.inf], 0)
        some = live.Several("some", ["it's", 'a "b"'], [])
        return line_figure(lambda height, **_: "", rate=rate, some=some)

    left = make().set(rate=np.inf).keep().set(rate=0.3, some=('a "b"', "it's")).keep().set(height=7)
    again = eval(saved.line_of_code("make()", left.settings, left.kept))
    assert (again.settings, again.kept) == (left.settings, left.kept)
