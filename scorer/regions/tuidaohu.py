"""Guangdong tuidaohu 推倒胡: small and big hands, paid kongs, and the dealer's horses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from scorer.model.errors import HandError
from scorer.model.facts import Facts
from scorer.model.hand import DEALER, Hand, Meld, Win
from scorer.model.payments import PaidKong, Reason, Settlement, Transfer
from scorer.model.phrases import Phrase, later
from scorer.model.tiles import EAST, RED
from scorer.notation.values import COUNT, TILES
from scorer.notation.words import CHANKAN, LEDGER, WILD, Word
from scorer.readings.shapes import Forms
from scorer.regions import birds, chinese
from scorer.regions import catalogue as common
from scorer.rules.base import Rules, Value, conflict, not_both
from scorer.rules.flow import Claim, Event, State, Step
from scorer.rules.kongs import KONG_EXAMPLES, KongFlow, Ledger, check_feeders_are_named
from scorer.rules.lines import DRAW, KONG
from scorer.rules.needs import View
from scorer.rules.options import KONGS_AT_DRAW, Option
from scorer.rules.patterns import NO_CALLED_CHOW, Chosen, Dropped, Hit, Pattern, Requirement, only_highest, total_of
from scorer.rules.region import RARE_WINS, Chart, FormLayout, Preset, Region, Slang, Teaching, Wording
from scorer.text.display import draw, seat_name
from scorer.text.language import phrase, tr

HORSES = Word[tuple[int, ...]]("horses", later("the dealer's horses"), "买马 马", TILES, (), "visible tiles")
PRICES = chinese.KongPrices(
    Option("kong-fed", 3, COUNT, later("what the feeder pays for a kong made from a discard")),
    Option("kong-added", 1, COUNT, later("what each other player pays for an added kong")),
    Option("kong-concealed", 2, COUNT, later("what each other player pays for a concealed kong")),
)

_MOST_HORSES = 4
_WITHOUT_HONOURS = Forms(four_alike=True, kinds=frozenset([*range(EAST), RED]))  # but the wild
_FOR_A_HORSE = Reason("horse", later("a horse"))
_SHARE_AGAIN = later("{tile} rides on {seat}: a share again")
_KONG_AGAIN = later("{tile} rides on {seat}: a kong again")


def _paid_for(kongs: Iterable[PaidKong]) -> list[Transfer]:
    return [transfer for entry in kongs for transfer in entry.paid]


def _for_horses(transfers: list[Transfer], facts: Facts, players: int) -> list[Transfer]:
    ridden = []
    for horse in facts[HORSES]:
        seat = birds.seat_counted(horse, players)
        for transfer in transfers:
            payer = DEALER if transfer.payer == seat else transfer.payer
            payee = DEALER if transfer.payee == seat else transfer.payee
            if seat in (transfer.payer, transfer.payee) and payer != payee:
                text = _KONG_AGAIN if transfer.reason == chinese.KONG else _SHARE_AGAIN
                why = phrase(text, tile=Phrase(draw, [horse]), seat=Phrase(seat_name, seat))
                ridden.append(Transfer(payer, payee, transfer.amount, _FOR_A_HORSE, why))
    return ridden


class Tuidaohu(Rules):
    ASSUMES_SELF_DRAW = True
    PAYS_KONGS = True
    WORDS = (WILD, HORSES, *birds.WORDS)
    OPTIONS = chinese.table_options(*PRICES, KONGS_AT_DRAW, *birds.OPTIONS)
    # fmt: off
    PATTERNS = common.table("usual", [
        Pattern("xiaohu", 2, ("Small hand", "小胡", "小胡"), [],
            later("Any winning hand that is not one of the big hands."), ["[222m] 456p789s23s99p+4s"], spoken=True),
        common.FULL_FLUSH.worth(4, source="†"),
        common.ALL_HONOURS.worth(4, source="†"),
        common.SEVEN_PAIRS.worth(4, source="†"),
        common.FOUR_CONCEALED_PUNGS.worth(4, source="†"),
        common.FOUR_KONGS.worth(4, source="†"),
        common.BIG_THREE_DRAGONS.worth(4, source="†"),
        common.BIG_FOUR_WINDS.worth(4, source="†"),
        common.LITTLE_FOUR_WINDS.worth(4, source="†"),
        common.THIRTEEN_ORPHANS.worth(4, source="†"),
    ])
    # fmt: on
    REQUIREMENTS = (
        NO_CALLED_CHOW,
        Requirement(later("a self-draw or a robbed kong"), lambda v: v.self_draw or CHANKAN in v.facts, False),
    )

    def check(self, win: Win) -> None:
        if len(win.facts[HORSES]) > _MOST_HORSES:
            raise conflict(tr("The dealer has at most four horses."))
        for word in birds.WORDS:
            if HORSES in win.facts and word in win.facts:
                raise not_both(f"{HORSES}:", f"{word}:")
        birds.hits_of(win, self.options)
        check_feeders_are_named(chinese.everyones_melds(win))

    def select(self, held: list[Hit]) -> Chosen:
        return only_highest(held)

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        share = total_of(hits)
        order = [list(self.patterns).index(hit.pattern.id) for hit in hits]
        return Value((share, *order), view, hits, dropped, share)

    def shortfall(self, value: Value) -> HandError | None:
        return chinese.unless_it_counts(value.hits)

    def pay(self, value: Value) -> Settlement:
        win = value.view.win
        kong = chinese.kong_behind_rinshan(win)
        liable, why = (kong.feeder, chinese.FED_THE_KONG) if kong else (win.discarder, chinese.ROBBED)
        due = (chinese.repriced(payer, win, value.base, True, self.options) for payer in win.losers)
        shares, working = chinese.settled(due, [phrase("Each share is {sum}", sum=value.base)], liable, why)
        paid = [*shares, *birds.for_hits(shares, win, self.options), *chinese.for_its_kongs(self, win)]
        ridden = _for_horses(paid + _paid_for(win.facts[LEDGER]), win.facts, self.PLAYERS)
        return Settlement((*paid, *ridden), working)

    def for_kong(self, kong: Meld, payers: Iterable[int]) -> list[Transfer]:
        return PRICES.for_kong(kong, payers, self.options)


_STAYS = Word("streak", later("how many times the dealer has stayed"), "连庄", COUNT, 0)


@dataclass(frozen=True)
class _HorseState(State):
    uses_horses: bool = False  # many tables never do


class _HorseFlow(KongFlow[_HorseState]):
    STATE = _HorseState
    EXPECTS_HORSES = True
    COUNTED = (_STAYS,)
    LINES = (KONG, DRAW._replace(words=(HORSES,)))
    KONG_LINE = KONG
    EXAMPLES: ClassVar[tuple[tuple[str, str], ...]] = (
        ("{0} as:xiaohu horses:3m", later("a self-draw, and the dealer's horse")),
        ("{0} as:qidui chankan from:{1}", later("a robbed kong")),
        *KONG_EXAMPLES,
        ("draw", later("nobody won")),
    )

    def _counting_horses(self, step: Step[_HorseState], stays: int, facts: Facts) -> Step[_HorseState]:
        due, count = min(1 + stays, _MOST_HORSES), len(facts[HORSES])
        message = tr("Horses due to the dealer: {due}. Recorded: {count}.", due=due, count=count)
        if count > due:
            raise conflict(message)
        if count and self.EXPECTS_HORSES:
            step = step._replace(state=replace(step.state, uses_horses=True))
        has_birds = any(word in facts for word in birds.WORDS)
        return step._replace(notes=(message,)) if count < due and step.state.uses_horses and not has_birds else step

    def won(self, state: _HorseState, claims: Sequence[Claim], paid: Sequence[Sequence[Transfer]]) -> Step[_HorseState]:
        return self._counting_horses(super().won(state, claims, paid), state.stays, claims[0].facts)

    def drawn(self, state: _HorseState, event: Event) -> Step[_HorseState]:
        return self._counting_horses(super().drawn(state, event), state.stays, event.hand.words.facts)

    def riding_on(self, ledger: Ledger, line: Hand) -> list[Transfer]:
        return _for_horses(_paid_for(ledger.entries), line.words.facts, self.players)


class Hongzhong(Tuidaohu):
    """红中: the three suits and four red dragons, which are wild."""

    USUAL_WILD = RED
    FORMS = _WITHOUT_HONOURS
    PATTERNS = tuple(replace(each, source="‡") for each in Tuidaohu.PATTERNS if each.can_be_made(_WITHOUT_HONOURS))


class _HongzhongFlow(_HorseFlow):
    WINDS = 1
    WINNER_DEALS = True
    EXPECTS_HORSES = False
    EXAMPLES = (("{0} as:xiaohu hits:2", later("a self-draw, with two birds that hit")), *_HorseFlow.EXAMPLES[1:])


_SLANG = Slang(
    {
        **birds.SAYINGS,
        "rinshan": "杠爆, 杠暴",
        "as:qidui": "豪华七对, 豪七, 龙七对",
        "as:xiaohu": "碰碰和, 对对和, 混一色, small hand",
    },
    counts={"hits": "birds horses"},
    turned={"horses": "birds"},
    dealers=("horses",),
    liable=("chankan", "rinshan"),
)


def _region(
    preset: Preset, rules: type[Tuidaohu], flow: type[_HorseFlow], drilled: Sequence[tuple[float, str]], usual: str
) -> Region:
    chart = Chart(later("By pattern"), [f"as:{pattern.id}" for pattern in rules.PATTERNS])
    teaching, form = Teaching([chart], (*RARE_WINS, *drilled)), FormLayout(f"chankan {usual}", "stake")
    return Region([preset], rules, flow, Wording(later("Value"), birds.notes), teaching, _SLANG, form)


_TUIDAOHU = Preset("tuidaohu", ("Guangdong tuidaohu", "推倒胡", "推倒胡"))
_LEAGUE = birds.BIRDS_HIT.being("159") | birds.HIT_PAYS.being(1) | KONGS_AT_DRAW.being(False)
_HONGZHONG = Preset("hongzhong", ("Hongzhong", "红中麻将", "紅中麻雀"), _LEAGUE, dict.fromkeys(_LEAGUE, ""))
REGIONS = (
    _region(_TUIDAOHU, Tuidaohu, _HorseFlow, [(0.5, "horses:{tile}")], "horses"),
    _region(_HONGZHONG, Hongzhong, _HongzhongFlow, [(0.7, "wild:{wild}"), (0.3, "hits:1"), (0.2, "hits:2")], "hits"),
)
