"""Refusals. Each has a code that programs read, and a message that names the cause and the cure."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from scorer.scoring.evaluate import Scored

Code = Literal[
    "too-large",
    "syntax",
    "unknown-word",
    "tile-not-in-set",
    "bad-meld",
    "too-many-copies",
    "tile-count",
    "conflict",
    "missing",
    "not-a-win",
    "not-allowed",
    "furiten",
    "no-yaku",
    "below-minimum",
]


class HandError(ValueError):
    """A hand that cannot be scored. `column` counts from 1, and is None where no one place is at fault."""

    def __init__(self, code: Code, message: str, column: int | None = None) -> None:
        super().__init__(code, message, column)
        self.code = code
        self.message = message
        self.column = column

    def __str__(self) -> str:
        return self.message

    def __reduce__(self) -> tuple[Any, ...]:
        return HandError, self.args  # what a subclass carries does not pickle


class SettingError(HandError):
    """A fault in the rules or options asked for, and not in the hand."""


class FallsShort(HandError):
    """A complete hand that is worth too little. `attempt` is what it did score."""

    attempt: "Scored"


class NeedsTiles(HandError):
    """A hand one or two tiles short."""

    # Scoring every completion is slow, so it waits until someone asks.
    completions: Callable[[], list[tuple[tuple[int, ...], "Scored | HandError"]]]


class FileError(Exception):
    """A file that cannot be read or written. The text is for the user."""
