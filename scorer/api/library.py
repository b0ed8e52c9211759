"""The library's functions for games. Each checks its arguments, and then does what its command does."""

import datetime
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import islice

from scorer.api import games
from scorer.game.open_game import OpenGame
from scorer.game.sheet import sheet_of
from scorer.inputs.arguments import (
    checked_encoding,
    checked_language,
    checked_options,
    checked_path,
    checked_text,
    wrong_type,
)
from scorer.inputs.files.reading import byte_blocks
from scorer.inputs.logs.finding import peeked
from scorer.model.errors import FileError, GameError, HandError
from scorer.model.results import Record, Result
from scorer.model.sheet import Reckoning, Season, Sheet
from scorer.scoring.reader import as_text
from scorer.text.language import speaking, tr

Path = str | os.PathLike[str]
Day = str | datetime.date | None


class LoggedGame:
    """A log's game, in memory."""

    def __init__(self, sheet: Sheet, text: str) -> None:
        self._sheet, self._text = sheet, text

    def sheet(self) -> Sheet:
        return self._sheet

    def wins(self) -> tuple[Result, ...]:
        """In order. Each one's `line` is its number in `text()`."""
        return tuple(win for row in self._sheet.book.happenings for win in row.wins)

    def text(self) -> str:
        """As a game file."""
        return self._text

    def to_dict(self) -> Record:
        return self._sheet.to_dict() | {"wins": [win.to_dict() for win in self.wins()]}


def open_game(path: Path, *, lang: str = "en", encoding: str | None = None) -> OpenGame:
    """A game file that exists. It is read afresh at every call."""
    with speaking(checked_language(lang)):
        return OpenGame.existing(os.path.abspath(checked_path("path", path)), checked_encoding(encoding))


def new_game(
    path: Path,
    players: Iterable[str],
    rules: Path = "riichi",
    *,
    options: Mapping[str, object] | None = None,
    date: Day = None,
    lang: str = "en",
) -> OpenGame:
    """Starts a game file, and never overwrites one. The first of the players deals first."""
    with speaking(checked_language(lang)):
        if isinstance(players, str | bytes) or not isinstance(players, Iterable):
            raise wrong_type("players", "Iterable[str]", players)
        names, path = [checked_text(name, "players") for name in players], os.path.abspath(checked_path("path", path))
        games.new_game(path, names, checked_path("rules", rules), _as_words(options), _day("date", date))
        return OpenGame.existing(path)


def read_log(
    path: Path,
    game: int | None = None,
    *,
    rules: Path | None = None,
    options: Mapping[str, object] | None = None,
    lang: str = "en",
    encoding: str | None = None,
) -> LoggedGame:
    """Of a log that holds several games, `game` says which, from 1."""
    from scorer.game.imported import games_in  # only a log needs its readers

    with speaking(checked_language(lang)):
        path, encoding = checked_path("path", path), checked_encoding(encoding)
        if game is not None and type(game) is not int:
            raise wrong_type("game", "int", game)
        preset, first = None if rules is None else checked_path("rules", rules), max(game or 1, 1)
        logs = games_in(path, peeked(byte_blocks(path), encoding), encoding, preset, _as_words(options))
        found = [log for _, log in islice(logs, first - 1, first if game else 2)]
        if game is not None and (game < 1 or not found):
            raise FileError(tr("{path} has no game {number}. The first is `game=1`.", path=path, number=game))
        if len(found) != 1:
            raise FileError(tr("{path}: say which of its games to read, with `game=1` for the first.", path=path))
        if isinstance(log := found[0], FileError):
            raise log
        return LoggedGame(sheet_of(log.game), log.text)


def standings(
    paths: Path | Iterable[Path], *, since: Day = None, until: Day = None, lang: str = "en", encoding: str | None = None
) -> Season:
    """Of game files, logs and folders of them. A game with a faulty line is left out, and is in the `faults`."""
    with speaking(checked_language(lang)):
        files = _files(paths, encoding)
        season = files.standings(_day("since", since), _day("until", until))
        if files.has_unreadable:
            raise FileError("\n".join(season.faults))
        return season


def settle(
    paths: Path | Iterable[Path],
    rate: float | Decimal | str | None = None,
    *,
    since: Day = None,
    until: Day = None,
    lang: str = "en",
    encoding: str | None = None,
) -> Reckoning:
    """`rate` is the money for a point of a result. Any fault in any game raises."""
    with speaking(checked_language(lang)):
        money = None if rate is None else games.rate_in(str(rate))
        try:
            return _files(paths, encoding).settle(money, _day("since", since), _day("until", until))
        except games.Unsettled as error:
            fault = HandError(error.code, f"{error.path}:{error.line}: {error.message}", error.column)
            raise GameError(fault, error.line, error.text) from None


def _files(paths: Path | Iterable[Path], encoding: str | None) -> games.GameFiles:
    listed = [paths] if isinstance(paths, str | bytes) or not isinstance(paths, Iterable) else paths
    return games.GameFiles([checked_path("paths", path) for path in listed], checked_encoding(encoding))


def _day(name: str, day: Day) -> str:
    text = day.strftime("%Y-%m-%d") if isinstance(day, datetime.date) else str(day or "")
    return games.day_in(text, name)


def _as_words(options: Mapping[str, object] | None) -> dict[str, str]:
    """As a `game` line has them."""
    return {name: as_text(value) for name, value in checked_options(options).items()}
