"""Hong Kong's own words and options."""

from typing import TypeVar

from scorer.model.errors import HandError
from scorer.model.facts import Settings
from scorer.model.hand import DEALER
from scorer.model.phrases import later
from scorer.notation import words as word
from scorer.notation.values import COUNT, SEAT, SWITCH, Kind, Seats, fold, or_word
from scorer.notation.words import Flag, Word
from scorer.rules.options import Option
from scorer.text.language import tr

T = TypeVar("T")

MOST_FAN = 40  # the worth doubles, and soon outgrows any table
_DOUBLINGS = {"half": "half", "半辣上": "half", "full": "full", "辣辣上": "full", "banded": "banded"}


def _fan(text: str, seats: Seats) -> int:
    if (fan := COUNT.read(text, seats)) > MOST_FAN:
        raise HandError("too-large", tr("The worth doubles with the fan, so give at most {most}.", most=MOST_FAN))
    return fan


class _Shorthand(Flag):
    """A table's name for one setting of an option."""

    def __init__(self, name: str, aliases: str, help: str, option: Option[T], value: T) -> None:
        self._setting = option.word.being(value)
        super().__init__(name, help, aliases, role="option")

    def being(self, value: bool) -> Settings:
        return self._setting


_FAN = COUNT._replace(read=_fan)
_FAN_OR_OFF = or_word(COUNT, "off", None)._replace(wanted=later("its value in fan, such as 4, or off"))
_DOUBLING = Kind(
    "half|full|banded",
    later("one of {example}"),
    lambda text, _: _DOUBLINGS[fold(text)],
    choices=("half", "full", "banded"),
)

# fmt: off
CAP = Option("cap", 10, _FAN, later("the most fan, and the value of a limit hand"), aliases="封顶 爆棚")
GRADED = Option("graded", False, SWITCH,
                later("the lesser limit hands have values of their own, and add up; some exclusions are † or ‡"))
CONCEALED = Option("concealed", False, SWITCH, later("a concealed hand counts even with flowers in the set"))
ANY_LAST_TILE = Option("any-last-tile", False, SWITCH, later("the last discard counts as the last tile too"))
SEVEN_PAIRS = Option("seven-pairs", None, _FAN_OR_OFF,
                     later("the fan for seven pairs, if it may win; four alike are two pairs"), "‡")
FLOWERS_QUALIFY = Option("flowers-qualify", True, SWITCH, later("the fan for flowers count towards the minimum"))
DOUBLING = Option("doubling", "half", _DOUBLING, later("how the worth grows past 4 fan"))
DISCARDER_PAYS_ALL = Option("discarder-pays-all", True, SWITCH,
                            later("the discarder pays the whole worth; otherwise half, and the others a quarter each"))
ROB_AS_SELF_DRAW = Option("rob-as-self-draw", True, SWITCH, later("a robbed player pays for a whole self-draw"))

DOUBLE_KONG = Flag("double-kong", later("won on the replacement tile of the second of two kongs running"),
                   "杠上杠 连杠开花 杠上杠自摸", word.RINSHAN.true)
RENHU = Flag("renhu", word.CHIIHOU.help, "人糊", word.CHIIHOU.true)
PAO = Word("pao", later("the seat that is liable, or none"), "包 包自摸", or_word(SEAT, "none", None), None, "losers")
WORDS = (
    Word[int | None]("fan", word.FAN.help, "番 faan", _FAN, None, "value", sets=word.FAN),
    DOUBLE_KONG,
    PAO,
    Flag("let-go", word.PASSED.help, "过水", word.PASSED.true),
    RENHU,
    Flag("dihu", later("won on the dealer's first discard"), "地糊", word.RENHOU.true + word.FROM.being(DEALER)),
    _Shorthand("half-doubling", "半辣上", later("the same as `doubling:half`"), DOUBLING, "half"),
    _Shorthand("full-doubling", "辣辣上", later("the same as `doubling:full`"), DOUBLING, "full"),
    _Shorthand("full-shot", "全铳 全冲", later("the same as `discarder-pays-all:on`"), DISCARDER_PAYS_ALL, True),
    _Shorthand("half-shot", "半铳 半冲", later("the same as `discarder-pays-all:off`"), DISCARDER_PAYS_ALL, False),
)
# fmt: on
