"""Replay a game file."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from scorer.game.events import ALSO, WIN, Line, numbered_lines, parse_line
from scorer.game.header import is_a_setting, is_a_try_at_a_win, namesakes, opening_of, read_opening
from scorer.game.table import Game
from scorer.inputs.house import load_rules
from scorer.model.errors import GameError
from scorer.rules.base import conflict
from scorer.rules.lines import REPLACE
from scorer.rules.ruleset import RuleSet
from scorer.text.language import tr


class Stopped(GameError):
    """A line that has no amount. `game` is played as far as the line before."""

    def __init__(self, error: GameError, game: Game) -> None:
        super().__init__(error.fault, error.line, error.text)
        self.game = game


def replay(text: str, load: Callable[[str], RuleSet] = load_rules) -> Game:
    """Raises `GameError` at the first line that has no amount. One that has, but cannot be true, is in `faults`."""
    try:  # What plays as notation is notation, so only a game that stops is searched for speech.
        return _replay(text, load, hears=False)
    except Stopped:
        return _replay(text, load, hears=True)


def _replay(text: str, load: Callable[[str], RuleSet], hears: bool) -> Game:
    lines = numbered_lines(text)
    opening = opening_of(lines)
    game = Game(*read_opening(opening, load))
    for number, title in opening.title:
        if is_a_setting(title, game.rules) or _is_an_event(game, number, title):
            message = tr("Only a title may stand above the `game` line. Move this line down, or start it with #.")
            raise Stopped(GameError(conflict(message), number, title), game)
    if fault := namesakes(game.players):  # José, spelt in two ways
        game.faults.append(GameError(fault, *opening.players))
    try:
        _play(game, lines, hears)
    except GameError as error:
        raise Stopped(error, game) from None
    return game


def _is_an_event(game: Game, number: int, text: str) -> bool:
    with suppress(GameError):
        lines = _as_notation(game, [], number, text)
        return bool(game.after(lines).history)
    return is_a_try_at_a_win(text, game.players)


def _play(game: Game, lines: Iterator[tuple[int, str]], hears: bool) -> None:
    group: list[Line] = []
    try:
        for number, text in lines:
            for line in _as_notation(game, group, number, text) if hears else [parse_line(number, text, game.kinds)]:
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
