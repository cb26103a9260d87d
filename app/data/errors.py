"""Why a file was not imported."""

from collections.abc import Sequence
from typing import Self

from svm_playground.solver.errors import SvmError

LONGEST_QUOTE = 40
MOST_CHOICES = 50


class UnreadableFile(SvmError):
    """The file is damaged, or is no table of numbers."""

    type = "unreadable_file"


class NeedsChoice(SvmError):
    """The file can be read, given another value of one option. `ctx` has the option and its values."""

    type = "needs_choice"

    def offering(
        self, option: str, choices: Sequence[str], *, otherwise: str | None = None, guessed: bool = False
    ) -> Self:
        """The likeliest choice comes first, and is `guessed` if it would give a sensible table.

        The same choices may go to the option `otherwise` instead.
        """
        self.loc = (option,)
        self.ctx = {"option": option, "choices": [shorten(choice) for choice in choices[:MOST_CHOICES]]}
        if otherwise:
            self.ctx["otherwise"] = otherwise
        if guessed:
            self.ctx["guessed"] = True
        return self


def shorten(text: str) -> str:
    """The user's text, cut to fit in a message."""
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"
