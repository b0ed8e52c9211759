"""A need is a condition with a name: a test of the view of a reading, and the words for it. Regions share these."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations, groupby
from typing import NamedTuple

from scorer.model import tiles
from scorer.model.facts import Key
from scorer.model.hand import Win
from scorer.model.phrases import Phrase, later
from scorer.model.tiles import DRAGONS, EAST, HONOURS, NUMBERS, ORPHANS, SUIT_STARTS, SUITS, TERMINALS, WINDS
from scorer.notation.words import NAMED, ROUND, SEAT, AnyWord
from scorer.readings.outline import Choices, Count, Outline, at_least
from scorer.readings.shapes import CHOWS, PAIRED_FORMS, PAIRS, PUNGS, Form, Forms, Group, Reading, Wait, meld_group
from scorer.readings.splits import exact_splits
from scorer.rules.options import Options
from scorer.text.display import draw, draw_each
from scorer.text.language import listed, sentences, tr


class Setup(NamedTuple):
    """What a pattern may know of its rule set."""

    options: Options
    forms: Forms
    in_force: frozenset[str]  # pattern ids


def _written(win: Win, forms: Forms) -> tuple[None, tuple[Group, ...], tuple[()], None, int, Wait | None]:
    """In the shape of a reading. With every set laid down, the wait can only be for the pair."""
    melds = tuple(map(meld_group, win.melds)) if NAMED in win.facts else ()
    return None, melds, (), None, 0, "pair" if len(melds) == forms.sets else None


class View:
    """Without tiles there is no reading. Beside `as:` the groups are the melds, and beside a stated value none."""

    __slots__ = (
        *("win", "reading", "options", "forms", "in_force", "facts", "closed", "self_draw", "form", "wait", "winning"),
        *("groups", "chows", "pungs", "concealed_pungs", "kongs", "present", "chow_starts", "pung_kinds", "pair"),
    )

    def __init__(self, win: Win, reading: Reading | None, setup: Setup) -> None:
        self.win = win
        self.reading = reading
        self.options, self.forms, self.in_force = setup
        self.facts = win.facts
        self.closed = win.closed
        self.self_draw = win.discarder is None
        self.form: Form | None
        self.wait: Wait | None
        self.winning: int | None
        self.form, groups, _, self.winning, place, self.wait = reading or _written(win, self.forms)
        self.groups: tuple[Group, ...] = groups
        self.chows: list[Group] = []
        self.pungs: list[Group] = []  # kongs too
        self.concealed_pungs: list[Group] = []  # less one that a discard completed
        self.kongs: list[Group] = []
        present = chow_starts = pung_kinds = pair = 0
        for group in groups:
            present |= group.mask
            if group.kind == "chow":
                self.chows.append(group)
                chow_starts |= 1 << group.first
            elif group.kind == "pair":
                pair = group.mask
            elif group.kind == "pung" or group.kind == "kong":
                self.pungs.append(group)
                pung_kinds |= group.mask
                if not group.open:
                    self.concealed_pungs.append(group)
                if group.kind == "kong":
                    self.kongs.append(group)
        if self.wait == "pung" and not self.self_draw:
            self.concealed_pungs.remove(groups[place])
        # Masks of kinds
        self.present = present
        self.chow_starts = chow_starts
        self.pung_kinds = pung_kinds
        self.pair = 0 if self.form in PAIRED_FORMS else pair

    def read_as(self, reading: Reading) -> "View":
        return View(self.win, reading, Setup(self.options, self.forms, self.in_force))

    def names(self, pattern: str) -> bool:
        """Whether `as:` names the pattern."""
        return pattern in self.facts[NAMED]


class Lack(NamedTuple):
    """What a hand has in place of a need, said with its own tiles: "4m 6m waits on the middle tile"."""

    text: str
    distance: int = 1  # about how many tiles would have to differ
    is_whole: bool = False  # whole sentences, after which the need goes without saying

    @classmethod
    def whole(cls, text: str, distance: int = 1) -> "Lack":
        return cls(text, distance, is_whole=True)


def sets_text(groups: Iterable[Group]) -> str:
    """Melds keep their brackets."""
    return " ".join(
        ("[{}]" if each.open else "({})" if each.melded else "{}").format(draw(each.tiles)) for each in groups
    )


def kinds_text(kinds: int) -> str:
    """A few are listed, so that 5z, 6z, 7z do not look like a chow."""
    each = [kind for kind in tiles.KINDS if kinds >> kind & 1]
    if len(each) <= 4:
        return draw_each(each)
    return " ".join(draw(suit) for _, suit in groupby(each, lambda kind: kind // 9))


def lacking(kinds: int) -> Lack:
    return Lack(tr("It lacks {tiles}", tiles=kinds_text(kinds)), kinds.bit_count())


Sets = tuple[Group, ...]
Outcome = int | list[Sets]  # whether it holds, or how many times, or the sets that make each instance
Test = Callable[[View], Outcome]
Explainer = Callable[[View], Lack | None]

GATES = (3, 1, 1, 1, 1, 1, 1, 1, 3)
_M, _P, _S = SUITS


@dataclass(eq=False, repr=False, slots=True)
class Need:
    """One condition of a pattern."""

    text: str  # completes "it needs ..."
    test: Test
    values: Mapping[str, object] = field(default_factory=dict)  # for the fields of `text`
    word: Key | None = None  # without which it cannot hold
    outline: Outline = field(default_factory=Outline)  # what it says of a hand, by which `as:` is checked
    reads: tuple[Key, ...] = ()  # other words that it counts
    lack: Explainer | None = None  # for a view that fails it; with None, the outline tells
    is_broad: bool = False  # it comes early for speed, and goes unsaid if a later need fails too
    is_fine: bool = False  # it makes sense only if the earlier needs are met, and goes unsaid otherwise
    is_lasting: bool = False  # once the melds and the words meet it, no concealed tile can undo it
    sketch: Outline | None = None  # explains a failure in place of the outline; `as:` is not held to it

    def __str__(self) -> str:
        return tr(self.text, **self.values)

    def outlined(self, outline: Outline) -> "Need":
        return replace(self, outline=outline)

    def broad(self) -> "Need":
        return replace(self, is_broad=True)

    def lasting(self) -> "Need":
        return replace(self, is_lasting=True)

    def or_named(self, *ids: str) -> "Need":
        """Naming one of these patterns in `as:` meets it too."""

        def test(view: View) -> Outcome:
            if view.reading:
                return self.test(view)
            return any(map(view.names, ids)) or (self.is_lasting and self.test(view))

        return replace(self, test=test, is_lasting=True)

    def explained(self, lack: Explainer) -> "Need":
        return replace(self, lack=lack)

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


def counting(
    count: Count, allowed: Collection[int], text: str, test: Test, lack: Explainer | None = None, /, **values: object
) -> Need:
    """A need that bounds one number of a hand."""
    return Need(text, test, values, outline=Outline(counts={count: allowed}), lack=lack)


def lasting(outline: Outline, text: str, test: Test, **values: object) -> Need:
    """A need that no concealed tile can undo, once the melds and the words meet it."""
    return Need(text, test, values, outline=outline, is_lasting=True)


def saying(message: str, distance: int = 1, is_whole: bool = False) -> Callable[[View], Lack]:
    """A lack that is always put in these words. They may name the winning {tile}, and the {set} that it completes."""

    def lack(view: View) -> Lack:
        tile, group = ([view.reading.winning], [view.groups[view.reading.place]]) if view.reading else ([], [])
        return Lack(tr(message, tile=draw(tile), set=sets_text(group)), distance, is_whole)

    return lack


def any_pungs(kinds: int, count: int = 1) -> Outline:
    return Outline(holds=lambda: list(combinations([pung for pung in PUNGS if pung.mask & kinds], count)))


@cache
def said(word: AnyWord) -> Need:
    def lack(_: View) -> Lack:
        spelt = f"{word.name}:{word.kind.example}" if word.kind else word.name
        message = later('Nothing on the line says "{fact}". If that is so, add `{word}`.')
        return Lack.whole(tr(message, fact=tr(word.help), word=spelt))

    return Need(later("the word `{word}`"), lambda view: word in view.facts, {"word": word.name}, word, lack=lack)


# No reading shows this one: the rules give the pattern once they have found no other.
NOTHING_ELSE = Need(later("no other fan"), lambda _: False)
SELF_DRAWN = Need(later("a self-draw"), lambda view: view.self_draw, lack=saying(later("It won on a discard")))
DISCARDED = Need(
    later("a win on a discard"), lambda view: not view.self_draw, lack=saying(later("It is self-drawn"))
).lasting()
CLOSED = counting("open", [0], later("no open meld"), lambda view: view.closed)


def waiting(wait: Wait, text: str) -> Need:
    edges = [[chow] for chow in CHOWS.values() if "edge" in chow.waits.values()]
    outline = Outline(wait=wait, holds=(lambda: edges) if wait == "edge" else None)
    return Need(text, lambda view: view.wait == wait, outline=outline, is_lasting=True)


# Forms


def in_form(form: Form, text: str) -> Need:
    return Need(text, lambda view: view.form == form, outline=Outline([form]))


SEVEN_PAIRS = in_form("seven-pairs", later("seven pairs"))
EIGHT_PAIRS = in_form("eight-pairs", later("a pung and seven pairs"))
THIRTEEN_ORPHANS = in_form("orphans", later("one of each terminal and honour, and a pair of one"))

# Which tiles are present


def only(kinds: int, text: str = later("only these tiles: {tiles}"), **values: object) -> Need:
    others, values["tiles"] = ~kinds, Phrase(kinds_text, kinds)
    return Need(text, lambda view: not view.present & others, values, outline=Outline(within=kinds))


def only_ranks(digits: str) -> Need:
    is_long_run = len(digits) > 3 and digits in "123456789"
    ranks = f"{digits[0]}-{digits[-1]}" if is_long_run else Phrase(listed, digits)
    return only(tiles.ranks(digits), later("only suit tiles numbered {ranks}"), ranks=ranks)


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


def _so_many(what: Count, count: int, text: str, test: Test) -> Need:
    return counting(what, at_least(count), text, test, count=count).lasting()


@cache
def chows(count: int) -> Need:
    return _so_many("chows", count, later("{count} or more chows"), lambda view: len(view.chows) >= count).broad()


@cache
def pungs(count: int) -> Need:
    return _so_many("pungs", count, later("{count} or more pungs or kongs"), lambda v: len(v.pungs) >= count).broad()


def concealed_pungs(count: int) -> Need:
    text = later("{count} concealed pungs or kongs") if count > 1 else later("a concealed pung or kong")
    return _so_many("concealed", count, text, lambda view: len(view.concealed_pungs) >= count)


@cache
def kongs(count: int) -> Need:
    text = later("{count} kongs") if count > 1 else later("a kong")
    return _so_many("kongs", count, text, lambda view: len(view.kongs) >= count).broad()


def pungs_of(kinds: int, count: int) -> Need:
    text = later("a pung of each of {tiles}") if kinds.bit_count() == count else later("{count} pungs among {tiles}")
    if count == 1:
        text = later("a pung of {tiles}") if kinds.bit_count() == 1 else later("a pung of one of {tiles}")
    values, outline = {"count": count, "tiles": Phrase(kinds_text, kinds)}, any_pungs(kinds, count)
    return Need(text, lambda view: (view.pung_kinds & kinds).bit_count() >= count, values, outline=outline).lasting()


def all_open(sets: int, text: str) -> Need:
    return counting("open", [sets], text, lambda view: sum([meld.is_open for meld in view.win.melds]) == sets).lasting()


def each_pung(kinds: int, text: str) -> Need:
    return Need(text, lambda v: [(pung,) for pung in v.pungs if pung.mask & kinds], outline=any_pungs(kinds)).lasting()


def pair_of(kinds: int) -> Need:
    text = later("a pair of {tiles}") if kinds.bit_count() == 1 else later("a pair of one of {tiles}")
    outline = Outline(holds=lambda: [[pair] for pair in PAIRS if pair.mask & kinds])
    return Need(text, lambda view: view.pair & kinds > 0, {"tiles": Phrase(kinds_text, kinds)}, outline=outline)


def _drawn(example: str) -> str:
    """Sets in notation, in the reader's style of tiles."""
    return " ".join(draw(tiles.from_mpsz(each)) for each in example.split())


def like(example: str, test: Test, choices: Choices | None = None) -> Need:
    """For sets whose relation an example says best."""
    values = {"example": Phrase(_drawn, example)}
    return Need(later("sets such as {example}"), test, values, outline=Outline(holds=choices))


NO_CHOW = Outline(["sets"], counts={"chows": [0]})
_NO_PUNG = Outline(["sets", "knitted-straight"], counts={"pungs": [0]})
ALL_CHOWS = lasting(_NO_PUNG, later("only chows beside the pair"), lambda v: len(v.chows) == v.forms.sets)
ALL_PUNGS = lasting(NO_CHOW, later("only pungs or kongs beside the pair"), lambda v: len(v.pungs) == v.forms.sets)
HONOUR_PUNG = Need(later("a pung of honours"), lambda view: view.pung_kinds > NUMBERS).broad().lasting()


def _wind_pung(text: str, which: str, word: AnyWord, wind_of: Callable[[Win], int]) -> Need:
    def lack(view: View) -> Lack:
        tile = EAST + wind_of(view.win)
        is_paired = view.pair == 1 << tile
        has = tr("The hand has only a pair of it.") if is_paired else tr("The hand has no pung of it.")
        is_assumed = word not in view.facts and view.pung_kinds & WINDS
        advice = tr("If it was another wind, give `{word}:`.", word=word) if is_assumed else ""
        return Lack.whole(sentences(tr(which, tile=draw([tile])), has, advice), 1 if is_paired else 3)

    return lasting(any_pungs(WINDS), text, lambda v: v.pung_kinds >> EAST + wind_of(v.win) & 1).explained(lack)


SEAT_WIND = _wind_pung(later("a pung of the seat wind"), later("The seat wind is {tile}."), SEAT, lambda w: w.seat)
ROUND_WIND = _wind_pung(later("a pung of the round wind"), later("The round wind is {tile}."), ROUND, lambda w: w.round)
DRAGON_PUNGS = each_pung(DRAGONS, later("a pung of dragons"))
BIG_THREE_DRAGONS = (HONOUR_PUNG, pungs_of(DRAGONS, 3))
BIG_FOUR_WINDS = (HONOUR_PUNG, pungs_of(WINDS, 4))


def _little(kinds: int) -> tuple[Need, ...]:
    def hands() -> list[Sets]:
        every = [pung for pung in PUNGS if pung.mask & kinds]
        return [(*(pung for pung in every if pung is not odd), PAIRS[odd.first]) for odd in every]

    return HONOUR_PUNG, replace(pungs_of(kinds, kinds.bit_count() - 1), sketch=Outline(holds=hands)), pair_of(kinds)


LITTLE_THREE_DRAGONS, LITTLE_FOUR_WINDS = _little(DRAGONS), _little(WINDS)


# The tally of each hand of 1112345678999 and one more of the suit, and which that is
_GATE_HANDS = {
    sum(count << 8 * kind for kind, count in enumerate(GATES, spare // 9 * 9)) + (1 << 8 * spare): spare
    for spare in range(EAST)
}


def _gates_spare(view: View) -> int | None:
    if view.present not in SUITS or view.win.melds:
        return None
    return _GATE_HANDS.get(sum(group.tally for group in view.groups))


def _gate_splits() -> list[Sets]:
    return [split for hand in _GATE_HANDS for split in exact_splits(tiles.counts(hand), 4)]


def _short_of_gates(view: View) -> Lack:
    if melds := [group for group in view.groups if group.melded]:
        return Lack(tr("It has {tiles}", tiles=sets_text(melds)), 3 * len(melds))
    held = tiles.counts(sum(group.tally for group in view.groups))
    by_suit = ([kind for kind, n in enumerate(GATES, start) for _ in range(n - held[kind])] for start in SUIT_STARTS)
    short = min(by_suit, key=len)
    return Lack(tr("It lacks {tiles}", tiles=draw(short)), len(short))


def _before_the_win(view: View) -> Lack:
    assert view.reading
    held = sorted(tile for group in view.groups for tile in group.tiles)
    held.remove(view.reading.winning)
    return Lack(tr("Before the winning tile it was {tiles}", tiles=draw(held)))


GATE_TILES = Need(
    later("1112345678999 and one more of the suit, with no meld"),
    lambda v: _gates_spare(v) is not None,
    outline=Outline(holds=_gate_splits, counts={"open": [0], "kongs": [0]}),
    lack=_short_of_gates,
)
NINE_GATES = (ONE_SUIT, GATE_TILES)
NINE_SIDED = Need(
    later("1112345678999 by then, waiting on all nine"),
    lambda view: _gates_spare(view) == view.winning,
    lack=_before_the_win,
    is_fine=True,
)
