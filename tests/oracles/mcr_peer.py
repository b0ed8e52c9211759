"""Ask PyMahjongGB about a checked MCR win. The benchmark and the tests share this."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from MahjongGB import MahjongFanCalculator

from scorer.model.hand import Meld, Win
from scorer.model.tiles import KINDS
from scorer.notation.words import CHANKAN, RINSHAN, WALL_END
from scorer.regions.mcr.fans import FOURTH_TILE
from tests.oracles.peer_mahjonggb import NAMES

_WAITS = {"独听・边张": "边张", "独听・嵌张": "嵌张", "独听・单钓": "单钓将"}

Fans = tuple[tuple[int, int, str, str], ...]  # value, count, Chinese name, English name


def _pack(meld: Meld) -> tuple[str, str, int]:
    kind = {"chow": "CHI", "pung": "PENG"}.get(meld.kind, "GANG")
    return kind, NAMES[meld.tiles[1]], int(meld.is_open)


def _substitutions(win: Win) -> Iterator[tuple[tuple[str, ...], str]]:
    """The concealed tiles and the winning tile, for each multiset of stand-ins that needs no fifth copy."""
    *before, last = win.tiles
    real = tuple(NAMES[tile] for tile in before if tile != win.wild)
    in_hand = len(before) - len(real)
    drew_a_wild = last == win.wild and win.discarder is None
    room = [4 - win.held[kind] + (in_hand + drew_a_wild) * (kind == win.wild) for kind in KINDS]
    for winning in KINDS if drew_a_wild else [last]:
        left = {NAMES[kind]: room[kind] - (drew_a_wild and kind == winning) for kind in KINDS}
        if left[NAMES[winning]] >= 0:
            scarce = [(name, most) for name, most in left.items() if 0 < most < in_hand]
            for more in combinations_with_replacement([name for name in left if left[name]], in_hand):
                for name, most in scarce:
                    if name in more and more.count(name) > most:
                        break
                else:
                    yield real + more, NAMES[winning]


def by_name(fans: Fans) -> dict[str, int]:
    """Values by Chinese name, the waits spelt as we spell them."""
    return {_WAITS.get(name, name): value * count for value, count, name, _ in fans}


def total(fans: Fans) -> int:
    return sum(value * count for value, count, _, _ in fans)


def peer_fans(win: Win) -> Fans:
    """The best of every substitution of the wilds. Empty if none is a win."""
    packs, facts = tuple(map(_pack, win.melds)), win.facts
    words = (win.discarder is None, FOURTH_TILE in facts, RINSHAN in facts or CHANKAN in facts)
    rest = (win.flower_count, *words, WALL_END in facts, win.seat, win.round, True)
    found = []
    for tiles, winning in _substitutions(win):
        try:
            found.append(MahjongFanCalculator(packs, tiles, winning, *rest))
        except TypeError:  # its way to say "not a win"
            continue
    return max(found, key=total, default=())
