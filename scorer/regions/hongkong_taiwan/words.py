"""The words and options of both games."""

from scorer.model.facts import Fact
from scorer.model.phrases import later
from scorer.notation import words as word
from scorer.notation.values import SEAT, choice
from scorer.notation.words import Flag, Word
from scorer.rules.options import Option

SHARED_DISCARD = Fact("shared-discard", False)  # a game says so when several win on one

# fmt: off
WORDS = (
    word.FLOWERS,
    Flag("deal-in", word.RON.help, "出铳 放枪 出冲", word.RON.true),
    Word[int | None]("deal-in", word.FROM.help, "出铳 放枪 出冲", SEAT, None, derive=word.FROM.being),
    Flag("tianhu", word.TENHOU.help, "天糊", word.TENHOU.true),
)

TILES = Option("tiles", 144, choice(144, 136), later("the tiles in the set: 136 has no flowers"))
DEALER_STAYS = Option("dealer-stays", "both", choice("both", "win", "never"),
                      later("when the dealer stays: after their win or a draw, after their win only, or never"))
LENGTH = Option("length", "full", choice("full", "hanchan", "east"), later("a game of four round winds, two or one"))
WINNERS = Option("winners", 1, choice(1, 3),
                 later("how many may win on one discard; the discarder alone pays several"), "‡")
# fmt: on
OF_A_GAME = (DEALER_STAYS, LENGTH, WINNERS)

LABELS = {
    "full": later("Full"),
    "hanchan": later("East and South"),
    "east": later("East only"),
    "both": later("Win or draw"),
    "win": later("A win"),
    "never": later("Never"),
}
