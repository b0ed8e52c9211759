"""The checks that the tiles can exist: `tile-not-in-set`, `bad-meld`, `too-many-copies`."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from scorer.errors import HandError
from scorer.hand import KONGS, Hand, Meld
from scorer.readings.shapes import CHOWS
from scorer.rules.base import Rules
from scorer.rules.refusals import bad_meld
from scorer.text.display import draw, draw_each
from scorer.text.language import sentences, tr
from scorer.tiles import FLOWERS, KIND, KINDS, RED_FIVES, SLOTS, counts, tally

# Added to a tally, this carries into the top bit of each count that is over its limit.
_HEADROOM = sum(127 - (4 if tile in KINDS else 1) << 8 * tile for tile in range(SLOTS))
_TOP_BITS = sum(128 << 8 * tile for tile in range(SLOTS))
_SAFE_TO_TALLY = 128


def is_robbed(meld: Meld, hand: Hand, facts: Mapping[str, Any]) -> bool:
    """Whether this is the kong that the winning tile was taken from, and which so was never made."""
    if "chankan" not in facts or meld.owner is None or meld.kind != "added-kong":
        return False
    last = hand.tiles[-1:] if hand.winning is None else (hand.winning,)
    return bool(last) and KIND[last[0]] == KIND[meld.tiles[0]]


def check_tiles(rules: Rules, hand: Hand, facts: Mapping[str, Any]) -> tuple[int, ...]:
    """Returns every tile that the line shows."""
    seen = hand.tiles if hand.winning is None else (*hand.tiles, hand.winning)
    for meld in hand.melds:
        seen += meld.tiles[:3] if meld.owner is not None and is_robbed(meld, hand, facts) else meld.tiles
    seen += _tiles_in(facts, rules.visible_facts)
    named = _tiles_in(facts, rules.tile_facts)
    if not rules.tiles.issuperset(seen + named):
        raise _not_in_set(rules, sorted(set(seen + named) - rules.tiles))
    rules.check_tiles(hand, facts)
    wild = rules.wild(facts)
    if rules.SET_ASIDE:
        _check_flowers(rules, hand, facts, wild)
    for meld in hand.melds:
        _check_meld(meld, wild)
    seen += rules.also_visible(facts)
    if len(seen) > _SAFE_TO_TALLY or (tally(seen) + _HEADROOM) & _TOP_BITS:
        _check_copies(seen)
    return seen


def _tiles_in(facts: Mapping[str, Any], keys: tuple[str, ...]) -> tuple[int, ...]:
    tiles: tuple[int, ...] = ()
    for key in keys:
        if key in facts and not isinstance(facts[key], int):  # `dora:2` is a count
            tiles += facts[key]
    return tiles


def copies_left(seen: tuple[int, ...]) -> list[int]:
    return [4 - count for count in counts(tally(seen))[:34]]


def _not_in_set(rules: Rules, tiles: list[int]) -> HandError:
    message = tr("The tiles of {rules} do not include {tiles}.", rules=rules.name, tiles=draw_each(tiles))
    if tiles[0] in RED_FIVES and KIND[tiles[0]] in rules.tiles:
        hint = tr("A plain five is written 5, not 0.")
    else:
        hint = tr("Check the tiles, or choose other rules with --rules.")
    return HandError("tile-not-in-set", sentences(message, hint))


def _check_flowers(rules: Rules, hand: Hand, facts: Mapping[str, Any], wild: int | None) -> None:
    for tile in (hand.winning, wild):
        if tile is not None and tile in rules.SET_ASIDE:
            message = tr("{tile} is a flower, so it cannot be the winning tile or the wild.", tile=draw([tile]))
            raise HandError("tile-not-in-set", message)
    flowers = facts.get("flowers", ())
    if isinstance(flowers, int):
        most = sum(1 if tile in FLOWERS else 4 for tile in rules.SET_ASIDE)
        if flowers > most:
            raise HandError("too-many-copies", tr("There are only {count} flowers.", count=most))
    elif others := sorted(set(flowers) - rules.SET_ASIDE):
        raise HandError("tile-not-in-set", tr("`flowers:` takes only flowers, not {tiles}.", tiles=draw_each(others)))


@cache
def _legal_melds() -> frozenset[tuple[str, tuple[int, ...]]]:
    sizes = {"pung": 3, **dict.fromkeys(KONGS, 4)}
    alike = ((name, (kind,) * size) for name, size in sizes.items() for kind in KINDS)
    return frozenset([*alike, *(("chow", chow.tiles) for chow in CHOWS.values())])


@lru_cache(maxsize=4096)
def _check_meld(meld: Meld, wild: int | None) -> None:
    kinds = tuple(KIND[tile] for tile in meld.tiles)
    if meld.kind != "egg" and (meld.kind, kinds) not in _legal_melds():
        if meld.kind == "concealed-kong":
            fault = tr("Round brackets are for a concealed kong, four alike. Other concealed sets need none.")
        else:
            fault = tr("A chow is three in a row of one suit, a pung is three alike, and a kong is four alike.")
    elif meld.owner is not None and meld.kind in ("chow", "pung"):
        fault = tr("Of another player's melds, only kongs are written.")
    elif meld.feeder is not None and not meld.is_open:
        fault = tr("Nobody feeds a concealed set. Take out the @.")
    elif wild in kinds and meld.kind != "concealed-kong":
        fault = tr("A wild may not be in a meld, except as a concealed kong of all four.")
    else:
        return
    raise bad_meld(meld, fault)


def _check_copies(seen: tuple[int, ...]) -> None:
    kinds = [KIND[tile] for tile in seen]
    for tile in range(SLOTS):
        count, most = (kinds.count(tile), 4) if tile in KINDS else (seen.count(tile), 1)
        if count > most:
            message = tr(
                "The line shows {count} of {tile}, but the set has {most}. Melds and tiles named in words count too.",
                count=count,
                tile=draw([tile]),
                most=most,
            )
            raise HandError("too-many-copies", message)
