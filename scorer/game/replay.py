"""Replay a game file."""

from collections.abc import Sequence
from contextlib import suppress

from scorer.errors import GameError
from scorer.game.events import ALSO, WIN, Line, numbered_lines, parse_line
from scorer.game.header import read_header
from scorer.game.table import Game


def replay(text: str, folders: Sequence[str] = ("",), first_new: int | None = None) -> Game:
    """Raises `GameError` at the first line that cannot be true. `first_new` is the number of a line being added."""
    lines = numbered_lines(text)
    game = Game(*read_header(lines, folders, is_new=first_new == 1), first_new)
    group: list[Line] = []
    try:
        for number, written in lines:
            for line in _as_notation(game, group, number, written):
                if group and not (line.kind is ALSO and group[0].kind is WIN):
                    group, whole = [], group
                    game.play(whole)
                group.append(line)
    finally:
        # Also when a later line cannot be parsed, so that the earliest fault is the one reported.
        if group:
            game.play(group)
    return game


def _as_notation(game: Game, pending: list[Line], number: int, text: str) -> list[Line]:
    with suppress(GameError):
        if game.reads(line := parse_line(number, text, game.kinds)):
            return [line]
    from scorer.game.spoken import spoken_lines  # most files need none of it

    return spoken_lines(game, pending, number, text)
