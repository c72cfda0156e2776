"""Whole lessons in real kernels: one at a time, and a class of 30 at once."""

import random
import re
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path
from queue import Empty
from statistics import median
from threading import Barrier
from typing import Any

import psutil
from jupyter_client.manager import start_new_kernel

from tools.build_notebooks import NOTEBOOKS, read_source, sources

LEARNERS, MOVING_SECONDS = 30, 30
BURST, BETWEEN_MOVES, LOOKING = 5, 0.15, 1.0  # moves of one slider; then seconds, and seconds
# As in notebook.js, for a kernel close by whose turns are as short as they can be.
MOST_ASKS, ASK_INTERVAL, PAINTING, REST = 2, 0.012, 0.02, 0.7


class Learner:
    """A kernel, and what a browser would send it for the first figure of a lesson."""

    def __init__(self, client: Any, pid: int) -> None:
        self.client, self.pid = client, pid
        self.plan: dict[str, Any] = {}
        self.stops: dict[str, int] = {}
        self.here: list[int] = []
        self.cache: set[str] = set()
        self.asks, self.done, self.not_before = 0, False, 0.0

    def run(self, source: Path) -> float:
        began = time.perf_counter()
        for cell in read_source(source).cells:
            if cell.cell_type == "code":
                for message in self._replies(self.client.execute(cell.source)):
                    state = message["content"].get("data", {}).get("state", {})
                    self.plan = self.plan or state.get("plan", {})
                    if labels := state.get("_options_labels"):
                        self.stops[message["content"]["comm_id"]] = len(labels)
        self.here = self.plan.get("start", [])
        return time.perf_counter() - began

    def explore(self, rng: random.Random, seconds: float) -> list[float]:
        """How long each move waited for its frame."""
        sliders = [d for d, (model, _) in enumerate(self.plan["dials"]) if model in self.stops]
        waits, end = [], time.monotonic() + seconds
        self.look(rng.uniform(0.5, 2))
        while time.monotonic() < end:
            dial, way = rng.choice(sliders), rng.choice([-1, 1])
            for _ in range(BURST):
                if not 0 <= self.here[dial] + way < self.stops[self.plan["dials"][dial][0]]:
                    way = -way
                waits.append(self.move(dial, way))
                self.look(BETWEEN_MOVES)
            self.look(REST - BETWEEN_MOVES)
            self._send(self.plan["id"], method="custom", content={"save": [self.here]})
            self.look(LOOKING - REST)
        return waits

    def move(self, dial: int, way: int) -> float:
        self.here[dial] += way
        self.done, self.not_before = False, 0
        self._send(self.plan["dials"][dial][0], method="update", state={"index": self.here[dial]})
        if str(self.here) in self.cache:
            return 0
        began = time.perf_counter()
        self._ask(urgent=True)
        while str(self.here) not in self.cache:
            self._listen(1)
            if time.perf_counter() - began > 60:
                raise RuntimeError("A slider moved, and no frame came back.")
        return time.perf_counter() - began

    def look(self, seconds: float) -> None:
        """Let time pass, asking for frames ahead."""
        end = time.monotonic() + seconds
        self.not_before = max(self.not_before, time.monotonic() + PAINTING)
        while (now := time.monotonic()) < end:
            if self.done or self.asks >= MOST_ASKS:
                self._listen(end - now)
            elif now < self.not_before:
                self._listen(min(end, self.not_before) - now)
            else:
                self._ask(urgent=False)
                self.not_before = now + ASK_INTERVAL

    def _ask(self, urgent: bool) -> None:
        self.asks += 1
        ask = {"ask": str(self.here), "wanted": [self.here], "urgent": urgent}
        self._send(self.plan["id"], method="custom", content=ask)

    def _send(self, model: str, **data: Any) -> None:
        message = self.client.session.msg("comm_msg", {"comm_id": model, "data": data})
        self.client.shell_channel.send(message)

    def _listen(self, seconds: float) -> None:
        with suppress(Empty):
            message = self.client.get_iopub_msg(timeout=seconds)
            if message["msg_type"] == "error":
                raise RuntimeError(message["content"]["evalue"])
            if reply := message["content"].get("data", {}).get("content"):
                self.cache -= set(map(str, reply["forget"]))
                self.cache |= {str(frame["at"]) for frame in reply["frames"]}
                self.asks -= 1
                self.done |= not reply["more"] and reply["ask"] == str(self.here)
                rested = time.monotonic() + reply.get("rest", 0) / 1000
                self.not_before = max(self.not_before, rested)

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6

    def _replies(self, request_id: str) -> Iterator[dict[str, Any]]:
        while True:
            message = self.client.get_iopub_msg(timeout=600)
            if message["msg_type"] == "error":
                raise RuntimeError(message["content"]["evalue"])
            if message["parent_header"].get("msg_id") == request_id:
                if message["content"].get("execution_state") == "idle":
                    return
                yield message


@contextmanager
def learner() -> Iterator[Learner]:
    manager, client = start_new_kernel(300, cwd=NOTEBOOKS, stderr=subprocess.DEVNULL)
    try:
        yield Learner(client, manager.provisioner.pid)  # type: ignore[union-attr]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def each_lesson() -> None:
    for source in sources():
        with learner() as one:
            print(f"{source.stem}: {one.run(source):.1f} s, {one.peak_megabytes():.0f} MB")


def whole_class() -> None:
    together = Barrier(LEARNERS, timeout=900)

    def attend(one: Learner, source: Path) -> tuple[float, list[float]]:
        seconds = one.run(source)
        together.wait()
        return seconds, one.explore(random.Random(one.pid), MOVING_SECONDS)

    lessons = islice(cycle(source for source in sources() if source.stem[0].isdigit()), LEARNERS)
    with ExitStack() as stack, ThreadPoolExecutor(LEARNERS) as pool:
        room = [stack.enter_context(learner()) for _ in range(LEARNERS)]
        run_times, moves_of_each = zip(*pool.map(attend, room, lessons))
        shares = [psutil.Process(one.pid).memory_full_info().pss / 1e6 for one in room]
        peaks = [one.peak_megabytes() for one in room]
    moves = sorted(1000 * move for moves in moves_of_each for move in moves)
    print(
        f"{LEARNERS} kernels, no failure. Run All took {median(run_times):.0f} s at the median and "
        f"{max(run_times):.0f} s at most. {len(moves):,} moves: {moves.count(0) / len(moves):.0%} "
        f"found their frame waiting, and {sum(ms <= 100 for ms in moves) / len(moves):.1%} had it "
        f"within 100 ms. The slowest took {moves[-1]:.0f} ms. "
        f"Memory in all {sum(shares):,.0f} "
        f"MB; a kernel's peak {median(peaks):.0f} MB at the median and {max(peaks):.0f} MB at most."
    )
