"""What the phrases of a line tell, sorted by subject, before any of it is notation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from scorer.inputs.speech.lattice import Lattice, Span, Token
from scorer.inputs.speech.lexicon import NON_DEALER, THE_DEALER, Points, Saying, Term, Terminal, Who
from scorer.inputs.speech.scene import NoWinner, Scene, Unclear
from scorer.inputs.speech.tile_words import Tiles
from scorer.model.hand import SEAT_LETTERS
from scorer.model.tiles import mpsz
from scorer.text.language import tr

RON, TSUMO = Term("ron"), Term("tsumo")
_HOW_WON: dict[Terminal, Term] = {"RON": RON, "DISCARD": RON, "EITHER": RON, "TSUMO": TSUMO, "ROBS": Term("chankan")}
_OFFERS = (None, Who(offset=-1), Who(offset=2), Who(offset=1))
_MOST_REPEATS = 8


class Call(NamedTuple):
    kinds: Sequence[str]  # a kong that is not said to be open or concealed may be either
    tiles: Tiles
    feeder: Who | None = None
    owners: Sequence[Who | None] = (None,)  # whose it may be; None is the winner


class Roll(NamedTuple):
    """The players of whom a word, such as `tenpai`, is said to be true or false."""

    word: str
    is_so: bool
    people: Sequence[Who] = ()
    group: Terminal | None = None


@dataclass
class Share:
    """What is said of one winner."""

    who: Who | None = None
    is_bare: bool = True  # named with no verb
    is_aside: bool = False  # named only as doing something else
    has_won: bool = False
    seats: list[Who] = field(default_factory=list)  # what else says where the winner sits, as 親満 does
    tiles: Tiles = ()
    winning: Tiles = ()
    calls: list[Call] = field(default_factory=list)
    melds: list[str] = field(default_factory=list)  # in notation
    terms: list[Term] = field(default_factory=list)
    patterns: list[str] = field(default_factory=list)
    absent: list[Saying] = field(default_factory=list)
    added: list[Saying] = field(default_factory=list)  # what follows "plus"
    points: str = ""
    with_honba: str = ""  # the points once the honba are in


class Telling:
    """Each phrase of `speech.lark` has a method of its name. A word in a part means the same in every phrase."""

    def __init__(self, phrases: Sequence[Span], scene: Scene, lattice: Lattice) -> None:
        self._scene, self._lattice = scene, lattice
        self.shares = [Share()]
        self.payers: list[Who] = []
        self.rolls: list[Roll] = []
        self.events: list[Term] = []
        self.amount: Token | None = None
        self.tallies: set[str] = set()  # keywords, such as `final`
        self.figures: list[tuple[Who, Decimal]] = []
        self._kinds: set[Terminal] = set()
        self.says_plus = self.lacks_a_payer = self.winner_may_be_a_tile = self.opens_with_an_owner = False
        self._last, self._last_end = "", 0  # of the last phrase that said something
        self._is_late = False  # the winner's name opens a clause after the win was told
        self._other: Who | None = None  # the last subject, unless that was the winner
        self._goes_on = False  # the last phrase was a meld of that player's
        for phrase in _with_targets_placed(phrases):
            if phrase.rule != "filler":
                # Tiles after `dora indicators 2m` are more of those, once the hand's own have been given.
                is_more = phrase.rule == "tiles" and self._last == "tile_word" and self._share.tiles
                self._take_parts(phrase)
                getattr(self, "_more_tiles" if is_more else f"_{phrase.rule}")(phrase)
                self._last, self._last_end = self._last if is_more else phrase.rule, phrase.end

    def has(self, *kinds: Terminal) -> bool:
        """Of the words that bear on the whole line."""
        return not self._kinds.isdisjoint(kinds)

    @property
    def is_only_terms(self) -> bool:
        """Whether it tells of no win, payment or event."""
        return self.shares == [Share(terms=self._share.terms)] and not (self.payers or self.events or self.amount)

    @property
    def _share(self) -> Share:
        return self.shares[-1]

    def _take_parts(self, phrase: Span) -> None:
        self._kinds.update(each.kind for each in phrase.tokens("ALSO", "SEVERAL", "CORRECTION", "REPAYS", "PAYOUT"))
        if self._last == "subject" and self._share.is_bare and self._is_no_part_of_a_win(phrase):
            self._share.is_aside = True
        for who in phrase.values(Who, "winner"):
            self._name_winner(who, phrase)
        self.payers += phrase.values(Who, "payer")
        if phrase.parts[0][0] == "payer" and self._scene.seating and not phrase.tokens("winner"):
            self._other, self._goes_on = self.payers[-1], False
        elif phrase.rule != "call":
            self._other, self._goes_on = None if self._other in self.payers else self._other, False
        for token in phrase.tokens("winning"):
            if self._share.winning or not self._lattice.has_tiles:
                raise Unclear(tr("Give one winning tile, with all the other tiles of the hand."))
            self._share.winning = token.tiles

    def _is_no_part_of_a_win(self, phrase: Span) -> bool:
        """Whether the bare name before it is no winner, as in 七对，庄家买马三条 and 満貫ツモ 田中リーチ."""
        start = phrase.first.start
        if self._lattice.after_gap(self._last_end)[1]:
            return False
        if phrase.rule == "tile_word":
            return phrase.one(str) != "flowers" and (self._is_late or start == self._last_end)
        is_anyones = phrase.rule == "call" or "LISTED" in self._lattice.at(start)
        return self._is_late and is_anyones and bool(self._scene.seating)

    def _name_winner(self, who: Who, phrase: Span) -> None:
        if who == NON_DEALER:
            self._share.seats.append(who)
            return
        seat = self._scene.seat(who)
        if self._share.who and self._scene.seat(self._share.who) != seat:
            self.shares.append(Share())
        share, name = self._share, phrase.first
        is_told = bool(share.has_won or share.patterns or share.points or share.terms) and not share.who
        is_set_off = self._lattice.after_gap(self._last_end)[1] and not self._lattice.has_tiles
        self._is_late = is_told and (is_set_off or bool(self._scene.seating))
        share.who, share.is_aside, self._other = who, False, None
        share.is_bare &= phrase.rule == "subject"
        if phrase.rule == "subject":
            self.lacks_a_payer |= self._last == "win" and name.start == self._last_end  # 胡庄家: off the dealer?
            is_a_tile = not who.name and bool(self._lattice.tiles_between(name.start, name.end))  # riichi east
            self.winner_may_be_a_tile |= self._last == "said" and is_a_tile

    def _say(self, saying: Saying) -> None:
        share, added = self._share, []
        share.patterns += saying.patterns
        for term in saying.terms:
            if term.name == "dealer" or (term.name == "seat" and term.value in SEAT_LETTERS):
                share.seats.append(Who(seat=SEAT_LETTERS.index(term.value or "E")))
            elif self._last == "plus":
                added.append(term)
            elif term.value or term not in share.terms:
                share.terms.append(term)
        if self._last == "plus" and (added or share.patterns):
            share.added.append(Saying(tuple(added), tuple(share.patterns)))

    def _subject(self, _: Span) -> None:
        """Its parts say it all."""

    _hits = _subject

    def _win(self, phrase: Span) -> None:
        self._share.has_won = True
        self.lacks_a_payer |= phrase.rule == "doubtful"
        for token in phrase.tokens(*_HOW_WON, "ENDING", "OF_PAYER"):
            self._say(token.value if isinstance(token.value, Saying) else Saying((_HOW_WON[token.kind],)))

    _deal_in = _doubtful = _winning_tile = _win

    def _listed(self, phrase: Span) -> None:
        group = next((each.kind for each in phrase.tokens("EVERYONE", "NOBODY", "OTHERS")), None)
        if phrase.tokens("EXCEPT", "EXCEPT_AFTER"):
            if phrase.tokens("NOBODY"):
                raise Unclear(tr("Say which player is meant, by name or by seat."))
            self.rolls.append(Roll(phrase.one(str), True, group="OTHERS"))
            group = None
        self.rolls.append(Roll(phrase.one(str), phrase.rule == "listed", phrase.values(Who), group))
        self._kinds = self._kinds - {"ALSO"} | {each.kind for each in phrase.tokens("ONLY", "HEADS")}

    _unlisted = _listed

    def _transfer(self, phrase: Span) -> None:
        if amounts := phrase.tokens("amount", "SUM", "POINT"):
            if self.amount:
                raise Unclear(tr("Give one payment a line."))
            self.amount = amounts[0]
            self._kinds.update(each.kind for each in amounts)

    _sum = _transfer

    def _event(self, phrase: Span) -> None:
        self.events += phrase.values(Term)

    def _tally(self, phrase: Span) -> None:
        self.tallies.update(phrase.values(str))
        for figure in phrase.values(Decimal):
            self.figures.append((phrase.one(Who), -figure if phrase.tokens("MINUS") else figure))

    _figure = _tally

    def _said(self, phrase: Span) -> None:
        self._share.melds += phrase.values(str)
        (times,) = phrase.values(Decimal) or [Decimal(1)]
        if times not in range(1, _MOST_REPEATS + 1):
            raise Unclear(tr("Say what the number counts, as in `8fan`."))
        for saying in phrase.values(Saying) * int(times):
            self._say(saying)

    def _count(self, phrase: Span) -> None:
        self._say(Saying((Term(phrase.one(str), str(phrase.one(Decimal))),)))

    def _absent(self, phrase: Span) -> None:
        if phrase.tokens("TSUMO", "RON"):
            self._say(Saying((RON if phrase.tokens("TSUMO") else TSUMO,)))
        elif phrase.values(Who) == [THE_DEALER]:
            self._share.seats.append(NON_DEALER)
        else:
            self._share.absent += phrase.values(Saying) or [Saying(tuple(map(Term, phrase.values(str))))]

    def _plus(self, phrase: Span) -> None:
        self.says_plus |= self._lattice.text[phrase.first.start] != "+"

    def _points(self, phrase: Span) -> None:
        share = self._share
        if share.points or not self._scene.lexicon.vocabulary.knows("points:"):
            raise Unclear(tr("Say what the number counts, as in `8fan`."))
        before, after = [token for part, token in phrase.parts if part != "after"], phrase.tokens("after")
        is_each = bool(phrase.tokens("ALL", "EACH"))  # of both, in 2000は2100オール
        share.points, share.with_honba = _payout(before, is_each), _payout(after, is_each) if after else ""

    def _round(self, phrase: Span) -> None:
        self._share.terms.append(Term("round", SEAT_LETTERS[phrase.one(Who).seat or 0]))
        for deal in phrase.values(Decimal):
            if deal not in (1, 2, 3, 4):
                raise Unclear(tr("Say what the number counts, as in `8fan`."))
            if self._scene.seating:
                self._share.terms.append(Term("deal", str(deal)))

    def _seat(self, phrase: Span) -> None:
        self._share.seats.append(phrase.one(Who))

    def _tiles(self, phrase: Span) -> None:
        share, (copies,) = self._share, phrase.values(Decimal) or [Decimal(1)]
        is_meld = self._last in ("call", "bracket") or (self._last == "said" and share.melds)
        is_apart = share.tiles and (share.winning or not (is_meld or self._last in ("tiles", "copies")))
        if is_apart or copies not in (1, 2, 3, 4) or not self._lattice.has_tiles:
            raise Unclear(tr("Give all the tiles of the hand together, and then the winning tile."))
        share.tiles += _tiles_in(phrase) * int(copies)

    _copies = _tiles

    def _call(self, phrase: Span) -> None:
        feeder, owner = next(iter(phrase.values(Who, "feeder")), None), next(iter(phrase.values(Who, "owner")), None)
        (kind,) = phrase.values(str) or ["chi" if phrase.tokens("RUN") else "kan"]
        kinds = [kind] if kind != "kong" else ["kan"] if feeder else ["kan", "ankan"]
        is_paid, has_tiles = kind not in ("chi", "pon"), self._lattice.has_tiles
        if owner and (not is_paid or (has_tiles and not self._last and not self._scene.seating)):
            raise NoWinner
        self.opens_with_an_owner |= bool(owner and not self._last)
        owners = [owner]
        if (
            self._other and not owner
        ):  # 肥仔暗杠东风 暗杠五条 goes on about him. After anything else it may be either's.
            is_sure = self._goes_on and not (feeder or has_tiles)
            owners = [self._other] if is_sure else [None, self._other] if is_paid else [None]
        if phrase.tokens("FED") and self._scene.seating:  # 肥仔点杠五条 makes the feeder the subject
            self._other, self._goes_on = feeder, False
        elif owner:
            self._other, self._goes_on = owner, True
        copies = 1 if not phrase.tokens("ONE") else 4 if is_paid else 3
        self._share.calls.append(Call(kinds, _tiles_in(phrase) * copies, feeder, owners))

    def _bracket(self, phrase: Span) -> None:
        """In `[555z,2]` the digit says who fed it, plus 4 for an added kong. For a chow it says which tile."""
        tiles, offer = _tiles_in(phrase), int(sum(phrase.values(Decimal)))
        kind = "addkan" if offer > 4 else "pon" if len(tiles) == 3 else "kan"
        self._share.calls.append(
            Call(["chi"], tiles) if phrase.tokens("RUN") else Call([kind], tiles, _OFFERS[offer % 4])
        )

    def _tile_word(self, phrase: Span) -> None:
        self._share.terms.append(Term(phrase.one(str), mpsz(_tiles_in(phrase))))

    def _more_tiles(self, phrase: Span) -> None:
        name, tiles = self._share.terms.pop()
        self._share.terms.append(Term(name, tiles + mpsz(_tiles_in(phrase))))

    def _flowers(self, phrase: Span) -> None:
        if not (self._last in ("flowers", "tile_word") and self._share.terms[-1].name == "flowers"):
            self._share.terms.append(Term("flowers"))
        self._more_tiles(phrase)


def _tiles_in(phrase: Span) -> Tiles:
    return next(token.tiles for _, token in phrase.parts if token.tiles)


def _with_targets_placed(phrases: Sequence[Span]) -> Sequence[Span]:
    """The verb may stand apart from its names: in AがBに満貫放銃 A pays, and in AがBに満貫直撃 B does."""
    rules = [phrase.rule for phrase in phrases]
    if "toward" not in rules:
        return phrases
    if "hits" in rules and "doubtful" not in rules:
        recast = {"toward": ("deal_in", "payer")}
    elif "doubtful" in rules or "deal_in" in rules:
        recast = {"toward": ("win", "winner")} | ({"subject": ("deal_in", "payer")} if "doubtful" in rules else {})
    else:
        raise Unclear(tr("Say who won, by name."))
    return [
        Span(new[0], ((new[1], each.tokens("WHO")[0]),)) if (new := recast.get(each.rule)) else each for each in phrases
    ]


def _payout(tokens: list[Token], is_each: bool) -> str:
    shares: list[Decimal] = []
    for token in tokens:
        if isinstance(token.value, Points):
            shares += token.value.shares
        elif isinstance(token.value, Decimal):
            shares.append(token.value * 100 if token.kind == "NUMBER" else token.value)  # 13-26
    return "/".join(map(str, shares)) + ("all" if is_each else "")
