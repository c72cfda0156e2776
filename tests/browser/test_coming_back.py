"""Saving, reloading, restarting and reopening."""

import io
import re
from base64 import b64decode
from contextlib import suppress

import nbformat
import numpy as np
import pytest
from matplotlib.image import imread
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from gdlib import explorers
from tests.browser.looking import CAPTION, ERRORS, IMPORT, button, expect_frame, nudge
from tools.lab import NOTEBOOK, command, finish, handle, run_all, show_cell, wait_for_kernel

CELL = "explorers.first_descent()"


def expect_saved(lab, page, name, twin):
    """The file holds the twin's picture and caption, once, and code that makes them again."""
    outputs = []
    for _ in range(100):
        page.wait_for_timeout(200)
        with suppress(nbformat.reader.NotJSONError):  # the server is writing it
            outputs = [out.data for out in nbformat.read(lab.folder / name, 4).cells[1].outputs]
        if outputs and outputs[-1]["text/plain"].startswith(twin.caption.text):
            break
    assert outputs[-1]["text/plain"].startswith(twin.caption.text)
    (picture,) = (b64decode(data["image/png"]) for data in outputs if "image/png" in data)
    again = eval(outputs[-1]["text/plain"].splitlines()[-1])
    assert (again.settings, again.kept) == (twin.settings, twin.kept)
    difference = imread(io.BytesIO(picture)) - imread(io.BytesIO(twin.still()))
    assert np.mean(np.abs(difference) > 0.2) < 1e-4


def expect_still(page, twin):
    expect(page.locator(".gd-note:visible")).to_contain_text(twin.caption.text)
    expect(page.locator(".gd-note:visible")).to_contain_text("Run the cell")
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(1)
    expect(page.locator(".noUi-handle:visible")).to_have_count(0)
    assert "widget" not in page.locator(".jp-Notebook").inner_text()


@pytest.mark.parametrize(
    ("where", "notebook_7"), [("lab", False), ("distant_lab", False), ("lab", True)]
)
def test_the_file_shows_the_figure_as_it_was_left(request, where, notebook_7):
    lab, twin = request.getfixturevalue(where), explorers.first_descent()
    name = lab.write(f"saved-{where}-{notebook_7}.ipynb", IMPORT, CELL)
    with lab.open(name, notebook_7=notebook_7) as page:
        run_all(page)
        button(page, "Keep").click()
        expect(page.locator(".jp-RenderedImage:visible, .gd-note:visible")).to_have_count(0)
        for _ in range(13):
            handle(page, "learning").press("ArrowRight")
        page.keyboard.press("Control+s")  # at once, from the slider
        assert nudge(twin.keep(), learning_rate=13).caption.reached
        expect_saved(lab, page, name, twin)

        page.reload()  # the kernel runs on
        wait_for_kernel(page)
        expect_frame(page.locator(".gd-live"), twin)
        expect(page.locator(".gd-ghost")).to_have_count(1)
        handle(page, "learning").press("End")
        command(page, "docmanager:save")
        expect_saved(lab, page, name, twin.set(learning_rate=1))
        if where == "lab" and not notebook_7:
            exported, _ = HTMLExporter().from_filename(lab.folder / name)
            assert len(re.findall(r"<img[^>]*data:image/png", exported)) == 1
            assert exported.count("keep().set(learning_rate=1.0)") == 1
    with lab.open(name, notebook_7=notebook_7) as page:  # the next day
        expect_still(page, twin)
        run_all(page)
        expect_frame(page.locator(".gd-live"), twin.reset())


def test_a_reload_before_saving_leaves_no_old_picture_behind(lab):
    name, twin = lab.write("reload.ipynb", IMPORT, CELL), explorers.first_descent()
    with lab.open(name) as page:
        run_all(page)
        handle(page, "learning").press("End")
        command(page, "docmanager:save")
        expect_saved(lab, page, name, twin.set(learning_rate=1))
        button(page, "Reset").click()
        expect(page.locator(".gd-note")).to_contain_text(twin.reset().caption.text)
        page.on("dialog", lambda leave: leave.accept())
        page.reload()
        wait_for_kernel(page)
        expect_frame(page.locator(".gd-live"), twin)
        command(page, "docmanager:save")
        expect_saved(lab, page, name, twin)


def test_a_notebook_that_is_handed_in_shows_its_picture_to_the_teacher(lab):
    name = lab.write("handed.ipynb", IMPORT, CELL + ".set(learning_rate=0.4)")
    twin = explorers.first_descent().set(learning_rate=0.4)
    with lab.open(name) as page:
        run_all(page)
        expect(page.locator(CAPTION)).to_be_visible()
        command(page, "docmanager:save")
        expect_saved(lab, page, name, twin)
    handed_in = nbformat.read(lab.folder / name, 4)
    handed_in.metadata["author"] = "another"  # so it is no longer trusted here
    nbformat.write(handed_in, lab.folder / name)
    with lab.open(name) as page:
        expect_still(page, twin)


@pytest.mark.parametrize("ending", ["restartKernel()", "shutdown()"])
def test_when_the_kernel_goes_the_figure_says_that_its_cell_needs_running(lab, ending):
    with lab.open(lab.write("restart.ipynb", IMPORT, "explorers.fit_by_hand()")) as page:
        run_all(page)
        twin = nudge(explorers.fit_by_hand(), slope=1)
        handle(page, "slope").press("ArrowRight")
        expect(page.locator(".gd-note")).to_contain_text(twin.caption.text)
        finish(page, f"{NOTEBOOK}.sessionContext.{ending}")
        expect_still(page, twin)
        if ending == "restartKernel()":
            wait_for_kernel(page)
            run_all(page)
            handle(page, "slope").press("ArrowRight")
            expect_frame(page.locator(".gd-live"), twin)


def test_running_a_cell_again_frees_its_last_figure(lab):
    census = (
        "import gc, ipywidgets, matplotlib\ngc.collect()\n"
        "print(len(ipywidgets.widgets.widget._instances), 'widgets,',"
        " sum(type(item) is matplotlib.figure.Figure for item in gc.get_objects()), 'figures')"
    )
    # IPython's _, __ and ___ hold the last three results.
    cells = IMPORT, "explorers.batch_descent()", "1", "2", "3", census
    with lab.open(lab.write("again.ipynb", *cells), height=1200) as page:
        counts = set()
        for _ in range(4):
            run_all(page)
            button(page, "Play").click()
            counts.add(show_cell(page, "gc.collect").inner_text())
        (count,) = counts
        assert "1 figures" in count


def test_a_figure_kept_from_an_earlier_run_of_its_cell_still_works(lab):
    make = f"{IMPORT}\nmade = [*globals().get('made', []), {CELL}]\nmade[-1]"
    with lab.open(
        lab.write("kept.ipynb", make, "made[0].set(learning_rate=0.1)"), height=1200
    ) as page:
        run_all(page)
        expect(page.locator(CAPTION)).to_have_count(2)
        run_all(page)
        expect(page.locator(CAPTION)).to_have_count(2)
        old = show_cell(page, "made[0]")
        handle(old, "learning").press("ArrowRight")
        expect_frame(old, explorers.first_descent().set(learning_rate=0.12))
        expect(page.locator(ERRORS)).to_have_count(0)
