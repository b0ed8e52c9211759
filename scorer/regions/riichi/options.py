"""The options of riichi: those of a hand, then those of a whole game."""

from typing import Literal

from scorer.model.phrases import later
from scorer.notation.values import COUNT, SWITCH, choice, numbers
from scorer.rules.options import AnyOption, Option, false_win

_UMA = numbers("20,10", later("the bonus for first and second place, such as {example}"), lambda uma: len(uma) <= 2)

RED_FIVES = Option("red-fives", True, SWITCH, later("each suit has a red five"))
OPEN_TANYAO = Option("open-tanyao", True, SWITCH, later("an open hand may have tanyao"))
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
UMA = Option[tuple[int, ...]](
    "uma", (20, 10), _UMA, later("the bonus for first and second place, which the last places pay")
)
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
    UMA, TIES, THREE_WAY, LEFTOVER_STICKS, ROUND_RESULTS,
)
OPTIONS: tuple[AnyOption, ...] = (
    RED_FIVES, OPEN_TANYAO, KIRIAGE, KAZOE, DOUBLE_YAKUMAN, STACK_YAKUMAN, DOUBLE_WIND_FU, RENHOU_MANGAN, ROB_CONCEALED,
    PAO_COVERS, PAO_HONBA, PAO_FOUR_KONGS, *OF_A_GAME,
)
# fmt: on
