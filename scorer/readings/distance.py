"""How far tiles are from a complete hand (shanten)."""

from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from scorer.model.tiles import EAST, KINDS
from scorer.readings.search import changed, possible_shapes
from scorer.readings.shapes import KNIT_KINDS, ORPHAN_KINDS, Forms

_FAR = 99
# The fewest tiles to draw for each number of sets from 0: in the first half without a pair, in the second with one.
Costs = tuple[int, ...]


class Holding(NamedTuple):
    concealed: bytes  # the real tiles
    held: bytes  # the same, with the melds
    wilds: int
    melds: int
    forms: Forms
    wild: int | None = None

    def shanten(self) -> int:
        """0 for a ready hand, -1 for a complete one."""
        concealed, held, melds, forms = self.concealed, self.held, self.melds, self.forms
        # No target may need a fifth copy: 1111m alone waits on nothing.
        room = bytes(
            concealed[kind] if kind not in forms.kinds else 8 if forms.fifth_copy else 4 - held[kind] + concealed[kind]
            for kind in KINDS
        )
        lacking = [_sets_lacking(concealed, room, forms.sets - melds)]
        if "knitted-straight" in forms.special and melds <= forms.sets - 3:
            lacking += (_knit_lacking(concealed, room, knit, forms.sets - 3 - melds) for knit in KNIT_KINDS)
        if not melds:
            if "seven-pairs" in forms.special:
                lacking.append(forms.size - _held_of_seven_pairs(concealed[:34], forms))
            if "eight-pairs" in forms.special:
                lacking.append(forms.size - _held_of_eight_pairs(concealed[:34], forms))
            if "orphans" in forms.special:
                present = [concealed[kind] for kind in ORPHAN_KINDS if concealed[kind]]
                lacking.append(forms.size - len(present) - any(count > 1 for count in present))
            if "knitted-singles" in forms.special:
                pools = ([*range(EAST, 34), *knit] for knit in KNIT_KINDS)
                lacking += (forms.size - sum(concealed[kind] > 0 for kind in pool) for pool in pools)
        return max(min(lacking) - self.wilds, 0) - 1

    def can_hold(self, kind: int) -> bool:
        return self.held[kind] + (self.wilds if kind == self.wild else 0) < 4

    def with_drawn(self, kind: int) -> "Holding":
        if kind == self.wild:
            return self._replace(wilds=self.wilds + 1)
        return self._replace(concealed=changed(self.concealed, add=[kind]), held=changed(self.held, add=[kind]))

    def completions(self, lacking: int) -> list[tuple[int, ...]]:
        """Each choice of `lacking` real tiles that would complete the hand."""
        found = possible_shapes(self.concealed, self.held, self.wilds + lacking, self.melds, self.forms)
        return sorted({added for shape in found for added in combinations(shape.stand_ins, lacking)})

    def waits(self) -> list[int]:
        return [kind for (kind,) in self.completions(1) if self.can_hold(kind)]


def _held_of_seven_pairs(counts: bytes, forms: Forms) -> int:
    halves = [min(count, 2) for count in counts]
    if forms.four_alike:
        halves += [max(count - 2, 0) for count in counts]
    return sum(sorted(halves)[-7:])


def _held_of_eight_pairs(counts: bytes, forms: Forms) -> int:
    """Kinds of one count would make the pung equally well, so one of each is tried."""
    return max(min(n, 3) + _held_of_seven_pairs(counts.replace(bytes([n]), b"", 1), forms) for n in set(counts))


def _knit_lacking(counts: bytes, room: bytes, kinds: tuple[int, ...], sets: int) -> int:
    if not all(room[kind] for kind in kinds):
        return _FAR
    rest = bytes(max(counts[kind] - (kind in kinds), 0) for kind in KINDS)
    rest_room = bytes(room[kind] - (kind in kinds) for kind in KINDS)
    return sum(not counts[kind] for kind in kinds) + _sets_lacking(rest, rest_room, sets)


def _sets_lacking(counts: bytes, room: bytes, sets: int) -> int:
    total = _suit_costs(counts[EAST:34], room[EAST:34], False, sets + 1, 0, 0)
    for start in (0, 9, 18):
        total = _together(total, _suit_costs(counts[start : start + 9], room[start : start + 9], True, sets + 1, 0, 0))
    return total[-1]


@lru_cache(maxsize=4096)
def _together(one: Costs, other: Costs) -> Costs:
    best, half = [_FAR] * len(one), len(one) // 2
    for (first, cost), (second, more) in product(enumerate(one), enumerate(other)):
        if first % half + second % half < half and first + second < 2 * half and cost + more < best[first + second]:
            best[first + second] = cost + more
    return tuple(best)


@lru_cache(maxsize=16384)
def _suit_costs(counts: bytes, room: bytes, runs: bool, half: int, ending: int, going_on: int) -> Costs:
    """Costs from this rank up, where `ending` chows stop at it and `going_on` chows stop at the next."""
    if not counts:
        return (0, *[_FAR] * (2 * half - 1))
    best = [_FAR] * (2 * half)
    # Three identical chows are three pungs, so at most two need start at one rank.
    for chows, pung, pair in product(range(3 if runs and len(counts) > 2 else 1), (0, 1), (0, 1)):
        used = ending + going_on + chows + 3 * pung + 2 * pair
        if used > room[0]:
            continue
        cost = max(used - counts[0], 0)
        sets = chows + pung
        rest = _suit_costs(counts[1:], room[1:], runs, half, going_on, chows)
        for base in (0,) if pair else (0, half):
            for index in range(base, base + half - sets):
                target = index + sets + half * pair
                if rest[index] + cost < best[target]:
                    best[target] = rest[index] + cost
    return tuple(best)
