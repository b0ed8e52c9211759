"""Riichi for learners: its charts and drills, and what a right answer is."""

from collections.abc import Iterable
from operator import attrgetter

from scorer.model.facts import Facts
from scorer.model.phrases import later
from scorer.notation.words import ASKS_FU
from scorer.regions.riichi.points import LIMITS
from scorer.regions.riichi.slips import slips
from scorer.regions.riichi.words import DISCARDS, FU, HAN, LIMIT, RIICHI, YAKUMAN_COUNT
from scorer.regions.riichi.yaku import ANY_YAKUHAI
from scorer.rules.base import Value
from scorer.rules.teaching import RARE_WINS, Chart, Teaching, Topic, glossary_in


def _charts(seat: str, by_han: str, by_limit: str) -> Iterable[Chart]:
    yield Chart(by_han, [f"{fu}fu" for fu in (20, 25, *range(30, 120, 10))], seat, ["1han", "2han", "3han", "4han"])
    yield Chart(by_limit, list(reversed(LIMITS)), seat)


def _has_telling_fu(value: Value) -> bool:
    """Worth asking where the sets or the wait earn some, or where less than 30 is the trap."""
    return bool(value.fu and (value.fu < 30 or any(item.sets for item in value.fu_items)))


def _is_stated_rightly(stated: Facts, value: Value, alone: bool) -> bool:
    if (limit := stated[LIMIT]) and (limit, LIMITS[limit][1] * stated[YAKUMAN_COUNT]) != (value.limit, value.base):
        return False
    # Where fu do not count they may be added to an answer, but are no answer on their own.
    same_fu = stated[FU] in (None, value.fu) or (value.fu is None and not (alone and len(stated) == 1))
    return same_fu and stated[HAN] in (None, value.fan)


TEACHING = Teaching(
    (
        *_charts("non-dealer", later("Non-dealer: on a discard (self-drawn)"), later("Non-dealer: limits")),
        *_charts("dealer", later("Dealer: on a discard (self-drawn)"), later("Dealer: limits")),
    ),
    (
        *((0.5, "riichi"), (0.1, "riichi ippatsu"), (0.003, "double-riichi")),
        *((1, "ind:{indicators}"), (0.15, "riichi uraind:{ura}"), *RARE_WINS),
    ),
    [Topic("fu", later("How many fu has each hand? Answer as in `40fu`."), ASKS_FU, attrgetter("fu"), _has_telling_fu)],
    slips,
    later("Answer as in `5200`, `1300/2600`, `4000all` or `3han 40fu 5200`."),
    _is_stated_rightly,
    DISCARDS,
    (RIICHI,),
    glossary=glossary_in("riichi"),
    families={ANY_YAKUHAI: ("haku", "hatsu", "chun", "seat-wind", "round-wind")},
    in_answers={
        "13han": "yakuman",  # 数え役満, which may have more
        "dora": "as:dora|aka-dora|ura-dora|kita",
        "yakuhai": "as:yakuhai|haku|hatsu|chun|seat-wind|round-wind",
    },
)
