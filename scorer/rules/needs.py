"""A need is a condition with a name: a test of a reading, and the words for it. Regions share these."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations
from typing import NamedTuple

from scorer import tiles
from scorer.facts import Key
from scorer.readings.exact import exact_splits
from scorer.readings.outline import Choices, Count, Outline, at_least
from scorer.readings.shapes import CHOWS, PAIRS, PUNGS, Form, Group, Wait
from scorer.rules.view import View
from scorer.text.display import draw
from scorer.text.language import Phrase, later, tr
from scorer.tiles import (
    DRAGONS,
    EAST,
    HONOURS,
    KINDS,
    NUMBERS,
    ORPHANS,
    SUIT_STARTS,
    SUITS,
    TERMINALS,
    WINDS,
    counts,
    tally,
)

Sets = tuple[Group, ...]
Outcome = int | list[Sets]  # whether it holds, or how many times, or the sets that make each instance
Test = Callable[[View], Outcome]

GATES = (3, 1, 1, 1, 1, 1, 1, 1, 3)
_M, _P, _S = SUITS


class Lack(NamedTuple):
    """What a hand has in place of a need, said with its own tiles: "4m 6m waits on the middle tile"."""

    text: str
    distance: int = 1  # about how many tiles would have to differ


@dataclass(frozen=True, eq=False, slots=True)
class Need:
    text: str  # completes "it needs ..."
    test: Test
    values: Mapping[str, object] = field(default_factory=dict)  # for the fields of `text`
    word: Key | None = None  # without which it cannot hold
    outline: Outline = field(default_factory=Outline)  # what it says of a hand, by which `as:` is checked
    reads: tuple[Key, ...] = ()  # other words that it counts
    lack: Callable[[View], Lack] | None = None  # for a view that fails it, where the outline does not tell
    is_broad: bool = False  # it comes early for speed, and goes unsaid if a later need fails too

    def __str__(self) -> str:
        return tr(self.text, **self.values)

    def outlined(self, outline: Outline) -> "Need":
        return replace(self, outline=outline)

    def broad(self) -> "Need":
        return replace(self, is_broad=True)

    def outline_for(self, times: int) -> Outline:
        """Twice a pung of dragons is two different ones."""
        holds = self.outline.holds
        if times == 1 or holds is None or len(holds()[0]) > 1:
            return self.outline
        return self.outline._replace(holds=lambda: list(combinations([group for (group,) in holds()], times)))

    def showing(self, sets: Callable[[View], Iterable[Group]]) -> "Need":
        """The same need, which also points out the sets that meet it."""
        test = self.test
        return replace(self, test=lambda view: test(view) and [tuple(sets(view))])


def counting(count: Count, allowed: Collection[int], text: str, test: Test, /, **values: object) -> Need:
    """A need that bounds one number of a hand."""
    return Need(text, test, values, outline=Outline(counts={count: allowed}))


def any_pungs(kinds: int, count: int = 1) -> Outline:
    return Outline(holds=lambda: list(combinations([pung for pung in PUNGS if pung.mask & kinds], count)))


@cache
def said(word: Key) -> Need:
    return Need(later("the word `{word}`"), lambda view: word in view.facts, {"word": word.name}, word)


SELF_DRAWN = Need(later("a self-draw"), lambda view: view.self_draw, lack=lambda _: Lack(tr("It won on a discard")))
DISCARDED = Need(
    later("a win on a discard"), lambda view: not view.self_draw, lack=lambda _: Lack(tr("It is self-drawn"))
)
CLOSED = counting("open", [0], later("no open meld"), lambda view: view.closed)


def waiting(wait: Wait, text: str) -> Need:
    edges = [[chow] for chow in CHOWS.values() if "edge" in chow.waits.values()]
    return Need(
        text, lambda v: v.wait == wait, outline=Outline(wait=wait, holds=(lambda: edges) if wait == "edge" else None)
    )


# Forms


def in_form(form: Form, text: str) -> Need:
    return Need(text, lambda view: view.form == form, outline=Outline([form]))


SEVEN_PAIRS = in_form("seven-pairs", later("seven pairs"))
EIGHT_PAIRS = in_form("eight-pairs", later("a pung and seven pairs"))
THIRTEEN_ORPHANS = in_form("orphans", later("one of each terminal and honour, and a pair of one"))

# Which tiles are present


def only(kinds: int, text: str = later("only these tiles: {tiles}"), **values: object) -> Need:
    others, listed = ~kinds, Phrase(draw, [kind for kind in KINDS if kinds >> kind & 1])
    return Need(
        text, lambda view: not view.present & others, {"tiles": listed, **values}, outline=Outline(within=kinds)
    )


def only_ranks(digits: str) -> Need:
    return only(tiles.ranks(digits), later("only suit tiles of the ranks {ranks}"), ranks=digits)


def suit_count(present: int) -> int:
    return (present & _M > 0) + (present & _P > 0) + (present & _S > 0)


def _has_one_suit(view: View) -> bool:
    suited = view.present & NUMBERS
    return 0 < suited == suited & SUITS[(suited.bit_length() - 1) // 9]


NO_HONOUR = only(NUMBERS, later("no honours"))
ALL_HONOURS = only(HONOURS, later("only honours"))
ALL_ORPHANS = only(ORPHANS, later("only 1s, 9s and honours"))
ALL_TERMINALS = only_ranks("19")
ALL_SIMPLES = only_ranks("2345678")
ALL_GREEN = only(tiles.ALL_GREEN)
AN_HONOUR = Need(later("an honour"), lambda view: view.present > NUMBERS, outline=Outline(has=(HONOURS,)))
A_TERMINAL = Need(later("a 1 or a 9"), lambda view: view.present & TERMINALS > 0, outline=Outline(has=(TERMINALS,)))
ONE_SUIT = counting("suits", [1], later("exactly one suit"), _has_one_suit)
HALF_FLUSH = (ONE_SUIT, AN_HONOUR)
FULL_FLUSH = (ONE_SUIT, NO_HONOUR)
TERMINALS_AND_HONOURS = (ALL_ORPHANS, A_TERMINAL, AN_HONOUR)

# Sets


@cache
def chows(count: int) -> Need:
    return counting(
        "chows", at_least(count), later("{count} or more chows"), lambda v: len(v.chows) >= count, count=count
    ).broad()


@cache
def pungs(count: int) -> Need:
    text = later("{count} or more pungs or kongs")
    return counting("pungs", at_least(count), text, lambda view: len(view.pungs) >= count, count=count).broad()


def concealed_pungs(count: int) -> Need:
    text = later("{count} or more concealed pungs or kongs")
    return counting("concealed", at_least(count), text, lambda view: len(view.concealed_pungs) >= count, count=count)


@cache
def kongs(count: int) -> Need:
    return counting(
        "kongs", at_least(count), later("{count} or more kongs"), lambda v: len(v.kongs) >= count, count=count
    ).broad()


def pungs_of(kinds: int, count: int) -> Need:
    values = {"count": count, "tiles": only(kinds).values["tiles"]}
    text = later("{count} or more pungs among {tiles}")
    return Need(
        text, lambda view: (view.pung_kinds & kinds).bit_count() >= count, values, outline=any_pungs(kinds, count)
    )


def pair_of(kinds: int) -> Need:
    text = later("a pair among {tiles}")
    return Need(
        text,
        lambda view: view.pair & kinds > 0,
        only(kinds).values,
        outline=Outline(holds=lambda: [[pair] for pair in PAIRS if pair.mask & kinds]),
    )


def like(example: str, test: Test, choices: Choices | None = None) -> Need:
    """For sets whose relation an example says best."""
    return Need(later("sets such as {example}"), test, {"example": example}, outline=Outline(holds=choices))


NO_CHOW = Outline(["sets"], counts={"chows": [0]})
_NO_PUNG = Outline(["sets", "knitted-straight"], counts={"pungs": [0]})
ALL_CHOWS = Need(later("only chows beside the pair"), lambda view: len(view.chows) == view.forms.sets, outline=_NO_PUNG)
ALL_PUNGS = Need(
    later("only pungs or kongs beside the pair"), lambda view: len(view.pungs) == view.forms.sets, outline=NO_CHOW
)
HONOUR_PUNG = Need(later("a pung of honours"), lambda view: view.pung_kinds > NUMBERS, is_broad=True)
SEAT_WIND = Need(
    later("a pung of the seat wind"), lambda view: view.pung_kinds >> EAST + view.win.seat & 1, outline=any_pungs(WINDS)
)
ROUND_WIND = Need(
    later("a pung of the round wind"),
    lambda view: view.pung_kinds >> EAST + view.win.round & 1,
    outline=any_pungs(WINDS),
)
DRAGON_PUNGS = Need(
    later("a pung of dragons"),
    lambda view: [(pung,) for pung in view.pungs if pung.mask & DRAGONS],
    outline=any_pungs(DRAGONS),
)
BIG_THREE_DRAGONS = (HONOUR_PUNG, pungs_of(DRAGONS, 3))
BIG_FOUR_WINDS = (HONOUR_PUNG, pungs_of(WINDS, 4))


def _little(kinds: int) -> tuple[Need, ...]:
    return HONOUR_PUNG, pungs_of(kinds, kinds.bit_count() - 1), pair_of(kinds)


LITTLE_THREE_DRAGONS, LITTLE_FOUR_WINDS = _little(DRAGONS), _little(WINDS)


def _gates_spare(view: View) -> int | None:
    """The fourteenth tile of a hand that holds 1112345678999 of one suit and no meld."""
    if view.present not in SUITS or view.win.melds:
        return None
    held = [tile for group in view.groups for tile in group.tiles]
    spare = [held.count(kind) - needed for kind, needed in enumerate(GATES, min(held))]
    return min(held) + spare.index(1) if min(spare) == 0 else None


def _gate_splits() -> list[Sets]:
    hands = (
        [*(start + rank for rank, n in enumerate(GATES) for _ in range(n)), start + spare]
        for start in SUIT_STARTS
        for spare in range(9)
    )
    return [split for hand in hands for split in exact_splits(counts(tally(hand)), 4)]


_GATES_OUTLINE = Outline(holds=_gate_splits, counts={"open": [0], "kongs": [0]})
GATE_TILES = Need(
    later("1112345678999 and one more of the suit, with no meld"),
    lambda v: _gates_spare(v) is not None,
    outline=_GATES_OUTLINE,
)
NINE_GATES = (ONE_SUIT, GATE_TILES)
NINE_SIDED = Need(later("the nine-sided wait"), lambda view: _gates_spare(view) == view.winning)
