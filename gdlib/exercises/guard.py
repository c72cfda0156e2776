"""Run a learner's function so that an error or an endless loop becomes an explanation."""

import dis
import io
import linecache
import os
import re
import sys
import textwrap
import threading
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import cache, lru_cache
from types import CodeType, FrameType
from typing import Any

import numpy as np

# Work is counted, not timed, so the outcome is the same on every machine.
WORK_LIMIT = 200_000
# Library calls count as work too, but only so many a line: one import makes thousands.
CALLS_COUNTED_PER_LINE = 100
WORK_TO_FIND_THE_LOOP = 20_000

ENDLESS = (
    "Your function was still running after far more work than it needs, so it was stopped. "
    "It seems to have a loop that never ends."
)
ENDLESS_TIP = (
    "Does the loop change the values that its condition tests? "
    "If it has two reasons to stop, is either one enough?"
)
COLUMN_AGAINST_FLAT = (
    "A flat array, of shape (n,), has met a column, of shape (n, 1). NumPy then pairs every entry "
    "of one with every entry of the other, which makes a table. Keep both flat, with .ravel()."
)
# Keyed by a pattern in the text of the exception. The first that matches is shown.
TIPS = {
    "matmul|not aligned": "A @ b needs one entry of b for each column of A. "
    "Check the order: the predictions are X @ theta. A sum down each column needs X.T first.",
    r"shape \(\d+,1\) doesn't match|\((\d+),\) doesn't match .* \(\1,\1\)": COLUMN_AGAINST_FLAT,
    "broadcast": "*, / and - work entry by entry, so they need matching sizes. "
    "print(a.shape) shows the size of an array a. A dot product is written with @.",
    "along dimension 0": "Each column needs one entry per row. For the ones, use np.ones(len(x)).",
    "converted to Python scalars": "Something on that line takes one number, but got an array. "
    "If it is math.sin or math.cos, use np.sin or np.cos, which work on every entry.",
    "ellipsis": "A ... is still waiting to be replaced by your code.",
    "not defined": "Check the spelling, and that you have run the cell that defines this name.",
    "out of bounds": "Positions start at 0, so the last one is the length less 1.",
    "bitwise_xor": "Python writes a power as **, not ^.",
}

_LIBRARY_FOLDERS = (
    os.path.dirname(os.__file__) + os.sep,
    os.path.dirname(os.path.dirname(__file__)) + os.sep,
    "<frozen",
)
# sys.stdout is shared, so two threads must not swap it and restore it out of order.
_one_at_a_time = threading.RLock()


class LearnerError(Exception):
    """The learner's function failed. The text says how, in plain words."""


class _Stopped(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


class _Discard(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


class _Meter:
    """Trace functions that count the learner's work, and stop it at the limit."""

    def __init__(self) -> None:
        self.work = 0
        self.calls_on_line = 0

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if _is_learners(frame.f_code.co_filename):
            frame.f_trace_opcodes = _jumps_on_the_spot(frame.f_code)
            return self.on_line
        self.calls_on_line += 1
        return None

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self.work += 1
        if self.calls_on_line:
            self.work += min(self.calls_on_line, CALLS_COUNTED_PER_LINE)
            self.calls_on_line = 0
        if self.work > WORK_LIMIT:
            # A `while` is the line worth showing, and no `try` in its body can catch the stop.
            source = linecache.getline(frame.f_code.co_filename, frame.f_lineno or 0).strip()
            if source.startswith("while") or self.work > WORK_LIMIT + WORK_TO_FIND_THE_LOOP:
                raise _Stopped
        return self.on_line


def run_guarded(function: Callable[..., Any], *arguments: Any) -> Any:
    """Return function(*arguments), or raise LearnerError with an explanation.

    What the function prints is discarded, as are NumPy's overflow warnings.
    The arguments are passed as they are, not copied.
    """
    sink = _Discard()
    with _one_at_a_time, redirect_stdout(sink), redirect_stderr(sink), np.errstate(all="ignore"):
        debugger = sys.gettrace()
        try:
            sys.settrace(_Meter().on_call)
            try:
                return function(*arguments)
            finally:
                sys.settrace(debugger)
        except (_Stopped, Exception, SystemExit) as error:
            raise LearnerError(_explain(error)) from None


@cache
def _is_learners(filename: str) -> bool:
    installed = "site-packages" in filename or "dist-packages" in filename
    return not (installed or filename.startswith(_LIBRARY_FOLDERS))


@lru_cache(maxsize=256)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """`while True: pass` never starts a new line, so its instructions must be counted instead."""
    return any("JUMP" in op.opname and op.argval == op.offset for op in dis.get_instructions(code))


def _explain(error: BaseException) -> str:
    shown = _learners_line(error)
    if isinstance(error, _Stopped):
        opening, tip = ENDLESS, ENDLESS_TIP
    else:
        opening = "Your function stopped with an error."
        tip = _tip(error)
        text = re.sub(r",( with)? gufunc .*?->\S+", "", str(error)[:400])
        shown += f"{type(error).__name__}: {text}"
    return "\n\n".join(filter(None, [opening, textwrap.indent(shown.strip(), "    "), tip]))


def _tip(error: BaseException) -> str:
    has_y = any("y" in frame.f_locals for frame, _ in traceback.walk_tb(error.__traceback__))
    if has_y and "name 'n' is not defined" in str(error):
        return "Set n = len(y) inside your function."
    return next((tip for pattern, tip in TIPS.items() if re.search(pattern, str(error))), "")


def _learners_line(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if _is_learners(frame.filename)]
    if not own:
        return ""
    return f"line {own[-1].lineno}: {own[-1].line or 'in ' + own[-1].name}\n"
