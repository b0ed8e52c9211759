"""Find and open the games that a command is given, as files or as folders of them."""

import os
import re
from collections.abc import Callable, Iterable, Iterator

from scorer.errors import FileError, GameError
from scorer.files.reading import file_error, stream_lines
from scorer.game.events import GAME, PLAYERS
from scorer.game.open_game import OpenGame
from scorer.game.sheet import Sheet
from scorer.notation.game_lines import first_field
from scorer.text.language import tr

Opened = tuple[str, Sheet | GameError | FileError]

_NOT_GAMES = (".toml", ".md", ".html", ".bak", ".tmp", "~")  # a page may quote a game, and an editor keeps a copy


def by_name(path: str) -> list[str | int]:
    """So that 2.txt comes before 10.txt."""
    return [int(part) if at % 2 else part for at, part in enumerate(re.split("([0-9]{1,18})", path.lower()))]


def is_a_game(path: str, encoding: str | None = None) -> bool:
    """Whether a `game` or a `players` line is near its top. It may still have a fault."""
    if path.lower().endswith(_NOT_GAMES) or not os.path.isfile(path):
        return False
    try:
        lines, _ = next(stream_lines(path, encoding or None))
    except FileError:
        return not os.access(path, os.R_OK)  # which is then reported, where a picture is passed over
    return any(first_field(line) in (GAME.keyword, PLAYERS.keyword) for line in lines)


def files_in(folder: str) -> Iterator[str]:
    def refuse(fault: OSError) -> None:
        raise file_error(fault.filename, fault)

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted((each for each in folders if not each.startswith(".")), key=by_name)
        yield from (os.path.join(parent, name) for name in sorted(names, key=by_name) if not name.startswith("."))


def _paths(given: Iterable[str], encoding: str | None) -> Iterator[str]:
    for path in given:
        if not os.path.isdir(path):
            yield path
        elif games := [each for each in files_in(path) if is_a_game(each, encoding)]:
            yield from games
        else:
            raise FileError(tr("{path}: this is a folder with no game files. `scorer game new` starts one.", path=path))


def open_games(
    given: Iterable[str], encoding: str | None = None, on_repeat: Callable[[str], None] | None = None
) -> Iterator[Opened]:
    """One at a time, each with its sheet or its fault. With `on_repeat`, a file that is named twice comes once."""
    seen: set[str] = set()
    for path in _paths(given, encoding):
        if on_repeat and (real := os.path.realpath(path)) in seen:
            on_repeat(tr("{path} is named twice, and counts once.", path=path))
            continue
        seen.update([real] if on_repeat else ())
        try:
            yield path, OpenGame(path, encoding).sheet()
        except (GameError, FileError) as fault:
            yield path, fault
