"""A game of Sichuan: a hand is kongs and wins in turn, until the third win or the reckoning at a draw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from scorer.model.facts import Settings
from scorer.model.hand import Hand, Said, Words
from scorer.model.payments import Reason, Transfer
from scorer.model.phrases import later
from scorer.notation.values import SEATS, or_word
from scorer.notation.words import CHANKAN, FAN, FROM, IS_FIRST_TURN, IS_SELF_DRAW, NAMED, OUT, SEAT, WALL_END, Word
from scorer.regions import chinese
from scorer.regions.sichuan import kongs
from scorer.regions.sichuan import words as word
from scorer.regions.sichuan.kongs import Ledger, PaidKong
from scorer.regions.sichuan.scoring import has_left
from scorer.rules.base import Value
from scorer.rules.flow import Flow, Ladder
from scorer.rules.lines import DRAW, END, LineKind
from scorer.rules.options import STAKE, START
from scorer.rules.patterns import pattern_names
from scorer.rules.refusals import conflict
from scorer.rules.steps import Claim, Event, Parties, State, Step
from scorer.text.display import draw, seat_name
from scorer.text.language import listed, tr, with_aside

_Seats = tuple[int, ...]
_SEATS = range(4)
_MOST_WINNERS = 3
_NOT_READY = Reason("tenpai", later("a ready hand, at a draw"))
_FOR_A_PIG = Reason("pig", later("keeping the suit given up"))
_PLAIN_HAND = Hand((), None, (), Words([Said("", NAMED, NAMED.being(()))]))

# fmt: off
TENPAI = Word[_Seats]("tenpai", later("who was ready at a draw, with a plain hand"), "听牌 有叫 下叫",
                      or_word(SEATS, "none", ()), ())
PIGS = Word[_Seats]("pig", later("who kept the suit that they gave up"), "花猪 查花猪", SEATS, ())
KONG = LineKind("kong", "kongs", later("Kong"),
                later("A kong alone looks like NAME:(1111p), NAME:[111p+1p] or NAME:[1111p@FEEDER]."),
                (word.LATE,), aliases="杠 槓 刮风 颳風 下雨", is_usual=True)
READY = LineKind("ready", "named_hand", later("Ready"), "", (word.VOID, *word.VOID_NAMES, word.LATE),
                 aliases="查叫 有叫 下叫 查大叫 听牌 聽牌", is_usual=True)
_DRAW = DRAW._replace(words=(TENPAI, PIGS, word.LATE), aliases="流局 荒牌 荒庄 荒莊 黄庄 黃莊")
# fmt: on


@dataclass(frozen=True)
class SichuanState(State):
    """The hand in progress, by seat."""

    kongs: tuple[PaidKong, ...] = ()
    winners: _Seats = ()
    next_dealer: int = 0
    hands: int = 0  # that are over
    ready: tuple[tuple[int, Hand], ...] = ()

    def with_ledger(self, ledger: Ledger) -> "SichuanState":
        return replace(self.after(ledger.transfers), kongs=tuple(ledger.entries.values()))

    def ended(self) -> "SichuanState":
        dealer = self.chair(self.next_dealer)
        return replace(self, dealer=dealer, hands=self.hands + 1, kongs=(), winners=(), next_dealer=0, ready=())


def _names(seats: Iterable[int]) -> str:
    return listed(map(seat_name, seats))


class SichuanFlow(Flow[SichuanState]):
    STATE = SichuanState
    LINES = (KONG, READY, _DRAW)
    KONG_LINE = KONG
    WORDS = (TENPAI, PIGS)
    SUPPLIED = (*Flow.SUPPLIED, word.HAVE_WON)
    # A hand spans several lines, so no one line can change what its kongs and its draw are paid.
    GAME_OPTIONS = (START, STAKE, *word.PRICES, word.KONG_TRANSFER, word.XUELIU, word.PIG_PENALTY, word.PIG_PAYS)
    SEVERAL_WINNERS = True
    WINDS = 1
    EXAMPLES = (
        ("{0} 2fan from:{1}", later("a win on a discard")),
        ("{0} as:qingyise tsumo", later("a self-draw")),
        ("also {2} 1fan from:{1}", later("another winner on the same discard")),
        ("{0}:(1111p)", later("a concealed kong, paid at once")),
        ("{0}:[111p+1p]", later("a kong added to a pung")),
        ("{0}:[1111p@{1}]", later("a kong made from a discard")),
        ("ready {0} 2fan", later("the wall ran out: a ready hand, before the draw")),
        ("draw tenpai:{0} pig:{1}", later("ends the hand: who is ready with a plain hand, and any pigs")),
    )

    def round_name(self, state: SichuanState) -> str:
        return tr("Hand {number}", number=state.hands + 1)

    def out(self, state: SichuanState) -> _Seats:
        return () if self.options[word.XUELIU] else state.winners

    def _entered(self, state: SichuanState, hand: Hand, seat: int | None = None) -> Ledger:
        """The ledger, with the kongs of a line. `seat` is whose hand it is."""
        ledger = Ledger.of(state.kongs)
        shown = [
            kong if kong.owner is not None else kong._replace(owner=seat) for kong in kongs.kongs_among(hand.melds)
        ]
        ledger.enter(shown, hand.words.facts[word.LATE], self.out(state), self.options)
        return ledger

    def before_win(self, state: SichuanState, claim: Claim) -> tuple[Step[SichuanState], Hand]:
        _check_wall_stands(state)
        for each in (TENPAI, PIGS):
            if each in claim.facts:
                raise conflict(tr("`{word}` belongs on a `draw` line.", word=each.name + ":"))
        for seat in (claim.seat, claim.discarder):
            if seat is not None and seat in self.out(state):
                raise conflict(has_left(seat))
        hand, earlier = claim.hand, Ledger.of(state.kongs)
        added = [meld.tiles[0] for meld in hand.melds if (meld.owner, meld.kind) == (claim.discarder, "added-kong")]
        if CHANKAN in claim.facts and (hand.tiles or added):
            tile = (hand.tiles or added)[-1] if hand.winning is None else hand.winning
            earlier.strike_robbed(tile, claim.discarder)
            robbed = (claim.discarder, "added-kong", tile)
            hand = hand._replace(melds=tuple(m for m in hand.melds if (m.owner, m.kind, m.tiles[0]) != robbed))
        state = state.with_ledger(earlier)
        ledger = self._entered(state, hand, claim.seat)
        hand = ledger.completed(hand, claim.seat)
        fault = ledger.fifth_copy(hand, claim.seat)
        if FROM not in claim.facts and claim.discarder is not None:  # only the robbed kong said who
            hand = hand.saying([*hand.words, Said("", FROM, FROM.being(claim.discarder))])
        return Step(state.with_ledger(ledger), earlier.transfers + ledger.transfers, fault=fault), hand

    def context(self, state: SichuanState, claims: Sequence[Claim]) -> list[Settings]:
        out = self.out(state)
        return [word.KONGS_ARE_PAID.being(True) + (OUT.being(out) if out else ()) for _ in claims]

    def won(
        self, state: SichuanState, claims: Sequence[Claim], paid: Sequence[Sequence[Transfer]]
    ) -> Step[SichuanState]:
        winners, discarder = tuple(claim.seat for claim in claims), claims[0].discarder
        ledger = Ledger.of(state.kongs)
        ledger.transfers += [transfer for each in paid for transfer in each]
        notes = _doubtful_words(claims, ledger)
        if discarder is not None and any(word.GANGPAO in claim.facts for claim in claims):
            self._forfeit_last_kong(ledger, discarder, winners)
        if not state.winners:
            state = replace(state, next_dealer=discarder if discarder is not None and winners[1:] else winners[0])
        state = replace(state.with_ledger(ledger), winners=state.winners + winners)
        is_over = len(self.out(state)) == _MOST_WINNERS
        if is_over:
            notes.append(tr("That is the third win, which ends the hand."))
        return Step(state.ended() if is_over else state, ledger.transfers, len(claims), tuple(notes), is_over)

    def _forfeit_last_kong(self, ledger: Ledger, discarder: int, winners: _Seats) -> None:
        made = ledger.kongs_of(discarder)
        if self.options[word.KONG_TRANSFER]:
            if not made:
                raise kongs.nothing_to_hand_on(discarder)
            ledger.hand_on(made[-1], winners)
        elif made:
            ledger.give_back(made[-1].tiles[0])

    def step(self, state: SichuanState, event: Event) -> Step[SichuanState]:
        if event.kind is KONG:
            return self._kongs_made(state, event.hand)
        if event.kind is READY:
            return self._declared_ready(state, event)
        if event.kind is _DRAW:
            return self._reckoning(state, event)
        is_cut_short = event.kind is END and (state.kongs or state.winners or state.ready)
        notes = (tr("The last hand was cut short. What was paid in it stands."),) if is_cut_short else ()
        return super().step(state, event)._replace(notes=notes)

    def _kongs_made(self, state: SichuanState, shown: Hand) -> Step[SichuanState]:
        _check_wall_stands(state)
        ledger, known = self._entered(state, shown), Ledger.of(state.kongs).entries
        notes = [
            tr("{meld} is already written, and counts once.", meld=kongs.kong_text(kong))
            if kong.tiles[0] in known
            else tr("{meld} was added late, and earns nothing.", meld=kongs.kong_text(kong))
            for kong in shown.melds
            if kong.tiles[0] in (*known, *shown.words.facts[word.LATE])
        ]
        owners = tuple(dict.fromkeys(kong.owner for kong in shown.melds if kong.owner is not None))
        after = state.with_ledger(ledger)
        return Step(after, ledger.transfers, notes=tuple(notes), ends_deal=False, parties=Parties(others=owners))

    def _declared_ready(self, state: SichuanState, event: Event) -> Step[SichuanState]:
        seat, hand = event.seats[0], event.hand
        if any(fact in hand.words.facts for fact in (IS_SELF_DRAW, WALL_END, IS_FIRST_TURN)):
            raise conflict(tr("A ready hand has not won, so `as:` cannot name a way of winning. Take that out."))
        state = _with_ready(state, seat, hand)
        ledger = self._entered(state, hand, seat)
        notes = (_ready_note(seat, _worth(event, ledger, seat, hand)), tr("It is paid at the `draw` line."))
        step = Step(state.with_ledger(ledger), ledger.transfers, 0, notes, False, parties=Parties(others=(seat,)))
        return step._replace(fault=ledger.fifth_copy(hand, seat))

    def _reckoning(self, state: SichuanState, event: Event) -> Step[SichuanState]:
        facts = event.hand.words.facts
        for seat in facts[TENPAI]:
            state = _with_ready(state, seat, _PLAIN_HAND)
        pigs, safe = facts[PIGS], {*state.winners, *dict(state.ready)}
        for seat in pigs:
            if seat in safe or pigs.count(seat) > 1:
                message = later("{seat} has won, is ready or is named twice, so cannot be in `pig:`.")
                raise conflict(tr(message, seat=seat_name(seat)))
        ledger = self._entered(state, event.hand)
        # Valued again, since a kong may have been shown after the `ready` line.
        values = {seat: _worth(event, ledger, seat, hand) for seat, hand in state.ready}
        not_ready = [seat for seat in _SEATS if seat not in safe]
        for payer in not_ready:
            ledger.transfers += [
                chinese.staked(payer, seat, value.base, self.options, f"2^{value.fan}", _NOT_READY)
                for seat, value in values.items()
            ]
            for kong in ledger.kongs_of(payer):
                ledger.give_back(kong.tiles[0])
        ledger.transfers += [transfer for pig in pigs for transfer in self._paid_by_a_pig(pig, pigs)]
        notes = [_ready_note(seat, value) for seat, value in values.items()]
        if not_ready:
            notes.append(tr("Not ready: {names}", names=_names(not_ready)))
        fault = next(filter(None, (ledger.fifth_copy(hand, seat) for seat, hand in state.ready)), None)
        return Step(state.with_ledger(ledger).ended(), ledger.transfers, notes=tuple(notes), fault=fault)

    def _paid_by_a_pig(self, pig: int, pigs: _Seats) -> list[Transfer]:
        each = self.options[word.PIG_PAYS]
        if each is None:
            lost = chinese.staked(pig, pig, self.options[word.PIG_PENALTY], self.options, reason=_FOR_A_PIG)
            return [lost._replace(payee=None)]
        return [chinese.staked(pig, seat, each, self.options, reason=_FOR_A_PIG) for seat in _SEATS if seat not in pigs]

    def ladder(self, state: SichuanState) -> Ladder:
        return Ladder(range(min(self.options[word.CAP], chinese.MOST_DOUBLINGS) + 1), "{}fan")

    def status(self, state: SichuanState) -> list[str]:
        parts = [
            (state.winners, tr("won: {names}", names=_names(dict.fromkeys(state.winners)))),
            (state.kongs, tr("kongs: {count}", count=len(state.kongs))),
            (state.ready, tr("ready: {names}; `draw` settles", names=_names(dict(state.ready)))),
        ]
        return [text for some, text in parts if some]

    def caveat(self, state: SichuanState) -> str:
        is_open = not state.finished and (state.kongs or state.winners or state.ready)
        return tr("The last hand is not over, so only what was paid so far counts.") if is_open else ""


def _check_wall_stands(state: SichuanState) -> None:
    if state.ready:
        raise conflict(tr("After `ready` the wall has run out. End the hand with `draw`, or take `ready` back."))


def _with_ready(state: SichuanState, seat: int, hand: Hand) -> SichuanState:
    if seat in state.winners:
        raise conflict(tr("{seat} has won in this hand, so is not counted as ready.", seat=seat_name(seat)))
    if seat in dict(state.ready):
        raise conflict(tr("{seat} is already named as ready. Name each player once.", seat=seat_name(seat)))
    return replace(state, ready=(*state.ready, (seat, hand)))


def _worth(event: Event, ledger: Ledger, seat: int, hand: Hand) -> Value:
    hand = ledger.completed(hand, seat)
    supplied = Said("", SEAT, SEAT.being(seat) + word.KONGS_ARE_PAID.being(True))
    return event.worth_when_ready(hand.saying([*hand.words, supplied]))


def _ready_note(seat: int, value: Value) -> str:
    values = {"seat": seat_name(seat), "fan": value.fan}
    if value.view.winning is None:
        return with_aside(tr("{seat} is ready for {fan} fan", **values), pattern_names(value.hits))
    text = tr("{seat} is ready for {fan} fan, on {tile}", tile=draw([value.view.winning]), **values)
    return with_aside(text, pattern_names(value.hits))


def _doubtful_words(claims: Sequence[Claim], ledger: Ledger) -> list[str]:
    """Where the lines are taken at their word, but may not say what happened."""
    notes = []
    if len({word.GANGPAO in claim.facts for claim in claims if FAN not in claim.facts}) > 1:
        notes.append(tr("`gangpao` counts only for the winners whose lines have it."))
    robbed = ledger.kongs_of(claims[0].discarder)[-1:] if any(CHANKAN in claim.facts for claim in claims) else []
    if robbed and robbed[0].kind == "added-kong" and not any(claim.hand.tiles for claim in claims):
        message = later("{meld} stays paid. If it is the kong that was robbed, take it out.")
        notes.append(tr(message, meld=kongs.kong_text(robbed[0])))
    return notes
