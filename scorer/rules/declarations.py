"""What a rule set declares, and what scoring a reading produces."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from scorer.amounts import Amount
from scorer.hand import Facts
from scorer.notation.values import AMOUNT, COUNT, Kind
from scorer.readings.shapes import Group
from scorer.rules.view import View
from scorer.text.language import Names, later

if TYPE_CHECKING:
    from scorer.rules.base import Rules

# Where a number is not from a published rule text
Source = Literal["", "†", "‡"]
SOURCES = {
    "†": later("from game implementations, not from a published rule text"),
    "‡": later("our own choice, where no source says"),
}

Sets = tuple[Group, ...]


class Pattern(NamedTuple):
    id: str
    value: int
    names: Names
    # True, or how many times it holds, or a list with the sets that make each instance.
    holds: Callable[[Any], object]
    excludes: str = ""  # ids, separated by spaces
    open_value: int | None = None  # where an open hand gets less; 0 for nothing
    spoken: bool = False  # the words decide it, so it is added to `as:`
    implies: Facts = ()  # what naming it in `as:` says about the win
    most: int = 1  # how often `as:` may name it
    source: Source = ""


class Requirement(NamedTuple):
    text: str  # completes "a win needs ..."
    met: Callable[[Any], object]
    needs_tiles: bool = True
    source: Source = ""


NO_CALLED_CHOW = Requirement(
    later("no called chow"), lambda view: all(meld.kind != "chow" for meld in view.win.melds), needs_tiles=False
)


class Option(NamedTuple):
    name: str
    default: Any
    kind: Kind
    help: str
    source: Source = ""


STAKE = Option("stake", 1, AMOUNT, later("multiplies every amount"))
START = Option("start", 0, COUNT, later("each player's score at the start"))


class Preset(NamedTuple):
    name: str
    names: Names
    rules: "type[Rules]"
    options: Mapping[str, Any] = {}


class Hit(NamedTuple):
    """A pattern that holds."""

    pattern: Pattern
    value: int
    sets: Sets = ()


class Dropped(NamedTuple):
    hit: Hit
    by: Pattern  # or a principle, declared as one


class Value(NamedTuple):
    """What one reading is worth."""

    rank: tuple[Amount, ...]  # of two readings, the greater is taken
    view: View
    hits: list[Hit]
    dropped: list[Dropped]
    base: int  # the number that the payments are worked out from
    fan: int | None = None
    limit: str | None = None
    fu: int | None = None
    fu_items: tuple[Hit, ...] = ()
    unmet: tuple[Requirement, ...] = ()


Reason = Literal["hand", "liability", "honba", "sticks", "kong", "egg", "horse", "tenpai", "nagashi", "chombo"]
FOR_THE_HAND = ("hand", "liability")


class Transfer(NamedTuple):
    payer: int | None  # None for the table
    payee: int | None
    amount: Amount
    reason: Reason = "hand"
    why: str = ""  # the arithmetic, for the breakdown


def points_of(transfers: Sequence[Transfer]) -> Amount:
    """What the winner receives for the hand itself."""
    return sum([transfer.amount for transfer in transfers if transfer.reason in FOR_THE_HAND])


def deltas(transfers: Sequence[Transfer], players: int) -> list[Amount]:
    totals: list[Amount] = [0] * players
    for payer, payee, amount, _, _ in transfers:
        if payee is not None:
            totals[payee] += amount
        if payer is not None:
            totals[payer] -= amount
    return totals


class Slip(NamedTuple):
    """A mistake that a learner might make, and what it would lead to."""

    id: str
    text: str  # {what} stands for the subject
    value: Value
    subject: str = ""
    transfers: list[Transfer] | None = None  # where the mistake is in the paying


class Chart(NamedTuple):
    """A payment table. A cell is the words of its column, its row and the chart, scored both ways."""

    title: str
    rows: Sequence[str]
    words: str = ""
    columns: Sequence[str] = ("",)


def label(id: str, names: Names, value: int = 0) -> Pattern:
    """Something named in a breakdown that no predicate finds: a kind of fu, or a principle."""
    return Pattern(id, value, names, lambda _: False)
