"""One Sichuan win: its words and options, its patterns, its contradictions, its value and who pays."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from scorer.model.errors import HandError
from scorer.model.hand import Meld, Win
from scorer.model.payments import Settlement, Transfer
from scorer.model.phrases import Phrase, later
from scorer.model.tiles import EAST, SUITS, TERMINALS, mask, ranks
from scorer.notation.values import COUNT, SEATS, SWITCH, TILES, Kind, choice, fold, or_word
from scorer.notation.words import CHANKAN, CHIIHOU, FAN, LEDGER, NAMED, OUT, PASSED, RENHOU, RON, WALL_END, Flag, Word
from scorer.readings.outline import Outline, at_least
from scorer.readings.shapes import Forms
from scorer.regions import catalogue as common
from scorer.regions import chinese
from scorer.regions.chinese import FOUR_MELDS, UNSAID, KongPrices, most_alike, table_options
from scorer.rules import kongs
from scorer.rules import needs as need
from scorer.rules.base import Rules, Value, conflict, not_both
from scorer.rules.needs import Lack, Need, Outcome, View, counting, lasting, said
from scorer.rules.options import KONGS_AT_DRAW, Option, false_win, staked
from scorer.rules.patterns import NO_CALLED_CHOW, Dropped, Hit, Pattern, Requirement
from scorer.text.display import draw, seat_name, seat_word
from scorer.text.language import phrase, tr

_BY_SUIT = ["m 万 万子", "p 筒 饼 筒子", "s 条 索 条子"]
_SUIT_NAMES = {name: suit for suit, names in enumerate(_BY_SUIT) for name in names.split()}
_SUIT = Kind("m|p|s", later("one of {example}"), lambda text, _: _SUIT_NAMES[fold(text)], choices=("m", "p", "s"))
_POINTS_OR_OFF = or_word(COUNT, "off", None)._replace(wanted=later("a whole number, such as 16, or off"))

# fmt: off
VOID = Word[int | None]("void", later("the suit that the winner gave up"), "缺 定缺 缺门 打缺", _SUIT, None)
VOID_NAMES = (
    Flag("缺万", later("gave up characters"), "定缺万", VOID.being(0)),
    Flag("缺筒", later("gave up dots"), "定缺筒 缺饼", VOID.being(1)),
    Flag("缺条", later("gave up bamboo"), "定缺条 缺索", VOID.being(2)),
)
HAVE_WON = Word[tuple[int, ...]]("out", later("who has won, and left the hand"), "已胡 已和", SEATS, (), sets=OUT)
GANGPAO = Flag("gangpao", later("won on a tile given up straight after its owner's kong"), "杠上炮 杠炮 杠后炮",
               RON.true)
LATE = Word[tuple[int, ...]]("late", later("added kongs whose fourth tile was not just drawn, which earn nothing"),
                             "迟杠 过手杠", TILES, (), "tiles")
SHUNHE = Flag("shunhe", later("the same as `passed`"), "顺和 顺胡 过手胡 过水", PASSED.true)

CAP = Option("cap", 3, COUNT, later("the most fan that count"))
PRICES = KongPrices(
    Option("kong-fed", 2, COUNT, later("what the feeder pays for a kong made from a discard")),
    Option("kong-added", 1, COUNT, later("what each player still in pays for an added kong")),
    Option("kong-concealed", 2, COUNT, later("what each player still in pays for a concealed kong")),
)
SELF_DRAW_ADDS = Option("self-draw-adds", "base", choice("base", "fan", "none"),
                        later("what a self-draw adds: 1 to each payment, a fan, or nothing"), "†")
FEEDER_PAYS = Option("feeder-pays", False, SWITCH, later("the feeder of a kong alone pays for rinshan after it"), "†")
KONG_TRANSFER = Option("kong-transfer", False, SWITCH, later("on gangpao, what the kong brought goes to the winner"),
                       "†")
XUELIU = Option("xueliu", False, SWITCH, later("winners stay in, and may win again"), "†")
PIG_PENALTY = Option("pig-penalty", 24, COUNT, later("what a pig loses at a draw, to nobody"))
PIG_PAYS = Option("pig-pays", None, _POINTS_OR_OFF, later("what a pig pays each other player, in place of that"), "†")
JIANGDUI = Option("jiangdui", False, SWITCH, later("count only 2s, 5s and 8s, as pungs or pairs‡"), "†")
YAOJIU = Option("yaojiu", False, SWITCH, later("count a 1 or a 9 in every set and pair"), "†")
MENQING = Option("menqing", False, SWITCH, later("count a hand with no open meld"), "†")
ZHONGZHANG = Option("zhongzhang", False, SWITCH, later("count a hand with no 1 or 9"), "†")
TIANDIHU = Option("tiandihu", False, SWITCH, later("count tenhou, renhou and chiihou‡"), "†")
# fmt: on


_TWO_SUITS = (1, 2)


def _kongs(view: View) -> Outcome:
    if view.reading:
        return [(kong,) for kong in view.kongs]
    return max(view.facts[NAMED].count("gang"), len(chinese.winners_kongs(view.win)))


def _roots(view: View) -> int:
    """A ready hand may wait on a fifth copy, which makes no second root."""
    return view.win.held.count(4) + view.win.held.count(5) - len(view.kongs)


def _no_root(view: View) -> Lack:
    copies = {kind: count for kind, count in enumerate(view.win.held) if count < 4}
    return most_alike(later("Kongs aside, it has no more than {count} of any tile"), copies)


def implies_all_pungs(named: tuple[str, ...]) -> bool:
    return "jingoudiao" in named or ("jiangdui" in named and "qidui" not in named)


def _all_pungs(view: View) -> bool:
    return len(view.pungs) == view.forms.sets or implies_all_pungs(view.facts[NAMED])


def _present(view: View) -> int:
    """With a stated value, the melds are all that is known."""
    return view.present or mask(tile for meld in view.win.melds for tile in meld.tiles)


def _has_no_void_tile(view: View) -> bool:
    return (void := view.facts[VOID]) is None or not _present(view) & SUITS[void]


_KONGS = counting("kongs", at_least(1), later("four alike, declared as a kong"), _kongs)
_ROOTS = counting("four alike", at_least(1), later("four alike that are not a kong"), _roots, _no_root)
_ALL_PUNGS = replace(need.ALL_PUNGS, test=_all_pungs)
_ALL_MELDED = Outline(["sets"], counts={"melds": [4], "chows": [0]})
_FOUR_MELDS = lasting(_ALL_MELDED, FOUR_MELDS, lambda v: len(v.win.melds) == 4)
_ONLY_258 = need.only_ranks("258").outlined(Outline(within=ranks("258"), counts={"suits": _TWO_SUITS}))
_TERMINAL_IN_EACH = Need(
    later("a 1 or a 9 in every set and pair"),
    lambda view: all(group.mask & TERMINALS for group in view.groups),
    outline=Outline(has=(TERMINALS,), each_has=TERMINALS, counts={"suits": _TWO_SUITS}),
)
_FIRST_TURN = Need(
    later("the word `chiihou` or `renhou`"),
    lambda view: CHIIHOU in view.facts or RENHOU in view.facts,
    reads=(CHIIHOU, RENHOU),
    lack=UNSAID,
)

# fmt: off
PATTERNS = common.table("sichuan", [
    common.PLAIN_WIN.worth(0),
    Pattern("gang", 1, ("Kong", "杠", "槓"), [_KONGS],
        later("Declare four alike as a kong, open or concealed; each counts."), ["(7777m) 123m456p78p22p+9p"],
        spoken=True, most=4, aliases="带杠,杠牌"),
    Pattern("gen", 1, ("Four alike", "根", "根"), [_ROOTS],
        later("Use all four of a tile without making a kong of them; each such tile counts."),
        ["[777m] 567m456p78p22p+9p"], most=3, aliases="带根,勾,带勾,四归一,root"),
    common.ALL_PUNGS.worth(1, needs=[_ALL_PUNGS], spoken=True),
    Pattern("jingoudiao", 1, ("Four melds", "金钩钓", "金鉤釣"), [_FOUR_MELDS],
        later("Lay down all four sets as melds, and wait on the one tile left in hand."),
        ["[222m] [777m] [444p] [888p] 9p+9p"], aliases="金钩吊,金钩胡,金勾钓,金钩,大单吊,golden hook"),
    common.FULL_FLUSH.worth(2),
    common.SEVEN_PAIRS.worth(2),
    common.REPLACEMENT_TILE.worth(1, needs=[chinese.AFTER_A_KONG]),
    common.ROBBING_A_KONG.worth(1),
    Pattern("haidi", 1, ("Last tile", "海底", "海底"), [said(WALL_END)],
        later("Win on the last tile of the wall, or on the discard that follows it."),
        ["[777m] 123m456p78p22p+9p wall-end"], spoken=True, implies=WALL_END.true,
        aliases="海底胡,海底捞,扫底胡,海底炮"),
    Pattern("gangpao", 1, ("Discard after a kong", "杠上炮", "槓上炮"), [said(GANGPAO)],
        later("Win on the tile that a player gives up straight after making a kong."),
        ["[777m] 123m456p78p22p+9p gangpao from:W"], spoken=True, implies=GANGPAO.true, aliases="杠炮,杠后炮"),
    Pattern("jiangdui", 2, ("Two-five-eight hand", "将对", "将対"), [_ONLY_258],
        later("Every tile is a 2, a 5 or an 8."), ["[222m] [888m] 555p88p22p+8p jiangdui:on"], excludes="zhongzhang",
        source="†", aliases="将对胡,将将胡,二五八", set_by=JIANGDUI),
    Pattern("yaojiu", 2, ("Terminal in each set", "带幺九", "帯幺九"), [_TERMINAL_IN_EACH],
        later("Every set, and the pair, has a 1 or a 9 in it."), ["[999m] 123m123p78p11p+9p yaojiu:on"], source="†",
        aliases="幺九,带幺,全带幺,全幺九", set_by=YAOJIU),
    common.NO_OPEN_MELD.worth(1, needs=[need.CLOSED], source="†", set_by=MENQING),
    common.ALL_SIMPLES.worth(1, source="†", set_by=ZHONGZHANG),
    common.HEAVENLY_HAND.worth(3, source="†", set_by=TIANDIHU),
    Pattern("dihu", 2, ("Earthly hand", "地胡", "地胡"), [_FIRST_TURN],
        later("As a non-dealer, win on your first draw, or on a discard before it."),
        ["123m777m456p78p22p+9p chiihou tiandihu:on"], spoken=True, implies=CHIIHOU.true, source="†", set_by=TIANDIHU),
    common.SELF_DRAWN.worth(1, source="†", set_by=lambda options: options[SELF_DRAW_ADDS] == "fan"),
])
COMPOUNDS = {
    "龙七对": "qidui gen", "双龙七对": "qidui gen gen", "三龙七对": "qidui gen gen gen", "豪华七对": "qidui gen",
    "清对": "qingyise pengpeng", "清大对": "qingyise pengpeng", "清碰": "qingyise pengpeng",
    "清七对": "qingyise qidui", "清龙七对": "qingyise qidui gen", "清金钩钓": "qingyise jingoudiao",
    "将七对": "jiangdui qidui gen", "将金钩钓": "jiangdui jingoudiao", "清幺九": "qingyise yaojiu",
    "十八罗汉": "jingoudiao gang gang gang gang", "清十八罗汉": "qingyise jingoudiao gang gang gang gang",
}
REQUIREMENTS = (
    NO_CALLED_CHOW,
    Requirement(later("at most two suits"), lambda view: need.suit_count(_present(view)) < 3, needs_tiles=False),
    Requirement(later("no tile of the suit given up"), _has_no_void_tile, needs_tiles=False),
)
# fmt: on


_FED_THE_KONG = later("{seat} fed the kong before the replacement tile, and alone pays one share.")


def has_left(seat: int) -> str:
    return tr("{seat} has already won and left this hand. Check the names.", seat=seat_name(seat))


def check_late(made: Sequence[Meld], late: Iterable[int]) -> None:
    for tile in late:
        if not any(kong.kind == "added-kong" and tile in kong.tiles for kong in made):
            message = later("`late:` names {tile}, but there is no such added kong. Write it, as in {meld}.")
            raise conflict(tr(message, tile=draw([tile]), meld=kongs.kong_text(Meld("added-kong", (tile,) * 4))))


def nothing_to_hand_on(discarder: int) -> HandError:
    message = later("With `kong-transfer`, gangpao hands on the discarder's kong. Write it, as in {who}:(1111p).")
    return HandError("missing", tr(message, who=seat_word(discarder)))


class Sichuan(Rules):
    PAYS_KONGS = True
    PLAIN = "pinghu"
    FALSE_WIN = false_win(24, "nobody", replay=False)
    FORMS = Forms(four_alike=True, kinds=frozenset(range(EAST)))
    WORDS = (FAN, VOID, *VOID_NAMES, HAVE_WON, GANGPAO, LATE, SHUNHE)
    OPTIONS = table_options(
        *(CAP, *PRICES, KONGS_AT_DRAW, SELF_DRAW_ADDS, FEEDER_PAYS, KONG_TRANSFER, XUELIU, PIG_PENALTY, PIG_PAYS),
        *(JIANGDUI, YAOJIU, MENQING, ZHONGZHANG, TIANDIHU),
    )
    PATTERNS = PATTERNS
    COMPOUNDS = COMPOUNDS
    REQUIREMENTS = REQUIREMENTS

    def check(self, win: Win) -> None:
        facts = win.facts
        if CHANKAN in facts and WALL_END in facts:
            raise not_both(CHANKAN, WALL_END)
        if OUT in facts:
            self._check_who_is_out(win)
        if NAMED in facts:
            _check_fours(win)
        if LEDGER in facts:
            return
        written = chinese.paid_melds(win)
        kongs.check_owners_are_in(written, facts[OUT])
        check_late(written, facts[LATE])
        kongs.check_feeders_are_named(written)
        if GANGPAO in facts and self.options[KONG_TRANSFER] and not _kong_before_discard(win):
            assert win.discarder is not None
            raise nothing_to_hand_on(win.discarder)

    def _check_who_is_out(self, win: Win) -> None:
        if self.options[XUELIU]:
            raise conflict(tr("With `xueliu` nobody leaves the hand. Take out `out:`."))
        if not win.losers:
            raise conflict(tr("A hand ends when one player is left, so `out:` cannot list all the others."))
        for payer in (win.discarder, self._paying_feeder(win)):
            if payer is not None and payer in win.facts[OUT]:
                raise conflict(has_left(payer))

    def claimed(self, win: Win) -> list[Pattern]:
        named, all_pungs = super().claimed(win), self.patterns.get("pengpeng")
        if all_pungs and all_pungs not in named and implies_all_pungs(win.facts[NAMED]):
            named.append(all_pungs)
        return named

    def _paying_feeder(self, win: Win) -> int | None:
        kong = chinese.kong_behind_rinshan(win) if self.options[FEEDER_PAYS] else None
        return kong.feeder if kong else None

    def held(self, view: View) -> list[Hit]:
        hits = super().held(view)
        return hits if self._paying_feeder(view.win) is None else [hit for hit in hits if hit.pattern.id != "zimo"]

    def value(self, view: View, hits: list[Hit], dropped: list[Dropped]) -> Value:
        return chinese.added_up(view, hits, dropped, self.options[CAP])

    def pay(self, value: Value) -> Settlement:
        win, why = value.view.win, ""
        payers, feeder = chinese.payers_of(win), self._paying_feeder(win)
        amount, working = chinese.one_share(value, win.discarder is None and feeder is None)
        if feeder is not None:
            payers = (feeder,)
            working.append(chinese.about(feeder, _FED_THE_KONG))
        elif win.discarder is None and self.options[SELF_DRAW_ADDS] == "base":
            amount, why = amount + 1, f"{amount} + 1"
            working.append(phrase("On a self-draw, everyone still in pays a share and 1 more."))
        transfers = [staked(payer, win.seat, amount, self.options, why) for payer in payers]
        for kong in chinese.paid_melds(win):
            paid, name = self.for_kong(kong, sorted((win.seat, *win.losers))), Phrase(kongs.kong_text, kong)
            if kong.tiles[0] in win.facts[LATE]:
                working.append(phrase("{meld} was added late, and earns nothing.", meld=name))
            elif GANGPAO not in win.facts or kong != _kong_before_discard(win):
                transfers += paid
            elif self.options[KONG_TRANSFER]:
                transfers += paid + kongs.handed_on(kong, paid, [win.seat])
            else:
                working.append(phrase("{meld} led to the winning discard, and earns nothing.", meld=name))
        return Settlement(tuple(transfers), tuple(working))

    def for_kong(self, kong: Meld, payers: Iterable[int]) -> list[Transfer]:
        return PRICES.for_kong(kong, payers, self.options)


def _kong_before_discard(win: Win) -> Meld | None:
    return next((kong for kong in reversed(win.others) if kong.owner == win.discarder), None)


def _check_fours(win: Win) -> None:
    """An outline says that a hand has kongs and roots, but not how many fit."""
    named, written = win.facts[NAMED], len(kongs.kongs_among(win.melds))
    made, roots = max(named.count("gang"), len(chinese.winners_kongs(win))), named.count("gen")
    has_two_kinds = {"qidui", "qingyise", "yaojiu"} <= {*named}  # the 1s and 9s of one suit are only eight tiles
    has_too_many = roots and made + roots > 3  # a root is in two sets
    if has_two_kinds or has_too_many or made + len(win.melds) - written > 4:
        raise conflict(tr("One hand has no room for so many kongs, melds and sets of four alike. Check `as:`."))
