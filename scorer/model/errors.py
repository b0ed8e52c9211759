"""Refusals. Each has a code that programs read, and a message that names the cause and the cure."""

from typing import Literal

from scorer.model.phrases import later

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
REFUSALS = {
    "too-large": later("too large"),
    "syntax": later("cannot be read"),
    "unknown-word": later("unknown word"),
    "tile-not-in-set": later("tile not in the set"),
    "bad-meld": later("bad meld"),
    "too-many-copies": later("too many copies"),
    "tile-count": later("wrong number of tiles"),
    "conflict": later("conflict"),
    "missing": later("something is missing"),
    "not-a-win": later("not a win"),
    "not-allowed": later("not allowed"),
    "furiten": later("furiten"),
    "no-yaku": later("no yaku"),
    "below-minimum": later("below the minimum"),
}


class HandError(ValueError):
    """A hand that cannot be scored. `column` counts from 1, and is None where no one place is at fault."""

    def __init__(self, code: Code, message: str, column: int | None = None) -> None:
        super().__init__(code, message, column)
        self.code = code
        self.message = message
        self.column = column

    def __str__(self) -> str:
        return self.message

    def at(self, column: int | None) -> "HandError":
        """A plain refusal of the same, with its caret here."""
        return HandError(self.code, self.message, column)

    def reword(self, message: str) -> None:
        self.message, self.args = message, (self.code, message, self.column)

    def __reduce__(self) -> tuple[object, ...]:
        return HandError, self.args  # what a subclass carries does not pickle


class SettingError(HandError):
    """A fault in the rules or options asked for, and not in the hand."""


class NoHand(HandError):
    """A line so far from a hand that its reader, who knows the rules in force, should show one."""


class WorthTooLittle(HandError):
    """`hint` is the part of the message that a hand's ways out say better, where they are shown."""

    def __init__(self, code: Code, message: str, hint: str) -> None:
        super().__init__(code, message)
        self.hint = hint


class Impossible(HandError):
    """A line that cannot be true, though it has an amount: `dora:25`. A game file that holds one still opens."""


class WrongType(HandError, TypeError):
    """An argument of the library that is not what it takes, such as a table's NaN in place of a hand."""


class GameError(HandError):
    """A fault at one line of a game file. `line` counts from 1."""

    def __init__(self, fault: HandError, line: int, text: str) -> None:
        super().__init__(fault.code, fault.message, fault.column)
        self.fault = fault
        self.line = line
        self.text = text

    def __reduce__(self) -> tuple[object, ...]:
        return GameError, (self.fault, self.line, self.text)


class FileError(Exception):
    """A file that cannot be read or written. The text is for the user."""


class LogError(FileError):
    """A log that gives nothing. The files after it are still read."""


class GameChanged(FileError):
    """The game file is no longer at the version that the caller expected, so nothing was saved."""
