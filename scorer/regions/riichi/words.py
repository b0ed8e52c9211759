"""The words and options of riichi."""

from scorer.notation.values import COUNT, COUNT_OR_TILES, SEAT, SWITCH, TILES, choice, numbers, or_word
from scorer.notation.words import CHANKAN, LATER_TURN, Word
from scorer.rules.declarations import Option
from scorer.text.language import later

RIICHI = (("riichi", True), *LATER_TURN)


def _limit(name: str, aliases: str) -> Word:
    return Word(name, later("in place of the tiles: a limit"), aliases, implies=(("limit", name),), role="value")


WORDS = (
    Word("riichi", later("declared riichi"), "立直 リーチ", implies=LATER_TURN),
    Word(
        "double-riichi",
        later("declared riichi on the first turn"),
        "双立直 两立直 ダブルリーチ ダブリー",
        implies=RIICHI,
    ),
    Word("ippatsu", later("won within a turn of riichi"), "一发"),
    Word("ind", later("the dora indicators"), "指示牌 宝牌指示牌 ドラ表示牌", TILES, role="visible tiles"),
    Word("uraind", later("the ura dora indicators"), "里宝指示牌 里ドラ表示牌", TILES, role="visible tiles"),
    Word("dora", later("the dora themselves, or a count"), "宝牌 悬赏牌 ドラ", COUNT_OR_TILES, role="tiles"),
    Word("ura", later("the ura dora themselves, or a count"), "里宝 里宝牌 里ドラ", COUNT_OR_TILES, role="tiles"),
    Word("aka", later("a count of red fives"), "赤 赤ドラ 赤宝牌", COUNT),
    Word("honba", later("repeat counters on the table"), "本场", COUNT),
    Word("sticks", later("riichi sticks that the winner collects"), "供托 供託 立直棒", COUNT),
    Word("pao", later("the seat that is liable"), "包 包牌", SEAT, role="losers"),
    Word("discards", later("the winner's own discards, for furiten"), "舍牌 捨牌 牌河", TILES, role="visible tiles"),
    Word("chankan", later("robbed a concealed kong"), "抢杠", choice("concealed"), CHANKAN, fact="robbed"),
    Word("han", later("in place of the tiles: the han, as in 3han"), "番 翻", COUNT, role="value"),
    Word("fu", later("in place of the tiles: the fu, as in 40fu"), "符", COUNT, role="value"),
    _limit("mangan", "满贯"),
    _limit("haneman", "跳满"),
    _limit("baiman", "倍满"),
    _limit("sanbaiman", "三倍满"),
    _limit("yakuman", "役满"),
    Word(
        "yakuman",
        later("in place of the tiles: several yakuman, as in 2yakuman"),
        "役满 倍役满",
        COUNT,
        (("limit", "yakuman"),),
        role="value",
        fact="yakuman-count",
    ),
)
KITA_WORD = Word("kita", later("Norths set aside"), "拔北 抜きドラ", COUNT)

_UMA = numbers("20,10", later("the bonus for first and second place, such as {example}"), lambda uma: len(uma) <= 2)

OPTIONS = (
    Option("red-fives", True, SWITCH, later("each suit has a red five")),
    Option("open-tanyao", True, SWITCH, later("an open hand may have tanyao")),
    Option("kiriage", False, SWITCH, later("1,920 base points count as mangan")),
    Option("kazoe", True, SWITCH, later("13 han is yakuman, not sanbaiman")),
    Option("double-yakuman", False, SWITCH, later("the four special yakuman count twice")),
    Option("stack-yakuman", True, SWITCH, later("different yakuman add up")),
    Option("double-wind-fu", 4, choice(2, 4), later("fu for a pair of both the seat and the round wind")),
    Option("renhou-mangan", False, SWITCH, later("renhou is worth a mangan")),
    Option("rob-concealed", True, SWITCH, later("thirteen orphans may rob a concealed kong")),
    Option("pao-covers", "all", choice("all", "own"), later("liability covers every yakuman, or only its own")),
    Option("pao-honba", "liable", choice("liable", "discarder"), later("who pays the honba on a ron with liability")),
    Option("pao-four-kongs", False, SWITCH, later("four kongs carry liability")),
    Option("winners", 2, choice(1, 2, 3), later("how many may win on one discard")),
    Option(
        "multi-ron-bonus", "first", choice("first", "each"), later("which of several winners take honba and sticks")
    ),
    Option("abortive-draws", True, SWITCH, later("a hand can be aborted")),
    Option("nagashi", True, SWITCH, later("nagashi mangan is paid")),
    Option("busting", True, SWITCH, later("a score below 0 ends the game")),
    Option("extension", True, SWITCH, later("one more wind is played if nobody has the target")),
    Option("dealer-stop", True, SWITCH, later("a leading dealer ends the last round")),
    Option("length", "hanchan", choice("hanchan", "east"), later("two winds, or East only")),
    Option("start", 25000, COUNT, later("each player's score at the start")),
    Option("return", 30000, COUNT, later("the score that results are counted from")),
    Option("target", 30000, COUNT, later("the score that ends the game")),
    Option("uma", (20, 10), _UMA, later("the bonus for first and second place, which the last places pay")),
    Option("ties", "seat", choice("seat", "shared"), later("equal scores rank by seat, or share their places")),
    Option("leftover-sticks", "first", choice("first", "nobody"), later("who takes sticks left at the end")),
    Option("round-results", False, SWITCH, later("scores are rounded to 1,000 for the results")),
    Option(
        "chombo", None, or_word(COUNT, "mangan", None), later("a chombo pays a mangan, or costs this in the result")
    ),
)
