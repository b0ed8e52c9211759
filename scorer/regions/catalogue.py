"""The patterns that the Chinese games share, each declared once. A game borrows one by saying what it is worth.

Riichi has its own names, needs and glosses for every yaku, and so never waits for this module to load.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, TypedDict, Unpack

from scorer.model.facts import Settings
from scorer.model.hand import DEALER
from scorer.model.phrases import Names, later
from scorer.notation.words import CHANKAN, CHIIHOU, FROM, ON_DISCARD, RENHOU, RINSHAN, SELF_DRAW, TENHOU, WALL_END
from scorer.readings.shapes import Form
from scorer.regions import chinese
from scorer.regions.chinese import FROM_THE_DEALER, NOTHING_CALLED
from scorer.rules import needs as need
from scorer.rules.needs import Need, said
from scorer.rules.options import Options, Source
from scorer.rules.patterns import Pattern

Tradition = Literal["usual", "hongkong", "taiwan", "sichuan", "hangzhou", "tongxiang", "mcr"]


class Differences(TypedDict, total=False):
    """Where a game departs from the catalogue. These are fields of `Pattern`."""

    id: str
    needs: Sequence[Need]
    meaning: str
    spoken: bool
    implies: Settings
    most: int
    source: Source
    excludes: str
    set_by: Callable[[Options], int | None]


class Common(NamedTuple):
    id: str
    usual_names: Names
    needs: Sequence[Need]
    meaning: str
    examples: Sequence[str]  # each game shows the first that scores under its rules
    spoken: bool = False
    implies: Settings = ()
    most: int = 1
    allows: Form | None = None
    names: Mapping[Tradition, Names] = {}
    aliases: Mapping[Tradition, str] = {}

    def worth(self, value: int, **own: Unpack[Differences]) -> Callable[[Tradition], Pattern]:
        def as_called(tradition: Tradition) -> Pattern:
            usual = Pattern(self.id, value, self.names.get(tradition, self.usual_names), self.needs, self.meaning,
                            self.examples, spoken=self.spoken, implies=self.implies, most=self.most,
                            aliases=self.aliases.get(tradition, ""), allows=self.allows)  # fmt: skip
            return replace(usual, **own)

        return as_called


def table(tradition: Tradition, entries: Sequence[Pattern | Callable[[Tradition], Pattern]]) -> tuple[Pattern, ...]:
    """A game's patterns in order, with the borrowed ones called as its players call them."""
    return tuple(each if isinstance(each, Pattern) else each(tradition) for each in entries)


_NOTHING_ELSE = Need(later("no other pattern"), lambda view: True)  # `Rules.PLAIN` sees to it

# fmt: off
# Hands with nothing

PLAIN_WIN = Common("pinghu", ("Plain win", "平胡", "平胡"), [], later("A complete hand that has no other pattern."),
    ["[777m] 123m456p78p22p+9p", "123m456p777s2s5z99p+4s"], spoken=True,
    aliases={"sichuan": "素胡,素番,屁胡,小胡,基本胡", "hangzhou": "屁胡,小胡,普通胡"})
CHICKEN_HAND = Common("jihu", ("Chicken hand", "鸡糊", "鶏糊"), [_NOTHING_ELSE],
    later("A complete hand that has no other pattern."),
    ["[123m] 456p777s23s99p+4s flowers:1f minimum:0", "[123m] 678m456p777s23s99p+4s"], spoken=True,
    names={"taiwan": ("Chicken hand", "屁胡", "屁胡")},
    aliases={"hongkong": "gai wu,chicken", "taiwan": "鸡胡,没台,无台,chicken"})

# Sets and forms

ALL_CHOWS = Common("pinghu", ("All chows", "平胡", "平胡"), [need.ALL_CHOWS],
    later("Four runs of three tiles, with any pair and any wait."),
    ["[123m] 456p789s23s99p+4s", "[123m] 456p789s23s99p+4s tsumo", "[123m] 678m456p789s23s99p+4s"],
    names={"hongkong": ("All chows", "平糊", "平糊"), "mcr": ("All Chows", "平和", "平和")},
    aliases={"hongkong": "ping wu,common hand,all sequences", "taiwan": "all sequences"})
ALL_PUNGS = Common("pengpeng", ("All pungs", "碰碰胡", "碰碰胡"), [need.ALL_PUNGS],
    later("Every set is three or four alike, with no run."),
    ["[222m] [777p] 444s88s99p+8s", "[222m] [888m] [777p] 444s88s99p+8s", "[222m] [777m] 444p88p99p+8p"],
    names={"hongkong": ("All pungs", "对对糊", "対対糊"), "sichuan": ("All pungs", "大对子", "大対子"),
        "mcr": ("All Pungs", "碰碰和", "碰碰和")},
    aliases={"hongkong": "对对,碰碰糊,deoi deoi wu,all triplets,all pongs",
        "taiwan": "对对胡,碰碰,all triplets,all pongs", "sichuan": "碰碰胡,对对胡,大对,对子胡,toitoi,all triplets"})
FOUR_CONCEALED_PUNGS = Common("sianke", ("Four concealed pungs", "四暗刻", "四暗刻"), [need.concealed_pungs(4)],
    later("Four sets of three or four alike, all drawn yourself and none called."),
    ["222m777p444s88s99p+8s", "222m777p444s88s99p+8s tsumo", "222m888m444p777s23s99p+4s"],
    names={"hongkong": ("Four concealed pungs", "坎坎糊", "坎坎糊"),
        "mcr": ("Four Concealed Pungs", "四暗刻", "四暗刻")},
    aliases={"hongkong": "四暗刻,刻刻糊,坎坎,间间糊,self triplets", "taiwan": "四暗坎,四暗"})
FOUR_KONGS = Common("shibaluohan", ("Four kongs", "十八罗汉", "十八羅漢"), [need.kongs(4)],
    later("All four sets are kongs, open or concealed."), ["(2222m) (5555p) [777p+7p] (3333s) 9s+9s"],
    names={"mcr": ("Four Kongs", "四杠", "四槓")}, aliases={"hongkong": "四杠,四杠子,all kongs"})
SEVEN_PAIRS = Common("qidui", ("Seven pairs", "七对", "七対子"), [need.SEVEN_PAIRS],
    later("Seven pairs and no meld; four alike may be two of the pairs."),
    ["1144m2277p3399s6s+6s", "1144m2277p3399s6s+6s seven-pairs:4", "114477m2255p99p6p+6p"],
    names={"hongkong": ("Seven pairs", "七对子", "七対子"), "mcr": ("Seven Pairs", "七对", "七対")},
    aliases={"hongkong": "七对,呖咕呖咕", "sichuan": "七对子,七小对,小七对,暗七对,巧七对",
        "hangzhou": "七对子,七小对,小七对"}, allows="seven-pairs")
THIRTEEN_ORPHANS = Common("shisanyao", ("Thirteen orphans", "十三幺", "十三幺"), [need.THIRTEEN_ORPHANS],
    later("One of every 1, 9, wind and dragon, and a second of any of them."), ["19m19p19s1234566z+7z"],
    names={"mcr": ("Thirteen Orphans", "十三幺", "十三幺")}, aliases={"hongkong": "十三幺九,国士无双"},
    allows="orphans")
NINE_GATES = Common("jiulian", ("Nine gates", "九莲宝灯", "九蓮宝燈"), need.NINE_GATES,
    later("1112345678999 of one suit and any other tile of it, with no meld, on any wait."), ["1112345678999m+5m"],
    names={"hongkong": ("Nine gates", "九子连环", "九子連環"), "mcr": ("Nine Gates", "九莲宝灯", "九蓮宝燈")},
    aliases={"hongkong": "九莲宝灯,九连宝灯"})

# Which tiles

HALF_FLUSH = Common("hunyise", ("Half flush", "混一色", "混一色"), need.HALF_FLUSH,
    later("Use tiles of one suit, together with winds or dragons."),
    ["[123m] 456m78m333z44z+9m", "[123m] 234m456m78m333z44z+9m"], names={"mcr": ("Half Flush", "混一色", "混一色")},
    aliases={"hongkong": "混色,mixed one suit,semi-pure", "taiwan": "凑一色,混色,mixed one suit"})
FULL_FLUSH = Common("qingyise", ("Full flush", "清一色", "清一色"), need.FULL_FLUSH,
    later("Every tile is of one suit, with no winds or dragons."),
    ["[777p] 123p345p45p99p+6p", "[123p] 234p345p777p67p99p+8p"], names={"mcr": ("Full Flush", "清一色", "清一色")},
    aliases={"hongkong": "all one suit,pure hand", "taiwan": "all one suit", "sichuan": "清色,chinitsu,one suit"})
ALL_SIMPLES = Common("zhongzhang", ("All simples", "中张", "中張"), [need.ALL_SIMPLES],
    later("Only tiles from 2 to 8: no 1s, 9s or honours."),
    ["[777m] 234m456p67p22p+8p zhongzhang:on", "[234m] [888m] 345p45s22p+6s"],
    names={"mcr": ("All Simples", "断幺", "断幺")}, aliases={"sichuan": "断幺九,断幺,tanyao"})
TERMINALS_AND_HONOURS = Common("hunyaojiu", ("Terminals and honours", "混幺九", "混幺九"), need.TERMINALS_AND_HONOURS,
    later("Only 1s, 9s and honours, with both suit tiles and honours among them."), ["[111m] [999p] 333z99s44z+9s"],
    names={"hongkong": ("Terminals and honours", "花幺", "花幺"),
        "mcr": ("All Terminals and Honors", "混幺九", "混幺九")},
    aliases={"hongkong": "花幺九,混幺九,混老头,mixed orphans"})
ALL_TERMINALS = Common("qingyaojiu", ("All terminals", "清幺九", "清幺九"), [need.ALL_TERMINALS],
    later("Every tile is a 1 or a 9 of a suit, with no honours."), ["[111m] [999p] 111s99s11p+9s"],
    names={"mcr": ("All Terminals", "清幺九", "清幺九")}, aliases={"hongkong": "清幺,全幺九,清老头"})
ALL_HONOURS = Common("ziyise", ("All honours", "字一色", "字一色"), [need.ALL_HONOURS],
    later("Every tile is a wind or a dragon."), ["[111z] [333z] 555z66z44z+6z", "[111z] [222z] [555z] 333z66z77z+6z"],
    names={"mcr": ("All Honors", "字一色", "字一色")},
    aliases={"hongkong": "全番子,all honors", "taiwan": "all honors"})

# Winds and dragons

SEAT_WIND = Common("seat-wind", ("Seat wind", "门风", "門風"), [need.SEAT_WIND],
    later("Three or four of the wind of your own seat."),
    ["[222z] 123m456p78s99p+9s seat:S", "[222z] 123m456p78s99p+9s seat:S tsumo", "[222z] 123m678m456p78s99p+9s seat:S"],
    names={"mcr": ("Seat Wind", "门风刻", "門風刻")},
    aliases={"hongkong": "自风,位风,本门风,own wind", "taiwan": "门风台,门风刻,自风,风位,正风"})
ROUND_WIND = Common("round-wind", ("Round wind", "圈风", "圏風"), [need.ROUND_WIND],
    later("Three or four of the wind of the round being played."),
    ["[111z] 123m456p78s99p+9s round:E", "[111z] 123m456p78s99p+9s round:E tsumo",
        "[111z] 123m678m456p78s99p+9s round:E"], names={"mcr": ("Prevalent Wind", "圈风刻", "圏風刻")},
    aliases={"hongkong": "场风,prevailing wind", "taiwan": "圈风台,圈风刻,场风,风圈,prevailing wind"})
DRAGON_PUNG = Common("dragon", ("Dragon pung", "三元牌", "三元牌"), [need.DRAGON_PUNGS],
    later("Three or four of one dragon; each such set counts."),
    ["[777z] 123m456p78s99p+9s", "[777z] 123m456p78s99p+9s tsumo", "[777z] 123m678m456p78s99p+9s"], most=3,
    names={"mcr": ("Dragon Pung", "箭刻", "箭刻")},
    aliases={"hongkong": "箭刻,箭牌,中发白,红中,发财,白板,dragons",
        "taiwan": "三元台,三元刻,箭刻,中发白,红中,青发,发财,白板,白皮,dragons"})
LITTLE_THREE_DRAGONS = Common("xiaosanyuan", ("Little three dragons", "小三元", "小三元"), need.LITTLE_THREE_DRAGONS,
    later("Three or four each of two dragons, and a pair of the third."),
    ["[555z] 666z77z123m45p+6p", "[555z] 666z77z123m789s45p+6p"],
    names={"mcr": ("Little Three Dragons", "小三元", "小三元")},
    aliases={"hongkong": "细三元,small dragons,small three dragons", "taiwan": "small three dragons"})
BIG_THREE_DRAGONS = Common("dasanyuan", ("Big three dragons", "大三元", "大三元"), need.BIG_THREE_DRAGONS,
    later("Three or four each of the white, green and red dragons."),
    ["[555z] [666z] 777z23m99p+4m", "[555z] [666z] 777z789s23m99p+4m"],
    names={"mcr": ("Big Three Dragons", "大三元", "大三元")}, aliases={"hongkong": "great dragons"})
LITTLE_FOUR_WINDS = Common("xiaosixi", ("Little four winds", "小四喜", "小四喜"), need.LITTLE_FOUR_WINDS,
    later("Three or four each of three winds, and a pair of the fourth."),
    ["[111z] [222z] 333z44z45p+6p", "[111z] [222z] 333z44z789s45p+6p"],
    names={"mcr": ("Little Four Winds", "小四喜", "小四喜")},
    aliases={"hongkong": "细四喜,small winds,small four winds", "taiwan": "small four winds"})
BIG_FOUR_WINDS = Common("dasixi", ("Big four winds", "大四喜", "大四喜"), need.BIG_FOUR_WINDS,
    later("Three or four each of East, South, West and North."),
    ["[111z] [222z] 333z444z5p+5p", "[111z] [222z] 333z444z78s55p+9s"],
    names={"mcr": ("Big Four Winds", "大四喜", "大四喜")}, aliases={"hongkong": "great winds"})

# How the hand was won

SELF_DRAWN = Common("zimo", ("Self-draw", "自摸", "自摸"), [need.SELF_DRAWN], later("Draw the winning tile yourself."),
    ["[123m] 456p777s23s99p+4s tsumo", "[123m] 456p789s23s99p+4s tsumo", "[123m] 678m456p777s23s99p+4s tsumo",
        "[777m] 123m456p78p22p+9p tsumo self-draw-adds:fan"], spoken=True, implies=SELF_DRAW,
    names={"mcr": ("Self-Drawn", "自摸", "自摸")}, aliases={"hongkong": "self-pick,zi mo", "sichuan": "自摸加番"})
NO_OPEN_MELD = Common("menqing", ("No open meld", "门清", "門清"), [NOTHING_CALLED],
    later("Win without calling a chow, pung or kong; a concealed kong is allowed."),
    ["123m456p777s23s99p+4s", "123m678m456p777s23s99p+4s", "123m777m456p78p22p+9p menqing:on",
        "123m456p789s23s99p+4s concealed:on"],
    names={"taiwan": ("Concealed hand", "门清", "門清"), "sichuan": ("Concealed hand", "门清", "門清"),
        "hongkong": ("Concealed hand", "门前清", "門前清")},
    aliases={"taiwan": "门前清", "sichuan": "门前清", "hongkong": "门清,mun cing"})
REPLACEMENT_TILE = Common("rinshan", ("Replacement tile", "杠上开花", "槓上開花"), [said(RINSHAN)],
    later("Win on the tile that you draw after making a kong."),
    ["[123m] (7777p) 456s23s99p+4s rinshan", "(7777s) [123m] 678m456p23s99p+4s rinshan",
        "(7777m) 123m456p78p22p+9p rinshan", "(7777s) 123m456p2s5m99p+4s wild:5m rinshan"], spoken=True,
    implies=RINSHAN.true,
    names={"sichuan": ("Replacement tile", "杠上花", "槓上花"), "hangzhou": ("Replacement tile", "杠开", "槓開"),
        "tongxiang": ("Replacement tile", "杠开", "槓開"),
        "mcr": ("Out with Replacement Tile", "杠上开花", "槓上開花")},
    aliases={"hongkong": "杠上自摸,杠上花,杠开,杠摸", "taiwan": "杠上自摸,杠上花,杠开,花上自摸",
        "sichuan": "杠上开花,杠开,杠花,gangkai", "hangzhou": "杠上开花,杠上花,杠头开花,rinshan"})
ROBBING_A_KONG = Common("chankan", ("Robbing a kong", "抢杠胡", "搶槓胡"), [said(CHANKAN)],
    later("Win on the tile that another player adds to a pung to make a kong."),
    ["[123m] 777p678s23s99p+4s chankan from:W", "[123m] 456p678s23s99p+4s chankan from:W",
        "[123m] 678m456p777s23s99p+4s chankan from:W", "[777m] 123m456p78p22p+9p chankan from:W"], spoken=True,
    implies=CHANKAN.true,
    names={"hongkong": ("Robbing a kong", "抢杠", "搶槓"), "taiwan": ("Robbing a kong", "抢杠", "搶槓"),
        "sichuan": ("Robbed kong", "抢杠", "搶槓"), "mcr": ("Robbing the Kong", "抢杠和", "搶槓和")},
    aliases={"hongkong": "抢杠糊,robbing the kong", "taiwan": "抢杠胡,robbing the kong",
        "sichuan": "抢杠胡,qianggang"})
LAST_DRAW = Common("haitei", ("Last tile drawn", "海底捞月", "海底撈月"), [said(WALL_END), need.SELF_DRAWN],
    later("Win by drawing the last tile of the wall."),
    ["[123m] 777p456s23s99p+4s wall-end tsumo", "[123m] 678m456p777s23s99p+4s wall-end tsumo"], spoken=True,
    implies=WALL_END.true + SELF_DRAW,
    names={"hongkong": ("Last tile", "海底捞月", "海底撈月"), "taiwan": ("Last tile", "海底捞月", "海底撈月"),
        "mcr": ("Last Tile Draw", "妙手回春", "妙手回春")},
    aliases={"hongkong": "海底,海底自摸,海底摸月", "taiwan": "海底自摸,海底摸月,海底"})
LAST_DISCARD = Common("houtei", ("Last discard", "河底捞鱼", "河底撈魚"), [said(WALL_END), need.DISCARDED],
    later("Win on the last discard, after the wall has run out."),
    ["[123m] 678m456p777s23s99p+4s wall-end from:W", "[123m] [555p] 345s67p44z+8p wall-end"], spoken=True,
    implies=WALL_END.true + ON_DISCARD, names={"mcr": ("Last Tile Claim", "海底捞月", "海底撈月")},
    aliases={"taiwan": "河底,海底捞鱼"})
TREASURE_DRAWN = Common("mobao", ("Drew the treasure", "摸宝", "摸宝"), [chinese.TREASURE_DRAWN],
    later("When ready, draw the treasure tile, which stands for any tile that you need."),
    ["[123m] 555p789s45s99p+2p tsumo bao:2p"], implies=SELF_DRAW)
HEAVENLY_HAND = Common("tianhu", ("Heavenly hand", "天胡", "天胡"), [said(TENHOU)],
    later("As the dealer, be dealt a hand that is already complete."),
    ["123m456p777s23s99p+4s tenhou", "123m678m456p777s23s99p+4s tenhou", "123m777m456p78p22p+9p tenhou tiandihu:on",
        "123m456p777s23s99p+4s wild:5m tenhou"], spoken=True, implies=TENHOU.true,
    names={"hongkong": ("Heavenly hand", "天糊", "天糊"), "mcr": ("Heavenly Hand", "天和", "天和")})
FIRST_DRAW = Common("dihu", ("Earthly hand", "地胡", "地胡"), [said(CHIIHOU)],
    later("As a non-dealer, win on your first draw, before anyone has called."),
    ["123m456p777s23s99p+4s chiihou", "123m678m456p777s23s99p+4s chiihou"], spoken=True, implies=CHIIHOU.true,
    names={"hongkong": ("Human hand", "人糊", "人糊"), "mcr": ("Earthly Hand", "地和", "地和")})
DEALERS_FIRST_DISCARD = Common("renhu", ("Human hand", "人胡", "人胡"), [said(RENHOU), FROM_THE_DEALER],
    later("Win on the dealer's very first discard."), ["123m456p777s23s99p+4s renhou from:E"], spoken=True,
    implies=RENHOU.true + FROM.being(DEALER), names={"hongkong": ("Earthly hand", "地糊", "地糊")})
BEFORE_FIRST_DRAW = Common("renhu", ("Human hand", "人胡", "人胡"), [said(RENHOU)],
    later("As a non-dealer, win on a discard before your first draw."),
    ["123m678m456p777s23s99p+4s renhou from:E", "123m555p345s67p44z+8p renhou"], spoken=True, implies=RENHOU.true,
    names={"mcr": ("Human Hand", "人和", "人和")})
# fmt: on
