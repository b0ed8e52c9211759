"""The table of fan."""

from scorer.model.hand import DEALER
from scorer.model.phrases import later
from scorer.notation import words as word
from scorer.notation.words import SELF_DRAW
from scorer.readings.outline import Outline, at_least
from scorer.regions.chinese_needs import FROM_THE_DEALER
from scorer.regions.hongkong.words import ANY_LAST_TILE, DOUBLE_KONG
from scorer.regions.hongkong_taiwan import flowers
from scorer.regions.hongkong_taiwan.scoring import CHICKEN, NOTHING_ELSE
from scorer.rules import needs as need
from scorer.rules.needs import Need, said
from scorer.rules.patterns import Pattern
from scorer.rules.reasons import Lack
from scorer.rules.view import View
from scorer.text.display import draw
from scorer.text.language import tr


def _discard_won_on(view: View) -> Lack:
    return Lack(tr("It won on a discarded {tile}", tile=draw(view.win.tiles[-1:])))


_NO_MELD = Need(
    later("no meld, not even a concealed kong"),
    lambda view: not view.win.melds,
    outline=Outline(counts={"open": [0], "kongs": [0]}),
)
_NO_KONG = need.counting("kongs", [0], later("no kong"), lambda view: not view.kongs)
_DRAWN_LAST = Need(
    later("a self-draw, unless `any-last-tile` is on"),
    lambda view: view.self_draw or view.options[ANY_LAST_TILE],
    lack=_discard_won_on,
)
_GATES_WAIT = Need(
    later("a self-draw, or 1112345678999 in hand before the winning tile"),
    lambda view: view.self_draw or need.NINE_SIDED.test(view),
    lack=_discard_won_on,
    is_broad=True,
)
_KONG_ON_KONG = said(DOUBLE_KONG).outlined(Outline(counts={"kongs": at_least(2)}))

# fmt: off
ORDINARY = (
    Pattern(CHICKEN, 0, ("Chicken hand", "鸡糊", "鶏糊"), [NOTHING_ELSE], spoken=True, aliases="gai wu,chicken"),
    Pattern("pinghu", 1, ("All chows", "平糊", "平糊"), [need.ALL_CHOWS], aliases="ping wu,common hand,all sequences"),
    Pattern("zimo", 1, ("Self-draw", "自摸", "自摸"), [need.SELF_DRAWN], spoken=True, implies=SELF_DRAW,
            aliases="self-pick,zi mo"),
    Pattern("menqing", 1, ("Concealed hand", "门前清", "門前清"), [_NO_MELD], aliases="门清,mun cing"),
    Pattern("seat-wind", 1, ("Seat wind", "门风", "門風"), [need.SEAT_WIND], aliases="自风,位风,本门风,own wind"),
    Pattern("round-wind", 1, ("Round wind", "圈风", "圏風"), [need.ROUND_WIND], aliases="场风,prevailing wind"),
    Pattern("dragon", 1, ("Dragon pung", "三元牌", "三元牌"), [need.DRAGON_PUNGS], most=3,
            aliases="箭刻,箭牌,中发白,红中,发财,白板,dragons"),
    Pattern("no-flowers", 1, ("No flowers", "无花", "無花"), [flowers.NONE], spoken=True, aliases="冇花,没花"),
    Pattern("seat-flower", 1, ("Own flower", "正花", "正花"), [flowers.SOME, flowers.own(lambda win: win.seat)],
            spoken=True, most=2, aliases="门花,本花,seat flower"),
    Pattern("flower-set", 2, ("Flower set", "一台花", "一台花"), [flowers.SOME, flowers.WHOLE_SETS], spoken=True,
            most=2, aliases="一枱花,一套花,花杠,台花"),
    Pattern("haitei", 1, ("Last tile", "海底捞月", "海底撈月"), [said(word.WALL_END), _DRAWN_LAST], spoken=True,
            implies=word.WALL_END.true + SELF_DRAW, aliases="海底,海底自摸,海底摸月"),
    Pattern("rinshan", 1, ("Replacement tile", "杠上开花", "槓上開花"), [said(word.RINSHAN)], spoken=True,
            implies=word.RINSHAN.true, aliases="杠上自摸,杠上花,杠开,杠摸"),
    Pattern("chankan", 1, ("Robbing a kong", "抢杠", "搶槓"), [said(word.CHANKAN)], spoken=True,
            implies=word.CHANKAN.true, aliases="抢杠糊,robbing the kong"),
    Pattern("hunyaojiu", 1, ("Terminals and honours", "花幺", "花幺"), [need.ALL_PUNGS, *need.TERMINALS_AND_HONOURS],
            aliases="花幺九,混幺九,混老头,mixed orphans"),
    Pattern("pengpeng", 3, ("All pungs", "对对糊", "対対糊"), [need.ALL_PUNGS.or_named("hunyaojiu")], spoken=True,
            aliases="对对,碰碰糊,deoi deoi wu,all triplets,all pongs"),
    Pattern("hunyise", 3, ("Half flush", "混一色", "混一色"), need.HALF_FLUSH, aliases="混色,mixed one suit,semi-pure"),
    Pattern("qingyise", 7, ("Full flush", "清一色", "清一色"), need.FULL_FLUSH, aliases="all one suit,pure hand"),
    Pattern("huahu", 3, ("Seven flowers", "花糊", "花糊"), [flowers.win_at_once("huahu", 7)], implies=SELF_DRAW,
            aliases="七只花,七花,小花糊"),
    Pattern("qidui", 4, ("Seven pairs", "七对子", "七対子"), [need.SEVEN_PAIRS], "menqing", source="‡",
            aliases="七对,呖咕呖咕"),
    Pattern("xiaosanyuan", 5, ("Little three dragons", "小三元", "小三元"), need.LITTLE_THREE_DRAGONS, "dragon",
            aliases="细三元,small dragons,small three dragons"),
    Pattern("dasanyuan", 8, ("Big three dragons", "大三元", "大三元"), need.BIG_THREE_DRAGONS, "dragon",
            aliases="great dragons"),
)
# Limit hands, with the value and the exclusions that each has under `graded`
GRADED_LIMITS = (
    Pattern("sianke", 8, ("Four concealed pungs", "坎坎糊", "坎坎糊"), [need.concealed_pungs(4), _NO_KONG],
            "pengpeng menqing", aliases="四暗刻,刻刻糊,坎坎,间间糊,self triplets"),
    Pattern("xiaosixi", 6, ("Little four winds", "小四喜", "小四喜"), need.LITTLE_FOUR_WINDS, "hunyise",
            aliases="细四喜,small winds,small four winds"),
    Pattern("ziyise", 10, ("All honours", "字一色", "字一色"), [need.ALL_HONOURS], "pengpeng",
            aliases="全番子,all honors"),
    Pattern("qingyaojiu", 10, ("All terminals", "清幺九", "清幺九"), [need.ALL_PUNGS, need.ALL_TERMINALS], "pengpeng",
            aliases="清幺,全幺九,清老头"),
    Pattern("jiulian", 10, ("Nine gates", "九子连环", "九子連環"), [need.ONE_SUIT, _GATES_WAIT, need.GATE_TILES],
            "qingyise menqing", aliases="九莲宝灯,九连宝灯"),
    Pattern("double-kong", 8, ("Kong on kong", "杠上杠", "槓上槓"), [_KONG_ON_KONG], "rinshan zimo", spoken=True,
            implies=DOUBLE_KONG.true, aliases="连杠开花,杠上杠自摸"),
    Pattern("baxian", 8, ("Eight flowers", "大花糊", "大花糊"), [flowers.win_at_once("baxian", 8)], implies=SELF_DRAW,
            aliases="八仙过海,八只花,八花"),
)
FIXED_LIMITS = (
    Pattern("dasixi", 10, ("Big four winds", "大四喜", "大四喜"), need.BIG_FOUR_WINDS, aliases="great winds"),
    Pattern("shibaluohan", 10, ("Four kongs", "十八罗汉", "十八羅漢"), [need.kongs(4)],
            aliases="四杠,四杠子,all kongs"),
    Pattern("shisanyao", 10, ("Thirteen orphans", "十三幺", "十三幺"), [need.THIRTEEN_ORPHANS],
            aliases="十三幺九,国士无双"),
    Pattern("renhu", 10, ("Human hand", "人糊", "人糊"), [said(word.CHIIHOU)], spoken=True, implies=word.CHIIHOU.true),
    Pattern("dihu", 10, ("Earthly hand", "地糊", "地糊"), [said(word.RENHOU), FROM_THE_DEALER], spoken=True,
            implies=word.RENHOU.true + word.FROM.being(DEALER)),
    Pattern("tianhu", 10, ("Heavenly hand", "天糊", "天糊"), [said(word.TENHOU)], spoken=True,
            implies=word.TENHOU.true),
)
# fmt: on
