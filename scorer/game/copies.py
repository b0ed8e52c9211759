"""Tell a copy of a game from another game of the same evening."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from difflib import SequenceMatcher
from hashlib import blake2b
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from scorer.game.replay import Game
from scorer.notation.characters import plain
from scorer.notation.values import player_key

# What a file manager or a sync service adds to a name. `friday-2` and `friday 2` are the evening's second game.
_MARK_OF_A_COPY = re.compile(
    r"(?i)^(copy (\([0-9]+\) )?of |コピー ?[-～~] ?|副本 ?)|(\.sync-conflict-.*| ?[(（][0-9]+[)）]"
    r"|[ _-]*[(（][^(（]*(conflict|copy|[冲衝]突|競合|[副複]本|コピー).*|[ _-]+(copy|conflict)\b.*"
    r"|[ _-]*(の|的)?(コピー|[副複]本|複製|拷[贝貝])[ 0-9]*)+$"
)


class Likeness(NamedTuple):
    """The same for a true copy, whatever its comments, spaces and line ends."""

    table: tuple[str, ...]  # the date and the players
    rules: bytes
    lines: tuple[bytes, ...]
    hands: tuple[bytes, ...]  # those of the lines that are play
    tiles: bytes  # of the first two wins that give any, which no rules and no `rename` change


def _mark(text: str) -> bytes:
    """Unlike `hash`, the same in every process."""
    return blake2b(text.encode(errors="replace"), digest_size=8).digest() if text else b""


def likeness_of(game: Game) -> Likeness:
    lines = [line for played in game.history for line in played.lines]
    marks = [_mark(" ".join(plain(line.text).partition("#")[0].casefold().split())) for line in lines]
    tiles = islice((scored.win.held for played in game.history for scored in played.wins if scored.win.tiles), 2)
    return Likeness(
        table=(game.date, *map(player_key, game.players[: game.flow.players])),
        rules=_mark(repr((game.rules.name, game.rules.options, game.rules.house_values))),
        lines=tuple(marks),
        hands=tuple([mark for mark, line in zip(marks, lines, strict=True) if line.kind.is_play]),
        tiles=_mark(b"".join(tiles).hex()),
    )


def cut_short(games: dict[Likeness, str]) -> Iterator[tuple[str, str]]:
    """The paths of two games, where the first is the start of the second, and has a hand."""

    def starts(game: Likeness) -> list[int]:
        return list(accumulate(game.lines, lambda *pair: hash(pair), initial=hash((game.table, game.rules))))

    wholes = {starts(game)[-1]: path for game, path in games.items() if game.hands}
    return ((wholes[start], path) for game, path in games.items() for start in starts(game)[:-1] if start in wholes)


def _are_copies(one: Likeness, other: Likeness, by_name: bool) -> bool:
    """Two real games may share a hand or two, but not most of many, in order."""
    shared = sum(run.size for run in SequenceMatcher(None, one.hands, other.hands, False).get_matching_blocks())
    apart = max(len(one.hands), len(other.hands)) - shared
    if by_name:
        return shared > 0 and (apart <= 2 or 2 * shared >= min(len(one.hands), len(other.hands)))
    return shared >= max(4, apart + 3) and (apart <= 2 or shared >= 4 * apart)


def drifted(games: dict[Likeness, str], logs: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The paths of two copies that differ anywhere. Only games with a name or runs of hands in common are compared."""
    logs, found = set(logs), [*games.items()]
    of_logs = {game.tiles: path for game, path in found if game.tiles and path in logs}
    met: defaultdict[Hashable, list[int]] = defaultdict(list)
    for place, (game, path) in enumerate(found):
        if path not in logs and game.tiles in of_logs:
            yield of_logs[game.tiles], path
        name, marks = _MARK_OF_A_COPY.subn("", os.path.splitext(os.path.basename(path))[0].casefold())
        runs = [met[game.table, run] for run in set(pairwise(game.hands))]
        copies, originals = met[game.table, name, "copies"], met[game.table, name, "originals"]
        namesakes = [*copies, *originals] if marks else copies
        shared = Counter(other for run in runs for other in run)
        for other in (*namesakes, *(other for other, count in shared.items() if 2 * count + 3 >= len(runs))):
            if _are_copies(found[other][0], game, other in namesakes):
                yield found[other][1], path
        for places in (*runs, copies if marks else originals):
            places.append(place)
