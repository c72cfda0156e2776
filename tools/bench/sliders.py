"""Key press to new picture, in a real browser."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Locator, Page

from tools.bench.delay import far_away
from tools.lab import NOTEBOOK, Lab, command, run_all


class Press(NamedTuple):
    control: str
    shown: float  # ms until the screen refresh that shows the new picture
    painted: float  # and until that has been laid out and painted


CONTROLS = ".widget-slider, .widget-checkbox, .widget-toggle-buttons, .gd-several"
ROOT = Path(__file__).parents[2]
PRESSES = 60  # of each figure, shared among its controls
QUIET = 150  # ms from one picture to the next press
REACH = 150  # and then from the focus on a random button to its press
SET_UP = f"""
import sys
sys.path.append({str(ROOT)!r})
import gdlib, numpy as np
from gdlib import explorers
from tools.bench import peers

sample = gdlib.read_table({str(ROOT / "notebooks/sample_cars.csv")!r})
large = dict(zip("abcdefghijklmnopqrst", np.random.default_rng(0).normal(size=(20, 100_000))))
tall = dict(zip("abcdefgh", np.random.default_rng(1).uniform(size=(8, 1_000_000))))
gaps = {{name: np.where(values < 2.5, values, np.nan) for name, values in large.items()}}
"""
FIGURES = {
    "00": "first_descent()",
    "01": "fit_by_hand()",
    "02": "slope_by_direction()",
    "03": "batch_descent()",
    "03, own gradient": "batch_descent(gdlib.gradient)",
    "03, parabola": "one_parabola()",
    "04": "polynomial_fit()",
    "05": "feature_scale()",
    "06": "stochastic_descent()",
    "07": "mini_batch()",
    "08": "race()",
    "09": "correlated_features()",
    "10": "sine_landscape()",
    "11": "own_batch_size(gdlib.prepare(sample))",
    "11, 100,000 × 20": "own_batch_size(gdlib.prepare(large))",
    "11, columns": "own_data(sample)",
    "11, columns of 100,000 × 20": "own_data(large)",
    "12, path": "momentum_path()",
    "12, valley": "turned_valley()",
    "13, ridge": "ridge_fit()",
    "13, boundary": "decision_boundary()",
    "13, separable": "separable_penguins()",
    "14": "tiny_network()",
}
TABLES = [*product(["sample", "large"], [False, True]), ("tall", True), ("gaps", True)]


def beside_bqplot(lab: Lab) -> None:
    """Every figure, near and far."""
    heading = "gdlib | its slowest control | bqplot | × | × with painting"
    print(f"| Figure | {heading} | Far: {heading} |\n|{'---|' * 11}")
    with far_away(lab.port, round_trip=0.1) as port:
        for name, figure in FIGURES.items():
            places = lab, replace(lab, port=port)
            cells = [_compare(*_measure(one, figure, ["bqplot"]).values()) for one in places]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


def choosing_columns(lab: Lab) -> None:
    """Each control of lesson 11's last figure, with the buttons in turn and then at random."""
    print("| Table | Buttons | Place | gdlib, bqplot (×), for each control |\n|---|---|---|---|")
    with far_away(lab.port, round_trip=0.1) as port:
        for table, roaming in TABLES:
            for place, one in [("near", lab), ("far", replace(lab, port=port))]:
                results = _measure(one, f"own_data({table})", ["bqplot"], 3 * PRESSES, roaming)
                cells = []
                for control in sorted({press.control for press in results["gdlib"]}):
                    ours, theirs = (_shown(presses, control) for presses in results.values())
                    cells.append(f"{control}: {ours:.0f}, {theirs:.0f} ({theirs / ours:.1f})")
                order = "at random" if roaming else "in turn"
                print(f"| {table} | {order} | {place} | {'; '.join(cells)} |", flush=True)


def beside_the_others(lab: Lab) -> None:
    """Lesson 07's figure."""
    results = _measure(lab, FIGURES["07"], ["bqplot", "plotly", "ipympl", "interact"])
    print(", ".join(f"{library} {_shown(presses):.0f} ms" for library, presses in results.items()))


def cell_delay(lab: Lab) -> None:
    """How long an empty cell takes at rest, and while frames are being drawn ahead."""
    run = f"""async () => {{
        const began = performance.now();
        await {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{ code: "" }}).done;
        return performance.now() - began;
    }}"""
    for name in ["07", "10", "11, columns", "11, columns of 100,000 × 20"]:
        with lab.open(lab.write("bench.ipynb", SET_UP, ""), height=900) as page:
            run_all(page)
            output = _run(page, f"explorers.{FIGURES[name]}")
            page.wait_for_timeout(8000)
            at_rest, busy = median(page.evaluate(run) for _ in range(10)), []
            moves = list(map(_moves, output.locator(CONTROLS).all()))
            for turn in range(40):
                part, key = next(moves[turn % len(moves)])
                part.press(key)
                page.wait_for_timeout(random.uniform(30, 150))
                busy.append(page.evaluate(run))
        print(f"{name}: {at_rest:.0f} ms at rest, then {median(busy):.0f}, {max(busy):.0f} at most")


def _shown(presses: list[Press], control: str | None = None) -> float:
    return median(press.shown for press in presses if control in (None, press.control))


def _compare(ours: list[Press], theirs: list[Press]) -> str:
    controls = {press.control for press in ours}
    slowest = max(_shown(ours, one) for one in controls)
    painted = median(press.painted for press in theirs) / median(press.painted for press in ours)
    times = f"{_shown(ours):.0f} | {slowest:.0f} | {_shown(theirs):.0f}"
    return f"{times} | {_shown(theirs) / _shown(ours):.1f} | {painted:.1f}"


def _measure(
    lab: Lab, figure: str, peers: list[str], presses: int = PRESSES, roaming: bool = False
) -> dict[str, list[Press]]:
    results, call = {}, f"explorers.{figure}"
    with lab.open(lab.write("bench.ipynb", SET_UP, ""), height=900) as page:
        run_all(page)
        page.add_script_tag(path=Path(__file__).parent / "stopwatch.js")
        for library in ["gdlib", *peers]:
            output = _run(page, call if library == "gdlib" else f"peers.{library}({call})")
            results[library] = _wander(page, output.locator(CONTROLS).all(), presses, roaming)
    return results


def _run(page: Page, code: str) -> Locator:
    page.evaluate(
        f"""code => {{
            {NOTEBOOK}.content.activeCellIndex = 1;
            {NOTEBOOK}.content.activeCell.model.sharedModel.source = code;
        }}""",
        code,
    )
    command(page, "notebook:run-cell")
    output = page.locator(".jp-Cell.jp-mod-active .jp-Cell-outputArea")
    output.locator(".noUi-handle").first.wait_for()
    output.scroll_into_view_if_needed()
    page.wait_for_timeout(2000)
    return output


def _wander(page: Page, controls: list[Locator], total: int, roaming: bool) -> list[Press]:
    """Move the controls in a shuffled order, each on and on, so that most settings are new.

    A roaming hand takes any button, and needs a moment between reaching it and pressing it.
    """
    rng = random.Random(0)  # the same moves for every library
    pick = rng if roaming else None
    moves = {control.inner_text().split("\n")[0]: _moves(control, pick) for control in controls}
    presses = []
    for _ in range(total // len(moves)):
        for label in rng.sample(list(moves), len(moves)):
            part, key = next(moves[label])
            part.focus()
            # At any moment between two screen refreshes.
            page.wait_for_timeout(REACH * roaming + random.uniform(0, 17))
            page.keyboard.press(key)
            if times := page.evaluate(f"elapsed({QUIET})"):
                presses.append(Press(label, *times))
    return presses


def _moves(control: Locator, rng: random.Random | None = None) -> Iterator[tuple[Locator, str]]:
    slider, buttons = control.locator(".noUi-handle"), control.locator("button, input").all()
    key = "ArrowLeft"
    for turn in count():
        if buttons:
            yield rng.choice(buttons) if rng else buttons[turn % len(buttons)], "Space"
            continue
        place, last = (slider.get_attribute(f"aria-value{name}") for name in ("now", "max"))
        key = {"0.0": "ArrowRight", last: "ArrowLeft"}.get(place, key)
        yield slider, key
