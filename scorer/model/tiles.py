"""Tiles as small integers: 0-26 the suits, 27-33 honours, 34-41 flowers, 42-44 red fives, 45-46 two more plants."""

import re
from collections.abc import Iterable
from itertools import groupby

EAST, SOUTH, WEST, NORTH, WHITE, GREEN, RED = range(27, 34)
KINDS = range(34)
FLOWERS = range(34, 42)
RED_FIVES = range(42, 45)
# Most sets number the plants 梅兰竹菊. One that has 梅兰菊竹 holds these in place of the usual 7f and 8f.
SWAPPED_PLANTS = range(45, 47)
SLOTS = 47
SUIT_STARTS = (0, 9, 18)
FIVES = (4, 13, 22)

KIND = (*range(42), *FIVES, *SWAPPED_PLANTS)  # a red five is of the same kind as a plain one

_DIGIT = "123456789" * 3 + "1234567" + "12345678" + "000" + "78"
_LETTER = "m" * 9 + "p" * 9 + "s" * 9 + "z" * 7 + "f" * 8 + "mps" + "ff"
BY_NAME = {_DIGIT[tile] + _LETTER[tile]: tile for tile in range(SWAPPED_PLANTS.start)}

HANZI_SINGLES = "东南西北白发中春夏秋冬梅兰竹菊"  # from EAST on
UNICODE = "🀇🀈🀉🀊🀋🀌🀍🀎🀏🀙🀚🀛🀜🀝🀞🀟🀠🀡🀐🀑🀒🀓🀔🀕🀖🀗🀘🀀🀁🀂🀃🀆🀅🀄🀦🀧🀨🀩🀢🀣🀤🀥"
PICTURE = (*range(42), *FIVES, 41, 40)  # the tile whose character it has


def mpsz(tiles: Iterable[int]) -> str:
    """The tiles in the order given, as in `123m11z`."""
    runs = groupby(tiles, _LETTER.__getitem__)
    return "".join("".join(_DIGIT[tile] for tile in run) + letter for letter, run in runs)


def from_mpsz(text: str) -> tuple[int, ...]:
    """The tiles of what `mpsz` wrote."""
    return tuple(BY_NAME[digit + letter] for digits, letter in re.findall("([0-9]+)(.)", text) for digit in digits)


def hanzi(tiles: Iterable[int]) -> str:
    """The tiles in the order given, as in `123万东东`."""
    suit_names = {"m": "万", "p": "筒", "s": "条"}
    return "".join(
        "".join(_DIGIT[tile] for tile in run) + suit_names[letter]
        if letter in suit_names
        else "".join(HANZI_SINGLES[PICTURE[tile] - EAST] for tile in run)
        for letter, run in groupby(tiles, _LETTER.__getitem__)
    )


def in_order(tiles: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(tiles, key=lambda tile: (KIND[tile], -tile)))


def next_in_cycle(kind: int) -> int:
    """The tile that an indicator points to: 9 to 1, North to East, red to white."""
    start, size = (kind - kind % 9, 9) if kind < EAST else (EAST, 4) if kind < WHITE else (WHITE, 3)
    return start + (kind - start + 1) % size


# A mask is a set of kinds, one bit each.


def mask(kinds: Iterable[int]) -> int:
    return sum(1 << kind for kind in set(kinds))


def ranks(digits: str) -> int:
    """The mask of these ranks in all three suits."""
    return mask(start + int(digit) - 1 for start in SUIT_STARTS for digit in digits)


def named(names: str) -> int:
    """The mask of `"2s 3s 6z"`."""
    return mask(BY_NAME[name] for name in names.split())


SUITS = tuple(0x1FF << start for start in SUIT_STARTS)
NUMBERS = sum(SUITS)
WINDS = mask(range(EAST, WHITE))
DRAGONS = mask(range(WHITE, RED + 1))
HONOURS = WINDS | DRAGONS
TERMINALS = ranks("19")
ORPHANS = TERMINALS | HONOURS
REVERSIBLE = named("1p 2p 3p 4p 5p 8p 9p 2s 4s 5s 6s 8s 9s 5z")  # the same upside down
ALL_GREEN = named("2s 3s 4s 6s 8s 6z")

# A tally is a count of each tile, one byte each, in one integer: adding tallies adds all the counts at once.

_ONE = [(1 << 8 * tile) | (1 << 8 * KIND[tile]) for tile in range(SLOTS)]  # a list is quicker to map


def tally(tiles: Iterable[int]) -> int:
    return sum(map(_ONE.__getitem__, tiles))


def counts(tallied: int) -> bytes:
    """A tally as a sequence that a kind indexes."""
    return tallied.to_bytes(SLOTS, "little")
