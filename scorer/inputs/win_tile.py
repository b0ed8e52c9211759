"""Put a table's winning tile into its hand, which may hold that tile already."""

import re

from scorer.model.errors import HandError
from scorer.model.tiles import FLOWERS, SWAPPED_PLANTS, mpsz
from scorer.notation.parser import terminal
from scorer.notation.tile_text import tiles_of
from scorer.scoring.reader import parse_line
from scorer.text.language import tr

_MELD = r"(?:[^ ,、:\[\]()]+: *)?(?:\[[^\]]*\]|\([^)]*\))"
_TILES_ALONE = re.compile(r"((?:[0-9]+[mpsz] ?)+)(?:[\[(][0-9mpsz+@ESWN]+[\])] ?)*")
_NO_RANKS = str.maketrans("", "", "mpsz ")


def with_win_tile(hand: str, tile: str) -> str:
    """`tile` is as after a +. It goes before any words."""
    if (simple := _TILES_ALONE.fullmatch(hand)) and len(simple[1].translate(_NO_RANKS)) % 3 != 2:
        return f"{hand}+{tile}"
    try:
        line = parse_line(hand)
    except HandError:
        return f"{hand} +{tile}"  # speech, or a fault that will be named
    (winning,) = tiles_of(tile)
    if line.winning is not None:
        if line.winning == winning:
            return hand
        raise HandError("conflict", tr("The hand has another winning tile than `{tile}`.", tile=tile))
    end = min((start for _, start in (*line.words, *line.rules)), default=len(hand))
    tiles, words = hand[:end].rstrip(" ,"), hand[end:]
    if sum(each not in FLOWERS and each not in SWAPPED_PLANTS for each in line.tiles) % 3 == 2:
        tiles = _without(winning, tiles)
    return f"{tiles}+{tile} {words}".rstrip()


def _without(tile: int, text: str) -> str:
    concealed = re.sub(f"{_MELD}|[^ :=]+[:=] *[^ ]+", lambda meld: "#" * len(meld[0]), text)
    for run in reversed([*terminal("TILES").finditer(concealed)]):
        # Flowers stay as they were written: the number of 菊 depends on the set.
        for part in reversed([*re.finditer("[^春夏秋冬梅兰蘭竹菊🀢-🀩]+", run[0])]):
            if tile in (tiles := [*tiles_of(part[0])]):
                tiles.remove(tile)
                return text[: run.start() + part.start()] + mpsz(tiles) + text[run.start() + part.end() :]
    return text
