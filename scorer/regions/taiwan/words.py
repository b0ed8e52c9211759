"""Taiwan's own words and options."""

from scorer.model.amounts import Amount
from scorer.model.facts import Fact
from scorer.model.hand import DEALER, Win
from scorer.model.phrases import later
from scorer.notation.values import COUNT, SEAT, SWITCH, Kind, amount_or_zero, or_word
from scorer.notation.words import FAN, PASSED, Flag, Word
from scorer.rules.options import Option

_AMOUNT = Kind("100", later("a number, such as {example}"), lambda text, _: amount_or_zero(text))
_COUNT_OR_OFF = or_word(COUNT, "off", None)._replace(wanted=later("a whole number, or off"))
_READY_FROM = Fact[str]("ready-from", "")  # so that the two words clash

# fmt: off
DI = Option[Amount]("di", 100, _AMOUNT, later("the base of every payment"), "†", "底 底钱")
PER_TAI = Option[Amount]("per-tai", 20, _AMOUNT, later("what each tai adds to a payment"), "†", "每台 台钱")
CAP = Option("cap", None, _COUNT_OR_OFF, later("the most tai, before the dealer's"), aliases="封顶")
STREAK_TAI = Option("streak-tai", 2, COUNT, later("the tai for each time that the dealer has stayed"))
MAX_STREAK = Option("max-streak", None, _COUNT_OR_OFF, later("the streak at which the deal passes in any case"), "†")
EIGHT_PAIRS = Option("eight-pairs", None, _COUNT_OR_OFF, later("the tai for eight pairs, if it may win"), "†")
ANY_FLOWER = Option("any-flower", False, SWITCH, later("every flower is one tai, whoever owns it"), "†", "见花见台")
ANY_WIND = Option("any-wind", False, SWITCH, later("every pung of winds is one tai"), "†", "见风见台")
LEAGUE = Option("league", False, SWITCH, later("the table of the SML league"))

TAI = Word[int | None]("tai", later("in place of the tiles: the tai, as in 5tai"), "台 fan 番", COUNT, None, "value",
                       sets=FAN)
DOOR = Word[int]("door", later("the seat that the dice made East, for seat winds and flowers"), "开门", SEAT, DEALER)
STREAK = Word[int]("streak", later("how many times the dealer has stayed"), "连庄 连庄拉庄", COUNT, 0)
LET_GO = Flag("let-go", later("the same as `passed`, which here bars a self-draw too†"), "过水", PASSED.true)
DITING = Flag("diting", later("declared ready on the first go-round"), "地听 earthly-ready", _READY_FROM.being("turn"))
TIANTING = Flag("tianting", later("declared ready from the deal"), "天听 heavenly-ready", _READY_FROM.being("deal"))
# fmt: on


def own_wind(win: Win) -> int:
    return (win.seat - win.facts[DOOR]) % 4
