"""Tongxiang 桐乡: the turned tile names a wild, and only the highest pattern counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import prod
from typing import ClassVar

from scorer.model import tiles
from scorer.model.errors import HandError
from scorer.model.facts import Facts, Key, Settings
from scorer.model.hand import Hand, Win
from scorer.model.payments import Settlement
from scorer.model.phrases import Phrase, later
from scorer.model.tiles import EAST, WHITE, next_in_cycle
from scorer.notation.values import COUNT, TILE, numbers
from scorer.notation.words import CHANKAN, FLOWERS, NAMED, RINSHAN, WILD, AnyWord, Flag, Word, in_chinese
from scorer.readings.outline import at_least
from scorer.readings.search import readings_of
from scorer.readings.shapes import Forms, Reading
from scorer.regions import catalogue as common
from scorer.regions import chinese
from scorer.regions.chinese import NO_WILD, UNSAID, its_flowers, no_spare_wild, table_options
from scorer.rules.base import Rules, Value, conflict, not_both
from scorer.rules.flow import Claim, Flow, State
from scorer.rules.needs import Lack, Need, View, counting, said
from scorer.rules.options import Option
from scorer.rules.patterns import Chosen, Dropped, Hit, Pattern, Requirement, only_highest
from scorer.rules.region import RARE_WINS, Chart, FormLayout, Preset, Region, Slang, Teaching, Wording
from scorer.text.display import draw
from scorer.text.language import phrase, sentences, tr

_KINDS_OF_BAOTOU = ("baotou", "gangbao", "piaohua", "duopiao", "gangpiao")
_DOUBLINGS = ("sanhua", "dice", "after-draw")
_TWO_DICE = numbers("3,3", later("two dice, such as {example}"), lambda two: len(two) == 2 and {*two} <= {*range(1, 7)})

TURNED = Word[tuple[int, ...]](
    "ind", later("the tile turned up, which decides the wild"), "翻牌", TILE, (), "visible tiles"
)
PIAO = Word("piao", later("how many spare wilds were thrown while in baotou"), "飘 飘花", COUNT, 0, adds_up=True)
DICE = Word[tuple[int, ...]]("dice", later("the two dice; a match doubles"), "骰子", _TWO_DICE, ())
AFTER_DRAW = Flag("after-draw", later("the last hand was drawn"), "流局后 荒番")
CAP = Option("cap", 16, COUNT, later("the most that one share can be"), "†")
_ON_A_DISCARD = {
    "dadiao": Option("discard-dadiao", 5, COUNT, later("what the discarder pays for dadiao"), "‡"),
    "wuhua-dadiao": Option("discard-wuhua-dadiao", 10, COUNT, later("what the discarder pays for wuhua-dadiao"), "†"),
}


def _baotou(view: View) -> bool:
    if view.reading is None:
        return any(map(view.names, _KINDS_OF_BAOTOU))
    return chinese.waits_with_lone_wild(view.win, view.reading)


def _floated(view: View) -> int:
    return max(view.facts[PIAO], view.names("piaohua"), 2 * view.names("duopiao"))


def _dadiao(view: View) -> bool:
    return len(view.win.melds) == view.forms.sets or view.names("dadiao") or view.names("wuhua-dadiao")


def _pinghu(view: View) -> bool:
    has_no_wild = view.names("wuhun") if view.reading is None else not view.win.wilds_held
    return not has_no_wild or "wuhun" not in view.in_force


def _sanhua(view: View) -> bool:
    if WHITE not in view.forms.kinds:  # dragons are flowers
        return view.win.flower_count >= 3
    # A stated baotou holds at least its lone wild.
    return (view.win.wilds_held or _baotou(view)) + _floated(view) >= 3


def _not_sanhua(view: View) -> Lack:
    if WHITE not in view.forms.kinds:
        return its_flowers(view)
    return Lack(tr("Its wilds, held or thrown, come to {count}", count=view.win.wilds_held + _floated(view)))


def _few_floated(view: View) -> Lack:
    return Lack(tr("The line says `piao:{count}`", count=_floated(view))) if _floated(view) else UNSAID(view)


def _unlike_dice(view: View) -> Lack:
    if DICE not in view.facts:
        return UNSAID(view)
    one, other = view.facts[DICE]
    return Lack(tr("The dice show {one} and {other}", one=one, other=other))


def _on_discard(view: View) -> bool:
    """A robbed kong is valued as a self-draw."""
    return not view.self_draw and CHANKAN not in view.facts


def _has_a_pattern(hits: list[Hit]) -> bool:
    return any(hit.pattern.id not in _DOUBLINGS for hit in hits)


def _floating(count: int) -> Need:
    return counting("wilds", at_least(1), chinese.FLOATING, lambda v: _floated(v) >= count, _few_floated, count=count)


_A_WILD = Need(later("a wild"), _pinghu, lack=chinese.its_wilds)
_NO_FLOWER = chinese.of_flowers(later("a hand without a single flower"), lambda v: not v.win.flower_count, [0])
_BAOTOU = counting(
    "wilds", at_least(1), later("four sets and a lone wild before the winning tile"), _baotou, no_spare_wild
)
_DADIAO = counting("melds", [4], chinese.FOUR_MELDS, _dadiao)
_DRAWN = Need(later("a self-draw or a robbed kong"), lambda view: not _on_discard(view), lack=chinese.who_gave_it)
_SANHUA = Need(later("three flowers, or under tongxiang-hua three wilds"), _sanhua, lack=_not_sanhua)
_MATCHING = Need(
    later("two dice alike, such as `dice:3,3`"), lambda view: len(set(view.facts[DICE])) == 1, lack=_unlike_dice
)
_pattern = partial(Pattern, spoken=True, source="†")


class Tongxiang(Rules):
    """龙: dragons are flowers, and the wild is the tile after the one turned."""

    ASSUMES_SELF_DRAW = True
    MULTIPLIERS = _DOUBLINGS
    SET_ASIDE = frozenset([*tiles.FLOWERS, *range(WHITE, 34)])
    FORMS = Forms(kinds=frozenset(range(WHITE)), fifth_copy=True)
    WORDS: ClassVar[tuple[AnyWord, ...]] = (WILD, TURNED, PIAO, DICE, AFTER_DRAW, FLOWERS)
    OPTIONS = table_options(CAP, *_ON_A_DISCARD.values())
    # fmt: off
    PATTERNS = common.table("tongxiang", [
        _pattern("pinghu", 1, ("Plain win", "平胡", "平胡"), [_A_WILD, _DRAWN],
            later("A self-drawn win that uses a wild tile and has nothing better."),
            ["123m456p777s2s5m99p+4s wild:5m"]),
        _pattern("wuhun", 2, ("No wild", "无混", "無混"), [NO_WILD, _DRAWN],
            later("Win by self-draw with no wild tile in the hand."), ["123m456p777s23s99p+4s wild:5m"], spoken=False),
        common.REPLACEMENT_TILE.worth(2, id="gangkai", source="†",
            meaning=later("Win on the tile that you draw to replace a kong or a flower.")),
        _pattern("baotou", 2, ("Lone wild", "暴头", "暴頭"), [_BAOTOU, _DRAWN],
            later("Hold four sets and one spare wild, so that any tile you draw wins."),
            ["123m456p777s234s5m+9p wild:5m"]),
        _pattern("gangbao", 4, ("Lone wild, replacement", "杠暴", "槓暴"), [said(RINSHAN), _BAOTOU],
            later("Wait with four sets and a spare wild, and win on a replacement tile."),
            ["(7777s) 123m456p234s5m+9p wild:5m rinshan"], implies=RINSHAN.true),
        _pattern("piaohua", 4, ("Floated a wild", "飘花", "飄花"), [_BAOTOU, _floating(1), _DRAWN],
            later("With four sets and two spare wilds, throw one away and win on your next draw."),
            ["123m456p777s234s5m+9p wild:5m piao:1"]),
        _pattern("dadiao", 4, ("Four melds", "大吊", "大吊"), [_DADIAO],
            later("Lay down all four sets as melds, and wait on the one tile left in hand."),
            ["[123m] [456p] [777s] [234s] 9p+5m wild:5m"]),
        _pattern("duopiao", 8, ("Floated several wilds", "多飘花", "多飄花"), [_BAOTOU, _floating(2), _DRAWN],
            later("Throw away two or more wilds, each time keeping four sets and a spare wild, then win."),
            ["123m456p777s234s5m+9p wild:5m piao:2"]),
        _pattern("gangpiao", 8, ("Floated, replacement", "杠飘", "槓飄"), [said(RINSHAN), _BAOTOU, _floating(1)],
            later("Throw away a wild, keeping four sets and a spare wild, and win on a replacement tile."),
            ["(7777s) 123m456p234s5m+9p wild:5m piao:1 rinshan"], implies=RINSHAN.true),
        _pattern("wuhua-dadiao", 8, ("Four melds, no wild or flower", "无花大吊", "無花大吊"),
            [_DADIAO, NO_WILD, _NO_FLOWER],
            later("Lay down all four sets as melds, and win with no wild and no flower."),
            ["[123m] [456p] [777s] [234s] 9p+9p wild:5m"], spoken=False),
        common.HEAVENLY_HAND.worth(16, source="†"),
        _pattern("sanhua", 2, ("Three flowers", "三花", "三花"), [_SANHUA],
            later("Have three or more flowers; where dragons are not flowers, three wilds held or thrown."),
            ["123m456p777s23s99p+4s wild:5m flowers:3", "123m456p7s55m2s5m99p+4s wild:5m"]),
        _pattern("dice", 2, ("Matching dice", "对子骰", "ゾロ目"), [said(DICE).broad(), _MATCHING],
            later("The two dice thrown for this hand showed the same number."),
            ["123m456p777s23s99p+4s wild:5m dice:3,3"], aliases="骰子对子"),
        _pattern("after-draw", 2, ("After a draw", "流局后", "流局後"), [said(AFTER_DRAW)],
            later("Win the hand that follows one that nobody won."), ["123m456p777s23s99p+4s wild:5m after-draw"]),
    ])
    REQUIREMENTS = (
        Requirement(later("four melds (dadiao), to win on a discard"),
                    lambda v: not _on_discard(v) or _dadiao(v), needs_tiles=False),
        Requirement(later("a last tile that is not a wild, for dadiao to win on a discard"),
                    lambda v: not (_on_discard(v) and _dadiao(v) and _baotou(v)), needs_tiles=False, source="†"),
        Requirement(later("a hand that is not baotou, to rob a kong"),
                    lambda v: not (CHANKAN in v.facts and _baotou(v)), needs_tiles=False, source="†"),
    )
    # fmt: on

    def _wild_after(self, turned: int) -> int:
        return EAST if turned in self.SET_ASIDE else next_in_cycle(turned)

    def wild(self, facts: Facts) -> int | None:
        return self._wild_after(facts[TURNED][0]) if TURNED in facts and WILD not in facts else super().wild(facts)

    def check_tiles(self, hand: Hand) -> tuple[int, ...]:
        for tile in (hand.winning, *(tile for meld in hand.melds for tile in meld.tiles)):
            if tile in self.SET_ASIDE and tile not in tiles.FLOWERS:
                message = tr("Under tongxiang a dragon is a flower. For ordinary dragons use `rules:tongxiang-hua`.")
                raise HandError("tile-not-in-set", message)
        wild = self.wild(hand.words.facts)
        return () if wild is None else (wild,) * min(hand.words.facts[PIAO], 5)

    def can_draw_replacement(self, win: Win) -> bool:
        return win.flower_count > 0

    def check(self, win: Win) -> None:
        if TURNED in win.facts and (wild := self._wild_after(win.facts[TURNED][0])) != win.wild:
            message = later("The turned tile makes {tile} the wild. Give only one of `ind:` and `wild:`.")
            raise conflict(tr(message, tile=draw([wild])))
        if "wuhua-dadiao" in win.facts[NAMED] and win.flower_count:
            raise not_both("as:" + in_chinese("wuhua-dadiao", "无花大吊"), f"{FLOWERS}:")
        if win.tiles and win.wild is None:
            raise HandError("missing", tr("Name the wild with `wild:5m`, or the tile turned up with `ind:4m`."))
        if win.facts[PIAO]:
            readings = self.readings(win)[:1] if win.tiles else [None]
            if not any(_baotou(View(win, reading, self.setup)) for reading in readings):
                message = tr("`piao:` needs baotou: four sets and a lone wild before the winning tile.")
                raise conflict(sentences(message, "" if win.tiles else tr("Name `baotou` in `as:`.")))

    def readings(self, win: Win) -> list[Reading]:
        # Baotou is a fact of the 13 tiles, so a hand cannot read its way out of it to rob a kong.
        readings = readings_of(win, self.forms)
        return [reading for reading in readings if chinese.waits_with_lone_wild(win, reading)] or readings

    def contenders(self, win: Win) -> list[Value]:
        """No other pattern looks at the sets, so one reading is as good as the next."""
        return [self.judge(win, reading) for reading in self.readings(win)[:1]]

    def held(self, view: View) -> list[Hit]:
        hits = super().held(view)
        if not _on_discard(view):
            return hits
        values = {id: self.options[option] for id, option in _ON_A_DISCARD.items()}
        counted = (hit for hit in hits if hit.pattern.id in (*values, *_DOUBLINGS))
        return [hit._replace(value=values.get(hit.pattern.id, hit.value)) for hit in counted]

    def select(self, held: list[Hit]) -> Chosen:
        highest, dropped = only_highest([hit for hit in held if hit.pattern.id not in _DOUBLINGS])
        return highest + [hit for hit in held if hit.pattern.id in _DOUBLINGS], dropped

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        total = prod(hit.value for hit in hits) if _has_a_pattern(hits) else 0
        share = min(total, self.options[CAP])
        return Value((share,), view, hits, dropped, share, limit=chinese.CAPPED if share < total else None)

    def shortfall(self, value: Value) -> HandError | None:
        return chinese.unless_it_counts(_has_a_pattern(value.hits))

    def pay(self, value: Value) -> Settlement:
        win, share = value.view.win, Phrase(chinese.product_of, value.hits)
        share = chinese.cut_to(value.base, share) if value.limit else share
        if win.discarder is not None and _on_discard(value.view):
            alone = chinese.repriced(win.discarder, win, value.base, False, self.options)
            return Settlement((alone,), (phrase("The discarder alone pays {sum}", sum=share),))
        shares = (chinese.repriced(payer, win, value.base, True, self.options) for payer in win.losers)
        return chinese.settled(shares, [phrase("Each share is {sum}", sum=share)], win.discarder, chinese.ROBBED)


class TongxiangHua(Tongxiang):
    """花: dragons are ordinary, and the wild is the kind turned."""

    SET_ASIDE = frozenset()
    FORMS = Forms(fifth_copy=True)
    WORDS = Tongxiang.WORDS[:-1]

    def _wild_after(self, turned: int) -> int:
        return turned

    def check_tiles(self, hand: Hand) -> tuple[int, ...]:
        return super().check_tiles(hand) + (() if TURNED in hand.words.facts else hand.words.facts[WILD])


@dataclass(frozen=True)
class _TongxiangState(State):
    after_draw: bool = False


class _WinnerDeals(Flow[_TongxiangState]):
    STATE = _TongxiangState
    SUPPLIED = (*Flow.SUPPLIED, AFTER_DRAW)
    WINDS = 1
    COUNTED = (AFTER_DRAW,)
    EXAMPLES = (
        ("{0} as:baotou", later("a self-draw")),
        ("{0} as:dadiao from:{1}", later("a win on a discard")),
        ("draw", later("nobody won")),
    )

    def context(self, state: _TongxiangState, claims: Sequence[Claim]) -> list[Settings]:
        if "after-draw" in claims[0].facts[NAMED]:
            raise conflict(tr("The game keeps track of `{word}` itself. Take it out.", word=AFTER_DRAW))
        return [AFTER_DRAW.true if state.after_draw else ()]

    def moved_on(self, state: _TongxiangState, winners: Sequence[int]) -> _TongxiangState:
        return replace(state, dealer=state.chair(winners[0]) if winners else state.dealer, after_draw=not winners)

    def recounted(self, state: _TongxiangState, facts: Mapping[Key, int]) -> _TongxiangState:
        return replace(state, after_draw=state.after_draw or AFTER_DRAW in facts)

    def status(self, state: _TongxiangState) -> list[str]:
        return [tr("doubled after a draw")] if state.after_draw else []


_FORM = FormLayout("wild", "stake cap")
_SLANG = Slang(
    {
        "as:baotou": "抛头, 跑头, 敲响, 拷响, 财神头, 单吊财神, 单吊龙, 财神单吊",
        "as:dadiao": "单吊车, 大单吊, 全求人, 四(摊|副)(都|)(落地|放下)",
        "as:wuhua-dadiao": "无花大吊车",
        "as:piaohua": "财飘, 飘财, 飘龙, 飘财神, 单飘, 飘",
        "as:duopiao": "双飘, 多飘, 连飘, 三飘, 双财飘",
        "piao": "连飘, floated",
        "as:dice": "骰子(是对子|同点|一样|相同|点数一样|点数相同|一对|成对), 对骰, 对子, 豹子, 同点, 双骰, "
        "两颗一样, 两个一样, 点数一样, 点数相同, 一对(一|二|三|四|五|六|幺), "
        "doubles, dice matched, dice match, matching dice, snake eyes, "
        "double (ones|twos|threes|fours|fives|sixes|one|two|three|four|five|six)",
        "has:after-draw": "(流局|黄庄|荒庄)(后|之后|以后|后头|后面)(这副|这把|这盘|这局|的)",
        "as:wuhun": "一条龙(也|都)(没有|没|呒没|呒不)",
        "wild": "(一|两|二)条龙",
        "dice": "骰, 色子, 筛子, 骰子点数, rolled, 两颗骰子, 两个骰子, 两粒骰子, 两只骰子",
    },
    together={
        "no-wild": "as:wuhun",
        "piao:1": "as:baotou",
        "piao:2": "as:baotou",
        "piao:3": "as:baotou",
        "dadiao wuhun flowers:0": "as:wuhua-dadiao",
        "dadiao wuhun no-flowers": "as:wuhua-dadiao",
        "last-drawn": "has:after-draw",
        "flowers rinshan": "rinshan",
        "flowers dadiao": "as:dadiao",
    },
    counts={"piao": "wild flowers"},
    liable=("chankan", "ron"),
)


def _region(preset: Preset, rules: type[Tongxiang]) -> Region:
    chart = Chart(later("By pattern"), [f"as:{each.id}" for each in rules.PATTERNS if each.id not in _DOUBLINGS])
    flowers = [(0.6, "flowers:{flowers}")] if FLOWERS in rules.WORDS else []
    words = [(1, "wild:{wild}"), *flowers, (0.1, "dice:{die},{die}")]
    words += [(0.1, "after-draw"), (0.1, "piao:1"), (0, "piao:2"), (0, "piao:1 rinshan"), *RARE_WINS]
    teaching = Teaching([chart], words, slips=chinese.cap_forgotten)
    return Region([preset], rules, _WinnerDeals, Wording(later("Value")), teaching, _SLANG, _FORM)


REGIONS = (
    _region(Preset("tongxiang", ("Tongxiang", "桐乡", "桐郷麻雀")), Tongxiang),
    _region(Preset("tongxiang-hua", ("Tongxiang, turned tile wild", "桐乡花", "桐郷麻雀（花）")), TongxiangHua),
)
