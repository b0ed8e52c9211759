"""A game of riichi: sticks, honba and draws, when it ends, and the results with uma, oka, chips and yakitori."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal

from scorer.model.amounts import Amount, tidy, to_cents
from scorer.model.facts import Facts, Key, Settings
from scorer.model.hand import DEALER
from scorer.model.payments import Reason, Transfer
from scorer.model.phrases import later
from scorer.notation.values import COUNT, SEATS, or_word
from scorer.notation.words import FIRST_TURN_WINS, Word
from scorer.regions.riichi import options as option
from scorer.regions.riichi.points import FOR_STICKS, LIMITS, MANGAN, STICK, shares, unlimited_base
from scorer.regions.riichi.words import AKA, DORA, FU, HAN, HONBA, IND, IPPATSU, RIICHI, ROBBED, STICKS, URA, URA_IND
from scorer.rules.base import conflict, not_both, not_played
from scorer.rules.flow import Claim, Counters, Event, Flow, Ladder, Parties, State, Step, added, head_bump
from scorer.rules.lines import DRAW, LineKind
from scorer.rules.options import DEALER_STAYS, AnyOption, Options
from scorer.text.display import seat_name
from scorer.text.language import listed, tr, tr_n, with_detail

_THOUSAND = Decimal(1000)
_CHIPS_FOR_A_YAKUMAN = 5
_EARN_CHIPS = ("ippatsu", "ura-dora", "aka-dora")


@dataclass(frozen=True)
class RiichiState(State):
    honba: int = 0
    sticks: int = 0
    declared: tuple[int, ...] = ()  # the seats whose sticks in this hand are among those, in order
    places: tuple[int, ...] = ()  # by player, once they are final
    left_over: int = 0  # the sticks that went to first place at the end
    winless: tuple[int, ...] = ()  # players
    chips: tuple[Amount, ...] = ()  # by player


def _share(amount: Amount, unit: Amount, places: Sequence[int], player: int) -> Amount:
    """A player's part of what those in the same place share. The odd units go nearer the first dealer."""
    units, odd = divmod(int(amount / unit), places.count(places[player]))
    return (units + (places[:player].count(places[player]) < odd)) * unit


def _in_hundreds(places: Sequence[int], place: int, options: Options) -> bool:
    return places.count(place) == 3 and options[option.THREE_WAY] == "hundreds"


def _with_sticks_to_first(state: RiichiState, places: Sequence[int], options: Options) -> RiichiState:
    """Three who share a stick get 333.34, 333.33 and 333.33, or 400, 300 and 300. They stay tied."""
    scores = list(state.scores)
    for player in (player for player, place in enumerate(places) if place == 0):
        if _in_hundreds(places, 0, options):
            scores[player] += state.sticks * _share(STICK, 100, places, player)
        else:
            scores[player] = tidy(scores[player] + _share(STICK * state.sticks, Decimal("0.01"), places, player))
    return replace(state, scores=tuple(scores), sticks=0, left_over=state.sticks, places=tuple(places))


def _uma_by_place(scores: Sequence[Amount], options: Options) -> list[Decimal]:
    uma, players = options[option.UMA], len(scores)
    if not isinstance(uma, tuple):
        uma = uma.with_afloat(sum(score >= options[option.RETURN] for score in scores))
    if len(uma) == players:
        return list(map(Decimal, uma))
    first, second = (*uma, 0)[:2]
    return [Decimal(bonus) for bonus in ([first, second, -second, -first] if players == 4 else [first, 0, -first])]


def _exact_or_cents(result: Decimal) -> Amount:
    """A score gives three decimals at most; more come only from a share that does not divide."""
    return tidy(result) if result * 1000 == int(result * 1000) else to_cents(result)


def _final(scores: Sequence[Amount], places: Sequence[int], options: Options) -> list[Decimal]:
    bonus = _uma_by_place(scores, options)
    bonus[0] += (options[option.RETURN] - options[option.START]) * len(scores) / _THOUSAND
    totals = []
    for player, (score, place) in enumerate(zip(scores, places, strict=True)):
        thousands = score / _THOUSAND
        if options[option.ROUND_RESULTS]:
            thousands = thousands.quantize(Decimal(1), ROUND_HALF_UP)
        tied = places.count(place)
        shared = sum(bonus[place : place + tied], Decimal())
        own = _share(shared, Decimal("0.1"), places, player) if _in_hundreds(places, place, options) else shared / tied
        totals.append(thousands - options[option.RETURN] / _THOUSAND + own)
    if not options[option.ROUND_RESULTS]:
        return totals
    rest = sum((total for total, place in zip(totals, places, strict=True) if place), Decimal())
    return [total if place else -rest / places.count(0) for total, place in zip(totals, places, strict=True)]


_Seats = tuple[int, ...]
_NEED_FOUR_PLAYERS = ("four-winds", "four-riichi", "triple-ron")
_FOR_TENPAI = Reason("tenpai", later("not being ready"))
_FOR_NAGASHI = Reason("nagashi", later("nagashi mangan"))
_FOR_CHOMBO = Reason("chombo", later("chombo"))

DECLARED = Word[_Seats]("riichi", later("who put down a riichi stick in this hand"), "立直 リーチ", SEATS, ())
TENPAI = Word[_Seats]("tenpai", later("who was ready at a draw"), "听牌 聴牌 テンパイ", or_word(SEATS, "none", ()), ())
# fmt: off
ABORT = LineKind("abort", "one_name", later("Abortive draw"),
                 later("`abort` takes the kind of abortive draw, as in `abort nine-terminals`."), (DECLARED, TENPAI),
                 ("nine-terminals", "four-winds", "four-riichi", "four-kongs", "triple-ron"))
NAGASHI = LineKind("nagashi", "names", later("Nagashi mangan"),
                   later("`nagashi` takes names and then words, as in `nagashi NAME tenpai:NAME`."), (DECLARED, TENPAI))
CHOMBO = LineKind("chombo", "one_name", later("Chombo"), later("`chombo` takes one name, as in `chombo NAME`."),
                  (DECLARED, TENPAI), aliases="错和 錯和 チョンボ")
DECLARATION = LineKind("riichi", "names", later("Riichi"), aliases="立直 リーチ", is_usual=True)
CHIPS = Word[int | None]("chips", later("the chips that each payer gives for it"), "筹码 チップ 祝仪", COUNT, None)
CHIPS_LINE = LineKind("chips", "amounts", later("Chips"),
                      later("Chips are corrected in whole numbers, as in `chips NAME:-4 NAME:+4`."),
                      aliases="筹码 籌碼 チップ 祝儀", is_play=False, may_follow_end=True)
YAKITORI_LINE = LineKind("yakitori", "names", later("Yakitori"),
                         later("Once the game is over, `yakitori NAME` says who never won."),
                         aliases="烧鸡 燒雞 焼き鳥 ヤキトリ", is_play=False, may_follow_end=True)
# fmt: on
_SWITCHES: dict[str, AnyOption] = {
    ABORT.keyword: option.ABORTIVE_DRAWS,
    NAGASHI.keyword: option.NAGASHI,
    CHIPS_LINE.keyword: option.SHUUGI,
    YAKITORI_LINE.keyword: option.YAKITORI,
}

# Of equal values the usual one comes first: 2 han 30 fu before 1 han 60 fu.
_HAN_AND_FU = [(han, fu) for fu in (30, 40, 50, 25, 20, *range(60, 120, 10)) for han in (1, 2, 3, 4)]
_HAN_AND_FU.sort(key=lambda each: unlimited_base(*each))
_UNDER_MANGAN = [f"{han}han {fu}fu" for han, fu in _HAN_AND_FU if unlimited_base(han, fu) < MANGAN]


def _declared(state: RiichiState, claims: Sequence[Claim]) -> set[int]:
    declared = set(state.declared)
    for claim in claims:
        declared.update(claim.facts[DECLARED], [claim.seat] if RIICHI in claim.facts else [])
    return declared


def _sticks_with(state: RiichiState, declared: set[int]) -> int:
    return state.sticks + len(declared.difference(state.declared))


def _chips_for(claim: Claim) -> int:
    """From each payer. A stated value has no patterns, so its words tell."""
    facts, value = claim.facts, claim.value
    assert value
    if (stated := facts[CHIPS]) is not None:
        return stated
    if value.limit == "yakuman":
        return _CHIPS_FOR_A_YAKUMAN
    if value.hits:
        return sum(hit.value // hit.pattern.value for hit in value.hits if hit.pattern.id in _EARN_CHIPS)
    in_force = value.view.in_force
    ura = facts[URA] if "ura-dora" in in_force else 0
    return (IPPATSU in facts and "ippatsu" in in_force) + facts[AKA] + (ura if isinstance(ura, int) else 0)


class RiichiFlow(Flow[RiichiState]):
    STATE = RiichiState
    LINES = (DRAW._replace(words=(DECLARED, TENPAI)), ABORT, NAGASHI, DECLARATION, CHIPS_LINE, YAKITORI_LINE)
    FALSE_WIN_LINE = CHOMBO
    WORDS = (DECLARED, TENPAI, CHIPS)
    SUPPLIED = (*Flow.SUPPLIED, HONBA, STICKS)
    GAME_OPTIONS = option.OF_A_GAME
    SEVERAL_WINNERS = True
    COUNTED = (HONBA, STICKS)
    AT_STAKE = (STICKS,)
    LADDER = Ladder((*_UNDER_MANGAN, *reversed(LIMITS), "2yakuman"))
    EXAMPLES = (
        ("{0} 3han 40fu from:{1}", later("a win on a discard")),
        ("{0} mangan tsumo riichi:{0},{1}", later("a self-draw, and who declared riichi")),
        ("also {2} 2han 30fu from:{1}", later("another winner on the same discard")),
        ("riichi {0}", later("a riichi, as it is declared")),
        ("draw tenpai:{0},{1}", later("nobody won")),
        ("abort nine-terminals", later("an abortive draw")),
        ("nagashi {0} tenpai:{1}", later("nagashi mangan")),
        ("chips {0}:-1 {1}:+1", later("a correction of the chips")),
    )

    def allows(self, keyword: str) -> bool:
        return keyword not in _SWITCHES or bool(self.options[_SWITCHES[keyword]])

    def start(self) -> RiichiState:
        return replace(super().start(), winless=tuple(range(self.players)), chips=(0,) * self.players)

    def tallied(self, state: RiichiState) -> RiichiState:
        """The wins are not known, so a `yakitori` line has to say who had none."""
        return replace(state, winless=())

    def chips(self, state: RiichiState) -> list[int] | None:
        return list(map(int, state.chips)) if self.options[option.SHUUGI] else None

    def is_of_the_table(self, fact: Key, value: object) -> bool:
        is_a_dora = fact in (IND, URA_IND, DORA, URA) and isinstance(value, tuple)  # a count is one hand's own
        return is_a_dora or fact is ROBBED or super().is_of_the_table(fact, value)

    def takes(self, fact: Key, own: Facts) -> bool:
        if fact in (URA_IND, URA):
            return RIICHI in own and not isinstance(own.get(URA), int)
        return fact is not IND or not isinstance(own.get(DORA), int)

    def starting_score(self) -> int:
        return self.options[option.START]

    def _last_deal(self) -> int:
        return self.players * (1 if self.options[option.LENGTH] == "east" else 2) - 1

    def length(self) -> int:
        return self._last_deal() + 1 + self.players * self.options[option.EXTENSION]

    def recounted(self, state: RiichiState, facts: Mapping[Key, int]) -> RiichiState:
        return replace(state, honba=facts.get(HONBA, state.honba), sticks=facts.get(STICKS, state.sticks))

    def on_the_table(self, state: RiichiState) -> int:
        return state.sticks * STICK

    def _standing_claims(self, claims: Sequence[Claim]) -> Sequence[Claim]:
        if len(claims) <= self.options[option.WINNERS]:
            return claims
        return claims[:1] if self.options[option.WINNERS] == 1 else ()

    def context(self, state: RiichiState, claims: Sequence[Claim]) -> list[Settings]:
        declared = _declared(state, claims)
        for claim in claims:
            self._check(claim, state, claim.seat in declared)
        sticks = {claims[0].seat: _sticks_with(state, declared)}
        for claim in self._standing_claims(claims)[1:] if self.options[option.MULTI_RON_BONUS] == "each" else ():
            sticks[claim.seat] = int(claim.seat in declared)
            sticks[claims[0].seat] -= sticks[claim.seat]
        return [
            (HONBA.being(state.honba) + STICKS.being(sticks[claim.seat]) if claim.seat in sticks else ())
            + (RIICHI.true if claim.seat in declared else ())
            for claim in claims
        ]

    def _check(self, claim: Claim, state: RiichiState, has_declared: bool) -> None:
        facts = claim.facts
        if TENPAI in facts:
            raise conflict(tr("`tenpai:` belongs on a `draw` line."))
        if CHIPS in facts and not self.options[option.SHUUGI]:
            raise conflict(tr("Chips need their worth on the `game` line, as in `shuugi:1000`."))
        for word in FIRST_TURN_WINS if has_declared else ():
            if word in facts:
                raise not_both(word, f"{DECLARED}:")
        if claim.seat in state.declared and (han := facts[HAN]) is not None:
            by_fu: dict[int | None, int] = {20: 1, 25: 2}  # pinfu, and seven pairs
            if han < (least := 1 + (claim.discarder is None) + by_fu.get(facts[FU], 0)):
                message = later("{seat} declared riichi, so this win has at least {han} han. Count it in.")
                raise conflict(tr(message, seat=seat_name(claim.seat), han=least))

    def won(self, state: RiichiState, claims: Sequence[Claim], paid: Sequence[Sequence[Transfer]]) -> Step[RiichiState]:
        standing, declared = self._standing_claims(claims), _declared(state, claims)
        if not standing:
            note = tr("Three winners on one discard make an abortive draw.")
            return self._drawn(state, declared, [], stays=True, aborted=True)._replace(notes=(note,), instead=ABORT)
        transfers = self._deposits(state, declared) + [each for own in paid[: len(standing)] for each in own]
        winners = [state.player(claim.seat) for claim in standing]
        if self.options[option.YAKITORI]:
            state = replace(state, winless=tuple(each for each in state.winless if each not in winners))
        if self.options[option.SHUUGI]:
            state = replace(state, chips=added(state.chips, self._chips_paid(state, standing)))
        stays = state.player(DEALER) in winners and self.options[DEALER_STAYS] != "never"
        after = self._next(state, transfers, stays, state.honba + 1 if stays else 0, sticks=0)
        notes = [head_bump(claims)] if len(standing) < len(claims) else []
        if (discarder := claims[0].discarder) is not None and state.declared[-1:] == (discarder,):
            message = later("If this was the tile that {seat} declared riichi with, take that `riichi` line out.")
            notes.append(tr(message, seat=seat_name(discarder)))
        return Step(after, transfers, len(standing), tuple(notes))

    def _chips_paid(self, state: RiichiState, claims: Sequence[Claim]) -> Iterator[tuple[int, Amount]]:
        for claim in claims:
            each = _chips_for(claim)
            for payer in range(self.players) if claim.discarder is None else [claim.discarder]:
                yield from ((state.player(payer), -each), (state.player(claim.seat), each))

    def step(self, state: RiichiState, event: Event) -> Step[RiichiState]:
        if event.kind is CHIPS_LINE:
            if any(count != int(count) for count in event.amounts):
                raise conflict(tr(CHIPS_LINE.advice))
            moved = ((state.player(seat), count) for seat, count in enumerate(event.amounts))
            return Step(replace(state, chips=added(state.chips, moved)))
        if event.kind is YAKITORI_LINE:
            if not state.finished:
                raise conflict(tr(YAKITORI_LINE.advice))
            winless = tuple(map(state.player, event.seats))
            return Step(replace(state, winless=winless), parties=Parties(others=event.seats))
        if not event.kind.is_play:
            return super().step(state, event)
        if event.kind is DECLARATION:
            return self._declaration(state, event.seats)
        facts = event.hand.words.facts
        declared = {*facts[DECLARED], *state.declared}
        if event.kind in (ABORT, self.false_win_line) and TENPAI in facts:
            raise conflict(tr("`tenpai:` belongs on a `draw` line."))
        if event.kind is self.false_win_line:
            self._deposits(state, declared)  # the sticks go back, but each had to be there
            return super().step(state, event)
        if event.kind is ABORT:
            needs_a_fourth = self.players < 4 and event.choice in _NEED_FOUR_PLAYERS
            if needs_a_fourth or (event.choice == "triple-ron" and self.options[option.WINNERS] != 2):
                raise not_played(f"abort {event.choice}")
            everyone = range(self.players) if event.choice == "four-riichi" else declared
            return self._drawn(state, set(everyone), [], stays=True, aborted=True)
        tenpai = declared | set(facts[TENPAI])
        paid = [share._replace(reason=_FOR_NAGASHI) for seat in event.seats for share in self._mangan(seat)]
        return self._drawn(state, declared, paid or self._tenpai_payments(sorted(tenpai)), DEALER in tenpai)

    def _declaration(self, state: RiichiState, seats: _Seats) -> Step[RiichiState]:
        for seat in set(seats).intersection(state.declared):
            raise conflict(tr("{seat} has already declared riichi in this hand.", seat=seat_name(seat)))
        deposits = self._deposits(state, seats)
        after = replace(state.after(deposits), sticks=state.sticks + len(seats), declared=state.declared + seats)
        return Step(after, deposits, ends_deal=False, parties=Parties(others=seats))

    def _mangan(self, seat: int) -> tuple[Transfer, ...]:
        return shares(MANGAN, seat, None, tuple(other for other in range(self.players) if other != seat)).transfers

    def _deposits(self, state: RiichiState, declared: Iterable[int]) -> list[Transfer]:
        owing = sorted(set(declared).difference(state.declared))
        for seat in owing:
            if self.options[option.BUSTING] and state.scores[state.player(seat)] < STICK:
                raise conflict(tr("{seat} has less than 1,000 points, so cannot declare riichi.", seat=seat_name(seat)))
        return [Transfer(seat, None, STICK, FOR_STICKS) for seat in owing]

    def _tenpai_payments(self, ready: list[int]) -> list[Transfer]:
        others = [seat for seat in range(self.players) if seat not in ready]
        if not ready or not others:
            return []
        count = max(len(ready), len(others))
        each = STICK * (self.players - 1) // count
        return [Transfer(others[n % len(others)], ready[n % len(ready)], each, _FOR_TENPAI) for n in range(count)]

    def _drawn(
        self, state: RiichiState, declared: set[int], paid: list[Transfer], stays: bool, aborted: bool = False
    ) -> Step[RiichiState]:
        transfers = self._deposits(state, declared) + paid
        stays = stays and self.options[DEALER_STAYS] == "both"
        after = self._next(state, transfers, stays, state.honba + 1, _sticks_with(state, declared), aborted)
        return Step(after, transfers)

    def usual_false_win(self, state: RiichiState, offender: int, payee: int | None) -> Transfer:
        mangan = sum(share.amount for share in self._mangan(offender) if payee in (None, share.payer))
        return Transfer(offender, payee, mangan, _FOR_CHOMBO)

    def undone(self, state: RiichiState, offender: int, is_replayed: bool) -> Step[RiichiState]:
        if not is_replayed:
            return Step(state)
        back = [Transfer(None, each, STICK, FOR_STICKS) for each in state.declared]
        return Step(replace(state.after(back), sticks=state.sticks - len(back), declared=()), back)

    def corrected(self, state: RiichiState) -> RiichiState:
        return replace(state, finished=True) if self.options[option.BUSTING] and min(state.scores) < 0 else state

    def _next(
        self, state: RiichiState, paid: list[Transfer], stays: bool, honba: int, sticks: int, aborted: bool = False
    ) -> RiichiState:
        scores, target = state.scores_after(paid), self.options[option.TARGET]
        dealer, passes = (state.dealer, state.passes) if stays else (state.chair(1), state.passes + 1)
        after = replace(state, scores=scores, dealer=dealer, passes=passes, honba=honba, sticks=sticks, declared=())
        if state.passes < self._last_deal() or (aborted and stays):
            over = False
        elif stays:
            over = self.options[option.DEALER_STOP] and self.places(after)[dealer] == 0 and scores[dealer] >= target
        else:
            over = max(scores) >= target or passes == self.length()
        return replace(after, finished=True) if over else self.corrected(after)

    def places(self, state: RiichiState) -> list[int]:
        if state.places:
            return list(state.places)
        shared = super().places(state)
        if self.options[option.TIES] == "shared":
            return shared
        return [place + shared[:player].count(place) for player, place in enumerate(shared)]

    def closed(self, state: RiichiState) -> RiichiState:
        if self.options[option.LEFTOVER_STICKS] == "nobody":
            return state
        return _with_sticks_to_first(state, self.places(state), self.options)

    def counters(self, state: RiichiState) -> Counters:
        return Counters(state.honba, state.sticks)

    def status(self, state: RiichiState) -> list[str]:
        parts = [
            (state.honba, tr("{count} honba", count=state.honba)),
            (state.sticks, tr_n("{n} riichi stick", "{n} riichi sticks", state.sticks)),
            (state.declared, tr("riichi: {names}", names=listed(map(seat_name, state.declared)))),
        ]
        return [text for some, text in parts if some]

    def closing_notes(self, state: RiichiState, players: Sequence[str]) -> list[str]:
        notes = []
        if state.left_over:
            takers = listed(name for name, place in zip(players, state.places, strict=True) if place == 0)
            notes.append(tr("Riichi sticks left over: {count}, to {names}.", count=state.left_over, names=takers))
        elif state.finished and state.sticks:
            notes.append(tr("Riichi sticks left over: {count}, to nobody.", count=state.sticks))
        if self.options[option.YAKITORI] and state.finished and state.winless and not state.net:
            notes.append(with_detail(tr(YAKITORI_LINE.title), listed(players[each] for each in state.winless)))
        return notes + super().closing_notes(state, players)

    def caveat(self, state: RiichiState) -> str:
        return "" if state.finished else tr("The game is not over, so it counts without uma. Add `end` to close it.")

    def results(self, state: RiichiState) -> list[Amount]:
        """In thousands. Uma, oka and yakitori are paid only once the game is over."""
        options, winless = self.options, state.winless if state.finished else ()
        if state.net:
            return list(state.net)
        if state.finished:
            totals = _final(state.scores, self.places(state), options)
        else:
            totals = [(score - options[option.START]) / _THOUSAND for score in state.scores]
        for player, chips in enumerate(state.chips):
            bets = len(winless) - len(totals) if player in winless else len(winless)  # to each who has a win
            beside = bets * options[option.YAKITORI] + chips * options[option.SHUUGI] - state.penalties[player]
            totals[player] += beside / _THOUSAND
        return list(map(_exact_or_cents, totals))
