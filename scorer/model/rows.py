"""What every source gives: numbered lines of notation, each with any columns that go with it.

A hand file gives its lines as they are. A source that writes the notation itself, as a table does, gives `Row`s.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from scorer.model.errors import HandError
from scorer.model.results import Result

Numbered = tuple[int, str]


class Doubt(NamedTuple):
    """A cell that seems to bear on the score, in a column whose name does not say how."""

    fault: HandError
    settled_by: frozenset[str]  # any of these words in the hand, or `rules:NAME` as its rules


class Row(str):
    """A line of notation that a source wrote. It is one hand: never a `set` line, and never dropped in silence."""

    columns: Mapping[str, str] = {}  # passed through to the result
    used: Mapping[str, str] = {}  # the columns that went into the notation, for `--by`
    label: str | None = None
    fault: HandError | None = None  # refuses it unread
    denied: Sequence[tuple[str, str]] = ()  # words that it must not have, each with the column that says no
    doubts: Sequence[Doubt] = ()
    place: str = ""  # its sheet and row, in a workbook of several
    is_title: bool = False  # skipped, with a note
    may_be_title: bool = False  # as a line of a hand file may
    compared: Callable[[Result], str] | None = None  # gives a note, where the source records another score


def place_of(file: str, number: int, text: str) -> str:
    return f"{file}:{text.place if isinstance(text, Row) and text.place else number}"


def columns_of(text: str) -> Mapping[str, str] | None:
    """What passes through with an entry's `text` or a result's `input`. None for a line of a hand file."""
    return text.columns if isinstance(text, Row) else None


def cell_of(text: str, column: str) -> str | None:
    """The same, or a column that was scored, by its name in any case."""
    cells = {**text.used, **text.columns} if isinstance(text, Row) else {}
    if column in cells:
        return cells[column]
    return next((cell for name, cell in cells.items() if name.casefold() == column.casefold()), None)
