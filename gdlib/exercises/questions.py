"""Exercises answered with a number, a pair of numbers or a letter."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gdlib.exercises.values import Array, as_numbers, show
from gdlib.exercises.verdict import Verdict, correct, wrong


@dataclass(frozen=True)
class Paper:
    """A calculation on paper. No message but the praise may give the answer away."""

    right: ArrayLike
    praise: str
    nudge: str  # For a slip that is not listed.
    slips: Mapping[str, ArrayLike]  # What to say -> the number that the slip gives.

    def judge(self, answer: object) -> Verdict:
        got, size = as_numbers(answer), np.size(self.right)
        if got is None or got.size != size:
            form = "one number" if size == 1 else f"{size} numbers, in brackets with a comma"
            return wrong(f"Give {form}. Leave out quotation marks and units.")
        if _rounds_to(got, self.right):
            return correct(self.praise)
        likely = [says for says, value in self.slips.items() if _rounds_to(got, value)]
        return wrong(f"You gave {show(answer)}. {likely[0] if likely else self.nudge}")


def _rounds_to(got: Array, value: ArrayLike) -> bool:
    """Whether they agree to three significant figures."""
    due = np.ravel(value)
    third_figure = 10.0 ** (np.floor(np.log10(np.maximum(np.abs(due), 1e-9))) - 2)
    return bool(np.all(np.abs(got.ravel() - due) <= 0.501 * third_figure))


@dataclass(frozen=True)
class Choice:
    """A multiple-choice question, with a reply to each letter."""

    right: str
    replies: Mapping[str, str]

    def judge(self, answer: object) -> Verdict:
        letter = answer.strip(" ().\n").lower() if isinstance(answer, str) else ""
        if letter not in self.replies:
            letters = ", ".join(f'"{letter}"' for letter in self.replies)
            return wrong(f"Give one letter, in quotation marks: {letters}.")
        return (correct if letter == self.right else wrong)(self.replies[letter])
