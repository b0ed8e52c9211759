"""Hong Kong old style 香港麻雀 (清章), by the table of the Hong Kong Mahjong Association."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import TypeVar

from scorer.model.amounts import Amount, shown, tidy
from scorer.model.errors import HandError
from scorer.model.facts import Settings
from scorer.model.hand import DEALER, KONGS, Meld, Win
from scorer.model.payments import HAND, LIABILITY, Reason, Settlement, Transfer
from scorer.model.phrases import later
from scorer.model.tiles import WHITE
from scorer.notation import words as word
from scorer.notation.values import COUNT, SWITCH, Seats, choice
from scorer.notation.words import CHANKAN, CHIIHOU, FAN, NAMED, SELF_DRAW, WALL_END, Flag, Word
from scorer.readings.outline import Outline, at_least
from scorer.regions import catalogue as common
from scorer.regions import chinese
from scorer.regions import hongkong_taiwan as shared
from scorer.regions.hongkong_taiwan import LABELS, SHARED_DISCARD, AddingRules, RoundsFlow
from scorer.rules import needs as need
from scorer.rules.base import Value, conflict
from scorer.rules.flow import FOR_A_FALSE_WIN, Ladder, State, usual_lines
from scorer.rules.needs import Need, View, said
from scorer.rules.options import MINIMUM, STAKE, AnyOption, Option, Options, price_of, staked
from scorer.rules.patterns import Chosen, Dropped, Hit, Pattern, standing_alone, total_of
from scorer.rules.region import RARE_WINS, FormLayout, Preset, Region, Slang, Wording
from scorer.text.language import phrase, tr

T = TypeVar("T")


def _fan(text: str, seats: Seats) -> int:
    if (fan := COUNT.read(text, seats)) > (most := chinese.MOST_DOUBLINGS):
        raise HandError("too-large", tr("The worth doubles with the fan, so give at most {most}.", most=most))
    return fan


class _Shorthand(Flag):
    """A table's name for one setting of an option."""

    def __init__(self, name: str, aliases: str, help: str, option: Option[T], value: T) -> None:
        self._setting = option.word.being(value)
        super().__init__(name, help, aliases, role="option")

    def being(self, value: bool) -> Settings:
        return self._setting


_FAN = COUNT._replace(read=_fan)
_DOUBLING = choice("half", "full", "banded", aliases={"半辣上": "half", "辣辣上": "full"})

# fmt: off
CAP = Option("cap", 10, _FAN, later("the most fan, and the value of a limit hand"), aliases="封顶 爆棚")
GRADED = Option("graded", False, SWITCH,
                later("the lesser limit hands have values of their own, and add up; some exclusions are † or ‡"))
CONCEALED = Option("concealed", False, SWITCH, later("a concealed hand counts even with flowers in the set"))
ANY_LAST_TILE = Option("any-last-tile", False, SWITCH, later("the last discard counts as the last tile too"))
SEVEN_PAIRS = Option("seven-pairs", None, chinese.FAN_OR_OFF,
                     later("the fan for seven pairs, if it may win; four alike are two pairs"), "‡")
SIANKE_DRAWN = Option("sianke-self-draw", False, SWITCH, later("four concealed pungs count only when self-drawn"), "†")
FLOWERS_QUALIFY = Option("flowers-qualify", True, SWITCH, later("the fan for flowers count towards the minimum"))
DOUBLING = Option("doubling", "half", _DOUBLING, later("how the worth grows past 4 fan"))
DISCARDER_PAYS_ALL = Option("discarder-pays-all", True, SWITCH,
                            later("the discarder pays the whole worth; otherwise half, and the others a quarter each"))
ROB_AS_SELF_DRAW = Option("rob-as-self-draw", True, SWITCH, later("a robbed player pays for a whole self-draw"))

DOUBLE_KONG = Flag("double-kong", later("won on the replacement tile of the second of two kongs running"),
                   "杠上杠 连杠开花 杠上杠自摸", word.RINSHAN.true)
RENHU = Flag("renhu", word.CHIIHOU.help, "人糊", word.CHIIHOU.true)
PAO = Word("pao", later("the seat that is liable, or none"), "包 包自摸", chinese.SEAT_OR_NONE, None, "losers")
WORDS = (
    Word[int | None]("fan", word.FAN.help, "番 faan", _FAN, None, "value", sets=word.FAN),
    DOUBLE_KONG,
    PAO,
    Flag("let-go", word.PASSED.help, "过水", word.PASSED.true),
    RENHU,
    Flag("dihu", later("won on the dealer's first discard"), "地糊", word.RENHOU.true + word.FROM.being(DEALER)),
    _Shorthand("half-doubling", "半辣上", later("the same as `doubling:half`"), DOUBLING, "half"),
    _Shorthand("full-doubling", "辣辣上", later("the same as `doubling:full`"), DOUBLING, "full"),
    _Shorthand("full-shot", "全铳 全冲", later("the same as `discarder-pays-all:on`"), DISCARDER_PAYS_ALL, True),
    _Shorthand("half-shot", "半铳 半冲", later("the same as `discarder-pays-all:off`"), DISCARDER_PAYS_ALL, False),
)
# fmt: on


_NO_MELD = Need(
    later("no meld, not even a concealed kong"),
    lambda view: not view.win.melds,
    outline=Outline(counts={"open": [0], "kongs": [0]}),
)
_NO_KONG = need.counting("kongs", [0], later("no kong"), lambda view: not view.kongs)
_DRAWN_LAST = Need(
    later("a self-draw, unless `any-last-tile` is on"),
    lambda view: view.self_draw or view.options[ANY_LAST_TILE],
    lack=chinese.who_gave_it,
)
_GATES_WAIT = Need(
    later("a self-draw, or 1112345678999 in hand before the winning tile"),
    lambda view: view.self_draw or need.NINE_SIDED.test(view),
    lack=chinese.who_gave_it,
    is_broad=True,
)
_KONG_ON_KONG = said(DOUBLE_KONG).outlined(Outline(counts={"kongs": at_least(2)}))

# fmt: off
ORDINARY = common.table("hongkong", [
    common.CHICKEN_HAND.worth(0),
    common.ALL_CHOWS.worth(1),
    common.SELF_DRAWN.worth(1),
    common.NO_OPEN_MELD.worth(1, needs=[_NO_MELD], meaning=later("Win with no meld at all, not even a concealed kong."),
        set_by=lambda options: options[CONCEALED] or not shared.has_flowers(options)),
    common.SEAT_WIND.worth(1),
    common.ROUND_WIND.worth(1),
    common.DRAGON_PUNG.worth(1),
    Pattern("no-flowers", 1, ("No flowers", "无花", "無花"), [shared.NO_FLOWER],
        later("Win without having drawn any flower."), ["[123m] 456p789s23s99p+4s tsumo flowers:0"], spoken=True,
        aliases="冇花,没花"),
    shared.OWN_FLOWER.worth(1),
    shared.FLOWER_SET.worth(2),
    common.LAST_DRAW.worth(1, needs=[said(word.WALL_END), _DRAWN_LAST]),
    common.REPLACEMENT_TILE.worth(1),
    common.ROBBING_A_KONG.worth(1),
    common.TERMINALS_AND_HONOURS.worth(1, needs=[need.ALL_PUNGS, *need.TERMINALS_AND_HONOURS],
        meaning=later("Pungs or kongs and a pair of only 1s, 9s and honours, with suit tiles and honours both.")),
    common.ALL_PUNGS.worth(3, needs=[need.ALL_PUNGS.or_named("hunyaojiu")], spoken=True),
    common.HALF_FLUSH.worth(3),
    common.FULL_FLUSH.worth(7),
    Pattern("huahu", 3, ("Seven flowers", "花糊", "花糊"), [shared.win_on_flowers("huahu", 7)],
        later("On drawing your seventh flower, declare a win at once, whatever your hand."), ["as:huahu"],
        implies=SELF_DRAW, aliases="七只花,七花,小花糊"),
    common.SEVEN_PAIRS.worth(4, excludes="menqing", source="‡", set_by=SEVEN_PAIRS),
    common.LITTLE_THREE_DRAGONS.worth(5, excludes="dragon"),
    common.BIG_THREE_DRAGONS.worth(8, excludes="dragon"),
])
# Limit hands, with the value and the exclusions that each has under `graded`
GRADED_LIMITS = common.table("hongkong", [
    common.FOUR_CONCEALED_PUNGS.worth(8, excludes="pengpeng menqing", needs=[need.concealed_pungs(4), _NO_KONG],
        meaning=later("Four sets of three alike, all drawn yourself, with no kong.")),
    common.LITTLE_FOUR_WINDS.worth(6, excludes="hunyise"),
    common.ALL_HONOURS.worth(10, excludes="pengpeng"),
    common.ALL_TERMINALS.worth(10, excludes="pengpeng", needs=[need.ALL_PUNGS, need.ALL_TERMINALS]),
    common.NINE_GATES.worth(10, excludes="qingyise menqing", needs=[need.ONE_SUIT, _GATES_WAIT, need.GATE_TILES],
        meaning=later("Wait on 1112345678999 of one suit with no meld, or self-draw to those and one more.")),
    Pattern("double-kong", 8, ("Kong on kong", "杠上杠", "槓上槓"), [_KONG_ON_KONG],
        later("Make a second kong with a kong's replacement tile, and win on the next replacement."),
        ["(2222m) (7777p) 456s23s99p+4s double-kong"], excludes="rinshan zimo", spoken=True, implies=DOUBLE_KONG.true,
        aliases="连杠开花,杠上杠自摸"),
    Pattern("baxian", 8, ("Eight flowers", "大花糊", "大花糊"), [shared.win_on_flowers("baxian", 8)],
        later("On drawing your eighth flower, declare a win at once, whatever your hand."), ["as:baxian"],
        implies=SELF_DRAW, aliases="八仙过海,八只花,八花"),
])
FIXED_LIMITS = common.table("hongkong", [
    common.BIG_FOUR_WINDS.worth(10),
    common.FOUR_KONGS.worth(10),
    common.THIRTEEN_ORPHANS.worth(10),
    common.FIRST_DRAW.worth(10, id="renhu"),
    common.DEALERS_FIRST_DISCARD.worth(10, id="dihu"),
    common.HEAVENLY_HAND.worth(10),
])
# fmt: on


_ALWAYS_DOUBLES_TO = 4  # fan


def worth(fan: int, options: Options, is_self_draw: bool) -> Amount:
    """The discarder pays it, and on a self-draw each pays half. A price list may give that half instead."""
    if price := price_of(fan, options):
        return price.amounts[1] * 2 if is_self_draw and len(price.amounts) > 1 else price.amounts[0]
    beyond = fan - _ALWAYS_DOUBLES_TO
    if beyond <= 0 or options[DOUBLING] == "full":
        return 1 << fan
    if options[DOUBLING] == "banded":
        return 16 << min(beyond // 3, 2)
    return (24 if beyond % 2 else 16) << beyond // 2


def share(payer: int, payee: int | None, whole: Amount, parts: int, options: Options, why: Reason = HAND) -> Transfer:
    amount: Amount = tidy(Decimal(whole) / parts) if whole % parts else int(whole) // parts
    return staked(payer, payee, amount, options, f"{shown(whole)} ÷ {parts}" if parts > 1 else "", why)


def _liable_melds(win: Win) -> dict[Meld, str]:
    """The melds whose feeder would pay a self-draw alone, the latest first, each with the reason."""
    opened = [meld for meld in win.melds if meld.is_open]
    dragons = [meld for meld in opened if meld.tiles[0] >= WHITE]
    found = {}
    if len(opened) == 4:
        found[opened[-1]] = chinese.FED_THE_FOURTH
    if len(dragons) == 3:
        found[dragons[-1]] = later("{seat} fed the third set of dragons, and pays all the shares.")
    return found


def _is_paid_as_self_draw(win: Win, options: Options) -> bool:
    return win.discarder is None or (CHANKAN in win.facts and options[ROB_AS_SELF_DRAW])


def _discarder_pays_all(win: Win, options: Options) -> bool:
    return options[DISCARDER_PAYS_ALL] or win.facts[SHARED_DISCARD]


FOR_FLOWERS = ("no-flowers", "seat-flower", "flower-set")
_FLOWER_WINS = ("huahu", "baxian")
_WITH_A_FLOWER_WIN = ("haitei", "rinshan", "double-kong")


class HongKong(AddingRules):
    RENHOU_IS_THE_DEALERS = True
    WORDS = (*shared.WORDS, *WORDS)
    _OF_THE_AMOUNT: tuple[AnyOption, ...] = (MINIMUM, CAP, DOUBLING, DISCARDER_PAYS_ALL, ROB_AS_SELF_DRAW)
    _OF_PATTERNS: tuple[AnyOption, ...] = (FLOWERS_QUALIFY, GRADED, CONCEALED, ANY_LAST_TILE, SEVEN_PAIRS, SIANKE_DRAWN)
    OPTIONS = chinese.table_options(*_OF_THE_AMOUNT, shared.TILES, *_OF_PATTERNS, *shared.OF_A_GAME)
    PATTERNS = ORDINARY + GRADED_LIMITS + FIXED_LIMITS

    def __init__(self, options: Mapping[str, object], values: Mapping[str, int | None]) -> None:
        super().__init__(options, values)
        limits = (each.id for each in self.PATTERNS if self._is_a_limit(each) and each.id not in values)
        self._limit_order = {id: place for place, id in enumerate(limits, 1)}

    def _is_a_limit(self, pattern: Pattern) -> bool:
        return pattern in FIXED_LIMITS or (pattern in GRADED_LIMITS and not self.options[GRADED])

    def _under_options(self, pattern: Pattern) -> Pattern | None:
        kept = super()._under_options(pattern)
        if kept and kept.id == "sianke" and self.options[SIANKE_DRAWN]:
            kept = replace(kept, needs=[*kept.needs, need.SELF_DRAWN])
        return replace(kept, value=self.options[CAP]) if kept and self._is_a_limit(pattern) else kept

    def check(self, win: Win) -> None:
        super().check(win)
        if "sianke" in win.facts[NAMED] and win.discarder is not None and self.options[SIANKE_DRAWN]:
            raise conflict(tr("Here four concealed pungs count only when self-drawn. Name `pengpeng` instead."))
        if DOUBLE_KONG in win.facts and win.tiles and sum(meld.kind in KONGS for meld in win.melds) < 2:
            raise conflict(tr("`double-kong` needs two kongs in the hand. For one, write `rinshan`."))

    def select(self, held: list[Hit]) -> Chosen:
        set_aside: list[Dropped] = []
        for hit in held:
            if hit.pattern.id in _FLOWER_WINS:
                held, set_aside = standing_alone(held, hit, _WITH_A_FLOWER_WIN)
                break
        limits = [hit for hit in held if hit.pattern.id in self._limit_order]
        hits, dropped = standing_alone(held, limits[-1]) if limits else super().select(held)
        return hits, set_aside + dropped

    def _limit_place(self, hits: list[Hit]) -> int:
        """0 for a hand that is no limit hand."""
        return self._limit_order.get(hits[0].pattern.id, 0) if len(hits) == 1 else 0

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        value = chinese.added_up(view, hits, dropped, self.options[CAP], doubles=False)
        return value._replace(rank=(self._limit_place(hits), *value.rank))

    def shortfall(self, value: Value) -> HandError | None:
        total, least = shared.before_the_cap(value), self.options[MINIMUM]
        if total < least:
            return chinese.too_few_fan(total, least)
        total -= total_of(hit for hit in value.hits if hit.pattern.id in FOR_FLOWERS)
        if total < least and not self.options[FLOWERS_QUALIFY]:
            why = tr("With `flowers-qualify:off`, the fan for flowers do not count towards it.")
            return chinese.too_few_fan(total, least, why)
        return chinese.unless_it_counts(value.hits or FAN in value.view.facts)

    def pay(self, value: Value) -> Settlement:
        win, options, working = value.view.win, self.options, chinese.addition(value)
        if self._limit_place(value.hits):
            working.append(phrase("A limit hand stands alone, and has the cap of {fan} fan.", fan=value.base))
        whole = worth(value.base, options, _is_paid_as_self_draw(win, options))
        working.append(phrase("At {fan} fan the hand is worth {amount}.", fan=value.base, amount=shown(whole)))
        if win.discarder is None or _is_paid_as_self_draw(win, options):
            halves = [share(payer, win.seat, whole, 2, options) for payer in win.losers]
            working.append(phrase("Each share is half of that."))
            return chinese.settled(halves, working, *chinese.liable_for_all(win, PAO, _liable_melds(win)))
        if _discarder_pays_all(win, options):
            paid = [share(win.discarder, win.seat, whole, 1, options)]
        elif (liable := win.facts[PAO]) is not None:
            paid = [share(liable, win.seat, whole, 1, options, LIABILITY)]
            working.append(chinese.about(liable, later("{seat} is named as liable, and pays the whole worth.")))
        else:
            paid = [share(payer, win.seat, whole, 2 if payer == win.discarder else 4, options) for payer in win.losers]
            working.append(phrase("The discarder pays half of that, and the others a quarter each."))
        return Settlement(tuple(paid), tuple(working))


class _HongKongFlow(RoundsFlow):
    EXAMPLES = usual_lines("3fan", "as:pengpeng", "4fan")

    def ladder(self, state: State) -> Ladder:
        return Ladder(range(self.options[CAP] + 1), "{}fan")

    def usual_false_win(self, state: State, offender: int, payee: int | None) -> Transfer:
        whole = worth(self.options[CAP], self.options, is_self_draw=True)
        return share(offender, payee, whole, 2, self.options, FOR_A_FALSE_WIN)


def _notes(value: Value) -> Iterator[str]:
    win, options = value.view.win, value.view.options
    if CHIIHOU in win.facts and RENHU not in win.facts and not value.view.names("renhu"):  # 地胡 may mean 地糊
        yield tr("This is paid as a win on the first draw. For the dealer's first discard, write `dihu`.")
    if WALL_END in win.facts and win.discarder is not None and not options[ANY_LAST_TILE]:
        yield tr("The last discard counts only with `any-last-tile:on`.")
    if NAMED in win.facts and "no-flowers" in value.view.in_force and value.base < options[CAP]:
        needs = (need for hit in value.hits for need in hit.pattern.needs)
        if not (shared.knows_flowers(win) or shared.counts_flowers(needs)):
            yield tr("If the hand had no flowers, add `flowers:0`.")
    pays_all = _is_paid_as_self_draw(win, options) or _discarder_pays_all(win, options)
    yield from chinese.notes_on_payers(win, PAO, _liable_melds(win), pays_all)


_SELDOM = [(0, words) for words in ("flowers:1234f", "double-kong", "dihu", "as:huahu", "as:baxian")]
_TEACHING = chinese.teaching_fan([chinese.by_fan(range(14))], (*RARE_WINS, (0.7, "flowers:{flowers}"), *_SELDOM))
_ALIASES = "香港 港式 港式麻雀 港麻 香港牌 清章 旧章 hk hong-kong hkos"
_PRESET = Preset("hongkong", ("Hong Kong", "香港麻雀", "香港麻雀"), MINIMUM.being(3), {STAKE.name: "†"}, _ALIASES)
_DOUBLING_LABELS = {"half": later("Half"), "banded": later("In bands")}
_FORM = FormLayout("", "stake minimum cap doubling discarder-pays-all length", labels=LABELS | _DOUBLING_LABELS)
_SLANG = Slang({"as:jihu": "鸡"}, liable=("chankan",))
REGIONS = (Region([_PRESET], HongKong, _HongKongFlow, Wording(notes=_notes), _TEACHING, _SLANG, _FORM),)
