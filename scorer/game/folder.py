"""Find and open the games that a command is given, as game files, logs or folders of them."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from scorer.game.events import GAME, PLAYERS
from scorer.game.open_game import OpenGame, version_of
from scorer.game.sheet import Sheet, sheet_of
from scorer.game.table import Game
from scorer.inputs.files import saving
from scorer.inputs.files.folders import files_in
from scorer.inputs.files.reading import byte_blocks, joined, stream_lines
from scorer.inputs.logs.finding import log_format, peeked
from scorer.model.errors import FileError, GameError
from scorer.notation.game_lines import first_field
from scorer.text.language import tr


class Replayed(NamedTuple):
    """Totals need only the game, so its sheet is made when it is asked for."""

    game: Game
    version: str = ""
    notes: Sequence[str] | None = None  # of a log
    damage: str = ""

    def sheet(self) -> Sheet:
        return sheet_of(self.game, self.version, notes=self.notes, damage=self.damage)


Opened = tuple[str, Replayed | GameError | FileError]

_NOT_GAMES = (".toml", ".md", ".html", ".bak", ".tmp", "~")  # a page may quote a game, and an editor keeps a copy


def is_a_game(path: str, encoding: str | None = None) -> bool:
    """Whether it is a game file or a game's log."""
    if path.lower().endswith(_NOT_GAMES) or not os.path.isfile(path):
        return False
    format = log_format(path, encoding)
    return format != "botzone" if format else is_a_game_file(path, encoding)


def is_a_game_file(path: str, encoding: str | None = None) -> bool:
    """Whether a `game` or a `players` line is near its top. It may still have a fault."""
    if path.lower().endswith(_NOT_GAMES):
        return False
    try:
        lines, _ = next(stream_lines(path, encoding or None))
    except FileError:
        return False  # such as a picture
    return any(first_field(line) in (GAME.keyword, PLAYERS.keyword) for line in lines)


def _paths(given: Iterable[str], encoding: str | None) -> Iterator[str]:
    for path in given:
        if not os.path.isdir(path):
            yield path
        elif games := [each for each in files_in(path) if is_a_game(each, encoding)]:
            yield from games
        else:
            raise FileError(tr("{path}: this is a folder with no game files. `scorer game new` starts one.", path=path))


class _AlreadyRead(OpenGame):
    """A pipe cannot be opened again."""

    def replayed(self, data: bytes) -> Replayed:
        return Replayed(self._replay(self._text(data).text), version_of(data))


def _games_in(path: str, encoding: str | None) -> Iterator[Opened]:
    file = peeked(byte_blocks(path), encoding)
    if not file.format:
        yield path, _AlreadyRead(path, encoding).replayed(joined(file.blocks, saving.MAX_BYTES))
        return
    from scorer.game.imported.files import games_in

    for name, each in games_in(path, file, encoding):
        yield name, each if isinstance(each, FileError) else Replayed(each.game, "", each.notes, each.damage)


def open_games(
    given: Iterable[str], encoding: str | None = None, on_repeat: Callable[[str], None] | None = None
) -> Iterator[Opened]:
    """One at a time, each replayed or with its fault. With `on_repeat`, a file that is named twice comes once."""
    seen: set[str] = set()
    for path in _paths(given, encoding):
        if on_repeat and (real := os.path.realpath(path)) in seen:
            on_repeat(tr("{path} is named twice, and counts once.", path=path))
            continue
        seen.update([real] if on_repeat else ())
        try:
            yield from _games_in(path, encoding)
        except (GameError, FileError) as fault:
            yield path, fault
