"""Replay a game file."""

from collections.abc import Callable, Container, Iterator
from contextlib import suppress

from scorer.game.events import ALSO, WIN, Line, numbered_lines, parse_line
from scorer.game.header import read_header
from scorer.game.table import Game
from scorer.inputs.house import load_rules
from scorer.model.errors import GameError
from scorer.rules.lines import REPLACE
from scorer.rules.ruleset import RuleSet


class Stopped(GameError):
    """A fault below the header. `game` is played as far as the line before."""

    def __init__(self, error: GameError, game: Game) -> None:
        super().__init__(error.fault, error.line, error.text)
        self.game = game


def replay(text: str, load: Callable[[str], RuleSet] = load_rules, new: Container[int] = ()) -> Game:
    """Raises `GameError` at the first line that cannot be true. `new` numbers the lines that are being added."""
    lines = numbered_lines(text)
    game = Game(*read_header(lines, load, new), new)
    try:
        _play(game, lines)
    except GameError as error:
        raise Stopped(error, game) from None
    return game


def _play(game: Game, lines: Iterator[tuple[int, str]]) -> None:
    group: list[Line] = []
    try:
        for number, written in lines:
            for line in _as_notation(game, group, number, written):
                if group and not (line.kind is ALSO and group[0].kind is WIN):
                    group, whole = [], group
                    game.play(whole)
                group.append(line)
                if line.kind is REPLACE:  # at once, since the next line may name the newcomer
                    group = []
                    game.play([line])
    finally:
        # Also when a later line cannot be parsed, so that the earliest fault is the one reported.
        if group:
            game.play(group)


def _as_notation(game: Game, pending: list[Line], number: int, text: str) -> list[Line]:
    with suppress(GameError):
        if game.fields.reads(line := parse_line(number, text, game.kinds)):
            return [line]
    from scorer.game.spoken import spoken_lines  # most files need none of it

    return spoken_lines(game, pending, number, text)
