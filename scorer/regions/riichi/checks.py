"""Words that cannot be true of a riichi hand."""

from collections.abc import Mapping
from typing import Any

from scorer.errors import HandError
from scorer.hand import KONGS, Win
from scorer.notation.words import FIRST_TURN_WINS
from scorer.regions.riichi.points import base_points, limit_name
from scorer.rules.refusals import conflict, not_both
from scorer.text.language import tr
from scorer.tiles import EAST, FIVES, KIND, WHITE

_MOST_INDICATORS = 5
_NEVER_TOGETHER = (("ippatsu", "rinshan"), ("rinshan", "wall-end"), ("chankan", "wall-end"))
_RARE_WORDS = frozenset(["ippatsu", "wall-end", "dora", "ura", "aka", "discards"])


def check_words(win: Win, dora_after: tuple[int, ...]) -> None:
    facts = win.facts
    if "riichi" in facts:
        if not win.closed:
            raise conflict(tr("Riichi needs a hand with no open meld. A concealed kong is written (1111p)."))
    elif "ippatsu" in facts or "uraind" in facts or "ura" in facts:
        word = next(word for word in ("ippatsu", "uraind", "ura") if word in facts)
        raise conflict(tr("`{word}` needs `riichi`. Add that, or take this out.", word=word))
    if len(facts.get("ind", ())) > _MOST_INDICATORS or len(facts.get("uraind", ())) > _MOST_INDICATORS:
        raise conflict(tr("There are at most five indicators of each kind."))
    if _RARE_WORDS.isdisjoint(facts):
        return
    for one, other in _NEVER_TOGETHER:
        if one in facts and other in facts:
            raise not_both(one, other)
    if "discards" in facts and not FIRST_TURN_WINS.isdisjoint(facts):
        raise conflict(tr("A win on the first turn comes before any discard. Take out `discards:`."))
    for indicators, named in (("ind", "dora"), ("uraind", "ura")):
        if indicators in facts and named in facts:
            shown = sorted(dora_after[tile] for tile in facts[indicators])
            if isinstance(facts[named], int) or shown != [KIND[tile] for tile in facts[named]]:
                raise conflict(tr("Give either `{one}:` or `{other}:`, not both.", one=indicators, other=named))
    if "aka" in facts and win.tiles:
        if any(win.held[42:]):
            raise conflict(tr("The hand already shows its red fives as 0. Take out `aka:`."))
        if facts["aka"] > sum(win.held[five] for five in FIVES):
            raise conflict(tr("`aka:` counts more red fives than the hand has fives."))


def check_liability(win: Win, options: Mapping[str, Any]) -> None:
    if win.tiles:
        kongs = sum(meld.kind in KONGS for meld in win.melds)
        liable = (
            min(win.held[WHITE:34]) >= 3 or min(win.held[EAST:WHITE]) >= 3 or (kongs == 4 and options["pao-four-kongs"])
        )
    else:
        liable = win.facts.get("limit") == "yakuman"
    if not liable:
        raise conflict(
            tr("`pao:` is for big three dragons, big four winds or a stated yakuman (four kongs by option).")
        )


def check_stated(win: Win, options: Mapping[str, Any]) -> None:
    han, fu, limit = (win.facts.get(key) for key in ("han", "fu", "limit"))
    if han == 0 or win.facts.get("yakuman-count") == 0:
        raise conflict(tr("A win has at least 1 han."))
    if fu is not None and fu != 25 and (fu % 10 or not 20 <= fu <= 170):
        raise conflict(tr("Fu are 20, 25, or 30 to 170 in tens. Round {fu} up to the next ten.", fu=fu))
    if fu == 20 and (win.discarder is not None or han == 1):
        raise conflict(tr("20 fu is a self-drawn pinfu, so it needs `tsumo` and 2 han. An open hand has 30 fu."))
    if fu == 25 and han is not None and han < (3 if win.discarder is None else 2):
        raise conflict(tr("25 fu is seven pairs, so it needs 2 han, or 3 on a self-draw."))
    if limit and han:
        # 3 or 4 han can be mangan without the fu being said.
        reached = base_points(han, fu or (70 if han > 2 else 30), options)[1]
        if reached != limit:
            raise conflict(tr("{han} han is not {limit}. Give only one of them.", han=han, limit=limit_name(limit)))
    if not limit and han is None:
        raise HandError("missing", tr("Fu need their han, as in `3han 40fu`."))
    if not limit and han is not None and han < 5 and fu is None:
        raise HandError("missing", tr("Under 5 han the fu matter. Add them, as in `{han}han 30fu`.", han=han))
