"""Guangdong jipinghu 鸡平胡: the highest pattern, small additions up to a cap, and liability."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from scorer.model.amounts import shown
from scorer.model.errors import HandError
from scorer.model.facts import Facts, Settings
from scorer.model.hand import DEALER, Win
from scorer.model.payments import Settlement
from scorer.model.phrases import later
from scorer.model.tiles import EAST, WHITE
from scorer.notation import words as word
from scorer.notation.values import COUNT, SEAT, or_word
from scorer.notation.words import CHANKAN, FAN, ON_DISCARD, RENHOU, SELF_DRAW, WALL_END, Flag, Word
from scorer.notation.writer import write_meld
from scorer.readings.outline import Outline
from scorer.readings.shapes import Forms
from scorer.regions import chinese
from scorer.regions.chinese_needs import FROM_THE_DEALER, NOTHING_CALLED
from scorer.rules import needs as need
from scorer.rules.base import Rules, Value
from scorer.rules.flow import Ladder, PlainFlow
from scorer.rules.needs import Need, said
from scorer.rules.options import MINIMUM, STAKE, START, Option
from scorer.rules.patterns import Chosen, Dropped, Hit, Pattern, only_highest
from scorer.rules.region import FormLayout, Preset, Region, Wording
from scorer.rules.steps import Claim, State
from scorer.rules.teaching import RARE_WINS, Chart, Teaching, glossary_in
from scorer.rules.view import View
from scorer.text.display import draw
from scorer.text.language import phrase, tr

_STANDS_ALONE = 4  # fan
_MOST_FAN = 40  # a share is 2^fan, which soon outgrows any table
_FAN_OR_OFF = or_word(COUNT, "off", None)._replace(wanted=later("its value in fan, such as 4, or off"))
_SEAT_OR_NONE = or_word(SEAT, "none", None)

TRIPLE = Flag("triple", later("three players won on this discard"), "一炮三响", ON_DISCARD)
PAO = Word("pao", later("on a self-draw, the seat that is liable, or none"), "包", _SEAT_OR_NONE, None, "losers")
CAP = Option("cap", 3, COUNT, later("the most fan for a hand with no pattern of 4 or more"))
SEVEN_PAIRS = Option("seven-pairs", None, _FAN_OR_OFF, later("the fan for seven pairs, if it may win"))

_SETS_OR_PAIRS = Need(later("sets or pairs"), lambda v: v.form != "orphans", outline=Outline(["sets", "seven-pairs"]))


def _pungs_and(id: str, needs: Sequence[Need]) -> list[Need]:
    return [need.ALL_PUNGS.or_named("pengpeng"), *(each.or_named(id) for each in needs)]


# fmt: off
HANDS = tuple(replace(pattern, source="†") for pattern in (
    Pattern("jihu", 0, ("Chicken hand", "鸡胡", "鶏胡"), spoken=True),
    Pattern("pinghu", 1, ("All chows", "平胡", "平胡"), [need.ALL_CHOWS]),
    Pattern("pengpeng", 2, ("All pungs", "碰碰胡", "碰碰胡"), [need.ALL_PUNGS]),
    Pattern("hunyise", 2, ("Half flush", "混一色", "混一色"), need.HALF_FLUSH),
    Pattern("qingyise", 4, ("Full flush", "清一色", "清一色"), need.FULL_FLUSH),
    Pattern("hunpeng", 4, ("Half flush pungs", "混碰", "混碰"), _pungs_and("hunyise", need.HALF_FLUSH),
            spoken=True),
    Pattern("qingpeng", 5, ("Full flush pungs", "清碰", "清碰"), _pungs_and("qingyise", need.FULL_FLUSH),
            spoken=True),
    Pattern("hunyaojiu", 5, ("Terminals and honours", "混幺九", "混幺九"),
            [*need.TERMINALS_AND_HONOURS, _SETS_OR_PAIRS]),
    Pattern("xiaosanyuan", 5, ("Little three dragons", "小三元", "小三元"), need.LITTLE_THREE_DRAGONS),
    Pattern("xiaosixi", 5, ("Little four winds", "小四喜", "小四喜"), need.LITTLE_FOUR_WINDS),
    Pattern("ziyise", 6, ("All honours", "字一色", "字一色"), [need.ALL_HONOURS]),
    Pattern("qingyaojiu", 6, ("All terminals", "清幺九", "清幺九"), [need.ALL_TERMINALS]),
    Pattern("dasanyuan", 6, ("Big three dragons", "大三元", "大三元"), need.BIG_THREE_DRAGONS),
    Pattern("dasixi", 6, ("Big four winds", "大四喜", "大四喜"), need.BIG_FOUR_WINDS),
    Pattern("jiulian", 6, ("Nine gates", "九莲宝灯", "九蓮宝燈"), need.NINE_GATES),
    Pattern("shisanyao", 6, ("Thirteen orphans", "十三幺", "十三幺"), [need.THIRTEEN_ORPHANS]),
    Pattern("tianhu", 6, ("Heavenly hand", "天胡", "天胡"), [said(word.TENHOU)], spoken=True, implies=word.TENHOU.true),
    Pattern("dihu", 6, ("Earthly hand", "地胡", "地胡"), [said(word.CHIIHOU)], spoken=True, implies=word.CHIIHOU.true),
    Pattern("renhu", 6, ("Human hand", "人胡", "人胡"), [said(RENHOU), FROM_THE_DEALER], spoken=True,
            implies=RENHOU.true + word.FROM.being(DEALER)),
    Pattern("qidui", 0, ("Seven pairs", "七对", "七対子"), [need.SEVEN_PAIRS]),
))
ADDITIONS = (
    Pattern("zimo", 1, ("Self-draw", "自摸", "自摸"), [need.SELF_DRAWN], spoken=True, implies=SELF_DRAW),
    Pattern("menqing", 1, ("No open meld", "门清", "門清"), [NOTHING_CALLED]),
    Pattern("seat-wind", 1, ("Seat wind", "门风", "門風"), [need.SEAT_WIND]),
    Pattern("round-wind", 1, ("Round wind", "圈风", "圏風"), [need.ROUND_WIND]),
    Pattern("dragon", 1, ("Dragon pung", "三元牌", "三元牌"), [need.DRAGON_PUNGS], most=3),
)
# The value of each is the fan that it lifts a hand to: the cap, unless a house says less.
LIFTS = (
    Pattern("rinshan", 3, ("Replacement tile", "杠上开花", "槓上開花"), [said(word.RINSHAN)], spoken=True,
            implies=word.RINSHAN.true),
    Pattern("haitei", 3, ("Last tile drawn", "海底捞月", "海底撈月"), [said(WALL_END), need.SELF_DRAWN], spoken=True,
            implies=WALL_END.true + SELF_DRAW),
    Pattern("chankan", 3, ("Robbing a kong", "抢杠胡", "搶槓胡"), [said(CHANKAN)], spoken=True, implies=CHANKAN.true),
    Pattern("triple", 3, ("Three winners", "一炮三响", "一炮三響"), [said(TRIPLE)], spoken=True, implies=ON_DISCARD),
)
# fmt: on
_HAND_ORDER = {pattern.id: index for index, pattern in enumerate(HANDS)}
_LIFT_IDS = frozenset(pattern.id for pattern in LIFTS)


def _liable_melds(win: Win) -> list[tuple[int, str]]:
    """The melds whose feeder would pay a self-draw alone, earliest first, each with the reason."""
    found = []
    if (kong := chinese.kong_behind_rinshan(win)) is not None:
        found.append((kong, chinese.FED_THE_KONG))
    opened = [index for index, meld in enumerate(win.melds) if meld.is_open]
    if len(opened) == 4:
        found.append((3, later("{seat} fed the fourth open meld, and pays all three shares.")))
    for kinds in (range(WHITE, 34), range(EAST, WHITE)):
        sets = [index for index in opened if win.melds[index].tiles[0] in kinds]
        if len(sets) == len(kinds):
            found.append((sets[-1], later("{seat} fed the last set of dragons or winds, and pays all three shares.")))
    return sorted(found, key=lambda each: each[0])


def _liable(win: Win) -> tuple[int | None, str]:
    if CHANKAN in win.facts:
        return win.discarder, chinese.ROBBED
    if win.discarder is not None:
        return None, ""
    if PAO in win.facts:
        return win.facts[PAO], later("{seat} is named as liable, and pays all three shares.")
    feeders = ((chinese.feeder_of(win.melds[index], win.seat), why) for index, why in _liable_melds(win))
    return next(((feeder, why) for feeder, why in feeders if feeder is not None), (None, ""))


class Jipinghu(Rules):
    FORMS = Forms(four_alike=True)
    FORM_PATTERNS = "qidui shisanyao"
    WORDS = (word.WILD, FAN, TRIPLE, PAO)
    OPTIONS = (STAKE, START, CAP, MINIMUM, SEVEN_PAIRS)
    PATTERNS = HANDS + ADDITIONS + LIFTS

    def _under_options(self, pattern: Pattern) -> Pattern | None:
        if pattern.id == "qidui":
            fan = self.options[SEVEN_PAIRS]
            return None if fan is None else replace(pattern, value=fan)
        return replace(pattern, value=self.options[CAP]) if pattern.id in _LIFT_IDS else pattern

    def likely_discarder(self, facts: Facts) -> int | None:
        return DEALER if RENHOU in facts else None

    def check(self, win: Win) -> None:
        chinese.check_one_stated_form(win)

    def select(self, held: list[Hit]) -> Chosen:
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
        hand, stated = next((hit for hit in hits if hit.pattern.id in _HAND_ORDER), None), view.facts[FAN]
        total = sum(hit.value for hit in hits) if stated is None else stated
        uncapped = stated is not None or (hand is not None and hand.value >= _STANDS_ALONE)
        fan = total if uncapped else min(total, self.options[CAP])
        if fan > _MOST_FAN:
            raise HandError("too-large", tr("A share is 2^fan, so the fan may be at most {most}.", most=_MOST_FAN))
        order = (hand.value, _HAND_ORDER[hand.pattern.id]) if hand else ()
        rank = (hand is not None or stated is not None, fan, *order)
        return Value(rank, view, hits, dropped, 2**fan, fan, chinese.CAPPED if fan < total else None)

    def shortfall(self, value: Value) -> HandError | None:
        if value.fan is not None and value.fan < self.options[MINIMUM]:
            return chinese.too_few_fan(value.fan, self.options[MINIMUM])
        return None if value.rank[0] else chinese.nothing_counts()

    def pay(self, value: Value) -> Settlement:
        win, working = value.view.win, []
        if len(value.hits) > 1 or value.limit:
            parts = [hit.value for hit in value.hits]
            total = f"{' + '.join(map(str, parts))} = {sum(parts)}"
            working.append(phrase("Fan: {sum}", sum=chinese.cut_to(value.fan, total) if value.limit else total))
        if any(hit.pattern.id in _LIFT_IDS and hit.value for hit in value.hits):
            working.append(phrase("The way of winning lifts the hand to {fan} fan.", fan=value.fan))
        share = f"2^{value.fan} = {shown(value.base)}"
        working.append(phrase("Each share is {sum}", sum=share))
        liable, why = _liable(win)
        if liable is not None:
            working.append(chinese.about(liable, why))
        payers = win.losers if win.discarder is None or liable is not None else [win.discarder]
        shares = (chinese.staked(payer, win.seat, value.base, self.options) for payer in payers)
        return Settlement(chinese.paid_by(liable, shares), tuple(working))


class _SeveralWinners(PlainFlow):
    SEVERAL_WINNERS = True
    EXAMPLES = (
        ("{0} 3fan from:{1}", later("a win on a discard")),
        ("{0} as:pengpeng tsumo", later("a self-draw")),
        ("also {2} 1fan from:{1}", later("another winner on the same discard")),
        ("draw", later("nobody won")),
    )

    def context(self, state: State, claims: Sequence[Claim]) -> list[Settings]:
        return [TRIPLE.true if len(claims) == 3 else () for _ in claims]

    def ladder(self, state: State) -> Ladder:
        return Ladder(range(7), "{}fan")


def _notes(value: Value) -> Iterator[str]:
    win = value.view.win
    if RENHOU in win.facts and win.discarder != DEALER:
        yield tr("Renhu counts only on the dealer's first discard.")
    if PAO in win.facts and win.discarder is not None:
        yield tr("`pao:` counts only on a self-draw, and this is a win on a discard.")
    elif PAO in win.facts and win.facts[PAO] is None:
        yield tr("`pao:none` waives any liability.")
    for index in dict(_liable_melds(win)) if win.discarder is None and PAO not in win.facts else ():
        if chinese.feeder_of(win.melds[index], win.seat) is not None:
            break
        yield tr("{meld} names no feeder with @, so it makes nobody liable.", meld=write_meld(win.melds[index], draw))


_TEACHING = Teaching(
    [Chart(later("By fan"), [f"{fan}fan" for fan in range(7)])],
    (*RARE_WINS, (0.005, "triple")),
    slips=partial(chinese.cap_forgotten, CAP),
    how_to_answer=chinese.ANSWER_IN_FAN,
    glossary=glossary_in("jipinghu"),
)
_PRESET = Preset("jipinghu", ("Guangdong jipinghu", "鸡平胡", "鶏平胡"))
_FORM = FormLayout("", "stake minimum cap")
REGIONS = (Region([_PRESET], Jipinghu, _SeveralWinners, Wording(notes=_notes), _TEACHING, form=_FORM),)
