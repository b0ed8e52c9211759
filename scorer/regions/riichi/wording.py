"""A riichi value in words."""

from collections.abc import Iterator

from scorer.model.amounts import Amount, shown
from scorer.model.phrases import later
from scorer.model.tiles import EAST, WHITE
from scorer.regions.riichi.points import LIMITS, YAKUMAN_BASE, limit_name
from scorer.regions.riichi.words import PAO, POINTS, YAKUMAN_COUNT
from scorer.rules.base import Value
from scorer.rules.region import Wording
from scorer.text.display import seat_name, seat_word
from scorer.text.language import tr, with_aside


def _bare_limit(value: Value) -> str | None:
    """The limit, if its name says all of the value."""
    return value.limit if value.limit and value.fu is None and value.fan == LIMITS[value.limit][0] else None


def _worth(value: Value) -> str:
    if value.base > YAKUMAN_BASE:
        return tr("{count} yakuman", count=value.base // YAKUMAN_BASE)
    if limit := _bare_limit(value):
        return limit_name(limit)
    if value.fan is None:
        return limit_name(value.limit) if value.limit else ""
    worth = tr("{han} han {fu} fu", han=value.fan, fu=value.fu) if value.fu else tr("{han} han", han=value.fan)
    return with_aside(worth, limit_name(value.limit)) if value.limit else worth


def _stated(value: Value) -> list[str]:
    if payout := value.view.facts[POINTS]:
        return [f"points:{payout}"]
    if value.base > YAKUMAN_BASE:
        return [f"{value.base // YAKUMAN_BASE}yakuman"]
    if limit := _bare_limit(value):
        return [limit]
    return [f"{value.fan}han", f"{value.fu}fu"] if value.fu else [f"{value.fan}han"]


def _han(han: int) -> str:
    return tr("{han} han", han=han)


def _points(amount: Amount) -> str:
    return tr("{amount} points", amount=shown(amount))  # 点 in Chinese, where the other games say 分


def _notes(value: Value) -> Iterator[str]:
    if value.view.facts[YAKUMAN_COUNT] > max(most := value.base // YAKUMAN_BASE, 1):
        yield tr("Under these rules a hand is worth at most {most} yakuman.", most=most)
    if value.limit != "yakuman" or PAO in value.view.facts:
        return
    for kinds in (range(WHITE, 34), range(EAST, WHITE)):
        melds = [meld for meld in value.view.win.melds if meld.tiles[0] in kinds]
        if len(melds) == len(kinds) and (feeder := melds[-1].feeder) is not None:
            names = {"seat": seat_name(feeder), "letter": seat_word(feeder)}
            yield tr("{seat} fed the last set. If they are liable, add `pao:{letter}`.", **names)


WORDING = Wording(later("Han"), _notes, _worth, _stated, _points, {"han": "翻", "fu": "符"}, limit_name, _han)
