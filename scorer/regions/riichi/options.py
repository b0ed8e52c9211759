"""The options of riichi: those of a hand, then those of a whole game."""

from dataclasses import dataclass
from typing import Literal

from scorer.model.phrases import later
from scorer.notation.values import COUNT, SWITCH, Kind, Seats, choice, items, whole_number
from scorer.rules.options import DEALER_STAYS, AnyOption, Option, false_win


@dataclass(frozen=True)
class FloatingUma:
    """A list for each count of players who end at `return` or above: from 1, or with all five from 0."""

    lists: tuple[tuple[int, ...], ...]

    def __str__(self) -> str:
        return "/".join(",".join(map(str, each)) for each in self.lists)

    def with_afloat(self, count: int) -> tuple[int, ...]:
        none = (0,) * len(self.lists[0])
        return (self.lists if len(self.lists) > len(none) else (none, *self.lists, none))[count]


def _read_uma(text: str, _: Seats) -> tuple[int, ...] | FloatingUma:
    lists = tuple(tuple(whole_number(item, signed=True) for item in items(each)) for each in text.split("/"))
    places = len(lists[0])
    if len(lists) == 1 and (places <= 2 or (places <= 4 and not sum(lists[0]))):
        return lists[0]
    if places in (3, 4) and abs(len(lists) - places) == 1 and all(len(n) == places and not sum(n) for n in lists):
        return FloatingUma(lists)
    raise ValueError(text)


_UMA = Kind("20,10", later("two bonuses such as {example}, or one for each place that add up to zero"), _read_uma)

RED_FIVES = Option("red-fives", True, SWITCH, later("each suit has a red five"))
OPEN_TANYAO = Option("open-tanyao", True, SWITCH, later("an open hand may have tanyao"))
IPPATSU_COUNTS = Option("ippatsu-counts", True, SWITCH, later("ippatsu earns a han"), "", "算一发")
URA_COUNTS = Option("ura-counts", True, SWITCH, later("ura dora earn han"), "", "算里宝")
KAN_DORA = Option("kan-dora", True, SWITCH, later("a kong turns up another indicator"), "", "杠宝牌 カンドラ")
KIRIAGE = Option("kiriage", False, SWITCH, later("1,920 base points count as mangan"))
KAZOE = Option("kazoe", True, SWITCH, later("13 han is yakuman, not sanbaiman"))
DOUBLE_YAKUMAN = Option("double-yakuman", False, SWITCH, later("the four special yakuman count twice"))
STACK_YAKUMAN = Option("stack-yakuman", True, SWITCH, later("different yakuman add up"))
DOUBLE_WIND_FU = Option("double-wind-fu", 4, choice(2, 4), later("fu for a pair of both the seat and the round wind"))
RENHOU_MANGAN = Option("renhou-mangan", False, SWITCH, later("renhou is worth a mangan"))
ROB_CONCEALED = Option("rob-concealed", True, SWITCH, later("thirteen orphans may rob a concealed kong"))
PAO_COVERS = Option[Literal["all", "own"]](
    "pao-covers", "all", choice("all", "own"), later("liability covers every yakuman, or only its own")
)
PAO_HONBA = Option[Literal["liable", "discarder"]](
    "pao-honba", "liable", choice("liable", "discarder"), later("who pays the honba on a ron with liability")
)
PAO_FOUR_KONGS = Option("pao-four-kongs", False, SWITCH, later("four kongs carry liability"))
WINNERS = Option("winners", 2, choice(1, 2, 3), later("how many may win on one discard"))
MULTI_RON_BONUS = Option[Literal["first", "each"]](
    "multi-ron-bonus", "first", choice("first", "each"), later("which of several winners take honba and sticks")
)
ABORTIVE_DRAWS = Option("abortive-draws", True, SWITCH, later("a hand can be aborted"))
NAGASHI = Option("nagashi", True, SWITCH, later("nagashi mangan is paid"))
BUSTING = Option("busting", True, SWITCH, later("a score below 0 ends the game"))
EXTENSION = Option("extension", True, SWITCH, later("one more wind is played if nobody has the target"))
DEALER_STOP = Option("dealer-stop", True, SWITCH, later("a leading dealer ends the last round"))
LENGTH = Option[Literal["hanchan", "east"]](
    "length", "hanchan", choice("hanchan", "east"), later("two winds, or East only")
)
START = Option("start", 25000, COUNT, later("each player's score at the start"))
RETURN = Option("return", 30000, COUNT, later("the score that results are counted from"))
TARGET = Option("target", 30000, COUNT, later("the score that ends the game"))
UMA = Option[tuple[int, ...] | FloatingUma](
    "uma",
    (20, 10),
    _UMA,
    later("the bonus for first and second, or for each place; with /, a list each for 1, 2 and 3 players at `return`"),
)
YAKITORI = Option("yakitori", 0, COUNT, later("what a player with no win pays each who has one"), "", "烧鸡 焼き鳥")
SHUUGI = Option("shuugi", 0, COUNT, later("a chip's worth in the results"), "", "筹码价值 ご祝儀")
TIES = Option[Literal["seat", "shared"]](
    "ties", "seat", choice("seat", "shared"), later("equal scores rank by seat, or share their places")
)
THREE_WAY = Option[Literal["even", "hundreds"]](
    "three-way-tie", "even", choice("even", "hundreds"), later("three who tie share evenly, or in hundreds by seat")
)
LEFTOVER_STICKS = Option[Literal["first", "nobody"]](
    "leftover-sticks", "first", choice("first", "nobody"), later("who takes sticks left at the end")
)
ROUND_RESULTS = Option("round-results", False, SWITCH, later("scores are rounded to 1,000 for the results"))
FALSE_WIN = false_win(None, None, formula="mangan")
CHOMBO = FALSE_WIN.amount

# fmt: off
OF_A_GAME: tuple[AnyOption, ...] = (
    WINNERS, MULTI_RON_BONUS, ABORTIVE_DRAWS, NAGASHI, BUSTING, EXTENSION, DEALER_STOP, LENGTH, START, RETURN, TARGET,
    UMA, TIES, THREE_WAY, LEFTOVER_STICKS, ROUND_RESULTS, DEALER_STAYS, YAKITORI, SHUUGI,
)
OPTIONS: tuple[AnyOption, ...] = (
    RED_FIVES, OPEN_TANYAO, KIRIAGE, KAZOE, DOUBLE_YAKUMAN, STACK_YAKUMAN, DOUBLE_WIND_FU, RENHOU_MANGAN, ROB_CONCEALED,
    PAO_COVERS, PAO_HONBA, PAO_FOUR_KONGS, IPPATSU_COUNTS, URA_COUNTS, KAN_DORA, *OF_A_GAME,
)
# fmt: on
