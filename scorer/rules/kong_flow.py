"""The flow of every game in which kongs are paid as they are made."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from scorer.model.hand import KONGS, Hand, Meld, Said
from scorer.model.payments import Transfer
from scorer.model.phrases import later
from scorer.notation.words import CHANKAN, FROM
from scorer.rules.flow import Flow
from scorer.rules.kongs import Ledger, kong_text
from scorer.rules.lines import DRAW, END
from scorer.rules.options import KONGS_AT_DRAW
from scorer.rules.steps import Claim, Event, Parties, S, Step
from scorer.text.language import tr

KONG_EXAMPLES = (
    ("{0}:ankan", later("a concealed kong, paid at once")),
    ("{0}:addkan", later("a kong added to a pung")),
    ("{0}:kan@{1}", later("a kong made from a discard")),
)


class KongFlow(Flow[S]):
    PLAYS_ON: ClassVar[bool] = False  # after a win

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
        if KONGS_AT_DRAW in self.options and not self.options[KONGS_AT_DRAW]:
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
