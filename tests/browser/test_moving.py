"""The picture follows the controls, and never stands beside values that are not its own."""

import re

import pytest
from playwright.sync_api import expect

from gdlib import explorers
from tests.browser.looking import (
    CAPTION,
    IMPORT,
    button,
    count_requests,
    expect_frame,
    kernel_suspended,
    nudge,
    outlines,
    wait_until_quiet,
)
from tools.lab import command, drag, handle, run_all, show_cell


def test_dragging_both_sliders_in_lesson_07(lab):
    with lab.open("notebooks/07_mini_batch.ipynb") as page:
        run_all(page)
        output = show_cell(page, "explorers.mini_batch(")
        twin = explorers.mini_batch()
        expect_frame(output, twin)
        output.evaluate(
            """output => {
                window.seen = [];
                const look = () => {
                    const curve = output.querySelector(".gd-frame .gd-curve path");
                    seen.push([output.querySelector(".gd-picture").offsetTop, curve?.outerHTML]);
                    requestAnimationFrame(look);
                };
                look();
            }"""
        )
        for name, label, to in [("batch_size", "batch", 0.8), ("learning_rate", "learning", 0.2)]:
            before, slider = output.locator(".gd-picture").screenshot(), handle(output, label)
            drag(page, slider, to)
            twin.controls[name].index = round(float(slider.get_attribute("aria-valuenow")))
            expect_frame(output, twin)  # with the button still down
            page.mouse.up()
            assert output.locator(".gd-picture").screenshot() != before
        places, lines = map(set, zip(*page.evaluate("seen")))
        assert len(places) == 1 and None not in lines and len(lines) > 2


def test_frames_ahead_need_no_kernel_and_a_missing_one_is_said_to_be_missing(lab):
    with lab.open(lab.write("ahead.ipynb", IMPORT, "explorers.fit_by_hand()")) as page:
        count_requests(page)
        run_all(page)
        twin, figure = explorers.fit_by_hand(), page.locator(".gd-live")
        expect_frame(figure, twin)
        assert wait_until_quiet(page) > 0
        with kernel_suspended(page):
            for name in ["intercept", "slope"]:
                handle(figure, name).press("ArrowRight")
                expect_frame(figure, nudge(twin, **{name: 1}))
            for name in ["intercept", "slope"]:
                handle(figure, name).press("Home")
                twin.controls[name].index = 0
            expect(figure.locator(".gd-status")).to_have_text("Drawing…")
            expect(figure.locator(".gd-frame path:visible, .gd-caption:visible")).to_have_count(0)
            expect(figure.locator(".gd-status")).to_contain_text("run this cell again")
        expect_frame(figure, twin)
        expect(figure.locator(".gd-status")).to_be_empty()


@pytest.mark.parametrize("reach", ["hover", "focus"])
def test_the_button_in_reach_is_drawn_before_it_is_pressed(lab, reach):
    cell = """from gdlib import live
choice = live.choice("k", range(300), 0)  # more than are ever drawn ahead
live.LiveFigure(live.subplots(1)[0], lambda k: f"k is {k}.", "Nothing.", ["k"], k=choice)"""
    with lab.open(lab.write("reach.ipynb", cell), height=2000) as page:
        count_requests(page)
        run_all(page)
        expect(page.locator(CAPTION)).to_have_text("k is 0.")
        wait_until_quiet(page)
        getattr(button(page, "290"), reach)()
        wait_until_quiet(page)
        with kernel_suspended(page):
            button(page, "290").press("Space")
            expect(page.locator(CAPTION)).to_have_text("k is 290.")


def test_a_figure_out_of_sight_asks_for_nothing(lab):
    cells = IMPORT, "explorers.fit_by_hand()", "print('\\n' * 60)", "print('the end')"
    with lab.open(lab.write("sight.ipynb", *cells)) as page:
        run_all(page)
        count_requests(page)
        handle(show_cell(page, "fit_by_hand"), "slope").press("End")
        show_cell(page, "the end")
        while_hidden = wait_until_quiet(page)
        show_cell(page, "fit_by_hand")
        assert wait_until_quiet(page) > while_hidden


def test_no_frame_is_asked_for_until_the_cells_have_run_or_failed(lab):
    wait = "import os, time\nwhile not os.path.exists('go'):\n    time.sleep(0.05)"
    cells = IMPORT, "explorers.fit_by_hand()", wait, "1 / 0", "print('never run')"
    with lab.open(lab.write("busy.ipynb", *cells), height=1200) as page:
        count_requests(page)
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
        expect(page.locator(CAPTION)).to_be_in_viewport()
        assert wait_until_quiet(page) == 0
        (lab.folder / "go").touch()
        expect(page.locator(".jp-Notebook")).to_contain_text("ZeroDivisionError")
        assert wait_until_quiet(page) > 0


def test_a_draw_that_reads_other_variables_is_never_replayed(lab):
    cell = """from gdlib import live
figure, _ = live.subplots(1)
calls = []
def draw(k):
    calls.append(k)
    return f"k is {k}, at visit {calls.count(k) if k == 1 else 0}"
live.LiveFigure(figure, draw, "Nothing.", k=live.slider("k", range(3), 0))"""
    with lab.open(lab.write("impure.ipynb", cell)) as page:
        run_all(page)
        seen = set()
        for _ in range(2):
            handle(page, "k").press("ArrowRight")
            expect(page.locator(CAPTION)).to_contain_text("k is 1")
            seen.add(page.locator(CAPTION).inner_text())
            handle(page, "k").press("ArrowLeft")
            expect(page.locator(CAPTION)).to_contain_text("k is 0")
        assert len(seen) == 2


@pytest.mark.parametrize("where", ["lab", "distant_lab"])
def test_reset_during_play_goes_all_the_way_back(request, where):
    lab = request.getfixturevalue(where)
    with lab.open(lab.write("play.ipynb", IMPORT, "explorers.batch_descent()")) as page:
        run_all(page)
        figure, twin = page.locator(".gd-live"), explorers.batch_descent()
        for _ in range(4):
            button(figure, "Play").click()  # at the last step, so it starts again
            expect(page.locator(CAPTION)).to_contain_text(re.compile(r"Step ([3-9]|[1-4]\d)\b"))
            button(figure, "Reset").click()
            page.wait_for_timeout(600)  # for any late message
            expect(handle(figure, "steps")).to_have_attribute("aria-valuenow", "60.0", timeout=1)
            expect_frame(figure, twin)


def test_playback_survives_an_interrupt(lab):
    cell = "explorers.batch_descent().set(step=30)"
    with lab.open(lab.write("interrupt.ipynb", IMPORT, cell)) as page:
        run_all(page)
        button(page, "Play").click()
        expect(button(page, "Pause")).to_be_visible()
        command(page, "notebook:interrupt-kernel")
        expect_frame(page.locator(".gd-live"), explorers.batch_descent())
        expect(button(page, "Play")).to_be_visible()


def test_keep_leaves_labelled_ghosts_and_reset_clears_them(lab):
    with lab.open(lab.write("keep.ipynb", IMPORT, "explorers.first_descent()")) as page:
        run_all(page)
        figure, twin, kept = page.locator(".gd-live"), explorers.first_descent(), []
        for _ in range(3):
            button(figure, "Keep").dblclick()
            kept.append(twin.frame())
            handle(figure, "learning").press("ArrowRight")
            expect_frame(figure, nudge(twin, learning_rate=1))
        expect(figure.locator(".gd-ghost text")).to_have_text([frame.label for frame in kept])
        for ghost, frame in zip(figure.locator(".gd-ghost").all(), kept):
            curve = re.search(r'<g class="gd-curve">.*?</g>', frame.svg)[0]
            assert outlines(ghost.inner_html()) == outlines(curve) != []
        button(figure, "Reset").click()
        expect(figure.locator(".gd-ghost")).to_have_count(0)


def on_screen(figure, twin, name, value):
    """Where the page shows the place that a drag gives to this value."""
    (gesture,) = (drag for drag in twin.draggable if name in drag.places)
    ((x, y),) = twin.picture.points(gesture.ax, [gesture.places[name](value)])
    left, top, right, bottom = twin.picture.box(gesture.ax)
    order = sorted(twin.draggable, key=lambda drag: drag.ax.bbox.x0)
    area = figure.locator(".gd-drag").nth(order.index(gesture))
    area.scroll_into_view_if_needed()
    box = area.bounding_box()
    return (
        box["x"] + box["width"] * (x - left) / (right - left),
        box["y"] + box["height"] * (y - top) / (bottom - top),
    ), box


@pytest.mark.parametrize(("width", "touch"), [(1280, False), (800, True)])
def test_dragging_the_picture_moves_the_sliders(lab, width, touch):
    targets = {
        "fit_by_hand": {"intercept": 3.85, "slope": 0.46},
        "batch_descent": {"step": 12},
        "sine_landscape": {"start": 2.5},
    }
    cells = [f"explorers.{name}()" for name in targets]
    with lab.open(lab.write("drag.ipynb", IMPORT, *cells), width, 1400, touch=touch) as page:
        run_all(page)
        for name, settings in targets.items():
            figure, twin = show_cell(page, name), getattr(explorers, name)()
            expect_frame(figure, twin)
            places = [on_screen(figure, twin, *setting) for setting in settings.items()]
            box = places[0][1]
            start = box["x"] + 0.9 * box["width"], box["y"] + box["height"] / 2
            end = places[0][0][0], places[1][0][1] if len(places) > 1 else start[1]
            (slide_finger if touch else slide_mouse)(page, start, end)
            expect_frame(figure, twin.set(**settings))


def test_turning_lesson_02s_arrow(lab):
    with lab.open(lab.write("turn.ipynb", IMPORT, "explorers.slope_by_direction()")) as page:
        run_all(page)
        figure, twin = page.locator(".gd-live"), explorers.slope_by_direction()
        expect_frame(figure, twin)
        twin.draggable = twin.draggable[:1]
        start, end = (on_screen(figure, twin, "direction", angle)[0] for angle in (100, 225))
        slide_mouse(page, start, end)
        expect_frame(figure, twin.set(direction=225))
        expect(figure.locator(".widget-readout")).to_have_text("225°")


def test_a_drag_that_outruns_the_kernel_is_still_seen_to_move(distant_lab):
    with distant_lab.open(
        distant_lab.write("fast.ipynb", IMPORT, "explorers.fit_by_hand()")
    ) as page:
        run_all(page)
        figure, twin = page.locator(".gd-live"), explorers.fit_by_hand()
        expect_frame(figure, twin)
        box = figure.locator(".gd-drag").bounding_box()
        page.mouse.move(box["x"] + 1, box["y"] + 1)
        page.mouse.down()
        captions = set()
        for share in range(2, 60):  # to a new setting each time, far from those drawn ahead
            page.mouse.move(box["x"] + box["width"] * share / 60, box["y"] + 1 + 20 * (share % 2))
            page.wait_for_timeout(20)
            captions.add(figure.locator(".gd-caption").text_content())
        assert len(captions) > 3


def slide_mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=8)
    page.mouse.up()


def slide_finger(page, start, end):
    session = page.context.new_cdp_session(page)
    for share in [0, 0.25, 0.5, 0.75, 1]:
        point = {axis: a + share * (b - a) for axis, a, b in zip("xy", start, end)}
        kind = "touchMove" if share else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("notebook_7", [False, True], ids=["JupyterLab", "Notebook 7"])
def test_two_figures_by_keyboard(lab, notebook_7):
    name = lab.write("two.ipynb", IMPORT, "explorers.first_descent()", "explorers.batch_descent()")
    with lab.open(name, width=900, height=1600, notebook_7=notebook_7) as page:
        run_all(page)
        first, second = page.locator(".gd-live").nth(0), page.locator(".gd-live").nth(1)
        twin = explorers.batch_descent()
        expect_frame(second, twin)
        second.get_by_role("slider", name="learning rate").focus()
        for key in ["ArrowRight", "ArrowRight", "Tab", "ArrowLeft"]:
            page.keyboard.press(key)
        expect_frame(second, nudge(twin, learning_rate=2, step=-1))
        expect_frame(first, explorers.first_descent())
        button(second, "Reset").press("Enter")
        expect_frame(second, twin.reset())
        readout = first.locator(".widget-readout")
        before = readout.inner_text()
        readout.click(force=True)
        page.keyboard.type("7")
        expect(readout).to_have_text(before)  # typing would change the number but not the picture
