"""Wrong answers, each with one known slip. They are worked from a hand's JSON result, apart from the marking code."""

from collections.abc import Callable
from math import ceil, prod
from random import Random
from typing import Any, NamedTuple

import scorer
from scorer.model.hand import Hand
from scorer.model.results import value_record
from scorer.model.tiles import mpsz
from scorer.notation.words import CHANKAN
from scorer.notation.writer import write
from scorer.regions.riichi.words import IND, KITA, URA_IND
from scorer.scoring.evaluate import Scored, every_value, paid
from scorer.scoring.outcomes import result_of

Item = dict[str, Any]

_NOT_YAKU = ("dora", "ura-dora", "aka-dora", "kita")
_LESS_WHEN_OPEN = ("chanta", "junchan", "ittsu", "sanshoku-doujun", "honitsu", "chinitsu")
_LIMITS = ((13, 8000), (11, 6000), (8, 4000), (6, 3000), (5, 2000))


class Case(NamedTuple):
    hand: Hand
    scored: Scored
    result: Item  # as `--format json` gives it

    @property
    def rules(self) -> str:
        return str(self.result["rules"])

    @property
    def self_draw(self) -> bool:
        return self.scored.win.discarder is None

    @property
    def dealer(self) -> bool:
        return self.scored.win.seat == 0


class Planted(NamedTuple):
    value: str  # the han and fu, the fan or the patterns
    paid: str
    total: float  # 0 for `invalid`
    subject: str = ""  # the pattern that the cause must name
    text: str = ""  # where the problem is not the hand as dealt


def _up(amount: int, step: int) -> int:
    return ceil(amount / step) * step


def riichi_answer(case: Case, han: int, fu: int, swap: bool = False, limits: bool = True, step: int = 100) -> Planted:
    base = fu * 2 ** (han + 2)
    if limits and (han >= 5 or base >= (1920 if case.rules == "mleague" else 2000)):
        base = next((points for least, points in _LIMITS if han >= least), 2000)
        base = min(base, 6000) if case.rules == "mleague" else base
    dealer, others = case.dealer != swap, 2 if case.rules == "sanma" else 3
    one, two, whole = (_up(base * times, step) for times in (1, 2, 6 if dealer else 4))
    if not case.self_draw:
        paid, total = str(whole), whole
    else:
        paid, total = (f"{two}all", two * others) if dealer else (f"{one}/{two}", two + one * (others - 1))
    return Planted(f"{han}han {fu}fu", paid, total)


def _fu_items(case: Case) -> list[Item]:
    return [item for item in case.result["fu_items"] if item["id"] not in ("rounding", "open-minimum")]


def _raw_fu(case: Case) -> int:
    return sum(item["value"] for item in _fu_items(case))


def _with_fu(case: Case, change: int, more_han: int = 0) -> Planted:
    fu = max(_up(_raw_fu(case) + change, 10), 20 if case.scored.win.closed else 30)
    return riichi_answer(case, case.result["fan"] + more_han, fu)


def _with_han(case: Case, change: int) -> Planted:
    return riichi_answer(case, case.result["fan"] + change, case.result["fu"])


def _fu_missed(ending: str) -> "Planter":
    def plant(case: Case, _: Random) -> Planted | None:
        missed = [item["value"] for item in _fu_items(case) if item["id"].endswith(ending)]
        return _with_fu(case, -missed[0]) if missed else None

    return plant


def _fu_added(id: str, fu: int) -> "Planter":
    return lambda case, _: None if any(item["id"] == id for item in _fu_items(case)) else _with_fu(case, fu)


def _ron_pung_concealed(case: Case, _: Random) -> Planted | None:
    (won,) = [each for each in case.result["reading"] if "winning" in each]
    concealed = sum(item["id"].startswith("concealed-") for item in _fu_items(case))
    if won["kind"] != "pung" or case.self_draw:
        return None
    if concealed == 3:
        return Planted("yakuman", *riichi_answer(case._replace(result={"rules": "riichi"}), 13, 30)[1:])
    outer = won["winning"][0] in "19" or won["winning"][1] == "z"
    return _with_fu(case, 4 if outer else 2, 2 if concealed == 2 else 0)  # a third makes sanankou


def _not_rounded(case: Case, rng: Random) -> Planted | None:
    if rng.random() < 0.5:
        return riichi_answer(case, case.result["fan"], case.result["fu"], step=1)
    return riichi_answer(case, case.result["fan"], _raw_fu(case)) if _raw_fu(case) % 10 else None


def _yaku_missed(case: Case, rng: Random) -> Planted:
    yaku = [each for each in case.result["patterns"] if each["id"] not in _NOT_YAKU]
    missed = rng.choice(yaku)
    if len(yaku) == 1:
        return Planted("", "invalid", 0, missed["name"])
    if missed["id"] == "pinfu" and case.self_draw:
        return _with_fu(case, 2, -1)._replace(subject=missed["name"])
    return _with_han(case, -missed["value"])._replace(subject=missed["name"])


def _not_reduced(case: Case, rng: Random) -> Planted | None:
    reduced = [each["name"] for each in case.result["patterns"] if each["id"] in _LESS_WHEN_OPEN]
    return _with_han(case, 1)._replace(subject=rng.choice(reduced)) if reduced and not case.scored.win.closed else None


def _indicator_as_dora(case: Case, _: Random) -> Planted:
    win = case.scored.win
    held = [*win.tiles, *(tile for meld in win.melds for tile in meld.tiles)]
    names = [mpsz([tile]).replace("0", "5") for tile in held] + ["4z"] * win.facts[KITA]
    taken = sum(names.count(mpsz([tile])) for key in (IND, URA_IND) for tile in win.facts[key])
    right = sum(each["value"] for each in case.result["patterns"] if each["id"] in ("dora", "ura-dora"))
    return _with_han(case, taken - right)


def _guest_wind(case: Case, _: Random) -> Planted | None:
    """A pung of a wind that is nobody's is given a han."""
    win = case.scored.win
    guests = [f"{wind + 1}z" for wind in range(4) if wind not in (win.seat, win.round)]
    sets = (each["tiles"] for each in case.result["reading"] if each["kind"] in ("pung", "kong"))
    return _with_han(case, 1) if any(guest in tiles for tiles in sets for guest in guests) else None


def _worse_reading(case: Case, rng: Random) -> Planted | None:
    rules, best = case.scored.rules, case.scored.value
    values = (each for each in every_value(rules, case.scored.win) if not rules.scoring.shortfall(each))
    others = [value_record(result_of(paid(rules, each))) for each in values if each.view.reading != best.view.reading]
    if not others:
        return None
    other = rng.choice(others)
    if case.rules == "mcr":
        return chinese_answer(case, other["patterns"])
    return riichi_answer(case, other["fan"], other["fu"]) if other["fu"] else None


def chinese_answer(case: Case, patterns: list[Item], capped: bool = True) -> Planted:
    fan, ids = sum(each["value"] for each in patterns), " ".join(each["id"] for each in patterns)
    shares = 3 if case.self_draw or CHANKAN in case.scored.win.facts else 1
    if case.rules == "mcr":
        if sum(each["value"] for each in patterns if each["id"] != "flower-tiles") < 8:
            return Planted(f"{fan}fan", "invalid", 0)
        value, total = f"{fan}fan", 24 + fan * (3 if case.self_draw else 1)
    elif case.rules == "jipinghu":
        fan = min(fan, 3) if capped and all(each["value"] < 4 for each in patterns) else fan
        value, total = f"{fan}fan", 2**fan * shares
    elif case.rules == "tongxiang":
        share = prod(each["value"] for each in patterns)
        value, total = ids, shares * (min(share, 16) if capped else share)
    elif case.rules == "harbin":
        value, total = ids, case.result["points"] * 2 ** len(patterns) // 2 ** len(case.result["patterns"])
    else:
        win = case.scored.win
        payers = [seat for seat in range(4) if seat != win.seat]
        owed = [2 ** (fan + (win.discarder in (None, seat)) + (0 in (seat, win.seat))) for seat in payers]
        value, total = ids, sum(min(each, 64) for each in owed)
    return Planted(value, str(total), total)


def _pattern_missed(case: Case, rng: Random) -> Planted | None:
    patterns = case.result["patterns"]
    if not patterns:
        return None
    missed = rng.choice(patterns)
    return chinese_answer(case, [each for each in patterns if each is not missed])._replace(subject=missed["name"])


def _excluded_counted(case: Case, rng: Random) -> Planted | None:
    if not case.result["dropped"]:
        return None
    extra = rng.choice(case.result["dropped"])
    return chinese_answer(case, [*case.result["patterns"], extra])._replace(subject=extra["name"])


def _not_held(case: Case, rng: Random) -> Planted | None:
    """Pinfu on the wrong wait or pair, or tanyao in spite of one 1 or 9."""
    sets, ids = case.result["reading"], [each["id"] for each in case.result["patterns"]]
    outer = sum(each["tiles"].count("1") + each["tiles"].count("9") + 9 * ("z" in each["tiles"]) for each in sets)
    near = [_with_han(case, 1)._replace(subject="Tanyao")] * (outer == 1)
    if case.scored.win.closed and "pinfu" not in ids and sum(each["kind"] == "chow" for each in sets) == 4:
        near.append(riichi_answer(case, case.result["fan"] + 1, 20 if case.self_draw else 30)._replace(subject="Pinfu"))
    return rng.choice(near) if near else None


def _wild_misused(case: Case, rng: Random) -> Planted | None:
    """One tile is swapped for a wild. The learner reads it as the tile that it replaced."""
    wild = rng.choice([kind for kind in range(34) if not case.scored.win.held[kind]])
    tiles = list(case.hand.tiles)
    tiles[rng.randrange(len(tiles))] = wild
    text = f"{write(case.hand._replace(tiles=tuple(tiles)))} wild:{mpsz([wild])}"
    try:
        is_better = scorer.score(text, case.rules).points > case.result["points"]
    except scorer.HandError:
        return None
    return chinese_answer(case, case.result["patterns"])._replace(text=text) if is_better else None


Planter = Callable[[Case, Random], Planted | None]
RIICHI = "riichi mleague sanma"

# The id that `check` should give, the rule sets, and how the slip is planted
PLANTERS: list[tuple[str, str, Planter]] = [
    ("wait-fu-missed", RIICHI, _fu_missed("-wait")),
    ("ron-pung-concealed", RIICHI, _ron_pung_concealed),
    ("closed-ron-missed", RIICHI, _fu_missed("closed-ron")),
    ("closed-ron-added", RIICHI, _fu_added("closed-ron", 10)),
    ("tsumo-fu-missed", RIICHI, _fu_missed("tsumo")),
    ("tsumo-fu-added", RIICHI, _fu_added("tsumo", 2)),
    ("not-rounded", RIICHI, _not_rounded),
    ("pattern-missed", RIICHI, _yaku_missed),
    ("pattern-not-held", RIICHI, _not_held),
    ("not-reduced", RIICHI, _not_reduced),
    ("indicator-as-dora", RIICHI, _indicator_as_dora),
    ("guest-wind", RIICHI, _guest_wind),
    ("dealer-swapped", RIICHI, lambda case, _: riichi_answer(case, case.result["fan"], case.result["fu"], swap=True)),
    ("limit-missed", RIICHI, lambda case, _: riichi_answer(case, case.result["fan"], case.result["fu"], limits=False)),
    ("worse-reading", "riichi mleague mcr", _worse_reading),
    ("pattern-missed", "mcr jipinghu tongxiang harbin changchun", _pattern_missed),
    ("excluded-counted", "mcr jipinghu tongxiang changchun", _excluded_counted),
    ("cap-forgotten", "jipinghu tongxiang", lambda c, _: chinese_answer(c, c.result["patterns"], False)),
    ("wild-misused", "mcr jipinghu", _wild_misused),
]
