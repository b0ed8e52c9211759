"""The words of riichi, and a win stated by what it pays: `points:3900`, `points:1000/2000` or `points:2000all`."""

import re
from functools import cache
from typing import NamedTuple

from scorer.model.facts import Fact, Settings
from scorer.model.hand import DEALER
from scorer.model.phrases import later
from scorer.notation import words as common
from scorer.notation.values import COUNT, COUNT_OR_TILES, SEAT, TILES, Kind, choice
from scorer.notation.words import ASKS_FU, CHANKAN, LATER_TURN, ON_DISCARD, SELF_DRAW, AnyWord, Flag, Word

USUAL_FU = (20, 25, *range(30, 120, 10))
_MOST_ORDINARY_FU = 60
_LIMITS = ((5, 2000), (7, 3000), (10, 4000), (12, 6000), *((13 * times, 8000 * times) for times in range(1, 7)))


class Payout(NamedTuple):
    """What the discarder pays; or on a self-draw, what a non-dealer and then the dealer pay."""

    amounts: tuple[int, ...]
    from_all: bool = False

    def __str__(self) -> str:
        return "/".join(map(str, self.amounts)) + ("all" if self.from_all else "")


class Way(NamedTuple):
    """A value that gives a payout."""

    to_dealer: bool
    han: int  # of a limit, the most
    fu: int
    base: int


@cache
def _ways() -> dict[Payout, list[Way]]:
    counted = [(han, fu, fu << han + 2) for han in range(1, 5) for fu in USUAL_FU if fu << han + 2 < 2000]
    found: dict[Payout, list[Way]] = {}
    for han, fu, base in (*counted, *((han, 0, base) for han, base in _LIMITS)):
        one, two, four, six = (base * times + -base * times % 100 for times in (1, 2, 4, 6))
        payouts = []
        if fu != 20 and (han, fu) != (1, 25):
            payouts += [(Payout((four,)), False), (Payout((six,)), True)]
        if (han, fu) not in ((1, 20), (1, 25), (2, 25)):
            payouts += [(Payout((one, two)), False), (Payout((two,), True), True)]
        for payout, to_dealer in payouts:
            found.setdefault(payout, []).append(Way(to_dealer, han, fu, base))
    return found


def ways_to(payout: Payout, to_dealer: bool) -> list[Way]:
    return [way for way in _ways().get(payout, ()) if way.to_dealer == to_dealer]


def nearest_payouts(payout: Payout, to_dealer: bool) -> list[Payout]:
    alike = (each for each in _ways() if (len(each.amounts), each.from_all) == (len(payout.amounts), payout.from_all))
    payable = (each for each in alike if ways_to(each, to_dealer) and each != payout)
    return sorted(sorted(payable, key=lambda each: abs(sum(each.amounts) - sum(payout.amounts)))[:2])


def _read(text: str) -> Payout:
    if not (found := re.fullmatch(r"([0-9]{1,7})(?:/([0-9]{1,7})|(all))?", text.lower())):
        raise ValueError(text)
    return Payout(tuple(sorted(int(each) for each in found.groups()[:2] if each)), bool(found[3]))


def implied_by(payout: Payout | None) -> Settings:
    assert payout
    if len(payout.amounts) > 1:
        return SELF_DRAW + common.IS_DEALER.being(False)
    only_dealer = payout.from_all or (ways_to(payout, True) and not ways_to(payout, False))  # 11600
    return (SELF_DRAW if payout.from_all else ON_DISCARD) + (common.SEAT.being(DEALER) if only_dealer else ())


def before_honba(text: str, honba: int, players: int) -> str:
    """The payout of an ordinary hand that comes to this once the honba are added, if there is one."""
    amounts, from_all = _read(text)
    each = 100 * honba * (1 if from_all or len(amounts) > 1 else players - 1)
    payout = Payout(tuple(amount - each for amount in amounts), from_all)
    return str(payout) if any(way.fu <= _MOST_ORDINARY_FU for way in _ways().get(payout, ())) else ""


PAYOUT = Kind("3900|1000/2000|2000all", later("a payment, such as {example}"), lambda text, _: _read(text))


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
