"""Sichuan 四川血战到底: a hand is kongs and wins in turn, until one player is left or the reckoning at a draw."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from scorer.model.facts import Settings
from scorer.model.hand import Hand, Meld, Said, Words
from scorer.model.payments import Reason, Transfer
from scorer.model.phrases import later
from scorer.notation.values import SEATS, or_word
from scorer.notation.words import CHANKAN, FAN, IS_FIRST_TURN, IS_SELF_DRAW, NAMED, OUT, SEAT, WALL_END, Word
from scorer.regions import chinese
from scorer.regions.sichuan import scoring
from scorer.regions.sichuan.scoring import GANGPAO, KONG_TRANSFER, LATE, PIG_PAYS, PIG_PENALTY, PRICES, XUELIU
from scorer.rules import lines
from scorer.rules.base import Value, conflict
from scorer.rules.flow import Claim, Event, Flow, Ladder, Parties, State, Step
from scorer.rules.kongs import KONG_EXAMPLES, KongFlow, Ledger, kong_text
from scorer.rules.lines import DRAW, LineKind
from scorer.rules.options import KONGS_AT_DRAW, STAKE, START, listed_price, staked
from scorer.rules.patterns import pattern_names
from scorer.rules.region import RARE_WINS, Chart, FormLayout, Preset, Region, Slang, Wording
from scorer.text.display import draw, seat_name
from scorer.text.language import listed, tr, with_aside

_Seats = tuple[int, ...]
_NOT_READY = Reason("tenpai", later("a ready hand, at a draw"))
_FOR_A_PIG = Reason("pig", later("keeping the suit given up"))
_PLAIN_HAND = Hand((), None, (), Words([Said("", NAMED, NAMED.being(()))]))

# fmt: off
TENPAI = Word[_Seats]("tenpai", later("who was ready at a draw, with a plain hand"), "听牌 有叫 下叫",
                      or_word(SEATS, "none", ()), ())
PIGS = Word[_Seats]("pig", later("who kept the suit that they gave up"), "花猪 查花猪", SEATS, ())
KONG = lines.KONG._replace(words=(LATE,), aliases="杠 槓 刮风 颳風 下雨")
READY = LineKind("ready", "named_hand", later("Ready"), "", (scoring.VOID, *scoring.VOID_NAMES, LATE),
                 aliases="查叫 有叫 下叫 查大叫 听牌 聽牌", is_usual=True)
_DRAW = DRAW._replace(words=(TENPAI, PIGS, LATE), aliases="流局 荒牌 荒庄 荒莊 黄庄 黃莊")
# fmt: on


@dataclass(frozen=True)
class Deal(State):
    """The hand in progress, by seat."""

    winners: _Seats = ()
    next_dealer: int = 0
    hands: int = 0  # that are over
    ready: tuple[tuple[int, Hand], ...] = ()

    def ended(self) -> "Deal":
        dealer = self.chair(self.next_dealer)
        return replace(self, dealer=dealer, hands=self.hands + 1, kongs=(), winners=(), next_dealer=0, ready=())


def _names(seats: Iterable[int]) -> str:
    return listed(map(seat_name, seats))


class SichuanFlow(KongFlow[Deal]):
    STATE = Deal
    LINES = (KONG, READY, _DRAW)
    KONG_LINE = KONG
    WORDS = (TENPAI, PIGS)
    SUPPLIED = (*Flow.SUPPLIED, scoring.HAVE_WON)
    # A hand spans several lines, so no one line can change what its kongs and its draw are paid.
    GAME_OPTIONS = (START, STAKE, *PRICES, KONGS_AT_DRAW, KONG_TRANSFER, XUELIU, PIG_PENALTY, PIG_PAYS)
    SEVERAL_WINNERS = True
    PLAYS_ON = True
    WINDS = 1
    EXAMPLES = (
        ("{0} 2fan from:{1}", later("a win on a discard")),
        ("{0} as:qingyise tsumo", later("a self-draw")),
        ("also {2} 1fan from:{1}", later("another winner on the same discard")),
        *KONG_EXAMPLES,
        ("ready {0} 2fan", later("the wall ran out: a ready hand, before the draw")),
        ("draw tenpai:{0} pig:{1}", later("ends the hand: who is ready with a plain hand, and any pigs")),
    )

    def round_name(self, state: Deal) -> str:
        return tr("Hand {number}", number=state.hands + 1)

    def out(self, state: Deal) -> _Seats:
        return () if self.options[XUELIU] else state.winners

    def price(self, state: Deal, kong: Meld, line: Hand) -> list[Transfer]:
        is_late = not set(line.words.facts[LATE]).isdisjoint(kong.tiles)
        return [] if is_late else super().price(state, kong, line)

    def entered(self, state: Deal, hand: Hand, seat: int | None = None) -> Ledger:
        ledger, late = super().entered(state, hand, seat), set(hand.words.facts[LATE])
        scoring.check_late([entry.kong for entry in ledger.entries], late)
        ledger.give_back(at for at, entry in enumerate(ledger.entries) if not late.isdisjoint(entry.kong.tiles))
        return ledger

    def before_win(self, state: Deal, claim: Claim) -> tuple[Step[Deal], Hand]:
        _check_wall_stands(state)
        for each in (TENPAI, PIGS):
            if each in claim.facts:
                raise conflict(tr("`{word}` belongs on a `draw` line.", word=format(each) + ":"))
        for seat in (claim.seat, claim.discarder):
            if seat is not None and seat in self.out(state):
                raise conflict(scoring.has_left(seat))
        return super().before_win(state, claim)

    def context(self, state: Deal, claims: Sequence[Claim]) -> list[Settings]:
        out = self.out(state)
        return [OUT.being(out) if out else () for _ in claims]

    def won(self, state: Deal, claims: Sequence[Claim], paid: Sequence[Sequence[Transfer]]) -> Step[Deal]:
        winners, discarder = tuple(claim.seat for claim in claims), claims[0].discarder
        ledger = Ledger(state.kongs)
        ledger.transfers += [transfer for each in paid for transfer in each]
        notes = _doubtful_words(claims, ledger)
        if discarder is not None and any(GANGPAO in claim.facts for claim in claims):
            self._forfeit_last_kong(ledger, discarder, winners)
        if not state.winners:
            state = replace(state, next_dealer=discarder if discarder is not None and winners[1:] else winners[0])
        state = replace(self.posted(state, ledger), winners=state.winners + winners)
        is_over = len(self.out(state)) == self.players - 1
        if is_over:
            notes.append(tr("One player is left, which ends the hand."))
        return Step(state.ended() if is_over else state, ledger.transfers, len(claims), tuple(notes), is_over)

    def _forfeit_last_kong(self, ledger: Ledger, discarder: int, winners: _Seats) -> None:
        last = ledger.places_of(discarder)[-1:]
        if not self.options[KONG_TRANSFER]:
            ledger.give_back(last)
        elif last:
            ledger.hand_on(last[0], winners)
        else:
            raise scoring.nothing_to_hand_on(discarder)

    def step(self, state: Deal, event: Event) -> Step[Deal]:
        return self._declared_ready(state, event) if event.kind is READY else super().step(state, event)

    def kongs_made(self, state: Deal, event: Event) -> Step[Deal]:
        _check_wall_stands(state)
        step, late = super().kongs_made(state, event), set(event.hand.words.facts[LATE])
        unpaid = (kong for kong in event.hand.melds if not late.isdisjoint(kong.tiles))
        notes = (tr("{meld} was added late, and earns nothing.", meld=kong_text(kong)) for kong in unpaid)
        return step._replace(notes=(*step.notes, *notes))

    def undone(self, state: Deal, offender: int, is_replayed: bool) -> Step[Deal]:
        """What was won before it stands."""
        state = replace(state, winners=(), next_dealer=0, ready=()) if is_replayed else state
        return super().undone(state, offender, is_replayed)

    def is_under_way(self, state: Deal) -> bool:
        return bool(state.kongs or state.winners or state.ready)

    def _declared_ready(self, state: Deal, event: Event) -> Step[Deal]:
        seat, hand = event.seats[0], event.hand
        if any(fact in hand.words.facts for fact in (IS_SELF_DRAW, WALL_END, IS_FIRST_TURN)):
            raise conflict(tr("A ready hand has not won, so `as:` cannot name a way of winning. Take that out."))
        state = _with_ready(state, seat, hand)
        ledger = self.entered(state, hand, seat)
        notes = (_ready_note(seat, _worth(event, ledger, seat, hand)), tr("It is paid at the `draw` line."))
        step = Step(self.posted(state, ledger), ledger.transfers, 0, notes, False, parties=Parties(others=(seat,)))
        return step._replace(fault=ledger.fifth_copy(hand, seat))

    def drawn(self, state: Deal, event: Event) -> Step[Deal]:
        facts = event.hand.words.facts
        for seat in facts[TENPAI]:
            state = _with_ready(state, seat, _PLAIN_HAND)
        pigs, safe = facts[PIGS], {*state.winners, *dict(state.ready)}
        for seat in pigs:
            if seat in safe or pigs.count(seat) > 1:
                message = later("{seat} has won, is ready or is named twice, so cannot be in `pig:`.")
                raise conflict(tr(message, seat=seat_name(seat)))
        ledger = self.ledger_at_a_draw(state, event.hand)
        # Valued again, since a kong may have been shown after the `ready` line.
        values = {seat: _worth(event, ledger, seat, hand) for seat, hand in state.ready}
        not_ready = [seat for seat in range(self.players) if seat not in safe]
        for payer in not_ready:
            for seat, value in values.items():
                amount, why = listed_price(value.fan or 0, False, self.options) or (value.base, f"2^{value.fan}")
                ledger.transfers.append(staked(payer, seat, amount, self.options, why, _NOT_READY))
            ledger.give_back(ledger.places_of(payer))
        ledger.transfers += [transfer for pig in pigs for transfer in self._paid_by_a_pig(pig, pigs)]
        notes = [_ready_note(seat, value) for seat, value in values.items()]
        if not_ready:
            notes.append(tr("Not ready: {names}", names=_names(not_ready)))
        fault = next(filter(None, (ledger.fifth_copy(hand, seat) for seat, hand in state.ready)), None)
        return Step(self.posted(state, ledger).ended(), ledger.transfers, notes=tuple(notes), fault=fault)

    def _paid_by_a_pig(self, pig: int, pigs: _Seats) -> list[Transfer]:
        if (each := self.options[PIG_PAYS]) is None:
            return [staked(pig, None, self.options[PIG_PENALTY], self.options, reason=_FOR_A_PIG)]
        others = (seat for seat in range(self.players) if seat not in pigs)
        return [staked(pig, seat, each, self.options, reason=_FOR_A_PIG) for seat in others]

    def ladder(self, state: Deal) -> Ladder:
        return Ladder(range(min(self.options[scoring.CAP], chinese.MOST_DOUBLINGS) + 1), "{}fan")

    def status(self, state: Deal) -> list[str]:
        parts = [
            (state.winners, tr("won: {names}", names=_names(dict.fromkeys(state.winners)))),
            (state.kongs, tr("kongs: {count}", count=len(state.kongs))),
            (state.ready, tr("ready: {names}; `draw` settles", names=_names(dict(state.ready)))),
        ]
        return [text for some, text in parts if some]


def _check_wall_stands(state: Deal) -> None:
    if state.ready:
        raise conflict(tr("After `ready` the wall has run out. End the hand with `draw`, or take `ready` back."))


def _with_ready(state: Deal, seat: int, hand: Hand) -> Deal:
    if seat in state.winners:
        raise conflict(tr("{seat} has won in this hand, so is not counted as ready.", seat=seat_name(seat)))
    if seat in dict(state.ready):
        raise conflict(tr("{seat} is already named as ready. Name each player once.", seat=seat_name(seat)))
    return replace(state, ready=(*state.ready, (seat, hand)))


def _worth(event: Event, ledger: Ledger, seat: int, hand: Hand) -> Value:
    hand = ledger.completed(hand, seat)
    supplied = Said("", SEAT, SEAT.being(seat))
    return event.worth_when_ready(hand.saying([*hand.words, supplied]))


def _ready_note(seat: int, value: Value) -> str:
    text = tr("{seat} is ready for {fan} fan", seat=seat_name(seat), fan=value.fan)
    if (tile := value.view.winning) is not None:
        text = tr("{seat} is ready for {fan} fan, on {tile}", seat=seat_name(seat), fan=value.fan, tile=draw([tile]))
    return with_aside(text, pattern_names(value.hits))


def _doubtful_words(claims: Sequence[Claim], ledger: Ledger) -> list[str]:
    """Where the lines are taken at their word, but may not say what happened."""
    notes = []
    if len({GANGPAO in claim.facts for claim in claims if FAN not in claim.facts}) > 1:
        notes.append(tr("`gangpao` counts only for the winners whose lines have it."))
    last = [ledger.entries[at].kong for at in ledger.places_of(claims[0].discarder)[-1:]]
    is_unsure = any(CHANKAN in claim.facts for claim in claims) and not any(claim.hand.tiles for claim in claims)
    if is_unsure and last and last[0].kind == "added-kong":
        notes.append(tr("{meld} stays paid. If it is the kong that was robbed, take it out.", meld=kong_text(last[0])))
    return notes


def _notes(value: Value) -> Iterator[str]:
    facts, counted = value.view.facts, [hit.pattern.id for hit in value.hits]
    if NAMED in facts and "rinshan" in counted and "gang" not in counted and "gang" in value.view.in_force:
        yield tr("The kong before `rinshan` is not written, so earns no fan. Add it, or name `gang` in `as:`.")


# Patterns for 0 to 6 fan, so that the table stops at the cap, as one of stated values would not.
_FANS = ["as:plain", "as:pengpeng", "as:qidui", "as:qidui,gen", *("as:qingyise,qidui" + ",gen" * n for n in range(3))]
_WINS = {"": later("The first win of a hand"), "out:N": later("The second win"), "out:W,N": later("The third win")}
_CHARTS = [Chart(title, _FANS, out, names_patterns=False) for out, title in _WINS.items()]
_TEACHING = chinese.teaching_fan(_CHARTS, [*RARE_WINS, (0.03, "gangpao"), (0.3, "out:{other}")])
_PRESET = Preset("sichuan", ("Sichuan", "四川", "四川麻雀"), aliases="血战到底 四川血战到底 血战 川麻 成都")
_LABELS = {"m": later("Characters"), "p": later("Dots"), "s": later("Bamboo"), "tenpai": later("Ready")}
_LABELS |= {"base": later("One share"), "fan": later("One fan"), "none": later("Nothing")}
_FORM = FormLayout("", "stake cap self-draw-adds xueliu", labels=_LABELS)
_SLANG = Slang({"tenpai:": "叫, 下了叫, 叫牌, 有听, 听叫, 落叫"}, liable=("chankan", "ron"))
REGIONS = (Region([_PRESET], scoring.Sichuan, SichuanFlow, Wording(notes=_notes), _TEACHING, _SLANG, _FORM),)
