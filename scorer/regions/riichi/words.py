"""The words of riichi."""

from scorer.model.facts import Fact
from scorer.model.phrases import later
from scorer.notation.values import COUNT, COUNT_OR_TILES, SEAT, TILES, choice
from scorer.notation.words import ASKS_FU, CHANKAN, LATER_TURN, AnyWord, Flag, Word
from scorer.regions.riichi.payouts import PAYOUT, Payout, implied_by

Tiles = tuple[int, ...]

LIMIT = Fact[str | None]("limit", None)
IS_CLOSED = Fact[bool | None]("closed", None)


def _limit(name: str, aliases: str) -> Flag:
    return Flag(name, later("in place of the tiles: a limit"), aliases, LIMIT.being(name), "value")


# fmt: off
RIICHI = Flag("riichi", later("declared riichi"), "立直 リーチ", LATER_TURN)
DOUBLE_RIICHI = Flag("double-riichi", later("declared riichi on the first turn"), "双立直 两立直 ダブルリーチ ダブリー",
                     RIICHI.true)
IPPATSU = Flag("ippatsu", later("won within a turn of riichi"), "一发")
IND = Word[Tiles]("ind", later("the dora indicators"), "指示牌 宝牌指示牌 ドラ表示牌", TILES, (), "visible tiles")
URA_IND = Word[Tiles]("uraind", later("the ura dora indicators"), "里宝指示牌 里ドラ表示牌", TILES, (), "visible tiles")
DORA = Word[int | Tiles]("dora", later("the dora themselves, or a count"), "宝牌 悬赏牌 ドラ", COUNT_OR_TILES, 0,
                         "tiles", adds_up=True)
URA = Word[int | Tiles]("ura", later("the ura dora themselves, or a count"), "里宝 里宝牌 里ドラ", COUNT_OR_TILES, 0,
                        "tiles", adds_up=True)
AKA = Word("aka", later("a count of red fives"), "赤 赤ドラ 赤宝牌", COUNT, 0, adds_up=True)
HONBA = Word("honba", later("repeat counters on the table"), "本场", COUNT, 0)
STICKS = Word("sticks", later("riichi sticks that the winner collects"), "供托 供託 立直棒", COUNT, 0)
PAO = Word[int | None]("pao", later("the seat that is liable"), "包 包牌", SEAT, None, "losers")
DISCARDS = Word[Tiles]("discards", later("the winner's own discards, for furiten"), "舍牌 捨牌 牌河", TILES, (),
                       "visible tiles")
ROBBED = Word("chankan", later("robbed a concealed kong"), "抢杠", choice("concealed"), "", implies=CHANKAN.true)
HAN = Word[int | None]("han", later("in place of the tiles: the han, as in 3han"), "番 翻", COUNT, None, "value")
FU = Word[int | None]("fu", later("in place of the tiles: the fu, as in 40fu"), "符", COUNT, None, "value")
YAKUMAN_COUNT = Word("yakuman", later("in place of the tiles: several yakuman, as in 2yakuman"), "役满 倍役满", COUNT,
                     1, "value", LIMIT.being("yakuman"))
POINTS = Word[Payout | None]("points", later("in place of the tiles: the payment, before honba and sticks"), "点数",
                             PAYOUT, None, "value", derive=implied_by)
MENZEN = Flag("menzen", later("the hand has no open meld"), "门清 门前清 メンゼン", IS_CLOSED.being(True))
OPEN = Flag("open", later("the hand has an open meld"), "副露", IS_CLOSED.being(False))
YAKUHAI = Word("yakuhai", later("with `as:`, han from value honours that are not named"), "役牌", COUNT, 0,
               adds_up=True)
KITA = Word("kita", later("Norths set aside"), "拔北 抜きドラ", COUNT, 0, adds_up=True)

WORDS: tuple[AnyWord, ...] = (
    RIICHI, DOUBLE_RIICHI, IPPATSU, IND, URA_IND, DORA, URA, AKA, HONBA, STICKS, PAO, DISCARDS, ROBBED, HAN, FU,
    _limit("mangan", "满贯"), _limit("haneman", "跳满"), _limit("baiman", "倍满"), _limit("sanbaiman", "三倍满"),
    _limit("yakuman", "役满"), YAKUMAN_COUNT, POINTS, MENZEN, OPEN, YAKUHAI, ASKS_FU,
)
# fmt: on
