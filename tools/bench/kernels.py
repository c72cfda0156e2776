"""Whole lessons in real kernels: one at a time, and a class of 30 at once."""

import re
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from threading import Barrier
from typing import Any

import psutil
from jupyter_client.manager import start_new_kernel

from tools.build_notebooks import NOTEBOOKS, read_source, sources

LEARNERS, MOVING_SECONDS = 30, 30


class Learner:
    def __init__(self, client: Any, pid: int) -> None:
        self.client, self.pid, self.slider = client, pid, ""

    def run(self, source: Path) -> float:
        began = time.perf_counter()
        for cell in read_source(source).cells:
            if cell.cell_type == "code":
                for message in self._replies(self.client.execute(cell.source)):
                    state = message["content"].get("data", {}).get("state", {})
                    if not self.slider and state.get("_model_name") == "SelectionSliderModel":
                        self.slider = message["content"]["comm_id"]
        return time.perf_counter() - began

    def move_slider(self, index: int) -> float:
        """Send what the browser would send, and wait for the frame."""
        data = {"method": "update", "state": {"index": index}, "buffer_paths": []}
        request = self.client.session.msg("comm_msg", {"comm_id": self.slider, "data": data})
        began = time.perf_counter()
        self.client.shell_channel.send(request)
        if "<path" not in str(list(self._replies(request["header"]["msg_id"]))):
            raise RuntimeError("A slider moved, and no frame came back.")
        return time.perf_counter() - began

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
    print("| Notebook | Seconds | Peak MB |\n|---|---|---|")
    for source in sources():
        with learner() as one:
            print(f"| {source.stem} | {one.run(source):.1f} | {one.peak_megabytes():.0f} |")


def whole_class() -> None:
    together = Barrier(LEARNERS, timeout=900)

    def attend(one: Learner, source: Path) -> tuple[float, list[float]]:
        seconds, moves = one.run(source), []
        together.wait()
        end = time.monotonic() + MOVING_SECONDS
        for index in cycle([1, 2]):
            moves.append(one.move_slider(index))
            time.sleep(0.1)
            if time.monotonic() > end:
                break
        return seconds, moves

    lessons = islice(cycle(source for source in sources() if source.stem[0].isdigit()), LEARNERS)
    with ExitStack() as stack, ThreadPoolExecutor(LEARNERS) as pool:
        room = [stack.enter_context(learner()) for _ in range(LEARNERS)]
        run_times, moves_of_each = zip(*pool.map(attend, room, lessons))
        shares = [psutil.Process(one.pid).memory_full_info().pss / 1e6 for one in room]
        peaks = [one.peak_megabytes() for one in room]
    moves = sorted(1000 * move for moves in moves_of_each for move in moves)
    print(
        f"{LEARNERS} kernels, no failure. Run All took {median(run_times):.0f} s at the median and "
        f"{max(run_times):.0f} s at most. {len(moves):,} moves: median {median(moves):.0f} ms, "
        f"95th percentile {moves[int(0.95 * len(moves))]:.0f} ms. Memory in all {sum(shares):,.0f} "
        f"MB; a kernel's peak {median(peaks):.0f} MB at the median and {max(peaks):.0f} MB at most."
    )
