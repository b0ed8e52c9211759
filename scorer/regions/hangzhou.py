"""Hangzhou 杭州: the white dragon is wild, only a self-draw wins, and the dealer's streak multiplies."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from scorer.model.facts import Key, Settings
from scorer.model.hand import DEALER, Hand, Win
from scorer.model.payments import LIABILITY, Settlement, Transfer, points_of
from scorer.model.phrases import later
from scorer.model.tiles import WHITE
from scorer.notation.values import COUNT, SEATS, SWITCH, TILE, or_word
from scorer.notation.words import FAN, LATER_TURN, NAMED, RINSHAN, SELF_DRAW, WILD, Flag, Word
from scorer.readings.outline import at_least
from scorer.readings.search import changed, placements, shapes_of, winning_kinds
from scorer.readings.shapes import Form, Forms, Reading, meld_group
from scorer.readings.splits import makes_sets
from scorer.regions import catalogue as common
from scorer.regions import chinese
from scorer.regions.chinese import FLOATING, NO_WILD, UNSAID, table_options
from scorer.rules import needs as need
from scorer.rules.base import Rules, Value, bad_meld, conflict
from scorer.rules.flow import Claim, Counters, Ladder, PlainFlow, State
from scorer.rules.needs import Lack, Need, View, counting
from scorer.rules.options import START, Option, false_win, staked
from scorer.rules.patterns import Dropped, Hit, Pattern, Requirement
from scorer.rules.region import RARE_WINS, Chart, FormLayout, Preset, Region, Slang
from scorer.text.display import seat_name
from scorer.text.language import phrase, sentences, tr

_LONGEST_STREAK = 3  # that still doubles
_TEN_HONOURS = frozenset(["shifeng", "shifeng-bai"])
_LATER_SELF_DRAW = SELF_DRAW + LATER_TURN
_FED_THREE_CHOWS = later("{seat} fed the winner three chows, and pays all the shares.")
_ATE_THREE_CHOWS = later("{seat} called three chows from the winner, and pays twice all the shares.")
_DEALT_IN = later("{seat} gave up the winning tile, and pays all the shares.")

# fmt: off
OTHER_WILD = Word("wild", later("the wild tile, if not the white dragon‡"), "财神 混 龙 鬼 百搭", TILE, (), "tiles",
                  sets=WILD)
PIAO = Word("piao", later("how many wilds were thrown in a row while in baotou"), "飘 财飘 飘财", COUNT, 0,
            derive=lambda count: _LATER_SELF_DRAW if count else (), adds_up=True)
STREAK = Word("streak", later("which hand running this is for the dealer"), "老庄 牢庄 连庄", COUNT, 1)
_STREAK_NAMES = (
    Flag("一老庄", later("the dealer's first hand"), "一牢庄 一牢", STREAK.being(1)),
    Flag("二老庄", later("the dealer's second hand"), "二牢庄 二牢", STREAK.being(2)),
    Flag("三老庄", later("the dealer's third hand"), "三牢庄 三牢", STREAK.being(3)),
)
PAO = Word[tuple[int, ...]]("pao", later("who is liable after three chows; `none` waives it‡"), "包 承包 包牌",
                            or_word(SEATS, "none", ()), (), "losers")

CAP = Option("cap", 4, COUNT, later("the most fan that count"))
FIRST_STREAK = Option("first-streak", 1, COUNT, later("a new dealer's streak: 3† starts at × 8, and 0‡ at × 1"))
BAOTOU_ONLY = Option("baotou-only", False, SWITCH, later("a hand with a wild needs baotou or gangkai"), "†")
DEALER_RON = Option("dealer-ron", False, SWITCH, later("from streak 3, a discard by or to the dealer wins"), "†")
FOUR_ALIKE = Option("four-alike", None, chinese.FAN_OR_OFF,
                    later("in seven pairs, the fan for each four alike, in place of haohua-qidui"), "†", "每根")
FOUR_WILDS = Option("four-wilds", None, chinese.FAN_OR_OFF, later("the fan for all four wilds, held or floated"), "†")
# fmt: on


def _streak(view: View) -> int:
    return view.facts[STREAK] if STREAK in view.facts else view.options[FIRST_STREAK]


def _telling_readings(win: Win, forms: Forms) -> list[Reading]:
    """No pattern looks at the sets, so one reading of each form will do: one that shows a lone wild, if any does."""
    melds = tuple(map(meld_group, win.melds))
    may_be_lone = win.discarder is None and win.wild in win.tiles[:-1]
    found: dict[Form, Reading] = {}
    settled: set[Form] = set()
    for shape in shapes_of(win, forms):
        if shape.form in settled:
            continue
        for reading in (each for kind in winning_kinds(win, shape) for each in placements(shape, melds, kind)):
            if not may_be_lone or chinese.waits_with_lone_wild(win, reading):
                found[shape.form] = reading
                settled.add(shape.form)
                break
            found.setdefault(shape.form, reading)
    return [*found.values()]


def _had_lone_wild(win: Win, forms: Forms) -> bool:
    if win.discarder is not None or win.wild is None or win.wild not in win.tiles[:-1]:
        return False
    won_on = [] if win.tiles[-1] == win.wild else [win.tiles[-1]]
    real = changed(win.concealed, remove=[win.wild] * win.wilds_held + won_on)
    spare = win.tiles[:-1].count(win.wild) - 1
    may_be_pairs = not win.melds and "seven-pairs" in forms.special
    return (may_be_pairs and real.count(1) + real.count(3) <= spare) or makes_sets(real, spare)


def _baotou(view: View) -> bool:
    """A fact of the 13 tiles, whichever way the 14 are read."""
    if view.win.tiles:
        return _had_lone_wild(view.win, view.forms)
    return view.names("baotou") or view.names("caipiao")


def _not_baotou(view: View) -> Lack:
    return chinese.no_spare_wild(view) if view.self_draw else chinese.who_gave_it(view)


def _floated(view: View) -> int:
    return max(view.facts[PIAO], view.facts[NAMED].count("caipiao"))


def _fours(view: View) -> int:
    return view.win.concealed.count(4) - (view.win.wilds_held == 4)


def _has_every_wild(view: View) -> bool:
    return (view.win.wilds_held or _baotou(view)) + _floated(view) >= 4


def _not_four_alike(view: View) -> Lack:
    copies = {kind: count for kind, count in enumerate(view.win.concealed) if kind != view.win.wild}
    return chinese.most_alike(later("Wilds and melds aside, it has no more than {count} of any tile"), copies)


def _may_win_on_discard(view: View) -> bool:
    return _streak(view) >= _LONGEST_STREAK and DEALER in (view.win.seat, view.win.discarder)


def _is_excused_its_wilds(view: View) -> bool:
    return not view.win.wilds_held or RINSHAN in view.facts or _baotou(view)


def _ten_honours(id: str, text: str) -> Need:
    return Need(text, lambda view: view.names(id), word=NAMED, lack=UNSAID)


_LONE_WILD = later("four sets or six pairs, and a lone wild, before a self-draw")
_BAOTOU = counting("wilds", at_least(1), _LONE_WILD, _baotou, _not_baotou)
_FLOATED = replace(counting("wilds", at_least(1), FLOATING, _floated, count=1), reads=(PIAO,), lack=UNSAID)
_FOUR_ALIKE = Need(later("four alike that are not wilds"), lambda view: _fours(view) > 0, lack=_not_four_alike)
_EVERY_WILD = counting(
    "wilds", at_least(1), later("all four wilds, held or floated"), _has_every_wild, chinese.its_wilds
)


class Hangzhou(Rules):
    ASSUMES_SELF_DRAW = True
    USUAL_WILD = WHITE
    PLAIN = "pinghu"
    FORMS = Forms(four_alike=True, fifth_copy=True)
    FALSE_WIN = false_win(16, "nobody", replay=False)
    WORDS = (OTHER_WILD, FAN, PIAO, STREAK, *_STREAK_NAMES, PAO)
    OPTIONS = table_options(CAP, FIRST_STREAK, BAOTOU_ONLY, DEALER_RON, FOUR_ALIKE, FOUR_WILDS)
    # fmt: off
    PATTERNS = common.table("hangzhou", [
        common.PLAIN_WIN.worth(0),
        Pattern("wuhun", 1, ("No wild", "无财神", "無財神"), [NO_WILD], later("Win with no wild tile in the hand."),
            ["123m456p777s23s99p+4s"], aliases="无财,没财神,无混,硬胡,no wilds"),
        Pattern("baotou", 1, ("Lone wild", "爆头", "爆頭"), [_BAOTOU],
            later("Hold four sets or six pairs, and one spare wild, so that any tile you draw wins."),
            ["123m456p777s234s5z+9p"], spoken=True, implies=SELF_DRAW, aliases="暴头,拷响,敲响,烤响,财神头"),
        Pattern("caipiao", 1, ("Floated a wild", "财飘", "財飄"), [_BAOTOU, _FLOATED],
            later("Throw away a wild while any draw still wins, then win; each one in a row counts."),
            ["123m456p777s234s5z+9p piao:1"], spoken=True, implies=_LATER_SELF_DRAW, most=3,
            aliases="飘财,飘财神,财神飘,飘"),
        common.REPLACEMENT_TILE.worth(1, id="gangkai", needs=[chinese.AFTER_A_KONG]),
        common.SEVEN_PAIRS.worth(2),
        Pattern("haohua-qidui", 4, ("Seven pairs with four alike", "豪华七对", "豪華七対子"),
            [need.SEVEN_PAIRS, _FOUR_ALIKE],
            later("Seven pairs, two of which are four of the same tile, with no wild among those four."),
            ["1111m2277p3s5z99s6s+6s"], excludes="qidui",
            aliases="豪七,豪七对,豪华七对子,豪华七小对,龙七对,luxury seven pairs", allows="seven-pairs",
            set_by=FOUR_ALIKE.is_off),
        Pattern("shifeng", 3, ("Ten honours", "十风", "十風"),
            [_ten_honours("shifeng", later("honours as the first ten discards, named in `as:`"))],
            later("Make no meld, and discard honours on your first ten turns: that wins with any tiles."),
            ["as:shifeng"], implies=_LATER_SELF_DRAW, aliases="十风子,十字,打十风"),
        Pattern("shifeng-bai", 4, ("Ten honours with a wild", "带白十风", "帯白十風"),
            [_ten_honours("shifeng-bai", later("a wild among ten honours discarded first, named in `as:`"))],
            later("Make no meld, and discard honours on your first ten turns, a wild among them."), ["as:shifeng-bai"],
            excludes="shifeng", implies=_LATER_SELF_DRAW, aliases="十风带白,带财十风,十风带财神"),
        Pattern("gen", 1, ("Four alike", "根", "根"), [need.SEVEN_PAIRS, replace(_FOUR_ALIKE, test=_fours)],
            later("In seven pairs, four of the same tile with no wild among them; each counts."),
            ["1111m2277p3s5z99s6s+6s four-alike:1"], most=3, source="†", set_by=FOUR_ALIKE),
        Pattern("sicaishen", 1, ("Four wilds", "四财神", "四財神"), [_EVERY_WILD],
            later("Have all four wilds, in the hand or floated."), ["123m456p789s5555z+1z four-wilds:1"], spoken=True,
            source="†", set_by=FOUR_WILDS),
    ])
    COMPOUNDS: ClassVar[Mapping[str, str]] = {
        "杠爆": "gangkai baotou", "杠暴": "gangkai baotou", "杠飘": "gangkai caipiao", "七客": "qidui baotou",
        "清七对": "qidui wuhun", "双飘": "caipiao caipiao", "双财飘": "caipiao caipiao",
        "三飘": "caipiao caipiao caipiao", "三财飘": "caipiao caipiao caipiao",
    }
    REQUIREMENTS = (
        Requirement(later("a self-draw"), lambda v: v.self_draw or v.options[DEALER_RON], False),
        Requirement(later("with `dealer-ron`, streak 3 and the dealer as winner or discarder, to win on a discard"),
                    lambda v: v.self_draw or not v.options[DEALER_RON] or _may_win_on_discard(v), False, "†"),
        Requirement(later("with `dealer-ron`, a discard that is not a wild"),
                    lambda v: v.self_draw or not v.options[DEALER_RON] or v.win.tiles[-1] != v.win.wild, source="†"),
        Requirement(later("with `baotou-only`, baotou or gangkai if the hand holds a wild"),
                    lambda v: not v.options[BAOTOU_ONLY] or _is_excused_its_wilds(v), source="†"),
    )
    # fmt: on

    def check_tiles(self, hand: Hand) -> tuple[int, ...]:
        facts = hand.words.facts
        wild = self.wild(facts)
        assert wild is not None
        for meld in hand.melds:
            if wild in meld.tiles:
                raise bad_meld(meld, tr("Under these rules a wild may not be in any meld, even a concealed kong."))
        # With no tiles written, the lone wild that stayed in the hand is still one of the four.
        return (wild,) * min(facts[PIAO] + (not hand.tiles), 5) if facts[PIAO] else ()

    def check(self, win: Win) -> None:
        if not _TEN_HONOURS.isdisjoint(named := win.facts[NAMED]):
            has_more = {*named} - _TEN_HONOURS - {"wuhun", "pinghu"} or RINSHAN in win.facts or win.facts[PIAO]
            if has_more or win.melds:
                raise conflict(tr("Ten honours go with no meld, and with no pattern but `wuhun`. Take the rest out."))
        if win.facts[PIAO] and FAN not in win.facts and not _baotou(View(win, None, self.setup)):
            message = tr("`piao:` needs baotou: four sets or six pairs, and a lone wild, before the winning tile.")
            raise conflict(sentences(message, "" if win.tiles else tr("Name `baotou` in `as:`.")))
        if "gen" in named and "qidui" not in named and "gen" in self.patterns:
            raise conflict(tr("Four alike count only in seven pairs. Name `qidui` in `as:` too."))
        for seat in win.facts[PAO]:
            _check_liable(seat, win)

    def contenders(self, win: Win) -> list[Value]:
        return [self.judge(win, reading) for reading in _telling_readings(win, self.forms)]

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        return chinese.added_up(view, hits, dropped, self.options[CAP])

    def pay(self, value: Value) -> Settlement:
        win, streak = value.view.win, _streak(value.view)
        share, working = chinese.one_share(value, value.view.self_draw)
        if (times := _dealers_times(streak)) > 1:
            message = later("The dealer's streak is {streak}, so a payment to or from the dealer is × {times}.")
            working.append(phrase(message, streak=streak, times=times))
        shares = []
        for payer in win.losers:
            own = times if DEALER in (payer, win.seat) else 1
            shares.append(staked(payer, win.seat, share * own, self.options, f"{share} × {own}" if own > 1 else ""))
        if win.discarder is not None:
            return chinese.settled(shares, working, win.discarder, _DEALT_IN)
        before, after = _neighbours(win)
        is_waived = PAO in win.facts and not win.facts[PAO]
        is_fed = (_has_three_chows(win) and not is_waived) or (before in win.facts[PAO] and not win.tiles)
        paid, steps = chinese.settled(shares, working, before if is_fed else None, _FED_THREE_CHOWS)
        if after not in win.facts[PAO] or (is_fed and after == before):  # of two players, the other is both
            return Settlement(paid, steps)
        why = f"2 × ({' + '.join(str(each.amount) for each in shares)})"
        twice = Transfer(after, win.seat, 2 * points_of(shares), LIABILITY, why)
        return Settlement((*paid, twice) if is_fed else (twice,), (*steps, chinese.about(after, _ATE_THREE_CHOWS)))


def _dealers_times(streak: int) -> int:
    return 1 << min(streak, _LONGEST_STREAK)


def _has_three_chows(win: Win) -> bool:
    return sum([meld.kind == "chow" for meld in win.melds]) >= 3


def _neighbours(win: Win) -> tuple[int, int]:
    """The players before and after the winner."""
    players = len(win.losers) + 1
    return (win.seat - 1) % players, (win.seat + 1) % players


def _check_liable(seat: int, win: Win) -> None:
    before, after = _neighbours(win)
    if seat not in (before, after):
        message = later("{seat} sits opposite the winner, so no chow passed between them. Mend `pao:`.")
        raise conflict(tr(message, seat=seat_name(seat)))
    if seat != after and win.tiles and not _has_three_chows(win):
        message = later("{seat} is liable only if the winner called three chows. Write them as melds, or mend `pao:`.")
        raise conflict(tr(message, seat=seat_name(seat)))


class _StreakFlow(PlainFlow):
    SUPPLIED = (*PlainFlow.SUPPLIED, STREAK, *_STREAK_NAMES)
    GAME_OPTIONS = (START, FIRST_STREAK)
    WINDS = 1
    WINNER_DEALS = True
    COUNTED = (STREAK,)
    EXAMPLES = (
        ("{0} as:baotou", later("a self-draw")),
        ("{0} 2fan pao:{1}", later("a self-draw that one player pays for, after three chows")),
        ("draw", later("nobody won")),
    )

    def _streak(self, state: State) -> int:
        return self.options[FIRST_STREAK] + state.stays

    def context(self, state: State, claims: Sequence[Claim]) -> list[Settings]:
        return [STREAK.being(self._streak(state))]

    def recounted(self, state: State, facts: Mapping[Key, int]) -> State:
        stays = facts.get(STREAK, self._streak(state)) - self.options[FIRST_STREAK]
        if stays < 0:
            raise conflict(tr("A streak starts at {least} here.", least=self.options[FIRST_STREAK]))
        return replace(state, stays=stays)

    def ladder(self, state: State) -> Ladder:
        return Ladder(range(min(self.options[CAP], chinese.MOST_DOUBLINGS) + 1), "{}fan")

    def counters(self, state: State) -> Counters:
        return Counters(streak=self._streak(state))

    def status(self, state: State) -> list[str]:
        streak = self._streak(state)
        return [tr("streak {streak} (× {times})", streak=streak, times=_dealers_times(streak))]


_FANS, _STREAKS = [f"{fan}fan" for fan in range(5)], [f"streak:{streak}" for streak in (1, 2, 3)]
_DRILL_WORDS = [(0.8, "wild:{wild}"), (0.25, "streak:2"), (0.15, "streak:3"), (0.1, "piao:1")]
_DRILL_WORDS += [(0, "wild:{wild} piao:2"), *RARE_WINS[:1]]
_CHARTS = [
    Chart(later("A non-dealer wins: each other player's payment, and the dealer's"), _FANS, "", _STREAKS),
    Chart(later("The dealer wins"), _FANS, "dealer", _STREAKS),
]
_TEACHING = chinese.teaching_fan(_CHARTS, _DRILL_WORDS)
_PRESET = Preset("hangzhou", ("Hangzhou", "杭州", "杭州麻雀"), aliases="杭麻")
_FORM = FormLayout("", "stake cap first-streak")
_SLANG = Slang(together={"no-wild": "as:wuhun"}, counts={"piao": "wild"})
REGIONS = (Region([_PRESET], Hangzhou, _StreakFlow, teaching=_TEACHING, slang=_SLANG, form=_FORM),)
