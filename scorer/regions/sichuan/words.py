"""What a line may say under the Sichuan rules."""

from scorer.model.phrases import later
from scorer.notation.values import COUNT, SEATS, SWITCH, TILES, Kind, choice, fold, or_word
from scorer.notation.words import OUT, PASSED, RON, Flag, Word
from scorer.regions.chinese import KongPrices
from scorer.rules.options import Option

_SUIT_NAMES = {
    name: suit for suit, names in enumerate(["m 万 万子", "p 筒 饼 筒子", "s 条 索 条子"]) for name in names.split()
}
_SUIT = Kind("m|p|s", later("one of {example}"), lambda text, _: _SUIT_NAMES[fold(text)], choices=("m", "p", "s"))
_POINTS_OR_OFF = or_word(COUNT, "off", None)._replace(wanted=later("a whole number, such as 16, or off"))

# fmt: off
VOID = Word[int | None]("void", later("the suit that the winner gave up"), "缺 定缺 缺门 打缺", _SUIT, None)
VOID_NAMES = tuple(
    Flag(f"缺{hanzi}", help, aliases, VOID.being(suit))
    for suit, (hanzi, help, aliases) in enumerate([("万", later("gave up characters"), "定缺万"),
                                                   ("筒", later("gave up dots"), "定缺筒 缺饼"),
                                                   ("条", later("gave up bamboo"), "定缺条 缺索")])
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
