"""The table of tai, and what the league changes in it."""

from dataclasses import replace

from scorer.model.phrases import later
from scorer.model.tiles import EAST, WINDS
from scorer.notation import words as word
from scorer.notation.words import ON_DISCARD, SELF_DRAW
from scorer.readings.outline import Outline, at_least
from scorer.readings.search import changed, waits_by_shape
from scorer.regions.chinese_needs import its_waits
from scorer.regions.hongkong_taiwan import flowers
from scorer.regions.hongkong_taiwan.scoring import CHICKEN, NOTHING_ELSE
from scorer.regions.taiwan.words import DITING, TIANTING, own_wind
from scorer.rules import needs as need
from scorer.rules.needs import Need, said
from scorer.rules.patterns import Pattern
from scorer.rules.reasons import Lack
from scorer.rules.view import View
from scorer.text.display import draw
from scorer.text.language import tr


def _waits(view: View) -> set[int]:
    assert view.winning is not None
    return waits_by_shape(changed(view.win.concealed, remove=[view.winning]), len(view.win.melds), view.forms)


def _has_one_wait(view: View) -> bool:
    if not view.reading:
        return view.wait == "pair"
    if view.form != "sets" or view.wait not in ("edge", "closed", "pair"):
        return False
    return all(kind == view.winning or view.win.held[kind] == 4 for kind in _waits(view))


def _not_one_wait(view: View) -> Lack:
    waits = _waits(view)
    return its_waits(waits) if len(waits) > 1 else Lack(tr("It is eight pairs, and not sets and a pair"), 6)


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
    lack=_not_one_wait,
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
PATTERNS = (
    Pattern(CHICKEN, 0, ("Chicken hand", "屁胡", "屁胡"), [NOTHING_ELSE], spoken=True,
            aliases="鸡胡,没台,无台,chicken"),
    Pattern("zimo", 1, ("Self-draw", "自摸", "自摸"), [need.SELF_DRAWN], spoken=True, implies=SELF_DRAW),
    Pattern("menqing", 1, ("Concealed hand", "门清", "門清"), [need.CLOSED], aliases="门前清"),
    Pattern("menqing-zimo", 3, ("Concealed self-draw", "门清自摸", "門清自摸"),
            [need.SELF_DRAWN, need.CLOSED.or_named("menqing")],
            "zimo menqing", spoken=True, implies=SELF_DRAW, aliases="不求人,不求,门清一摸三,一摸三"),
    Pattern("seat-wind", 1, ("Seat wind", "门风", "門風"), [_SEAT_WIND], aliases="门风台,门风刻,自风,风位,正风"),
    Pattern("round-wind", 1, ("Round wind", "圈风", "圏風"), [need.ROUND_WIND],
            aliases="圈风台,圈风刻,场风,风圈,prevailing wind"),
    Pattern("wind", 1, ("Wind pung", "风牌", "風牌"), [_WIND_PUNGS], "seat-wind round-wind", most=4, source="†",
            aliases="风台,风刻"),
    Pattern("dragon", 1, ("Dragon pung", "三元牌", "三元牌"), [need.DRAGON_PUNGS], most=3,
            aliases="三元台,三元刻,箭刻,中发白,红中,青发,发财,白板,白皮,dragons"),
    Pattern("seat-flower", 1, ("Own flower", "正花", "正花"), [flowers.SOME, flowers.own(own_wind)], spoken=True,
            most=2, aliases="花台,门花,本花,seat flower"),
    Pattern("flower-set", 2, ("Flower set", "花杠", "花槓"), [flowers.SOME, flowers.WHOLE_SETS], spoken=True, most=2,
            source="†", aliases="一台花,春夏秋冬,梅兰菊竹,梅兰竹菊"),
    Pattern("flower-tiles", 1, ("Flowers", "花牌", "花牌"), [flowers.SOME], "seat-flower flower-set", spoken=True,
            most=8, source="†"),
    Pattern("duting", 1, ("Single wait", "独听", "独聴"), [_ONE_WAIT],
            aliases="单听,单吊,单钓,中洞,边张,嵌张,卡张,独独"),
    Pattern("haitei", 1, ("Last tile", "海底捞月", "海底撈月"), [said(word.WALL_END), need.SELF_DRAWN], spoken=True,
            implies=word.WALL_END.true + SELF_DRAW, aliases="海底自摸,海底摸月,海底"),
    Pattern("houtei", 1, ("Last discard", "河底捞鱼", "河底撈魚"), [said(word.WALL_END), need.DISCARDED], spoken=True,
            implies=word.WALL_END.true + ON_DISCARD, aliases="河底,海底捞鱼"),
    Pattern("rinshan", 1, ("Replacement tile", "杠上开花", "槓上開花"), [said(word.RINSHAN)], spoken=True,
            implies=word.RINSHAN.true, aliases="杠上自摸,杠上花,杠开,花上自摸"),
    Pattern("chankan", 1, ("Robbing a kong", "抢杠", "搶槓"), [said(word.CHANKAN)], spoken=True,
            implies=word.CHANKAN.true, aliases="抢杠胡,robbing the kong"),
    Pattern("pinghu", 2, ("All chows", "平胡", "平胡"),
            [need.ALL_CHOWS, need.NO_HONOUR, flowers.NONE, need.DISCARDED, _TWO_SIDED],
            implies=ON_DISCARD, aliases="all sequences"),
    Pattern("quanqiuren", 2, ("All melded", "全求人", "全求人"), [need.DISCARDED, _ALL_MELDED], "duting",
            implies=ON_DISCARD, aliases="全求,melded hand"),
    Pattern("sananke", 2, ("Three concealed pungs", "三暗刻", "三暗刻"), [_concealed_pungs(3)], aliases="三暗坎,三暗"),
    Pattern("sianke", 5, ("Four concealed pungs", "四暗刻", "四暗刻"), [_concealed_pungs(4)], aliases="四暗坎,四暗"),
    Pattern("wuanke", 8, ("Five concealed pungs", "五暗刻", "五暗刻"), [_concealed_pungs(5)], aliases="五暗坎,五暗"),
    Pattern("pengpeng", 4, ("All pungs", "碰碰胡", "碰碰胡"), [need.ALL_PUNGS],
            aliases="对对胡,碰碰,all triplets,all pongs"),
    Pattern("hunyise", 4, ("Half flush", "混一色", "混一色"), need.HALF_FLUSH, aliases="凑一色,混色,mixed one suit"),
    Pattern("qingyise", 8, ("Full flush", "清一色", "清一色"), need.FULL_FLUSH, aliases="all one suit"),
    Pattern("ziyise", 8, ("All honours", "字一色", "字一色"), [need.ALL_HONOURS], source="†", aliases="all honors"),
    Pattern("xiaosanyuan", 4, ("Little three dragons", "小三元", "小三元"), need.LITTLE_THREE_DRAGONS, "dragon",
            aliases="small three dragons"),
    Pattern("dasanyuan", 8, ("Big three dragons", "大三元", "大三元"), need.BIG_THREE_DRAGONS, "dragon"),
    Pattern("xiaosixi", 8, ("Little four winds", "小四喜", "小四喜"), need.LITTLE_FOUR_WINDS,
            aliases="small four winds"),
    Pattern("dasixi", 16, ("Big four winds", "大四喜", "大四喜"), need.BIG_FOUR_WINDS, _WINDS),
    Pattern("ligu", 8, ("Eight pairs", "呖咕呖咕", "嚦咕嚦咕"), [need.EIGHT_PAIRS], source="†",
            aliases="哩咕哩咕,呖咕,八对半,八对子"),
    Pattern("baxian", 8, ("Eight flowers", "八仙过海", "八仙過海"), [flowers.EIGHT],
            "seat-flower flower-set flower-tiles", spoken=True, implies_alone=SELF_DRAW, aliases="八仙,八花,花胡"),
    Pattern("qiqiangyi", 8, ("Seven rob one", "七抢一", "七搶一"), [flowers.win_at_once("qiqiangyi", 7)],
            implies=ON_DISCARD),
    Pattern("diting", 4, ("Earthly ready", "地听", "地聴"), [said(DITING).outlined(_NOTHING_CALLED)], spoken=True,
            implies=DITING.true, source="†"),
    Pattern("tianting", 8, ("Heavenly ready", "天听", "天聴"), [said(TIANTING).outlined(_NOTHING_CALLED)], spoken=True,
            implies=TIANTING.true, source="†"),
    Pattern("renhu", 16, ("Human hand", "人胡", "人胡"), [said(word.RENHOU)], _FIRST_TURN_REPLACES, spoken=True,
            implies=word.RENHOU.true),
    Pattern("dihu", 16, ("Earthly hand", "地胡", "地胡"), [said(word.CHIIHOU)], _FIRST_TURN_REPLACES, spoken=True,
            implies=word.CHIIHOU.true),
    Pattern("tianhu", 24, ("Heavenly hand", "天胡", "天胡"), [said(word.TENHOU)], _FIRST_TURN_REPLACES + " duting",
            spoken=True, implies=word.TENHOU.true),
)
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
