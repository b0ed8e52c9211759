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
from scorer.notation.words import CHANKAN, FLOWERS, NAMED, RINSHAN, TENHOU, WILD, AnyWord, Flag, Word
from scorer.readings.outline import at_least
from scorer.readings.search import readings_of
from scorer.readings.shapes import Forms, Reading
from scorer.regions import chinese
from scorer.regions.chinese_needs import (
    FLOATING,
    FOUR_MELDS,
    NO_WILD,
    its_flowers,
    its_melds,
    its_wilds,
    no_spare_wild,
    unsaid,
    who_gave_it,
)
from scorer.rules.base import Rules, Value
from scorer.rules.flow import Flow
from scorer.rules.needs import Need, counting, said
from scorer.rules.options import STAKE, START, Option
from scorer.rules.patterns import Chosen, Dropped, Hit, Pattern, Requirement, only_highest
from scorer.rules.reasons import Lack
from scorer.rules.refusals import conflict, not_both
from scorer.rules.region import FormLayout, Preset, Region, Wording
from scorer.rules.steps import Claim, State
from scorer.rules.teaching import RARE_WINS, Chart, Teaching, glossary_in
from scorer.rules.view import View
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


def _too_few_floated(view: View) -> Lack:
    return Lack(tr("The line says `piao:{count}`", count=_floated(view))) if _floated(view) else unsaid(view)


def _unlike_dice(view: View) -> Lack:
    if DICE not in view.facts:
        return unsaid(view)
    one, other = view.facts[DICE]
    return Lack(tr("The dice show {one} and {other}", one=one, other=other))


def _on_discard(view: View) -> bool:
    """A robbed kong is valued as a self-draw."""
    return not view.self_draw and CHANKAN not in view.facts


def _has_a_pattern(hits: list[Hit]) -> bool:
    return any(hit.pattern.id not in _DOUBLINGS for hit in hits)


def _floating(count: int) -> Need:
    need = counting("wilds", at_least(1), FLOATING, lambda view: _floated(view) >= count, count=count)
    return replace(need, lack=_too_few_floated)


_A_WILD = Need(later("a wild"), _pinghu, lack=its_wilds)
_NO_FLOWER = replace(
    counting("flowers", [0], later("a hand without a single flower"), lambda view: not view.win.flower_count),
    lack=its_flowers,
)
_BAOTOU = replace(
    counting("wilds", at_least(1), later("four sets and a lone wild before the winning tile"), _baotou),
    lack=no_spare_wild,
)
_DADIAO = replace(counting("melds", [4], FOUR_MELDS, _dadiao), lack=its_melds)
_DRAWN = Need(later("a self-draw or a robbed kong"), lambda view: not _on_discard(view), lack=who_gave_it)
_SANHUA = Need(later("three flowers, or under tongxiang-hua three wilds"), _sanhua, lack=_not_sanhua)
_MATCHING = Need(
    later("two dice alike, such as `dice:3,3`"), lambda view: len(set(view.facts[DICE])) == 1, lack=_unlike_dice
)
_pattern = partial(Pattern, spoken=True, source="†")


class Tongxiang(Rules):
    """龙: dragons are flowers, and the wild is the tile after the one turned."""

    ASSUMES_SELF_DRAW = True
    SET_ASIDE = frozenset([*tiles.FLOWERS, *range(WHITE, 34)])
    FORMS = Forms(kinds=frozenset(range(WHITE)), fifth_copy=True)
    WORDS: ClassVar[tuple[AnyWord, ...]] = (WILD, TURNED, PIAO, DICE, AFTER_DRAW, FLOWERS)
    OPTIONS = (STAKE, START, CAP, *_ON_A_DISCARD.values())
    # fmt: off
    PATTERNS = (
        _pattern("pinghu", 1, ("Plain win", "平胡", "平胡"), [_A_WILD, _DRAWN]),
        _pattern("wuhun", 2, ("No wild", "无混", "無混"), [NO_WILD, _DRAWN], spoken=False),
        _pattern("gangkai", 2, ("Replacement tile", "杠开", "槓開"), [said(RINSHAN)], implies=RINSHAN.true),
        _pattern("baotou", 2, ("Lone wild", "暴头", "暴頭"), [_BAOTOU, _DRAWN]),
        _pattern("gangbao", 4, ("Lone wild, replacement", "杠暴", "槓暴"), [said(RINSHAN), _BAOTOU],
                 implies=RINSHAN.true),
        _pattern("piaohua", 4, ("Floated a wild", "飘花", "飄花"), [_BAOTOU, _floating(1), _DRAWN]),
        _pattern("dadiao", 4, ("Four melds", "大吊", "大吊"), [_DADIAO]),
        _pattern("duopiao", 8, ("Floated several wilds", "多飘花", "多飄花"), [_BAOTOU, _floating(2), _DRAWN]),
        _pattern("gangpiao", 8, ("Floated, replacement", "杠飘", "槓飄"), [said(RINSHAN), _BAOTOU, _floating(1)],
                 implies=RINSHAN.true),
        _pattern("wuhua-dadiao", 8, ("Four melds, no wild or flower", "无花大吊", "無花大吊"),
                 [_DADIAO, NO_WILD, _NO_FLOWER], spoken=False),
        _pattern("tianhu", 16, ("Heavenly hand", "天胡", "天胡"), [said(TENHOU)], implies=TENHOU.true),
        _pattern("sanhua", 2, ("Three flowers", "三花", "三花"), [_SANHUA]),
        _pattern("dice", 2, ("Matching dice", "对子骰", "ゾロ目"), [said(DICE).broad(), _MATCHING]),
        _pattern("after-draw", 2, ("After a draw", "流局后", "流局後"), [said(AFTER_DRAW)]),
    )
    REQUIREMENTS = (
        Requirement(later("four melds (dadiao), to win on a discard"),
                    lambda v: not _on_discard(v) or _dadiao(v), needs_tiles=False),
        Requirement(later("a last tile that is not a wild, for dadiao to win on a discard"),
                    lambda v: not (_on_discard(v) and _dadiao(v) and _baotou(v)), needs_tiles=False, source="†"),
        Requirement(later("a hand that is not baotou, to rob a kong"),
                    lambda v: not (CHANKAN in v.facts and _baotou(v)), needs_tiles=False, source="†"),
    )
    # fmt: on

    def wanted_instead(self, pattern: str, value: int) -> str:
        return chinese.wanted_of_a_doubling(value) if pattern in _DOUBLINGS else ""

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
            message = tr(
                "The turned tile makes {tile} the wild. Give only one of `ind:` and `wild:`.", tile=draw([wild])
            )
            raise conflict(message)
        if "wuhua-dadiao" in win.facts[NAMED] and win.flower_count:
            raise not_both("as:wuhua-dadiao", "flowers:")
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
        return None if _has_a_pattern(value.hits) else chinese.nothing_counts()

    def pay(self, value: Value) -> Settlement:
        win, share = value.view.win, Phrase(chinese.product_of, value.hits)
        share = chinese.cut_to(value.base, share) if value.limit else share
        payers, working = win.losers, [phrase("Each share is {sum}", sum=share)]
        if win.discarder is not None and _on_discard(value.view):
            payers, working = (win.discarder,), [phrase("The discarder alone pays {sum}", sum=share)]
        elif win.discarder is not None:
            working.append(phrase("The robbed player pays all three shares."))
        shares = (chinese.staked(payer, win.seat, value.base, self.options) for payer in payers)
        return Settlement(chinese.paid_by(win.discarder, shares), tuple(working))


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
class _State(State):
    after_draw: bool = False


class _WinnerDeals(Flow[_State]):
    STATE = _State
    SUPPLIED = (*Flow.SUPPLIED, AFTER_DRAW)
    WINDS = 1
    COUNTED = (AFTER_DRAW,)
    EXAMPLES = (
        ("{0} as:baotou", later("a self-draw")),
        ("{0} as:dadiao from:{1}", later("a win on a discard")),
        ("draw", later("nobody won")),
    )

    def context(self, state: _State, claims: Sequence[Claim]) -> list[Settings]:
        if "after-draw" in claims[0].facts[NAMED]:
            raise conflict(tr("The game keeps track of `{word}` itself. Take it out.", word="after-draw"))
        return [AFTER_DRAW.true if state.after_draw else ()]

    def moved_on(self, state: _State, winners: Sequence[int]) -> _State:
        return replace(state, dealer=state.chair(winners[0]) if winners else state.dealer, after_draw=not winners)

    def recounted(self, state: _State, facts: Mapping[Key, int]) -> _State:
        return replace(state, after_draw=state.after_draw or AFTER_DRAW in facts)

    def status(self, state: _State) -> list[str]:
        return [tr("doubled after a draw")] if state.after_draw else []


_FORM = FormLayout("wild", "stake cap")


def _region(preset: Preset, rules: type[Tongxiang]) -> Region:
    chart = Chart(later("By pattern"), [f"as:{each.id}" for each in rules.PATTERNS if each.id not in _DOUBLINGS])
    words = [(1, "wild:{wild}"), *[(0.6, "flowers:{flowers}")] * (FLOWERS in rules.WORDS), (0.1, "dice:{die},{die}")]
    words += [(0.1, "after-draw"), (0.1, "piao:1"), (0, "piao:2"), (0, "piao:1 rinshan"), *RARE_WINS]
    teaching = Teaching([chart], words, slips=partial(chinese.cap_forgotten, CAP), glossary=glossary_in("tongxiang"))
    return Region([preset], rules, _WinnerDeals, Wording(later("Value")), teaching, form=_FORM)


REGIONS = (
    _region(Preset("tongxiang", ("Tongxiang", "桐乡", "桐郷麻雀")), Tongxiang),
    _region(Preset("tongxiang-hua", ("Tongxiang, turned tile wild", "桐乡花", "桐郷麻雀（花）")), TongxiangHua),
)
