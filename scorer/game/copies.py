"""Tell a copy of a game from another game of the same evening."""

import os
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from hashlib import blake2b
from itertools import compress, groupby, islice, pairwise
from operator import attrgetter
from typing import NamedTuple

from scorer.game.table import Game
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
    lines: bytes  # a mark for each, all in one since a season keeps thousands
    hands: bytes  # those of the lines that are play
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
        lines=b"".join(marks),
        hands=b"".join(compress(marks, [line.kind.is_play for line in lines])),
        tiles=_mark(b"".join(tiles).hex()),
    )


def cut_short(games: dict[Likeness, str]) -> Iterator[tuple[str, str]]:
    """The paths of two games, where the first is the start of the second, and has a hand."""
    for one, other in pairwise(sorted(games)):
        if one.hands and (one.table, one.rules) == (other.table, other.rules) and other.lines.startswith(one.lines):
            yield games[one], games[other]


def _are_copies(one: Sequence[int], other: Sequence[int], by_name: bool) -> bool:
    """By their hands. Two real games may share one or two, but not most of many, in order."""
    shared = sum(run.size for run in SequenceMatcher(None, one, other, False).get_matching_blocks())
    apart = max(len(one), len(other)) - shared
    if by_name:
        return shared > 0 and (apart <= 2 or 2 * shared >= min(len(one), len(other)))
    return shared >= max(4, apart + 3) and (apart <= 2 or shared >= 4 * apart)


def drifted(games: dict[Likeness, str], logs: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The paths of two copies that differ anywhere."""
    logs, table_of = set(logs), attrgetter("table")
    of_logs = {game.tiles: path for game, path in games.items() if game.tiles and path in logs}
    for game, path in games.items():
        if path not in logs and game.tiles in of_logs:
            yield of_logs[game.tiles], path
    for _, at_one_table in groupby(sorted(games, key=table_of), table_of):
        found = [(array("Q", game.hands), games[game]) for game in at_one_table]
        yield from _drifted_among(found) if found[1:] else ()


def _drifted_among(games: Sequence[tuple[Sequence[int], str]]) -> Iterator[tuple[str, str]]:
    """Only those with a name or runs of hands in common are compared."""
    met: defaultdict[Hashable, list[int]] = defaultdict(list)
    for place, (hands, path) in enumerate(games):
        name, marks = _MARK_OF_A_COPY.subn("", os.path.splitext(os.path.basename(path))[0].casefold())
        runs = [met[run] for run in set(pairwise(hands))]
        copies, originals = met[name, "copies"], met[name, "originals"]
        namesakes = [*copies, *originals] if marks else copies
        shared = Counter(other for run in runs for other in run)
        for other in (*namesakes, *(other for other, count in shared.items() if 2 * count + 3 >= len(runs))):
            if _are_copies(games[other][0], hands, other in namesakes):
                yield games[other][1], path
        for places in (*runs, copies if marks else originals):
            places.append(place)
