"""How tiles, seats and patterns are written for the reader, in tables and in messages alike."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from contextvars import ContextVar

from scorer.model.hand import SEAT_LETTERS
from scorer.model.phrases import Names, later
from scorer.model.results import TileSet
from scorer.model.tiles import BY_NAME, PICTURE, RED_FIVES, UNICODE, from_mpsz, hanzi, mpsz
from scorer.text.hanzi import traditional
from scorer.text.language import is_chinese, language, listed, local_name, tr, using

TILE_STYLES = ("mpsz", "hanzi", "unicode")
WIND_NAMES: tuple[Names, ...] = (
    ("East", "东", "東"),
    ("South", "南", "南"),
    ("West", "西", "西"),
    ("North", "北", "北"),
)
WAIT_NAMES = {
    "two-sided": later("a two-sided wait"),
    "closed": later("a closed wait"),
    "edge": later("an edge wait"),
    "pair": later("a pair wait"),
    "pung": later("a wait on two pairs"),
    "single": later("a single tile"),
}

tile_style: ContextVar[str | None] = ContextVar("tile_style", default=None)  # None goes by the language
_players: ContextVar[Sequence[str]] = ContextVar("players", default=())


def draw(tiles: Iterable[int]) -> str:
    style = tile_style.get() or ("hanzi" if is_chinese() else "mpsz")
    if style == "mpsz":
        return mpsz(tiles)
    if style == "unicode":  # which has no red fives
        return "".join(mpsz([tile]) if tile in RED_FIVES else UNICODE[PICTURE[tile]] for tile in tiles)
    return hanzi(tiles) if language.get() in ("en", "zh") else traditional(hanzi(tiles))


def draw_each(tiles: Iterable[int]) -> str:
    return listed(draw([tile]) for tile in tiles)


def draw_sets(sets: Iterable[TileSet]) -> str:
    """A reading, as in `123m  34m+5m  [555z]`."""
    return "  ".join(map(_draw_set, sets))


def _draw_set(each: TileSet) -> str:
    tiles = list(from_mpsz(each.tiles))
    if each.winning:
        tiles.remove(BY_NAME[each.winning])
        return f"{draw(tiles)}+{draw(from_mpsz(each.winning))}"
    return f"[{draw(tiles)}]" if each.open else f"({draw(tiles)})" if each.is_meld else draw(tiles)


def how_read(notation: str) -> str:
    return tr("Read as: {notation}", notation=notation)


def seated(players: Sequence[str]) -> AbstractContextManager[None]:
    """Within a game, seats go by their players' names. `players` starts at the dealer."""
    return using(_players, players)


def shown_name(name: str) -> str:
    """A game file and JSON have `Ann_Lee`, and people see the space."""
    return name.replace("_", " ") if all(name.split("_")) else name


def with_spaced_names(text: str, players: Iterable[str]) -> str:
    for name in sorted(players, key=len, reverse=True):
        text = text.replace(name, shown_name(name))
    return text


def seat_name(seat: int) -> str:
    if players := _players.get():
        return shown_name(players[seat])
    return local_name(WIND_NAMES[seat]) + ("" if language.get() == "en" else "家")


def seat_word(seat: int) -> str:
    """What the user would type for this seat."""
    return (_players.get() or SEAT_LETTERS)[seat]


def turned_off(pattern: str) -> str:
    return tr("{name} is turned off under these rules.", name=pattern)
