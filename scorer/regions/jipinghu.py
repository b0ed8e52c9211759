"""Guangdong jipinghu 鸡平胡: the highest pattern, small additions up to a cap, and liability."""

from collections.abc import Mapping, Sequence
from typing import Any

from scorer.amounts import shown
from scorer.errors import HandError
from scorer.hand import DEALER, Facts, Win
from scorer.notation.values import COUNT, SEAT, or_word
from scorer.notation.words import CHANKAN, CHIIHOU, ON_DISCARD, RENHOU, RINSHAN, SELF_DRAW, TENHOU, WALL_END, Word
from scorer.notation.writer import write_meld
from scorer.readings.shapes import Forms
from scorer.regions import chinese
from scorer.rules import predicates as is_
from scorer.rules.base import RARE_WINS, Rules
from scorer.rules.declarations import STAKE, START, Chart, Dropped, Hit, Option, Pattern, Preset, Transfer, Value
from scorer.rules.flow import Claim, Flow, State
from scorer.rules.patterns import only_highest
from scorer.rules.predicates import has_form, said
from scorer.rules.view import View
from scorer.text.display import draw, seat_name
from scorer.text.language import later, tr
from scorer.tiles import DRAGONS, EAST, WHITE

_STANDS_ALONE = 4  # fan
_MOST_FAN = 40  # a share is 2^fan, which soon outgrows any table
_FAN_OR_OFF = or_word(COUNT, "off", None)._replace(wanted=later("its value in fan, such as 4, or off"))


def _both(flush: is_.Test, name: str) -> is_.Test:
    return lambda v: (is_.all_pungs(v) and flush(v)) or (v.names("pengpeng") and v.names(name))


def _hunyaojiu(view: View) -> bool:
    return view.form != "orphans" and is_.terminals_and_honours(view)


def _renhu(view: View) -> bool:
    return "renhou" in view.facts and view.win.discarder == DEALER


# fmt: off
HANDS = tuple(pattern._replace(source="†") for pattern in (
    Pattern("jihu", 0, ("Chicken hand", "鸡胡"), lambda v: True, spoken=True),
    Pattern("pinghu", 1, ("All chows", "平胡"), lambda v: len(v.chows) == 4),
    Pattern("pengpeng", 2, ("All pungs", "碰碰胡"), is_.all_pungs),
    Pattern("hunyise", 2, ("Half flush", "混一色"), is_.half_flush),
    Pattern("qingyise", 4, ("Full flush", "清一色"), is_.full_flush),
    Pattern("hunpeng", 4, ("Half flush pungs", "混碰"), _both(is_.half_flush, "hunyise"), spoken=True),
    Pattern("qingpeng", 5, ("Full flush pungs", "清碰"), _both(is_.full_flush, "qingyise"), spoken=True),
    Pattern("hunyaojiu", 5, ("Terminals and honours", "混幺九"), _hunyaojiu),
    Pattern("xiaosanyuan", 5, ("Little three dragons", "小三元"), is_.little_three_dragons),
    Pattern("xiaosixi", 5, ("Little four winds", "小四喜"), is_.little_four_winds),
    Pattern("ziyise", 6, ("All honours", "字一色"), is_.all_honours),
    Pattern("qingyaojiu", 6, ("All terminals", "清幺九"), is_.all_terminals),
    Pattern("dasanyuan", 6, ("Big three dragons", "大三元"), is_.big_three_dragons),
    Pattern("dasixi", 6, ("Big four winds", "大四喜"), is_.big_four_winds),
    Pattern("jiulian", 6, ("Nine gates", "九莲宝灯"), is_.nine_gates_any_wait),
    Pattern("shisanyao", 6, ("Thirteen orphans", "十三幺"), has_form("orphans")),
    Pattern("tianhu", 6, ("Heavenly hand", "天胡"), said("tenhou"), spoken=True, implies=TENHOU),
    Pattern("dihu", 6, ("Earthly hand", "地胡"), said("chiihou"), spoken=True, implies=CHIIHOU),
    Pattern("renhu", 6, ("Human hand", "人胡"), _renhu, spoken=True, implies=(*RENHOU, ("from", DEALER))),
    Pattern("qidui", 0, ("Seven pairs", "七对"), has_form("seven-pairs")),
))
ADDITIONS = (
    Pattern("zimo", 1, ("Self-draw", "自摸"), lambda v: v.self_draw, spoken=True, implies=SELF_DRAW),
    Pattern("menqing", 1, ("No open meld", "门清"), lambda v: v.closed),
    Pattern("seat-wind", 1, ("Seat wind", "门风"), is_.seat_wind_pung),
    Pattern("round-wind", 1, ("Round wind", "圈风"), is_.round_wind_pung),
    Pattern("dragon", 1, ("Dragon pung", "三元牌"), lambda v: [(pung,) for pung in v.pungs if pung.mask & DRAGONS],
            most=3),
)
# The value of each is the fan that it lifts a hand to: the cap, unless a house says less.
LIFTS = (
    Pattern("rinshan", 3, ("Replacement tile", "杠上开花"), said("rinshan"), spoken=True, implies=RINSHAN),
    Pattern("haitei", 3, ("Last tile drawn", "海底捞月"), lambda v: "wall-end" in v.facts and v.self_draw,
            spoken=True, implies=WALL_END + SELF_DRAW),
    Pattern("chankan", 3, ("Robbing a kong", "抢杠胡"), said("chankan"), spoken=True, implies=CHANKAN),
    Pattern("triple", 3, ("Three winners", "一炮三响"), said("triple"), spoken=True, implies=ON_DISCARD),
)
# fmt: on
_HAND_ORDER = {pattern.id: index for index, pattern in enumerate(HANDS)}
_LIFT_IDS = frozenset(pattern.id for pattern in LIFTS)


def _liable_melds(win: Win) -> list[tuple[int, str]]:
    """The melds whose feeder would pay a self-draw alone, earliest first, each with the reason."""
    found = []
    if (kong := chinese.kong_behind_rinshan(win)) is not None:
        found.append((kong, later("{seat} fed the kong before the replacement tile, and pays all three shares.")))
    opened = [index for index, meld in enumerate(win.melds) if meld.is_open]
    if len(opened) == 4:
        found.append((3, later("{seat} fed the fourth open meld, and pays all three shares.")))
    for kinds in (range(WHITE, 34), range(EAST, WHITE)):
        sets = [index for index in opened if win.melds[index].tiles[0] in kinds]
        if len(sets) == len(kinds):
            found.append((sets[-1], later("{seat} fed the last set of dragons or winds, and pays all three shares.")))
    return sorted(found, key=lambda each: each[0])


def _liable(win: Win) -> tuple[int | None, str]:
    if "chankan" in win.facts:
        return win.discarder, later("{seat} was robbed, and pays all three shares.")
    if win.discarder is not None:
        return None, ""
    if "pao" in win.facts:
        return win.facts["pao"], later("{seat} is named as liable, and pays all three shares.")
    feeders = ((chinese.feeder_of(win.melds[index], win.seat), why) for index, why in _liable_melds(win))
    return next(((feeder, why) for feeder, why in feeders if feeder is not None), (None, ""))


class _SeveralWinners(Flow):
    SEVERAL_WINNERS = True
    EXAMPLES = (
        ("{0} 3fan from:{1}", later("a win on a discard")),
        ("{0} as:pengpeng tsumo", later("a self-draw")),
        ("also {2} 1fan from:{1}", later("another winner on the same discard")),
        ("draw", later("nobody won")),
    )

    def supplied(self, state: State, claims: Sequence[Claim]) -> list[Facts]:
        return [(("triple", True),) if len(claims) == 3 else () for _ in claims]


class Jipinghu(Rules):
    FLOW = _SeveralWinners
    WORDS = (
        chinese.WILD,
        chinese.FAN,
        Word("triple", later("three players won on this discard"), "一炮三响", implies=ON_DISCARD),
        Word(
            "pao",
            later("on a self-draw, the seat that is liable, or none"),
            "包",
            or_word(SEAT, "none", None),
            role="losers",
        ),
    )
    OPTIONS = (
        STAKE,
        START,
        Option("cap", 3, COUNT, later("the most fan for a hand with no pattern of 4 or more")),
        chinese.minimum(0),
        Option("seven-pairs", None, _FAN_OR_OFF, later("the fan for seven pairs, if it may win")),
    )
    PATTERNS = HANDS + ADDITIONS + LIFTS
    CHARTS = (Chart(later("By fan"), [f"{fan}fan" for fan in range(7)]),)
    DRILL_WORDS = (*RARE_WINS, (0.005, "triple"))

    def under_options(self, pattern: Pattern) -> Pattern | None:
        if pattern.id == "qidui":
            fan = self.options["seven-pairs"]
            return None if fan is None else pattern._replace(value=fan)
        return pattern._replace(value=self.options["cap"]) if pattern.id in _LIFT_IDS else pattern

    def winning_forms(self) -> Forms:
        return Forms(seven_pairs="qidui" in self.patterns, four_alike=True, orphans="shisanyao" in self.patterns)

    def likely_discarder(self, facts: Mapping[str, Any]) -> int | None:
        return DEALER if "renhou" in facts else None

    def check(self, win: Win) -> None:
        chinese.check_one_stated_form(win)

    def select(self, held: list[Hit]) -> tuple[list[Hit], list[Dropped]]:
        hits, dropped = only_highest([hit for hit in held if hit.pattern.id in _HAND_ORDER])
        dropped = [each for each in dropped if each.hit.value]
        extras = [hit for hit in held if hit.pattern.id not in _HAND_ORDER]
        if hits and hits[0].value >= _STANDS_ALONE:
            return hits, dropped + [Dropped(hit, hits[0].pattern) for hit in extras]
        for hit in extras:
            if hit.pattern.id in _LIFT_IDS:
                hit = hit._replace(value=max(hit.value - sum(each.value for each in hits), 0))
            hits.append(hit)
        return hits, dropped

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        hand = next((hit for hit in hits if hit.pattern.id in _HAND_ORDER), None)
        total = view.facts.get("fan", sum(hit.value for hit in hits))
        uncapped = "fan" in view.facts or (hand is not None and hand.value >= _STANDS_ALONE)
        fan = total if uncapped else min(total, self.options["cap"])
        if fan > _MOST_FAN:
            raise HandError("too-large", tr("A share is 2^fan, so the fan may be at most {most}.", most=_MOST_FAN))
        order = (hand.value, _HAND_ORDER[hand.pattern.id]) if hand else ()
        rank = (hand is not None or "fan" in view.facts, fan, *order)
        return Value(rank, view, hits, dropped, 2**fan, fan, "cap" if fan < total else None)

    def shortfall(self, value: Value) -> HandError | None:
        if value.fan is not None and value.fan < self.options["minimum"]:
            return chinese.too_few_fan(value.fan, self.options["minimum"])
        return None if value.rank[0] else chinese.nothing_counts()

    def transfers(self, value: Value) -> list[Transfer]:
        win = value.view.win
        liable, _ = _liable(win)
        payers = chinese.losers(win.seat) if win.discarder is None or liable is not None else [win.discarder]
        return chinese.paid_by(liable, (chinese.staked(payer, win.seat, value.base, self.options) for payer in payers))

    def working(self, value: Value) -> list[str]:
        lines = []
        if len(value.hits) > 1 or value.limit:
            parts = [hit.value for hit in value.hits]
            total = f"{' + '.join(map(str, parts))} = {sum(parts)}"
            lines.append(
                tr(
                    "Fan: {sum}",
                    sum=tr("{sum}, cut to the cap of {cap}", sum=total, cap=value.fan) if value.limit else total,
                )
            )
        if any(hit.pattern.id in _LIFT_IDS and hit.value for hit in value.hits):
            lines.append(tr("The way of winning lifts the hand to {fan} fan.", fan=value.fan))
        share = f"2^{value.fan} = {shown(value.base)}"
        lines.append(tr("Each share is {sum}", sum=share))
        liable, why = _liable(value.view.win)
        return lines if liable is None else [*lines, tr(why, seat=seat_name(liable))]

    def notes(self, value: Value) -> list[str]:
        win = value.view.win
        notes = super().notes(value)
        if "renhou" in win.facts and not _renhu(value.view):
            notes.append(tr("Renhu counts only on the dealer's first discard."))
        if "pao" in win.facts and win.discarder is not None:
            notes.append(tr("`pao:` counts only on a self-draw, and this is a win on a discard."))
        elif "pao" in win.facts and win.facts["pao"] is None:
            notes.append(tr("`pao:none` waives any liability."))
        for index in dict(_liable_melds(win)) if win.discarder is None and "pao" not in win.facts else ():
            if chinese.feeder_of(win.melds[index], win.seat) is not None:
                break
            meld = write_meld(win.melds[index], draw)
            notes.append(tr("{meld} names no feeder with @, so it makes nobody liable.", meld=meld))
        return notes


PRESETS = (Preset("jipinghu", ("Guangdong jipinghu", "鸡平胡"), Jipinghu),)
