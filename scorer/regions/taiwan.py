"""Taiwanese mahjong 台灣十六張: five sets and a pair, counted in tai, with more where the dealer pays or is paid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorer.model.amounts import Amount, shown
from scorer.model.errors import HandError
from scorer.model.facts import Fact, Facts, Key, Settings
from scorer.model.hand import DEALER, KONGS, Win
from scorer.model.payments import Settlement, Transfer
from scorer.model.phrases import later
from scorer.model.tiles import EAST, WINDS
from scorer.notation.values import AMOUNT_OR_ZERO, COUNT, SEAT, SWITCH, or_word
from scorer.notation.words import FAN, NAMED, ON_DISCARD, PASSED, RINSHAN, SELF_DRAW, Flag, Word
from scorer.readings.outline import Outline, at_least
from scorer.readings.shapes import Forms
from scorer.regions import catalogue as common
from scorer.regions import chinese
from scorer.regions import hongkong_taiwan as shared
from scorer.regions.hongkong_taiwan import LABELS, AddingRules, RoundsFlow
from scorer.rules import needs as need
from scorer.rules.base import Rules, Value, conflict
from scorer.rules.flow import FOR_A_FALSE_WIN, Claim, Counters, Ladder, State, usual_lines
from scorer.rules.needs import Lack, Need, View, said
from scorer.rules.options import MINIMUM, Option, Options, listed_price, staked
from scorer.rules.patterns import Chosen, Dropped, Hit, Pattern, standing_alone
from scorer.rules.region import RARE_WINS, Chart, FormLayout, Preset, Region, Slang, Slip, Teaching, Wording
from scorer.text.display import draw
from scorer.text.language import phrase, tr

_AMOUNT = AMOUNT_OR_ZERO._replace(example="100")
_COUNT_OR_OFF = or_word(COUNT, "off", None)._replace(wanted=later("a whole number, or off"))
_READY_FROM = Fact[str]("ready-from", "")  # so that the two words clash

# fmt: off
DI = Option[Amount]("di", 100, _AMOUNT, later("the base of every payment"), "†", "底 底钱")
PER_TAI = Option[Amount]("per-tai", 20, _AMOUNT, later("what each tai adds to a payment"), "†", "每台 台钱")
CAP = Option("cap", None, _COUNT_OR_OFF, later("the most tai, before the dealer's"), aliases="封顶")
STREAK_TAI = Option("streak-tai", 2, COUNT, later("the tai for each time that the dealer has stayed"))
MAX_STREAK = Option("max-streak", None, _COUNT_OR_OFF, later("the streak at which the deal passes in any case"), "†")
EIGHT_PAIRS = Option("eight-pairs", None, _COUNT_OR_OFF, later("the tai for eight pairs, if it may win"), "†")
ANY_FLOWER = Option("any-flower", False, SWITCH, later("every flower is one tai, whoever owns it"), "†", "见花见台")
ANY_WIND = Option("any-wind", False, SWITCH, later("every pung of winds is one tai"), "†", "见风见台")
LEAGUE = Option("league", False, SWITCH, later("the table of the SML league"))

TAI = Word[int | None]("tai", later("in place of the tiles: the tai, as in 5tai"), "台 fan 番", COUNT, None, "value",
                       sets=FAN)
DOOR = Word[int]("door", later("the seat that the dice made East, for seat winds and flowers"), "开门", SEAT, DEALER)
STREAK = Word[int]("streak", later("how many times the dealer has stayed"), "连庄 连庄拉庄", COUNT, 0)
LET_GO = Flag("let-go", later("the same as `passed`, which here bars a self-draw too†"), "过水", PASSED.true)
DITING = Flag("diting", later("declared ready on the first go-round"), "地听 earthly-ready", _READY_FROM.being("turn"))
TIANTING = Flag("tianting", later("declared ready from the deal"), "天听 heavenly-ready", _READY_FROM.being("deal"))
# fmt: on


def own_wind(win: Win) -> int:
    return (win.seat - win.facts[DOOR]) % (len(win.losers) + 1)


def _has_one_wait(view: View) -> bool:
    if not view.reading:
        return view.wait == "pair"
    if view.form != "sets" or view.wait not in ("edge", "closed", "pair"):
        return False
    return all(kind == view.winning or view.win.held[kind] == 4 for kind in chinese.waits_before(view))


def _no_seat_wind(view: View) -> Lack:
    wind = EAST + own_wind(view.win)
    held = view.win.held[wind]
    if not held:
        return Lack(tr("The seat wind is {wind}, and it holds none", wind=draw([wind])), 3)
    return Lack(tr("The seat wind is {wind}, and it holds {count}", wind=draw([wind]), count=held), max(3 - held, 1))


def _concealed_pungs(count: int) -> Need:
    def test(view: View) -> bool:
        more = ("sianke", "wuanke")[count - 3 :]  # than the concealed kongs show
        return len(view.concealed_pungs) == count and not any(map(view.names, more))

    text = later("exactly {count} concealed pungs or kongs")
    return need.counting("concealed", [count], text, test, count=count).lasting()


_ONE_WAIT = Need(
    later("a wait on one kind only, for an edge, a middle or the pair"),
    _has_one_wait,
    outline=Outline(["sets"], counts={"sides": [1]}),
    lack=lambda view: chinese.its_waits(chinese.waits_before(view)) if view.form == "sets" else None,
).lasting()
_TWO_SIDED = Need(
    later("a two-sided wait"),
    lambda view: view.wait == "two-sided",
    outline=Outline(wait="two-sided", counts={"sides": [2]}),
)
_ALL_MELDED = need.all_open(5, later("five open melds"))
_A_MELD = need.counting("open", at_least(1), later("an open meld"), lambda view: not view.closed)
_SEAT_WIND = replace(
    need.SEAT_WIND, test=lambda view: view.pung_kinds >> EAST + own_wind(view.win) & 1, lack=_no_seat_wind
)
_WIND_PUNGS = need.each_pung(WINDS, later("a pung of winds"))
_NOTHING_CALLED = need.CLOSED.outline
_FIRST_TURN_REPLACES = "menqing diting tianting"
_WINDS = "seat-wind round-wind wind"

# fmt: off
PATTERNS = common.table("taiwan", [
    common.CHICKEN_HAND.worth(0),
    common.SELF_DRAWN.worth(1),
    common.NO_OPEN_MELD.worth(1, needs=[need.CLOSED]),
    Pattern("menqing-zimo", 3, ("Concealed self-draw", "门清自摸", "門清自摸"),
        [need.SELF_DRAWN, need.CLOSED.or_named("menqing")],
        later("Call no chow, pung or kong, and draw the winning tile yourself."), ["123m678m456p777s23s99p+4s tsumo"],
        excludes="zimo menqing", spoken=True, implies=SELF_DRAW, aliases="不求人,不求,门清一摸三,一摸三"),
    common.SEAT_WIND.worth(1, needs=[_SEAT_WIND], set_by=ANY_WIND.is_off),
    common.ROUND_WIND.worth(1, set_by=ANY_WIND.is_off),
    Pattern("wind", 1, ("Wind pung", "风牌", "風牌"), [_WIND_PUNGS],
        later("Three or four of any wind, whoever's it is; each such set counts."),
        ["[333z] 123m678m456p78s99p+9s any-wind:on"], excludes="seat-wind round-wind", most=4, source="†",
        aliases="风台,风刻", set_by=ANY_WIND),
    common.DRAGON_PUNG.worth(1),
    shared.OWN_FLOWER.worth(1, needs=[chinese.A_FLOWER, shared.own_flower(own_wind)], set_by=ANY_FLOWER.is_off),
    shared.FLOWER_SET.worth(2, source="†", set_by=ANY_FLOWER.is_off),
    Pattern("flower-tiles", 1, ("Flowers", "花牌", "花牌"), [chinese.A_FLOWER],
        later("Hold any flower, whoever's it is; each counts."),
        ["[123m] 678m456p777s23s99p+4s flowers:1f any-flower:on"], excludes="seat-flower flower-set", spoken=True,
        most=8, source="†", set_by=ANY_FLOWER),
    Pattern("duting", 1, ("Single wait", "独听", "独聴"), [_ONE_WAIT],
        later("Wait on one kind of tile only: for the middle or the edge of a run, or for the pair."),
        ["[123m] 678m456p777s24s99p+3s"], aliases="单听,单吊,单钓,中洞,边张,嵌张,卡张,独独"),
    common.LAST_DRAW.worth(1),
    common.LAST_DISCARD.worth(1),
    common.REPLACEMENT_TILE.worth(1, meaning=later("Win on the tile that you draw to replace a kong or a flower.")),
    common.ROBBING_A_KONG.worth(1),
    common.ALL_CHOWS.worth(2, needs=[need.ALL_CHOWS, need.NO_HONOUR, shared.NO_FLOWER, need.DISCARDED, _TWO_SIDED],
        implies=ON_DISCARD,
        meaning=later("Five runs, won on a discard on a two-sided wait; no honour or flower (`league`: a meld).")),
    Pattern("quanqiuren", 2, ("All melded", "全求人", "全求人"), [need.DISCARDED, _ALL_MELDED],
        later("Call all five sets from other players, and complete the pair with a discard too."),
        ["[123m] [678m] [456p] [777s] [234s] 9p+9p"], excludes="duting", implies=ON_DISCARD,
        aliases="全求,melded hand"),
    Pattern("sananke", 2, ("Three concealed pungs", "三暗刻", "三暗刻"), [_concealed_pungs(3)],
        later("Exactly three sets of three or four alike that you drew yourself."), ["[123m] 888m444p777s23s99p+4s"],
        aliases="三暗坎,三暗"),
    common.FOUR_CONCEALED_PUNGS.worth(5, needs=[_concealed_pungs(4)],
        meaning=later("Exactly four sets of three or four alike that you drew yourself.")),
    Pattern("wuanke", 8, ("Five concealed pungs", "五暗刻", "五暗刻"), [_concealed_pungs(5)],
        later("All five sets are three or four alike that you drew yourself."), ["222m888m444p333s777s9p+9p"],
        aliases="五暗坎,五暗"),
    common.ALL_PUNGS.worth(4),
    common.HALF_FLUSH.worth(4),
    common.FULL_FLUSH.worth(8),
    common.ALL_HONOURS.worth(8, source="†"),
    common.LITTLE_THREE_DRAGONS.worth(4, excludes="dragon"),
    common.BIG_THREE_DRAGONS.worth(8, excludes="dragon"),
    common.LITTLE_FOUR_WINDS.worth(8),
    common.BIG_FOUR_WINDS.worth(16, excludes=_WINDS),
    Pattern("ligu", 8, ("Eight pairs", "呖咕呖咕", "嚦咕嚦咕"), [need.EIGHT_PAIRS],
        later("Seven pairs and one set of three alike, with no meld."),
        ["1144m2277p3399s66s44z+4z", "1144m2277p3399s66s44z+4z eight-pairs:8"], source="†",
        aliases="哩咕哩咕,呖咕,八对半,八对子", allows="eight-pairs", set_by=EIGHT_PAIRS),
    Pattern("baxian", 8, ("Eight flowers", "八仙过海", "八仙過海"), [chinese.EIGHT_FLOWERS],
        later("Collect all eight flowers, which wins even without a complete hand."), ["as:baxian"],
        excludes="seat-flower flower-set flower-tiles", spoken=True, implies_alone=SELF_DRAW, aliases="八仙,八花,花胡"),
    Pattern("qiqiangyi", 8, ("Seven rob one", "七抢一", "七搶一"), [shared.win_on_flowers("qiqiangyi", 7)],
        later("Hold seven flowers, and win by taking the eighth from the player who has it."), ["as:qiqiangyi from:W"],
        implies=ON_DISCARD),
    Pattern("diting", 4, ("Earthly ready", "地听", "地聴"), [said(DITING).outlined(_NOTHING_CALLED)],
        later("Declare ready on the first go-round, before any call, and go on to win."),
        ["123m678m456p777s23s99p+4s diting"], spoken=True, implies=DITING.true, source="†"),
    Pattern("tianting", 8, ("Heavenly ready", "天听", "天聴"), [said(TIANTING).outlined(_NOTHING_CALLED)],
        later("Declare ready with the tiles that you were dealt, and go on to win."),
        ["123m678m456p777s23s99p+4s tianting"], spoken=True, implies=TIANTING.true, source="†"),
    common.BEFORE_FIRST_DRAW.worth(16, excludes=_FIRST_TURN_REPLACES),
    common.FIRST_DRAW.worth(16, excludes=_FIRST_TURN_REPLACES),
    common.HEAVENLY_HAND.worth(24, excludes=_FIRST_TURN_REPLACES + " duting"),
])
# fmt: on

_BY_ID = {pattern.id: pattern for pattern in PATTERNS}
IN_THE_LEAGUE = {
    "ziyise": replace(_BY_ID["ziyise"], value=16, source=""),
    "tianting": replace(_BY_ID["tianting"], value=16, source=""),
    "diting": replace(_BY_ID["diting"], value=8, source=""),
    "houtei": None,
    "xiaosixi": replace(_BY_ID["xiaosixi"], excludes=_WINDS),
    "pinghu": replace(_BY_ID["pinghu"], needs=[need.ALL_CHOWS, _A_MELD, need.DISCARDED, _TWO_SIDED]),
}


def dealers_tai(streak: int, options: Options) -> int:
    return 1 + options[STREAK_TAI] * streak


def payment(payer: int, payee: int | None, tai: int, dealers: int, options: Options, is_self_draw: bool) -> Transfer:
    more = dealers if DEALER in (payer, payee) else 0
    di, each = options[DI], options[PER_TAI]
    counted = f"({tai} + {more})" if more else tai
    usual = di + (tai + more) * each, f"{shown(di)} + {counted} × {shown(each)}"
    amount, why = listed_price(tai + more, is_self_draw, options) or usual
    return staked(payer, payee, amount, options, why)


def _payments(value: Value, dealers: int) -> tuple[Transfer, ...]:
    win, options, is_self_draw = value.view.win, value.view.options, value.view.self_draw
    return tuple(payment(n, win.seat, value.base, dealers, options, is_self_draw) for n in chinese.payers_of(win))


_ON_THE_FIRST_DRAW = frozenset(["tianhu", "dihu"])
_TOO_FEW = later("The hand has {tai} tai, but the minimum is {least}. The dealer's tai do not count towards it.")


class Taiwan(AddingRules):
    PASSING_BARS_SELF_DRAW = True
    FORMS = Forms(sets=5, four_alike=True)
    WORDS = (*shared.WORDS, TAI, DOOR, STREAK, LET_GO, DITING, TIANTING)
    _OWN = (MINIMUM, CAP, STREAK_TAI, shared.TILES, ANY_FLOWER, ANY_WIND, EIGHT_PAIRS, LEAGUE, MAX_STREAK)
    OPTIONS = (DI, PER_TAI, *chinese.table_options(*_OWN, *shared.OF_A_GAME))
    PATTERNS = PATTERNS

    def _under_options(self, pattern: Pattern) -> Pattern | None:
        kept = super()._under_options(pattern)
        return IN_THE_LEAGUE.get(kept.id, kept) if kept and self.options[LEAGUE] else kept

    def can_draw_replacement(self, win: Win) -> bool:
        return True  # `check` refuses, so as to speak of flowers too

    def check(self, win: Win) -> None:
        super().check(win)
        if RINSHAN in win.facts and win.tiles and not (win.flower_count or any(m.kind in KONGS for m in win.melds)):
            raise conflict(tr("`rinshan` needs a kong or a flower in the hand, such as (1111p) or `flowers:1`."))
        for word in () if win.closed else (DITING, TIANTING):
            if word in win.facts:
                raise conflict(tr("`{word}` is declared before any call, so the hand has no open meld.", word=word))

    def held(self, view: View) -> list[Hit]:
        held = super().held(view)
        named = view.facts[NAMED]
        if "qiqiangyi" in named or named == ("baxian",):  # there is no hand, and so no other pattern
            return [hit for hit in held if hit.pattern.id in named]
        if held and held[-1].pattern.id in _ON_THE_FIRST_DRAW:  # which end the table
            return [hit for hit in held if hit.pattern.id != "menqing-zimo"]
        return held

    def select(self, held: list[Hit]) -> Chosen:
        for hit in held:
            if hit.pattern.id == "qiqiangyi":
                return standing_alone(held, hit)
        return super().select(held)

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        return chinese.added_up(view, hits, dropped, self.options[CAP], doubles=False)

    def shortfall(self, value: Value) -> HandError | None:
        if (tai := shared.before_the_cap(value)) < (least := self.options[MINIMUM]):
            return HandError("below-minimum", tr(_TOO_FEW, tai=tai, least=least))
        return chinese.unless_it_counts(value.hits or FAN in value.view.facts)

    def pay(self, value: Value) -> Settlement:
        win, streak = value.view.win, value.view.facts[STREAK]
        more, working = dealers_tai(streak, self.options), chinese.addition(value, later("Tai: {sum}"))
        if DEALER in (win.seat, *chinese.payers_of(win)):
            total = f"1 + {self.options[STREAK_TAI]} × {streak} = {more}"
            text = later("A payment to or from the dealer has 1 tai more.")
            if streak:
                text = later("At a streak of {streak}, a payment to or from the dealer has {sum} tai more.")
            working.append(phrase(text, streak=streak, sum=total))
        return Settlement(_payments(value, more), tuple(working))


_FALSE_WIN_TAI = 8  # ‡


class TaiwanFlow(RoundsFlow):
    SUPPLIED = (*RoundsFlow.SUPPLIED, STREAK)
    GAME_OPTIONS = (*RoundsFlow.GAME_OPTIONS, MAX_STREAK)
    COUNTED = (STREAK,)
    LADDER = Ladder(range(65), "{}tai")  # as many as are worth naming as a way to gain a place
    EXAMPLES = usual_lines("3tai", "as:pengpeng", "1tai")

    def is_of_the_table(self, fact: Key, value: object) -> bool:
        return fact is DOOR or super().is_of_the_table(fact, value)

    def context(self, state: State, claims: Sequence[Claim]) -> list[Settings]:
        return [STREAK.being(state.stays) for _ in claims]

    def dealer_stays(self, state: State, winners: Sequence[int]) -> bool:
        most = self.options[MAX_STREAK]
        return (most is None or state.stays < most) and super().dealer_stays(state, winners)

    def usual_false_win(self, state: State, offender: int, payee: int | None) -> Transfer:
        more = dealers_tai(state.stays, self.options)
        return payment(offender, payee, _FALSE_WIN_TAI, more, self.options, True)._replace(reason=FOR_A_FALSE_WIN)

    def counters(self, state: State) -> Counters:
        return Counters(streak=state.stays)

    def status(self, state: State) -> list[str]:
        return [tr("streak {count}", count=state.stays)] if state.stays else []


def _slips(rules: Rules, value: Value) -> Iterator[Slip]:
    yield from chinese.cap_forgotten(rules, value)
    yield Slip("dealer-tai-forgotten", later("You forgot the dealer's tai."), value, "", _payments(value, 0))
    yield Slip("streak-forgotten", later("You forgot the tai for the dealer's streak."), value, "", _payments(value, 1))


def _for_dealer(value: Value) -> int:
    """Only where every payment has it."""
    return DEALER in (value.view.win.seat, value.view.win.discarder)


def _for_streak(value: Value) -> int:
    return _for_dealer(value) * value.view.facts[STREAK] * value.view.options[STREAK_TAI]


def _is_stated_rightly(stated: Facts, value: Value, alone: bool) -> bool:
    return stated[FAN] in (None, value.fan, (value.fan or 0) + _for_dealer(value) + _for_streak(value))


_WORDING = Wording(
    later("Tai"),
    worth=lambda value: tr("{tai} tai", tai=value.fan),
    stated=lambda value: [f"{value.fan}tai"],
    japanese={"tai": "台"},
)
_ROWS = [f"{tai}tai" for tai in (*range(11), 12, 16, 24)]
_DRILL_WORDS = [*RARE_WINS, (0.7, "flowers:{flowers}"), (0.15, "streak:{die}"), (0.15, "door:{other}")]
_DRILL_WORDS += [(0, words) for words in ("flowers:1234f", "flowers:8", "diting", "tianting", "as:qiqiangyi")]
_TEACHING = Teaching(
    [
        Chart(later("A non-dealer wins; on a discard, from another non-dealer"), _ROWS),
        Chart(later("The dealer wins, with no streak"), _ROWS, "dealer"),
    ],
    _DRILL_WORDS,
    slips=_slips,
    is_stated_rightly=_is_stated_rightly,
    extras=(_for_dealer, _for_streak),
    wait_names={"边张": "edge", "中洞": "closed", "嵌张": "closed", "卡张": "closed", "单吊": "pair", "单钓": "pair"},
    how_to_answer=later("Answer with the total or the shares, and the tai if you like: `160`, `160/180`, `3tai 160`."),
)
_PRESET = Preset(
    "taiwan", ("Taiwanese", "台湾十六张", "台湾麻雀"), aliases="台湾 台式 台麻 台湾牌 十六张 16张 台湾16张 taiwanese tw"
)
_STREAKS = {
    f"streak:{n}": f"连{n}拉{n}, 连{said}拉{said}, 连{n}, 连{said}" for n, said in enumerate("一二三四五六七八九", 1)
}
_FORM = FormLayout("", "di per-tai length", labels=LABELS)
REGIONS = (Region([_PRESET], Taiwan, TaiwanFlow, _WORDING, _TEACHING, Slang(_STREAKS), form=_FORM),)
