"""The Sichuan patterns, and what a win needs."""

from dataclasses import replace

from scorer.model.hand import KONGS
from scorer.model.phrases import later
from scorer.model.tiles import SUITS, TERMINALS, mask, ranks
from scorer.notation.words import CHANKAN, CHIIHOU, NAMED, RENHOU, RINSHAN, SELF_DRAW, TENHOU, WALL_END
from scorer.readings.outline import Outline, at_least
from scorer.regions.chinese_needs import FOUR_MELDS, its_melds, most_alike, unsaid
from scorer.regions.sichuan.words import GANGPAO, VOID
from scorer.rules import needs as need
from scorer.rules.needs import Need, Outcome, counting, said
from scorer.rules.patterns import NO_CALLED_CHOW, Pattern, Requirement
from scorer.rules.reasons import Lack
from scorer.rules.view import View

_TWO_SUITS = (1, 2)


def _kongs(view: View) -> Outcome:
    if view.reading:
        return [(kong,) for kong in view.kongs]
    return max(view.facts[NAMED].count("gang"), sum(meld.kind in KONGS for meld in view.win.melds))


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
    void = view.facts[VOID]
    return void is None or not _present(view) & SUITS[void]


_KONGS = counting("kongs", at_least(1), later("four alike, declared as a kong"), _kongs)
_ROOTS = replace(counting("four alike", at_least(1), later("four alike that are not a kong"), _roots), lack=_no_root)
_ALL_PUNGS = replace(need.ALL_PUNGS, test=_all_pungs)
_FOUR_MELDS = Need(
    FOUR_MELDS,
    lambda view: len(view.win.melds) == 4,
    outline=Outline(["sets"], counts={"melds": [4], "chows": [0]}),
    lack=its_melds,
).lasting()
_ONLY_258 = need.only_ranks("258").outlined(Outline(within=ranks("258"), counts={"suits": _TWO_SUITS}))
_TERMINAL_IN_EACH = Need(
    later("a 1 or a 9 in every set and pair"),
    lambda view: all(group.mask & TERMINALS for group in view.groups),
    outline=Outline(has=(TERMINALS,), each_has=TERMINALS, counts={"suits": _TWO_SUITS}),
)
_AFTER_A_KONG = said(RINSHAN).outlined(Outline(counts={"kongs": at_least(1)}))
_FIRST_TURN = Need(
    later("the word `chiihou` or `renhou`"),
    lambda view: CHIIHOU in view.facts or RENHOU in view.facts,
    reads=(CHIIHOU, RENHOU),
    lack=unsaid,
)

# fmt: off
PATTERNS = (
    Pattern("pinghu", 0, ("Plain win", "平胡", "平胡"), spoken=True, aliases="素胡,素番,屁胡,小胡,基本胡"),
    Pattern("gang", 1, ("Kong", "杠", "槓"), [_KONGS], spoken=True, most=4, aliases="带杠,杠牌"),
    Pattern("gen", 1, ("Four alike", "根", "根"), [_ROOTS], most=3, aliases="带根,勾,带勾,四归一,root"),
    Pattern("pengpeng", 1, ("All pungs", "大对子", "大対子"), [_ALL_PUNGS], spoken=True,
            aliases="碰碰胡,对对胡,大对,对子胡,toitoi,all triplets"),
    Pattern("jingoudiao", 1, ("Four melds", "金钩钓", "金鉤釣"), [_FOUR_MELDS],
            aliases="金钩吊,金钩胡,金勾钓,金钩,大单吊,golden hook"),
    Pattern("qingyise", 2, ("Full flush", "清一色", "清一色"), [need.ONE_SUIT], aliases="清色,chinitsu,one suit"),
    Pattern("qidui", 2, ("Seven pairs", "七对", "七対子"), [need.SEVEN_PAIRS],
            aliases="七对子,七小对,小七对,暗七对,巧七对"),
    Pattern("rinshan", 1, ("Replacement tile", "杠上花", "槓上花"), [_AFTER_A_KONG], spoken=True, implies=RINSHAN.true,
            aliases="杠上开花,杠开,杠花,gangkai"),
    Pattern("chankan", 1, ("Robbed kong", "抢杠", "搶槓"), [said(CHANKAN)], spoken=True, implies=CHANKAN.true,
            aliases="抢杠胡,qianggang"),
    Pattern("haidi", 1, ("Last tile", "海底", "海底"), [said(WALL_END)], spoken=True, implies=WALL_END.true,
            aliases="海底胡,海底捞,扫底胡,海底炮"),
    Pattern("gangpao", 1, ("Discard after a kong", "杠上炮", "槓上炮"), [said(GANGPAO)], spoken=True,
            implies=GANGPAO.true, aliases="杠炮,杠后炮"),
    Pattern("jiangdui", 2, ("Two-five-eight hand", "将对", "将対"), [_ONLY_258], excludes="zhongzhang", source="†",
            aliases="将对胡,将将胡,二五八"),
    Pattern("yaojiu", 2, ("Terminal in each set", "带幺九", "帯幺九"), [_TERMINAL_IN_EACH], source="†",
            aliases="幺九,带幺,全带幺,全幺九"),
    Pattern("menqing", 1, ("Concealed hand", "门清", "門清"), [need.CLOSED], source="†", aliases="门前清"),
    Pattern("zhongzhang", 1, ("All simples", "中张", "中張"), [need.ALL_SIMPLES], source="†",
            aliases="断幺九,断幺,tanyao"),
    Pattern("tianhu", 3, ("Heavenly hand", "天胡", "天胡"), [said(TENHOU)], spoken=True, implies=TENHOU.true,
            source="†"),
    Pattern("dihu", 2, ("Earthly hand", "地胡", "地胡"), [_FIRST_TURN], spoken=True, implies=CHIIHOU.true, source="†"),
    Pattern("zimo", 1, ("Self-draw", "自摸", "自摸"), [need.SELF_DRAWN], spoken=True, implies=SELF_DRAW, source="†",
            aliases="自摸加番"),
)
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
