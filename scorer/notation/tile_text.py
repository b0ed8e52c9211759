"""The tiles in text that the grammar has accepted as tiles."""

from scorer.model.memo import remembered
from scorer.model.tiles import BY_NAME, EAST, HANZI_SINGLES, PICTURE, SWAPPED_PLANTS, UNICODE, in_order, mpsz
from scorer.text.hanzi import simplified


class _Pictured(int):
    """A tile written as 菊 or 🀥, whose number depends on the set. A line is parsed before its rules are known."""


_RANKS = {str(rank): str(rank) for rank in range(10)} | dict(zip("一二三四五六七八九", "123456789", strict=True))
_SUITS = {
    character: {rank: BY_NAME[digit + letter] for rank, digit in _RANKS.items() if digit + letter in BY_NAME}
    for letter, characters in {"m": "mM万", "p": "pP筒饼", "s": "sS条索", "z": "zZ", "f": "fF"}.items()
    for character in characters
}
_SWAPPED_BY_PICTURE = {PICTURE[tile]: tile for tile in SWAPPED_PLANTS}
_SWAPPED_BY_NUMBER = {BY_NAME[mpsz([tile])]: tile for tile in SWAPPED_PLANTS}
_SINGLES = {
    character: _Pictured(tile) if tile in _SWAPPED_BY_PICTURE else tile
    for tile, character in [*enumerate(HANZI_SINGLES, EAST), *enumerate(UNICODE)]
}


def tiles_of(text: str) -> tuple[int, ...]:
    tiles, suit = [], None
    for character in reversed(text):  # since a suit follows its ranks
        if character in _RANKS:
            if suit:
                tiles.append(suit[character])
        elif not (suit := _SUITS.get(character)):
            suit = _SUITS.get(simple := simplified(character))
            if simple in _SINGLES:  # a space, or the other half of 白板, adds nothing
                tiles.append(_SINGLES[simple])
    return tuple(tiles[::-1])


@remembered
def few_tiles(text: str) -> tuple[int, ...]:
    """A meld, a winning tile or a word's value, in order: there are few enough of these to remember."""
    return in_order(tiles_of(text))


def with_swapped_plants(tiles: tuple[int, ...]) -> tuple[int, ...]:
    """The tiles that were meant, in a set where 菊 is 7f and 竹 is 8f."""
    if _SWAPPED_BY_NUMBER.keys().isdisjoint(tiles):
        return tiles
    return tuple(
        _SWAPPED_BY_PICTURE[tile] if isinstance(tile, _Pictured) else _SWAPPED_BY_NUMBER.get(tile, tile)
        for tile in tiles
    )
