"""The kinds of line in a game file beside a win, and those that every game has."""

import re
from typing import Literal, NamedTuple

from scorer.model.facts import Key
from scorer.model.hand import MeldKind
from scorer.model.phrases import later
from scorer.notation.game_lines import LineShape
from scorer.notation.values import SEAT_NAMES, Kind, fold, seat_of
from scorer.notation.words import Word, in_chinese


class MeldForm(NamedTuple):
    """What a line of kongs may hold, as `NAME:call`, `NAME:call@FEEDER` or with its tiles."""

    call: str
    kind: MeldKind | Key
    title: str
    aliases: str
    feeder: Literal["needed", "optional", "none"] = "none"
    has_tiles: bool = True  # if anyone cares to say them
    grows: bool = False  # as in `egg+2`


class LineKind(NamedTuple):
    keyword: str
    shape: LineShape
    title: str = ""  # on the sheet
    advice: str = ""  # for a line of another shape
    words: tuple[Key, ...] = ()  # what it may say
    choices: tuple[str, ...] = ()  # for its second field, where that is no player
    aliases: str = ""
    is_play: bool = True  # part of a deal, as a correction is not
    is_a_hand: bool = True  # or else it has a row on the sheet, but the same hand goes on
    is_usual: bool = False  # enough to be in sight on a page
    may_follow_end: bool = False
    forms: tuple[MeldForm, ...] = ()  # of a line of kongs

    def __format__(self, spec: str) -> str:
        return in_chinese(self.keyword, *self.aliases.split())


def _read_deal(text: str, _: object) -> tuple[int, int]:
    if not (found := re.fullmatch("(.+?)-?([1-8一二三四])局?", fold(text))):
        raise ValueError(text)
    return seat_of(found[1], SEAT_NAMES), int(found[2].translate(str.maketrans("一二三四", "1234")))


_A_DEAL = Kind("S2", later("a wind and a number, such as {example}"), _read_deal)
DEAL = Word[tuple[int, int] | None]("round", later("the round, and the deal within it"), "圈风 场风 局", _A_DEAL, None)

# fmt: off
DRAW = LineKind("draw", "win", later("Draw"), aliases="流局", is_usual=True)
FALSE_WIN = LineKind("chombo", "one_name", later("False win"), later("`chombo` takes one name, as in `chombo NAME`."),
                     aliases="诈糊 詐糊 诈胡 詐胡 诈和 詐和")
CONCEALED_KONG = MeldForm("ankan", "concealed-kong", later("Concealed kong"), "暗杠 下雨 アンカン")
ADDED_KONG = MeldForm("addkan", "added-kong", later("Added kong"), "补杠 加杠 巴杠 弯杠 カカン", "optional")
FED_KONG = MeldForm("kan", "kong", later("Kong from a discard"), "明杠 直杠 点杠 大明杠 ミンカン", "needed")
KONG_FORMS = (CONCEALED_KONG, ADDED_KONG, FED_KONG)
KONG = LineKind("kong", "kongs", later("Kong"),
                later("A kong looks like NAME:ankan, NAME:addkan or NAME:kan@FEEDER, or with tiles NAME:(1111p)."),
                aliases="杠 槓", is_usual=True, forms=KONG_FORMS)
END = LineKind("end", "bare", later("End"), later("`end` stands alone on its line."),
               aliases="结束 結束", is_play=False)
ADJUST = LineKind("adjust", "amounts", later("Correction"),
                  later("A correction looks like `adjust NAME:-1000 NAME:+1000`, with no commas in the numbers."),
                  aliases="调整 調整", is_play=False, may_follow_end=True)
PENALTY = LineKind("penalty", "amounts", later("Penalty"),
                   later("A penalty looks like `penalty NAME:8000`, with no sign and no comma in the number."),
                   aliases="罚分 罰分 罰符 ペナルティ", is_play=False, may_follow_end=True)
RESUME = LineKind("resume", "tally", later("Resumed"),
                  later("`resume` looks like `resume round:S2 NAME:30000 NAME:20000`, with no commas in the numbers."),
                  aliases="续局 續局 再開", is_play=False)
FINAL = LineKind("final", "tally", later("Final scores"),
                 later("`final` takes every score, as in `final NAME:30000 NAME:20000`, with no commas in them."),
                 aliases="终局 終局", is_play=False)
REPLACE = LineKind("replace", "swap", later("Substitute"),
                   later("`replace` takes who leaves and who sits down, as in `replace OLD NEW`."),
                   aliases="换人 換人 交代", is_play=False)
PAID = LineKind("paid", "handover", later("Paid"),
                later("A payment looks like `paid PAYER PAYEE 20`, or `paid PAYER table 20` for the pot."),
                aliases="已付 付款 支払", is_play=False, may_follow_end=True)
OWN_FEE = LineKind("fee", "amounts", later("Table fee"),
                   later("A fee looks like `fee NAME:5`. The fee for the whole table goes on the `game` line."),
                   aliases="台费 台費 檯費 場代", is_play=False, may_follow_end=True)
NET = LineKind("net", "amounts", later("Results as given"),
               later("`net` takes every result, as in `net NAME:+30 NAME:-30`, with no commas in the numbers."),
               aliases="输赢 輸贏 収支", is_play=False)
# fmt: on
MONEY = (PAID, OWN_FEE)  # which leave scores and results alone
IN_EVERY_GAME = (ADJUST, PENALTY, RESUME, FINAL, REPLACE, *MONEY, NET, END)
