"""Tongxiang 桐乡: the turned tile names a wild, and only the highest pattern counts."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any, ClassVar

from scorer.errors import HandError
from scorer.hand import Facts, Hand, Win
from scorer.notation.values import COUNT, TILE, numbers
from scorer.notation.words import RINSHAN, TENHOU, Word
from scorer.readings.search import readings_of
from scorer.readings.shapes import Forms, Reading
from scorer.regions import chinese
from scorer.rules.base import RARE_WINS, DrillWords, Rules
from scorer.rules.declarations import (
    STAKE,
    START,
    Chart,
    Dropped,
    Hit,
    Option,
    Pattern,
    Preset,
    Requirement,
    Transfer,
    Value,
)
from scorer.rules.flow import Claim, Flow, State
from scorer.rules.patterns import only_highest
from scorer.rules.predicates import said
from scorer.rules.refusals import conflict, not_both
from scorer.rules.view import View
from scorer.text.display import draw
from scorer.text.language import later, sentences, tr
from scorer.tiles import EAST, FLOWERS, WHITE, next_in_cycle

_KINDS_OF_BAOTOU = ("baotou", "gangbao", "piaohua", "duopiao", "gangpiao")
_DOUBLINGS = ("sanhua", "dice", "after-draw")
_DICE = numbers(
    "3,3", later("two dice, such as {example}"), lambda dice: len(dice) == 2 and all(1 <= die <= 6 for die in dice)
)


def _waits_with_lone_wild(win: Win, reading: Reading) -> bool:
    drew_a_wild = win.tiles[-1] == win.wild and win.discarder is None
    return reading.wait == "pair" and reading.stand_ins.count(reading.winning) > drew_a_wild


def _baotou(view: View) -> bool:
    if view.reading is None:
        return any(map(view.names, _KINDS_OF_BAOTOU))
    return _waits_with_lone_wild(view.win, view.reading)


def _floated(view: View) -> int:
    return max(int(view.facts.get("piao", 0)), view.names("piaohua"), 2 * view.names("duopiao"))


def _dadiao(view: View) -> bool:
    return len(view.win.melds) == 4 or view.names("dadiao") or view.names("wuhua-dadiao")


def _pinghu(view: View) -> bool:
    has_no_wild = view.names("wuhun") if view.reading is None else not view.win.wilds_held
    return not has_no_wild or "wuhun" not in view.rules.patterns


def _sanhua(view: View) -> bool:
    if view.rules.SET_ASIDE:
        return view.win.flower_count >= 3
    # A stated baotou holds at least its lone wild.
    return (view.win.wilds_held or _baotou(view)) + _floated(view) >= 3


def _on_discard(view: View) -> bool:
    """A robbed kong is valued as a self-draw."""
    return not view.self_draw and "chankan" not in view.facts


def _has_a_pattern(hits: list[Hit]) -> bool:
    return any(hit.pattern.id not in _DOUBLINGS for hit in hits)


def _pattern(id: str, value: int, english: str, hanzi: str, holds: Any, **more: Any) -> Pattern:
    return Pattern(id, value, (english, hanzi), holds, **{"spoken": True, "source": "†", **more})


class _WinnerDeals(Flow):
    SUPPLIED = Flow.SUPPLIED | {"after-draw"}
    EXAMPLES = (
        ("{0} as:baotou", later("a self-draw")),
        ("{0} as:dadiao from:{1}", later("a win on a discard")),
        ("draw", later("nobody won")),
    )

    def supplied(self, state: State, claims: Sequence[Claim]) -> list[Facts]:
        if "after-draw" in claims[0].facts.get("as", ()):
            raise conflict(tr("The game keeps track of `{word}` itself. Take it out.", word="after-draw"))
        return [(("after-draw", True),) if state.after_draw else ()]

    def moved_on(self, state: State, winners: Sequence[int]) -> State:
        return state._replace(dealer=state.player(winners[0]) if winners else state.dealer, after_draw=not winners)


class Tongxiang(Rules):
    """龙: dragons are flowers, and the wild is the tile after the one turned."""

    ASSUMES_SELF_DRAW = True
    FLOW = _WinnerDeals
    SET_ASIDE = frozenset([*FLOWERS, *range(WHITE, 34)])
    UNIT = later("Value")
    WORDS: ClassVar[tuple[Word, ...]] = (
        chinese.WILD,
        Word("ind", later("the tile turned up, which decides the wild"), "翻牌", TILE, role="visible tiles"),
        Word("piao", later("how many spare wilds were thrown while in baotou"), "飘 飘花", COUNT),
        Word("dice", later("the two dice; a match doubles"), "骰子", _DICE),
        Word("after-draw", later("the last hand was drawn"), "流局后 荒番"),
        chinese.FLOWERS,
    )
    OPTIONS = (
        STAKE,
        START,
        Option("cap", 16, COUNT, later("the most that one share can be"), "†"),
        Option("discard-dadiao", 5, COUNT, later("what the discarder pays for dadiao"), "‡"),
        Option("discard-wuhua-dadiao", 10, COUNT, later("what the discarder pays for wuhua-dadiao"), "†"),
    )
    PATTERNS = (
        _pattern("pinghu", 1, "Plain win", "平胡", _pinghu),
        _pattern("wuhun", 2, "No wild", "无混", lambda v: not v.win.wilds_held, spoken=False),
        _pattern("gangkai", 2, "Replacement tile", "杠开", said("rinshan"), implies=RINSHAN),
        _pattern("baotou", 2, "Lone wild", "暴头", _baotou),
        _pattern(
            "gangbao",
            4,
            "Lone wild, replacement",
            "杠暴",
            lambda v: _baotou(v) and "rinshan" in v.facts,
            implies=RINSHAN,
        ),
        _pattern("piaohua", 4, "Floated a wild", "飘花", lambda v: _floated(v) >= 1),
        _pattern("dadiao", 4, "Four melds", "大吊", _dadiao),
        _pattern("duopiao", 8, "Floated several wilds", "多飘花", lambda v: _floated(v) >= 2),
        _pattern(
            "gangpiao",
            8,
            "Floated, replacement",
            "杠飘",
            lambda v: _floated(v) > 0 and "rinshan" in v.facts,
            implies=RINSHAN,
        ),
        _pattern(
            "wuhua-dadiao",
            8,
            "Four melds, no wild or flower",
            "无花大吊",
            lambda v: _dadiao(v) and not v.win.wilds_held and not v.win.flower_count,
            spoken=False,
        ),
        _pattern("tianhu", 16, "Heavenly hand", "天胡", said("tenhou"), implies=TENHOU),
        _pattern("sanhua", 2, "Three flowers", "三花", _sanhua),
        _pattern("dice", 2, "Matching dice", "对子骰", lambda v: len(set(v.facts.get("dice", ()))) == 1),
        _pattern("after-draw", 2, "After a draw", "流局后", said("after-draw")),
    )
    REQUIREMENTS = (
        Requirement(
            later("four melds (dadiao), to win on a discard"), lambda v: not _on_discard(v) or _dadiao(v), False
        ),
        Requirement(
            later("a last tile that is not a wild, for dadiao to win on a discard"),
            lambda v: not (_on_discard(v) and _dadiao(v) and _baotou(v)),
            needs_tiles=False,
            source="†",
        ),
        Requirement(
            later("a hand that is not baotou, to rob a kong"),
            lambda v: not ("chankan" in v.facts and _baotou(v)),
            needs_tiles=False,
            source="†",
        ),
    )
    CHARTS = (Chart(later("By pattern"), [f"as:{each.id}" for each in PATTERNS if each.id not in _DOUBLINGS]),)
    DRILL_WORDS: ClassVar[DrillWords] = (
        (1, "wild:{wild}"),
        (0.6, "flowers:{flowers}"),
        (0.1, "dice:{die},{die}"),
        (0.1, "after-draw"),
        (0.1, "piao:1"),
        (0, "piao:2"),
        (0, "piao:1 rinshan"),
        *RARE_WINS,
    )

    def winning_forms(self) -> Forms:
        return Forms(kinds=Forms().kinds - self.SET_ASIDE, fifth_copy=True)

    def wanted_instead(self, pattern: str, value: int) -> str:
        return chinese.wanted_of_a_doubling(value) if pattern in _DOUBLINGS else ""

    def wild_after(self, turned: int) -> int:
        return EAST if turned in self.SET_ASIDE else next_in_cycle(turned)

    def wild(self, facts: Mapping[str, Any]) -> int | None:
        return self.wild_after(facts["ind"][0]) if "ind" in facts and "wild" not in facts else super().wild(facts)

    def check_tiles(self, hand: Hand, facts: Mapping[str, Any]) -> None:
        for tile in (hand.winning, *(tile for meld in hand.melds for tile in meld.tiles)):
            if tile in self.SET_ASIDE and tile not in FLOWERS:
                message = tr("Under tongxiang a dragon is a flower. For ordinary dragons use `rules:tongxiang-hua`.")
                raise HandError("tile-not-in-set", message)

    def also_visible(self, facts: Mapping[str, Any]) -> tuple[int, ...]:
        wild = self.wild(facts)
        return () if wild is None else (wild,) * min(int(facts.get("piao", 0)), 5)

    def can_draw_replacement(self, win: Win) -> bool:
        return win.flower_count > 0

    def check(self, win: Win) -> None:
        if "ind" in win.facts and (wild := self.wild_after(win.facts["ind"][0])) != win.wild:
            raise conflict(
                tr("The turned tile makes {tile} the wild. Give only one of `ind:` and `wild:`.", tile=draw([wild]))
            )
        if "wuhua-dadiao" in win.facts.get("as", ()) and win.flower_count:
            raise not_both("as:wuhua-dadiao", "flowers:")
        if win.tiles and win.wild is None:
            raise HandError("missing", tr("Name the wild with `wild:5m`, or the tile turned up with `ind:4m`."))
        if win.facts.get("piao"):
            readings = self.readings(win)[:1] if win.tiles else [None]
            if not any(_baotou(self.view(win, reading)) for reading in readings):
                message = tr("`piao:` needs baotou: four sets and a lone wild before the winning tile.")
                raise conflict(sentences(message, "" if win.tiles else tr("Name `baotou` in `as:`.")))

    def readings(self, win: Win) -> list[Reading]:
        # Baotou is a fact of the 13 tiles, so a hand cannot read its way out of it to rob a kong.
        readings = readings_of(win, self.forms)
        return [reading for reading in readings if _waits_with_lone_wild(win, reading)] or readings

    def contenders(self, win: Win) -> list[Value]:
        """No other pattern looks at the sets, so one reading is as good as the next."""
        return [self.judge(win, reading) for reading in self.readings(win)[:1]] if win.tiles else self.values(win)

    def held(self, view: View) -> list[Hit]:
        hits = super().held(view)
        if not _on_discard(view):
            return hits
        return [
            hit._replace(value=self.options.get(f"discard-{hit.pattern.id}", hit.value))
            for hit in hits
            if hit.pattern.id in ("dadiao", "wuhua-dadiao", *_DOUBLINGS)
        ]

    def select(self, held: list[Hit]) -> tuple[list[Hit], list[Dropped]]:
        highest, dropped = only_highest([hit for hit in held if hit.pattern.id not in _DOUBLINGS])
        return highest + [hit for hit in held if hit.pattern.id in _DOUBLINGS], dropped

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        total = prod(hit.value for hit in hits) if _has_a_pattern(hits) else 0
        share = min(total, self.options["cap"])
        return Value((share,), view, hits, dropped, share, limit="cap" if share < total else None)

    def shortfall(self, value: Value) -> HandError | None:
        return None if _has_a_pattern(value.hits) else chinese.nothing_counts()

    def transfers(self, value: Value) -> list[Transfer]:
        win = value.view.win
        payers = [win.discarder] if win.discarder is not None and _on_discard(value.view) else chinese.losers(win.seat)
        shares = (chinese.staked(payer, win.seat, value.base, self.options) for payer in payers)
        return chinese.paid_by(win.discarder, shares)

    def working(self, value: Value) -> list[str]:
        product = chinese.product_of(value.hits)
        if value.limit:
            product = tr("{sum}, cut to the cap of {cap}", sum=product, cap=value.base)
        if _on_discard(value.view):
            return [tr("The discarder alone pays {sum}", sum=product)]
        robbed = [] if value.view.self_draw else [tr("The robbed player pays all three shares.")]
        return [tr("Each share is {sum}", sum=product), *robbed]


class TongxiangHua(Tongxiang):
    """花: dragons are ordinary, and the wild is the kind turned."""

    SET_ASIDE = frozenset()
    WORDS = tuple(word for word in Tongxiang.WORDS if word is not chinese.FLOWERS)
    DRILL_WORDS = tuple(each for each in Tongxiang.DRILL_WORDS if "flowers" not in each[1])

    def wild_after(self, turned: int) -> int:
        return turned

    def also_visible(self, facts: Mapping[str, Any]) -> tuple[int, ...]:
        turned: tuple[int, ...] = () if "ind" in facts else facts.get("wild", ())
        return turned + super().also_visible(facts)


PRESETS = (
    Preset("tongxiang", ("Tongxiang", "桐乡"), Tongxiang),
    Preset("tongxiang-hua", ("Tongxiang, turned tile wild", "桐乡花"), TongxiangHua),
)
