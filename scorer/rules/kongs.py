"""Kongs and eggs that are paid as they are made: the ledger in which each is paid once, and the flow that keeps it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import ClassVar

from scorer.model.amounts import Amount, shown, tidy, to_cents
from scorer.model.errors import HandError, Impossible
from scorer.model.hand import KONGS, Hand, Meld, Said
from scorer.model.payments import PaidKong, Reason, Transfer
from scorer.model.phrases import Phrase, later
from scorer.notation.words import CHANKAN, FROM, LEDGER, Word, local_spelling
from scorer.notation.writer import write_meld
from scorer.rules.base import conflict
from scorer.rules.flow import Claim, Event, Flow, Parties, S, Step
from scorer.rules.lines import DRAW, END, KONG_FORMS
from scorer.rules.options import KONGS_AT_DRAW, START, AnyOption
from scorer.text.display import draw, seat_name, seat_word
from scorer.text.language import phrase, tr, with_detail

_HANDED_ON = Reason("kong-transfer", later("a kong handed on"))
_GIVEN_BACK = Reason("kong-refund", later("a kong given back"))
_MOST_MELDS = 4


def kongs_among(melds: Iterable[Meld]) -> list[Meld]:
    return [meld for meld in melds if meld.kind in KONGS]


def kong_text(kong: Meld) -> str:
    """Its tiles, or else its form."""
    if isinstance(kong.kind, Word):
        return draw(kong.tiles) or local_spelling(kong.kind)
    if kong.tiles:
        return write_meld(kong._replace(owner=None, feeder=None), draw)
    return next(tr(form.title).lower() for form in KONG_FORMS if form.kind == kong.kind)


def check_owners_are_in(kongs: Iterable[Meld], out: Collection[int]) -> None:
    for kong in kongs:
        if kong.owner is not None and kong.owner in out:
            message = later("{seat} has left the hand, so {meld} cannot be paid now. It belongs before their win.")
            raise conflict(tr(message, seat=seat_name(kong.owner), meld=kong_text(kong)))


def check_feeders_are_named(kongs: Iterable[Meld]) -> None:
    for kong in kongs:
        if kong.kind == "kong" and kong.feeder is None:
            message = later("The feeder pays for {meld}. Name them with @, as in [1111p@{who}].")
            raise HandError("missing", tr(message, meld=kong_text(kong), who=seat_word(0 if kong.owner else 1)))


def handed_on(kong: Meld, paid: Iterable[Transfer], winners: Sequence[int]) -> list[Transfer]:
    """What the kong brought, from its owner to the winners in equal parts."""
    total: Amount = sum(transfer.amount for transfer in paid)
    sum_shown = shown(total) + (f" ÷ {len(winners)}" if len(winners) > 1 else "")
    each, why = to_cents(Decimal(total) / len(winners)), Phrase(with_detail, Phrase(kong_text, kong), sum_shown)
    return [Transfer(kong.owner, winner, each, _HANDED_ON, why) for winner in winners if total]


def _are_one(kong: Meld, other: Meld) -> bool:
    """By their tiles. An egg may have grown: 567z is 5677z."""
    if not (kong.tiles and other.tiles):
        return False
    if kong.kind in KONGS:
        return other.kind in KONGS and kong.tiles[0] == other.tiles[0]
    less, more = sorted((kong.tiles, other.tiles), key=len)
    return (kong.kind, kong.owner) == (other.kind, other.owner) and Counter(less) <= Counter(more)


def _may_be(kong: Meld, other: Meld) -> bool:
    return (kong.owner, kong.kind) == (other.owner, other.kind) and len({kong.feeder, other.feeder} - {None}) < 2


class Ledger:
    """A copy of a hand's entries for one line to change, and the payments that it has made."""

    def __init__(self, entries: Iterable[PaidKong]) -> None:
        self.entries = list(entries)  # oldest first
        self.transfers: list[Transfer] = []
        self.repeated: list[Meld] = []  # what the line shows again, and adds nothing to

    def places_of(self, seat: int | None) -> list[int]:
        return [place for place, entry in enumerate(self.entries) if entry.kong.owner == seat]

    def enter(self, kongs: Iterable[Meld], price: Callable[[Meld], list[Transfer]], out: Collection[int]) -> None:
        """Pays what is new. Two on one line are never the same one."""
        earlier = list(range(len(self.entries)))
        for kong in kongs:
            if kong.feeder == kong.owner:
                raise conflict(tr("Nobody feeds their own kong: mend {meld}.", meld=_as_typed(kong)))
            if kong.more:
                self._grow(kong, price)
            elif (place := self._recorded(kong, earlier)) is None:
                check_owners_are_in([kong], out)
                self.entries.append(PaidKong(kong, tuple(price(kong)), is_fresh=True))
                self.transfers += self.entries[-1].paid
            else:
                earlier.remove(place)
                self._show_again(place, kong, price)

    def check_room(self) -> None:
        for seat, count in Counter(entry.kong.owner for entry in self.entries).items():
            if seat is not None and count > _MOST_MELDS:
                message = later("{seat} has more than {most} melds. Check their owners.")
                raise conflict(tr(message, seat=seat_name(seat), most=_MOST_MELDS))

    def _recorded(self, kong: Meld, places: Sequence[int]) -> int | None:
        """The one of that tile, or else the earliest without tiles that it may be."""
        known = {place: self.entries[place].kong for place in places}
        same = [place for place, other in known.items() if _are_one(kong, other)]
        if same and not _may_be(kong, known[same[0]]):
            message = later("This hand already has {earlier}, so it cannot have {meld}. Mend one of them.")
            raise conflict(tr(message, earlier=_as_typed(known[same[0]]), meld=_as_typed(kong)))
        if same:
            return min(same, key=lambda place: known[place].tiles != kong.tiles)
        bare = [place for place, other in known.items() if kong.tiles and not other.tiles and _may_be(kong, other)]
        return min(bare, key=lambda place: kong.feeder not in (None, known[place].feeder), default=None)

    def _show_again(self, place: int, kong: Meld, price: Callable[[Meld], list[Transfer]]) -> None:
        old = self.entries[place].kong
        tiles, feeder = max(old.tiles, kong.tiles, key=len), kong.feeder if old.feeder is None else old.feeder
        more = 0 if old.kind in KONGS else max(old.size - len(tiles), 0)
        if not self._revalue(place, old._replace(tiles=tiles, feeder=feeder, more=more), price):
            self.repeated.append(kong)

    def _grow(self, egg: Meld, price: Callable[[Meld], list[Transfer]]) -> None:
        laid = [place for place in self.places_of(egg.owner) if self.entries[place].kong.kind == egg.kind]
        if not laid:
            message = later("There is no egg to add tiles to. Record it first, as in {egg}.")
            raise HandError("missing", tr(message, egg=_as_typed(egg)))
        old = self.entries[laid[-1]].kong
        self._revalue(laid[-1], old._replace(more=old.more + egg.more), price)

    def _revalue(self, place: int, kong: Meld, price: Callable[[Meld], list[Transfer]]) -> list[Transfer]:
        """Pays what it is now dearer by. A kong that went back stays unpaid."""
        old, paid, _ = self.entries[place]
        pairs = zip(price(kong), price(old), strict=False) if paid or kong.size > old.size else ()
        more = [_less(new, before.amount) for new, before in pairs if new.amount > before.amount]
        self.entries[place] = PaidKong(kong, (*paid, *more))
        self.transfers += more
        return more

    def _taken(self, place: int) -> tuple[Transfer, ...]:
        paid = self.entries[place].paid
        self.entries[place] = self.entries[place]._replace(paid=())
        return paid

    def give_back(self, places: Iterable[int]) -> None:
        taken = [each for place in places for each in self._taken(place)]
        self.transfers += [Transfer(each.payee, each.payer, each.amount, _GIVEN_BACK, each.why) for each in taken]

    def hand_on(self, place: int, winners: Sequence[int]) -> None:
        self.transfers += handed_on(self.entries[place].kong, self._taken(place), winners)

    def strike_robbed(self, tiles: tuple[int, ...], robbed: int | None) -> None:
        """A kong that was written before it was robbed was never made. `tiles` is the winning tile, if it is known."""
        added = {at: self.entries[at] for at in self.places_of(robbed) if self.entries[at].kong.kind == "added-kong"}
        fresh = [at for at, entry in added.items() if entry.is_fresh and not (tiles and entry.kong.tiles)]
        if found := [at for at, entry in added.items() if tiles and entry.kong.tiles[:1] == tiles] or fresh:
            self.give_back(found[-1:])
            del self.entries[found[-1]]

    def completed(self, hand: Hand, seat: int) -> Hand:
        """The player's hand with their kongs so far, in the order made. `LEDGER` has the rest."""
        own = [self.entries[place].kong._replace(owner=None) for place in self.places_of(seat)]
        melds = [meld for meld in hand.melds if meld.owner is None]
        for kong in own:
            if hand.tiles and not any(_are_one(kong, meld) for meld in melds):
                message = later("{seat} made {meld} earlier in this hand. Write it among the tiles.")
                raise conflict(tr(message, seat=seat_name(seat), meld=kong_text(kong)))
        rest = [meld for meld in melds if meld.kind in ("chow", "pung")]
        hand = hand._replace(melds=(*rest, *(kong for kong in own if kong.tiles)))
        return hand.saying([*hand.words, Said("", LEDGER, LEDGER.being(tuple(self.entries)))])

    def fifth_copy(self, hand: Hand, seat: int) -> Impossible | None:
        held = {*hand.tiles, hand.winning, *(tile for meld in hand.melds for tile in meld.tiles)}
        for kong in kongs_among(entry.kong for entry in self.entries):
            if not held.isdisjoint(kong.tiles) and kong.owner != seat:
                message = later("All four {tile} are in {meld}, so this hand cannot have one. Check the tiles.")
                return Impossible("too-many-copies", tr(message, tile=draw(kong.tiles[:1]), meld=_as_typed(kong)))
        return None


def _less(due: Transfer, paid: Amount) -> Transfer:
    why = phrase("{sum}, less the {paid} paid already", sum=due.why, paid=shown(paid))
    return due._replace(amount=tidy(due.amount - paid), why=why)


def _as_typed(kong: Meld) -> str:
    assert kong.owner is not None
    fed = "" if kong.feeder is None else f"@{seat_word(kong.feeder)}"
    return write_meld(kong, draw) if kong.tiles else f"{seat_word(kong.owner)}:{kong_text(kong)}{fed}"


KONG_EXAMPLES = (
    ("{0}:ankan", later("a concealed kong, paid at once")),
    ("{0}:addkan", later("a kong added to a pung")),
    ("{0}:kan@{1}", later("a kong made from a discard")),
)


class KongFlow(Flow[S]):
    PLAYS_ON: ClassVar[bool] = False  # after a win
    GAME_OPTIONS: tuple[AnyOption, ...] = (START, KONGS_AT_DRAW)

    def price(self, state: S, kong: Meld, line: Hand) -> list[Transfer]:
        return self.scoring.for_kong(kong, [seat for seat in range(self.players) if seat not in self.out(state)])

    def entered(self, state: S, hand: Hand, seat: int | None = None) -> Ledger:
        """The ledger, with the kongs of a line. `seat` is whose hand it is."""
        ledger = Ledger(entry._replace(is_fresh=False) for entry in state.kongs)
        shown = (meld for meld in hand.melds if meld.kind not in ("chow", "pung"))
        owned = (kong._replace(owner=seat) if kong.owner is None else kong for kong in shown)
        ledger.enter(owned, lambda kong: self.price(state, kong, hand), self.out(state))
        if state.kongs or seat is not None:  # a line of kongs alone has had its own check
            ledger.check_room()
        return ledger

    def posted(self, state: S, ledger: Ledger, is_a_kong_line: bool = False) -> S:
        kongs = (entry._replace(is_fresh=entry.is_fresh and is_a_kong_line) for entry in ledger.entries)
        return replace(state.after(ledger.transfers), kongs=tuple(kongs))

    def before_win(self, state: S, claim: Claim) -> tuple[Step[S], Hand]:
        hand, earlier = claim.hand, Ledger(state.kongs)
        if not (self.PLAYS_ON or state.kongs) and all(meld.tiles for meld in hand.melds):
            return Step(state), hand  # the line is the whole hand, and pays its own kongs as a hand alone does
        if CHANKAN in claim.facts:
            added = [meld for meld in hand.melds if (meld.owner, meld.kind) == (claim.discarder, "added-kong")]
            tile = (hand.tiles or (added[-1].tiles if added else ()))[-1:] if hand.winning is None else (hand.winning,)
            earlier.strike_robbed(tile, claim.discarder)
            robbed = [meld for meld in added if meld.tiles[:1] in (tile, ())]
            hand = hand._replace(melds=tuple(meld for meld in hand.melds if meld not in robbed))
        state = self.posted(state, earlier)
        ledger = self.entered(state, hand, claim.seat)
        hand = ledger.completed(hand, claim.seat)
        fault = ledger.fifth_copy(hand, claim.seat)
        if FROM not in claim.facts and claim.discarder is not None:  # only the robbed kong said who
            hand = hand.saying([*hand.words, Said("", FROM, FROM.being(claim.discarder))])
        return Step(self.posted(state, ledger), earlier.transfers + ledger.transfers, fault=fault), hand

    def won(self, state: S, claims: Sequence[Claim], paid: Sequence[Sequence[Transfer]]) -> Step[S]:
        return super().won(replace(state, kongs=()), claims, paid)

    def step(self, state: S, event: Event) -> Step[S]:
        if event.kind is self.KONG_LINE:
            return self.kongs_made(state, event)
        if event.kind.keyword == DRAW.keyword:
            return self.drawn(state, event)
        if event.kind is END and self.is_under_way(state):
            note = tr("The last hand was cut short. What was paid in it stands.")
            return super().step(state, event)._replace(notes=(note,))
        return super().step(state, event)

    def kongs_made(self, state: S, event: Event) -> Step[S]:
        ledger, kongs = self.entered(state, event.hand), event.hand.melds
        notes = [tr("{meld} is already written, and counts once.", meld=kong_text(kong)) for kong in ledger.repeated]
        parties = Parties(others=tuple(dict.fromkeys(kong.owner for kong in kongs if kong.owner is not None)))
        eggs = (form for form in event.kind.forms if form.kind not in KONGS and {form.kind} == {k.kind for k in kongs})
        kind = next((event.kind._replace(title=form.title) for form in eggs), None)
        after = self.posted(state, ledger, is_a_kong_line=True)
        return Step(after, ledger.transfers, notes=tuple(notes), ends_deal=False, instead=kind, parties=parties)

    def ledger_at_a_draw(self, state: S, line: Hand) -> Ledger:
        ledger = self.entered(state, line)
        if not self.options[KONGS_AT_DRAW]:
            ledger.give_back(range(len(ledger.entries)))
        return ledger

    def drawn(self, state: S, event: Event) -> Step[S]:
        ledger = self.ledger_at_a_draw(state, event.hand)
        transfers = ledger.transfers + self.riding_on(ledger, event.hand)
        return Step(self.moved_on(replace(state.after(transfers), kongs=()), []), transfers)

    def riding_on(self, ledger: Ledger, line: Hand) -> list[Transfer]:
        """What else the kongs that stand bring at a draw."""
        return []

    def undone(self, state: S, offender: int, is_replayed: bool) -> Step[S]:
        ledger = Ledger(state.kongs)
        ledger.give_back(range(len(state.kongs)) if is_replayed else ledger.places_of(offender))
        state = self.posted(state, ledger)
        return Step(replace(state, kongs=()) if is_replayed else state, ledger.transfers)

    def is_under_way(self, state: S) -> bool:
        return bool(state.kongs)

    def status(self, state: S) -> list[str]:
        count = sum(entry.kong.kind in KONGS for entry in state.kongs)
        return [tr("kongs: {count}", count=count)] if count else []

    def caveat(self, state: S) -> str:
        is_open = not state.finished and self.is_under_way(state)
        return tr("The last hand is not over, so only what was paid so far counts.") if is_open else ""
