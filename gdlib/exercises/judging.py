"""Judge a function by what it returns, and find the mistake that explains it."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from gdlib.exercises.guard import COLUMN_AGAINST_FLAT, LearnerError, run_guarded
from gdlib.exercises.values import agrees, as_numbers, is_blank, paired_parts, show
from gdlib.exercises.verdict import Verdict, correct, untouched, wrong

Function = Callable[..., Any]
Problem = tuple[Any, ...]


class Mistake:
    """What to say, and one or more functions that make the mistake."""

    def __init__(self, says: str, *forms: Function) -> None:
        self.says = says
        self.forms = forms


def within(outer: Function, **part: Sequence[Mistake]) -> list[Mistake]:
    """Mistakes in one part of a larger function: `within(step, gradient=GRADIENT_SLIPS)`."""
    ((keyword, mistakes),) = part.items()
    return [
        Mistake(mistake.says, *(partial(outer, **{keyword: form}) for form in mistake.forms))
        for mistake in mistakes
    ]


@dataclass(frozen=True)
class Trial:
    """The learner's function on one problem."""

    problem: Problem
    value: Any
    right: Any
    changed: list[str]  # The arguments that it changed in place.


@dataclass(frozen=True)
class Coding:
    """An exercise whose answer is a function."""

    parameters: str
    right: Function
    problems: Callable[[], list[Problem]]  # Smallest first: the first that fails is shown.
    nudge: str  # For a mistake that nothing else explains.
    mistakes: Sequence[Mistake] = ()
    shipped: Function | None = None  # The broken code that a repair exercise starts from.
    tolerance: float = 1e-7

    @property
    def names(self) -> list[str]:
        return self.parameters.split(", ")

    def judge(self, answer: Any) -> Verdict:
        if not callable(answer):
            return wrong("Give the function itself: its name, with no brackets after it.")
        if not _accepts(answer, self.names):
            return wrong(f"Your function must take these arguments, in order: {self.parameters}.")
        trials = []
        for problem in self.problems():
            try:
                trials.append(self._run(answer, problem))
            except LearnerError as error:
                earlier = ["It ran on the first problem, but not on this one."] if trials else []
                return wrong(str(error), *earlier, self._example(problem))
        return self._verdict(trials)

    def _run(self, answer: Function, problem: Problem) -> Trial:
        copies = [item.copy() if isinstance(item, np.ndarray | list) else item for item in problem]
        value = run_guarded(answer, *copies)
        changed = [
            name
            for name, before, after in zip(self.names, problem, copies)
            # Nudging a value and putting it back may leave a rounding error.
            if after is not before and not agrees(after, before, 1e-12)
        ]
        return Trial(problem, value, self.right(*problem), changed)

    def _verdict(self, trials: list[Trial]) -> Verdict:
        if all(is_blank(trial.value) for trial in trials):
            return untouched("Replace the ... with your code, then run the cell again.")
        failed = [t for t in trials if not agrees(t.value, t.right, self.tolerance)]
        in_place = self._changes_in_place(trials)
        if not failed and in_place:
            return wrong("The values you return are right.", *in_place)
        if not failed:
            return correct(f"Your function gave the right result on all {len(trials)} problems.")
        first = failed[0]
        example = self._example(first.problem, yours=first.value, right=first.right)
        if self.shipped and self._explains(self.shipped, trials):
            return untouched("The bug that you are to repair is still there.", example)
        return wrong(self._diagnose(trials, failed), example, *in_place)

    def _diagnose(self, trials: list[Trial], failed: list[Trial]) -> str:
        if all(trial.value is None for trial in trials):
            return "Your function has no return value. Printing a result does not return it."
        for mistake in self.mistakes:
            if any(self._explains(form, trials) for form in mistake.forms):
                return mistake.says
        faults = {_fault_of_shape(trial, self.tolerance) for trial in failed}
        if len(faults) == 1 and (fault := faults.pop()):
            return fault
        if factor := _common_factor(trials, self.tolerance):
            return f"Your result is always {factor:.4g} times the right one. Check the constants."
        return f"Your result is different from the right one. {self.nudge}"

    def _explains(self, form: Function, trials: list[Trial]) -> bool:
        """A diagnosis has to fit every problem, including those the learner got right."""
        try:
            with np.errstate(all="ignore"):
                return all(agrees(t.value, form(*t.problem), self.tolerance) for t in trials)
        except (ValueError, IndexError):
            return False  # This mistake would have raised an error, and the learner's code did not.

    def _changes_in_place(self, trials: list[Trial]) -> list[str]:
        for trial in trials:
            if trial.changed:
                return [
                    f"Your function changes {' and '.join(trial.changed)} in place, so the caller "
                    "loses the old values. Both a -= b and a[j] = b write into the array that was "
                    "passed in. Make a new array, or work on a copy."
                ]
        return []

    def _example(self, problem: Problem, **results: object) -> str:
        lines = [f"{name} = {show(value)}" for name, value in zip(self.names, problem)]
        lines += [f"{label}: {show(value)}" for label, value in results.items()]
        return "For example:\n\n" + "\n".join(f"    {line}" for line in lines)


def _accepts(function: Function, names: list[str]) -> bool:
    try:
        inspect.signature(function).bind(*names)
    except TypeError:
        return False
    except ValueError:
        pass  # Some built-in functions do not publish a signature.
    return True


def _fault_of_shape(trial: Trial, tolerance: float) -> str | None:
    pairs = paired_parts(trial.value, trial.right)
    if not pairs:
        return f"Return {len(trial.right)} things, with a comma between them."
    for value, right in pairs:
        got, due = as_numbers(value), np.asarray(right)
        if got is None:
            return "The result should be made of numbers, in rows of equal length."
        if got.shape == due.shape or (due.ndim == 0 and got.size == 1):
            continue
        if due.ndim == 0:
            return "You return several numbers where one is due. Is a sum or a mean missing?"
        if got.ndim == 0:
            return "You return one number where several are due. Does a sum take in too much?"
        if due.ndim == 1 and agrees(got.ravel(), due, tolerance):
            return (
                "The numbers are right, but they have an extra axis: they are a table with one "
                "column or one row. Return a flat array, of shape (n,). .ravel() makes one."
            )
        if due.ndim == 1 and got.ndim == 2:
            why = COLUMN_AGAINST_FLAT if len(got) == len(got.T) else "Is a sum or a mean missing?"
            return f"You return a table where a flat array is due. {why}"
    return None


def _common_factor(trials: list[Trial], tolerance: float) -> float | None:
    got, due = as_numbers(trials[0].value), as_numbers(trials[0].right)
    if got is None or due is None or got.shape != due.shape:
        return None
    with np.errstate(all="ignore"):
        factor = float(np.sum(got * due) / np.sum(due**2))
        fits = all(agrees(t.value, factor * np.asarray(t.right), tolerance) for t in trials)
    return factor if fits and np.isfinite(factor) else None
