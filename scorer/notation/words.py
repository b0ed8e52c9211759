"""What a word is, and the words that every rule set has."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from scorer.hand import DEALER, Facts
from scorer.notation.values import SEAT, WIND, Kind
from scorer.text.language import later


class Word(NamedTuple):
    """A word sets the fact of its own name, to its value or to True, and the facts that it implies."""

    name: str
    help: str
    aliases: str = ""  # separated by spaces; simplified characters stand for traditional ones too
    value: Kind | None = None
    implies: Facts = ()
    derive: Callable[[Any], Facts] | None = None  # facts that depend on the value
    # "tiles" must be in the set; "visible tiles" also use up copies; "losers" cannot name the winner;
    # "value" stands in place of the tiles.
    role: Literal["tiles", "visible tiles", "losers", "value"] | None = None
    fact: str = ""  # where the name is taken by another word


SELF_DRAW: Facts = (("self-draw", True),)
ON_DISCARD: Facts = (("self-draw", False),)
AS_DEALER: Facts = (("seat", DEALER), ("dealer", True))
NON_DEALER: Facts = (("dealer", False),)
FIRST_TURN: Facts = (("first-turn", True),)
LATER_TURN: Facts = (("first-turn", False),)
WALL_END: Facts = (("wall-end", True), *LATER_TURN)
RINSHAN: Facts = (("rinshan", True), *SELF_DRAW, *LATER_TURN)
CHANKAN: Facts = (("chankan", True), *ON_DISCARD)
TENHOU: Facts = (("tenhou", True), *FIRST_TURN, *SELF_DRAW, *AS_DEALER)
CHIIHOU: Facts = (("chiihou", True), *FIRST_TURN, *SELF_DRAW, *NON_DEALER)
RENHOU: Facts = (("renhou", True), *FIRST_TURN, *ON_DISCARD, *NON_DEALER)

FIRST_TURN_WINS = frozenset(["tenhou", "chiihou", "renhou"])

COMMON_WORDS = (
    Word("ron", later("won on a discard"), "discard 荣和 荣胡 点炮 放炮 放冲 放铳 ロン", implies=ON_DISCARD),
    Word("tsumo", later("won on one's own draw"), "self-draw zimo 自摸 ツモ", implies=SELF_DRAW),
    Word(
        "seat",
        later("the winner's seat; East deals"),
        "门风 自风",
        WIND,
        derive=lambda seat: (("dealer", seat == DEALER),),
    ),
    Word("dealer", later("the winner is the dealer"), "庄 庄家 亲家 亲", implies=AS_DEALER),
    Word("non-dealer", later("the winner is not the dealer"), "闲 闲家 子家 子", implies=NON_DEALER),
    Word("round", later("the round wind"), "圈风 场风", WIND),
    Word(
        "from",
        later("who discarded, or whose kong was robbed"),
        "点炮 放炮 放冲 放铳",
        SEAT,
        ON_DISCARD,
        role="losers",
    ),
    Word(
        "rinshan",
        later("won on a kong's replacement tile"),
        "kong-draw 杠开 杠上花 杠上开花 岭上开花",
        implies=RINSHAN,
    ),
    Word("chankan", later("robbed an added kong"), "robbed-kong 抢杠 抢杠胡 抢杠和 qianggang", implies=CHANKAN),
    Word("wall-end", later("the wall was empty"), "海底", implies=WALL_END),
    Word("haitei", later("drew the last tile"), "妙手回春 海底捞月 海底摸月", implies=WALL_END + SELF_DRAW),
    Word("houtei", later("won on the last discard"), "河底捞鱼 河底捞月", implies=WALL_END + ON_DISCARD),
    Word("tenhou", later("the dealer won on the deal"), "heavenly 天和 天胡", implies=TENHOU),
    Word("chiihou", later("a non-dealer won on the first draw"), "earthly 地和 地胡", implies=CHIIHOU),
    Word("renhou", later("a non-dealer won on a discard before drawing"), "human 人和 人胡", implies=RENHOU),
    Word("passed", later("let a winning tile go, and may not yet win on a discard"), "漏胡 振听"),
)
