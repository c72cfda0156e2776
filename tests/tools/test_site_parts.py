"""The site's builder, in the parts that need neither Sphinx nor a browser."""

import gzip
import json
import math
import random

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from gdlib import explorers
from gdlib.live.plan import plan
from tools.site import frames, pages, stops


def test_thinning_keeps_what_is_needed_and_fills_the_budget():
    choose = random.Random(0)
    for _ in range(200):
        counts = [choose.randint(1, 80) for _ in range(choose.randint(1, 4))]
        needed = [{0, count - 1, choose.randrange(count)} for count in counts]
        kept = stops.thin(counts, needed, most := choose.randint(81, 3000))
        assert min(math.prod(counts), most / 2) <= math.prod(map(len, kept)) <= most
        for places, needs, count in zip(kept, needed, counts):
            assert places == sorted(set(places)) and needs <= set(places) <= set(range(count))
        assert math.prod(counts) > most or list(map(len, kept)) == counts


def test_numbers_are_read_from_prose():
    prose = r"Try $\eta = 0.05$, −1.5 or $2{,}000$, then 1,500. Lesson 07 came within 1% at $x^2$."
    assert stops.numbers_in(prose) == {0.05, -1.5, 2000, 1500}


def test_a_figures_prose_is_its_section_and_other_mentions_of_it():
    texts = ["# Title 1", "## Here 2", "A fold 3", "## Later 4\n\nIn the figure, try 5."]
    cells = list(map(new_markdown_cell, texts))
    cells.insert(2, new_code_cell("# 6"))
    assert stops.numbers_in(pages.prose_about(cells, 2)) == {2, 3, 5}


def test_a_thinned_figure_plays_drags_and_draws_by_the_stops_that_remain(tmp_path, monkeypatch):
    monkeypatch.setattr(frames, "MOST_FRAMES", 100)
    stored = frames.store("explorers.batch_descent()", "", "0.45 for 17 steps", [[3, 4]], tmp_path)
    rates, steps = (dial["places"] for dial in stored["dials"])
    whole = explorers.batch_descent()
    rate = rates.index(whole.stops["learning_rate"].index(0.45))
    assert 3 in rates and 4 in steps and len(rates) * len(steps) <= 100
    assert stored["players"] == [{"dial": 1, "last": len(steps) - 1}]
    points = plan(whole)["drags"][0]["stops"][0]["points"]
    assert stored["drags"][0]["stops"][0]["points"] == [points[step] for step in steps]
    file, row = divmod(rate * len(steps) + steps.index(17), stored["chunk"])
    chunk = json.loads(gzip.decompress((tmp_path / stored["folder"] / f"{file}.bin").read_bytes()))
    assert chunk[row] == whole.frame(learning_rate=0.45, step=17)._asdict()


def test_play_skips_no_step_if_there_is_room(tmp_path, monkeypatch):
    monkeypatch.setattr(frames, "MOST_FRAMES", 200)
    rates, steps = frames.store("explorers.batch_descent()", "", "", [[0, 0]], tmp_path)["dials"]
    assert len(rates["places"]) < rates["count"] and len(steps["places"]) == steps["count"]


def test_a_goal_that_thinning_loses_stops_the_build(tmp_path, monkeypatch):
    monkeypatch.setattr(frames, "MOST_FRAMES", 2)
    with pytest.raises(ValueError, match="reaches its goal"):
        frames.store("explorers.first_descent()", "", "**Goal.**", [[0]], tmp_path)
    stored = frames.store("explorers.first_descent()", "", "**Goal.** Try 0.4.", [[0]], tmp_path)
    assert stored["dials"][0]["labels"][1:-1] == ["0.4"]


@pytest.mark.parametrize(
    ("repository", "where"),
    [
        ("https://github.com/user/course", "gh/user/course"),
        ("https://github.com/user/course.git/", "gh/user/course"),
        ("git@github.com:user/course.git", "gh/user/course"),
        ("https://example.org/user/course", "git/https%3A%2F%2Fexample.org%2Fuser%2Fcourse"),
    ],
)
def test_binder_address(repository, where):
    address = pages.public_address(repository)
    assert pages.binder_address(address) == f"https://mybinder.org/v2/{where}/HEAD"


def test_the_page_on_installing_gives_the_repositorys_address(tmp_path):
    address = pages.public_address("git@github.com:user/course.git")
    pages.Writer(tmp_path, tmp_path, {}, address).guide(pages.guides()[0])
    assert "<https://github.com/user/course>" in (tmp_path / "about.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("repository", ["course", "https://user:secret@github.com/user/course"])
def test_an_address_that_cannot_be_published_is_refused(repository):
    with pytest.raises(ValueError, match="Give the repository"):
        pages.public_address(repository)
